// Pointers, loads, stores, atomics and barriers.

import { MAX_TYPE_DEPTH } from '../../../assembly/shared/limits';
import { has, Op, Ordering, Trait } from '../../../assembly/shared/ops';
import { MemorySemantics, Scope, Spv } from '../../../assembly/shared/spirv-grammar';
import { orderingOf, SCOPES } from '../../../assembly/shared/spirv-tables';
import { Flag } from '../../../assembly/shared/stream';
import { Access, isInteger, isScalar, Kind, Space, Type } from '../../../assembly/shared/types';
import type { NodeId } from '../../ir/node';
import type { PointerType } from '../../ir/types';
import type { Binary, Id } from './binary';
import { invert, scalarFor } from './opcodes';
import type { Reader, Reference } from './reader';

/** The bits of a memory operand that only allow more than the IR assumes: `Aligned` and `Nontemporal`. */
const ACCESS_HINTS = 6;
const ORDERING =
  MemorySemantics.Acquire |
  MemorySemantics.Release |
  MemorySemantics.AcquireRelease |
  MemorySemantics.SequentiallyConsistent;

export function accessChain(r: Reader): Reference {
  const b: Binary = r.binary;
  const { root, path, members } = r.reference(b.id(3));
  const indices = b.ids(4);
  if (path.length + indices.length > MAX_TYPE_DEPTH) b.fail('limit', 'an access chain is too long');
  if (!members) return { root: touch(r, root), path: path.concat(indices) };
  const member = members[r.literal(b.id(4))];
  r.expect(member);
  return { root: member, path: indices.slice(1) };
}

/** Notes that the function in hand statically uses a variable. */
export function touch(r: Reader, root: NodeId): NodeId {
  if (r.out.op(root) === Op.Global) r.globals.add(root);
  return root;
}

/** The node of a pointer or handle. */
export function resolve(r: Reader, { root, path, members }: Reference): NodeId {
  const { out } = r;
  if (members) r.binary.unsupported('a block of builtins as a whole');
  const { flags } = out;
  let node = touch(r, root);
  for (const id of path) {
    const isPointer = out.types.get(out.type(node)).kind === Kind.Pointer;
    const whole = isPointer ? out.pointee(node) : out.type(node);
    const { kind } = out.types.get(whole);
    const count = out.types.countOf(whole);
    const index = r.integer(id);
    const isFixed = out.op(index) === Op.Const && out.immediate(index) >>> 0 < count;
    r.expect(kind === Kind.Struct ? isFixed : kind === Kind.Array || count > 0);
    out.flags = isFixed ? Flag.None : Flag.Unguarded;
    if (isPointer) node = kind === Kind.Struct ? out.part(node, out.immediate(index)) : out.element(node, index);
    else if (isFixed) node = out.extract(node, out.immediate(index));
    else node = out.binary(Op.Index, out.types.elementOf(whole), node, index);
  }
  out.flags = flags;
  return node;
}

function pointerAt(r: Reader, id: Id, access: Access): NodeId {
  const pointer = resolve(r, r.reference(id));
  const info = r.out.types.get(r.out.type(pointer));
  r.expect(info.kind === Kind.Pointer);
  if (!(info.access & access)) r.binary.fail('malformed', 'this writes to memory that is read-only');
  return pointer;
}

export function demandPlainAccess({ binary: b }: Reader, index: number): void {
  if (b.length > index && b.word(index) & ~ACCESS_HINTS) b.unsupported('a volatile or scoped access');
}

/** How many parts a value of one type is moved in, to or from its twin of another layout. */
export function partsOfTwins(r: Reader, one: Type, other: Type): number {
  const { types } = r.out;
  const count = types.countOf(one);
  const { kind } = types.get(one);
  r.expect(kind !== Kind.Basic && kind === types.get(other).kind && count > 0 && count === types.countOf(other));
  return count;
}

export const load = (r: Reader, id: Id, type: Type): NodeId => loadAs(r, pointerAt(r, id, Access.Read), type);

