// Instruction selection: one walk over the function, which by now has only scalars, intrinsics, `if`s and loops.

import { nextMarker } from '../../ir/control-flow';
import { immediateOf, is, Node, next, operand, opOf, typeOf } from '../../ir/nodes';
import { has, Op, Trait } from '../../shared/ops';
import { isScalar, Type } from '../../shared/types';
import { forgetBounds } from '../lower/bounds';
import { detailOf, gapOf, Intrinsic, intrinsicOf } from '../lower/intrinsics';
import { refuse } from '../lower/request';
import { HALVES } from '../lower/words';
import { make, Vec } from '../machine/arena';
import { analyseLiveness } from '../machine/liveness';
import { exec } from '../machine/program';
import { constant, Value } from '../machine/values';
import { Bank } from '../shared/machine';
import { Opcode } from '../shared/opcodes';
import { Limit, Refusal } from '../shared/refusals';
import { scalarLoad, selectAtomic, selectLoad, selectStore, selectVertexInput } from './accesses';
import {
  selectArithmetic,
  selectBitField,
  selectConversion,
  selectMachineOperation,
  selectMulHigh,
} from './arithmetic';
import { selectAttribute, selectAttributeStore } from './attributes';
import { selectBarrier } from './barriers';
import { forgetCombinations } from './combinations';
import { selectChoice, selectCondition } from './conditions';
import { dropDiscardedLanes, realLanes, selectDiscard, startLaneMasks } from './constructs';
import { selection, startSelection } from './context';
import {
  beginContinuing,
  beginElse,
  beginIf,
  beginLoop,
  endConstruct,
  endProgram,
  enterFirstBlock,
  selectJump,
} from './control-flow';
import { analyseDivergence, needsVgpr } from './divergence';
import {
  allLanes,
  componentOf,
  copyTo,
  define,
  defineComponents,
  forgetValues,
  input,
  inSgpr,
  maskOp,
  splitInto,
} from './emit';
import { forgetFloats } from './floats';
import { selectHalf, selectPair } from './halves';
import { selectImageAtomic, selectImageRead, selectImageStore } from './images';
import {
  countBelow,
  quadPermute,
  selectButterfly,
  selectCollective,
  selectDerivative,
  selectLaneMask,
  selectLanesBelow,
  selectShuffle,
} from './lanes';
import { selectBuiltDescriptor, selectRayIntersection } from './rays';
import { argumentValue, selectAllocation, selectExport, selectStart } from './stage';
import { removeUnusedInstructions } from './unused';
import { pairFrom, selectDouble, selectLongShift, selectLongSum, selectMatrixProduct } from './wide';

export function selectInstructions(fn: Node): void {
  analyseDivergence(fn);
  startSelection();
  forgetValues();
  forgetFloats();
  forgetCombinations();
  forgetBounds();
  enterFirstBlock();
  selectStart(fn);
  startLaneMasks(fn);
  for (let node = next(fn), end = nextMarker(fn); node !== end; node = next(node)) {
    if (selection.open.length > Limit.Depth) {
      refuse(Refusal.TooDeep, node);
      return;
    }
    selection.origin = node;
    if (is(node, Trait.Marker | Trait.Terminator)) selectControl(node);
    else if (typeOf(node) === Type.Void) selectEffect(node);
    else if (opOf(node) === Op.Phi) continue;
    else if (isScalar(typeOf(node)) || typeOf(node) === HALVES)
      define(node, is(node, Trait.Intrinsic) ? selectIntrinsic(node) : selectValue(node));
    // A longer vector of f16s is only a way to name its halves.
    else if (!is(node, Trait.Shuffle)) defineComponents(node, selectComponents(node));
  }
  endProgram();
  removeUnusedInstructions();
  if (!analyseLiveness(Limit.LiveValues)) refuse(Refusal.TooMuchLive, fn);
}

function selectControl(node: Node): void {
  const op = opOf(node);
  if (op === Op.If) beginIf(node);
  else if (op === Op.Else) beginElse();
  else if (op === Op.Loop) beginLoop(node);
  else if (op === Op.Continuing) beginContinuing(node);
  else if (op === Op.End) endConstruct(node);
  else if (is(node, Trait.Jump)) selectJump(node);
  else assert(op === Op.Unreachable || op === Op.Return);
}

