// Module-scope variables, and the entry points that list them.
import { Builtin, DepthMode, Interpolation, Sampling, Stage } from '../../../assembly/shared/attributes';
import { Op } from '../../../assembly/shared/ops';
import {
  BuiltIn,
  Capability,
  Decoration,
  ExecutionMode,
  Spv,
  StorageClass,
} from '../../../assembly/shared/spirv-grammar';
import { EntryOperand, Flag } from '../../../assembly/shared/stream';
import { Access, Kind, Space, TextureFlag, Type, vectorOf } from '../../../assembly/shared/types';
import { type Attributes, NO_ATTRIBUTES } from '../../ir/attributes';
import type { NodeId } from '../../ir/node';
import type { PointerType, StructType, TypeTable } from '../../ir/types';
import { BUILTINS, EXECUTION_MODELS, IMAGE_FORMATS, PLACING_DECORATIONS, STORAGE_CLASSES } from '../tables';
import { type Id, stringWords } from './binary';
import type { Form } from './types';
import { Root, type Writer } from './writer';

const HALF_ACCESS: Partial<Record<Space, Capability>> = {
  [Space.Storage]: Capability.StorageBuffer16BitAccess,
  [Space.Uniform]: Capability.UniformAndStorageBuffer16BitAccess,
  [Space.Immediate]: Capability.StoragePushConstant16,
  [Space.Input]: Capability.StorageInputOutput16,
  [Space.Output]: Capability.StorageInputOutput16,
};

export const isBufferSpace = (space: Space): boolean => space >= Space.Uniform && space <= Space.Immediate;

export function declareGlobal(w: Writer, global: NodeId): void {
  const { module, binary } = w;
  const info = module.types.get(module.type(global));
  const attributes = module.attributes(global);
  const root = info.kind === Kind.Pointer ? declareVariable(w, global, info) : declareHandle(w, global);
  w.roots[global] = root;
  w.name(root.id, global);
  if (attributes.binding !== undefined) {
    binary.decorate(root.id, Decoration.DescriptorSet, attributes.group ?? 0);
    binary.decorate(root.id, Decoration.Binding, attributes.binding);
  }
  if (isCoherent(w, global)) binary.decorate(root.id, Decoration.Coherent);
  if (module.flags(global) & Flag.Precision && attributes.builtin === undefined)
    binary.decorate(root.id, Decoration.RelaxedPrecision);
}

function declareHandle(w: Writer, global: NodeId): Root {
  const { module, binary, types } = w;
  const storage = StorageClass.UniformConstant;
  const type = types.pointer(storage, types.of(module.type(global)));
  const root = new Root(binary.declare(Spv.Variable, type, [storage]), storage);
  root.type = type;
  const info = module.types.get(innermost(module.types, module.type(global)));
  if (info.kind === Kind.Texture && info.flags & TextureFlag.Storage) decorateAccess(w, root.id, info.access);
  return root;
}

function isCoherent({ module, isCoherent }: Writer, global: NodeId): boolean {
  const info = module.types.get(innermost(module.types, module.type(global)));
  const isShared = info.kind === Kind.Texture || (info.kind === Kind.Pointer && info.space === Space.Storage);
  return module.attributes(global).coherent === 1 || (isCoherent && isShared && info.access === Access.ReadWrite);
}

function decorateAccess({ binary }: Writer, id: Id, access: Access): void {
  if (access !== Access.ReadWrite)
    binary.decorate(id, access === Access.Read ? Decoration.NonWritable : Decoration.NonReadable);
}

/** Vulkan wants an image without a format to deny what the device need not do (VUID-RuntimeSpirv-apiVersion-07954, 07955). */
export function denyUnusedAccess(w: Writer, global: NodeId): void {
  const { module, binary } = w;
  const info = module.types.get(innermost(module.types, module.type(global)));
  if (info.kind !== Kind.Texture || !(info.flags & TextureFlag.Storage) || IMAGE_FORMATS[info.format]) return;
  const { id } = w.roots[global] as Root;
  if (info.access & Access.Read && !binary.has(Capability.StorageImageReadWithoutFormat))
    binary.decorate(id, Decoration.NonReadable);
  if (info.access & Access.Write && !binary.has(Capability.StorageImageWriteWithoutFormat))
    binary.decorate(id, Decoration.NonWritable);
}

