// The inputs and outputs of a module that declares them as globals.

import { Builtin } from '../../assembly/shared/attributes';
import { Op } from '../../assembly/shared/ops';
import { Access, isScalarOrVector, Kind, Space, type Type } from '../../assembly/shared/types';
import type { Attributes } from '../ir/attributes';
import { listOf } from '../ir/lists';
import type { Module } from '../ir/module';
import type { NodeId } from '../ir/node';
import type { TypeTable } from '../ir/types';
import type { Rewriter } from './rewriter';

/** A part of a variable that takes one location, or is one builtin. */
export interface Leaf {
  name: string;
  type: Type;
  /** The members and elements that lead to it. */
  path: number[];
  attributes: Readonly<Attributes>;
}

export function globalsIn(module: Module, space: Space): NodeId[] {
  return module.nodesOf(Op.Global).filter((global) => {
    const info = module.types.get(module.type(global));
    return info.kind === Kind.Pointer && info.space === space;
  });
}

export function leavesOf(module: Module, global: NodeId): Leaf[] {
  const type = module.types.elementOf(module.type(global));
  const { location: _, ...attributes } = module.attributes(global);
  return flatten(module.types, { name: module.name(global), type, path: [], attributes });
}

/** Where a variable starts, if the source says. A block may leave that to its members. */
export function locationOf(module: Module, global: NodeId): number | undefined {
  return leavesOf(module, global)[0].attributes.location ?? module.attributes(global).location;
}

function flatten(types: TypeTable, whole: Leaf): Leaf[] {
  if (isScalarOrVector(whole.type) || whole.attributes.builtin === Builtin.ClipDistances) return [whole];
  const info = types.get(whole.type);
  return listOf(types.countOf(whole.type), (i) => {
    const member = info.kind === Kind.Struct ? info.members[i] : undefined;
    const { location, ...inherited } = whole.attributes;
    return flatten(types, {
      name: whole.name ? `${whole.name}_${member?.name ?? i}` : `${member?.name}`,
      type: types.elementOf(whole.type, i),
      path: [...whole.path, i],
      attributes: { ...(i === 0 && location !== undefined ? { location } : {}), ...inherited, ...member?.attributes },
    });
  }).flat();
}

/** A global in `input` or `output`, or a pointer into one, as the same in `private`. Nothing for any other node. */
export function copyAsPrivate(rewriter: Rewriter, node: NodeId): NodeId | undefined {
  const { module, out } = rewriter;
  const info = module.types.get(module.type(node));
  if (info.kind !== Kind.Pointer || info.space < Space.Input) return undefined;
  const type = out.types.pointer(info.element, Space.Private, Access.ReadWrite);
  return module.op(node) === Op.Global ? rewriter.global(type, module.name(node)) : rewriter.copy(node, type);
}
