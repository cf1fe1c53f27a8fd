// The values of numbers (WGSL, "Numeric Literals").

import { Extension } from '../../../../build/generated/wgsl-vocabulary';
import { wideConstant } from '../../../ir/constants';
import { componentValue, floatConstant } from '../../../ir/evaluate/expressions';
import { NONE } from '../../../ir/nodes';
import { isFloat, Type } from '../../../shared/types';
import { source } from '../../../support/source';
import { decimalValue } from '../../../text/decimal';
import { Message, reject } from '../errors';
import { Char } from '../parse/characters';
import { digitAt, endOfNumber, isFraction, isHex, isPoint, isSign, suffixType } from '../parse/numbers';
import { Node, starts, Value } from '../tree';
import { setConstant } from './facts';
import { requireExtension } from './module';

export function checkNumber(node: Node): void {
  const start = source.data + starts[node];
  const end = endOfNumber(start) - usize(suffixType !== Type.Void);
  const type = suffixType || (isFraction ? Type.AbstractFloat : Type.AbstractInt);
  if (!isHex && !isFraction && end - start > 1 && digitAt(start) === 0) reject(node, Message.LeadingZero);
  if (type === Type.F16) requireExtension(node, Extension.F16);

  let constant: Value;
  if (isFloat(type)) {
    const exact = isHex ? hexFloatValue(start + 2, end) : decimalValue(start, <i32>(end - start));
    constant = floatConstant(type, exact);
    if (isHex && constant !== NONE && componentValue(constant) !== exact)
      reject(node, Message.InexactLiteral, type, node);
  } else constant = isHex ? integerConstant(type, start + 2, end, 16) : integerConstant(type, start, end, 10);
  if (constant === NONE) reject(node, Message.LargeLiteral, node, type);
  setConstant(node, constant);
}

/** `NONE` if it is out of range. */
function integerConstant(type: Type, at: usize, end: usize, base: u64): Value {
  const largest: u64 = type === Type.AbstractInt ? i64.MAX_VALUE : type === Type.U32 ? u32.MAX_VALUE : i32.MAX_VALUE;
  let value: u64 = 0;
  for (; at < end; at++) {
    // Ten or sixteen times a number of 60 bits still fits 64.
    if (value >> 60) return NONE;
    value = value * base + digitAt(at);
  }
  return value > largest ? NONE : wideConstant(type, value);
}

/** More than any source has digits to make up for. */
const HUGE_EXPONENT = 1 << 27;

function hexFloatValue(at: usize, end: usize): f64 {
  let significand: u64 = 0;
  let scale = 0;
  for (let isPastPoint = false; at < end && (isPoint(at) || digitAt(at) < 16); at++) {
    if (isPoint(at)) isPastPoint = true;
    else {
      if (significand >> 60) scale += 4;
      else significand = significand * 16 + digitAt(at);
      if (isPastPoint) scale -= 4;
    }
  }
  const isNegative = load<u8>(++at) === Char.Minus;
  let exponent = 0;
  for (; at < end; at++) if (!isSign(at)) exponent = min(exponent * 10 + <i32>digitAt(at), HUGE_EXPONENT);
  return NativeMath.scalbn(<f64>significand, isNegative ? scale - exponent : scale + exponent);
}
