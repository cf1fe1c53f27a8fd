import { Stage } from '../../assembly/shared/attributes';
import { Op } from '../../assembly/shared/ops';
import { EntryOperand } from '../../assembly/shared/stream';
import { Access, isScalarOrVector, Kind, Space, TextureFlag, Type } from '../../assembly/shared/types';
import type { Attributes } from '../ir/attributes';
import { ACCESS_NAMES, BUILTIN_NAMES, INTERPOLATION_NAMES, SAMPLING_NAMES, STAGE_NAMES } from '../ir/enum-names';
import type { Module } from '../ir/module';
import { NO_NODE, type NodeId, scalarFromBits } from '../ir/node';
import { bindingLayoutOf, joinLayouts } from './layouts';
import type {
  EntryPointInfo,
  OverrideInfo,
  Reflection,
  ResourceInfo,
  StageName,
  StageVariable,
  VariableInfo,
} from './reflection';
import { TypeDescriber } from './types';
import { findOverrides, findPairs, type Pair } from './uses';

/**
 * Describes a module's interface, whichever language it was read from. With `isPlaced`, the inputs and outputs that are
 * globals all have their locations, and are described too.
 */
export function reflectModule(module: Module, isPlaced = false): Reflection {
  return new Reflector(module, isPlaced).reflect();
}

class Reflector {
  private readonly types: TypeDescriber;
  // Each of these is indexed by node.
  private readonly resources: ResourceInfo[] = [];
  private readonly immediates: VariableInfo[] = [];
  private readonly overrides: OverrideInfo[] = [];
  private readonly pairs: Pair[][];
  private readonly visitedBy: Int32Array;

  constructor(
    private readonly module: Module,
    private readonly isPlaced: boolean,
  ) {
    this.types = new TypeDescriber(module.types);
    this.pairs = findPairs(module);
    this.visitedBy = new Int32Array(module.nodeCount + 1);
  }

  reflect(): Reflection {
    const { module } = this;
    for (const global of module.nodesOf(Op.Global)) this.describeGlobal(global);
    for (const override of module.nodesOf(Op.Override)) this.describeOverride(override);
    const entry: Reflection['entry'] = { vertex: [], fragment: [], compute: [] };
    for (const node of module.nodesOf(Op.EntryPoint)) {
      const entryPoint = this.entryPoint(node);
      entry[entryPoint.stage].push(entryPoint);
    }
    const resources = (...kinds: ResourceInfo['resourceType'][]): ResourceInfo[] =>
      this.resources.filter(({ resourceType }) => kinds.includes(resourceType));
    return {
      entry,
      uniforms: resources('uniform'),
      storage: resources('storage', 'storageTexture'),
      textures: resources('texture'),
      samplers: resources('sampler'),
      immediates: Object.values(this.immediates),
      overrides: Object.values(this.overrides),
      structs: this.types.structs(),
    };
  }

  private describeGlobal(global: NodeId): void {
    const { module } = this;
    const info = module.types.get(module.type(global));
    const { group = 0, binding } = module.attributes(global);
    const isImmediate = info.kind === Kind.Pointer && info.space === Space.Immediate;
    if (binding === undefined && !isImmediate) return;
    const type = this.types.describe(info.kind === Kind.Pointer ? info.element : module.type(global));
    const variable = { name: module.name(global), type, size: type.size };
    if (binding === undefined) {
      this.immediates[global] = variable;
      return;
    }
    let resourceType: ResourceInfo['resourceType'] = 'sampler';
    if (info.kind === Kind.Pointer) resourceType = info.space === Space.Uniform ? 'uniform' : 'storage';
    if (info.kind === Kind.Texture) resourceType = info.flags & TextureFlag.Storage ? 'storageTexture' : 'texture';
    const access = ACCESS_NAMES['access' in info ? info.access : Access.Read] as ResourceInfo['access'];
    this.resources[global] = { ...variable, group, binding, resourceType, access };
  }

