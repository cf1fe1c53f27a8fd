// WGSL evaluates whatever it can while the shader or pipeline is created, and there `x / 0` is an error, not a value.
// A `let` is never evaluated early, so binding one operand keeps an operation at run time, with its run-time meaning.
// An instruction is bound where it stands. A constant or an override takes a detour: a `let` at the function's top.

import { isPointer, pointeeOf } from '../../analysis/memory';
import { scalarValueOf } from '../../ir/constant-values';
import { nextAtModuleLevel, nextMarker } from '../../ir/control-flow';
import { is, NONE, Node, next, operand, operandCount, opOf, typeOf } from '../../ir/nodes';
import { countOf, lengthNodeOf } from '../../ir/type-table';
import { Op, Trait } from '../../shared/ops';
import { isFloat, isInteger, lanesOf, scalarOf, Type } from '../../shared/types';
import { SideTable } from '../../support/side-table';
import { factsOf } from '../../text/plan/facts';
import { sideOf } from '../../text/plan/short-circuits';

/** Why a node would be written as a const- or override-expression. */
const enum Early {
  No,
  ModuleLevel,
  /** An instruction whose operands are all early. */
  ByOperands,
}

export const NO_OPERAND = -1;

// The limits beyond which an early operand is an error. WGSL gives each with its operator or builtin.
const BITS_PER_WORD: f64 = 32;
const LARGEST_F16_EXPONENT: f64 = 16;
const LARGEST_F32_EXPONENT: f64 = 128;
const LARGEST_SUBGROUP: f64 = 128;

const earliness = new SideTable();
/** By instruction, one more than `detouredOperand`. */
const detours = new SideTable();

export function isEarly(node: Node): bool {
  return is(node, Trait.Constant) || earliness[node] !== Early.No;
}

/** The index of the module-level operand that an instruction must reach through a `let`, or `NO_OPERAND`. */
export function detouredOperand(node: Node): i32 {
  return detours[node] - 1;
}

export function findGuards(): void {
  earliness.clear();
  detours.clear();
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node)) {
    if (opOf(node) === Op.Function) guardFunction(node);
    else if (opOf(node) !== Op.Global) earliness[node] = Early.ModuleLevel;
  }
}

function guardFunction(fn: Node): void {
  for (let node = next(fn); node !== nextMarker(fn); node = next(node)) {
    const op = opOf(node);
    if (op === Op.Phi || ((op === Op.And || op === Op.Or) && typeOf(node) === Type.Bool)) {
      // `false && x` is early whatever `x` is.
      if (isEarly(sideOf(node, 0))) earliness[node] = Early.ByOperands;
    } else if (is(node, Trait.Pure | Trait.Subgroup)) guard(node);
  }
}

function guard(node: Node): void {
  let earlyCount = 0;
  for (let i = 0; i < operandCount(node); i++) earlyCount += i32(isEarly(operand(node, i)));
  if (earlyCount === 0) return;
  let index = suspectOperand(node);
  if (index === NO_OPERAND) {
    if (earlyCount < operandCount(node) || !is(node, Trait.Pure)) return;
    if (cannotFail(node)) {
      earliness[node] = Early.ByOperands;
      return;
    }
    index = firstVariableOperand(node);
  }
  const value = operand(node, index);
  if (earliness[value] === Early.ByOperands) factsOf(value).isNamed = true;
  else detours[node] = index + 1;
}

/** The first that is no constant, or else the first. */
function firstVariableOperand(node: Node): i32 {
  for (let i = 0; i < operandCount(node); i++) if (!is(operand(node, i), Trait.Constant)) return i;
  return 0;
}

function cannotFail(node: Node): bool {
  const type = typeOf(node);
  switch (opOf(node)) {
    case Op.Convert:
      return scalarOf(type) !== Type.F16 && !(isInteger(type) && isFloat(typeOf(operand(node, 0))));
    case Op.Negate:
      return isFloat(type);
    case Op.Index:
    case Op.Select:
    case Op.And:
    case Op.Or:
    case Op.Xor:
    case Op.Not:
    case Op.Min:
    case Op.Max:
      return true;
    default:
      return is(node, Trait.Shuffle | Trait.Comparison);
  }
}

/** The early operand that may be an error whatever the others are. */
function suspectOperand(node: Node): i32 {
  const last = operandCount(node) - 1;
  switch (opOf(node)) {
    case Op.Div:
    case Op.Rem:
      return isInteger(typeOf(node)) ? suspectUnless(node, 1, 1, (divisor) => divisor !== 0) : NO_OPERAND;
    case Op.ShiftLeft:
    case Op.ShiftRight:
      return suspectUnless(node, 1, 1, (count) => count < BITS_PER_WORD);
    case Op.Element:
    case Op.Index:
      return suspectUnless(node, 1, 1, (index, _, user) => index >= 0 && index < assuredLength(operand(user, 0)));
    case Op.Clamp:
      return suspectUnless(node, 1, 2, (low, high) => low <= high);
    case Op.Smoothstep:
      return suspectUnless(node, 0, 1, (low, high) => low !== high);
    case Op.ExtractBits:
    case Op.InsertBits:
      return suspectUnless(node, last - 1, last, (offset, count) => offset + count <= BITS_PER_WORD);
    case Op.Ldexp:
      return suspectUnless(node, 1, 1, (exponent, _, user) => exponent <= largestExponentOf(typeOf(user)));
    case Op.SubgroupShuffle:
    case Op.SubgroupShuffleXor:
    case Op.SubgroupShuffleUp:
    case Op.SubgroupShuffleDown:
      return suspectUnless(node, 1, 1, (lane) => lane >= 0 && lane < LARGEST_SUBGROUP);
    default:
      return NO_OPERAND;
  }
}

/** `first`, if it and `second` are early, unless they are constants whose every lane is fine. */
function suspectUnless(node: Node, first: i32, second: i32, isFine: (a: f64, b: f64, user: Node) => bool): i32 {
  const a = operand(node, first);
  const b = operand(node, second);
  if (!isEarly(a) || !isEarly(b)) return NO_OPERAND;
  if (!is(a, Trait.Constant) || !is(b, Trait.Constant)) return first;
  for (let lane = 0; lane < lanesOf(typeOf(a)); lane++)
    if (!isFine(valueInLane(a, lane), valueInLane(b, lane), node)) return first;
  return NO_OPERAND;
}

/** An undefined value is written as zero. */
function valueInLane(constant: Node, lane: i32): f64 {
  const scalar = opOf(constant) === Op.Composite ? operand(constant, lane) : constant;
  return opOf(scalar) === Op.Const ? scalarValueOf(scalar) : 0;
}

function largestExponentOf(type: Type): f64 {
  return scalarOf(type) === Type.F16 ? LARGEST_F16_EXPONENT : LARGEST_F32_EXPONENT;
}

/** How many elements of a composite, or of what a pointer points to, no compiler can call out of range. */
function assuredLength(whole: Node): f64 {
  const type = isPointer(whole) ? pointeeOf(whole) : typeOf(whole);
  if (lengthNodeOf(type) !== NONE) return 1;
  return countOf(type) > 0 ? <f64>countOf(type) : Infinity;
}
