// Spells a call of a builtin function in the IR's opcodes. The arguments in `args` have the types of its signature.

import { GlslMessage as Message } from '../../../../build/generated/glsl-messages';
import { Word } from '../../../../build/generated/glsl-words';
import { uint } from '../../../ir/builder';
import { immediateOf, opOf } from '../../../ir/nodes';
import { spirvCodeFor } from '../../../ir/spirv-codes';
import { Member } from '../../../ir/type-table';
import { Stage } from '../../../shared/attributes';
import { Edition } from '../../../shared/glsl-words';
import { has, Op, Trait } from '../../../shared/ops';
import { Takes } from '../../../shared/reading';
import { GroupOperation, Spv, Scope as SpvScope } from '../../../shared/spirv-grammar';
import { isScalar, isSigned, lanesOf, scalarOf, Type, vectorOf, withScalar } from '../../../shared/types';
import { edition, knowsVulkan, takes } from '../dialect';
import { codeOfWord, groupOperationOf, opcodeOfWord } from '../words';
import { callAtomic, callBarrier } from './atomics';
import { addCarried, beginCarried, endCarried, holdArguments, holdLiteral } from './carried-steps';
import { needExtension, needStage, reject } from './cursor';
import { applyBinary } from './operators';
import { placeOf, storeInto } from './places';
import { specialisedNode } from './specialised';
import { addConstant, addHeld, addNumber, addStep, args, held, NO_STEP, rejectStep, Step, stepType } from './tape';
import { structType } from './types';
import { addCopy, addExtract, atHighp, coerce, constantValue, convertTo, detach, slice, widenTo } from './values';

export function callBuiltin(name: Word, result: Type): Step {
  let op: Op = codeOfWord(name);
  if (op === Op.Barrier) return callBarrier(name);
  if (args.length === 0) return addStep(op, result);
  const first = args[0];
  const type = stepType(first);
  const last = args.length - 1;
  if (has(op, Trait.Atomic)) return callAtomic(name, op, result);
  // The IR combines and exchanges only numbers.
  if (has(op, Trait.Subgroup) && scalarOf(type) === Type.Bool && type === result && !isVote(op)) {
    args[0] = convertTo(first, Type.U32);
    return convertTo(callBuiltin(name, stepType(args[0])), Type.Bool);
  }
  if (has(op, Trait.Intrinsic) || groupOperationOf(name) >= 0)
    return knowsVulkan() ? carryInSubgroup(name, op, result) : reject(Message.UnsupportedName, name);
  if (has(op, Trait.Broadcasts) && last > 1 && takes(Takes.Everything)) return carryWide(op, type);
  if (has(op, Trait.Derivative)) {
    needStage(Stage.Fragment, name);
    if (edition === Edition.Es100) needExtension(Word.GlOesStandardDerivatives, Message.Quoted, name);
  }
  switch (op) {
    case Op.SubgroupAllEqual:
      return allEqual(first, type);
    case Op.ModfFraction:
      output(1, addStep(Op.Trunc, type, first));
      return addStep(op, type, first);
    case Op.FrexpFraction:
      output(1, precisely(Op.FrexpExponent, withScalar(type, Type.I32), first));
      return precisely(op, type, first);
    case Op.Add:
    case Op.Sub: {
      const sum = precisely(op, type, first, args[1]);
      const carries = precisely(
        Op.Less,
        withScalar(type, Type.Bool),
        op === Op.Add ? sum : first,
        op === Op.Add ? first : args[1],
      );
      output(2, convertTo(carries, Type.U32));
      return sum;
    }
    case Op.Mul:
      output(2, highProduct(atHighp(addCopy(first)), atHighp(addCopy(args[1]))));
      output(3, precisely(op, type, first, args[1]));
      return addStep(Op.None, Type.Void);
    case Op.Atan:
      if (last === 1) op = Op.Atan2;
      break;
    case Op.Mix:
      if (scalarOf(stepType(args[2])) === Type.Bool) op = Op.Select;
      break;
    case Op.Min:
    case Op.Max:
    case Op.Clamp:
    case Op.Step:
    case Op.Smoothstep:
      for (let i = 0; i <= last; i++) args[i] = widenTo(args[i], result);
      break;
    case Op.Dot:
      if (isScalar(type)) op = Op.Mul;
      break;
    case Op.Normalize:
    case Op.Reflect:
    case Op.Refract:
    case Op.FaceForward:
      if (isScalar(result)) return alongAxis(op, result);
      break;
    case Op.ExtractBits:
    case Op.InsertBits:
      for (let i = last - 1; i <= last; i++) args[i] = convertTo(args[i], Type.U32);
      return atHighp(addWithArguments(op, result));
    case Op.CountOneBits:
    case Op.FirstLeadingBit:
    case Op.FirstTrailingBit:
      return convertTo(precisely(op, type, first), Type.I32);
  }
  const step = addWithArguments(op, result);
  return op === Op.Bitcast || has(op, Trait.Packing) || op === Op.ReverseBits || op === Op.Ldexp ? atHighp(step) : step;
}

