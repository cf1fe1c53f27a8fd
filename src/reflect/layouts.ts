// Bind group layouts, chosen as WebGPU's `layout: 'auto'` chooses them.
import { Access, Kind, Space, TextureFlag, Type } from '../../assembly/shared/types';
import { TEXEL_FORMAT_NAMES } from '../ir/enum-names';
import { DIMENSION_NAMES } from '../ir/type-names';
import type { TextureType, TypeTable } from '../ir/types';
import type { Declared, EntryPoint } from './outline';
import type {
  BindGroupLayout,
  BindGroupLayoutEntry,
  EntryPointInfo,
  StorageTextureFormat,
  ViewDimension,
} from './reflection';

type BindingLayout = Omit<BindGroupLayoutEntry, 'binding' | 'visibility'>;

export function bindingLayoutOf(types: TypeTable, global: Declared, pairs: EntryPoint['pairs']): BindingLayout {
  const info = types.get(global.type);
  if (info.kind === Kind.Texture) {
    const isSampled = pairs.some(({ texture }) => texture === global);
    return textureLayoutOf(info, isSampled);
  }
  if (info.kind === Kind.Pointer) {
    const storage = info.access === Access.Read ? 'read-only-storage' : 'storage';
    const type = info.space === Space.Uniform ? 'uniform' : storage;
    return { buffer: { type, minBindingSize: types.sizeOf(info.element) } };
  }
  if (info.kind === Kind.Sampler && info.comparison) return { sampler: { type: 'comparison' } };
  const canFilter = pairs.every(({ texture, sampler }) => {
    const { flags, element } = types.get(texture.type) as TextureType;
    return sampler !== global || (element === Type.F32 && !(flags & TextureFlag.Depth));
  });
  return { sampler: { type: canFilter ? 'filtering' : 'non-filtering' } };
}

function textureLayoutOf(
  { element, dimension, flags, format, access }: TextureType,
  isSampled: boolean,
): BindingLayout {
  if (flags & TextureFlag.External) return { externalTexture: {} };
  const viewDimension = (DIMENSION_NAMES[dimension] + (flags & TextureFlag.Arrayed ? '-array' : '')) as ViewDimension;
  if (flags & TextureFlag.Storage) {
    const oneWay = access === Access.Read ? 'read-only' : 'write-only';
    const mode = access === Access.ReadWrite ? 'read-write' : oneWay;
    const name = TEXEL_FORMAT_NAMES[format] as StorageTextureFormat;
    return { storageTexture: { access: mode, format: name, viewDimension } };
  }
  const float = isSampled ? 'float' : 'unfilterable-float';
  const colour = element === Type.F32 ? float : element === Type.U32 ? 'uint' : 'sint';
  const multisampled = (flags & TextureFlag.Multisampled) !== 0;
  return { texture: { sampleType: flags & TextureFlag.Depth ? 'depth' : colour, viewDimension, multisampled } };
}

/** Sorts layouts and their entries, and joins those for one group or binding. */
export function joinLayouts(layouts: readonly BindGroupLayout[]): BindGroupLayout[] {
  const groups = new Map<number, Map<number, BindGroupLayoutEntry>>();
  for (const { group, entries } of layouts) {
    const bindings = groups.get(group) ?? new Map<number, BindGroupLayoutEntry>();
    groups.set(group, bindings);
    for (const entry of entries) {
      const earlier = bindings.get(entry.binding);
      bindings.set(entry.binding, earlier ? joinEntries(earlier, entry, group) : entry);
    }
  }
  return inOrder(groups).map(([group, bindings]) => ({ group, entries: inOrder(bindings).map(([, entry]) => entry) }));
}

const inOrder = <T>(items: Map<number, T>): [number, T][] => [...items].sort(([a], [b]) => a - b);

/**
 * The layouts of a pipeline with these entry points, which may come from different shaders. Throws a `TypeError` if
 * they disagree about a binding.
 */
export function mergeBindGroupLayouts(...entryPoints: EntryPointInfo[]): BindGroupLayout[] {
  return joinLayouts(entryPoints.flatMap(({ bindGroupLayouts }) => bindGroupLayouts));
}

/** Each pair is a setting, and one that serves its shaders too. */
const WIDENINGS: readonly (readonly [unknown, unknown])[] = [
  ['unfilterable-float', 'float'],
  ['filtering', 'non-filtering'],
  ['write-only', 'read-write'],
];

function joinEntries(first: BindGroupLayoutEntry, second: BindGroupLayoutEntry, group: number): BindGroupLayoutEntry {
  const join = (a: unknown, b: unknown, key: string): unknown => {
    if (a === b) return a;
    if (typeof a === 'number' && typeof b === 'number') return key === 'visibility' ? a | b : Math.max(a, b);
    if (typeof a === 'object' && typeof b === 'object') {
      const other = b as Record<string, unknown>;
      return Object.fromEntries(Object.entries({ ...a }).map(([key, value]) => [key, join(value, other[key], key)]));
    }
    const widening = WIDENINGS.find((pair) => pair.includes(a) && pair.includes(b));
    if (widening) return widening[1];
    throw new TypeError(`the entry points disagree about @group(${group}) @binding(${first.binding})`);
  };
  return join(first, second, '') as BindGroupLayoutEntry;
}
