// Turns a parallel copy into moves and swaps, a word or a pair of words at a time.
import { make, Vec } from '../machine/arena';
import { Instruction } from '../machine/instructions';
import { constant, fixed, Value } from '../machine/values';
import { Register } from '../shared/machine';
import { Opcode } from '../shared/opcodes';
import { Habit, hasHabit } from './generations';
import { REGISTER_COUNT } from './register-file';
import { Rewriter } from './rewriter';

const enum Source {
  None = -1,
  Constant = -2,
}

function startsPair(register: i32): bool {
  return register >= Register.Vgpr0 || ((register & 1) === 0 && register !== Register.M0);
}

@unmanaged
export class Copier {
  private out!: Rewriter;
  // By register. Between copies, no register has a source or a reader.
  private sources!: Vec<i32>;
  private constants!: Vec<i32>;
  private readers!: Vec<i32>;
  /** The registers to write. One comes again when its last reader is done. */
  private targets!: Vec<i32>;

  static create(out: Rewriter): Copier {
    const copier = make<Copier>();
    copier.out = out;
    copier.sources = Vec.zeros<i32>(REGISTER_COUNT + 1);
    copier.constants = Vec.zeros<i32>(REGISTER_COUNT);
    copier.readers = Vec.zeros<i32>(REGISTER_COUNT);
    copier.targets = make<Vec<i32>>();
    for (let register = 0; register <= REGISTER_COUNT; register++) copier.sources[register] = Source.None;
    return copier;
  }

  /** For `p_copy`, `p_create_vector` and `p_split_vector`. */
  lower(copy: Instruction): void {
    const isSplit = copy.opcode === Opcode.p_split_vector;
    const isCreation = copy.opcode === Opcode.p_create_vector;
    for (let i = 0, offset = 0; i < max(copy.definitionCount, copy.operandCount); i++) {
      const to = copy.definition(isCreation ? 0 : i);
      const from = copy.operand(isSplit ? 0 : i);
      const size = isCreation ? from.size : to.size;
      for (let word = 0; word < size && to.register !== Register.Unassigned; word++) {
        this.request(to.register + word + (isCreation ? offset : 0), from, word + (isSplit ? offset : 0));
      }
      offset += size;
    }
    const targets = this.targets;
    for (let i = 0; i < targets.length; i++) if (this.isReady(targets[i])) this.move(targets[i]);
    for (let i = 0; i < targets.length; i++) this.rotate(targets[i]);
    targets.length = 0;
  }

  private request(target: i32, from: Value, word: i32): void {
    if (from.isUndefined || (!from.isConstant && from.register + word === target)) return;
    this.sources[target] = from.isConstant ? Source.Constant : from.register + word;
    this.constants[target] = word === 0 ? from.bits : from.bits >> 31;
    if (!from.isConstant) this.readers[from.register + word]++;
    this.targets.push(target);
  }

  private isReady(target: i32): bool {
    return this.sources[target] !== Source.None && this.readers[target] === 0;
  }

  private movesAsPair(target: i32): bool {
    const source = this.sources[target];
    const next = this.sources[target + 1];
    if (!startsPair(target) || !this.isReady(target + 1)) return false;
    if (target >= Register.Vgpr0 && !hasHabit(Habit.WideCopies)) return false;
    if (source !== Source.Constant) return startsPair(source) && next === source + 1;
    const bits = this.constants[target];
    return next === source && bits >= -16 && bits <= 64 && this.constants[target + 1] === bits >> 31;
  }

  private move(target: i32): void {
    const size = 1 + i32(this.movesAsPair(target));
    const source = this.sources[target];
    const from = source === Source.Constant ? constant(this.constants[target], size) : fixed(source, size);
    const to = fixed(target, size);
    if (!to.isVector) this.out.emit(size === 1 ? Opcode.s_mov_b32 : Opcode.s_mov_b64, to, from);
    else if (size === 1) this.out.emit(Opcode.v_mov_b32, to, from);
    else this.out.emit(Opcode.v_lshrrev_b64, to, constant(0), from);
    for (let i = 0; i < size; i++) {
      this.sources[target + i] = Source.None;
      if (source !== Source.Constant && --this.readers[source + i] === 0) this.targets.push(source + i);
    }
  }

  /** What is left are cycles. Each swap puts one word in its place, and passes the first one's old word along. */
  private rotate(first: i32): void {
    for (let target = first; this.sources[target] !== Source.None; ) {
      const source = this.sources[target];
      if (source !== first) this.swap(fixed(target), fixed(source));
      this.sources[target] = Source.None;
      this.readers[target] = 0;
      target = source;
    }
  }

  private swap(a: Value, b: Value): void {
    if (a.isVector) {
      const made = this.out.add(Instruction.create(Opcode.v_swap_b32, 2, 2));
      made.setDefinition(0, a);
      made.setDefinition(1, b);
      made.setOperand(0, b);
      made.setOperand(1, a);
    } else for (let i = 0; i < 3; i++) this.out.emit(Opcode.s_xor_b32, i === 1 ? b : a, a, b);
  }
}
