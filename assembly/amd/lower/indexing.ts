// Registers cannot be indexed. A small variable or value with an index that is not constant becomes scalars and a
// tree of selects, a constant table goes to a buffer, and a large variable is left for scratch memory.

import { isReadOnly, pointeeOf, rootOf, stepIndex } from '../../analysis/memory';
import { isNeverWritten } from '../../analysis/variables';
import { apply, assemble, choose, converted, gathered, loaded, part, storeTo, uint, variable } from '../../ir/builder';
import { boolConstant, isConstant } from '../../ir/constants';
import { nextMarker } from '../../ir/control-flow';
import { insertBinary, remove, replaceUses } from '../../ir/edit';
import {
  firstUse,
  is,
  NONE,
  Node,
  nameOf,
  next,
  nextUse,
  operand,
  opOf,
  setName,
  setOperand,
  typeOf,
  userOf,
} from '../../ir/nodes';
import { countOf, elementOf, kindOf, pointerLike } from '../../ir/type-table';
import { Op, Trait } from '../../shared/ops';
import { isScalar, Kind, Type } from '../../shared/types';
import { List } from '../../support/list';
import { SideTable } from '../../support/side-table';
import { at, lowerEach } from './build';
import { packedSize, scalarCount, scalarsBefore } from './layout';
import { readFromTable } from './memory';
import { mayTakeApart } from './request';

/** The most that the driver keeps in registers, with and without an index that is not constant. */
const MAX_INDEXED_BYTES: i32 = 256;
const MAX_SPLIT_SCALARS: i32 = 4096;
/** The least that a table of constants has to have for a place in a buffer. */
const MIN_TABLE_BYTES: i32 = 16;

/** For a variable that is being split, one more than where its scalars start in `scalars`. */
const firstScalar = new SideTable();
const scalars = new List();
/** The steps from the variable to what the access in hand reaches, last first. */
const path = new List();

/** A variable that is only ever given one constant may as well start with it, and is then that constant. */
export function findTables(fn: Node): bool {
  let progress = false;
  for (let node = fn, end = nextMarker(fn); node !== end; node = next(node)) {
    if (opOf(node) !== Op.Local || opOf(operand(node, 0)) !== Op.Undef) continue;
    const store = onlyStoreTo(node);
    if (store === NONE || !isConstant(operand(store, 1))) continue;
    setOperand(node, 0, operand(store, 1));
    remove(store);
    progress = true;
  }
  return progress;
}

/** `NONE` unless it stores the whole variable. */
function onlyStoreTo(local: Node): Node {
  let store = NONE;
  for (let use = firstUse(local); use !== NONE; use = nextUse(use)) {
    const user = userOf(use);
    if (opOf(user) === Op.Store && store === NONE) store = user;
    else if (opOf(user) !== Op.Load && !(is(user, Trait.Access) && isNeverWritten(user))) return NONE;
  }
  return store;
}

export function lowerIndexing(fn: Node): bool {
  firstScalar.clear();
  scalars.clear();
  let progress = lowerEach(fn, (node: Node): Node => (opOf(node) === Op.Index ? lowerIndex(node) : NONE));
  for (let node = fn, end = nextMarker(fn); node !== end && mayTakeApart(Type.Void, node); node = next(node)) {
    at(node);
    if (opOf(node) === Op.Local && fitsRegisters(node)) splitVariable(node);
    else if ((opOf(node) === Op.Load || opOf(node) === Op.Store) && firstScalar[rootOf(operand(node, 0))])
      lowerAccess(node);
    else continue;
    progress = true;
  }
  return progress;
}

function lowerIndex(node: Node): Node {
  const whole = operand(node, 0);
  const index = operand(node, 1);
  const type = typeOf(whole);
  if (holdsHandles(type)) return NONE;
  // It may as well be read from where it came.
  if (opOf(whole) === Op.Load && isReadOnly(operand(whole, 0))) {
    const pointer = operand(whole, 0);
    return loaded(insertBinary(node, Op.Element, pointerLike(typeOf(pointer), typeOf(node)), pointer, index));
  }
  if (!mayTakeApart(type, node)) return NONE;
  if (isConstant(whole) && packedSize(type) >= MIN_TABLE_BYTES) return readFromTable(node);
  return selectElement(whole, converted(index, Type.U32), 0, countOf(type));
}

/** Such an array is one of descriptors, which are indexed in memory. */
function holdsHandles(type: Type): bool {
  while (kindOf(type) === Kind.Array) type = elementOf(type);
  return kindOf(type) === Kind.Texture || kindOf(type) === Kind.Sampler;
}

