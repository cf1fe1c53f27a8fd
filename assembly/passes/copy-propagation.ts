// Sees through the instructions that only move components about, and spells each vector in as few pieces as it can.
import { constantIndex, isConstant } from '../ir/constants';
import { nextMarker } from '../ir/control-flow';
import { insert, replace } from '../ir/edit';
import {
  appendOperand,
  hasOneUse,
  immediateOf,
  NONE,
  Node,
  next,
  operand,
  operandCount,
  opOf,
  typeOf,
} from '../ir/nodes';
import { extract, isIdentity, swizzle, swizzleComponent } from '../ir/vectors';
import { Op } from '../shared/ops';
import { isScalar, isVector, lanesOf } from '../shared/types';
import { List } from '../support/list';

/** For each lane of the vector in hand, the scalar or vector that it comes from, and which component of it. */
const sources = new List();
const components = new List();

export function propagateCopies(fn: Node): bool {
  let progress = false;
  for (let node = fn, end = nextMarker(fn); node !== end; node = next(node)) {
    const simpler = withoutCopies(node);
    if (simpler === NONE) continue;
    replace(node, simpler);
    progress = true;
  }
  return progress;
}

/** What can take the place of a node, or `NONE`. */
export function withoutCopies(node: Node): Node {
  switch (opOf(node)) {
    case Op.Index: {
      const whole = operand(node, 0);
      const index = constantIndex(operand(node, 1), typeOf(whole));
      if (index < 0) return NONE;
      return isShuffle(whole) ? elementOfShuffle(node, whole, index) : extract(node, whole, index);
    }
    case Op.Extract:
      return isShuffle(operand(node, 0)) ? elementOfShuffle(node, operand(node, 0), immediateOf(node)) : NONE;
    case Op.Swizzle:
      return simplifySwizzle(node);
    case Op.Construct:
      return isVector(typeOf(node)) ? simplifyVector(node) : reassembledWhole(node);
  }
  return NONE;
}

function isShuffle(value: Node): bool {
  return opOf(value) === Op.Construct || opOf(value) === Op.Swizzle || opOf(value) === Op.Splat;
}

function elementOfShuffle(place: Node, whole: Node, index: i32): Node {
  if (!isVector(typeOf(whole))) return operand(whole, index);
  beginLanes();
  pushOrigin(whole, index);
  return assemble(place);
}

function beginLanes(): void {
  sources.clear();
  components.clear();
}

/** Follows one component back through every shuffle. */
function pushOrigin(value: Node, component: i32): void {
  for (;;) {
    const op = opOf(value);
    if (op === Op.Construct) {
      let part = 0;
      while (component >= lanesOf(typeOf(operand(value, part)))) component -= lanesOf(typeOf(operand(value, part++)));
      value = operand(value, part);
    } else if (
      op === Op.Splat ||
      op === Op.Swizzle ||
      (op === Op.Extract && isScalar(typeOf(value)) && isVector(typeOf(operand(value, 0))))
    ) {
      component = op === Op.Splat ? 0 : swizzleComponent(value, component);
      value = operand(value, 0);
    } else break;
  }
  const isLiteral = isConstant(value) && isVector(typeOf(value));
  sources.push(isLiteral ? operand(value, component) : value);
  components.push(isLiteral ? 0 : component);
}

/** The lane after those, from `first` on, that one swizzle gives. Repeats of a scalar make a run only if it is all. */
function endOfRun(first: i32): i32 {
  let end = first + 1;
  while (end < sources.length && sources[end] === sources[first]) end++;
  return isVector(typeOf(sources[first])) || end - first === sources.length ? end : first + 1;
}

function runCount(): i32 {
  let runs = 0;
  for (let lane = 0; lane < sources.length; lane = endOfRun(lane)) runs++;
  return runs;
}

function swizzleOfRun(place: Node, first: i32): Node {
  const end = endOfRun(first);
  let packed = 0;
  for (let lane = first; lane < end; lane++) packed |= components[lane] << ((lane - first) << 1);
  return swizzle(place, sources[first], packed, end - first);
}

function assemble(node: Node): Node {
  if (endOfRun(0) === sources.length) return swizzleOfRun(node, 0);
  const vector = insert(node, Op.Construct, typeOf(node), 0);
  for (let lane = 0; lane < sources.length; lane = endOfRun(lane)) appendOperand(vector, swizzleOfRun(vector, lane));
  return vector;
}

function simplifySwizzle(node: Node): Node {
  const source = operand(node, 0);
  const lanes = lanesOf(typeOf(node));
  if (isIdentity(immediateOf(node), lanes, source)) return source;
  if (!isShuffle(source)) return NONE;
  beginLanes();
  for (let lane = 0; lane < lanes; lane++) pushOrigin(source, swizzleComponent(node, lane));
  // Picking from a vector that stays anyway is shorter than building another.
  return runCount() === 1 || hasOneUse(source) || isLiteralVector() ? assemble(node) : NONE;
}

function isLiteralVector(): bool {
  for (let lane = 0; lane < sources.length; lane++) if (!isConstant(sources[lane])) return false;
  return true;
}

function simplifyVector(node: Node): Node {
  beginLanes();
  let pieces = 0;
  for (let i = 0; i < operandCount(node); i++) {
    const part = operand(node, i);
    const lanes = lanesOf(typeOf(part));
    for (let lane = 0; lane < lanes; lane++) pushOrigin(part, lane);
    // What goes if the vector is rebuilt: a constructor inside it costs more than its pieces.
    pieces += opOf(part) === Op.Construct && hasOneUse(part) ? lanes + 1 : 1;
  }
  return runCount() < pieces || operandCount(node) === 1 ? assemble(node) : NONE;
}

/** The matrix, array or struct whose elements, all and in order, a constructor puts together again. */
function reassembledWhole(node: Node): Node {
  const whole = opOf(operand(node, 0)) === Op.Extract ? operand(operand(node, 0), 0) : NONE;
  for (let i = 0; i < operandCount(node); i++) {
    const part = operand(node, i);
    if (opOf(part) !== Op.Extract || operand(part, 0) !== whole || immediateOf(part) !== i) return NONE;
  }
  return typeOf(whole) === typeOf(node) ? whole : NONE;
}
