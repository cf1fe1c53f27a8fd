// Refuses what an entry point uses, through any calls, that WGSL does not allow it: an operation or a variable that is
// not for its stage, and two resources in one place ("Resource Interface").

import { resetBudget, spend } from '../analysis/budget';
import { findLiveNodes, isLive } from '../analysis/liveness';
import { isReadOnly } from '../analysis/memory';
import { declared, declares } from '../ir/attributes';
import { nextAtModuleLevel, nextMarker } from '../ir/control-flow';
import { isGlobalIn } from '../ir/entry-points';
import { refuse } from '../ir/findings';
import { is, NONE, Node, next, operand, operandCount, opOf, typeOf } from '../ir/nodes';
import { kindOf } from '../ir/type-table';
import { Attribute, Stage } from '../shared/attributes';
import { Op, Trait } from '../shared/ops';
import { LegalityProblem } from '../shared/problems/legality';
import { EntryOperand } from '../shared/stream';
import { Kind, Space } from '../shared/types';
import { List } from '../support/list';
import { SideTable } from '../support/side-table';
import { TupleTable } from '../support/tuple-table';
import { isKeptBinding, labelOf } from './check-variables';

/** The functions and globals that the entry point in hand is known to use. */
const isReached = new SideTable();
const functions = new List();
/** Its resources, by group and binding. */
const resources = new TupleTable();

export function checkStageUses(): bool {
  resetBudget();
  findLiveNodes();
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node))
    if (opOf(node) === Op.EntryPoint) checkEntryPoint(node, declared(node, Attribute.Stage));
  return false;
}

function checkEntryPoint(entryPoint: Node, stage: Stage): void {
  isReached.clear();
  functions.clear();
  resources.clear();
  for (let i = EntryOperand.FirstGlobal; i < operandCount(entryPoint); i++) {
    const global = operand(entryPoint, i);
    if (opOf(global) === Op.Global && isKeptBinding(global)) reach(global, stage);
  }
  reach(operand(entryPoint, EntryOperand.Function), stage);
  while (functions.length > 0) {
    const fn = functions.pop();
    for (let node = fn; node !== nextMarker(fn); node = next(node)) {
      spend(1);
      if (!isLive(node)) continue;
      if (!runsIn(node, stage)) refuse(LegalityProblem.OperationInStage, node, opOf(node), stage);
      for (let i = 0; i < operandCount(node); i++) reach(operand(node, i), stage);
    }
  }
}

function runsIn(node: Node, stage: Stage): bool {
  if (is(node, Trait.Derivative | Trait.Discards)) return stage === Stage.Fragment;
  if (opOf(node) === Op.Barrier) return stage === Stage.Compute;
  return stage !== Stage.Vertex || !is(node, Trait.Subgroup | Trait.Atomic);
}

function reach(node: Node, stage: Stage): void {
  if (!is(node, Trait.Declaration) || isReached[node]) return;
  isReached[node] = 1;
  if (opOf(node) === Op.Function) functions.push(node);
  if (opOf(node) !== Op.Global) return;
  if (!isVisibleIn(node, stage))
    refuse(LegalityProblem.VariableInStage, node, labelOf(node), stage, i32(isGlobalIn(node, Space.Workgroup)));
  if (declares(node, Attribute.Binding) || isGlobalIn(node, Space.Immediate)) claimBinding(node);
}

function isVisibleIn(global: Node, stage: Stage): bool {
  if (isGlobalIn(global, Space.Workgroup)) return stage === Stage.Compute;
  const mayBeWritable = isGlobalIn(global, Space.Storage) || kindOf(typeOf(global)) === Kind.Texture;
  return stage !== Stage.Vertex || !mayBeWritable || isReadOnly(global);
}

/** Immediate data has no binding, and so there is one place for it. */
function claimBinding(global: Node): void {
  const group = declared(global, Attribute.Group);
  const binding = declared(global, Attribute.Binding);
  const row = resources.rowOf(group, binding);
  const other = resources[row];
  resources[row] = global;
  if (other === NONE) return;
  if (isGlobalIn(global, Space.Immediate)) refuse(LegalityProblem.SecondPushConstants, global);
  refuse(LegalityProblem.SharedBinding, global, labelOf(global), labelOf(other), group, binding);
}
