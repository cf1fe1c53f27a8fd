// What WGSL's overload resolution makes of an abstract literal in each place, and so whether it needs a suffix.
import { is, Node, operand, operandCount, opOf, typeOf } from '../../ir/nodes';
import { Op, Trait } from '../../shared/ops';
import { isFloat, scalarOf } from '../../shared/types';
import { Typing } from './constants';
import { isEarly } from './guards';

export function typingOfOperand(node: Node, index: i32): Typing {
  const value = operand(node, index);
  if (!is(value, Trait.Constant)) return Typing.Own;
  const op = opOf(node);
  if (op === Op.Call || op === Op.Construct || op === Op.Splat) return Typing.Given;
  const scalar = scalarOf(typeOf(value));
  if (is(node, Trait.Texture)) {
    const isTexel = op === Op.TextureStore && index === operandCount(node) - 1;
    return isTexel || isFloat(scalar) ? Typing.Given : Typing.AnyInteger;
  }
  if (is(node, Trait.Writes)) return Typing.Given;
  if (is(node, Trait.Subgroup)) return Typing.Default;
  const alike = overloadedOperandCount(node);
  if (index >= alike) return Typing.Given;
  for (let i = 0; i < alike; i++) {
    const other = operand(node, i);
    if (!is(other, Trait.Constant) && scalarOf(typeOf(other)) === scalar) return Typing.Given;
  }
  return isEarly(node) ? Typing.Own : Typing.Default;
}

/** The leading operands that share one component type, or differ in it for all to see. The rest are always u32. */
function overloadedOperandCount(node: Node): i32 {
  const op = opOf(node);
  if (op === Op.ShiftLeft || op === Op.ShiftRight) return 1;
  return op === Op.ExtractBits || op === Op.InsertBits ? operandCount(node) - 2 : operandCount(node);
}
