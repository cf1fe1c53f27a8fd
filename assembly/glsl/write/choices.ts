// Finds the branches that only choose what one variable gets, and writes them as `?:`.

import { Precision, textPrecisionOf } from '../../analysis/text-precision';
import { endOf, nextMarker } from '../../ir/control-flow';
import { is, NONE, Node, operand, opOf, typeOf } from '../../ir/nodes';
import { isAggregate } from '../../ir/type-table';
import { Op, Trait } from '../../shared/ops';
import { isCompact, putSpaced } from '../../text/output';
import { statementAfter } from '../../text/plan/facts';
import { expressionHas } from '../../text/plan/plan';
import { hasPhi } from '../../text/plan/short-circuits';
import { declaresVariable } from '../../text/plan/stores';
import { writeValue } from './expressions';
import { Precedence } from './operators';

/** How many conditions one expression may chain. A person stops sooner, and chains only after the `:`. */
const LONGEST_CHAIN = 12;
const LONGEST_READABLE_CHAIN = 2;

/** The variable that the arms so far have set. */
let variable: Node = NONE;

/** The variable that each arm of an `If` sets, if they do nothing else. Otherwise `NONE`. */
export function variableChosenBy(branch: Node): Node {
  variable = NONE;
  return isChoice(branch, isCompact() ? LONGEST_CHAIN : LONGEST_READABLE_CHAIN) ? variable : NONE;
}

function isChoice(branch: Node, depth: i32): bool {
  if (opOf(branch) !== Op.If || depth === 0 || hasPhi(endOf(branch))) return false;
  return onlySets(branch, isCompact() ? depth - 1 : 0) && onlySets(nextMarker(branch), depth - 1);
}

function onlySets(arm: Node, depth: i32): bool {
  const statement = statementAfter(arm);
  if (opOf(statement) === Op.If)
    return opOf(statementAfter(endOf(statement))) === Op.Exit && isChoice(statement, depth);
  if (opOf(statement) !== Op.Store || declaresVariable(statement) || opOf(statementAfter(statement)) !== Op.Exit)
    return false;
  const pointer = operand(statement, 0);
  const value = operand(statement, 1);
  if (variable === NONE) variable = pointer;
  // WebGL has no `?:` for arrays and structs.
  if (pointer !== variable || is(pointer, Trait.Access) || isAggregate(typeOf(value))) return false;
  // A literal in the other arm would take a lower precision from this one.
  return textPrecisionOf(value) === Precision.None || textPrecisionOf(value) >= textPrecisionOf(variable);
}

/** For a choice, or for the store in one of its arms. */
export function choiceReads(statement: Node, local: Node): bool {
  const isStore = opOf(statement) === Op.Store;
  if (expressionHas(operand(statement, i32(isStore)), (node, wanted) => node === wanted, local)) return true;
  if (isStore) return false;
  return choiceReads(statementAfter(statement), local) || choiceReads(statementAfter(nextMarker(statement)), local);
}

/** The value of a choice, or of the store in one of its arms. */
export function writeChoice(statement: Node): void {
  if (opOf(statement) === Op.Store) {
    writeValue(operand(statement, 1));
    return;
  }
  writeValue(operand(statement, 0), Precedence.LogicalOr);
  putSpaced(' ? ');
  writeChoice(statementAfter(statement));
  putSpaced(' : ');
  writeChoice(statementAfter(nextMarker(statement)));
}
