// Copies stretches of the tape into the IR.

import { MAX_OPERATIONS } from '../../../../assembly/shared/limits';
import { has, Op, Trait } from '../../../../assembly/shared/ops';
import { Flag } from '../../../../assembly/shared/stream';
import { Access, isFloat, isInteger, Kind, Space, scalarOf, Type } from '../../../../assembly/shared/types';
import { ConstantEmitter } from '../../../constants/emit';
import { CodeBuilder } from '../../../ir/code-builder';
import { listOf } from '../../../ir/lists';
import { NO_NODE, type NodeId } from '../../../ir/node';
import type { PointerType } from '../../../ir/types';
import type { Checker } from '../check/checker';
import { flagOf, type Node, Precision, type Run, type Tape, type Variable } from '../program';

export class Lowering {
  readonly tape: Tape;
  readonly builder: CodeBuilder;
  /** What each node became. A variable that needs no memory is its value, and so is any part of it. */
  readonly results: Int32Array;
  /** By function. */
  readonly functions: NodeId[] = [];
  /** Of the function that is being built. */
  result = Type.Void;
  private readonly constants: ConstantEmitter;
  private copiedParts = 0;

  constructor(readonly c: Checker) {
    this.tape = c.tape;
    this.builder = new CodeBuilder(c.types.table, 6 * c.tape.count + 256);
    this.results = new Int32Array(c.tape.count);
    this.constants = new ConstantEmitter(this.builder);
  }

  /** Stamps what follows with the tokens' place in the source, and with a precision. */
  between(first: number, last: number, precision = Precision.None): CodeBuilder {
    this.builder.span = this.c.spanBetween(first, last);
    this.builder.flags = flagOf(precision);
    return this.builder;
  }

  at(node: Node): CodeBuilder {
    const { tape } = this;
    return this.between(tape.firstToken(node), tape.lastToken(node), tape.precision(node));
  }

  /** A constant is only emitted here, where it is needed. */
  operand(node: Node): NodeId {
    const { tape } = this;
    const value = tape.folded(node);
    if (value === undefined) return this.results[node];
    const constant = this.constants.emit(tape.type(node), value);
    const symbol = tape.op(node) === Op.Const ? tape.immediate(node) : 0;
    return symbol ? this.builder.name(constant, this.c.names[symbol]) : constant;
  }

  /** Gives the run's value, if it has one. */
  run({ from, to, value }: Run): NodeId {
    const { tape, builder, results } = this;
    this.settlePrecisions(from, to);
    for (let node = from; node < to && builder.reachable; node++) {
      const op = tape.op(node);
      if (op === Op.None || op === Op.Global || op === Op.Override || tape.folded(node) !== undefined) continue;
      this.at(node);
      results[node] = this.lower(node, op, tape.type(node));
    }
    builder.flags = Flag.None;
    return this.operand(value);
  }

  local(name: string, initial: NodeId): NodeId {
    const { builder } = this;
    const type = builder.types.pointer(builder.type(initial), Space.Function, Access.ReadWrite);
    return builder.name(builder.unary(Op.Local, type, initial), name);
  }

  /** A function that gives no value where it should gives zero. */
  returnNothing(): void {
    this.builder.jump(Op.Return, this.result === Type.Void ? [] : [this.builder.zero(this.result)]);
  }

  /** An operation whose operands have no precision takes that of its consumer. */
  private settlePrecisions(from: Node, to: Node): void {
    const { tape } = this;
    for (let node = to - 1; node >= from; node--) {
      const precision = tape.precision(node);
      if (precision === Precision.None || has(tape.op(node), Trait.Texture) || tape.op(node) === Op.Call) continue;
      const scalar = scalarOf(tape.type(node));
      for (let i = tape.operandCount(node) - 1; i >= 0; i--) {
        const operand = tape.operand(node, i);
        const own = scalarOf(tape.type(operand));
        if (tape.precision(operand) === Precision.None && own > Type.Bool && (own === scalar || scalar <= Type.Bool))
          tape.setPrecision(operand, precision);
      }
    }
  }

