// What works on several registers at once: integers of 64 bits, doubles and matrices.

import { Node, operandCount, typeOf } from '../../ir/nodes';
import { countOf } from '../../ir/type-table';
import { lanesOf, Type } from '../../shared/types';
import { detailOf, MATRIX_FLAGS_SHIFT, MatrixFlag } from '../lower/intrinsics';
import { make, Vec } from '../machine/arena';
import { Value } from '../machine/values';
import { Bank } from '../shared/machine';
import { Modifier, Opcode, Part } from '../shared/opcodes';
import { needsVgpr } from './divergence';
import { append, besides, emit, fresh, input, inputsFrom, inSgpr, NO_VALUE, splitInto, vectorFrom } from './emit';
import { emitVector, withCarry } from './vector-operands';

function wordsOf(whole: Value): Vec<Value> {
  return splitInto(make<Vec<Value>>(), whole);
}

/** Of two operands from `first` on. */
export function pairFrom(node: Node, first: i32, bank: Bank): Value {
  const words = inputsFrom(node, first, first + 2);
  for (let i = 0; i < 2 && bank === Bank.Scalar; i++) words[i] = inSgpr(words[i]);
  return vectorFrom(words, bank);
}

export function selectLongSum(node: Node): Vec<Value> {
  const subtracts = detailOf(node) !== 0;
  const words = make<Vec<Value>>();
  if (needsVgpr(node)) {
    const low = withCarry(subtracts ? Opcode.v_sub_co_u32 : Opcode.v_add_co_u32, input(node, 0), input(node, 2));
    const opcode = subtracts ? Opcode.v_sub_co_ci_u32 : Opcode.v_add_co_ci_u32;
    words.push(low.definition(0));
    words.push(withCarry(opcode, input(node, 1), input(node, 3), low.definition(1)).definition(0));
    return words;
  }
  const low = besides(input(node, 0), input(node, 2));
  const high = besides(input(node, 1), input(node, 3));
  const sum = append(subtracts ? Opcode.p_sub64 : Opcode.p_add64, 2, 4);
  for (let i = 0; i < 2; i++) {
    words.push(fresh(Bank.Scalar));
    sum.setDefinition(i, words[i]);
    sum.setOperand(i, input(node, i));
    sum.setOperand(2 + i, i === 0 ? low : high);
  }
  return words;
}

export function selectLongShift(node: Node): Vec<Value> {
  const scalar: Opcode = detailOf(node);
  const count = input(node, 2);
  if (!needsVgpr(node))
    return wordsOf(emit(scalar, fresh(Bank.Scalar, 2), pairFrom(node, 0, Bank.Scalar), count).definition(0));
  const right = scalar === Opcode.s_lshr_b64 ? Opcode.v_lshrrev_b64 : Opcode.v_ashrrev_i64;
  const value = pairFrom(node, 0, Bank.Vector);
  return wordsOf(
    emitVector(scalar === Opcode.s_lshl_b64 ? Opcode.v_lshlrev_b64 : right, count, value, NO_VALUE, 2).definition(0),
  );
}

export function selectDouble(node: Node): Vec<Value> {
  const count = operandCount(node);
  const a = count > 1 ? pairFrom(node, 0, Bank.Vector) : input(node, 0);
  const b = count > 2 ? pairFrom(node, 2, Bank.Vector) : NO_VALUE;
  const c = count > 4 ? pairFrom(node, 4, Bank.Vector) : NO_VALUE;
  const result = emitVector(detailOf(node), a, b, c, lanesOf(typeOf(node))).definition(0);
  if (typeOf(node) !== Type.Bool) return wordsOf(result);
  const mask = make<Vec<Value>>();
  mask.push(result);
  return mask;
}

export function selectMatrixProduct(node: Node): Vec<Value> {
  const sumWords = typeOf(node) === Type.U32 ? 1 : countOf(typeOf(node));
  const factorWords = (operandCount(node) - sumWords) >> 1;
  const a = vectorFrom(inputsFrom(node, 0, factorWords));
  const b = vectorFrom(inputsFrom(node, factorWords, 2 * factorWords));
  const addend = vectorFrom(inputsFrom(node, 2 * factorWords, operandCount(node)));
  const flags = detailOf(node) >> MATRIX_FLAGS_SHIFT;
  const product = emit(detailOf(node) - (flags << MATRIX_FLAGS_SHIFT), fresh(Bank.Vector, sumWords), a, b, addend);
  for (let i = 0; i < 2; i++) if (flags & (MatrixFlag.Signed << i)) product.setPart(i, Part.Signed);
  if (flags & MatrixFlag.Saturates) product.modifiers |= Modifier.Clamp;
  return wordsOf(product.definition(0));
}
