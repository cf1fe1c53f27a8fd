// The vector ALU. `vectorOperation(name)` gives a function of a wave and an instruction.
import { Dpp, Modifier } from '../../../assembly/amd/shared/opcodes';
import { exponentOf, roundToEven } from '../constants/half';
import * as bits from './bits.js';

const { fromFloat, toFloat } = bits;

const least = (a, b) => (Number.isNaN(a) ? b : Number.isNaN(b) ? a : Math.min(a, b));
const most = (a, b) => -least(-a, -b);
const within = (a, low, high) => least(most(a, low), high);
const fma = (a, b, c) => a * b + c;
const exponent = (a) => (a === 0 || !Number.isFinite(a) ? 0 : exponentOf(a) + 1);

/** The face, its two coordinates, and twice the major axis. */
function cube(x, y, z) {
  const [ax, ay, az] = [x, y, z].map(Math.abs);
  if (az >= ax && az >= ay) return z < 0 ? [5, -x, -y, 2 * z] : [4, x, -y, 2 * z];
  if (ay >= ax) return y < 0 ? [3, x, -z, 2 * y] : [2, x, z, 2 * y];
  return x < 0 ? [1, z, -y, 2 * x] : [0, -z, -y, 2 * x];
}

/** Eight selectors name a byte, four the sign of a half, and the rest are constants. */
function permutedByte(high, low, selector) {
  const byteAt = (index) => ((index < 4 ? low : high) >>> (8 * index)) & 255;
  if (selector >= 12) return selector === 12 ? 0 : 255;
  return selector < 8 ? byteAt(selector) : 255 * (byteAt(2 * selector - 15) >> 7);
}

/** The bit that `v_cmp_class` has for a float's kind: the NaNs, and then from minus infinity up. */
function classOf(word, exponentBits, fractionBits) {
  const [fraction, exponent] = [word & ((1 << fractionBits) - 1), bits.unsignedField(word, fractionBits, exponentBits)];
  const isSpecial = exponent === (1 << exponentBits) - 1;
  if (isSpecial && fraction) return fraction >> (fractionBits - 1);
  const size = isSpecial ? 3 : exponent ? 2 : Number(fraction !== 0);
  return (word >>> (exponentBits + fractionBits)) & 1 ? 5 - size : 6 + size;
}

const bothHalves =
  (convert) =>
  ([a, b]) =>
    (convert(a) & 0xffff) | (convert(b) << 16);

/** On words. */
const ON_WORDS = {
  v_pack_b32_f16: bothHalves((a) => a),
  v_cvt_pkrtz_f16_f32: bothHalves((a) => bits.truncatedHalf(toFloat(a))),
  v_cvt_pknorm_i16_f32: bothHalves((a) => roundToEven(within(toFloat(a) || 0, -1, 1) * 32767)),
  v_cvt_pknorm_u16_f32: bothHalves((a) => roundToEven(within(toFloat(a), 0, 1) * 65535)),
  v_cvt_pk_i16_i32: bothHalves((a) => within(a, -32768, 32767)),
  v_cvt_pk_u16_u32: bothHalves((a) => Math.min(a >>> 0, 65535)),
  v_cmp_class_f32: ([a, b]) => (b >>> classOf(a, 8, 23)) & 1,
  v_cmp_class_f16: ([a, b]) => (b >>> classOf(a, 5, 10)) & 1,
};

