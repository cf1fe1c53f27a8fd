// `var`, `let`, `const` and `override`, at either scope.

import { attributeOr, hasAttribute, withAttribute } from '../../../ir/attributes';
import { wideConstant } from '../../../ir/constants';
import { constantOf, floatConstant } from '../../../ir/evaluate/expressions';
import { immediateOf, NONE } from '../../../ir/nodes';
import { Attribute } from '../../../shared/attributes';
import { Op } from '../../../shared/ops';
import { Access, isInteger, isScalar, Space, Type } from '../../../shared/types';
import { Overriding, WgslQuery } from '../../../shared/wgsl-request';
import { Role, Syntax } from '../../../shared/wgsl-syntax';
import { ask } from '../../../support/host';
import { draft, Name } from '../../../support/names';
import { Message, reject } from '../errors';
import {
  attributeLists,
  calleeOf,
  data,
  details,
  first,
  kinds,
  Node,
  next,
  roles,
  roots,
  second,
  third,
  types,
  Value,
  values,
} from '../tree';
import { readAttributes, Site } from './attributes';
import { rejectValue } from './evaluation';
import { checkExpression, checkType } from './expressions';
import { copyFacts, Phase, setReference, setValue } from './facts';
import { recall, Topic } from './memo';
import { current, isGlobal, overriding } from './module';
import { accessIn, asSpace, checkStoreType } from './names';
import { asValue, concretize, convertTo, requirePhase } from './operands';
import { Holds, holds } from './types';

/** The type that a declaration states, or else that of its initialiser. */
function effectiveType(node: Node): Type {
  const stated = first[node] === NONE ? Type.Void : checkType(first[node]);
  const initialiser = second[node];
  if (initialiser === NONE) return stated || reject(node, Message.NeedsTypeOrValue, node);
  checkExpression(initialiser);
  if (stated === Type.Void) return kinds[node] === Syntax.Const ? asValue(initialiser) : concretize(initialiser);
  convertTo(initialiser, stated, Message.TheInitialiser);
  return stated;
}

/** The type that a declaration states, or else that of the constructor or the function that its initialiser calls. */
function evidentType(node: Node): Type {
  if (first[node] !== NONE) return roles[first[node]] === Role.Type ? types[first[node]] : Type.Void;
  const call = second[node];
  if (kinds[call] !== Syntax.Call) return Type.Void;
  if (roles[first[call]] === Role.Function) return types[calleeOf(call)];
  return roles[first[call]] === Role.Type ? types[first[call]] : Type.Void;
}

/** For an editor: a declaration whose initialiser is at fault may still show its type. */
export function takeStatedType(node: Node): void {
  const isValue = kinds[node] >= Syntax.Var && kinds[node] <= Syntax.Override;
  if (!isValue || roles[node] !== Role.Failed) return;
  const type = evidentType(node);
  if (type === Type.Void) return;
  roots[node] = node;
  if (kinds[node] === Syntax.Var) setReference(node, type, Space.Function, Access.ReadWrite);
  else setValue(node, type, Phase.Runtime);
}

export function checkConst(node: Node): void {
  effectiveType(node);
  requirePhase(second[node], Phase.Const, Message.TheConstInitialiser);
  copyFacts(node, second[node]);
}

export function checkLet(node: Node): void {
  const type = effectiveType(node);
  if (holds(type, Holds.Opaque)) copyFacts(node, second[node]);
  setValue(node, type, Phase.Runtime);
}

export function checkVar(node: Node): void {
  const spaceNode = third[node];
  const accessNode = next[spaceNode];
  for (let word = spaceNode; word !== NONE; word = next[word]) checkExpression(word);
  if (next[accessNode] !== NONE) reject(next[accessNode], Message.LongVarTemplate);
  const type = effectiveType(node);
  const isHandle = isGlobal(node) && spaceNode === NONE && holds(type, Holds.Handle);
  const space = spaceNode === NONE ? Space.Function : asSpace(spaceNode);

  roots[node] = node;
  if (isHandle) setValue(node, type, Phase.Runtime);
  else {
    if (isGlobal(node) === (space === Space.Function))
      reject(spaceNode || node, isGlobal(node) ? Message.NeedsAddressSpace : Message.NeedsModuleScope, spaceNode);
    const access = accessIn(space, accessNode);
    checkStoreType(first[node] || node, type, space, access, 0);
    setReference(node, type, space, access);
  }
  if (isGlobal(node)) checkGlobalVar(node, isHandle || space === Space.Uniform || space === Space.Storage, space);
}

function checkGlobalVar(node: Node, isResource: bool, space: Space): void {
  const initialiser = second[node];
  if (initialiser !== NONE && space !== Space.Private) reject(initialiser, Message.StrayInitialiser);
  requirePhase(initialiser, Phase.Override, Message.TheInitialiser);
  const set = readAttributes(attributeLists[node], isResource ? Site.Resource : Site.Other);
  if (isResource && !(hasAttribute(set, Attribute.Group) && hasAttribute(set, Attribute.Binding)))
    reject(node, Message.NeedsBinding, node);
  details[node] = set;
}

export function checkOverride(node: Node): void {
  const type = effectiveType(node);
  const initialiser = second[node];
  if (!isScalar(type)) reject(node, Message.CompositeOverride, type);
  requirePhase(initialiser, Phase.Override, Message.TheInitialiser);
  setValue(node, type, Phase.Override);
  details[node] = readAttributes(attributeLists[node], Site.Override);

  const byName = recall(Topic.Given, data[node]);
  const byId = recall(Topic.Given, idOf(node));
  if (byName !== 0 && byId !== 0) reject(node, Message.GivenTwice, node);
  if (byName + byId !== 0) {
    const key = byName + byId - 1;
    values[node] = pipelineConstant(type, ask(WgslQuery.OverrideValue, key, 0, 0));
    if (values[node] === NONE) reject(node, Message.UnfitValue, node, type, key);
    details[node] = withAttribute(details[node], Attribute.Value, immediateOf(values[node]));
    // Its initialiser is not evaluated.
    current.deferred = [];
  } else if (overriding === Overriding.All) {
    values[node] = values[initialiser];
    if (initialiser === NONE) rejectValue(node, Phase.Override, Message.NeedsValue, node);
  }
}

/** An override's `@id` in decimal, which is a key for it just as its name is, or else -1. */
export function idOf(node: Node): Name {
  const id = attributeOr(details[node], Attribute.Id, -1);
  return id < 0 ? id : draft().number(id).intern();
}

/** Converts as WebGPU does: an integer is truncated, and nothing may be out of range. Gives `NONE` if it is. */
function pipelineConstant(type: Type, given: f64): Value {
  if (!isFinite(given)) return NONE;
  const exact = isInteger(type) ? wideConstant(Type.AbstractInt, <i64>given) : floatConstant(Type.AbstractFloat, given);
  return constantOf(Op.Convert, type, exact);
}
