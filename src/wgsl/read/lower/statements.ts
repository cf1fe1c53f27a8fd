import { Op } from '../../../../assembly/shared/ops';
import { Access, Space, scalarOf, Type, vectorOf } from '../../../../assembly/shared/types';
import { NO_NODE, type NodeId, packSwizzle } from '../../../ir/node';
import { swizzleChain, swizzledLanes } from '../check/assignments';
import { Behavior, Phase, Role } from '../check/checker';
import { NONE, type Node, Syntax } from '../parse/tree';
import { lowerExpression } from './expressions';
import type { Lowering } from './lowering';

/** Skips a statement that cannot be reached. A `break if` is left to its loop. */
export function lowerStatement(l: Lowering, node: Node): void {
  const { tree, builder } = l;
  if (!builder.reachable) return;
  const first = tree.first[node];
  const second = tree.second[node];
  switch (tree.kinds[node]) {
    case Syntax.Block:
      for (let child = first; child !== NONE; child = tree.next[child]) lowerStatement(l, child);
      break;
    case Syntax.Let:
      l.results[node] = builder.name(lowerExpression(l, second), tree.name(node));
      break;
    case Syntax.Var: {
      const initial = second === NONE ? builder.zero(l.typeOf(node)) : lowerExpression(l, second);
      l.results[node] = builder.name(l.at(node).unary(Op.Local, l.pointerType(node), initial), tree.name(node));
      break;
    }
    case Syntax.Assign:
      if (first === NONE) lowerForEffect(l, second);
      else if (l.checker.roles[first] === Role.Reference) lowerAssignment(l, node);
      else lowerSwizzleAssignment(l, node);
      break;
    case Syntax.CallStatement:
      lowerExpression(l, first);
      break;
    case Syntax.If:
      lowerIf(l, node);
      break;
    case Syntax.Switch:
      lowerSwitch(l, node);
      break;
    case Syntax.Loop:
      lowerLoop(l, node);
      break;
    case Syntax.Break:
      l.at(node).jump(Op.Break);
      break;
    case Syntax.Continue:
      l.at(node).jump(Op.Continue);
      break;
    case Syntax.Return: {
      const value = first === NONE ? [] : [lowerExpression(l, first)];
      if (l.output) l.at(node).binary(Op.Store, Type.Void, l.output, value[0]);
      l.at(node).jump(Op.Return, l.output ? [] : value);
      break;
    }
    case Syntax.Discard:
      l.at(node).emit(Op.Discard, Type.Void);
  }
}

function lowerForEffect(l: Lowering, expression: Node): void {
  if (l.checker.phases[expression] === Phase.Runtime) lowerExpression(l, expression);
}

/** The value to store, given the target's old one if the assignment is compound. */
function assignedValue(l: Lowering, node: Node, old: NodeId): NodeId {
  const type = l.typeOf(l.tree.first[node]);
  const value = l.tree.second[node];
  const operand = value === NONE ? l.builder.constant(type, 1) : lowerExpression(l, value);
  l.at(node);
  return old === NO_NODE ? operand : l.builder.binary(l.checker.ops[node], type, old, operand);
}

function lowerAssignment(l: Lowering, node: Node): void {
  const target = l.tree.first[node];
  storeThrough(l, node, lowerExpression(l, target));
}

function storeThrough(l: Lowering, node: Node, pointer: NodeId): void {
  const target = l.tree.first[node];
  const old = l.checker.ops[node] === Op.None ? NO_NODE : l.at(target).unary(Op.Load, l.typeOf(target), pointer);
  l.builder.binary(Op.Store, Type.Void, pointer, assignedValue(l, node, old));
}