function selectEffect(node: Node): void {
  const kind = intrinsicOf(node);
  if (is(node, Trait.Discards)) selectDiscard(allLanes(true));
  else if (kind === Intrinsic.DiscardIf) selectDiscard(input(node, 0));
  else if (kind === Intrinsic.Store) selectStore(node);
  else if (kind === Intrinsic.ImageStore) selectImageStore(node);
  else if (kind === Intrinsic.StoreAttribute) selectAttributeStore(node);
  else if (kind === Intrinsic.AllocateOutputs) selectAllocation(node);
  else if (kind === Intrinsic.Export) {
    dropDiscardedLanes();
    selectExport(node);
  } else selectBarrier(node);
}

function selectComponents(node: Node): Vec<Value> {
  switch (intrinsicOf(node)) {
    case Intrinsic.Load:
      return selectLoad(node);
    case Intrinsic.VertexInput:
      return selectVertexInput(node);
    case Intrinsic.ImageRead:
      return selectImageRead(node);
    case Intrinsic.IntersectRay:
      return selectRayIntersection(node);
    case Intrinsic.Double:
      return selectDouble(node);
    case Intrinsic.LongSum:
      return selectLongSum(node);
    case Intrinsic.LongShift:
      return selectLongShift(node);
    case Intrinsic.MatrixProduct:
      return selectMatrixProduct(node);
    case Intrinsic.Ballot:
      return splitInto(make<Vec<Value>>(), maskOp(Opcode.s_and_b32, input(node, 0), exec()));
  }
  return unreachable();
}

function selectValue(node: Node): Value {
  const op = opOf(node);
  if (op === Op.Extract)
    return typeOf(node) === Type.F16 ? selectHalf(node) : componentOf(operand(node, 0), immediateOf(node));
  if (is(node, Trait.Shuffle)) return selectPair(node);
  if (op === Op.Bitcast || (op === Op.Abs && typeOf(node) === Type.U32)) return input(node, 0);
  if (op === Op.Select) return selectChoice(node);
  if (op === Op.Convert) return selectConversion(node);
  if (op === Op.SubgroupBroadcastFirst) return inSgpr(input(node, 0));
  if (has(op, Trait.Derivative)) return selectDerivative(node);
  return typeOf(node) === Type.Bool ? selectCondition(node) : selectArithmetic(node);
}

function selectIntrinsic(node: Node): Value {
  const detail = detailOf(node);
  switch (intrinsicOf(node)) {
    case Intrinsic.Argument:
      return argumentValue(detail);
    case Intrinsic.Address:
      return pairFrom(node, 0, needsVgpr(node) ? Bank.Vector : Bank.Scalar);
    case Intrinsic.Descriptor:
      return scalarLoad(node, detail, gapOf(node));
    case Intrinsic.BuiltDescriptor:
      return selectBuiltDescriptor(node);
    case Intrinsic.DescriptorWord:
      return splitInto(make<Vec<Value>>(), input(node, 0))[detail];
    case Intrinsic.SharedConstant:
      return copyTo(Bank.Scalar, input(node, 0));
    case Intrinsic.Interpolate:
    case Intrinsic.FlatInput:
      return selectAttribute(node);
    case Intrinsic.LaneId:
      return countBelow(constant(-1), constant(-1), constant(0));
    case Intrinsic.CountBelow:
      return countBelow(input(node, 0), input(node, 1), input(node, 2));
    case Intrinsic.LaneMask:
      return selectLaneMask(node);
    case Intrinsic.LanesBelow:
      return selectLanesBelow(node);
    case Intrinsic.Machine:
      return selectMachineOperation(node);
    case Intrinsic.MulHigh:
      return selectMulHigh(node);
    case Intrinsic.BitField:
      return selectBitField(node);
    case Intrinsic.Double:
    case Intrinsic.Load:
    case Intrinsic.Ballot:
      return selectComponents(node)[0];
    case Intrinsic.QuadPermute:
      return quadPermute(input(node, 0), detail);
    case Intrinsic.Butterfly:
      return selectButterfly(node);
    case Intrinsic.Shuffle:
      return selectShuffle(node);
    case Intrinsic.ImageAtomic:
      return selectImageAtomic(node);
    case Intrinsic.IsHelper:
      return maskOp(Opcode.s_andn2_b32, exec(), realLanes());
    case Intrinsic.Atomic:
      return selectAtomic(node);
  }
  return selectCollective(node);
}
