// Finds the `for` and `while` loops among a plan's loops.

import { endOf, jumpsTo, nextMarker, terminatorOf } from '../../ir/control-flow';
import { hasOneUse, is, isUsed, NONE, Node, next, operand, operandCount, opOf, previous } from '../../ir/nodes';
import { Op, Trait } from '../../shared/ops';
import { ObjectTable } from '../object-table';
import { factsOf, isInline, Place, positionOf, precedes, setPlace, statementAfter } from './facts';
import { expressionHas } from './plan';
import { initialValueOf } from './stores';

export class LoopShape {
  /** The declaration that moves into the header. Like the next two, it may be absent. */
  initializer: Node = NONE;
  /** The `If` at the top of the body, one of whose arms only breaks. */
  test: Node = NONE;
  /** The statement of the continuing part that moves into the header. */
  update: Node = NONE;
  /** The other arm of the test. If that is the `Else`, the header has the opposite of the condition. */
  onward: Node = NONE;
  /** Whether the continuing part has statements that can go neither in the header nor at the end of the body. */
  needsContinuing: bool = false;
  /** Whether a `Break` or `Return` leaves it. */
  ends: bool = false;
}

/** How many nodes before a loop its counter may be declared, which keeps the search linear. */
const REACH = 256;

const shapes = new ObjectTable<LoopShape>();

export function shapeOfLoop(loop: Node): LoopShape {
  return shapes.get(loop);
}

/** Follows `planValues`, and takes the initializers out of the plan's statements. */
export function shapeLoops(): void {
  shapes.clear();
  for (let node = next(NONE), lastReturn = NONE; node !== NONE; node = next(node)) {
    if (opOf(node) === Op.Return) lastReturn = node;
    if (opOf(node) !== Op.End || opOf(nextMarker(node)) !== Op.Loop) continue;
    const loop = nextMarker(node);
    const shape = new LoopShape();
    shape.ends = isUsed(node) || precedes(loop, lastReturn);
    findUpdate(loop, shape);
    if (!shape.needsContinuing) findTest(loop, shape);
    if (shape.update !== NONE) shape.initializer = initializerOf(factsOf(operand(shape.update, 0)).root, loop);
    if (shape.initializer !== NONE) setPlace(shape.initializer, Place.Inline);
    shapes.set(loop, shape);
  }
}

function findUpdate(loop: Node, shape: LoopShape): void {
  const continuing = nextMarker(loop);
  let last = previous(terminatorOf(continuing));
  while (isInline(last)) last = previous(last);
  if (last === continuing) return;
  // If the one way to the continuing part is off the end of the body, its statements may as well stand there.
  const onlyRunsOn = hasOneUse(continuing) && jumpsTo(terminatorOf(loop), continuing);
  if ((onlyRunsOn || statementAfter(continuing) === last) && isUpdate(last, loop)) shape.update = last;
  else shape.needsContinuing = !onlyRunsOn;
}

/** The header does not see the names that the body declares. */
function isUpdate(statement: Node, loop: Node): bool {
  return (
    opOf(statement) === Op.Store &&
    !expressionHas(operand(statement, 0), isDeclaredAfter, loop) &&
    !expressionHas(operand(statement, 1), isDeclaredAfter, loop)
  );
}

function isDeclaredAfter(node: Node, loop: Node): bool {
  return precedes(loop, node) && (!isInline(node) || opOf(node) === Op.Local);
}

function findTest(loop: Node, shape: LoopShape): void {
  const first = statementAfter(loop);
  if (opOf(first) !== Op.If) return;
  const otherwise = nextMarker(first);
  if (opOf(statementAfter(first)) === Op.Break) shape.onward = otherwise;
  else if (opOf(statementAfter(otherwise)) === Op.Break) shape.onward = first;
  if (shape.onward !== NONE) shape.test = first;
}

/** The counter's declaration, if it can move down to the loop and nothing after the loop needs it. */
function initializerOf(counter: Node, loop: Node): Node {
  if (opOf(counter) !== Op.Local || precedes(endOf(loop), factsOf(counter).evaluatedBy)) return NONE;
  const declaration = isInline(counter) ? factsOf(counter).firstUser : counter;
  if (isInline(declaration) || positionOf(loop) - positionOf(declaration) > REACH) return NONE;
  const value = initialValueOf(declaration);
  const isFixed = !isInline(value) || is(value, Trait.Constant | Trait.Declaration);
  for (let node = next(declaration); node !== loop; node = next(node)) {
    for (let i = 0; i < operandCount(node); i++) if (operand(node, i) === counter) return NONE;
    if (!isInline(node) && (!isFixed || is(node, Trait.Marker))) return NONE;
  }
  return declaration;
}
