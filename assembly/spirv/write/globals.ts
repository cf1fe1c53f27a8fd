// Module-scope variables, and their decorations (Vulkan, "Shader Interfaces").

import { isPointer, pointeeOf } from '../../analysis/memory';
import {
  Attributes,
  attributeOf,
  attributeOr,
  attributesOf,
  declared,
  declares,
  hasAttribute,
  NO_ATTRIBUTES,
} from '../../ir/attributes';
import { refuse } from '../../ir/findings';
import { flagsOf, NONE, Node, operandCount, typeOf } from '../../ir/nodes';
import {
  accessOf,
  countOf,
  elementOf,
  innermostOf,
  isAggregate,
  kindOf,
  lengthNodeOf,
  memberAttributes,
  spaceOf,
} from '../../ir/type-table';
import { Attribute, Interpolation, Sampling } from '../../shared/attributes';
import { SpirvProblem } from '../../shared/problems/spirv';
import { BuiltIn, Capability, Decoration, Spv, StorageClass } from '../../shared/spirv-grammar';
import {
  builtInOf,
  CARRIED_DECORATIONS,
  NO_BUILT_IN,
  PLACING_ATTRIBUTES,
  PLACING_DECORATIONS,
  STREAM_SHIFT,
  storageClassOf,
} from '../../shared/spirv-tables';
import { Flag } from '../../shared/stream';
import { Access, Kind, Space, scalarBytes, TextureFlag, Type } from '../../shared/types';
import { List } from '../../support/list';
import { SideTable } from '../../support/side-table';
import { nameAfter } from './debug';
import { hasCapability, hasVersion, requireCapability } from './header';
import { annotations, decorate, decorateWith, Id, NO_ID, OMITTED, start } from './sections';
import {
  declareArray,
  declareStruct,
  distinctParts,
  Form,
  formIn,
  lacksFormat,
  layOutMember,
  textureIs,
  typeId,
} from './types';
import { operandId } from './values';
import { declareVariable, setVariable, Variable, variableOf } from './variables';

/** By array or struct, what `scalarSizesIn` gives. */
const sizesWithin = new SideTable();
/** What `interfaceDecorationsOf` found: the decorations, and the operands of as many of the first as have one. */
const decorations = new List();
const operands = new List();

export function resetGlobals(): void {
  sizesWithin.clear();
}

export function isBuffer(global: Node): bool {
  return isPointer(global) && formIn(storageClassOf(spaceOf(typeOf(global)))) === Form.LaidOut;
}

function isStageSpace(space: Space): bool {
  return space === Space.Input || space === Space.Output || space >= Space.Carried;
}

export function declareGlobal(global: Node): void {
  const variable = isPointer(global) ? declareData(global) : declareHandle(global);
  const id = variable.id;
  setVariable(global, variable);
  nameAfter(id, global);
  if (declares(global, Attribute.Binding)) {
    const whole = isPointer(global) ? pointeeOf(global) : typeOf(global);
    const holdsDescriptors = kindOf(whole) === Kind.Array && (!isPointer(global) || variable.isArrayOfBlocks);
    if (holdsDescriptors && countOf(whole) === 0 && lengthNodeOf(whole) === NONE)
      requireCapability(Capability.RuntimeDescriptorArray);
    decorateWith(id, Decoration.DescriptorSet, attributeOf(attributesOf(global), Attribute.Group));
    decorateWith(id, Decoration.Binding, declared(global, Attribute.Binding));
  }
  interfaceDecorationsOf(attributesOf(global), isPointer(global) ? spaceOf(typeOf(global)) : Space.Uniform);
  applyDecorations(Spv.Decorate, id);
  if (declares(global, Attribute.AttachmentIndex))
    decorateWith(id, Decoration.InputAttachmentIndex, declared(global, Attribute.AttachmentIndex));
  // In Vulkan's model each access says so.
  if (declares(global, Attribute.Coherent) && !hasCapability(Capability.VulkanMemoryModel))
    decorate(id, Decoration.Coherent);
  if (flagsOf(global) & Flag.Precision && !declares(global, Attribute.Builtin))
    decorate(id, Decoration.RelaxedPrecision);
}

function declareHandle(global: Node): Variable {
  const variable = declareVariable(new Variable(StorageClass.UniformConstant), typeId(typeOf(global)));
  const handle = innermostOf(typeOf(global));
  if (kindOf(handle) === Kind.Texture && textureIs(handle, TextureFlag.Storage))
    denyAccess(variable, ~accessOf(handle));
  return variable;
}

