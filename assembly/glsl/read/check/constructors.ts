// Constructors, whose arguments are in `args`. GLSL ES 3.00, section 5.4.

import { GlslMessage as Message } from '../../../../build/generated/glsl-messages';
import { sizeOf } from '../../../ir/layout';
import { NONE } from '../../../ir/nodes';
import {
  countOf,
  dimensionOf,
  elementOf,
  isAggregate,
  kindOf,
  lengthNodeOf,
  textureFlagsOf,
  textureOf,
} from '../../../ir/type-table';
import { Edition } from '../../../shared/glsl-words';
import { MAX_CONSTANT_BYTES } from '../../../shared/limits';
import { Op } from '../../../shared/ops';
import {
  columnOf,
  columnsOf,
  Dimension,
  isFloat,
  isMatrix,
  isScalar,
  Kind,
  lanesOf,
  scalarOf,
  TextureFlag,
  Type,
  vectorOf,
} from '../../../shared/types';
import { isCooperative, isEncoded, laneCount } from '../carried-types';
import { isWebGl, knowsVulkan } from '../dialect';
import { halt, needEdition, reject } from './cursor';
import { constructMatrix } from './matrices';
import { columnOrScalar } from './operators';
import { castReference } from './references';
import {
  addHeld,
  addNumber,
  addStep,
  args,
  atPrecision,
  held,
  NO_STEP,
  Precision,
  rejectStep,
  Step,
  stepPrecision,
  stepType,
  stepValue,
} from './tape';
import {
  arrayType,
  Holds,
  holds,
  isArrayType,
  isBufferReference,
  isStructType,
  isTextureWith,
  isUnsized,
  partType,
} from './types';
import {
  addExtract,
  coerceInto,
  convertTo,
  decoded,
  detach,
  encoded,
  precisionOfMember,
  slice,
  widenTo,
} from './values';

export function construct(type: Type): Step {
  if (kindOf(type) === Kind.Texture && !isWebGl()) return combine(type);
  if (holds(type, Holds.Handle | Holds.Void)) reject(Message.NoConstructor, type);
  if (args.length === 0) reject(Message.NoArguments);
  if (isBufferReference(type) || (isBufferReference(stepType(args[0])) && !isAggregate(type))) {
    if (args.length > 1) reject(Message.ValueCount, type, 1, args.length);
    return castReference(args[0], type);
  }
  if (isCooperative(type)) return constructMatrix(type);
  if (isEncoded(type)) return constructEncoded(type);
  if (type >= Type.FirstInTable) return constructAggregate(type);
  let takesMatrix = false;
  for (let i = 0; i < args.length; i++) {
    args[i] = decoded(args[i]);
    const given = stepType(args[i]);
    if (scalarOf(given) === Type.Void) rejectStep(args[i], Message.CannotBeMadeFrom, type, given);
    if (isMatrix(given)) takesMatrix = true;
  }
  const first = args[0];
  if (args.length === 1 && isScalar(stepType(first))) {
    const value = convertTo(first, scalarOf(type));
    return isMatrix(type) ? fillMatrix(type, NO_STEP, value) : detach(widenTo(value, type));
  }
  if (!isMatrix(type) || !takesMatrix) return dealComponents(type);
  if (args.length > 1) reject(Message.MatrixAndMore);
  return stepType(first) === type ? detach(first) : fillMatrix(type, first, addNumber(scalarOf(type), 1));
}

/** By way of floats of 32 bits, which hold each encoded one exactly. */
function constructEncoded(type: Type): Step {
  const from = stepType(args[0]);
  const isWhole =
    args.length === 1 && (from === type || (isFloat(from) && from === vectorOf(scalarOf(from), laneCount(type))));
  return detach(encoded(isWhole ? args[0] : construct(vectorOf(Type.F32, laneCount(type))), type));
}

