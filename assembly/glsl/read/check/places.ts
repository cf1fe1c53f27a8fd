// Members, indices and assignment. A variable is loaded as soon as it is named; what narrows it or assigns to it takes
// the pointer back from that load, and drops the load.

import { GlslMessage as Message } from '../../../../build/generated/glsl-messages';
import { int } from '../../../ir/builder';
import { composite, elements } from '../../../ir/constants';
import { immediateOf, NONE, typeOf } from '../../../ir/nodes';
import { countOf, isCarriedType, isHandleType, lengthNodeOf, memberName } from '../../../ir/type-table';
import { componentAt } from '../../../ir/vectors';
import { Attribute, Stage } from '../../../shared/attributes';
import { Note } from '../../../shared/glsl-notes';
import { Edition } from '../../../shared/glsl-words';
import { has, Op, Trait } from '../../../shared/ops';
import { Takes } from '../../../shared/reading';
import { Spv } from '../../../shared/spirv-grammar';
import { isScalar, isVector, Space, Type, vectorOf } from '../../../shared/types';
import { byteOfName, lengthOfName, NO_NAME } from '../../../support/names';
import { abandon } from '../../../support/reporter';
import { isCooperative, isEncodedVector, laneCount } from '../carried-types';
import { edition, isEs, isWebGl, knowsVulkan, stage, takes } from '../dialect';
import { nameAt, Token } from '../tokens';
import { addCarried, addMatrixLength } from './carried-steps';
import { complain, complainOfTypo, focusOn, hints, needEdition, reject, rejectToken } from './cursor';
import { defineVariable, Variable, variableAt, WRITABLE } from './entities';
import { note } from './notes';
import { dereferenced, offsetReference } from './references';
import { addSpecialised } from './specialised';
import {
  addConstant,
  addLoad,
  addNumber,
  addStep,
  atPrecision,
  dropStep,
  focusOnStep,
  foldedValue,
  NO_STEP,
  Phase,
  Precision,
  rejectStep,
  Step,
  stepImmediate,
  stepOp,
  stepOperand,
  stepPhase,
  stepPrecision,
  stepType,
} from './tape';
import { Holds, holds, isArrayType, isBufferReference, isStructType, isUnsized, memberIndex, partType } from './types';
import {
  addExtract,
  addPart,
  addSwizzle,
  atHighp,
  atRuntime,
  coerce,
  convertTo,
  decoded,
  demandInteger,
  encodedLike,
  integerOf,
  promoted,
  widenTo,
} from './values';

/** A pointer, or some components of the vector that it points to. */
export type Place = i32;

const enum PlaceBits {
  /** The components lie below it, as in the immediate of a swizzle. */
  HasComponents = 1 << 8,
  PointerShift = 9,
}

const COMPONENT_LETTERS = 'xyzwrgbastpq';

/** The variable that a value was loaded from, or a pointer leads into. */
export function rootVariable(step: Step): Variable | null {
  for (
    let op = stepOp(step);
    !has(op, Trait.Declaration) && op !== Op.Local && op !== Op.Addressed;
    op = stepOp(step)
  ) {
    if (op !== Op.Load && !has(op, Trait.Access) && op !== Op.Swizzle && op !== Op.Extract) return null;
    step = stepOperand(step);
  }
  return stepOp(step) === Op.Function ? null : variableAt(step);
}

/** Drops the load of a value that nothing reads. */
export function ignoreValue(value: Step): void {
  if (stepOp(value) === Op.Load) dropStep(value);
}

export function selectMember(base: Step, token: Token): Step {
  const type = stepType(base);
  const name = nameAt(token);
  if (isDefined(EDITOR)) note(Note.Selected, token, type);
  if (isBufferReference(type)) return selectMember(dereferenced(base), token);
  if (isEncodedVector(type) && lengthOfName(name) === 1) return addExtract(base, componentsNamed(token, type));
  if (isEncodedVector(type)) return encodedLike(selectMember(decoded(base), token), type);
  if (isVector(type) || (isScalar(type) && !isEs))
    return selectComponents(base, componentsNamed(token, type), lengthOfName(name));
  const index = memberIndex(type, name);
  if (index < 0) {
    for (let i = 0; isStructType(type) && i < countOf(type); i++) hints.push(memberName(type, i));
    focusOn(token);
    complainOfTypo(Message.NoMember, name, type);
    abandon();
  }
  if (stepOp(base) !== Op.Load) return addExtract(base, index);
  dropStep(base);
  return addLoad(addPart(Op.Member, stepOperand(base), index));
}

