// Walks function bodies and arranges their branches; a language spells the statements. An arm is written with its
// `tail`: the jump that running off its end amounts to, which it therefore leaves unsaid.

import { endOf, lastPhiOf, nextMarker, terminatorOf } from '../ir/control-flow';
import { is, NONE, Node, next, operand, operandCount, opOf, targetOf } from '../ir/nodes';
import { Op, Trait } from '../shared/ops';
import { identifierOf } from './identifiers';
import { mention, noteOrigin, put, putGap, putSpaced, startLine } from './output';
import { statementAfter } from './plan/facts';
import { hasPhi } from './plan/short-circuits';

/** Whether the statement is a terminator that needs no text. */
export function isUnsaid(node: Node, tail: Op): bool {
  const op = opOf(node);
  if (op === Op.Exit || op === Op.Repeat || op === tail) return operandCount(node) === 0;
  return op === Op.Unreachable;
}

/** What running off the end of an `If` amounts to. */
export function tailAfter(end: Node, outerTail: Op): Op {
  return endsAfter(end, outerTail) ? outerTail : Op.None;
}

/** Whether nothing more is written of the arm after this node. */
function endsAfter(node: Node, tail: Op): bool {
  return isUnsaid(statementAfter(node), tail);
}

function jumpsAway(arm: Node, tail: Op): bool {
  return !isUnsaid(terminatorOf(arm), tail);
}

/** Starts the line of a terminator. The language adds its value, if it has one, and the semicolon. */
export function putJump(terminator: Node): void {
  const op = opOf(terminator);
  startLine();
  noteOrigin(terminator);
  if (op === Op.Exit) {
    mention(identifierOf(lastPhiOf(targetOf(terminator))));
    putSpaced(' = ');
  } else {
    put(op === Op.Return ? 'return' : op === Op.Break ? 'break' : 'continue');
    if (operandCount(terminator) > 0) putGap();
  }
}

export abstract class ControlFlowWriter {
  /** One without a block, from the start of its line. */
  abstract statement(node: Node): void;
  /** One that has to be said. See `putJump`. */
  abstract terminator(node: Node): void;
  /** `&&` or `||` whose right side takes statements, from the start of its line. */
  abstract longShortCircuit(phi: Node): void;
  /** `if` and its condition, or the opposite of that. */
  abstract ifHeader(condition: Node, isNegated: bool): void;
  abstract switchStatement(opener: Node): void;
  abstract loopStatement(loop: Node): void;
  /** An arm with its braces and its scope. */
  abstract block(marker: Node, tail: Op): void;

  /** Whether the other arm has to keep its `else`, though this one always jumps away. */
  needsElseAfter(_arm: Node): bool {
    return false;
  }

  /** Writes the statements that follow a node in its arm, up to `stop` if there is one. */
  arm(marker: Node, tail: Op, stop: Node = NONE): void {
    for (let node = statementAfter(marker); node !== stop; node = statementAfter(node)) {
      if (is(node, Trait.Terminator)) {
        if (!isUnsaid(node, tail)) this.terminator(node);
        return;
      }
      if (is(node, Trait.Opens)) node = this.construct(node, tail);
      else this.statement(node);
    }
  }

  /** Returns its last node. */
  construct(opener: Node, outerTail: Op): Node {
    const end = endOf(opener);
    if (hasPhi(end)) {
      this.longShortCircuit(next(end));
      return next(end);
    }
    startLine();
    noteOrigin(opener);
    if (opOf(opener) === Op.If) this.conditional(opener, tailAfter(end, outerTail));
    else if (opOf(opener) === Op.Switch) this.switchStatement(opener);
    else this.loopStatement(opener);
    return end;
  }

  /** An `if`, and the chain of `else if` that follows it. */
  private conditional(branch: Node, tail: Op): void {
    for (let isChained = false; ; isChained = true) {
      const otherwise = nextMarker(branch);
      // `if c { ... } else { break; }` reads better as `if !c { break; }` and the rest.
      const isGuard = !isChained && statementAfter(otherwise) === terminatorOf(otherwise) && !jumpsAway(branch, tail);
      const isSwapped = !endsAfter(otherwise, tail) && (endsAfter(branch, tail) || isGuard);
      const first = isSwapped ? otherwise : branch;
      const second = isSwapped ? branch : otherwise;

      this.ifHeader(operand(branch, 0), isSwapped);
      this.block(first, tail);
      if (endsAfter(second, tail)) return;
      // After an arm that jumps away, the other needs no block.
      if (!isChained && jumpsAway(first, tail) && !this.needsElseAfter(first)) {
        this.arm(second, tail);
        return;
      }
      putSpaced(' else');
      branch = statementAfter(second);
      if (opOf(branch) !== Op.If || hasPhi(endOf(branch)) || !endsAfter(endOf(branch), tail)) {
        this.block(second, tail);
        return;
      }
      put(' ');
      noteOrigin(branch);
    }
  }
}
