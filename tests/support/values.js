// Values of IR types, as numbers and arrays of them. A bool is 0 or 1.
import { Op } from '../../assembly/shared/ops';
import { columnOf, columnsOf, isMatrix, isScalar, lanesOf, scalarOf, Type } from '../../assembly/shared/types';
import { roundToHalf } from './constants/half';

const INTEGER_EDGES = [0, 1, 2, -1, -2, 7, 31, 32, 33, 255, 65536, 2 ** 31 - 1, -(2 ** 31), 1 - 2 ** 31];
const FLOAT_EDGES = [
  0,
  -0,
  1,
  -1,
  0.5,
  -0.5,
  1.5,
  2.5,
  2,
  4,
  0.1,
  1 / 3,
  255,
  60000,
  -60000,
  2 ** -14,
  2 ** 24,
  2 ** 31,
  2 ** 32,
  3e38,
  -3e38,
  1e-37,
];
const NOT_FINITE = [Number.NaN, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];

/** Wraps or rounds a number to a scalar type. */
export function fitTo(scalar, value) {
  if (scalar === Type.F32) return Math.fround(value);
  if (scalar === Type.F16)
    return Math.abs(value) >= 65520
      ? value * Number.POSITIVE_INFINITY
      : Number.isNaN(value)
        ? value
        : roundToHalf(value);
  return scalar === Type.I32 ? value | 0 : scalar === Type.U32 ? value >>> 0 : value & 1;
}

function randomScalar(random, scalar, range) {
  if (scalar !== Type.F32 && scalar !== Type.F16) {
    if (range === 'tame') return fitTo(scalar, random.between(0, 12));
    return fitTo(scalar, random.chance(0.6) ? random.pick(INTEGER_EDGES) : random.word());
  }
  if (range === 'tame') return random.between(-48, 96) / 32;
  if (range === 'any' && random.chance(0.2)) return random.pick(NOT_FINITE);
  const value = fitTo(
    scalar,
    random.chance(0.6) ? random.pick(FLOAT_EDGES) : (random.word() - 2 ** 31) / 2 ** random.between(16, 32),
  );
  return Number.isFinite(value) ? value : 1;
}

/** `range` is `tame` (small and exact), `finite` or `any`. */
export function randomValue(random, type, range) {
  if (isScalar(type)) return randomScalar(random, type, range);
  const element = isMatrix(type) ? columnOf(type) : scalarOf(type);
  return Array.from({ length: isMatrix(type) ? columnsOf(type) : lanesOf(type) }, () =>
    randomValue(random, element, range),
  );
}

export function constantOf(builder, type, value) {
  if (isScalar(type)) return builder.constant(type, value);
  return builder.composite(
    type,
    value.map((element) => constantOf(builder, builder.types.elementOf(type), element)),
  );
}

/** Undefined for a node that is no constant. */
export function valueOfConstant(module, node) {
  if (module.op(node) === Op.Const) return module.scalarValue(node);
  return module.op(node) === Op.Composite
    ? module.operands(node).map((element) => valueOfConstant(module, element))
    : undefined;
}
