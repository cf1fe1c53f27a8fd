// Reflection of what GLSL and SPIR-V have and WGSL lacks. A page that reflects only WGSL carries none of it.
import { columnsOf, isMatrix, Kind, lanesOf, type Type } from '../../assembly/shared/types';
import type { Attributes } from '../ir/attributes';
import { type Outline, UNPLACED } from '../ir/outline';
import { reflectOutline } from '.';
import type { BindGroupLayoutEntry, Reflection, TypeInfo } from './reflection';
import { TypeDescriber } from './types';

/** Describes a shader's interface, whichever language it was read from. */
export function reflectModule(outline: Outline): Reflection {
  const reflection = reflectOutline(outline, new LaidOutDescriber(outline.types));
  for (const entryPoint of Object.values(reflection.entry).flat()) {
    entryPoint.bindGroupLayouts = entryPoint.bindGroupLayouts
      .filter(({ group }) => group !== UNPLACED)
      .map(({ group, entries }) => ({ group, entries: oneForEachBinding(entries) }));
  }
  return reflection;
}

/** Resources may share a binding, as a texture and its sampler do in DXC's modules, or two views of one buffer. */
function oneForEachBinding(entries: readonly BindGroupLayoutEntry[]): BindGroupLayoutEntry[] {
  const joined = new Map<number, BindGroupLayoutEntry>();
  for (const entry of entries) {
    const earlier = joined.get(entry.binding);
    const both = { ...entry, ...earlier };
    if (entry.buffer && earlier?.buffer) {
      const type = entry.buffer.type === 'storage' ? 'storage' : earlier.buffer.type;
      both.buffer = { type, minBindingSize: Math.max(entry.buffer.minBindingSize, earlier.buffer.minBindingSize) };
    }
    joined.set(entry.binding, both);
  }
  return [...joined.values()];
}

class LaidOutDescriber extends TypeDescriber {
  /** An array of textures or samplers takes no bytes. */
  protected override create(type: Type): TypeInfo {
    const described = super.create(type);
    return described.format?.size === 0 ? { ...described, size: 0, align: 0, stride: 0 } : described;
  }

  /** A block's member, not its type, says how its matrices lie. */
  protected override describeMember(type: Type, attributes: Readonly<Attributes>): TypeInfo {
    const described = this.describe(type);
    const { rowMajor, matrixStride: stride } = attributes;
    if (stride === undefined) return described;
    const info = this.types.get(type);
    if (info.kind === Kind.Array) {
      const format = this.describeMember(info.element, attributes);
      return { ...described, align: format.align, format };
    }
    if (!isMatrix(type)) return described;
    const size = stride * (rowMajor ? lanesOf(type) : columnsOf(type));
    const align = Math.min(stride & -stride, 16);
    return { ...described, size, align, stride, ...(rowMajor && { rowMajor: true }) };
  }
}
