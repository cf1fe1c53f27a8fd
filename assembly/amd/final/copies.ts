// Turns a parallel copy into moves and swaps, a word or a pair of words at a time.
import { make, Vec } from '../machine/arena';
import { Instruction } from '../machine/instructions';
import { constant, fixed, Value } from '../machine/values';
import { Register } from '../shared/machine';
import { Opcode } from '../shared/opcodes';
import { emit, emitBlank } from './emit';
import { REGISTER_COUNT } from './register-file';

const enum Source {
  None = -1,
  Constant = -2,
}

// By register. Between copies, no register has a source or a reader.
let sources = changetype<Vec<i32>>(0);
let constants = changetype<Vec<i32>>(0);
let readers = changetype<Vec<i32>>(0);
/** The registers to write. One comes again when its last reader is done. */
let targets = changetype<Vec<i32>>(0);

export function startCopies(): void {
  sources = Vec.zeros<i32>(REGISTER_COUNT + 1);
  constants = Vec.zeros<i32>(REGISTER_COUNT);
  readers = Vec.zeros<i32>(REGISTER_COUNT);
  targets = make<Vec<i32>>();
  for (let register = 0; register < sources.length; register++) sources[register] = Source.None;
}

/** For `p_copy`, `p_create_vector` and `p_split_vector`. */
export function lowerCopy(copy: Instruction): void {
  const isSplit = copy.opcode === Opcode.p_split_vector;
  const isCreation = copy.opcode === Opcode.p_create_vector;
  for (let i = 0, offset = 0; i < max(copy.definitionCount, copy.operandCount); i++) {
    const to = copy.definition(isCreation ? 0 : i);
    const from = copy.operand(isSplit ? 0 : i);
    const size = isCreation ? from.size : to.size;
    for (let word = 0; word < size && to.register !== Register.Unassigned; word++) {
      request(to.register + word + (isCreation ? offset : 0), from, word + (isSplit ? offset : 0));
    }
    offset += size;
  }
  for (let i = 0; i < targets.length; i++) if (isReady(targets[i])) move(targets[i]);
  for (let i = 0; i < targets.length; i++) if (sources[targets[i]] !== Source.None) rotate(targets[i]);
  targets.length = 0;
}

function request(target: i32, from: Value, word: i32): void {
  if (from.isUndefined || (!from.isConstant && from.register + word === target)) return;
  sources[target] = from.isConstant ? Source.Constant : from.register + word;
  constants[target] = word === 0 ? from.bits : from.bits >> 31;
  if (!from.isConstant) readers[sources[target]]++;
  targets.push(target);
}

function isReady(target: i32): bool {
  return sources[target] !== Source.None && readers[target] === 0;
}

function startsPair(register: i32): bool {
  return register >= Register.Vgpr0 || ((register & 1) === 0 && register !== Register.M0);
}

function movesAsPair(target: i32): bool {
  const source = sources[target];
  if (!startsPair(target) || !isReady(target + 1)) return false;
  if (source !== Source.Constant) return startsPair(source) && sources[target + 1] === source + 1;
  const bits = constants[target];
  return sources[target + 1] === source && bits >= -16 && bits <= 64 && constants[target + 1] === bits >> 31;
}

function move(target: i32): void {
  const size = 1 + i32(movesAsPair(target));
  const source = sources[target];
  const from = source === Source.Constant ? constant(constants[target], size) : fixed(source, size);
  const to = fixed(target, size);
  if (!to.isVector) emit(size === 1 ? Opcode.s_mov_b32 : Opcode.s_mov_b64, to, from);
  else if (size === 1) emit(Opcode.v_mov_b32, to, from);
  else emit(Opcode.v_lshrrev_b64, to, constant(0), from);
  for (let i = 0; i < size; i++) {
    sources[target + i] = Source.None;
    if (source !== Source.Constant && --readers[source + i] === 0) targets.push(source + i);
  }
}

/** What is left are cycles. Each swap puts one word in its place, and passes the first one's old word along. */
function rotate(first: i32): void {
  for (let target = first; sources[target] !== Source.None; ) {
    const source = sources[target];
    if (source !== first) swap(fixed(target), fixed(source));
    sources[target] = Source.None;
    readers[target] = 0;
    target = source;
  }
}

function swap(a: Value, b: Value): void {
  if (a.isVector) {
    const made = emitBlank(Opcode.v_swap_b32, 2, 2);
    made.setDefinition(0, a);
    made.setDefinition(1, b);
    made.setOperand(0, b);
    made.setOperand(1, a);
  } else for (let i = 0; i < 3; i++) emit(Opcode.s_xor_b32, i === 1 ? b : a, a, b);
}
