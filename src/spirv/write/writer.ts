import { Sampling } from '../../../assembly/shared/attributes';
import { has, Op, Ordering, Scope, Trait } from '../../../assembly/shared/ops';
import { Decoration, Spv, type Std450, type StorageClass } from '../../../assembly/shared/spirv-grammar';
import { Flag } from '../../../assembly/shared/stream';
import { isScalar, lanesOf, Type, vectorOf, withScalar } from '../../../assembly/shared/types';
import type { SpirvNeeds } from '../../glsl/dialect';
import { NO_ATTRIBUTES } from '../../ir/attributes';
import type { Module } from '../../ir/module';
import type { NodeId } from '../../ir/node';
import { Inexpressible } from '../../legalize/rewriter';
import { NAME_NOTES } from '../tables';
import { Binary, type Id, Section, stringWords } from './binary';
import { specializationOf } from './overrides';
import { formIn, Types } from './types';

export interface SpirvOptions {
  /** By default, that of a SPIR-V source, or else '1.3'. */
  spirvVersion?: '1.0' | '1.1' | '1.2' | '1.3' | '1.4' | '1.5' | '1.6';
  /** `false` leaves out the bounds checks that WGSL asks for. */
  robust?: boolean;
  /** Adds the source's names and lines. */
  debug?: boolean;
  /** Leaves out the resources that no code uses, which changes the layouts that `layout: 'auto'` gives. */
  dropUnusedBindings?: boolean;
}

/** A variable or a pointer parameter. */
export class Root {
  /** Of a global, its pointer type. */
  type: Id = 0;
  /** A block holds it as its one member. */
  isWrapped = false;
  /** The type of the block, where that is the variable's struct or array of them over again. */
  blockType: Id = 0;
  /** In an array of blocks, the type of one. */
  elementBlockType: Id = 0;

  constructor(
    public id: Id,
    readonly storage: StorageClass,
    readonly form = formIn(storage),
  ) {}
}

/** What the parts of the SPIR-V writer share, and the ways to add an instruction to the function in hand. */
export class Writer {
  readonly binary: Binary;
  readonly types: Types;
  /** By node. */
  readonly ids: Int32Array;
  readonly roots: (Root | undefined)[];
  readonly usedVariables: Set<Root>[] = [];
  /** By constant, a private variable that holds it, to be indexed at run time. */
  readonly tables: Root[] = [];
  /** Vulkan's barriers order only coherent memory, so a module that has such a barrier declares it so. */
  readonly isCoherent: boolean;

  /** By signature, the functions that change a value's form. */
  readonly reformers: Id[] = [];

  /** The instruction in hand is one on floats that no driver may fuse with another. */
  isExact = false;
  fn: NodeId = 0;
  variables = new Section();
  body = new Section();

  constructor(
    readonly module: Module,
    readonly options: SpirvOptions,
    source?: SpirvNeeds,
  ) {
    const { spirvVersion } = options;
    this.binary = new Binary(spirvVersion ? Number(spirvVersion.slice(2)) : (source?.minorVersion ?? 3), source);
    this.types = new Types(this.binary, module.types, (node) => this.id(node), options.debug ?? false);
    this.ids = new Int32Array(module.nodeCount + 1);
    this.roots = new Array(module.nodeCount + 1);
    this.isCoherent = module.nodesOf(Op.Barrier).some((node) => {
      const [execution, memory, ordering] = module.operands(node).map((operand) => module.immediate(operand));
      const ordered = ordering ^ Ordering.AcquireRelease;
      const isForBuffers = ordered === Ordering.Buffers || ordered === Ordering.Images;
      return execution === Scope.Workgroup && memory === Scope.Workgroup && isForBuffers;
    });
  }

  /** Constants and override expressions are declared when first asked for. */
  id(node: NodeId): Id {
    this.ids[node] ||= this.declareValue(node);
    return this.ids[node];
  }

  operand(node: NodeId, index: number): Id {
    return this.id(this.module.operand(node, index));
  }

  operands(node: NodeId): Id[] {
    const operands = this.module.operands(node);
    for (let i = 0; i < operands.length; i++) operands[i] = this.id(operands[i]);
    return operands;
  }

  /** An instruction whose type is already an ID. */
  typed(op: Spv, type: Id, operands: readonly number[]): Id {
    const id = this.binary.newId();
    this.body.define(op, type, id, operands);
    if (this.isExact && op >= Spv.FNegate && op <= Spv.Dot) this.binary.decorate(id, Decoration.NoContraction);
    return id;
  }

  value(op: Spv, type: Type, ...operands: number[]): Id {
    return this.typed(op, this.types.of(type), operands);
  }

  extended(op: Std450, type: Type, ...operands: Id[]): Id {
    return this.value(Spv.ExtInst, type, this.binary.std450, op, ...operands);
  }

  int(value: number): Id {
    return this.types.constant(Type.U32, value);
  }

  /** A node's value as a vector with as many components as `shape`, if it is a scalar and `shape` is not. */
  widened(node: NodeId, shape: Type): Id {
    const { module } = this;
    const scalar = module.type(node);
    if (!isScalar(scalar) || isScalar(shape)) return this.id(node);
    const type = vectorOf(scalar, lanesOf(shape));
    if (module.op(node) === Op.Const) return this.types.constant(type, module.scalarValue(node));
    return this.value(Spv.CompositeConstruct, type, ...new Array(lanesOf(shape)).fill(this.id(node)));
  }

  /** The same bits as an unsigned scalar or vector. */
  unsigned(node: NodeId): Id {
    const { module } = this;
    const type = withScalar(module.type(node), Type.U32);
    if (type === module.type(node)) return this.id(node);
    return module.op(node) === Op.Const
      ? this.int(module.scalarValue(node))
      : this.value(Spv.Bitcast, type, this.id(node));
  }

  /** Whether the function in hand works the value out, so that it is no constant of either kind. */
  isComputed(node: NodeId): boolean {
    return node > this.fn && !has(this.module.op(node), Trait.Constant);
  }

  /** Whether the instruction must have WGSL's result at the edges. */
  isGuarded(node: NodeId): boolean {
    return (this.module.flags(node) & Flag.Unguarded) === 0;
  }

  isBoundsChecked(node: NodeId): boolean {
    return this.options.robust !== false && this.isGuarded(node);
  }

  name(id: Id, node: NodeId): void {
    const isDeclaration = has(this.module.op(node), Trait.Declaration);
    const name = isDeclaration || this.options.debug ? this.module.name(node) : '';
    if (!name) return;
    const { byName, sampling } = isDeclaration ? this.module.attributes(node) : NO_ATTRIBUTES;
    const note = byName ? NAME_NOTES.byName : sampling === Sampling.Either ? NAME_NOTES.either : '';
    if (note || this.options.debug) this.binary.names.add(Spv.Name, [id, ...stringWords(name + note)]);
  }

  refuse(node: NodeId, message: string, help?: string): never {
    throw new Inexpressible(this.module.span(node), message, help);
  }

  private declareValue(node: NodeId): Id {
    const { module, binary, types } = this;
    const type = module.type(node);
    switch (module.op(node)) {
      case Op.Const:
        return types.constant(type, module.scalarValue(node));
      case Op.Composite:
        return binary.intern(Spv.ConstantComposite, types.of(type), this.operands(node));
      case Op.Zero:
        return binary.intern(Spv.ConstantNull, types.of(type), []);
      case Op.Undef:
        return binary.intern(Spv.Undef, types.of(type), []);
      default:
        return specializationOf(this, node);
    }
  }
}
