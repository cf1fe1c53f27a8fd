import { has, Op, Trait } from '../../assembly/shared/ops';
import { Kind } from '../../assembly/shared/types';
import type { Module } from '../ir/module';
import { NO_NODE, type NodeId } from '../ir/node';

/** A texture and a sampler, each a global or a parameter. */
export type Pair = readonly [texture: NodeId, sampler: NodeId];

/**
 * The pairs that each function uses, itself or through its calls, indexed by the function's node. One sweep.
 * `withLoners` pairs a texture that is used without a sampler with `NO_NODE`.
 */
export function findPairs(module: Module, withLoners = false): Pair[][] {
  const pairsOf: Pair[][] = [];
  for (const fn of module.nodesOf(Op.Function)) {
    const pairs = new Map<string, Pair>();
    const add = (texture: NodeId, sampler: NodeId): unknown => pairs.set(`${texture} ${sampler}`, [texture, sampler]);
    for (let node = fn, end = module.endOf(fn); node < end; node++) {
      const op = module.op(node);
      if (op === Op.Call) {
        const callee = module.operand(node, 0);
        // Parameters follow their function as arguments follow the callee.
        const passed = (handle: NodeId): NodeId =>
          handle !== NO_NODE && module.op(handle) === Op.Param ? module.operand(node, handle - callee) : handle;
        for (const [texture, sampler] of pairsOf[callee]) add(passed(texture), passed(sampler));
      } else if (has(op, Trait.Texture)) {
        const [texture, second = texture] = module.operands(node);
        if (module.types.get(module.type(second)).kind === Kind.Sampler) add(texture, second);
        else if (withLoners) add(texture, NO_NODE);
      }
    }
    pairsOf[fn] = [...pairs.values()];
  }
  return pairsOf;
}
