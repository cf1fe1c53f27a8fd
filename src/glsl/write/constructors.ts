// Constructors of vectors and matrices, which take their components in any grouping and of any type.
import { Op } from '../../../assembly/shared/ops';
import { isMatrix, isVector, lanesOf, scalarOf, type Type } from '../../../assembly/shared/types';
import { unsplat } from '../../ir/constants';
import { NO_NODE, type NodeId, swizzleLane } from '../../ir/node';
import { isSame } from '../../text/plan/stores';
import type { ExpressionWriter } from './expressions';
import { Precedence } from './operators';

/** A value, or with `letters` a swizzle of it. */
interface Run {
  value: NodeId;
  letters: string;
}

export const COMPONENTS = 'xyzw';

/** Those of an `Extract` from a vector, or of a `Swizzle`. */
export function lettersOf({ module }: ExpressionWriter, node: NodeId): string {
  let letters = '';
  for (let lane = 0; lane < lanesOf(module.type(node)); lane++) {
    letters += COMPONENTS[swizzleLane(module.immediate(node), lane)];
  }
  return letters;
}

/** The parts as one value of the type, without a constructor if they are that already. */
export function writeGathered(writer: ExpressionWriter, type: Type, parts: readonly NodeId[]): void {
  const runs = runsOf(writer, parts);
  const isPlain = runs.length === 1 && scalarOf(writer.module.type(runs[0].value)) === scalarOf(type);
  if (!isPlain) writeCall(writer, type, runs);
  else if (runs[0].letters) writeRun(writer, runs[0]);
  else writer.value(runs[0].value);
}

export function writeConstructor(writer: ExpressionWriter, node: NodeId): void {
  const { module } = writer;
  const type = module.type(node);
  const parts = module.operands(node);
  const larger = isMatrix(type) && matrixAround(writer, parts);
  if (larger) writeCall(writer, type, [{ value: larger, letters: '' }]);
  else writeCall(writer, type, runsOf(writer, parts, !isMatrix(type)));
}

function writeCall(writer: ExpressionWriter, type: Type, runs: readonly Run[]): void {
  const { out } = writer;
  writer.types.write(type);
  runs.forEach((run, i) => {
    out.spaced(i === 0 ? '(' : ', ');
    if (run.letters) writeRun(writer, run);
    else if (writer.isConstant(run.value)) writer.constants.write(run.value, isAlike(writer, run.value, type));
    else writer.value(out.compact ? unconverted(writer, run.value, type) : run.value);
  });
  out.text(')');
}

const isAlike = ({ module }: ExpressionWriter, part: NodeId, type: Type): boolean =>
  scalarOf(module.type(part)) === scalarOf(type);

function unconverted(writer: ExpressionWriter, part: NodeId, type: Type): NodeId {
  const isImplied = writer.inlineOp(part) === Op.Convert && isAlike(writer, part, type);
  return isImplied ? writer.module.operand(part, 0) : part;
}

function writeRun(writer: ExpressionWriter, { value, letters }: Run): void {
  const isWhole = letters === COMPONENTS.slice(0, lanesOf(writer.module.type(value)));
  writer.value(value, isWhole ? Precedence.Conditional : Precedence.Postfix);
  if (!isWhole) writer.out.text(`.${letters}`);
}

/** Opens the constructors among the parts, and joins neighbouring components of one vector. */
function runsOf(writer: ExpressionWriter, parts: readonly NodeId[], joins = true, runs: Run[] = []): Run[] {
  const { module } = writer;
  for (const part of parts) {
    const op = writer.inlineOp(part);
    const isSpelledOut = op === Op.Construct || (op === Op.Composite && unsplat(module, part) === part);
    const isComponents = op === Op.Swizzle || (op === Op.Extract && isVector(module.type(module.operand(part, 0))));
    const last = runs.at(-1);
    if (isSpelledOut && (parts.length > 1 || runs.length > 0)) {
      runsOf(writer, module.operands(part), joins, runs);
    } else if (!isComponents) {
      runs.push({ value: part, letters: '' });
    } else if (joins && last?.letters && isSame(writer.plan, last.value, module.operand(part, 0))) {
      last.letters += lettersOf(writer, part);
    } else {
      runs.push({ value: module.operand(part, 0), letters: lettersOf(writer, part) });
    }
  }
  return runs;
}

/** The matrix whose upper left corner the columns are, as in `mat3(m)`. */
function matrixAround(writer: ExpressionWriter, columns: readonly NodeId[]): NodeId {
  const { module } = writer;
  let matrix = NO_NODE;
  const isCorner = columns.every((column, i) => {
    const isCut = writer.inlineOp(column) === Op.Swizzle && COMPONENTS.startsWith(lettersOf(writer, column));
    const whole = isCut ? module.operand(column, 0) : column;
    if (writer.inlineOp(whole) !== Op.Extract || module.immediate(whole) !== i) return false;
    matrix ||= module.operand(whole, 0);
    return isSame(writer.plan, matrix, module.operand(whole, 0));
  });
  return isCorner && isMatrix(module.type(matrix)) ? matrix : NO_NODE;
}
