// What a module asks of a device. SPIR-V that is made of it asks for the same.
import { Spv } from '../../assembly/shared/spirv-grammar';
import { HEADER_WORDS } from '../../assembly/shared/spirv-tables';
import { stringAt } from './words';

export interface DeviceNeeds {
  minorVersion: number;
  capabilities: number[];
  extensions: string[];
}

/** These only allow notes for tools, which are not kept. */
const FOR_NOTES = /^SPV_(GOOGLE_|KHR_non_semantic_info|KHR_relaxed_extended_instruction)/;

/** The capabilities come first in a module, and the extensions next. */
export function needsOf(words: Uint32Array): DeviceNeeds {
  const [capabilities, extensions] = [new Set<number>(), new Set<string>()];
  for (let at = HEADER_WORDS; words[at] >>> 16 > 1; at += words[at] >>> 16) {
    const [opcode, end] = [words[at] & 0xffff, at + (words[at] >>> 16)];
    if (opcode === Spv.Capability) capabilities.add(words[at + 1]);
    else if (opcode === Spv.Extension) extensions.add(stringAt(words, at + 1, end));
    else break;
  }
  return {
    minorVersion: (words[1] >> 8) & 0xff,
    capabilities: [...capabilities],
    extensions: [...extensions].filter((name) => !FOR_NOTES.test(name)),
  };
}
