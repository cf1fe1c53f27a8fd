// The rules about everything that an entry point uses, and about the options that stand for a pipeline.

import { NO_ATTRIBUTES } from '../../../ir/attributes';
import { NONE } from '../../../ir/nodes';
import { Attribute, Stage } from '../../../shared/attributes';
import { Access, Space } from '../../../shared/types';
import { Overriding } from '../../../shared/wgsl-request';
import { Syntax } from '../../../shared/wgsl-syntax';
import { crossingWords } from '../../../support/crossing';
import { List } from '../../../support/list';
import { Name } from '../../../support/names';
import { addArgument, stop } from '../../../support/reporter';
import { complain, Message, relate } from '../errors';
import { data, details, first, kinds, Node, types } from '../tree';
import { accessAt, spaceAt } from './facts';
import { attributeAt } from './interface';
import { recall, remember, Topic } from './memo';
import {
  current,
  Declaration,
  DeferredField,
  declarations,
  enter,
  entryPoints,
  NO_STAGE,
  newVisit,
  overriding,
  recordOf,
  spend,
} from './module';
import { findUse, MAX_RELATED } from './order';
import { isWritableTexture } from './types';
import { idOf } from './variables';

/** Keeps the entry points with this name and stage, either of which may be -1 for any. */
export function checkPipelines(name: Name, stage: i32): void {
  checkOverrideKeys();
  for (let i = 0; i < declarations.length; i++) if (declarations[i].stage !== NO_STAGE) checkUses(declarations[i]);
  let isNameKnown = name < 0;
  let hasEntryPoints = false;
  for (let i = 0; i < declarations.length; i++) {
    const each = declarations[i];
    if (each.stage === NO_STAGE) continue;
    hasEntryPoints = true;
    if (name >= 0 && data[each.node] !== name) continue;
    isNameKnown = true;
    if (stage < 0 || each.stage === stage) entryPoints.push(each);
  }
  if (!isNameKnown) rejectEntryPoint(name, hasEntryPoints);
  if (overriding !== Overriding.None) {
    if (!hasEntryPoints) reportDeferred(declarations);
    for (let i = 0; i < entryPoints.length; i++) reportDeferred(entryPoints[i].reach);
  }
}

function rejectEntryPoint(name: Name, hasOthers: bool): void {
  complain(NONE, Message.UnknownEntryPoint, name, i32(hasOthers));
  for (let i = 0; i < declarations.length; i++)
    if (declarations[i].stage !== NO_STAGE) addArgument(data[declarations[i].node]);
  stop();
}

function reportDeferred(used: Declaration[]): void {
  for (let i = 0; i < used.length; i++) {
    const words = used[i].deferred;
    if (words.length > 0) used[i].deferred = [];
    for (let at = 0; at < words.length; at += DeferredField.Size) {
      complain(
        words[at + DeferredField.Place],
        words[at + DeferredField.Message],
        words[at + DeferredField.A],
        words[at + DeferredField.B],
        words[at + DeferredField.C],
      );
    }
  }
}

/** The names and IDs of all overrides. */
const keys = new List();

function checkOverrideKeys(): void {
  keys.clear();
  for (let i = 0; i < declarations.length; i++) {
    const node = declarations[i].node;
    if (kinds[node] !== Syntax.Override) continue;
    claimKey(node, data[node]);
    if (idOf(node) >= 0) claimKey(node, idOf(node));
  }
  for (let i = 0; i < crossingWords.length; i++) {
    if (recall(Topic.OverrideKey, crossingWords[i]) !== NONE) continue;
    complain(NONE, Message.UnknownOverride, crossingWords[i]);
    for (let key = 0; key < keys.length; key++) addArgument(keys[key]);
  }
}

function claimKey(node: Node, key: Name): void {
  keys.push(key);
  const earlier = remember(node, Topic.OverrideKey, key);
  if (earlier === NONE) return;
  complain(node, Message.RepeatedId, key);
  relate(earlier, Message.FirstUsedHere);
}

/** Fills an entry point's `reach`, breadth first, and holds each thing in it to the stage. */
function checkUses(entryPoint: Declaration): void {
  enter(entryPoint);
  const reach = entryPoint.reach;
  const visit = newVisit();
  reach.push(entryPoint);
  for (let at = 0; at < reach.length; at++) {
    const user = reach[at];
    spend(user.uses.length + 1);
    for (let i = 0; i < user.uses.length; i++) {
      const used = user.uses[i];
      if (used.visit === visit) continue;
      used.visit = visit;
      used.user = user;
      reach.push(used);
    }
    const culprit = user.barredBy[entryPoint.stage];
    if (culprit !== NONE) {
      // A call is known by its callee.
      complain(culprit, Message.BarredCode, entryPoint.stage, first[culprit] || culprit);
      addTrail(user);
    }
    if (kinds[user.node] === Syntax.Var) checkVariableUse(user.node);
  }
}

/** The message names each by its number. */
const enum Barred {
  Nothing,
  WorkgroupMemory,
  WritableBuffer,
  WritableTexture,
}

function barredFrom(stage: Stage, variable: Node): Barred {
  if (spaceAt(variable) === Space.Workgroup && stage !== Stage.Compute) return Barred.WorkgroupMemory;
  if (stage !== Stage.Vertex) return Barred.Nothing;
  if (spaceAt(variable) === Space.Storage && accessAt(variable) & Access.Write) return Barred.WritableBuffer;
  return isWritableTexture(types[variable]) ? Barred.WritableTexture : Barred.Nothing;
}

function checkVariableUse(variable: Node): void {
  const barred = barredFrom(current.stage, variable);
  if (barred !== Barred.Nothing) {
    complain(variable, Message.BarredMemory, current.stage, barred);
    addTrail(recordOf(variable));
  }
  // Only one of an entry point's variables may have each binding, and only one may be immediate.
  const isImmediate = spaceAt(variable) === Space.Immediate;
  if (!isImmediate && details[variable] === NO_ATTRIBUTES) return;
  const topic = isImmediate ? Topic.Immediate : Topic.Binding;
  const group = attributeAt(variable, Attribute.Group);
  const binding = attributeAt(variable, Attribute.Binding);
  // The table has the first variable to be in the place, for the last entry point that had one there.
  const rival = recall(topic, group, binding);
  if (rival === NONE || recordOf(rival).holder !== current) {
    remember(variable, topic, group, binding);
    recordOf(variable).holder = current;
    return;
  }
  complain(variable, isImmediate ? Message.SecondImmediate : Message.SharedBinding, current.node, group, binding);
  relate(rival, Message.OtherVariable);
  addTrail(recordOf(variable));
}

/** Adds the uses that lead from the current entry point to a declaration, the last first. */
function addTrail(used: Declaration): void {
  for (let count = 0; used !== current && count < MAX_RELATED; count++) {
    const user = changetype<Declaration>(used.user);
    relate(findUse(user, used), Message.UsedBy, user.node);
    used = user;
  }
}
