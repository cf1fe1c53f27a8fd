// Uniform buffers, storage buffers and push constants, with the offsets and strides that the module gives them.

import { SpirvMessage as Message } from '../../../build/generated/spirv-messages';
import { appendGlobal } from '../../ir/append';
import { NO_ATTRIBUTES, setAttribute, withAttribute } from '../../ir/attributes';
import { alignOf, arrayOf, roundUpTo, sizeOf } from '../../ir/layout';
import { NONE, Node } from '../../ir/nodes';
import {
  arrayWithStride,
  countOf,
  innermostOf,
  kindOf,
  lengthNodeOf,
  membersOf,
  pointerTo,
  structAlignOf,
  structNameOf,
} from '../../ir/type-table';
import { Attribute } from '../../shared/attributes';
import { Layout } from '../../shared/layout';
import { Decoration } from '../../shared/spirv-grammar';
import { Access, columnsOf, isMatrix, Kind, lanesOf, Space, scalarOf, Type } from '../../shared/types';
import { nameFrom } from '../../support/names';
import { demand } from './binary';
import {
  decorationOf,
  Entity,
  identifierOr,
  isDecorated,
  memberOf,
  numberedName,
  Sort,
  TypeEntry,
  withSuffix,
} from './entities';
import { internStruct, limited, saturatedSize } from './types';
import { dataType, spend } from './values';

const MAX_MATRIX_STRIDE: u32 = 0xffff;

export function declareBuffer(buffer: Entity, pointee: TypeEntry, space: Space): Node {
  const isArray = kindOf(pointee.type) === Kind.Array;
  const block = isArray ? pointee.parts[0] : pointee;
  demand(kindOf(block.type) === Kind.Struct && countOf(pointee.type) > 0, Message.BufferShape);
  if (isDecorated(block.entity, Decoration.BufferBlock)) space = Space.Storage;
  const struct = laidOut(block);
  let hasWritableMember = false;
  spend(block.parts.length);
  for (let i = 0; i < block.parts.length; i++) {
    const member = block.parts[i];
    // Only the last member of a storage buffer may be an array without a length.
    const mayBeOpen = space === Space.Storage && i === block.parts.length - 1 && countOf(member.type) === 0;
    dataType(mayBeOpen && member.sort === Sort.Unsized ? member.parts[0] : member);
    if (!isDecorated(memberOf(block.entity, i), Decoration.NonWritable)) hasWritableMember = true;
  }
  const isWritable = space === Space.Storage && hasWritableMember && !isDecorated(buffer, Decoration.NonWritable);
  const whole = isArray ? arrayOf(struct, countOf(pointee.type)) : struct;
  const type = pointerTo(whole, space, isWritable ? Access.ReadWrite : Access.Read);
  const global =
    space === Space.Immediate
      ? appendGlobal(type, identifierOr(buffer, nameFrom('constants')), NO_ATTRIBUTES)
      : declareResource(buffer, pointee, type, 'buffer');
  setAttribute(global, Attribute.Layout, space === Space.Uniform ? Layout.Std140 : Layout.Std430);
  return global;
}

/** A global with a binding. Without a name of its own, it has the prefix and its place. */
export function declareResource(resource: Entity, pointee: TypeEntry, type: Type, prefix: string): Node {
  const group = decorationOf(resource, Decoration.DescriptorSet);
  const binding = decorationOf(resource, Decoration.Binding);
  demand(isDecorated(resource, Decoration.Binding) && group >= 0 && binding >= 0, Message.NoBinding);
  const name = identifierOr(resource, withSuffix(numberedName(prefix, group), binding));
  const global = appendGlobal(type, name, NO_ATTRIBUTES);
  setAttribute(global, Attribute.Group, group);
  setAttribute(global, Attribute.Binding, binding);
  if (isDecorated(resource, Decoration.InputAttachmentIndex))
    setAttribute(global, Attribute.AttachmentIndex, decorationOf(resource, Decoration.InputAttachmentIndex));
  if (pointee.holdsCoherent || isDecorated(resource, Decoration.Coherent)) setAttribute(global, Attribute.Coherent);
  return global;
}

function laidOut(entry: TypeEntry): Type {
  const type = entry.type;
  demand(scalarOf(type) !== Type.Bool, Message.BoolInBuffer);
  if (kindOf(type) === Kind.Basic) return type;
  if (entry.bufferTwin === Type.Void)
    entry.bufferTwin = kindOf(type) === Kind.Array ? laidOutArray(entry) : laidOutStruct(entry);
  return entry.bufferTwin;
}

function laidOutArray(array: TypeEntry): Type {
  const stride = saturatedSize(decorationOf(array.entity, Decoration.ArrayStride));
  demand(stride !== 0, Message.NoArrayStride);
  demand(lengthNodeOf(array.type) === NONE, Message.UnsizedInBuffer);
  return limited(arrayWithStride(laidOut(array.parts[0]), countOf(array.type), stride));
}

function laidOutStruct(struct: TypeEntry): Type {
  demand(!struct.isEmptyStruct, Message.EmptyStruct);
  const members = membersOf(struct.type);
  let end = 0;
  for (let i = 0; i < members.length; i++) {
    const member = members[i];
    const decorated = memberOf(struct.entity, i);
    demand(isDecorated(decorated, Decoration.Offset), Message.NoOffset);
    member.offset = saturatedSize(decorationOf(decorated, Decoration.Offset));
    member.type = laidOut(struct.parts[i]);
    let size = sizeOf(member.type);
    const matrix = innermostOf(member.type);
    if (isMatrix(matrix)) {
      const stride = decorationOf(decorated, Decoration.MatrixStride);
      demand(stride !== 0 && <u32>stride <= MAX_MATRIX_STRIDE, Message.NoMatrixStride);
      const isRowMajor = isDecorated(decorated, Decoration.RowMajor);
      if (isRowMajor) member.attributes = withAttribute(NO_ATTRIBUTES, Attribute.RowMajor);
      if (isRowMajor || stride !== alignOf(matrix))
        member.attributes = withAttribute(member.attributes, Attribute.MatrixStride, stride);
      if (member.type === matrix) size = stride * (isRowMajor ? lanesOf(matrix) : columnsOf(matrix));
    }
    end = max(end, saturatedSize(member.offset + size));
  }
  const align = structAlignOf(struct.type);
  return internStruct(structNameOf(struct.type), members, roundUpTo(align, end), align);
}