/** By the name without its types, on numbers of those types. */
const ARITHMETIC = {
  ...Object.fromEntries(['trunc', 'ceil', 'floor', 'sqrt'].map((name) => [name, Math[name]])),
  ...Object.fromEntries(['id', 'sc', 'tc', 'ma'].map((name, i) => [`cube${name}`, (x, y, z) => cube(x, y, z)[i]])),
  ...Object.fromEntries([0, 1, 2, 3].map((i) => [`cvt_ubyte${i}`, (a) => (a >>> (8 * i)) & 255])),
  mov: (a) => a,
  cvt: (a) => a,
  rndne: roundToEven,
  fract: (a) => a - Math.floor(a),
  exp: (a) => 2 ** a,
  log: Math.log2,
  rcp: (a) => 1 / a,
  rsq: (a) => 1 / Math.sqrt(a),
  sin: (a) => Math.sin(2 * Math.PI * a),
  cos: (a) => Math.cos(2 * Math.PI * a),
  frexp_exp: exponent,
  frexp_mant: (a) => a / 2 ** exponent(a),
  ldexp: (a, b) => a * 2 ** within(b, -400, 400),
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  subrev: (a, b) => b - a,
  mul: (a, b) => a * b,
  fma,
  fmac: fma,
  fmaak: fma,
  fmamk: fma,
  min: least,
  max: most,
  min3: (a, b, c) => least(least(a, b), c),
  max3: (a, b, c) => most(most(a, b), c),
  med3: (...all) => (all.some(Number.isNaN) ? all.reduce(least) : all.sort((a, b) => a - b || 0)[1]),
  minmax: (a, b, c) => most(least(a, b), c),
  maxmin: (a, b, c) => least(most(a, b), c),
  mad: (a, b, c) => toFloat(fromFloat(a * b)) + c,
  mul_legacy: (a, b) => (a === 0 || b === 0 ? 0 : a * b),
  mul_u24: (a, b) => Math.imul(a & 0xffffff, b & 0xffffff),
  mul_i24: (a, b) => Math.imul((a << 8) >> 8, (b << 8) >> 8),
  mad_u24: (a, b, c) => ARITHMETIC.mul_u24(a, b) + c,
  mad_i24: (a, b, c) => ARITHMETIC.mul_i24(a, b) + c,
  xnor: (a, b) => ~(a ^ b),
  xad: (a, b, c) => (a ^ b) + c,
  bfi: (a, b, c) => (a & b) | (~a & c),
  bfm: (a, b) => ((1 << a) - 1) << b,
  alignbit: (a, b, c) => bits.pair(bits.long([b, a]) >> BigInt(c & 31))[0],
  alignbyte: (a, b, c) => ARITHMETIC.alignbit(a, b, 8 * c),
  perm: (a, b, c) => [0, 8, 16, 24].reduce((all, at) => all | (permutedByte(a, b, (c >>> at) & 255) << at), 0),
  not: (a) => ~a,
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  xor: (a, b) => a ^ b,
  bfrev: bits.reverse,
  ffbl: bits.lowestOne,
  v_ffbh_u32: bits.leadingZeros,
  v_ffbh_i32: bits.leadingSigns,
  bcnt: (a, b) => bits.countOnes(a) + b,
  lshlrev: (a, b) => b << a,
  lshrrev: (a, b) => b >>> a,
  ashrrev: (a, b) => b >> a,
  v_bfe_u32: (a, b, c) => bits.unsignedField(a, b & 31, c & 31),
  v_bfe_i32: (a, b, c) => bits.signedField(a, b & 31, c & 31),
  mul_lo: Math.imul,
  mul_hi: bits.highProduct,
  add3: (a, b, c) => a + b + c,
  xor3: (a, b, c) => a ^ b ^ c,
  or3: (a, b, c) => a | b | c,
  lshl_add: (a, b, c) => (a << b) + c,
  add_lshl: (a, b, c) => (a + b) << c,
  lshl_or: (a, b, c) => (a << b) | c,
  and_or: (a, b, c) => (a & b) | c,
};

export const READERS = {
  f32: toFloat,
  f16: bits.toHalf,
  i32: (a) => a | 0,
  u32: (a) => a >>> 0,
  b32: (a) => a >>> 0,
  i16: (a) => (a << 16) >> 16,
  u16: (a) => a & 0xffff,
  // wide.js has read it.
  f64: (a) => a,
};
const LIMITS = { i32: [-(2 ** 31), 2 ** 31 - 1], u32: [0, 2 ** 32 - 1], i16: [-32768, 32767], u16: [0, 65535] };
const TYPE = /_([fiub]32|[fiu]16|f64)/g;

const stemOf = (name) => name.replace(TYPE, '').replace('_nc', '').slice(2);

/** What an instruction makes of numbers. */
export function numberFunction(name) {
  const stem = stemOf(name);
  if (!stem.startsWith('cmp')) return ARITHMETIC[name] ?? ARITHMETIC[stem];
  return bits.RELATIONS[stem.slice(4)] ?? ((a, b) => !bits.RELATIONS[stem.slice(5)](a, b));
}

/** What an instruction makes of the words of one lane. */
export function laneFunction(name) {
  if (ON_WORDS[name]) return ON_WORDS[name];
  const types = [...name.matchAll(TYPE)].map(([, type]) => type);
  const [to, from] = [types[0], name.includes('ubyte') ? 'u32' : types.at(-1)];
  const stem = stemOf(name);
  const readers = [from, stem === 'ldexp' ? 'i32' : from, from].map((type) => READERS[type]);
  const evaluate = (meaning, [a, b, c]) => meaning(readers[0](a), readers[1](b), readers[2](c));
  const meaning = numberFunction(name);
  if (stem.startsWith('cmp')) return (words) => evaluate(meaning, words);
  return (words, modifiers = 0) => {
    const value = evaluate(meaning, words);
    const isClamped = modifiers & Modifier.Clamp;
    if (to[0] !== 'f') return (isClamped || stem === 'cvt' ? within(value || 0, ...LIMITS[to]) : value) | 0;
    const scaled = value * [1, 2, 4, 0.5][(modifiers & Modifier.Scale) / Modifier.Times2];
    const result = isClamped ? within(scaled, 0, 1) : scaled;
    if (to === 'f16') return bits.fromHalf(result);
    return bits.fromFloat(stem === 'fract' ? Math.min(result, 1 - 2 ** -24) : result);
  };
}

