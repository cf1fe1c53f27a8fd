// The ID of each value. An instruction gets its own as it is written. Constants, and the expressions of overrides that
// stand outside any function, are declared when they are first needed.

import { declared, declares } from '../../ir/attributes';
import { carriedOpcodeOf, isMarked } from '../../ir/carried';
import { bitsOf, numberOf, scalarConstant, wideConstant } from '../../ir/constants';
import { nextAtModuleLevel } from '../../ir/control-flow';
import { bitsOfHalf } from '../../ir/evaluate/packing';
import { valueOfScalar } from '../../ir/evaluate/values';
import { refuse } from '../../ir/findings';
import { immediateOf, is, NONE, Node, next, operand, operandCount, opOf, typeOf } from '../../ir/nodes';
import { conversionFor, spirvCodeFor } from '../../ir/spirv-codes';
import { countOf } from '../../ir/type-table';
import { splat, swizzleComponent } from '../../ir/vectors';
import { Attribute } from '../../shared/attributes';
import { has, Op, Trait } from '../../shared/ops';
import { SpirvProblem } from '../../shared/problems/spirv';
import { Decoration, Spv } from '../../shared/spirv-grammar';
import {
  isFloat,
  isInteger,
  isScalar,
  isSigned,
  isVector,
  lanesOf,
  scalarBytes,
  scalarOf,
  Type,
  withScalar,
  withSign,
} from '../../shared/types';
import { List } from '../../support/list';
import { SideTable } from '../../support/side-table';
import { nameAfter } from './debug';
import { decorateWith, Id, Instruction, NO_ID, OMITTED, start } from './sections';
import { typeId } from './types';

const ids = new SideTable();
const isAtModuleLevel = new SideTable();
/** The expressions that wait for their operands to be declared. */
const waiting = new List();

export function resetValueIds(): void {
  ids.clear();
  isAtModuleLevel.clear();
  waiting.clear();
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node)) isAtModuleLevel[node] = 1;
}

/** Whether a function works the value out, so that it is no constant of either kind. */
export function isComputed(node: Node): bool {
  return !is(node, Trait.Constant) && !isAtModuleLevel[node];
}

export function setId(node: Node, id: Id): void {
  ids[node] = id;
}

export function idOf(node: Node): Id {
  if (ids[node] === NO_ID) {
    if (is(node, Trait.Constant)) setId(node, declareConstant(node));
    else declareExpression(node);
  }
  return ids[node];
}

export function operandId(node: Node, index: i32): Id {
  return idOf(operand(node, index));
}

export function uintId(value: i32): Id {
  return idOf(scalarConstant(Type.U32, value));
}

/** A scalar or vector with a small number in each component. */
export function numberId(type: Type, value: f32): Id {
  return idOf(numberOf(type, value));
}

/** Adds all of a node's operands to an instruction. */
export function withOperands(instruction: Instruction, node: Node): Instruction {
  for (let i = 0; i < operandCount(node); i++) instruction.add(operandId(node, i));
  return instruction;
}

/** Adds the components that an `Op.Swizzle` reads. */
export function withComponents(instruction: Instruction, swizzle: Node): Instruction {
  for (let lane = 0; lane < lanesOf(typeOf(swizzle)); lane++) instruction.add(swizzleComponent(swizzle, lane));
  return instruction;
}

/** An instruction with a result, in the function in hand. */
export function compute(op: Spv, type: Type, a: i32, b: i32 = OMITTED, c: i32 = OMITTED): Id {
  return start(op, a, b, c).yielding(typeId(type));
}

/** An operand as a vector with as many components as `shape`, if it is a scalar and `shape` is a vector. */
export function widenedId(value: Node, shape: Type, isDeclared: bool = false): Id {
  if (!isScalar(typeOf(value)) || !isVector(shape)) return idOf(value);
  const type = withScalar(shape, typeOf(value));
  if (opOf(value) === Op.Const) return idOf(splat(NONE, value, type));
  const instruction = start(isDeclared ? Spv.SpecConstantComposite : Spv.CompositeConstruct);
  for (let lane = 0; lane < lanesOf(type); lane++) instruction.add(idOf(value));
  return isDeclared ? instruction.declared(typeId(type)) : instruction.yielding(typeId(type));
}

/** The same bits as an unsigned scalar or vector. */
export function unsignedId(value: Node): Id {
  const type = withSign(typeOf(value), false);
  if (type === typeOf(value)) return idOf(value);
  return opOf(value) === Op.Const ? idOf(wideConstant(type, bitsOf(value))) : compute(Spv.Bitcast, type, idOf(value));
}

function declareConstant(constant: Node): Id {
  const type = typeId(typeOf(constant));
  switch (opOf(constant)) {
    case Op.Composite:
      return withOperands(start(Spv.ConstantComposite), constant).declared(type);
    case Op.Zero:
      return start(Spv.ConstantNull).interned(type);
    case Op.Undef:
      return start(Spv.Undef).declared(type);
  }
  if (typeOf(constant) !== Type.Bool) return withLiteral(start(Spv.Constant), constant).declared(type);
  return start(immediateOf(constant) ? Spv.ConstantTrue : Spv.ConstantFalse).declared(type);
}

/** The IR holds an f16 as the f32 of the same value. A narrow integer fills its word with its sign. */
function withLiteral(instruction: Instruction, constant: Node): Instruction {
  const type = typeOf(constant);
  if (type === Type.F16) return instruction.add(bitsOfHalf(valueOfScalar(constant)));
  instruction.add(scalarBytes(type) < 4 ? <i32>valueOfScalar(constant) : immediateOf(constant));
  return scalarBytes(type) === 8 ? instruction.add(immediateOf(operand(constant, 0))) : instruction;
}

