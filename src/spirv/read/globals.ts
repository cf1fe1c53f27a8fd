// Module-scope variables, and the entry points that list them.
import { Builtin, DepthMode, Interpolation, Sampling, Stage } from '../../../assembly/shared/attributes';
import { Layout } from '../../../assembly/shared/layout';
import { Op } from '../../../assembly/shared/ops';
import { BuiltIn, Decoration, ExecutionMode, Spv, StorageClass } from '../../../assembly/shared/spirv-grammar';
import { EITHER_VERTEX_NOTE, EXECUTION_MODELS, STORAGE_CLASSES } from '../../../assembly/shared/spirv-tables';
import { Flag } from '../../../assembly/shared/stream';
import { Access, isFloat, isInteger, isScalar, Kind, Space, Type, vectorOf } from '../../../assembly/shared/types';
import type { Attributes } from '../../ir/attributes';
import { BUILTIN_NAMES } from '../../ir/enum-names';
import { NO_NODE, type NodeId } from '../../ir/node';
import type { Binary, Id } from './binary';
import { interfaceAttributes } from './interface';
import type { Decorations, EntryPoint } from './outline';
import type { Reader } from './reader';
import { HARMLESS_MODES } from './support';
import { Sort, type TypeEntry } from './types';

/** An input or output of more numbers than this fits no device. */
const MAX_INTERFACE_BYTES = 1 << 14;

export const spaceOf = (storage?: StorageClass): Space => STORAGE_CLASSES.indexOf(storage as StorageClass);

export const accessOf = (decorations: Decorations): Access =>
  Decoration.NonWritable in decorations
    ? Access.Read
    : Decoration.NonReadable in decorations
      ? Access.Write
      : Access.ReadWrite;

export class Globals {
  /** The variables whose initial values an entry point has to store. */
  private readonly initialised: [variable: Id, value: Id][] = [];
  private readonly listed: Set<Id>;
  private scalars: Map<Id, number> | undefined = undefined;

  constructor(
    private readonly r: Reader,
    private readonly entryPoints: EntryPoint[],
  ) {
    this.listed = new Set(entryPoints.flatMap(({ variables }) => variables));
  }

  /** Reads the instruction in hand. */
  declare(): void {
    const r: Reader = this.r;
    const b: Binary = r.binary;
    const id = r.claim(b.id(2));
    const { storage, parts } = r.types.get(b.id(1));
    r.expect(storage === b.word(3));
    const [pointee] = parts;
    const space = spaceOf(storage);
    const initial = b.length > 4 ? b.id(4) : 0;
    if (space >= Space.Input && !this.listed.has(id)) return;
    if (initial && space !== Space.Private && space !== Space.Output)
      b.unsupported('an initial value for this variable');
    r.out.flags = r.flagsOf(id);
    let root: NodeId;
    if (storage === StorageClass.UniformConstant) root = this.handle(id, pointee);
    else if (space <= Space.Function) b.unsupported(`a global in storage class ${storage}`);
    else if (space <= Space.Workgroup) root = this.plain(id, pointee, space, r.recipes[initial] ? 0 : initial);
    else if (space <= Space.Immediate) root = this.buffer(id, pointee, space);
    else if (Decoration.BuiltIn in (r.outline.memberDecorations[pointee.id]?.[0] ?? {})) {
      if (initial) b.unsupported('an initial value for a block of builtins');
      r.references[id] = { root: NO_NODE, path: [], members: this.builtins(id, pointee, space) };
      return;
    } else root = this.stageVariable(id, pointee, space, r.decorationsOf(id));
    if (initial && (space === Space.Output || r.recipes[initial])) this.initialised.push([id, initial]);
    r.references[id] = { root, path: [] };
  }

  initialisedBy({ variables }: EntryPoint): [variable: Id, value: Id][] {
    const own = new Set(variables);
    return this.initialised.filter(([variable]) => own.has(variable) || !this.listed.has(variable));
  }

  private slotOf(id: Id, pointee: TypeEntry): Attributes {
    const decorations = this.r.decorationsOf(id);
    const { [Decoration.DescriptorSet]: group = 0, [Decoration.Binding]: binding } = decorations;
    if (binding === undefined || Math.max(group, binding) >= 2 ** 31)
      this.r.binary.fail('malformed', 'a resource has no fit binding');
    const isCoherent = Decoration.Coherent in decorations || this.holdsCoherent(pointee);
    return { group, binding, ...(isCoherent && { coherent: 1 }) };
  }

  private holdsCoherent({ id, parts }: TypeEntry): boolean {
    this.r.spend(1);
    const members = this.r.outline.memberDecorations[id];
    return parts.some((part, i) => Decoration.Coherent in (members?.[i] ?? {}) || this.holdsCoherent(part));
  }

