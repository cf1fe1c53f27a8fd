import {
  bitsOf,
  composite,
  constantElement,
  elements,
  filled,
  isZero,
  numberOf,
  repeatedScalar,
  resetConstants,
  scalarConstant,
  wideConstant,
  zeroOf,
} from '../../assembly/ir/constants';
import { arrayOf } from '../../assembly/ir/layout';
import { opOf, resetNodes, typeOf } from '../../assembly/ir/nodes';
import { countOf, elementOf, resetTypes, strideOf } from '../../assembly/ir/type-table';
import { Op } from '../../assembly/shared/ops';
import { Type, vectorOf } from '../../assembly/shared/types';

const ABOVE_32_BITS: i64 = (<i64>1) << 32;

function expectBitsKept(type: Type, bits: i64): void {
  const constant = wideConstant(type, bits);
  expect(typeOf(constant)).toBe(type);
  expect(bitsOf(constant)).toBe(bits);
  expect(wideConstant(type, bits)).toBe(constant);
}

beforeEach(() => {
  resetNodes();
  resetConstants();
  resetTypes();
});

describe('a 64-bit constant', () => {
  it('keeps every bit', () => {
    expectBitsKept(Type.I64, i64.MIN_VALUE);
    expectBitsKept(Type.I64, i64.MAX_VALUE);
    expectBitsKept(Type.U64, -1);
    expectBitsKept(Type.U64, 0x80000000);
    expectBitsKept(Type.F64, reinterpret<i64>(<f64>0.1));
  });

  it('differs from another by either half, or by its type', () => {
    const constant = wideConstant(Type.U64, ABOVE_32_BITS + 1);
    expect(wideConstant(Type.U64, 1)).not.toBe(constant);
    expect(wideConstant(Type.U64, ABOVE_32_BITS)).not.toBe(constant);
    expect(wideConstant(Type.I64, ABOVE_32_BITS + 1)).not.toBe(constant);
  });

  it('is zero only if both halves are', () => {
    expect(zeroOf(Type.U64)).toBe(wideConstant(Type.U64, 0));
    expect(isZero(zeroOf(vectorOf(Type.F64, 3)))).toBe(true);
    expect(isZero(wideConstant(Type.U64, ABOVE_32_BITS))).toBe(false);
    // IEEE 754's negative zero has only its top bit set.
    expect(isZero(wideConstant(Type.F64, i64.MIN_VALUE))).toBe(false);
  });

  it('keeps an array from being taken for zeros', () => {
    const element = wideConstant(Type.I64, ABOVE_32_BITS);
    elements.push(zeroOf(Type.I64));
    elements.push(element);
    const array = composite(arrayOf(Type.I64, 2));
    expect(opOf(array)).toBe(Op.Composite);
    expect(constantElement(array, 1)).toBe(element);
  });

  it('fills a vector with all ones', () => {
    expect(bitsOf(repeatedScalar(filled(vectorOf(Type.U64, 2), -1)))).toBe(-1);
  });
});

describe('a narrow constant', () => {
  it('keeps its bits', () => {
    expectBitsKept(Type.I8, i8.MAX_VALUE);
    expectBitsKept(Type.U8, u8.MAX_VALUE);
    expectBitsKept(Type.I16, i16.MAX_VALUE);
    expectBitsKept(Type.U16, u16.MAX_VALUE);
  });

  it('is the same node however it is made, and another in each type', () => {
    expect(numberOf(Type.U8, 1)).toBe(wideConstant(Type.U8, 1));
    expect(scalarConstant(Type.U8, 1)).not.toBe(scalarConstant(Type.I8, 1));
    expect(scalarConstant(Type.U8, 1)).not.toBe(scalarConstant(Type.U16, 1));
  });
});

describe('the types of each width', () => {
  it('have vectors and arrays of their own', () => {
    const scalars = [Type.I8, Type.U8, Type.I16, Type.U16, Type.F16, Type.I64, Type.U64, Type.F64];
    const bytes = [1, 1, 2, 2, 2, 8, 8, 8];
    for (let i = 0; i < scalars.length; i++) {
      const vector = vectorOf(scalars[i], 4);
      expect(elementOf(vector)).toBe(scalars[i]);
      expect(countOf(vector)).toBe(4);
      const array = arrayOf(vector, 2);
      expect(elementOf(array)).toBe(vector);
      expect(strideOf(array)).toBe(4 * bytes[i]);
      expect(arrayOf(vector, 2)).toBe(array);
    }
  });
});
