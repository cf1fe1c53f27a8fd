// A machine program: one list of blocks, with two graphs over it. docs/amd.md explains them.

import { Stage } from '../../shared/attributes';
import { Argument, Bank, BlockKind, FloatMode, Gpu, Register, ResourceKind, ValueKind } from '../shared/machine';
import { Opcode } from '../shared/opcodes';
import { make, resetArena, Vec } from './arena';
import { Chip, Feature } from './chips';
import { Instruction } from './instructions';
import { fixed, makeValue, Value } from './values';

@unmanaged
export class Block {
  /** Its place in the program. Only the edge that closes a loop leads to a lower one. */
  id!: i32;
  kind!: BlockKind;
  loopDepth!: i32;
  floatMode!: FloatMode;
  /** How many arms of uniform and of divergent `if`s it is in. */
  uniformDepth!: i32;
  divergentDepth!: i32;
  /** Phis come first and a terminator last. */
  instructions!: Vec<Instruction>;
  logicalPredecessors!: Vec<Block>;
  logicalSuccessors!: Vec<Block>;
  linearPredecessors!: Vec<Block>;
  linearSuccessors!: Vec<Block>;
  /** The whole-wave VGPRs that are in use all through it. */
  workingVgprs!: i32;
  /** As liveness last found. */
  liveIn!: Vec<Value>;
  liveOut!: Vec<Value>;
  /** The greatest demand in it, as liveness last found. */
  vgprs!: i32;
  sgprs!: i32;

  /** A block that is in no program yet, so that edges to it can be made ahead of its code. */
  static create(kind: BlockKind): Block {
    const block = make<Block>();
    block.kind = kind;
    block.instructions = make<Vec<Instruction>>();
    block.logicalPredecessors = make<Vec<Block>>();
    block.logicalSuccessors = make<Vec<Block>>();
    block.linearPredecessors = make<Vec<Block>>();
    block.linearSuccessors = make<Vec<Block>>();
    return block;
  }

  @inline
  is(kinds: BlockKind): bool {
    return (this.kind & kinds) !== 0;
  }

  /** Whether lanes come here. Any other block has only scalar code. */
  get isLogical(): bool {
    return this.id === 0 || this.logicalPredecessors.length > 0;
  }

  get phiCount(): i32 {
    let count = 0;
    while (this.instructions[count].isPhi) count++;
    return count;
  }

  /** The index from which `exec` holds the lanes that have come here. */
  get logicalStart(): i32 {
    const restores = this.is(BlockKind.Merge | BlockKind.LoopExit | BlockKind.LoopContinuing);
    let first = this.phiCount;
    if (!restores) return first;
    while (this.instructions[first].isSpillOrReload) first++;
    const opcode = this.instructions[first].opcode;
    const isMove = opcode === Opcode.s_mov_b32 || opcode === Opcode.s_mov_b64;
    return first + i32(isMove && this.instructions[first].writesExec);
  }

  /** The predecessors through which a value comes: VGPRs follow the logical graph, and SGPRs the linear one. */
  predecessorsFor(value: Value): Vec<Block> {
    return value.isVector ? this.logicalPredecessors : this.linearPredecessors;
  }

  addLogicalEdge(to: Block): void {
    this.logicalSuccessors.push(to);
    to.logicalPredecessors.push(this);
  }

  addLinearEdge(to: Block): void {
    this.linearSuccessors.push(to);
    to.linearPredecessors.push(this);
  }
}

/** Where a descriptor is. */
@unmanaged
export class Resource {
  kind!: ResourceKind;
  group!: i32;
  binding!: i32;
  /** Of descriptors. */
  count!: i32;
  /** Which `Argument.Table` it is in, and how many bytes in. */
  table!: i32;
  offset!: i32;
}

/** One definition of `p_start`. */
@unmanaged
export class ArgumentSlot {
  kind!: Argument;
  /** The axis, the table or the component. */
  index!: i32;
}

