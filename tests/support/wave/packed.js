// The instructions that work on several values in a register: pairs of f16s, mixed products, bytes and matrices.
import { ValueKind } from '../../../assembly/amd/shared/machine';
import { Modifier, Part } from '../../../assembly/amd/shared/opcodes';
import { fromFloat, fromHalf, partAt, toFloat, toHalf } from './bits.js';
import { laneFunction } from './vector.js';
import { range } from './wave.js';

/** By part: the halves that go into the low and the high result. */
const HALVES = { [Part.Whole]: [0, 1], [Part.Low]: [0, 0], [Part.High]: [1, 1], [Part.Swapped]: [1, 0] };

const byLane = (result) => (wave, instruction) =>
  wave.setLanes(instruction.definitions[0], (lane) => [
    result(
      instruction.operands.map((operand) => wave.read(operand, lane)),
      instruction,
      wave,
    ),
  ]);

function pairwise(name) {
  const meaning = laneFunction(name.replace('_pk', ''));
  return byLane((words, instruction) => {
    const { operands, modifiers } = instruction;
    const [low, high] = [0, 1].map((half) => {
      const halves = words.map((word, i) => {
        const from = operands[i].kind === ValueKind.HalfConstant ? 0 : HALVES[partAt(instruction, i)][half];
        return (word >>> (16 * from)) ^ (modifiers & (Modifier.Negate << i) ? 0x8000 : 0);
      });
      return meaning(halves, modifiers);
    });
    return low | (high << 16);
  });
}

const mixed = (name) =>
  byLane((words, instruction, wave) => {
    const { modifiers } = instruction;
    const [a, b, c] = words.map((word, i) => {
      const part = partAt(instruction, i);
      const value = part === Part.Whole ? toFloat(word) : toHalf(word >>> (part === Part.High ? 16 : 0));
      const size = modifiers & (Modifier.Absolute << i) ? Math.abs(value) : value;
      return modifiers & (Modifier.Negate << i) ? -size : size;
    });
    const sum = modifiers & Modifier.Clamp ? Math.min(Math.max(a * b + c, 0), 1) || 0 : a * b + c;
    return name.endsWith('f32') ? fromFloat(sum) : fromHalf(Math.fround(sum)) | (wave.noise() << 16);
  });

const bytesOf = (word, isSigned) =>
  range(4, (i) => (isSigned ? (word << (24 - 8 * i)) >> 24 : (word >>> (8 * i)) & 255));
const halvesOf = (word) => [toHalf(word), toHalf(word >>> 16)];
const dot = (a, b) => a.reduce((sum, each, i) => sum + each * b[i], 0);

const dotProduct = (name) =>
  byLane((words, instruction) => {
    const [a, b] = [0, 1].map((i) => bytesOf(words[i], name.endsWith('_i8') || partAt(instruction, i) === Part.Signed));
    const isUnsigned = name.includes('u32');
    const sum = dot(a, b) + (isUnsigned ? words[2] >>> 0 : words[2]);
    const least = isUnsigned ? 0 : -(2 ** 31);
    return instruction.modifiers & Modifier.Clamp ? Math.min(Math.max(sum, least), least + 2 ** 32 - 1) : sum;
  });

/**
 * Lane `l` has a part of row `l % 16` of the first factor, and of that column of the second and of the sum. On gfx11
 * the part of a factor is all of it, and the rows of the sum take turns between the groups of 16 lanes. On gfx12 the
 * groups share out the factors, and each has a run of the sum's rows.
 */
const matrixProduct = (name) => (wave, instruction) => {
  const { definitions, operands } = instruction;
  const [isInteger, isHalf] = [name.includes('i32'), name.startsWith('v_wmma_f16')];
  const groups = wave.size / 16;
  const partOf = (i, lane) =>
    wave
      .words(operands[i], lane)
      .flatMap((word) => (isInteger ? bytesOf(word, partAt(instruction, i)) : halvesOf(word)));
  const isSpread = partOf(0, 0).length < 16;
  const lineOf = (i, index) => range(isSpread ? groups : 1).flatMap((group) => partOf(i, 16 * group + index));
  const [rows, columns] = [0, 1].map((i) => range(16, (index) => lineOf(i, index)));
  const rowOf = (group, i) => (isSpread ? 8 * (group & 1) + 4 * (group >> 1) + i : groups * i + group);
  const isPaired = isHalf && isSpread;
  const sumsOf = (lane) => {
    const addends = wave
      .words(operands[2], lane)
      .flatMap(isPaired ? halvesOf : isHalf ? toHalf : isInteger ? Number : toFloat);
    const sums = addends.map((addend, i) => addend + dot(rows[rowOf(lane >> 4, i)], columns[lane & 15]));
    const asWord = (sum) =>
      instruction.modifiers & Modifier.Clamp ? Math.min(Math.max(sum, -(2 ** 31)), 2 ** 31 - 1) : sum;
    const words = sums.map(isHalf ? fromHalf : isInteger ? asWord : fromFloat);
    return isPaired ? range(words.length / 2, (i) => words[2 * i] | (words[2 * i + 1] << 16)) : words;
  };
  wave.setLanes(definitions[0], sumsOf);
};

export function packedOperation(name) {
  if (name.includes('wmma')) return matrixProduct(name);
  return name.includes('dot') ? dotProduct(name) : name.includes('mix') ? mixed(name) : pairwise(name);
}
