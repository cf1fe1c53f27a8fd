// From the tables in assembly/amd/shared/: the AMD model's opcodes, what it knows of each, and their encodings.
import { readFileSync } from 'node:fs';
import { capitalised } from './operations.js';

const GENERATIONS = ['10', '11', '12'];
const FORMAT_SHIFT = 10;

const linesOf = (name) =>
  readFileSync(new URL(`../../assembly/amd/shared/${name}.table`, import.meta.url), 'utf8')
    .replace(/\r?\n +/g, ' ')
    .split(/\r?\n/)
    .filter((line) => line && !line.startsWith('#'));

const constEnum = (name, members) =>
  `export const enum ${name} {\n${members.map((each) => `  ${each},\n`).join('')}}\n`;

function readInstructions() {
  const formats = [];
  const rows = [];
  let comments = [];
  for (const line of linesOf('instructions')) {
    if (line.startsWith('[')) formats.push(line.slice(1, -1));
    else if (line.startsWith(';')) comments.push(line.slice(2));
    else {
      const [name, signature = '=', timing = 'none', traits = '.', ...cells] = line.split(/ {2,}/);
      const forms = GENERATIONS.map((_, i) => (cells[i] ?? '-').split(' '));
      rows.push({
        name,
        format: formats.length - 1,
        signature,
        timing,
        comments,
        traits: traits.split(' ').filter((trait) => /^\w+$/.test(trait)),
        dual: Number(/dual:(\d+)/.exec(traits)?.[1] ?? -1),
        numbers: forms.map(([number]) => (number === '-' ? -1 : Number.parseInt(number, 16))),
        names: forms.map(([, newName]) => newName),
      });
      comments = [];
    }
  }
  return { formats, rows };
}

/** Code counts on the order of gfx10's numbers, so those are given out first. */
function giveOpcodes(rows) {
  const taken = new Set();
  const give = (row, number) => {
    const opcode = (row.format << FORMAT_SHIFT) + number;
    if (row.opcode !== undefined || number < 0 || taken.has(opcode)) return;
    row.opcode = opcode;
    taken.add(opcode);
  };
  for (const i of GENERATIONS.keys()) for (const row of rows) give(row, row.numbers[i]);
  for (const row of rows) {
    const numbers = [...taken].map((opcode) => opcode - (row.format << FORMAT_SHIFT));
    give(row, Math.max(-1, ...numbers.filter((number) => number < 1 << FORMAT_SHIFT)) + 1);
  }
}

const opcodes = ({ formats, rows }) =>
  [
    constEnum('Format', [
      ...formats.map((name, i) => `${name} = ${i << FORMAT_SHIFT}`),
      `Mask = ${31 << FORMAT_SHIFT}`,
    ]),
    constEnum(
      'Opcode',
      rows.map(
        ({ name, opcode, comments }) => `${comments.length ? `/** ${comments.join(' ')} */ ` : ''}${name} = ${opcode}`,
      ),
    ),
  ].join('\n');

const ROLES = { h: 'Half', s: 'Short', p: 'Halves', x: 'Mixed', d: 'Double', k: 'Literal', a: 'Tied', m: 'Mask' };

function rolesCode({ signature }) {
  const [results, operands] = signature.split('=');
  const role = (letter, i) => (letter ? `(Role.${ROLES[letter] ?? 'Plain'} << ${4 * i})` : []);
  return [...[...operands.slice(0, 3)].map(role), role(results[0], 3)].flat().join(' | ') || 0;
}

