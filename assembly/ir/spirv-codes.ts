// The instructions of SPIR-V that operations.table gives.

import { Op } from '../../build/generated/ops';
import { CODES, CODES_PER_OP, IS_EXTENDED } from '../../build/generated/spirv-spellings';
import { Spv } from '../shared/spirv-grammar';
import { isInteger, isSigned, numberKindOf, scalarBytes, Type } from '../shared/types';

/** For a first operand of this type, or 0. */
export function spirvCodeFor(op: Op, type: Type): i32 {
  return isDefined(WEB_ONLY) ? 0 : CODES[op * CODES_PER_OP + numberKindOf(type)];
}

/** Whether that is one of `GLSL.std.450`. */
export function isExtendedInSpirv(op: Op): bool {
  return isDefined(WEB_ONLY) ? false : IS_EXTENDED[op];
}

/** Between two kinds of number, by component. Whatever is no integer is a float, so that it may be a carried one. */
export function conversionFor(from: Type, to: Type): Spv {
  if (!isInteger(from)) return !isInteger(to) ? Spv.FConvert : isSigned(to) ? Spv.ConvertFToS : Spv.ConvertFToU;
  if (!isInteger(to)) return isSigned(from) ? Spv.ConvertSToF : Spv.ConvertUToF;
  if (scalarBytes(from) === scalarBytes(to)) return Spv.Bitcast;
  // Only `SConvert` may give a signed integer, and either will do to cut one short.
  return isSigned(scalarBytes(to) < scalarBytes(from) ? to : from) ? Spv.SConvert : Spv.UConvert;
}
