// Runs a program in SSA form along its linear graph, under `exec`. Each temporary has registers of its own.
import { Bank, ValueKind } from '../../../assembly/amd/shared/machine';
import { CLUSTER_SHIFT, ExportTarget, Fence, Modifier, Opcode } from '../../../assembly/amd/shared/opcodes';
import { fromFloat, fromHalf, long, pair, partAt, partOf } from './bits.js';
import { execute } from './execute.js';
import { laneFunction } from './vector.js';
import { fixed, range } from './wave.js';

const FIRST_FREE_REGISTER = 512;

/** A copy of the blocks in which every temporary has a register. */
function placed(blocks) {
  const registers = new Map();
  let next = FIRST_FREE_REGISTER;
  const place = (value) => {
    if (value.kind !== ValueKind.Temporary) return value;
    if (!registers.has(value.id)) {
      registers.set(value.id, next);
      next += value.size;
    }
    return { ...value, register: registers.get(value.id) };
  };
  return blocks.map((block) => ({
    ...block,
    instructions: block.instructions.map((instruction) => ({
      ...instruction,
      definitions: instruction.definitions.map(place),
      operands: instruction.operands.map(place),
    })),
  }));
}

/** Each definition gets the words that `wordsOf(index, lane)` finds, after all have been read. */
function defineAll(wave, definitions, wordsOf) {
  const writes = definitions.flatMap((definition, i) =>
    (definition.bank === Bank.Vector ? wave.lanes : [0]).map((lane) => [definition, lane, wordsOf(i, lane)]),
  );
  for (const write of writes) wave.setWords(...write);
}

function passPhis(wave, block, opcode, edge) {
  const phis = block.instructions.filter((instruction) => instruction.opcode === opcode);
  const definitions = phis.map((phi) => phi.definitions[0]);
  defineAll(wave, definitions, (i, lane) => wave.words(phis[i].operands[edge], lane, definitions[i].size));
}

function passes(wave, { immediate, operands }) {
  execute(wave, { opcode: immediate, definitions: [], operands: operands.slice(0, 2) });
  return wave.scc;
}

function identityOf(name) {
  const [, stem, type] = /^v_([a-z]+).*_(\w+)$/.exec(name);
  const extreme = { i32: [2 ** 31 - 1, -(2 ** 31)], u32: [-1, 0] }[type] ?? [Infinity, -Infinity];
  const value = { mul: 1, and: -1, min: extreme[0], max: extreme[1] }[stem] ?? 0;
  return type === 'f32' ? fromFloat(value) : type === 'f16' ? fromHalf(value) : value;
}

/** Combines the active lanes that `counts(other, lane)` lets in. */
const collective =
  (counts) =>
  (wave, { definitions, operands, immediate }) => {
    const name = Opcode[immediate % (1 << CLUSTER_SHIFT)];
    const combine = laneFunction(name);
    const cluster = immediate >> CLUSTER_SHIFT || wave.size;
    wave.setLanes(definitions[0], (lane) => {
      const words = wave.lanes
        .filter((other) => (other ^ lane) < cluster && counts(other, lane))
        .map((other) => wave.read(operands[0], other));
      return [words.reduce((a, b) => combine([a, b]), identityOf(name))];
    });
  };

const sum64 =
  (sign) =>
  (wave, { definitions, operands }) => {
    const words = operands.map((operand) => wave.read(operand));
    const sum = pair(long(words.slice(0, 2)) + sign * long(words.slice(2)));
    defineAll(wave, definitions, (i) => [sum[i]]);
  };

/** As the instructions that it becomes, by way of a VGPR of its own. */
function interpolate(wave, { definitions: [result], operands: [i, j], immediate }) {
  const parameter = { ...fixed(FIRST_FREE_REGISTER - 1), bank: Bank.Vector };
  const run = (opcode, ...operands) => execute(wave, { opcode, definitions: [result], operands });
  execute(wave, { opcode: Opcode.lds_param_load, definitions: [parameter], immediate });
  if (!i) return wave.setLanes(result, (lane) => [wave.read(parameter, lane & ~3)]);
  run(Opcode.v_interp_p10_f32, parameter, i, parameter);
  run(Opcode.v_interp_p2_f32_inreg, parameter, j, result);
}

