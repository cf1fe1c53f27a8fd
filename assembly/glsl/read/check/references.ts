// GL_EXT_buffer_reference: blocks that are reached by their addresses.

import { GlslMessage as Message } from '../../../../build/generated/glsl-messages';
import { Item, Word } from '../../../../build/generated/glsl-words';
import { Op } from '../../../../build/generated/ops';
import { attributeOf } from '../../../ir/attributes';
import { wideConstant } from '../../../ir/constants';
import { roundUpTo } from '../../../ir/layout';
import { Attribute } from '../../../shared/attributes';
import { Space, Type, vectorOf } from '../../../shared/types';
import { SideTable } from '../../../support/side-table';
import { knowsVulkan } from '../dialect';
import { nameAt, Token } from '../tokens';
import { focusOn, needExtension, reject } from './cursor';
import { Entity, Meaning, Variable } from './entities';
import { Qualifiers } from './qualifiers';
import { declareName, entityNamed, isGlobalScope } from './scopes';
import { addConstant, addLoad, addStep, NO_STEP, Precision, rejectStep, Step, stepType } from './tape';
import { Holds, holds, isBufferReference, referenceType } from './types';
import { addExtract, atRuntime, convertTo, demandInteger } from './values';

const DEFAULT_ALIGNMENT = 16;

/** By the type of a reference, a variable that stands for all that it may lead to. */
const referents = new SideTable();

export function resetReferences(): void {
  referents.clear();
}

/** Its type is `Void` until the block has its members. */
export function referentOf(reference: Type): Variable {
  return changetype<Variable>(referents[reference]);
}

/** Makes a block's name that of a type, unless it has been declared ahead. */
export function declareReference(qualifiers: Qualifiers, token: Token): Variable {
  const name = nameAt(token);
  focusOn(token);
  needExtension(Word.GlExtBufferReference, Message.Quoted, Word.BufferReference);
  if (qualifiers.storage !== Word.Buffer || !isGlobalScope())
    reject(Message.CannotHave, Message.ABlock, Word.BufferReference);
  const known = entityNamed(name);
  const isAhead =
    known !== null &&
    known.meaning === Meaning.Struct &&
    isBufferReference(known.type) &&
    referentOf(known.type).type === Type.Void;
  const type = isAhead ? (known as Entity).type : referenceType(name);
  if (!isAhead) {
    referents[type] = changetype<i32>(new Variable(name, Type.Void, Precision.None, Space.Address));
    declareName(token, new Entity(Meaning.Struct, name, type));
  }
  const alignment = qualifiers.item(Item.BufferReferenceAlign, DEFAULT_ALIGNMENT);
  if (popcnt(alignment) !== 1) reject(Message.BadAlign);
  referentOf(type).give(Attribute.Align, alignment);
  return referentOf(type);
}

export function definedReferentOf(reference: Type): Variable {
  if (referentOf(reference).type === Type.Void) reject(Message.UndefinedReference, reference);
  return referentOf(reference);
}

/** The block that it leads to, as if that were a variable. */
export function dereferenced(reference: Step): Step {
  const block = definedReferentOf(stepType(reference));
  return addLoad(addStep(Op.Addressed, block.type, reference, NO_STEP, changetype<i32>(block)));
}

/** A constructor of one argument, which makes a reference or takes one. */
export function castReference(value: Step, type: Type): Step {
  const from = stepType(value);
  const words = vectorOf(Type.U32, 2);
  const other = isBufferReference(type) ? from : type;
  if (!isBufferReference(other) && other !== words && other !== Type.U64)
    rejectStep(value, Message.CannotBeMadeFrom, type, from);
  const address = isBufferReference(from)
    ? addExtract(value, 0)
    : from === words
      ? value
      : addStep(Op.Bitcast, words, value);
  return atRuntime(type === words ? address : addStep(type === Type.U64 ? Op.Bitcast : Op.Construct, type, address));
}

/** GL_EXT_buffer_reference2 steps by the end of a block's last member, rounded up to its alignment. `op` adds or subtracts. */
export function offsetReference(op: Op, reference: Step, count: Step): Step {
  const type = stepType(reference);
  const block = definedReferentOf(type);
  needExtension(Word.GlExtBufferReference2, Message.ComputingIn, type);
  demandInteger(count, Message.AnOffset);
  if (holds(block.type, Holds.Unsized)) reject(Message.NeedsLength);
  const stride = roundUpTo(
    attributeOf(block.attributes, Attribute.Align),
    attributeOf(block.attributes, Attribute.Size),
  );
  const bytes = addStep(Op.Mul, Type.U64, convertTo(count, Type.U64), addConstant(wideConstant(Type.U64, stride)));
  return castReference(addStep(op, Type.U64, castReference(reference, Type.U64), bytes), type);
}

export function isForReference(qualifiers: Qualifiers): bool {
  return knowsVulkan() && qualifiers.item(Item.BufferReference) >= 0;
}
