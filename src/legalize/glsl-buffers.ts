// Gathers loose uniforms into one block, gives every buffer a type that WGSL lays out as GLSL does, and rewrites the
// accesses to suit. An integer that atomic operations act on becomes an atomic. SPIR-V states layouts itself, so for it
// only the loose uniforms and the blocks with a bool change.
import { has, Op, Trait } from '../../assembly/shared/ops';
import { Access, Kind, Space, scalarOf, Type } from '../../assembly/shared/types';
import type { Module } from '../ir/module';
import { NO_NODE, type NodeId } from '../ir/node';
import type { PointerType } from '../ir/types';
import { type Placement, placementOf, withoutEndPadding } from './placement';
import { blockNameOf, isLooseUniform, type ResourcePlan } from './resources';
import { Rewriter } from './rewriter';
import { StoredTypes, storedIndex } from './stored-types';

/** What an old pointer has become. */
interface Place {
  pointer: NodeId;
  placement: Placement;
  /** For a column of a row-major matrix, its index; the pointer is still the matrix's. */
  column?: NodeId;
}

export const layOutBuffers = (module: Module, plan: ResourcePlan, target: 'wgsl' | 'spirv'): Module =>
  new BufferRewriter(module, plan, target).rewriteAll();

class BufferRewriter extends Rewriter {
  private readonly stored = new StoredTypes(this.out.types);
  private readonly placements: Placement[] = [];
  private readonly places: Place[] = [];
  private block: Place | undefined = undefined;

  constructor(
    module: Module,
    private readonly plan: ResourcePlan,
    private readonly target: 'wgsl' | 'spirv',
  ) {
    super(module, true);
  }

  rewriteAll(): Module {
    const { module, out, plan } = this;
    for (let node = 1; node <= module.nodeCount; node++)
      if (this.target === 'wgsl' && isAtomic(module.op(node))) this.markAtomic(node);
    if (plan.looseUniforms) {
      const { name, placement, slot } = plan.looseUniforms;
      const type = out.types.pointer(this.stored.typeOf(placement), Space.Uniform, Access.Read);
      this.block = { pointer: this.global(type, name, slot), placement };
    }
    return this.run((node) => {
      const op = module.op(node);
      if (op === Op.EntryPoint) return this.relistEntryPoint(node);
      if (op === Op.Global) return this.rewriteGlobal(node);
      const place =
        has(op, Trait.Access | Trait.Reads | Trait.Writes) || op === Op.ArrayLength
          ? this.placeOf(module.operand(node, 0))
          : undefined;
      return place && this.rewriteAccess(node, place);
    });
  }

  private rewriteGlobal(global: NodeId): NodeId | undefined {
    const { module, out } = this;
    if (isLooseUniform(module, global)) return NO_NODE;
    if (module.attributes(global).layout === undefined && !this.placements[global]) return undefined;
    const { element, space, access } = module.types.get(module.type(global)) as PointerType;
    if (this.target === 'spirv' && !module.types.holdsScalar(element, Type.Bool)) return undefined;
    if (space !== Space.Workgroup && module.types.get(element).kind === Kind.Array)
      this.refuse(global, 'an array of blocks cannot be laid out for the target');
    const whole = this.placementAt(global);
    const placement = space === Space.Workgroup ? whole : withoutEndPadding(whole);
    // WGSL has no buffers that can only be written.
    const type = out.types.pointer(
      this.stored.typeOf(placement),
      space,
      access === Access.Write ? Access.ReadWrite : access,
    );
    const name = module.name(global) || blockNameOf(module, global).replace(/^./, (initial) => initial.toLowerCase());
    // For SPIR-V the block has its slot already, and the plan would no longer know it by that.
    const slot = this.target === 'spirv' ? module.attributes(global) : this.plan.slotOf(module, global);
    this.places[global] = { pointer: this.global(type, name, slot), placement };
    return NO_NODE;
  }

