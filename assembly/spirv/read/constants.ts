// Declarations of constants.

import { SpirvMessage as Message } from '../../../build/generated/spirv-messages';
import { assemble, gathered } from '../../ir/builder';
import { Shape } from '../../ir/carried-shapes';
import { composite, elements, undefOf, wideConstant, zeroOf } from '../../ir/constants';
import { beginEvaluation, endEvaluation } from '../../ir/evaluate/faults';
import { halfOfBits } from '../../ir/evaluate/packing';
import { is, opOf, typeOf } from '../../ir/nodes';
import { countOf, elementOf } from '../../ir/type-table';
import { Op, Trait } from '../../shared/ops';
import { BuiltIn, Decoration, Spv } from '../../shared/spirv-grammar';
import { isFloat, isScalar, scalarBytes, Type } from '../../shared/types';
import { compute } from './arithmetic';
import { at, demand, expect, length, opcode, word } from './binary';
import { emitAsItIs } from './carry';
import { decorationOf, entityAt } from './entities';
import { isSpecialised, overrideFor } from './overrides';
import { takesEverything } from './support';
import { claim, dataType, declaredTypeOf, define, resultType, typeAt, valueAs } from './values';

/** The offset of the constant that gives every compute entry point its size, or 0. */
export let workgroupSize = 0;

export function resetWorkgroupSize(): void {
  workgroupSize = 0;
}

/** Reads the instruction in hand. */
export function declareConstant(): void {
  const type = resultType();
  if (typeAt(1).isCarried && opcode !== Spv.ConstantNull && opcode !== Spv.Undef && opcode !== Spv.SpecConstantOp) {
    carryConstant(type);
    return;
  }
  switch (opcode) {
    case Spv.Constant:
    case Spv.SpecConstant:
      expect(isScalar(type) && type !== Type.Bool);
      declareScalar(type, type === Type.F16 ? widenedHalf(word(3)) : literalOf(type));
      break;
    case Spv.ConstantTrue:
    case Spv.ConstantFalse:
    case Spv.SpecConstantTrue:
    case Spv.SpecConstantFalse:
      declareScalar(Type.Bool, i32(opcode === Spv.ConstantTrue || opcode === Spv.SpecConstantTrue));
      break;
    case Spv.ConstantNull:
      define(zeroOf(type));
      break;
    case Spv.Undef:
      define(undefOf(type));
      break;
    case Spv.SpecConstantOp:
      if (word(3) === Spv.CooperativeMatrixLengthKHR && takesEverything())
        define(emitAsItIs(word(3), Shape.Computes, 4, type));
      else {
        demand(isSpecializable(word(3)), Message.NotSpecializable);
        define(compute(word(3), 4));
      }
      break;
    default:
      if (typeAt(1).isEmptyStruct) define(zeroOf(type));
      else declareComposite(type);
  }
}

function carryConstant(type: Type): void {
  const hasLiterals = opcode === Spv.Constant;
  demand(
    hasLiterals || opcode === Spv.ConstantComposite || opcode === Spv.SpecConstantComposite,
    Message.Opcode,
    opcode,
  );
  const operands = hasLiterals ? Shape.EndsInLiterals | (1 << Shape.FirstLiteralShift) : 0;
  // Which of the two a composite is depends on what its operands turn out to be, and this one allows any.
  define(emitAsItIs(hasLiterals ? opcode : Spv.SpecConstantComposite, Shape.Computes | operands, 3, type));
}

function literalOf(type: Type): i64 {
  return scalarBytes(type) === 8 ? ((<i64>word(4)) << 32) | (<i64>word(3) & 0xffffffff) : <i64>word(3);
}

/** The bits of the f32 with the value of an f16, subnormal or not. */
function widenedHalf(bits: i32): i32 {
  beginEvaluation(true);
  const value = halfOfBits(bits);
  endEvaluation();
  return reinterpret<i32>(<f32>value);
}

function isSpecializable(code: Spv): bool {
  return (code >= Spv.VectorShuffle && code <= Spv.CompositeInsert) || (code >= Spv.ConvertFToU && code <= Spv.Not);
}

function declareScalar(type: Type, bits: i64): void {
  const constant = entityAt(2);
  const value = type === Type.F64 ? reinterpret<f64>(bits) : <f64>reinterpret<f32>(<i32>bits);
  if (isFloat(type) && !isFinite(value)) {
    demand(!isSpecialised(constant), Message.InfiniteOverride);
    claim(constant).isInfinite = true;
  } else define(isSpecialised(constant) ? overrideFor(constant, wideConstant(type, bits)) : wideConstant(type, bits));
}

function declareComposite(type: Type): void {
  const first = 3;
  const count = length - first;
  let isInfinite = false;
  for (let i = first; i < length; i++) if (entityAt(i).isInfinite) isInfinite = true;
  expect(count > 0 && count === countOf(type));
  const constant = entityAt(2);
  if (decorationOf(constant, Decoration.BuiltIn) === BuiltIn.WorkgroupSize) workgroupSize = at;
  if (isInfinite) {
    for (let i = 0; i < count; i++) {
      const part = entityAt(first + i);
      expect(part.at !== 0 && dataType(declaredTypeOf(part)) === elementOf(type, i));
    }
    claim(constant).isInfinite = true;
    return;
  }
  let areConstant = true;
  for (let i = 0; i < count; i++) {
    const part = valueAs(first + i, elementOf(type, i));
    if (!is(part, Trait.Constant)) areConstant = false;
    gathered.push(opOf(part) === Op.Undef ? zeroOf(typeOf(part)) : part);
  }
  if (areConstant) {
    elements.append(gathered, gathered.length - count, gathered.length);
    gathered.length -= count;
  }
  define(areConstant ? composite(type) : assemble(type));
}
