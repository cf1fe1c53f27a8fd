// Specialisation constants, which become overrides, and the size of a workgroup, which they may give.

import { GlslMessage as Message } from '../../../../build/generated/glsl-messages';
import { Word } from '../../../../build/generated/glsl-words';
import { uint } from '../../../ir/builder';
import { floatConstant } from '../../../ir/evaluate/expressions';
import { scalarWithValue, valueOfScalar } from '../../../ir/evaluate/values';
import { immediateOf, NONE, Node } from '../../../ir/nodes';
import { Attribute } from '../../../shared/attributes';
import { GlslQuery } from '../../../shared/glsl-reading';
import { Op } from '../../../shared/ops';
import { isFloat, isInteger, isScalar, Space, scalarBytes, Type, vectorOf } from '../../../shared/types';
import { crossingWords } from '../../../support/crossing';
import { ask } from '../../../support/host';
import { List } from '../../../support/list';
import { draft } from '../../../support/names';
import { TupleTable } from '../../../support/tuple-table';
import { complainOfTypo, focusOn, hints, reject } from './cursor';
import { defineVariable, Variable, variableAt } from './entities';
import {
  addConstant,
  addHeld,
  addLoad,
  addNumber,
  foldedValue,
  held,
  NO_STEP,
  Phase,
  Precision,
  replaceOperand,
  Step,
  setKnowledge,
  stepOp,
  stepRow,
  stepValue,
} from './tape';

/** For each axis, a constant, an override or `NO_STEP`. */
export const workgroupSize = new List();
/** The keys of the option `overrides`. */
const keys = new List();
/** By ID, the overrides that have it: a constant, and a size for each axis at the most. */
const sharersById = new TupleTable();
/** Each override's name and its ID as a name. */
const knownKeys = new List();

/** The host has sent the keys. */
export function resetOverrides(keyCount: i32): void {
  keys.clear();
  keys.append(crossingWords, 0, keyCount);
  sharersById.clear();
  knownKeys.clear();
  workgroupSize.clear();
  for (let axis = 0; axis < 3; axis++) workgroupSize.push(NO_STEP);
}

/** -1 if it is not there. */
function indexIn(list: List, value: i32): i32 {
  let index = list.length - 1;
  while (index >= 0 && list[index] !== value) index--;
  return index;
}

/** A workgroup's size may share its ID with a constant. Each then keeps its own default, and a value sets both. */
export function defineOverride(variable: Variable, id: i32, initial: Step, isSize: bool): void {
  if (!isScalar(variable.type) || foldedValue(initial) === NONE) reject(Message.BadOverride);
  const row = sharersById.rowOf(id);
  const sharers = sharersById[row] ? changetype<Variable[]>(sharersById[row]) : ([] as Variable[]);
  sharersById[row] = changetype<i32>(sharers);
  for (let i = 0; i < sharers.length; i++)
    if (!isSize && indexIn(workgroupSize, sharers[i].step) < 0) reject(Message.IdUsedTwice, id);
  if (sharers.length > 0 && !(isInteger(variable.type) && isInteger(sharers[0].type))) reject(Message.SizeIsNoInteger);
  sharers.push(variable);
  variable.give(Attribute.Id, id);
  setKnowledge(defineVariable(variable, Op.Override, initial), Phase.Override, foldedValue(initial));
  knownKeys.push(variable.name);
  knownKeys.push(draft().number(id).intern());
  let key = -1;
  for (let i = 0; i <= sharers.length && key < 0; i++)
    key = indexIn(keys, i < sharers.length ? sharers[i].name : knownKeys.top());
  for (let i = 0; key >= 0 && i < sharers.length; i++) giveValue(sharers[i], key);
}

function giveValue(variable: Variable, key: i32): void {
  const given = ask(GlslQuery.OverrideValue, key, 0, 0);
  const type = variable.type;
  const constant = isFloat(type)
    ? floatFor(type, given)
    : integerFor(type, type === Type.Bool ? <f64>i32(given !== 0) : trunc(given));
  // An attribute holds 32 bits.
  if (constant === NONE || scalarBytes(type) > 4) reject(Message.BadOverrideValue, keys[key], variable.name);
  variable.give(Attribute.Value, immediateOf(constant));
  stepRow(variable.step).value = constant;
}

function floatFor(type: Type, given: f64): Node {
  if (type !== Type.F32) return floatConstant(type, given);
  return isFinite(<f32>given) ? scalarWithValue(type, <f32>given) : NONE;
}

function integerFor(type: Type, value: f64): Node {
  const constant = isFinite(value) ? scalarWithValue(type, value % <f64>((<i64>1) << 32)) : NONE;
  return constant !== NONE && valueOfScalar(constant) === value ? constant : NONE;
}

export function checkOverrideKeys(): void {
  for (let i = 0; i < keys.length; i++) {
    if (indexIn(knownKeys, keys[i]) >= 0) continue;
    hints.append(knownKeys, 0, knownKeys.length);
    focusOn(0);
    complainOfTypo(Message.NoOverride, keys[i]);
  }
}

/** The size or the ID is -1 if it is not given. */
export function declareWorkgroupSize(axis: i32, size: i32, id: i32): void {
  if (size === 0) reject(Message.EmptyWorkgroup);
  if (size < 0 && id < 0) return;
  const earlier = workgroupSize[axis];
  const given = size < 0 && earlier ? earlier : addConstant(uint(max(size, 1)));
  if (stepOp(earlier) === Op.Override) {
    // The ID came first, and this is its default.
    if (size < 0) return;
    replaceOperand(earlier, given);
    if (!variableAt(earlier).hasAttribute(Attribute.Value)) stepRow(earlier).value = stepValue(given);
  } else if (id < 0) {
    if (earlier && stepValue(earlier) !== stepValue(given)) reject(Message.OtherSize);
    workgroupSize[axis] = given;
  } else {
    const variable = new Variable(Word.LocalSizeX + axis, Type.U32, Precision.High, Space.Private);
    defineOverride(variable, id, given, true);
    workgroupSize[axis] = variable.step;
  }
}

/** `gl_WorkGroupSize` */
export function addWorkgroupSize(): Step {
  const height = held.length;
  for (let axis = 0; axis < 3; axis++) {
    const size = workgroupSize[axis] || addNumber(Type.U32, 1);
    held.push(stepOp(size) === Op.Override ? addLoad(size) : size);
  }
  return addHeld(Op.Construct, vectorOf(Type.U32, 3), height);
}
