import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compile } from '../../src/entries';
import { bitsToFloat } from '../../src/ir/node';
import { stripWgsl } from '../../src/wgsl/strip';
import { dawnError } from '../support/dawn.js';
import { parseIr } from '../support/ir/parse';
import { readWgsl } from '../support/read.js';
import { writeWgsl } from '../support/wgsl-output.js';

/** The writer alone, with no pass before it. */
async function minify(source, options) {
  const { code } = writeWgsl(readWgsl(source).module, { minify: true, ...options });
  expect(await dawnError(code), code).toBeNull();
  return code;
}

/**
 * Each f32 in readable text, in compact text, and in compact text where an integer may stand for it.
 * No two may have the same size, or that gets an abbreviation.
 */
function spellingsOf(values) {
  const functions = values.map((value, i) => {
    const constant = Object.is(value, -0) ? '-0.0' : value.toExponential(9);
    return `fn @f${i}() -> f32 { %x = local ptr<function, f32> ${constant}\n %1 = load f32 %x\n return %1 }
      fn @g${i}() -> f32 { return ${constant} }`;
  });
  const module = parseIr(functions.join('\n'));
  const readable = [...writeWgsl(module).code.matchAll(/= (.*);/g)];
  const compact = [...writeWgsl(module, { minify: true }).code.matchAll(/var \w+=(.*?);.*?\{return ?(.*?);/g)];
  return values.map((_, i) => [readable[i][1], compact[i][1], compact[i][2]]);
}

/** So many numbers of different sizes. */
const sample = (numbers, count) =>
  fc.sample(fc.uniqueArray(fc.noBias(numbers), { selector: Math.abs, minLength: count, maxLength: count }), {
    seed: 1,
    numRuns: 1,
  })[0];

describe('literals', () => {
  test.each([
    [0.5, '.5', '0.5'],
    [1, '1.', '1.0'],
    [-0, '-0.', '-0.0'],
    [1000, '1e3', '1000.0'],
    [0.001, '.001', '0.001'],
    [0.00000015, '15e-8', '1.5e-7'],
    [Math.PI, '3.1415927', '3.1415927'],
    [2 ** 32, '42949673e2', '4.2949673e9'],
    [2 ** -149, '1e-45', '1e-45'],
    [1e-10, '1e-10', '1e-10'],
    // The shorter 33554450 lies halfway between two floats.
    [33554448, '33554448.', '33554448.0'],
    // Rounded through an f64, the shorter 7.038531e-26 does too.
    [7.0385307e-26, '70385307e-33', '7.0385307e-26'],
    [3.4028234663852886e38, '3402823466e29', '3.402823466e38'],
  ])('%d is %s', (value, compact, readable) => {
    expect(spellingsOf([Math.fround(value)])[0].slice(0, 2)).toEqual([readable, compact]);
  });

  test('every finite f32 reads back as itself', () => {
    const floats = sample(fc.integer().map(bitsToFloat).filter(Number.isFinite), 5000);
    const readBack = spellingsOf(floats).map((texts) => texts.map((text) => Math.fround(Number(text))));
    expect(readBack).toEqual(floats.map((value) => [value, value, value]));
  });

  test('a decimal of six digits or fewer gets no more', () => {
    const parts = fc.tuple(fc.integer({ min: 1, max: 999999 }), fc.integer({ min: -37, max: -7 }));
    const decimals = sample(
      parts.map(([digits, exponent]) => Number(`${digits}e${exponent}`)),
      1000,
    );
    const readBack = spellingsOf(decimals.map(Math.fround)).map((texts) => texts.map(Number));
    expect(readBack).toEqual(decimals.map((value) => [value, value, value]));
  });

  test.each([
    ['fn f(x: f32) -> f32 { return x * 2.0; }', 'return a*2;'],
    ['fn f(x: u32) -> u32 { return x + 3u; }', 'return a+3;'],
    ['fn f(x: u32) -> u32 { return 1u << x; }', 'return 1u<<a;'],
    ['fn f(x: bool) -> f32 { return select(0.0, 1.0, x); }', 'select(0.,1.,a)'],
    ['fn f(x: vec3f) -> vec3f { return x * vec3f(0.5); }', 'return a*.5;'],
    ['fn f(x: vec3f) -> f32 { return dot(x, vec3f(1.0, 2.0, 3.0)); }', 'dot(a,vec3(1,2,3))'],
    ['fn f(x: i32) -> u32 { return array(1u, 2u)[x]; }', 'array(1u,2)[a]'],
  ])('are abstract only where their place converts them: %s', async (source, text) => {
    expect(await minify(source)).toContain(text);
  });
});

describe('tokens', () => {
  test.each([
    ['fn f(x: f32, y: f32) -> f32 { return x - -y; }', 'a- -b'],
    ['fn f(x: f32, p: ptr<function, f32>) -> f32 { return x / *p; }', 'a/ *b'],
    ['fn f(x: f32) -> f32 { return -x; }', 'return-a;'],
    ['fn f(x: f32, y: f32) -> f32 { return x * (y / x); }', 'return b/a*a;'],
    ['@group(0) @binding(0) var<storage, read> data: u32;', 'var<storage>data:u32;'],
    ['@compute @workgroup_size(8, 1, 1) fn main() {}', '@compute@workgroup_size(8)fn main(){}'],
    ['@fragment fn main(@location(0) @interpolate(perspective, center) x: f32) {}', '(@location(0)a:f32)'],
    ['struct S { @align(4) @size(8) x: f32 } fn f(s: S) {}', '{@size(8)a:f32}'],
  ])('%s', async (source, text) => {
    expect(await minify(source)).toContain(text);
  });

  test('a frequent type gets an alias', async () => {
    const members = Array.from({ length: 12 }, (_, i) => `m${i}: mat4x4<f32>`);
    expect(await minify(`struct S { ${members} } fn f(s: S) {}`)).toMatch(/^alias Z=mat4x4f;struct .\{a:Z,b:Z,/);
  });
});

describe('names', () => {
  const SHADER = `
    struct Light { colour: vec3f, range: f32 }
    @group(0) @binding(0) var<uniform> light: Light;
    override gain = 1.0;
    @fragment fn shade() -> @location(0) vec4f { return vec4f(light.colour * gain, light.range); }`;

  test('those of entry points and overrides stay, even with `mangle`', async () => {
    expect((await minify(SHADER, { mangle: true })).match(/\b(Light|light|colour|range|gain|shade)\b/g)).toEqual([
      'gain',
      'shade',
      'gain',
    ]);
  });

  test('`keepNames` spares more', async () => {
    const code = await minify(SHADER, { mangle: true, keepNames: ['light', 'range', 'Light'] });
    expect(code).toContain('struct Light{a:vec3f,range:f32}');
    expect(code).toContain('light.range');
  });

  test('a pattern in `keepNames` spares all that it matches', async () => {
    const code = await minify(SHADER, { mangle: true, keepNames: [/^light$/gi] });
    expect(code).toContain('struct Light{a:vec3f,b:f32}');
    expect(code).toContain('light.b');
  });

  test('a short name is never a reserved word or a kept one', async () => {
    const names = Array.from({ length: 3000 }, (_, i) => `value${i}`);
    const values = names.map((name, i) => `let ${name} = sin(x + ${i});`).join('\n');
    const uses = names.map((name) => `sum += ${name} * ${name};`).join('\n');
    const code = await minify(`fn f(x: f32) -> f32 { var sum = x; ${values} ${uses} return sum; }`, {
      keepNames: ['b'],
    });
    expect(code).toContain('let bs=');
    expect(code).not.toMatch(/\b(as|b)=/);
  });

  test('a continuing part hides nothing that a `continue` skips', async () => {
    const body = 'if x > 0 { continue; } var late = x; if late < 0 { break; }';
    const code = await minify(`fn f(x: i32) { var n = x; loop { ${body} continuing { var own = x; n += own; } } }`);
    expect(code).toMatch(/continue;\}var (.)=.*continuing\{var (?!\1)/);
  });

  const SQUARES = 'let p = sin(x); sum += p * p; let q = cos(x); sum += q * q;';

  test('a variable whose value is no longer needed is used again', async () => {
    const code = await minify(`fn f(x: f32) -> f32 { var sum = x; ${SQUARES} return sum; }`);
    expect(code).toContain('var c=sin(a);b+=c*c;c=cos(a);b+=c*c;');
  });

  test('but not while a loop may come back to it', async () => {
    const loop = 'loop { sum += p * p; let q = cos(sum); if q * q > 0.5 { break; } }';
    const code = await minify(`fn f(x: f32) -> f32 { var sum = x; let p = sin(x); ${loop} return sum; }`);
    expect(code).toMatch(/let (.)=sin\(a\);.*let (?!\1).=cos/);
  });
});

describe('white space only', () => {
  test.each([
    ['let  x = 1 ; // one\n', 'let x=1;'],
    ['a /* outer /* inner */ still */ b', 'a b'],
    ['a/**/b', 'a b'],
    ['x - -y + z / *p', 'x- -y+z/ *p'],
    ['a & &b', 'a& &b'],
    ['} else if ( a < b ) {', '}else if(a<b){'],
    ['return 1. e2 ; v . x', 'return 1. e2;v.x'],
    ['größe  Δ // no line break', 'größe Δ'],
    ['a // comment\u2028b', 'a b'],
    ['a /* never ends', 'a/* never ends'],
    ['', ''],
    ['a [ 1 ] - 1', 'a[1]- 1'],
    ['a ; \n  #if X // why\n b ;\n#endif', 'a;\n#if X // why\nb;\n#endif\n'],
    ['#define F(x) \\\n  x + 1\n a  b', '#define F(x) \\\n  x + 1\na b'],
    ['#if X /* one\n two */\n a', '#if X /* one\n two */\na'],
    ['/*\n#if X\n*/ a', 'a'],
    ['let n = #{COUNT} ;', 'let n=#{COUNT};'],
  ])('%j', (source, stripped) => expect(stripWgsl(source)).toBe(stripped));
});

test('globals get single letters though the names that stay have taken some', () => {
  const { code } = compile(
    `struct P { x: f32, y: f32 } @group(0) @binding(0) var<storage, read_write> p: P; var<workgroup> total: f32;
    @compute @workgroup_size(2) fn main() { total += p.x; workgroupBarrier(); p.y = total; }`,
    { minify: true },
  );
  expect(code).toContain('var<workgroup>Z:f32');
});
