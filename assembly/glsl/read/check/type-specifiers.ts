// The grammar of types: names, array lengths, structs, and precision.

import { GlslMessage as Message } from '../../../../build/generated/glsl-messages';
import { Word } from '../../../../build/generated/glsl-words';
import { Attributes, NO_ATTRIBUTES, withAttribute } from '../../../ir/attributes';
import { isConstant } from '../../../ir/constants';
import { NONE, Node } from '../../../ir/nodes';
import {
  dimensionOf,
  elementOf,
  innermostOf,
  isAttachmentType,
  isCarriedType,
  isHandleType,
  kindOf,
  Member,
  textureFlagsOf,
} from '../../../ir/type-table';
import { Attribute } from '../../../shared/attributes';
import { Note } from '../../../shared/glsl-notes';
import { Edition } from '../../../shared/glsl-words';
import { Takes } from '../../../shared/reading';
import { Dimension, Kind, scalarOf, TextureFlag, Type } from '../../../shared/types';
import { NO_NAME } from '../../../support/names';
import { abandon } from '../../../support/reporter';
import { TupleTable } from '../../../support/tuple-table';
import { isEnabled, isEs, isWebGl, knowsVulkan, readsLibrary, takes } from '../dialect';
import { kindAt, nameAt, Token } from '../tokens';
import { kindOfToken, typeOfWord } from '../words';
import {
  accept,
  advance,
  complain,
  complainOfTwin,
  complainOfTypo,
  enterNested,
  expect,
  focusOn,
  focusSince,
  halt,
  here,
  hints,
  leaveNested,
  needEdition,
  peek,
  reject,
  rejectToken,
  seek,
  unexpected,
} from './cursor';
import { Entity, Meaning } from './entities';
import { note } from './notes';
import { parseConstant, parseQualifiers, Qualifier, Qualifiers } from './qualifiers';
import { endsFunction, nextField } from './recovery';
import {
  checkName,
  declareName,
  defaultPrecision,
  entityNamed,
  hintVisibleNames,
  isGlobalScope,
  setDefaultPrecision,
} from './scopes';
import { specialisedNode } from './specialised';
import { flagOf, NO_STEP, Phase, Precision, Step, stepPhase } from './tape';
import { isTemplate, parseTemplate } from './templates';
import {
  arrayType,
  Holds,
  holds,
  isArrayType,
  isStructType,
  isUnsized,
  memberIndex,
  nestingOf,
  partType,
  structType,
} from './types';
import { constantInteger, demandInteger } from './values';

/** A member as the source declares it. */
export class Field extends Member {
  constructor(
    readonly token: Token,
    type: Type,
    attributes: Attributes,
    readonly qualifiers: Qualifiers,
  ) {
    super(nameAt(token), type, attributes);
  }
}

export function fieldAt(members: Member[], index: i32): Field {
  return changetype<Field>(members[index]);
}

const MOST_WEBGL_STRUCT_LEVELS = 4;

/** By the opening brace of a list of members and a name, the token that last declared it. */
const fieldTokens = new TupleTable();

export function resetFields(): void {
  fieldTokens.clear();
}

export function startsType(): bool {
  if (peek !== Word.Name) return peek === Word.TypeName;
  const entity = entityNamed(nameAt(here));
  return entity !== null && entity.meaning === Meaning.Struct;
}

export function parseType(): Type {
  const base = parseBaseType();
  if (peek !== Word.LeftBracket) return base;
  focusOn(here);
  needEdition(Edition.Es300, Message.LengthAfterType);
  return parseLengths(base);
}

