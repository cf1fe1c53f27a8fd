// Holds each integer of 8 or 16 bits in one of 32 with the same value. Comparisons, divisions and moves then need nothing,
// and a result that may have left its range is wrapped back into it.

import { rootOf } from '../analysis/memory';
import { declared, declares, setAttribute } from '../ir/attributes';
import {
  apply,
  assemble,
  before,
  clamped,
  converted,
  emit,
  emitBlank,
  gathered,
  like,
  masked,
  minus,
  part,
  reinterpreted,
  shiftedLeft,
  shiftedRight,
  uint,
} from '../ir/builder';
import { composite, elements, scalarConstant, undefOf, zeroOf } from '../ir/constants';
import { replace } from '../ir/edit';
import { isGlobalIn } from '../ir/entry-points';
import { refuse } from '../ir/findings';
import { arrayOf, structOf } from '../ir/layout';
import {
  immediateOf,
  is,
  NONE,
  Node,
  next,
  operand,
  operandCount,
  opOf,
  setOperand,
  setType,
  typeOf,
} from '../ir/nodes';
import { holdsNarrowIntegers } from '../ir/scalar-sets';
import {
  arrayWithStride,
  countOf,
  elementOf,
  kindOf,
  lengthNodeOf,
  membersOf,
  pointerLike,
  strideOf,
  structNameOf,
} from '../ir/type-table';
import { Attribute } from '../shared/attributes';
import { Op, Trait } from '../shared/ops';
import { ResourceProblem } from '../shared/problems/resources';
import {
  isFloat,
  isInteger,
  isSigned,
  Kind,
  lanesOf,
  Space,
  scalarBytes,
  scalarOf,
  Type,
  vectorOf,
  withScalar,
} from '../shared/types';
import { SideTable } from '../support/side-table';
import { isGuarded, updateArrayLengths } from './rewrite-instructions';

/** Given operands in range, these have results in range. */
const CLOSED: Op[] = [Op.And, Op.Or, Op.Xor, Op.Min, Op.Max, Op.Clamp, Op.Rem, Op.Sign, Op.ShiftRight];

const widerTypes = new SideTable();
/** By constant or instruction, what stands for it now. */
const successors = new SideTable();
/** By instruction, the type that its first operand had. */
const sourceTypes = new SideTable();

export function widenNarrowIntegers(): bool {
  widerTypes.clear();
  successors.clear();
  sourceTypes.clear();
  const nodes: Node[] = [];
  for (let node = next(NONE); node !== NONE; node = next(node)) {
    let isNarrow = holdsNarrowIntegers(typeOf(node));
    for (let i = 0; i < operandCount(node); i++) if (holdsNarrowIntegers(typeOf(operand(node, i)))) isNarrow = true;
    if (!isNarrow) continue;
    nodes.push(node);
    if (operandCount(node) > 0) sourceTypes[node] = typeOf(operand(node, 0));
  }
  // In program order, so each operand has its new type by the time that it is looked at.
  for (let i = 0; i < nodes.length; i++) widen(nodes[i]);
  updateArrayLengths(successors);
  return nodes.length > 0;
}

function widerType(type: Type): Type {
  if (!holdsNarrowIntegers(type)) return type;
  if (kindOf(type) === Kind.Basic) return withScalar(type, isSigned(type) ? Type.I32 : Type.U32);
  if (kindOf(type) === Kind.Pointer) return pointerLike(type, widerType(elementOf(type)));
  if (kindOf(type) === Kind.Array) {
    const element = widerType(elementOf(type));
    return arrayWithStride(element, countOf(type), strideOf(arrayOf(element, 1)), lengthNodeOf(type));
  }
  if (widerTypes[type] === Type.Void) {
    const members = membersOf(type);
    for (let i = 0; i < members.length; i++) members[i].type = widerType(members[i].type);
    widerTypes[type] = structOf(structNameOf(type), members);
  }
  return widerTypes[type];
}

function widthOf(type: Type): i32 {
  return 8 * scalarBytes(type);
}

/** The bits of a narrow constant, which have zeros above them, as those of the same value in 32. */
function extended(bits: i32, type: Type): i32 {
  const spare = 32 - widthOf(type);
  return isSigned(type) ? (bits << spare) >> spare : bits;
}

function widerConstant(constant: Node): Node {
  const type = widerType(typeOf(constant));
  if (type === typeOf(constant)) return constant;
  if (opOf(constant) === Op.Const) return scalarConstant(type, extended(immediateOf(constant), typeOf(constant)));
  if (opOf(constant) !== Op.Composite) return opOf(constant) === Op.Zero ? zeroOf(type) : undefOf(type);
  if (successors[constant] === NONE) {
    for (let i = 0; i < operandCount(constant); i++) elements.push(widerConstant(operand(constant, i)));
    successors[constant] = composite(type);
  }
  return successors[constant];
}

