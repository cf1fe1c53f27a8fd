// What a host does with compiled WGSL: it looks names up in it, and joins its own code to it.

import { describe, expect, test } from 'vitest';
import { compile, reflect } from '../../src/entries';
import { wgslShaders } from '../support/corpus.js';
import { runCompute } from '../support/dawn.js';
import { fault } from '../support/faults.js';
import { bindingDefinitions, bindingsInUse, WgslReflect } from '../support/hosts.js';
import { SETTINGS } from '../support/shaders.js';

function isParsed(source) {
  try {
    return Boolean(new WgslReflect(source) && bindingDefinitions(source));
  } catch {
    return false;
  }
}

const vertexInputs = (code) =>
  new WgslReflect(code).entry.vertex.flatMap(({ inputs }) =>
    inputs.filter(({ locationType }) => locationType === 'location').map(({ name, location }) => [name, location]),
  );

test.each(wgslShaders())('hosts find in %s, minified, what they find in its source', (_, source) => {
  const { code, reflection } = compile(source, { minify: true });
  const layouts = ({ uniforms, storage, textures, samplers }) =>
    Object.fromEntries([...uniforms, ...storage, ...textures, ...samplers].map((each) => [each.name, each]));
  expect(layouts(reflection)).toEqual(layouts(reflect(source)));
  // These libraries read every output, though not every source.
  const found = { definitions: bindingDefinitions(code), inUse: bindingsInUse(code), inputs: vertexInputs(code) };
  if (!isParsed(source)) return;
  expect(found).toEqual({
    definitions: bindingDefinitions(source),
    inUse: expect.arrayContaining(bindingsInUse(source)),
    inputs: vertexInputs(source),
  });
});

describe.each([...SETTINGS, ['mangled', { minify: true, mangle: true }]])('a library that is %s', (_, options) => {
  /** What a program that is joined to the library stores, which must not depend on how that was compiled. */
  async function expectSameUse(library, body) {
    const program = `@group(0) @binding(0) var<storage, read_write> out: array<f32>;
      @compute @workgroup_size(1) fn main() { ${body} }`;
    const run = async (code) => new Float32Array(await runCompute(code + program, [new Float32Array(4)]));
    const expected = await run(library);
    expect(expected[0]).not.toBe(0);
    expect(await run(compile(library, options).code)).toEqual(expected);
  }

  test('keeps its constants, aliases, structs and functions', () =>
    expectSameUse(
      fault('library.wgsl'),
      'let light = Light(Color(1, 2, 3, 4).xyz, PI); out[0] = luminance(light.dir); out[1] = light.power;',
    ));

  test('keeps a constant abstract', () =>
    expectSameUse('const N = 3; const BIG = 1e300;', 'let n: u32 = N; out[0] = f32(n) + f32(BIG / BIG);'));

  test('assumes nothing of its variables, parameters and overrides', () =>
    expectSameUse(
      `var<private> seed = 7.0; var<private> last: f32; override gain = 2.0;
      fn scaled(x: f32, unused: f32) -> f32 { last = x; return x * seed * gain; }
      fn once() -> f32 { return scaled(1, 2); }`,
      'seed = 3; out[0] = once(); out[1] = scaled(5, 0); out[2] = last;',
    ));
});
