// Cooperative matrices: their constructors, operators and functions. GL_KHR_cooperative_matrix, GL_NV_cooperative_matrix
// and GL_NV_cooperative_matrix2. The arguments are in `args`.

import { GlslMessage as Message } from '../../../../build/generated/glsl-messages';
import { Word } from '../../../../build/generated/glsl-words';
import { Op } from '../../../../build/generated/ops';
import { widestScalarIn } from '../../../analysis/alignment';
import { uint } from '../../../ir/builder';
import { isCarriedAs, typeOperandOf } from '../../../ir/carried';
import { isConstant } from '../../../ir/constants';
import { immediateOf, NONE, Node } from '../../../ir/nodes';
import { spirvCodeFor } from '../../../ir/spirv-codes';
import { countOf, isAggregate, typeOpcodeOf } from '../../../ir/type-table';
import { MAX_PARAMETERS } from '../../../shared/limits';
import { Capability, Spv } from '../../../shared/spirv-grammar';
import { MemoryAccess } from '../../../shared/spirv-tables';
import { Access, isScalar, isSigned, Space, Type } from '../../../shared/types';
import { componentOf, isCooperative, isEncoded } from '../carried-types';
import { opcodeOfWord } from '../words';
import {
  addCarried,
  beginCarried,
  convertCarried,
  demandArgument,
  demandArguments,
  endCarried,
  holdArguments,
  holdLiteral,
  needCapability,
} from './carried-steps';
import { isConvertible } from './conversions';
import { needExtension, reject } from './cursor';
import { calleeOf, current, Subroutine, Variable, WRITABLE } from './entities';
import { accessMaskOf, scopeOfSpace } from './memory-model';
import { placeOf, rootVariable, storeInto } from './places';
import { definedReferentOf } from './references';
import { specialisedNode } from './specialised';
import {
  addConstant,
  addStep,
  args,
  dropStep,
  held,
  NO_STEP,
  rejectStep,
  Step,
  stepOp,
  stepOperand,
  stepType,
} from './tape';
import { dimensionsOf, tensorType } from './templates';
import { isArrayType, isBufferReference, partType } from './types';
import { coerce, constantInteger, constantValue, convertTo, detach, encoded } from './values';

/** The operands that every cooperative matrix's type has. */
const enum Axis {
  Scope,
  Rows,
  Columns,
  Use,
}

/** The bits of SPIR-V's "Tensor Addressing Operands". */
const enum Addressing {
  View = 1 << 0,
  Decoder = 1 << 1,
  VectorDecoder = 1 << 2,
}

/** SPIR-V's "Cooperative Matrix Reduce". */
const enum Reduction {
  Row = 1 << 0,
  Column = 1 << 1,
  TwoByTwo = 1 << 2,
}

const ACCUMULATOR = 2;

let name = Word.End;

function along(matrix: Type, axis: Axis): Node {
  const last = isCarriedAs(matrix, Spv.TypeCooperativeMatrixKHR) ? Axis.Use : Axis.Columns;
  return axis > last ? NONE : typeOperandOf(matrix, last - axis);
}

/** What is specialised may turn out to agree. */
function mayAgree(a: Node, b: Node): bool {
  return a === b || !isConstant(a) || !isConstant(b);
}

function hasShapeOf(a: Type, b: Type): bool {
  if (!isCooperative(a) || !isCooperative(b) || typeOpcodeOf(a) !== typeOpcodeOf(b)) return false;
  for (let axis = Axis.Scope; axis < Axis.Use; axis++) if (!mayAgree(along(a, axis), along(b, axis))) return false;
  return true;
}

