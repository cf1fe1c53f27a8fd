// Combines each texture with each sampler that it is used with, through parameters too, and gives texture
// operations GLSL's operands.
import { has, Op, Trait } from '../../../assembly/shared/ops';
import { Dimension, Kind, TextureFlag, Type, vectorOf } from '../../../assembly/shared/types';
import { OP_NAMES } from '../../ir/enum-names';
import type { Module } from '../../ir/module';
import { NO_NODE, type NodeId } from '../../ir/node';
import { textureTypeName } from '../../ir/type-names';
import type { SamplerType, TextureType } from '../../ir/types';
import { findPairs, type Pair } from '../../reflect/pairs';
import { Rewriter } from '../rewriter';
import { bindingPointOf, type Target } from './target';

const VEC2F = vectorOf(Type.F32, 2);
const VEC4F = vectorOf(Type.F32, 4);

export const combineSamplers = (module: Module, target: Target): Module =>
  new SamplerCombiner(module, target).combine();

class SamplerCombiner extends Rewriter {
  /** By function. A texture that is used alone is paired with `NO_NODE`. */
  private readonly pairs = findPairs(this.module, true);
  private readonly entryPairs = this.pairs[this.module.operand(this.module.nodesOf(Op.EntryPoint)[0], 0)];
  private readonly combined = new Map<string, NodeId>();

  constructor(
    module: Module,
    private readonly target: Target,
  ) {
    super(module);
  }

  combine(): Module {
    const { module } = this;
    return this.run((node) => {
      const op = module.op(node);
      if (op === Op.EntryPoint) return this.relistEntryPoint(node);
      if (op === Op.Function) return this.declareFunction(node);
      if (op === Op.Call) return this.call(node);
      if (has(op, Trait.Texture)) return this.access(node);
      return this.isHandle(node) ? NO_NODE : undefined;
    });
  }

  private isHandle(node: NodeId): boolean {
    const { kind } = this.module.types.get(this.module.type(node));
    return kind === Kind.Texture || kind === Kind.Sampler;
  }

  /** The pairs that a function needs from its callers. They become its first parameters. */
  private passedPairs(fn: NodeId): Pair[] {
    return this.pairs[fn].filter((pair) =>
      pair.some((handle) => handle !== NO_NODE && this.module.op(handle) === Op.Param),
    );
  }

  private declareFunction(fn: NodeId): NodeId {
    const copy = this.copy(fn);
    for (const pair of this.passedPairs(fn)) {
      this.combined.set(`${pair}`, this.out.declare(Op.Param, this.typeOf(pair), this.module.name(pair[0])));
    }
    return copy;
  }

  private call(node: NodeId): NodeId {
    const { module } = this;
    const [callee, ...args] = module.operands(node);
    // Parameters follow their function as arguments follow the callee.
    const passed = (handle: NodeId): NodeId =>
      handle !== NO_NODE && module.op(handle) === Op.Param ? args[handle - callee - 1] : handle;
    const handles = this.passedPairs(callee).map(([texture, sampler]) =>
      this.handleFor([passed(texture), passed(sampler)]),
    );
    const values = args.filter((arg) => !this.isHandle(arg)).map((arg) => this.copyOf(arg));
    return this.copy(node, module.type(node), [this.copyOf(callee), ...handles, ...values]);
  }

  private compares(sampler: NodeId): boolean {
    return sampler !== NO_NODE && (this.module.types.get(this.module.type(sampler)) as SamplerType).comparison;
  }

  private typeOf([texture, sampler]: Pair): Type {
    const info = this.module.types.get(this.module.type(texture)) as TextureType;
    const isArrayed = (info.flags & TextureFlag.Arrayed) !== 0;
    const hasShape = info.dimension !== Dimension.D1 && !(isArrayed && info.dimension === Dimension.Cube);
    if (!hasShape || info.flags & (TextureFlag.Multisampled | TextureFlag.Storage)) {
      this.refuse(texture, `GLSL ES 3.00 has nothing like ${textureTypeName(info)}`);
    }
    const flags =
      TextureFlag.Combined | (info.flags & TextureFlag.Arrayed) | (this.compares(sampler) ? TextureFlag.Depth : 0);
    return this.out.types.texture({ ...info, flags });
  }

