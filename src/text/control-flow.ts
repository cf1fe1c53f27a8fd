import { has, Op, Trait } from '../../assembly/shared/ops';
import type { Module } from '../ir/module';
import { NO_NODE, type NodeId } from '../ir/node';
import type { Output } from './output';
import { type LoopShape, shapeLoops } from './plan/loops';
import type { Plan } from './plan/plan';
import type { Declaration } from './recycle';

export interface Expressions {
  readonly out: Output;
  readonly plan: Plan;
  value(node: NodeId): void;
  /** The opposite of a condition. */
  negation(condition: NodeId): void;
}

/**
 * Walks function bodies and arranges their branches; a language spells the statements. An arm is written with its
 * `tail`: the jump that running off its end amounts to, which it therefore leaves unsaid.
 */
export abstract class ControlFlowWriter<E extends Expressions> {
  /** Those that `recycleVariables` may turn into assignments. */
  readonly declarations: Declaration[] = [];
  protected readonly module: Module;
  protected readonly out: Output;
  protected readonly plan: Plan;
  protected readonly shapes: LoopShape[];

  constructor(protected readonly expressions: E) {
    this.module = expressions.plan.module;
    this.out = expressions.out;
    this.plan = expressions.plan;
    this.shapes = shapeLoops(this.plan);
  }

  /** One without a block. */
  protected abstract statement(node: NodeId, op: Op): void;
  protected abstract terminator(node: NodeId, op: Op): void;
  /** `&&` or `||` whose right side takes statements. */
  protected abstract longShortCircuit(phi: NodeId): void;
  /** `if`, and the condition on which this arm runs. */
  protected abstract ifHeader(branch: NodeId, arm: NodeId): void;
  protected abstract switch(opener: NodeId): void;
  protected abstract loop(loop: NodeId): void;
  protected abstract block(marker: NodeId, tail: Op): void;

  /** Writes an arm's statements, up to `stop` if there is one. */
  protected arm(marker: NodeId, tail: Op, stop = NO_NODE): void {
    const { module, plan } = this;
    for (let node = plan.statementFrom(marker + 1); node !== stop; node = plan.statementFrom(node + 1)) {
      const op = module.op(node);
      if (has(op, Trait.Terminator)) {
        if (!this.isUnsaid(node, tail)) this.terminator(node, op);
        return;
      }
      if (has(op, Trait.Opens)) node = this.construct(node, op, tail);
      else this.statement(node, op);
    }
  }

  protected isUnsaid(node: NodeId, tail: Op): boolean {
    const op = this.module.op(node);
    if (op === Op.Exit || op === Op.Repeat || op === tail) return this.module.operandCount(node) === 0;
    return op === Op.Unreachable;
  }

  /** Returns its last node. */
  protected construct(opener: NodeId, op: Op, outerTail: Op): NodeId {
    const { module, out } = this;
    const end = module.endOf(opener);
    if (module.op(end + 1) === Op.Phi) {
      this.longShortCircuit(end + 1);
      return end + 1;
    }
    out.line();
    out.origin(opener);
    if (op === Op.If) this.conditional(opener, this.tailAfter(end, outerTail), false);
    else if (op === Op.Switch) this.switch(opener);
    else this.loop(opener);
    return end;
  }

  /** What running off the end of an `If` amounts to. */
  protected tailAfter(end: NodeId, outerTail: Op): Op {
    const next = this.plan.statementFrom(end + 1);
    return this.isUnsaid(next, outerTail) ? outerTail : Op.None;
  }

  protected conditional(branch: NodeId, tail: Op, isChained: boolean): void {
    const { module, out, plan } = this;
    const otherwise = module.nextMarker(branch);
    const isEmpty = (marker: NodeId): boolean => this.isUnsaid(plan.statementFrom(marker + 1), tail);
    const leaves = (marker: NodeId): boolean => !this.isUnsaid(module.nextMarker(marker) - 1, tail);
    const isOnlyJump = (marker: NodeId): boolean => module.nextMarker(marker) === plan.statementFrom(marker + 1) + 1;
    const isSwapped =
      !isEmpty(otherwise) && (isEmpty(branch) || (!isChained && isOnlyJump(otherwise) && !leaves(branch)));
    const [first, second] = isSwapped ? [otherwise, branch] : [branch, otherwise];

    this.ifHeader(branch, first);
    this.block(first, tail);
    if (isEmpty(second)) return;
    // After an arm that jumps away, the other needs no block.
    if (!isChained && leaves(first)) {
      this.arm(second, tail);
      return;
    }
    out.spaced(' else');
    const inner = plan.statementFrom(second + 1);
    const end = module.op(inner) === Op.If ? module.endOf(inner) : NO_NODE;
    if (end && module.op(end + 1) !== Op.Phi && this.isUnsaid(plan.statementFrom(end + 1), tail)) {
      out.text(' ');
      out.origin(inner);
      this.conditional(inner, tail, true);
    } else {
      this.block(second, tail);
    }
  }

  /** What must hold for this arm of the `If` to run. */
  protected condition(branch: NodeId, arm: NodeId): void {
    const condition = this.module.operand(branch, 0);
    if (arm === branch) this.expressions.value(condition);
    else this.expressions.negation(condition);
  }
}
