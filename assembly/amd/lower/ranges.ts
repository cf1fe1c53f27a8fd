// A range of memory that one or more loads, or stores, of a block reach together.

import { commonAlignment } from '../../analysis/alignment';
import { componentsRead } from '../../ir/components';
import { Node, operandCount, typeOf } from '../../ir/nodes';
import { isScalar, scalarBytes } from '../../shared/types';
import { Vec } from '../machine/arena';
import { AddressSum } from './addresses';
import { AccessOperand, Intrinsic, intrinsicOf, Memory, memoryOf, storedScalarOf } from './intrinsics';

/** What the addresses of accesses that may be merged have in common. */
@unmanaged
export class Base {
  /** The first access to have it. */
  model!: Node;
  sum!: AddressSum;
  /** How many barriers of its memory came before. */
  epoch!: i32;
  loads!: Vec<Range | null>;
  stores!: Vec<Range | null>;
  /** Another that is found by the same value. */
  next!: Base | null;
}

@unmanaged
export class Range {
  base!: Base;
  /** The access in whose place it is made: the first of loads, and the last of stores. */
  leader!: Range;
  /** Of the access that it began as. */
  node!: Node;
  nodeOffset!: i32;
  nodePosition!: i32;
  /** The accesses that it stands for, in program order. */
  members!: Vec<Range>;
  /** Where the leader comes among the block's accesses. */
  position!: i32;
  /** From the base. */
  offset!: i32;
  bytes!: i32;
  /** The size of the components that the driver sees in it. */
  unit!: i32;
  /** If LDS is to move as many bytes again at once, how much further on those are. */
  gap!: i32;
  writes!: bool;
  /** A scalar instruction loads it. */
  isScalar!: bool;

  get memory(): Memory {
    return memoryOf(this.node);
  }

  get end(): i32 {
    return this.offset + this.gap + this.bytes;
  }

  /** The greatest power of two that is known to divide the address of a byte. Every scalar is aligned to its size. */
  alignmentAt(byte: i32): i32 {
    const bits = this.knownMultiple | (this.offset + byte);
    return max(
      bits & -bits,
      commonAlignment(min(scalarBytes(storedScalarOf(this.node)), 4), this.offset + byte - this.nodeOffset),
    );
  }

  /** An address from the host may be anywhere. */
  get knownMultiple(): i32 {
    return this.memory === Memory.Global ? 1 : this.base.sum.multiple;
  }
}

/** Before merging. A load stops at the last component that is read. */
export function bytesOfAccess(access: Node): i32 {
  const size = scalarBytes(storedScalarOf(access));
  if (intrinsicOf(access) === Intrinsic.Store) return size * (operandCount(access) - AccessOperand.Data);
  return isScalar(typeOf(access)) ? size : size * max(32 - clz(componentsRead(access)), 1);
}
