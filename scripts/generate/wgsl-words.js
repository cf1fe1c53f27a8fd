// From the WGSL reader's words.table and builtins.table: its vocabulary, what each predeclared name means, the
// signatures of the builtins as bytes for the core, and the same as text for the host's messages.
import { readFileSync } from 'node:fs';
import { capitalised } from './operations.js';
import { wgslWordsOf } from './text-spellings.js';

const read = (path) => readFileSync(new URL(`../../assembly/${path}`, import.meta.url), 'utf8');
const rowsOf = (table) => read(`wgsl/read/${table}.table`).replace(/^;.*/gm, '').replace(/\n +/g, ' ').split(/\r?\n/);
const words = (text) => text.match(/\S+/g) ?? [];
const distinct = (items) => [...new Set(items)];
const memberOf = (word) => (word.match(/[a-z\d]+/gi) ?? []).map(capitalised).join('');
const enumOf = (name, members) => `export const enum ${name} {\n${members.map((each) => `  ${each},\n`).join('')}}\n`;
const dataOf = (name, type, items) =>
  `export const ${name} = memory.data<${type}>([${items.map((item) => `<${type}>(<i32>(${item}))`).join(', ')}]);\n`;

function readLists() {
  return rowsOf('words').flatMap((row) => {
    const [, name, enumName, text] = /^(\S+)(?: \((\w+)\))? +(.+)/.exec(row) ?? [];
    return name ? { name, enumName, members: text === '*' ? wgslWordsOf(name).filter(isWord) : words(text) } : [];
  });
}

const isWord = (word) => word !== 'none';

function readBuiltins() {
  const sets = {};
  const signatures = [];
  for (const row of rowsOf('builtins')) {
    const [, set, members] = /^(\w+) = (.+)/.exec(row) ?? [];
    const [, names, family, parameters, result] = /(.+): (\w+) \((.*)\) ?(.*)/.exec(row) ?? [];
    if (set) sets[set] = words(members);
    if (names) signatures.push({ names: words(names), scalars: sets[family], parameters: words(parameters), result });
  }
  return { signatures, textureClasses: sets.textures };
}

const SIZES = [2, 3, 4];
const SUFFIXES = { i: 'I32', u: 'U32', f: 'F32', h: 'F16' };

const TEXTURES = words(`1d 2d 2d_array 3d cube cube_array multisampled_2d depth_2d depth_2d_array depth_cube
  depth_cube_array depth_multisampled_2d storage_1d storage_2d storage_2d_array storage_3d external`);
const TEXTURE_FLAGS = {
  array: 'Arrayed',
  multisampled: 'Multisampled',
  depth: 'Depth',
  storage: 'Storage',
  external: 'External',
};
const DIMENSIONS = { '1d': 'D1', '3d': 'D3', cube: 'Cube' };

/** The opcode of each other builtin has its name. */
const OPS = { frexp: 'FrexpFraction', modf: 'ModfFraction' };
const opOf = (name) => `Op.${name.endsWith('Barrier') ? 'Barrier' : (OPS[name] ?? capitalised(name))}`;

function shapes(name, columns, rows, suffixes) {
  const shape = `(${rows - 1} << Shape.RowsShift) | (${columns - 1} << Shape.ColumnsShift)`;
  const typed = [...suffixes].map((suffix) => [name + suffix, 'Basic', `${shape} | Type.${SUFFIXES[suffix]}`]);
  return [[name, 'Shape', shape], ...typed];
}

function texture(name) {
  const parts = name.split('_');
  const flags = parts.flatMap((part) => (TEXTURE_FLAGS[part] ? `TextureFlag.${TEXTURE_FLAGS[part]}` : []));
  const dimension = parts.map((part) => DIMENSIONS[part]).find(Boolean) ?? 'D2';
  return [`texture_${name}`, 'Texture', `((${flags.join(' | ') || 0}) << DIMENSION_BITS) | Dimension.${dimension}`];
}

