// Interface blocks. GLSL 4.60, section 4.3.9.

import { GlslMessage as Message } from '../../../../build/generated/glsl-messages';
import { Item, Word } from '../../../../build/generated/glsl-words';
import { NO_ATTRIBUTES, withAttribute } from '../../../ir/attributes';
import { isHeldJointly } from '../../../ir/carried';
import { countOf, innermostOf, Member } from '../../../ir/type-table';
import { Attribute } from '../../../shared/attributes';
import { Edition } from '../../../shared/glsl-words';
import { Layout } from '../../../shared/layout';
import { Access, Space, Type } from '../../../shared/types';
import { NO_NAME } from '../../../support/names';
import { isWebGl } from '../dialect';
import { nameAt, Token } from '../tokens';
import { advance, complain, focusOn, needEdition, peek, reject } from './cursor';
import { BlockMember, defineInterface, Entity, Meaning, Variable, WRITABLE } from './entities';
import { arrangementOf, bindingOf, ownStorage, readOnlyIn, reshapeBuiltin, spaceFor } from './interface';
import { endOfLastBlock, layOutBlock } from './layout';
import { applyMemoryQualifiers } from './memory-model';
import { redeclared } from './predeclared';
import { Items, Qualifier, Qualifiers } from './qualifiers';
import { declareReference, isForReference } from './references';
import { checkName, declareName, isGlobalScope } from './scopes';
import { Precision } from './tape';
import {
  checkComplete,
  checkDescriptors,
  Field,
  fieldAt,
  noteFields,
  parseFields,
  parseLengths,
} from './type-specifiers';
import { Holds, holds, isArrayType, partType, structType } from './types';

export function parseBlock(qualifiers: Qualifiers): void {
  const token = advance();
  focusOn(token);
  needEdition(Edition.Es300, Message.ABlock);
  if (!isGlobalScope()) reject(Message.LocalBlock);
  const space = spaceFor(qualifiers);
  if (space >= Space.Input) needEdition(Edition.Vulkan, Message.AStageBlock);
  if (space === Space.Workgroup) reject(Message.SharedBlock);
  // A block may hold references to its own kind.
  const referent = isForReference(qualifiers) ? declareReference(qualifiers, token) : null;
  const members = parseFields();
  if (nameAt(token) !== Word.GlPerVertex || isWebGl()) {
    declareBlock(qualifiers, token, members, space, referent);
    return;
  }
  // Its members stay the separate variables that they are without it.
  for (let i = 0; i < members.length; i++) {
    const field = fieldAt(members, i);
    const variable = redeclared(field.token);
    focusOn(field.token);
    reshapeBuiltin(variable, field.qualifiers, field.type);
  }
}

function declareBlock(
  qualifiers: Qualifiers,
  token: Token,
  members: Member[],
  space: Space,
  referent: Variable | null,
): void {
  const name = nameAt(token);
  let isReadOnly = true;
  let words = qualifiers.words;
  for (let i = 0; i < members.length; i++) {
    const field = fieldAt(members, i);
    checkField(field, space === Space.Storage && i === members.length - 1);
    if (!field.qualifiers.has(Word.Readonly)) isReadOnly = false;
    words |= field.qualifiers.words;
  }
  // Vulkan lets blocks of different kinds share a name.
  if (isWebGl()) declareName(token, new Entity(Meaning.Block, name, Type.Void));
  focusOn(token);
  checkQualifiers(qualifiers, members, space);
  const packing = arrangementOf(qualifiers, Item.Packing);
  const layout = (packing < 0 ? space !== Space.Uniform : packing === Layout.Std430 || packing === Layout.Scalar)
    ? Layout.Std430
    : Layout.Std140;
  const rules = packing === Layout.Scalar ? packing : layout;
  const struct = space >= Space.Input ? structType(name, members) : layOutBlock(name, members, qualifiers, rules);
  if (isDefined(EDITOR)) noteFields(token, struct, members);
  const readOnlyAs =
    space === Space.Storage && (isReadOnly || qualifiers.has(Word.Readonly)) ? Message.Readonly : readOnlyIn(space);
  if (referent) {
    referent.type = struct;
    referent.give(Attribute.Size, endOfLastBlock);
    referent.readOnlyAs = readOnlyAs;
    if (readOnlyAs !== WRITABLE) referent.access = Access.Read;
    applyMemoryQualifiers(referent, words);
    return;
  }

  const instance = peek === Word.Name ? advance() : 0;
  const type = instance ? parseLengths(struct) : struct;
  if (space < Space.Immediate) checkDescriptors(type);
  else if (countOf(type) === 0) checkComplete(type);
  const block = new Variable(instance ? nameAt(instance) : NO_NAME, type, Precision.None, space);
  if (space >= Space.Input) block.attributes = qualifiers.stageAttributes(NO_ATTRIBUTES);
  else {
    block.attributes = withAttribute(bindingOf(qualifiers), Attribute.Layout, layout);
    applyMemoryQualifiers(block, words);
  }
  focusOn(instance || token);
  defineInterface(block, readOnlyAs);
  if (instance) declareName(instance, block);
  else
    for (let i = 0; i < members.length; i++)
      declareName(fieldAt(members, i).token, new BlockMember(members[i].name, block));
}

function checkField(field: Field, mayBeUnsized: bool): void {
  checkName(field.token);
  focusOn(field.token);
  checkComplete(mayBeUnsized && isArrayType(field.type) ? partType(field.type) : field.type);
  if (isHeldJointly(innermostOf(field.type))) reject(Message.CannotBe, Message.AMember, Message.OfType, field.type);
  if (holds(field.type, Holds.Handle)) reject(Message.SamplerInBlock);
}

/** The members of a block of inputs or outputs get their attributes here. */
function checkQualifiers(qualifiers: Qualifiers, members: Member[], space: Space): void {
  const isForStage = space >= Space.Input;
  const placement = (1 << Item.Align) | Items.Matrices;
  let words = ownStorage(qualifiers);
  if (isForStage) words |= Qualifier.Invariant | Qualifier.Interpolations;
  if (space === Space.Storage) words |= Qualifier.Memory;
  qualifiers.allow(
    Message.ABlock,
    words,
    isForStage
      ? Items.Location
      : placement | Items.Arrangement | Items.Binding | Items.Reference | (1 << Item.PushConstant),
  );
  for (let i = 0; i < members.length; i++) {
    const field = fieldAt(members, i);
    field.qualifiers.allow(Message.AMember, words, isForStage ? Items.Location : placement | (1 << Item.Offset));
    if (!isForStage) continue;
    field.attributes = field.qualifiers.stageAttributes(field.attributes);
    if (!holds(field.type, Holds.Bool)) continue;
    focusOn(field.token);
    complain(Message.CannotBe, Message.AVarying, Message.ABool);
  }
}
