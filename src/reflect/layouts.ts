// Bind group layouts, chosen as WebGPU's `layout: 'auto'` chooses them.
import { Access, Kind, Space, TextureFlag, Type } from '../../assembly/shared/types';
import { TEXEL_FORMAT_NAMES } from '../ir/enum-names';
import type { Declared, EntryPoint } from '../ir/outline';
import { DIMENSION_NAMES } from '../ir/type-names';
import type { TextureType, TypeTable } from '../ir/types';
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
    const isSampled = (info.flags & TextureFlag.Combined) !== 0 || pairs.some(({ texture }) => texture === global);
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

export type Placed = [group: number, entry: BindGroupLayoutEntry];

/** Puts entries in order, and each in the layout of its group. */
export function layoutsOf(entries: readonly Placed[]): BindGroupLayout[] {
  const layouts: BindGroupLayout[] = [];
  for (const [group, entry] of entries.toSorted((a, b) => a[0] - b[0] || a[1].binding - b[1].binding)) {
    if (layouts.at(-1)?.group !== group) layouts.push({ group, entries: [] });
    layouts.at(-1)?.entries.push(entry);
  }
  return layouts;
}

/**
 * The layouts of a pipeline with these entry points, which may come from different shaders. Throws a `TypeError` if
 * they disagree about a binding.
 */
export function mergeBindGroupLayouts(...entryPoints: EntryPointInfo[]): BindGroupLayout[] {
  const joined = new Map<string, Placed>();
  for (const { group, entries } of entryPoints.flatMap(({ bindGroupLayouts }) => bindGroupLayouts)) {
    for (const entry of entries) {
      const place = `${group} ${entry.binding}`;
      const earlier = joined.get(place)?.[1];
      joined.set(place, [group, earlier ? joinEntries(earlier, entry, group) : entry]);
    }
  }
  return layoutsOf([...joined.values()]);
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
      const [one, other] = [a, b] as Record<string, unknown>[];
      return Object.fromEntries(Object.keys({ ...a, ...b }).map((key) => [key, join(one[key], other[key], key)]));
    }
    const widening = WIDENINGS.find((pair) => pair.includes(a) && pair.includes(b));
    if (widening) return widening[1];
    throw new TypeError(`the entry points disagree about @group(${group}) @binding(${first.binding})`);
  };
  return join(first, second, '') as BindGroupLayoutEntry;
}