/** Each is a name, a `Meaning` and the byte that goes with that. */
const predeclared = (functions, enumerants) => [
  ...words('bool i32 u32 f32 f16').map((name) => [name, 'Basic', `Type.${capitalised(name)}`]),
  ...SIZES.flatMap((rows) => [
    ...shapes(`vec${rows}`, 1, rows, 'iufh'),
    ...SIZES.flatMap((columns) => shapes(`mat${columns}x${rows}`, columns, rows, 'fh')),
  ]),
  ['array', 'Array'],
  ['atomic', 'Atomic'],
  ['ptr', 'Pointer'],
  ['sampler', 'Sampler'],
  ['sampler_comparison', 'Sampler', 1],
  ...TEXTURES.map(texture),
  ...functions.map((name) => [name, 'Builtin', opOf(name)]),
  ...enumerants.map((name) => [name, 'Enumerant']),
  ...words('buffer bufferView bufferArrayView bufferLength').map((name) => [name, 'BufferView']),
];

function vocabularyCode(lists, names) {
  const [keywords, reserved] = read('shared/wgsl-words.ts').match(/(?<== `)[^`]+/g);
  const taken = ['_', ...words(keywords), ...words(reserved)];
  const all = distinct([...taken, ...names.map(([name]) => name), ...lists.flatMap(({ members }) => members)]);
  const own = all.slice(taken.length);
  const idOf = (word) => all.indexOf(word) + 1;
  // Where two words would be one member, the later has it.
  const members = new Map(own.map((word) => [memberOf(word), idOf(word)]));
  const listCode = ({ name, enumName, members }) =>
    dataOf(name, 'u16', [...members.map(idOf), 0]) + (enumName ? enumOf(enumName, members.map(memberOf)) : '');
  return `/** The lone underscore, the keywords, the reserved words and the predeclared names come first, in that order. */
export const VOCABULARY = ${JSON.stringify(`_ ${keywords} ${reserved} ${own.join(' ')}`)};

${enumOf('Word', [
  `FirstReserved = ${words(keywords).length + 2}`,
  `FirstPredeclared = ${taken.length + 1}`,
  `EndOfPredeclared = ${taken.length + names.length + 1}`,
  ...Array.from(members, ([member, id]) => `${member} = ${id}`),
])}
${lists
  .filter(({ name }) => name !== '-')
  .map(listCode)
  .join('')}
${dataOf(
  'MEANINGS',
  'u8',
  names.map(([, meaning]) => `Meaning.${meaning}`),
)}
${dataOf(
  'PAYLOADS',
  'u8',
  names.map(([, , payload = 0]) => payload),
)}`;
}

const bare = (word) => word.replace(/[[\]]/g, '');

