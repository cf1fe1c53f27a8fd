import { Fault } from '../../assembly/shared/faults';
import type { Breach } from '../core/binding';
import { OP_NAMES } from '../ir/enum-names';

/** What the verifier has against a node. */
const FAULT_MESSAGES: Record<Fault, string> = {
  [Fault.None]: 'is sound',
  [Fault.BrokenList]: 'breaks the list of nodes',
  [Fault.BrokenUseList]: 'disagrees with a use list',
  [Fault.Misplaced]: 'may not stand there',
  [Fault.MissingTerminator]: 'follows an arm that has no terminator',
  [Fault.MissingArm]: 'has the wrong arms',
  [Fault.WrongTarget]: 'does not jump to the innermost construct of its kind',
  [Fault.LeavesContinuing]: 'jumps out of a continuing part',
  [Fault.WrongReachability]: 'disagrees with the jumps about whether its block is reached',
  [Fault.WrongOperandCount]: 'has the wrong number of operands',
  [Fault.OperandNotVisible]: 'uses a value that is not visible there',
  [Fault.PhiMismatch]: 'does not fit the phis of its target',
  [Fault.WrongType]: 'has the wrong types',
  [Fault.StaleAnalysis]: 'has a stale analysis',
};

export const explainBreach = ({ fault, op, name, functionName }: Breach): string =>
  `${OP_NAMES[op]}${name && ` %${name}`}${functionName && ` in @${functionName}`} ${FAULT_MESSAGES[fault]}`;
