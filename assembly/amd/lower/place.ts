// Where a pointer leads, as a descriptor and an address.

import { attributeOr } from '../../ir/attributes';
import { apply, assemble, converted, gathered, part, plus, times, uint } from '../../ir/builder';
import { wideConstant } from '../../ir/constants';
import { Node, opOf, setName, typeOf } from '../../ir/nodes';
import { countOf, elementOf, kindOf, memberAttributes, memberName, memberOffset, strideOf } from '../../ir/type-table';
import { Attribute } from '../../shared/attributes';
import { Op } from '../../shared/ops';
import {
  columnsOf,
  isMatrix,
  isScalar,
  isVector,
  Kind,
  lanesOf,
  scalarBytes,
  scalarOf,
  Type,
  withScalar,
} from '../../shared/types';
import { make } from '../machine/arena';
import { addressFrom, intrinsicFrom } from './build';
import { AccessOperand, accessDetail, Intrinsic, Memory } from './intrinsics';
import { packedOffset, packedSize } from './layout';
import { wordOf } from './words';

/** No vector instruction moves more. */
export const MAX_ACCESS_BYTES: i32 = 16;

@unmanaged
export class Place {
  memory!: Memory;
  isReadOnly!: bool;
  isCoherent!: bool;
  /** What is here has no layout of its own. */
  isPacked!: bool;
  /** For `Memory.Global`, the address as a number of 64 bits. */
  descriptor!: Node;
  address!: Node;
  /** Bytes between the columns of a matrix, and between the components of a vector; 0 for the usual. */
  columnStride!: i32;
  componentStride!: i32;
  /** Of the variable or member, and of the value that is read from it. */
  name!: i32;
  ownName!: i32;

  copy(): Place {
    const twin = make<Place>();
    memory.copy(changetype<usize>(twin), changetype<usize>(this), offsetof<Place>());
    return twin;
  }

  advance(bytes: i32): Place {
    if (bytes !== 0) this.address = plus(this.address, uint(bytes));
    return this;
  }

  /** Moves on by an integer of any type. */
  stepBy(index: Node, stride: i32): Place {
    if (this.memory !== Memory.Global)
      this.address = plus(this.address, times(converted(index, Type.U32), uint(stride)));
    else this.descriptor = plus(this.descriptor, times(converted(index, Type.U64), wideConstant(Type.U64, stride)));
    return this;
  }

  /** Moves on to an element of what is here. */
  enter(type: Type, index: i32): Place {
    if (kindOf(type) !== Kind.Struct) return this.advance(index * this.stride(type));
    this.name = memberName(type, index);
    if (this.isPacked) return this.advance(packedOffset(type, index));
    const attributes = memberAttributes(type, index);
    const stride = attributeOr(attributes, Attribute.MatrixStride, 0);
    this.columnStride = stride;
    this.componentStride = 0;
    if (attributeOr(attributes, Attribute.RowMajor, 0) !== 0) this.turnMatrices(elementOf(type, index), stride);
    return this.advance(memberOffset(type, index));
  }

  private turnMatrices(type: Type, stride: i32): void {
    while (kindOf(type) === Kind.Array) type = elementOf(type);
    if (!isMatrix(type)) return;
    this.columnStride = scalarBytes(type);
    this.componentStride = stride !== 0 ? stride : paddedBytes(scalarOf(type), columnsOf(type));
  }

  /** Between the elements of an array, a matrix or a vector. */
  stride(type: Type): i32 {
    if (this.isPacked) return packedSize(elementOf(type));
    if (kindOf(type) === Kind.Array) return strideOf(type);
    if (isMatrix(type)) return this.columnStride !== 0 ? this.columnStride : paddedBytes(scalarOf(type), lanesOf(type));
    return this.componentStride !== 0 ? this.componentStride : scalarBytes(type);
  }

  /** Whether one access can move all of a value that is here. */
  movesAtOnce(type: Type): bool {
    if (!isVector(type)) return isScalar(type);
    return this.stride(type) === scalarBytes(type) && scalarBytes(type) * lanesOf(type) <= MAX_ACCESS_BYTES;
  }

  pushOperands(gap: i32 = 0): void {
    const base = this.descriptor;
    gathered.push(this.memory === Memory.Global ? addressFrom(wordOf(base, 0), wordOf(base, 1)) : base);
    gathered.push(this.address);
    gathered.push(uint(gap));
  }

  detailFor(type: Type): i32 {
    return accessDetail(this.memory, scalarOf(type), this.isCoherent);
  }

  read(type: Type): Node {
    if (!this.movesAtOnce(type)) {
      for (let i = 0; i < countOf(type); i++) gathered.push(this.copy().enter(type, i).read(elementOf(type, i)));
      return assemble(type);
    }
    const stored = storedTypeOf(type);
    this.pushOperands();
    const op = this.isReadOnly ? Op.Intrinsic : Op.IntrinsicRead;
    const value = intrinsicFrom(op, Intrinsic.Load, this.detailFor(stored), stored, AccessOperand.Data);
    setName(value, this.ownName !== 0 ? this.ownName : this.name);
    return stored === type ? value : apply(Op.NotEqual, value, uint(0));
  }

  write(value: Node): void {
    const type = typeOf(value);
    if (opOf(value) === Op.Undef) return;
    if (!this.movesAtOnce(type)) {
      for (let i = 0; i < countOf(type); i++) this.copy().enter(type, i).write(part(value, i));
      return;
    }
    const stored = storedTypeOf(type);
    this.pushOperands();
    for (let lane = 0; lane < lanesOf(type); lane++) gathered.push(converted(part(value, lane), scalarOf(stored)));
    const count = AccessOperand.Data + lanesOf(type);
    intrinsicFrom(Op.IntrinsicEffect, Intrinsic.Store, this.detailFor(stored), Type.Void, count);
  }
}

function storedTypeOf(type: Type): Type {
  return scalarOf(type) === Type.Bool ? withScalar(type, Type.U32) : type;
}

function paddedBytes(scalar: Type, lanes: i32): i32 {
  return (lanes === 3 ? 4 : lanes) * scalarBytes(scalar);
}
