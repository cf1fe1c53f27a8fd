import { elements, wideConstant } from '../../assembly/ir/constants';
import { componentValue, constantOf, constructed, floatConstant } from '../../assembly/ir/evaluate/expressions';
import { lastFault } from '../../assembly/ir/evaluate/faults';
import { scalarWithValue } from '../../assembly/ir/evaluate/values';
import { resetModule } from '../../assembly/ir/load';
import { NONE, Node, operand } from '../../assembly/ir/nodes';
import { ConstantFault } from '../../assembly/shared/constant-faults';
import { Op } from '../../assembly/shared/ops';
import { matrixOf, Type } from '../../assembly/shared/types';

function whole(value: i64): Node {
  return wideConstant(Type.AbstractInt, value);
}

function expectFault(result: Node, fault: ConstantFault): void {
  expect(result).toBe(NONE);
  expect(lastFault()).toBe(fault);
}

describe('a constant expression', () => {
  beforeEach(resetModule);

  it('keeps all 64 bits of an abstract integer', () => {
    expect(constantOf(Op.Sub, Type.AbstractInt, whole(i64.MAX_VALUE), whole(1))).toBe(whole(i64.MAX_VALUE - 1));
    expect(componentValue(constantOf(Op.Less, Type.Bool, whole(-2), whole(-1)))).toBe(1);
  });

  it('has no value where an abstract integer overflows', () => {
    expectFault(constantOf(Op.Add, Type.AbstractInt, whole(i64.MAX_VALUE), whole(1)), ConstantFault.OutOfRange);
    expectFault(constantOf(Op.Mul, Type.AbstractInt, whole(i64.MIN_VALUE), whole(-1)), ConstantFault.OutOfRange);
    expectFault(constantOf(Op.Convert, Type.I32, whole(0x80000000)), ConstantFault.OutOfRange);
  });

  it('wraps a concrete sum, but not a shift', () => {
    const largest = scalarWithValue(Type.I32, i32.MAX_VALUE);
    expect(componentValue(constantOf(Op.Add, Type.I32, largest, largest))).toBe(-2);
    expectFault(constantOf(Op.ShiftLeft, Type.I32, largest, scalarWithValue(Type.U32, 1)), ConstantFault.OutOfRange);
    expectFault(constantOf(Op.Div, Type.I32, largest, scalarWithValue(Type.I32, 0)), ConstantFault.DivisionByZero);
  });

  it('rounds an f16 to even, and keeps a subnormal', () => {
    expect(componentValue(floatConstant(Type.F16, 2049))).toBe(2048);
    expect(componentValue(floatConstant(Type.F16, 2051))).toBe(2052);
    expect(componentValue(floatConstant(Type.F16, 1.5 * 2.0 ** -25))).toBe(2.0 ** -24);
    expectFault(floatConstant(Type.F16, 65505), ConstantFault.OutOfRange);
  });

  it('inverts a matrix that is given as its scalars', () => {
    const type = matrixOf(Type.F32, 2, 2);
    for (let i = 1; i <= 4; i++) elements.push(floatConstant(Type.F32, i));
    const inverse = constantOf(Op.Inverse, type, constructed(type, 4));
    const expected: f64[] = [-2, 1, 1.5, -0.5];
    for (let i = 0; i < 4; i++) expect(componentValue(operand(inverse, i >> 1), i & 1)).toBe(expected[i]);
  });
});
