import { type Access, Kind, type Space, type Type } from '../../../assembly/shared/types';
import { NO_NODE } from '../../../src/ir/node';
import { type Member, roundUp, type TableType, type TextureType, TypeTable } from '../../../src/ir/types';

/** Makes the types of a test's module. All but structs are interned, as they are in the core. */
export class TypeBuilder extends TypeTable {
  private readonly interned = new Map<string, Type>();

  array(element: Type, length: number, lengthNode = NO_NODE, stride = this.strideOf(element)): Type {
    return this.intern({ kind: Kind.Array, element, length, stride, lengthNode });
  }

  pointer(element: Type, space: Space, access: Access): Type {
    return this.intern({ kind: Kind.Pointer, element, space, access });
  }

  atomic(element: Type): Type {
    return this.intern({ kind: Kind.Atomic, element });
  }

  texture({ element, dimension, flags, format, access }: Omit<TextureType, 'kind'>): Type {
    return this.intern({ kind: Kind.Texture, element, dimension, flags, format, access });
  }

  sampler(comparison: boolean): Type {
    return this.intern({ kind: Kind.Sampler, comparison });
  }

  /** A new struct, laid out by WGSL's rules and its members' `align` and `size` attributes. */
  struct(name: string, fields: readonly Omit<Member, 'offset'>[]): Type {
    let end = 0;
    let align = 1;
    const members = fields.map(({ name, type, attributes }) => {
      const memberAlign = attributes.align ?? this.alignOf(type);
      const offset = roundUp(memberAlign, end);
      end = offset + (attributes.size ?? this.sizeOf(type));
      align = Math.max(align, memberAlign);
      return { name, type, offset, attributes };
    });
    return this.add({ kind: Kind.Struct, name, members, size: roundUp(align, end), align });
  }

  private intern(row: TableType): Type {
    const key = JSON.stringify(row);
    const type = this.interned.get(key) ?? this.add(row);
    this.interned.set(key, type);
    return type;
  }
}
