// The scalar ALU. `scalarOperation(name)` gives a function of a wave and an instruction.
import * as bits from './bits.js';
import { laneFunction } from './vector.js';

const { long, pair } = bits;

const ofQuads = (a) => (((a | (a >>> 1) | (a >>> 2) | (a >>> 3)) & 0x11111111) * 15) | 0;

/** These work a word at a time at either width, and set SCC if the result is not zero. */
const BITWISE = {
  not: (a) => ~a,
  wqm: ofQuads,
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  xor: (a, b) => a ^ b,
  andn2: (a, b) => a & ~b,
  orn2: (a, b) => a | ~b,
  nand: (a, b) => ~(a & b),
  nor: (a, b) => ~(a | b),
  xnor: (a, b) => ~(a ^ b),
};

const nonzero = (result) => [result, (result | 0) !== 0];
const carrying = (sum) => [sum, sum < 0 || sum >= 2 ** 32];
const packing = (low, high) => (a, b) => [((a >>> low) & 0xffff) | ((b >>> high) << 16)];
const shiftedSum = (count) => (a, b) => carrying((a >>> 0) * 2 ** count + (b >>> 0));

/** Of two words and SCC. Each gives its result, and the new SCC if it sets one. */
const NARROW = {
  s_movk_i32: (a) => [a],
  s_brev_b32: (a) => [bits.reverse(a)],
  s_bcnt1_i32_b32: (a) => nonzero(bits.countOnes(a)),
  s_ff1_i32_b32: (a) => [bits.lowestOne(a)],
  s_flbit_i32_b32: (a) => [bits.leadingZeros(a)],
  s_flbit_i32: (a) => [bits.leadingSigns(a)],
  s_sext_i32_i8: (a) => [(a << 24) >> 24],
  s_sext_i32_i16: (a) => [(a << 16) >> 16],
  s_pack_ll_b32_b16: packing(0, 0),
  s_pack_lh_b32_b16: packing(0, 16),
  s_pack_hl_b32_b16: packing(16, 0),
  s_pack_hh_b32_b16: packing(16, 16),
  s_addk_i32: (a, b) => [a + b, a + b !== ((a + b) | 0)],
  s_mulk_i32: (a, b) => [Math.imul(a, b)],
  s_subb_u32: (a, b, scc) => carrying((a >>> 0) - (b >>> 0) - Number(scc)),
  s_bitcmp0_b32: (a, b) => [0, ((a >>> b) & 1) === 0],
  s_cvt_hi_f32_f16: (a) => [bits.fromFloat(bits.toHalf(a >>> 16))],
  s_abs_i32: (a) => nonzero(Math.abs(a)),
  s_add_u32: shiftedSum(0),
  s_sub_u32: (a, b) => carrying((a >>> 0) - (b >>> 0)),
  s_addc_u32: (a, b, scc) => carrying((a >>> 0) + (b >>> 0) + Number(scc)),
  s_min_i32: (a, b) => [Math.min(a, b), a < b],
  s_min_u32: (a, b) => [Math.min(a >>> 0, b >>> 0), a >>> 0 < b >>> 0],
  s_max_i32: (a, b) => [Math.max(a, b), a > b],
  s_max_u32: (a, b) => [Math.max(a >>> 0, b >>> 0), a >>> 0 > b >>> 0],
  s_lshl_b32: (a, b) => nonzero(a << b),
  s_lshr_b32: (a, b) => nonzero(a >>> b),
  s_ashr_i32: (a, b) => nonzero(a >> b),
  s_bfm_b32: (a, b) => [((1 << a) - 1) << b],
  s_mul_i32: (a, b) => [Math.imul(a, b)],
  s_mul_hi_u32: (a, b) => [bits.highProduct(a >>> 0, b >>> 0)],
  s_mul_hi_i32: (a, b) => [bits.highProduct(a, b)],
  s_bfe_u32: (a, b) => nonzero(bits.unsignedField(a, b & 31, (b >> 16) & 127)),
  s_bfe_i32: (a, b) => nonzero(bits.signedField(a, b & 31, (b >> 16) & 127)),
  s_lshl1_add_u32: shiftedSum(1),
  s_lshl2_add_u32: shiftedSum(2),
  s_lshl3_add_u32: shiftedSum(3),
  s_lshl4_add_u32: shiftedSum(4),
  s_bitcmp1_b32: (a, b) => [0, ((a >>> b) & 1) === 1],
};

const anySet = (words) => [words, words.some((word) => word !== 0)];

/** The same, but of operands as lists of words. */
const WIDE = {
  mov: (a) => [a],
  cselect: (a, b, scc) => [scc ? a : b],
  s_bfm_b64: ([a], [b]) => [pair(((1n << BigInt(a & 63)) - 1n) << BigInt(b & 63))],
  s_lshl_b64: (a, [b]) => anySet(pair(long(a) << BigInt(b & 63))),
  s_lshr_b64: (a, [b]) => anySet(pair(long(a) >> BigInt(b & 63))),
  s_ashr_i64: (a, [b]) => anySet(pair(BigInt.asIntN(64, long(a)) >> BigInt(b & 63))),
  s_bfe_u64: (a, [b]) => anySet(pair(BigInt.asUintN((b >> 16) & 127, long(a) >> BigInt(b & 63)))),
  s_bcnt1_i32_b64: ([low, high]) => anySet([bits.countOnes(low) + bits.countOnes(high)]),
  s_ff1_i32_b64: ([low, high]) => [[low || !high ? bits.lowestOne(low) : 32 + bits.lowestOne(high)]],
  s_cmp_eq_u64: (a, b) => [[], long(a) === long(b)],
  s_cmp_lg_u64: (a, b) => [[], long(a) !== long(b)],
};

function meaningOf(name) {
  const [, stem, relation, type] = name.split('_');
  const wide = WIDE[name] ?? WIDE[stem];
  if (wide) return wide;
  if (BITWISE[stem]) return (a, b) => anySet(a.map((word, i) => BITWISE[stem](word, b?.[i])));
  const typed = (word) => (type === 'u32' ? word >>> 0 : word);
  const narrow = stem.startsWith('cmp') ? (a, b) => [0, bits.RELATIONS[relation](typed(a), typed(b))] : NARROW[name];
  return (a, b, scc) => {
    const [result, flag] = narrow(a[0], b?.[0], scc);
    return [[result], flag];
  };
}

/** They are those of the vector ALU. */
function floatOperation(name) {
  const meaning = laneFunction(name.replace('s_', 'v_').replace('pk_rtz', 'pkrtz'));
  return (wave, { definitions, operands }) => {
    const result = meaning(operands.map((operand) => wave.read(operand)));
    if (definitions.length === 0) wave.scc = result;
    else wave.write(definitions[0], 0, 0, result);
  };
}

export function scalarOperation(name) {
  if (/_f(32|16)/.test(name) && !NARROW[name]) return floatOperation(name);
  const meaning = meaningOf(name);
  const size = name.endsWith('64') ? 2 : 1;
  const savesExec = name.includes('exec');
  return (wave, { definitions, operands }) => {
    const [a, b] = (savesExec ? [operands[0], wave.exec] : operands).map((operand) => wave.words(operand, 0, size));
    const [result, scc = wave.scc] = meaning(a, b, wave.scc);
    wave.scc = scc;
    if (definitions.length > 0) wave.setWords(definitions[0], 0, name.includes('saveexec') ? b : result);
    if (savesExec) wave.setWords(wave.exec, 0, result);
  };
}
