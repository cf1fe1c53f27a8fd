// Moves the accesses of a variable to another that holds the same values in another type. Its parts correspond one to
// one, except that:
// - a bool may be a `u32`, and an integer an atomic;
// - a matrix may be an array of its columns or, if it is row-major, of its rows, and a vector an array of its components;
// - an element may be wrapped in one of `paddingStructs`;
// - a struct may start with one more member, which is padding.
// A load or store of a whole whose type has changed goes part by part.

import { pointeeOf } from '../analysis/memory';
import { attributesOf, hasAttribute } from '../ir/attributes';
import {
  assemble,
  before,
  converted,
  cursor,
  declaration,
  emit,
  gathered,
  int,
  loaded,
  part,
  pointerToElement,
  pointerToPart,
  storeTo,
} from '../ir/builder';
import { remove, replace, replaceUses } from '../ir/edit';
import { refuse } from '../ir/findings';
import {
  firstUse,
  immediateOf,
  indexOfUse,
  is,
  isUsed,
  NONE,
  Node,
  nameOf,
  nextUse,
  operand,
  opOf,
  setUse,
  typeOf,
  Use,
  userOf,
} from '../ir/nodes';
import { countOf, elementOf, kindOf, memberAttributes } from '../ir/type-table';
import { Attribute } from '../shared/attributes';
import { Op, Trait } from '../shared/ops';
import { ResourceProblem } from '../shared/problems/resources';
import { columnsOf, isMatrix, isScalarOrVector, Kind, lanesOf, matrixOf, scalarOf, Type } from '../shared/types';
import { SideTable } from '../support/side-table';
import { demandRoom } from './resources';

/** The structs that only pad an array's element. Whoever fills this in clears it afterwards. */
export const paddingStructs = new SideTable();

/** What an old pointer has become. */
class Place {
  constructor(
    public pointer: Node,
    /** What the old pointer points to. */
    public type: Type,
    /** Whether any matrices in it that have become arrays are arrays of rows. */
    public isRowMajor: bool = false,
    /** For a column of such a matrix, its index. The pointer is still that of the matrix. */
    public column: Node = NONE,
  ) {}
}

/** Replaces a global with another, or with that one's member. The caller ends with `tidyLists`. */
export function redirectGlobal(old: Node, fresh: Node, member: i32 = -1): void {
  for (let use = firstUse(old); use !== NONE; ) {
    const current = use;
    use = nextUse(use);
    if (opOf(userOf(current)) === Op.EntryPoint) continue;
    before(userOf(current));
    redirectUse(current, new Place(member < 0 ? fresh : pointerToPart(fresh, member), pointeeOf(old)));
  }
  remove(old);
}

/** Gives a global another type. It keeps its place in the entry points' lists. */
export function retypeGlobal(old: Node, type: Type): Node {
  before(old);
  const fresh = declaration(Op.Global, type, nameOf(old), attributesOf(old));
  redirectGlobal(old, fresh);
  replaceUses(old, fresh);
  return fresh;
}

function redirectUse(use: Use, place: Place): void {
  const user = userOf(use);
  const op = opOf(user);
  before(user);
  if (is(user, Trait.Access)) {
    const inner = op === Op.Member ? partOf(place, immediateOf(user)) : elementAt(place, operand(user, 1));
    while (isUsed(user)) redirectUse(firstUse(user), inner);
    remove(user);
  } else if (op === Op.Load) replace(user, loadFrom(place, typeOf(user)));
  else if (op === Op.Store) {
    storeAt(place, operand(user, 1));
    remove(user);
  } else {
    if (op === Op.Call && typeOf(place.pointer) !== typeOf(operand(user, indexOfUse(use))))
      refuse(ResourceProblem.PointerArgument, user);
    setUse(use, place.pointer);
  }
}

function partOf(place: Place, index: i32): Place {
  demandRoom(cursor());
  const struct = place.type;
  if (kindOf(struct) !== Kind.Struct) return elementAt(place, int(index));
  const padding = countOf(pointeeOf(place.pointer)) - countOf(struct);
  const isRowMajor = hasAttribute(memberAttributes(struct, index), Attribute.RowMajor);
  return new Place(pointerToPart(place.pointer, index + padding), elementOf(struct, index), isRowMajor);
}

/** Whether it is a matrix that has become an array of its rows. */
function holdsRows(place: Place): bool {
  return place.isRowMajor && isMatrix(place.type) && !isMatrix(pointeeOf(place.pointer));
}

function elementAt(place: Place, index: Node): Place {
  const type = elementOf(place.type);
  if (holdsRows(place)) return new Place(place.pointer, type, true, index);
  let pointer = pointerToElement(place.pointer, index);
  if (paddingStructs[pointeeOf(pointer)]) pointer = pointerToPart(pointer, 0);
  if (place.column !== NONE) pointer = pointerToElement(pointer, place.column);
  return new Place(pointer, type, place.isRowMajor);
}

/** Whether one load or store does it, with at most a conversion. */
function isWhole(place: Place): bool {
  const stored = pointeeOf(place.pointer);
  return place.column === NONE && (stored === place.type || isScalarOrVector(stored));
}

function isAtomic(place: Place): bool {
  return kindOf(pointeeOf(place.pointer)) === Kind.Atomic;
}

function loadFrom(place: Place, type: Type): Node {
  if (isAtomic(place)) return emit(Op.AtomicLoad, type, place.pointer);
  if (holdsRows(place)) {
    const rows = matrixOf(scalarOf(type), lanesOf(type), columnsOf(type));
    return emit(Op.Transpose, type, loadFrom(new Place(place.pointer, rows), rows));
  }
  if (isWhole(place)) return converted(loaded(place.pointer), scalarOf(type));
  for (let i = 0; i < countOf(type); i++) gathered.push(loadFrom(partOf(place, i), elementOf(type, i)));
  return assemble(type);
}

function storeAt(place: Place, value: Node): void {
  if (isAtomic(place)) emit(Op.AtomicStore, Type.Void, place.pointer, value);
  else if (isWhole(place)) storeTo(place.pointer, converted(value, scalarOf(pointeeOf(place.pointer))));
  else for (let i = 0; i < countOf(typeOf(value)); i++) storeAt(partOf(place, i), part(value, i));
}
