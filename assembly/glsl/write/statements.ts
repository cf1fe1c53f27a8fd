// Writes the body of a function.

import { counterOf } from '../../analysis/constant-indices';
import { isEs100 } from '../../analysis/glsl-interface';
import { endOf, nextMarker, terminatorOf } from '../../ir/control-flow';
import { refuse } from '../../ir/findings';
import { is, NONE, Node, next, operand, operandCount, opOf, targetOf, typeOf } from '../../ir/nodes';
import { Op, Trait } from '../../shared/ops';
import { GlslProblem, Lack } from '../../shared/problems/glsl';
import { Type } from '../../shared/types';
import { ControlFlowWriter, putJump, tailAfter } from '../../text/control-flow';
import { closeScope, identifierOf, openScope, ScopeKind } from '../../text/identifiers';
import {
  closeBraces,
  indent,
  isCompact,
  mention,
  noteOrigin,
  openBraces,
  outdent,
  put,
  putKeyword,
  putSpaced,
  startLine,
} from '../../text/output';
import { factsOf, Place, precedes, setPlace, statementAfter } from '../../text/plan/facts';
import { LoopShape, shapeOfLoop } from '../../text/plan/loops';
import { armOfRightSide, hasPhi, isDisjunction, sideOf } from '../../text/plan/short-circuits';
import { declaresVariable, initialValueOf, variableDeclaredBy } from '../../text/plan/stores';
import { writeAssignment } from './assignments';
import { choiceReads, variableChosenBy, writeChoice } from './choices';
import { writeZero } from './constants';
import { writeCondition, writeDefinition, writeValue } from './expressions';
import { Braces, beginStatements, endStatement, endStatements, Form } from './punctuation';
import {
  writeCountingHeader,
  writeDeclaration,
  writeDeclarator,
  writeLocal,
  writeNamedValue,
  writeStore,
  writeWhole,
} from './variables';

export function writeBody(fn: Node): void {
  if (isEs100()) adoptIdleCounters(fn);
  const writer = new StatementWriter();
  beginStatements(Braces.Needed);
  writer.arm(fn, Op.Return);
  // A function that never ends must still have a `return`.
  if (!writer.hasReturn && typeOf(fn) !== Type.Void) {
    startLine();
    putKeyword('return');
    writeZero(typeOf(fn));
    endStatement(Form.Other);
  }
  endStatements();
}

function repeats(loop: Node): bool {
  return opOf(next(nextMarker(loop))) !== Op.Unreachable;
}

/** A loop that never repeats has lost its step, but in GLSL ES 1.00 an index may still need its counter. */
function adoptIdleCounters(fn: Node): void {
  for (let node = fn; node !== nextMarker(fn); node = next(node)) {
    if (opOf(node) !== Op.Loop || repeats(node) || shapeOfLoop(node).test === NONE) continue;
    const counter = counterOf(node);
    const facts = factsOf(counter);
    if (counter === NONE || precedes(facts.firstUser, node) || precedes(endOf(node), facts.lastUser)) continue;
    shapeOfLoop(node).initializer = counter;
    setPlace(counter, Place.Inline);
  }
}

/** Whether a switch is only a block that `break` leaves, and no `continue` in it would mind its being a loop. */
function isMereBlock(opener: Node): bool {
  const end = nextMarker(nextMarker(opener));
  if (opOf(end) !== Op.End || !is(operand(opener, 0), Trait.Constant)) return false;
  for (let node = opener; node !== end; node = next(node))
    if (opOf(node) === Op.Continue && factsOf(node).loop === factsOf(opener).loop) return false;
  return true;
}

function declaresAnything(arm: Node): bool {
  for (let node = statementAfter(arm); node !== nextMarker(arm); node = statementAfter(node))
    if (factsOf(node).uses > 0 || declaresVariable(node)) return true;
  return false;
}

class StatementWriter extends ControlFlowWriter {
  hasReturn: bool = false;
  /** The last `If` that was written as the initialiser of a variable. */
  private absorbed: Node = NONE;

  statement(node: Node): void {
    startLine();
    noteOrigin(node);
    if (declaresVariable(node)) {
      if (!this.declareByChoice(node)) writeLocal(node);
    } else if (opOf(node) === Op.Store) writeStore(node);
    else if (factsOf(node).uses > 0) writeNamedValue(node);
    else {
      if (is(node, Trait.Discards)) put('discard');
      else writeDefinition(node);
      endStatement(Form.Other);
    }
  }

  /** `float x = c ? a : b` */
  private declareByChoice(local: Node): bool {
    const branch = statementAfter(local);
    if (opOf(local) !== Op.Local || !is(operand(local, 0), Trait.Constant)) return false;
    if (variableChosenBy(branch) !== local || choiceReads(branch, local)) return false;
    writeDeclaration(local, writeChoice, branch);
    this.absorbed = branch;
    return true;
  }

  terminator(node: Node): void {
    const op = opOf(node);
    // GLSL has no continuing part, so one that does not fit in the header is repeated.
    if (op === Op.Continue && shapeOfLoop(factsOf(node).loop).needsContinuing) this.arm(targetOf(node), Op.None);
    if (op === Op.Return) this.hasReturn = true;
    putJump(node);
    if (operandCount(node) > 0) writeValue(operand(node, 0));
    endStatement(op === Op.Exit ? Form.Expression : Form.Other);
  }

