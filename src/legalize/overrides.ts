// Overrides and the expressions of them, where WGSL and SPIR-V differ.
import { has, Op, Trait } from '../../assembly/shared/ops';
import { EntryOperand } from '../../assembly/shared/stream';
import { isInteger } from '../../assembly/shared/types';
import type { Module } from '../ir/module';
import { NO_NODE, type NodeId } from '../ir/node';
import { Rewriter } from './rewriter';

export function followsOthers(module: Module, override: NodeId): boolean {
  const [initial] = module.operands(override);
  return initial !== undefined && module.op(initial) !== Op.Const && module.attributes(override).value === undefined;
}

/**
 * Has each function work out, once at its top, what it needs of the expressions of overrides. SPIR-V can derive few of
 * them ahead of time, and WebGPU makes no pipeline if one fails, even in a branch that is never taken.
 */
export function deriveInFunctions(module: Module): Module {
  const derived = new Set<NodeId>();
  for (let node = 1; node <= module.nodeCount; node++) {
    const op = module.op(node);
    if (op === Op.Function) node = module.endOf(node);
    else if (op === Op.Override ? followsOthers(module, node) : has(op, Trait.Pure)) derived.add(node);
  }
  if (derived.size === 0) return module;
  const rewriter = new Rewriter(module);
  const own = new Map<NodeId, NodeId>();
  const operandsOf = (node: NodeId): NodeId[] =>
    module.operands(node).map((each) => own.get(each) ?? rewriter.copyOf(each));
  let [top, end] = [NO_NODE, NO_NODE];

  const derive = (): void => {
    const needed = new Set<NodeId>();
    const need = (user: NodeId): void => {
      for (const operand of module.operands(user)) if (derived.has(operand)) needed.add(operand);
    };
    for (let node = top; node < end; node++) need(node);
    for (const node of needed) need(node);
    const { flags } = rewriter.out;
    for (const node of [...needed].sort((a, b) => a - b)) {
      const operands = operandsOf(node);
      rewriter.out.flags = module.flags(node);
      own.set(node, module.op(node) === Op.Override ? operands[0] : rewriter.copy(node, module.type(node), operands));
    }
    rewriter.out.flags = flags;
  };

  return rewriter.run((node) => {
    if (module.op(node) === Op.Function) {
      for (top = node + 1; module.op(top) === Op.Param; ) top++;
      end = module.endOf(node);
    }
    if (node === top) derive();
    if (node === end) own.clear();
    return own.size > 0 ? rewriter.copy(node, module.type(node), operandsOf(node)) : undefined;
  });
}

/**
 * WGSL has one override for each ID. Where constants with one ID have different defaults, one of them is a workgroup's
 * size, which no host can set to 0. So 0 stands for an override that was not set.
 */
export function mergeSharedIds(module: Module): Module {
  const sharers = new Map<number | undefined, NodeId[]>();
  const overrides = module.nodesOf(Op.Override);
  for (const override of overrides) {
    const { id } = module.attributes(override);
    sharers.set(id, [...(sharers.get(id) ?? []), override]);
  }
  if (sharers.size === overrides.length) return module;
  const sizes = module.nodesOf(Op.EntryPoint).flatMap((node) => module.operands(node).slice(0, EntryOperand.SizeZ + 1));
  const defaultOf = (node: NodeId): number =>
    module.attributes(node).value ?? module.immediate(module.operand(node, 0));
  const rewriter = new Rewriter(module);
  const { out } = rewriter;
  const merged = new Map<NodeId[], NodeId>();
  return rewriter.run((node) => {
    const group = module.op(node) === Op.Override && sharers.get(module.attributes(node).id);
    if (!group || group.length === 1) return undefined;
    const type = module.type(node);
    const differ = group.some((other) => defaultOf(other) !== defaultOf(node));
    if (
      !group.every((other) => isInteger(module.type(other))) ||
      (differ && !group.some((other) => sizes.includes(other)))
    ) {
      const message = `WGSL cannot give '${module.name(node)}' the ID of another constant with another default or type`;
      rewriter.refuse(node, message, "give it a value in 'overrides'");
    }
    if (node === group[0]) merged.set(group, rewriter.copy(node, type, differ ? [out.zero(type)] : undefined));
    const value = out.convert(merged.get(group) as NodeId, type);
    if (!differ) return value;
    return out.apply(Op.Select, value, out.constant(type, defaultOf(node)), out.apply(Op.Equal, value, out.zero(type)));
  });
}
