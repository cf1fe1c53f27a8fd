// Decides, for one stage or two together, the gathered uniform block and the group and binding of every resource.

import { Op } from '../../assembly/shared/ops';
import { isMatrix, Kind, lanesOf, Space, TextureFlag, Type } from '../../assembly/shared/types';
import { listOf } from '../ir/lists';
import type { Module } from '../ir/module';
import type { NodeId } from '../ir/node';
import { basicTypeName } from '../ir/type-names';
import type { StructType, TypeTable } from '../ir/types';
import type { BindingPoint, GatheredUniform, GlslInterface } from '../reflect/reflection';
import { FLIP_SIGN, TARGET_HEIGHT } from './coordinates';
import type { TranslationOptions } from './options';
import { type Fields, layOut, layOutFields, type Measured, type Placement } from './placement';
import { type Blame, Inexpressible } from './rewriter';

/** One texture or sampler of the source: a variable, or an element of one. */
export interface Handle {
  /** As GLSL spells it: `maps[1]`. */
  path: string;
  type: Type;
  isCombined: boolean;
}

/** `layers[1].map` becomes `layers_1_map`. */
export const identifierOf = (path: string): string => path.replace(/[[.]/g, '_').replaceAll(']', '');

export function isLooseUniform(module: Module, global: NodeId): boolean {
  const info = module.types.get(module.type(global));
  return info.kind === Kind.Pointer && info.space === Space.Uniform && module.attributes(global).layout === undefined;
}

export function blockNameOf(module: Module, global: NodeId): string {
  return (
    (module.types.get(module.types.elementOf(module.type(global))) as Partial<StructType>).name ?? module.name(global)
  );
}

/** None for a type that is neither a handle nor an array of them. */
export function handlesOf(types: TypeTable, type: Type, path: string): Handle[] {
  const info = types.get(type);
  if (info.kind === Kind.Texture) return [{ path, type, isCombined: (info.flags & TextureFlag.Combined) !== 0 }];
  if (info.kind === Kind.Sampler) return [{ path, type, isCombined: false }];
  if (info.kind !== Kind.Array || !holdsHandle(types, type)) return [];
  return listOf(info.length, (i) => handlesOf(types, info.element, `${path}[${i}]`)).flat();
}

export function holdsHandle(types: TypeTable, type: Type): boolean {
  const info = types.get(type);
  if (info.kind === Kind.Struct) return info.members.some((member) => holdsHandle(types, member.type));
  return info.kind === Kind.Array
    ? holdsHandle(types, info.element)
    : info.kind === Kind.Texture || info.kind === Kind.Sampler;
}

/** A resource that is waiting for its slot. */
interface Request {
  group: number;
  binding?: number;
}

export class ResourcePlan {
  readonly looseUniforms?: { name: string; placement: Fields; slot: BindingPoint };
  /** Where each resource went. */
  readonly described: Pick<GlslInterface, 'uniformBlock' | 'blocks' | 'samplers'> = { blocks: [], samplers: [] };
  /** By `keyOf`; the sampler half of a combined sampler has its own map. */
  private readonly slots = new Map<string, Request>();
  private readonly samplerSlots = new Map<string, Request>();
  private readonly blockSlots: [string, Request][] = [];
  private readonly requests: Request[] = [];
  private readonly fields = new Map<string, Measured & { index: number }>();

  constructor(
    modules: Module[],
    private readonly options: TranslationOptions,
    blame: Blame,
    /** Whether each element of an array of handles, and each half of a combined sampler, needs a binding. */
    private readonly splitsHandles: boolean,
  ) {
    const { uniformBlock = 'uniforms', uniformLayout = 'std140' } = options;
    const forEachGlobal = (visit: (module: Module, global: NodeId) => void): void => {
      modules.forEach((module, stage) => {
        blame(stage, () => {
          for (const global of module.nodesOf(Op.Global)) visit(module, global);
        });
      });
    };
    forEachGlobal(
      (module, global) => isLooseUniform(module, global) && this.gather(module, global, uniformLayout === 'std140'),
    );
    const blockRequest = this.fields.size > 0 ? this.request({ ...this.given(uniformBlock) }) : undefined;
    forEachGlobal((module, global) => this.requestFor(module, global));
    this.fillSlots();
    this.described.blocks = this.blockSlots.map(([name, slot]) => ({ name, ...(slot as BindingPoint) }));
    if (blockRequest) {
      const { placement } = layOutFields('Uniforms', [...this.fields], uniformLayout === 'std140');
      this.looseUniforms = { name: uniformBlock, placement, slot: blockRequest as BindingPoint };
      const uniforms = placement.members.flatMap(({ name, offset, placement }) =>
        listUniforms(name, offset, placement),
      );
      this.described.uniformBlock = { ...this.looseUniforms.slot, size: placement.size, uniforms };
    }
  }

  indexOfLooseUniform(name: string): number {
    return (this.fields.get(name) as { index: number }).index;
  }

  /** Of a block, or of a handle that is not split. Nothing for any other global. */
  slotOf(module: Module, global: NodeId): BindingPoint | undefined {
    const isBlock = module.attributes(global).layout !== undefined;
    if (!isBlock && !holdsHandle(module.types, module.type(global))) return undefined;
    return this.slots.get(
      keyOf(module, global, isBlock ? blockNameOf(module, global) : module.name(global)),
    ) as BindingPoint;
  }

  slotsOfHandle(module: Module, global: NodeId, path: string): [own: BindingPoint, sampler: BindingPoint | undefined] {
    const key = keyOf(module, global, path);
    return [this.slots.get(key) as BindingPoint, this.samplerSlots.get(key) as BindingPoint | undefined];
  }

  private gather(module: Module, global: NodeId, isStd140: boolean): void {
    const name = module.name(global);
    const type = module.types.elementOf(module.type(global));
    if (
      (this.options.flipY ?? 'none') !== 'none' &&
      (name === TARGET_HEIGHT || name === FLIP_SIGN) &&
      type !== Type.F32
    )
      throw new Inexpressible(module.span(global), `flipY needs the name '${name}' for a float`, 'rename the uniform');
    if (!this.fields.has(name))
      this.fields.set(name, { ...layOut(module.types, type, isStd140), index: this.fields.size });
  }

  private requestFor(module: Module, global: NodeId): void {
    const { group, binding, layout } = module.attributes(global);
    const info = module.types.get(module.type(global));
    const isBuffer = layout !== undefined && info.kind === Kind.Pointer && info.space !== Space.Immediate;
    const claim = (path: string, own: number | undefined): Request | undefined => {
      const key = keyOf(module, global, path);
      if (this.slots.has(key)) return undefined;
      const request = this.request({ group, binding: own, ...this.given(path) });
      this.slots.set(key, request);
      return request;
    };
    if (isBuffer) {
      const name = blockNameOf(module, global);
      const slot = claim(name, binding);
      if (slot) this.blockSlots.push([name, slot]);
    }
    const handles = handlesOf(module.types, module.type(global), module.name(global));
    const whole = handles.slice(0, 1).map((first) => ({ ...first, path: module.name(global), isCombined: false }));
    (this.splitsHandles ? handles : whole).forEach(({ path, type, isCombined }, element) => {
      const own = claim(path, element === 0 ? binding : undefined) as BindingPoint | undefined;
      if (!own) return;
      const isSampler = module.types.get(type).kind === Kind.Sampler;
      const entry = isSampler ? { name: path, sampler: own } : { name: path, texture: own };
      if (isCombined) {
        const sampler = this.request({ group: own.group, binding: this.given(path)?.samplerBinding });
        this.samplerSlots.set(keyOf(module, global, path), sampler);
        Object.assign(entry, { sampler });
      }
      this.described.samplers.push(entry);
    });
  }

  private given(name: string) {
    const { bindings = {} } = this.options;
    return Object.hasOwn(bindings, name) ? bindings[name] : undefined;
  }

  private request({ group = this.options.group ?? 0, binding }: Partial<BindingPoint>): Request {
    const request = { group, binding };
    this.requests.push(request);
    return request;
  }

  /** In the order of the source, each takes the lowest binding of its group that is free. */
  private fillSlots(): void {
    const taken = new Set(this.requests.map(({ group, binding }) => `${group} ${binding}`));
    const lowestFree = new Map<number, number>();
    for (const request of this.requests) {
      if (request.binding !== undefined) continue;
      let binding = lowestFree.get(request.group) ?? 0;
      while (taken.has(`${request.group} ${binding}`)) binding++;
      request.binding = binding;
      lowestFree.set(request.group, binding + 1);
    }
  }
}

/** Stages share a resource by name, unless the source gives it a binding. */
function keyOf(module: Module, global: NodeId, path: string): string {
  const { group = 0, binding } = module.attributes(global);
  const { kind } = module.types.get(module.type(global));
  return binding === undefined ? path : `${kind} ${group} ${binding} ${path.replace(/^\w+/, '')}`;
}

function listUniforms(name: string, offset: number, placement: Placement): GatheredUniform[] {
  if (placement.kind === 'fields') {
    return placement.members.flatMap((member) =>
      listUniforms(`${name}.${member.name}`, offset + member.offset, member.placement),
    );
  }
  if (placement.kind === 'plain') {
    const { type } = placement;
    return [
      {
        name,
        type: basicTypeName(type),
        offset,
        ...(isMatrix(type) && { matrixStride: lanesOf(type) === 2 ? 8 : 16 }),
      },
    ];
  }
  const { element, length, stride, matrix } = placement;
  if (matrix) return [{ name, type: basicTypeName(matrix), offset, matrixStride: stride }];
  if (element.kind === 'plain' || (element.kind === 'sequence' && element.matrix)) {
    return [{ ...listUniforms(name, offset, element)[0], count: length, arrayStride: stride }];
  }
  return listOf(length, (i) => listUniforms(`${name}[${i}]`, offset + i * stride, element)).flat();
}