function denyAccess(variable: Variable, denied: Access): void {
  if (denied & Access.Read) decorate(variable.id, Decoration.NonReadable);
  if (denied & Access.Write) decorate(variable.id, Decoration.NonWritable);
}

/**
 * Vulkan wants an image without a format to deny what the device need not do (VUID-RuntimeSpirv-apiVersion-07954 and
 * 07955). That is known once the functions are written.
 */
export function denyUnusedAccess(global: Node): void {
  const handle = innermostOf(typeOf(global));
  if (kindOf(handle) !== Kind.Texture || !lacksFormat(handle)) return;
  let unused = accessOf(handle);
  if (hasCapability(Capability.StorageImageReadWithoutFormat)) unused &= ~Access.Read;
  if (hasCapability(Capability.StorageImageWriteWithoutFormat)) unused &= ~Access.Write;
  denyAccess(variableOf(global), unused);
}

function declareData(global: Node): Variable {
  const space = spaceOf(typeOf(global));
  const type = pointeeOf(global);
  // Before 1.3 the class of storage buffers needs an extension, and `BufferBlock` in the uniform class does not.
  const isOldBuffer = space === Space.Storage && !hasVersion(3);
  const variable = new Variable(isOldBuffer ? StorageClass.Uniform : storageClassOf(space));
  const pointee = declarePointee(global, variable);
  if (variable.blockType !== NO_ID)
    decorate(variable.blockType, isOldBuffer ? Decoration.BufferBlock : Decoration.Block);

  let initial = OMITTED;
  if (space === Space.Private && (operandCount(global) > 0 || !(flagsOf(global) & Flag.Unguarded)))
    initial = operandCount(global) > 0 ? operandId(global, 0) : start(Spv.ConstantNull).interned(pointee);
  declareVariable(variable, pointee, initial);

  requireStorageOf(type, space);
  if (space === Space.Storage) denyAccess(variable, ~accessOf(typeOf(global)));
  return variable;
}

/** Gives the type of what the variable holds, and tells the variable of any block in that. */
function declarePointee(global: Node, variable: Variable): Id {
  const type = pointeeOf(global);
  const struct = innermostOf(type);
  if (!holdsBlocks(global)) {
    if (!isBuffer(global)) return typeId(type, variable.form);
    variable.isWrapped = true;
    variable.blockType = start(Spv.TypeStruct, typeId(type, Form.LaidOut)).declared();
    layOutMember(variable.blockType, 0, type, 0, NO_ATTRIBUTES);
    return variable.blockType;
  }
  const block = declareStruct(struct, variable.form);
  variable.blockType = block;
  for (let member = 0; member < countOf(struct); member++) {
    interfaceDecorationsOf(memberAttributes(struct, member), spaceOf(typeOf(global)));
    applyDecorations(Spv.MemberDecorate, block, member);
  }
  if (type === struct) return block;
  if (elementOf(type) !== struct) refuse(SpirvProblem.NestedArrayOfBlocks, global);
  variable.isArrayOfBlocks = true;
  return declareArray(type, block);
}

/** Whether the IR's own struct is a block. An array of them is one only where it stands for an array of descriptors. */
function holdsBlocks(global: Node): bool {
  const struct = innermostOf(pointeeOf(global));
  if (kindOf(struct) !== Kind.Struct) return false;
  if (isBuffer(global)) return struct === pointeeOf(global) || declares(global, Attribute.Layout);
  for (let member = 0; member < countOf(struct); member++) {
    interfaceDecorationsOf(memberAttributes(struct, member), spaceOf(typeOf(global)));
    if (decorations.length > 0) return true;
  }
  return false;
}

/** A bit for each size, in bytes, of the scalars in it. */
function scalarSizesIn(type: Type): i32 {
  if (!isAggregate(type)) return kindOf(type) === Kind.Basic ? scalarBytes(type) : 4;
  for (let i = sizesWithin[type] === 0 ? distinctParts(type) - 1 : -1; i >= 0; i--)
    sizesWithin[type] |= scalarSizesIn(elementOf(type, i));
  return sizesWithin[type];
}

