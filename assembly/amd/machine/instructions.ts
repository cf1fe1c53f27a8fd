import { Register } from '../shared/machine';
import { Format, formatOf, Modifier, Opcode, Part } from '../shared/opcodes';
import { allocate } from './arena';
import { Value } from './values';

/** Its definitions and then its operands follow it in memory. */
@unmanaged
export class Instruction {
  opcode!: Opcode;
  immediate!: i32;
  modifiers!: Modifier;
  /** A `Part` for each of the first four operands, in four bits each. */
  parts!: i32;
  span!: i32;
  definitionCount!: i32;
  operandCount!: i32;
  // Liveness fills in these three.
  /** A bit for each operand that is not live afterwards. Of several that are one value, only the first has it. */
  kills!: i32;
  /** The registers in use as it ends: what is live after it, and what it defines in vain. */
  vgprs!: i32;
  sgprs!: i32;

  /** The caller sets every definition and operand. */
  static create(opcode: Opcode, definitions: i32, operands: i32): Instruction {
    const bytes = <i32>offsetof<Instruction>() + ((definitions + operands) << 2);
    const made = changetype<Instruction>(allocate(bytes));
    made.opcode = opcode;
    made.definitionCount = definitions;
    made.operandCount = operands;
    return made;
  }

  /** With at most one definition. It, and the last operands, may be absent. */
  static of(opcode: Opcode, definition: Value | null, a: Value | null, b: Value | null, c: Value | null): Instruction {
    const made = Instruction.create(opcode, definition ? 1 : 0, c ? 3 : b ? 2 : a ? 1 : 0);
    if (definition) made.setDefinition(0, definition);
    if (a) made.setOperand(0, a);
    if (b) made.setOperand(1, b);
    if (c) made.setOperand(2, c);
    return made;
  }

  @inline
  definition(index: i32): Value {
    if (!ASC_NO_ASSERT) assert(<u32>index < <u32>(this.definitionCount + this.operandCount));
    return load<Value>(changetype<usize>(this) + ((<usize>index) << 2), offsetof<Instruction>());
  }

  @inline
  setDefinition(index: i32, value: Value): void {
    if (!ASC_NO_ASSERT) assert(<u32>index < <u32>(this.definitionCount + this.operandCount));
    store<Value>(changetype<usize>(this) + ((<usize>index) << 2), value, offsetof<Instruction>());
  }

  @inline
  operand(index: i32): Value {
    return this.definition(this.definitionCount + index);
  }

  @inline
  setOperand(index: i32, value: Value): void {
    this.setDefinition(this.definitionCount + index, value);
  }

  part(operand: i32): Part {
    return operand < 4 ? (this.parts >> (4 * operand)) & 15 : Part.Whole;
  }

  setPart(operand: i32, part: Part): void {
    this.parts = (this.parts & ~(15 << (4 * operand))) | (part << (4 * operand));
  }

  @inline
  get format(): Format {
    return formatOf(this.opcode);
  }

  @inline
  has(modifiers: Modifier): bool {
    return (this.modifiers & modifiers) !== 0;
  }

  @inline
  isKilled(operand: i32): bool {
    return ((this.kills >>> operand) & 1) !== 0;
  }

  get isPhi(): bool {
    return this.opcode === Opcode.p_phi || this.opcode === Opcode.p_linear_phi;
  }

  get isTerminator(): bool {
    return this.opcode === Opcode.p_branch || this.opcode === Opcode.p_branch_if || this.opcode === Opcode.s_endpgm;
  }

  get isVectorAlu(): bool {
    return this.format >= Format.Vop1 && this.format <= Format.Vinterp;
  }

  /** Goes through the texture unit's caches: buffers, scratch, global memory and images. */
  get isVectorMemory(): bool {
    return this.format >= Format.Mubuf && this.format <= Format.Mimg;
  }

  /** Whether another instruction is an access that is likely to be near this one, and so belongs in its clause. */
  isNear(other: Instruction): bool {
    if (this.format !== other.format) return false;
    if (this.format === Format.Scratch || this.format === Format.Global) return true;
    if (this.operand(0).size === 2 && other.operand(0).size === 2) return true;
    return this.operand(0).id === other.operand(0).id;
  }

  /** A store or an atomic, which has data after its address. */
  get writesMemory(): bool {
    const format = this.format;
    if ((format !== Format.Ds && !this.isVectorMemory) || this.has(Modifier.Sparse)) return false;
    return this.operandCount > this.dataOperand && !this.operand(this.dataOperand).isUndefined;
  }

  /** Where an access of LDS or vector memory has its data, if any. */
  get dataOperand(): i32 {
    return this.format === Format.Mubuf ? 3 : this.format >= Format.Global ? 2 : 1;
  }

  /** Works across the whole wave, in several steps. */
  get isCollective(): bool {
    return this.opcode >= Opcode.p_reduce && this.opcode <= Opcode.p_shuffle;
  }

  get isSpillOrReload(): bool {
    return this.opcode === Opcode.p_spill || this.opcode === Opcode.p_reload;
  }

  get writesExec(): bool {
    if (this.opcode === Opcode.s_and_saveexec_b32 || this.opcode === Opcode.s_and_saveexec_b64) return true;
    return this.definitionCount > 0 && this.definition(0).register === Register.Exec;
  }

  private get isInSteps(): bool {
    if (this.opcode === Opcode.p_pack_halves) return !this.definition(0).isVector;
    return this.opcode >= Opcode.p_add64 && this.opcode <= Opcode.p_interp;
  }

  /** Whether it writes a definition while its operands are still needed, so that they cannot share registers. */
  get clobbersEarly(): bool {
    return this.isCollective || this.isInSteps || this.has(Modifier.Exact);
  }

  /** The operand whose registers the first definition has to take, or -1. */
  get tiedOperand(): i32 {
    if (this.opcode === Opcode.v_interp_p2_f32) return 1;
    if (this.opcode === Opcode.s_fmac_f32 || this.opcode === Opcode.s_fmac_f16) return 2;
    if (this.format !== Format.Mubuf && this.format !== Format.Mimg) return -1;
    if (this.has(Modifier.Sparse)) return this.dataOperand;
    return this.writesMemory && this.definitionCount > i32(this.has(Modifier.Exact)) ? this.dataOperand : -1;
  }
}
