import { has, Op, Trait } from '../../../assembly/shared/ops';
import { Type } from '../../../assembly/shared/types';
import { NO_NODE, type NodeId } from '../../ir/node';
import { counterOf } from '../../legalize/glsl-output/constant-indices';
import { ControlFlowWriter } from '../../text/control-flow';
import { ScopeKind } from '../../text/output';
import type { LoopShape } from '../../text/plan/loops';
import { Place } from '../../text/plan/plan';
import { writeAssignment } from './assignments';
import { ChoiceFinder } from './choices';
import type { ExpressionWriter } from './expressions';
import { Braces, Form, Punctuation } from './punctuation';
import { VariableWriter } from './variables';

/** Writes function bodies. */
export class StatementWriter extends ControlFlowWriter<ExpressionWriter> {
  readonly punctuation = new Punctuation(this.out);
  private readonly variables = new VariableWriter(this.expressions, this.punctuation, this.declarations);
  private readonly choices = new ChoiceFinder(this.expressions);
  /** The last `If` that was written as the initialiser of a variable. */
  private absorbed = NO_NODE;
  private hasReturn = false;

  body(fn: NodeId): void {
    const { module, out } = this;
    if (this.expressions.target.isEs100) this.adoptIdleCounters(fn);
    this.hasReturn = false;
    this.braced(Braces.Needed, () => {
      this.arm(fn, Op.Return);
      if (this.hasReturn || module.type(fn) === Type.Void) return;
      // A function that never ends must still have a `return`.
      out.line();
      out.keyword('return');
      this.expressions.constants.zero(module.type(fn));
      this.punctuation.end(Form.Other);
    });
  }

  protected statement(node: NodeId, op: Op): void {
    const { out, plan, variables } = this;
    out.line();
    out.origin(node);
    this.expressions.types.span = this.module.span(node);
    if (op === Op.Local || plan.place[node] === Place.FirstStore) {
      if (op !== Op.Local || !this.declareByChoice(node)) variables.local(node);
    } else if (op === Op.Store) {
      variables.store(node);
    } else if (plan.uses[node] > 0) {
      variables.value(node);
    } else {
      if (has(op, Trait.Discards)) out.text('discard');
      else this.expressions.definition(node);
      this.punctuation.end(Form.Other);
    }
  }

  protected terminator(node: NodeId, op: Op): void {
    const { module, out, expressions } = this;
    const loop = this.plan.loop[node];
    // GLSL has no continuing part, so one that does not fit in the header is repeated.
    if (op === Op.Continue && this.shapes[loop].needsContinuing) this.arm(module.nextMarker(loop), Op.None);
    const hasValue = module.operandCount(node) > 0;
    this.hasReturn ||= op === Op.Return;
    out.line();
    out.origin(node);
    if (op === Op.Exit) {
      out.mention(expressions.identifierOf(module.endOf(node + 1) + 1));
      out.spaced(' = ');
    } else if (hasValue) {
      out.keyword('return');
    } else {
      out.text(op === Op.Return ? 'return' : op === Op.Break ? 'break' : 'continue');
    }
    if (hasValue) expressions.value(module.operand(node, 0));
    this.punctuation.end(op === Op.Exit ? Form.Expression : Form.Other);
  }

  protected override construct(opener: NodeId, op: Op, outerTail: Op): NodeId {
    const { module, out, choices } = this;
    if (opener === this.absorbed) return module.endOf(opener);
    const choice = op === Op.If && choices.ofStores(opener);
    if (!choice) {
      if (module.op(module.endOf(opener) + 1) !== Op.Phi) this.punctuation.end(Form.Construct);
      return super.construct(opener, op, outerTail);
    }
    out.line();
    out.origin(opener);
    this.expressions.value(choices.target);
    out.spaced(' = ');
    choices.write(choice);
    this.punctuation.end(Form.Expression);
    return module.endOf(opener);
  }

  protected longShortCircuit(phi: NodeId): void {
    const { module, out, plan, expressions } = this;
    const branch = plan.branchOf(phi);
    const isDisjunction = plan.isDisjunction(phi);
    out.line();
    this.variables.declare(phi, Type.Bool, () => expressions.value(module.operand(branch, 0)));
    this.punctuation.end(Form.Construct);
    out.line();
    out.loose(isDisjunction ? 'if (!' : 'if (');
    out.mention(expressions.identifierOf(phi));
    out.text(')');
    this.block(isDisjunction ? module.nextMarker(branch) : branch, Op.None);
  }

  protected ifHeader(branch: NodeId, arm: NodeId): void {
    this.out.loose('if (');
    this.condition(branch, arm);
    this.out.text(')');
  }

  protected block(marker: NodeId, tail: Op, braces = Braces.Optional): void {
    this.out.openScope(ScopeKind.Block);
    this.braced(braces, () => this.arm(marker, tail));
    this.out.closeScope();
  }