function signatureCode({ signatures, textureClasses }, functions) {
  const isTexture = (word) => textureClasses.includes(word.split('|')[0]);
  const used = distinct(signatures.flatMap(({ parameters, result }) => [...parameters.map(bare), result || 'S']));
  const [plain, textures] = [used.filter((word) => !isTexture(word)), used.filter(isTexture)];
  const patternOf = (word) =>
    ['', ...plain, ...textures].indexOf(bare(word)) + (word[0] === '[' ? ' | Pattern.Optional' : '');
  const familyOf = ({ scalars }) => scalars.map((scalar, i) => `(Type.${scalar} << ${4 * i})`).join(' | ');
  const families = distinct(signatures.map(familyOf));
  const width = 3 + Math.max(...signatures.map(({ parameters }) => parameters.length));
  const bytesOf = (row) => {
    const bytes = [families.indexOf(familyOf(row)), ...[row.result, ...row.parameters].map(patternOf)];
    return Array.from({ length: width }, (_, i) => bytes[i] ?? 0);
  };
  const rowsFor = (name) => signatures.flatMap(({ names }, row) => (names.includes(name) ? row : []));
  const classesOf = (word) => word.replace(/\w+/g, (name) => `TextureClass.${memberOf(name)}`);
  return `${enumOf('Pattern', ['None', ...plain.map(memberOf), 'FirstTexture', 'Optional = 128'])}
${enumOf(
  'TextureClass',
  textureClasses.map((name, bit) => `${memberOf(name)} = ${1 << bit}`),
)}
/** By pattern, from \`FirstTexture\`. */
${dataOf('TEXTURE_CLASSES', 'u16', textures.map(classesOf))}
/** Each has four bits for each scalar type, the preferred one lowest. */
${dataOf('FAMILIES', 'i32', families)}
/** A signature is its family, the pattern of its result, those of its parameters, and a zero. */
export const SIGNATURE_BYTES = ${width};
${dataOf('BUILTIN_SIGNATURES', 'u8', signatures.flatMap(bytesOf))}
/** By name, from \`Word.Bitcast\`. */
${dataOf(
  'FIRST_SIGNATURES',
  'u8',
  functions.map((name) => rowsFor(name)[0] ?? 0),
)}
${dataOf(
  'SIGNATURE_COUNTS',
  'u8',
  functions.map((name) => rowsFor(name).length),
)}`;
}

function describe({ scalars, parameters, result }, textureClasses) {
  const names = scalars.filter((scalar) => !scalar.startsWith('Abstract')).map((scalar) => scalar.toLowerCase());
  const isGeneric = names.length > 1 || parameters[0] === 'T';
  const scalar = isGeneric ? 'S' : names[0];
  const spell = (word) => {
    if (textureClasses.includes(word.split('|')[0])) return `${word} texture of ${scalar}`;
    return word === 'S' ? scalar : word.replace(/^vec\d/, `$&<${scalar}>`);
  };
  const where = isGeneric ? `, where S is ${names.join(', ').replace(/, (?!.*, )/, ' or ')}` : '';
  return `(${parameters.map(spell).join(', ')})${result && ` -> ${spell(result)}`}${where}`;
}

/** For editors, which offer the words and show the signatures. */
function namesCode(lists, names, { signatures, textureClasses }) {
  const types = names.filter(([, meaning]) => !['Builtin', 'Enumerant', 'BufferView'].includes(meaning));
  const words = Object.fromEntries(
    lists.filter(({ name }) => name !== '-').map(({ name, members }) => [name, members]),
  );
  const rows = signatures.map((row) => [row.names, describe(row, textureClasses)]);
  return `export const WGSL_TYPES: string[] = ${JSON.stringify(types.map(([name]) => name))};
export const WGSL_WORDS = ${JSON.stringify(words)};
export const WGSL_SIGNATURES: [names: string[], signature: string][] = ${JSON.stringify(rows)};\n`;
}

export function wgslWordFiles() {
  const lists = readLists();
  const builtins = readBuiltins();
  const functions = distinct(['bitcast', ...builtins.signatures.flatMap(({ names }) => names)]);
  const enumerants = lists.filter(({ name }) => ['SPACES', 'ACCESSES', 'TEXEL_FORMATS'].includes(name));
  const names = predeclared(
    functions,
    enumerants.flatMap(({ members }) => members),
  );
  const described = builtins.signatures.map((row) => describe(row, builtins.textureClasses));
  return {
    'wgsl-vocabulary.ts': `import { Dimension, Shape, TextureFlag, Type } from '../../assembly/shared/types';
import { DIMENSION_BITS, Meaning } from '../../assembly/wgsl/read/meanings';
import { Op } from './ops';

${vocabularyCode(lists, names)}
${signatureCode(builtins, functions)}`,
    'wgsl-names.ts': namesCode(lists, names, builtins),
    'wgsl-overloads.ts': `/** A line for each signature. */
export const WGSL_OVERLOADS: string = ${JSON.stringify(described.join('\n'))};\n`,
  };
}
