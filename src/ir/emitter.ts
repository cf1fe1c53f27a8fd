import { has, Op, Trait } from '../../assembly/shared/ops';
import { isScalar, Kind, Type, withScalar } from '../../assembly/shared/types';
import { CodeBuilder } from './code-builder';
import { listOf } from './lists';
import type { NodeId } from './node';
import type { PointerType } from './types';

/** A builder that works out result types, for the code that legalising passes add. */
export class Emitter extends CodeBuilder {
  /** An operation by component, whose result has the shape of its widest operand. */
  apply(op: Op, ...operands: NodeId[]): NodeId {
    const types = operands.map((operand) => this.type(operand));
    const widest = types.find((type) => !isScalar(type)) ?? types[0];
    return this.emit(op, has(op, Trait.Comparison) ? withScalar(widest, Type.Bool) : widest, operands);
  }

  float(value: number): NodeId {
    return this.constant(Type.F32, value);
  }

  /** A scalar or vector with the value in each component. */
  filled(type: Type, value: number): NodeId {
    if (isScalar(type)) return this.constant(type, value);
    return this.composite(
      type,
      new Array(this.types.countOf(type)).fill(this.filled(this.types.elementOf(type), value)),
    );
  }

  /** To another scalar type, unless it has that already. */
  convert(value: NodeId, scalar: Type): NodeId {
    const type = withScalar(this.type(value), scalar);
    return type === this.type(value) ? value : this.unary(Op.Convert, type, value);
  }

  extract(composite: NodeId, index: number): NodeId {
    return this.unary(Op.Extract, this.types.elementOf(this.type(composite), index), composite, index);
  }

  construct(type: Type, element: (index: number) => NodeId): NodeId {
    return this.emit(
      Op.Construct,
      type,
      listOf(this.types.countOf(type), (i) => element(i)),
    );
  }

  pointee(pointer: NodeId): Type {
    return this.types.elementOf(this.type(pointer));
  }

  /** A pointer to the member or element at a fixed place. */
  part(pointer: NodeId, index: number): NodeId {
    if (this.types.get(this.pointee(pointer)).kind !== Kind.Struct)
      return this.element(pointer, this.constant(Type.I32, index));
    return this.unary(Op.Member, this.pointerToPart(pointer, index), pointer, index);
  }

  element(pointer: NodeId, index: NodeId): NodeId {
    return this.binary(Op.Element, this.pointerToPart(pointer, 0), pointer, index);
  }

  load(pointer: NodeId): NodeId {
    return this.unary(Op.Load, this.pointee(pointer), pointer);
  }

  store(pointer: NodeId, value: NodeId): NodeId {
    return this.binary(Op.Store, Type.Void, pointer, value);
  }

  /** An `if` without an else, whose arm ends in `jump`. It may stand in code that is being copied. */
  onlyIf(condition: NodeId, jump: Op, operands: NodeId[] = [], before?: () => void): void {
    this.unary(Op.If, Type.Void, condition);
    before?.();
    this.emit(jump, Type.Void, operands);
    for (const rest of [Op.Else, Op.Exit, Op.End]) this.emit(rest, Type.Void);
  }

  /** Closes a function that has one block. */
  endFunction(result?: NodeId): void {
    this.emit(Op.Return, Type.Void, result === undefined ? [] : [result]);
    this.emit(Op.End, Type.Void);
  }

  private pointerToPart(pointer: NodeId, index: number): Type {
    const { element, space, access } = this.types.get(this.type(pointer)) as PointerType;
    return this.types.pointer(this.types.elementOf(element, index), space, access);
  }
}
