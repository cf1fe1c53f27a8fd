// From the table of operations: how the text languages spell each. `wordAt` in assembly/text/literals.ts reads a list.

const listOf = (rows, wordOf) => `'${rows.map(wordOf).join(' ').trimEnd()}'`;

const spellings = (rows, language) => `/** By opcode. Empty where the language has no such operator. */
export const OPERATORS = ${listOf(rows, (row) => row[language].operator)};

/** By opcode. Empty where the language has no such function. */
export const BUILTINS = ${listOf(rows, (row) => row[language].builtin)};
`;

export const textSpellingFiles = (rows) => ({
  'wgsl-spellings.ts': spellings(rows, 'wgsl'),
  'glsl-spellings.ts': spellings(rows, 'glsl300'),
});
