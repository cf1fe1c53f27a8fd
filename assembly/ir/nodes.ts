// The node table and its use lists. Nothing else knows how either is laid out.
import { Op, Trait, traitsOf } from '../shared/ops';
import { Flag } from '../shared/stream';
import { Type } from '../shared/types';
import { List } from '../support/list';
import { expectIds } from '../support/side-table';

export type Node = i32;
/** One operand slot of one node. */
export type Use = i32;

/** Row 0 is reserved, so a zeroed column means "none". It also closes the ring of nodes in program order. */
export const NONE: i32 = 0;

@unmanaged
class NodeRow {
  op!: u16;
  flags!: u16;
  /** Those of the opcode, which every sweep asks for. */
  traits!: Trait;
  type!: Type;
  next!: Node;
  previous!: Node;
  firstOperand!: Use;
  operandCount!: i32;
  operandCapacity!: i32;
  firstUse!: Use;
  immediate!: i32;
  link!: Node;
  name!: i32;
  span!: i32;
}

@unmanaged
class UseRow {
  value!: Node;
  user!: Node;
  next!: Use;
  previous!: Use;
}

const NODE_WORDS: i32 = 13;
const USE_WORDS: i32 = 4;
const nodeWords = new List();
const useWords = new List();
// Copies of the lists' addresses, which save a load on every access.
let nodeRows: usize = 0;
let useRows: usize = 0;

function row(node: Node): NodeRow {
  if (!ASC_NO_ASSERT) assert(<u32>node < <u32>nodeLimit());
  return changetype<NodeRow>(nodeRows + <usize>node * (NODE_WORDS << 2));
}

function slot(use: Use): UseRow {
  if (!ASC_NO_ASSERT) assert(<u32>use < <u32>(useWords.length / USE_WORDS));
  return changetype<UseRow>(useRows + <usize>use * (USE_WORDS << 2));
}

/** By opcode, how many nodes have it. A removed node counts as `Op.None`. */
const populations = memory.data(Op.Count << 2);

function addToPopulation(op: Op, change: i32): void {
  store<i32>(populations + (op << 2), load<i32>(populations + (op << 2)) + change);
}

/** A constant stays once it has been made, whether or not anything uses it. */
export function holdsOp(op: Op): bool {
  return load<i32>(populations + (op << 2)) > 0;
}

export function resetNodes(): void {
  memory.fill(populations, 0, Op.Count << 2);
  nodeWords.clear();
  useWords.clear();
  create(Op.None, Type.Void, 1);
}

/** One more than the highest ID given out. */
export function nodeLimit(): i32 {
  return nodeWords.length / NODE_WORDS;
}

/** A node that is in no list yet, with its operands all `NONE`. */
export function create(op: Op, type: Type, operandCount: i32): Node {
  const node = nodeLimit();
  nodeWords.resize(nodeWords.length + NODE_WORDS);
  nodeRows = nodeWords.data;
  expectIds(node);
  const fresh = row(node);
  fresh.op = <u16>Op.None;
  setOp(node, op);
  fresh.flags = 0;
  fresh.next = fresh.previous = fresh.link = fresh.firstUse = NONE;
  fresh.immediate = fresh.name = fresh.span = 0;
  fresh.type = type;
  fresh.operandCount = operandCount;
  allocateOperands(node, operandCount);
  return node;
}

/** A jump has one more slot, before its operands, for its target: so a marker's uses are the jumps to it. */
function allocateOperands(node: Node, capacity: i32): void {
  const start = useWords.length / USE_WORDS;
  const first = is(node, Trait.Jump) ? start + 1 : start;
  useWords.resize((first + capacity) * USE_WORDS);
  useRows = useWords.data;
  for (let use = start; use < first + capacity; use++) {
    slot(use).value = NONE;
    slot(use).user = node;
  }
  row(node).firstOperand = first;
  row(node).operandCapacity = capacity;
}

export function opOf(node: Node): Op {
  return <Op>row(node).op;
}

/** Never between a jump and another opcode. */
export function setOp(node: Node, op: Op): void {
  addToPopulation(opOf(node), -1);
  addToPopulation(op, 1);
  row(node).op = <u16>op;
  row(node).traits = traitsOf(op);
}

