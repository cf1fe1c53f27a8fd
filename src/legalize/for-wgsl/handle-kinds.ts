// A WGSL texture's type says whether it is compared, read or written, and so does a sampler's. Other languages' need
// not, so that is found from the uses. A function that is handed several kinds needs a copy for each.
import { has, Op, Trait } from '../../../assembly/shared/ops';
import { Access, Kind, TextureFlag } from '../../../assembly/shared/types';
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
}

/** What is known in one copy of a function: the kind of each operand of the call. */
export interface Copy {
  fn: NodeId;
  kinds: number[];
  /** What it has become. */
  node?: NodeId;
}

export const compares = (op: Op): boolean =>
  op === Op.TextureGatherCompare ||
  op === Op.TextureSampleCompare ||
  op === Op.TextureSampleCompareBias ||
  (op >= Op.TextureSampleCompareLevel && op <= Op.TextureSampleCompareGrad);

export class HandleKinds {
  /** By function, and then by its kinds as text. */
  private readonly copies: Map<string, Copy>[] = [];
  /** By global, and by parameter for what its own function does with it. */
  private readonly kinds: Uint8Array;

  constructor(
    private readonly module: Module,
    singleLevel: TranslationOptions['singleLevel'] = false,
  ) {
    this.kinds = new Uint8Array(module.nodeCount + 1);
    for (let node = 1; node <= module.nodeCount; node++) {
      const op = module.op(node);
      if (op === Op.Call || has(op, Trait.Texture)) this.noteUse(node, op);
      else if (
        op === Op.Global &&
        (typeof singleLevel === 'boolean' ? singleLevel : singleLevel.includes(module.name(node)))
      )
        this.kinds[node] = HandleKind.SingleLevel;
    }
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
    const kinds = module.operands(call).map((operand) => (this.isHandle(operand) ? this.of(operand, caller) : 0));
    this.copies[fn] ??= new Map();
    const copy = this.copies[fn].get(`${kinds}`) ?? { fn, kinds };
    this.copies[fn].set(`${kinds}`, copy);
    return copy;
  }

  of(handle: NodeId, { fn, kinds }: Copy): number {
    const root = rootOf(this.module, handle);
    // Parameters follow their function as arguments follow the callee.
    return (this.module.op(root) === Op.Param ? kinds[root - fn] : undefined) ?? this.kinds[root];
  }

  private isHandle(node: NodeId): boolean {
    return holdsHandle(this.module.types, this.module.type(node));
  }

  private noteUse(user: NodeId, op: Op): void {
    const { module, kinds } = this;
    module.operands(user).forEach((operand, i) => {
      if (!this.isHandle(operand)) return;
      const info = module.types.get(module.type(operand));
      const isStorage = info.kind === Kind.Texture && info.flags & TextureFlag.Storage;
      let kind = compares(op) ? HandleKind.Compared : 0;
      if (op === Op.Call) kind = kinds[module.operand(user, 0) + i];
      else if (isStorage) kind = (has(op, Trait.Reads) ? Access.Read : 0) | (has(op, Trait.Writes) ? Access.Write : 0);
      kinds[rootOf(module, operand)] |= kind;
    });
  }
}
