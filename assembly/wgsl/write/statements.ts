// Function bodies.

import { isZeroOrUndef } from '../../ir/constant-values';
import { endOf, mayLeaveEarly, nextMarker } from '../../ir/control-flow';
import { immediateOf, is, NONE, Node, nameOf, next, operand, operandCount, opOf, typeOf } from '../../ir/nodes';
import { BarrierOperand, Op, Ordering, Trait } from '../../shared/ops';
import { isScalar, Type } from '../../shared/types';
import { draft } from '../../support/names';
import { ControlFlowWriter, putJump, tailAfter } from '../../text/control-flow';
import { closeScope, declareLocal, Identifier, identifierOf, openScope, ScopeKind } from '../../text/identifiers';
import { literal } from '../../text/literals';
import {
  closeBraces,
  mention,
  noteOrigin,
  openBraces,
  pieces,
  put,
  putKeyword,
  putPredeclared,
  putSpaced,
  startLine,
} from '../../text/output';
import { factsOf } from '../../text/plan/facts';
import { LoopShape, shapeOfLoop } from '../../text/plan/loops';
import { armOfRightSide, isDisjunction, sideOf } from '../../text/plan/short-circuits';
import { declaresVariable, initialValueOf, variableDeclaredBy } from '../../text/plan/stores';
import { offerForRecycling } from '../../text/recycle';
import { putAssignment } from './assignments';
import { putZero, Typing } from './constants';
import { detourNames, putCondition, putConverted, putDefinition, putValue } from './expressions';
import { detouredOperand, NO_OPERAND } from './guards';
import { encloseCondition } from './host-parsers';
import { putType } from './types';

/** The statements of a function, without the braces around them. */
export function putBody(fn: Node, isEntryPoint: bool): void {
  declareDetours(fn);
  new BodyWriter(fn, isEntryPoint).arm(fn, Op.Return);
}

function declareDetours(fn: Node): void {
  detourNames.clear();
  for (let node = next(fn); node !== nextMarker(fn); node = next(node)) {
    if (detouredOperand(node) === NO_OPERAND || factsOf(node).uses === 0) continue;
    const value = operand(node, detouredOperand(node));
    if (detourNames.has(value)) continue;
    const identifier = new Identifier(nameOf(value) && draft().name(nameOf(value)).text('_value').intern());
    detourNames.set(value, identifier);
    startLine();
    putDeclaration('let ', identifier, value);
    put(';');
  }
}

/** Declares a local that starts with a value or, with `defines`, the one that names it. */
function putDeclaration(keyword: string, identifier: Identifier, value: Node, defines: bool = false): void {
  const piece = put(keyword);
  mention(identifier);
  putSpaced(' = ');
  if (defines) putDefinition(value);
  else putValue(value);
  declareLocal(identifier);
  // The result of a compare-exchange has a type of its own, whatever the IR calls it.
  if (!defines || opOf(value) !== Op.AtomicCompareExchangeWeak) offerForRecycling(identifier, typeOf(value), piece);
}

/** The keyword of an `if`, `while` or `switch`, and what it tests. */
function putTest(keyword: string, condition: Node, isNegated: bool): void {
  putKeyword(keyword);
  const first = pieces.length;
  putCondition(condition, isNegated);
  encloseCondition(first);
}

function barrierFor(ordering: Ordering): string {
  if (ordering & Ordering.Buffers) return 'storageBarrier';
  return ordering & Ordering.Images ? 'textureBarrier' : 'workgroupBarrier';
}

class BodyWriter extends ControlFlowWriter {
  private continuingDepth: i32 = 0;

  constructor(
    private readonly fn: Node,
    private readonly isEntryPoint: bool,
  ) {
    super();
  }

  /**
   * What follows an `if` is only as uniform as the conditions of the jumps inside it (WGSL, "Uniformity Rules for
   * Statements"), but its `else` depends on none of them.
   */
  needsElseAfter(arm: Node): bool {
    return mayLeaveEarly(arm);
  }

  statement(node: Node): void {
    startLine();
    noteOrigin(node);
    if (declaresVariable(node)) {
      this.variable(node);
    } else if (opOf(node) === Op.Store) {
      putAssignment(node);
    } else if (is(node, Trait.Discards)) {
      put('discard');
    } else if (opOf(node) === Op.Barrier) {
      putPredeclared(literal(barrierFor(immediateOf(operand(node, BarrierOperand.Ordering)))));
      put('()');
    } else if (factsOf(node).uses > 0) {
      putDeclaration('let ', identifierOf(node), node, true);
    } else {
      // Neither is a statement by itself: one is no call, and the other's result must be used.
      if (opOf(node) === Op.Phi || opOf(node) === Op.WorkgroupUniformLoad) putSpaced('_ = ');
      putDefinition(node);
    }
    put(';');
  }

