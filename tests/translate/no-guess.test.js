// What only the host knows is asked for by name, and only where the result depends on it.
import { describe, expect, it } from 'vitest';
import { Spv } from '../../assembly/shared/spirv-grammar';
import { check, compile, link, reflect } from '../../src/entries';
import { operandsOf } from '../support/assemble.js';
import { compileFault, LEVELS } from '../support/faults.js';
import { pipelineError } from '../support/pipelines.js';
import { refusalOf } from '../support/refusals.js';

const HEAD = '#version 300 es\nprecision highp float;\n';
const fragment = (value, declarations = '') =>
  `${HEAD}in vec2 uv; out vec4 o; ${declarations}\nvoid main() { o = vec4(${value}); }`;
const fromGlsl = (source, options) =>
  compile(source, { from: 'glsl', stage: 'fragment', to: 'wgsl', verify: true, ...options });
const wgslFragment = (value, params = '') =>
  `@fragment fn main(@builtin(position) p: vec4f, ${params}) -> @location(0) vec4f { return vec4f(${value}); }`;

describe('the direction of Y', () => {
  it.each(['gl_FragCoord.y', 'gl_FragCoord', 'gl_FragCoord[int(uv.x)]', 'dFdy(uv.x) * 2.', 'dFdx(uv), dFdy(uv)'])(
    'is asked for by %s, at every level and for both targets',
    (value) => {
      for (const options of [...LEVELS.map((optimize) => ({ optimize })), { to: 'spirv' }]) {
        const { code, span, help } = refusalOf(() => fromGlsl(fragment(value), options));
        expect([code, span.line]).toEqual(['inexpressible', 4]);
        expect(help.match(/^flipY: '\w+'/gm)).toHaveLength(4);
      }
    },
  );

  it.each([
    'uv, 0, 1',
    'gl_FragCoord.xzw, 1',
    'gl_FragCoord.xy.x',
    'dFdx(uv.y)',
    'fwidth(uv.y)',
    'abs(dFdy(uv.x))',
    'abs(dFdy(uv.x) * uv.y)',
    'length(dFdy(uv))',
    'textureGrad(map, uv, dFdx(uv), dFdy(uv))',
    'false ? gl_FragCoord.y : 1.0',
  ])('does not matter to %s', async (value) => {
    expect(await pipelineError(fromGlsl(fragment(value, 'uniform sampler2D map;')))).toBeNull();
  });

  it("is left to the host by flipY: 'none'", () => {
    expect(fromGlsl(fragment('gl_FragCoord.y, dFdy(uv), 1'), { flipY: 'none' }).code).not.toMatch(/sinter|-dpdy/);
  });

  it.each(['p.y', 'dpdyFine(p.x)'])('is asked for by %s on the way to WebGL, and not to Vulkan', (value) => {
    const { code } = compile(wgslFragment(value), { to: 'spirv' });
    expect(refusalOf(() => compile(wgslFragment(value), { to: 'glsl' })).help).toContain('flipY');
    expect(refusalOf(() => compile(code, { from: 'spirv', to: 'glsl' })).help).toContain('flipY');
  });

  it("does not matter between Vulkan's GLSL and WebGPU", async () => {
    const source =
      '#version 450\nlayout(set = 0, binding = 0) uniform U { float k; }; layout(location = 0) out vec4 o;';
    expect(await pipelineError(fromGlsl(`${source} void main() { o = gl_FragCoord * k; }`))).toBeNull();
  });

  it('is asked for by link, which names the stage', () => {
    const vertex = `${HEAD}in vec4 p; out vec2 uv; void main() { gl_Position = p; uv = p.xy; }`;
    const linking = (flipY) => link({ vertex, fragment: fragment('gl_FragCoord') }, { to: 'wgsl', flipY });
    expect(refusalOf(linking)).toMatchObject({ stage: 'fragment', help: expect.stringContaining('flipY') });
    expect(linking('texture').vertex.code).toContain('-p.y');
  });

  it('is not needed to check or to describe a shader', () => {
    const options = { from: 'glsl', stage: 'fragment' };
    expect(check(fragment('gl_FragCoord'), options)).toEqual([]);
    expect(reflect(fragment('gl_FragCoord'), { ...options, to: 'wgsl' }).entry.fragment).toHaveLength(1);
  });
});

