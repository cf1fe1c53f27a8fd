import { attributeWords, NO_ATTRIBUTES, SET_WORDS, withAttribute } from '../../assembly/ir/attributes';
import {
  alignOf,
  alignUnder,
  arrayOf,
  forgetMeasures,
  offsetUnder,
  sizeOf,
  sizeUnder,
  strideUnder,
  structOf,
} from '../../assembly/ir/layout';
import { atomicOf, countOf, Member, membersOf, resetTypes } from '../../assembly/ir/type-table';
import { Attribute } from '../../assembly/shared/attributes';
import { Layout } from '../../assembly/shared/layout';
import { matrixOf, Type, vectorOf } from '../../assembly/shared/types';
import { NO_NAME } from '../../assembly/support/names';

const F32 = Type.F32;

function vec(lanes: i32, scalar: Type = F32): Type {
  return vectorOf(scalar, lanes);
}

function struct(types: Type[]): Type {
  return structOf(NO_NAME, membersWith(types));
}

function membersWith(types: Type[]): Member[] {
  return types.map<Member>((type: Type) => new Member(NO_NAME, type));
}

function offsetsUnder(type: Type, layout: Layout): i32[] {
  const offsets: i32[] = [];
  for (let i = 0; i < countOf(type); i++) offsets.push(offsetUnder(type, i, layout));
  return offsets;
}

function statedOffsets(type: Type): i32[] {
  return membersOf(type).map<i32>((member: Member) => member.offset);
}

function expectMeasures(type: Type, layout: Layout, align: i32, size: i32): void {
  expect(alignUnder(type, layout)).toBe(align, 'alignment');
  expect(sizeUnder(type, layout)).toBe(size, 'size');
}

beforeEach(() => {
  resetTypes();
  forgetMeasures();
  attributeWords.clear();
  for (let i = 0; i < SET_WORDS; i++) attributeWords.push(0);
});

// The block is the example of std140 in ARB_uniform_buffer_object. glslang gives it these offsets under each layout.
function innerExample(): Type {
  return struct([vec(3, Type.U32), vec(2), arrayOf(F32, 2), vec(2), arrayOf(matrixOf(F32, 3, 3), 2)]);
}

function example(): Type {
  const pair = struct([Type.I32, vec(2, Type.Bool)]);
  return struct([F32, vec(2), vec(3), pair, F32, arrayOf(F32, 2), matrixOf(F32, 2, 3), arrayOf(innerExample(), 2)]);
}

/** One member of each width, so that each is misaligned by those before it. */
function mixedWidths(): Type {
  return struct([Type.U8, vec(3, Type.I16), Type.I8, vec(3, Type.F64), Type.F16, arrayOf(Type.I64, 2), Type.U8]);
}

describe('std140', () => {
  it('lays out the example', () => {
    expect(offsetsUnder(example(), Layout.Std140)).toStrictEqual([0, 8, 16, 32, 48, 64, 96, 128]);
    expect(offsetsUnder(innerExample(), Layout.Std140)).toStrictEqual([0, 16, 32, 64, 80]);
    expectMeasures(innerExample(), Layout.Std140, 16, 176);
  });

  it('rounds arrays, matrices and structs up to a vec4', () => {
    expect(strideUnder(arrayOf(F32, 3), Layout.Std140)).toBe(16);
    expectMeasures(matrixOf(F32, 2, 2), Layout.Std140, 16, 32);
    expectMeasures(struct([F32]), Layout.Std140, 16, 16);
  });

  it('lays out narrow and wide numbers', () => {
    expect(offsetsUnder(mixedWidths(), Layout.Std140)).toStrictEqual([0, 8, 14, 32, 56, 64, 96]);
  });
});