function isVote(op: Op): bool {
  return op === Op.SubgroupAll || op === Op.SubgroupAny || op === Op.SubgroupAllEqual;
}

function addWithArguments(op: Op, type: Type): Step {
  const height = held.length;
  held.append(args, 0, args.length);
  return addHeld(op, type, height);
}

function precisely(op: Op, type: Type, a: Step, b: Step = NO_STEP): Step {
  return atHighp(addStep(op, type, a, b));
}

/** Gives an `out` parameter its value. */
function output(index: i32, value: Step): void {
  storeInto(placeOf(args[index], false), coerce(value, stepType(args[index])));
}

/** WGSL's geometry takes no scalars, so they stand in as vectors along the x axis. */
function alongAxis(op: Op, scalar: Type): Step {
  const vector = vectorOf(scalar, 2);
  for (let i = 0; i < args.length - i32(op === Op.Refract); i++)
    args[i] = addStep(Op.Construct, vector, args[i], addNumber(scalar, 0));
  return detach(addExtract(addWithArguments(op, vector), 0));
}

function allEqual(value: Step, type: Type): Step {
  args.clear();
  for (let lane = 0; lane < lanesOf(type); lane++)
    args.push(addStep(Op.SubgroupAllEqual, Type.Bool, slice(value, lane, 1)));
  let all = args[0];
  for (let lane = 1; lane < args.length; lane++) all = addStep(Op.And, Type.Bool, all, args[lane]);
  return all;
}

/** The upper 32 bits of a product, from those of the halves. */
function highProduct(a: Step, b: Step): Step {
  const carry = convertTo(highHalf(convertTo(product(lowHalf(a), lowHalf(b)), Type.U32)), scalarOf(stepType(a)));
  const middle = sum(product(highHalf(a), lowHalf(b)), carry);
  const upper = sum(product(highHalf(a), highHalf(b)), highHalf(middle));
  return sum(upper, highHalf(sum(product(lowHalf(a), highHalf(b)), lowHalf(middle))));
}

function sum(a: Step, b: Step): Step {
  return applyBinary(Word.Plus, a, b);
}

function product(a: Step, b: Step): Step {
  return applyBinary(Word.Star, a, b);
}

function highHalf(value: Step): Step {
  return applyBinary(Word.ShiftRight, value, addNumber(Type.U32, 16));
}

function lowHalf(value: Step): Step {
  return applyBinary(Word.And, value, addNumber(scalarOf(stepType(value)), 0xffff));
}

/** Those that the IR lacks, which take the scope and maybe a group operation first. */
function carryInSubgroup(name: Word, op: Op, result: Type): Step {
  const last = args.length - 1;
  const group = groupOperationOf(name);
  if (group === GroupOperation.ClusteredReduce || name === Word.SubgroupClusteredRotate) {
    const size = specialisedNode(args[last]) || constantValue(args[last], Message.AnArgumentOf, name);
    if (opOf(size) === Op.Const && popcnt(immediateOf(size)) !== 1) rejectStep(args[last], Message.BadCluster);
    args[last] = addConstant(size);
  }
  beginCarried();
  held.push(addConstant(uint(SpvScope.Subgroup)));
  if (group >= 0) holdLiteral(group);
  holdArguments(0);
  return endCarried(Op.CarriedCollective, opcodeOfWord(name) || spirvCodeFor(op, result), result);
}

/** SPIR-V has an instruction for each function that gives two words. Its result is a struct of them. */
function carryWide(op: Op, type: Type): Step {
  const opcode =
    op === Op.Add
      ? Spv.IAddCarry
      : op === Op.Sub
        ? Spv.ISubBorrow
        : isSigned(type)
          ? Spv.SMulExtended
          : Spv.UMulExtended;
  const pair = addCarried(
    opcode,
    structType(Word.Anonymous, [new Member(Word.Low, type), new Member(Word.High, type)]),
    args[0],
    args[1],
  );
  output(2, addExtract(pair, 1));
  if (op !== Op.Mul) return detach(addExtract(pair, 0));
  output(3, addExtract(pair, 0));
  return addStep(Op.None, Type.Void);
}
