// Takes apart the structs or the arrays that hold textures and samplers, through parameters too. Each part of a global
// becomes a global, named as `getUniformLocation` knows it: `material.map`, `layers[1].scale`. An element of an array
// of handles that is chosen at run time becomes a switch around the instruction that uses it.
//
// While the sweep runs, a tree stands for each whole: a `Construct` in no list, whose leaves are the new nodes.

import { isPointer, pointeeOf } from '../analysis/memory';
import { attributesOf, withAttribute } from '../ir/attributes';
import { beginSwitch } from '../ir/build-constructs';
import { before, cursor, declaration, emit, emitBlank, loaded, part } from '../ir/builder';
import { constantIndex, isConstant } from '../ir/constants';
import { moveBefore, remove, replace } from '../ir/edit';
import { refuse } from '../ir/findings';
import {
  appendOperand,
  create,
  immediateOf,
  is,
  NONE,
  Node,
  nameOf,
  next,
  operand,
  operandCount,
  opOf,
  setImmediate,
  truncateOperands,
  typeOf,
} from '../ir/nodes';
import { countOf, elementOf, innermostOf, isHandleType, kindOf, memberName, pointerLike } from '../ir/type-table';
import { Attribute } from '../shared/attributes';
import { Op, Trait } from '../shared/ops';
import { ResourceProblem } from '../shared/problems/resources';
import { Kind, Type } from '../shared/types';
import { List } from '../support/list';
import { Name } from '../support/names';
import { SideTable } from '../support/side-table';
import { listInstead, tidyLists } from './listed-globals';
import {
  demandFewParts,
  demandRoom,
  elementPath,
  identifierOf,
  isHandle,
  isSeparateHandle,
  memberPath,
} from './resources';
import { beginCaseOf, endSwitchFor, passResult } from './switch-on-index';

const enum Holders {
  /** And arrays of them. Their parts are all data or all handles. */
  Structs,
  Arrays,
  ArraysOfSeparateHandles,
  /** Only the switches are made. */
  None,
}

let holders = Holders.Structs;
const isTree = new SideTable();
const trees = new List();
/** The steps into an array of handles that depend on an index at run time. */
const isOpenStep = new SideTable();
const openSteps = new List();
/** By open `Index`: one more than its value in the case that is being made. */
const choices = new SideTable();
let partCount = 0;
/** By struct: 1 if it holds no handle, and 2 if it does. */
const structsSeen = new SideTable();

/** Only WebGL lets a uniform struct hold samplers. */
export function splitStructSamplers(): bool {
  return split(Holders.Structs);
}

export function splitHandleArrays(): bool {
  return split(Holders.Arrays);
}

/** A texture is combined with its sampler one element at a time. Arrays that are combined already can stay. */
export function splitSeparateArrays(): bool {
  return split(Holders.ArraysOfSeparateHandles);
}

/** GLSL ES 3.00, 4.1.7: an array of samplers takes only constant indices. */
export function switchOnHandleIndices(): bool {
  return split(Holders.None);
}

function split(which: Holders): bool {
  holders = which;
  isTree.clear();
  trees.clear();
  isOpenStep.clear();
  openSteps.clear();
  choices.clear();
  structsSeen.clear();
  for (let node = next(NONE); node !== NONE; node = next(node)) {
    const op = opOf(node);
    if (op === Op.Global || op === Op.Param) splitDeclaration(node);
    else if (trees.length === 0 && holders !== Holders.None) continue;
    else if (op === Op.Call || is(node, Trait.Texture)) rewriteUse(node);
    else if (is(node, Trait.Access) || op === Op.Load || op === Op.Extract || op === Op.Index) followStep(node);
  }
  if (trees.length === 0 && openSteps.length === 0) return false;
  for (let i = 0; i < openSteps.length; i++) remove(openSteps[i]);
  for (let i = 0; i < trees.length; i++) truncateOperands(trees[i], 0);
  tidyLists();
  return true;
}

function holdsHandle(type: Type): bool {
  type = innermostOf(type);
  if (kindOf(type) !== Kind.Struct) return isHandleType(type);
  if (structsSeen[type] === 0) {
    let holds: bool = false;
    for (let i = 0; i < countOf(type) && !holds; i++) holds = holdsHandle(elementOf(type, i));
    structsSeen[type] = 1 + i32(holds);
  }
  return structsSeen[type] === 2;
}

function isSplit(type: Type): bool {
  if (holders === Holders.Structs) return !isHandleType(type) && holdsHandle(type);
  if (holders === Holders.None || kindOf(type) !== Kind.Array) return false;
  return holders === Holders.Arrays ? isHandleType(type) : isSeparateHandle(type);
}

function newTree(type: Type): Node {
  const tree = create(Op.Construct, type, 0);
  isTree[tree] = 1;
  trees.push(tree);
  return tree;
}

