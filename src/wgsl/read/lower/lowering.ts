// The state of lowering, and the translation of the checker's types and constants.

import { Flag } from '../../../../assembly/shared/stream';
import { Kind, Type } from '../../../../assembly/shared/types';
import { ConstantEmitter } from '../../../constants/emit';
import type { Value } from '../../../constants/value';
import { CodeBuilder } from '../../../ir/code-builder';
import { mapped } from '../../../ir/lists';
import { NO_NODE, type NodeId, packSpan } from '../../../ir/node';
import { TypeTable } from '../../../ir/types';
import { accessOf, type Checker, Phase, spaceOf } from '../check/checker';
import { type Node, Syntax, type Tree } from '../parse/tree';
import { lowerExpression } from './expressions';

export class Lowering {
  readonly tree: Tree;
  readonly builder: CodeBuilder;
  /** What each expression or declaration became. A reference becomes a pointer, or once it is loaded a value. */
  readonly results: Int32Array;
  /** Outside a function there is no control flow. */
  inFunction = false;
  /** In an entry point's function, the variable that takes its result. */
  output = NO_NODE;
  /** The module gets only the types that it uses, and none that is abstract. */
  private readonly types: Type[] = [];
  private readonly constants: ConstantEmitter;

  constructor(readonly checker: Checker) {
    this.tree = checker.tree;
    this.builder = new CodeBuilder(new TypeTable(), 5 * this.tree.count + 64);
    this.constants = new ConstantEmitter(this.builder);
    this.results = new Int32Array(this.tree.count);
  }

  /** Stamps what follows with the node's place in the source. */
  at(node: Node): CodeBuilder {
    this.builder.span = packSpan(this.tree.starts[node], this.tree.ends[node]);
    this.builder.flags = Flag.None;
    return this.builder;
  }

  typeOf(node: Node): Type {
    return this.type(this.checker.types[node]);
  }

  /** A pointer to `element`, in the memory that a reference is in. */
  pointerType(reference: Node, element = this.typeOf(reference)): Type {
    const view = this.checker.views[reference];
    return this.builder.types.pointer(element, spaceOf(view), accessOf(view));
  }

  /** The result of an expression that has been lowered. A constant is only emitted here, where it is needed. */
  operand(node: Node): NodeId {
    const { checker, tree } = this;
    if (checker.phases[node] !== Phase.Const) return this.results[node];
    const constant = this.constants.emit(this.typeOf(node), checker.values[node] as Value);
    const isGlobal = tree.kinds[node] === Syntax.Name && checker.ordinals[tree.third[node]] !== 0;
    return isGlobal ? this.builder.name(constant, tree.name(node)) : constant;
  }

  type(type: Type): Type {
    if (type < Type.FirstInTable) return type;
    this.types[type] ??= this.translate(type);
    return this.types[type];
  }

  private translate(type: Type): Type {
    const { types } = this.builder;
    const info = this.checker.table.rows[type - Type.FirstInTable];
    switch (info.kind) {
      case Kind.Array: {
        const length = info.lengthNode && (this.results[info.lengthNode] || lowerExpression(this, info.lengthNode));
        return types.array(this.type(info.element), info.length, length || NO_NODE);
      }
      case Kind.Struct: {
        const members = mapped(info.members, (member) => ({ ...member, type: this.type(member.type) }));
        return types.add({ ...info, name: info.name.replace(/^__/, ''), members });
      }
      case Kind.Pointer:
        return types.pointer(this.type(info.element), info.space, info.access);
      case Kind.Atomic:
        return types.atomic(info.element);
      case Kind.Texture:
        return types.texture(info);
      default:
        return types.sampler(info.comparison);
    }
  }
}