  /** The placement behind an old pointer into a global. Each global has a tree of its own, so a mark stays in it. */
  private placementAt(pointer: NodeId): Placement {
    const { module } = this;
    if (module.op(pointer) === Op.Global) {
      this.placements[pointer] ??= placementOf(module.types, module.types.elementOf(module.type(pointer)));
      return this.placements[pointer];
    }
    const outer = this.placementAt(module.operand(pointer, 0));
    if (outer.kind === 'plain') this.refuse(pointer, 'WGSL has no atomic components of a vector');
    return outer.kind === 'fields' ? outer.members[module.immediate(pointer)].placement : outer.element;
  }

  private markAtomic(node: NodeId): void {
    const placement = this.placementAt(this.module.operand(node, 0));
    if (placement.kind === 'plain') placement.isAtomic = true;
  }

  private placeOf(pointer: NodeId): Place | undefined {
    const { module, block } = this;
    if (module.op(pointer) !== Op.Global || !block || !isLooseUniform(module, pointer)) return this.places[pointer];
    return this.step(block, this.plan.indexOfLooseUniform(module.name(pointer)));
  }

  private rewriteAccess(node: NodeId, place: Place): NodeId {
    const { module, out } = this;
    const [, ...rest] = this.operands(node);
    switch (module.op(node)) {
      case Op.Member:
        this.places[node] = this.step(place, module.immediate(node));
        return NO_NODE;
      case Op.Element:
        this.places[node] = this.index(place, rest[0]);
        return NO_NODE;
      case Op.Load:
        return out.name(this.load(place, module.type(node)), module.name(node));
      case Op.Store:
        this.store(place, rest[0]);
        return NO_NODE;
      default:
        return this.copy(node, module.type(node), [place.pointer, ...rest]);
    }
  }

  private step(place: Place, index: number): Place {
    const { pointer, placement } = place;
    if (placement.kind !== 'fields') return this.index(place, this.out.constant(Type.I32, index));
    return {
      pointer: this.out.part(pointer, storedIndex(placement, index)),
      placement: placement.members[index].placement,
    };
  }

  private index({ pointer, placement, column }: Place, index: NodeId): Place {
    const { out } = this;
    if (placement.kind !== 'sequence') {
      const type = out.types.elementOf(placement.kind === 'plain' ? placement.type : Type.Void);
      return { pointer: out.element(pointer, index), placement: { kind: 'plain', type } };
    }
    if (placement.rowMajor && column === undefined) return { pointer, placement, column: index };
    const element = out.element(pointer, index);
    const place = {
      pointer: this.stored.paddedElement(placement) ? out.part(element, 0) : element,
      placement: placement.element,
    };
    return column === undefined ? place : this.index(place, column);
  }

  private load(place: Place, type: Type): NodeId {
    const { out } = this;
    const { pointer, placement } = place;
    if (placement.kind === 'plain') {
      return placement.isAtomic
        ? out.unary(Op.AtomicLoad, type, pointer)
        : out.convert(out.load(pointer), scalarOf(type));
    }
    if (this.holdsAsIs(place, type)) return out.load(pointer);
    return out.construct(type, (i) => this.load(this.step(place, i), out.types.elementOf(type, i)));
  }

  private store(place: Place, value: NodeId): void {
    const { out } = this;
    const { pointer, placement } = place;
    if (placement.kind === 'plain' && placement.isAtomic) out.binary(Op.AtomicStore, Type.Void, pointer, value);
    else if (placement.kind === 'plain') out.store(pointer, out.convert(value, scalarOf(out.pointee(pointer))));
    else if (this.holdsAsIs(place, out.type(value))) out.store(pointer, value);
    else
      for (let i = 0; i < out.types.countOf(out.type(value)); i++)
        this.store(this.step(place, i), out.extract(value, i));
  }

  private holdsAsIs({ pointer, column }: Place, type: Type): boolean {
    return column === undefined && this.out.pointee(pointer) === type;
  }
}

const isAtomic = (op: Op): boolean => has(op, Trait.Atomic);