  private describeOverride(node: NodeId): void {
    const { module } = this;
    const type = module.type(node);
    const { id, value: given } = module.attributes(node);
    const [initial = NO_NODE] = module.operands(node);
    const isConstant = initial !== NO_NODE && module.op(initial) === Op.Const;
    const bits = given ?? (isConstant ? module.immediate(initial) : undefined);
    this.overrides[node] = {
      name: module.name(node),
      type: this.types.describe(type),
      ...(id !== undefined && { id }),
      required: initial === NO_NODE && given === undefined,
      ...(bits !== undefined && { value: type === Type.Bool ? bits !== 0 : scalarFromBits(type, bits) }),
    };
  }

  private entryPoint(node: NodeId): EntryPointInfo {
    const { module } = this;
    const { stage = Stage.Compute } = module.attributes(node);
    const operands = module.operands(node);
    const fn = operands[EntryOperand.Function];
    const sizes = operands.slice(EntryOperand.SizeX, EntryOperand.SizeZ + 1).map((size) => this.workgroupSize(size));
    const globals = operands.slice(EntryOperand.FirstGlobal).sort((a, b) => a - b);
    const bound = globals.filter((global) => global in this.resources);
    const pairs = this.pairs[fn];
    const variablesIn = (space: Space): StageVariable[] =>
      globals.flatMap((global) => {
        const info = module.types.get(module.type(global));
        const isWanted = this.isPlaced && info.kind === Kind.Pointer && info.space === space;
        return isWanted ? this.stageVariables(module.name(global), info.element, module.attributes(global)) : [];
      });
    const inputs = variablesIn(Space.Input);
    for (let param = fn + 1; module.op(param) === Op.Param; param++) {
      inputs.push(...this.stageVariables(module.name(param), module.type(param), module.attributes(param)));
    }
    const layouts = bound.map((global) => {
      const { group, binding } = this.resources[global];
      return { group, entries: [{ binding, visibility: 1 << stage, ...bindingLayoutOf(module, global, pairs) }] };
    });
    return {
      name: module.name(node),
      stage: STAGE_NAMES[stage] as StageName,
      inputs,
      outputs: [...variablesIn(Space.Output), ...this.stageVariables('', module.type(fn), module.attributes(fn))],
      ...(stage === Stage.Compute && { workgroupSize: sizes }),
      resources: bound.map((global) => this.resources[global]),
      immediates: globals.flatMap((global) => this.immediates[global] ?? []),
      overrides: findOverrides(module, node, this.visitedBy).map((override) => this.overrides[override]),
      textureSamplerPairs: pairs.map((pair) => ({ texture: module.name(pair[0]), sampler: module.name(pair[1]) })),
      bindGroupLayouts: joinLayouts(layouts),
    };
  }

  private workgroupSize(size: NodeId): number | string | null {
    const { module } = this;
    if (size === NO_NODE) return 1;
    if (module.op(size) === Op.Const) return module.scalarValue(size);
    return module.op(size) === Op.Override ? (module.attributes(size).value ?? module.name(size)) : null;
  }

  private locationsIn(type: Type): number {
    const { types } = this.module;
    if (isScalarOrVector(type)) return 1;
    return Array.from({ length: types.countOf(type) }, (_, i) => this.locationsIn(types.elementOf(type, i))).reduce(
      (sum, count) => sum + count,
      0,
    );
  }

  /** A parameter or a result, or each of its members. */
  private stageVariables(name: string, type: Type, attributes: Readonly<Attributes>): StageVariable[] {
    if (type === Type.Void) return [];
    const described = this.types.describe(type);
    const info = this.module.types.get(type);
    if (info.kind === Kind.Struct) {
      // A block's members follow on from its own location.
      let next = attributes.location;
      return info.members.flatMap((member) => {
        const placed = { location: next, ...member.attributes };
        next = (placed.location ?? 0) + this.locationsIn(member.type);
        return this.stageVariables(member.name, member.type, placed);
      });
    }
    const { builtin, location = 0, interpolation, sampling, blendSource, invariant } = attributes;
    const variable: StageVariable = {
      name,
      type: described,
      locationType: builtin === undefined ? 'location' : 'builtin',
      location: builtin === undefined ? location : BUILTIN_NAMES[builtin],
    };
    if (interpolation !== undefined) variable.interpolation = INTERPOLATION_NAMES[interpolation];
    if (sampling !== undefined) variable.sampling = SAMPLING_NAMES[sampling];
    if (blendSource !== undefined) variable.blendSource = blendSource;
    if (invariant) variable.invariant = true;
    return [variable];
  }
}