export function constructMatrix(type: Type): Step {
  if (args.length !== 1) reject(Message.ValueCount, type, 1, args.length);
  const value = args[0];
  const from = stepType(value);
  const component = componentOf(type);
  if (from === type) return detach(value);
  if (isScalar(from) || isCarriedAs(from, Spv.TypeFloat))
    return addCarried(
      Spv.CompositeConstruct,
      type,
      isEncoded(component) ? encoded(value, component) : convertTo(value, component),
    );
  const changesUse = hasShapeOf(from, type) && along(from, Axis.Use) !== along(type, Axis.Use);
  if (!hasShapeOf(from, type) || (componentOf(from) === component && !changesUse))
    rejectStep(value, Message.CannotBeMadeFrom, type, from);
  if (changesUse) {
    needExtension(Word.GlNvCooperativeMatrix2, Message.TypeName, type);
    needCapability(Capability.CooperativeMatrixConversionsNV);
  }
  return componentOf(from) === component
    ? addCarried(Spv.CooperativeMatrixConvertUseEXT, type, value)
    : convertCarried(value, type);
}

/** An operator with a cooperative matrix on a side, or `NO_STEP`. A negation has no `right`. */
export function applyToMatrix(op: Op, left: Step, right: Step): Step {
  const isScaled = isScalar(stepType(left)) || isScalar(stepType(right));
  const matrix = isCooperative(stepType(left)) ? left : right;
  const other = matrix === left ? right : left;
  const type = stepType(matrix);
  const component = componentOf(type);
  if (isEncoded(component)) return NO_STEP;
  if (isScaled)
    return op === Op.Mul && isConvertible(stepType(other), component)
      ? addCarried(Spv.MatrixTimesScalar, type, matrix, convertTo(other, component))
      : NO_STEP;
  const isArithmetic = op === Op.Add || op === Op.Sub || op === Op.Mul || op === Op.Div;
  return op === Op.Negate || (isArithmetic && stepType(other) === type)
    ? addCarried(spirvCodeFor(op, component), type, left, right)
    : NO_STEP;
}

export function callOnMatrix(word: Word): Step {
  name = word;
  const opcode = opcodeOfWord(name);
  demandArguments(name, 2, MAX_PARAMETERS);
  const isNvidias = opcode >= Spv.CooperativeMatrixLoadNV && opcode <= Spv.CooperativeMatrixMulAddNV;
  const type = stepType(args[0]);
  demandArgument(name, 0, isCarriedAs(type, isNvidias ? Spv.TypeCooperativeMatrixNV : Spv.TypeCooperativeMatrixKHR));
  if (name === Word.CoopMatMulAdd || name === Word.CoopMatMulAddNV) return multiplyAdd(opcode);
  const stores = name === Word.CoopMatStore || name === Word.CoopMatStoreNV || name === Word.CoopMatStoreTensorNV;
  const place = stores ? 0 : placeOf(args[0], name === Word.CoopMatLoadTensorNV);
  if (name <= Word.CoopMatStoreTensorNV) holdAccess(stores, isNvidias);
  else holdTransformation(type);
  const result = endCarried(Op.CarriedEffect, opcode, stores ? Type.Void : type);
  if (!stores) storeInto(place, result);
  return addStep(Op.None, Type.Void);
}

function multiplyAdd(opcode: Spv): Step {
  const isKhronos = opcode === Spv.CooperativeMatrixMulAddKHR;
  demandArguments(name, 3, 3 + i32(isKhronos));
  let operands = args.length > 3 ? constantInteger(args[3], Message.AnArgumentOf, name) : 0;
  for (let i = 0; i < 3; i++) {
    const type = stepType(args[i]);
    demandArgument(
      name,
      i,
      isCarriedAs(type, typeOpcodeOf(stepType(args[0]))) && (!isKhronos || along(type, Axis.Use) === uint(i)),
    );
    // The bits say which are signed: the three operands, and then the result.
    if (isSigned(componentOf(type))) operands |= (i === 2 ? 3 : 1) << i;
  }
  const a = stepType(args[0]);
  const b = stepType(args[1]);
  const sum = stepType(args[2]);
  demandArgument(name, 1, mayAgree(along(a, Axis.Columns), along(b, Axis.Rows)));
  demandArgument(
    name,
    2,
    mayAgree(along(a, Axis.Rows), along(sum, Axis.Rows)) && mayAgree(along(b, Axis.Columns), along(sum, Axis.Columns)),
  );
  beginCarried();
  holdArguments(0, 3);
  if (isKhronos && operands !== 0) holdLiteral(operands);
  return endCarried(Op.Carried, opcode, sum);
}

