// Wraps an entry point in a `main` that reads its parameters from input variables and writes its result to output
// variables. GLSL ES has no overrides, so each becomes its value.
import { Builtin, Interpolation, Sampling, Stage } from '../../../assembly/shared/attributes';
import { Op } from '../../../assembly/shared/ops';
import { EntryOperand } from '../../../assembly/shared/stream';
import { Access, Space, scalarOf, Type } from '../../../assembly/shared/types';
import type { Attributes } from '../../ir/attributes';
import { BUILTIN_NAMES } from '../../ir/enum-names';
import type { Module } from '../../ir/module';
import { NO_NODE, type NodeId, scalarFromBits } from '../../ir/node';
import { Coordinates, isSlopeInY } from '../coordinates';
import type { TranslationOptions } from '../options';
import { Inexpressible, Rewriter, useCounts } from '../rewriter';
import { type StageAccess, wrapEntryPoint } from '../wrap-entry-point';
import type { Target } from './target';

const BUILTINS: Partial<Record<Builtin, string>> = {
  [Builtin.VertexIndex]: 'gl_VertexID',
  [Builtin.InstanceIndex]: 'gl_InstanceID',
  [Builtin.FrontFacing]: 'gl_FrontFacing',
  [Builtin.FragDepth]: 'gl_FragDepth',
};

export function convertEntryPoint(module: Module, target: Target, options: TranslationOptions): Module {
  return new EntryPointConverter(module, target, options).convert();
}

class EntryPointConverter extends Rewriter implements StageAccess {
  private readonly coordinates: Coordinates;

  constructor(
    module: Module,
    private readonly target: Target,
    options: TranslationOptions,
  ) {
    super(module);
    this.coordinates = new Coordinates(this.out, options, 'glsl');
  }

  convert(): Module {
    const { module, out } = this;
    const uses = useCounts(module);
    return this.run((node) => {
      const op = module.op(node);
      if (op === Op.Override) return uses[node] > 0 ? this.valueOfOverride(node) : NO_NODE;
      if (isSlopeInY(op)) return this.coordinates.slopeInY(this.copy(node));
      if (op === Op.EntryPoint)
        return this.relistEntryPoint(node, wrapEntryPoint(this, module.operand(node, EntryOperand.Function), this));
      return op === Op.Function || op === Op.Param ? out.declare(op, module.type(node), module.name(node)) : undefined;
    });
  }

  private valueOfOverride(override: NodeId): NodeId {
    const { module } = this;
    const type = module.type(override);
    const { value } = module.attributes(override);
    if (value !== undefined) return this.out.constant(type, scalarFromBits(type, value));
    const [initial] = this.operands(override);
    return (
      initial ??
      this.refuse(
        override,
        `GLSL ES has no overrides, and '${module.name(override)}' has no default`,
        'give it a value',
      )
    );
  }

  read(name: string, type: Type, attributes: Readonly<Attributes>): NodeId {
    const { out } = this;
    const value = out.convert(out.load(this.variable(Space.Input, name, type, attributes)), scalarOf(type));
    return attributes.builtin === Builtin.Position ? this.coordinates.fragCoord(value) : value;
  }

  write(name: string, value: NodeId, attributes: Readonly<Attributes>): void {
    const variable = this.variable(Space.Output, name, this.out.type(value), attributes);
    this.out.store(variable, attributes.builtin === Builtin.Position ? this.coordinates.position(value) : value);
  }

  private variable(space: Space, name: string, type: Type, attributes: Readonly<Attributes>): NodeId {
    const { out, target } = this;
    const { builtin, invariant, location = 0, interpolation, sampling, blendSource } = attributes;
    const declare = (glslName: string, held: Type, kept: Attributes): NodeId =>
      this.global(
        out.types.pointer(held, space, space === Space.Input ? Access.Read : Access.ReadWrite),
        glslName,
        kept,
      );
    const lacks = (what: string): never => {
      throw new Inexpressible(out.span, `GLSL ES 3.00 has no ${what}`);
    };
    if (builtin === Builtin.Position)
      return space === Space.Input
        ? declare('gl_FragCoord', type, { builtin })
        : declare('gl_Position', type, { builtin, invariant });
    if (builtin !== undefined) {
      return declare(
        BUILTINS[builtin] ?? lacks(`@builtin(${BUILTIN_NAMES[builtin]})`),
        type === Type.U32 ? Type.I32 : type,
        { builtin },
      );
    }
    if (blendSource !== undefined) lacks('@blend_src');
    if ((target.stage === Stage.Vertex) === (space === Space.Input)) {
      const glslName = target.names.claim(`${space === Space.Input ? 'a' : 'o'}_${name}`);
      target.glsl[space === Space.Input ? 'inputs' : 'outputs'].push({ name: glslName, location });
      return declare(glslName, type, { location });
    }
    // Varyings meet by name, so the name is the location.
    if (interpolation === Interpolation.Linear) lacks('linear interpolation');
    if (sampling === Sampling.Sample) lacks('interpolation by sample');
    return declare(`varying_${location}`, type, {
      interpolation: interpolation === Interpolation.Flat ? interpolation : undefined,
      sampling: sampling === Sampling.Centroid || sampling === Sampling.Either ? sampling : undefined,
    });
  }
}
