// What a text writer has to know before it moves anything: who uses each value, and how long its evaluation may be
// put off. One sweep forwards and one backwards.

import { depthChange, nextMarker } from '../../ir/control-flow';
import { refuse } from '../../ir/findings';
import { is, NONE, Node, next, operand, operandCount, opOf, previous, typeOf } from '../../ir/nodes';
import { accessOf, kindOf, spaceOf } from '../../ir/type-table';
import { Op, Trait } from '../../shared/ops';
import { TextProblem } from '../../shared/problems/text';
import { EntryOperand } from '../../shared/stream';
import { Access, Kind, Space } from '../../shared/types';
import { Conduct, factsOf, isLive, Memory, memoryAt, NEVER, precedes, resetFacts } from './facts';
import { branchOf } from './short-circuits';

/** The writers recurse. Only a chain of `else if` that could not be flattened comes near this. */
const MAX_WRITTEN_DEPTH = 1024;

export function survey(): void {
  resetFacts();
  findConduct();
  findUsesAndDeadlines();
}

function findConduct(): void {
  let fn = NONE;
  let loop = NONE;
  let lastOrdered = NONE;
  for (let node = next(NONE), position = 1, depth = 0; node !== NONE; node = next(node)) {
    const facts = factsOf(node);
    facts.position = position++;
    facts.loop = loop;
    facts.nextStore = NEVER;
    if (is(node, Trait.Access)) facts.root = factsOf(operand(node, 0)).root;
    if (is(node, Trait.Pure)) continue;
    depth += depthChange(node);
    if (depth > MAX_WRITTEN_DEPTH) refuse(TextProblem.TooDeep, node, MAX_WRITTEN_DEPTH);
    switch (opOf(node)) {
      case Op.Global:
      case Op.Param:
      case Op.Local:
        facts.root = node;
        facts.memory = <u8>memoryOf(node);
        break;
      case Op.Function:
        fn = node;
        break;
      case Op.Loop:
        loop = node;
        break;
      case Op.End:
        if (nextMarker(node) === loop) loop = factsOf(loop).loop;
        break;
      case Op.Phi:
        if (precedes(branchOf(node), lastOrdered)) facts.conduct = <u8>Conduct.Ordered;
        break;
      case Op.Call:
        facts.conduct = factsOf(operand(node, 0)).conduct;
        exposeArguments(node);
        break;
      default:
        facts.conduct = <u8>conductOf(node);
    }
    factsOf(fn).conduct |= facts.conduct;
    if (facts.conduct & Conduct.Ordered) lastOrdered = node;
  }
}

function memoryOf(declaration: Node): Memory {
  if (opOf(declaration) === Op.Local) return Memory.Own;
  const type = typeOf(declaration);
  const kind = kindOf(type);
  if ((kind !== Kind.Pointer && kind !== Kind.Texture) || accessOf(type) === Access.Read) return Memory.ReadOnly;
  const isPrivate = kind === Kind.Pointer && (spaceOf(type) === Space.Private || spaceOf(type) === Space.Output);
  return isPrivate && opOf(declaration) === Op.Global ? Memory.Private : Memory.Shared;
}

function exposeArguments(call: Node): void {
  for (let i = 1; i < operandCount(call); i++) {
    const argument = operand(call, i);
    if (memoryAt(argument) === Memory.Own) factsOf(factsOf(argument).root).memory = <u8>Memory.Private;
  }
}

function conductOf(node: Node): Conduct {
  const isSeenOutside = is(node, Trait.Reads | Trait.Writes) && memoryAt(operand(node, 0)) > Memory.Own;
  if (opOf(node) === Op.Store) return isSeenOutside ? Conduct.Writes : Conduct.None;
  if (is(node, Trait.Effect)) return Conduct.Writes;
  if (is(node, Trait.Convergent)) return Conduct.Converges;
  return isSeenOutside ? Conduct.Reads : Conduct.None;
}

/** In the sweep backwards, the nearest position at which each thing is done. "Outside" is memory that is not `Own`. */
class Ahead {
  store: i32 = NEVER;
  outsideAccess: i32 = NEVER;
  outsideWrite: i32 = NEVER;
  /** An outside write other than a store to a `Private` variable. */
  sharedWrite: i32 = NEVER;
  /** An outside write other than a store. */
  effect: i32 = NEVER;
  marker: i32 = NEVER;
}

function findUsesAndDeadlines(): void {
  const ahead = new Ahead();
  factsOf(NONE).nextStore = NEVER;
  for (let node = previous(NONE); node !== NONE; node = previous(node)) {
    if (!isLive(node)) continue;
    countUses(node);
    const facts = factsOf(node);
    facts.deadline = NEVER;
    if (is(node, Trait.Pure)) continue;

    const op = opOf(node);
    const target = is(node, Trait.Reads | Trait.Writes) ? factsOf(operand(node, 0)).root : NONE;
    const isPrivate = factsOf(target).memory === Memory.Private;
    let conduct: Conduct = facts.conduct;
    // A later call may be the first to take a local's address, so the sweep forwards could not know this.
    if (isPrivate) conduct |= op === Op.Store ? Conduct.Writes : Conduct.Reads;
    facts.deadline = deadlineOf(op, conduct, target, ahead);

    const here = facts.position;
    if (op === Op.Store) ahead.store = factsOf(target).nextStore = here;
    if (conduct !== Conduct.None) ahead.outsideAccess = here;
    if (conduct & Conduct.Writes && op !== Op.Phi) {
      ahead.outsideWrite = here;
      if (!isPrivate) ahead.sharedWrite = here;
      if (op !== Op.Store) ahead.effect = here;
    }
    if (is(node, Trait.Marker)) ahead.marker = here;
  }
}

function deadlineOf(op: Op, conduct: Conduct, target: Node, ahead: Ahead): i32 {
  // What a phi's arms read moves with it, unseen.
  let deadline = op === Op.Phi ? min(ahead.store, ahead.outsideWrite) : NEVER;
  if (conduct & Conduct.Converges) deadline = min(deadline, min(ahead.effect, ahead.marker));
  if (conduct & Conduct.Writes) return min(deadline, min(ahead.outsideAccess, ahead.marker));
  const variable = factsOf(target);
  if (variable.memory === Memory.Own) return variable.nextStore;
  if (!(conduct & Conduct.Reads)) return deadline;
  // A call or a parameter may reach any private variable.
  if (op === Op.Call || opOf(target) === Op.Param) return min(deadline, ahead.outsideWrite);
  return min(variable.nextStore, ahead.sharedWrite);
}

function countUses(user: Node): void {
  const isEntryPoint = opOf(user) === Op.EntryPoint;
  const count = isEntryPoint ? EntryOperand.FirstGlobal : operandCount(user);
  for (let i = isEntryPoint ? EntryOperand.SizeX : 0; i < count; i++) {
    const value = operand(user, i);
    const facts = factsOf(value);
    facts.firstUser = user;
    if (facts.uses++ > 0) continue;
    facts.lastUser = user;
    // The sweep does not come to constants, which stand in no list.
    if (is(value, Trait.Constant)) countUses(value);
  }
}
