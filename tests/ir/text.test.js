import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { OP_NAMES } from '../../src/ir/enum-names';
import { printIr } from '../../src/ir-text/print';
import { parseIr } from '../support/ir/parse';

const opsOf = (module) => Array.from({ length: module.nodeCount }, (_, i) => OP_NAMES[module.op(i + 1)]).join(' ');

const CANONICAL = {
  'the example in the docs': /## The text form[^`]*(?:`[^`]+`[^`]*)*?```ir\n([^`]*)```/.exec(
    readFileSync('docs/ir.md', 'utf8'),
  )[1],
  types: `struct S { a: vec3<bool>, größe: mat2x3h [align=16, rowMajor] }
struct S.2 { p: vec4f [builtin=position, invariant], q: u32 [location=1, interpolation=flat, sampling=either] }
struct f32.1 { a: array<S, 2, stride=64> }

@n = override u32
@1 = mul u32 @n, 2u
@tile = global ptr<workgroup, array<atomic<i32>, @1>>
@data = global ptr<storage, array<f32.1>, read_write>
@a = global texture_2d_array<u32>
@b = global texture_depth_multisampled_2d
@c = global texture_storage_3d<rgba8sint, write>
@d = global texture_external
@e = global texture_cube_combined<f32> !lowp
@f = global sampler_comparison
`,
  constants: `struct S { a: i32 }

fn @f() {
  call @f, true, -2147483648, 4294967295u, 0.1, -0.0, 1e+30, 1e-45, 0.5h, undef<vec2i>
  call @f, mat2x2f(vec2f(1.0, 0.0), vec2f(0.0, 0.0)), S(), array<S, 2>(S(1), S())
}
`,
  'control flow': `fn @f(%x: i32 !mediump, %v: vec3f) {
  loop {
    switch %x {
      case 1, 2 {
        continue 1
      }
      default 3 {
        break 2
      }
    } -> %x.2: i32
    %1 = swizzle vec2f %v #zx !exact !filterOff
    %2 = extract f32 %1 #0
    if true {
    } else {
      discard
      return
    }
    continue %x.2
  } continuing -> %3: i32 {
  }
}
`,
};

describe('the text form', () => {
  it.each(Object.entries(CANONICAL))('prints %s as it was read', (_, text) => {
    expect(printIr(parseIr(text))).toBe(text);
  });

  it('supplies what is left unsaid, and puts constants first', () => {
    const module = parseIr('fn @f() { loop { if true { return } } } ; never ends');
    expect(opsOf(module)).toBe(
      'const function loop if return else exit end continue continuing repeat end unreachable end',
    );
  });

  it('reads shorthand, and numbers values afresh', () => {
    expect(printIr(parseIr('fn @f() { %7 = add vec2<u32> vec2u(0xffu), vec2u() }'))).toBe(
      'fn @f() {\n  %1 = add vec2u vec2u(255u, 255u), vec2u(0u, 0u)\n}\n',
    );
  });

  it('leaves a jump without a target to the verifier', () => {
    expect(opsOf(parseIr('fn @f() { break }'))).toBe('function break end');
  });

  it.each([
    ['fn @f() {\n  %a = frob i32 1\n}', "line 2: expected an opcode, found 'frob'"],
    ['fn @f() {\n\n  return %a\n}', 'line 3: %a is not defined'],
    ['fn @f(%a: i32) {}\nfn @g() { return %a }', 'line 2: %a is not defined'],
    ['fn @f(%a: i32) {\n  %a = not i32 1\n}', 'line 2: %a is defined twice'],
    ['@g = global ptr<heap, i32>', "line 1: expected an address space, found 'heap'"],
    ['fn @f() {\n  discard', 'line 2: the text ends too soon'],
  ])('refuses %j', (text, message) => {
    expect(() => parseIr(text)).toThrow(message);
  });
});
