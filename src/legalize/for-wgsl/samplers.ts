// Splits each combined sampler into a texture and a sampler, and each array of them into its elements, through
// parameters too. An element chosen at run time becomes a switch around the instruction that uses it.

import { has, Op, Trait } from '../../../assembly/shared/ops';
import { Access, Kind, TextureFlag, Type } from '../../../assembly/shared/types';
import { listOf } from '../../ir/lists';
import type { Module } from '../../ir/module';
import { NO_NODE, type NodeId } from '../../ir/node';
import type { WgslChoices } from '../options';
import { type Handle, handlesOf, identifierOf, type ResourcePlan } from '../resources';
import { Rewriter } from '../rewriter';
import { type Copy, HandleKind, HandleKinds } from './handle-kinds';
import { rewriteLookup } from './lookups';

/** The new nodes that an old handle, or array of handles, has become. */
type Parts = NodeId[] | { index: NodeId; choices: Parts[] };

export function splitSamplers(module: Module, plan: ResourcePlan, options: WgslChoices): Module {
  return new SamplerSplitter(module, plan, options).split();
}

class SamplerSplitter extends Rewriter {
  private readonly parts: Parts[] = [];
  private readonly samplers = new Map<string, NodeId>();
  private readonly kinds: HandleKinds;
  /** Of the function in hand. */
  private copyInHand: Copy = { fn: NO_NODE, kinds: [] };

  constructor(
    module: Module,
    private readonly plan: ResourcePlan,
    private readonly options: WgslChoices,
  ) {
    super(module, true);
    this.kinds = new HandleKinds(module, options.singleLevel);
  }

  split(): Module {
    const { module } = this;
    return this.run((node) => {
      if (module.op(node) !== Op.Function) return this.rewrite(node);
      const [last, ...others] = this.kinds.copiesOf(node);
      for (const copy of others) {
        this.copyInHand = copy;
        this.runOver(node, module.endOf(node), (inner) => this.rewrite(inner));
      }
      this.copyInHand = last;
      [this.out.span, this.out.flags] = [module.span(node), module.flags(node)];
      return this.rewrite(node);
    });
  }

  private rewrite(node: NodeId): NodeId | undefined {
    const { module, parts } = this;
    const op = module.op(node);
    if (op === Op.EntryPoint) return this.relistEntryPoint(node);
    if (op === Op.Function) {
      this.copyInHand.node = this.copy(node);
      return this.copyInHand.node;
    }
    if (op === Op.Global || op === Op.Param) {
      const handles = handlesOf(module.types, module.type(node), module.name(node));
      if (handles.length === 0) return undefined;
      parts[node] = handles.flatMap((handle, i) => this.declare(node, handle, i));
      return NO_NODE;
    }
    if (op === Op.Call || has(op, Trait.Texture)) {
      const operands = module.operands(node).map((operand) => parts[operand] ?? [this.copyOf(operand)]);
      if (op === Op.Call) operands[0] = [this.kinds.calleeOf(node, this.copyInHand).node as NodeId];
      return this.use(node, operands);
    }
    if ((op !== Op.Extract && op !== Op.Index) || !parts[module.operand(node, 0)]) return undefined;
    parts[node] = this.select(node);
    return NO_NODE;
  }

  private declare(node: NodeId, { path, type, isCombined }: Handle, element: number): NodeId[] {
    const { module, out } = this;
    const op = module.op(node);
    const info = module.types.get(type);
    const name = identifierOf(path);
    const [slot, samplerSlot] = op === Op.Global ? this.plan.slotsOfHandle(module, node, path) : [];
    const kind = this.kinds.of(node, this.copyInHand, element);
    const isCompared = (kind & HandleKind.Compared) !== 0;
    if (info.kind !== Kind.Texture) return [out.declare(op, out.types.sampler(isCompared), name, slot)];
    const flags = (info.flags & ~TextureFlag.Combined) | (isCompared ? TextureFlag.Depth : 0);
    // WebGPU allows `read_write` for few formats.
    const access = info.access === Access.ReadWrite ? kind & Access.ReadWrite || Access.Read : info.access;
    const texture = out.declare(op, out.types.texture({ ...info, flags, access }), name, slot);
    if (!isCombined) return [texture];
    const samplerType = out.types.sampler((flags & TextureFlag.Depth) !== 0);
    // Those that are given one binding share one sampler.
    const key = samplerSlot ? `${samplerSlot.group} ${samplerSlot.binding} ${samplerType}` : `${texture}`;
    const samplerName = name + (this.options.samplerSuffix ?? '_sampler');
    const sampler = this.samplers.get(key) ?? out.declare(op, samplerType, samplerName, samplerSlot);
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

  private use(node: NodeId, operands: Parts[]): NodeId {
    const { module, out } = this;
    const type = module.type(node);
    const open = operands.findIndex((parts) => !Array.isArray(parts));
    const choice = operands[open];
    if (!choice || Array.isArray(choice)) {
      const lists = operands as NodeId[][];
      // Of a combined sampler, a sample's first operand wants the texture and its second the sampler.
      if (module.op(node) === Op.Call) return this.copy(node, type, lists.flat());
      const hasOneLevel = (this.kinds.of(module.operand(node, 0), this.copyInHand) & HandleKind.SingleLevel) !== 0;
      const chosen = lists.map((list, i) => list[i === 0 ? 0 : list.length - 1]);
      return rewriteLookup(this, node, chosen, { hasOneLevel, keepsLevels: this.options.to === 'glsl' });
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
