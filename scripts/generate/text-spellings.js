// From the table of operations: how the text languages spell each. `wordAt` in assembly/text/literals.ts reads a list.
import { readFileSync } from 'node:fs';

const lowerCase = (name) => name.toLowerCase();
const snakeCase = (name) => lowerCase(name.replace(/\B[A-Z]/g, '_$&'));

const listOf = (rows, wordOf) => `'${rows.map(wordOf).join(' ').trimEnd()}'`;

const spellings = (rows, language) => `/** By opcode. Empty where the language has no such operator. */
export const OPERATORS = ${listOf(rows, (row) => row[language].operator)};

/** By opcode. Empty where the language has no such function. */
export const BUILTINS = ${listOf(rows, (row) => row[language].builtin)};
`;

/** The enums of assembly/shared/ whose members have WGSL's names, and how those are spelled. */
const WGSL_ENUMS = [
  ['SPACES', 'types', 'Space', lowerCase, 'Input'],
  ['ACCESSES', 'types', 'Access', snakeCase],
  ['TEXEL_FORMATS', 'types', 'TexelFormat', lowerCase],
  ['STAGES', 'attributes', 'Stage', lowerCase],
  ['BUILTIN_VALUES', 'attributes', 'Builtin', snakeCase, 'PointSize'],
  ['INTERPOLATIONS', 'attributes', 'Interpolation', lowerCase],
  ['SAMPLINGS', 'attributes', 'Sampling', lowerCase],
  ['DEPTH_MODES', 'attributes', 'DepthMode', lowerCase],
];

/** The words of one of those lists, by value. WGSL lacks the members from `firstLacking` on. */
export function wgslWordsOf(list) {
  const [, file, name, spell, firstLacking] = WGSL_ENUMS.find(([each]) => each === list);
  const source = readFileSync(new URL(`../../assembly/shared/${file}.ts`, import.meta.url), 'utf8');
  const [body] = new RegExp(`enum ${name} {[^}]*`).exec(source);
  const words = [];
  for (const [, member, value = words.length] of body.matchAll(/^ +(\w+)(?: = (\d+))?,/gm)) {
    if (member === firstLacking) break;
    words[value] = spell(member);
  }
  return words;
}

const enumSpellings = ([list, , name]) =>
  `\n/** By \`${name}\`. */\nexport const ${list} = '${wgslWordsOf(list).join(' ')}';\n`;

export const textSpellingFiles = (rows) => ({
  'wgsl-spellings.ts': spellings(rows, 'wgsl') + WGSL_ENUMS.map(enumSpellings).join(''),
  'glsl-spellings.ts': spellings(rows, 'glsl300'),
});
