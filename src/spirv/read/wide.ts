// Integer operations that give 64 bits as two words.
import { Op } from '../../../assembly/shared/ops';
import { Spv } from '../../../assembly/shared/spirv-grammar';
import { isInteger, Type, withScalar } from '../../../assembly/shared/types';
import type { NodeId } from '../../ir/node';
import type { Reader } from './reader';

/** The low word and the high word, or the carry or borrow. */
export function wideArithmetic(r: Reader, code: Spv, first: number): NodeId[] {
  const { out } = r;
  const given = out.type(r.operand(first));
  r.expect(isInteger(given));
  const type = withScalar(given, Type.U32);
  const [a, b] = [r.operand(first, type), r.operand(first + 1, type)];
  if (code === Spv.ISubBorrow) return [out.apply(Op.Sub, a, b), out.convert(out.apply(Op.Less, a, b), Type.U32)];
  if (code === Spv.IAddCarry) {
    const sum = out.apply(Op.Add, a, b);
    return [sum, out.convert(out.apply(Op.Less, sum, a), Type.U32)];
  }
  const low = (value: NodeId): NodeId => out.apply(Op.And, value, out.filled(type, 0xffff));
  const high = (value: NodeId): NodeId => out.apply(Op.ShiftRight, value, out.filled(type, 16));
  const multiplyAdd = (x: NodeId, y: NodeId, z: NodeId): NodeId => out.apply(Op.Add, out.apply(Op.Mul, x, y), z);
  const middle = multiplyAdd(high(a), low(b), high(out.apply(Op.Mul, low(a), low(b))));
  const carried = high(multiplyAdd(low(a), high(b), low(middle)));
  let upper = out.apply(Op.Add, multiplyAdd(high(a), high(b), high(middle)), carried);
  if (code === Spv.SMulExtended) {
    // Read as unsigned, a negative factor is 2^32 too large.
    const excess = (x: NodeId, y: NodeId): NodeId =>
      out.apply(Op.Mul, out.apply(Op.ShiftRight, x, out.filled(type, 31)), y);
    upper = out.apply(Op.Sub, out.apply(Op.Sub, upper, excess(a, b)), excess(b, a));
  }
  return [out.apply(Op.Mul, a, b), upper];
}
