// WGSL evaluates whatever it can while the shader or pipeline is created, and there `x / 0` is an error, not a value.
// A `let` is never evaluated early, so binding one operand keeps an operation at run time, with its run-time meaning.
import { has, Op, Trait } from '../../../assembly/shared/ops';
import { isFloat, isInteger, Kind, lanesOf, scalarOf, Type } from '../../../assembly/shared/types';
import type { Module } from '../../ir/module';
import type { NodeId } from '../../ir/node';
import { Columns } from '../../text/plan/columns';

/** Why a node would be written as a const- or override-expression. */
export const enum Early {
  No,
  ModuleLevel,
  /** An instruction whose operands are all early. */
  ByOperands,
}

const NONE = -1;
const LARGEST_SUBGROUP = 128;

export class Guards {
  readonly early: Uint8Array;
  /** The instructions to bind where they stand. */
  readonly named: Uint8Array;
  /** For each instruction, 1 + the index of the module-level operand that it must reach through a `let`; or 0. */
  readonly detour: Uint8Array;

  constructor(private readonly module: Module) {
    const columns = new Columns(module.nodeCount, 3);
    const early = columns.bytes();
    this.early = early;
    this.named = columns.bytes();
    this.detour = columns.bytes();
    let functionEnd = 0;
    for (let node = 1; node <= module.nodeCount; node++) {
      const op = module.op(node);
      if (op === Op.Function) {
        functionEnd = module.nextMarker(node);
      } else if (has(op, Trait.Constant) || (node > functionEnd && op !== Op.Global)) {
        early[node] = Early.ModuleLevel;
      } else if (op === Op.Phi || ((op === Op.And || op === Op.Or) && module.type(node) === Type.Bool)) {
        // `false && x` is early whatever `x` is.
        const left = module.operand(op === Op.Phi ? module.nextMarker(node - 1) : node, 0);
        if (early[left]) early[node] = Early.ByOperands;
      } else if (has(op, Trait.Pure | Trait.Subgroup)) {
        this.guard(node, op);
      }
    }
  }

  private guard(node: NodeId, op: Op): void {
    const { module, early } = this;
    const count = module.operandCount(node);
    let earlyCount = 0;
    for (let i = 0; i < count; i++) if (early[module.operand(node, i)]) earlyCount++;
    if (earlyCount === 0) return;
    let index = this.suspectOperand(node, op);
    if (index === NONE && earlyCount === count && has(op, Trait.Pure)) {
      if (this.cannotFail(node, op)) early[node] = Early.ByOperands;
      else
        index = Math.max(
          0,
          module.operands(node).findIndex((operand) => !has(module.op(operand), Trait.Constant)),
        );
    }
    if (index === NONE) return;
    const operand = module.operand(node, index);
    if (early[operand] === Early.ByOperands) this.named[operand] = 1;
    else this.detour[node] = index + 1;
  }

  private cannotFail(node: NodeId, op: Op): boolean {
    const type = this.module.type(node);
    switch (op) {
      case Op.Convert:
        return (
          scalarOf(type) !== Type.F16 && !(isInteger(type) && isFloat(this.module.type(this.module.operand(node, 0))))
        );
      case Op.Negate:
        return isFloat(type);
      case Op.Index:
      case Op.Select:
      case Op.And:
      case Op.Or:
      case Op.Xor:
      case Op.Not:
      case Op.Min:
      case Op.Max:
        return true;
      default:
        return has(op, Trait.Shuffle | Trait.Comparison);
    }
  }

  /** The early operand that may be an error whatever the others are. */
  private suspectOperand(node: NodeId, op: Op): number {
    const { module } = this;
    switch (op) {
      case Op.Div:
      case Op.Rem:
        return isInteger(module.type(node)) ? this.unless(node, 1, 1, (divisor) => divisor !== 0) : NONE;
      case Op.ShiftLeft:
      case Op.ShiftRight:
        return this.unless(node, 1, 1, (count) => count < 32);
      case Op.Element:
      case Op.Index: {
        const length = this.assuredLength(module.type(module.operand(node, 0)));
        return this.unless(node, 1, 1, (index) => index >= 0 && index < length);
      }
      case Op.Clamp:
        return this.unless(node, 1, 2, (low, high) => low <= high);
      case Op.Smoothstep:
        return this.unless(node, 0, 1, (low, high) => low !== high);
      case Op.ExtractBits:
      case Op.InsertBits: {
        const last = module.operandCount(node) - 1;
        return this.unless(node, last - 1, last, (offset, count) => offset + count <= 32);
      }
      case Op.Ldexp:
        return this.unless(node, 1, 1, (exponent) => exponent <= (scalarOf(module.type(node)) === Type.F16 ? 16 : 128));
      case Op.SubgroupShuffle:
      case Op.SubgroupShuffleXor:
      case Op.SubgroupShuffleUp:
      case Op.SubgroupShuffleDown:
        return this.unless(node, 1, 1, (lane) => lane >= 0 && lane < LARGEST_SUBGROUP);
      default:
        return NONE;
    }
  }

  /** `first`, if it and `second` are early, unless they are constants whose every lane is fine. */
  private unless(node: NodeId, first: number, second: number, isFine: (a: number, b: number) => boolean): number {
    const a = this.module.operand(node, first);
    const b = this.module.operand(node, second);
    if (!this.early[a] || !this.early[b]) return NONE;
    for (let lane = lanesOf(this.module.type(a)); lane-- > 0; ) {
      const x = this.laneOf(a, lane);
      const y = this.laneOf(b, lane);
      if (Number.isNaN(x + y) || !isFine(x, y)) return first;
    }
    return NONE;
  }

  /** NaN where the value is not known. */
  private laneOf(value: NodeId, lane: number): number {
    const { module } = this;
    const op = module.op(value);
    if (op === Op.Const) return module.scalarValue(value);
    if (op === Op.Composite) return this.laneOf(module.operand(value, lane), 0);
    return op === Op.Undef ? 0 : Number.NaN;
  }

  /** How many elements of a composite, or of what a pointer points to, no compiler can call out of range. */
  private assuredLength(type: Type): number {
    const { types } = this.module;
    const info = types.get(type);
    if (info.kind === Kind.Pointer) return this.assuredLength(info.element);
    if (info.kind === Kind.Array && info.lengthNode) return 1;
    return types.countOf(type) || Number.POSITIVE_INFINITY;
  }
}
