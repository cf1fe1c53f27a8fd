// Specialisation constants, which become overrides. The options may give one a value by its name or by its `SpecId`.

import { SpirvMessage as Message } from '../../../build/generated/spirv-messages';
import { named } from '../../ir/append';
import { setAttribute } from '../../ir/attributes';
import { emit } from '../../ir/builder';
import { scalarConstant } from '../../ir/constants';
import { beginEvaluation, endEvaluation } from '../../ir/evaluate/faults';
import { roundTo } from '../../ir/evaluate/scalars';
import { scalarWithValue, valueOfScalar } from '../../ir/evaluate/values';
import { immediateOf, NONE, Node, operandCount, typeOf } from '../../ir/nodes';
import { Attribute } from '../../shared/attributes';
import { Op } from '../../shared/ops';
import { Decoration, Spv } from '../../shared/spirv-grammar';
import { SpirvQuery } from '../../shared/spirv-queries';
import { BY_NAME_NOTE } from '../../shared/spirv-tables';
import { isFloat, scalarBytes, Type } from '../../shared/types';
import { ask } from '../../support/host';
import { List } from '../../support/list';
import { draft, lengthOfName, Name } from '../../support/names';
import { addArgument, stop } from '../../support/reporter';
import { SideTable } from '../../support/side-table';
import { TupleTable } from '../../support/tuple-table';
import { beginError, demand, opcode, reject, seek } from './binary';
import {
  debugNameOf,
  decorationOf,
  Entity,
  identifierOr,
  isDecorated,
  numberedName,
  peekAt,
  withSuffix,
} from './entities';
import { declarations } from './outline';
import { spend } from './values';

/** By name, one more than the number of the value that the options give under it. */
const givenUnder = new SideTable();
/** The same, by the name that spells a `SpecId`: constants that share an ID share a value, whichever is named. */
const givenForId = new SideTable();
let givenCount = 0;

/** The names under which the options may give values, as a list and as a set. */
const keys = new List();
const isKey = new SideTable();
/** By `SpecId`, type and value. */
const overrides = new TupleTable();

export function beginOverrides(count: i32): void {
  givenCount = count;
  givenUnder.clear();
  givenForId.clear();
  keys.clear();
  isKey.clear();
  overrides.clear();
  for (let i = 0; i < count; i++) givenUnder[givenKey(i)] = i + 1;
  for (let i = 0; count > 0 && i < declarations.length; i++) {
    seek(declarations[i]);
    const constant = peekAt(2);
    if (!isSpecialised(constant)) continue;
    const id = spelledId(constant);
    const byName = givenUnder[nameOfConstant(constant)];
    if (givenForId[id] === 0) givenForId[id] = byName !== 0 ? byName : givenUnder[id];
  }
}

function givenKey(index: i32): Name {
  return <Name>ask(SpirvQuery.OverrideKey, index, 0, 0);
}

/** Of the result of the instruction in hand. */
export function isSpecialised(constant: Entity): bool {
  return opcode >= Spv.SpecConstantTrue && opcode <= Spv.SpecConstant && isDecorated(constant, Decoration.SpecId);
}

function spelledId(constant: Entity): Name {
  return numberedName('', decorationOf(constant, Decoration.SpecId));
}

function nameOfConstant(constant: Entity): Name {
  return identifierOr(constant, numberedName('constant', decorationOf(constant, Decoration.SpecId)));
}

function addKey(name: Name): void {
  if (isKey[name] === 0) keys.push(name);
  isKey[name] = 1;
}

export function overrideFor(constant: Entity, initial: Node): Node {
  const type = typeOf(initial);
  const id = decorationOf(constant, Decoration.SpecId);
  let name = nameOfConstant(constant);
  while (isKey[name] !== 0) {
    spend(lengthOfName(name));
    name = withSuffix(name, id);
  }
  addKey(name);
  let given = givenForId[spelledId(constant)];
  if (given === 0) given = givenUnder[name];
  const bits = given !== 0 ? givenBits(given - 1, type, name) : immediateOf(initial);

  // glslang declares an ID once for a workgroup's size and again, maybe with the other sign, for a constant.
  const row = overrides.rowOf(
    id,
    type === Type.I32 && bits >= 0 ? Type.U32 : type,
    bits,
    operandCount(initial) > 0 ? initial : NONE,
  );
  if (overrides[row] !== NONE) return overrides[row];
  const node = named(emit(Op.Override, type, initial), name);
  setAttribute(node, Attribute.Id, id);
  if (given !== 0) setAttribute(node, Attribute.Value, bits);
  if (debugNameOf(constant) === draft().name(name).text(BY_NAME_NOTE).intern()) setAttribute(node, Attribute.ByName);
  addKey(spelledId(constant));
  overrides[row] = node;
  return node;
}

function givenBits(index: i32, type: Type, name: Name): i32 {
  const given = ask(SpirvQuery.OverrideValue, index, 0, 0);
  if (type === Type.Bool) return i32(given !== 0);
  demand(scalarBytes(type) <= 4, Message.LongOverride, name);
  beginEvaluation(true);
  const value = roundTo(type, isFloat(type) ? given : trunc(given));
  endEvaluation();
  const bits = isNaN(value) ? 0 : immediateOf(scalarWithValue(type, value));
  if (isNaN(value) || valueOfScalar(scalarConstant(type, bits)) !== value) reject(Message.InvalidOverride, index, name);
  return bits;
}

/** Each value that the options give has to be for some constant. */
export function checkGivenKeys(): void {
  for (let i = 0; i < givenCount; i++) {
    const key = givenKey(i);
    if (isKey[key] !== 0) continue;
    beginError(Message.UnknownOverride, key, key, keys.length);
    for (let k = 0; k < keys.length; k++) addArgument(keys[k]);
    stop();
  }
}
