// Run-time meanings of the operations that the algebraic rules use, NaN and infinity included. Written apart from
// both constant evaluators, which refuse those values.
import { Op } from '../../assembly/shared/ops';
import { isFloat, isVector, lanesOf, scalarOf, Type } from '../../assembly/shared/types';
import { OP_NAMES } from '../../src/ir/enum-names';
import { fitTo, valueOfConstant } from './values.js';

const least = (a, b) => (Number.isNaN(a) || b < a ? b : a);
const most = (a, b) => (Number.isNaN(a) || b > a ? b : a);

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
  convert: (a) => a,
  // Only between integers.
  bitcast: (a) => a,
  min: least,
  max: most,
  clamp: (a, b, c) => least(most(a, b), c),
  saturate: (a) => least(most(a, 0), 1),
  round: (a) => (Math.abs(a % 1) === 0.5 ? 2 * Math.round(a / 2) : Math.round(a)),
  fma: (a, b, c, type) => fitTo(type, a * b) + c,
  mix: (a, b, c) => a * (1 - c) + b * c,
  ldexp: (a, b) => a * 2 ** b,
  exp2: (a) => 2 ** a,
  inverseSqrt: (a) => 1 / Math.sqrt(a),
  pow: (a, b) => a ** b,
  ...Object.fromEntries(
    ['abs', 'sign', 'floor', 'ceil', 'trunc', 'sqrt', 'exp', 'log', 'log2'].map((name) => [name, Math[name]]),
  ),
};

const lanes = (value) => [value].flat();
const length = (value) => Math.hypot(...lanes(value));

const ACROSS_COMPONENTS = {
  all: (a) => lanes(a).every(Boolean),
  any: (a) => lanes(a).some(Boolean),
  dot: (a, b, type) => a.reduce((sum, x, i) => fitTo(type, sum + fitTo(type, BY_COMPONENT.mul(x, b[i], 0, type))), 0),
  length,
  distance: (a, b) => length(a.map((x, i) => x - b[i])),
  normalize: (a) => a.map((x) => x / length(a)),
};

export function apply(name, type, operands) {
  const scalar = scalarOf(type);
  const fit = (value) => (Array.isArray(value) ? value.map(fit) : fitTo(scalar, Number(value)));
  if (ACROSS_COMPONENTS[name]) return fit(ACROSS_COMPONENTS[name](operands[0], operands[1], scalar));
  const lane = (i) => {
    const [a, b, c] = operands.map((value) => (Array.isArray(value) ? value[i] : value));
    return fit(BY_COMPONENT[name](a, b, c, scalar));
  };
  return isVector(type) ? Array.from({ length: lanesOf(type) }, (_, i) => lane(i)) : lane(0);
}

/** What a module's only function, which has no branches, returns for the arguments. */
export function interpret(module, args) {
  const params = module.nodesOf(Op.Param);
  const run = (node) =>
    args[params.indexOf(node)] ??
    valueOfConstant(module, node) ??
    apply(OP_NAMES[module.op(node)], module.type(node), module.operands(node).map(run));
  return run(module.operand(module.nodesOf(Op.Return)[0], 0));
}