/** The lane that a lane reads its first operand from, or -1 if it is left as it is. */
function dppSource(immediate, lane) {
  const pattern = immediate & Dpp.Pattern;
  if ((immediate >> (Dpp.SkippedRowsShift + (lane >> 4))) & 1) return -1;
  if (pattern < 0x100) return (lane & ~3) | ((pattern >> (2 * (lane & 3))) & 3);
  const [row, column, amount] = [lane & ~15, lane & 15, pattern & 15];
  if (pattern >= Dpp.RowShare) return pattern >= Dpp.RowXor ? lane ^ amount : row + amount;
  if (pattern >= Dpp.RowMirror) return lane ^ (pattern === Dpp.RowMirror ? 15 : 7);
  const source = column + (pattern < Dpp.RowShiftRight ? amount : -amount);
  return pattern >= Dpp.RowRotateRight || source >> 4 === 0 ? row + (source & 15) : -1;
}

function operandWords(wave, instruction, lane, sign) {
  const { operands, modifiers, immediate } = instruction;
  return operands.map((operand, i) => {
    const source = i === 0 && modifiers & Modifier.Dpp ? dppSource(immediate, lane) : lane;
    const word = bits.partOf(wave.read(operand, source), bits.partAt(instruction, i));
    return (
      (modifiers & (Modifier.Absolute << i) ? word & ~sign : word) ^ (modifiers & (Modifier.Negate << i) ? sign : 0)
    );
  });
}

/** `result` gives the definition's word in a lane, from the operands' words there. */
const byLane = (sign, result) => (wave, instruction) => {
  const { definitions, modifiers, immediate } = instruction;
  const lanes = modifiers & Modifier.Dpp ? wave.lanes.filter((lane) => dppSource(immediate, lane) >= 0) : undefined;
  wave.setLanes(
    definitions[0],
    (lane) => [result(operandWords(wave, instruction, lane, sign), lane, wave, instruction)],
    lanes,
  );
};

const onesBelow = (mask, count) => bits.countOnes(bits.unsignedField(mask, 0, Math.max(count, 0)));

/** The last two operands have four bits for each lane, which name its source in its own row or in the other. */
const fromRow = (flip) =>
  byLane(0, (words, lane, wave, { operands }) => {
    const source = ((lane ^ flip) & ~15) | ((words[lane & 8 ? 2 : 1] >>> (4 * (lane & 7))) & 15);
    return wave.bit(wave.exec, source) ? wave.read(operands[0], source) : wave.noise();
  });

const ACROSS_LANES = {
  v_cndmask_b32: byLane(1 << 31, (words, lane, wave, { operands }) => words[wave.bit(operands[2], lane)]),
  v_mbcnt_lo_u32_b32: byLane(0, ([mask, sum], lane) => onesBelow(mask, lane) + sum),
  v_mbcnt_hi_u32_b32: byLane(0, ([mask, sum], lane) => onesBelow(mask, lane - 32) + sum),
  v_readfirstlane_b32: (wave, { definitions, operands }) =>
    wave.write(definitions[0], 0, 0, wave.read(operands[0], wave.lanes[0] ?? 0)),
  v_readlane_b32: (wave, { definitions, operands }) =>
    wave.write(definitions[0], 0, 0, wave.read(operands[0], wave.read(operands[1]) & (wave.size - 1))),
  v_writelane_b32: (wave, { definitions, operands }) =>
    wave.write(definitions[0], wave.read(operands[1]) & (wave.size - 1), 0, wave.read(operands[0])),
  v_permlane16_b32: fromRow(0),
  v_permlanex16_b32: fromRow(16),
  v_swap_b32(wave, { definitions, operands }) {
    for (const lane of wave.lanes) {
      const words = operands.map((operand) => wave.read(operand, lane));
      for (const i of [0, 1]) wave.write(definitions[i], lane, 0, words[i]);
    }
  },
  v_permlane64_b32: byLane(0, (_, lane, wave, { operands }) => wave.read(operands[0], lane ^ (wave.size - 32))),
  v_nop() {},
};

export function vectorOperation(name) {
  if (ACROSS_LANES[name]) return ACROSS_LANES[name];
  const meaning = laneFunction(name.replace('v_s_', 'v_'));
  const sign = name.endsWith('f16') ? 1 << 15 : 1 << 31;
  if (name.startsWith('v_cmp')) {
    return (wave, instruction) => {
      const passing = wave.lanes.filter((lane) => meaning(operandWords(wave, instruction, lane, sign)));
      wave.setMask(instruction.definitions[0], passing);
    };
  }
  const givesHalf = name.match(TYPE)[0].endsWith('16') && !ON_WORDS[name];
  return byLane(sign, (words, _, wave, { modifiers }) =>
    givesHalf ? (meaning(words, modifiers) & 0xffff) | (wave.noise() << 16) : meaning(words, modifiers),
  );
}
