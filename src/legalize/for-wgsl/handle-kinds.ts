// A WGSL texture's type says whether it is compared, read or written, and so does a sampler's. Other languages' need
// not, so that is found from the uses. A function that is handed several kinds needs a copy for each.
import { has, Op, Trait } from '../../../assembly/shared/ops';
import { Access, Kind, TextureFlag, Type, vectorOf } from '../../../assembly/shared/types';
import type { Module } from '../../ir/module';
import type { NodeId } from '../../ir/node';
import { MAX_OPERATIONS } from '../../limits';
import type { TranslationOptions } from '../options';
import { holdsHandle } from '../resources';
import { Inexpressible, rootOf } from '../rewriter';

/** The lowest bits are the `Access` that is made of a storage texture. */
export const enum HandleKind {
  Compared = 4,
  /** The host says that the texture has one level. */
  SingleLevel = 8,
  /** A lookup's green or blue may be used, which a depth texture lacks. */
  Coloured = 16,
}

/** What is known in one copy of a function: the kind of each operand of the call. */
export interface Copy {
  fn: NodeId;
  kinds: number[];
  /** What it has become. */
  node?: NodeId;
}

export const compares = (op: Op): boolean => has(op, Trait.Compares);

export class HandleKinds {
  /** By function, and then by its kinds as text. */
  private readonly copies: Map<string, Copy>[] = [];
  /** By global, and by parameter for what its own function does with it. */
  private readonly kinds: Uint8Array;
  /** By global array that is only ever indexed by constants, the kind of each element. */
  private readonly elements: (number[] | null)[] = [];

  constructor(
    private readonly module: Module,
    singleLevel: TranslationOptions['singleLevel'] = false,
  ) {
    this.kinds = new Uint8Array(module.nodeCount + 1);
    const hasArrays = module.nodesOf(Op.Global).some((node) => module.types.get(module.type(node)).kind === Kind.Array);
    const isColoured = hasArrays ? findColoured(module) : [];
    for (let node = 1; node <= module.nodeCount; node++) {
      const op = module.op(node);
      if (op === Op.Call || has(op, Trait.Texture)) this.noteUse(node, op, isColoured[node]);
      else if (
        op === Op.Global &&
        (typeof singleLevel === 'boolean' ? singleLevel : singleLevel.includes(module.name(node)))
      )
        this.kinds[node] = HandleKind.SingleLevel;
    }
    for (const global of module.nodesOf(Op.Global)) this.refuseMixedArray(global);
    // Callers come last, so going backwards each function has all its copies before its calls are followed.
    let size = 0;
    for (const fn of module.nodesOf(Op.Function).reverse()) {
      for (const copy of this.copiesOf(fn)) {
        const end = module.endOf(fn);
        size += this.copies[fn].size > 1 ? end - fn : 0;
        if (size > MAX_OPERATIONS)
          throw new Inexpressible(
            module.span(fn),
            'WGSL would need too many copies of this, one for each kind of texture',
          );
        for (let node = fn; node < end; node++) if (module.op(node) === Op.Call) this.calleeOf(node, copy);
      }
    }
  }

  copiesOf(fn: NodeId): Copy[] {
    this.copies[fn] ??= new Map([['', { fn, kinds: [] }]]);
    return [...this.copies[fn].values()];
  }

  calleeOf(call: NodeId, caller: Copy): Copy {
    const { module } = this;
    const fn = module.operand(call, 0);
    const kinds = module
      .operands(call)
      .map((operand) => (this.isHandle(operand) ? this.of(operand, caller) & ~HandleKind.Coloured : 0));
    this.copies[fn] ??= new Map();
    const copy = this.copies[fn].get(`${kinds}`) ?? { fn, kinds };
    this.copies[fn].set(`${kinds}`, copy);
    return copy;
  }

  /** `element` is for a global array itself. */
  of(handle: NodeId, { fn, kinds }: Copy, element = this.module.immediate(handle)): number {
    const root = rootOf(this.module, handle);
    const elements = this.elements[root];
    if (elements) return elements[element] | (this.kinds[root] & HandleKind.SingleLevel);
    // Parameters follow their function as arguments follow the callee.
    return (this.module.op(root) === Op.Param ? kinds[root - fn] : undefined) ?? this.kinds[root];
  }

  private isHandle(node: NodeId): boolean {
    return holdsHandle(this.module.types, this.module.type(node));
  }

  private refuseMixedArray(global: NodeId): void {
    const { module, kinds } = this;
    const isMixed = kinds[global] & HandleKind.Compared && kinds[global] & HandleKind.Coloured;
    if (!isMixed || this.elements[global] || module.types.get(module.type(global)).kind !== Kind.Array) return;
    const message = `WGSL has to know which elements of '${module.name(global)}' are depth textures`;
    throw new Inexpressible(module.span(global), message, 'put those in an array of their own');
  }

  private noteUse(user: NodeId, op: Op, isColoured: boolean): void {
    const { module, kinds } = this;
    module.operands(user).forEach((operand, i) => {
      if (!this.isHandle(operand)) return;
      const info = module.types.get(module.type(operand));
      const isStorage = info.kind === Kind.Texture && info.flags & TextureFlag.Storage;
      let kind = compares(op) ? HandleKind.Compared : isColoured ? HandleKind.Coloured : 0;
      if (op === Op.Call) kind = kinds[module.operand(user, 0) + i];
      else if (isStorage) kind = (has(op, Trait.Reads) ? Access.Read : 0) | (has(op, Trait.Writes) ? Access.Write : 0);
      const root = rootOf(module, operand);
      kinds[root] |= kind;
      const isElement = module.op(operand) === Op.Extract && module.operand(operand, 0) === root;
      if (!isElement || module.op(root) !== Op.Global || info.kind === Kind.Array) this.elements[root] = null;
      else if (this.elements[root] !== null) {
        this.elements[root] ??= [];
        this.elements[root][module.immediate(operand)] |= kind;
      }
    });
  }
}

/** Marks the texels of which more than the red may be used. */
function findColoured(module: Module): boolean[] {
  const isColoured: boolean[] = [];
  for (let node = 1; node <= module.nodeCount; node++) {
    if (module.op(node) === Op.Extract && module.immediate(node) === 0) continue;
    for (const operand of module.operands(node))
      isColoured[operand] = module.op(operand) !== Op.TextureGather && module.type(operand) === vectorOf(Type.F32, 4);
  }
  return isColoured;
}
