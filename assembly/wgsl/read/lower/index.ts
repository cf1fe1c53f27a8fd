// Turns a module that has passed the checker into IR: every variable and override, and the functions that an entry point
// reaches, or all of them where there is none.

import { AttributeName } from '../../../../build/generated/wgsl-vocabulary';
import { beginModule, finishModule, named, openFunction } from '../../../ir/append';
import { Attributes, NO_ATTRIBUTES, setAttributes, withAttribute } from '../../../ir/attributes';
import { emitGathered, gathered, loaded } from '../../../ir/builder';
import { NONE, operand, setName } from '../../../ir/nodes';
import { pointerTo } from '../../../ir/type-table';
import { Attribute } from '../../../shared/attributes';
import { Op } from '../../../shared/ops';
import { Access, Space, Type } from '../../../shared/types';
import { Role, Syntax } from '../../../shared/wgsl-syntax';
import { NO_NAME } from '../../../support/names';
import { stableOrder } from '../../../text/stable-order';
import { findAttribute } from '../check/attributes';
import { pointerInto } from '../check/facts';
import { Declaration, entryPoints, isFunction, NO_STAGE, newVisit, ordered } from '../check/module';
import { listLibrary } from '../library';
import { data, details, first, kinds, Node, next, results, roles, second, Value } from '../tree';
import { locate, lowerExpression, setInBody } from './expressions';
import { lowerBody } from './statements';
import { restartTypes, typeAt } from './types';

export function lowerWgsl(): void {
  if (entryPoints.length === 0) listLibrary();
  restartTypes(lengthOfArray);
  beginModule();
  setInBody(false);
  const reached = newVisit();
  for (let at = 0; at < entryPoints.length; at++) {
    const reach = entryPoints[at].reach;
    for (let i = 0; i < reach.length; i++) reach[i].visit = reached;
  }
  for (let i = 0; i < ordered.length; i++) {
    const kind: Syntax = kinds[ordered[i].node];
    if (kind === Syntax.Var || kind === Syntax.Override) lowerVariable(ordered[i]);
  }
  for (let i = 0; i < ordered.length; i++) {
    const each = ordered[i];
    if (!isFunction(each) || (each.visit !== reached && entryPoints.length > 0)) continue;
    if (each.stage === NO_STAGE) lowerFunction(each.node);
    else lowerEntryFunction(each.node);
  }
  for (let i = 0; i < entryPoints.length; i++) lowerEntryPoint(entryPoints[i]);
  finishModule();
}

function lengthOfArray(length: Node): Value {
  return results[length] || lowerExpression(length);
}

/** Takes its name and place from the syntax, and its operands from `gathered`. */
function declareAt(node: Node, op: Op, type: Type, attributes: Attributes, operands: i32 = 0): Value {
  locate(node);
  const value = emitGathered(op, type, operands);
  setName(value, data[node]);
  setAttributes(value, attributes);
  return value;
}

function lowerVariable(variable: Declaration): void {
  const node = variable.node;
  const type = roles[node] === Role.Reference ? pointerInto(node, typeAt(node)) : typeAt(node);
  // An initialiser that fails for the given overrides is one that no entry point uses. Folded, it would fail at once.
  const isInitialised = second[node] !== NONE && variable.deferred.length === 0;
  if (isInitialised) gathered.push(lowerExpression(second[node]));
  const op = kinds[node] === Syntax.Var ? Op.Global : Op.Override;
  results[node] = declareAt(node, op, type, details[node], i32(isInitialised));
}

function lowerFunction(fn: Node): void {
  // Before the function, since a type may bring an override expression.
  for (let parameter = first[fn]; parameter !== NONE; parameter = next[parameter]) typeAt(parameter);
  locate(fn);
  results[fn] = openFunction(data[fn], typeAt(fn), details[fn]);
  for (let parameter = first[fn]; parameter !== NONE; parameter = next[parameter])
    results[parameter] = declareAt(parameter, Op.Param, typeAt(parameter), details[parameter]);
  lowerBody(fn, NONE);
}

/** Its parameters and its result are variables: see "Stage inputs and outputs" in docs/ir.md. */
function lowerEntryFunction(fn: Node): void {
  const result = second[fn];
  for (let parameter = first[fn]; parameter !== NONE; parameter = next[parameter])
    results[parameter] = stageVariable(parameter, Space.Input, Access.Read);
  if (result !== NONE) {
    results[result] = stageVariable(fn, Space.Output, Access.ReadWrite);
    setName(results[result], NO_NAME);
  }
  locate(fn);
  results[fn] = openFunction(data[fn], Type.Void);
  for (let parameter = first[fn]; parameter !== NONE; parameter = next[parameter]) {
    locate(parameter);
    results[parameter] = named(loaded(results[parameter]), data[parameter]);
  }
  lowerBody(fn, results[result]);
}

function stageVariable(node: Node, space: Space, access: Access): Value {
  const type = pointerTo(typeAt(node), space, access);
  return declareAt(node, Op.Global, type, withAttribute(details[node], Attribute.Parameter));
}

function lowerEntryPoint(entryPoint: Declaration): void {
  const fn = entryPoint.node;
  gathered.push(results[fn]);
  for (let size = first[findAttribute(fn, AttributeName.WorkgroupSize)], axis = 0; axis < 3; axis++, size = next[size])
    gatherSize(size);
  gatherSize(first[findAttribute(fn, AttributeName.SubgroupSize)]);

  const globals: Value[] = [];
  for (let i = 0; i < entryPoint.reach.length; i++)
    if (kinds[entryPoint.reach[i].node] === Syntax.Var) globals.push(results[entryPoint.reach[i].node]);
  const order = stableOrder(globals);
  for (let i = 0; i < order.length; i++) gathered.push(globals[order[i]]);
  for (let parameter = first[fn]; parameter !== NONE; parameter = next[parameter])
    gathered.push(operand(results[parameter], 0));
  if (second[fn] !== NONE) gathered.push(results[second[fn]]);
  const attributes = withAttribute(NO_ATTRIBUTES, Attribute.Stage, entryPoint.stage);
  declareAt(fn, Op.EntryPoint, Type.Void, attributes, gathered.length);
}

function gatherSize(size: Node): void {
  gathered.push(size === NONE ? NONE : lowerExpression(size));
}