function componentsNamed(token: Token, type: Type): i32 {
  const name = nameAt(token);
  let components = 0;
  for (let i = 0, set = 0; i < lengthOfName(name); i++) {
    let letter = 0;
    while (letter < COMPONENT_LETTERS.length && COMPONENT_LETTERS.charCodeAt(letter) !== byteOfName(name, i)) letter++;
    if (i === 0) set = min(letter & ~3, COMPONENT_LETTERS.length - 4);
    if (<u32>(letter - set) >= <u32>laneCount(type) || i > 3) rejectToken(token, Message.NoComponents, type, name);
    components |= (letter - set) << (2 * i);
  }
  return components;
}

/** A swizzle of a swizzle becomes one. */
function selectComponents(base: Step, components: i32, lanes: i32): Step {
  if (isScalar(stepType(base))) return widenTo(base, vectorOf(Type.F32, lanes));
  if (stepOp(base) !== Op.Swizzle) return addSwizzle(base, components, lanes);
  dropStep(base);
  let combined = 0;
  for (let i = 0; i < lanes; i++) combined |= componentAt(stepImmediate(base), componentAt(components, i)) << (2 * i);
  return addSwizzle(stepOperand(base), combined, lanes);
}

/** An index that `mayDiverge` is marked so where it chooses a descriptor. */
export function selectElement(base: Step, index: Step, mayDiverge: bool): Step {
  const type = stepType(base);
  if (isBufferReference(type)) return offsetReference(Op.Add, base, index);
  const count = isEncodedVector(type) ? laneCount(type) : countOf(type);
  if (!isArrayType(type) && !isCooperative(type) && (count === 0 || isStructType(type)))
    rejectStep(base, Message.CannotBeIndexed, type);
  demandInteger(index, Message.AnIndex);
  index = promoted(index);
  if (isCarriedType(type) && stepOp(base) !== Op.Load)
    base = addLoad(defineVariable(new Variable(NO_NAME, type, Precision.None, Space.Function), Op.Local, base));
  const isPlace = stepOp(base) === Op.Load;
  if (!isPlace && lengthNodeOf(type) !== NONE) rejectStep(base, Message.OpenValue);
  if (mayDiverge && takes(Takes.Everything) && choosesDescriptor(base) && foldedValue(index) === NONE)
    index = addCarried(Spv.CopyObject, stepType(index), index);
  const known = foldedValue(index);
  if (known === NONE) checkDynamicIndex(base, index);
  else {
    const position = integerOf(known);
    if (position < 0 || (count > 0 && position >= count))
      rejectStep(index, Message.IndexOutOfRange, typeOf(known), immediateOf(known), type);
    if (isVector(type)) return selectComponents(base, position, 1);
    if (!isPlace || isEncodedVector(type)) return addExtract(base, position);
  }
  if (!isPlace) return addElement(Op.Index, base, index, stepPrecision(base));
  dropStep(base);
  return addLoad(addElement(Op.Element, stepOperand(base), index, stepPrecision(base)));
}

function choosesDescriptor(array: Step): bool {
  const variable = rootVariable(array);
  const type = stepType(array);
  return isHandleType(type) || (variable !== null && variable.type === type && variable.hasAttribute(Attribute.Layout));
}

function addElement(op: Op, whole: Step, index: Step, precision: Precision): Step {
  return atPrecision(addStep(op, partType(stepType(whole)), whole, index), precision);
}

/** GLSL ES 1.00, appendix A, section 5; GLSL ES 3.00, sections 4.1.7, 4.3.6 and 4.3.7. */
function checkDynamicIndex(base: Step, index: Step): void {
  if (!isWebGl()) return;
  const type = stepType(base);
  const variable = rootVariable(base);
  const space = variable ? variable.space : Space.Function;
  const isHandles = holds(type, Holds.Handle);
  let isFree = !isHandles;
  if (edition === Edition.Es100) isFree = isFree && stage === Stage.Vertex && space === Space.Uniform;
  else if (variable && variable.type === type)
    isFree =
      isFree && !(space === Space.Output && stage === Stage.Fragment) && !variable.hasAttribute(Attribute.Layout);
  if (isFree || stepPhase(index) <= Phase.LoopIndex) return;
  focusOnStep(index);
  complain(Message.DynamicIndex, edition);
}

