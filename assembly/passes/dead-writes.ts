// Removes a store that a later one in its block covers, or that a return makes pointless, with no read between.
import { Effect, effectsOf, mayRead, requireSummaries } from '../analysis/effects';
import { contains, rootOf, rootsMayAlias } from '../analysis/memory';
import { nextMarker } from '../ir/control-flow';
import { remove } from '../ir/edit';
import { is, NONE, Node, next, operand, opOf } from '../ir/nodes';
import { Op, Trait } from '../shared/ops';
import { List } from '../support/list';
import { SideTable } from '../support/side-table';

/** Bounds the look back, to keep the pass linear. */
const WINDOW: i32 = 32;

const unread = new List();
const roots = new SideTable();

export function removeDeadWrites(fn: Node): bool {
  requireSummaries();
  let progress = false;
  for (let node = fn, end = nextMarker(fn); node !== end; node = next(node)) {
    if (is(node, Trait.Marker)) unread.clear();
    if (unread.length > 0 && (opOf(node) === Op.Return || effectsOf(node) !== Effect.None)) {
      const accessed = opOf(node) === Op.Load || opOf(node) === Op.Store ? rootOf(operand(node, 0)) : NONE;
      let kept = 0;
      for (let i = 0; i < unread.length; i++) {
        const store = unread[i];
        const isNear = accessed === NONE || rootsMayAlias(accessed, roots[store]);
        if (isNear && makesPointless(node, operand(store, 0))) {
          remove(store);
          progress = true;
        } else if (!(isNear && mayRead(node, operand(store, 0))) && unread.length - i < WINDOW) unread[kept++] = store;
      }
      unread.length = kept;
    }
    if (opOf(node) !== Op.Store) continue;
    unread.push(node);
    roots[node] = rootOf(operand(node, 0));
  }
  return progress;
}

function makesPointless(node: Node, written: Node): bool {
  if (opOf(node) === Op.Return) return opOf(rootOf(written)) === Op.Local;
  return opOf(node) === Op.Store && contains(operand(node, 0), written);
}
