// Run-time meanings of the pure operations, NaN and infinity included. Written apart from both constant evaluators,
// which refuse those values.
import { Op } from '../../assembly/shared/ops';
import { isFloat, isMatrix, isVector, lanesOf, scalarOf, Type } from '../../assembly/shared/types';
import { OP_NAMES } from '../../src/ir/enum-names';
import { bitsToHalf, halfToBits } from './constants/half';
import { fitTo, valueOfConstant } from './values.js';

const least = (a, b) => (Number.isNaN(a) || b < a ? b : a);
const most = (a, b) => (Number.isNaN(a) || b > a ? b : a);

const roundToEven = (a) => (Math.abs(a % 1) === 0.5 ? 2 * Math.round(a / 2) : Math.round(a));
const exponent = (a) => (a === 0 ? 0 : Math.floor(Math.log2(Math.abs(a))) + 1);
/** The greatest integers that are also an f32. */
const CONVERTED = { [Type.I32]: [-(2 ** 31), 2 ** 31 - 128], [Type.U32]: [0, 2 ** 32 - 256] };

function fieldMask(offset, count) {
  const width = Math.min(count, 32 - Math.min(offset, 32));
  return [width, width === 0 ? 0 : (2 ** width - 1) << offset];
}

function convert(a, _, __, type, from) {
  if (type === Type.Bool) return a !== 0;
  return isFloat(from) && !isFloat(type) ? least(most(a, CONVERTED[type][0]), CONVERTED[type][1]) : a;
}

const BY_COMPONENT = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b, _, type) => (isFloat(type) ? a * b : Math.imul(a, b)),
  div: (a, b, _, type) => (isFloat(type) ? a / b : b === 0 ? a : Math.trunc(a / b)),
  rem: (a, b) => (b === 0 ? 0 : a % b),
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  xor: (a, b) => a ^ b,
  not: (a) => ~a,
  negate: (a) => -a,
  shiftLeft: (a, b) => a << b,
  shiftRight: (a, b, _, type) => (type === Type.I32 ? a >> b : a >>> b),
  reverseBits: (a) => Number.parseInt([...(a >>> 0).toString(2).padStart(32, '0')].reverse().join(''), 2),
  firstTrailingBit: (a) => 31 - Math.clz32(a & -a),
  equal: (a, b) => a === b,
  notEqual: (a, b) => a !== b,
  less: (a, b) => a < b,
  lessEqual: (a, b) => a <= b,
  greater: (a, b) => a > b,
  greaterEqual: (a, b) => a >= b,
  select: (a, b, c) => (c ? b : a),
  splat: (a) => a,
  convert,
  firstLeadingBit: (a) => 31 - Math.clz32(a < 0 ? ~a : a),
  countLeadingZeros: Math.clz32,
  countTrailingZeros: (a) => (a === 0 ? 32 : 31 - Math.clz32(a & -a)),
  countOneBits: (a) => (a >>> 0).toString(2).replaceAll('0', '').length,
  extractBits(a, offset, count, type) {
    const [width, mask] = fieldMask(offset, count);
    const field = (a & mask) >>> offset;
    return type === Type.I32 ? (field << (32 - width)) >> (32 - width) : field;
  },
  min: least,
  max: most,
  clamp: (a, b, c) => least(most(a, b), c),
  saturate: (a) => least(most(a, 0), 1),
  round: roundToEven,
  fract: (a) => a - Math.floor(a),
  modfFraction: (a) => a - Math.trunc(a),
  frexpFraction: (a) => a / 2 ** exponent(a),
  frexpExponent: exponent,
  quantizeToF16: (a) => fitTo(Type.F16, a),
  degrees: (a) => (a * 180) / Math.PI,
  radians: (a) => (a * Math.PI) / 180,
  step: (edge, a) => edge <= a,
  smoothstep(low, high, a) {
    const t = least(most((a - low) / (high - low), 0), 1);
    return t * t * (3 - 2 * t);
  },
  fma: (a, b, c, type) => fitTo(type, a * b) + c,
  mix: (a, b, c) => a * (1 - c) + b * c,
  ldexp: (a, b) => a * 2 ** b,
  exp2: (a) => 2 ** a,
  inverseSqrt: (a) => 1 / Math.sqrt(a),
  pow: (a, b) => a ** b,
  ...Object.fromEntries(
    'abs sign floor ceil trunc sqrt exp log log2 sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh'
      .split(' ')
      .map((name) => [name, Math[name]]),
  ),
};

const lanes = (value) => [value].flat();
const length = (value) => Math.hypot(...lanes(value));

const dot = (a, b) => a.reduce((sum, x, i) => sum + x * b[i], 0);
const transpose = (m) => m[0].map((_, row) => m.map((column) => column[row]));
const minor = (m, without) => m.filter((_, i) => i !== without).map((column) => column.slice(1));
const determinant = (m) =>
  m.length === 0 ? 1 : m.reduce((sum, [top], i) => sum + (-1) ** i * top * determinant(minor(m, i)), 0);

function matrixMul(a, b) {
  if (Array.isArray(b[0])) return b.map((column) => (Array.isArray(a[0]) ? matrixMul(a, column) : dot(a, column)));
  return transpose(a).map((row) => dot(row, b));
}

const pack = (toField) => (a) =>
  a.reduce((word, x, i) => word | ((toField(x) & (2 ** (32 / a.length) - 1)) << ((32 / a.length) * i)), 0);
