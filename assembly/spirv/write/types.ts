// Declares types as they are first needed.
//
// In SPIR-V, offsets and strides belong to a type, and Vulkan demands them in buffers and forbids them in some other
// places. So an array or struct of the IR may become several types, one for each `Form`.

import { Attributes, attributeOr, hasAttribute } from '../../ir/attributes';
import { operandIn } from '../../ir/carried';
import { scalarConstant } from '../../ir/constants';
import { alignOf } from '../../ir/layout';
import { immediateOf, NONE, Node } from '../../ir/nodes';
import {
  countOf,
  dimensionOf,
  elementOf,
  formatOf,
  innermostOf,
  isAggregate,
  kindOf,
  lengthNodeOf,
  memberAttributes,
  memberOffset,
  spaceOf,
  strideOf,
  textureFlagsOf,
  typeMarksOf,
  typeOpcodeOf,
} from '../../ir/type-table';
import { Attribute } from '../../shared/attributes';
import { Setting } from '../../shared/settings';
import { Capability, Decoration, Dim, ImageFormat, Spv, StorageClass } from '../../shared/spirv-grammar';
import { DIMS, IMAGE_FORMATS, storageClassOf } from '../../shared/spirv-tables';
import {
  columnsOf,
  Dimension,
  isFloat,
  isInteger,
  isMatrix,
  Kind,
  lanesOf,
  NumberKind,
  numberKindOf,
  scalarBytes,
  scalarOf,
  TextureFlag,
  Type,
  vectorOf,
} from '../../shared/types';
import { setting } from '../../support/settings';
import { SideTable } from '../../support/side-table';
import { nameStruct } from './debug';
import { hasVersion, requireCapability } from './header';
import { requireForType } from './needs';
import { decorate, decorateMember, Id, Instruction, NO_ID, start } from './sections';

export const enum Form {
  /** With no offsets or strides, at any depth. */
  Bare,
  LaidOut,
  /**
   * That of values and of private and local variables. Before 1.4, which can copy between two forms, it is laid out
   * wherever a buffer holds the same type, so that loading from the buffer needs no conversion. Otherwise it is bare.
   */
  Value,
  Count,
}

/** The "Sampled" operand of `OpTypeImage`. */
const enum ImageUse {
  Sampled = 1,
  Storage = 2,
}

/** By type and form. */
const typeIds = new SideTable();
const isInBuffer = new SideTable();
/** By type, 1 more than whether a buffer holds it or any part of it. */
const overlapsBuffer = new SideTable();
/** An array's length is a value, and values need types. */
let declareLength: (length: Node) => Id = (_length: Node): Id => NO_ID;

export function resetTypeIds(idOfLength: (length: Node) => Id): void {
  typeIds.clear();
  isInBuffer.clear();
  overlapsBuffer.clear();
  declareLength = idOfLength;
}

/** Buffers are noted before any type is declared: see `Form.Value`. */
export function noteBuffer(type: Type): void {
  if (hasVersion(4) || !isAggregate(type) || isInBuffer[type]) return;
  isInBuffer[type] = 1;
  for (let i = 0; i < distinctParts(type); i++) noteBuffer(elementOf(type, i));
}

/** Of an array or struct, how many of its elements may differ in type. */
export function distinctParts(type: Type): i32 {
  return kindOf(type) === Kind.Struct ? countOf(type) : 1;
}

function holdsBufferType(type: Type): bool {
  if (!isAggregate(type)) return false;
  if (overlapsBuffer[type] === 0) {
    let found: bool = isInBuffer[type] !== 0;
    for (let i = 0; !found && i < distinctParts(type); i++) found = holdsBufferType(elementOf(type, i));
    overlapsBuffer[type] = 1 + i32(found);
  }
  return overlapsBuffer[type] > 1;
}

/** Vulkan forbids a layout on workgroup variables, inputs and outputs (VUID-StandaloneSpirv-None-10684). */
export function formIn(storage: StorageClass): Form {
  switch (storage) {
    case StorageClass.Workgroup:
    case StorageClass.Input:
    case StorageClass.Output:
    case StorageClass.TaskPayloadWorkgroupEXT:
      return Form.Bare;
    case StorageClass.Uniform:
    case StorageClass.StorageBuffer:
    case StorageClass.PushConstant:
    case StorageClass.PhysicalStorageBuffer:
    case StorageClass.ShaderRecordBufferKHR:
      return Form.LaidOut;
  }
  return Form.Value;
}

