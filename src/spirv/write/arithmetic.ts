// Operations on values. Where SPIR-V leaves open what WGSL defines, a guard comes first.

import { has, Op, Trait } from '../../../assembly/shared/ops';
import { Capability, Spv, Std450 } from '../../../assembly/shared/spirv-grammar';
import {
  columnOf,
  columnsOf,
  isFloat,
  isInteger,
  isMatrix,
  isScalar,
  isVector,
  lanesOf,
  scalarOf,
  Type,
  withScalar,
} from '../../../assembly/shared/types';
import { HALF_MAX } from '../../constants/half';
import { listOf } from '../../ir/lists';
import { type NodeId, swizzleLane } from '../../ir/node';
import { EXTENDED, forScalar, INSTRUCTIONS } from '../tables';
import type { Id } from './binary';
import { bitOperation } from './bits';
import type { Writer } from './writer';

/** One instruction from the tables, chosen by the type of the operands. */
export function plain(w: Writer, op: Op, type: Type, operandType: Type, ...operands: Id[]): Id {
  const codes = INSTRUCTIONS[op];
  if (codes) return w.value(forScalar(codes, operandType), type, ...operands);
  const extended = EXTENDED[op];
  if (!extended) throw new Error(`no SPIR-V for opcode ${op}`);
  return w.extended(forScalar(extended, operandType), type, ...operands);
}

/** The components of a constant scalar or vector, or nothing for another node. */
export function componentsOf({ module }: Writer, node: NodeId): number[] | undefined {
  if (module.op(node) === Op.Const) return [module.scalarValue(node)];
  return module.op(node) === Op.Composite ? module.operands(node).map((part) => module.scalarValue(part)) : undefined;
}

export function compute(w: Writer, node: NodeId): Id {
  const { module, types } = w;
  const op = module.op(node);
  const type = module.type(node);
  const { 0: a, 1: b, 2: c } = module.operands(node);
  const first = module.type(a);
  if (has(op, Trait.Broadcasts) || op === Op.MatrixCompMult) return arithmetic(w, node, a, b);
  switch (op) {
    case Op.Construct:
      return w.value(Spv.CompositeConstruct, type, ...w.operands(node));
    case Op.Splat:
      return w.widened(a, type);
    case Op.Extract:
      return w.value(Spv.CompositeExtract, type, w.id(a), module.immediate(node));
    case Op.Swizzle: {
      const operands = [w.id(a), w.id(a)];
      for (let lane = 0; lane < lanesOf(type); lane++) operands.push(swizzleLane(module.immediate(node), lane));
      return w.typed(Spv.VectorShuffle, types.of(type), operands);
    }
    case Op.Select:
      return w.value(Spv.Select, type, w.binary.minorVersion >= 4 ? w.id(c) : w.widened(c, type), w.id(b), w.id(a));
    case Op.Convert:
      return convert(w, node, a);
    case Op.MatrixMul:
      return w.value(
        isVector(first) ? Spv.VectorTimesMatrix : isVector(type) ? Spv.MatrixTimesVector : Spv.MatrixTimesMatrix,
        type,
        w.id(a),
        w.id(b),
      );
    case Op.Mix:
      return plain(w, op, type, type, w.id(a), w.id(b), w.widened(c, type));
    case Op.Saturate:
      return plain(w, Op.Clamp, type, type, w.id(a), types.constant(type, 0), types.constant(type, 1));
    case Op.ModfFraction:
      return w.value(Spv.FSub, type, w.id(a), w.extended(Std450.Trunc, type, w.id(a)));
    case Op.FrexpFraction:
    case Op.FrexpExponent: {
      const pair = w.binary.intern(Spv.TypeStruct, 0, [types.of(first), types.of(withScalar(first, Type.I32))]);
      return w.value(
        Spv.CompositeExtract,
        type,
        w.typed(Spv.ExtInst, pair, [w.binary.std450, Std450.FrexpStruct, w.id(a)]),
        Number(op === Op.FrexpExponent),
      );
    }
    case Op.AtomicExchanged:
      return w.value(Spv.IEqual, type, w.id(a), w.operand(a, 1));
  }
  const changesNothing =
    op === Op.All || op === Op.Any || op === Op.Bitcast ? type === first : op === Op.Abs && scalarOf(type) === Type.U32;
  if (changesNothing) return w.id(a);
  if (op === Op.Dot && isInteger(type)) {
    const products = w.value(Spv.IMul, first, w.id(a), w.id(b));
    const lanes = listOf(lanesOf(first), (lane) => w.value(Spv.CompositeExtract, type, products, lane));
    return lanes.reduce((sum, product) => w.value(Spv.IAdd, type, sum, product));
  }
  // With its bounds crossed, SPIR-V's clamp is undefined.
  if (op === Op.Clamp && isInteger(type) && w.isGuarded(node))
    return plain(w, Op.Min, type, type, plain(w, Op.Max, type, type, w.id(a), w.id(b)), w.id(c));
  if (has(op, Trait.Derivative) && op !== Op.Dpdx && op !== Op.Dpdy && op !== Op.Fwidth)
    w.binary.require(Capability.DerivativeControl);
  return bitOperation(w, node) ?? plain(w, op, type, first, ...w.operands(node));
}

