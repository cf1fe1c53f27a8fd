// tests/oracles/toys-and-libraries.test.js draws toys. These are about what the host is told.
import { readFileSync } from 'node:fs';
import { check, ShaderError } from 'sinter';
import { packInputs, shadertoy } from 'sinter/shadertoy';
import { describe, expect, it } from 'vitest';

const toyOf = (colour) => `void mainImage(out vec4 colour, vec2 at) {\n  colour = ${colour};\n}`;

function thrownBy(work) {
  try {
    work();
  } catch (error) {
    return error;
  }
}

it('holds no compiler of its own', () => {
  const text = readFileSync('dist/shadertoy.js', 'utf8');
  expect(text).toContain("from './index.js'");
  expect(text.length).toBeLessThan(10_000);
});

it('lists just what the toy uses, at bindings that do not depend on the rest', () => {
  const source = toyOf('texture(iChannel1, vec3(1)) + texelFetch(iChannel3, ivec2(0), 0)');
  const { vertex, fragment, uniformBlock, channels } = shadertoy(source, {
    channels: [undefined, 'cube'],
    target: 'buffer',
  });
  expect([...check(vertex), ...check(fragment)]).toEqual([]);
  expect(uniformBlock).toBeUndefined();
  expect(channels).toEqual([
    { index: 1, dimension: 'cube', binding: 3, samplerBinding: 4 },
    { index: 3, dimension: '2d', binding: 7 },
  ]);
});

it("packs the site's inputs, the height of the canvas and a toy's own uniforms", () => {
  const toy = shadertoy(`uniform mat2 turn; uniform bool isOn;\n${toyOf('vec4(turn * at, isOn, iTime)')}`);
  const inputs = { iResolution: [64, 48], iFrame: 3, iChannelTime: [1, 2], turn: [1, 2, 3, 4], isOn: 1 };
  const bytes = packInputs(toy, inputs);
  const at = (name, Words, count) => [
    ...new Words(bytes, toy.uniformBlock.uniforms.find((each) => each.name === name).offset, count),
  ];
  expect(bytes.byteLength).toBe(toy.uniformBlock.size);
  expect(at('iResolution', Float32Array, 3)).toEqual([64, 48, 1]);
  expect(at('sinterTargetHeight', Float32Array, 1)).toEqual([48]);
  expect(at('iChannelTime', Float32Array, 5)).toEqual([1, 0, 0, 0, 2]);
  expect(at('turn', Float32Array, 6)).toEqual([1, 2, 0, 0, 3, 4]);
  expect([...at('iFrame', Int32Array, 1), ...at('isOn', Int32Array, 1)]).toEqual([3, 1]);
});

it('packs typed arrays, and an array of vectors that is flat', () => {
  const toy = shadertoy(toyOf('iMouse + iChannelResolution[1].x'));
  const nested = {
    iResolution: [64, 48],
    iMouse: [1, 2, 3, 4],
    iChannelResolution: [
      [5, 6, 1],
      [7, 8, 1],
    ],
  };
  const typed = Object.entries(nested).map(([name, value]) => [name, new Float32Array(value.flat())]);
  expect(new Float32Array(packInputs(toy, Object.fromEntries(typed)))).toEqual(
    new Float32Array(packInputs(toy, nested)),
  );
});

describe('a diagnostic', () => {
  it('is in the lines of its own tab', () => {
    const common = 'float half2(float x) {\n\n  return x / tow;\n}';
    const error = thrownBy(() => shadertoy(`${toyOf('vec4(iTme)')}\nfloat half2(float y) { return y; }`, { common }));
    expect(error).toBeInstanceOf(ShaderError);
    expect(error.message).toMatch(/^Common tab: 3:14: 'tow'/);
    expect(error.diagnostics).toMatchObject([
      { tab: 'common', span: { line: 3, start: common.indexOf('tow') } },
      { tab: 'image', span: { line: 2, column: 17 }, help: "did you mean 'iTime'?" },
      { tab: 'image', span: { line: 4 }, related: [{ tab: 'common', span: { line: 1 } }] },
    ]);
  });

  it('is at the start for a toy with no mainImage', () => {
    expect(() => shadertoy('float x;')).toThrow("1:1: 'mainImage' has no body");
  });

  it('is located if it is a warning too', () => {
    const { warnings } = shadertoy(toyOf('at.x > 9.0 ? texture(iChannel0, at) : vec4(0)'));
    expect(warnings).toMatchObject([{ code: 'derivative-uniformity', tab: 'image', span: { line: 2 } }]);
  });
});

it.each([
  [{ channels: ['2D'] }, RangeError],
  [{ channels: 'cube' }, TypeError],
  [{ target: 'screen' }, RangeError],
  [{ common: 1 }, TypeError],
])('refuses %o', (options, kind) => {
  expect(() => shadertoy(toyOf('vec4(1)'), options)).toThrow(kind);
});
