// The carried instructions that give a struct of two words: the low and the high one of a product, or a sum and its carry.

import { Spv } from '../../shared/spirv-grammar';
import { isInteger, isVector, lanesOf, scalarBytes, scalarOf, Type } from '../../shared/types';
import { composite, constantElement, elements, scalarConstant } from '../constants';
import { immediateOf, NONE, Node, operand, operandCount, typeOf } from '../nodes';
import { countOf, elementOf, isAggregate } from '../type-table';

/** Of a carried instruction whose operands are constants. `NONE` for any but these, on integers of 32 bits. */
export function foldTwoWords(node: Node): Node {
  // These have no marks, so the opcode is all of their immediate.
  const opcode = immediateOf(node);
  const pair = typeOf(node);
  if (opcode < Spv.IAddCarry || opcode > Spv.SMulExtended || operandCount(node) !== 2) return NONE;
  const a = operand(node, 0);
  const b = operand(node, 1);
  const type = typeOf(a);
  if (!isInteger(type) || scalarBytes(type) !== 4 || typeOf(b) !== type || !isPairOf(pair, type)) return NONE;
  for (let shift: i64 = 0; shift < 64; shift += 32) {
    for (let lane = 0; lane < lanesOf(type); lane++)
      elements.push(
        scalarConstant(scalarOf(type), <i32>(bothWords(opcode, laneOf(a, lane), laneOf(b, lane)) >> shift)),
      );
    if (isVector(type)) elements.push(composite(type));
  }
  return composite(pair);
}

/** `spirv_instruction` may have declared any types. */
function isPairOf(pair: Type, type: Type): bool {
  return isAggregate(pair) && countOf(pair) === 2 && elementOf(pair, 0) === type && elementOf(pair, 1) === type;
}

function laneOf(constant: Node, lane: i32): i32 {
  return immediateOf(isVector(typeOf(constant)) ? constantElement(constant, lane) : constant);
}

function bothWords(opcode: Spv, a: i32, b: i32): i64 {
  if (opcode === Spv.SMulExtended) return <i64>a * <i64>b;
  const x = <i64>(<u32>a);
  const y = <i64>(<u32>b);
  if (opcode === Spv.UMulExtended) return x * y;
  // A borrow is 1, and not all ones.
  return opcode === Spv.IAddCarry ? x + y : (x - y) & 0x1ffffffff;
}