  construct(opener: Node, outerTail: Op): Node {
    if (opener === this.absorbed) return endOf(opener);
    const variable = variableChosenBy(opener);
    if (variable === NONE) {
      if (!hasPhi(endOf(opener))) endStatement(Form.Construct);
      return super.construct(opener, outerTail);
    }
    startLine();
    noteOrigin(opener);
    writeValue(variable);
    putSpaced(' = ');
    writeChoice(opener);
    endStatement(Form.Expression);
    return endOf(opener);
  }

  longShortCircuit(phi: Node): void {
    startLine();
    writeDeclaration(phi, writeWhole, sideOf(phi, 0));
    endStatement(Form.Construct);
    startLine();
    putSpaced(isDisjunction(phi) ? 'if (!' : 'if (');
    mention(identifierOf(phi));
    put(')');
    this.block(armOfRightSide(phi), Op.None);
  }

  ifHeader(condition: Node, isNegated: bool): void {
    putSpaced('if (');
    writeCondition(condition, isNegated);
    put(')');
  }

  block(marker: Node, tail: Op): void {
    this.scopedArm(marker, tail, Braces.Optional);
  }

  private scopedArm(marker: Node, tail: Op, braces: Braces): void {
    openScope(ScopeKind.Block);
    this.bracedArm(marker, tail, braces);
    closeScope();
  }

  private bracedArm(marker: Node, tail: Op, braces: Braces): void {
    beginStatements(braces);
    this.arm(marker, tail);
    endStatements();
  }

  switchStatement(opener: Node): void {
    if (isMereBlock(opener)) {
      this.loopOnce(nextMarker(opener));
      return;
    }
    if (isEs100()) refuse(GlslProblem.Lacks, opener, Lack.Switches);
    putSpaced('switch (');
    writeValue(operand(opener, 0));
    put(')');
    const opening = openBraces();
    for (let arm = nextMarker(opener); opOf(arm) !== Op.End; arm = nextMarker(arm)) this.switchCase(arm);
    closeBraces(opening);
  }

  private loopOnce(arm: Node): void {
    if (isEs100()) {
      writeCountingHeader(1);
      this.bracedArm(arm, Op.Break, Braces.OfLoop);
      closeScope();
    } else {
      put('do');
      this.scopedArm(arm, Op.Break, Braces.Needed);
      putSpaced(' while (false);');
    }
  }

  private switchCase(arm: Node): void {
    for (let i = 0; i < operandCount(arm); i++) {
      startLine();
      putKeyword('case');
      writeValue(operand(arm, i));
      put(':');
    }
    if (opOf(arm) === Op.Default) {
      startLine();
      put('default:');
    }
    // The last case may run off its end, but a label needs a statement after it.
    const mayRunOff = isCompact() && opOf(nextMarker(arm)) === Op.End && statementAfter(arm) !== terminatorOf(arm);
    const tail = mayRunOff ? Op.Break : Op.None;
    // Cases share a scope.
    if (declaresAnything(arm)) this.scopedArm(arm, tail, Braces.Needed);
    else {
      indent();
      this.bracedArm(arm, tail, Braces.Absent);
      outdent();
    }
  }

  /** The header and the body are one scope. */
  loopStatement(loop: Node): void {
    const shape = shapeOfLoop(loop);
    let test = shape.test;
    if (isEs100() && (test === NONE || shape.initializer === NONE)) {
      // WebGL 1 takes only a counted loop, so this one gets a counter of its own, and its test stays in the body.
      if (shape.update !== NONE) refuse(GlslProblem.Lacks, loop, Lack.UncountedLoops);
      writeCountingHeader(1, repeats(loop) ? ' += 0' : '++');
      test = NONE;
    } else writeLoopHeader(shape);
    beginStatements(Braces.OfLoop);
    if (test !== NONE) this.arm(shape.onward, tailAfter(endOf(test), Op.Continue));
    this.arm(test !== NONE ? endOf(test) : loop, Op.Continue);
    this.arm(nextMarker(loop), Op.None, shape.update);
    endStatements();
    closeScope();
  }
}

/** Opens the scope of the loop. */
function writeLoopHeader(shape: LoopShape): void {
  const initializer = shape.initializer;
  const isFor = initializer !== NONE || shape.update !== NONE || isCompact();
  openScope(ScopeKind.Loop);
  putSpaced(isFor ? 'for (' : 'while (');
  if (initializer !== NONE) writeDeclarator(variableDeclaredBy(initializer), writeWhole, initialValueOf(initializer));
  if (isFor) putSpaced('; ');
  if (shape.test !== NONE) writeCondition(operand(shape.test, 0), shape.onward !== shape.test);
  else if (!isFor) put('true');
  if (isFor) putSpaced('; ');
  if (shape.update !== NONE) {
    noteOrigin(shape.update);
    writeAssignment(shape.update);
  } else if (initializer !== NONE) {
    // An idle counter needs a step all the same.
    writeValue(initializer);
    put('++');
  }
  put(')');
}
