// Calls of the functions whose arguments no signature describes. The arguments are in `args`.

import { GlslMessage as Message } from '../../../../build/generated/glsl-messages';
import { Word } from '../../../../build/generated/glsl-words';
import { Op } from '../../../../build/generated/ops';
import { bitsOfEncoded } from '../../../ir/type-table';
import { Stage } from '../../../shared/attributes';
import { Family } from '../../../shared/glsl-words';
import { Takes } from '../../../shared/reading';
import { Capability, Spv, Std450 } from '../../../shared/spirv-grammar';
import {
  isInteger,
  isScalarOrVector,
  isSigned,
  isVector,
  lanesOf,
  Space,
  scalarBytes,
  scalarOf,
  Type,
  vectorOf,
  withSign,
} from '../../../shared/types';
import { encodedType, Format, laneCount } from '../carried-types';
import { takes } from '../dialect';
import { detailOfWord, opcodeOfWord } from '../words';
import {
  addCarried,
  beginCarried,
  demandArgument,
  demandArguments,
  endCarried,
  holdArguments,
  holdLiteral,
  needCapability,
} from './carried-steps';
import { needStage } from './cursor';
import { callOnMatrix, callOnTensor } from './matrices';
import { rootVariable } from './places';
import { addStep, args, held, rejectStep, Step, stepImmediate, stepOp, stepOperand, stepType } from './tape';
import { addSwizzle, coerce, convertTo, detach, promoted } from './values';
import { callOnImage } from './vulkan-images';

export function callSpecial(name: Word): Step {
  switch (detailOfWord(name)) {
    case Family.Image:
      return callOnImage(name);
    case Family.Input:
      return interpolate(name);
    case Family.Dot:
      return dotOfIntegers(name);
    case Family.Encoded:
      return castEncoded(name);
    case Family.Matrix:
      return callOnMatrix(name);
  }
  return callOnTensor(name);
}

/** GLSL 4.60, section 8.14.2. Components are chosen after the whole input is interpolated. */
function interpolate(name: Word): Step {
  const which = name - Word.InterpolateAtCentroid;
  needStage(Stage.Fragment, name);
  demandArguments(name, 1 + i32(which > 0));
  const selection = args[0];
  const isSwizzle = stepOp(selection) === Op.Swizzle || stepOp(selection) === Op.Extract;
  const whole = isSwizzle ? stepOperand(selection) : selection;
  const input = stepOp(whole) === Op.Load ? rootVariable(whole) : null;
  if (!input || input.space !== Space.Input) rejectStep(selection, Message.NeedsInput, name);
  const type = stepType(whole);
  demandArgument(name, 0, isScalarOrVector(type) && scalarOf(type) === Type.F32);
  if (which > 0) args[1] = coerce(args[1], name === Word.InterpolateAtSample ? Type.I32 : vectorOf(Type.F32, 2));
  needCapability(Capability.InterpolationFunction);
  beginCarried();
  holdLiteral(Std450.InterpolateAtCentroid + which);
  held.push(stepOperand(whole));
  holdArguments(1);
  const value = endCarried(Op.CarriedCollective, Spv.ExtInst, type);
  return isSwizzle ? detach(addSwizzle(value, stepImmediate(selection), lanesOf(stepType(selection)))) : value;
}

/** GL_EXT_integer_dot_product. */
function dotOfIntegers(name: Word): Step {
  const isPacked = name === Word.DotPacked4x8EXT || name === Word.DotPacked4x8AccSatEXT;
  const accumulates = opcodeOfWord(name) === Spv.SDotAccSat;
  demandArguments(name, 2 + i32(accumulates));
  for (let i = 0; i < 2; i++) {
    demandArgument(name, i, isInteger(stepType(args[i])));
    if (isPacked) args[i] = promoted(args[i]);
    const type = withSign(stepType(args[i]), true);
    demandArgument(
      name,
      i,
      isPacked ? type === Type.I32 : isVector(type) && type === withSign(stepType(args[0]), true),
    );
  }
  // Of one of each sign, SPIR-V takes the signed first.
  const first = i32(!isSigned(stepType(args[0])));
  const signs = i32(isSigned(stepType(args[0]))) + i32(isSigned(stepType(args[1])));
  const result = withSign(scalarBytes(stepType(args[0])) === 8 ? Type.I64 : Type.I32, signs > 0);
  if (isPacked && !accumulates && signs !== 1 && !takes(Takes.Everything))
    return addStep(
      signs ? Op.Dot4I8Packed : Op.Dot4U8Packed,
      result,
      convertTo(args[0], Type.U32),
      convertTo(args[1], Type.U32),
    );
  if (accumulates) args[2] = coerce(args[2], result);
  beginCarried();
  held.push(args[first]);
  held.push(args[1 - first]);
  holdArguments(2);
  if (isPacked) holdLiteral(0);
  return endCarried(Op.Carried, opcodeOfWord(name) + (signs === 2 ? 0 : 1 + signs), result);
}

/** Between encoded floats and their bits. glsl-words.table has four casts for each format but the last. */
function castEncoded(name: Word): Step {
  const extracts = name === Word.BitcastExtractfe2m1EXT;
  demandArguments(name, 1 + i32(extracts));
  const from = stepType(args[0]);
  const index = name - Word.Bfloat16BitsToIntEXT;
  const format = min(index >> 2, Format.E2M1);
  if (format === Format.E2M1 && !extracts) {
    const lanes = name === Word.UnpackFloat2xfe2m1EXT ? 2 : 4;
    return addCarried(Spv.Bitcast, encodedType(format, lanes), coerce(args[0], lanes === 2 ? Type.U8 : Type.U16));
  }
  const float = encodedType(format, laneCount(from));
  if (extracts)
    return addCarried(Spv.BitcastExtractEXT, float, coerce(args[0], bitsOfEncoded(float)), coerce(args[1], Type.U32));
  const bits = withSign(bitsOfEncoded(float), !(index & 1));
  return index & 2
    ? addCarried(Spv.Bitcast, float, coerce(args[0], bits))
    : addCarried(Spv.Bitcast, bits, coerce(args[0], float));
}