/** `.length()` */
export function selectLength(base: Step): Step {
  const type = stepType(base);
  const count = isEncodedVector(type) ? laneCount(type) : countOf(type);
  needEdition(Edition.Es300, Message.LengthMethod);
  if (isCooperative(type)) {
    ignoreValue(base);
    return convertTo(addMatrixLength(type), Type.I32);
  }
  if (!isArrayType(type) && (isWebGl() || count === 0 || isStructType(type))) reject(Message.NoLength, type);
  ignoreValue(base);
  if (count > 0) return addConstant(int(count));
  if (knowsVulkan() && !isUnsized(type)) return convertTo(addSpecialised(lengthNodeOf(type)), Type.I32);
  if (choosesDescriptor(base)) reject(Message.NoLength, type);
  return convertTo(atHighp(addStep(Op.ArrayLength, Type.U32, stepOperand(base))), Type.I32);
}

/** Where an assignment to an expression goes. Unless the old value is needed too, it is no longer loaded. */
export function placeOf(target: Step, isRead: bool, isWritten: bool = true): Place {
  const index = stepOp(target) === Op.Index ? stepOperand(target, 1) : NO_STEP;
  const selection = index ? stepOperand(target) : target;
  const isSwizzle = stepOp(selection) === Op.Swizzle || stepOp(selection) === Op.Extract;
  const whole = isSwizzle ? stepOperand(selection) : selection;
  const variable = stepOp(whole) === Op.Load ? rootVariable(whole) : null;
  if (!variable)
    return rejectStep(
      target,
      Message.CannotAssign,
      stepPhase(target) === Phase.Const ? Message.AConstant : Message.AResult,
    );
  if (isWritten && variable.readOnlyAs !== WRITABLE)
    rejectStep(target, Message.CannotAssign, Message.WhichIs, variable.name, variable.readOnlyAs);
  if (holds(stepType(target), Holds.NoValue))
    rejectStep(target, Message.CannotAssign, Message.TypeName, stepType(target));
  variable.isWritten = true;
  const components = stepImmediate(selection);
  const lanes = isSwizzle ? laneCount(stepType(selection)) : 0;
  for (let i = 0, seen = 0; i < lanes; i++) {
    const bit = 1 << componentAt(components, i);
    if (seen & bit) rejectStep(target, Message.CannotAssign, Message.RepeatingSwizzle);
    seen |= bit;
  }
  if (!isRead) {
    dropStep(target);
    dropStep(selection);
    dropStep(whole);
  }
  const pointer = stepOperand(whole);
  if (!isSwizzle) return pointer << PlaceBits.PointerShift;
  if (!index) return (pointer << PlaceBits.PointerShift) | PlaceBits.HasComponents | components;
  for (let i = 0; i < lanes; i++) elements.push(int(componentAt(components, i)));
  const lane = addStep(Op.Index, Type.I32, addConstant(composite(vectorOf(Type.I32, lanes))), index);
  return addElement(Op.Element, pointer, lane, stepPrecision(pointer)) << PlaceBits.PointerShift;
}

/** The pointer to one of a place's components, or to all of it if it has none. */
export function pointerInto(place: Place, lane: i32): Step {
  const pointer = place >> PlaceBits.PointerShift;
  if (!(place & PlaceBits.HasComponents)) return pointer;
  return addElement(Op.Element, pointer, addNumber(Type.I32, componentAt(place, lane)), stepPrecision(pointer));
}

export function storeInto(place: Place, value: Step): void {
  const lanes = place & PlaceBits.HasComponents ? laneCount(stepType(value)) : 1;
  for (let lane = 0; lane < lanes; lane++) {
    const stored = lanes === 1 ? value : addExtract(value, lane);
    const pointer = pointerInto(place, lane);
    atPrecision(addStep(Op.Store, Type.Void, pointer, stored), stepPrecision(pointer));
  }
}

/** Gives the value of the assignment, which has the target's precision and is no constant. */
export function assignTo(target: Step, place: Place, value: Step): Step {
  const type = stepType(target);
  if (holds(type, Holds.Array)) needEdition(Edition.Es300, Message.AssigningArray);
  const stored = coerce(value, type);
  storeInto(place, stored);
  return atPrecision(atRuntime(stored), stepPrecision(target));
}