  private handleFor(pair: Pair): NodeId {
    const { module, target } = this;
    const known = this.combined.get(`${pair}`);
    if (known !== undefined) return known;
    const [texture, sampler] = pair;
    // A texture on its own can share a texture unit that it has anyway.
    const shared =
      sampler === NO_NODE &&
      this.entryPairs.find((other) => other[0] === texture && other[1] !== NO_NODE && !this.compares(other[1]));
    if (shared) return this.handleFor(shared);
    const name = target.uniformName(module.name(texture));
    target.glsl.samplers.push({
      name,
      texture: bindingPointOf(module, texture),
      ...(sampler !== NO_NODE && { sampler: bindingPointOf(module, sampler) }),
    });
    const global = this.global(this.typeOf(pair), name);
    this.combined.set(`${pair}`, global);
    return global;
  }

  private access(node: NodeId): NodeId {
    const { module, out } = this;
    const op = module.op(node);
    if (op === Op.TextureGather || op === Op.TextureGatherCompare || op === Op.TextureNumLevels) {
      this.refuse(node, `GLSL ES 3.00 has nothing like ${OP_NAMES[op]}`);
    }
    const [texture, second = NO_NODE] = module.operands(node);
    const isSample = second !== NO_NODE && this.isHandle(second);
    const handle = this.handleFor([texture, isSample ? second : NO_NODE]);
    const info = module.types.get(module.type(texture)) as TextureType;
    const rest = this.operands(node).slice(isSample ? 2 : 1);
    const readsDepth =
      (info.flags & TextureFlag.Depth) !== 0 && (isSample ? !this.compares(second) : op === Op.TextureLoad);
    const type = readsDepth ? VEC4F : module.type(node);
    const result = isSample
      ? this.sample(op, type, handle, info, rest)
      : out.emit(op, type, [handle, ...this.queryOperands(op, info, rest)]);
    return out.name(readsDepth ? out.extract(result, 0) : result, module.name(node));
  }

  private queryOperands(op: Op, { flags }: TextureType, operands: NodeId[]): NodeId[] {
    const { out } = this;
    const lacksLevel =
      op === Op.TextureLoad ? flags & TextureFlag.External : op === Op.TextureDimensions && operands.length === 0;
    return [
      ...operands.map((operand) => out.convert(operand, Type.I32)),
      ...(lacksLevel ? [out.constant(Type.I32, 0)] : []),
    ];
  }

  /** `operands` start at the coordinates. */
  private sample(op: Op, type: Type, handle: NodeId, { flags, dimension }: TextureType, operands: NodeId[]): NodeId {
    const { out } = this;
    const emit = (glslOp: Op): NodeId => out.emit(glslOp, type, [handle, handle, ...operands]);
    const next = flags & TextureFlag.Arrayed ? 2 : 1;
    if (flags & TextureFlag.Arrayed) operands[1] = out.convert(operands[1], Type.F32);
    if (op === Op.TextureSampleLevel) operands[next] = out.convert(operands[next], Type.F32);
    if (op === Op.TextureSampleCompareLevel && (flags & TextureFlag.Arrayed || dimension === Dimension.Cube)) {
      // These have no `textureLod`.
      const flat = out.zero(out.type(operands[0]));
      operands.splice(next + 1, 0, flat, flat);
      return emit(Op.TextureSampleCompareGrad);
    }
    if (op !== Op.TextureSampleBaseClampToEdge) return emit(op);
    const size = out.convert(
      out.binary(Op.TextureDimensions, vectorOf(Type.U32, 2), handle, out.constant(Type.I32, 0)),
      Type.F32,
    );
    const margin = out.binary(Op.Div, VEC2F, out.float(0.5), size);
    operands = [out.apply(Op.Clamp, operands[0], margin, out.apply(Op.Sub, out.float(1), margin)), out.float(0)];
    return emit(Op.TextureSampleLevel);
  }
}
