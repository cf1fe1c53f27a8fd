// Turns a module that has passed the checker into IR.

import { Op } from '../../../../assembly/shared/ops';
import { Access, Space, Type } from '../../../../assembly/shared/types';
import type { Attributes } from '../../../ir/attributes';
import { mapped } from '../../../ir/lists';
import type { Module } from '../../../ir/module';
import { NO_NODE, type NodeId } from '../../../ir/node';
import { type Checker, type Declaration, type EntryPoint, Role } from '../check/checker';
import { NONE, type Node, Syntax } from '../parse/tree';
import { lowerExpression } from './expressions';
import { Lowering } from './lowering';
import { lowerStatement } from './statements';

export function lower(c: Checker): Module {
  const l = new Lowering(c);
  const { kinds } = c.tree;
  const reached = ++c.visit;
  for (const { reach } of c.entryPoints) for (const declaration of reach) declaration.visit = reached;

  for (const declaration of c.ordered) {
    if (kinds[declaration.node] === Syntax.Var || kinds[declaration.node] === Syntax.Override)
      lowerVariable(l, declaration);
  }
  const stageVariables = new Map<Declaration, NodeId[]>();
  for (const declaration of c.ordered) {
    const isWanted = declaration.visit === reached || c.entryPoints.length === 0;
    if (!isWanted || kinds[declaration.node] !== Syntax.Function) continue;
    if (declaration.stage === undefined) lowerFunction(l, declaration);
    else stageVariables.set(declaration, lowerEntryFunction(l, declaration));
  }
  for (const entryPoint of c.entryPoints)
    lowerEntryPoint(l, entryPoint, stageVariables.get(entryPoint.declaration) ?? []);
  return l.builder.finish();
}

function lowerVariable(l: Lowering, { node, attributes, pipelineErrors }: Declaration): void {
  const { tree } = l;
  const type = l.checker.roles[node] === Role.Reference ? l.pointerType(node) : l.typeOf(node);
  // An initialiser that fails for the given overrides is one that no entry point uses. Folded, it would fail at once.
  const initial =
    tree.second[node] === NONE || pipelineErrors.length > 0 ? [] : [lowerExpression(l, tree.second[node])];
  const op = tree.kinds[node] === Syntax.Var ? Op.Global : Op.Override;
  l.results[node] = l.at(node).declare(op, type, tree.name(node), attributes, initial);
}

function lowerFunction(l: Lowering, { node, attributes, parameters }: Declaration): void {
  const { tree, results } = l;
  // Before the function, since a type may bring an override expression.
  const types = mapped(parameters, (parameter) => l.typeOf(parameter.node));
  results[node] = l.at(node).beginFunction(tree.name(node), l.typeOf(node), attributes);
  parameters.forEach(({ node, attributes }, index) => {
    results[node] = l.at(node).declare(Op.Param, types[index], tree.name(node), attributes);
  });
  lowerBody(l, node);
}

/** Its parameters and its result are variables: see "Stage inputs and outputs" in docs/ir.md. Returns those. */
function lowerEntryFunction(l: Lowering, { node, attributes, parameters }: Declaration): NodeId[] {
  const { tree, results, builder } = l;
  const variable = (at: Node, name: string, space: Space, access: Access, own: Attributes): NodeId => {
    const type = builder.types.pointer(l.typeOf(at), space, access);
    return l.at(at).declare(Op.Global, type, name, { ...own, parameter: 1 });
  };
  const inputs = mapped(parameters, (each) =>
    variable(each.node, tree.name(each.node), Space.Input, Access.Read, each.attributes),
  );
  if (l.typeOf(node) !== Type.Void) l.output = variable(node, '', Space.Output, Access.ReadWrite, attributes);
  results[node] = l.at(node).beginFunction(tree.name(node), Type.Void);
  parameters.forEach(({ node }, index) => {
    results[node] = builder.name(l.at(node).unary(Op.Load, l.typeOf(node), inputs[index]), tree.name(node));
  });
  lowerBody(l, node);
  const variables = l.output ? [...inputs, l.output] : inputs;
  l.output = NO_NODE;
  return variables;
}

function lowerBody(l: Lowering, fn: Node): void {
  l.inFunction = true;
  lowerStatement(l, l.tree.third[fn]);
  l.inFunction = false;
  l.at(fn).end();
}

function lowerEntryPoint(
  l: Lowering,
  { declaration, workgroupSize, subgroupSize, reach }: EntryPoint,
  stageVariables: NodeId[],
): void {
  const { tree, results } = l;
  const { node, stage } = declaration;
  const [x, y, z] = workgroupSize;
  const sizes = [x, y, z, subgroupSize].map((size) => (size ? lowerExpression(l, size) : NO_NODE));
  const globals = reach.filter((used) => tree.kinds[used.node] === Syntax.Var).map((used) => results[used.node]);
  const operands = [results[node], ...sizes].concat(
    globals.sort((a, b) => a - b),
    stageVariables,
  );
  l.at(node).declare(Op.EntryPoint, Type.Void, tree.name(node), { stage }, operands);
}
