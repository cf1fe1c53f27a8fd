// Defining and using IDs. In SPIR-V a value is visible wherever its block dominates, and in the IR only to the end of
// its arm, so one that is used beyond that passes through a variable.

import { SpirvMessage as Message } from '../../../build/generated/spirv-messages';
import { named } from '../../ir/append';
import {
  after,
  assemble,
  emit,
  emitGathered,
  folded,
  gathered,
  loaded,
  moveCursor,
  storeTo,
  uint,
  useFlags,
  useRange,
  variable,
} from '../../ir/builder';
import { bitsOf, composite, elements, undefOf, wideConstant } from '../../ir/constants';
import { immediateOf, NONE, Node, opOf, previous, setFlags, typeOf } from '../../ir/nodes';
import { countOf } from '../../ir/type-table';
import { MAX_OPERATIONS } from '../../shared/limits';
import { Op } from '../../shared/ops';
import { Decoration } from '../../shared/spirv-grammar';
import { Flag } from '../../shared/stream';
import { isInteger, isScalar, scalarBytes, scalarOf, Type, vectorOf, withScalar, withSign } from '../../shared/types';
import { List } from '../../support/list';
import { at, demand, expect, length, reject, seek, wordAt } from './binary';
import { emitExtract } from './emit';
import {
  Entity,
  entityAt,
  entityNamedBy,
  identifierFor,
  isDecorated,
  Reference,
  Routine,
  Sort,
  TypeEntry,
} from './entities';
import { hasInvariant, hasStrictFloats } from './outline';

/** The function in hand, or none. */
export let routineInHand: Routine | null = null;
/** Its outermost arm, and the arm in hand. Arms are numbered as they open, and arm 0 is the module. */
let firstArm = 0;
let arm = 0;
/** By arm, the last of its nodes that the code in hand can see. */
const visibleUpTo = new List();
/** The last of the function's parameters and of the variables that stand for its phis and its escaping values. */
let endOfPrologue = NONE;

/** What the builder stamps on each instruction. */
export let flags = Flag.None;
let steps: i64 = 0;

/** Gives the address of a pointer into a physical buffer, and `NONE` for any other ID. */
let addressOf: (entity: Entity) => Node = (_entity: Entity): Node => NONE;

export function resetValues(addresser: (entity: Entity) => Node): void {
  addressOf = addresser;
  routineInHand = null;
  steps = 0;
  visibleUpTo.clear();
  enterArm();
}

/** Counts work, since a short module can ask for a great deal. */
export function spend(count: i64): void {
  steps += count;
  demand(steps <= MAX_OPERATIONS, Message.TooManyOperations, MAX_OPERATIONS);
}

/** Takes an instruction in hand, and gives what is emitted from now on its span. */
export function visit(offset: i32): i32 {
  const next = seek(offset);
  useRange(offset, next);
  stamp(Flag.None);
  return next;
}

export function stamp(others: Flag): void {
  flags = others | (hasStrictFloats ? Flag.Strict : 0);
  useFlags(flags);
}

export function addFlags(more: Flag): void {
  stamp(flags | more);
}

/** `RelaxedPrecision` is about an instruction alone, not what leads up to it. Gives the flags to `stamp` afterwards. */
export function dropPrecision(): Flag {
  const own = flags;
  stamp(own & ~Flag.Precision);
  return own;
}

/** Stamps the flags that an ID's decorations ask for. */
export function stampFor(entity: Entity): void {
  const isExact = isDecorated(entity, Decoration.NoContraction) || (hasInvariant && routineInHand !== null);
  stamp((isDecorated(entity, Decoration.RelaxedPrecision) ? Flag.Mediump : Flag.None) | (isExact ? Flag.Exact : 0));
}

/** Gives the arm to go back to. */
export function enterArm(): i32 {
  const outer = arm;
  arm = visibleUpTo.length;
  visibleUpTo.push(i32.MAX_VALUE);
  return outer;
}

export function leaveArm(outer: i32): void {
  hideAfter(NONE);
  arm = outer;
}

/** The code that follows cannot see the later values of the arm in hand. */
export function hideAfter(node: Node): void {
  visibleUpTo[arm] = node;
}

export function enterRoutine(routine: Routine): void {
  routineInHand = routine;
  enterArm();
  firstArm = arm;
}

export function endPrologue(): void {
  endOfPrologue = previous(NONE);
}

export function leaveRoutine(): void {
  leaveArm(0);
  routineInHand = null;
  firstArm = visibleUpTo.length;
}

export function isInFirstArm(): bool {
  return arm === firstArm;
}

export function isOwn(entity: Entity): bool {
  return entity.arm === 0 || entity.arm >= firstArm;
}

/** Notes that the instruction in hand defines an ID. */
export function claim(entity: Entity): Entity {
  if (entity.at !== 0) reject(Message.DefinedTwice, entity.id);
  entity.at = at;
  entity.arm = arm;
  return entity;
}

/** Gives the instruction in hand its result. */
export function define(value: Node): void {
  const entity = claim(entityAt(2));
  entity.value = named(fit(value, resultType()), identifierFor(entity));
  entity.definedAfter = previous(NONE);
  entity.flags = flags;
}

