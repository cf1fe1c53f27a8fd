// Small rewrites of values that operators, constructors and builtins share.

import { Op } from '../../../../assembly/shared/ops';
import {
  columnsOf,
  isInteger,
  isScalar,
  lanesOf,
  scalarOf,
  Type,
  vectorOf,
  withScalar,
} from '../../../../assembly/shared/types';
import type { Value } from '../../../constants/value';
import { listOf, mapped } from '../../../ir/lists';
import { packSwizzle } from '../../../ir/node';
import { type Node, Phase, Precision } from '../program';
import type { Checker } from './checker';

export const range = (count: number, from = 0): number[] => listOf(count, (i) => from + i);

export function extract(c: Checker, composite: Node, index: number): Node {
  const type = c.tape.type(composite);
  return withMemberPrecision(c, c.add(Op.Extract, c.types.elementOf(type, index), [composite], index), type, index);
}

/** A struct's member has the precision that it was declared with. */
export function withMemberPrecision(c: Checker, node: Node, owner: Type, index: number): Node {
  return owner < Type.FirstInTable || c.types.isArray(owner)
    ? node
    : c.tape.setPrecision(node, memberPrecision(c, owner, index));
}

export function memberPrecision(c: Checker, struct: Type, index: number): Precision {
  const { type, attributes } = c.types.membersOf(struct)[index];
  const base = c.types.baseOf(type);
  if (scalarOf(base) === Type.Bool || c.types.membersOf(base).length > 0) return Precision.None;
  return Precision.High - (attributes.precision ?? 0);
}

export function swizzle(c: Checker, vector: Node, lanes: readonly number[]): Node {
  const type = vectorOf(scalarOf(c.tape.type(vector)), lanes.length);
  return c.add(lanes.length === 1 ? Op.Extract : Op.Swizzle, type, [vector], packSwizzle(lanes));
}

/** The first components of a scalar or vector. */
export function leading(c: Checker, value: Node, count: number): Node {
  return lanesOf(c.tape.type(value)) === count ? value : swizzle(c, value, range(count));
}

/** Makes a scalar as wide as `shape`. */
export function splat(c: Checker, value: Node, shape: Type): Node {
  const type = c.tape.type(value);
  return isScalar(type) && !isScalar(shape) ? c.add(Op.Splat, withScalar(shape, type), [value]) : value;
}

export function convert(c: Checker, value: Node, scalar: Type): Node {
  const type = c.tape.type(value);
  return scalarOf(type) === scalar ? value : c.add(Op.Convert, withScalar(type, scalar), [value]);
}

export function byColumns(c: Checker, matrix: Type, columnAt: (index: number) => Node): Node {
  return c.add(Op.Construct, matrix, mapped(range(columnsOf(matrix)), columnAt));
}

/** The same value, as one that cannot be assigned to. */
export function detach(c: Checker, value: Node): Node {
  const op = c.tape.op(value);
  const mayBePlace = op === Op.Load || op === Op.Extract || op === Op.Swizzle || op === Op.Index;
  return mayBePlace && c.tape.folded(value) === undefined ? c.add(Op.Convert, c.tape.type(value), [value]) : value;
}

/** Only desktop GLSL converts without being told to. */
export function isConvertible(c: Checker, from: Type, to: Type): boolean {
  if (from === to) return true;
  return !c.dialect.es && isInteger(from) && scalarOf(from) < scalarOf(to) && withScalar(from, scalarOf(to)) === to;
}

/** A value as the type that its place demands. */
export function coerce(c: Checker, value: Node, type: Type): Node {
  if (c.tape.type(value) === type) return value;
  if (!isConvertible(c, c.tape.type(value), type))
    c.pointAt(value).fail('type-mismatch', `expected ${c.types.nameOf(type)}, but found ${c.typeName(value)}`);
  return convert(c, value, scalarOf(type));
}

/** An operation without a precision of its own takes that of what it goes into. */
export function inheritPrecision(c: Checker, value: Node, precision: Precision): Node {
  const { tape } = c;
  const isNumeric = scalarOf(tape.type(value)) > Type.Bool;
  return isNumeric && tape.precision(value) === Precision.None ? tape.setPrecision(value, precision) : value;
}

/** The value of a constant expression that must be a scalar integer. */
export function constantInteger(c: Checker, node: Node, what: string): number {
  const type = c.tape.type(node);
  if (!isScalar(type) || !isInteger(type))
    c.pointAt(node).fail('type-mismatch', `${what} must be an integer, not ${c.typeName(node)}`);
  return constantValue(c, node, what) as number;
}

export function constantValue(c: Checker, node: Node, what: string): Value {
  const value = c.tape.values[node] ?? c.pointAt(node).fail('not-constant', `${what} must be a constant expression`);
  if (c.tape.phase(node) === Phase.Override) fixOverrides(c, node, what);
  return value;
}

/** Gives the specialisation constants in an expression their present values for good. */
function fixOverrides(c: Checker, root: Node, what: string): void {
  const { tape } = c;
  const pending = [root];
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    if (tape.phase(node) !== Phase.Override) continue;
    // A choice keeps its code, since its arms are already on the tape.
    if (tape.op(node) !== Op.Phi) tape.setPhase(node, Phase.Const);
    for (let i = 0; i < tape.operandCount(node); i++) pending.push(tape.operand(node, i));
    if (tape.op(node) !== Op.Override) continue;
    const { name, attributes } = c.variables[tape.immediate(node)];
    if (attributes.value !== undefined) continue;
    const help = `give it a value in 'overrides', such as { ${name}: ${tape.values[node]} }`;
    const message = `'${name}' gives ${what}, so it cannot stay a specialisation constant`;
    c.pointAt(root).warn('fixed-constant', message, { help });
    c.dialect.fixedConstant ??= { span: c.spanBetween(tape.firstToken(root), tape.lastToken(root)), message, help };
  }
}
