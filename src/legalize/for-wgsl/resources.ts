// Decides, for one stage or two together, the gathered uniform block and the group and binding of every resource.
import { Op } from '../../../assembly/shared/ops';
import { Kind, Space, TextureFlag, type Type } from '../../../assembly/shared/types';
import type { Module } from '../../ir/module';
import type { NodeId } from '../../ir/node';
import type { StructType, TypeTable } from '../../ir/types';
import { Inexpressible } from '../rewriter';
import type { TranslationOptions } from './options';
import { type Fields, layOut, layOutFields, type Measured } from './placement';

export interface Slot {
  group: number;
  binding: number;
}

/** One texture or sampler of the source: a variable, or an element of one. */
export interface Handle {
  /** As GLSL spells it: `maps[1]`. */
  path: string;
  type: Type;
  isCombined: boolean;
}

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
  return Array.from({ length: info.length }, (_, i) => handlesOf(types, info.element, `${path}[${i}]`)).flat();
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
  readonly looseUniforms?: { name: string; placement: Fields; slot: Slot };
  /** By GLSL name; the sampler half of a combined sampler has its own map. */
  readonly slots = new Map<string, Request>();
  readonly samplerSlots = new Map<string, Request>();
  private readonly requests: Request[] = [];
  private readonly fields = new Map<string, Measured & { index: number }>();

  /** `blame` runs work on the n-th module, so that a refusal is laid at that stage's source. */
  constructor(
    modules: Module[],
    private readonly options: TranslationOptions,
    blame: (stage: number, work: () => void) => void,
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
    if (blockRequest) {
      const { placement } = layOutFields('Uniforms', [...this.fields], uniformLayout === 'std140');
      this.looseUniforms = { name: uniformBlock, placement, slot: blockRequest as Slot };
    }
  }

  indexOfLooseUniform(name: string): number {
    return (this.fields.get(name) as { index: number }).index;
  }

  slotOfBlock(module: Module, global: NodeId): Slot {
    return this.slots.get(keyOf(module, global, blockNameOf(module, global))) as Slot;
  }

  slotsOfHandle(module: Module, global: NodeId, path: string): [own: Slot, sampler: Slot | undefined] {
    const key = keyOf(module, global, path);
    return [this.slots.get(key) as Slot, this.samplerSlots.get(key) as Slot | undefined];
  }

  private gather(module: Module, global: NodeId, isStd140: boolean): void {
    const name = module.name(global);
    const type = module.types.elementOf(module.type(global));
    if (holdsHandle(module.types, type)) {
      throw new Inexpressible(
        module.span(global),
        `WGSL cannot hold a sampler in a struct, as '${name}' does`,
        'declare the sampler on its own',
      );
    }
    if (!this.fields.has(name))
      this.fields.set(name, { ...layOut(module.types, type, isStd140), index: this.fields.size });
  }

  private requestFor(module: Module, global: NodeId): void {
    const { group, binding, layout } = module.attributes(global);
    const info = module.types.get(module.type(global));
    const isBuffer = layout !== undefined && info.kind === Kind.Pointer && info.space !== Space.Immediate;
    const resources = isBuffer
      ? [{ path: blockNameOf(module, global), isCombined: false }]
      : handlesOf(module.types, module.type(global), module.name(global));
    resources.forEach(({ path, isCombined }, element) => {
      const key = keyOf(module, global, path);
      if (this.slots.has(key)) return;
      const { samplerBinding, ...slot } = { group, binding: element === 0 ? binding : undefined, ...this.given(path) };
      this.slots.set(key, this.request(slot));
      if (isCombined) this.samplerSlots.set(key, this.request({ group: slot.group, binding: samplerBinding }));
    });
  }

  private given(name: string) {
    const { bindings = {} } = this.options;
    return Object.hasOwn(bindings, name) ? bindings[name] : undefined;
  }

  private request({ group = this.options.group ?? 0, binding }: Partial<Slot>): Request {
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
  return binding === undefined ? path : `${group} ${binding} ${path.replace(/^\w+/, '')}`;
}
