// Small rewrites of values that operators, constructors and builtins share.

import { GlslMessage as Message } from '../../../../build/generated/glsl-messages';
import { bitsOf } from '../../../ir/constants';
import { valueOfScalar } from '../../../ir/evaluate/values';
import { immediateOf, NONE, Node, typeOf } from '../../../ir/nodes';
import { elementOf, innermostOf, memberPrecision } from '../../../ir/type-table';
import { IDENTITY } from '../../../ir/vectors';
import { Attribute } from '../../../shared/attributes';
import { Fact } from '../../../shared/glsl-reading';
import { Op } from '../../../shared/ops';
import { ReportKind } from '../../../shared/reading';
import {
  columnsOf,
  isFloat,
  isMatrix,
  isScalar,
  isSigned,
  lanesOf,
  scalarBytes,
  scalarOf,
  Type,
  vectorOf,
  withScalar,
} from '../../../shared/types';
import { Name } from '../../../support/names';
import { addArgument } from '../../../support/reporter';
import { encodedType, formatOfEncoded, isEncoded, laneCount } from '../carried-types';
import { isWebGl, knowsVulkan, noteFact } from '../dialect';
import { spanBetween } from '../tokens';
import { convertCarried } from './carried-steps';
import { changesOnlyWidth, in32Bits, isConvertible, isOnlyStored } from './conversions';
import { focusFirst, focusLast, tell } from './cursor';
import { variableAt } from './entities';
import {
  addHeld,
  addStep,
  atPrecision,
  focusOnStep,
  foldedValue,
  held,
  NO_STEP,
  Phase,
  Precision,
  rejectStep,
  Step,
  setKnowledge,
  stepOp,
  stepOperand,
  stepPrecision,
  stepRow,
  stepType,
  stepValue,
} from './tape';
import { isNumeric, isScalarInteger, isStructType, partType } from './types';

export function addExtract(composite: Step, index: i32): Step {
  return addPart(Op.Extract, composite, index);
}

/** An `Extract` or a `Member`. A struct's member has the precision that it was declared with. */
export function addPart(op: Op, whole: Step, index: i32): Step {
  const type = stepType(whole);
  const step = addStep(op, partType(type, index), whole, NO_STEP, index);
  return isStructType(type) ? atPrecision(step, precisionOfMember(type, index)) : step;
}

export function precisionOfMember(struct: Type, index: i32): Precision {
  const base = innermostOf(elementOf(struct, index));
  return scalarOf(base) === Type.Bool || isStructType(base)
    ? Precision.None
    : Precision.High - memberPrecision(struct, index);
}

/** `components` has two bits for each lane, as in the IR. */
export function addSwizzle(vector: Step, components: i32, lanes: i32): Step {
  const type = vectorOf(scalarOf(stepType(vector)), lanes);
  return addStep(lanes === 1 ? Op.Extract : Op.Swizzle, type, vector, NO_STEP, components & ((1 << (2 * lanes)) - 1));
}

/** Some components of a scalar or vector that follow each other. */
export function slice(value: Step, first: i32, lanes: i32): Step {
  return lanesOf(stepType(value)) === lanes ? value : addSwizzle(value, IDENTITY >> (2 * first), lanes);
}

/** Makes a scalar as wide as `shape`. */
export function widenTo(value: Step, shape: Type): Step {
  const type = stepType(value);
  return isScalar(type) && !isScalar(shape) ? addStep(Op.Splat, withScalar(shape, type), value) : value;
}

export function convertTo(value: Step, scalar: Type): Step {
  const type = stepType(value);
  if (scalarOf(type) === scalar) return value;
  if (knowsVulkan() && !isWebGl()) {
    if (isEncoded(type))
      return convertTo(convertCarried(value, vectorOf(isFloat(scalar) ? scalar : Type.F32, laneCount(type))), scalar);
    if (isMatrix(type)) return convertColumns(value, scalar);
    // GL_EXT_shader_16bit_storage has only conversions to and from 32 bits.
    if (!changesOnlyWidth(type, scalar) && (isOnlyStored(scalarOf(type)) || isOnlyStored(scalar)))
      return convertTo(convertTo(value, in32Bits(scalarBytes(type) < 4 ? type : scalar)), scalar);
  }
  return addStep(Op.Convert, withScalar(type, scalar), value);
}

