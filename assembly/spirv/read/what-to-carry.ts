// Where SPIR-V is to be written, an instruction of a family that the IR has is carried through all the same if the IR lacks
// this form of it, or could only spell it out in several.

import { is } from '../../ir/nodes';
import { Trait } from '../../shared/ops';
import { Spv, Std450 } from '../../shared/spirv-grammar';
import { scalarBytes } from '../../shared/types';
import { isPlainAtomic, isPlainBarrier } from './atomics';
import { isBetween, length, opcode, word } from './binary';
import { involvesCarriedType } from './carry';
import { entityAt } from './entities';
import { isPlainImageAccess } from './images';
import { isNonSemantic } from './outline';
import { isPlainInSubgroup } from './subgroups';
import { declaredTypeOf, typeAt } from './values';

/** Of the instruction in hand. */
export function isBetterCarried(): bool {
  if (opcode === Spv.ExtInst) return !isNonSemantic() && (isExtendedCarried(word(4)) || involvesCarriedType());
  if (isBetween(Spv.ImageSampleImplicitLod, Spv.ImageQuerySamples))
    return opcode !== Spv.Image && !isPlainImageAccess();
  if (isBetween(Spv.AtomicLoad, Spv.AtomicXor)) return !isPlainAtomic();
  if (isBetween(Spv.ControlBarrier, Spv.MemoryBarrier)) return !isPlainBarrier();
  if (isBetween(Spv.GroupNonUniformElect, Spv.GroupNonUniformQuadSwap))
    return !isPlainInSubgroup() || involvesCarriedType();
  const computes = isBetween(Spv.VectorExtractDynamic, Spv.FwidthCoarse) || opcode === Spv.CopyLogical;
  if (!computes || opcode === Spv.CopyObject || opcode === Spv.SampledImage) return false;
  return involvesCarriedType() || wouldBeSpelledOut();
}

function wouldBeSpelledOut(): bool {
  if (opcode === Spv.BitCount) return !hasWords(3);
  if (isBetween(Spv.IAddCarry, Spv.SMulExtended)) return true;
  const isSeveral =
    opcode === Spv.SMod ||
    opcode === Spv.FOrdNotEqual ||
    opcode === Spv.FUnordEqual ||
    opcode === Spv.VectorInsertDynamic;
  return isSeveral && !areConstants(3);
}

function isExtendedCarried(code: Std450): bool {
  if (code >= Std450.NMin && code <= Std450.NClamp) return !areConstants(5);
  const interpolates = code >= Std450.InterpolateAtCentroid && code <= Std450.InterpolateAtOffset;
  return interpolates || code === Std450.PackDouble2x32 || code === Std450.UnpackDouble2x32;
}

/** Whether an operand and the result both have components of 32 bits. */
function hasWords(index: i32): bool {
  const entity = entityAt(index);
  return entity.at !== 0 && scalarBytes(declaredTypeOf(entity).type) === 4 && scalarBytes(typeAt(1).type) === 4;
}

/** What is spelled out then folds. */
function areConstants(first: i32): bool {
  for (let i = first; i < length; i++) if (!is(entityAt(i).value, Trait.Constant)) return false;
  return true;
}
