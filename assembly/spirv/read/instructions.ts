// Reads one instruction that is no part of the control flow.

import { emit, loaded } from '../../ir/builder';
import { Shape, shapeOf } from '../../ir/carried-shapes';
import { undefOf } from '../../ir/constants';
import { Op } from '../../shared/ops';
import { Spv } from '../../shared/spirv-grammar';
import { Type } from '../../shared/types';
import { compute, computeExtended } from './arithmetic';
import { readAtomic, readBarrier } from './atomics';
import { isBetween, length, opcode } from './binary';
import { readCall } from './calls';
import { carry, carryExtended } from './carry';
import { entityAt, entityOf, peekAt } from './entities';
import { readImageAccess } from './images';
import { arrayLength, readCopyMemory, readLoad, readStore, readVariable } from './memory';
import { isNonSemantic } from './outline';
import { asDecorated, copyReference, readAccessChain, referenceAt } from './references';
import { computeInSubgroup, computeVote } from './subgroups';
import { takesEverything } from './support';
import { define, defineReference, resultType, stampFor, valueAt } from './values';
import { isBetterCarried } from './what-to-carry';

export function readInstruction(): void {
  if (takesEverything() && isBetterCarried()) {
    carryInstruction();
    return;
  }
  switch (opcode) {
    case Spv.Store:
      readStore();
      break;
    case Spv.Nop:
    case Spv.Line:
    case Spv.NoLine:
      break;
    case Spv.CopyMemory:
      readCopyMemory();
      break;
    case Spv.ControlBarrier:
    case Spv.MemoryBarrier:
      readBarrier();
      break;
    case Spv.DemoteToHelperInvocation:
      emit(Op.Discard, Type.Void);
      break;
    case Spv.AtomicStore:
      readAtomic();
      break;
    case Spv.ImageWrite:
      readImageAccess();
      break;
    default:
      if (length < 3) {
        carryInstruction();
        break;
      }
      stampFor(peekAt(2));
      readResult();
  }
}

function carryInstruction(): void {
  stampFor(shapeOf(opcode) & Shape.HasResult || opcode === Spv.ExtInst ? peekAt(2) : entityOf(0));
  if (opcode === Spv.ExtInst) carryExtended();
  else carry();
}

/** An instruction that has a type and a result. */
function readResult(): void {
  switch (opcode) {
    case Spv.Load:
      readLoad();
      break;
    case Spv.AccessChain:
    case Spv.InBoundsAccessChain:
    case Spv.PtrAccessChain:
    case Spv.InBoundsPtrAccessChain:
      readAccessChain();
      break;
    case Spv.Variable:
      readVariable();
      break;
    case Spv.ExtInst:
      if (!isNonSemantic()) define(computeExtended());
      break;
    case Spv.FunctionCall:
      readCall();
      break;
    case Spv.Phi:
      define(loaded(entityAt(2).phiVariable));
      break;
    case Spv.CopyObject:
      if (entityAt(3).reference !== null) copyReference();
      else define(valueAt(3));
      break;
    case Spv.SampledImage:
      defineReference(asDecorated(referenceAt(3)), asDecorated(referenceAt(4)));
      break;
    case Spv.Image:
      defineReference(asDecorated(referenceAt(3)));
      break;
    case Spv.ArrayLength:
      define(arrayLength());
      break;
    case Spv.Undef:
      define(undefOf(resultType()));
      break;
    default:
      if (isBetween(Spv.ImageSampleImplicitLod, Spv.ImageQuerySamples)) readImageAccess();
      else if (isBetween(Spv.VectorExtractDynamic, Spv.FwidthCoarse) || opcode === Spv.CopyLogical)
        define(compute(opcode, 3));
      else if (isBetween(Spv.AtomicLoad, Spv.AtomicXor)) readAtomic();
      else if (isBetween(Spv.GroupNonUniformElect, Spv.GroupNonUniformQuadSwap)) define(computeInSubgroup());
      else if (isBetween(Spv.SubgroupAllKHR, Spv.SubgroupAllEqualKHR)) define(computeVote());
      else carryInstruction();
  }
}