/** The arguments are the matrix, an array, an index into it, and then how the matrix lies there. */
function holdAccess(stores: bool, isNvidias: bool): void {
  const isTensor = name >= Word.CoopMatLoadTensorNV;
  demandArguments(name, isTensor ? 4 : 5, isTensor && !stores ? 7 : 5);
  const array = args[1];
  const root = stepOp(array) === Op.Load ? rootVariable(array) : null;
  const space = root ? root.space : Space.Function;
  const isShared = space === Space.Storage || space === Space.Workgroup || space === Space.Address;
  demandArgument(
    name,
    1,
    isShared && isArrayType(stepType(array)) && (isTensor || !isAggregate(partType(stepType(array)))),
  );
  const variable = root as Variable;
  if (stores && variable.readOnlyAs !== WRITABLE)
    rejectStep(array, Message.CannotAssign, Message.WhichIs, variable.name, variable.readOnlyAs);
  dropStep(array);
  const pointer = addStep(Op.Element, partType(stepType(array)), stepOperand(array), coerce(args[2], Type.U32));
  const stride = isTensor ? NO_STEP : coerce(args[3], Type.U32);
  const order = isTensor ? NO_STEP : coerce(args[4], isNvidias ? Type.Bool : Type.I32);
  if (isTensor) demandArgument(name, 3, isCarriedAs(stepType(args[3]), Spv.TypeTensorLayoutNV));
  const layout = isTensor
    ? args[3]
    : addConstant(specialisedNode(order) || constantValue(order, Message.AnArgumentOf, name));
  beginCarried();
  held.push(pointer);
  if (stores || isTensor) held.push(args[0]);
  if (isNvidias) held.push(stride);
  held.push(layout);
  if (!isNvidias && !isTensor) held.push(stride);
  const mask = accessMaskOf(variable, stores ? Access.Write : Access.Read);
  holdLiteral(space === Space.Address ? mask | MemoryAccess.Aligned : mask);
  if (space === Space.Address) holdLiteral(widestScalarIn(stepType(pointer)));
  if (mask & MemoryAccess.NonPrivate) held.push(addConstant(uint(scopeOfSpace(space))));
  if (isTensor) holdAddressing(stores);
}

/** A view may follow the layout, and then a function that decodes one element, and one that decodes several. */
function holdAddressing(stores: bool): void {
  const hasView = args.length > 4 && isCarriedAs(stepType(args[4]), Spv.TypeTensorViewNV);
  const first = 4 + i32(hasView);
  demandArguments(name, first, stores ? first : first + 2);
  let operands = hasView ? Addressing.View : 0;
  for (let i = first; i < args.length; i++) {
    const decoder = callbackAt(i, 3);
    const block = decoder.parameters[0].type;
    if (!isBufferReference(block) || (i === first && decoder.type !== componentOf(stepType(args[0]))))
      rejectStep(args[i], Message.NoCallback, name);
    for (let j = 1; j < 3; j++) {
      const place = decoder.parameters[j].type;
      if (!isArrayType(place) || !isWord(partType(place)) || countOf(place) !== dimensionsOf(stepType(args[3])))
        rejectStep(args[i], Message.NoCallback, name);
    }
    definedReferentOf(block);
    decoder.decodes = true;
    operands |= i === first ? Addressing.Decoder : Addressing.VectorDecoder;
    needCapability(i === first ? Capability.CooperativeMatrixBlockLoadsNV : Capability.CooperativeMatrixDecodeVectorNV);
  }
  holdLiteral(operands);
  holdArguments(4);
}

function isWord(type: Type): bool {
  return type === Type.U32 || type === Type.I32;
}

function callbackAt(index: i32, parameters: i32): Subroutine {
  demandArgument(name, index, stepOp(args[index]) === Op.Function);
  const callee = calleeOf(args[index]);
  let fits = callee.parameters.length === parameters && callee.nextOverload === null && callee.intrinsic === null;
  for (let i = 0; fits && i < parameters; i++) fits = callee.parameters[i].access === Access.Read;
  if (!fits) rejectStep(args[index], Message.NoCallback, name);
  current.calls.push(args[index]);
  return callee;
}

