// Refuses a shader whose result would change between OpenGL and the other APIs in a way that only the host can settle.
// These change nothing. They come before the optimiser, so the verdict is the same at every level.
import { Change, forgetInfluence, hasInfluence } from '../analysis/influence';
import { rootOf, stepIndex } from '../analysis/memory';
import { findSteadyValues, isSteady } from '../analysis/steady';
import { attributeOr } from '../ir/attributes';
import { boolConstant, isConstant } from '../ir/constants';
import { nextMarker, openerOf } from '../ir/control-flow';
import { isGlobalIn, nextEntryPoint, stageOf } from '../ir/entry-points';
import { fold } from '../ir/evaluate';
import { refuse } from '../ir/findings';
import { is, NONE, Node, next, operand, opOf, previous } from '../ir/nodes';
import { Attribute, Builtin, Sampling, Stage } from '../shared/attributes';
import { Op, Trait } from '../shared/ops';
import { StageProblem } from '../shared/problems/stages';
import { Space } from '../shared/types';
import { builtinOf, leavesOf, userVariablesOf } from './stage-variables';
import { matchVaryings } from './varyings';

const Y = 1;

export function checkDirectionOfY(): bool {
  forgetInfluence();
  for (let node = next(NONE); node !== NONE; node = nextThatMayRun(node)) {
    if (is(node, Trait.SlopeInY) && hasInfluence(node, Change.Sign)) refuse(StageProblem.DerivativeDependsOnY, node);
    if (opOf(node) !== Op.Load) continue;
    const pointer = operand(node, 0);
    const root = rootOf(pointer);
    if (!isGlobalIn(root, Space.Input) || builtinOf(root) !== Builtin.Position) continue;
    const lanes = pointer === root ? 1 << Y : i32(stepIndex(pointer) < 0 || stepIndex(pointer) === Y);
    if (hasInfluence(node, Change.Value, lanes)) refuse(StageProblem.PositionDependsOnY, node);
  }
  return false;
}

/** The next node, past an arm that a constant condition rules out. */
function nextThatMayRun(node: Node): Node {
  if (opOf(node) !== Op.If && opOf(node) !== Op.Else) return next(node);
  const condition = constantValueOf(operand(openerOf(node), 0));
  return condition === boolConstant(opOf(node) === Op.Else) ? nextMarker(node) : next(node);
}

/** A reader leaves `!true` and `N > 2` as they are. */
function constantValueOf(value: Node): Node {
  return isConstant(value) ? value : fold(value);
}

export function checkProvokingVertex(): bool {
  const first = nextEntryPoint(NONE);
  const last = previous(NONE);
  const seesVertices = stageOf(first) === Stage.Vertex;
  if (seesVertices) findSteadyValues();
  forgetInfluence();
  if (first !== last) {
    const varyings = matchVaryings(first, last);
    for (let i = 0; i < varyings.length; i++) if (!isSteady(varyings[i].output)) refuseIfRead(varyings[i].input);
  } else if (seesVertices) {
    const outputs = userVariablesOf(first, Space.Output);
    for (let i = 0; i < outputs.length; i++)
      if (comesFromOneVertex(outputs[i]) && !isSteady(outputs[i])) refuse(StageProblem.ProvokingVertex, outputs[i]);
  } else {
    const inputs = userVariablesOf(first, Space.Input);
    for (let i = 0; i < inputs.length; i++) refuseIfRead(inputs[i]);
  }
  return false;
}

function refuseIfRead(input: Node): void {
  if (comesFromOneVertex(input) && hasInfluence(input, Change.Value)) refuse(StageProblem.ProvokingVertex, input);
}

/** Whether a varying has a flat part, for which it matters which vertex that is. */
function comesFromOneVertex(varying: Node): bool {
  const leaves = leavesOf(varying);
  for (let i = 0; i < leaves.length; i++)
    if (leaves[i].isFlat && attributeOr(leaves[i].attributes, Attribute.Sampling, -1) !== Sampling.Either) return true;
  return false;
}
