// Finds the fewest arguments for the constructor of a vector or matrix, which takes its components in any grouping.
import { unsplat } from '../../ir/constant-values';
import { immediateOf, NONE, Node, operand, operandCount, typeOf } from '../../ir/nodes';
import { swizzleComponent } from '../../ir/vectors';
import { Op } from '../../shared/ops';
import { isMatrix, isVector, lanesOf } from '../../shared/types';
import { inlineOp } from '../../text/plan/facts';
import { isSameExpression } from '../../text/plan/stores';

/** An argument: a value, or some components of it. */
export class Run {
  /** How many components; 0 for the whole value. */
  lanes: i32 = 0;
  /** As in the immediate of a swizzle. */
  components: i32 = 0;

  constructor(readonly value: Node) {}
}

/** The arguments for a `Construct` or a `Splat`. */
export function runsOfConstructor(node: Node): Run[] {
  const runs: Run[] = [];
  const larger = isMatrix(typeOf(node)) ? matrixAround(node) : NONE;
  if (larger !== NONE) runs.push(new Run(larger));
  else addRuns(runs, node, 0, operandCount(node), !isMatrix(typeOf(node)));
  return runs;
}

/** For a range of operands. Opens the constructors among them, and with `joins` joins components of one vector. */
export function addRuns(runs: Run[], user: Node, from: i32, to: i32, joins: bool): void {
  for (let i = from; i < to; i++) {
    const part = operand(user, i);
    const op = inlineOp(part);
    const isSpelledOut = op === Op.Construct || (op === Op.Composite && unsplat(part) === part);
    if (isSpelledOut && (to - from > 1 || runs.length > 0)) addRuns(runs, part, 0, operandCount(part), joins);
    else if (op === Op.Swizzle || (op === Op.Extract && isVector(typeOf(operand(part, 0)))))
      addComponents(runs, part, joins);
    else runs.push(new Run(part));
  }
}

function addComponents(runs: Run[], part: Node, joins: bool): void {
  const vector = operand(part, 0);
  const last = runs.length - 1;
  if (!joins || last < 0 || runs[last].lanes === 0 || !isSameExpression(runs[last].value, vector))
    runs.push(new Run(vector));
  const run = runs[runs.length - 1];
  for (let lane = 0; lane < lanesOf(typeOf(part)); lane++)
    run.components |= swizzleComponent(part, lane) << (2 * run.lanes++);
}

/** The matrix whose upper left corner the columns are, as in `mat3(m)`, or `NONE`. */
function matrixAround(construct: Node): Node {
  let matrix = NONE;
  for (let i = 0; i < operandCount(construct); i++) {
    let column = operand(construct, i);
    if (inlineOp(column) === Op.Swizzle && takesLeadingComponents(column)) column = operand(column, 0);
    if (inlineOp(column) !== Op.Extract || immediateOf(column) !== i) return NONE;
    if (i === 0) matrix = operand(column, 0);
    if (!isSameExpression(matrix, operand(column, 0))) return NONE;
  }
  return isMatrix(typeOf(matrix)) ? matrix : NONE;
}

function takesLeadingComponents(swizzle: Node): bool {
  for (let lane = 0; lane < lanesOf(typeOf(swizzle)); lane++)
    if (swizzleComponent(swizzle, lane) !== lane) return false;
  return true;
}
