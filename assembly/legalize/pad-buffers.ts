// WGSL works offsets and strides out from types. This gives each block a type that WGSL lays out as the block states:
// `@size` makes the gaps, an element with another stride is wrapped in a struct `Padded`, and a matrix that is row-major
// or has padded columns is an array of vectors. A vector that is off its alignment is an array of its components. A bool
// becomes a `u32`. An integer that atomic operations act on becomes an atomic, in workgroup memory too, and a vector of
// which they act on a component becomes an array of atomics.

import { pointeeOf, rootOf } from '../analysis/memory';
import {
  Attributes,
  attributeOr,
  attributesOf,
  declares,
  hasAttribute,
  NO_ATTRIBUTES,
  setAttributes,
  withAttribute,
  withAttributesOf,
} from '../ir/attributes';
import { nextAtModuleLevel } from '../ir/control-flow';
import { refuse } from '../ir/findings';
import { alignOf, arrayOf, roundUpTo, sizeOf, structOf } from '../ir/layout';
import { sourceCount } from '../ir/load';
import { immediateOf, is, NONE, Node, nameOf, next, operand, opOf, setName, typeOf } from '../ir/nodes';
import {
  accessOf,
  arrayWithStride,
  atomicOf,
  countOf,
  elementOf,
  kindOf,
  lengthNodeOf,
  Member,
  memberAttributes,
  memberName,
  memberOffset,
  pointerTo,
  setStructName,
  spaceOf,
  strideOf,
  structNameOf,
} from '../ir/type-table';
import { Attribute } from '../shared/attributes';
import { Layout, strideOfMatrix } from '../shared/layout';
import { Op, Trait } from '../shared/ops';
import { ResourceProblem } from '../shared/problems/resources';
import {
  Access,
  columnOf,
  columnsOf,
  isMatrix,
  isScalar,
  isScalarOrVector,
  Kind,
  lanesOf,
  scalarOf,
  Type,
  vectorOf,
  withScalar,
} from '../shared/types';
import { byteOfName, draft, Name, NO_NAME, nameFrom } from '../support/names';
import { TupleTable } from '../support/tuple-table';
import { paddingStructs, retypeGlobal } from './redirect-accesses';
import { blockNameOf, identifierOf, isBlock, isOffAlignment } from './resources';

/** A part of a global, as a row of `atomicPaths`. All the elements of an array are one part. */
type Path = i32;

/** Stands for every part that holds no atomic. */
const PLAIN: Path = 0;

/** By the path of a whole and the index of a member, 1 if that part holds an atomic. */
const atomicPaths = new TupleTable();
/** By the arguments of `storedTypeOf`. */
const storedTypes = new TupleTable();
/** By name, size and members, so that structs which come out the same are one. */
const structs = new TupleTable();
let paddedCount = 0;
let currentGlobal: Node = NONE;

export function padBuffers(): bool {
  atomicPaths.clear();
  forgetTypes();
  for (let node = next(NONE); node !== NONE; node = next(node)) {
    if (!is(node, Trait.Atomic) || kindOf(pointeeOf(operand(node, 0))) === Kind.Atomic) continue;
    if (opOf(rootOf(operand(node, 0))) !== Op.Global) refuse(ResourceProblem.PointerArgument, node);
    markAtomic(operand(node, 0));
  }
  let progress = false;
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node)) {
    // Each linked stage numbers its own `Padded` structs.
    if (opOf(node) === Op.EntryPoint && sourceCount() > 1) forgetTypes();
    if (opOf(node) !== Op.Global || (!isBlock(node) && pathOfGlobal(node) === PLAIN)) continue;
    padGlobal(node);
    progress = true;
  }
  paddingStructs.clear();
  return progress;
}

function forgetTypes(): void {
  storedTypes.clear();
  structs.clear();
  paddedCount = 0;
}

function markAtomic(pointer: Node): Path {
  const path = is(pointer, Trait.Access)
    ? atomicPaths.rowOf(markAtomic(operand(pointer, 0)), opOf(pointer) === Op.Member ? immediateOf(pointer) : 0)
    : atomicPaths.rowOf(PLAIN, pointer);
  atomicPaths[path] = 1;
  return path;
}

function pathOfGlobal(global: Node): Path {
  const path = atomicPaths.rowOf(PLAIN, global);
  return atomicPaths[path] ? path : PLAIN;
}

function pathOfPart(whole: Path, member: i32): Path {
  if (whole === PLAIN) return PLAIN;
  const path = atomicPaths.rowOf(whole, member);
  return atomicPaths[path] ? path : PLAIN;
}

function padGlobal(global: Node): void {
  currentGlobal = global;
  if (isBlock(global) && kindOf(pointeeOf(global)) === Kind.Array) refuse(ResourceProblem.ArrayOfBlocks, global);
  // A block may be bound to a buffer that ends with its last member, though std140 rounds the size of a struct up.
  const endsBuffer = isBlock(global) && !declares(global, Attribute.Size);
  const stored = storedTypeOf(pointeeOf(global), NO_ATTRIBUTES, pathOfGlobal(global), endsBuffer);
  // WGSL has no buffers that can only be written.
  const type = pointerTo(stored, spaceOf(typeOf(global)), accessOf(typeOf(global)) | Access.Read);
  if (nameOf(global) === NO_NAME) setName(global, withLowerInitial(blockNameOf(global)));
  const kept = (1 << Attribute.Group) | (1 << Attribute.Binding) | (1 << Attribute.Coherent);
  setAttributes(global, withAttributesOf(NO_ATTRIBUTES, attributesOf(global), kept));
  retypeGlobal(global, type);
}

