import { isMatrix, Kind, type Type } from '../../assembly/shared/types';
import type { Attributes } from '../ir/attributes';
import { basicTypeName, textureTypeName } from '../ir/type-names';
import type { TypeTable } from '../ir/types';
import type { TypeInfo } from './reflection';

/** Describes each type once, so that the descriptions share their parts as the types do. */
export class TypeDescriber {
  private readonly described: TypeInfo[] = [];

  constructor(protected readonly types: TypeTable) {}

  describe(type: Type): TypeInfo {
    this.described[type] ??= this.create(type);
    return this.described[type];
  }

  /** The structs described so far, each after those that it holds. */
  structs(): TypeInfo[] {
    return this.described.filter(({ members }) => members);
  }

  protected describeMember(type: Type, _attributes: Readonly<Attributes>): TypeInfo {
    return this.describe(type);
  }

  protected create(type: Type): TypeInfo {
    const { types } = this;
    const info = types.get(type);
    if (info.kind === Kind.Texture) return { name: textureTypeName(info), size: 0, align: 0 };
    if (info.kind === Kind.Sampler)
      return { name: info.comparison ? 'sampler_comparison' : 'sampler', size: 0, align: 0 };
    if (info.kind === Kind.Carried)
      return { size: 0, align: 0, ...(info.bits && this.create(info.bits)), name: 'opaque' };
    const layout = { size: types.sizeOf(type), align: types.alignOf(type) };
    switch (info.kind) {
      case Kind.Atomic:
        return { name: `atomic<${basicTypeName(info.element)}>`, ...layout };
      case Kind.Array: {
        const format = this.describe(info.element);
        const name = `array<${format.name}${info.length > 0 ? `, ${info.length}` : ''}>`;
        return { name, ...layout, format, count: info.length, stride: info.stride };
      }
      case Kind.Struct: {
        const members = info.members.map(({ name, type, offset, attributes }) => {
          const described = this.describeMember(type, attributes);
          const { size = described.size, align = described.align } = attributes;
          return { name, type: described, offset, size, align };
        });
        return { name: info.name, ...layout, members };
      }
      default:
        return { name: basicTypeName(type), ...layout, ...(isMatrix(type) && { stride: layout.align }) };
    }
  }
}
