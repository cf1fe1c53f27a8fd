import { Spv } from '../../../assembly/shared/spirv-grammar';
import { HEADER_WORDS } from '../../../assembly/shared/spirv-tables';
import { stringAt } from '../../spirv/words';
import type { Listed } from './disassemble';

const BOUND_WORD = 3;
const DEBUG_LINES = [103, 104];

/** The module with the lines of its disassembly in place of its own, which are those of a text that is not at hand. */
export function withLines(module: Uint32Array, rows: Listed[]): Uint32Array {
  const file = module[BOUND_WORD];
  const words = [...module.subarray(0, HEADER_WORDS)];
  words[BOUND_WORD] = file + 1;
  const debugSets = new Set<number>();
  let isInFunctions = false;

  for (const { opcode, words: own, span } of rows) {
    if (opcode === Spv.ExtInstImport && stringAt(own, 2, own.length).startsWith('NonSemantic.Shader.DebugInfo.')) {
      debugSets.add(own[1]);
    }
    const isDebugLine = opcode === Spv.ExtInst && debugSets.has(own[3]) && DEBUG_LINES.includes(own[4]);
    if (isDebugLine || opcode === Spv.Line || opcode === Spv.NoLine) continue;
    if (isInFunctions || opcode === Spv.Variable) words.push((4 << 16) | Spv.Line, file, span.line, 1);
    for (const word of own) words.push(word);
    // The reader takes a string anywhere before the functions.
    if (opcode === Spv.MemoryModel) words.push((3 << 16) | Spv.String, file, 0);
    isInFunctions ||= opcode === Spv.Function;
  }
  return Uint32Array.from(words);
}