const fields = (word, bits, isSigned) =>
  Array.from({ length: 32 / bits }, (_, i) => word << (32 - bits * (i + 1))).map((top) =>
    isSigned ? top >> (32 - bits) : top >>> (32 - bits),
  );
const normalized = (low, scale) => (x) => Math.floor(0.5 + scale * least(most(x, low), 1));

function bitcast(a, type, from) {
  const view = new DataView(new ArrayBuffer(16));
  for (const [i, x] of lanes(a).entries()) writeScalar(view, i * bytesOf(from), scalarOf(from), x);
  const result = Array.from({ length: lanesOf(type) }, (_, i) => readScalar(view, i * bytesOf(type), scalarOf(type)));
  return isVector(type) ? result : result[0];
}

const bytesOf = (type) => (scalarOf(type) === Type.F16 ? 2 : 4);
const VIEWS = { [Type.I32]: 'Int32', [Type.U32]: 'Uint32', [Type.F32]: 'Float32' };

export const readScalar = (view, at, type) =>
  type === Type.F16 ? bitsToHalf(view.getUint16(at, true)) : view[`get${VIEWS[type]}`](at, true);

export const writeScalar = (view, at, type, value) =>
  type === Type.F16 ? view.setUint16(at, halfToBits(value), true) : view[`set${VIEWS[type]}`](at, value, true);

const ACROSS_COMPONENTS = {
  all: (a) => lanes(a).every(Boolean),
  any: (a) => lanes(a).some(Boolean),
  dot: (a, b, _, type) =>
    a.reduce((sum, x, i) => fitTo(type, sum + fitTo(type, BY_COMPONENT.mul(x, b[i], 0, type))), 0),
  length,
  distance: (a, b) => length(lanes(a).map((x, i) => x - lanes(b)[i])),
  normalize: (a) => a.map((x) => x / length(a)),
  cross: (a, b) => [1, 2, 0].map((i) => a[i] * b[(i + 1) % 3] - a[(i + 1) % 3] * b[i]),
  reflect: (a, n) => a.map((x, i) => x - 2 * dot(a, n) * n[i]),
  faceForward: (n, a, b) => n.map((x) => (dot(a, b) < 0 ? x : -x)),
  refract(a, n, eta) {
    const k = 1 - eta * eta * (1 - dot(a, n) ** 2);
    return a.map((x, i) => (k < 0 ? 0 : eta * x - (eta * dot(a, n) + Math.sqrt(k)) * n[i]));
  },
  transpose,
  determinant,
  matrixMul,
  dot4U8Packed: (a, b) => dot(fields(a, 8), fields(b, 8)),
  dot4I8Packed: (a, b) => dot(fields(a, 8, true), fields(b, 8, true)),
  pack4xI8: pack((x) => x),
  pack4xU8: pack((x) => x),
  pack4xI8Clamp: pack((x) => least(most(x, -128), 127)),
  pack4xU8Clamp: pack((x) => least(x, 255)),
  pack4x8snorm: pack(normalized(-1, 127)),
  pack4x8unorm: pack(normalized(0, 255)),
  pack2x16snorm: pack(normalized(-1, 32767)),
  pack2x16unorm: pack(normalized(0, 65535)),
  pack2x16float: pack((x) => halfToBits(fitTo(Type.F16, x))),
  unpack4xI8: (a) => fields(a, 8, true),
  unpack4xU8: (a) => fields(a, 8),
  unpack4x8snorm: (a) => fields(a, 8, true).map((x) => most(x / 127, -1)),
  unpack4x8unorm: (a) => fields(a, 8).map((x) => x / 255),
  unpack2x16snorm: (a) => fields(a, 16, true).map((x) => most(x / 32767, -1)),
  unpack2x16unorm: (a) => fields(a, 16).map((x) => x / 65535),
  unpack2x16float: (a) => fields(a, 16).map(bitsToHalf),
};

/** `from` is the type of the first operand, which only conversions need. */
export function apply(name, type, operands, from = type) {
  const scalar = scalarOf(type);
  const fit = (value) => (Array.isArray(value) ? value.map(fit) : fitTo(scalar, Number(value)));
  if (name === 'bitcast') return bitcast(operands[0], type, from);
  if (ACROSS_COMPONENTS[name]) return fit(ACROSS_COMPONENTS[name](operands[0], operands[1], operands[2], scalar));
  const part = (values, i) => values.map((value) => (Array.isArray(value) ? value[i] : value));
  const component = ([a, b, c, d]) =>
    fit(name === 'insertBits' ? insertBits(a, b, fieldMask(c, d)[1], c) : BY_COMPONENT[name](a, b, c, scalar, from));
  const column = (values) => Array.from({ length: lanesOf(type) }, (_, i) => component(part(values, i)));
  if (isMatrix(type)) return operands.find(Array.isArray).map((_, i) => column(part(operands, i)));
  return isVector(type) ? column(operands) : component(part(operands, 0));
}

const insertBits = (a, b, mask, offset) => (a & ~mask) | ((b << offset) & mask);

/** What a module's only function, which has no branches, returns for the arguments. */
export function interpret(module, args) {
  const params = module.nodesOf(Op.Param);
  const run = (node) =>
    args[params.indexOf(node)] ??
    valueOfConstant(module, node) ??
    apply(OP_NAMES[module.op(node)], module.type(node), module.operands(node).map(run));
  return run(module.operand(module.nodesOf(Op.Return)[0], 0));
}
