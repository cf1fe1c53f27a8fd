import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { dawnError } from '../support/dawn.js';
import { checkWgsl, readWgsl } from '../support/read.js';
import { INVALID, UNLIKE_DAWN, VALID } from './check-cases.js';

const codesOf = (source, options) => checkWgsl(source, options).map(({ code }) => code);
const textAt = (source, { span }) => source.slice(span.start, span.end);

test.each(VALID)('accepts %s', async (source) => {
  expect(checkWgsl(source)).toEqual([]);
  expect(await dawnError(source)).toBeNull();
});

describe.each(Object.entries(INVALID))('%s', (code, sources) => {
  test.each(sources)('%s', async (source) => {
    expect(codesOf(source)).toEqual([code]);
    expect(await dawnError(source)).not.toBeNull();
  });
});

test.each(UNLIKE_DAWN)('differs from Dawn on %s', async (source, code) => {
  expect(codesOf(source)).toEqual(code ? [code] : []);
  expect((await dawnError(source)) === null).toBe(code !== undefined);
});

test('every code is tested and documented', () => {
  const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');
  const codes = [...new Set(read('../../assembly/wgsl/read/messages.table').match(/(?<=^\w+ +)[a-z][a-z-]+/gm))];
  const testedBelow = ['limit', 'unsupported', 'unknown-rule', 'invalid-override', 'unknown-entry-point'];
  expect([...Object.keys(INVALID), ...testedBelow].sort()).toEqual(codes.toSorted());
  expect(codes.filter((code) => !read('../../docs/wgsl.md').includes(`| \`${code}\``))).toEqual([]);
});

describe('a diagnostic', () => {
  test('has its place, whatever the line breaks and the byte-order mark', () => {
    const source = '\ufeffconst é = 1; // ☃\r\nconst b = 2;\u2028\tconst c = d;';
    const [diagnostic] = checkWgsl(source);
    expect(diagnostic.span).toMatchObject({ line: 3, column: 12 });
    expect(textAt(source, diagnostic)).toBe('d');
  });

  test.each([
    ['fn f(colour: f32) { _ = color; }', "did you mean 'colour'?"],
    ['const a = normalise(vec2(1.0));', "did you mean 'normalize'?"],
    ['struct S { range: f32 } const a = S().rnage;', "did you mean 'range'?"],
    ['@fragment fn f(@builtin(positon) p: vec4f) {}', "did you mean 'position'?"],
    ['fn f(a: float) {}', "WGSL calls it 'f32'"],
    ['const a = true ? 1 : 2;', 'select(b, a, c)'],
    ['const a: f32 = 1i;', 'convert it with f32(...)'],
    ['const a = mix(1f, 2f);', 'mix(V, V, S) -> V, where S is f32 or f16'],
  ])('helps with %s', (source, help) => expect(checkWgsl(source)[0].help).toContain(help));

  test('traces a uniformity failure from its source to the builtin', () => {
    const source = `fn edge() -> f32 { return dpdx(1.0); }
      @fragment fn main(@location(0) depth: f32) { let near = depth < 1; if near { _ = edge(); } }`;
    const [diagnostic] = checkWgsl(source);
    expect(textAt(source, diagnostic)).toBe('edge()');
    expect(diagnostic.related.map((note) => textAt(source, note))).toEqual(['depth', 'near', 'near', 'dpdx(1.0)']);
  });

  test('takes its severity from the nearest filter', () => {
    const source = (severity) => `diagnostic(off, derivative_uniformity); var<private> p: bool;
      fn f() { if p @diagnostic(${severity}, derivative_uniformity) { _ = dpdx(1.0); } }`;
    for (const severity of ['error', 'warning', 'info'])
      expect(checkWgsl(source(severity))).toMatchObject([{ severity }]);
    expect(readWgsl(source('warning')).warnings).toHaveLength(1);
  });

  test('warns of a rule that does not exist', () => {
    expect(checkWgsl('diagnostic(off, uniformity);')).toMatchObject([{ severity: 'warning', code: 'unknown-rule' }]);
  });
});

describe('one run', () => {
  const linesOf = (...lines) => checkWgsl(lines.join('\n')).map(({ span }) => span.line);

  test('finds several syntax errors', () => {
    const source = [
      'fn f() {',
      'let a = ;',
      'if a b { } else { }',
      'for (;) { }',
      '}',
      'struct S { a }',
      'fn g() {',
      'fn h( {}',
    ];
    expect(linesOf(...source)).toEqual([2, 3, 4, 6, 8, 8]);
  });

  test('finds several type errors, and none that only follows from another', () => {
    expect(
      linesOf('fn f() -> i32 {', 'let a = nothing;', 'if a {', '_ = 1i + 1u;', '}', 'return a; }', 'const c = f32;'),
    ).toEqual([2, 4, 7]);
  });

  test('stops at a hundred', () => {
    expect(checkWgsl(`fn f() { ${'_ = x;'.repeat(500)} }`)).toHaveLength(100);
  });
});

describe('with overrides', () => {
  const source = `@id(7) override n: u32; override d = 2; override unused: f32; override ratio = 8 / d;
    var<workgroup> w: array<i32, n>;
    @compute @workgroup_size(n) fn main() { w[0] = array(1, 2, 3, 4, 5)[ratio]; }
    @compute @workgroup_size(1) fn other() {}`;

  test.each([
    [{ n: 1 }, []],
    [{ 7: 1.9, d: 4 }, []],
    [{ n: 1, d: 0, ratio: true }, []],
    [{}, ['invalid-override']],
    [{ n: 0 }, ['invalid-type', 'invalid-attribute']],
    [{ n: 1, d: 0 }, ['constant-error']],
    [{ n: 1, d: 1 }, ['invalid-index']],
    [{ n: -1 }, ['invalid-override']],
    [{ n: 1, unused: 1e39 }, ['invalid-override']],
    [{ n: Number.NaN }, ['invalid-override']],
    [{ n: 1, 7: 1 }, ['invalid-override']],
    [{ n: 1, ration: 1 }, ['invalid-override']],
  ])('%o gives %o', (overrides, codes) => expect(codesOf(source, { overrides })).toEqual(codes));

  test('a value that is no number is refused as an option', () => {
    expect(() => codesOf(source, { overrides: { n: '1' } })).toThrow(TypeError);
  });

  test('only the chosen entry point counts', () => {
    expect(codesOf(source, { overrides: { d: 0 }, entryPoint: 'other' })).toEqual([]);
    expect(codesOf(source, { entryPoint: 'third' })).toEqual(['unknown-entry-point']);
  });

  test('a short circuit spares only the errors of its own phase', () => {
    const guarded = (right) => codesOf(`override n = 0; fn f() { _ = n != 0 && ${right} > 0; }`, { overrides: {} });
    expect(guarded('1 / n')).toEqual([]);
    expect(guarded('n / 0')).toEqual(['constant-error']);
  });

  test('reading leaves the others open', () => {
    expect(readWgsl(source, { overrides: { d: 4 } }).warnings).toEqual([]);
    expect(() => readWgsl(source, { overrides: { d: 0 } })).toThrow('division by zero');
  });
});