const PSEUDO = {
  p_add64: sum64(1n),
  p_sub64: sum64(-1n),
  p_interp: interpolate,
  p_pack_halves: (wave, instruction) =>
    wave.setLanes(instruction.definitions[0], (lane) => {
      const [low, high] = instruction.operands.map((each, i) => partOf(wave.read(each, lane), partAt(instruction, i)));
      return [(low & 0xffff) | (high << 16)];
    }),
  p_start: (wave, { definitions }) => wave.receiveArguments(definitions),
  p_phi() {},
  p_linear_phi() {},
  p_branch() {},
  p_branch_if() {},
  p_barrier() {},
  p_copy: (wave, { definitions, operands }) =>
    defineAll(wave, definitions, (i, lane) => wave.words(operands[i], lane, definitions[i].size)),
  p_create_vector: (wave, { definitions, operands }) =>
    defineAll(wave, definitions, (_, lane) => operands.flatMap((operand) => wave.words(operand, lane))),
  p_split_vector(wave, { definitions, operands }) {
    const offsetOf = (index) => definitions.slice(0, index).reduce((sum, { size }) => sum + size, 0);
    defineAll(wave, definitions, (i, lane) => wave.words(operands[0], lane).slice(offsetOf(i)));
  },
  p_select_if(wave, instruction) {
    const [definition] = instruction.definitions;
    wave.setWords(
      definition,
      0,
      wave.words(instruction.operands[passes(wave, instruction) ? 2 : 3], 0, definition.size),
    );
  },
  p_reduce: collective(() => true),
  p_inclusive_scan: collective((other, lane) => other <= lane),
  p_exclusive_scan: collective((other, lane) => other < lane),
  p_shuffle: (wave, { definitions, operands }) =>
    wave.setLanes(definitions[0], (lane) => [wave.read(operands[0], wave.read(operands[1], lane) & (wave.size - 1))]),
  p_spill: (wave, { operands, immediate }) =>
    wave.setWords(spillLanes(immediate, operands[0]), 0, wave.words(operands[0])),
  p_reload: (wave, { definitions, immediate }) =>
    wave.setWords(definitions[0], 0, wave.words(spillLanes(immediate, definitions[0]))),
};

const spillLanes = (first, { size }) => fixed(2 ** 24 + first, size);

function executeExactly(wave, { definitions, operands, ...rest }) {
  const whole = wave.words(wave.exec);
  wave.setMask(
    wave.exec,
    wave.lanes.filter((lane) => wave.bit(operands.at(-1), lane)),
  );
  execute(wave, { ...rest, definitions: definitions.slice(0, -1), operands: operands.slice(0, -1) });
  wave.setWords(wave.exec, 0, whole);
}

/** Gives a generator function that runs one wave, and yields at each barrier. */
export function selectedRunner(program) {
  const blocks = placed(program.blocks);
  return function* (wave) {
    for (let id = 0; ; ) {
      const { instructions, logicalSuccessors, linearSuccessors } = blocks[id];
      for (const instruction of instructions) {
        const { opcode, immediate, modifiers, operands } = instruction;
        wave.world.step(() => `${Opcode[opcode]} in block ${id}`);
        if (opcode === Opcode.s_endpgm) return;
        if (opcode === Opcode.s_barrier || (opcode === Opcode.p_barrier && immediate & Fence.Execution)) yield;
        if (opcode !== Opcode.p_exit_if_none) {
          (PSEUDO[Opcode[opcode]] ?? (modifiers & Modifier.Exact ? executeExactly : execute))(wave, instruction);
        } else if (!range(wave.size).some((lane) => wave.bit(operands[0], lane))) {
          wave.exports.push({
            target: ExportTarget.Null,
            modifiers: Modifier.Done | Modifier.ValidMask,
            lanes: new Map(),
          });
          return;
        }
      }
      const last = instructions.at(-1);
      const next = linearSuccessors[last.opcode === Opcode.p_branch_if && !passes(wave, last) ? 1 : 0];
      for (const to of logicalSuccessors)
        passPhis(wave, blocks[to], Opcode.p_phi, blocks[to].logicalPredecessors.indexOf(id));
      passPhis(wave, blocks[next], Opcode.p_linear_phi, blocks[next].linearPredecessors.indexOf(id));
      id = next;
    }
  };
}