function columns({ formats, rows }) {
  const inFormat = formats.map((_, i) => rows.filter(({ format }) => format === i).map(({ opcode }) => opcode));
  const places = inFormat.map((all, i) =>
    Array.from({ length: Math.max(...all) - (i << FORMAT_SHIFT) + 1 }, (_, number) =>
      rows.findIndex(({ opcode }) => opcode === (i << FORMAT_SHIFT) + number),
    ),
  );
  const column = (name, type, items) =>
    `export const ${name} = memory.data<${type}>([${items.map((item) => `<${type}>(${item})`)}]);\n`;
  const traitsCode = ({ traits }) => traits.map((trait) => `Trait.${capitalised(trait)}`).join(' | ') || 0;
  return [
    "import { Role, Timing, Trait } from '../../assembly/amd/shared/traits';\n",
    `export const ROW_COUNT: i32 = ${rows.length};\n`,
    column(
      'FORMAT_STARTS',
      'i16',
      [...places, []].map((_, i) => places.slice(0, i).flat().length),
    ),
    column('ROWS', 'i16', places.flat()),
    column(
      'NUMBERS',
      'i16',
      GENERATIONS.flatMap((_, i) => rows.map(({ numbers }) => numbers[i])),
    ),
    column(
      'DUAL_NUMBERS',
      'i8',
      rows.map(({ dual }) => dual),
    ),
    column(
      'TIMINGS',
      'u8',
      rows.map(({ timing }) => `Timing.${capitalised(timing)}`),
    ),
    column('TRAITS', 'u8', rows.map(traitsCode)),
    column('ROLES', 'u16', rows.map(rolesCode)),
  ].join('');
}

/** By column, which packs better than by row. */
function spellings({ rows }) {
  const real = rows.filter(({ format }) => format > 0);
  const list = (itemOf) => JSON.stringify(real.map(itemOf));
  const byGeneration = (itemOf) => `[${GENERATIONS.map((_, i) => list((row) => itemOf(row, i)))}]`;
  return `export const OPCODES: number[] = ${list(({ opcode }) => opcode)};
export const SIGNATURES: string[] = ${list(({ signature }) => signature)};
export const DUAL_NUMBERS: number[] = ${list(({ dual }) => dual)};
export const NUMBERS: number[][] = ${byGeneration(({ numbers }, i) => numbers[i])};
/** Empty where a name is that of the generation before. */
export const NAMES: string[][] = ${byGeneration(({ name, names }, i) => (i === 0 ? name : (names[i] ?? '')))};
`;
}

function readLayout(line) {
  const [, name, generations, words, prefix, rest] = /^(\w+) +((?:1\d )+) *(\d) +(\S+) +(.*)/.exec(line);
  const layout = { name, generations, words: Number(words), fields: {}, mask: 0, bits: [0, 0] };
  const fix = (value, low, count) => {
    layout.bits[low >> 5] |= value << low;
    if (low < 32 && prefix !== '-') layout.mask |= ((1 << count) - 1) << low;
  };
  if (prefix !== '-') fix(Number.parseInt(prefix, 2), 32 - prefix.length, prefix.length);
  for (const [field, places] of rest.split(/ +/).map((text) => text.split('@'))) {
    for (const [i, place] of places.split(',').filter(Boolean).entries()) {
      const [low, count = 1, divisor = 1] = place.split(/[:/]/).map(Number);
      if (/^\d/.test(field)) fix(Number(field), low, count);
      else layout.fields[places.includes(',') ? field + i : field] = low | (count << 8) | (Math.log2(divisor) << 13);
    }
  }
  return layout;
}

/** A layout's entry has its words, the mask and the bits of its first word, the bits of its second, and its fields. */
function encodings() {
  const layouts = linesOf('encodings').map(readLayout);
  const names = [...new Set(layouts.map(({ name }) => name))];
  const fields = [...new Set(layouts.flatMap((layout) => Object.keys(layout.fields)))];
  fields.sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
  const entries = GENERATIONS.flatMap((generation) =>
    names.map((name) => layouts.find((each) => each.name === name && each.generations.includes(generation))),
  );
  const heads = entries.flatMap((each) => (each ? [each.words, each.mask, ...each.bits] : [0, 0, 0, 0]));
  return `import { Int } from '../../assembly/shared/types';

${constEnum('Layout', [...names, 'Count'])}
${constEnum('Field', [...fields, 'Count'])}
export const HEADS: Int[] = [${heads}];
export const PLACES: Int[] = [${entries.flatMap((each) => fields.map((field) => each?.fields[field] ?? 0))}];
`;
}

export function amdFiles() {
  const instructions = readInstructions();
  giveOpcodes(instructions.rows);
  return {
    'amd-opcodes.ts': opcodes(instructions),
    'amd-columns.ts': columns(instructions),
    'amd-spellings.ts': spellings(instructions),
    'amd-encodings.ts': encodings(),
  };
}
