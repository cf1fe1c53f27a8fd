// Uniforms, inputs, outputs and shared variables that are declared one by one, and declarations with no variable.

import { GlslMessage as Message } from '../../../../build/generated/glsl-messages';
import { Item, Word } from '../../../../build/generated/glsl-words';
import { Attributes, attributeOf, attributeOr, NO_ATTRIBUTES, withAttribute } from '../../../ir/attributes';
import { NONE } from '../../../ir/nodes';
import {
  countOf,
  dimensionOf,
  elementOf,
  innermostOf,
  isAttachmentType,
  isHandleType,
  lengthNodeOf,
  textureFlagsOf,
  textureOf,
} from '../../../ir/type-table';
import { Attribute, DepthMode, Interpolation, Stage } from '../../../shared/attributes';
import { Fact } from '../../../shared/glsl-reading';
import { Edition } from '../../../shared/glsl-words';
import { Takes } from '../../../shared/reading';
import { Access, isMatrix, Space, scalarOf, TexelFormat, TextureFlag, Type } from '../../../shared/types';
import { TupleTable } from '../../../support/tuple-table';
import { edition, isAllInvariant, isEs, isWebGl, knowsVulkan, makeExact, noteFact, stage, takes } from '../dialect';
import { nameAt, spanBetween, Token } from '../tokens';
import {
  accept,
  complain,
  expect,
  focusOn,
  focusSince,
  needEdition,
  needExtension,
  reject,
  unexpected,
} from './cursor';
import { defineInterface, globalAt, globalSteps, Variable, WRITABLE } from './entities';
import { applyMemoryQualifiers } from './memory-model';
import { declareWorkgroupSize } from './overrides';
import { redeclared } from './predeclared';
import { Items, Qualifier, Qualifiers } from './qualifiers';
import { declareName, isGlName, isGlobalScope } from './scopes';
import { focusOnStep, stepRow, stepValue } from './tape';
import { checkComplete, checkDescriptors, precisionFor } from './type-specifiers';
import { arrayType, Holds, holds, isArrayType, isTextureWith, nestingOf, partType } from './types';

/** Far more than any GPU has. */
const MOST_OUTPUTS = 64;

/** What declarations such as `layout(std140) uniform;` have said, or -1: the packing and order of uniforms, then of buffers. */
const blockDefaults = memory.data(4 * sizeof<i32>());
/** By location and blend source, 1 where an output is. */
const takenOutputs = new TupleTable();
/** Whether any declaration has a `set`. */
export let namesSets: bool = false;
export let hasEarlyTests: bool = false;

export function resetInterface(): void {
  memory.fill(blockDefaults, 0xff, 4 * sizeof<i32>());
  takenOutputs.clear();
  namesSets = hasEarlyTests = false;
}

function addressOfDefault(storage: Word, item: Item): usize {
  return blockDefaults + sizeof<i32>() * (2 * i32(storage === Word.Buffer) + item - Item.Packing);
}

/** The packing or order of a block: its own, the default, or -1. */
export function arrangementOf(qualifiers: Qualifiers, item: Item): i32 {
  return qualifiers.item(item, load<i32>(addressOfDefault(qualifiers.storage, item)));
}

/** The storage qualifier among them, as a set. */
export function ownStorage(qualifiers: Qualifiers): Qualifier {
  return 1 << (qualifiers.storage - Word.Invariant);
}

export function spaceFor(qualifiers: Qualifiers): Space {
  const storage = qualifiers.storage;
  if (storage === Word.Uniform) return qualifiers.item(Item.PushConstant) < 0 ? Space.Uniform : Space.Immediate;
  if (storage === Word.Buffer) return Space.Storage;
  if (storage === Word.End || storage === Word.Inout) reject(Message.NeedsStorage);
  if (storage >= Word.In) needEdition(Edition.Es300, Message.OnAVariable, storage);
  if ((storage === Word.Shared) !== (stage === Stage.Compute) || (storage === Word.Attribute && stage !== Stage.Vertex))
    reject(Message.StorageNotInStage, storage);
  if (storage === Word.Shared) return Space.Workgroup;
  return storage === Word.Out || (storage === Word.Varying && stage === Stage.Vertex) ? Space.Output : Space.Input;
}

/** The phrase for a variable that its space makes read-only. */
export function readOnlyIn(space: Space): Message {
  if (space === Space.Uniform) return Message.AUniform;
  return space === Space.Immediate ? Message.APushConstant : space === Space.Input ? Message.AnInput : WRITABLE;
}

export function bindingOf(qualifiers: Qualifiers): Attributes {
  if (!(qualifiers.items & Items.Binding)) return NO_ATTRIBUTES;
  if (qualifiers.item(Item.Set) >= 0) namesSets = true;
  const group = withAttribute(NO_ATTRIBUTES, Attribute.Group, qualifiers.item(Item.Set, 0));
  return withAttribute(group, Attribute.Binding, qualifiers.item(Item.Binding, 0));
}

