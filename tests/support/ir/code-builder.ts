import { Op } from '../../../assembly/shared/ops';
import { Type } from '../../../assembly/shared/types';
import type { Attributes } from '../../../src/ir/attributes';
import type { NodeId } from '../../../src/ir/node';
import { fallThroughOf } from '../../../src/ir-text/spelling';
import { Builder } from './builder';

interface Construct {
  opener: Op;
  /** The marker of the arm that is being built. */
  arm: Op;
  /** Whether a jump arrives at the end, and at a loop's continuing part. */
  endReached: boolean;
  continuingReached: boolean;
  /** The depths of the constructs that `Break` and `Continue` apply to here. A chain of `else if` may be any depth. */
  breakDepth: number;
  continueDepth: number;
}

/** Builds function bodies, supplying the terminators and empty arms that a source language leaves unsaid. */
export class CodeBuilder extends Builder {
  /** False after a jump, or after a construct that never ends. Emit nothing then until the next arm. */
  reachable = true;
  private readonly open: Construct[] = [];

  beginFunction(name: string, result: Type, attributes?: Readonly<Attributes>): NodeId {
    this.push(Op.Function);
    return this.declare(Op.Function, result, name, attributes);
  }

  beginIf(condition: NodeId): void {
    this.push(Op.If);
    this.unary(Op.If, Type.Void, condition);
  }

  beginElse(): void {
    this.beginArm(Op.Else);
  }

  beginSwitch(selector: NodeId): void {
    this.push(Op.Switch);
    this.unary(Op.Switch, Type.Void, selector);
    this.reachable = false;
  }

  beginCase(selectors: readonly NodeId[], isDefault: boolean): void {
    this.beginArm(isDefault ? Op.Default : Op.Case, selectors);
  }

  beginLoop(initialValues?: readonly NodeId[]): void {
    this.push(Op.Loop);
    this.emit(Op.Loop, Type.Void, initialValues);
  }

  beginContinuing(): void {
    this.beginArm(Op.Continuing);
    if (!this.innermost().continuingReached) this.jump(Op.Unreachable);
  }

  /** Any terminator. Its operands are a return's value, or those of the target's phis. */
  jump(op: Op, operands?: readonly NodeId[]): void {
    this.emit(op, Type.Void, operands);
    this.reachable = false;
    if (op === Op.Exit) this.innermost().endReached = true;
    else if (op === Op.Break) this.open[this.innermost().breakDepth].endReached = true;
    else if (op === Op.Continue) this.open[this.innermost().continueDepth].continuingReached = true;
  }

  /** Closes the innermost construct or the function. The caller emits the phis, if it is `reachable`. */
  end(): void {
    const construct = this.innermost();
    if (construct.arm === Op.If) this.beginElse();
    if (construct.arm === Op.Loop) this.beginContinuing();
    this.beginArm(Op.End);
    this.open.pop();
    if (construct.opener !== Op.Function && !construct.endReached) this.jump(Op.Unreachable);
  }

  private push(opener: Op): void {
    const depth = this.open.length;
    const outer = this.open.at(-1);
    const breakDepth = outer && opener === Op.If ? outer.breakDepth : depth;
    const continueDepth = outer && opener !== Op.Loop ? outer.continueDepth : depth;
    this.open.push({ opener, arm: opener, endReached: false, continuingReached: false, breakDepth, continueDepth });
  }

  private innermost(): Construct {
    return this.open[this.open.length - 1];
  }

  private beginArm(marker: Op, operands?: readonly NodeId[]): void {
    const construct = this.innermost();
    if (this.reachable) this.jump(fallThroughOf(construct.arm));
    construct.arm = marker;
    this.emit(marker, Type.Void, operands);
    this.reachable = true;
  }
}