  private handle(id: Id, pointee: TypeEntry): NodeId {
    const r: Reader = this.r;
    const { type, sort } = pointee;
    if (sort !== Sort.Handle) r.binary.unsupported('a uniform outside a block');
    const slot = this.slotOf(id, pointee);
    const name = r.nameOf(id) || `resource${slot.group}_${slot.binding}`;
    return r.out.declare(Op.Global, r.types.withAccess(type, accessOf(r.decorationsOf(id))), name, slot);
  }

  private plain(id: Id, pointee: TypeEntry, space: Space, initial: Id): NodeId {
    const { r } = this;
    const info = r.out.types.get(pointee.type);
    const mayBeOverridden = space === Space.Workgroup && info.kind === Kind.Array && info.lengthNode;
    r.types.data(mayBeOverridden ? pointee.parts[0].id : pointee.id);
    const operands = initial ? [r.fit(r.value(initial), pointee.type)] : [];
    const type = r.out.types.pointer(pointee.type, space, Access.ReadWrite);
    // Workgroup memory starts undefined.
    if (space === Space.Workgroup) r.out.flags |= Flag.Unguarded;
    return r.out.declare(Op.Global, type, r.nameOf(id) || 'global', undefined, operands);
  }

  private buffer(id: Id, pointee: TypeEntry, declared: Space): NodeId {
    const r: Reader = this.r;
    const { types } = r.out;
    const outer = types.get(pointee.type);
    const block = outer.kind === Kind.Array ? pointee.parts[0] : pointee;
    if (types.get(block.type).kind !== Kind.Struct || (outer.kind === Kind.Array && outer.length === 0))
      r.binary.unsupported('a buffer that is neither a block nor a fixed array of them');
    const space = Decoration.BufferBlock in r.decorationsOf(block.id) ? Space.Storage : declared;
    const struct = r.types.laidOut(block);
    // Only the last member of a storage buffer may be an array without a length.
    for (const [i, member] of block.parts.entries()) {
      const isOpen = space === Space.Storage && i === block.parts.length - 1 && types.countOf(member.type) === 0;
      r.types.data(isOpen && member.sort === Sort.Unsized ? member.parts[0].id : member.id);
    }
    const members = block.parts.map((_, i) => r.outline.memberDecorations[block.id][i]);
    const isReadOnly =
      space !== Space.Storage ||
      Decoration.NonWritable in r.decorationsOf(id) ||
      members.every((member) => Decoration.NonWritable in member);
    const element = outer.kind === Kind.Array ? types.array(struct, outer.length) : struct;
    const slot = space === Space.Immediate ? {} : this.slotOf(id, pointee);
    return r.out.declare(
      Op.Global,
      types.pointer(element, space, isReadOnly ? Access.Read : Access.ReadWrite),
      r.nameOf(id) || (space === Space.Immediate ? 'constants' : `buffer${slot.group}_${slot.binding}`),
      { ...slot, layout: space === Space.Uniform ? Layout.Std140 : Layout.Std430 },
    );
  }

  /** A variable for each member of `gl_PerVertex` that is used or captured. */
  private builtins(id: Id, block: TypeEntry, space: Space): NodeId[] {
    const { r } = this;
    const { words } = r.binary;
    r.spend(r.outline.accessChains.length);
    const used = new Set<number>();
    for (const at of r.outline.accessChains) {
      const index = words[at + 3] === id ? words[at + 4] : 0;
      // Constants may follow the variable, so they are found by their instructions.
      if (index) used.add(this.constants().get(index) ?? -1);
    }
    return block.parts.map((member, i) => {
      const decorations = { ...r.decorationsOf(id), ...r.outline.memberDecorations[block.id][i] };
      return used.has(i) || Decoration.Offset in decorations
        ? this.stageVariable(0, member, space, decorations)
        : NO_NODE;
    });
  }

  private constants(): Map<Id, number> {
    const { words } = this.r.binary;
    this.scalars ??= new Map(
      this.r.outline.declarations
        .filter((at) => (words[at] & 0xffff) === Spv.Constant)
        .map((at) => [words[at + 2], words[at + 3]]),
    );
    return this.scalars;
  }

  private stageVariable(id: Id, pointee: TypeEntry, space: Space, decorations: Decorations): NodeId {
    const r: Reader = this.r;
    const { binary: b, out } = r;
    const attributes = interfaceAttributes(b, decorations);
    const { builtin, location } = attributes;
    const type = r.types.data(pointee.id);
    if (out.types.sizeOf(type) > MAX_INTERFACE_BYTES) b.fail('limit', 'an input or output is too large');
    r.expect(builtin === undefined ? !out.types.holdsScalar(type, Type.Bool) : fitsBuiltin(r, builtin, type));
    const isPlaced =
      Decoration.Block in r.decorationsOf(pointee.id) &&
      Decoration.Location in (r.outline.memberDecorations[pointee.id]?.[0] ?? {});
    if (builtin === undefined && location === undefined && !isPlaced)
      b.fail('malformed', 'an input or output has no location');
    if (isPlaced) delete attributes.location;
    if (attributes.interpolation === Interpolation.Flat && r.outline.debugNames[id]?.endsWith(EITHER_VERTEX_NOTE))
      attributes.sampling = Sampling.Either;
    const depthMode = builtin === Builtin.FragDepth ? this.depthMode() : undefined;
    return out.declare(
      Op.Global,
      out.types.pointer(r.types.ofInterface(pointee), space, space === Space.Input ? Access.Read : Access.ReadWrite),
      r.nameOf(id) ||
        (builtin === undefined ? `${space === Space.Input ? 'in' : 'out'}${location ?? ''}` : BUILTIN_NAMES[builtin]),
      depthMode === undefined ? attributes : { ...attributes, depthMode },
    );
  }

