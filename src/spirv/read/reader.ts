// What the parts of the SPIR-V reader share: what each ID stands for, and whether the code in hand can see it.

import { MAX_OPERATIONS } from '../../../assembly/shared/limits';
import { Op } from '../../../assembly/shared/ops';
import { Decoration } from '../../../assembly/shared/spirv-grammar';
import { Flag } from '../../../assembly/shared/stream';
import { Access, isInteger, Space, scalarOf, Type, withScalar } from '../../../assembly/shared/types';
import { Emitter } from '../../ir/emitter';
import { NO_NODE, type NodeId, packSpan } from '../../ir/node';
import type { Binary, Id } from './binary';
import type { Decorations, Outline } from './outline';
import { Types } from './types';

/** A pointer or a handle. Its nodes are made afresh at each use. */
export interface Reference {
  root: NodeId;
  /** The indices that lead from the root. */
  path: Id[];
  /** For a block of builtins, which has no root, the variable of each member. */
  members?: NodeId[];
  /** For a texture that has been joined with one. */
  sampler?: Reference;
}

/** What a function must know at its top but learns only further on. A reading that learns something is done again. */
export class Foresight {
  /** By function, the values that are used outside the arm that defines them, with their types. */
  readonly escaping: Map<Id, Id>[] = [];
  /** By parameter, the access of the storage textures that are passed to it. */
  readonly access: Access[] = [];
  isComplete = true;
}

const UNDECORATED: Decorations = {};

export class Reader {
  readonly out: Emitter;
  readonly types: Types;
  // Each of these is indexed by ID.
  readonly offsets: Int32Array;
  readonly references: Reference[];
  /** The variable of a phi, and that of a value that escapes its arm. */
  readonly phiVariables: NodeId[] = [];
  readonly escapeVariables: NodeId[];
  /** What builds a constant that holds an infinity or a NaN, which only code can make. */
  readonly recipes: (() => NodeId)[] = [];
  readonly signatures: { node: NodeId; params: Id[]; globals: Set<NodeId> }[] = [];
  private readonly nodes: Int32Array;
  private readonly arms: Int32Array;

  /** The function in hand, the first of its arms, and the globals that it reaches. Arm 0 is the module. */
  fn: Id = 0;
  firstArm = 0;
  globals = new Set<NodeId>();
  arm = 0;
  /** By arm, the last of its nodes that the code in hand can see. */
  readonly visibleUpTo = [Number.POSITIVE_INFINITY];
  /** By override, the value that the options give it. */
  readonly given: number[] = [];
  private steps = 0;

  constructor(
    readonly binary: Binary,
    readonly outline: Outline,
    readonly foresight: Foresight,
  ) {
    this.out = new Emitter(undefined, 2 * binary.words.length);
    this.types = new Types(this);
    this.references = binary.tableById();
    this.escapeVariables = binary.tableById();
    this.offsets = new Int32Array(binary.bound);
    this.nodes = new Int32Array(binary.bound);
    this.arms = new Int32Array(binary.bound);
  }

  /** Takes an instruction in hand, and lays what is emitted from now on at its door. */
  seek(at: number): number {
    const next = this.binary.seek(at);
    this.out.span = packSpan(at, next);
    this.out.flags = Flag.None;
    return next;
  }

  decorationsOf(id: Id): Decorations {
    return this.outline.decorations[id] ?? UNDECORATED;
  }

  nameOf(id: Id): string {
    return this.outline.names[id] ?? '';
  }

  flagsOf(id: Id): Flag {
    const decorations = this.outline.decorations[id];
    const exact = this.outline.hasInvariant && this.fn ? Flag.Exact : Flag.None;
    if (!decorations) return exact;
    return (
      (Decoration.RelaxedPrecision in decorations ? Flag.Mediump : Flag.None) |
      (Decoration.NoContraction in decorations ? Flag.Exact : exact)
    );
  }

  /** Notes that the instruction in hand defines an ID. */
  claim(id: Id): Id {
    if (this.offsets[id] !== 0) this.binary.fail('malformed', `%${id} is defined twice`);
    this.offsets[id] = this.binary.at;
    this.arms[id] = this.arm;
    return id;
  }

