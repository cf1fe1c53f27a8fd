// The entries for engines, called as the engines call them. tests/oracles/engines.test.js runs the engines themselves.
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { downloadSize } from '../../bench/downloads.js';
import { withSinter as forBabylon } from '../../src/engines/babylon';
import { withSinter as forPlayCanvas } from '../../src/engines/playcanvas';
import { compile, reflect, ShaderError } from '../../src/entries';
import { dawnError } from '../support/dawn.js';

/** In bytes, with brotli. */
const GLSLANG_AND_TWGSL = 704_000;

const COMPILERS = {
  async 'Babylon.js'(options) {
    const { glslangOptions, twgslOptions } = forBabylon({}, options);
    return { glslang: await glslangOptions.glslang.then((glslang) => glslang), twgsl: twgslOptions.twgsl };
  },
  PlayCanvas: (options) => forPlayCanvas({ isWebGPU: true }, options),
};

const SHADOW = `layout(set = 1, binding = 4) uniform texture2D shadow;
  layout(set = 1, binding = 5) uniform sampler shadow_sampler;
  layout(location = 3) in vec3 place;
  layout(location = 0) out float lit;`;

describe.each(Object.entries(COMPILERS))('for %s', (_, compilersWith) => {
  async function translate(stage, source, options) {
    const { glslang, twgsl } = await compilersWith(options);
    const wgsl = twgsl.convertSpirV2WGSL(glslang.compileGLSL(`#version 450\n${source}`, stage));
    expect(await dawnError(wgsl)).toBeNull();
    return wgsl;
  }

  it('leaves Y and depth to the engine, even where nothing says that the GLSL is for Vulkan', async () => {
    const vertex = await translate('vertex', 'layout(location = 0) in vec4 a;\nvoid main() { gl_Position = a; }');
    expect(vertex).toContain('return VertexOutput(a);');
    const fragment = 'layout(location = 0) out float y;\nvoid main() { y = gl_FragCoord.y; }';
    expect(await translate('fragment', fragment)).toContain('return FragmentOutput(fragCoord.y);');
  });

  it('takes a flat value from the first vertex, as WebGPU does', async () => {
    const source = 'flat in int id;\nlayout(location = 0) out int copy;\nvoid main() { copy = id; }';
    expect(await translate('fragment', source)).toContain('@interpolate(flat)');
  });

  it('keeps a varying that is never written, and leaves out an attribute that is never read', async () => {
    const wgsl = await translate(
      'vertex',
      `layout(location = 2) in vec4 unread;
      layout(location = 5) in vec4 position;
      layout(location = 7) out vec2 unwritten;
      void main() { gl_Position = position; gl_PointSize = 1.0; }`,
    );
    expect(wgsl.match(/@location\(\d\)/g).sort()).toEqual(['@location(5)', '@location(7)']);
  });

  it('makes a depth texture and a comparison sampler of a plain pair, at their bindings', async () => {
    const wgsl = await translate(
      'fragment',
      `${SHADOW} void main() { lit = textureLod(sampler2DShadow(shadow, shadow_sampler), place, 0.0); }`,
    );
    expect(wgsl).toContain('@group(1) @binding(4) var shadow: texture_depth_2d;');
    expect(wgsl).toContain('@group(1) @binding(5) var shadow_sampler: sampler_comparison;');
  });

  it('passes its options on', async () => {
    const source = `${SHADOW} void main() { lit = textureLod(sampler2DShadow(shadow, shadow_sampler), place, place.z); }`;
    await expect(translate('fragment', source)).rejects.toThrow('singleLevel');
    await translate('fragment', source, { singleLevel: true });
  });

  it('compiles a compute shader, with `main` as its entry point', async () => {
    const wgsl = await translate(
      'compute',
      `layout(local_size_x = 8) in;
      layout(set = 0, binding = 0) buffer Data { uint values[]; };
      void main() { values[gl_GlobalInvocationID.x] *= 2u; }`,
    );
    expect(reflect(wgsl).entry.compute).toMatchObject([{ name: 'main' }]);
  });

  it('shows the line of each error, in the message and in the stack', async () => {
    const error = await translate('vertex', 'void main() {\n  gl_PointSize = 4.0;\n}').catch((error) => error);
    expect(error).toBeInstanceOf(ShaderError);
    expect(error.message).toMatch(/vertex shader:3:\d+: error: .*gl_PointSize.*\n +3 \| +gl_PointSize = 4.0;/);
    expect(error.stack).toContain(error.message);
  });

  it('gives advice on points that needs no option', async () => {
    const { message } = await translate('vertex', 'void main() { gl_PointSize = 4.0; }').catch((error) => error);
    expect(message).toContain('#ifndef WEBGPU');
    expect(message).not.toContain('points:');
  });

  it('translates SPIR-V that another glslang has made', async () => {
    const { twgsl } = await compilersWith();
    const source = '#version 450\nvoid main() { gl_Position = vec4(gl_VertexIndex); }';
    const { code } = compile(source, { from: 'glsl', stage: 'vertex', to: 'spirv' });
    expect(twgsl.convertSpirV2WGSL(code)).toContain('@vertex');
  });
});

it("keeps Babylon.js's other options, and does not change them", () => {
  const options = Object.freeze({ antialias: false, glslangOptions: { jsPath: 'glslang.js' } });
  expect(forBabylon(options)).toMatchObject({ antialias: false, glslangOptions: { glslang: expect.any(Promise) } });
  expect(Object.keys(forBabylon())).toEqual(['glslangOptions', 'twgslOptions']);
});

it('leaves a PlayCanvas device alone if it is not on WebGPU, and refuses what is no device', () => {
  const device = Object.freeze({ isWebGPU: false });
  expect(forPlayCanvas(device)).toBe(device);
  for (const other of [Promise.resolve(device), undefined])
    expect(() => forPlayCanvas(other)).toThrow(/graphics device/);
});

it.each(['babylon', 'playcanvas'])(
  'the built sinter/%s imports the library, and is under a third of what it replaces',
  (name) => {
    const code = readFileSync(`dist/${name}.js`, 'utf8');
    expect(code.match(/(?<=^import .* from ').*(?=')/gm)).toEqual(['./index.js']);
    expect(downloadSize({ entry: `sinter/${name}` })).toBeLessThan(GLSLANG_AND_TWGSL / 3);
  },
);