  /** The promise that every fragment entry point makes of its depth, if they agree on one. */
  private depthMode(): DepthMode | undefined {
    const { binary, outline } = this.r;
    const allHave = (mode: ExecutionMode): boolean =>
      this.entryPoints
        .filter((entryPoint) => stageOf(entryPoint) === Stage.Fragment)
        .every(({ fn }) => outline.modes[fn]?.some((at) => binary.words[at + 2] === mode));
    if (allHave(ExecutionMode.DepthLess)) return DepthMode.Less;
    return allHave(ExecutionMode.DepthGreater) ? DepthMode.Greater : undefined;
  }
}

function fitsBuiltin({ out }: Reader, builtin: Builtin, type: Type): boolean {
  const element = out.types.get(type).kind === Kind.Array ? out.types.elementOf(type) : Type.Void;
  switch (builtin) {
    case Builtin.Position:
      return type === vectorOf(Type.F32, 4);
    case Builtin.PointCoord:
    case Builtin.SamplePosition:
      return type === vectorOf(Type.F32, 2);
    case Builtin.FragDepth:
    case Builtin.PointSize:
      return type === Type.F32;
    case Builtin.FrontFacing:
    case Builtin.HelperInvocation:
      return type === Type.Bool;
    case Builtin.ClipDistances:
    case Builtin.CullDistances:
      return isScalar(element) && isFloat(element);
    case Builtin.SampleMask:
      return isScalar(element) && isInteger(element);
    case Builtin.LocalInvocationId:
    case Builtin.GlobalInvocationId:
    case Builtin.WorkgroupId:
    case Builtin.NumWorkgroups:
      return type === vectorOf(Type.U32, 3) || type === vectorOf(Type.I32, 3);
    default:
      return isScalar(type) && isInteger(type);
  }
}

export const stageOf = ({ model }: EntryPoint): Stage => EXECUTION_MODELS.indexOf(model);

export function declareEntryPoint(r: Reader, entryPoint: EntryPoint, workgroupSize: Id[] | undefined): void {
  const b: Binary = r.binary;
  const { out } = r;
  const attributes: Attributes = { stage: stageOf(entryPoint) };
  let sizes: NodeId[] = [];
  for (const at of r.outline.modes[entryPoint.fn] ?? []) {
    r.seek(at);
    r.spend(1);
    const mode: ExecutionMode = b.word(2);
    if (mode === ExecutionMode.LocalSize) sizes = b.literals(3).map((size) => out.constant(Type.U32, size));
    else if (mode === ExecutionMode.LocalSizeId) sizes = b.ids(3).map((id) => r.fit(r.value(id), Type.U32));
    else if (mode === ExecutionMode.EarlyFragmentTests) attributes.earlyTests = 1;
    else if (mode === ExecutionMode.Xfb) attributes.feedbackBuffer = 0;
    else if (!HARMLESS_MODES.includes(mode)) b.unsupported(`execution mode ${mode}`);
  }
  r.seek(entryPoint.at);
  if (attributes.stage !== Stage.Compute) sizes = [NO_NODE, NO_NODE, NO_NODE];
  else if (workgroupSize) sizes = workgroupSize.map((id) => r.integer(id));
  b.demand(sizes.length === 3, 'a compute entry point has no workgroup size');
  const { node, params, globals } = r.signatures[entryPoint.fn];
  r.expect(params.length === 0 && out.type(node) === Type.Void);
  r.spend(globals.size);
  // A builtin output that is only listed must not come to be written: a depth or a mask of 0 would count.
  const listed = entryPoint.variables.flatMap((id) => {
    const { members, root } = r.reference(id);
    const builtIn = r.decorationsOf(id)[Decoration.BuiltIn];
    const isOptional = builtIn === BuiltIn.FragDepth || builtIn === BuiltIn.SampleMask;
    return members ?? (isOptional ? [] : root);
  });
  const used = new Set([...listed, ...globals].filter((global) => global !== NO_NODE));
  out.declare(Op.EntryPoint, Type.Void, entryPoint.name, attributes, [node, ...sizes, NO_NODE, ...used]);
}
