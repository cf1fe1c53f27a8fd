// What each ID stands for, and the names and decorations that it has. An ID gets its entity when it is first mentioned,
// so a module with few IDs under a high bound costs little.

import { NONE, Node } from '../../ir/nodes';
import { Decoration, StorageClass } from '../../shared/spirv-grammar';
import { Flag } from '../../shared/stream';
import { Access, Type } from '../../shared/types';
import { List } from '../../support/list';
import { draft, Name, NO_NAME } from '../../support/names';
import { TupleTable } from '../../support/tuple-table';
import { bound, byteOfString, Id, idAt, optionalWord, stringAt, wordAt } from './binary';

export const enum Sort {
  /** What a value can be. */
  Data,
  /** Holds an array whose length a buffer or a specialisation constant decides. */
  Unsized,
  /** A texture, a sampler or an array of them. */
  Handle,
  Pointer,
  Other,
}

/** A value has the plain form of its type, with WGSL's layout. In a buffer or an interface, a struct may have a twin. */
export class TypeEntry {
  type: Type = Type.Void;
  sort: Sort = Sort.Data;
  /** Its members, or its one element. */
  parts: TypeEntry[] = [];
  depth: i32 = 0;
  /** How many types it is made of, repeats included. */
  weight: i64 = 1;
  /** Of a pointer. One to a physical buffer is data, and may be used before its pointee is declared. */
  storage: StorageClass = -1 as StorageClass;
  pointee: TypeEntry | null = null;
  /** It is or holds a carried type, or an array whose length is a specialisation constant. */
  isCarried: bool = false;
  holdsVolatile: bool = false;
  holdsBool: bool = false;
  holdsCoherent: bool = false;
  /** The IR has no struct without members, so it gets one that nothing reads. */
  isEmptyStruct: bool = false;
  /** `Void` until they are needed. */
  bufferTwin: Type = Type.Void;
  interfaceTwin: Type = Type.Void;

  constructor(public entity: Entity) {}
}

/** A pointer or a handle: a root, or one step from another reference. Its nodes are made afresh at each use. */
export class Reference {
  base: Reference | null = null;
  index: Id = 0;
  steps: i32 = 0;
  /** For a block of builtins, which has no root, the variable of each member. */
  members: Node[] | null = null;
  /** For a root in a physical buffer, the value that is its address, and its own type. */
  address: Entity | null = null;
  type: Type = Type.Void;
  /** For such a root, what the memory there is declared to be. */
  isCoherent: bool = false;
  isVolatile: bool = false;
  /** For the first step of an `OpPtrAccessChain`, which leads to another element of the same type. */
  isBeside: bool = false;
  /** For a root that a carried instruction gives, the offset of that. */
  source: i32 = 0;
  isInHand: bool = false;
  /** The descriptor that it leads into may differ within a subgroup. */
  isNonUniform: bool = false;

  constructor(public root: Node) {}
}

/** Places are word offsets, here and in `Routine`. */
export class Block {
  /** Its merge instruction, or 0. */
  merge: i32 = 0;
  terminator: i32 = 0;
  /** Whether it is in its function's tree of statements. No branch reaches one that is not. */
  isPlaced: bool = false;
  /** In pairs, the variable of a phi in one of its successors and the ID that it passes to that. */
  phiInputs: i32[] | null = null;

  constructor(
    public owner: Routine,
    public start: i32,
  ) {}
}

export class Routine {
  end: i32 = 0;
  firstLabel: Id = 0;
  params: i32[] = [];
  phis: i32[] = [];
  callees: Id[] = [];
  /** The offsets of its carried instructions that may name a function. */
  callers: i32[] = [];
  /** Such an instruction names it. */
  isCallback: bool = false;
  /** The first of the chosen entry points that names it, or 0. */
  entryPoint: i32 = 0;
  /** The state of the search that puts callees first. */
  isEntered: bool = false;
  isOrdered: bool = false;
  calleesEntered: i32 = 0;
  caller: Routine | null = null;
  /** Once it is read, its node and the globals that it statically uses. */
  node: Node = NONE;
  globals: Node[] = [];

  constructor(public at: i32) {}
}

export const enum InstructionSet {
  Unsupported,
  Std450,
  NonSemantic,
}

/** An ID, or a member of a struct. Places are word offsets, and 0 is none. */
export class Entity {
  /** The instruction that defines it, once that has been read, and the arm in which it stands. */
  at: i32 = 0;
  arm: i32 = 0;
  debugName: i32 = 0;
  /** A bit for each `Decoration`. */
  decorations: u64 = 0;

  value: Node = NONE;
  /** The last node before the value's first use could come, and the flags there. */
  definedAfter: Node = NONE;
  flags: Flag = Flag.None;
  /** The variables through which a phi gets its value, and through which a value leaves its arm. */
  phiVariable: Node = NONE;
  escapeVariable: Node = NONE;
  /** A constant that holds an infinity or a NaN, which only code can make. */
  isInfinite: bool = false;
  /** Whether a chosen entry point lists it. */
  isListed: bool = false;
  /** Whether one of the stages that are carried through does. */
  isListedElsewhere: bool = false;
  /** Of a variable that has no place in the IR, and that no code may use. */
  isPassedOver: bool = false;