export function declareInterface(qualifiers: Qualifiers, token: Token, declared: Type): Variable {
  const name = nameAt(token);
  const space = spaceFor(qualifiers);
  if (!isWebGl() && isGlName(name)) return redeclare(qualifiers, token, declared);
  if (space === Space.Storage || space === Space.Immediate) reject(Message.MustBeBlock);
  if (space === Space.Uniform && isHandleType(declared)) checkDescriptors(declared);
  else checkComplete(declared);
  if (space !== Space.Uniform && holds(declared, Holds.Handle)) reject(Message.MisplacedSampler);
  const variable = new Variable(
    name,
    withFormat(qualifiers, declared),
    precisionFor(declared, qualifiers.precision),
    space,
  );
  const storage = ownStorage(qualifiers);
  if (space === Space.Uniform) {
    const items = isWebGl()
      ? Items.None
      : Items.Binding | Items.Location | Items.Format | (1 << Item.InputAttachmentIndex);
    qualifiers.allow(Message.AUniform, variable.type === declared ? storage : storage | Qualifier.Memory, items);
    variable.attributes = bindingOf(qualifiers);
    if (isAttachmentType(declared))
      variable.give(Attribute.AttachmentIndex, qualifiers.item(Item.InputAttachmentIndex, 0));
  } else if (space === Space.Workgroup) qualifiers.allow(Message.ASharedVariable, storage | Qualifier.Memory);
  else checkStageVariable(qualifiers, variable);
  focusOn(token);
  applyMemoryQualifiers(variable, qualifiers.words);
  variable.mayDiverge = qualifiers.mayDiverge;
  declareName(token, defineInterface(variable, readOnlyIn(space)));
  return variable;
}

/** An image's format and access are part of its type. */
export function withFormat(qualifiers: Qualifiers, type: Type): Type {
  if (isArrayType(type)) return arrayType(withFormat(qualifiers, partType(type)), countOf(type), lengthNodeOf(type));
  if (!isTextureWith(type, TextureFlag.Storage)) return type;
  const access = qualifiers.has(Word.Readonly)
    ? Access.Read
    : qualifiers.has(Word.Writeonly)
      ? Access.Write
      : Access.ReadWrite;
  return textureOf(
    elementOf(type),
    dimensionOf(type),
    textureFlagsOf(type),
    qualifiers.item(Item.Format, TexelFormat.None),
    access,
  );
}

/** GLSL ES 3.00, sections 4.3.4 and 4.3.6. */
function checkStageVariable(qualifiers: Qualifiers, variable: Variable): void {
  const type = variable.type;
  const isInput = variable.space === Space.Input;
  const isVarying = isInput !== (stage === Stage.Vertex);
  const what = isVarying ? Message.AVarying : isInput ? Message.AVertexInput : Message.AFragmentOutput;
  const hasStruct = holds(type, Holds.Struct);
  variable.attributes = qualifiers.stageAttributes(NO_ATTRIBUTES);
  let fault: Message = 0;
  if (
    holds(
      type,
      edition === Edition.Es100
        ? Holds.Bool | Holds.Integer | Holds.Struct
        : Holds.Bool | Holds.Opaque | Holds.Reference,
    )
  )
    fault = Message.OfType;
  else if (!isVarying) {
    if (hasStruct) fault = Message.AStruct;
    else if (isInput ? isArrayType(type) && isEs : isMatrix(innermostOf(type)))
      fault = isInput ? Message.AnArray : Message.AMatrix;
  } else if (isWebGl() && hasStruct && (nestingOf(type) > 1 || holds(type, Holds.Array))) fault = Message.ANest;
  else if (
    (holds(type, Holds.Integer) || (knowsVulkan() && scalarOf(innermostOf(type)) === Type.F64)) &&
    attributeOf(variable.attributes, Attribute.Interpolation) !== Interpolation.Flat &&
    (isWebGl() || isInput)
  )
    fault = knowsVulkan() && !holds(type, Holds.Integer) ? Message.ADoubleNotFlat : Message.AnIntegerNotFlat;
  if (fault) complain(Message.CannotBe, what, fault, type);
  let words = ownStorage(qualifiers) | (isVarying ? Qualifier.Interpolations : Qualifier.None);
  if (!isInput || (isVarying && edition !== Edition.Es300)) words |= Qualifier.Invariant;
  qualifiers.allow(
    what,
    words,
    isVarying && isWebGl() ? Items.None : isVarying || isInput ? Items.Location : Items.Location | (1 << Item.Index),
  );
  if (qualifiers.item(Item.Index) > 0) variable.give(Attribute.BlendSource, qualifiers.item(Item.Index));
}

function redeclare(qualifiers: Qualifiers, token: Token, type: Type): Variable {
  const variable = redeclared(token);
  const depthMode = qualifiers.item(Item.Depth);
  const words = ownStorage(qualifiers) | Qualifier.Invariant | Qualifier.Interpolations;
  qualifiers.allow(Message.ABuiltin, words, (1 << Item.Depth) | (1 << Item.OriginUpperLeft));
  if (qualifiers.item(Item.OriginUpperLeft) >= 0) noteFact(Fact.UpperLeftOrigin, spanBetween(token, token));
  if (<u32>depthMode <= <u32>DepthMode.Greater) variable.give(Attribute.DepthMode, depthMode);
  reshapeBuiltin(variable, qualifiers, type);
  return variable;
}

