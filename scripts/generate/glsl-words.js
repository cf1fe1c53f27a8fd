// From assembly/shared/glsl-words.table: the enum of GLSL's words, and a column for each kind of fact about them.
// assembly/glsl/read/words.ts reads the columns.
import { readFileSync } from 'node:fs';
import { capitalised } from './operations.js';

const TABLE = new URL('../../assembly/shared/glsl-words.table', import.meta.url);

/** The members of `Says`. */
const PARTS = 'Proj Lod Grad Offset Offsets EXT Cube Fetch Size Samples Levels Gather image Store'.split(' ');
const SCALARS = { v: 'Void', b: 'Bool', i: 'I32', u: 'U32', f: 'F32', d: 'F64' };
const TEXTURE_FLAGS = {
  sampler: 'Combined',
  image: 'Storage',
  Array: 'Arrayed',
  MS: 'Multisampled',
  Shadow: 'Depth',
  subpass: 'Attachment',
};
/** In the order of `Format`. */
const FORMATS = [/^bf/, /e4m3/, /e5m2/, /e2m1/];
const SIZES = { one: [1], three: [3], any: [1, 2, 3, 4] };

function expand(pattern) {
  const [, before, choices, after] = /^(.*?)\{(.+?)\}(.*)$/.exec(pattern) ?? [];
  return choices ? choices.split(',').flatMap((choice) => expand(before + choice + after)) : [pattern];
}

/** `gl_FragCoord` is `GlFragCoord`, and `GL_EXT_frag_depth` is `GlExtFragDepth`. */
const memberFor = (text) =>
  text
    .split('_')
    .filter(Boolean)
    .map((part) => capitalised(/[a-z]/.test(part) ? part : part.toLowerCase()))
    .join('');

/** A bit for each of the letters that passes the test. */
const maskOf = (letters, test) => [...letters].reduce((mask, letter, i) => mask | (test(letter) << i), 0);
const versionsOf = (letters) => maskOf(letters, (letter) => letter !== '.');

const basicType = (scalar, rows = 1, columns = 1) =>
  `(Type.${SCALARS[scalar] ?? scalar.toUpperCase()} | (${rows - 1} << Shape.RowsShift) | (${columns - 1} << Shape.ColumnsShift))`;

/** `u` of `uint`, and `f16` of `float16_t` or `f16vec2`. */
const scalarIn = (name) => (/^(vec|mat)/.test(name) ? 'f' : name[0] + (/^[a-z]+?(8|16|32|64)/.exec(name)?.[1] ?? ''));

function typeNamed(name) {
  const [, noun, first = 1, second = first] = /(vec|mat)(\d)(?:x(\d))?$/.exec(name) ?? [];
  const format = FORMATS.findIndex((pattern) => pattern.test(name));
  if (format >= 0) return `Handle.Encoded | (${format} << 2) | ${first - 1}`;
  if (noun === 'mat') return basicType(scalarIn(name), second, first);
  if (noun || /^(void|bool|u?int|float|double)(\d+_t)?$/.test(name)) return basicType(scalarIn(name), first);
  return handleNamed(name);
}

function handleNamed(name) {
  const [, prefix, noun, axes = noun === 'subpass' ? 2 : undefined] =
    /^([iu]?)(sampler|texture|image|subpass)(\d|Cube|Buffer)?/.exec(name) ?? [];
  if (!noun) return 0;
  // A texel buffer has no sampler in Vulkan, and SPIR-V 1.6 forbids it one.
  const flags = Object.entries(TEXTURE_FLAGS).flatMap(([part, flag]) =>
    name.includes(part) && !(part === 'sampler' && axes === 'Buffer') ? `TextureFlag.${flag}` : [],
  );
  const dimension = axes?.length > 1 ? axes : `D${axes ?? 1}`;
  return `Handle.Mark | ${basicType(axes ? prefix || 'f' : 'v')} | (Dimension.${dimension} << Handle.DimensionShift)
    | ((${flags.join(' | ') || 0}) << Handle.FlagsShift)`;
}

function typeFor(letter, [scalar, rows, columns]) {
  if (letter[0] === '[') return typeNamed(letter.slice(1, -1));
  if (letter[0] === '<') return basicType(scalarIn(letter.slice(1)), rows);
  const others = {
    T: [scalar, rows, columns],
    S: [scalar],
    C: [scalar, rows],
    R: [scalar, columns],
    X: [scalar, columns, rows],
    w: ['u', 4],
  };
  return basicType(
    ...(others[letter] ?? (+letter ? ['f', letter] : letter < 'a' ? [letter.toLowerCase(), rows] : [letter])),
  );
}

