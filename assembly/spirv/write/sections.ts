// The sections of a SPIR-V module as they fill (SPIR-V, 2.4, "Logical Layout of a Module"), and how an instruction gets
// into one: `start(Spv.Store, pointer, value).appendTo(body)`.

import { refuse } from '../../ir/findings';
import { NONE } from '../../ir/nodes';
import { SpirvProblem } from '../../shared/problems/spirv';
import { Decoration, Spv } from '../../shared/spirv-grammar';
import { HashIndex, mixHash } from '../../support/hash-index';
import { List } from '../../support/list';
import { addressOfName, lengthOfName, Name } from '../../support/names';

export type Id = i32;

export const NO_ID: Id = 0;

/** In the place of an optional operand. A word that may have these bits goes through `add`. */
export const OMITTED = -1;

/** A function's, loop's or selection's mask of hints, with none set. */
export const NO_CONTROL = 0;

/** An instruction's first word holds its length above its opcode, in 16 bits each. */
const LENGTH_SHIFT = 16;
const MAX_LENGTH = 0xffff;

export const entryPoints = new List();
export const executionModes = new List();
export const sourceFiles = new List();
export const debugNames = new List();
export const annotations = new List();
export const declarations = new List();
/** The functions that are finished. */
export const code = new List();
/** Of the function in hand: its heading, its first label, and the variables that have to follow that at once. */
export const prologue = new List();
/** The rest of the function in hand. */
export const body = new List();

/** The instructions that have been started and not yet placed: the opcode of each, and then its operands. */
const pending = new List();
const pendingStarts = new List();
/** Where in `declarations` each interned instruction stands. */
const offsets = new HashIndex();
let bound: Id = 1;

export function resetSections(): void {
  entryPoints.clear();
  executionModes.clear();
  sourceFiles.clear();
  debugNames.clear();
  annotations.clear();
  declarations.clear();
  code.clear();
  prologue.clear();
  body.clear();
  pending.clear();
  pendingStarts.clear();
  offsets.truncate(0);
  bound = 1;
}

export function newId(): Id {
  return bound++;
}

/** One more than the highest ID given out. */
export function idBound(): Id {
  return bound;
}

/** The instruction that was started last. Working out an operand may start and place others meanwhile. */
@unmanaged
export class Instruction {
  add(word: i32): Instruction {
    pending.push(word);
    return this;
  }

  /** UTF-8, with at least one zero byte to fill the last word. */
  addText(text: Name): Instruction {
    const length = lengthOfName(text);
    const at = pending.length;
    for (let i = length >> 2; i >= 0; i--) pending.push(0);
    memory.copy(pending.data + (at << 2), addressOfName(text), length);
    return this;
  }

  /** Places it. Its result, and the type of that, go before its operands where it has them. */
  appendTo(section: List, type: Id = NO_ID, result: Id = NO_ID): Id {
    const first = pendingStarts.pop();
    const length = pending.length - first + i32(type !== NO_ID) + i32(result !== NO_ID);
    if (length > MAX_LENGTH) refuse(SpirvProblem.TooManyOperands, NONE);
    section.push((length << LENGTH_SHIFT) | pending[first]);
    if (type !== NO_ID) section.push(type);
    if (result !== NO_ID) section.push(result);
    for (let i = first + 1; i < pending.length; i++) section.push(pending[i]);
    pending.length = first;
    return result;
  }

  /** Places it in the function in hand, with a result of this type. */
  yielding(type: Id): Id {
    return this.appendTo(body, type, newId());
  }

  /** Places it as a new type or, given its type, as a new constant or variable. */
  declared(type: Id = NO_ID): Id {
    return this.appendTo(declarations, type, newId());
  }

  /** The same, unless an equal one has been interned before. Most types may be declared only once. */
  interned(type: Id = NO_ID): Id {
    const first = pendingStarts.top();
    let hash = type;
    for (let i = first; i < pending.length; i++) hash = mixHash(hash, pending[i]);
    for (let entry = offsets.first(hash); entry !== 0; entry = offsets.next(entry)) {
      const known = resultIfEqual(offsets.idAt(entry), first, type);
      if (known === NO_ID) continue;
      pending.length = pendingStarts.pop();
      return known;
    }
    offsets.add(declarations.length, hash);
    return this.declared(type);
  }
}

/** The result of the declaration at `offset`, if it says what the pending instruction at `first` does. */
function resultIfEqual(offset: i32, first: i32, type: Id): Id {
  const resultAt = offset + 1 + i32(type !== NO_ID);
  const length = pending.length - first + resultAt - offset;
  if (declarations[offset] !== ((length << LENGTH_SHIFT) | pending[first])) return NO_ID;
  if (type !== NO_ID && declarations[offset + 1] !== type) return NO_ID;
  for (let i = 1; first + i < pending.length; i++) if (declarations[resultAt + i] !== pending[first + i]) return NO_ID;
  return declarations[resultAt];
}

const newest = new Instruction();

export function start(op: Spv, a: i32 = OMITTED, b: i32 = OMITTED, c: i32 = OMITTED): Instruction {
  pendingStarts.push(pending.length);
  newest.add(op);
  if (a !== OMITTED) newest.add(a);
  if (b !== OMITTED) newest.add(b);
  if (c !== OMITTED) newest.add(c);
  return newest;
}

/** An instruction without a result, in the function in hand. */
export function perform(op: Spv, a: i32 = OMITTED, b: i32 = OMITTED, c: i32 = OMITTED): void {
  start(op, a, b, c).appendTo(body);
}

export function decorate(id: Id, decoration: Decoration, value: i32 = OMITTED): void {
  start(Spv.Decorate, id, decoration, value).appendTo(annotations);
}

/** For a number of the user's, which may be any word. */
export function decorateWith(id: Id, decoration: Decoration, value: i32): void {
  start(Spv.Decorate, id, decoration).add(value).appendTo(annotations);
}

export function decorateMember(struct: Id, member: i32, decoration: Decoration, value: i32 = OMITTED): void {
  const instruction = start(Spv.MemberDecorate, struct, member, decoration);
  if (value !== OMITTED) instruction.add(value);
  instruction.appendTo(annotations);
}

/** Ends the function whose code stands in `body` from an offset on. One may be written in the middle of another. */
export function finishFunction(offset: i32): void {
  perform(Spv.FunctionEnd);
  code.append(body, offset, body.length);
  body.length = offset;
}