  protected switch(opener: NodeId): void {
    const { module, out, expressions } = this;
    const first = module.nextMarker(opener);
    const selector = module.operand(opener, 0);
    if (module.op(module.nextMarker(first)) === Op.End && expressions.isConstant(selector) && !this.continues(opener)) {
      this.once(first);
      return;
    }
    if (expressions.target.isEs100) expressions.types.refuse('switch before version 3.00');
    out.loose('switch (');
    expressions.value(selector);
    out.text(')');
    out.braces(() => {
      for (let arm = first; module.op(arm) !== Op.End; arm = module.nextMarker(arm)) {
        for (const label of module.operands(arm)) {
          out.line();
          out.keyword('case');
          expressions.value(label);
          out.text(':');
        }
        if (module.op(arm) === Op.Default) out.line();
        if (module.op(arm) === Op.Default) out.text('default:');
        this.case(arm);
      }
    });
  }

  protected loop(loop: NodeId): void {
    const { module, out } = this;
    const shape = this.shapes[loop];
    const isFreeForm = this.expressions.target.isEs100 && !(shape.test && shape.initializer);
    const { test, update, onward } = isFreeForm ? this.withoutHeader(loop) : shape;
    // The header and the body are one scope.
    if (isFreeForm) this.variables.countTo(1, this.repeats(loop) ? ' += 0' : '++');
    else this.loopHeader(shape);
    this.braced(Braces.OfLoop, () => {
      const end = test ? module.endOf(test) : loop;
      if (test) this.arm(onward, this.tailAfter(end, Op.Continue));
      this.arm(end, Op.Continue);
      this.arm(module.nextMarker(loop), Op.None, update);
    });
    out.closeScope();
  }

  private braced(braces: Braces, writeInside: () => void): void {
    this.punctuation.block(braces, () => this.out.braces(writeInside));
  }

  /** `float x = c ? a : b` */
  private declareByChoice(local: NodeId): boolean {
    const { module, plan, choices } = this;
    const next = plan.statementFrom(local + 1);
    const initial = module.operand(local, 0);
    const choice = module.op(next) === Op.If && this.expressions.isConstant(initial) && choices.ofStores(next);
    if (!choice || choices.target !== local || choices.mentions(choice, local)) return false;
    this.variables.declare(local, module.type(initial), () => choices.write(choice));
    this.absorbed = next;
    return true;
  }

  /** Whether a `Continue` inside a switch belongs to the loop around it. */
  private continues(opener: NodeId): boolean {
    const { module, plan } = this;
    for (let node = opener, end = module.endOf(opener); node < end; node++) {
      if (module.op(node) === Op.Continue && plan.loop[node] === plan.loop[opener]) return true;
    }
    return false;
  }

  /** A block that `break` leaves. */
  private once(arm: NodeId): void {
    const { out } = this;
    if (this.expressions.target.isEs100) {
      this.variables.countTo(1);
      this.braced(Braces.OfLoop, () => this.arm(arm, Op.Break));
      out.closeScope();
    } else {
      out.text('do');
      this.block(arm, Op.Break, Braces.Needed);
      out.loose(' while (false);');
    }
  }

  /** Cases share a scope, so one that declares something gets braces. */
  private case(arm: NodeId): void {
    const { module, out, plan } = this;
    const end = module.nextMarker(arm);
    const isEmpty = plan.statementFrom(arm + 1) === end - 1;
    const tail = module.op(end) === Op.End && out.compact && !isEmpty ? Op.Break : Op.None;
    let declares = false;
    for (let node = arm + 1; node < end && !declares; node++) {
      declares = !plan.isInline(node) && (plan.uses[node] > 0 || plan.place[node] === Place.FirstStore);
    }
    if (declares) {
      this.block(arm, tail, Braces.Needed);
      return;
    }
    out.indent();
    this.punctuation.block(Braces.Needed, () => this.arm(arm, tail));
    out.outdent();
  }

  private repeats(loop: NodeId): boolean {
    return this.module.op(this.module.nextMarker(loop) + 1) !== Op.Unreachable;
  }

  /** A loop that never repeats has lost its step, but in GLSL ES 1.00 an index may still need its counter. */
  private adoptIdleCounters(fn: NodeId): void {
    const { module, plan } = this;
    for (let node = fn, end = module.nextMarker(fn); node < end; node++) {
      if (module.op(node) !== Op.Loop || this.repeats(node) || !this.shapes[node].test) continue;
      const counter = counterOf(module, node);
      if (!counter || plan.lastUser[counter] > module.endOf(node) || plan.firstUser[counter] < node) continue;
      this.shapes[node].initializer = counter;
      plan.place[counter] = Place.Inline;
    }
  }

  /** For a loop that GLSL ES 1.00 cannot count, whose statements all stay in the body. */
  private withoutHeader(loop: NodeId): LoopShape {
    const shape = this.shapes[loop];
    if (shape.update) this.expressions.types.refuse('loops without a counter before version 3.00');
    return { ...shape, test: NO_NODE };
  }

  /** Opens the scope of the loop. */
  private loopHeader({ initializer, test, update, onward }: LoopShape): void {
    const { out } = this;
    const isFor = initializer || update || out.compact;
    out.openScope(ScopeKind.Loop);
    out.loose(isFor ? 'for (' : 'while (');
    if (initializer) this.variables.counter(initializer);
    if (isFor) out.spaced('; ');
    if (test) this.condition(test, onward);
    else if (!isFor) out.text('true');
    if (isFor) out.spaced('; ');
    if (update) {
      out.origin(update);
      writeAssignment(this.expressions, update);
    } else if (initializer) {
      this.expressions.value(initializer);
      out.text('++');
    }
    out.text(')');
  }
}
