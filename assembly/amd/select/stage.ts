// What a shader starts with and ends with: its arguments and its exports.

import { nextMarker } from '../../ir/control-flow';
import { Node, next, operand } from '../../ir/nodes';
import { Stage } from '../../shared/attributes';
import { SideTable } from '../../support/side-table';
import { detailOf, Intrinsic, intrinsicOf, LAST_EXPORT } from '../lower/intrinsics';
import { make, Vec } from '../machine/arena';
import { Feature } from '../machine/chips';
import { ArgumentSlot, chipHas, program, temporary } from '../machine/program';
import { fixed, Value } from '../machine/values';
import { Argument, Bank, Register } from '../shared/machine';
import { Message, Modifier, Opcode } from '../shared/opcodes';
import { selection } from './context';
import { allLanes, append, emit, input, inVgpr, setExec, valueOrUndefined } from './emit';

const HIGHEST_PRIORITY: i32 = 3;
const MAX_INDICES: i32 = 64;

/** By the detail of an `Intrinsic.Argument`: 1 if it is in use, until it is its value. */
const argumentValues = new SideTable();
const isSlotRead = new SideTable();

function isPrimitiveShader(): bool {
  return program.stage === Stage.Vertex && chipHas(Feature.PrimitiveShaders);
}

export function selectStart(fn: Node): void {
  const list = ArgumentList.of(fn);
  const start = append(Opcode.p_start, list.values.length, 0);
  for (let i = 0; i < list.values.length; i++) start.setDefinition(i, list.values[i]);
  if (program.attributeCount > 0) emit(Opcode.s_mov_b32, fixed(Register.M0), argumentValue(Argument.PrimitiveMask));
  if (isPrimitiveShader()) {
    setExec(Opcode.s_mov_b32, allLanes(true));
    append(Opcode.s_setprio, 0, 0, HIGHEST_PRIORITY);
  }
  if (isPrimitiveShader() || (program.stage === Stage.Compute && program.workgroupSize % program.waveSize === 0))
    selection.activeLanes = allLanes(true);
}

export function argumentValue(detail: i32): Value {
  return changetype<Value>(argumentValues[detail]);
}

@unmanaged
class ArgumentList {
  values!: Vec<Value>;
  private nextRegister!: i32;
  /** A bit for each `Argument` of which any is in use. */
  private kinds!: i32;

  static of(fn: Node): ArgumentList {
    const list = make<ArgumentList>();
    list.values = make<Vec<Value>>();
    list.findUses(fn);
    list.declareScalars();
    list.nextRegister = Register.Vgpr0;
    list.declareVectors();
    return list;
  }

  private findUses(fn: Node): void {
    argumentValues.clear();
    isSlotRead.clear();
    let slots = 0;
    for (let node = fn, end = nextMarker(fn); node !== end; node = next(node)) {
      const kind = intrinsicOf(node);
      if (kind === Intrinsic.Argument) {
        argumentValues[detailOf(node)] = 1;
        this.kinds |= 1 << (detailOf(node) & 0xff);
      }
      if ((kind !== Intrinsic.Interpolate && kind !== Intrinsic.FlatInput) || isSlotRead[detailOf(node)]) continue;
      isSlotRead[detailOf(node)] = 1;
      slots++;
    }
    // The linker packs them.
    program.attributeCount = (slots + 3) >> 2;
  }

  private uses(kind: Argument): bool {
    return (this.kinds & (1 << kind)) !== 0;
  }

  /** Gives the next registers to the first `count` of an argument, and to any others that are in use. */
  private declare(kind: Argument, count: i32 = 1, size: i32 = 1): void {
    for (let index = 0; index < (this.uses(kind) ? MAX_INDICES : count); index++) {
      if (index >= count && !argumentValues[kind | (index << 8)]) continue;
      const slot = make<ArgumentSlot>();
      slot.kind = kind;
      slot.index = index;
      program.arguments.push(slot);
      const value = temporary(kind >= Argument.Primitive ? Bank.Vector : Bank.Scalar, size);
      value.register = this.nextRegister;
      this.nextRegister += size;
      this.values.push(value);
      argumentValues[kind | (index << 8)] = changetype<i32>(value);
    }
  }

  private declareScalars(): void {
    const hasScratchOffset = !chipHas(Feature.ImplicitScratch);
    this.declare(Argument.ScratchBase, 1, 2);
    if (isPrimitiveShader()) {
      this.declare(Argument.GroupInfo);
      this.declare(Argument.WaveInfo);
      this.declare(Argument.UnusedSgpr);
      this.declare(hasScratchOffset ? Argument.ScratchOffset : Argument.AttributeOffset);
      this.declare(Argument.UnusedSgpr, 2);
    }
    for (let kind = Argument.Table; kind < Argument.ScratchOffset; kind++) {
      const isAlwaysThere =
        kind === (program.stage === Stage.Vertex ? Argument.BaseVertex : Argument.PrimitiveMask) &&
        program.stage !== Stage.Compute;
      this.declare(kind, kind === Argument.WorkgroupCount && this.uses(kind) ? 3 : i32(isAlwaysThere));
    }
    if (hasScratchOffset && !isPrimitiveShader()) this.declare(Argument.ScratchOffset);
  }

  private declareVectors(): void {
    if (program.stage === Stage.Compute) this.declare(Argument.LocalId, chipHas(Feature.PackedLocalIds) ? 1 : 3);
    else if (program.stage === Stage.Fragment) {
      // The hardware hangs without at least one pair.
      this.declare(Argument.Barycentric, this.uses(Argument.Barycentric) ? 0 : 2);
      for (let kind = Argument.FragCoord; kind <= Argument.Coverage; kind++) this.declare(kind, 0);
    } else {
      const isCompact = chipHas(Feature.CompactVertexArguments);
      if (isPrimitiveShader()) this.declare(Argument.Primitive);
      if (isPrimitiveShader()) this.declare(Argument.UnusedVgpr, isCompact ? 2 : 4);
      this.declare(Argument.VertexId);
      this.declare(Argument.UnusedVgpr, isCompact ? 0 : 2);
      this.declare(Argument.InstanceId);
    }
  }
}

export function selectExport(node: Node): void {
  const values = make<Vec<Value>>();
  for (let i = 0; i < 4; i++) values.push(inVgpr(valueOrUndefined(operand(node, i))));
  const instruction = append(Opcode.exp, 0, 4, detailOf(node) & ~LAST_EXPORT);
  for (let i = 0; i < 4; i++) instruction.setOperand(i, values[i]);
  if (detailOf(node) & LAST_EXPORT)
    instruction.modifiers = Modifier.Done | (program.stage === Stage.Fragment ? Modifier.ValidMask : 0);
}

export function selectAllocation(node: Node): void {
  emit(Opcode.s_mov_b32, fixed(Register.M0), input(node, 0));
  append(Opcode.s_sendmsg, 0, 0, Message.AllocateOutputs);
}
