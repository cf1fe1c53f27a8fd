// From the table of operations: how the text languages spell each.
import { listOf } from './opcodes.js';

const spellings = (rows, language) => `/** By opcode. Empty where the language has no such operator. */
export const OPERATORS: StaticArray<string> = ${listOf(rows, (row) => `'${row[language].operator ?? ''}'`)};

/** By opcode. Empty where the language has no such function. */
export const BUILTINS: StaticArray<string> = ${listOf(rows, (row) => `'${row[language].builtin ?? ''}'`)};
`;

export const textSpellingFiles = (rows) => ({
  'wgsl-spellings.ts': spellings(rows, 'wgsl'),
  'glsl-spellings.ts': spellings(rows, 'glsl300'),
});
