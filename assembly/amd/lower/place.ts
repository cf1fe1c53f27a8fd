// Where a pointer leads, as a descriptor and an address.

import { attributeOr } from '../../ir/attributes';
import { gathered, uint } from '../../ir/builder';
import { Node } from '../../ir/nodes';
import { elementOf, kindOf, memberAttributes, memberName, memberOffset, strideOf } from '../../ir/type-table';
import { Attribute } from '../../shared/attributes';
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
} from '../../shared/types';
import { make } from '../machine/arena';
import { Memory } from './intrinsics';
import { packedOffset, packedSize } from './layout';

@unmanaged
export class Place {
  memory!: Memory;
  isReadOnly!: bool;
  descriptor!: Node;
  /** The address is the sum of these two. */
  address!: Node;
  offset!: i32;
  /** Bytes between the columns of a matrix, and between the components of a vector; 0 for the usual. */
  columnStride!: i32;
  componentStride!: i32;
  /** Of the variable or member, and of the value that is read from it. */
  name!: i32;
  ownName!: i32;

  get isPacked(): bool {
    return this.memory >= Memory.Lds;
  }

  copy(): Place {
    const twin = make<Place>();
    memory.copy(changetype<usize>(twin), changetype<usize>(this), offsetof<Place>());
    return twin;
  }

  /** Moves on to an element of what is here. */
  enter(type: Type, index: i32): Place {
    if (kindOf(type) !== Kind.Struct) this.offset += index * this.stride(type);
    else if (this.isPacked) this.offset += packedOffset(type, index);
    else {
      const attributes = memberAttributes(type, index);
      const stride = attributeOr(attributes, Attribute.MatrixStride, 0);
      this.offset += memberOffset(type, index);
      this.columnStride = stride;
      this.componentStride = 0;
      if (attributeOr(attributes, Attribute.RowMajor, 0) !== 0) this.turnMatrices(elementOf(type, index), stride);
    }
    if (kindOf(type) === Kind.Struct) this.name = memberName(type, index);
    return this;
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
    return isScalar(type) || (isVector(type) && scalarOf(type) !== Type.F16 && this.stride(type) === 4);
  }

  pushOperands(): void {
    gathered.push(this.descriptor);
    gathered.push(this.address);
    gathered.push(uint(this.offset));
  }
}

function paddedBytes(scalar: Type, lanes: i32): i32 {
  return (lanes === 3 ? 4 : lanes) * scalarBytes(scalar);
}