/** Stores each component that the swizzle names. */
function lowerSwizzleAssignment(l: Lowering, node: Node): void {
  const { tree, builder, checker: c } = l;
  const target = tree.first[node];
  const chain = swizzleChain(c, target);
  const lanes = swizzledLanes(c, chain);
  const vector = lowerExpression(l, tree.first[chain[0]]);
  const type = c.types[target];
  const scalar = scalarOf(type);
  const indices = lanes.map((lane) => builder.constant(Type.I32, lane));
  const component = (index: NodeId) => builder.binary(Op.Element, l.pointerType(chain[0], scalar), vector, index);

  if (tree.kinds[target] === Syntax.Index) {
    const position = lowerExpression(l, tree.second[target]);
    const table = builder.composite(vectorOf(Type.I32, lanes.length), indices);
    storeThrough(l, node, component(l.at(target).binary(Op.Index, Type.I32, table, position)));
  } else if (lanes.length === 1) storeThrough(l, node, component(indices[0]));
  else {
    const whole = builder.types.elementOf(builder.type(vector));
    const isCompound = c.ops[node] !== Op.None;
    const old = isCompound
      ? l.at(target).unary(Op.Swizzle, type, builder.unary(Op.Load, whole, vector), packSwizzle(lanes))
      : NO_NODE;
    const value = assignedValue(l, node, old);
    if (type === whole) {
      // One store, so that the variable stays as uniform as the source says it is.
      const inverse = packSwizzle(lanes.map((_, lane) => lanes.indexOf(lane)));
      builder.binary(Op.Store, Type.Void, vector, builder.unary(Op.Swizzle, type, value, inverse));
      return;
    }
    for (const [lane, index] of indices.entries()) {
      builder.binary(Op.Store, Type.Void, component(index), builder.unary(Op.Extract, scalar, value, lane));
    }
  }
}

function beginIf(l: Lowering, condition: Node): void {
  const value = lowerExpression(l, condition);
  l.at(condition).beginIf(value);
}

function lowerIf(l: Lowering, node: Node): void {
  const { tree, builder } = l;
  let depth = 0;
  for (let clause = tree.first[node]; clause !== NONE; clause = tree.next[clause]) {
    if (depth > 0) builder.beginElse();
    if (tree.first[clause] !== NONE) {
      beginIf(l, tree.first[clause]);
      depth++;
    }
    lowerStatement(l, tree.second[clause]);
  }
  while (depth-- > 0) builder.end();
}

function lowerSwitch(l: Lowering, node: Node): void {
  const { tree, builder } = l;
  const selector = lowerExpression(l, tree.first[node]);
  // Nothing may stand between a switch and its first case, so the constants come first.
  const cases = tree.list(tree.second[node]).map((clause) => {
    const selectors = tree.list(tree.first[clause]);
    const values = selectors.filter((value) => tree.kinds[value] !== Syntax.Default).map((value) => l.operand(value));
    return { clause, values, isDefault: values.length < selectors.length };
  });
  l.at(node).beginSwitch(selector);
  for (const { clause, values, isDefault } of cases) {
    l.at(clause).beginCase(values, isDefault);
    lowerStatement(l, tree.second[clause]);
  }
  builder.end();
}

function lowerLoop(l: Lowering, node: Node): void {
  const { tree, builder } = l;
  const condition = tree.first[node];
  const body = tree.second[node];
  const continuing = tree.third[node];
  const last = tree.kinds[continuing] === Syntax.Block ? tree.list(tree.first[continuing]).pop() : NONE;
  const exitCondition = last && tree.kinds[last] === Syntax.BreakIf ? tree.first[last] : NONE;
  const leave = () => {
    builder.jump(Op.Break);
    builder.end();
  };

  // Nothing jumps out of a continuing part. Where a `continue` needs one, a flag takes `break if` to the loop's top.
  const needsFlag = exitCondition !== NONE && l.checker.details[body] & Behavior.Continue;
  const flagType = needsFlag ? builder.types.pointer(Type.Bool, Space.Function, Access.ReadWrite) : Type.Void;
  const flag = needsFlag
    ? builder.name(l.at(node).unary(Op.Local, flagType, builder.zero(Type.Bool)), 'done')
    : NO_NODE;
  l.at(node).beginLoop();
  if (flag !== NO_NODE) {
    builder.beginIf(builder.unary(Op.Load, Type.Bool, flag));
    leave();
  } else if (condition !== NONE) {
    beginIf(l, condition);
    builder.beginElse();
    leave();
  }
  lowerStatement(l, body);

  if (exitCondition === NONE || flag !== NO_NODE) builder.beginContinuing();
  if (continuing !== NONE) lowerStatement(l, continuing);
  if (exitCondition !== NONE && builder.reachable) {
    if (flag === NO_NODE) {
      beginIf(l, exitCondition);
      leave();
    } else builder.binary(Op.Store, Type.Void, flag, lowerExpression(l, exitCondition));
  }
  builder.end();
}
