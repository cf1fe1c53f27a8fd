// What the reader makes of a shader.
import { describe, expect, test } from 'vitest';
import { check, compile } from '../../src/entries';
import { readGlsl } from '../support/read.js';
import { es100, es300, vulkan } from './check-cases.js';

const irOf = (source, options) =>
  compile(source, { from: 'glsl', stage: 'fragment', to: 'ir', optimize: 'none', verify: true, ...options }).code;

/** The shader must be one that the optimiser can run to its end. */
function resultOf(globals, body, wrap = es300) {
  const code = irOf(wrap(`out vec4 result; ${globals}`, `vec4 o = vec4(0); ${body}; result = o;`), {
    optimize: 'speed',
  });
  return /store @result, vec4f\(([^%]*?)\)/.exec(code)?.[1].split(', ').map(Number) ?? code;
}

test.each([
  ['operands from left to right', '', 'float a = 1.; o.x = a + (a = 5.) * a++; o.y = a; o.z = --a', [26, 6, 5, 0]],
  ['lazy operands', '', 'bool no = false; no && ++o.x > 0.; no || ++o.y > 0.; no ? o.z = 1. : o.w = 2.', [0, 1, 0, 2]],
  ['swizzles as targets', '', 'int i = 1; o.wzx.yx = vec2(1, 2); o.xy += o.zw; o.wx[i] *= 3.', [3, 2, 1, 2]],
  ['an index once', '', 'int i = 0; o[i++] += 2.; o[i++]++; o.w = float(i)', [2, 1, 0, 2]],
  [
    'arguments by copy',
    'float g; void f(inout float a, out float b, float c) { a += 1.; c += g; b = c; }',
    'g = 2.; f(g, o.y, g); o.x = g',
    [3, 4, 0, 0],
  ],
  [
    'a function that is defined after its caller',
    'float g(); float f() { return g(); } float g() { return 2.; }',
    'o.x = f()',
    [2, 0, 0, 0],
  ],
  ['a matrix from parts', '', 'vec3 v = vec3(1, 2, 3); o = vec4(mat2(v, 4) * 2. - 1.)', [1, 3, 5, 7]],
  ['a matrix from a matrix', '', 'mat2 m = mat2(3); mat3 n = mat3(m); o = vec4(n[1], n[2].z)', [0, 3, 0, 1]],
  [
    'products of matrices',
    '',
    'mat2 m = outerProduct(vec2(1, 2), vec2(3, 4)); o = vec4(m * vec2(1, 0), vec2(1, 0) * matrixCompMult(m, m))',
    [3, 6, 9, 16],
  ],
  ['an inverse', '', 'o = vec4(inverse(mat2(1, 2, 3, 4)))', [-2, 1, 1.5, -0.5]],
  [
    'equality of wholes',
    'struct S { vec2 a; int b[2]; };',
    'S s, t; t.b[1] = 1; o = vec4(s == s, s == t, s != t, true ^^ true)',
    [1, 0, 1, 0],
  ],
  ['integers', '', 'o = vec4(1 << 31 >> 30, -1u >> 28, ivec2(6, 7) & 3)', [-2, 15, 2, 3]],
  [
    'geometry of scalars',
    '',
    'float a = -3.; o = vec4(normalize(a), reflect(a, 1.), dot(a, a), faceforward(1., a, a))',
    [-1, 3, 9, -1],
  ],
  ['scopes', 'float a = 1.;', 'float a = a + 1.; { float a = a * 3.; o.x = a; } o.y = a', [6, 2, 0, 0]],
])('gets right %s', (_, globals, body, result) => expect(resultOf(globals, body)).toEqual(result));

test('multiplies to 64 bits, and carries', () => {
  const body = `int high, low; uint a = 0xffffffffu, b, c; imulExtended(-70000, 70000, high, low); umulExtended(a, a, b, c);
    o.xy = vec2(high, a - b); o.z = uaddCarry(a, 3u, b); o.w = b`;
  // SPIR-V has instructions for these, so it is for WGSL that they are spelled out.
  const source = vulkan('layout(location = 0) out vec4 result;', `vec4 o; ${body}; result = o;`);
  expect(irOf(source, { to: 'wgsl', optimize: 'speed' })).toContain('vec4f(-2.0, 1.0, 2.0, 1.0)');
});

