// Finds the branches that only choose what one variable gets, and writes them as `?:`.
import { has, Op, Trait } from '../../../assembly/shared/ops';
import { Type } from '../../../assembly/shared/types';
import { NO_NODE, type NodeId } from '../../ir/node';
import type { Precision } from '../../legalize/glsl-output/precision';
import { Place } from '../../text/plan/plan';
import type { ExpressionWriter } from './expressions';
import { Precedence } from './operators';

export interface Choice {
  condition: NodeId;
  /** A value, or a further choice. */
  arms: (NodeId | Choice)[];
}

/** How many conditions one expression may chain. A person stops sooner. */
const LONGEST_CHAIN = 12;
const LONGEST_READABLE_CHAIN = 2;

export class ChoiceFinder {
  /** The variable of the last choice that was found. */
  target = NO_NODE;

  constructor(private readonly writer: ExpressionWriter) {}

  /** The choice that an `If` amounts to, if each of its arms only sets one and the same variable. */
  ofStores(branch: NodeId): Choice | undefined {
    this.target = NO_NODE;
    const choice = this.stores(branch, this.writer.out.compact ? LONGEST_CHAIN : LONGEST_READABLE_CHAIN);
    return choice && this.keepsPrecision(choice, this.writer.precisions[this.target]) ? choice : undefined;
  }

  /** Whether the choice reads a variable. */
  mentions({ condition, arms }: Choice, variable: NodeId): boolean {
    return [condition, ...arms].some((part) =>
      typeof part === 'number'
        ? this.writer.plan.contains(part, (node) => node === variable)
        : this.mentions(part, variable),
    );
  }

  write({ condition, arms }: Choice): void {
    const { writer } = this;
    writer.value(condition, Precedence.LogicalOr);
    arms.forEach((arm, i) => {
      writer.out.spaced(i === 0 ? ' ? ' : ' : ');
      if (typeof arm === 'number') writer.value(arm);
      else this.write(arm);
    });
  }

  private stores(branch: NodeId, depth: number): Choice | undefined {
    const { module } = this.writer;
    if (depth === 0 || module.op(module.endOf(branch) + 1) === Op.Phi) return undefined;
    const ifTrue = this.storeIn(branch, this.writer.out.compact ? depth - 1 : 0);
    const ifFalse = ifTrue && this.storeIn(module.nextMarker(branch), depth - 1);
    return ifFalse ? { condition: module.operand(branch, 0), arms: [ifTrue, ifFalse] } : undefined;
  }

  private storeIn(arm: NodeId, depth: number): NodeId | Choice | undefined {
    const { module, plan } = this.writer;
    const first = plan.statementFrom(arm + 1);
    const op = module.op(first);
    if (op !== Op.If && (op !== Op.Store || plan.place[first] === Place.FirstStore)) return undefined;
    if (module.op(plan.statementFrom((op === Op.If ? module.endOf(first) : first) + 1)) !== Op.Exit) return undefined;
    if (op === Op.If) return this.stores(first, depth);
    const [pointer, value] = module.operands(first);
    this.target ||= pointer;
    // WebGL has no `?:` for arrays and structs.
    const isPlain = module.type(value) < Type.FirstInTable && !has(module.op(pointer), Trait.Access);
    return pointer === this.target && isPlain ? value : undefined;
  }

  /** A literal in one arm would take the precision of the other. */
  private keepsPrecision({ arms }: Choice, least: Precision): boolean {
    return arms.every((arm) =>
      typeof arm === 'number' ? (this.writer.precisions[arm] || least) >= least : this.keepsPrecision(arm, least),
    );
  }
}