describe('the provoking vertex', () => {
  it.each(['vertex', 'fragment'])("is asked for by WGSL's flat value in the %s stage", (stage) => {
    const translate = (provokingVertex) => compileFault('flat-first.wgsl', { to: 'glsl', stage, provokingVertex });
    expect(refusalOf(translate).help.match(/^provokingVertex: '\w+'/gm)).toHaveLength(2);
    expect(translate('first').code).toContain('flat');
  });

  it('does not matter to a value that may come from either vertex', () => {
    const source = wgslFragment('f32(id)', '@location(0) @interpolate(flat, either) id: u32');
    expect(compile(source, { to: 'glsl' }).code).toContain('flat in');
  });

  const linkedWith = (statement, options) =>
    link(
      {
        vertex: `${HEAD}in vec4 p; uniform int n; flat out int id; void main() { gl_Position = p; ${statement} }`,
        fragment: fragment('id', 'flat in int id;').replace('in vec2 uv;', ''),
      },
      { to: 'wgsl', ...options },
    );

  it.each(['id = gl_VertexID;', 'id = int(p.x);', 'id = 0; if (p.x > 0.) id = n;'])(
    'is asked for by %s',
    async (text) => {
      expect(refusalOf(() => linkedWith(text)).help).toContain('provokingVertex');
      expect(await pipelineError(linkedWith(text, { provokingVertex: 'either' }))).toBeNull();
    },
  );

  it.each(['id = 3;', 'id = n + gl_InstanceID;'])('does not matter to %s', async (text) => {
    expect(await pipelineError(linkedWith(text))).toBeNull();
  });
});

describe("a shadow lookup's level", () => {
  const SHADOW = 'uniform highp sampler2DShadow map, other; uniform float k;';
  const through = (lookup) =>
    fragment('lit(map)', `${SHADOW} float lit(highp sampler2DShadow s) { vec3 p = vec3(uv, k); return ${lookup}; }`);

  it.each(['textureLod(s, p, k)', 'textureLod(s, p, 1.)', 'texture(s, p, 1.)', 'textureGrad(s, p, vec2(1), vec2(1))'])(
    'is asked about by %s',
    async (lookup) => {
      for (const singleLevel of [undefined, false, ['other']])
        expect(refusalOf(() => fromGlsl(through(lookup), { singleLevel })).help).toContain('singleLevel');
      for (const singleLevel of [true, ['map']])
        expect(await pipelineError(fromGlsl(through(lookup), { singleLevel }))).toBeNull();
    },
  );

  it.each(['textureLod(s, p, 0.)', 'texture(s, p, 0.)', 'textureGrad(s, p, vec2(0), vec2(0))'])(
    'does not matter to %s',
    async (lookup) => {
      const result = fromGlsl(through(lookup));
      expect([result.warnings, await pipelineError(result)]).toEqual([[], null]);
    },
  );
});

describe('a specialisation constant', () => {
  const source = (statements) => `#version 450
layout(constant_id = 3) const int N = 2; layout(location = 0) in float x; layout(location = 0) out vec4 o;
void main() { ${statements} }`;
  const SIZING = source('float a[N]; for (int i = 0; i < N; i++) a[i] = x * i; o = vec4(a[int(x)], a.length(), 0, 1);');

  it("stays an array's length in SPIR-V", () => {
    const { code, warnings } = fromGlsl(SIZING, { to: 'spirv' });
    const [[, , length]] = operandsOf(code, Spv.TypeArray);
    expect([operandsOf(code, Spv.SpecConstant).map(([, id]) => id), warnings]).toEqual([[length], []]);
  });

  it.each(['wgsl', 'glsl'])("is not fixed at its default as an array's length in %s", (to) => {
    expect(refusalOf(() => fromGlsl(SIZING, { to })).help).toContain('overrides');
    expect(fromGlsl(SIZING, { to, overrides: { N: 5 } }).warnings).toEqual([]);
  });

  it('is not fixed at its default in GLSL ES, which has none', () => {
    const plain = source('o = vec4(N);');
    const routes = [
      (options) => fromGlsl(plain, options),
      (options) => compile(fromGlsl(plain, { to: 'spirv' }).code, { from: 'spirv', ...options }),
    ];
    for (const translate of routes) {
      expect(refusalOf(() => translate({ to: 'glsl' })).help).toContain('overrides');
      expect(translate({ to: 'glsl', overrides: { 3: 7 } }).code).toContain('vec4(7.0)');
    }
  });

  it.each(['local_size_x_id = 0) in; layout(local_size_x = 4', 'local_size_x = 4) in; layout(local_size_x_id = 0'])(
    'has the default that %s gives a size',
    (layouts) => {
      const { code } = fromGlsl(`#version 450\nlayout(${layouts}) in; void main() {}`, { stage: 'compute' });
      expect(code).toMatch(/@id\(0\) override \w+(: u32)? = 4/);
    },
  );

  it('needs no value if only another unused constant follows from it', () => {
    const unused = source('o = vec4(x);').replace('void', 'const int M = N + 1; void');
    expect(fromGlsl(unused, { to: 'glsl' }).warnings).toEqual([]);
    const { code } = fromGlsl(unused, { to: 'spirv', optimize: 'none' });
    expect(compile(code, { from: 'spirv', to: 'glsl' }).warnings).toEqual([]);
  });

  it("has its default in GLSL ES, with a warning, if it is WGSL's", () => {
    const text = `override gain = 2.0; ${wgslFragment('gain')}`;
    expect(compile(text, { to: 'glsl' }).warnings).toMatchObject([{ help: expect.stringContaining('overrides') }]);
    expect(compile(text, { to: 'glsl', overrides: { gain: 2 } }).warnings).toEqual([]);
  });

  it('keeps its ID in SPIR-V, or is refused', () => {
    expect(refusalOf(() => compileFault('override-id-lost.wgsl', { to: 'spirv' }))).toMatchObject({
      message: expect.stringContaining("'h'"),
      help: expect.stringContaining('overrides'),
    });
    expect(compileFault('override-id-lost.wgsl', { to: 'spirv', overrides: { 7: 3, k: 1 } }).code).toContain(
      0x40400000,
    );
  });

  it.each(LEVELS)('that follows a chain of others takes space in step with the chain at %s', (optimize) => {
    expect(compileFault('override-chain.wgsl', { to: 'spirv', optimize }).code.length).toBeLessThan(1000);
  });
});