/** Each has the fields of `SignatureField`. */
function signaturesOf(versions, scalars, shapes, patterns) {
  const sizes = SIZES[shapes] ?? [2, 3, 4];
  const types = [...scalars.toLowerCase()].flatMap((scalar) =>
    sizes.flatMap((size) =>
      shapes === 'mat' ? sizes.map((rows) => [scalar, rows, size]) : [[scalar, size, shapes === 'square' ? size : 1]],
    ),
  );
  const spell = (pattern, type) => {
    const [result, ...parameters] = [...pattern.matchAll(/([&*]?)(\[.*?\]|<.*?>|.)/g)].map(([, mark, letter]) => {
      const access = { '&': 'Write', '*': 'ReadWrite' }[mark] ?? 'Read';
      const follows = scalars.includes(type[0].toUpperCase()) && 'TSCRX'.includes(letter);
      return `(${typeFor(letter, type)} << Slot.TypeShift) | Access.${access}${follows ? ' | Slot.HasWidths' : ''}`;
    });
    return [versionsOf(versions), parameters.length, result, ...parameters].join();
  };
  return [...new Set(patterns.split(',').flatMap((pattern) => types.map((type) => spell(pattern, type))))];
}

/** The code and the opcode of a function, from what follows its name. A scan or a cluster is of the plain operation. */
function operationOf(text, spelling = text) {
  const [, scan, plain] = /^subgroup(Clustered|..clusive(?!Add|Mul))(\w+)/.exec(spelling) ?? [];
  const scanned = () => [`subgroup${plain}`, '', scan === 'Clustered' ? 'ClusteredReduce' : `${scan}Scan`];
  const [op, opcode, group] = scan ? scanned() : spelling.replace('imageAtomic', 'atomic').split(':');
  return {
    code: `Op.${capitalised(op)}`,
    opcode: `${opcode ? `Spv.${opcode}` : 0}${group ? ` | ((GroupOperation.${group} + 1) << GROUP_SHIFT)` : ''}`,
  };
}

export function readTable() {
  const words = new Map([['', { member: 'End' }]]);
  const [items, limits] = [[], []];
  let [gate, extensionRows] = [0, 0];
  const add = (text, facts) => {
    if (!words.has(text)) words.set(text, { member: memberFor(text), gate });
    return Object.assign(words.get(text), facts);
  };
  const addAll = (patterns, factsOf) => {
    for (const text of patterns.flatMap(expand)) add(text, factsOf(text));
  };
  const roleIn = (role, versions) => ({ role: `Role.${role}`, versions: versionsOf(versions) });
  const sections = {
    plain(...cells) {
      for (const [, member, text] of cells.map((cell) => /^(?:(\w+)=)?(.+)/.exec(cell)))
        add(text, member && { member });
    },
    keywords(letters, ...patterns) {
      const status = [...letters].reduce((all, letter, i) => all | ('.kru'.indexOf(letter) << (2 * i)), 0);
      for (const [text, kind] of patterns.flatMap(expand).map((name) => name.split('='))) {
        const type = letters.includes('k') && !kind ? typeNamed(text) : 0;
        const detail = `Word.${kind ? memberFor(kind) : 'TypeName'}`;
        add(text, gate ? { ...roleIn('Keyword', letters), type, detail } : { status, type });
      }
    },
    functions(versions, scalars, shapes, patterns, ...names) {
      for (const [text, op] of names.flatMap(expand).map((name) => name.split('='))) {
        const word = add(text);
        if (!word.role) add(text, { ...roleIn('Function', versions), ...operationOf(text, op), signatures: [] });
        word.signatures.push(...signaturesOf(versions, scalars, shapes, patterns));
      }
    },
    lookups: (versions, ...patterns) =>
      addAll(patterns, (text) => ({
        ...roleIn('Lookup', versions),
        detail: maskOf(PARTS, (part) => text.includes(part)),
      })),
    specials(versions, family, ...names) {
      for (const [text, op] of names.flatMap(expand).map((name) => name.split('=')))
        add(text, { ...roleIn('Special', versions), ...operationOf(text, op), detail: `Family.${family}` });
    },
    constants(value, pattern) {
      for (const [i, text] of expand(pattern).entries())
        add(text, { ...roleIn('Constant', '..x'), detail: +value + i });
    },
    extensions(versions, ...patterns) {
      const code = ++extensionRows;
      addAll(patterns, () => ({ ...roleIn('Extension', versions), code }));
    },
    variables: (versions, stages, type, builtin, pattern, extension) =>
      addAll([pattern], () => ({
        ...roleIn('Variable', versions),
        type: typeNamed(type),
        code: `Builtin.${builtin}`,
        detail: `${maskOf('vfcVFC', (stage) => stages.includes(stage))}${extension ? ` | (Word.${memberFor(extension)} << 6)` : ''}`,
      })),
    limits(versions, type, text, ...values) {
      add(text, { ...roleIn('Limit', versions), type: typeNamed(type), detail: limits.length });
      limits.push(...values);
    },
    layouts(versions, ...patterns) {
      const group = patterns[0].endsWith(':') && patterns.shift().slice(0, -1);
      if (group) items.push(memberFor(group));
      for (const [i, text] of patterns.flatMap(expand).entries()) {
        if (!group) items.push(memberFor(text));
        if (text !== '_') add(text, { ...roleIn('Layout', versions), code: items.length - 1, detail: group ? i : 0 });
      }
    },
  };
  let section;
  for (const line of readFileSync(TABLE, 'utf8').split(/\r?\n/)) {
    if (line.startsWith('[')) [section, gate] = [sections[line.slice(1, -1)], 0];
    else if (line.startsWith('@ ')) gate = words.get(line.slice(2)).code;
    else if (/^[^;]/.test(line)) section(...line.split(/ +/));
  }
  return { words, items, limits };
}

