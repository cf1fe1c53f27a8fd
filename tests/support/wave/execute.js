// The one table of what instructions do, for selected programs and for final code.
import { Format, formatOf, Opcode } from '../../../assembly/amd/shared/opcodes';
import { exportOperation, imageOperation, interpolation } from './graphics.js';
import { memoryOperation } from './memory.js';
import { scalarOperation } from './scalar.js';
import { vectorOperation } from './vector.js';

/** These change no register. What branches, waits and barriers do is up to the code that runs a wave. */
const control = () => () => {};

const BY_FORMAT = {
  [Format.Sop1]: scalarOperation,
  [Format.Sop2]: scalarOperation,
  [Format.Sopk]: (name) => (/movk|cmpk/.test(name) ? scalarOperation(name) : control()),
  [Format.Sopc]: scalarOperation,
  [Format.Sopp]: control,
  [Format.Smem]: memoryOperation,
  [Format.Vop1]: vectorOperation,
  [Format.Vop2]: vectorOperation,
  [Format.Vopc]: vectorOperation,
  [Format.Vop3]: vectorOperation,
  [Format.Vintrp]: interpolation,
  [Format.Ds]: memoryOperation,
  [Format.Mubuf]: memoryOperation,
  [Format.Scratch]: memoryOperation,
  [Format.Mimg]: imageOperation,
  [Format.Export]: exportOperation,
};

/** By opcode, for each that has been run. */
export const operations = new Map();

export function execute(wave, instruction) {
  const { opcode } = instruction;
  if (!operations.has(opcode)) operations.set(opcode, BY_FORMAT[formatOf(opcode)](Opcode[opcode]));
  operations.get(opcode)(wave, instruction);
}