export function typeId(type: Type, form: Form = Form.Value): Id {
  // Forms that come to the same thing share one declaration.
  if (!isAggregate(type) || (form === Form.Value && !holdsBufferType(type))) form = Form.Bare;
  else if (form === Form.Value && isInBuffer[type]) form = Form.LaidOut;
  const key = type * Form.Count + form;
  let id = typeIds[key];
  if (id === NO_ID) {
    id = declareType(type, form);
    typeIds[key] = id;
  }
  return id;
}

export function pointerTypeId(storage: StorageClass, pointee: Id): Id {
  return start(Spv.TypePointer, storage, pointee).interned();
}

function declareType(type: Type, form: Form): Id {
  switch (kindOf(type)) {
    case Kind.Struct:
      return declareStruct(type, form);
    case Kind.Array: {
      const id = declareArray(type, typeId(elementOf(type), form));
      if (form === Form.LaidOut) decorate(id, Decoration.ArrayStride, strideOf(type));
      return id;
    }
    case Kind.Atomic:
      return typeId(elementOf(type));
    case Kind.Pointer: {
      const storage = storageClassOf(spaceOf(type));
      return pointerTypeId(storage, typeId(elementOf(type), formIn(storage)));
    }
    case Kind.Texture:
      return textureIs(type, TextureFlag.Combined) ? sampledImageTypeId(type) : imageTypeId(type);
    case Kind.Sampler:
      return start(Spv.TypeSampler).interned();
    case Kind.Carried:
      return declareCarried(type);
  }
  if (countOf(type) > 0)
    return start(isMatrix(type) ? Spv.TypeMatrix : Spv.TypeVector, typeId(elementOf(type)), countOf(type)).declared();
  const width = 8 * scalarBytes(type);
  if (width !== 32 && !isStoredOnly(type)) requireCapability(capabilityToComputeIn(type));
  if (isFloat(type)) return start(Spv.TypeFloat, width).declared();
  if (isInteger(type)) return start(Spv.TypeInt, width, i32(numberKindOf(type) === NumberKind.Signed)).declared();
  return start(type === Type.Void ? Spv.TypeVoid : Spv.TypeBool).declared();
}

export function isStoredOnly(scalar: Type): bool {
  return ((setting(Setting.StoredOnly) >> scalar) & 1) !== 0;
}

function capabilityToComputeIn(scalar: Type): Capability {
  if (isFloat(scalar)) return scalar === Type.F16 ? Capability.Float16 : Capability.Float64;
  const bytes = scalarBytes(scalar);
  return bytes === 1 ? Capability.Int8 : bytes === 2 ? Capability.Int16 : Capability.Int64;
}

function declareCarried(type: Type): Id {
  requireForType(type);
  const instruction = start(typeOpcodeOf(type));
  addOperands(instruction, elementOf(type), typeMarksOf(type) !== 0);
  return instruction.interned();
}

function addOperands(instruction: Instruction, shape: Type, areLiterals: bool): void {
  if (kindOf(shape) !== Kind.Array) {
    if (shape !== Type.Void) instruction.add(typeId(shape));
    return;
  }
  addOperands(instruction, elementOf(shape), areLiterals);
  const value = operandIn(shape);
  instruction.add(areLiterals ? immediateOf(value) : declareLength(value));
}

/** A new one at each call, since a block may share its type with nothing else. */
export function declareStruct(struct: Type, form: Form): Id {
  const instruction = start(Spv.TypeStruct);
  for (let i = 0; i < countOf(struct); i++) instruction.add(typeId(elementOf(struct, i), form));
  const id = instruction.declared();
  nameStruct(id, struct);
  for (let i = 0; form === Form.LaidOut && i < countOf(struct); i++)
    layOutMember(id, i, elementOf(struct, i), memberOffset(struct, i), memberAttributes(struct, i));
  return id;
}

