// WebGL counts rows upwards and clips depth at -1; WebGPU counts them downwards and clips at 0.
//
// With the position's Y negated, rows lie in memory as the source's API has them, and the fragment's position and
// slopes need nothing. Without, the picture is upright on a canvas, and those two are turned over instead.
import { Builtin } from '../../assembly/shared/attributes';
import { has, Op, Trait } from '../../assembly/shared/ops';
import { Access, Space, Type } from '../../assembly/shared/types';
import type { Module } from '../ir/module';
import type { NodeId } from '../ir/node';
import type { Emitter } from './emitter';
import type { TranslationOptions } from './options';
import { Rewriter, rootOf } from './rewriter';
import { globalsIn } from './stage-variables';

/** Loose uniforms that the host sets: the target's height in pixels, and -1 for a texture or 1 for a canvas. */
export const TARGET_HEIGHT = 'sinterTargetHeight';
export const FLIP_SIGN = 'sinterFlipSign';

type Choices = Pick<TranslationOptions, 'flipY' | 'remapDepth'>;

export const isSlopeInY = (op: Op): boolean => has(op, Trait.SlopeInY);

/** For a module whose inputs and outputs are globals, and stay so. Vulkan is taken to be set up as WebGPU is. */
export function moveCoordinates(module: Module, options: Choices, target: 'wgsl' | 'glsl'): Module {
  const position = globalsIn(module, Space.Output).find(
    (output) => module.attributes(output).builtin === Builtin.Position,
  );
  if ((options.flipY ?? 'none') === 'none' && !(options.remapDepth && position)) return module;
  const rewriter = new Rewriter(module, true);
  const { out } = rewriter;
  const coordinates = new Coordinates(out, options, target);
  return rewriter.run((node) => {
    const op = module.op(node);
    if (isSlopeInY(op)) return coordinates.slopeInY(rewriter.copy(node));
    if (op === Op.EntryPoint && !position) return rewriter.relistEntryPoint(node);
    if (op === Op.EntryPoint && position) {
      return rewriter.surroundEntryPoint(node, (call) => {
        call();
        out.store(rewriter.copyOf(position), coordinates.position(out.load(rewriter.copyOf(position))));
      });
    }
    if (op !== Op.Load || position) return undefined;
    const pointer = module.operand(node, 0);
    const root = rootOf(module, pointer);
    const { builtin } = module.op(root) === Op.Global ? module.attributes(root) : {};
    if (builtin !== Builtin.Position && builtin !== Builtin.PointCoord) return undefined;
    const given = out.load(rewriter.copyOf(root));
    const moved = builtin === Builtin.Position ? coordinates.fragCoord(given) : coordinates.pointCoord(given);
    return pointer === root ? moved : out.binary(Op.Index, Type.F32, moved, rewriter.operands(pointer)[1]);
  });
}

export class Coordinates {
  private readonly uniforms = new Map<string, NodeId>();

  constructor(
    private readonly out: Emitter,
    private readonly options: Choices,
    private readonly target: 'wgsl' | 'glsl',
  ) {}

  position(clip: NodeId): NodeId {
    const { out } = this;
    const { flipY, remapDepth } = this.options;
    if (!remapDepth && !this.turnsPositionsOver) return clip;
    const [x, y, z, w] = [0, 1, 2, 3].map((i) => out.extract(clip, i));
    const flipped =
      flipY === 'uniform'
        ? out.apply(Op.Mul, y, this.read(FLIP_SIGN))
        : flipY === 'texture'
          ? out.apply(Op.Negate, y)
          : y;
    const depth = remapDepth ? this.remapped(z, w) : z;
    return out.emit(Op.Construct, out.type(clip), [x, flipped, depth, w]);
  }

  fragCoord(coord: NodeId): NodeId {
    const { out } = this;
    if (!this.turnsFragmentsOver) return coord;
    const y = out.extract(coord, 1);
    let turned = out.apply(Op.Sub, this.read(TARGET_HEIGHT), y);
    if (this.options.flipY === 'uniform') {
      turned = out.apply(Op.Select, y, turned, out.apply(Op.Greater, this.read(FLIP_SIGN), out.float(0)));
    }
    return out.construct(out.type(coord), (i) => (i === 1 ? turned : out.extract(coord, i)));
  }

  /** Both APIs count it down from the top of the picture, so it turns over when the picture does. */
  pointCoord(coord: NodeId): NodeId {
    const { out } = this;
    if (!this.turnsPositionsOver) return coord;
    const sign = this.options.flipY === 'uniform' ? this.read(FLIP_SIGN) : out.float(-1);
    const half = out.float(0.5);
    const y = out.apply(Op.Add, out.apply(Op.Mul, out.apply(Op.Sub, out.extract(coord, 1), half), sign), half);
    return out.construct(out.type(coord), (i) => (i === 1 ? y : out.extract(coord, i)));
  }

  slopeInY(slope: NodeId): NodeId {
    const { out } = this;
    if (!this.turnsFragmentsOver) return slope;
    const negated = out.apply(Op.Negate, slope);
    return this.options.flipY === 'uniform' ? out.apply(Op.Mul, negated, this.read(FLIP_SIGN)) : negated;
  }

  private remapped(z: NodeId, w: NodeId): NodeId {
    const { out } = this;
    if (this.target === 'wgsl') return out.apply(Op.Mul, out.apply(Op.Add, z, w), out.float(0.5));
    return out.apply(Op.Sub, out.apply(Op.Mul, z, out.float(2)), w);
  }

  private get turnsPositionsOver(): boolean {
    return this.options.flipY === 'texture' || this.options.flipY === 'uniform';
  }

  private get turnsFragmentsOver(): boolean {
    return this.options.flipY === 'canvas' || this.options.flipY === 'uniform';
  }

  private read(name: string): NodeId {
    const { out } = this;
    const uniform =
      this.uniforms.get(name) ?? out.declare(Op.Global, out.types.pointer(Type.F32, Space.Uniform, Access.Read), name);
    this.uniforms.set(name, uniform);
    return out.load(uniform);
  }
}