function parseBaseType(): Type {
  if (isTemplate(here)) return parseTemplate();
  if (peek === Word.TypeName) return typeOfKeyword(advance());
  if (peek === Word.Struct) return parseStruct();
  if (peek !== Word.Name) unexpected(Message.AType);
  focusOn(here);
  const name = nameAt(advance());
  const entity = entityNamed(name);
  if (entity && entity.meaning === Meaning.Struct) return entity.type;
  // For an editor, a function that takes a type from elsewhere is still a function.
  if (isDefined(EDITOR) && !entity && isGlobalScope()) return structType(name, [new Member(NO_NAME, Type.F32)]);
  for (let word = Word.Invariant; word < Word.Count; word++)
    if (kindOfToken(word) === word || kindOfToken(word) === Word.TypeName) hints.push(word);
  hintVisibleNames();
  complainOfTypo(entity ? Message.NotAType : Message.NoType, name);
  return abandon();
}

function typeOfKeyword(token: Token): Type {
  const type = typeOfWord(nameAt(token));
  if (knowsVulkan()) return type;
  const isVulkans = kindOf(type) === Kind.Texture && (dimensionOf(type) === Dimension.Buffer || isAttachmentType(type));
  return isVulkans || scalarOf(type) === Type.F64 ? rejectToken(token, Message.UnsupportedName, nameAt(token)) : type;
}

/** Any number of `[n]` and `[]`. */
export function parseLengths(element: Type): Type {
  if (peek !== Word.LeftBracket) return element;
  const start = advance();
  const isGiven = kindAt(here) !== Word.RightBracket;
  const given = isGiven ? parseConstant() : NO_STEP;
  const node = isGiven ? openLength(given) : NONE;
  const length = isGiven && node === NONE ? fixedLength(given) : 0;
  expect(Word.RightBracket);
  enterNested();
  const inner = parseLengths(element);
  leaveNested();
  focusSince(start);
  if (isGiven && node === NONE && length <= 0) reject(Message.BadLength, length);
  if (inner === Type.Void) reject(Message.ArrayOfVoid);
  if (!isGiven) needEdition(Edition.Es300, Message.UnsizedArray);
  if (isArrayType(inner)) needEdition(Edition.Vulkan, Message.ArrayOfArrays);
  return arrayType(inner, length, node);
}

/** `NONE` unless it can stay specialised. */
function openLength(length: Step): Node {
  if (stepPhase(length) !== Phase.Override || !takes(Takes.OpenLengths)) return NONE;
  demandInteger(length, Message.ArrayLength);
  const node = specialisedNode(length);
  return isConstant(node) ? NONE : node;
}

function fixedLength(length: Step): i32 {
  // The defaults need not give a valid length, and a shader that is only described is not held to them.
  const least =
    stepPhase(length) === Phase.Override && takes(Takes.Everything) && !takes(Takes.OpenLengths) ? 1 : i32.MIN_VALUE;
  return max(constantInteger(length, Message.ArrayLength), least);
}

/** Refuses a type that nothing can be declared with. */
export function checkComplete(type: Type): void {
  if (type === Type.Void) reject(Message.VoidVariable);
  if (holds(type, Holds.Unsized)) reject(isEs ? Message.NeedsLength : Message.LengthLeftToUse);
}

/** The same for a uniform or a block, which may be an array of as many descriptors as the host binds. */
export function checkDescriptors(type: Type): void {
  const isOpen = isUnsized(type) && isEnabled(Word.GlExtNonuniformQualifier) && knowsVulkan();
  if (isOpen && !takes(Takes.Everything)) reject(Message.OnlyForSpirv, Message.OpenDescriptors);
  if (!isOpen && (isUnsized(type) || isHandleType(type))) checkComplete(type);
}

/** The precision that a declaration has: its own, or the default. GLSL ES 3.00, section 4.5.4. */
export function precisionFor(type: Type, written: Precision): Precision {
  const base = innermostOf(type);
  const key = base < Type.FirstInTable ? scalarOf(base) : base;
  if (key <= Type.Bool || isStructType(key) || isCarriedType(key)) {
    if (written !== Precision.None) complain(Message.CannotHavePrecision, base);
    return Precision.None;
  }
  const precision = written || defaultPrecision(key);
  if (precision !== Precision.None) return precision;
  if (isEs && isPlainSampler(key)) return Precision.Low;
  if ((isWebGl() && !readsLibrary) || key === Type.F32) complain(Message.NoPrecision, key);
  return Precision.High;
}

