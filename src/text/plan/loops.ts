// Finds the `for` and `while` loops among a plan's loops.
import { has, Op, Trait } from '../../../assembly/shared/ops';
import { NO_NODE, type NodeId } from '../../ir/node';
import { Place, type Plan } from './plan';

export interface LoopShape {
  /** The declaration that moves into the header. Like the next two, it may be absent. */
  initializer: NodeId;
  /** The `If` at the top of the body, one of whose arms only breaks. */
  test: NodeId;
  /** The statement of the continuing part that moves into the header. */
  update: NodeId;
  /** The other arm of the test. */
  onward: NodeId;
  /** Whether the continuing part has statements that can go neither in the header nor at the end of the body. */
  needsContinuing: boolean;
  /** Whether a `Break` or `Return` leaves it. */
  ends: boolean;
}

/** The shapes, by loop. Takes the initializers out of the plan's statements. */
export function shapeLoops(plan: Plan): LoopShape[] {
  const { module } = plan;
  const shapes: LoopShape[] = [];
  const open: { opener: NodeId; lastContinue: NodeId; continues: number; ends: boolean }[] = [];
  let lastReturn = NO_NODE;
  for (let node = 1; node <= module.nodeCount; node++) {
    const op = module.op(node);
    if (op === Op.Loop || op === Op.Switch) {
      open.push({ opener: node, lastContinue: NO_NODE, continues: 0, ends: false });
    } else if (op === Op.Return) {
      lastReturn = node;
    } else if (op === Op.Break) {
      open[open.length - 1].ends = true;
    } else if (op === Op.Continue) {
      const loop = open.findLast(({ opener }) => opener === plan.loop[node]) as (typeof open)[number];
      loop.lastContinue = node;
      loop.continues++;
    } else if (op === Op.End && module.nextMarker(node) === open.at(-1)?.opener) {
      const { opener, lastContinue, continues, ends } = open.pop() as (typeof open)[number];
      const onlyRunsOn = continues === 1 && lastContinue === module.nextMarker(opener) - 1;
      if (module.op(opener) === Op.Loop)
        shapes[opener] = shapeOf(plan, opener, onlyRunsOn, ends || lastReturn > opener);
    }
  }
  return shapes;
}

/** `onlyRunsOn`: the one way to the continuing part is off the end of the body. */
function shapeOf(plan: Plan, loop: NodeId, onlyRunsOn: boolean, ends: boolean): LoopShape {
  const { module } = plan;
  const shape = { initializer: NO_NODE, test: NO_NODE, update: NO_NODE, onward: NO_NODE, needsContinuing: false, ends };
  const continuing = module.nextMarker(loop);
  const repeat = module.nextMarker(continuing) - 1;
  let last = repeat - 1;
  while (plan.place[last] === Place.Inline) last--;
  if (last !== continuing) {
    const isAlone = plan.statementFrom(continuing + 1) === last;
    if ((isAlone || onlyRunsOn) && isUpdate(plan, last, loop)) shape.update = last;
    shape.needsContinuing = !onlyRunsOn && !shape.update;
    if (shape.needsContinuing) return shape;
  }

  const first = plan.statementFrom(loop + 1);
  if (module.op(first) === Op.If) {
    const otherwise = module.nextMarker(first);
    if (module.op(plan.statementFrom(first + 1)) === Op.Break) shape.onward = otherwise;
    else if (module.op(plan.statementFrom(otherwise + 1)) === Op.Break) shape.onward = first;
    if (shape.onward) shape.test = first;
  }
  if (shape.update) shape.initializer = initializerOf(plan, plan.root[module.operand(shape.update, 0)], loop);
  if (shape.initializer) plan.place[shape.initializer] = Place.Inline;
  return shape;
}

/** The header does not see the names that the body declares. */
function isUpdate(plan: Plan, statement: NodeId, loop: NodeId): boolean {
  const { module } = plan;
  const isDeclaredInside = (node: NodeId): boolean =>
    node > loop && (plan.place[node] !== Place.Inline || module.op(node) === Op.Local);
  return (
    module.op(statement) === Op.Store &&
    !module.operands(statement).some((value) => plan.contains(value, isDeclaredInside))
  );
}

/** How many nodes before a loop its counter may be declared, which keeps the search linear. */
const REACH = 256;

/** The counter's declaration, if it can move down to the loop and nothing after the loop needs it. */
function initializerOf(plan: Plan, counter: NodeId, loop: NodeId): NodeId {
  const { module, place } = plan;
  if (module.op(counter) !== Op.Local || plan.evaluatedBy[counter] > module.endOf(loop)) return NO_NODE;
  const declaration = place[counter] === Place.Inline ? plan.firstUser[counter] : counter;
  if (place[declaration] === Place.Inline || loop - declaration > REACH) return NO_NODE;
  const value = module.operand(declaration, declaration === counter ? 0 : 1);
  const isFixed = place[value] !== Place.Inline || has(module.op(value), Trait.Constant | Trait.Declaration);
  for (let node = declaration + 1; node < loop; node++) {
    if (module.operands(node).includes(counter)) return NO_NODE;
    if (place[node] !== Place.Inline && (!isFixed || has(module.op(node), Trait.Marker))) return NO_NODE;
  }
  return declaration;
}