  /** A `Local`, or the store that first sets it. */
  private variable(node: Node): void {
    const identifier = identifierOf(variableDeclaredBy(node));
    const value = initialValueOf(node);
    // Some drivers zero a variable only once, so one that control may pass again has its zero spelled out.
    const isZeroedOnce = this.isEntryPoint && factsOf(node).loop === NONE && isZeroOrUndef(value);
    if (isScalar(typeOf(value)) || !(isZeroedOnce || opOf(value) === Op.Undef)) {
      putDeclaration('var ', identifier, value);
      return;
    }
    put('var ');
    mention(identifier);
    putSpaced(': ');
    putType(typeOf(value));
    declareLocal(identifier);
  }

  terminator(node: Node): void {
    putJump(node);
    if (operandCount(node) > 0) putConverted(operand(node, 0));
    put(';');
  }

  longShortCircuit(phi: Node): void {
    startLine();
    putDeclaration('var ', identifierOf(phi), sideOf(phi, 0));
    put(';');
    startLine();
    putKeyword('if');
    if (isDisjunction(phi)) put('!');
    mention(identifierOf(phi));
    this.block(armOfRightSide(phi), Op.None);
  }

  ifHeader(condition: Node, isNegated: bool): void {
    putTest('if', condition, isNegated);
  }

  block(marker: Node, tail: Op): void {
    openScope(opOf(marker) === Op.Continuing ? ScopeKind.Sealed : ScopeKind.Block);
    const opening = openBraces();
    this.arm(marker, tail);
    closeBraces(opening);
    closeScope();
  }

  switchStatement(opener: Node): void {
    putTest('switch', operand(opener, 0), false);
    const opening = openBraces();
    // wgsl_reflect sees only an arm's first two statements, and a lone arm holds a whole inlined function.
    const isWrapped = opOf(nextMarker(nextMarker(opener))) === Op.End;
    for (let arm = nextMarker(opener); opOf(arm) !== Op.End; arm = nextMarker(arm)) {
      startLine();
      for (let i = 0; i < operandCount(arm); i++) {
        if (i === 0) putKeyword('case');
        else putSpaced(', ');
        putConverted(operand(arm, i));
      }
      if (opOf(arm) === Op.Default) putSpaced(operandCount(arm) === 0 ? 'default' : ', default');
      const wrapping = isWrapped ? openBraces() : 0;
      this.block(arm, Op.Break);
      if (isWrapped) closeBraces(wrapping);
    }
    closeBraces(opening);
  }

  loopStatement(loop: Node): void {
    const shape = shapeOfLoop(loop);
    // The initializer, what repeats, and the body each have a scope.
    openScope(ScopeKind.Block);
    this.loopHeader(shape);
    openScope(ScopeKind.Block);
    const opening = openBraces();
    this.loopBody(loop, shape);
    closeBraces(opening);
    closeScope();
    closeScope();
    closeScope();
    if (shape.ends || this.continuingDepth > 0 || typeOf(this.fn) === Type.Void) return;
    // WGSL cannot see that control never arrives here.
    startLine();
    putKeyword('return');
    putZero(typeOf(this.fn), Typing.Given);
    put(';');
  }

  /** Opens the scope of what repeats. WGSL refuses a loop that nothing leaves, but takes any test for a way out. */
  private loopHeader(shape: LoopShape): void {
    const test = shape.test;
    const isFor = shape.update !== NONE;
    if (isFor) {
      putSpaced('for (');
      if (shape.initializer !== NONE) this.variable(shape.initializer);
      putSpaced('; ');
    }
    openScope(ScopeKind.Loop);
    if (test !== NONE) {
      if (isFor) putCondition(operand(test, 0), shape.onward !== test);
      else putTest('while', operand(test, 0), shape.onward !== test);
    } else if (!shape.ends && !shape.needsContinuing) {
      put(isFor ? 'true' : 'while true');
    } else if (!isFor) {
      put('loop');
    }
    if (!isFor) return;
    putSpaced('; ');
    noteOrigin(shape.update);
    putAssignment(shape.update);
    put(')');
  }

  private loopBody(loop: Node, shape: LoopShape): void {
    // Only a plain `loop` can have a continuing part, so the test that never leaves goes in its body.
    if (!shape.ends && shape.needsContinuing) {
      startLine();
      putKeyword('if');
      putSpaced('false { break; }');
    }
    const start = shape.test !== NONE ? endOf(shape.test) : loop;
    if (shape.test !== NONE) this.arm(shape.onward, tailAfter(start, Op.Continue));
    this.arm(start, Op.Continue);
    this.continuingDepth++;
    if (shape.needsContinuing) {
      startLine();
      put('continuing');
      this.block(nextMarker(loop), Op.None);
    } else {
      this.arm(nextMarker(loop), Op.None, shape.update);
    }
    this.continuingDepth--;
  }
}