/** Gives the instruction in hand a pointer or a handle as its result. */
export function defineReference(reference: Reference, sampler: Reference | null = null): void {
  const entity = claim(entityAt(2));
  entity.reference = reference;
  entity.sampler = sampler;
}

export function typeEntryOf(entity: Entity): TypeEntry {
  if (entity.type === null) reject(Message.NotType, entity.id);
  return entity.type as TypeEntry;
}

export function typeAt(index: i32): TypeEntry {
  return typeEntryOf(entityAt(index));
}

/** The type that the instruction which has defined an ID gives it. */
export function declaredTypeOf(entity: Entity): TypeEntry {
  return typeEntryOf(entityNamedBy(entity.at + 1));
}

/** The type, which has to be one that a value can have. */
export function dataType(entry: TypeEntry): Type {
  if (entry.sort !== Sort.Data) reject(entry.sort === Sort.Unsized ? Message.UnsizedValue : Message.NotData);
  return entry.type;
}

export function resultType(): Type {
  return dataType(typeAt(1));
}

export function valueFor(entity: Entity): Node {
  const value = entity.value;
  if (value !== NONE && value <= visibleUpTo[entity.arm]) return value;
  const address = value === NONE && entity.reference !== null ? addressOf(entity) : NONE;
  if (address !== NONE) return address;
  if (entity.isInfinite) demand(routineInHand !== null, Message.InfiniteOutside);
  else demand(value !== NONE && isOwn(entity), Message.NotValue, entity.id);
  const own = dropPrecision();
  const copy = entity.isInfinite ? buildInfinite(entity) : loaded(escapeVariableOf(entity));
  stamp(own);
  return copy;
}

/** The first use that needs it goes back to declare it, and to store the value where that is defined. */
function escapeVariableOf(entity: Entity): Node {
  if (entity.escapeVariable !== NONE) return entity.escapeVariable;
  after(endOfPrologue);
  useFlags(Flag.None);
  endOfPrologue = undefinedVariable(typeOf(entity.value));
  entity.escapeVariable = endOfPrologue;
  after(entity.definedAfter);
  useFlags(entity.flags);
  storeTo(entity.escapeVariable, entity.value);
  moveCursor(NONE);
  useRange(at, at + length);
  useFlags(flags);
  return entity.escapeVariable;
}

export function undefinedVariable(type: Type): Node {
  return variable(undefOf(type));
}

/** The IR's constants are finite, so an infinity or a NaN is made from its bits at each use. */
function buildInfinite(constant: Entity): Node {
  const type = declaredTypeOf(constant).type;
  const first = constant.at + 3;
  if (type === Type.F64) {
    elements.push(uint(wordAt(first)));
    elements.push(uint(wordAt(first + 1)));
    return emit(Op.Bitcast, type, composite(vectorOf(Type.U32, 2)));
  }
  if (isScalar(type)) {
    const float = emit(Op.Bitcast, type === Type.F16 ? vectorOf(type, 2) : type, uint(wordAt(first)));
    return type === Type.F16 ? emitExtract(float, 0) : float;
  }
  spend(countOf(type));
  for (let i = 0; i < countOf(type); i++) gathered.push(valueFor(entityNamedBy(first + i)));
  return assemble(type);
}

/** The value that a word of the instruction names. */
export function valueAt(index: i32): Node {
  return valueFor(entityAt(index));
}

export function valueAs(index: i32, type: Type): Node {
  return fit(valueAt(index), type);
}

/** SPIR-V lets integers of either sign stand for each other. No other types do. */
export function fit(value: Node, type: Type): Node {
  const actual = typeOf(value);
  if (actual === type) return value;
  expect(isInteger(actual) && isInteger(type) && withSign(actual, true) === withSign(type, true));
  if (opOf(value) === Op.Const) return wideConstant(type, bitsOf(value));
  const own = dropPrecision();
  const cast = emit(Op.Bitcast, type, value);
  stamp(own);
  return cast;
}

/** For a count or an exponent, which may have any width in SPIR-V and has 32 bits in the IR. */
export function resized(value: Node, type: Type): Node {
  const actual = typeOf(value);
  if (!isInteger(actual) || !isInteger(type) || scalarBytes(actual) === scalarBytes(type)) return fit(value, type);
  expect(withScalar(actual, scalarOf(type)) === type);
  return folded(emit(Op.Convert, type, fit(value, withSign(actual, scalarOf(type) === Type.I32))));
}

/** A value that has to be an integer scalar, of any width and either sign. */
export function integerFor(entity: Entity): Node {
  const value = valueFor(entity);
  expect(isScalar(typeOf(value)) && isInteger(typeOf(value)));
  return value;
}

export function integerAt(index: i32): Node {
  return integerFor(entityAt(index));
}

/** The bits of the integer constant that a word names. */
export function constantAt(index: i32): u32 {
  const value = integerAt(index);
  demand(opOf(value) === Op.Const, Message.NotConstant);
  return immediateOf(value);
}

/** An instruction of the gathered operands. WGSL's rules of uniformity are not SPIR-V's, so it is exempt from them. */
export function emitUnfiltered(op: Op, type: Type, count: i32): Node {
  const node = emitGathered(op, type, count);
  setFlags(node, flags | Flag.FilterOff);
  return node;
}
