// Which numbers convert to which without being told to. GLSL 4.60, section 4.1.10, and its amendment in
// GL_EXT_shader_explicit_arithmetic_types.

import { Word } from '../../../../build/generated/glsl-words';
import { bitsOfEncoded } from '../../../ir/type-table';
import { isFloat, isSigned, scalarBytes, scalarOf, Type, vectorOf, withScalar } from '../../../shared/types';
import { isEncoded, laneCount } from '../carried-types';
import { isEnabled, isEs, isOpen, knowsVulkan } from '../dialect';
import { codeOfWord } from '../words';

/** By scalar type. A number converts only to one of a higher rank. */
const RANKS = memory.data<u8>([0, 0, 5, 6, 10, 9, 1, 2, 3, 4, 7, 8, 11]);

function rankOf(type: Type): i32 {
  return load<u8>(RANKS + scalarOf(type));
}

/** Only desktop GLSL does, and GLSL ES with numbers of other widths. */
export function convertsImplicitly(): bool {
  return !isEs || hasOtherWidths();
}

export function hasOtherWidths(): bool {
  return knowsVulkan() && isOpen(codeOfWord(Word.GlExtShaderExplicitArithmeticTypes));
}

export function isConvertible(from: Type, to: Type): bool {
  if (from === to) return true;
  if (!convertsImplicitly()) return false;
  if (isEncoded(from))
    return (
      isFloat(to) &&
      to === vectorOf(scalarOf(to), laneCount(from)) &&
      scalarBytes(to) > scalarBytes(bitsOfEncoded(from))
    );
  return (
    rankOf(from) > 0 &&
    rankOf(from) < rankOf(to) &&
    scalarBytes(from) <= scalarBytes(to) &&
    withScalar(from, scalarOf(to)) === to
  );
}

/** The scalar type that the operands of a binary operator convert to, or `Void`. */
export function commonScalar(a: Type, b: Type): Type {
  const scalar = scalarOf(rankOf(a) > rankOf(b) ? a : b);
  return max(scalarBytes(a), scalarBytes(b)) > scalarBytes(scalar) ? Type.Void : scalar;
}

/** For the choice among overloads: an exact match is best, then a promotion, and then the nearest rank. */
export function distanceBetween(from: Type, to: Type): i32 {
  if (from === to) return 0;
  const isPromotion = isFloat(from) ? scalarOf(to) === Type.F64 : scalarOf(to) === Type.I32 && scalarBytes(from) < 4;
  return isPromotion ? 1 : 1 + abs(rankOf(to) - rankOf(from));
}

/** The scalar of the same kind. */
export function in32Bits(type: Type): Type {
  return isFloat(type) ? Type.F32 : isSigned(type) ? Type.I32 : Type.U32;
}

export function changesOnlyWidth(from: Type, to: Type): bool {
  return (
    isFloat(from) === isFloat(to) &&
    min(scalarOf(from), scalarOf(to)) > Type.Bool &&
    scalarBytes(from) !== scalarBytes(to)
  );
}

/** The extension that a shader needs to compute in a scalar of 8 or 16 bits. */
export function extensionToComputeIn(scalar: Type): Word {
  if (scalar === Type.F16) return Word.GlExtShaderExplicitArithmeticTypesFloat16;
  return scalarBytes(scalar) === 1
    ? Word.GlExtShaderExplicitArithmeticTypesInt8
    : Word.GlExtShaderExplicitArithmeticTypesInt16;
}

/** Whether the extensions let the shader only keep such a scalar in memory. */
export function isOnlyStored(scalar: Type): bool {
  return (
    scalarBytes(scalar) < 4 &&
    !isEnabled(Word.GlExtShaderExplicitArithmeticTypes) &&
    !isEnabled(extensionToComputeIn(scalar))
  );
}
