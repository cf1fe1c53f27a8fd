// What operations.table says of an operation's types, its cost, and the targets that have it.
import { AVAILABILITY, SIGNATURES } from '../../build/generated/signatures';
import { arityOf, Op } from '../shared/ops';
import { Setting } from '../shared/settings';
import { isInteger, isMatrix, isScalar, isVector, numberKindOf, scalarOf, Type, withScalar } from '../shared/types';
import { setting } from '../support/settings';
import { Node, operand, operandCount, opOf, typeOf } from './nodes';
import { Form, Latency, ONLY_F32, Term } from './terms';

@unmanaged
class Signature {
  result!: u8;
  /** A bit for each `NumberKind` that T may be. */
  kinds!: u8;
  forms!: u8;
  latency!: u8;
  // A term for each of four operands follows.
}

const SIGNATURE_BYTES = <i32>offsetof<Signature>() + 4;

function signatureOf(op: Op): Signature {
  return changetype<Signature>(SIGNATURES + op * SIGNATURE_BYTES);
}

export function hasSignature(op: Op): bool {
  return arityOf(op) >= 0;
}

export function operandTerm(op: Op, index: i32): Term {
  return load<u8>(changetype<usize>(signatureOf(op)) + index, offsetof<Signature>());
}

export function latencyOf(op: Op): Latency {
  return signatureOf(op).latency;
}

/** The type that a term stands for. Where it allows two, the wider. */
export function typeOfTerm(term: Term, t: Type): Type {
  switch (term) {
    case Term.Same:
    case Term.SameOrScalar:
      return t;
    case Term.Scalar:
      return scalarOf(t);
    case Term.Bools:
    case Term.BoolsOrBool:
      return withScalar(t, Type.Bool);
    case Term.Ints:
      return withScalar(t, Type.I32);
    case Term.Uints:
      return withScalar(t, Type.U32);
  }
  return <i32>term;
}

export function resultTypeOf(op: Op, t: Type): Type {
  return typeOfTerm(signatureOf(op).result, t);
}

/** Whether a scalar may stand where the term has a vector. */
export function takesScalar(term: Term): bool {
  return term === Term.SameOrScalar || term === Term.BoolsOrBool;
}

function fitsTerm(type: Type, term: Term, t: Type): bool {
  if (term === Term.Integer) return isScalar(type) && isInteger(type);
  return type === typeOfTerm(term, t) || (takesScalar(term) && type === scalarOf(typeOfTerm(term, t)));
}

function allows(signature: Signature, t: Type): bool {
  if (signature.kinds === 0) return true;
  const form = isScalar(t) ? Form.Scalar : isVector(t) ? Form.Vector : isMatrix(t) ? Form.Matrix : 0;
  const hasKind =
    signature.kinds === ONLY_F32 ? scalarOf(t) === Type.F32 : (<i32>signature.kinds & (1 << numberKindOf(t))) !== 0;
  return hasKind && (<i32>signature.forms & form) !== 0;
}

/** For an instruction that has a signature, and as many operands as that. */
export function fitsSignature(node: Node): bool {
  const op = opOf(node);
  let t = operandCount(node) > 0 ? typeOf(operand(node, 0)) : Type.Void;
  if (operandTerm(op, 0) === Term.SameOrScalar && isScalar(t)) t = typeOf(operand(node, 1));
  for (let i = 0; i < operandCount(node); i++)
    if (!fitsTerm(typeOf(operand(node, i)), operandTerm(op, i), t)) return false;
  return allows(signatureOf(op), t) && typeOf(node) === resultTypeOf(op, t);
}

/** Whether the target has the operation for a first operand of this type. */
export function targetHasOperation(op: Op, type: Type): bool {
  const kinds = <i32>load<u16>(AVAILABILITY + (op << 1)) >> (4 * setting(Setting.Operations));
  return (kinds & (1 << numberKindOf(type))) !== 0;
}
