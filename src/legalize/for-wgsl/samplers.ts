// Splits each combined sampler into a texture and a sampler, and each array of them into its elements, through
// parameters too. An element chosen at run time becomes a switch around the instruction that uses it.

import { has, Op, Trait } from '../../../assembly/shared/ops';
import { Kind, TextureFlag, Type } from '../../../assembly/shared/types';
import { listOf } from '../../ir/lists';
import type { Module } from '../../ir/module';
import { NO_NODE, type NodeId } from '../../ir/node';
import type { TextureType } from '../../ir/types';
import { type Handle, handlesOf, holdsHandle, identifierOf, type ResourcePlan } from '../resources';
import { Rewriter } from '../rewriter';

/** The new nodes that an old handle, or array of handles, has become. */
type Parts = NodeId[] | { index: NodeId; choices: Parts[] };

export function splitSamplers(module: Module, plan: ResourcePlan, suffix: string): Module {
  return new SamplerSplitter(module, plan, suffix).split();
}

class SamplerSplitter extends Rewriter {
  private readonly parts: Parts[] = [];
  private readonly samplers = new Map<string, NodeId>();
  private readonly isCompared = findCompared(this.module);

  constructor(
    module: Module,
    private readonly plan: ResourcePlan,
    private readonly suffix: string,
  ) {
    super(module, true);
  }

  split(): Module {
    const { module, parts } = this;
    return this.run((node) => {
      const op = module.op(node);
      if (op === Op.EntryPoint) return this.relistEntryPoint(node);
      if (op === Op.Global || op === Op.Param) {
        const handles = handlesOf(module.types, module.type(node), module.name(node));
        if (handles.length === 0) return undefined;
        parts[node] = handles.flatMap((handle) => this.declare(node, handle));
        return NO_NODE;
      }
      if (op === Op.Call || has(op, Trait.Texture))
        return this.use(
          node,
          module.operands(node).map((operand) => parts[operand] ?? [this.copyOf(operand)]),
        );
      if ((op !== Op.Extract && op !== Op.Index) || !parts[module.operand(node, 0)]) return undefined;
      parts[node] = this.select(node);
      return NO_NODE;
    });
  }

  private declare(node: NodeId, { path, type, isCombined }: Handle): NodeId[] {
    const { module, out } = this;
    const op = module.op(node);
    const info = module.types.get(type);
    const name = identifierOf(path);
    const [slot, samplerSlot] = op === Op.Global ? this.plan.slotsOfHandle(module, node, path) : [];
    const isCompared = this.isCompared[node] === 1;
    if (info.kind !== Kind.Texture) return [out.declare(op, out.types.sampler(isCompared), name, slot)];
    const flags = (info.flags & ~TextureFlag.Combined) | (isCompared ? TextureFlag.Depth : 0);
    const texture = out.declare(op, out.types.texture({ ...info, flags }), name, slot);
    if (!isCombined) return [texture];
    const samplerType = out.types.sampler((flags & TextureFlag.Depth) !== 0);
    // Those that are given one binding share one sampler.
    const key = samplerSlot ? `${samplerSlot.group} ${samplerSlot.binding} ${samplerType}` : `${texture}`;
    const sampler = this.samplers.get(key) ?? out.declare(op, samplerType, name + this.suffix, samplerSlot);
    this.samplers.set(key, sampler);
    return [texture, sampler];
  }

  private select(node: NodeId): Parts {
    const { module } = this;
    const [array, index] = module.operands(node);
    const length = module.types.countOf(module.type(array));
    const element = (parts: Parts, i: number): Parts => {
      if (!Array.isArray(parts)) return { ...parts, choices: parts.choices.map((choice) => element(choice, i)) };
      return parts.slice((i * parts.length) / length, ((i + 1) * parts.length) / length);
    };
    if (module.op(node) === Op.Extract) return element(this.parts[array], module.immediate(node));
    return { index: this.copyOf(index), choices: listOf(length, (i) => element(this.parts[array], i)) };
  }

  /** In WGSL a depth texture has whole levels and gives one number, to which Vulkan adds (0, 0, 1). */
  private access(node: NodeId, operands: NodeId[]): NodeId {
    const { module, out } = this;
    const [op, type] = [module.op(node), module.type(node)];
    const { flags } = out.types.get(out.type(operands[0])) as TextureType;
    const givesTexel = op === Op.TextureSample || op === Op.TextureSampleLevel || op === Op.TextureLoad;
    if (!(flags & TextureFlag.Depth) || !givesTexel || type === Type.F32) return this.copy(node, type, operands);
    if (op === Op.TextureSampleLevel) {
      const level = flags & TextureFlag.Arrayed ? 4 : 3;
      operands[level] = out.convert(out.apply(Op.Round, operands[level]), Type.I32);
    }
    const depth = this.copy(node, Type.F32, operands);
    return out.emit(Op.Construct, type, [depth, out.float(0), out.float(0), out.float(1)]);
  }

  private use(node: NodeId, operands: Parts[]): NodeId {
    const { module, out } = this;
    const type = module.type(node);
    const open = operands.findIndex((parts) => !Array.isArray(parts));
    const choice = operands[open];
    if (!choice || Array.isArray(choice)) {
      const lists = operands as NodeId[][];
      // Of a combined sampler, a sample's first operand wants the texture and its second the sampler.
      if (module.op(node) === Op.Call) return this.copy(node, type, lists.flat());
      return this.access(
        node,
        lists.map((list, i) => list[i === 0 ? 0 : list.length - 1]),
      );
    }
    out.unary(Op.Switch, Type.Void, choice.index);
    choice.choices.forEach((chosen, i) => {
      if (i > 0) out.unary(Op.Case, Type.Void, out.constant(out.type(choice.index), i));
      else out.emit(Op.Default, Type.Void);
      const result = this.use(
        node,
        operands.map((parts) => (parts === choice ? chosen : parts)),
      );
      out.emit(Op.Break, Type.Void, type === Type.Void ? [] : [result]);
    });
    const end = out.emit(Op.End, Type.Void);
    return type === Type.Void ? end : out.emit(Op.Phi, type);
  }
}

/** Marks the globals and parameters that take part in a comparison: WGSL's types say so, and Vulkan GLSL's do not. */
function findCompared(module: Module): Uint8Array {
  const isCompared = new Uint8Array(module.nodeCount + 1);
  const rootOf = (handle: NodeId): NodeId =>
    has(module.op(handle), Trait.Declaration) ? handle : rootOf(module.operand(handle, 0));
  // An argument and its parameter must have one type, so a mark passes between them.
  const partners: NodeId[][] = [];
  const pending: NodeId[] = [];
  for (let node = 1; node <= module.nodeCount; node++) {
    const op = module.op(node);
    if (op === Op.TextureSampleCompare || op === Op.TextureSampleCompareLevel || op === Op.TextureGatherCompare) {
      pending.push(...module.operands(node).slice(0, 2).map(rootOf));
    }
    for (let i = 1; op === Op.Call && i < module.operandCount(node); i++) {
      if (!holdsHandle(module.types, module.type(module.operand(node, i)))) continue;
      // Parameters follow their function as arguments follow the callee.
      const pair = [module.operand(node, 0) + i, rootOf(module.operand(node, i))];
      for (const handle of pair) partners[handle] = [...(partners[handle] ?? []), ...pair];
    }
  }
  for (const handle of pending) {
    if (!isCompared[handle]) pending.push(...(partners[handle] ?? []));
    isCompared[handle] = 1;
  }
  return isCompared;
}