/** A member says how the matrices in it lie, even those inside arrays. */
export function layOutMember(struct: Id, index: i32, type: Type, offset: i32, attributes: Attributes): void {
  decorateMember(struct, index, Decoration.Offset, offset);
  const matrix = innermostOf(type);
  if (!isMatrix(matrix)) return;
  const isRowMajor = hasAttribute(attributes, Attribute.RowMajor);
  const line = vectorOf(scalarOf(matrix), isRowMajor ? columnsOf(matrix) : lanesOf(matrix));
  const stride = attributeOr(attributes, Attribute.MatrixStride, alignOf(line));
  decorateMember(struct, index, isRowMajor ? Decoration.RowMajor : Decoration.ColMajor);
  decorateMember(struct, index, Decoration.MatrixStride, stride);
}

/** A new one, as long as `array`, with no stride. */
export function declareArray(array: Type, element: Id): Id {
  const length = countOf(array) > 0 ? scalarConstant(Type.U32, countOf(array)) : lengthNodeOf(array);
  if (length === NONE) return start(Spv.TypeRuntimeArray, element).declared();
  return start(Spv.TypeArray, element, declareLength(length)).declared();
}

/** Whether it has any of the flags. */
export function textureIs(texture: Type, flags: TextureFlag): bool {
  return (textureFlagsOf(texture) & flags) !== 0;
}

/** Whether it is a storage texture whose format SPIR-V does not know. */
export function lacksFormat(texture: Type): bool {
  return textureIs(texture, TextureFlag.Storage) && IMAGE_FORMATS[formatOf(texture)] === ImageFormat.Unknown;
}

export function sampledImageTypeId(texture: Type): Id {
  return start(Spv.TypeSampledImage, imageTypeId(texture)).interned();
}

export function imageTypeId(texture: Type): Id {
  const dimension = dimensionOf(texture);
  const format = IMAGE_FORMATS[formatOf(texture)];
  const isStorage = textureIs(texture, TextureFlag.Storage);
  const isArrayed = textureIs(texture, TextureFlag.Arrayed);
  const isMultisampled = textureIs(texture, TextureFlag.Multisampled);
  if (dimension === Dimension.D1) requireCapability(isStorage ? Capability.Image1D : Capability.Sampled1D);
  if (dimension === Dimension.Buffer) requireCapability(isStorage ? Capability.ImageBuffer : Capability.SampledBuffer);
  if (dimension === Dimension.Cube && isArrayed)
    requireCapability(isStorage ? Capability.ImageCubeArray : Capability.SampledCubeArray);
  if (isStorage && isMultisampled) requireCapability(Capability.StorageImageMultisample);
  if (isStorage && isMultisampled && isArrayed) requireCapability(Capability.ImageMSArray);
  const isAttachment = textureIs(texture, TextureFlag.Attachment);
  const dim = isAttachment ? Dim.SubpassData : DIMS[dimension];
  if (isAttachment) requireCapability(Capability.InputAttachment);
  if (!isBasicFormat(format)) requireCapability(Capability.StorageImageExtendedFormats);
  return start(Spv.TypeImage, typeId(elementOf(texture)), dim, i32(textureIs(texture, TextureFlag.Depth)))
    .add(i32(isArrayed))
    .add(i32(isMultisampled))
    .add(isStorage || isAttachment ? ImageUse.Storage : ImageUse.Sampled)
    .add(format)
    .interned();
}

/** Those that need no capability of their own (SPIR-V, "Image Format"). */
function isBasicFormat(format: ImageFormat): bool {
  switch (format) {
    case ImageFormat.Unknown:
    case ImageFormat.Rgba32f:
    case ImageFormat.Rgba16f:
    case ImageFormat.R32f:
    case ImageFormat.Rgba8:
    case ImageFormat.Rgba8Snorm:
    case ImageFormat.Rgba32i:
    case ImageFormat.Rgba16i:
    case ImageFormat.Rgba8i:
    case ImageFormat.R32i:
    case ImageFormat.Rgba32ui:
    case ImageFormat.Rgba16ui:
    case ImageFormat.Rgba8ui:
    case ImageFormat.R32ui:
      return true;
  }
  return false;
}