function arithmetic(w: Writer, node: NodeId, a: NodeId, b: NodeId): Id {
  const { module } = w;
  const op = module.op(node) === Op.MatrixCompMult ? Op.Mul : module.op(node);
  const type = module.type(node);
  if (op === Op.Mul && isFloat(type) && module.type(a) !== module.type(b)) {
    const [wide, factor] = isScalar(module.type(a)) ? [b, a] : [a, b];
    return w.value(isMatrix(type) ? Spv.MatrixTimesScalar : Spv.VectorTimesScalar, type, w.id(wide), w.id(factor));
  }
  if (isMatrix(type)) {
    const column = columnOf(type);
    const at = (matrix: NodeId, i: number): Id => w.value(Spv.CompositeExtract, column, w.id(matrix), i);
    return w.value(
      Spv.CompositeConstruct,
      type,
      ...listOf(columnsOf(type), (i) => plain(w, op, column, column, at(a, i), at(b, i))),
    );
  }
  const left = w.widened(a, type);
  const right = w.widened(b, type);
  const divides = (op === Op.Div || op === Op.Rem) && isInteger(type) && w.isGuarded(node);
  return divides ? divide(w, op, type, left, right, componentsOf(w, b)) : plain(w, op, type, type, left, right);
}

/** Dividing by 1 instead gives WGSL's answer both for zero and for the overflow. */
function divide(w: Writer, op: Op, type: Type, left: Id, right: Id, known: number[] | undefined): Id {
  const number = (value: number): Id => w.types.constant(type, value);
  const bools = withScalar(type, Type.Bool);
  const isSigned = scalarOf(type) === Type.I32;
  let divisor = right;
  if (!known?.every((value) => value !== 0 && value !== -1)) {
    let isBad = w.value(Spv.IEqual, bools, right, number(0));
    if (isSigned) {
      const overflows = w.value(
        Spv.LogicalAnd,
        bools,
        w.value(Spv.IEqual, bools, left, number(-(2 ** 31))),
        w.value(Spv.IEqual, bools, right, number(-1)),
      );
      isBad = w.value(Spv.LogicalOr, bools, isBad, overflows);
    }
    divisor = w.value(Spv.Select, type, isBad, number(1), right);
  }
  if (op === Op.Div || !isSigned) return plain(w, op, type, type, left, divisor);
  // Vulkan leaves the remainder of a negative number undefined.
  return w.value(Spv.ISub, type, left, w.value(Spv.IMul, type, w.value(Spv.SDiv, type, left, divisor), divisor));
}

function convert(w: Writer, node: NodeId, operand: NodeId): Id {
  const { module, types } = w;
  const type = module.type(node);
  const source = module.type(operand);
  const value = w.id(operand);
  if (type === source) return value;
  if (scalarOf(type) === Type.Bool) return plain(w, Op.NotEqual, type, source, value, types.constant(source, 0));
  if (scalarOf(source) === Type.Bool)
    return w.value(Spv.Select, type, value, types.constant(type, 1), types.constant(type, 0));
  if (isFloat(type)) return w.value(forScalar([Spv.FConvert, Spv.ConvertSToF, Spv.ConvertUToF], source), type, value);
  if (!isFloat(source)) return w.value(Spv.Bitcast, type, value);
  const isSigned = scalarOf(type) === Type.I32;
  // The floats nearest to the integer's limits that lie within them.
  const limits =
    scalarOf(source) === Type.F16
      ? [isSigned ? -HALF_MAX : 0, HALF_MAX]
      : isSigned
        ? [-(2 ** 31), 2 ** 31 - 128]
        : [0, 2 ** 32 - 256];
  const inRange = w.isGuarded(node)
    ? w.extended(Std450.FClamp, source, value, ...limits.map((limit) => types.constant(source, limit)))
    : value;
  return w.value(isSigned ? Spv.ConvertFToS : Spv.ConvertFToU, type, inRange);
}