describe.each([
  ['short', ''],
  ['long', 'o.w *= 1.;'.repeat(20)],
])('falling through %s cases', (_, padding) => {
  const cases = `case 0: float a = 2.; o.x++; default: o.y += a + 1.; ${padding} case 2: o.z++; if (i == 2) break; case 3: o.w++;`;
  test.each([
    [0, [1, 3, 1, 1]],
    [1, [0, 1, 1, 1]],
    [2, [0, 0, 1, 0]],
    [3, [0, 0, 0, 1]],
  ])('from %i', (i, result) => expect(resultOf('', `int i = ${i}; switch (i) { ${cases} }`)).toEqual(result));
});

test('leaves out what main does not reach, but not the interface', () => {
  const code = irOf(es300('uniform float a, b; float c; float dead() { return b + c; }', 'a;'));
  expect(code).toContain('@b = global');
  expect(code).not.toMatch(/dead|@c/);
  expect(code).toContain('entry main @main, _, _, _, _, @a [stage=fragment]');
});

test('gives an operation the precision of its operands, or else of its consumer', () => {
  const code = irOf(
    es300(
      'uniform lowp float l; uniform bool b; const highp float k = 2.; out vec4 o;',
      'o.x = l + 1.; o.y = l * k; o.z = float(b) / 3.;',
    ),
  );
  expect(code).toMatch(/add f32 %\d+, 1.0 !lowp\n/);
  expect(code).toMatch(/mul f32 %\d+, 2.0\n/);
  expect(code).toMatch(/div f32 %\d+, 3.0 !mediump\n/);
});

test('leaves a loop that only a discard would end', () => {
  expect(irOf(es300('', 'while (true) discard;'))).toMatch(/terminate\s+return/);
  expect(irOf(es300('', 'for (int i = 0; i < 2; i++) discard;'))).not.toContain('return');
});

test.each([
  ['std140', [0, 16, 48, 80, 92, 96, 112]],
  ['std430', [0, 4, 16, 32, 44, 48, 56]],
])('lays a block out as %s', (layout, offsets) => {
  const block = `struct S { float f; }; layout(${layout}) buffer B { float a; float b[2]; mat2 c; vec3 d; bool e; S s; layout(row_major) mat2x3 m; };`;
  const { rows } = readGlsl(vulkan(block), { stage: 'fragment' }).module.types;
  expect(rows.find(({ name }) => name === 'B').members.map(({ offset }) => offset)).toEqual(offsets);
});

describe('a specialisation constant', () => {
  const source = vulkan(
    'layout(constant_id = 7) const int N = 2; const int M = N > 0 ? N + 1 : 1; out int o;',
    'o = M;',
  );
  const sized = source.replace('o = M', 'int a[M]; o = a.length() + N');

  test('is an override, which can be given a value', () => {
    expect(irOf(source)).toContain('@N = override i32 2 [id=7]');
    expect(irOf(source, { optimize: 'speed', overrides: { 7: 4 } })).toContain('store @o, 5');
    expect(() => irOf(source, { overrides: { n: 4 } })).toThrow(
      expect.objectContaining({ diagnostics: [expect.objectContaining({ code: 'invalid-override' })] }),
    );
  });

  test("that gives an array's length is fixed only where a length has to be a number", () => {
    expect(check(sized, { from: 'glsl', stage: 'fragment' })).toMatchObject([
      { severity: 'warning', code: 'fixed-constant' },
    ]);
    expect(irOf(sized)).toMatch(/@N = override i32 2 .*array<i32, @/s);
    expect(irOf(sized, { optimize: 'speed', overrides: { N: 4 } })).toContain('store @o, 9');
  });
});

test.each([
  ['sky.vert', 'vertex'],
  ['dir.frag/SKY.VS.GLSL', 'vertex'],
  ['sky.fs', 'fragment'],
])('takes the stage of %s from its name', (fileName, stage) => {
  expect(irOf(es100(''), { stage: undefined, fileName })).toContain(`[stage=${stage}]`);
});

test('wants a stage', () =>
  expect(() => irOf(es100(''), { stage: undefined, fileName: 'sky.glsl' })).toThrow(RangeError));

test('reads a literal that is too large as infinity, where there is one', () => {
  expect(irOf(es300('out vec4 o;', 'o.x = 1e39;'))).toContain('bitcast f32 2139095040u');
  expect(irOf(es100('', 'gl_FragColor.x = 1e39;'))).toMatch(/store %\d+, 3.40\d+e\+?38/);
});

test("warns that it guesses a device's limit, unless it is told", () => {
  const source = es100('uniform vec4 bones[gl_MaxVertexUniformVectors];');
  expect(check(source, { from: 'glsl', stage: 'vertex' })).toMatchObject([
    { severity: 'warning', code: 'fixed-constant' },
  ]);
  expect(irOf(source, { defines: { gl_MaxVertexUniformVectors: 1024 } })).toContain('array<vec4f, 1024>');
});
