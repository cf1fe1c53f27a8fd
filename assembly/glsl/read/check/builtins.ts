// Spells a call of a builtin function in the IR's opcodes. The arguments in `args` have the types of its signature.
import { GlslMessage as Message } from '../../../../build/generated/glsl-messages';
import { Word } from '../../../../build/generated/glsl-words';
import { Stage } from '../../../shared/attributes';
import { Edition } from '../../../shared/glsl-words';
import { has, Op, Ordering, Scope, Trait } from '../../../shared/ops';
import { isScalar, lanesOf, Space, scalarOf, Type, vectorOf, withScalar } from '../../../shared/types';
import { edition, stage } from '../dialect';
import { codeOfWord } from '../words';
import { needExtension, needStage, reject } from './cursor';
import { applyBinary } from './operators';
import { placeOf, pointerInto, rootVariable, storeInto } from './places';
import { addHeld, addNumber, addStep, held, NO_STEP, rejectStep, Step, stepType } from './tape';
import { addCopy, addExtract, args, atHighp, coerce, convertTo, detach, slice, widenTo } from './values';

export function callBuiltin(name: Word, result: Type): Step {
  let op: Op = codeOfWord(name);
  if (op === Op.Barrier) return barrier(name);
  if (args.length === 0) return addStep(op, result);
  const first = args[0];
  const type = stepType(first);
  const last = args.length - 1;
  if (has(op, Trait.Writes)) return atomic(op, type);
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
      if (isScalar(result)) return alongAxis(op);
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
function alongAxis(op: Op): Step {
  const vector = vectorOf(Type.F32, 2);
  for (let i = 0; i < args.length - i32(op === Op.Refract); i++)
    args[i] = addStep(Op.Construct, vector, args[i], addNumber(Type.F32, 0));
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

function atomic(op: Op, type: Type): Step {
  const variable = rootVariable(args[0]);
  if (!variable || (variable.space !== Space.Storage && variable.space !== Space.Workgroup))
    rejectStep(args[0], Message.AtomicNeedsMemory);
  args[0] = pointerInto(placeOf(args[0], false), 0);
  return atHighp(addWithArguments(op, type));
}

/** With the scopes and semantics of GL_KHR_vulkan_glsl, "Mapping of barriers". */
function barrier(name: Word): Step {
  const isForGroup = name === Word.Barrier || name === Word.GroupMemoryBarrier;
  const isShared = name === Word.Barrier || name === Word.MemoryBarrierShared;
  if ((isForGroup || isShared) && stage !== Stage.Compute) reject(Message.OnlyForStage, name, Stage.Compute);
  let ordered = isShared ? Ordering.WorkgroupMemory : Ordering.AllMemory;
  if (name === Word.MemoryBarrierBuffer) ordered = Ordering.Buffers;
  if (name === Word.MemoryBarrierImage) ordered = Ordering.Images;
  args.push(addNumber(Type.U32, name === Word.Barrier ? Scope.Workgroup : Scope.None));
  args.push(addNumber(Type.U32, isForGroup ? Scope.Workgroup : Scope.Device));
  args.push(addNumber(Type.U32, Ordering.AcquireRelease | ordered));
  return addWithArguments(Op.Barrier, Type.Void);
}
