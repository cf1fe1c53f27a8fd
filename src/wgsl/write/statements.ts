import { BarrierOperand, has, Op, Ordering, Trait } from '../../../assembly/shared/ops';
import { isScalar, Type } from '../../../assembly/shared/types';
import { isZero } from '../../ir/constants';
import { NO_NODE, type NodeId } from '../../ir/node';
import { ControlFlowWriter } from '../../text/control-flow';
import { Identifier, ScopeKind } from '../../text/output';
import type { LoopShape } from '../../text/plan/loops';
import { Place } from '../../text/plan/plan';
import { writeAssignment } from './assignments';
import { Typing } from './constants';
import type { ExpressionWriter } from './expressions';
import { Precedence } from './operators';

/** Writes function bodies. */
export class StatementWriter extends ControlFlowWriter<ExpressionWriter> {
  private fn = NO_NODE;
  private isEntryPoint = false;
  private continuingDepth = 0;

  /** `keptBindings` are those that an entry point must go on using, though its code does not. */
  body(fn: NodeId, isEntryPoint: boolean, keptBindings: readonly NodeId[]): void {
    const { out, expressions } = this;
    this.fn = fn;
    this.isEntryPoint = isEntryPoint;
    this.out.braces(() => {
      for (const binding of keptBindings) {
        out.line();
        out.loose('_ = ');
        expressions.value(binding);
        out.text(';');
      }
      this.declareDetours(fn);
      this.arm(fn, Op.Return);
    });
  }

  private declareDetours(fn: NodeId): void {
    const { module, out, expressions } = this;
    const { detours, guards } = expressions;
    detours.length = 0;
    for (let node = fn, end = module.nextMarker(fn); node < end; node++) {
      if (!guards.detour[node] || this.plan.uses[node] === 0) continue;
      const value = module.operand(node, guards.detour[node] - 1);
      if (detours[value]) continue;
      detours[value] = new Identifier(module.name(value) && `${module.name(value)}_value`);
      out.line();
      this.declare('let ', detours[value], module.type(value), () => expressions.value(value));
      out.text(';');
    }
  }

  protected statement(node: NodeId, op: Op): void {
    this.out.line();
    this.simple(node, op);
    this.out.text(';');
  }

  /** A statement without a block, and without its semicolon. */
  private simple(node: NodeId, op: Op): void {
    const { module, out, expressions } = this;
    out.origin(node);
    if (op === Op.Local || this.plan.place[node] === Place.FirstStore) {
      this.variable(node);
    } else if (op === Op.Store) {
      writeAssignment(expressions, node);
    } else if (has(op, Trait.Discards)) {
      out.text('discard');
    } else if (op === Op.Barrier) {
      const ordering = module.immediate(module.operand(node, BarrierOperand.Ordering));
      out.word(
        `${ordering & Ordering.Buffers ? 'storage' : ordering & Ordering.Images ? 'texture' : 'workgroup'}Barrier`,
      );
      out.text('()');
    } else if (this.plan.uses[node] > 0) {
      // The result of a compare-exchange has a type of its own, whatever the IR calls it.
      const type = op === Op.AtomicCompareExchangeWeak ? Type.Void : module.type(node);
      this.declare('let ', expressions.identifierOf(node), type, () => expressions.definition(node));
    } else {
      if (op === Op.Phi || op === Op.WorkgroupUniformLoad) out.loose('_ = ');
      expressions.definition(node);
    }
  }

  /** A `Local`, or the store that first sets it. */
  private variable(node: NodeId): void {
    const { module, out, expressions } = this;
    const local = module.op(node) === Op.Local ? node : module.operand(node, 0);
    const value = module.operand(node, local === node ? 0 : 1);
    const type = module.type(value);
    const identifier = expressions.identifierOf(local);
    // Some drivers zero a variable only once, so one that control may pass again has its zero spelled out.
    const isZeroedOnce = this.isEntryPoint && !this.plan.loop[node] && isZero(module, value);
    if (!isScalar(type) && (isZeroedOnce || module.op(value) === Op.Undef)) {
      out.text('var ');
      out.mention(identifier);
      out.spaced(': ');
      expressions.types.write(type);
      out.declare(identifier);
    } else {
      this.declare('var ', identifier, type, () => expressions.value(value));
    }
  }

  /** One whose type is given as `Void` is never recycled. */
  private declare(keyword: string, identifier: Identifier, type: Type, writeValue: () => void): void {
    const { out } = this;
    const piece = out.text(keyword);
    out.mention(identifier);
    out.spaced(' = ');
    writeValue();
    out.declare(identifier);
    if (out.compact && type !== Type.Void) this.declarations.push({ identifier, type, keyword: piece });
  }

