// Gives each binding a place in its group's table of descriptors, and each variable in memory its address.

import { isPointer, pointeeOf } from '../../analysis/memory';
import { attributeOr } from '../../ir/attributes';
import { plus, reinterpreted, times, uint } from '../../ir/builder';
import { constantElement } from '../../ir/constants';
import { nextMarker } from '../../ir/control-flow';
import { immediateOf, NONE, Node, next, operand, operandCount, opOf, setOperand, typeOf } from '../../ir/nodes';
import { countOf, elementOf, kindOf, spaceOf } from '../../ir/type-table';
import { Attribute } from '../../shared/attributes';
import { Op } from '../../shared/ops';
import { isScalar, Kind, Space, Type } from '../../shared/types';
import { List } from '../../support/list';
import { SideTable } from '../../support/side-table';
import { make } from '../machine/arena';
import { roundUp } from '../machine/occupancy';
import { program, Resource } from '../machine/program';
import { Argument, ResourceKind } from '../shared/machine';
import { argument, at, intrinsic } from './build';
import { detailOf, Intrinsic, intrinsicOf, offsetOf } from './intrinsics';
import { packedAlignment, packedSize, scalarCount } from './layout';

export const BUFFER_WORDS: i32 = 4;
export const IMAGE_WORDS: i32 = 8;
/** Room for an image and its sampler. */
const SLOT_BYTES: i32 = 64;
const SAMPLER_OFFSET: i32 = 32;
/** Each table takes an SGPR, so further groups share the last. */
const MAX_TABLES: i32 = 8;
/** What an array of descriptors with no length gets. */
const UNSIZED_COUNT: i32 = 64;

/** By global: its `Resource`, or one more than its address. Entry 0 is for the buffer of constants. */
const places = new SideTable();
const groups = new List();
const tableSizes = new List();

export function forgetResources(): void {
  places.clear();
  groups.clear();
  tableSizes.clear();
}

function resourceOf(global: Node, count: i32): Resource {
  if (places[global] !== 0) return changetype<Resource>(places[global]);
  const resource = make<Resource>();
  const attributes = global === NONE ? 0 : immediateOf(global);
  const isImmediate = global !== NONE && isPointer(global) && spaceOf(typeOf(global)) === Space.Immediate;
  resource.kind =
    global === NONE ? ResourceKind.Constants : isImmediate ? ResourceKind.Immediates : ResourceKind.Binding;
  resource.group = attributeOr(attributes, Attribute.Group, 0);
  resource.binding = attributeOr(attributes, Attribute.Binding, 0);
  resource.table = tableFor(resource.group);
  resource.offset = tableSizes[resource.table];
  tableSizes[resource.table] += min(count, 1 << 20) * SLOT_BYTES;
  program.resources.push(resource);
  places[global] = changetype<i32>(resource);
  return resource;
}

function tableFor(group: i32): i32 {
  for (let table = 0; table < groups.length; table++) if (groups[table] === group) return table;
  if (groups.length === MAX_TABLES) return MAX_TABLES - 1;
  groups.push(group);
  tableSizes.push(0);
  return groups.length - 1;
}

export function descriptorAt(table: Node, offset: Node, constantOffset: i32, words: i32): Node {
  const address = intrinsic(Intrinsic.Table, 0, Type.U32, table);
  return intrinsic(Intrinsic.Descriptor, words, Type.U32, address, offset, uint(constantOffset));
}

/** `array` is the type of an array of descriptors, and `index` selects from it; or else both are absent. */
export function descriptorOf(global: Node, array: Type, index: Node, words: i32, offset: i32 = 0): Node {
  const count = array === Type.Void ? 1 : countOf(array) > 0 ? descriptorsIn(array) : UNSIZED_COUNT;
  const resource = resourceOf(global, count);
  const further = index === NONE ? uint(0) : times(reinterpreted(index, Type.U32), uint(SLOT_BYTES));
  return descriptorAt(argument(Argument.Table, resource.table), further, resource.offset + offset, words);
}

function descriptorsIn(type: Type): i32 {
  if (kindOf(type) !== Kind.Array) return 1;
  return <i32>min<i64>(<i64>countOf(type) * descriptorsIn(elementOf(type)), i32.MAX_VALUE);
}

/** Of a texture or sampler, which is a global or part of one. */
export function handleDescriptor(handle: Node, isSampler: bool): Node {
  const offset = isSampler && kindOf(typeOf(handle)) === Kind.Texture ? SAMPLER_OFFSET : 0;
  const words = isSampler ? BUFFER_WORDS : IMAGE_WORDS;
  if (opOf(handle) === Op.Global) return descriptorOf(handle, Type.Void, NONE, words, offset);
  let index = uint(0);
  for (; opOf(handle) !== Op.Global; handle = operand(handle, 0)) {
    const step = opOf(handle) === Op.Index ? reinterpreted(operand(handle, 1), Type.U32) : uint(immediateOf(handle));
    index = plus(times(step, uint(scalarCount(typeOf(handle)))), index);
  }
  return descriptorOf(handle, typeOf(handle), index, words, offset);
}

export function descriptorWord(descriptor: Node, word: i32): Node {
  return intrinsic(Intrinsic.DescriptorWord, word, Type.U32, descriptor);
}

/** Of a variable in LDS or scratch memory. */
export function addressOfVariable(pointer: Node): i32 {
  if (places[pointer] === 0) {
    const type = pointeeOf(pointer);
    const isShared = spaceOf(typeOf(pointer)) === Space.Workgroup;
    const address = roundUp(isShared ? program.ldsBytes : program.scratchBytes, packedAlignment(type));
    const end = min(address, 1 << 29) + packedSize(type);
    if (isShared) program.ldsBytes = end;
    else program.scratchBytes = roundUp(end, 4);
    places[pointer] = address + 1;
  }
  return places[pointer] - 1;
}

/** Of a constant in the program's buffer of them, where each scalar has a word. */
export function addressOfTable(table: Node): i32 {
  if (places[table] === 0) {
    places[table] = 4 * program.constantData.length + 1;
    appendWords(table);
  }
  return places[table] - 1;
}

function appendWords(value: Node): void {
  const type = typeOf(value);
  if (isScalar(type)) program.constantData.push(immediateOf(value));
  for (let i = 0; i < countOf(type); i++) appendWords(constantElement(value, i));
}

/** Loads each descriptor right before each use. Value numbering then keeps the first that the others can see. */
export function placeDescriptors(fn: Node): bool {
  for (let node = fn, end = nextMarker(fn); node !== end; node = next(node)) {
    at(node);
    for (let i = 0; i < operandCount(node); i++) {
      const old = operand(node, i);
      if (intrinsicOf(old) !== Intrinsic.Descriptor) continue;
      const table = intrinsic(Intrinsic.Argument, detailOf(operand(operand(old, 0), 0)), Type.U32);
      setOperand(node, i, descriptorAt(table, operand(old, 1), offsetOf(old), detailOf(old)));
    }
  }
  return true;
}
