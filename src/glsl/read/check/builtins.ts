// Spells a call of a builtin function in the IR's opcodes.

import { Stage } from '../../../../assembly/shared/attributes';
import { has, Op, Ordering, Scope, Trait } from '../../../../assembly/shared/ops';
import { isScalar, lanesOf, Space, scalarOf, Type, vectorOf, withScalar } from '../../../../assembly/shared/types';
import { mapped } from '../../../ir/lists';
import { type Node, Precision, type Signature } from '../program';
import { Token } from '../tokens';
import type { BuiltinFunction } from './builtin-table';
import type { Checker } from './checker';
import { binary } from './operators';
import { placeOf, store, variableOf } from './places';
import { coerce, convert, detach, extract, range, splat } from './values';

export function callBuiltin(c: Checker, { name, op }: BuiltinFunction, { result }: Signature, args: Node[]): Node {
  const { tape } = c;
  const [first] = args;
  if (op === Op.SubgroupAllEqual || (op === Op.None && name.endsWith('Equal'))) return allEqual(c, first);
  if (op === Op.None || op === Op.Barrier)
    return result === Type.Void && !first ? barrier(c, name) : twoResults(c, name, args);
  if (has(op, Trait.Writes)) return atomic(c, op, args);
  if (has(op, Trait.Derivative)) {
    c.needFragment(`'${name}'`);
    if (c.version === 100) c.needExtension('GL_OES_standard_derivatives', `'${name}'`);
  }
  if (op === Op.Bitcast || has(op, Trait.Packing) || op === Op.ReverseBits || op === Op.Ldexp)
    return tape.setPrecision(c.add(op, result, args), Precision.High);
  switch (op) {
    case Op.Atan:
      return c.add(args.length === 2 ? Op.Atan2 : op, result, args);
    case Op.Mix:
      return c.add(scalarOf(tape.type(args[2])) === Type.Bool ? Op.Select : op, result, args);
    case Op.Min:
    case Op.Max:
    case Op.Clamp:
    case Op.Step:
    case Op.Smoothstep:
      return c.add(
        op,
        result,
        mapped(args, (arg) => splat(c, arg, result)),
      );
    case Op.Dot:
      return c.add(isScalar(tape.type(first)) ? Op.Mul : op, result, args);
    case Op.Normalize:
    case Op.Reflect:
    case Op.Refract:
    case Op.FaceForward:
      return isScalar(result) ? alongAxis(c, op, args) : c.add(op, result, args);
    case Op.ExtractBits:
    case Op.InsertBits: {
      const operands = args.map((arg, i) => (i < args.length - 2 ? arg : convert(c, arg, Type.U32)));
      return tape.setPrecision(c.add(op, result, operands), Precision.High);
    }
    case Op.CountOneBits:
    case Op.FirstLeadingBit:
    case Op.FirstTrailingBit:
      return convert(c, tape.setPrecision(c.add(op, tape.type(first), args), Precision.High), Type.I32);
    default:
      return c.add(op, result, args);
  }
}

/** WGSL's geometry takes no scalars, so they stand in as vectors along the x axis. */
function alongAxis(c: Checker, op: Op, args: Node[]): Node {
  const vector = vectorOf(Type.F32, 2);
  const widen = (arg: Node, i: number) =>
    op === Op.Refract && i === 2 ? arg : c.add(Op.Construct, vector, [arg, c.constant(Type.F32, 0)]);
  return detach(c, extract(c, c.add(op, vector, args.map(widen)), 0));
}

function allEqual(c: Checker, value: Node): Node {
  const type = c.tape.type(value);
  return range(lanesOf(type))
    .map((i) => c.add(Op.SubgroupAllEqual, Type.Bool, [isScalar(type) ? value : extract(c, value, i)]))
    .reduce((all, lane) => c.add(Op.And, Type.Bool, [all, lane]));
}

