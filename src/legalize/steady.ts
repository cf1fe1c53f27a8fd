import { Builtin } from '../../assembly/shared/attributes';
import { has, Op, Trait } from '../../assembly/shared/ops';
import { Access, Kind, Space } from '../../assembly/shared/types';
import type { Module } from '../ir/module';

/**
 * Marks the values that are plainly the same throughout one instance of a draw, and the pointers that lead to such
 * values. One sweep, which sees through no variable, phi or call.
 */
export function findSteady(module: Module): Uint8Array {
  const isSteady = new Uint8Array(module.nodeCount + 1);
  for (let node = 1; node <= module.nodeCount; node++) {
    const op = module.op(node);
    if (op === Op.Global) {
      const info = module.types.get(module.type(node));
      const { builtin } = module.attributes(node);
      const isFixed = info.kind === Kind.Pointer ? info.space !== Space.Input && info.access === Access.Read : true;
      isSteady[node] = Number(isFixed || builtin === Builtin.InstanceIndex || builtin === Builtin.DrawIndex);
    } else if (op === Op.Override || op === Op.Load || op === Op.TextureLoad || has(op, Trait.Pure | Trait.Constant))
      isSteady[node] = Number(module.operands(node).every((operand) => isSteady[operand]));
  }
  return isSteady;
}
