// GLSL has no way to state the precision of an operation: it is that of the most precise operand, and a literal has
// none. Once variables have become values, that may no longer be the precision that the IR records. Holding an operand
// in a variable puts it right, and also keeps an operation on constants, which might fail to compile, at run time.

import { findConstantIndices, isInConstantIndex } from '../analysis/constant-indices';
import {
  computesAtPrecision,
  derivePrecision,
  highestOperandPrecision,
  isOperation,
  operandsThatCount,
  Precision,
  precisionIn,
  setTextPrecision,
  textPrecisionOf,
} from '../analysis/text-precision';
import { after, before, loaded, useFlags, variable } from '../ir/builder';
import { nextMarker } from '../ir/control-flow';
import { replaceUses } from '../ir/edit';
import { valueOfScalar } from '../ir/evaluate/values';
import {
  flagsOf,
  is,
  NONE,
  Node,
  nameOf,
  next,
  operand,
  operandCount,
  opOf,
  setName,
  setOperand,
  typeOf,
} from '../ir/nodes';
import { Op, Trait } from '../shared/ops';
import { Flag } from '../shared/stream';
import { Type } from '../shared/types';
import { NO_NAME } from '../support/names';
import { SideTable } from '../support/side-table';

/** `lowp` holds the multiples of 1/256 between -2 and 2 (GLSL ES 3.00, section 4.5.1). */
const LOWP_LIMIT: f64 = 2;
const LOWP_STEPS: f64 = 256;

/** By value: the precision at which it is held for all its users, as the variable that the source gave it was. */
const raised = new SideTable();
/** By value and precision: the copy made for one user, which others in its block can share. */
const copies = new SideTable();
/** By the load of a variable that holds a value, that value's name. */
const heldNames = new SideTable();

export function keepPrecision(): bool {
  findConstantIndices();
  raised.clear();
  heldNames.clear();
  if (!sweep(chooseValueToRaise)) return false;
  sweep(holdValues);
  return true;
}

/** `visit` gets each node with the precision that its operands fail to give it, if any. Returns whether there was one. */
function sweep(visit: (node: Node, wanted: Precision) => void): bool {
  let isAnyWrong = false;
  for (let node = next(NONE), functionEnd = NONE, following = NONE; node !== NONE; node = following) {
    following = next(node);
    if (opOf(node) === Op.Function) functionEnd = nextMarker(node);
    else if (node === functionEnd) functionEnd = NONE;
    derivePrecision(node);
    // No variable can stand outside a function, or in an index of GLSL ES 1.00.
    if (functionEnd === NONE || isInConstantIndex(node)) continue;
    const wanted = missingPrecision(node);
    if (wanted !== Precision.None) {
      isAnyWrong = true;
      if (!is(node, Trait.Comparison)) setTextPrecision(node, wanted);
    }
    visit(node, wanted);
  }
  return isAnyWrong;
}

function missingPrecision(node: Node): Precision {
  if (!isOperation(node)) return Precision.None;
  const wanted = precisionIn(flagsOf(node));
  const written = textPrecisionOf(node);
  const isWrong = computesAtPrecision(node)
    ? highestOperandPrecision(node) !== wanted
    : written !== Precision.None && written < wanted && narrowsLiteral(node);
  return isWrong ? wanted : Precision.None;
}

/** In `vec2(x, 1e6)`, the literal takes the precision of `x`. */
function narrowsLiteral(node: Node): bool {
  if (opOf(node) !== Op.Construct && opOf(node) !== Op.Select) return false;
  for (let i = 0; i < operandsThatCount(node); i++)
    if (textPrecisionOf(operand(node, i)) === Precision.None && !fitsAnyPrecision(operand(node, i))) return true;
  return false;
}

function fitsAnyPrecision(value: Node): bool {
  if (opOf(value) === Op.Const) {
    const number = valueOfScalar(value);
    return abs(number) < LOWP_LIMIT && floor(number * LOWP_STEPS) === number * LOWP_STEPS;
  }
  if (!is(value, Trait.Constant)) return false;
  for (let i = 0; i < operandCount(value); i++) if (!fitsAnyPrecision(operand(value, i))) return false;
  return true;
}

/** `NONE` if one is precise enough already. A constant is the last choice. */
function operandToRaise(node: Node, wanted: Precision): Node {
  if (highestOperandPrecision(node) >= wanted) return NONE;
  for (let i = 0; i < operandsThatCount(node); i++) if (!is(operand(node, i), Trait.Constant)) return operand(node, i);
  return operand(node, 0);
}

/** A result that is held once, where it is made, saves a copy at each of its users. */
function chooseValueToRaise(node: Node, wanted: Precision): void {
  if (wanted === Precision.None) return;
  let source = operandToRaise(node, wanted);
  while (opOf(source) === Op.Extract || opOf(source) === Op.Swizzle) source = operand(source, 0);
  if ((isOperation(source) || opOf(source) === Op.Call) && typeOf(source) < Type.FirstInTable)
    raised[source] = max(raised[source], wanted);
}

function holdValues(node: Node, wanted: Precision): void {
  if (is(node, Trait.Marker)) copies.clear();
  if (wanted !== Precision.None) holdOperands(node, wanted);
  if (raised[node] <= textPrecisionOf(node)) return;
  after(node);
  const load = hold(node, raised[node]);
  const local = operand(load, 0);
  replaceUses(node, load);
  // The one use that stays is the variable's, and the name has gone to that already.
  setOperand(local, 0, node);
  setName(load, NO_NAME);
}

function holdOperands(node: Node, wanted: Precision): void {
  const toRaise = operandToRaise(node, wanted);
  before(node);
  for (let i = operandsThatCount(node) - 1; i >= 0; i--) {
    const value = operand(node, i);
    if (value !== toRaise && textPrecisionOf(value) <= wanted) continue;
    const key = value * (Precision.High + 1) + wanted;
    if (copies[key] === NONE) copies[key] = hold(value, wanted);
    setOperand(node, i, copies[key]);
  }
}

/** Puts a value in a new variable at the cursor, and gives the load of that. */
function hold(value: Node, precision: Precision): Node {
  useFlags(precision === Precision.Low ? Flag.Lowp : precision === Precision.Medium ? Flag.Mediump : Flag.None);
  const local = variable(value);
  const load = loaded(local);
  heldNames[load] = nameOf(value) || heldNames[value];
  setName(local, heldNames[load]);
  setTextPrecision(load, precision);
  return load;
}
