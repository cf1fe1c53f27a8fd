import { has, Op, Ordering, Scope, Trait } from '../../../../assembly/shared/ops';
import { columnOf, columnsOf, isMatrix, isScalar, isVector, lanesOf, Type } from '../../../../assembly/shared/types';
import { listOf } from '../../../ir/lists';
import type { NodeId } from '../../../ir/node';
import { Mark, Phase, Role } from '../check/checker';
import { BARRIERS } from '../check/signatures';
import { secondMemberOp } from '../check/values';
import { Token } from '../parse/tokens';
import { type Node, Syntax } from '../parse/tree';
import type { Lowering } from './lowering';

/** Emits an expression's nodes in their order, which is the order of evaluation. */
export function lowerExpression(l: Lowering, root: Node): NodeId {
  const { tree, results, builder } = l;
  const { phases, marks } = l.checker;
  if (phases[root] === Phase.Const) return l.operand(root);
  for (let node = tree.earliest(root); node <= root; node++) {
    if (tree.kinds[node] === Syntax.ShortCircuit) {
      if (marks[node] & Mark.Skips) {
        results[tree.second[node]] = l.operand(tree.first[node]);
        node = tree.second[node];
      } else if (branches(l, tree.second[node])) beginShortCircuit(l, node);
    } else if (phases[node] !== Phase.Const) {
      l.at(node);
      const result = lowerNode(l, node);
      results[node] = marks[node] & Mark.Loaded ? builder.unary(Op.Load, l.typeOf(node), result) : result;
    }
  }
  return results[root];
}

function lowerNode(l: Lowering, node: Node): NodeId {
  const { tree, builder, checker: c } = l;
  const first = tree.first[node];
  const op: Op = c.ops[node];
  switch (tree.kinds[node]) {
    case Syntax.Name:
      return l.results[tree.third[node]];
    case Syntax.Member:
      return lowerMember(l, node, l.operand(first));
    case Syntax.Index: {
      const index = tree.second[node];
      const base = l.operand(first);
      if (c.roles[node] === Role.Reference)
        return builder.binary(Op.Element, l.pointerType(node), base, l.operand(index));
      if (c.phases[index] === Phase.Const)
        return builder.unary(Op.Extract, l.typeOf(node), base, c.values[index] as number);
      return builder.binary(Op.Index, l.typeOf(node), base, l.operand(index));
    }
    case Syntax.Unary:
      return op === Op.None ? l.operand(first) : builder.unary(op, c.types[node], l.operand(first));
    case Syntax.Call:
      return lowerCall(l, node, op);
    default:
      if (tree.kinds[node] === Syntax.Logical && branches(l, node)) return endShortCircuit(l, node);
      return builder.binary(op, c.types[node], l.operand(first), l.operand(tree.second[node]));
  }
}

/** The type of the vector or struct behind a reference or pointer. */
const pointee = (l: Lowering, pointer: NodeId): Type => l.builder.types.elementOf(l.builder.type(pointer));

function lowerMember(l: Lowering, node: Node, base: NodeId): NodeId {
  const { builder, checker: c } = l;
  const detail = c.details[node];
  if (c.roles[node] === Role.Reference) {
    const type = l.pointerType(node);
    if (!isVector(pointee(l, base))) return builder.unary(Op.Member, type, base, detail);
    return builder.binary(Op.Element, type, base, builder.constant(Type.I32, detail));
  }
  const composite = c.marks[node] & Mark.ReadsBase ? builder.unary(Op.Load, pointee(l, base), base) : base;
  return builder.unary(c.ops[node] || Op.Extract, l.typeOf(node), composite, detail);
}

const branches = (l: Lowering, logical: Node): boolean => l.inFunction && l.checker.phases[logical] !== Phase.Const;

function beginShortCircuit(l: Lowering, node: Node): void {
  const builder = l.at(node);
  builder.beginIf(l.operand(l.tree.first[node]));
  if (l.tree.data[node] === Token.AndAnd) return;
  builder.jump(Op.Exit, [builder.constant(Type.Bool, 1)]);
  builder.beginElse();
}

function endShortCircuit(l: Lowering, node: Node): NodeId {
  const { builder } = l;
  builder.jump(Op.Exit, [l.operand(l.tree.second[node])]);
  if (l.tree.data[node] === Token.AndAnd) {
    builder.beginElse();
    builder.jump(Op.Exit, [builder.constant(Type.Bool, 0)]);
  }
  builder.end();
  return builder.emit(Op.Phi, Type.Bool);
}

function lowerCall(l: Lowering, call: Node, op: Op): NodeId {
  const { tree, builder, checker: c } = l;
  const type = l.typeOf(call);
  const operands: NodeId[] = op === Op.Call ? [l.results[tree.third[tree.first[call]]]] : [];
  let argument = tree.second[call];
  let immediate = 0;
  if (op === Op.TextureGather && isScalar(c.types[argument])) {
    immediate = c.values[argument] as number;
    argument = tree.next[argument];
  }
  for (; argument; argument = tree.next[argument]) operands.push(l.operand(argument));

  if (op === Op.None) return operands[0];
  if (op === Op.Barrier)
    return builder.barrier(
      Scope.Workgroup,
      Scope.Workgroup,
      Ordering.AcquireRelease | BARRIERS[tree.name(tree.first[call])],
    );
  if (isMatrix(type) && (op === Op.Convert || op === Op.Construct)) return lowerMatrix(l, op, type, operands);
  const secondOp = secondMemberOp(op);
  if (secondOp !== Op.None) {
    const first = builder.emit(op, builder.types.elementOf(type, 0), operands);
    const second = builder.unary(
      secondOp,
      builder.types.elementOf(type, 1),
      secondOp === Op.AtomicExchanged ? first : operands[0],
    );
    return builder.binary(Op.Construct, type, first, second);
  }
  if (has(op, Trait.Convergent)) builder.flags = c.details[call];
  const result = builder.emit(op, type, operands, immediate);
  l.at(call);
  return result;
}

function lowerMatrix({ builder }: Lowering, op: Op, type: Type, operands: NodeId[]): NodeId {
  const column = columnOf(type);
  const rows = lanesOf(type);
  const from = builder.type(operands[0]);
  const columns = listOf(columnsOf(type), (i) => {
    if (op === Op.Convert) return builder.unary(op, column, builder.unary(Op.Extract, columnOf(from), operands[0], i));
    return isScalar(from) ? builder.emit(op, column, operands.slice(i * rows, (i + 1) * rows)) : operands[i];
  });
  return builder.emit(Op.Construct, type, columns);
}
