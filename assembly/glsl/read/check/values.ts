// Small rewrites of values that operators, constructors and builtins share.
import { GlslMessage as Message } from '../../../../build/generated/glsl-messages';
import { immediateOf, NONE, Node, typeOf } from '../../../ir/nodes';
import { elementOf, innermostOf, memberPrecision } from '../../../ir/type-table';
import { IDENTITY } from '../../../ir/vectors';
import { Attribute } from '../../../shared/attributes';
import { Fact } from '../../../shared/glsl-reading';
import { Op } from '../../../shared/ops';
import { ReportKind } from '../../../shared/reading';
import { isInteger, isScalar, lanesOf, scalarOf, Type, vectorOf, withScalar } from '../../../shared/types';
import { List } from '../../../support/list';
import { Name } from '../../../support/names';
import { addArgument } from '../../../support/reporter';
import { isEs, noteFact } from '../dialect';
import { spanBetween } from '../tokens';
import { focusFirst, focusLast, tell } from './cursor';
import { variableAt } from './entities';
import {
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

/** The arguments of the call or constructor that is being checked. Those of the calls in them are done with by then. */
export const args = new List();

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
  return scalarOf(type) === scalar ? value : addStep(Op.Convert, withScalar(type, scalar), value);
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

/** Only desktop GLSL converts without being told to. GLSL 4.60, section 4.1.10. */
export function isConvertible(from: Type, to: Type): bool {
  return (
    from === to || (!isEs && isInteger(from) && scalarOf(from) < scalarOf(to) && withScalar(from, scalarOf(to)) === to)
  );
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

/** The value of a constant expression that must be a scalar integer. A `uint` stops at the largest `int`. */
export function constantInteger(step: Step, what: Message, name: Name = 0): i32 {
  demandInteger(step, what, name);
  return integerOf(constantValue(step, what, name));
}

export function integerOf(constant: Node): i32 {
  const bits = immediateOf(constant);
  return bits < 0 && typeOf(constant) === Type.U32 ? i32.MAX_VALUE : bits;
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