function selectElement(whole: Node, index: Node, low: i32, high: i32): Node {
  if (high - low === 1) return part(whole, low);
  const middle = (low + high) >> 1;
  const below = selectElement(whole, index, low, middle);
  const above = selectElement(whole, index, middle, high);
  return chooseWhole(apply(Op.Less, index, uint(middle)), below, above);
}

function chooseWhole(condition: Node, onTrue: Node, onFalse: Node): Node {
  const type = typeOf(onTrue);
  if (isScalar(type)) return choose(condition, onTrue, onFalse);
  for (let i = 0; i < countOf(type); i++) gathered.push(chooseWhole(condition, part(onTrue, i), part(onFalse, i)));
  return assemble(type);
}

function fitsRegisters(local: Node): bool {
  const type = pointeeOf(local);
  if (isScalar(type)) return false;
  return packedSize(type) <= MAX_INDEXED_BYTES || (scalarCount(type) <= MAX_SPLIT_SCALARS && !isIndexed(local));
}

function isIndexed(pointer: Node): bool {
  for (let use = firstUse(pointer); use !== NONE; use = nextUse(use)) {
    const user = userOf(use);
    if (is(user, Trait.Access) && (stepIndex(user) < 0 || isIndexed(user))) return true;
  }
  return false;
}

function splitVariable(local: Node): void {
  firstScalar[local] = scalars.length + 1;
  declareScalars(operand(local, 0), nameOf(local));
}

function declareScalars(initial: Node, name: i32): void {
  for (let i = 0; i < countOf(typeOf(initial)); i++) declareScalars(part(initial, i), name);
  if (!isScalar(typeOf(initial))) return;
  scalars.push(variable(initial));
  setName(scalars.top(), name);
}

function lowerAccess(access: Node): void {
  let pointer = operand(access, 0);
  path.clear();
  for (; is(pointer, Trait.Access); pointer = operand(pointer, 0)) path.push(pointer);
  const first = firstScalar[pointer] - 1;
  if (opOf(access) === Op.Load) replaceUses(access, readAlong(path.length - 1, first, typeOf(access)));
  else writeAlong(path.length - 1, first, operand(access, 1), boolConstant(true));
  remove(access);
}

/** `first` is the scalar at which the steps so far have arrived. */
function readAlong(step: i32, first: i32, type: Type): Node {
  if (step < 0) return readWhole(first, type);
  const access = path[step];
  const outer = pointeeOf(operand(access, 0));
  if (stepIndex(access) >= 0) return readAlong(step - 1, first + scalarsBefore(outer, stepIndex(access)), type);
  return readAmong(step, first, type, 0, countOf(outer));
}

function readAmong(step: i32, first: i32, type: Type, low: i32, high: i32): Node {
  const access = path[step];
  if (high - low === 1) return readAlong(step - 1, first + low * scalarCount(pointeeOf(access)), type);
  const middle = (low + high) >> 1;
  const below = readAmong(step, first, type, low, middle);
  const above = readAmong(step, first, type, middle, high);
  return chooseWhole(apply(Op.Less, converted(operand(access, 1), Type.U32), uint(middle)), below, above);
}

function readWhole(first: i32, type: Type): Node {
  if (isScalar(type)) return loaded(scalars[first]);
  for (let i = 0; i < countOf(type); i++) {
    gathered.push(readWhole(first, elementOf(type, i)));
    first += scalarCount(elementOf(type, i));
  }
  return assemble(type);
}

function writeAlong(step: i32, first: i32, value: Node, condition: Node): void {
  if (step < 0) {
    writeWhole(first, value, condition);
    return;
  }
  const access = path[step];
  const outer = pointeeOf(operand(access, 0));
  if (stepIndex(access) >= 0) {
    writeAlong(step - 1, first + scalarsBefore(outer, stepIndex(access)), value, condition);
    return;
  }
  const index = converted(operand(access, 1), Type.U32);
  for (let i = 0; i < countOf(outer); i++) {
    // An index out of range reaches the last element, as it does when reading.
    const isChosen = apply(i === countOf(outer) - 1 ? Op.GreaterEqual : Op.Equal, index, uint(i));
    writeAlong(step - 1, first + scalarsBefore(outer, i), value, apply(Op.And, isChosen, condition));
  }
}

function writeWhole(first: i32, value: Node, condition: Node): void {
  const type = typeOf(value);
  if (isScalar(type)) storeTo(scalars[first], choose(condition, value, loaded(scalars[first])));
  for (let i = 0; i < countOf(type); i++) {
    writeWhole(first, part(value, i), condition);
    first += scalarCount(elementOf(type, i));
  }
}
