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

/** By register. `holders` has the values that are live after the instruction. */
let holders = changetype<Vec<Value | null>>(0);
let dying = changetype<Vec<Value | null>>(0);
/** By ID. */
export let places = changetype<Vec<Register>>(0);
let roles = changetype<Vec<Role>>(0);
/** The values that have had to make way, each as it was placed before. */
export let displaced = changetype<Vec<Value>>(0);
/** No VGPR from here on is given out, and none from `vgprTop` on has been. */
let vgprEnd = 0;
export let vgprTop = 0;

export function startRegisterFile(vgprs: i32): void {
  holders = Vec.zeros<Value | null>(REGISTER_COUNT);
  dying = Vec.zeros<Value | null>(REGISTER_COUNT);
  places = Vec.zeros<Register>(program.temporaries.length);
  roles = Vec.zeros<Role>(program.temporaries.length);
  displaced = make<Vec<Value>>();
  vgprEnd = Register.Vgpr0 + vgprs;
  vgprTop = Register.Vgpr0;
}

export function clearRegisters(): void {
  for (let register = 0; register < SGPR_END; register++) holders[register] = null;
  for (let register: i32 = Register.Vgpr0; register < vgprTop; register++) holders[register] = null;
}

/** The temporary, with the registers that it has at this point. */
export function placed(value: Value): Value {
  return value.isTemporary ? placedAt(value, places[value.id]) : value;
}

export function placedAt(value: Value, register: Register): Value {
  if (value.register === register) return value;
  const copy = make<Value>();
  memory.copy(changetype<usize>(copy), changetype<usize>(value), offsetof<Value>());
  copy.register = register;
  return copy;
}

export function take(value: Value, register: Register, role: Role): void {
  places[value.id] = register;
  roles[value.id] = role;
  const file = role === Role.Dying ? dying : holders;
  for (let i = 0; i < value.size; i++) file[register + i] = value;
  vgprTop = max(vgprTop, register + value.size);
}

export function release(value: Value): void {
  const file = roles[value.id] === Role.Dying ? dying : holders;
  for (let i = 0; i < value.size; i++) file[places[value.id] + i] = null;
}

export function changeRole(value: Value, role: Role): void {
  release(value);
  take(value, places[value.id], role);
}

function alignmentOf(isVector: bool, size: i32): i32 {
  return isVector ? 1 : size > 2 ? 4 : size;
}

function startOf(isVector: bool): i32 {
  return isVector ? Register.Vgpr0 : 0;
}

function endOf(isVector: bool): i32 {
  return isVector ? vgprEnd : SGPR_END;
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
    const holder = holders[at];
    if (holder && !(role === Role.Dying && roles[holder.id] === Role.Fresh)) return false;
    if (role !== Role.Fresh && dying[at]) return false;
  }
  return true;
}

export function fits(value: Value, register: Register): bool {
  return isLegal(value.isVector, value.size, register) && isFree(register, value.size, Role.Fresh);
}

function firstFit(isVector: bool, size: i32, role: Role): Register {
  for (let register = startOf(isVector); register < endOf(isVector); register += alignmentOf(isVector, size)) {
    if (isLegal(isVector, size, register) && isFree(register, size, role)) return register;
  }
  return Register.Unassigned;
}

/** Free registers for a definition. VGPRs take the smallest gap, which keeps the large ones for vectors. */
export function findRoom(isVector: bool, size: i32): Register {
  if (!isVector) return firstFit(false, size, Role.Fresh);
  let best = Register.Unassigned;
  let bestLength = REGISTER_COUNT;
  let start: i32 = Register.Vgpr0;
  for (let register = start; register < vgprTop && bestLength > size; register++) {
    if (!holders[register]) continue;
    if (register - start >= size && register - start < bestLength) {
      best = start;
      bestLength = register - start;
    }
    start = register + 1;
  }
  return best !== Register.Unassigned || start + size > vgprEnd ? best : start;
}

/** Gives a definition registers, and splits the live ranges of other values if there is no other way. */
export function place(value: Value): void {
  const register = findRoom(value.isVector, value.size);
  if (register !== Register.Unassigned) {
    take(value, register, Role.Fresh);
    return;
  }
  const homeless = make<Vec<Value>>();
  roles[value.id] = Role.Fresh;
  const window = cheapestWindow(value);
  if (window === Register.Unassigned) homeless.push(value);
  else {
    evict(holders, window, window + value.size, homeless);
    take(value, window, Role.Fresh);
    if (rehouse(homeless)) return;
    // The dying operands may be what is in the way.
    evict(dying, startOf(value.isVector), endOf(value.isVector), homeless);
    if (rehouse(homeless)) return;
  }
  for (;;) {
    evict(holders, startOf(value.isVector), endOf(value.isVector), homeless);
    evict(dying, startOf(value.isVector), endOf(value.isVector), homeless);
    if (rehouse(homeless)) return;
    // Only an instruction that needs more than the limit by itself comes here.
    if (!value.isVector || ++vgprEnd + program.wholeWaveVgprs > REGISTER_COUNT) unreachable();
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
      const holder = holders[register + i];
      if (holder) cost += holder.size < value.size ? holder.size : REGISTER_COUNT;
    }
    if (cost >= lowest) continue;
    best = register;
    lowest = cost;
  }
  return best;
}

function evict(file: Vec<Value | null>, start: i32, end: i32, homeless: Vec<Value>): void {
  for (let register = start; register < end; register++) {
    const value = file[register];
    if (!value) continue;
    if (roles[value.id] !== Role.Fresh && !isDisplaced(value)) displaced.push(placed(value));
    release(value);
    let at = homeless.length;
    while (at > 0 && urgency(homeless[at - 1]) > urgency(value)) at--;
    homeless.insert(at, value);
  }
}

function isDisplaced(value: Value): bool {
  for (let i = 0; i < displaced.length; i++) if (displaced[i].id === value.id) return true;
  return false;
}

/** In this order an empty file is packed without holes, and definitions lie over dying operands. */
function urgency(value: Value): i32 {
  return (alignmentOf(value.isVector, value.size) << 16) | (roles[value.id] << 8) | value.size;
}

/** Places the most urgent, which are last, for as long as they fit. */
function rehouse(homeless: Vec<Value>): bool {
  while (homeless.length > 0) {
    const value = homeless.top();
    const register = firstFit(value.isVector, value.size, roles[value.id]);
    if (register === Register.Unassigned) return false;
    take(homeless.pop(), register, roles[value.id]);
  }
  return true;
}