describe('desktop GLSL', () => {
  const translate = (head, options) =>
    fromGlsl(`${head}\nlayout(location = 0) in vec4 p; void main() { gl_Position = p; }`, {
      stage: 'vertex',
      ...options,
    });
  const verdictOn = (head, options) => {
    const { code, warnings } = translate(head, options);
    return [code.includes('0.5') ? 'remapped' : 'kept', ...warnings.map((warning) => warning.code)];
  };

  it.each([
    ['#version 330 core', ['remapped']],
    ['#version 450\nuniform float loose;', ['remapped']],
    ['#version 450\nlayout(set = 0, binding = 0) uniform U { float k; };', ['kept']],
    ['#version 450\nlayout(push_constant) uniform U { float k; };', ['kept']],
    ['#version 450\nlayout(binding = 0) uniform texture2D apart;', ['kept']],
    ['#version 400\nlayout(binding = 0) uniform U { float k; };', ['remapped', 'unclear-api']],
    ['#version 450', ['remapped', 'unclear-api']],
  ])('is told apart by %s', (head, verdict) => expect(verdictOn(head)).toEqual(verdict));

  it("stays OpenGL's with origin_upper_left, which only flipY: 'none' keeps", () => {
    const vertex = '#version 330\nin vec4 p; void main() { gl_Position = p; }';
    const fragment = `#version 330
layout(origin_upper_left) in vec4 gl_FragCoord; out vec4 o; void main() { o = gl_FragCoord; }`;
    for (const options of [{ to: 'wgsl' }, { to: 'wgsl', flipY: 'canvas' }, { to: 'glsl' }])
      expect(refusalOf(() => link({ vertex, fragment }, options)).message).toContain('origin_upper_left');
    expect(link({ vertex, fragment }, { to: 'wgsl', flipY: 'none' }).vertex.code).toContain('0.5');
  });

  it("is not taken for OpenGL's in silence on the way to SPIR-V", () => {
    const codes = (head) => translate(head, { to: 'spirv' }).warnings.map(({ code }) => code);
    expect([codes('#version 450'), codes('#version 450\nout vec2 uv;')]).toEqual([[], ['unclear-api']]);
  });

  it("is not taken for OpenGL's in silence where WebGL's Y would matter", () => {
    const source = '#version 450\nlayout(location = 0) out vec4 o; void main() { o = gl_FragCoord; }';
    expect(fromGlsl(source, { to: 'glsl' }).warnings).toMatchObject([{ code: 'unclear-api' }]);
    expect(fromGlsl(source, { to: 'glsl', flipY: 'none' }).warnings).toEqual([]);
  });

  it('is not unclear once remapDepth is given', () => {
    expect(verdictOn('#version 450', { remapDepth: false })).toEqual(['kept']);
  });
});