/** An array or struct, from one value for each element. */
export function constructAggregate(declared: Type): Step {
  let type = declared;
  if (isArrayType(declared)) {
    needEdition(Edition.Es300, Message.ArrayConstructor);
    type = sizedLike(declared, arrayType(stepType(args[0]), args.length));
  }
  if (countOf(type) !== args.length) reject(Message.ValueCount, type, countOf(type), args.length);
  const isStruct = isStructType(type);
  const height = held.length;
  for (let i = 0; i < args.length; i++)
    held.push(coerceInto(args[i], partType(type, i), isStruct ? precisionOfMember(type, i) : Precision.None));
  if (holds(type, Holds.NoValue)) reject(Message.NoConstructor, type);
  const result = addHeld(Op.Construct, type, height);
  if (stepValue(result) !== NONE && sizeOf(type) > MAX_CONSTANT_BYTES)
    halt(Message.ConstantTooLarge, MAX_CONSTANT_BYTES);
  return isStruct ? atPrecision(result, Precision.None) : result;
}

/** A type, with the lengths that it leaves out taken from another. */
export function sizedLike(type: Type, model: Type): Type {
  if (!isArrayType(type) || !isArrayType(model)) return type;
  const sized = isUnsized(type) ? model : type;
  return arrayType(sizedLike(partType(type), partType(model)), countOf(sized), lengthNodeOf(sized));
}

/** A matrix from as much of another as there is, and beyond that from a diagonal among zeros. */
function fillMatrix(type: Type, matrix: Step, diagonal: Step): Step {
  const from = stepType(matrix);
  const rows = lanesOf(type);
  const height = held.length;
  for (let column = 0; column < columnsOf(type); column++) {
    let row = matrix && column < columnsOf(from) ? min(lanesOf(from), rows) : 0;
    if (row > 0) held.push(convertTo(slice(addExtract(matrix, column), 0, row), scalarOf(type)));
    if (row === rows) continue;
    for (; row < rows; row++) held.push(row === column ? diagonal : addNumber(scalarOf(type), 0));
    held.push(addHeld(Op.Construct, columnOf(type), height + column));
  }
  return addHeld(Op.Construct, type, height);
}

/** Deals the arguments' components, in order, into the columns of a type. */
function dealComponents(type: Type): Step {
  const rows = lanesOf(type);
  const wanted = rows * columnsOf(type);
  const height = held.length;
  let filled = 0;
  for (let i = 0; i < args.length; i++) {
    if (filled === wanted) rejectStep(args[i], Message.NoRoom, type);
    const from = stepType(args[i]);
    const size = lanesOf(from);
    for (let column = 0; column < columnsOf(from) && filled < wanted; column++) {
      const vector = columnOrScalar(args[i], column);
      for (let lane = 0; lane < size && filled < wanted; ) {
        const taken = min(size - lane, rows - (filled % rows));
        held.push(convertTo(slice(vector, lane, taken), scalarOf(type)));
        lane += taken;
        filled += taken;
        if (filled % rows === 0 && taken < rows)
          held.push(addHeld(Op.Construct, columnOf(type), height + filled / rows - 1));
      }
    }
  }
  if (filled < wanted) reject(Message.ComponentCount, type, wanted, filled);
  return isMatrix(type) ? addHeld(Op.Construct, type, height) : detach(held.pop());
}

/** Vulkan's `sampler2D(texture, sampler)`. It is no value: a texture function takes it apart again. */
function combine(type: Type): Step {
  const isTexelBuffer = knowsVulkan() && dimensionOf(type) === Dimension.Buffer;
  if (isTexelBuffer && args.length === 2 && stepType(args[0]) === type) return args[0];
  if (!isTextureWith(type, TextureFlag.Combined)) reject(Message.NoPairing, type);
  const separate = textureOf(
    elementOf(type),
    dimensionOf(type),
    textureFlagsOf(type) & ~(TextureFlag.Combined | TextureFlag.Depth),
  );
  if (args.length !== 2 || stepType(args[0]) !== separate || kindOf(stepType(args[1])) !== Kind.Sampler)
    reject(Message.BadPair, type, separate);
  return atPrecision(addStep(Op.None, type, args[0], args[1]), stepPrecision(args[0]));
}
