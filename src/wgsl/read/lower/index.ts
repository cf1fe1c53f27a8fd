// Turns a module that has passed the checker into IR.

import { Op } from '../../../../assembly/shared/ops';
import { Type } from '../../../../assembly/shared/types';
import { mapped } from '../../../ir/lists';
import type { Module } from '../../../ir/module';
import { NO_NODE } from '../../../ir/node';
import { type Checker, type Declaration, type EntryPoint, Role } from '../check/checker';
import { NONE, Syntax } from '../parse/tree';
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
  for (const declaration of c.ordered) {
    const isWanted = declaration.visit === reached || c.entryPoints.length === 0;
    if (isWanted && kinds[declaration.node] === Syntax.Function) lowerFunction(l, declaration);
  }
  for (const entryPoint of c.entryPoints) lowerEntryPoint(l, entryPoint);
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
  l.inFunction = true;
  lowerStatement(l, tree.third[node]);
  l.inFunction = false;
  l.at(node).end();
}

function lowerEntryPoint(l: Lowering, { declaration, workgroupSize, subgroupSize, reach }: EntryPoint): void {
  const { tree, results } = l;
  const { node, stage } = declaration;
  const [x, y, z] = workgroupSize;
  const sizes = [x, y, z, subgroupSize].map((size) => (size ? lowerExpression(l, size) : NO_NODE));
  const globals = reach.filter((used) => tree.kinds[used.node] === Syntax.Var).map((used) => results[used.node]);
  const operands = [results[node], ...sizes].concat(globals.sort((a, b) => a - b));
  l.at(node).declare(Op.EntryPoint, Type.Void, tree.name(node), { stage }, operands);
}