function declareVariable(w: Writer, global: NodeId, { element, space, access }: PointerType): Root {
  const { module, binary, types } = w;
  // Before 1.3 the class of storage buffers needs an extension, and the old spelling does not.
  const isOldBuffer = space === Space.Storage && binary.minorVersion < 3;
  const storage = isOldBuffer ? StorageClass.Uniform : STORAGE_CLASSES[space];
  const root = new Root(0, storage);
  const struct = module.types.get(innermost(module.types, element));
  const markBlock = (): void =>
    binary.decorate(root.blockType, isOldBuffer ? Decoration.BufferBlock : Decoration.Block);
  const isBlock = isBufferSpace(space)
    ? struct.kind === Kind.Struct &&
      (module.attributes(global).layout !== undefined || module.types.get(element) === struct)
    : space >= Space.Input &&
      struct.kind === Kind.Struct &&
      struct.members.some(({ attributes }) => decorationsOf(w, attributes, space).length > 0);
  if (isBlock) {
    const outer = module.types.get(element);
    root.blockType = declareBlock(w, struct as StructType, space, root.form);
    markBlock();
    if (outer.kind === Kind.Array) {
      if (module.types.get(outer.element) !== struct) w.refuse(global, 'Vulkan has no arrays of arrays of blocks');
      root.elementBlockType = root.blockType;
      root.blockType = types.array(outer, root.blockType);
    }
  } else if (isBufferSpace(space)) {
    root.isWrapped = true;
    root.blockType = types.struct(
      { name: '', members: [{ name: '', type: element, offset: 0, attributes: NO_ATTRIBUTES }] },
      root.form,
    );
    markBlock();
  }
  const pointee = root.blockType || types.of(element, root.form);
  const initial =
    space !== Space.Private
      ? []
      : module.operandCount(global) > 0
        ? w.operands(global)
        : [binary.intern(Spv.ConstantNull, pointee, [])];
  root.type = types.pointer(storage, pointee);
  root.id = binary.declare(Spv.Variable, root.type, [storage, ...initial]);

  const capability = HALF_ACCESS[space];
  if (capability && module.types.holdsScalar(element, Type.F16)) binary.require(capability);
  if (space >= Space.Input)
    for (const operands of decorationsOf(w, module.attributes(global), space))
      binary.annotations.add(Spv.Decorate, [root.id, ...operands]);
  if (space === Space.Storage) decorateAccess(w, root.id, access);
  return root;
}

function declareBlock(w: Writer, struct: StructType, space: Space, form: Form): Id {
  const id = w.types.struct(struct, form);
  if (space < Space.Input) return id;
  struct.members.forEach(({ attributes }, i) => {
    for (const operands of decorationsOf(w, attributes, space))
      w.binary.annotations.add(Spv.MemberDecorate, [id, i, ...operands]);
  });
  return id;
}

function innermost(types: TypeTable, type: Type): Type {
  return types.get(type).kind === Kind.Array ? innermost(types, types.elementOf(type)) : type;
}

/** Of an input or output: each decoration with its operands. */
function decorationsOf({ binary }: Writer, attributes: Readonly<Attributes>, space: Space): number[][] {
  const { builtin, interpolation, sampling, invariant } = attributes;
  const [builtIn, capability] = (builtin !== undefined && BUILTINS[builtin]) || [];
  if (capability !== undefined) binary.require(capability);
  if (attributes.feedbackBuffer !== undefined) binary.require(Capability.TransformFeedback);
  if (sampling === Sampling.Sample) binary.require(Capability.SampleRateShading);
  const decorations: number[][] = [];
  if (builtIn !== undefined) {
    const isFragCoord = builtin === Builtin.Position && space === Space.Input;
    decorations.push([Decoration.BuiltIn, isFragCoord ? BuiltIn.FragCoord : builtIn]);
  }
  for (const [key, decoration] of PLACING_DECORATIONS) {
    const value = attributes[key];
    if (value !== undefined) decorations.push([decoration, value]);
  }
  if (interpolation === Interpolation.Flat) decorations.push([Decoration.Flat]);
  if (interpolation === Interpolation.Linear) decorations.push([Decoration.NoPerspective]);
  if (sampling === Sampling.Centroid) decorations.push([Decoration.Centroid]);
  if (sampling === Sampling.Sample) decorations.push([Decoration.Sample]);
  if (invariant === 1 && space === Space.Output) decorations.push([Decoration.Invariant]);
  return decorations;
}