/** Whether the node's opcode has any of the traits. */
export function is(node: Node, traits: Trait): bool {
  return (row(node).traits & traits) !== 0;
}

export function typeOf(node: Node): Type {
  return row(node).type;
}

export function setType(node: Node, type: Type): void {
  row(node).type = type;
}

export function flagsOf(node: Node): Flag {
  return <Flag>row(node).flags;
}

export function setFlags(node: Node, flags: Flag): void {
  row(node).flags = <u16>flags;
}

export function immediateOf(node: Node): i32 {
  return row(node).immediate;
}

export function setImmediate(node: Node, immediate: i32): void {
  row(node).immediate = immediate;
}

/** For a marker, the next marker of its construct; for a phi, its marker. */
export function linkOf(node: Node): Node {
  return row(node).link;
}

export function setLink(node: Node, link: Node): void {
  row(node).link = link;
}

export function nameOf(node: Node): i32 {
  return row(node).name;
}

export function setName(node: Node, name: i32): void {
  row(node).name = name;
}

export function spanOf(node: Node): i32 {
  return row(node).span;
}

export function setSpan(node: Node, span: i32): void {
  row(node).span = span;
}

export function next(node: Node): Node {
  return row(node).next;
}

export function previous(node: Node): Node {
  return row(node).previous;
}

/** Makes two nodes neighbours in program order. */
export function join(earlier: Node, later: Node): void {
  row(earlier).next = later;
  row(later).previous = earlier;
}

export function operandCount(node: Node): i32 {
  return row(node).operandCount;
}

function hasSlot(node: Node, index: i32): bool {
  return index >= (is(node, Trait.Jump) ? -1 : 0) && index < operandCount(node);
}

export function operand(node: Node, index: i32): Node {
  if (!ASC_NO_ASSERT) assert(hasSlot(node, index));
  return slot(row(node).firstOperand + index).value;
}

export function setOperand(node: Node, index: i32, value: Node): void {
  if (!ASC_NO_ASSERT) assert(hasSlot(node, index));
  setUse(row(node).firstOperand + index, value);
}

export function targetOf(jump: Node): Node {
  return operand(jump, -1);
}

export function setTarget(jump: Node, marker: Node): void {
  setOperand(jump, -1, marker);
}

export function appendOperand(node: Node, value: Node): void {
  const count = operandCount(node);
  if (count === row(node).operandCapacity) {
    const old = row(node).firstOperand;
    allocateOperands(node, 2 * count + 2);
    for (let i = is(node, Trait.Jump) ? -1 : 0; i < count; i++) {
      setOperand(node, i, slot(old + i).value);
      setUse(old + i, NONE);
    }
  }
  row(node).operandCount = count + 1;
  setOperand(node, count, value);
}

export function truncateOperands(node: Node, count: i32): void {
  for (let i = count; i < operandCount(node); i++) setOperand(node, i, NONE);
  row(node).operandCount = count;
}

export function firstUse(value: Node): Use {
  return row(value).firstUse;
}

export function nextUse(use: Use): Use {
  return slot(use).next;
}

export function userOf(use: Use): Node {
  return slot(use).user;
}

/** Which operand of its user the use is; -1 for a jump's target. */
export function indexOfUse(use: Use): i32 {
  return use - row(userOf(use)).firstOperand;
}

export function isUsed(value: Node): bool {
  return firstUse(value) !== NONE;
}

export function hasOneUse(value: Node): bool {
  return isUsed(value) && nextUse(firstUse(value)) === NONE;
}

export function setUse(use: Use, value: Node): void {
  const moved = slot(use);
  if (moved.value !== NONE) {
    if (moved.previous !== NONE) slot(moved.previous).next = moved.next;
    else row(moved.value).firstUse = moved.next;
    slot(moved.next).previous = moved.previous;
  }
  moved.value = value;
  if (value === NONE) return;
  moved.previous = NONE;
  moved.next = firstUse(value);
  slot(moved.next).previous = use;
  row(value).firstUse = use;
}