  protected terminator(node: NodeId, op: Op): void {
    const { module, out, expressions } = this;
    out.line();
    out.origin(node);
    if (op === Op.Exit) {
      out.mention(expressions.identifierOf(module.endOf(node + 1) + 1));
      out.spaced(' = ');
    } else if (module.operandCount(node) > 0) {
      out.keyword('return');
    } else {
      out.text(op === Op.Return ? 'return' : op === Op.Break ? 'break' : 'continue');
    }
    if (module.operandCount(node) > 0) expressions.value(module.operand(node, 0), Precedence.Bitwise, Typing.Given);
    out.text(';');
  }

  protected longShortCircuit(phi: NodeId): void {
    const { module, out, plan, expressions } = this;
    const branch = plan.branchOf(phi);
    const identifier = expressions.identifierOf(phi);
    const isDisjunction = plan.isDisjunction(phi);
    out.line();
    this.declare('var ', identifier, Type.Bool, () => expressions.value(module.operand(branch, 0)));
    out.text(';');
    out.line();
    out.keyword('if');
    if (isDisjunction) out.text('!');
    out.mention(identifier);
    this.block(isDisjunction ? module.nextMarker(branch) : branch, Op.None);
  }

  protected ifHeader(branch: NodeId, arm: NodeId): void {
    this.out.keyword('if');
    this.condition(branch, arm);
  }

  protected switch(opener: NodeId): void {
    const { module, out, expressions } = this;
    out.keyword('switch');
    expressions.value(module.operand(opener, 0));
    this.out.braces(() => {
      for (let arm = module.nextMarker(opener); module.op(arm) !== Op.End; arm = module.nextMarker(arm)) {
        const selectors = module.operands(arm);
        out.line();
        if (selectors.length > 0) out.keyword('case');
        selectors.forEach((selector, i) => {
          if (i > 0) out.spaced(', ');
          expressions.value(selector, Precedence.Bitwise, Typing.Given);
        });
        if (module.op(arm) === Op.Default) out.loose(selectors.length === 0 ? 'default' : ', default');
        // wgsl_reflect sees only an arm's first two statements. A lone arm holds a whole inlined function.
        if (module.nextMarker(module.nextMarker(opener)) === module.endOf(opener))
          out.braces(() => this.block(arm, Op.Break));
        else this.block(arm, Op.Break);
      }
    });
  }

  protected loop(loop: NodeId): void {
    const { module, out } = this;
    const shape = this.shapes[loop];
    const { test, update, onward, needsContinuing, ends } = shape;
    const continuing = module.nextMarker(loop);
    out.openScope(ScopeKind.Block);
    this.loopHeader(shape);
    out.openScope(ScopeKind.Block);
    this.out.braces(() => {
      // WGSL refuses a loop that nothing leaves, and takes any test for a way out.
      if (!ends && needsContinuing) {
        out.line();
        out.keyword('if');
        out.loose('false { break; }');
      }
      const end = test ? module.endOf(test) : loop;
      if (test) this.arm(onward, this.tailAfter(end, Op.Continue));
      this.arm(end, Op.Continue);
      this.continuingDepth++;
      if (needsContinuing) {
        out.line();
        out.text('continuing');
        this.block(continuing, Op.None, ScopeKind.Sealed);
      } else {
        this.arm(continuing, Op.None, update);
      }
      this.continuingDepth--;
    });
    for (let i = 0; i < 3; i++) out.closeScope();
    if (!ends && this.continuingDepth === 0 && module.type(this.fn) !== Type.Void) this.returnZero();
  }

  /** Opens the scope of what repeats. */
  private loopHeader({ initializer, test, update, onward, needsContinuing, ends }: LoopShape): void {
    const { out } = this;
    const hasTest = test !== NO_NODE || (!ends && !needsContinuing);
    const isFor = update !== NO_NODE;
    if (isFor) {
      out.loose('for (');
      if (initializer) this.variable(initializer);
      out.spaced('; ');
    } else if (hasTest) {
      out.keyword('while');
    } else {
      out.text('loop');
    }
    out.openScope(ScopeKind.Loop);
    if (test) this.condition(test, onward);
    else if (hasTest) out.text('true');
    if (!isFor) return;
    out.spaced('; ');
    this.simple(update, Op.Store);
    out.text(')');
  }

  /** For WGSL's sake, where it cannot see that control never arrives. */
  private returnZero(): void {
    const { out } = this;
    out.line();
    out.keyword('return');
    this.expressions.constants.zero(this.module.type(this.fn), Typing.Given);
    out.text(';');
  }

  protected block(marker: NodeId, tail: Op, kind = ScopeKind.Block): void {
    this.out.openScope(kind);
    this.out.braces(() => this.arm(marker, tail));
    this.out.closeScope();
  }
}
