// What a shader starts with and ends with: its arguments, its attributes and its exports.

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
import { Modifier, Opcode } from '../shared/opcodes';
import { allLanes, append, emit, fresh, input, inVgpr, setExec, valueOrUndefined } from './emit';

const ALLOCATE_OUTPUTS: i32 = 9;
const HIGHEST_PRIORITY: i32 = 3;

/** By `Argument`, a bit for each index in use. */
const used = new SideTable();
/** By the detail of an `Intrinsic.Argument`. */
const argumentValues = new SideTable();
const isSlotRead = new SideTable();
let definitions = changetype<Vec<Value>>(0);
let nextRegister = 0;

export function isPrimitiveShader(): bool {
  return program.stage === Stage.Vertex && chipHas(Feature.PrimitiveShaders);
}

export function selectStart(fn: Node): void {
  findUses(fn);
  definitions = make<Vec<Value>>();
  declareScalarArguments();
  declareVectorArguments();
  const start = append(Opcode.p_start, definitions.length, 0);
  for (let i = 0; i < definitions.length; i++) start.setDefinition(i, definitions[i]);
  if (program.attributeCount > 0) emit(Opcode.s_mov_b32, fixed(Register.M0), argumentValue(Argument.PrimitiveMask));
  if (!isPrimitiveShader()) return;
  setExec(Opcode.s_mov_b32, allLanes(true));
  append(Opcode.s_setprio, 0, 0, HIGHEST_PRIORITY);
}

export function argumentValue(detail: i32): Value {
  return changetype<Value>(argumentValues[detail]);
}

function findUses(fn: Node): void {
  used.clear();
  argumentValues.clear();
  isSlotRead.clear();
  let slots = 0;
  for (let node = fn, end = nextMarker(fn); node !== end; node = next(node)) {
    const kind = intrinsicOf(node);
    if (kind === Intrinsic.Argument) used[detailOf(node) & 0xff] |= 1 << (detailOf(node) >> 8);
    if ((kind !== Intrinsic.Interpolate && kind !== Intrinsic.FlatInput) || isSlotRead[detailOf(node)]) continue;
    isSlotRead[detailOf(node)] = 1;
    slots++;
  }
  // The linker packs them.
  program.attributeCount = (slots + 3) >> 2;
}

/** Gives the next registers to each index of an argument whose bit is set. */
function declare(kind: Argument, indices: i32 = 1, size: i32 = 1): void {
  for (; indices !== 0; indices &= indices - 1) {
    const slot = make<ArgumentSlot>();
    slot.kind = kind;
    slot.index = ctz(indices);
    program.arguments.push(slot);
    const value = temporary(kind >= Argument.Primitive ? Bank.Vector : Bank.Scalar, size);
    value.register = nextRegister;
    nextRegister += size;
    definitions.push(value);
    argumentValues[kind | (slot.index << 8)] = changetype<i32>(value);
  }
}

function declareScalarArguments(): void {
  nextRegister = 0;
  declare(Argument.ScratchBase, 1, 2);
  if (isPrimitiveShader()) {
    declare(Argument.GroupInfo);
    declare(Argument.WaveInfo);
    declare(Argument.UnusedSgpr);
    declare(Argument.ScratchOffset);
    declare(Argument.UnusedSgpr, 0b11);
  }
  if (program.stage === Stage.Vertex) used[Argument.BaseVertex] = 1;
  if (used[Argument.WorkgroupCount]) used[Argument.WorkgroupCount] = 0b111;
  if (program.stage === Stage.Fragment) used[Argument.PrimitiveMask] = 1;
  if (!isPrimitiveShader()) used[Argument.ScratchOffset] = 1;
  for (let kind = Argument.Table; kind <= Argument.ScratchOffset; kind++) declare(kind, used[kind]);
}

function declareVectorArguments(): void {
  nextRegister = Register.Vgpr0;
  if (program.stage === Stage.Compute) declare(Argument.LocalId, chipHas(Feature.PackedLocalIds) ? 1 : 0b111);
  else if (program.stage === Stage.Fragment) {
    // The hardware hangs without at least one pair.
    if (!used[Argument.Barycentric]) used[Argument.Barycentric] = 0b11;
    for (let kind = Argument.Barycentric; kind <= Argument.Coverage; kind++) declare(kind, used[kind]);
  } else {
    if (isPrimitiveShader()) declare(Argument.Primitive);
    if (isPrimitiveShader()) declare(Argument.UnusedVgpr, 0b1111);
    declare(Argument.VertexId);
    declare(Argument.UnusedVgpr, 0b11);
    declare(Argument.InstanceId);
  }
}

export function selectAttribute(node: Node): Value {
  const isFlat = intrinsicOf(node) === Intrinsic.FlatInput;
  let last = isFlat
    ? emit(Opcode.v_interp_mov_f32, fresh(Bank.Vector))
    : emit(Opcode.v_interp_p1_f32, fresh(Bank.Vector), input(node, 0));
  last.immediate = detailOf(node);
  if (!isFlat) last = emit(Opcode.v_interp_p2_f32, fresh(Bank.Vector), input(node, 1), last.definition(0));
  last.immediate = detailOf(node);
  return last.definition(0);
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
  append(Opcode.s_sendmsg, 0, 0, ALLOCATE_OUTPUTS);
}