function loadAs(r: Reader, pointer: NodeId, type: Type): NodeId {
  const { out } = r;
  if (out.pointee(pointer) === type) return out.load(pointer);
  partsOfTwins(r, type, out.pointee(pointer));
  return r.assemble(type, (i) => loadAs(r, out.part(pointer, i), out.types.elementOf(type, i)));
}

export const store = (r: Reader, id: Id, value: NodeId): void => storeAs(r, pointerAt(r, id, Access.Write), value);

function storeAs(r: Reader, pointer: NodeId, value: NodeId): void {
  const { out } = r;
  if (out.pointee(pointer) === out.type(value)) {
    out.store(pointer, value);
    return;
  }
  const count = partsOfTwins(r, out.type(value), out.pointee(pointer));
  r.spend(count);
  for (let i = 0; i < count; i++) storeAs(r, out.part(pointer, i), out.extract(value, i));
}

export function arrayLength(r: Reader): NodeId {
  const { binary: b, out } = r;
  const block = pointerAt(r, b.id(3), Access.Read);
  const struct = out.types.get(out.pointee(block));
  r.expect(struct.kind === Kind.Struct && b.word(4) < struct.members.length);
  const array = out.types.get(struct.members[b.word(4)].type);
  r.expect(array.kind === Kind.Array && array.length === 0);
  return out.unary(Op.ArrayLength, Type.U32, out.part(block, b.word(4)));
}

let atomics: ReturnType<typeof invert> | undefined;

export function atomic(r: Reader): void {
  const b: Binary = r.binary;
  const { out } = r;
  atomics ??= invert((op) => has(op, Trait.Atomic) && op !== Op.AtomicCompareExchangeWeak);
  const steps = b.op === Spv.AtomicIIncrement || b.op === Spv.AtomicIDecrement;
  const entry = atomics[steps ? (b.op === Spv.AtomicIIncrement ? Spv.AtomicIAdd : Spv.AtomicISub) : b.op];
  if (!entry) b.unsupported(`opcode ${b.op}`);
  const { op } = entry;
  const first = op === Op.AtomicStore ? 1 : 3;
  const pointer = pointerAt(r, b.id(first), op === Op.AtomicLoad ? Access.Read : Access.Write);
  const { element: type, space } = out.types.get(out.type(pointer)) as PointerType;
  const isShared = space === Space.Storage || space === Space.Workgroup;
  if (!isScalar(type) || !isInteger(type) || !isShared || out.op(r.reference(b.id(first)).root) !== Op.Global)
    b.unsupported('an atomic operation on such a place');
  if ((op === Op.AtomicMin || op === Op.AtomicMax) && scalarFor(entry, type) !== type)
    b.unsupported("an atomic operation of the other sign than its operand's");
  if (r.literal(b.id(first + 1)) === Scope.CrossDevice) b.unsupported('an atomic operation across devices');
  // The writer gives it the widest scope that its memory has, so a narrower one needs no keeping.
  if (r.literal(b.id(first + 2)) & ORDERING) b.unsupported('an atomic operation that is not relaxed');
  // SPIR-V takes the new value before the comparand.
  const words = op === Op.AtomicCompareExchange ? [8, 7] : op === Op.AtomicLoad ? [] : [first + 3];
  const values = steps ? [out.constant(type, 1)] : words.map((index) => r.operand(index, type));
  const node = out.emit(op, op === Op.AtomicStore ? Type.Void : type, [pointer, ...values]);
  if (op !== Op.AtomicStore) r.define(node);
}

export function barrier(r: Reader): void {
  const { binary: b, out } = r;
  const first = b.op === Spv.ControlBarrier ? 2 : 1;
  const execution = first === 2 ? r.literal(b.id(1)) : undefined;
  const [memory, semantics] = [r.literal(b.id(first)), r.literal(b.id(first + 1))];
  if (Math.max(execution ?? 0, memory) >= SCOPES.length || semantics >= MemorySemantics.OutputMemory)
    b.unsupported('a barrier of this scope or semantics');
  const ordering = orderingOf(semantics);
  if (execution !== undefined || ordering !== Ordering.None)
    out.barrier(SCOPES[execution ?? -1], SCOPES[memory], ordering);
}