/** Functions with the same signatures share them. A zero ends each function's. */
function poolSignatures(rows) {
  const starts = new Map();
  const pool = [];
  for (const row of rows.filter(({ signatures }) => signatures)) {
    const key = row.signatures.join();
    if (!starts.has(key)) {
      starts.set(key, pool.length);
      pool.push(...key.split(','), 0);
    }
    row.detail = starts.get(key);
  }
  return pool;
}

const enumOf = (name, members) =>
  `export const enum ${name} {\n${members.map((member) => `  ${member},\n`).join('')}}\n`;
const spellData = (type, values) =>
  `memory.data<${type}>([${values.map((value) => `<${type}>(${value})`).join(', ')}])`;
const dataOf = (name, type, values) => `export const ${name} = ${spellData(type, values)};\n`;

/** The builds for the web offer no extension from this one on, so no gate ever opens in them. */
const FIRST_OF_VULKAN = 'GL_KHR_shader_subgroup_clustered';

/** Such a build has nothing of the words that it cannot use, but their numbers. */
function rowsForWeb(words) {
  const isOfVulkan = ({ gate, role, code }) =>
    gate || (role === 'Role.Extension' && code >= words.get(FIRST_OF_VULKAN).code);
  return [...words].map(([text, row]) => (isOfVulkan(row) ? { text: '' } : { ...row, text }));
}

function characterClass(character, texts) {
  if (/\d/.test(character)) return 'Character.Digit';
  if (/\w/.test(character)) return 'Character.Letter';
  if (/[\n\r]/.test(character)) return 'Character.LineBreak';
  return /[ \t\v\f]/.test(character) ? 'Character.Blank' : Math.max(texts.indexOf(character), 1);
}

export function glslWordFiles() {
  const { words, items, limits } = readTable();
  const [texts, rows] = [[...words.keys()], [...words.values()]];
  const builds = [rowsForWeb(words), [...words].map(([text, row]) => ({ ...row, text }))].map((rows) => ({
    rows,
    signatures: poolSignatures(rows),
  }));
  const byBuild = (name, spell) => `export const ${name} = isDefined(WEB_ONLY) ? ${builds.map(spell).join(' : ')};\n`;
  const column = (name, type, fact) =>
    byBuild(name, ({ rows }) =>
      spellData(
        type,
        rows.map((row) => row[fact] ?? 0),
      ),
    );
  const punctuation = texts.slice(0, texts.indexOf('invariant'));
  const longer = (name, ending) =>
    dataOf(
      name,
      'u8',
      punctuation.map((text) => Math.max(texts.indexOf(text + ending(text)), 0)),
    );
  const characters = Array.from({ length: 256 }, (_, code) => characterClass(String.fromCharCode(code), texts));
  return {
    'glsl-vocabulary.ts': `export const GLSL_WORDS = '${texts.filter((text) => /^\w/.test(text)).join(' ')}';\n`,
    'glsl-words.ts': [
      "import { Builtin } from '../../assembly/shared/attributes';",
      "import { Character, Family, GROUP_SHIFT, Handle, Role, Slot } from '../../assembly/shared/glsl-words';",
      "import { GroupOperation, Spv } from '../../assembly/shared/spirv-grammar';",
      "import { Access, Dimension, Shape, TextureFlag, Type } from '../../assembly/shared/types';",
      "import { Op } from './ops';\n",
      '/** After `Count` come the kinds of token that are no one word. */',
      enumOf('Word', [
        ...rows.map(({ member }) => member),
        'Count',
        'Name',
        'Number',
        'TypeName',
        'Reserved',
        'Unsupported',
      ]),
      enumOf('Item', [...items, 'Count']),
      enumOf(
        'Says',
        PARTS.map((part, i) => `${memberFor(part)} = ${1 << i}`),
      ),
      byBuild(
        'WORDS',
        ({ rows }) =>
          `'${rows
            .slice(1)
            .map(({ text }) => text)
            .join(' ')}'`,
      ),
      column('STATUSES', 'u8', 'status'),
      column('ROLES', 'u8', 'role'),
      column('VERSIONS', 'u8', 'versions'),
      column('GATES', 'u8', 'gate'),
      column('CODES', 'u8', 'code'),
      column('OPCODES', 'u16', 'opcode'),
      column('TYPES', 'u16', 'type'),
      column('DETAILS', 'u16', 'detail'),
      byBuild('SIGNATURES', ({ signatures }) => spellData('u16', signatures)),
      byBuild('SIGNATURE_WORDS', ({ signatures }) => signatures.length),
      dataOf('LIMITS', 'i32', limits),
      '/** By character: its class, or the punctuation that it is. */',
      dataOf('CHARACTERS', 'u8', characters),
      '/** By punctuation: what it becomes with `=` after it, and with its first character after it. */',
      longer('WITH_EQUALS', () => '='),
      longer('DOUBLED', (text) => text[0]),
    ].join('\n'),
  };
}
