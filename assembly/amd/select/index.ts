// Instruction selection: one walk over the function, which by now has only scalars, intrinsics, `if`s and loops.

import { nextMarker } from '../../ir/control-flow';
import { immediateOf, is, Node, next, operand, opOf, typeOf } from '../../ir/nodes';
import { has, Op, Trait } from '../../shared/ops';
import { isVector, Type } from '../../shared/types';
import { detailOf, Intrinsic, intrinsicOf } from '../lower/intrinsics';
import { refuse } from '../lower/request';
import { IMAGE_WORDS } from '../lower/resources';
import { make, Vec } from '../machine/arena';
import { analyseLiveness } from '../machine/liveness';
import { exec } from '../machine/program';
import { constant, halfConstant, Value } from '../machine/values';
import { Address, Bank } from '../shared/machine';
import { Opcode } from '../shared/opcodes';
import { Limit, Refusal } from '../shared/refusals';
import { scalarLoad, selectAtomic, selectLoad, selectStore, selectVertexInput } from './accesses';
import { selectArithmetic, selectBitField, selectConversion, selectMulHigh, startArithmetic } from './arithmetic';
import { selectBarrier } from './barriers';
import { asWord, chosen, selectCondition } from './conditions';
import { dropDiscardedLanes, open, realLanes, resetConstructs, selectDiscard, startLaneMasks } from './constructs';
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
import { analyseDivergence } from './divergence';
import {
  allLanes,
  componentOf,
  copyTo,
  define,
  defineComponents,
  emit,
  fresh,
  input,
  inSgpr,
  maskOp,
  setOrigin,
  splitInto,
  startSelection,
} from './emit';
import { selectImageRead, selectImageStore } from './images';
import { quadPermute, selectCollective, selectDerivative, selectLaneId, selectLanesBelow } from './lanes';
import { onOperands } from './modifiers';
import { argumentValue, selectAllocation, selectAttribute, selectExport, selectStart } from './stage';
import { removeUnusedInstructions } from './unused';
import { startVariables } from './variables';

export function selectInstructions(fn: Node): void {
  analyseDivergence(fn);
  startSelection();
  startArithmetic();
  startVariables();
  resetConstructs();
  enterFirstBlock();
  selectStart(fn);
  startLaneMasks(fn);
  for (let node = next(fn), end = nextMarker(fn); node !== end; node = next(node)) {
    if (open.length > Limit.Depth) {
      refuse(Refusal.TooDeep, node);
      return;
    }
    setOrigin(node);
    if (is(node, Trait.Marker | Trait.Terminator)) selectControl(node);
    else if (typeOf(node) === Type.Void) selectEffect(node);
    else if (isVector(typeOf(node))) defineComponents(node, selectComponents(node));
    else if (opOf(node) !== Op.Phi) define(node, is(node, Trait.Intrinsic) ? selectIntrinsic(node) : selectValue(node));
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
    case Intrinsic.Ballot:
      return splitInto(make<Vec<Value>>(), maskOp(Opcode.s_and_b32, input(node, 0), exec()));
  }
  return unreachable();
}

function selectValue(node: Node): Value {
  const op = opOf(node);
  if (op === Op.Extract) return componentOf(operand(node, 0), immediateOf(node));
  if (op === Op.Bitcast || (op === Op.Abs && typeOf(node) === Type.U32)) return input(node, 0);
  if (op === Op.Select) return chosen(node, operand(node, 2), input(node, 1), input(node, 0));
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
    case Intrinsic.Table:
      return emit(Opcode.p_create_vector, fresh(Bank.Scalar, 2), input(node, 0), constant(Address.High)).definition(0);
    case Intrinsic.Descriptor:
      return scalarLoad(detail === IMAGE_WORDS ? Opcode.s_load_dwordx8 : Opcode.s_load_dwordx4, detail, node);
    case Intrinsic.DescriptorWord:
      return splitInto(make<Vec<Value>>(), input(node, 0))[detail];
    case Intrinsic.SharedConstant:
      return copyTo(Bank.Scalar, input(node, 0));
    case Intrinsic.Interpolate:
    case Intrinsic.FlatInput:
      return selectAttribute(node);
    case Intrinsic.LaneId:
      return selectLaneId();
    case Intrinsic.LanesBelow:
      return selectLanesBelow(input(node, 0));
    case Intrinsic.Machine:
      return onOperands(detail, node).definition(0);
    case Intrinsic.MulHigh:
      return selectMulHigh(node);
    case Intrinsic.BitField:
      return selectBitField(node);
    case Intrinsic.HalfBits: {
      const bits = input(node, 0);
      return !bits.isConstant ? bits : typeOf(node) === Type.F16 ? halfConstant(bits.bits & 0xffff) : asWord(bits);
    }
    case Intrinsic.Load:
    case Intrinsic.Ballot:
      return selectComponents(node)[0];
    case Intrinsic.QuadPermute:
      return quadPermute(input(node, 0), detail);
    case Intrinsic.IsHelper:
      return maskOp(Opcode.s_andn2_b32, exec(), realLanes());
    case Intrinsic.Atomic:
      return selectAtomic(node);
  }
  return selectCollective(node);
}