function withLowerInitial(name: Name): Name {
  const lowered = draft().name(name);
  const letter = byteOfName(name, 0) - 'A'.charCodeAt(0);
  if (<u32>letter < 26) lowered.bytes[0] = 'a'.charCodeAt(0) + letter;
  return lowered.intern();
}

/** `attributes` are those of the member that holds the type, which say how its matrices lie. */
function storedTypeOf(type: Type, attributes: Attributes, path: Path, endsBuffer: bool = false): Type {
  if (isMatrix(type)) return storedMatrixOf(type, attributes);
  if (isScalarOrVector(type)) {
    if (path === PLAIN) return scalarOf(type) === Type.Bool ? withScalar(type, Type.U32) : type;
    return isScalar(type) ? atomicOf(type) : arrayOf(atomicOf(scalarOf(type)), lanesOf(type));
  }
  if (kindOf(type) === Kind.Array) {
    const element = paddedTo(strideOf(type), storedTypeOf(elementOf(type), attributes, pathOfPart(path, 0)));
    return arrayWithStride(element, countOf(type), strideOf(type), lengthNodeOf(type));
  }
  const row = storedTypes.rowOf(type, path, i32(endsBuffer));
  if (storedTypes[row] === Type.Void) storedTypes[row] = storedStructOf(type, path, endsBuffer);
  return storedTypes[row];
}

function storedMatrixOf(matrix: Type, attributes: Attributes): Type {
  const isRowMajor = hasAttribute(attributes, Attribute.RowMajor);
  const vector = isRowMajor ? vectorOf(scalarOf(matrix), columnsOf(matrix)) : columnOf(matrix);
  const natural = strideOfMatrix(vector, Layout.Wgsl);
  const stride = attributeOr(attributes, Attribute.MatrixStride, natural);
  if (!isRowMajor && stride === natural) return matrix;
  return arrayOf(paddedTo(stride, vector), isRowMajor ? lanesOf(matrix) : columnsOf(matrix));
}

function storedStructOf(struct: Type, path: Path, endsBuffer: bool): Type {
  const members: Member[] = [];
  if (memberOffset(struct, 0) > 0) members.push(new Member(nameFrom('padding'), Type.U32));
  for (let i = 0; i < countOf(struct); i++) {
    const isLast = i === countOf(struct) - 1;
    let type = storedTypeOf(
      elementOf(struct, i),
      memberAttributes(struct, i),
      pathOfPart(path, i),
      endsBuffer && isLast,
    );
    if (isScalarOrVector(type) && isOffAlignment(struct, i)) type = arrayOf(scalarOf(type), lanesOf(type));
    members.push(new Member(identifierOf(memberName(struct, i)), type, NO_ATTRIBUTES, memberOffset(struct, i)));
  }
  return structWithGaps(structNameOf(struct), members, endsBuffer ? 0 : sizeOf(struct));
}

/** The type of an element whose array has this stride. */
function paddedTo(stride: i32, element: Type): Type {
  if (roundUpTo(alignOf(element), sizeOf(element)) === stride) return element;
  const stem = nameFrom('Padded');
  const struct = structWithGaps(stem, [new Member(nameFrom('value'), element)], stride);
  if (sizeOf(struct) !== stride) refuse(ResourceProblem.UnfitLayout, currentGlobal, blockNameOf(currentGlobal));
  if (!paddingStructs[struct]) {
    paddingStructs[struct] = 1;
    if (paddedCount > 0) setStructName(struct, draft().name(stem).text('_').number(paddedCount).intern());
    paddedCount++;
  }
  return struct;
}

/** A struct in which WGSL puts the members at their offsets, and which has at least that size. */
function structWithGaps(name: Name, members: Member[], size: i32): Type {
  let row = structs.rowOf(0, name, size);
  let align = 1;
  for (let i = 0; i < members.length; i++) {
    row = structs.rowOf(row, members[i].name, members[i].type, members[i].offset);
    align = max(align, alignOf(members[i].type));
  }
  if (structs[row] !== Type.Void) return structs[row];

  for (let i = 0; i < members.length; i++) {
    const member = members[i];
    const isLast = i === members.length - 1;
    const wanted = isLast ? size : members[i + 1].offset;
    const nextAlign = isLast ? align : alignOf(members[i + 1].type);
    const natural = roundUpTo(nextAlign, member.offset + sizeOf(member.type));
    if (!isLast && (natural > wanted || wanted % nextAlign !== 0))
      refuse(ResourceProblem.UnfitLayout, currentGlobal, name);
    if (natural < wanted) member.attributes = withAttribute(NO_ATTRIBUTES, Attribute.Size, wanted - member.offset);
  }
  structs[row] = structOf(name, members);
  return structs[row];
}
