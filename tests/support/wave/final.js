// Runs encoded words on physical registers.
import { Counter, countAwaited, isWait, NO_WAIT } from '../../../assembly/amd/shared/counters';
import { Bank, Encoding, Register, ValueKind } from '../../../assembly/amd/shared/machine';
import { ExportTarget, Format, formatOf, isBranch, Modifier, Opcode } from '../../../assembly/amd/shared/opcodes';
import { decode } from '../../../src/amd/decode';
import { Counters } from './counters.js';
import { execute } from './execute.js';
import { fixed, isUndefined, range } from './wave.js';

const FLAT_SCRATCH_LOW = 20;

const anyVcc = (wave) => wave.words(fixed(Register.Vcc, wave.size / 32)).some((word) => word !== 0);

const IS_TAKEN = {
  s_branch: () => true,
  s_cbranch_scc0: (wave) => !wave.scc,
  s_cbranch_scc1: (wave) => wave.scc,
  s_cbranch_vccz: (wave) => !anyVcc(wave),
  s_cbranch_vccnz: anyVcc,
  s_cbranch_execz: (wave) => wave.lanes.length === 0,
  s_cbranch_execnz: (wave) => wave.lanes.length > 0,
};

/** A wave of 64 may use a few more VGPRs than it has, which its halves share. */
function checkRegisters(instructions, limit) {
  for (const { kind, bank, register, size } of instructions.flatMap((each) => [
    ...each.definitions,
    ...each.operands,
  ])) {
    const isBeyond = kind === ValueKind.Fixed && bank === Bank.Vector && register + size > Register.Vgpr0 + limit;
    if (isBeyond) throw new Error(`v${register - Register.Vgpr0} is not allocated`);
  }
}

/** Both halves of a `v_dual` read before either writes. */
function executeBoth(wave, first) {
  const [result] = first.definitions;
  const save = () => range(wave.size, (lane) => wave.read(result, lane));
  const restore = (words) => wave.setLanes(result, (lane) => [words[lane]]);
  const before = save();
  execute(wave, first);
  const after = save();
  restore(before);
  execute(wave, first.partner);
  restore(after);
}

/** From gfx11 on, the last export always has the mask of valid lanes, and an empty one stands in for no target. */
function asOnGfx10(instruction) {
  const { modifiers, operands, immediate } = instruction;
  return {
    ...instruction,
    modifiers: modifiers & Modifier.Done && immediate <= ExportTarget.Null ? modifiers | Modifier.ValidMask : modifiers,
    immediate: immediate < ExportTarget.Null && operands.every(isUndefined) ? ExportTarget.Null : immediate,
  };
}

/** Gives a generator function that runs one wave, and yields at each barrier. */
export function finalRunner(program, { words, encoding, statistics: { vgprs } }) {
  const isGfx10 = encoding === Encoding.Gfx10;
  const instructions = decode(words, encoding, program.waveSize).map((each) =>
    each.opcode === Opcode.exp && !isGfx10 ? asOnGfx10(each) : each,
  );
  const starts = new Map(instructions.map((instruction) => [instruction.start, instruction]));
  checkRegisters(
    instructions.flatMap((each) => (each.partner ? [each, each.partner] : each)),
    vgprs + (program.waveSize === 64 && isGfx10 ? 2 : 0),
  );
  return function* (wave) {
    const counters = new Counters(wave, encoding);
    const flatScratch = [];
    // A collective runs in every lane, but takes only the values of these.
    let ownLanes;
    wave.firstSharedVgpr = Register.Vgpr0 + vgprs;
    wave.receiveArguments(program.blocks[0].instructions[0].definitions);
    for (let at = 0; ; ) {
      const instruction = starts.get(at);
      const { opcode, immediate, definitions, operands, start, partner } = instruction;
      const name = Opcode[opcode];
      wave.world.step(() => `${name} at word ${start}`);
      for (const counter of isWait(opcode) || formatOf(opcode) === Format.Vinterp ? range(Counter.Count) : []) {
        const count = countAwaited(encoding, opcode, immediate, counter);
        if (count !== NO_WAIT) counters.wait(counter, count);
      }
      if (name.startsWith('s_or_saveexec')) ownLanes = wave.lanes;
      else if (
        name.startsWith('s_mov') &&
        definitions[0].register === Register.Exec &&
        operands[0].kind === ValueKind.Fixed
      )
        ownLanes = undefined;
      const lanes = ownLanes ?? wave.lanes;
      counters.issue(instruction, /(save|wr)exec/.test(name) ? [...definitions, wave.exec] : definitions, lanes);
      if (partner) counters.issue(partner, partner.definitions, lanes);
      at = isBranch(opcode) && IS_TAKEN[name](wave) ? immediate : instruction.end;
      if (formatOf(opcode) === Format.Scratch && isGfx10) wave.checkScratchAddress(flatScratch);
      (partner ? executeBoth : execute)(wave, instruction);
      if (opcode === Opcode.s_endpgm) return counters.drain();
      if (opcode === Opcode.s_barrier || opcode === Opcode.s_barrier_wait) yield;
      else if (opcode === Opcode.s_setreg_b32)
        flatScratch[(immediate & 63) - FLAT_SCRATCH_LOW] = wave.read(operands[0]);
    }
  };
}
