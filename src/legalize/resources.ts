import { Kind, Space, TextureFlag, type Type } from '../../assembly/shared/types';
import { listOf } from '../ir/lists';
import type { Module } from '../ir/module';
import type { NodeId } from '../ir/node';
import type { StructType, TypeTable } from '../ir/types';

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
  return listOf(info.length, (i) => handlesOf(types, info.element, `${path}[${i}]`)).flat();
}

function holdsHandle(types: TypeTable, type: Type): boolean {
  const info = types.get(type);
  if (info.kind === Kind.Struct) return info.members.some((member) => holdsHandle(types, member.type));
  return info.kind === Kind.Array
    ? holdsHandle(types, info.element)
    : info.kind === Kind.Texture || info.kind === Kind.Sampler;
}
