// The vector instructions on 64 bits, and those that make or take a carry.
import { ValueKind } from '../../../assembly/amd/shared/machine';
import { Modifier } from '../../../assembly/amd/shared/opcodes';
import { fromDouble, long, pair, toDouble } from './bits.js';
import { laneFunction, numberFunction, READERS } from './vector.js';

const SHIFTS = {
  v_lshlrev_b64: (value, count) => value << count,
  v_lshrrev_b64: (value, count) => value >> count,
  v_ashrrev_i64: (value, count) => BigInt.asIntN(64, value) >> count,
};

const shift =
  (name) =>
  (wave, { definitions, operands }) =>
    wave.setLanes(definitions[0], (lane) =>
      pair(SHIFTS[name](long(wave.words(operands[1], lane, 2)), BigInt(wave.read(operands[0], lane) & 63))),
    );

const carrying =
  (name) =>
  (wave, { definitions, operands }) => {
    const sumOf = (lane) => {
      const [a, b] = [0, 1].map((i) => wave.read(operands[i], lane) >>> 0);
      const carry = operands[2] ? wave.bit(operands[2], lane) : 0;
      return name.includes('add') ? a + b + carry : (name.includes('rev') ? b - a : a - b) - carry;
    };
    const carries = wave.lanes.filter((lane) => sumOf(lane) !== sumOf(lane) >>> 0);
    wave.setLanes(definitions[0], (lane) => [sumOf(lane)]);
    wave.setMask(definitions[1], carries);
  };

/** The constant of an f64 operand is its upper word. */
function withDoubles(name) {
  const types = name.match(/[fiu](32|64)/g);
  const meaning = numberFunction(name);
  const narrowed = types[0] !== 'f64' && laneFunction(`v_cvt_${types[0]}_f64`);
  return (wave, { definitions, operands, modifiers }) => {
    const resultIn = (lane) => {
      const numbers = operands.map((operand, i) => {
        const type = name.includes('ldexp') && i === 1 ? 'i32' : types.at(-1);
        const words =
          operand.kind >= ValueKind.Constant ? [0, operand.bits] : type === 'f64' && wave.words(operand, lane);
        const value = type === 'f64' ? toDouble(words) : READERS[type](wave.read(operand, lane));
        const size = modifiers & (Modifier.Absolute << i) ? Math.abs(value) : value;
        return modifiers & (Modifier.Negate << i) ? -size : size;
      });
      return meaning(...numbers);
    };
    const clamped = (value) => (modifiers & Modifier.Clamp ? Math.min(Math.max(value, 0), 1) || 0 : value);
    if (name.startsWith('v_cmp')) wave.setMask(definitions[0], wave.lanes.filter(resultIn));
    else
      wave.setLanes(definitions[0], (lane) =>
        narrowed ? [narrowed([resultIn(lane)], modifiers)] : fromDouble(clamped(resultIn(lane))),
      );
  };
}

export const isWide = (name) => /64(?!_b32)|_co_/.test(name);

export const wideOperation = (name) => (SHIFTS[name] ? shift : name.includes('_co_') ? carrying : withDoubles)(name);
