// Gives each binding a place in its group's table of descriptors, and each variable in memory its address.

import { pointeeOf } from '../../analysis/memory';
import { attributeOr, hasAttribute } from '../../ir/attributes';
import { converted, plus, times, uint } from '../../ir/builder';
import { bitsOf, constantElement } from '../../ir/constants';
import { nextMarker } from '../../ir/control-flow';
import { bitsOfHalf } from '../../ir/evaluate/packing';
import { immediateOf, NONE, Node, next, operand, operandCount, opOf, setOperand, typeOf } from '../../ir/nodes';
import { countOf, dimensionOf, elementOf, kindOf, spaceOf, structSizeOf } from '../../ir/type-table';
import { Attribute } from '../../shared/attributes';
import { Op } from '../../shared/ops';
import { Dimension, isScalar, Kind, Space, scalarBytes, Type } from '../../shared/types';
import { SideTable } from '../../support/side-table';
import { make, Vec } from '../machine/arena';
import { roundUp } from '../machine/occupancy';
import { program, Resource } from '../machine/program';
import { Argument, ResourceKind } from '../shared/machine';
import { argument, at, intrinsic, tableAddress } from './build';
import { detailOf, gapOf, Intrinsic, intrinsicOf, Memory, memoryOf } from './intrinsics';
import { packedAlignment, packedOffset, packedSize, scalarCount } from './layout';

export const BUFFER_WORDS: i32 = 4;
const IMAGE_WORDS: i32 = 8;
/** Room for an image and its sampler. */
const SLOT_BYTES: i32 = 64;
const SAMPLER_OFFSET: i32 = 32;
/** Each table takes an SGPR, so further groups share the last. */
const MAX_TABLES: i32 = 8;
/** What an array of descriptors with no length gets. */
const UNSIZED_COUNT: i32 = 64;

/** By global: its `Resource`, or one more than its address. Entry 0 is for the buffer of constants. */
const places = new SideTable();

@unmanaged
export class Resources {
  /** By table. */
  private groups!: Vec<i32>;
  private tableSizes!: Vec<i32>;

  static create(): Resources {
    const resources = make<Resources>();
    resources.groups = make<Vec<i32>>();
    resources.tableSizes = make<Vec<i32>>();
    places.clear();
    return resources;
  }

  get tableCount(): i32 {
    return this.groups.length;
  }

  private resourceOf(global: Node, count: i32): Resource {
    if (places[global] !== 0) return changetype<Resource>(places[global]);
    const resource = make<Resource>();
    const attributes = global === NONE ? 0 : immediateOf(global);
    resource.kind = global === NONE ? ResourceKind.Constants : ResourceKind.Binding;
    resource.group = attributeOr(attributes, Attribute.Group, 0);
    resource.binding = attributeOr(attributes, Attribute.Binding, 0);
    // Variables that share a binding share its descriptor.
    for (let i = 0; i < program.resources.length; i++) {
      const other = program.resources[i];
      const isSame = other.kind === resource.kind && other.group === resource.group;
      if (isSame && other.binding === resource.binding && other.count >= count) {
        places[global] = changetype<i32>(other);
        return other;
      }
    }
    resource.count = count;
    resource.table = this.tableFor(resource.group);
    resource.offset = this.tableSizes[resource.table];
    this.tableSizes[resource.table] += min(count, 1 << 20) * SLOT_BYTES;
    program.resources.push(resource);
    places[global] = changetype<i32>(resource);
    return resource;
  }

  private tableFor(group: i32): i32 {
    const table = this.groups.indexOf(group);
    if (table >= 0 || this.groups.length === MAX_TABLES) return table >= 0 ? table : MAX_TABLES - 1;
    this.groups.push(group);
    this.tableSizes.push(0);
    return this.groups.length - 1;
  }

  /** `array` is the type of an array of descriptors, and `index` selects from it; or else both are absent. */
  descriptorOf(global: Node, array: Type, index: Node, words: i32, offset: i32 = 0): Node {
    const count = array === Type.Void ? 1 : countOf(array) > 0 ? descriptorsIn(array) : UNSIZED_COUNT;
    const resource = this.resourceOf(global, count);
    const further = index === NONE ? uint(0) : times(index, uint(SLOT_BYTES));
    return descriptorAt(argument(Argument.Table, resource.table), further, resource.offset + offset, words);
  }

