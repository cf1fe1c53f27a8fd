// The std140, std430 and scalar layouts. Where one differs from WGSL's, which plain types have, a type gets a laid-out twin.

import { GlslMessage as Message } from '../../../../build/generated/glsl-messages';
import { Item } from '../../../../build/generated/glsl-words';
import { Attributes, withAttribute } from '../../../ir/attributes';
import { roundUpTo, sizeOf } from '../../../ir/layout';
import {
  arrayWithStride,
  bitsOfEncoded,
  countOf,
  elementOf,
  innermostOf,
  lengthNodeOf,
  Member,
  membersOf,
  structNameOf,
  structWithOffsets,
} from '../../../ir/type-table';
import { Attribute } from '../../../shared/attributes';
import { alignOfComposite, alignOfVector, Layout, sizeOfVector, strideOfMatrix } from '../../../shared/layout';
import { columnOf, columnsOf, isMatrix, lanesOf, scalarBytes, scalarOf, Type, vectorOf } from '../../../shared/types';
import { Name } from '../../../support/names';
import { TupleTable } from '../../../support/tuple-table';
import { stableOrder } from '../../../text/stable-order';
import { isEncoded } from '../carried-types';
import { reject } from './cursor';
import { arrangementOf } from './interface';
import { noQualifiers, Qualifiers } from './qualifiers';
import { defaultLengthOf } from './specialised';
import { fieldAt } from './type-specifiers';
import {
  Holds,
  holds,
  introduceStruct,
  isArrayType,
  isBufferReference,
  isStructType,
  setDeclaredMember,
  setOriginal,
  sizeWithinLimit,
  uniqueStructName,
} from './types';

class Placed {
  constructor(
    readonly type: Type,
    readonly size: i32,
    readonly align: i32,
  ) {}
}

/** By struct, layout and matrix order. */
const placedStructs = new TupleTable();
let layout = Layout.Std140;
/** Where the last member ends, of the block that was last laid out. */
export let endOfLastBlock = 0;

export function resetLayouts(): void {
  placedStructs.clear();
}

/** The struct of a block, whose members are `Field`s. */
export function layOutBlock(name: Name, members: Member[], block: Qualifiers, rules: Layout): Type {
  layout = rules;
  const declared: Type[] = [];
  for (let i = 0; i < members.length; i++) declared.push(members[i].type);
  const placed = placeMembers(
    uniqueStructName(name),
    members,
    arrangementOf(block, Item.Order) === 1,
    block,
    Type.Void,
  );
  const struct = introduceStruct(placed.type);
  endOfLastBlock = placed.size;
  for (let i = 0; i < members.length; i++)
    if (holds(declared[i], Holds.Reference)) setDeclaredMember(struct, members[i].name, declared[i]);
  return struct;
}

/** A block has its qualifiers. A struct inside one has its plain type, which it keeps if that lies the same way. */
function placeMembers(name: Name, members: Member[], isAllRowMajor: bool, block: Qualifiers, plain: Type): Placed {
  const offsets: i32[] = [];
  const ends: i32[] = [];
  let end = 0;
  let align = alignOfComposite(1, layout);
  let isSame = plain !== Type.Void;
  for (let i = 0; i < members.length; i++) {
    const member = members[i];
    const qualifiers = plain === Type.Void ? fieldAt(members, i).qualifiers : noQualifiers;
    const isRowMajor = qualifiers.item(Item.Order, i32(isAllRowMajor)) === 1;
    const placed = place(member.type, isRowMajor);
    const wanted = qualifiers.item(Item.Offset, sizeWithinLimit(roundUpTo(placed.align, end)));
    const extraAlign = qualifiers.item(Item.Align, block.item(Item.Align, 1));
    if (wanted % placed.align !== 0) reject(Message.BadOffset, member.name, wanted);
    if (popcnt(extraAlign) !== 1) reject(Message.BadAlign);
    const offset = roundUpTo(extraAlign, wanted);
    const attributes = withMatrixLayout(member.attributes, innermostOf(member.type), isRowMajor);
    if (placed.type !== member.type || offset !== member.offset || attributes !== member.attributes) isSame = false;
    member.type = placed.type;
    member.offset = offset;
    member.attributes = attributes;
    end = sizeWithinLimit(<i64>offset + placed.size);
    align = max(align, placed.align);
    offsets.push(offset);
    ends.push(end);
  }
  // Offsets may be given in any order.
  const order = stableOrder(offsets);
  const sorted: Member[] = [];
  end = 0;
  for (let i = 0; i < order.length; i++) {
    const member = members[order[i]];
    if (member.offset < end) reject(Message.Overlap, member.name);
    end = ends[order[i]];
    sorted.push(member);
  }
  const size = roundUpTo(align, end);
  return new Placed(
    isSame && size === sizeOf(plain) ? plain : setOriginal(structWithOffsets(name, sorted, size, align), plain),
    plain === Type.Void ? end : unpadded(size, end),
    align,
  );
}

/** In the scalar layout, as glslang has it, a member may start in the padding at the end of the one before. */
function unpadded(size: i32, end: i32): i32 {
  return layout === Layout.Scalar ? end : size;
}

/** Between its columns, or its rows. */
function matrixStride(matrix: Type, isRowMajor: bool): i32 {
  return strideOfMatrix(vectorOf(scalarOf(matrix), isRowMajor ? columnsOf(matrix) : lanesOf(matrix)), layout);
}

function withMatrixLayout(attributes: Attributes, matrix: Type, isRowMajor: bool): Attributes {
  if (!isMatrix(matrix)) return attributes;
  const stride = matrixStride(matrix, isRowMajor);
  if (isRowMajor) attributes = withAttribute(attributes, Attribute.RowMajor);
  return isRowMajor || stride !== strideOfMatrix(columnOf(matrix), Layout.Wgsl)
    ? withAttribute(attributes, Attribute.MatrixStride, stride)
    : attributes;
}

function place(type: Type, isRowMajor: bool): Placed {
  if (isBufferReference(type)) return new Placed(elementOf(type), sizeOfVector(Type.U64), sizeOfVector(Type.U64));
  if (isEncoded(type))
    return new Placed(type, sizeOfVector(bitsOfEncoded(type)), alignOfVector(bitsOfEncoded(type), layout));
  if (isStructType(type)) {
    const row = placedStructs.rowOf(type, layout, i32(isRowMajor));
    if (placedStructs[row] === 0)
      placedStructs[row] = changetype<i32>(
        placeMembers(structNameOf(type), membersOf(type), isRowMajor, noQualifiers, type),
      );
    return changetype<Placed>(placedStructs[row]);
  }
  if (isArrayType(type)) {
    const element = place(elementOf(type), isRowMajor);
    const align = alignOfComposite(element.align, layout);
    const stride = roundUpTo(align, element.size);
    const twin = arrayWithStride(element.type, countOf(type), stride, lengthNodeOf(type));
    if (!holds(type, Holds.Reference)) setOriginal(twin, type);
    const size = sizeWithinLimit(<i64>defaultLengthOf(type) * stride);
    return new Placed(twin, unpadded(size, size - stride + element.size), align);
  }
  if (!isMatrix(type)) return new Placed(type, sizeOfVector(type), alignOfVector(type, layout));
  const stride = matrixStride(type, isRowMajor);
  return new Placed(
    type,
    stride * (isRowMajor ? lanesOf(type) : columnsOf(type)),
    layout === Layout.Scalar ? scalarBytes(type) : stride,
  );
}
