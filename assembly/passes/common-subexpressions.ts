// Value numbering: replaces an instruction with an equal one that is visible from it.
import { Effect, effectsOf, requireSummaries } from '../analysis/effects';
import { nextMarker } from '../ir/control-flow';
import { replace } from '../ir/edit';
import { flagsOf, immediateOf, is, NONE, Node, next, operand, operandCount, opOf, setFlags, typeOf } from '../ir/nodes';
import { Op, Trait } from '../shared/ops';
import { Flag } from '../shared/stream';
import { HashIndex, mixHash } from '../support/hash-index';
import { List } from '../support/list';

const visible = new HashIndex();
const sizesOutside = new List();

export function eliminateCommonSubexpressions(fn: Node): bool {
  requireSummaries();
  let progress = false;
  for (let node = fn, stop = next(nextMarker(fn)); node !== stop; node = next(node))
    if (numberValue(node)) progress = true;
  return progress;
}

/** Takes each node of a function in turn, its markers included. Returns whether it has replaced the node. */
export function numberValue(node: Node): bool {
  if (!is(node, Trait.Marker)) return isRepeatable(node) && reuseOrRemember(node);
  if (is(node, Trait.Opens)) sizesOutside.push(visible.size);
  else visible.truncate(opOf(node) === Op.End ? sizesOutside.pop() : sizesOutside.top());
  return false;
}

/** A derivative counts: the earlier one ran with at least the invocations that run the later. */
function isRepeatable(node: Node): bool {
  if (is(node, Trait.Pure | Trait.Repeatable)) return true;
  return (is(node, Trait.Reads) || opOf(node) === Op.Call) && (effectsOf(node) & ~Effect.Convergent) === Effect.None;
}

function reuseOrRemember(node: Node): bool {
  const hash = hashOf(node);
  let twin = NONE;
  for (let entry = visible.first(hash); entry !== 0 && twin === NONE; entry = visible.next(entry)) {
    if (areEqual(visible.idAt(entry), node)) twin = visible.idAt(entry);
  }
  if (twin === NONE) {
    visible.add(node, hash);
    return false;
  }
  // The survivor keeps the stricter flags.
  setFlags(twin, (flagsOf(twin) | (flagsOf(node) & Flag.Exact)) & (flagsOf(node) | ~Flag.Unguarded));
  replace(node, twin);
  return true;
}

function hashOf(node: Node): i32 {
  let hash = mixHash(mixHash(opOf(node), typeOf(node)), immediateOf(node));
  if (is(node, Trait.Commutative)) return mixHash(hash, operand(node, 0) + operand(node, 1));
  for (let i = 0; i < operandCount(node); i++) hash = mixHash(hash, operand(node, i));
  return hash;
}

function areEqual(a: Node, b: Node): bool {
  if (opOf(a) !== opOf(b) || typeOf(a) !== typeOf(b) || immediateOf(a) !== immediateOf(b)) return false;
  if (operandCount(a) !== operandCount(b) || (flagsOf(a) ^ flagsOf(b)) & Flag.Precision) return false;
  if (is(a, Trait.Commutative) && operand(a, 0) === operand(b, 1) && operand(a, 1) === operand(b, 0)) return true;
  for (let i = 0; i < operandCount(a); i++) if (operand(a, i) !== operand(b, i)) return false;
  return true;
}
