// The one table of what instructions do, for selected programs and for final code.
import { Format, formatOf, Opcode } from '../../../assembly/amd/shared/opcodes';
import {
  exportOperation,
  imageOperation,
  interpolation,
  parameterLoad,
  quadInterpolation,
  texelOperation,
} from './graphics.js';
import { memoryOperation } from './memory.js';
import { packedOperation } from './packed.js';
import { intersectRay } from './rays.js';
import { scalarOperation } from './scalar.js';
import { vectorOperation } from './vector.js';
import { isWide, wideOperation } from './wide.js';

/** These change no register. What branches, waits and barriers do is up to the code that runs a wave. */
const control = () => () => {};

const vectorAlu = (name) =>
  (isWide(name) ? wideOperation : /pk_fmac|dot/.test(name) ? packedOperation : vectorOperation)(name);

const BY_FORMAT = {
  [Format.Sop1]: (name) => (name.includes('barrier') ? control() : scalarOperation(name)),
  [Format.Sop2]: scalarOperation,
  [Format.Sopk]: (name) => (/k_/.test(name) ? scalarOperation(name) : control()),
  [Format.Sopc]: scalarOperation,
  [Format.Sopp]: control,
  [Format.Smem]: memoryOperation,
  [Format.Vop1]: vectorAlu,
  [Format.Vop2]: vectorAlu,
  [Format.Vopc]: vectorAlu,
  [Format.Vop3]: vectorAlu,
  [Format.Vop3p]: packedOperation,
  [Format.Vinterp]: quadInterpolation,
  [Format.Vintrp]: interpolation,
  [Format.Parameter]: parameterLoad,
  [Format.Ds]: memoryOperation,
  [Format.Mubuf]: (name) => (name.includes('format') ? texelOperation : memoryOperation)(name),
  [Format.Scratch]: memoryOperation,
  [Format.Global]: memoryOperation,
  [Format.Mimg]: (name) => (name.endsWith('_ray') ? intersectRay : imageOperation(name)),
  [Format.Export]: exportOperation,
};

/** By opcode, for each that has been run. */
const operations = new Map();

export function execute(wave, instruction) {
  const { opcode } = instruction;
  if (!operations.has(opcode)) operations.set(opcode, BY_FORMAT[formatOf(opcode)](Opcode[opcode]));
  operations.get(opcode)(wave, instruction);
}
