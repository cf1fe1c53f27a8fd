// Has the words of push constants that are read at fixed places come in SGPRs, as far as a stage has room.
import { assemble, gathered, uint } from '../../ir/builder';
import { nextMarker } from '../../ir/control-flow';
import { replaceUses } from '../../ir/edit';
import { immediateOf, Node, next, operand, opOf, typeOf } from '../../ir/nodes';
import { Stage } from '../../shared/attributes';
import { Op } from '../../shared/ops';
import { lanesOf, scalarBytes, scalarOf } from '../../shared/types';
import { program } from '../machine/program';
import { Argument } from '../shared/machine';
import { argument, at, intrinsicFrom, isArgument } from './build';
import { lowering } from './context';
import { AccessOperand, detailOf, Intrinsic, intrinsicOf, Memory, memoryOf, storedScalarOf } from './intrinsics';
import { bytesOfAccess } from './ranges';
import { cast, pairOf } from './words';

/** The SGPRs that the driver can fill for a wave. */
const COMPUTE_USER_SGPRS: i32 = 16;
const GRAPHICS_USER_SGPRS: i32 = 32;
/** How many words come in SGPRs where the others have to be loaded anyway. */
const MAX_BESIDE_LOADS: i32 = 8;
const MAX_WORDS: i32 = 64;

export function inlinePushConstants(fn: Node): bool {
  let words: i64 = 0;
  let needsLoads = false;
  let counts = 0;
  for (let node = fn, end = nextMarker(fn); node !== end; node = next(node)) {
    if (isArgument(node, Argument.WorkgroupCount)) counts = 3;
    if (!readsPushConstants(node)) continue;
    if (wordsReadBy(node) === 0) needsLoads = true;
    words |= wordsReadBy(node);
  }
  // Besides the tables, two hold the address of the driver's rings, and a vertex shader has its buffers and its base.
  const room = program.stage === Stage.Compute ? COMPUTE_USER_SGPRS : GRAPHICS_USER_SGPRS;
  const free = room - lowering.resources.tableCount - counts - (program.stage === Stage.Vertex ? 4 : 2);
  if (needsLoads || popcnt(words) > free) {
    while (popcnt(words) > min(free - 1, MAX_BESIDE_LOADS)) words ^= (<i64>1) << (63 - clz(words));
  }
  for (let node = fn, end = nextMarker(fn); node !== end; node = next(node))
    if (readsPushConstants(node) && (wordsReadBy(node) & words) !== 0) takeFromArguments(node, words);
  return words !== 0;
}

function readsPushConstants(node: Node): bool {
  if (intrinsicOf(node) !== Intrinsic.Load || memoryOf(node) !== Memory.Constant) return false;
  return !isArgument(operand(node, AccessOperand.Descriptor), Argument.ScratchBase);
}

/** A bit for each, or 0 if they cannot come in SGPRs. */
function wordsReadBy(load: Node): i64 {
  const address = operand(load, AccessOperand.Address);
  const count = bytesOfAccess(load) >> 2;
  if (opOf(address) !== Op.Const || scalarBytes(storedScalarOf(load)) < 4) return 0;
  const first = immediateOf(address) >>> 2;
  return first + count > MAX_WORDS ? 0 : (((<i64>1) << count) - 1) << first;
}

function takeFromArguments(load: Node, words: i64): void {
  const type = typeOf(load);
  const scalar = scalarOf(type);
  const size = scalarBytes(type) >> 2;
  at(load);
  for (let lane = 0; lane < lanesOf(type); lane++) {
    const offset = immediateOf(operand(load, AccessOperand.Address)) + 4 * size * lane;
    const word = offset >> 2;
    if (((words >>> (word + size - 1)) & 1) === 0) {
      gathered.push(operand(load, AccessOperand.Descriptor));
      gathered.push(uint(offset));
      gathered.push(uint(0));
      gathered.push(intrinsicFrom(Op.Intrinsic, Intrinsic.Load, detailOf(load), scalar, AccessOperand.Data));
      continue;
    }
    const low = argument(Argument.PushConstant, word);
    gathered.push(cast(size === 1 ? low : pairOf(low, argument(Argument.PushConstant, word + 1)), scalar));
  }
  replaceUses(load, assemble(type));
}