  /** Gives the instruction in hand its result. */
  define(value: NodeId): void {
    const id = this.claim(this.binary.id(2));
    const node = this.fit(value, this.resultType());
    this.nodes[id] = this.out.name(node, this.nameOf(id));
    if (this.escapeVariables[id]) this.out.store(this.escapeVariables[id], node);
  }

  resultType(): Type {
    return this.types.data(this.binary.id(1));
  }

  value(id: Id): NodeId {
    const node = this.nodes[id];
    if (node !== NO_NODE && node <= this.visibleUpTo[this.arms[id]]) return node;
    if (this.recipes[id] && this.fn) return this.exactly(this.recipes[id]);
    if (this.recipes[id]) this.binary.unsupported('an infinity or NaN outside a function');
    if (node === NO_NODE || !this.fn || !this.isOwn(id)) this.binary.fail('malformed', `%${id} is not a value here`);
    if (this.escapeVariables[id]) return this.exactly(() => this.out.load(this.escapeVariables[id]));
    this.foresight.escaping[this.fn] ??= new Map();
    this.foresight.escaping[this.fn].set(id, this.binary.words[this.offsets[id] + 1]);
    this.foresight.isComplete = false;
    return node;
  }

  /** The value that a word of the instruction names, as `type` if one is given. */
  operand(index: number, type?: Type): NodeId {
    const node = this.value(this.binary.id(index));
    return type === undefined ? node : this.fit(node, type);
  }

  /** An operand that must be an integer scalar, of either sign. */
  integer(id: Id): NodeId {
    const node = this.value(id);
    return this.out.type(node) === Type.U32 ? node : this.fit(node, Type.I32);
  }

  /** The unsigned value of an integer constant. */
  literal(id: Id): number {
    const node = this.integer(id);
    this.binary.demand(this.out.op(node) === Op.Const, 'an operand must be a constant');
    return this.out.immediate(node) >>> 0;
  }

  reference(id: Id): Reference {
    const reference = this.references[id];
    if (!reference || !this.isOwn(id)) this.binary.fail('malformed', `%${id} is not a pointer or handle here`);
    return reference;
  }

  /** SPIR-V lets integers of either sign stand for each other. No other types do. */
  fit(node: NodeId, type: Type): NodeId {
    const { out } = this;
    const actual = out.type(node);
    if (actual === type) return node;
    this.expect(isInteger(actual) && isInteger(type) && withScalar(actual, scalarOf(type)) === type);
    if (out.op(node) === Op.Const) return out.constant(type, out.immediate(node));
    return this.exactly(() => out.unary(Op.Bitcast, type, node));
  }

  /** Emits what leads up to the instruction in hand. `RelaxedPrecision` is about that instruction alone. */
  exactly<Result>(emit: () => Result): Result {
    const { out } = this;
    const precision = out.flags & Flag.Precision;
    out.flags &= ~precision;
    const result = emit();
    out.flags |= precision;
    return result;
  }

  expect(fits: unknown): asserts fits {
    if (!fits) this.binary.fail('type-mismatch', `the types do not fit opcode ${this.binary.op}`);
  }

  /** A composite from its parts, or the one part of a scalar. The cost counts, since a short module can ask for many. */
  assemble(type: Type, part: (index: number) => NodeId): NodeId {
    const count = this.out.types.countOf(type);
    this.spend(count);
    return count === 0 ? part(0) : this.out.construct(type, part);
  }

  spend(steps: number): void {
    this.steps += steps;
    if (this.steps > MAX_OPERATIONS) this.binary.fail('limit', `the module comes to over ${MAX_OPERATIONS} operations`);
  }

  local(type: Type, initial = this.out.undef(type)): NodeId {
    return this.out.unary(Op.Local, this.out.types.pointer(type, Space.Function, Access.ReadWrite), initial);
  }

  private isOwn(id: Id): boolean {
    return this.arms[id] === 0 || this.arms[id] >= this.firstArm;
  }
}
