// Turns a stage's input and output variables into private ones, and wraps each entry function in one that copies its
// parameters into them and returns the outputs.
import { Builtin, Interpolation, Sampling, Stage } from '../../../assembly/shared/attributes';
import { has, Op, Trait } from '../../../assembly/shared/ops';
import { EntryOperand, Flag } from '../../../assembly/shared/stream';
import {
  isInteger,
  isScalarOrVector,
  Space,
  scalarOf,
  Type,
  vectorOf,
  withScalar,
} from '../../../assembly/shared/types';
import type { Attributes } from '../../ir/attributes';
import type { Module } from '../../ir/module';
import { NO_NODE, type NodeId } from '../../ir/node';
import { KEYWORDS, RESERVED_WORDS } from '../../wgsl/words';
import { Coordinates, isSlopeInY } from '../coordinates';
import type { Locations } from '../locations';
import type { WgslChoices } from '../options';
import { Rewriter, useCounts } from '../rewriter';
import { copyAsPrivate, globalsIn, type Leaf, leavesOf } from '../stage-variables';

type Port = Leaf & { global: NodeId };

const HELP: Partial<Record<Builtin, string>> = {
  [Builtin.PointSize]: "WebGPU's points are one pixel wide: draw instanced quads",
  [Builtin.PointCoord]: "WebGPU's points are one pixel wide: draw instanced quads",
  [Builtin.DrawIndex]: 'pass the index in a uniform, or as the first instance',
};

export function convertEntryPoint(module: Module, locations: Locations, options: WgslChoices): Module {
  return new EntryPointConverter(module, locations, options).convert();
}

class EntryPointConverter extends Rewriter {
  /** That of the entry point in hand. */
  private stage: Stage | undefined = undefined;
  private readonly uses = useCounts(this.module);
  private readonly coordinates: Coordinates;
  /** A SPIR-V entry point lists its inputs and outputs. GLSL's has all the outputs, and the inputs that it uses. */
  private readonly isFromSpirv: boolean;

  constructor(
    module: Module,
    private readonly locations: Locations,
    options: WgslChoices,
  ) {
    super(module, true);
    this.isFromSpirv = options.from === 'spirv';
    this.coordinates = new Coordinates(this.out, options, 'wgsl');
  }

  convert(): Module {
    const { module, out } = this;
    const bodies = new Set(module.nodesOf(Op.EntryPoint).map((node) => module.operand(node, EntryOperand.Function)));
    return this.run((node) => {
      const op = module.op(node);
      if (op === Op.EntryPoint) return this.relistEntryPoint(node, this.wrap(node));
      if (isSlopeInY(op)) return this.coordinates.slopeInY(this.copy(node));
      if (op === Op.Function && bodies.has(node)) return out.declare(op, Type.Void, 'body');
      if (op === Op.Override) return this.convertOverride(node);
      if (op !== Op.Global) this.refuseMissingBuiltin(node);
      return copyAsPrivate(this, node);
    });
  }

  /** An override with an `@id` is known by that, so it can give up a name that WGSL keeps for itself. */
  private convertOverride(node: NodeId): NodeId {
    const { module } = this;
    const { id, byName, ...rest } = module.attributes(node);
    const name = module.name(node);
    const isTaken = KEYWORDS.includes(name) || RESERVED_WORDS.includes(name);
    const attributes = byName && !isTaken ? rest : { ...rest, id };
    return this.out.declare(
      Op.Override,
      module.type(node),
      isTaken ? `${name}_${id}` : name,
      attributes,
      this.operands(node),
    );
  }

  private refuseMissingBuiltin(node: NodeId): void {
    const { module } = this;
    if (!has(module.op(node), Trait.Access | Trait.Reads | Trait.Writes)) return;
    const global = module.operand(node, 0);
    const builtin = module.op(global) === Op.Global ? module.attributes(global).builtin : undefined;
    if (
      builtin === undefined ||
      builtin < Builtin.PointSize ||
      builtin === Builtin.FragColor ||
      builtin === Builtin.FragData
    )
      return;
    const value = module.op(node) === Op.Store ? module.operand(node, 1) : NO_NODE;
    if (builtin === Builtin.PointSize && value && module.op(value) === Op.Const && module.scalarValue(value) === 1)
      return;
    this.refuse(node, `WGSL has nothing like ${module.name(global)}`, HELP[builtin]);
  }