/** Keeps an entry point's bindings statically used by its function, which is in hand, where its code no longer does. */
export function mentionBindings(w: Writer, entryPoint: NodeId): void {
  const { module } = w;
  for (const global of module.operands(entryPoint).slice(EntryOperand.FirstGlobal)) {
    const root = w.roots[global] as Root;
    if (module.attributes(global).binding === undefined || w.usedVariables[w.fn].has(root)) continue;
    w.usedVariables[w.fn].add(root);
    w.variables.add(Spv.AccessChain, [root.type, w.binary.newId(), root.id]);
  }
}

export function declareEntryPoint(w: Writer, entryPoint: NodeId, isOnlyCompute: boolean): void {
  const { module, binary } = w;
  const { stage = Stage.Compute } = module.attributes(entryPoint);
  const operands = module.operands(entryPoint);
  const fn = operands[EntryOperand.Function];
  const globals = operands.slice(EntryOperand.FirstGlobal);
  const isStageVariable = ({ storage }: Root): boolean =>
    storage === StorageClass.Input || storage === StorageClass.Output;
  const listed = new Set([
    ...globals.map((global) => w.roots[global] as Root).filter(isStageVariable),
    ...w.usedVariables[fn],
  ]);
  const variables = [...listed].filter((root) => binary.minorVersion >= 4 || isStageVariable(root));
  binary.entryPoints.add(Spv.EntryPoint, [
    EXECUTION_MODELS[stage],
    w.id(fn),
    ...stringWords(module.name(entryPoint)),
    ...variables.map(({ id }) => id),
  ]);

  const mode = (...words: number[]): void => binary.modes.add(Spv.ExecutionMode, [w.id(fn), ...words]);
  if (module.attributes(entryPoint).feedbackBuffer !== undefined) {
    binary.require(Capability.TransformFeedback);
    mode(ExecutionMode.Xfb);
  }
  if (stage === Stage.Fragment) {
    mode(ExecutionMode.OriginUpperLeft);
    if (module.attributes(entryPoint).earlyTests) mode(ExecutionMode.EarlyFragmentTests);
    const depth = globals
      .map((global) => module.attributes(global))
      .find(({ builtin }) => builtin === Builtin.FragDepth);
    if (depth) mode(ExecutionMode.DepthReplacing);
    if (depth?.depthMode !== undefined)
      mode(depth.depthMode === DepthMode.Less ? ExecutionMode.DepthLess : ExecutionMode.DepthGreater);
  }
  if (stage !== Stage.Compute) return;
  if (operands[EntryOperand.SubgroupSize])
    w.refuse(entryPoint, 'Vulkan takes the size of a subgroup from the pipeline, not from SPIR-V');
  const sizes = operands.slice(EntryOperand.SizeX, EntryOperand.SizeZ + 1);
  const isFixed = (size: NodeId): boolean => !size || module.op(size) === Op.Const;
  mode(ExecutionMode.LocalSize, ...sizes.map((size) => (size && isFixed(size) ? module.scalarValue(size) : 1)));
  if (sizes.every(isFixed)) return;
  if (!isOnlyCompute)
    w.refuse(
      entryPoint,
      'in SPIR-V, an overridable workgroup size holds for every compute entry point',
      'compile each on its own',
    );
  const type = module.type(sizes[0]);
  const size = binary.declare(
    Spv.SpecConstantComposite,
    w.types.of(vectorOf(type, 3)),
    sizes.map((size) => (size ? w.id(size) : w.types.constant(type, 1))),
  );
  binary.decorate(size, Decoration.BuiltIn, BuiltIn.WorkgroupSize);
}
