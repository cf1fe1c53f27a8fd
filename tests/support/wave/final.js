// Runs encoded words on physical registers.
import { Bank, Register, ValueKind } from '../../../assembly/amd/shared/machine';
import { Format, formatOf, Opcode } from '../../../assembly/amd/shared/opcodes';
import { decode, isBranch } from '../../../src/amd/decode';
import { waitCounts } from '../../../src/amd/listing';
import { Counters } from './counters.js';
import { execute } from './execute.js';
import { fixed } from './wave.js';

const FLAT_SCRATCH_LOW = 20;
/** The top of each counter, which waits for nothing. */
const NO_WAIT = { vm: 63, exp: 7, lgkm: 63 };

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

/** Gives a generator function that runs one wave, and yields at each barrier. `vgprs` is the number allocated. */
export function finalRunner(program, words, vgprs) {
  const instructions = decode(words, program.waveSize);
  const starts = new Map(instructions.map((instruction) => [instruction.start, instruction]));
  checkRegisters(instructions, vgprs + (program.waveSize === 64 ? 2 : 0));
  return function* (wave) {
    const counters = new Counters(wave);
    const flatScratch = [];
    wave.firstSharedVgpr = Register.Vgpr0 + vgprs;
    wave.receiveArguments(program.blocks[0].instructions[0].definitions);
    for (let at = 0; ; ) {
      const instruction = starts.get(at);
      const { opcode, immediate, definitions, operands, start } = instruction;
      const name = Opcode[opcode];
      wave.world.step(() => `${name} at word ${start}`);
      counters.issue(instruction, name.includes('saveexec') ? [...definitions, wave.exec] : definitions);
      at = isBranch(opcode) && IS_TAKEN[name](wave) ? immediate : instruction.end;
      if (formatOf(opcode) === Format.Scratch) wave.checkScratchAddress(flatScratch);
      execute(wave, instruction);
      if (opcode === Opcode.s_endpgm) return counters.drain();
      if (opcode === Opcode.s_barrier) yield;
      else if (opcode === Opcode.s_setreg_b32)
        flatScratch[(operands[1].bits & 63) - FLAT_SCRATCH_LOW] = wave.read(operands[0]);
      else if (opcode === Opcode.s_waitcnt_vscnt) counters.wait('vs', operands[1].bits);
      else if (opcode === Opcode.s_waitcnt) {
        const waits = Object.entries(waitCounts(immediate)).filter(([counter, count]) => count < NO_WAIT[counter]);
        for (const wait of waits) counters.wait(...wait);
      }
    }
  };
}
