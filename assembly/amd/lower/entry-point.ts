// Keeps one entry point, as a pipeline would run it: with a value for each override, and a size for its waves.

import { attributeOf } from '../../ir/attributes';
import { carriedOpcodeOf } from '../../ir/carried';
import { endOf, nextAtModuleLevel, nextFunction, nextMarker } from '../../ir/control-flow';
import { remove, replace } from '../../ir/edit';
import {
  immediateOf,
  is,
  isUsed,
  NONE,
  Node,
  next,
  operand,
  operandCount,
  opOf,
  previous,
  typeOf,
} from '../../ir/nodes';
import { updateArrayLengths } from '../../legalize/rewrite-instructions';
import { dropFunctions } from '../../passes/drop-functions';
import { specializeWithDefaults } from '../../passes/specialize-overrides';
import { Attribute, Stage } from '../../shared/attributes';
import { Op, Trait } from '../../shared/ops';
import { Spv } from '../../shared/spirv-grammar';
import { EntryOperand } from '../../shared/stream';
import { Type } from '../../shared/types';
import { SideTable } from '../../support/side-table';
import { Feature } from '../machine/chips';
import { chipHas, program } from '../machine/program';
import { Limit, Refusal } from '../shared/refusals';
import { at } from './build';
import { lowerCarriedValue } from './carried';
import { isCarried } from './intrinsics';
import { holdsMatrices } from './matrices';
import { refuse, request } from './request';
import { exitWithNothing } from './switches';

export function chooseEntryPoint(): bool {
  specializeWithDefaults();
  while (foldCarriedConstants()) specializeWithDefaults();
  let index = 0;
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node)) {
    if (opOf(node) !== Op.EntryPoint) continue;
    if (index++ === request.entry) describeStage(node);
    else remove(node);
  }
  dropFunctions();
  chooseWaveSize();
  for (let fn = nextFunction(NONE); fn !== NONE; fn = nextFunction(fn)) runOnAfterDiscards(fn);
  return true;
}

const successors = new SideTable();

/** Those that follow from overrides, and that the IR cannot fold itself. */
function foldCarriedConstants(): bool {
  let progress = false;
  successors.clear();
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node)) {
    let isKnown = isCarried(node);
    for (let i = 0; isKnown && i < operandCount(node); i++) isKnown = is(operand(node, i), Trait.Constant);
    if (!isKnown) continue;
    at(node);
    successors[node] = lowerCarriedValue(node);
    if (successors[node] === NONE) continue;
    replace(node, successors[node]);
    progress = true;
  }
  updateArrayLengths(successors);
  return progress;
}

/** Unless a size is asked for, a workgroup that fits a wave of 32 gets one, though its shader is still told 64. */
function chooseWaveSize(): void {
  request.choosesWaveSize = program.waveSize === 0;
  program.subgroupSize = program.waveSize !== 0 ? program.waveSize : 64;
  const isSmall = program.stage === Stage.Compute && program.workgroupSize <= 32 && !holdsMatrices();
  program.waveSize = program.waveSize === 0 && isSmall && chipHas(Feature.SmallWaves) ? 32 : program.subgroupSize;
}

/** Rays diverge less in a smaller wave. A workgroup of whole waves of 64 keeps them if it works across their lanes. */
export function narrowWavesForRays(fn: Node): void {
  if (!request.choosesWaveSize || program.stage !== Stage.Compute || !chipHas(Feature.SmallRayWaves)) return;
  if (holdsMatrices()) return;
  for (let node = fn, end = nextMarker(fn); node !== end && program.workgroupSize % 64 === 0; node = next(node))
    if (reachesBeyondQuad(node)) return;
  program.waveSize = 32;
}

function reachesBeyondQuad(node: Node): bool {
  const op = opOf(node);
  if (!isCarried(node)) {
    const isOfQuad =
      op === Op.QuadBroadcast || op === Op.QuadSwapX || op === Op.QuadSwapY || op === Op.QuadSwapDiagonal;
    return is(node, Trait.Subgroup) && typeOf(node) !== Type.Void && !isOfQuad;
  }
  const code = carriedOpcodeOf(node);
  return (
    (code >= Spv.GroupNonUniformIAdd && code <= Spv.GroupNonUniformLogicalXor) || code === Spv.GroupNonUniformRotateKHR
  );
}

function describeStage(entry: Node): void {
  program.stage = attributeOf(immediateOf(entry), Attribute.Stage);
  if (program.stage > Stage.Compute) refuse(Refusal.UnmodelledStage, entry);
  if (program.stage !== Stage.Compute) return;
  program.workgroupSizeX = sizeAlong(entry, EntryOperand.SizeX);
  program.workgroupSizeY = sizeAlong(entry, EntryOperand.SizeY);
  program.workgroupSizeZ = sizeAlong(entry, EntryOperand.SizeZ);
  if (program.workgroupSize > Limit.Invocations) refuse(Refusal.WorkgroupTooLarge, entry);
}

function sizeAlong(entry: Node, axis: EntryOperand): i32 {
  const size = operand(entry, axis);
  if (size === NONE) return 1;
  if (opOf(size) !== Op.Const) refuse(Refusal.UnsetOverride, size);
  return max(<i32>min<u32>(immediateOf(size), Limit.Invocations + 1), 1);
}

/** A discard takes its lanes out of `exec`, so outside a loop they need no `return` to keep them from what follows. */
function runOnAfterDiscards(fn: Node): void {
  for (let node = fn, end = nextMarker(fn), loops = 0; node !== end; node = next(node)) {
    loops += i32(opOf(node) === Op.Loop) - i32(opOf(node) === Op.Continuing);
    if (loops > 0 || opOf(node) !== Op.Return || !is(previous(node), Trait.Discards)) continue;
    const merge = endOf(next(node));
    if (opOf(nextMarker(merge)) !== Op.If || !isUsed(merge)) continue;
    exitWithNothing(node, merge);
    remove(node);
  }
}