function convertColumns(matrix: Step, scalar: Type): Step {
  const type = withScalar(stepType(matrix), scalar);
  const height = held.length;
  for (let i = 0; i < columnsOf(type); i++) held.push(convertTo(addExtract(matrix, i), scalar));
  return addHeld(Op.Construct, type, height);
}

/** The same value, as a plain number if it is an encoded one. */
export function decoded(value: Step): Step {
  return isEncoded(stepType(value)) ? convertTo(value, Type.F32) : value;
}

/** An index or a selector of 8 or 16 bits becomes one of 32. */
export function promoted(value: Step): Step {
  return scalarBytes(stepType(value)) < 4 ? convertTo(value, Type.I32) : value;
}

export function addCopy(value: Step): Step {
  return addStep(Op.Convert, stepType(value), value);
}

/** The same value, as one that cannot be assigned to. */
export function detach(value: Step): Step {
  const op = stepOp(value);
  const mayBePlace = op === Op.Load || op === Op.Extract || op === Op.Swizzle || op === Op.Index;
  return mayBePlace && foldedValue(value) === NONE ? addCopy(value) : value;
}

/** The same value, as one that is neither constant nor assignable. */
export function atRuntime(value: Step): Step {
  return setKnowledge(addCopy(value), Phase.Runtime, NONE);
}

export function atHighp(step: Step): Step {
  return atPrecision(step, Precision.High);
}

/** A value as the type that its place demands. */
export function coerce(value: Step, type: Type): Step {
  const found = stepType(value);
  if (found === type) return value;
  if (!isConvertible(found, type)) rejectStep(value, Message.WrongType, type, found);
  return convertTo(value, scalarOf(type));
}

/** Coerces a value. An operation without a precision of its own takes that of what it goes into. */
export function coerceInto(value: Step, type: Type, precision: Precision): Step {
  const step = coerce(value, type);
  return isNumeric(type) && stepPrecision(step) === Precision.None ? atPrecision(step, precision) : step;
}

// In the rest, `what` is a phrase, which may take a name.

export function demandInteger(step: Step, what: Message, name: Name = 0): void {
  if (!isScalarInteger(stepType(step))) rejectStep(step, Message.MustBeInteger, what, name, stepType(step));
}

/** The value of a constant expression that must be a scalar integer. Any other than an `int` stops at -1 and the largest `int`. */
export function constantInteger(step: Step, what: Message, name: Name = 0): i32 {
  demandInteger(step, what, name);
  return integerOf(constantValue(step, what, name));
}

export function integerOf(constant: Node): i32 {
  const type = typeOf(constant);
  if (type === Type.I32) return immediateOf(constant);
  const bits = scalarBytes(type) < 4 ? <i64>valueOfScalar(constant) : bitsOf(constant);
  return bits < 0 && isSigned(type) ? -1 : <i32>min<u64>(bits, i32.MAX_VALUE);
}

export function constantValue(step: Step, what: Message, name: Name = 0): Node {
  if (stepValue(step) === NONE) rejectStep(step, Message.MustBeConstant, what, name);
  fixOverridesIn(step, what, name);
  return stepValue(step);
}

/** Gives the specialisation constants in an expression their present values for good. */
function fixOverridesIn(root: Step, what: Message, name: Name): void {
  const height = held.length;
  for (held.push(root); held.length > height; ) {
    const step = held.pop();
    const row = stepRow(step);
    if (row.phase !== Phase.Override) continue;
    // A choice keeps its code, since its arms are already on the tape.
    if (row.op !== Op.Phi) row.phase = Phase.Const;
    for (let i = 0; i < row.operandCount; i++) held.push(stepOperand(step, i));
    if (row.op !== Op.Override || variableAt(step).hasAttribute(Attribute.Value)) continue;
    focusOnStep(root);
    tell(ReportKind.Warning, Message.FixedOverride, what, name, variableAt(step).name);
    addArgument(row.type);
    addArgument(immediateOf(row.value));
    noteFact(Fact.FixedConstant, spanBetween(focusFirst, focusLast));
  }
}

/** A scalar or vector as an encoded one of as many lanes. */
export function encoded(value: Step, type: Type): Step {
  if (stepType(value) === type) return value;
  return convertCarried(isFloat(stepType(value)) ? value : convertTo(value, Type.F32), type);
}

/** A float scalar or vector in the format of another type. */
export function encodedLike(value: Step, model: Type): Step {
  return encoded(value, encodedType(formatOfEncoded(model), lanesOf(stepType(value))));
}