/** Numbers of 8 and 16 bits need a capability for each kind of memory that the host sees. */
export function requireStorageOf(type: Type, space: Space): void {
  const sizes = scalarSizesIn(type);
  const isPort = space === Space.Input || space === Space.Output;
  // The capabilities for buffers, for uniforms and for push constants follow each other.
  const kind =
    space === Space.Storage || space === Space.Address
      ? 0
      : space === Space.Uniform
        ? 1
        : space === Space.Immediate
          ? 2
          : -1;
  if (sizes & 2 && (kind >= 0 || isPort))
    requireCapability(isPort ? Capability.StorageInputOutput16 : Capability.StorageBuffer16BitAccess + kind);
  if (sizes & 1 && kind >= 0) requireCapability(Capability.StorageBuffer8BitAccess + kind);
}

function addDecoration(decoration: Decoration, value: i32): void {
  decorations.push(decoration);
  operands.push(value);
}

function applyDecorations(op: Spv, target: Id, member: i32 = OMITTED): void {
  for (let i = 0; i < decorations.length; i++) {
    const instruction = start(op, target, member, decorations[i]);
    if (i < operands.length) instruction.add(operands[i]);
    instruction.appendTo(annotations);
  }
}

/** Fills `decorations` for an input or output, or a member of one. Any other variable has only those that are carried through. */
function interfaceDecorationsOf(attributes: Attributes, space: Space): void {
  const carried = attributeOf(attributes, Attribute.Decorations);
  decorations.clear();
  operands.clear();
  if (carried >> STREAM_SHIFT !== 0) addDecoration(Decoration.Stream, (carried >> STREAM_SHIFT) - 1);
  if (isStageSpace(space)) addStageDecorations(attributes, space);
  for (let i = 0; i < CARRIED_DECORATIONS.length; i++) if ((carried >> i) & 1) decorations.push(CARRIED_DECORATIONS[i]);
}

function addStageDecorations(attributes: Attributes, space: Space): void {
  const builtIn = builtInOf(attributeOr(attributes, Attribute.Builtin, -1));
  if (builtIn !== NO_BUILT_IN) {
    requireCapability(capabilityForBuiltIn(builtIn));
    addDecoration(
      Decoration.BuiltIn,
      builtIn === BuiltIn.Position && space === Space.Input ? BuiltIn.FragCoord : builtIn,
    );
  }
  for (let i = 0; i < PLACING_ATTRIBUTES.length; i++) {
    const which = PLACING_ATTRIBUTES[i];
    if (hasAttribute(attributes, which)) addDecoration(PLACING_DECORATIONS[i], attributeOf(attributes, which));
  }
  if (hasAttribute(attributes, Attribute.FeedbackBuffer)) requireCapability(Capability.TransformFeedback);
  const interpolation = attributeOr(attributes, Attribute.Interpolation, Interpolation.Perspective);
  if (interpolation === Interpolation.Flat) decorations.push(Decoration.Flat);
  if (interpolation === Interpolation.Linear) decorations.push(Decoration.NoPerspective);
  const sampling = attributeOr(attributes, Attribute.Sampling, Sampling.Center);
  if (sampling === Sampling.Centroid) decorations.push(Decoration.Centroid);
  if (sampling === Sampling.Sample) {
    requireCapability(Capability.SampleRateShading);
    decorations.push(Decoration.Sample);
  }
  if (hasAttribute(attributes, Attribute.Invariant) && space !== Space.Input) decorations.push(Decoration.Invariant);
}

function capabilityForBuiltIn(builtIn: BuiltIn): Capability {
  if (builtIn >= BuiltIn.SubgroupEqMask && builtIn <= BuiltIn.SubgroupLtMask) return Capability.GroupNonUniformBallot;
  switch (builtIn) {
    case BuiltIn.ClipDistance:
      return Capability.ClipDistance;
    case BuiltIn.CullDistance:
      return Capability.CullDistance;
    case BuiltIn.PrimitiveId:
      return Capability.Geometry;
    case BuiltIn.SampleId:
    case BuiltIn.SamplePosition:
      return Capability.SampleRateShading;
    case BuiltIn.SubgroupLocalInvocationId:
    case BuiltIn.SubgroupSize:
    case BuiltIn.SubgroupId:
    case BuiltIn.NumSubgroups:
      return Capability.GroupNonUniform;
    case BuiltIn.DrawIndex:
    case BuiltIn.BaseVertex:
    case BuiltIn.BaseInstance:
      return Capability.DrawParameters;
    case BuiltIn.ViewIndex:
      return Capability.MultiView;
  }
  return Capability.Shader;
}