function splitDeclaration(whole: Node): void {
  const type = isPointer(whole) ? pointeeOf(whole) : typeOf(whole);
  if (!isSplit(type)) return;
  before(whole);
  partCount = 0;
  const tree = declareParts(whole, type, nameOf(whole));
  if (opOf(whole) === Op.Global) listParts(tree, whole);
  replace(whole, tree);
}

function declareParts(whole: Node, type: Type, path: Name): Node {
  demandRoom(whole);
  if (isSplit(type)) {
    const tree = newTree(type);
    for (let i = 0; i < countOf(type); i++) {
      const inner = kindOf(type) === Kind.Struct ? memberPath(path, memberName(type, i)) : elementPath(path, i);
      appendOperand(tree, declareParts(whole, elementOf(type, i), inner));
    }
    return tree;
  }
  const index = partCount++;
  demandFewParts(partCount, whole);
  if (opOf(whole) === Op.Param) return declaration(Op.Param, type, identifierOf(path));
  if (holders !== Holders.Structs)
    return declaration(Op.Global, type, path, withAttribute(attributesOf(whole), Attribute.Element, index));
  return declaration(Op.Global, isHandleType(type) ? type : pointerLike(typeOf(whole), type), path);
}

function listParts(part: Node, whole: Node): void {
  if (!isTree[part]) listInstead(part, whole);
  else for (let i = 0; i < operandCount(part); i++) listParts(operand(part, i), whole);
}

function followStep(step: Node): void {
  const op = opOf(step);
  const whole = operand(step, 0);
  // What was a pointer to handles is now the handles themselves.
  const wasPointer = (op === Op.Load || op === Op.Element) && isHandle(whole);
  const needsSwitch = holders === Holders.None && op === Op.Index && isHandle(whole) && !isConstant(operand(step, 1));
  if (!isTree[whole] && !isOpenStep[whole] && !wasPointer && !needsSwitch) return;
  before(step);
  if (op === Op.Load) {
    replace(step, loadParts(whole));
    return;
  }

  const index = operandCount(step) === 1 ? immediateOf(step) : constantIndex(operand(step, 1), typeOf(whole));
  if (index >= 0 && !isOpenStep[whole]) replace(step, part(whole, index));
  else if (wasPointer) replace(step, emit(Op.Index, elementOf(typeOf(whole)), whole, operand(step, 1)));
  else if (holders === Holders.Structs) refuse(ResourceProblem.IndexedStructs, step);
  else {
    isOpenStep[step] = 1;
    openSteps.push(step);
  }
}

function loadParts(whole: Node): Node {
  demandRoom(cursor());
  if (!isTree[whole]) return isPointer(whole) ? loaded(whole) : whole;
  const tree = newTree(typeOf(whole));
  for (let i = 0; i < operandCount(whole); i++) appendOperand(tree, loadParts(operand(whole, i)));
  return tree;
}

function rewriteUse(user: Node): void {
  let isAffected = false;
  for (let i = 0; i < operandCount(user); i++)
    if (isTree[operand(user, i)] || isOpenStep[operand(user, i)]) isAffected = true;
  if (!isAffected) return;
  before(user);
  replace(user, emitUse(user));
}

/** The first `Index` on the way to a value that has no switch yet, or `NONE`. */
function undecidedIn(value: Node): Node {
  if (!isOpenStep[value]) return NONE;
  const earlier = undecidedIn(operand(value, 0));
  return earlier === NONE && opOf(value) === Op.Index && choices[value] === 0 ? value : earlier;
}

/** What a value is in the case that is being made. */
function chosen(value: Node): Node {
  if (!isOpenStep[value]) return value;
  return part(chosen(operand(value, 0)), opOf(value) === Op.Extract ? immediateOf(value) : choices[value] - 1);
}

function emitUse(user: Node): Node {
  demandRoom(user);
  const count = operandCount(user);
  for (let i = 0; i < count; i++) {
    const undecided = undecidedIn(operand(user, i));
    if (undecided !== NONE) return emitSwitch(user, undecided);
  }
  const copy = emitBlank(opOf(user), typeOf(user), 0);
  for (let i = 0, value = NONE; i < count; i++) {
    // A combined sampler is two operands of a sample, which have to stay one node.
    if (i === 0 || operand(user, i) !== operand(user, i - 1)) value = chosen(operand(user, i));
    appendLeaves(copy, value);
  }
  setImmediate(copy, immediateOf(user));
  moveBefore(copy, cursor());
  return copy;
}

function appendLeaves(user: Node, part: Node): void {
  if (!isTree[part]) appendOperand(user, part);
  else for (let i = 0; i < operandCount(part); i++) appendLeaves(user, operand(part, i));
}

function emitSwitch(user: Node, step: Node): Node {
  const opener = beginSwitch(operand(step, 1));
  for (let i = 0, arm = opener; i < countOf(typeOf(operand(step, 0))); i++) {
    arm = beginCaseOf(opener, arm, i);
    choices[step] = i + 1;
    passResult(emitUse(user), user);
  }
  choices[step] = 0;
  return endSwitchFor(opener, user);
}