  private wrap(entryPoint: NodeId): NodeId {
    const { module, out, coordinates } = this;
    const { stage, earlyTests, feedbackBuffer } = module.attributes(entryPoint);
    if (!/^[_\p{XID_Start}]\p{XID_Continue}*$/u.test(module.name(entryPoint)))
      this.refuse(entryPoint, `WGSL cannot name an entry point '${module.name(entryPoint)}'`);
    if (earlyTests) this.refuse(entryPoint, 'WGSL cannot ask for early fragment tests');
    if (feedbackBuffer !== undefined) this.refuse(entryPoint, 'WGSL has no transform feedback');
    this.stage = stage;
    const listed = new Set(module.operands(entryPoint).slice(EntryOperand.FirstGlobal));
    const isOwn = (global: NodeId): boolean => !this.isFromSpirv || listed.has(global);
    out.flags = Flag.None;
    const inputs = globalsIn(module, Space.Input)
      .filter((global) => (this.isFromSpirv ? listed.has(global) : this.uses[global] > 0))
      .flatMap((global) => this.portsOf(global, this.locations.inputs));
    const outputs = globalsIn(module, Space.Output)
      .filter(isOwn)
      .flatMap((global) => this.portsOf(global, this.locations.outputs));
    if (this.stage === Stage.Vertex && !outputs.some(({ attributes }) => attributes.builtin === Builtin.Position)) {
      outputs.push({
        name: 'position',
        type: vectorOf(Type.F32, 4),
        path: [],
        attributes: { builtin: Builtin.Position },
        global: NO_NODE,
      });
    }
    const result =
      outputs.length > 0
        ? out.types.struct(this.stage === Stage.Vertex ? 'VertexOutput' : 'FragmentOutput', outputs)
        : Type.Void;
    const fn = out.declare(Op.Function, result, module.name(entryPoint));
    const params = inputs.map(({ name, type, attributes }) => out.declare(Op.Param, type, name, attributes));
    inputs.forEach((port, i) => {
      const pointer = this.pointerTo(port);
      const value = port.attributes.builtin === Builtin.Position ? coordinates.fragCoord(params[i]) : params[i];
      out.store(pointer, isScalarOrVector(port.type) ? out.convert(value, scalarOf(out.pointee(pointer))) : value);
    });
    out.unary(Op.Call, Type.Void, this.copyOf(module.operand(entryPoint, EntryOperand.Function)));
    out.endFunction(result === Type.Void ? undefined : out.construct(result, (i) => this.outputValue(outputs[i])));
    return fn;
  }

  private outputValue(port: Port): NodeId {
    const { out } = this;
    if (port.global === NO_NODE) return out.zero(port.type);
    const value = out.load(this.pointerTo(port));
    if (port.attributes.builtin === Builtin.Position) return this.coordinates.position(value);
    return isScalarOrVector(port.type) ? out.convert(value, scalarOf(port.type)) : value;
  }

  private pointerTo({ global, path }: Port): NodeId {
    return path.reduce((pointer, index) => this.out.part(pointer, index), this.copyOf(global));
  }

  /** The parameters or members that stand for a variable, with WGSL's types and attributes. */
  private portsOf(global: NodeId, locations: number[]): Port[] {
    const { builtin } = this.module.attributes(global);
    const isColour = builtin === Builtin.FragColor || builtin === Builtin.FragData;
    let location = (isColour ? 0 : locations[global]) - 1;
    return leavesOf(this.module, global).flatMap((leaf, i): Port[] => {
      const { builtin, invariant, blendSource, depthMode, component } = leaf.attributes;
      if (component) this.refuse(global, 'in WGSL, inputs and outputs cannot share a location');
      const name = leaf.name.replace(/^gl_(.)/, (_, initial) => initial.toLowerCase());
      if (builtin !== undefined && !isColour) {
        const type = isInteger(leaf.type) ? withScalar(leaf.type, Type.U32) : leaf.type;
        const attributes: Attributes =
          builtin === Builtin.Position && invariant ? { builtin, invariant } : { builtin, depthMode };
        return builtin < Builtin.PointSize ? [{ ...leaf, name, type, attributes, global }] : [];
      }
      location = leaf.attributes.location ?? location + 1;
      if (Number.isNaN(location) || (builtin === Builtin.FragData && !this.writesElement(global, location))) return [];
      return [
        {
          ...leaf,
          name,
          attributes: {
            location,
            blendSource,
            ...this.interpolationOf(this.locations.fed?.[global]?.[i] ?? leaf, locations),
          },
          global,
        },
      ];
    });
  }

  private interpolationOf({ type, attributes }: Leaf, locations: number[]): Attributes {
    const isVarying = (this.stage === Stage.Vertex) === (locations === this.locations.outputs);
    if (!isVarying) return {};
    if (isInteger(type) || attributes.interpolation === Interpolation.Flat)
      return {
        interpolation: Interpolation.Flat,
        ...(attributes.sampling === Sampling.Either && { sampling: Sampling.Either }),
      };
    const { sampling, interpolation = sampling === undefined ? undefined : Interpolation.Perspective } = attributes;
    return { interpolation, sampling };
  }

  /** A colour target that the shader leaves alone must not be an output. */
  private writesElement(array: NodeId, element: number): boolean {
    const { module } = this;
    const indices = module
      .nodesOf(Op.Element)
      .filter((node) => module.operand(node, 0) === array)
      .map((node) => module.operand(node, 1));
    return (
      indices.length < this.uses[array] ||
      indices.some((index) => module.op(index) !== Op.Const || module.scalarValue(index) === element)
    );
  }
}
