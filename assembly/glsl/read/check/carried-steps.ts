// Steps that are instructions of SPIR-V, which the IR carries through: see ir/carried.ts.

import { GlslMessage as Message } from '../../../../build/generated/glsl-messages';
import { Word } from '../../../../build/generated/glsl-words';
import { Op } from '../../../../build/generated/ops';
import { gathered, uint } from '../../../ir/builder';
import { carriedType, isCarriedAs, isHeldJointly, typeOperandOf } from '../../../ir/carried';
import { undefOf } from '../../../ir/constants';
import { conversionFor } from '../../../ir/spirv-codes';
import { typeOpcodeOf } from '../../../ir/type-table';
import { Fact } from '../../../shared/glsl-reading';
import { Capability, Spv } from '../../../shared/spirv-grammar';
import { isSigned, Type, withSign } from '../../../shared/types';
import { componentOf } from '../carried-types';
import { noteFact } from '../dialect';
import { reject } from './cursor';
import { addConstant, addHeld, args, atPrecision, held, NO_STEP, Precision, rejectStep, Step, stepType } from './tape';

/** Where the operands of the instruction in hand start on `held`, and which of them are marked. */
let height = 0;
let marks = 0;

/** Its operands are held next, and `endCarried` adds it. No other is begun in between. */
export function beginCarried(): void {
  height = held.length;
  marks = 0;
}

export function holdMarked(step: Step): void {
  marks |= 1 << (held.length - height);
  held.push(step);
}

export function holdLiteral(word: i32): void {
  holdMarked(addConstant(uint(word)));
}

export function holdArguments(from: i32, to: i32 = args.length): void {
  held.append(args, from, to);
}

export function endCarried(op: Op, opcode: Spv, type: Type): Step {
  let isJoint = isHeldJointly(type);
  for (let i = height; i < held.length; i++) if (isHeldJointly(stepType(held[i]))) isJoint = true;
  return atPrecision(
    addHeld(op === Op.Carried && isJoint ? Op.CarriedCollective : op, type, height, opcode | (marks << 16)),
    Precision.None,
  );
}

/** One that only computes. */
export function addCarried(opcode: Spv, type: Type, a: Step, b: Step = NO_STEP): Step {
  beginCarried();
  held.push(a);
  if (b) held.push(b);
  return endCarried(Op.Carried, opcode, type);
}

/** To or from a carried type, by component. */
export function convertCarried(value: Step, type: Type): Step {
  const from = componentOf(stepType(value));
  const to = componentOf(type);
  const opcode = conversionFor(from, to);
  if (opcode !== Spv.UConvert || !isSigned(to)) return addCarried(opcode, type, value);
  return addCarried(Spv.Bitcast, type, addCarried(opcode, withComponent(type, withSign(to, false)), value));
}

/** A cooperative matrix of the same shape. */
function withComponent(matrix: Type, component: Type): Type {
  const count = 3 + i32(isCarriedAs(matrix, Spv.TypeCooperativeMatrixKHR));
  for (let i = count - 1; i >= 0; i--) gathered.push(typeOperandOf(matrix, i));
  return carriedType(typeOpcodeOf(matrix), component, count);
}

/** Declares a capability that the writer could not tell from the instructions. */
export function needCapability(capability: Capability): void {
  noteFact(Fact.Capability, capability);
}

export function demandArguments(name: Word, least: i32, most: i32 = least): void {
  if (args.length < least || args.length > most) reject(Message.ArgumentCount, name, args.length);
}

export function demandArgument(name: Word, index: i32, fits: bool): void {
  if (!fits) rejectStep(args[index], Message.BadArgument, name, stepType(args[index]));
}

/** How many components of a cooperative matrix an invocation holds. */
export function addMatrixLength(type: Type): Step {
  beginCarried();
  holdMarked(addConstant(undefOf(type)));
  const isKhronos = isCarriedAs(type, Spv.TypeCooperativeMatrixKHR);
  return endCarried(Op.Carried, isKhronos ? Spv.CooperativeMatrixLengthKHR : Spv.CooperativeMatrixLengthNV, Type.U32);
}