/** For an operand of a carried instruction that is a value, a literal or a type. */
export function wordFor(node: Node, index: i32): i32 {
  const value = operand(node, index);
  if (!isMarked(node, index)) return idOf(value);
  return opOf(value) === Op.Undef ? typeId(typeOf(value)) : immediateOf(value);
}

function declareCarried(node: Node): Id {
  const opcode = carriedOpcodeOf(node);
  const isConstant = opcode === Spv.Constant || opcode === Spv.SpecConstantComposite;
  const instruction = isConstant ? start(opcode) : start(Spv.SpecConstantOp, opcode);
  for (let i = 0; i < operandCount(node); i++) instruction.add(wordFor(node, i));
  return instruction.declared(typeId(typeOf(node)));
}

/** Declares an override as a specialisation constant, unless it follows others and so cannot be set itself. */
export function declareOverride(node: Node): void {
  const type = typeOf(node);
  // Without a default, 1 at least makes a valid length or size.
  const initial = operandCount(node) > 0 ? operand(node, 0) : numberOf(type, isInteger(type) ? 1 : 0);
  if (!declares(node, Attribute.Id) || opOf(initial) !== Op.Const) return;
  const instruction =
    type === Type.Bool
      ? start(immediateOf(initial) ? Spv.SpecConstantTrue : Spv.SpecConstantFalse)
      : withLiteral(start(Spv.SpecConstant), initial);
  const id = instruction.declared(typeId(type));
  decorateWith(id, Decoration.SpecId, declared(node, Attribute.Id));
  nameAfter(id, node);
  setId(node, id);
}

/** Operands come first. A chain of overrides may be of any length, so this keeps a stack of its own. */
function declareExpression(root: Node): void {
  const base = waiting.length;
  waiting.push(root);
  while (waiting.length > base) {
    const node = waiting.top();
    const height = waiting.length;
    for (let i = operandCount(node) - 1; i >= 0; i--) {
      const input = operand(node, i);
      if (ids[input] === NO_ID && !is(input, Trait.Constant)) waiting.push(input);
    }
    if (waiting.length > height) continue;
    waiting.pop();
    if (ids[node] === NO_ID) setId(node, declareSpecialization(node));
  }
}

function derive(op: Spv, type: Type, a: Id, b: i32 = OMITTED, c: Id = OMITTED): Id {
  const instruction = start(Spv.SpecConstantOp, op, a, b);
  if (c !== OMITTED) instruction.add(c);
  return instruction.declared(typeId(type));
}

/** In a shader, `OpSpecConstantOp` has only shuffles, and the operators of integers and bools. */
function declareSpecialization(node: Node): Id {
  const op = opOf(node);
  const type = typeOf(node);
  const first = operand(node, 0);
  if (op === Op.Override) return idOf(first);
  if (op === Op.Carried) return declareCarried(node);
  if (op === Op.Extract) return derive(Spv.CompositeExtract, type, idOf(first), immediateOf(node));
  if (op === Op.Swizzle) {
    const shuffle = start(Spv.SpecConstantOp, Spv.VectorShuffle, idOf(first), idOf(first));
    return withComponents(shuffle, node).declared(typeId(type));
  }
  if (op === Op.Construct && operandCount(node) === countOf(type))
    return withOperands(start(Spv.SpecConstantComposite), node).declared(typeId(type));

  const source = typeOf(first);
  const a = widenedId(first, type, true);
  const b = operandCount(node) > 1 ? widenedId(operand(node, 1), type, true) : OMITTED;
  if (op === Op.Splat) return a;
  if (op === Op.Select) return derive(Spv.Select, type, widenedId(operand(node, 2), type, true), b, a);
  if (op === Op.Convert && scalarOf(source) === Type.Bool)
    return derive(Spv.Select, type, a, numberId(type, 1), numberId(type, 0));
  if (op === Op.QuantizeToF16) return derive(Spv.QuantizeToF16, type, a);
  if (op === Op.Convert && isFloat(source) && isFloat(type)) return derive(Spv.FConvert, type, a);
  if (op === Op.Convert && isInteger(source) && isInteger(type) && scalarBytes(source) !== scalarBytes(type)) {
    const opcode = conversionFor(source, type);
    const resized = derive(opcode, opcode === Spv.UConvert ? withSign(type, false) : type, a);
    return opcode === Spv.UConvert && isSigned(type) ? derive(Spv.IAdd, type, resized, numberId(type, 0)) : resized;
  }
  if (!isFloat(source) && !isFloat(type) && (op !== Op.Bitcast || lanesOf(source) === lanesOf(type))) {
    // There is no bitcast, but a sum may have either sign.
    if (op === Op.Convert || op === Op.Bitcast)
      return derive(scalarOf(type) === Type.Bool ? Spv.INotEqual : Spv.IAdd, type, a, numberId(source, 0));
    if (op === Op.Min || op === Op.Max) {
      const isLess = derive(spirvCodeFor(Op.Less, type), withScalar(type, Type.Bool), a, b);
      return op === Op.Min ? derive(Spv.Select, type, isLess, a, b) : derive(Spv.Select, type, isLess, b, a);
    }
    if (isOperator(op)) return derive(spirvCodeFor(op, source), type, a, b);
  }
  return refuse(SpirvProblem.NoSpecializationConstant, node);
}

function isOperator(op: Op): bool {
  switch (op) {
    case Op.And:
    case Op.Or:
    case Op.Xor:
    case Op.Not:
    case Op.Negate:
    case Op.ShiftLeft:
    case Op.ShiftRight:
      return true;
  }
  return has(op, Trait.Broadcasts | Trait.Comparison);
}
