// Gives a WGSL module SPIR-V's interface: inputs and outputs are variables, workgroup memory is cleared by the
// shader, and what SPIR-V cannot derive from overrides ahead of time is computed where it is used.
import { Builtin, Interpolation, Stage } from '../../../assembly/shared/attributes';
import { has, Op, Trait } from '../../../assembly/shared/ops';
import { EntryOperand } from '../../../assembly/shared/stream';
import { Access, isInteger, Kind, Space, Type, vectorOf } from '../../../assembly/shared/types';
import type { Attributes } from '../../ir/attributes';
import { BUILTIN_NAMES } from '../../ir/enum-names';
import type { Module } from '../../ir/module';
import { NO_NODE, type NodeId } from '../../ir/node';
import type { PointerType } from '../../ir/types';
import { deriveInFunctions } from '../overrides';
import { Rewriter } from '../rewriter';
import { type StageAccess, wrapEntryPoint } from '../wrap-entry-point';
import { zeroWorkgroupMemory } from './workgroup-zeros';

const VEC3U = vectorOf(Type.U32, 3);

export const convertWgslInterface = (module: Module): Module => deriveInFunctions(new WgslConverter(module).convert());

class WgslConverter extends Rewriter {
  convert(): Module {
    const { module, out } = this;
    return this.run((node) => {
      const op = module.op(node);
      if (op === Op.EntryPoint) return new EntryPointConverter(this, node).convert();
      if (op === Op.Function || op === Op.Param) return out.declare(op, module.type(node), module.name(node));
      return op === Op.Global && isSetAtEntry(module, node) ? this.copy(node, module.type(node), []) : undefined;
    });
  }
}

const isSetAtEntry = (module: Module, global: NodeId): boolean =>
  module.operands(global).some((initial) => !has(module.op(initial), Trait.Constant));

class EntryPointConverter implements StageAccess {
  private readonly variables: NodeId[] = [];
  private readonly builtinInputs: NodeId[] = [];
  private readonly stage: Stage | undefined;

  constructor(
    private readonly rewriter: WgslConverter,
    private readonly entryPoint: NodeId,
  ) {
    this.stage = rewriter.module.attributes(entryPoint).stage;
  }

  convert(): NodeId {
    const { rewriter, entryPoint } = this;
    const [, ...rest] = rewriter.operands(entryPoint);
    const wrapper = wrapEntryPoint(rewriter, rewriter.module.operand(entryPoint, EntryOperand.Function), this);
    return rewriter.copy(entryPoint, Type.Void, [wrapper, ...rest, ...this.variables]);
  }

  prepare(): void {
    const { rewriter } = this;
    const { module, out } = rewriter;
    const globals = module.operands(this.entryPoint).slice(EntryOperand.FirstGlobal);
    for (const global of globals.filter((node) => isSetAtEntry(module, node))) {
      out.store(rewriter.copyOf(global), rewriter.copyOf(module.operand(global, 0)));
    }
    const shared = globals.flatMap((global) => {
      const { space, element } = module.types.get(module.type(global)) as Partial<PointerType>;
      if (space !== Space.Workgroup) return [];
      const info = module.types.get(element as Type);
      const length =
        info.kind === Kind.Array && info.lengthNode ? out.convert(rewriter.copyOf(info.lengthNode), Type.U32) : NO_NODE;
      return { pointer: rewriter.copyOf(global), length };
    });
    if (shared.length === 0) return;
    const invocations = this.workgroupSize().reduce((product, size) => out.apply(Op.Mul, product, size));
    zeroWorkgroupMemory(out, shared, this.builtin(Builtin.LocalInvocationIndex, Type.U32), invocations);
  }

  read(name: string, type: Type, attributes: Readonly<Attributes>): NodeId {
    const { out } = this.rewriter;
    const { builtin } = attributes;
    if (builtin === undefined) return out.load(this.variable(Space.Input, name, type, attributes));
    if (builtin === Builtin.SampleMask)
      return out.load(out.part(this.variable(Space.Input, name, out.types.array(type, 1), attributes), 0));
    if (builtin !== Builtin.WorkgroupIndex && builtin !== Builtin.GlobalInvocationIndex)
      return this.builtin(builtin, type);

    const isGlobal = builtin === Builtin.GlobalInvocationIndex;
    const id = this.builtin(isGlobal ? Builtin.GlobalInvocationId : Builtin.WorkgroupId, VEC3U);
    const groups = this.builtin(Builtin.NumWorkgroups, VEC3U);
    const extent = (axis: number): NodeId =>
      isGlobal ? out.apply(Op.Mul, out.extract(groups, axis), this.workgroupSize()[axis]) : out.extract(groups, axis);
    return [1, 0].reduce(
      (index, axis) => out.apply(Op.Add, out.apply(Op.Mul, index, extent(axis)), out.extract(id, axis)),
      out.extract(id, 2),
    );
  }

  write(name: string, value: NodeId, attributes: Readonly<Attributes>): void {
    const { out } = this.rewriter;
    const isMask = attributes.builtin === Builtin.SampleMask;
    const variable = this.variable(
      Space.Output,
      name,
      isMask ? out.types.array(Type.U32, 1) : out.type(value),
      attributes,
    );
    out.store(isMask ? out.part(variable, 0) : variable, value);
  }

  private workgroupSize(): NodeId[] {
    const { module, out } = this.rewriter;
    const sizes = module.operands(this.entryPoint).slice(EntryOperand.SizeX, EntryOperand.SizeZ + 1);
    return sizes.map((size) =>
      size === NO_NODE ? out.constant(Type.U32, 1) : out.convert(this.rewriter.copyOf(size), Type.U32),
    );
  }

  private builtin(builtin: Builtin, type: Type): NodeId {
    this.builtinInputs[builtin] ??= this.variable(Space.Input, BUILTIN_NAMES[builtin], type, { builtin });
    return this.rewriter.out.load(this.builtinInputs[builtin]);
  }

  private variable(space: Space, name: string, type: Type, attributes: Readonly<Attributes>): NodeId {
    const { rewriter } = this;
    const { interpolation, sampling, size: _size, align: _align, ...kept } = attributes;
    const isVarying = this.stage === (space === Space.Input ? Stage.Fragment : Stage.Vertex);
    const isFlat = space === Space.Input && isInteger(type);
    const pointer = rewriter.out.types.pointer(type, space, space === Space.Input ? Access.Read : Access.ReadWrite);
    const variable = rewriter.global(
      pointer,
      name,
      isVarying ? { ...kept, sampling, interpolation: isFlat ? Interpolation.Flat : interpolation } : kept,
    );
    this.variables.push(variable);
    return variable;
  }
}