function widen(node: Node): void {
  const type = typeOf(node);
  if (is(node, Trait.Atomic)) refuse(ResourceProblem.UnfitAtomic, node);
  for (let i = 0; i < operandCount(node); i++)
    if (is(operand(node, i), Trait.Constant)) setOperand(node, i, widerConstant(operand(node, i)));
  setType(node, widerType(type));
  if (opOf(node) === Op.Override && declares(node, Attribute.Value))
    setAttribute(node, Attribute.Value, extended(declared(node, Attribute.Value), type));

  before(node);
  const result = resultOf(node, type);
  if (result === node) return;
  successors[node] = result;
  replace(node, result);
}

/** `type` is the one that the node had. */
function resultOf(node: Node, type: Type): Node {
  const op = opOf(node);
  if (op === Op.Bitcast) return cast(operand(node, 0), sourceTypes[node], type);
  if (kindOf(type) !== Kind.Basic) return node;
  if (op === Op.Convert) return convert(node, sourceTypes[node], type);
  if (!holdsNarrowIntegers(type)) return node;
  // The host's values may be out of range.
  if (op === Op.Load) return isFromHost(rootOf(operand(node, 0))) ? wrapped(copyOf(node), type) : node;
  if (!is(node, Trait.Calculates) || is(node, Trait.Exchanges)) return node;

  const x = operand(node, 0);
  const width = widthOf(type);
  switch (op) {
    case Op.CountOneBits:
      return apply(op, lowBits(x, width));
    case Op.CountLeadingZeros:
      return minus(apply(op, lowBits(x, width)), like(x, 32 - width));
    case Op.CountTrailingZeros:
      return apply(Op.Min, apply(op, x), like(x, width));
    case Op.ReverseBits:
      return shiftedRight(apply(op, x), 32 - width);
    case Op.ShiftLeft:
    case Op.ShiftRight:
      if (isGuarded(node)) setOperand(node, 1, masked(operand(node, 1), width - 1));
      break;
    case Op.ExtractBits:
      if (isGuarded(node)) {
        const rest = minus(uint(width), apply(Op.Min, operand(node, 1), uint(width)));
        setOperand(node, 2, apply(Op.Min, operand(node, 2), rest));
      }
      return node;
  }
  return CLOSED.includes(op) ? node : wrapped(copyOf(node), type);
}

function isFromHost(variable: Node): bool {
  return isGlobalIn(variable, Space.Input) || isGlobalIn(variable, Space.Uniform);
}

function copyOf(node: Node): Node {
  const copy = emitBlank(opOf(node), typeOf(node), operandCount(node));
  for (let i = 0; i < operandCount(node); i++) setOperand(copy, i, operand(node, i));
  return copy;
}

function lowBits(value: Node, width: i32): Node {
  return width < 32 ? masked(value, (1 << width) - 1) : value;
}

/** The low bits of an integer, as a value of the type. */
function wrapped(value: Node, type: Type): Node {
  const wide = converted(value, scalarOf(widerType(type)));
  const width = widthOf(type);
  return isSigned(type) && width < 32 ? apply(Op.ExtractBits, wide, uint(0), uint(width)) : lowBits(wide, width);
}

function convert(node: Node, from: Type, to: Type): Node {
  const value = operand(node, 0);
  if (isFloat(from)) {
    const whole = copyOf(node);
    const count = <f64>(1 << widthOf(to));
    const least = isSigned(to) ? -count / 2 : 0;
    return isGuarded(node) ? clamped(whole, like(whole, least), like(whole, least + count - 1)) : wrapped(whole, to);
  }
  if (!isInteger(from) || !isInteger(to)) return node;
  const fits = widthOf(from) < widthOf(to) && (isSigned(to) || !isSigned(from));
  return fits ? converted(value, scalarOf(typeOf(node))) : wrapped(value, to);
}

/** Lane by lane, through the one or two words that the bits fill. The first lane is the lowest. */
function cast(value: Node, from: Type, to: Type): Node {
  if (isInteger(from) && isInteger(to) && lanesOf(from) === lanesOf(to)) return wrapped(value, to);
  const words: Node[] = [];
  for (let lane = 0; lane < lanesOf(from); lane++) {
    const shift = (lane * widthOf(from)) & 31;
    const bits = shiftedLeft(bitsOfLane(part(value, lane), from), shift);
    words.push(shift === 0 ? bits : apply(Op.Or, words.pop(), bits));
  }
  for (let lane = 0; lane < lanesOf(to); lane++) {
    const at = lane * widthOf(to);
    gathered.push(laneOfWord(words[at >> 5], at & 31, scalarOf(to)));
  }
  return assemble(widerType(to));
}

/** As a `u32`, with zeros above them. */
function bitsOfLane(lane: Node, type: Type): Node {
  if (typeOf(lane) === Type.F16)
    return emit(Op.Bitcast, Type.U32, emit(Op.Construct, vectorOf(Type.F16, 2), lane, zeroOf(Type.F16)));
  return reinterpreted(isSigned(type) ? lowBits(lane, widthOf(type)) : lane, Type.U32);
}

function laneOfWord(word: Node, shift: i32, scalar: Type): Node {
  if (scalar === Type.F16) return part(emit(Op.Bitcast, vectorOf(scalar, 2), word), shift >> 4);
  return isFloat(scalar) ? reinterpreted(word, scalar) : wrapped(shiftedRight(word, shift), scalar);
}
