// WebGL 1 demands that a loop's header, and nearly every index, be spelled with nothing but constants and the counters
// of loops (GLSL ES 1.00, Appendix A, sections 4 and 5). So the values in them can never have a name.

import { nextMarker } from '../ir/control-flow';
import { is, NONE, Node, next, operand, operandCount, opOf, previous, typeOf } from '../ir/nodes';
import { spaceOf } from '../ir/type-table';
import { Op, Trait } from '../shared/ops';
import { Feature } from '../shared/settings';
import { isScalar, Space } from '../shared/types';
import { List } from '../support/list';
import { targetLacks } from '../support/settings';
import { SideTable } from '../support/side-table';
import { isVertexShader } from './glsl-interface';

const isMarked = new SideTable();
/** By variable: whether it is the counter of a loop that has begun, and whether that loop is still open. */
const counters = new SideTable();
/** The loads of a counter inside its loop. */
const readsCounter = new SideTable();
const pending = new List();

const enum Counter {
  No,
  Open,
  Closed,
}

/** The variable that the first branch of a loop compares with a constant, or `NONE`. */
export function counterOf(loop: Node): Node {
  const test = testOf(loop);
  if (!is(test, Trait.Comparison) || opOf(operand(test, 1)) !== Op.Const) return NONE;
  const load = operand(test, 0);
  if (opOf(load) !== Op.Load || !isScalar(typeOf(load))) return NONE;
  const counter = operand(load, 0);
  if (opOf(counter) !== Op.Local || opOf(operand(counter, 0)) !== Op.Const) return NONE;
  return isAtTopOf(loop, load) && !isAtTopOf(loop, counter) ? counter : NONE;
}

/** The first node after a loop's `Loop` that a header cannot hold. */
function endOfTop(loop: Node): Node {
  let node = next(loop);
  while (!is(node, Trait.Marker | Trait.Effect)) node = next(node);
  return node;
}

/** The condition of the `If` that a loop starts with, or `NONE`. */
function testOf(loop: Node): Node {
  const branch = endOfTop(loop);
  return opOf(branch) === Op.If ? operand(branch, 0) : NONE;
}

function isAtTopOf(loop: Node, wanted: Node): bool {
  for (let node = endOfTop(loop); node !== loop; node = previous(node)) if (node === wanted) return true;
  return false;
}

/** Valid after `findConstantIndices`. */
export function isInConstantIndex(value: Node): bool {
  return isMarked[value] !== 0;
}

/**
 * Marks the values in headers and indices, if the target has the rule. Returns the first that breaks it, or `NONE`.
 * A vertex shader may index its uniforms, other than samplers, freely.
 */
export function findConstantIndices(): Node {
  isMarked.clear();
  if (!targetLacks(Feature.FreeLoops)) return NONE;
  counters.clear();
  readsCounter.clear();
  pending.clear();
  const indexesUniforms = isVertexShader();
  for (let node = next(NONE); node !== NONE; node = next(node)) {
    const op = opOf(node);
    if (op === Op.Loop && counterOf(node) !== NONE) {
      counters[counterOf(node)] = Counter.Open;
      pending.push(testOf(node));
    } else if (op === Op.End && opOf(nextMarker(node)) === Op.Loop) {
      counters[counterOf(nextMarker(node))] = Counter.Closed;
    } else if (op === Op.Load) {
      readsCounter[node] = i32(counters[operand(node, 0)] === Counter.Open);
    } else if (op === Op.Store && counters[operand(node, 0)] !== Counter.No) {
      pending.push(operand(node, 1));
    } else if (
      op === Op.Index ||
      (op === Op.Element && !(indexesUniforms && spaceOf(typeOf(node)) === Space.Uniform))
    ) {
      pending.push(operand(node, 1));
    }
  }
  for (let i = 0; i < pending.length; i++) {
    const value = pending[i];
    if (isMarked[value] || is(value, Trait.Constant)) continue;
    isMarked[value] = 1;
    if (readsCounter[value]) continue;
    if (!is(value, Trait.Pure) || is(value, Trait.Access | Trait.Texture)) return value;
    for (let j = 0; j < operandCount(value); j++) pending.push(operand(value, j));
  }
  return NONE;
}
