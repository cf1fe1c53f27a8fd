// The precision that GLSL gives each value's text. An operation has that of its most precise operand, and a literal
// has none (GLSL ES 3.00, section 4.5.2). That need not be the precision that the IR records for it.

import { flagsOf, immediateOf, is, NONE, Node, next, operand, operandCount, opOf, typeOf } from '../ir/nodes';
import { elementOf, kindOf, memberPrecision } from '../ir/type-table';
import { Op, Trait } from '../shared/ops';
import { Flag } from '../shared/stream';
import { isFloat, isInteger, Kind, scalarOf, Type } from '../shared/types';
import { SideTable } from '../support/side-table';
import { pointeeOf } from './memory';

export const enum Precision {
  /** Of a bool, a struct or a literal. */
  None,
  Low,
  Medium,
  High,
}

const precisions = new SideTable();

export function precisionIn(flags: Flag): Precision {
  if (flags & Flag.Lowp) return Precision.Low;
  return flags & Flag.Mediump ? Precision.Medium : Precision.High;
}

/** One sweep of the module. */
export function derivePrecisions(): void {
  for (let node = next(NONE); node !== NONE; node = next(node)) derivePrecision(node);
}

/** Works out a node's from those of its operands, which must have theirs. */
export function derivePrecision(node: Node): void {
  precisions[node] = takesPrecision(typeOf(node)) ? derived(node) : Precision.None;
}

export function textPrecisionOf(node: Node): Precision {
  if (!is(node, Trait.Constant)) return precisions[node];
  // A constant array is declared.
  return typeOf(node) >= Type.FirstInTable && takesPrecision(typeOf(node)) ? Precision.High : Precision.None;
}

export function setTextPrecision(node: Node, precision: Precision): void {
  precisions[node] = precision;
}

/** Whether its value is worked out from its operands, and not merely fetched. */
export function isOperation(node: Node): bool {
  return is(node, Trait.Shuffle | Trait.Calculates | Trait.ByComponent | Trait.Texture) || opOf(node) === Op.Index;
}

/** Whether the result depends on the precision that the operands give the operation. */
export function computesAtPrecision(node: Node): bool {
  if (!is(node, Trait.Calculates) || is(node, Trait.Packing) || operandCount(node) === 0) return false;
  const from = typeOf(operand(node, 0));
  if (opOf(node) === Op.Bitcast) return !isFloat(from) && !isFloat(typeOf(node));
  return scalarOf(from) !== Type.Bool && (scalarOf(typeOf(node)) !== Type.Bool || is(node, Trait.Comparison));
}

/** How many leading operands have a say in the precision of the result. */
export function operandsThatCount(node: Node): i32 {
  const op = opOf(node);
  if (op === Op.Select) return 2;
  const takesFirst = !isOperation(node) || op === Op.Index || op === Op.ShiftLeft || op === Op.ShiftRight;
  return takesFirst || is(node, Trait.Texture) ? min(operandCount(node), 1) : operandCount(node);
}

export function highestOperandPrecision(node: Node): Precision {
  let highest = Precision.None;
  for (let i = operandsThatCount(node) - 1; i >= 0; i--) highest = max(highest, textPrecisionOf(operand(node, i)));
  return highest;
}

function takesPrecision(type: Type): bool {
  while (type >= Type.FirstInTable && kindOf(type) !== Kind.Struct) type = elementOf(type);
  return isFloat(type) || isInteger(type);
}

function derived(node: Node): Precision {
  const op = opOf(node);
  if (is(node, Trait.Declaration) || op === Op.Local) return precisionIn(flagsOf(node));
  if (op === Op.Member || op === Op.Extract) {
    const whole = op === Op.Member ? pointeeOf(operand(node, 0)) : typeOf(operand(node, 0));
    if (kindOf(whole) === Kind.Struct) return precisionIn(memberPrecision(whole, immediateOf(node)));
  }
  // Section 8 declares these builtins with a precision for their result.
  if (op === Op.Unpack2x16float) return Precision.Medium;
  const isSize = op === Op.TextureDimensions || op === Op.TextureNumLayers;
  if (isSize || is(node, Trait.Packing) || (op === Op.Bitcast && !computesAtPrecision(node))) return Precision.High;
  return highestOperandPrecision(node);
}
