// Who holds each register around one instruction, and the search for room.
import { make, Vec } from '../machine/arena';
import { program } from '../machine/program';
import { Value } from '../machine/values';
import { Register } from '../shared/machine';

export const REGISTER_COUNT: i32 = 512;
const SGPR_END: i32 = Register.Vcc + 2;

/** When a value needs its registers. */
export const enum Role {
  /** Before the instruction and after it. */
  Through,
  /** Only before. */
  Dying,
  /** Only after. */
  Fresh,
}

@unmanaged
export class RegisterFile {
  /** By register. `holders` has the values that are live after the instruction. */
  holders!: Vec<Value | null>;
  dying!: Vec<Value | null>;
  /** By ID. */
  places!: Vec<Register>;
  roles!: Vec<Role>;
  /** The values that have had to make way, each as it was placed before. */
  displaced!: Vec<Value>;
  /** No VGPR from here on is given out, and none from `vgprTop` on has been. */
  vgprEnd!: i32;
  vgprTop!: i32;
  /** Where the search for each bank goes on. */
  nextVgpr!: i32;
  nextSgpr!: i32;
}

export const file: RegisterFile = changetype<RegisterFile>(memory.data(offsetof<RegisterFile>()));

export function startRegisterFile(vgprs: i32): void {
  file.holders = Vec.zeros<Value | null>(REGISTER_COUNT);
  file.dying = Vec.zeros<Value | null>(REGISTER_COUNT);
  file.places = Vec.zeros<Register>(program.temporaries.length);
  file.roles = Vec.zeros<Role>(program.temporaries.length);
  file.displaced = make<Vec<Value>>();
  file.vgprEnd = Register.Vgpr0 + vgprs;
  file.vgprTop = Register.Vgpr0;
}

export function clearRegisters(): void {
  file.nextVgpr = Register.Vgpr0;
  file.nextSgpr = 0;
  for (let register = 0; register < SGPR_END; register++) file.holders[register] = null;
  for (let register: i32 = Register.Vgpr0; register < file.vgprTop; register++) file.holders[register] = null;
}

/** The temporary, with the registers that it has at this point. */
export function placed(value: Value): Value {
  return value.isTemporary ? placedAt(value, file.places[value.id]) : value;
}

export function placedAt(value: Value, register: Register): Value {
  if (value.register === register) return value;
  const copy = make<Value>();
  memory.copy(changetype<usize>(copy), changetype<usize>(value), offsetof<Value>());
  copy.register = register;
  return copy;
}

export function take(value: Value, register: Register, role: Role): void {
  file.places[value.id] = register;
  file.roles[value.id] = role;
  const side = role === Role.Dying ? file.dying : file.holders;
  for (let i = 0; i < value.size; i++) side[register + i] = value;
  file.vgprTop = max(file.vgprTop, register + value.size);
}

export function release(value: Value): void {
  const side = file.roles[value.id] === Role.Dying ? file.dying : file.holders;
  for (let i = 0; i < value.size; i++) side[file.places[value.id] + i] = null;
}

export function changeRole(value: Value, role: Role): void {
  release(value);
  take(value, file.places[value.id], role);
}

function alignmentOf(isVector: bool, size: i32): i32 {
  return isVector ? 1 : size > 2 ? 4 : size;
}

function startOf(isVector: bool): i32 {
  return isVector ? Register.Vgpr0 : 0;
}

function endOf(isVector: bool): i32 {
  return isVector ? file.vgprEnd : SGPR_END;
}

/** No instruction can name a range that runs on into VCC. */
export function isLegal(isVector: bool, size: i32, register: Register): bool {
  if (register < startOf(isVector) || register + size > endOf(isVector)) return false;
  return (
    (register & (alignmentOf(isVector, size) - 1)) === 0 &&
    (register >= Register.Vcc || register + size <= Register.Vcc)
  );
}

function isFree(register: Register, size: i32, role: Role): bool {
  for (let at: i32 = register; at < register + size; at++) {
    const holder = file.holders[at];
    if (holder && !(role === Role.Dying && file.roles[holder.id] === Role.Fresh)) return false;
    if (role !== Role.Fresh && file.dying[at]) return false;
  }
  return true;
}

export function fits(value: Value, register: Register): bool {
  return isLegal(value.isVector, value.size, register) && isFree(register, value.size, Role.Fresh);
}

function fitFrom(first: Register, step: i32, isVector: bool, size: i32, role: Role): Register {
  for (let register = first; register < endOf(isVector); register += step)
    if (isLegal(isVector, size, register) && isFree(register, size, role)) return register;
  return Register.Unassigned;
}

