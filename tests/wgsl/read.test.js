import { expect, test } from 'vitest';
import { Op } from '../../assembly/shared/ops';
import { Flag } from '../../assembly/shared/stream';
import { compile, ShaderError } from '../../src/entries';
import { spanEnd, spanStart } from '../../src/ir/node';
import { printIr } from '../../src/ir-text/print';
import { dawnError } from '../support/dawn.js';
import { readWgsl } from '../support/read.js';
import { VALID } from './check-cases.js';

const read = (source, options) => readWgsl(source, options).module;
const namesOf = (module, nodes) => nodes.map((node) => module.name(node));

/** The instructions of the last function, on one line. */
function bodyOf(source) {
  const text = printIr(read(source));
  return text.slice(text.lastIndexOf('fn @')).trim().split('\n').slice(1, -1).join(' ').replace(/\s+/g, ' ').trim();
}

test.each(VALID)('gives sound IR for %s', async (source) => {
  expect(await dawnError(compile(source, { optimize: 'none', verify: true }).code)).toBeNull();
});

test('folds const-expressions, in the type that their use asks for', () => {
  expect(bodyOf('const k = 3; fn f(a: f32) -> f32 { return a * (k / 2) + 1 / 2.0; }')).toMatchInlineSnapshot(
    `"%1 = mul f32 %a, 1.0 %2 = add f32 %1, 0.5 return %2"`,
  );
});

test('reads the target of a compound assignment once, before the right side runs', () => {
  const source = 'var<private> a: array<i32, 2>; fn g() -> i32 { return 1; } fn f() { a[g()] += g(); }';
  expect(bodyOf(source)).toMatchInlineSnapshot(
    `"%1 = call i32 @g %2 = element ptr<private, i32> @a, %1 %3 = load i32 %2 %4 = call i32 @g %5 = add i32 %3, %4 store %2, %5"`,
  );
});

test('branches for && and ||, unless a constant settles them', () => {
  expect(bodyOf('fn f(a: bool, b: bool) -> bool { return (a && b) || (false && a); }')).toMatchInlineSnapshot(
    `"if %a { exit %b } else { exit false } -> %1: bool if %1 { exit true } else { exit false } -> %2: bool return %2"`,
  );
});

test('stores the components of a swizzle after reading the whole value', () => {
  expect(bodyOf('fn f(p: ptr<function, vec3f>, v: vec2f) { p.zyx.xz = v; }')).toMatchInlineSnapshot(
    `"%1 = element ptr<function, f32> %p, 2 %2 = extract f32 %v #0 store %1, %2 %3 = element ptr<function, f32> %p, 0 %4 = extract f32 %v #1 store %3, %4"`,
  );
});

test('stores a swizzle of every component as one vector', () => {
  expect(bodyOf('fn f(p: ptr<function, vec3f>, v: vec3f) { p.yzx = v; }')).toBe(
    '%1 = swizzle vec3f %v #zxy store %p, %1',
  );
});

test('takes break-if to the end of the body, or through a flag where there is a continue', () => {
  expect(bodyOf('fn f(a: bool) { loop { continuing { break if a; } } }')).toMatchInlineSnapshot(
    `"loop { if %a { break } }"`,
  );
  expect(bodyOf('fn f(a: bool) { loop { continue; continuing { break if a; } } }')).toMatchInlineSnapshot(
    `"%done = local ptr<function, bool> false loop { %1 = load bool %done if %1 { break } } continuing { store %done, %a }"`,
  );
});

test('builds and converts matrices by column', () => {
  expect(bodyOf('enable f16; fn f(a: f32) -> mat2x2h { return mat2x2h(mat2x2(a, 0, 0, a)); }')).toMatchInlineSnapshot(
    `"%1 = construct vec2f %a, 0.0 %2 = construct vec2f 0.0, %a %3 = construct mat2x2f %1, %2 %4 = extract vec2f %3 #0 %5 = convert vec2h %4 %6 = extract vec2f %3 #1 %7 = convert vec2h %6 %8 = construct mat2x2h %5, %7 return %8"`,
  );
});

const MODULE = `@group(0) @binding(0) var<uniform> a: f32; @group(0) @binding(1) var<uniform> b: f32;
  @id(3) override scale = 1.0; override spare: u32;
  fn helper() { if false { _ = &a; } } fn unused() {}
  @fragment fn first() { helper(); } @fragment fn second() { _ = b; }`;

test('keeps every variable, but only the functions that an entry point reaches', () => {
  const module = read(MODULE, { entryPoint: 'first' });
  const [entryPoint, ...others] = module.nodesOf(Op.EntryPoint);
  expect(others).toEqual([]);
  expect(namesOf(module, module.operands(entryPoint).filter(Boolean))).toEqual(['first', 'a']);
  expect(namesOf(module, module.nodesOf(Op.Function))).toEqual(['helper', 'first']);
  expect(namesOf(module, module.nodesOf(Op.Global))).toEqual(['a', 'b']);
});

test('gives an override the bits of its value', () => {
  const module = read(MODULE, { overrides: { 3: 2 } });
  expect(module.nodesOf(Op.Override).map((node) => module.attributes(node))).toEqual([
    { id: 3, value: 0x40000000 },
    {},
  ]);
});

test('stamps a derivative with its place and its filter', () => {
  const source = 'fn f(a: f32) { _ = dpdx(a); @diagnostic(off, derivative_uniformity) { _ = dpdx(-a); } }';
  const module = read(source);
  const stamps = module
    .nodesOf(Op.Dpdx)
    .map((node) => [source.slice(spanStart(module.span(node)), spanEnd(module.span(node))), module.flags(node)]);
  expect(stamps).toEqual([
    ['dpdx(a)', Flag.None],
    ['dpdx(-a)', Flag.FilterOff],
  ]);
});

test('throws the diagnostics of a bad shader', () => {
  expect(() => read('fn f() { g(); }')).toThrow(ShaderError);
  expect(() => read('fn f() { g(); }')).toThrow("1:10: 'g' is not declared");
});
