// Checks each module-scope declaration, after all that it uses.

import { AttributeName } from '../../../../build/generated/wgsl-vocabulary';
import { attributeOr, hasAttribute, NO_ATTRIBUTES, withAttribute } from '../../../ir/attributes';
import { alignOf, sizeOf } from '../../../ir/layout';
import { NONE } from '../../../ir/nodes';
import { kindOf, Member } from '../../../ir/type-table';
import { Attribute } from '../../../shared/attributes';
import { MAX_PARAMETERS, MAX_TYPE_BYTES } from '../../../shared/limits';
import { ReportKind } from '../../../shared/reading';
import { Kind, Type } from '../../../shared/types';
import { Role, Syntax } from '../../../shared/wgsl-syntax';
import { errorCount, report } from '../../../support/reporter';
import { Message, reject, reportRedeclaration } from '../errors';
import {
  attributeLists,
  data,
  details,
  ends,
  first,
  kinds,
  Node,
  next,
  roles,
  roots,
  second,
  third,
  types,
} from '../tree';
import { findAttribute, readAttributes, rejectAttribute, Site } from './attributes';
import { checkType } from './expressions';
import { Behavior, Phase, setValue } from './facts';
import { applyFilters } from './filters';
import { checkEntryPoint, checkLocations, checkStageValue } from './interface';
import { remember, Topic } from './memo';
import { current, NO_STAGE } from './module';
import { checkAssert, checkBody } from './statements';
import { Holds, holds, newStruct, rejectParts, withinLimits } from './types';
import { checkConst, checkOverride, checkVar } from './variables';

export function checkDeclaration(node: Node): i32 {
  const kind: Syntax = kinds[node];
  if (kind === Syntax.Function) checkFunction(node);
  else if (kind === Syntax.Var) checkVar(node);
  else if (kind === Syntax.Override) checkOverride(node);
  else {
    readAttributes(attributeLists[node], Site.Other);
    if (kind === Syntax.Const) checkConst(node);
    else if (kind === Syntax.Assert) checkAssert(node);
    else {
      types[node] = kind === Syntax.Alias ? checkType(first[node]) : checkStruct(node);
      roles[node] = Role.Type;
    }
  }
  return node;
}

function checkStruct(node: Node): Type {
  const members: Member[] = [];
  for (let field = first[node]; field !== NONE; field = next[field]) {
    const earlier = remember(field, Topic.Field, node, data[field]);
    if (earlier !== NONE) reportRedeclaration(field, earlier);
    checkField(field);
    members.push(new Member(data[field], types[field], details[field]));
  }
  checkLocations(node);
  const type = withinLimits(node, newStruct(data[node], members));
  remember(first[node], Topic.Fields, type);
  return type;
}

/** Checks the type of a field, parameter or result, which may not have these parts. */
function checkTypeOf(node: Node, barred: Holds, what: Message): Type {
  const type = checkType(first[node]);
  rejectParts(first[node], type, barred, what);
  types[node] = type;
  return type;
}

function checkField(field: Node): void {
  const type = checkTypeOf(field, Holds.Opaque | Holds.OverrideArray, Message.AStructMember);
  const isOpen = holds(type, Holds.RuntimeArray);
  if (isOpen && (next[field] !== NONE || kindOf(type) !== Kind.Array)) reject(field, Message.MisplacedRuntimeArray);
  const set = readAttributes(attributeLists[field], Site.Member);
  details[field] = set;
  if (set === NO_ATTRIBUTES) return;
  if (attributeOr(set, Attribute.Align, MAX_TYPE_BYTES) < alignOf(type))
    rejectAttribute(field, AttributeName.Align, Message.SmallAlignment, type, alignOf(type));
  if (isOpen && hasAttribute(set, Attribute.Size))
    rejectAttribute(field, AttributeName.Size, Message.SizedRuntimeArray);
  if (attributeOr(set, Attribute.Size, MAX_TYPE_BYTES) < sizeOf(type))
    rejectAttribute(field, AttributeName.Size, Message.SmallSize, type, sizeOf(type));
  checkStageValue(field);
}

function checkFunction(fn: Node): void {
  current.stage = attributeOr(readAttributes(attributeLists[fn], Site.Function), Attribute.Stage, NO_STAGE);
  const site = current.stage === NO_STAGE ? Site.PlainValue : Site.StageValue;
  for (let parameter = first[fn], count = 0; parameter !== NONE; parameter = next[parameter]) {
    if (count++ === MAX_PARAMETERS) reject(parameter, Message.ManyParameters);
    const type = checkTypeOf(parameter, Holds.Unsized | Holds.Atomic, Message.AParameter);
    setValue(parameter, type, Phase.Runtime);
    if (holds(type, Holds.Opaque)) roots[parameter] = parameter;
    details[parameter] = readAttributes(attributeLists[parameter], site);
  }
  const result = second[fn];
  if (result !== NONE) {
    types[fn] = checkTypeOf(result, Holds.Inconstructible, Message.AResult);
    details[result] = readAttributes(attributeLists[result], site);
    details[fn] = details[result];
  }
  const mustUse = findAttribute(fn, AttributeName.MustUse);
  if (mustUse !== NONE) {
    if (result === NONE) reject(mustUse, Message.StrayMustUse);
    details[fn] = withAttribute(details[fn], Attribute.MustUse);
  }
  roles[fn] = Role.Function;

  applyFilters(attributeLists[fn]);
  const body = third[fn];
  // A statement that was abandoned has no behavior to trust.
  if (checkBody(body) & Behavior.Next && result !== NONE && errorCount() === 0)
    report(ReportKind.Error, Message.MissingReturn, ends[body] - 1, ends[body], fn);
  checkEntryPoint(fn);
}