function firstFit(isVector: bool, size: i32, role: Role): Register {
  return fitFrom(startOf(isVector), alignmentOf(isVector, size), isVector, size, role);
}

/**
 * Free registers for a definition. They are given out in turn, so that an instruction seldom has to wait for an
 * earlier one to be done with its register. A vector goes where it is aligned, if it can, which leaves fewer holes.
 */
export function findRoom(isVector: bool, size: i32): Register {
  const start = startOf(isVector);
  const least = alignmentOf(isVector, size);
  for (let step = size & -size; step > 1 && step >= least; step >>= 1) {
    const register = fitFrom(start, step, isVector, size, Role.Fresh);
    if (register !== Register.Unassigned) return register;
  }
  if (least > 1) return firstFit(isVector, size, Role.Fresh);
  let register = fitFrom(isVector ? file.nextVgpr : file.nextSgpr, 1, isVector, size, Role.Fresh);
  if (register === Register.Unassigned || (!isVector && register >= Register.Vcc))
    register = firstFit(isVector, size, Role.Fresh);
  if (register !== Register.Unassigned && isVector) file.nextVgpr = register + size;
  else if (register !== Register.Unassigned) file.nextSgpr = register + size;
  return register;
}

/** Gives a definition registers, and splits the live ranges of other values if there is no other way. */
export function place(value: Value): void {
  const register = findRoom(value.isVector, value.size);
  if (register !== Register.Unassigned) {
    take(value, register, Role.Fresh);
    return;
  }
  const homeless = make<Vec<Value>>();
  file.roles[value.id] = Role.Fresh;
  const window = cheapestWindow(value);
  if (window === Register.Unassigned) homeless.push(value);
  else {
    evict(file.holders, window, window + value.size, homeless);
    take(value, window, Role.Fresh);
    if (rehouse(homeless)) return;
    // The dying operands may be what is in the way.
    evict(file.dying, startOf(value.isVector), endOf(value.isVector), homeless);
    if (rehouse(homeless)) return;
  }
  for (;;) {
    evict(file.holders, startOf(value.isVector), endOf(value.isVector), homeless);
    evict(file.dying, startOf(value.isVector), endOf(value.isVector), homeless);
    if (rehouse(homeless)) return;
    // Only an instruction that needs more than the limit by itself comes here.
    if (!value.isVector || ++file.vgprEnd + program.wholeWaveVgprs > REGISTER_COUNT) unreachable();
  }
}

/** Where the least has to move. A vector is dearer than its words, since it needs a gap of its own. */
function cheapestWindow(value: Value): Register {
  let best = Register.Unassigned;
  let lowest = i32.MAX_VALUE;
  for (let register = startOf(value.isVector); register < endOf(value.isVector); register++) {
    if (!isLegal(value.isVector, value.size, register)) continue;
    let cost = 0;
    for (let i = 0; i < value.size; i++) {
      const holder = file.holders[register + i];
      if (holder) cost += holder.size < value.size ? holder.size : REGISTER_COUNT;
    }
    if (cost >= lowest) continue;
    best = register;
    lowest = cost;
  }
  return best;
}

function evict(side: Vec<Value | null>, start: i32, end: i32, homeless: Vec<Value>): void {
  for (let register = start; register < end; register++) {
    const value = side[register];
    if (!value) continue;
    if (file.roles[value.id] !== Role.Fresh && !isDisplaced(value)) file.displaced.push(placed(value));
    release(value);
    let at = homeless.length;
    while (at > 0 && urgency(homeless[at - 1]) > urgency(value)) at--;
    homeless.insert(at, value);
  }
}

function isDisplaced(value: Value): bool {
  for (let i = 0; i < file.displaced.length; i++) if (file.displaced[i].id === value.id) return true;
  return false;
}

/** In this order an empty file is packed without holes, and definitions lie over dying operands. */
function urgency(value: Value): i32 {
  return (alignmentOf(value.isVector, value.size) << 16) | (file.roles[value.id] << 8) | value.size;
}

/** Places the most urgent, which are last, for as long as they fit. */
function rehouse(homeless: Vec<Value>): bool {
  while (homeless.length > 0) {
    const value = homeless.top();
    const register = firstFit(value.isVector, value.size, file.roles[value.id]);
    if (register === Register.Unassigned) return false;
    take(homeless.pop(), register, file.roles[value.id]);
  }
  return true;
}