describe('std430', () => {
  it('lays out the example', () => {
    expect(offsetsUnder(example(), Layout.Std430)).toStrictEqual([0, 8, 16, 32, 48, 52, 64, 96]);
    expect(offsetsUnder(innerExample(), Layout.Std430)).toStrictEqual([0, 16, 24, 32, 48]);
    expectMeasures(innerExample(), Layout.Std430, 16, 144);
  });

  it('pads only a vector of three', () => {
    expect(strideUnder(arrayOf(F32, 3), Layout.Std430)).toBe(4);
    expect(strideUnder(arrayOf(vec(3), 3), Layout.Std430)).toBe(16);
    expectMeasures(matrixOf(F32, 2, 2), Layout.Std430, 8, 16);
  });

  it('lays out narrow and wide numbers', () => {
    expect(offsetsUnder(mixedWidths(), Layout.Std430)).toStrictEqual([0, 8, 14, 32, 56, 64, 80]);
  });
});

describe('scalar', () => {
  it('lays out the example', () => {
    expect(offsetsUnder(example(), Layout.Scalar)).toStrictEqual([0, 4, 12, 24, 36, 40, 48, 72]);
    expect(offsetsUnder(innerExample(), Layout.Scalar)).toStrictEqual([0, 12, 20, 28, 36]);
    expectMeasures(innerExample(), Layout.Scalar, 4, 108);
  });

  it('lays out narrow and wide numbers', () => {
    expect(offsetsUnder(mixedWidths(), Layout.Scalar)).toStrictEqual([0, 2, 8, 16, 40, 48, 64]);
  });
});

describe('WGSL', () => {
  it('has the table of "Alignment and Size"', () => {
    expectMeasures(Type.F16, Layout.Wgsl, 2, 2);
    expectMeasures(atomicOf(Type.U32), Layout.Wgsl, 4, 4);
    expectMeasures(vec(3), Layout.Wgsl, 16, 12);
    expectMeasures(vec(3, Type.F16), Layout.Wgsl, 8, 6);
    expectMeasures(matrixOf(F32, 3, 2), Layout.Wgsl, 8, 24);
    expectMeasures(matrixOf(F32, 2, 3), Layout.Wgsl, 16, 32);
    expectMeasures(matrixOf(Type.F16, 3, 2), Layout.Wgsl, 4, 12);
    expectMeasures(matrixOf(Type.F16, 3, 3), Layout.Wgsl, 8, 24);
  });

  it('lays out the example with implicit sizes and alignments', () => {
    const a = struct([F32, F32, vec(2), F32]);
    const b = struct([vec(2), vec(3), F32, F32, a, vec(3), arrayOf(a, 3), Type.I32]);
    expectMeasures(a, Layout.Wgsl, 8, 24);
    expectMeasures(b, Layout.Wgsl, 16, 160);
    expect(statedOffsets(b)).toStrictEqual([0, 16, 28, 32, 40, 64, 80, 152]);
    expect(offsetsUnder(b, Layout.Wgsl)).toStrictEqual(statedOffsets(b));
  });

  it('lays out the example with explicit ones', () => {
    const inner = membersWith([F32, F32, vec(2), F32]);
    inner[3].attributes = withAttribute(NO_ATTRIBUTES, Attribute.Size, 16);
    const a = structOf(NO_NAME, inner);
    const outer = membersWith([vec(2), vec(3), F32, F32, a, vec(3), arrayOf(a, 3), Type.I32]);
    outer[4].attributes = withAttribute(NO_ATTRIBUTES, Attribute.Align, 16);
    const b = structOf(NO_NAME, outer);
    expect(statedOffsets(b)).toStrictEqual([0, 16, 28, 32, 48, 80, 96, 192]);
    expect([alignOf(a), sizeOf(a), alignOf(b), sizeOf(b)]).toStrictEqual([8, 32, 16, 208]);
  });
});

describe('a huge type', () => {
  it('has a size that stops at the largest i32', () => {
    const huge = struct([arrayOf(arrayOf(vec(4), 1 << 20), 1 << 20), F32]);
    expect(sizeOf(huge)).toBe(i32.MAX_VALUE);
    expect(sizeUnder(huge, Layout.Std140)).toBe(i32.MAX_VALUE);
  });
});
