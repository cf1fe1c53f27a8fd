// The instructions of SPIR-V that operations.table gives.

import { Op } from '../../build/generated/ops';
import { CODES, CODES_PER_OP, IS_EXTENDED } from '../../build/generated/spirv-spellings';
import { numberKindOf, Type } from '../shared/types';

/** For a first operand of this type, or 0. */
export function spirvCodeFor(op: Op, type: Type): i32 {
  return isDefined(WEB_ONLY) ? 0 : CODES[op * CODES_PER_OP + numberKindOf(type)];
}

/** Whether that is one of `GLSL.std.450`. */
export function isExtendedInSpirv(op: Op): bool {
  return isDefined(WEB_ONLY) ? false : IS_EXTENDED[op];
}
