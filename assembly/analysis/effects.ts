// What instructions and calls do beyond giving a value. Summarising every function is one sweep of the module.
import { nextFunction, nextMarker } from '../ir/control-flow';
import { is, NONE, Node, next, operand, operandCount, opOf, typeOf } from '../ir/nodes';
import { spaceOf } from '../ir/type-table';
import { Op, Trait } from '../shared/ops';
import { Space } from '../shared/types';
import { SideTable } from '../support/side-table';
import { callCount } from './callers';
import { holdsTrait } from './census';
import { isPointer, isReadOnly, isShared, mayAlias, rootOf } from './memory';

export const enum Effect {
  None = 0,
  /** Of memory that can change. */
  Reads = 1 << 0,
  Writes = 1 << 1,
  Discards = 1 << 2,
  Synchronizes = 1 << 3,
  Convergent = 1 << 4,
  /** Convergent, and its result depends on which invocations are active. */
  Collective = 1 << 5,
  Observable = Writes | Discards | Synchronizes,
}

const summaries = new SideTable();
// Sets of globals, with one bit for all those whose IDs agree modulo 32.
const globalsRead = new SideTable();
const globalsWritten = new SideTable();
let isSummarised = false;
let isConvergent: bool = false;

export function forgetSummaries(): void {
  isSummarised = false;
}

/** A summary stays true, if no longer tight, while passes only remove and rearrange code. */
export function requireSummaries(): void {
  if (isSummarised) return;
  isSummarised = true;
  isConvergent = holdsTrait(Trait.Convergent);
  summaries.clear();
  globalsRead.clear();
  globalsWritten.clear();
  for (let fn = nextFunction(NONE); fn !== NONE; fn = nextFunction(fn)) {
    // Only a call asks for a summary.
    if (callCount(fn) === 0) continue;
    for (let node = fn, end = nextMarker(fn); node !== end; node = next(node)) {
      if (opOf(node) === Op.Call) summariseCall(fn, node);
      else if (effectsOf(node) !== Effect.None) summariseInstruction(fn, node);
    }
  }
}

function summariseInstruction(fn: Node, node: Node): void {
  const effects = effectsOf(node);
  summaries[fn] |= effects & ~(Effect.Reads | Effect.Writes);
  if (opOf(node) === Op.CarriedEffect) {
    summaries[fn] |= effects;
    globalsRead[fn] = globalsWritten[fn] = -1;
  }
  if (is(node, Trait.Reads | Trait.Writes)) summariseAccess(fn, operand(node, 0), effects);
}

function summariseCall(fn: Node, call: Node): void {
  const callee = operand(call, 0);
  summaries[fn] |= summaries[callee] & ~(Effect.Reads | Effect.Writes);
  if (globalsRead[callee] !== 0) summaries[fn] |= Effect.Reads;
  if (globalsWritten[callee] !== 0) summaries[fn] |= Effect.Writes;
  globalsRead[fn] |= globalsRead[callee];
  globalsWritten[fn] |= globalsWritten[callee];
  for (let i = 1; i < operandCount(call); i++) {
    if (isPointer(operand(call, i))) summariseAccess(fn, operand(call, i), summaries[callee]);
  }
}

function summariseAccess(fn: Node, reference: Node, effects: Effect): void {
  if (opOf(rootOf(reference)) === Op.Local) return;
  summaries[fn] |= effects & (Effect.Reads | Effect.Writes);
  if (effects & Effect.Reads) globalsRead[fn] |= globalsBehind(reference);
  if (effects & Effect.Writes) globalsWritten[fn] |= globalsBehind(reference);
}

function globalsBehind(reference: Node): i32 {
  if (!isPointer(reference)) return -1;
  const root = rootOf(reference);
  const space = spaceOf(typeOf(root));
  if (space === Space.Function) return 0;
  return opOf(root) === Op.Param || space === Space.Storage || space >= Space.Address ? -1 : 1 << root;
}

/** Whether the module has anything that WGSL's uniformity analysis could refuse. */
export function hasConvergentCode(): bool {
  requireSummaries();
  return isConvergent;
}

export function effectsOf(node: Node): Effect {
  return is(node, Trait.Reads | Trait.Effect | Trait.Convergent) ? findEffects(node) : Effect.None;
}

/** Apart from the test above, so that a sweep makes no call for a pure node. */
function findEffects(node: Node): Effect {
  if (opOf(node) === Op.Call) return summaries[operand(node, 0)];
  let effects = is(node, Trait.Discards) ? Effect.Discards : Effect.None;
  if (opOf(node) === Op.CarriedEffect) effects = Effect.Reads | Effect.Writes;
  if (is(node, Trait.Reads) && !isReadOnly(operand(node, 0))) effects |= Effect.Reads;
  if (is(node, Trait.Writes)) effects |= Effect.Writes;
  if (is(node, Trait.Synchronizes)) effects |= Effect.Synchronizes;
  if (is(node, Trait.Convergent)) effects |= Effect.Convergent;
  if (is(node, Trait.Subgroup)) effects |= Effect.Collective;
  return effects;
}

/** Whether it must run even if nothing uses its result. */
export function isObservable(node: Node): bool {
  return is(node, Trait.Effect) && (effectsOf(node) & Effect.Observable) !== 0;
}

export function mayWrite(node: Node, pointer: Node): bool {
  return mayTouch(node, pointer, Effect.Writes, globalsWritten);
}

export function mayRead(node: Node, pointer: Node): bool {
  return mayTouch(node, pointer, Effect.Reads, globalsRead);
}

function mayTouch(node: Node, pointer: Node, access: Effect, globals: SideTable): bool {
  const effects = effectsOf(node);
  // Others' accesses take effect where the invocations synchronise, and a discard ends the right to write.
  if (effects & (Effect.Synchronizes | Effect.Discards) && isShared(pointer)) return true;
  if (!(effects & access)) return false;
  if (opOf(node) === Op.CarriedEffect) return true;
  if (opOf(node) !== Op.Call) return mayAlias(operand(node, 0), pointer);
  for (let i = 1; i < operandCount(node); i++) if (mayAlias(operand(node, i), pointer)) return true;
  return (globals[operand(node, 0)] & globalsBehind(pointer)) !== 0;
}