  /** Of a texture or sampler, which is a global or part of one. */
  handleDescriptor(handle: Node, isSampler: bool): Node {
    const offset = isSampler ? SAMPLER_OFFSET * i32(isCombined(handle)) : 0;
    const words = isSampler || isTexelBuffer(handle) ? BUFFER_WORDS : IMAGE_WORDS;
    if (opOf(handle) === Op.Global) return this.descriptorOf(handle, Type.Void, NONE, words, offset);
    let index = uint(0);
    for (; opOf(handle) !== Op.Global; handle = operand(handle, 0)) {
      const step = opOf(handle) === Op.Index ? converted(operand(handle, 1), Type.U32) : uint(immediateOf(handle));
      index = plus(times(step, uint(scalarCount(typeOf(handle)))), index);
    }
    return this.descriptorOf(handle, typeOf(handle), index, words, offset);
  }

  /** Of a variable in LDS or scratch memory. */
  addressOfVariable(pointer: Node): i32 {
    if (places[pointer] === 0) {
      const type = pointeeOf(pointer);
      const isShared = spaceOf(typeOf(pointer)) === Space.Workgroup;
      const isOverlaid = isExplicitBlock(pointer);
      const address = isOverlaid
        ? 0
        : roundUp(isShared ? program.ldsBytes : program.scratchBytes, packedAlignment(type));
      const end = min(address, 1 << 29) + (isOverlaid ? structSizeOf(type) : packedSize(type));
      if (isShared) program.ldsBytes = max(program.ldsBytes, end);
      else program.scratchBytes = roundUp(end, 4);
      places[pointer] = address + 1;
    }
    return places[pointer] - 1;
  }

  /** Of a constant in the program's buffer of them. */
  addressOfTable(table: Node): i32 {
    if (places[table] === 0) {
      const data = program.constantData;
      const address = 4 * roundUp(data.length, 2);
      while (4 * data.length < address + packedSize(typeOf(table))) data.push(0);
      layOut(table, address);
      places[table] = address + 1;
    }
    return places[table] - 1;
  }
}

/** Blocks of workgroup memory have a layout, and all start at one address (SPV_KHR_workgroup_memory_explicit_layout). */
export function isExplicitBlock(root: Node): bool {
  if (opOf(root) !== Op.Global || kindOf(pointeeOf(root)) !== Kind.Struct) return false;
  return spaceOf(typeOf(root)) === Space.Workgroup && hasAttribute(immediateOf(root), Attribute.Layout);
}

function isCombined(handle: Node): bool {
  return kindOf(typeOf(handle)) === Kind.Texture;
}

export function isTexelBuffer(handle: Node): bool {
  return kindOf(typeOf(handle)) === Kind.Texture && dimensionOf(typeOf(handle)) === Dimension.Buffer;
}

function layOut(value: Node, address: i32): void {
  const type = typeOf(value);
  for (let i = 0; i < countOf(type); i++) {
    const offset = kindOf(type) === Kind.Struct ? packedOffset(type, i) : i * packedSize(elementOf(type));
    layOut(constantElement(value, i), address + offset);
  }
  if (!isScalar(type) || opOf(value) !== Op.Const) return;
  const bits = type === Type.F16 ? <i64>bitsOfHalf(reinterpret<f32>(immediateOf(value))) : bitsOf(value);
  program.constantData[address >> 2] |= (<i32>bits) << (8 * (address & 3));
  if (scalarBytes(type) === 8) program.constantData[(address >> 2) + 1] = <i32>(bits >> 32);
}

function descriptorsIn(type: Type): i32 {
  if (kindOf(type) !== Kind.Array) return 1;
  return <i32>min<i64>(<i64>countOf(type) * descriptorsIn(elementOf(type)), i32.MAX_VALUE);
}

export function descriptorAt(table: Node, offset: Node, constantOffset: i32, words: i32): Node {
  return intrinsic(Intrinsic.Descriptor, words, Type.U32, tableAddress(table), offset, uint(constantOffset));
}

export function descriptorWord(descriptor: Node, word: i32): Node {
  return intrinsic(Intrinsic.DescriptorWord, word, Type.U32, descriptor);
}

/** Loads each descriptor right before each use. Value numbering then keeps the first that the others can see. */
export function placeDescriptors(fn: Node): bool {
  for (let node = fn, end = nextMarker(fn); node !== end; node = next(node)) {
    at(node);
    for (let i = 0; i < operandCount(node); i++) {
      const old = operand(node, i);
      if (intrinsicOf(old) === Intrinsic.Descriptor)
        setOperand(node, i, descriptorAt(tableArgumentOf(operand(old, 0)), operand(old, 1), gapOf(old), detailOf(old)));
      else if (
        intrinsicOf(node) === Intrinsic.Load &&
        i === 0 &&
        memoryOf(node) === Memory.Constant &&
        operandCount(old) > 0
      )
        setOperand(node, i, tableAddress(tableArgumentOf(old)));
    }
  }
  return true;
}

function tableArgumentOf(address: Node): Node {
  return intrinsic(Intrinsic.Argument, detailOf(operand(address, 0)), Type.U32);
}