@unmanaged
export class Program {
  chip!: Chip;
  stage!: Stage;
  /** 0 until it is chosen, unless the host has asked for one. */
  waveSize!: i32;
  /** What the shader is told that it is. */
  subgroupSize!: i32;
  workgroupSizeX!: i32;
  workgroupSizeY!: i32;
  workgroupSizeZ!: i32;
  ldsBytes!: i32;
  /** For each lane. */
  scratchBytes!: i32;
  /** The attributes that a fragment shader reads, each of four channels. */
  attributeCount!: i32;
  /** Those that a vertex shader puts in the attribute ring. */
  varyingCount!: i32;
  /** VGPRs that no temporary gets, because their inactive lanes matter too. */
  wholeWaveVgprs!: i32;
  /** Once they are set aside, they count in every demand, and not only where they are in use. */
  hasSetAside!: bool;
  /** No budget goes above these. Tests lower them to force spills. */
  vgprLimit!: i32;
  sgprLimit!: i32;
  /** The words of scratch memory, and the lanes of whole-wave VGPRs, that spills take. */
  spilledVgprs!: i32;
  spilledSgprs!: i32;
  /** How many fewer live VGPRs would give one more wave after scheduling, or 0. */
  vgprsToSave!: i32;
  /** How many more were live than a wave may have, before they were spilled. */
  excessVgprs!: i32;
  blocks!: Vec<Block>;
  /** By ID. Entry 0 is none. */
  temporaries!: Vec<Value>;
  arguments!: Vec<ArgumentSlot>;
  resources!: Vec<Resource>;
  /** The words of the `ResourceKind.Constants` buffer. */
  constantData!: Vec<i32>;
  /** What `insertBlock` stamps on the next block. Selection alone changes them. */
  loopDepth!: i32;
  floatMode!: FloatMode;
  /** The greatest demand anywhere, as liveness last found. Allocation sets the VGPRs in use, whole-wave ones last. */
  vgprs!: i32;
  sgprs!: i32;

  /** The SGPRs in a lane mask. */
  @inline
  get maskSize(): i32 {
    return this.waveSize >> 5;
  }

  get workgroupSize(): i32 {
    return this.workgroupSizeX * this.workgroupSizeY * this.workgroupSizeZ;
  }

  /** The form of a scalar instruction that takes lane masks, given its 32-bit form. */
  forMasks(opcode: Opcode): Opcode {
    if (this.waveSize === 32) return opcode;
    if (opcode === Opcode.s_cmp_eq_u32) return Opcode.s_cmp_eq_u64;
    if (opcode === Opcode.s_cmp_lg_u32) return Opcode.s_cmp_lg_u64;
    if (opcode === Opcode.s_and_saveexec_b32) return Opcode.s_and_saveexec_b64;
    return opcode === Opcode.s_or_saveexec_b32 ? Opcode.s_or_saveexec_b64 : opcode + 1;
  }

  insertBlock(block: Block): Block {
    block.id = this.blocks.length;
    block.loopDepth = this.loopDepth;
    block.floatMode = this.floatMode;
    this.blocks.push(block);
    return block;
  }
}

export const program: Program = changetype<Program>(memory.data(offsetof<Program>()));

export function startProgram(gpu: Gpu, waveSize: i32): void {
  resetArena();
  memory.fill(changetype<usize>(program), 0, offsetof<Program>());
  program.chip = Chip.of(gpu);
  program.waveSize = waveSize;
  program.workgroupSizeX = program.workgroupSizeY = program.workgroupSizeZ = 1;
  program.vgprLimit = 256;
  program.sgprLimit = program.chip.sgprLimit;
  program.floatMode = FloatMode.KeepHalfDenormals;
  program.blocks = make<Vec<Block>>();
  program.temporaries = Vec.zeros<Value>(1);
  program.arguments = make<Vec<ArgumentSlot>>();
  program.resources = make<Vec<Resource>>();
  program.constantData = make<Vec<i32>>();
}

export function chipHas(feature: Feature): bool {
  return program.chip.has(feature);
}

export function temporary(bank: Bank, size: i32 = 1): Value {
  const made = makeValue(ValueKind.Temporary, bank, size);
  made.id = program.temporaries.length;
  program.temporaries.push(made);
  return made;
}

export function exec(): Value {
  return fixed(Register.Exec, program.maskSize);
}