/** `sampler2D` or `samplerCube`. */
function isPlainSampler(type: Type): bool {
  if (kindOf(type) !== Kind.Texture || textureFlagsOf(type) !== TextureFlag.Combined || elementOf(type) !== Type.F32)
    return false;
  return dimensionOf(type) === Dimension.D2 || dimensionOf(type) === Dimension.Cube;
}

export function parsePrecisionStatement(): void {
  const start = advance();
  if (peek < Word.Lowp || peek > Word.Highp) unexpected(Message.APrecision);
  const precision = Precision.Low + nameAt(advance()) - Word.Lowp;
  const type = parseType();
  focusSince(start);
  if (type !== Type.F32 && type !== Type.I32 && (isArrayType(type) || !isHandleType(type)))
    reject(Message.NoDefaultPrecision);
  setDefaultPrecision(type, precision);
}

function parseStruct(): Type {
  const start = advance();
  const token = peek === Word.LeftBrace ? 0 : expect(Word.Name);
  const members = parseFields();
  for (let i = 0; i < members.length; i++) {
    const field = fieldAt(members, i);
    field.qualifiers.allow(Message.AStructMember, Qualifier.None);
    focusOn(field.token);
    checkComplete(field.type);
  }
  focusOn(token || start);
  const type = structType(token ? nameAt(token) : Word.Anonymous, members);
  if (isWebGl() && nestingOf(type) > MOST_WEBGL_STRUCT_LEVELS) halt(Message.StructsTooDeep, MOST_WEBGL_STRUCT_LEVELS);
  if (isDefined(EDITOR)) noteFields(token, type, members);
  if (token) declareName(token, new Entity(Meaning.Struct, nameAt(token), type));
  return type;
}

/** `{ float a, b; ... }`. Each member is a `Field`. */
export function parseFields(): Member[] {
  const members: Member[] = [];
  const brace = expect(Word.LeftBrace);
  do {
    if (isDefined(EDITOR)) {
      seek(nextField(here));
      if (members.length > 0 && (accept(Word.RightBrace) || endsFunction(here))) break;
    }
    const qualifiers = parseQualifiers();
    if (peek === Word.Struct) rejectToken(here, Message.MisplacedStruct, 0);
    const base = parseType();
    do members.push(parseField(brace, qualifiers, base));
    while (accept(Word.Comma));
    expect(Word.Semicolon);
  } while (!accept(Word.RightBrace));
  return members;
}

function parseField(brace: Token, qualifiers: Qualifiers, base: Type): Field {
  const token = expect(Word.Name);
  const type = parseLengths(base);
  const name = nameAt(token);
  // Vulkan's versions may redeclare `gl_PerVertex`.
  if (isWebGl()) checkName(token);
  focusOn(token);
  const row = fieldTokens.rowOf(brace, name);
  if (fieldTokens[row]) complainOfTwin(Message.RedeclaredMember, name, fieldTokens[row]);
  fieldTokens[row] = token;
  const precision = flagOf(precisionFor(type, qualifiers.precision));
  return new Field(
    token,
    type,
    precision ? withAttribute(NO_ATTRIBUTES, Attribute.Precision, precision) : NO_ATTRIBUTES,
    qualifiers,
  );
}

/** For an editor. `token` is the name of the struct or block, if it has one. */
export function noteFields(token: Token, type: Type, members: Member[]): void {
  note(Note.Struct, token, type, here);
  for (let i = 0; i < members.length; i++)
    note(Note.Field, fieldAt(members, i).token, partType(type, memberIndex(type, members[i].name)));
}