  reference: Reference | null = null;
  /** For a texture that has been joined with one. */
  sampler: Reference | null = null;
  /** The `Access` of the storage texture that it stands for, or 0 to go by its decorations. */
  access: i32 = 0;
  /** For a constant, the bit that it numbers. For a variable, those of the constants that pick its members. */
  memberBits: i32 = 0;

  type: TypeEntry | null = null;
  block: Block | null = null;
  routine: Routine | null = null;
  /** The execution modes of a function. */
  modes: i32[] | null = null;
  instructionSet: InstructionSet = InstructionSet.Unsupported;

  constructor(public id: Id) {}
}

/** By ID, the address of its entity, or 0. */
const entities = new List();
/** By the address of an entity and an index, the address of its member. */
const members = new TupleTable();
/** By the address of an entity and a decoration. */
const decorationOperands = new TupleTable();

export function resetEntities(): void {
  entities.resize(bound + 1);
  memory.fill(entities.data, 0, entities.length << 2);
  members.clear();
  decorationOperands.clear();
}

/** ID 0 gives an entity that has no name and no decorations, and stands for nothing. */
export function entityOf(id: Id): Entity {
  let address = entities[id];
  if (address === 0) {
    address = changetype<i32>(new Entity(id));
    entities[id] = address;
  }
  return changetype<Entity>(address);
}

/** What a word of the instruction in hand names. */
export function entityAt(index: i32): Entity {
  return entityOf(idAt(index));
}

/** The same, for a look ahead that leaves errors to whoever reads the instruction: a bad word counts as ID 0. */
export function peekAt(index: i32): Entity {
  const id = optionalWord(index);
  return entityOf(<u32>id < <u32>bound ? id : 0);
}

/** What the word at an offset names, once `idAt` has checked it. */
export function entityNamedBy(offset: i32): Entity {
  return entityOf(wordAt(offset));
}

export function memberOf(struct: Entity, index: i32): Entity {
  const row = members.rowOf(changetype<i32>(struct), index);
  if (members[row] === 0) members[row] = changetype<i32>(new Entity(0));
  return changetype<Entity>(members[row]);
}

/** The core's decorations are below 48. The few later ones that are supported have other low bits than each other. */
function bitFor(decoration: Decoration): u64 {
  return (<u64>1) << (decoration < 48 ? decoration : 48 + (decoration & 15));
}

export function decorate(entity: Entity, decoration: Decoration, operand: i32): void {
  entity.decorations |= bitFor(decoration);
  decorationOperands[decorationOperands.rowOf(changetype<i32>(entity), decoration)] = operand;
}

export function isDecorated(entity: Entity, decoration: Decoration): bool {
  return (entity.decorations & bitFor(decoration)) !== 0;
}

/** Its operand, or 0 if the entity does not have it. */
export function decorationOf(entity: Entity, decoration: Decoration): i32 {
  if (!isDecorated(entity, decoration)) return 0;
  return decorationOperands[decorationOperands.rowOf(changetype<i32>(entity), decoration)];
}

export function accessTo(texture: Entity): Access {
  if (texture.access !== 0) return texture.access;
  if (isDecorated(texture, Decoration.NonWritable)) return Access.Read;
  return isDecorated(texture, Decoration.NonReadable) ? Access.Write : Access.ReadWrite;
}

/** As the module has it. */
export function debugNameOf(entity: Entity): Name {
  return entity.debugName === 0 ? NO_NAME : stringAt(entity.debugName);
}

/**
 * Its debug name, which may be any text, as an identifier: from the first letter up to the parenthesis with which
 * glslang starts a function's signature, and with `_` for each run of other characters.
 */
export function identifierFor(entity: Entity): Name {
  if (entity.debugName === 0) return NO_NAME;
  const identifier = draft();
  for (let i = 0, isInRun = false; ; i++) {
    const byte = byteOfString(entity.debugName, i);
    if (byte === 0 || byte === '('.charCodeAt(0)) break;
    const isLetter = <u32>((byte | LOWER_CASE_BIT) - 'a'.charCodeAt(0)) < 26;
    const isKept = isLetter || <u32>(byte - '0'.charCodeAt(0)) < 10 || byte === UNDERSCORE;
    if (isLetter || (identifier.bytes.length > 0 && (isKept || !isInRun)))
      identifier.bytes.push(isKept ? byte : UNDERSCORE);
    isInRun = !isKept;
  }
  return identifier.intern();
}

const LOWER_CASE_BIT: i32 = 0x20;
const UNDERSCORE: i32 = 0x5f;

/** Its identifier or, if that is empty, the fallback. */
export function identifierOr(entity: Entity, fallback: Name): Name {
  const name = identifierFor(entity);
  return name !== NO_NAME ? name : fallback;
}

export function numberedName(prefix: string, number: i32): Name {
  return draft().text(prefix).number(number).intern();
}

export function withSuffix(name: Name, number: i32): Name {
  return draft().name(name).text('_').number(number).intern();
}