  private lower(node: Node, op: Op, type: Type): NodeId {
    const { tape, builder } = this;
    const count = tape.operandCount(node);
    const first = count > 0 ? this.operand(tape.operand(node)) : NO_NODE;
    if (this.c.isExact) builder.flags |= Flag.Exact;
    switch (op) {
      case Op.Load:
        return this.pointerOf(first) ? this.load(first, type) : first;
      case Op.Member:
      case Op.Element:
        return this.narrow(node, op, first);
      case Op.Store:
        // A constant that an array's length has fixed is no longer a variable.
        if (this.pointerOf(first)) this.store(first, this.operand(tape.operand(node, 1)));
        return NO_NODE;
      case Op.Local:
        return this.declare(this.c.variables[tape.immediate(node)], first || builder.zero(type));
      case Op.Convert:
        if (tape.type(tape.operand(node)) === type) return first;
        if (isInteger(type) && isFloat(builder.type(first))) builder.flags |= Flag.Unguarded;
        break;
      case Op.If:
        builder.beginIf(first);
        return NO_NODE;
      case Op.Else:
        this.exit(first, type);
        builder.beginElse();
        return NO_NODE;
      case Op.Phi:
        this.exit(first, type);
        builder.end();
        return type === Type.Void ? NO_NODE : builder.emit(op, type);
      case Op.Break:
      case Op.Continue:
      case Op.Return:
        if (op === Op.Return && count === 0) this.returnNothing();
        else builder.jump(op, count > 0 ? [first] : undefined);
        return NO_NODE;
      case Op.Div:
      case Op.Rem:
        if (isInteger(type)) builder.flags |= Flag.Unguarded;
        break;
      case Op.Index:
      case Op.ShiftLeft:
      case Op.ShiftRight:
      case Op.TextureLoad:
        builder.flags |= Flag.Unguarded;
    }
    if (has(op, Trait.Derivative | Trait.Subgroup)) builder.flags |= Flag.FilterOff;
    const operands = op === Op.Call ? [this.functions[tape.immediate(node)]] : [];
    for (let i = 0; i < count; i++) operands.push(i === 0 ? first : this.operand(tape.operand(node, i)));
    return builder.emit(op, type, operands, op === Op.Call ? 0 : tape.immediate(node));
  }

  private declare(variable: Variable, initial: NodeId): NodeId {
    const { builder } = this;
    if (!variable.isWritten) return builder.name(initial, variable.name);
    if (!variable.isHoisted) return this.local(variable.name, initial);
    builder.binary(Op.Store, Type.Void, this.results[variable.node], initial);
    return this.results[variable.node];
  }

  private exit(value: NodeId, type: Type): void {
    const { builder } = this;
    if (type === Type.Void) return;
    builder.jump(Op.Exit, [builder.type(value) === type ? value : builder.unary(Op.Convert, type, value)]);
  }

  private pointerOf(value: NodeId): PointerType | undefined {
    const info = this.builder.types.get(this.builder.type(value));
    return info.kind === Kind.Pointer ? info : undefined;
  }

  private narrow(node: Node, op: Op, base: NodeId): NodeId {
    const { tape, builder } = this;
    const index = tape.operand(node, 1);
    const position = op === Op.Member ? tape.immediate(node) : (tape.folded(index) as number | undefined);
    if (position === undefined) builder.flags |= Flag.Unguarded;
    if (this.pointerOf(base)) return this.part(base, position ?? 0, op === Op.Member ? NO_NODE : this.operand(index));
    if (position !== undefined) return builder.unary(Op.Extract, tape.type(node), base, position);
    return builder.binary(Op.Index, tape.type(node), base, this.operand(index));
  }

  /** A pointer to a member or an element, whose type may be laid out for a block. */
  private part(base: NodeId, position: number, index = NO_NODE): NodeId {
    const { builder } = this;
    const { element: whole, space, access } = this.pointerOf(base) as PointerType;
    const type = builder.types.pointer(builder.types.elementOf(whole, position), space, access);
    if (builder.types.get(whole).kind === Kind.Struct) return builder.unary(Op.Member, type, base, position);
    return builder.binary(Op.Element, type, base, index || builder.constant(Type.I32, position));
  }

  private load(pointer: NodeId, type: Type): NodeId {
    const { builder } = this;
    if (this.pointerOf(pointer)?.element === type) return builder.unary(Op.Load, type, pointer);
    const parts = this.byParts(type, (i) => this.load(this.part(pointer, i), builder.types.elementOf(type, i)));
    return builder.emit(Op.Construct, type, parts);
  }

  private store(pointer: NodeId, value: NodeId): void {
    const { builder } = this;
    const type = builder.type(value);
    if (this.pointerOf(pointer)?.element === type) builder.binary(Op.Store, Type.Void, pointer, value);
    else
      this.byParts(type, (i) =>
        this.store(this.part(pointer, i), builder.unary(Op.Extract, builder.types.elementOf(type, i), value, i)),
      );
  }

  /** What is laid out for a block is copied a part at a time. */
  private byParts<Part>(type: Type, copy: (index: number) => Part): Part[] {
    const { c, builder } = this;
    const length = builder.types.countOf(type);
    const { flags } = builder;
    this.copiedParts += length;
    if (this.copiedParts > MAX_OPERATIONS >> 3) c.only(0).fail('limit', 'the shader copies too much to or from blocks');
    const parts = listOf(length, (i) => {
      if (c.types.kindOf(type) === Kind.Struct)
        builder.flags = (flags & ~Flag.Precision) | (c.types.membersOf(type)[i].attributes.precision ?? 0);
      return copy(i);
    });
    builder.flags = flags;
    return parts;
  }
}