/** Gives a builtin the invariance that the source declares and, if it is an array, the length. */
export function reshapeBuiltin(variable: Variable, qualifiers: Qualifiers, type: Type): void {
  const known = variable.type;
  if (qualifiers.has(Word.Invariant)) variable.give(Attribute.Invariant);
  if (innermostOf(type) !== innermostOf(known) || nestingOf(type) > 0 || isArrayType(type) !== isArrayType(known))
    reject(Message.BuiltinType, variable.name, known);
  if (holds(type, Holds.Unsized) || type === known) return;
  if (variable.lastUser || stepValue(variable.step) !== NONE) reject(Message.LateLength, variable.name);
  stepRow(variable.step).type = variable.type = type;
}

/** `invariant gl_Position;` and `precise x;` */
export function requalify(qualifiers: Qualifiers): void {
  const isInvariant = qualifiers.has(Word.Invariant);
  qualifiers.allow(Message.ADeclaredVariable, isGlobalScope() ? Qualifier.Invariant : Qualifier.None);
  if (!isInvariant && !qualifiers.has(Word.Precise)) unexpected(Message.AType);
  do {
    const token = expect(Word.Name);
    const variable = redeclared(token);
    if (!isInvariant) continue;
    const isVarying =
      variable.space === Space.Input && stage === Stage.Fragment && variable.name !== Word.GlFrontFacing;
    focusOn(token);
    if (variable.space !== Space.Output && !(isVarying && edition !== Edition.Es300))
      complain(Message.CannotBeInvariant, variable.name);
    variable.give(Attribute.Invariant);
  } while (accept(Word.Comma));
}

/** `layout(std140) uniform;` and `layout(local_size_x = 8) in;` */
export function declareDefaults(qualifiers: Qualifiers): void {
  const storage = qualifiers.storage;
  focusSince(qualifiers.first);
  if (!isGlobalScope() || qualifiers.items === Items.None) unexpected(Message.AType);
  if (storage === Word.Uniform || storage === Word.Buffer) {
    qualifiers.allow(Message.ABlockDefault, ownStorage(qualifiers), Items.Arrangement);
    for (let item = Item.Packing; item <= Item.Order; item++)
      store<i32>(addressOfDefault(storage, item), arrangementOf(qualifiers, item));
  } else if (stage === Stage.Compute) {
    qualifiers.allow(Message.AComputeInput, Qualifier.In, Items.WorkgroupSize);
    for (let axis = 0; axis < 3; axis++)
      declareWorkgroupSize(axis, qualifiers.item(Item.LocalSizeX + axis), qualifiers.item(Item.LocalSizeXId + axis));
  } else {
    const views = qualifiers.item(Item.NumViews);
    qualifiers.allow(
      Message.ABareDeclaration,
      Qualifier.In,
      1 << (stage === Stage.Vertex ? Item.NumViews : Item.EarlyFragmentTests),
    );
    if (qualifiers.item(Item.EarlyFragmentTests) >= 0) {
      if (!takes(Takes.Everything)) reject(Message.UnsupportedLayout, Word.EarlyFragmentTests);
      hasEarlyTests = true;
    }
    if (views < 0) return;
    needExtension(Word.GlOvrMultiview2, Message.Quoted, Word.NumViews);
    noteFact(Fact.Views, views);
  }
}

function isColour(variable: Variable): bool {
  return stage === Stage.Fragment && variable.space === Space.Output && !variable.hasAttribute(Attribute.Builtin);
}

/** The rules about all outputs together. */
export function checkOutputs(): void {
  let colours = 0;
  let isBlended = false;
  for (let i = 0; i < globalSteps.length; i++) {
    const variable = globalAt(i);
    if (variable.space !== Space.Output) continue;
    if (isAllInvariant) variable.give(Attribute.Invariant);
    if (variable.hasAttribute(Attribute.Invariant)) makeExact();
    colours += i32(isColour(variable));
    if (isColour(variable) && variable.hasAttribute(Attribute.BlendSource)) isBlended = true;
  }
  for (let i = 0; i < globalSteps.length; i++)
    if (isColour(globalAt(i))) checkColour(globalAt(i), colours > 1, isBlended);
}

function checkColour(output: Variable, hasOthers: bool, isBlended: bool): void {
  const location = attributeOr(output.attributes, Attribute.Location, -1);
  const blendSource = attributeOf(output.attributes, Attribute.BlendSource);
  if (isBlended) output.give(Attribute.BlendSource, blendSource);
  focusOnStep(output.step);
  if (location < 0 && hasOthers && isEs) complain(Message.NeedsLocation, output.name);
  const count = isArrayType(output.type) ? min(countOf(output.type), MOST_OUTPUTS) : 1;
  for (let i = 0; location >= 0 && i < count; i++) {
    const row = takenOutputs.rowOf(2 * (location + i) + blendSource);
    if (takenOutputs[row]) complain(Message.LocationTaken, location + i);
    takenOutputs[row] = 1;
  }
}
