// Interned constants: equal values are the same node.
import { Op, Trait } from '../shared/ops';
import { isAbstract, isFloat, isScalar, scalarBytes, scalarOf, Type } from '../shared/types';
import { HashIndex, mixHash } from '../support/hash-index';
import { List } from '../support/list';
import {
  create,
  immediateOf,
  is,
  NONE,
  Node,
  operand,
  operandCount,
  opOf,
  setImmediate,
  setOperand,
  typeOf,
} from './nodes';
import { countOf, elementOf, isAggregate } from './type-table';

const interned = new HashIndex();

/** A stack on which the elements of a composite gather: push them, then call `composite`. */
export const elements = new List();

export function resetConstants(): void {
  interned.truncate(0);
  elements.clear();
}

/** Makes a loaded constant known. If an equal one is known already, as from another stage, gives that. */
export function registerConstant(node: Node): Node {
  for (let i = 0; i < operandCount(node); i++) elements.push(operand(node, i));
  return intern(opOf(node), typeOf(node), immediateOf(node), operandCount(node), node);
}

function hashOf(op: Op, type: Type, bits: i32, count: i32): i32 {
  let hash = mixHash(mixHash(op, type), bits);
  for (let i = elements.length - count; i < elements.length; i++) hash = mixHash(hash, elements[i]);
  return hash;
}

/** Takes `count` operands off `elements`. `ready` is such a node, if one has been made. */
function intern(op: Op, type: Type, bits: i32, count: i32, ready: Node = NONE): Node {
  const hash = hashOf(op, type, bits, count);
  const base = elements.length - count;
  let node = NONE;
  for (let entry = interned.first(hash); entry !== 0 && node === NONE; entry = interned.next(entry)) {
    const known = interned.idAt(entry);
    let same = opOf(known) === op && typeOf(known) === type && immediateOf(known) === bits;
    for (let i = 0; same && i < count; i++) same = operand(known, i) === elements[base + i];
    if (same) node = known;
  }
  if (node === NONE) {
    node = ready !== NONE ? ready : create(op, type, count);
    setImmediate(node, bits);
    for (let i = 0; i < count; i++) setOperand(node, i, elements[base + i]);
    interned.add(node, hash);
  }
  elements.length = base;
  return node;
}

export function scalarConstant(type: Type, bits: i32): Node {
  return intern(Op.Const, type, bits, 0);
}

/** A scalar of any width. */
export function wideConstant(type: Type, bits: i64): Node {
  const bytes = isAbstract(type) ? 8 : scalarBytes(type);
  // An f16 is kept as the f32 of its value.
  if (bytes < 8) return scalarConstant(type, <i32>bits & (isFloat(type) ? -1 : -1 >>> (32 - 8 * bytes)));
  elements.push(scalarConstant(Type.U32, <i32>(bits >> 32)));
  return intern(Op.Const, type, <i32>bits, 1);
}

/** The bits of a scalar constant of any width, with zeros above them. */
export function bitsOf(constant: Node): i64 {
  const upper = operandCount(constant) > 0 ? immediateOf(operand(constant, 0)) : 0;
  return ((<i64>upper) << 32) | <u32>immediateOf(constant);
}

export function boolConstant(value: bool): Node {
  return scalarConstant(Type.Bool, value ? 1 : 0);
}

/** A constant of the topmost `elements`, which it pops. */
export function composite(type: Type): Node {
  const count = countOf(type);
  let zeros = 0;
  while (isAggregate(type) && zeros < count && isZero(elements[elements.length - 1 - zeros])) zeros++;
  if (zeros < count) return intern(Op.Composite, type, 0, count);
  elements.length -= count;
  return zeroOf(type);
}

/** A scalar, vector or matrix with the same bits in every component. */
export function filled(type: Type, bits: i64): Node {
  if (isScalar(type)) return wideConstant(type, bits);
  const element = filled(elementOf(type), bits);
  for (let i = countOf(type); i > 0; i--) elements.push(element);
  return composite(type);
}

/** A scalar or vector with a small number, which every type holds exactly, in each component. */
export function numberOf(type: Type, value: f32): Node {
  if (!isFloat(type)) return filled(type, <i64>value);
  return filled(
    type,
    scalarOf(type) === Type.F64 || isAbstract(type) ? reinterpret<i64>(<f64>value) : reinterpret<i32>(value),
  );
}

export function zeroOf(type: Type): Node {
  return type >= Type.FirstInTable ? intern(Op.Zero, type, 0, 0) : filled(type, 0);
}

export function undefOf(type: Type): Node {
  return intern(Op.Undef, type, 0, 0);
}

/** A constant with a known value, so not `Undef`. */
export function isConstant(node: Node): bool {
  return is(node, Trait.Constant) && opOf(node) !== Op.Undef;
}

export function isZero(node: Node): bool {
  const scalar = repeatedScalar(node);
  return scalar !== NONE ? bitsOf(scalar) === 0 : opOf(node) === Op.Zero;
}

/** The scalar constant in every component of a scalar, vector or matrix, or `NONE`. */
export function repeatedScalar(node: Node): Node {
  if (opOf(node) === Op.Const) return node;
  if (opOf(node) !== Op.Composite || scalarOf(typeOf(node)) === Type.Void) return NONE;
  for (let i = 1; i < operandCount(node); i++) if (operand(node, i) !== operand(node, 0)) return NONE;
  return repeatedScalar(operand(node, 0));
}

export function constantElement(constant: Node, index: i32): Node {
  return opOf(constant) === Op.Zero ? zeroOf(elementOf(typeOf(constant), index)) : operand(constant, index);
}

/** The value of an index if it is a constant within a composite of the type, or else -1. */
export function constantIndex(index: Node, type: Type): i32 {
  return opOf(index) === Op.Const && <u64>bitsOf(index) < <u64>countOf(type) ? immediateOf(index) : -1;
}
