import { Stage } from '../../assembly/shared/attributes';
import { Access, isScalarOrVector, Kind, Space, TextureFlag, Type } from '../../assembly/shared/types';
import { ACCESS_NAMES, BUILTIN_NAMES, INTERPOLATION_NAMES, SAMPLING_NAMES, STAGE_NAMES } from '../ir/enum-names';
import { listOf } from '../ir/lists';
import { scalarFromBits } from '../ir/node';
import { type Declared, type EntryPoint, type Outline, type Override, UNPLACED } from '../ir/outline';
import type { TypeTable } from '../ir/types';
import { bindingLayoutOf, layoutsOf, type Placed } from './layouts';
import type { EntryPointInfo, OverrideInfo, Reflection, ResourceInfo, StageVariable, VariableInfo } from './reflection';
import { TypeDescriber } from './types';

export const reflectOutline = (outline: Outline, describer = new TypeDescriber(outline.types)): Reflection =>
  new Reflector(outline.types, describer).reflect(outline);

class Reflector {
  private readonly resources = new Map<Declared, ResourceInfo>();
  private readonly immediates = new Map<Declared, VariableInfo>();
  private readonly overrides = new Map<Declared, OverrideInfo>();

  constructor(
    private readonly types: TypeTable,
    private readonly describer: TypeDescriber,
  ) {}

  reflect({ globals, overrides, entryPoints }: Outline): Reflection {
    for (const global of globals) this.describeGlobal(global);
    for (const override of overrides) this.describeOverride(override);
    const entry: Reflection['entry'] = { vertex: [], fragment: [], compute: [] };
    for (const entryPoint of entryPoints) {
      const described = this.entryPoint(entryPoint);
      entry[described.stage] ??= [];
      entry[described.stage]?.push(described);
    }
    const resources = (...kinds: ResourceInfo['resourceType'][]): ResourceInfo[] =>
      [...this.resources.values()].filter(({ resourceType }) => kinds.includes(resourceType));
    return {
      entry,
      uniforms: resources('uniform'),
      storage: resources('storage', 'storageTexture'),
      textures: resources('texture'),
      samplers: resources('sampler'),
      immediates: [...this.immediates.values()],
      overrides: [...this.overrides.values()],
      structs: this.describer.structs(),
    };
  }

  private describeGlobal(global: Declared): void {
    const { name, attributes } = global;
    const { group = 0, binding } = attributes;
    const info = this.types.get(global.type);
    const isImmediate = info.kind === Kind.Pointer && info.space === Space.Immediate;
    if ((binding === undefined && !isImmediate) || info.kind === Kind.Carried) return;
    const held = info.kind === Kind.Pointer ? info.element : global.type;
    const type = this.describer.describe(global.array ?? held);
    const { size } = this.describer.describe(held);
    if (binding === undefined) {
      this.immediates.set(global, { name, type, size });
      return;
    }
    let resourceType: ResourceInfo['resourceType'] = 'sampler';
    if (info.kind === Kind.Pointer) resourceType = info.space === Space.Uniform ? 'uniform' : 'storage';
    if (info.kind === Kind.Texture) resourceType = info.flags & TextureFlag.Storage ? 'storageTexture' : 'texture';
    const access = ACCESS_NAMES['access' in info ? info.access : Access.Read] as ResourceInfo['access'];
    this.resources.set(global, { name, type, size, group, binding, resourceType, access });
  }

  private describeOverride(override: Override): void {
    const { name, type, hasDefault, constant, attributes } = override;
    const { id, value: given } = attributes;
    const value = given === undefined ? constant : scalarFromBits(type, given);
    this.overrides.set(override, {
      name,
      type: this.describer.describe(type),
      ...(id !== undefined && { id }),
      required: !hasDefault && given === undefined,
      ...(value !== undefined && { value: type === Type.Bool ? value !== 0 : value }),
    });
  }

  private entryPoint({
    name,
    stage,
    workgroupSize,
    inputs,
    outputs,
    globals,
    overrides,
    pairs,
  }: EntryPoint): EntryPointInfo {
    const bound = globals.filter((global) => this.resources.has(global));
    const resources = bound.map((global) => this.resources.get(global) as ResourceInfo);
    const entries = resources.map(
      ({ group, binding }, i): Placed => [
        group,
        { binding, visibility: 1 << stage, ...bindingLayoutOf(this.types, bound[i], pairs) },
      ],
    );
    const sizes = workgroupSize.map((size) =>
      size && typeof size === 'object' ? (size.attributes.value ?? size.name) : size,
    );
    return {
      name,
      stage: (STAGE_NAMES[stage] ?? 'other') as EntryPointInfo['stage'],
      inputs: inputs.flatMap((input) => this.stageVariables(input)),
      outputs: outputs.flatMap((output) => this.stageVariables(output)),
      ...(stage === Stage.Compute && { workgroupSize: sizes }),
      resources,
      immediates: globals.flatMap((global) => this.immediates.get(global) ?? []),
      overrides: overrides.map((override) => this.overrides.get(override) as OverrideInfo),
      textureSamplerPairs: pairs.map(({ texture, sampler }) => ({ texture: texture.name, sampler: sampler.name })),
      bindGroupLayouts: layoutsOf(entries),
    };
  }

  private locationsIn(type: Type): number {
    const { types } = this;
    if (isScalarOrVector(type)) return 1;
    return listOf(types.countOf(type), (i) => this.locationsIn(types.elementOf(type, i))).reduce(
      (sum, count) => sum + count,
      0,
    );
  }

  /** A parameter or a result, or each of its members. */
  private stageVariables({ name, type, attributes }: Declared): StageVariable[] {
    if (type === Type.Void) return [];
    const described = this.describer.describe(type);
    const info = this.types.get(type);
    if (info.kind === Kind.Struct) {
      // A block's members follow on from its own location, and share its qualifiers.
      let next = attributes.location;
      return info.members.flatMap((member) => {
        const placed = { ...attributes, location: next, ...member.attributes };
        if (placed.location !== undefined) next = placed.location + this.locationsIn(member.type);
        return this.stageVariables({ name: member.name, type: member.type, attributes: placed });
      });
    }
    const { builtin, location = UNPLACED, interpolation, sampling, blendSource, invariant } = attributes;
    const variable: StageVariable = {
      name,
      type: described,
      locationType: builtin === undefined ? 'location' : 'builtin',
      location: builtin === undefined ? location : (BUILTIN_NAMES[builtin] ?? 'other'),
    };
    if (interpolation !== undefined) variable.interpolation = INTERPOLATION_NAMES[interpolation];
    if (sampling !== undefined) variable.sampling = SAMPLING_NAMES[sampling];
    if (blendSource !== undefined) variable.blendSource = blendSource;
    if (invariant) variable.invariant = true;
    return [variable];
  }
}