/** The functions with `out` parameters. */
function twoResults(c: Checker, name: string, args: Node[]): Node {
  const { tape } = c;
  const [a, b] = args;
  const type = tape.type(a);
  const precise = (op: Op, result: Type, operands: Node[]) =>
    tape.setPrecision(c.add(op, result, operands), Precision.High);
  const output = (index: number, value: Node) =>
    store(c, placeOf(c, args[index], false), coerce(c, value, tape.type(args[index])));
  const isBelow = (x: Node, y: Node) => convert(c, precise(Op.Less, withScalar(type, Type.Bool), [x, y]), Type.U32);
  if (name === 'modf') {
    output(1, c.add(Op.Trunc, type, [a]));
    return c.add(Op.ModfFraction, type, [a]);
  }
  if (name === 'frexp') {
    output(1, precise(Op.FrexpExponent, withScalar(type, Type.I32), [a]));
    return precise(Op.FrexpFraction, type, [a]);
  }
  if (name === 'uaddCarry' || name === 'usubBorrow') {
    const result = precise(name === 'uaddCarry' ? Op.Add : Op.Sub, type, [a, b]);
    output(2, name === 'uaddCarry' ? isBelow(result, a) : isBelow(a, b));
    return result;
  }
  output(2, highProduct(c, precise(Op.Convert, type, [a]), precise(Op.Convert, type, [b])));
  output(3, precise(Op.Mul, type, [a, b]));
  return c.add(Op.None, Type.Void);
}

/** The upper 32 bits of a product, from those of the halves. */
function highProduct(c: Checker, a: Node, b: Node): Node {
  const scalar = scalarOf(c.tape.type(a));
  const apply = (operator: Token) => (x: Node, y: Node) => binary(c, operator, x, y);
  const [add, mul] = [apply(Token.Plus), apply(Token.Star)];
  const high = (x: Node) => binary(c, Token.ShiftRight, x, c.constant(Type.U32, 16));
  const low = (x: Node) => binary(c, Token.And, x, c.constant(scalarOf(c.tape.type(x)), 0xffff));
  const carry = convert(c, high(convert(c, mul(low(a), low(b)), Type.U32)), scalar);
  const middle = add(mul(high(a), low(b)), carry);
  return add(add(mul(high(a), high(b)), high(middle)), high(add(mul(low(a), high(b)), low(middle))));
}

function atomic(c: Checker, op: Op, [target, ...values]: Node[]): Node {
  const space = variableOf(c, target)?.space;
  if (space !== Space.Storage && space !== Space.Workgroup)
    c.pointAt(target).fail('type-mismatch', 'an atomic function needs a buffer or shared variable');
  const type = c.tape.type(target);
  const { pointer, lanes } = placeOf(c, target, false);
  const memory = lanes ? c.add(Op.Element, type, [pointer, c.constant(Type.I32, lanes[0])]) : pointer;
  return c.tape.setPrecision(c.add(op, type, [memory, ...values]), Precision.High);
}

/** By the end of a barrier's name. */
const ORDERED: Record<string, Ordering> = {
  barrier: Ordering.WorkgroupMemory,
  Buffer: Ordering.Buffers,
  Shared: Ordering.WorkgroupMemory,
  Image: Ordering.Images,
};

/** With the scopes and semantics of GL_KHR_vulkan_glsl, "Mapping of barriers". */
function barrier(c: Checker, name: string): Node {
  const isForGroup = /^barrier|^group|Shared/.test(name);
  if (isForGroup && c.stage !== Stage.Compute) c.fail('wrong-stage', `'${name}' is only for compute shaders`);
  const operands = [
    name === 'barrier' ? Scope.Workgroup : Scope.None,
    name.startsWith('memory') ? Scope.Device : Scope.Workgroup,
    Ordering.AcquireRelease | (ORDERED[name.replace(/.*Barrier/, '')] ?? Ordering.AllMemory),
  ];
  return c.add(
    Op.Barrier,
    Type.Void,
    operands.map((value) => c.constant(Type.U32, value)),
  );
}