/** Of a function whose first argument takes the result, and whose second is a matrix too. */
function holdTransformation(result: Type): void {
  const source = stepType(args[1]);
  demandArgument(name, 1, isCarriedAs(source, Spv.TypeCooperativeMatrixKHR));
  const reduces = name === Word.CoopMatReduceNV;
  if (name === Word.CoopMatPerElementNV) {
    demandArguments(name, 3, MAX_PARAMETERS);
    demandArgument(name, 1, source === result);
    // It gets the row, the column, the element, and then the arguments that follow it here.
    const callee = callbackAt(2, args.length);
    const takesPlace = isWord(callee.parameters[0].type) && isWord(callee.parameters[1].type);
    if (!takesPlace || callee.type !== componentOf(result) || callee.parameters[2].type !== callee.type)
      rejectStep(args[2], Message.NoCallback, name);
    // Of a matrix among those, it gets the element in the same place.
    for (let i = 3; i < args.length; i++)
      if (stepType(args[i]) !== result || callee.parameters[i].type !== callee.type)
        args[i] = coerce(args[i], callee.parameters[i].type);
  } else demandArguments(name, reduces ? 4 : 2);
  if (reduces && callbackAt(3, 2).type !== componentOf(result)) rejectStep(args[3], Message.NoCallback, name);
  const direction = reduces ? reductionOf(source, result) : 0;
  beginCarried();
  held.push(args[1]);
  if (reduces) holdLiteral(direction);
  holdArguments(2 + i32(reduces));
}

/** By the rules of `OpCooperativeMatrixReduceNV`. */
function reductionOf(source: Type, result: Type): Reduction {
  const reduction = constantInteger(args[2], Message.AnArgumentOf, name);
  if (reduction < Reduction.Row || reduction > Reduction.TwoByTwo) rejectStep(args[2], Message.BadReduction, name);
  demandArgument(name, 1, along(source, Axis.Use) === uint(ACCUMULATOR));
  let fits: bool = componentOf(result) === componentOf(source) && along(result, Axis.Use) === uint(ACCUMULATOR);
  for (let axis = Axis.Scope; axis < Axis.Use; axis++) {
    const from = along(source, axis);
    const to = along(result, axis);
    if (axis === Axis.Scope || reduction === (axis === Axis.Rows ? Reduction.Row : Reduction.Column))
      fits = fits && mayAgree(from, to);
    else if (reduction === Reduction.TwoByTwo && isConstant(from) && isConstant(to))
      fits = fits && immediateOf(from) === 2 * immediateOf(to);
  }
  demandArgument(name, 0, fits);
  return reduction;
}

/** The functions that make a tensor's layout or view, or give a copy of one with a change. */
export function callOnTensor(word: Word): Step {
  const opcode = opcodeOfWord(word);
  const isView = opcode >= Spv.CreateTensorViewNV && opcode <= Spv.TensorViewSetClipNV;
  demandArguments(word, 1, MAX_PARAMETERS);
  if (opcode === Spv.CreateTensorLayoutNV || opcode === Spv.CreateTensorViewNV) {
    const steps: Step[] = [];
    for (let i = 0; i < args.length; i++) steps.push(args[i]);
    const made = tensorType(isView ? Word.TensorViewNV : Word.TensorLayoutNV, steps);
    beginCarried();
    return endCarried(Op.Carried, opcode, made);
  }
  const type = stepType(args[0]);
  demandArgument(word, 0, isCarriedAs(type, isView ? Spv.TypeTensorViewNV : Spv.TypeTensorLayoutNV));
  let count = dimensionsOf(type) << i32(opcode === Spv.TensorLayoutSliceNV);
  if (opcode === Spv.TensorLayoutSetClampValueNV) count = 1;
  if (opcode === Spv.TensorViewSetClipNV) count = 4;
  demandArguments(word, 1 + count);
  for (let i = 1; i <= count; i++) args[i] = coerce(args[i], Type.U32);
  beginCarried();
  holdArguments(0);
  return endCarried(Op.Carried, opcode, type);
}
