// The kinds of argument that assembly/wgsl/read/messages.table has besides the common ones. A node is one of the syntax
// table. A list is all the arguments that are left, which are names.

import {
  columnOf,
  columnsOf,
  isMatrix,
  isScalar,
  Kind,
  lanesOf,
  Space,
  scalarOf,
  Type,
} from '../../assembly/shared/types';
import { SyntaxField } from '../../assembly/shared/wgsl-syntax';
import { PUNCTUATION, Token } from '../../assembly/shared/wgsl-tokens';
import { WGSL_OVERLOADS } from '../../build/generated/wgsl-overloads';
import type { BaseCore } from '../core/base';
import type { Filler } from '../diagnostics/messages';
import { ACCESS_NAMES, BUILTIN_NAMES, SPACE_NAMES, STAGE_NAMES } from '../ir/enum-names';
import { decodeTables } from '../ir/stream';
import { SCALAR_NAMES, textureTypeName } from '../ir/type-names';
import type { TypeTable } from '../ir/types';
import { alternatives, didYouMean } from '../text/suggest';

/** A list in a message has no more than so many. */
const MAX_ARGUMENTS = 16;
const MAX_EXAMPLES = 8;
const MAX_NAMES = 20;
const MAX_QUOTE_LENGTH = 60;

/** What other shading languages call things. */
const FOREIGN_NAMES = new Map(
  Object.entries({
    float: 'f32',
    int: 'i32',
    uint: 'u32',
    lerp: 'mix',
    dFdx: 'dpdx',
    dFdy: 'dpdy',
    mat3: 'mat3x3f',
    mat4: 'mat4x4f',
  }),
);

const FOREIGN_CHARACTERS: Record<string, string> = {
  '?': "for 'c ? a : b', write 'select(b, a, c)'",
  '#': 'WGSL has no preprocessor',
};

/** By bit of the checker's `Holds`. */
const PART_NAMES = [
  'bool',
  '',
  'atomic',
  'array',
  'runtime-sized array',
  'array that an override sizes',
  'pointer',
  'texture or sampler',
];

/** Each explains the word of a signature that it starts with. */
export const GLOSSARY = [
  'T is S or a vector of S',
  'V is a vector of S',
  'M is a matrix of S',
  'square is a square matrix of S',
  'int is i32 or u32',
  'exponent is i32, in the shape of T',
  'coords has an f32 for each axis of the texture',
  'position has an i32 or u32 for each axis',
  'layer is an i32 or u32, for array textures only',
];

export function spellType(table: TypeTable, type: Type): string {
  const info = table.get(type);
  if (info.kind === Kind.Struct) return info.name;
  if (info.kind === Kind.Sampler) return info.comparison ? 'sampler_comparison' : 'sampler';
  if (info.kind === Kind.Texture) return textureTypeName(info);
  if (type === scalarOf(type)) return SCALAR_NAMES[type];
  const element = spellType(table, info.kind === Kind.Basic ? scalarOf(type) : info.element);
  switch (info.kind) {
    case Kind.Array:
      return `array<${element}${info.length ? `, ${info.length}` : info.lengthNode ? ', override' : ''}>`;
    case Kind.Atomic:
      return `atomic<${element}>`;
    case Kind.Pointer: {
      const access = info.space === Space.Storage ? `, ${ACCESS_NAMES[info.access]}` : '';
      return `ptr<${SPACE_NAMES[info.space]}, ${element}${access}>`;
    }
    default:
      return `${isMatrix(type) ? `mat${columnsOf(type)}x` : 'vec'}${lanesOf(type)}<${element}>`;
  }
}

/** The signatures, each on a new line, and what their words mean. */
function describeOverloads(name: string, first: number, count: number): string {
  const signatures = WGSL_OVERLOADS.split('\n').slice(first, first + count);
  const parameters = signatures.flatMap((signature) => signature.slice(1, signature.indexOf(')')).split(', '));
  const glossary = GLOSSARY.filter((entry) => parameters.includes(entry.split(' ')[0]));
  return ['', ...signatures.map((signature) => `  ${name}${signature}`), ...glossary].join('\n');
}

/** `given` has the values for overrides. */
export function wgslFillers(core: BaseCore, source: string, given: readonly unknown[]): Record<string, Filler> {
  let table: TypeTable | undefined;
  const spell = (type: Type): string => {
    table ??= decodeTables(core.tables()).types;
    return spellType(table, type);
  };
  const field = (node: number, which: SyntaxField) =>
    core.wordsOf(core.call('wgslSyntax'))[node * SyntaxField.Size + which];
  const textOf = (node: number) => source.slice(field(node, SyntaxField.Start), field(node, SyntaxField.End));
  const wordOf = (node: number) => core.spelling(field(node, SyntaxField.Data));
  const quote = (node: number): string => {
    const text = textOf(node);
    return `'${text.length > MAX_QUOTE_LENGTH ? `${text.slice(0, MAX_QUOTE_LENGTH - 3)}...` : text}'`.replace(
      /\s+/g,
      ' ',
    );
  };
  const listOf = (next: () => number): string[] => {
    const names: string[] = [];
    for (let name = next(); name !== undefined; name = next()) if (name) names.push(core.spelling(name));
    return names;
  };

  return {
    // Of a node.
    quote: (next) => quote(next()),
    word: (next) => wordOf(next()),
    typeOf: (next) => spell(field(next(), SyntaxField.Type)),
    callee: (next) => quote(field(next(), SyntaxField.First)),
    arguments(next) {
      const types: string[] = [];
      for (
        let node = field(next(), SyntaxField.Second);
        node && types.length < MAX_ARGUMENTS;
        node = field(node, SyntaxField.Next)
      )
        types.push(spell(field(node, SyntaxField.Type)));
      return types.join(', ');
    },
    /** A call, the first of its builtin's signatures, and their count. */
    candidates: (next) => describeOverloads(wordOf(field(next(), SyntaxField.First)), next(), next()),

    // Of the source, at an offset or between two.
    character(next) {
      const code = source.codePointAt(next()) as number;
      const text = String.fromCodePoint(code);
      return /[!-~]/.test(text) ? `'${text}'` : `U+${code.toString(16).toUpperCase().padStart(4, '0')}`;
    },
    characterHelp: (next) => FOREIGN_CHARACTERS[source[next()]],
    found(next) {
      const text = source.slice(next(), next());
      return text ? `'${text}'` : 'the end of the file';
    },

    // Of an enum.
    token: (next) => `> ${PUNCTUATION}`.split(' ')[next() - Token.TemplateEnd],
    space: (next) => SPACE_NAMES[next()],
    stage: (next) => STAGE_NAMES[next()],
    builtin: (next) => BUILTIN_NAMES[next()],
    part: (next) => PART_NAMES[31 - Math.clz32(next())],

    // Of a type.
    type: (next) => spell(next()),
    ingredients(next) {
      const type = next();
      if (isScalar(type)) return 'one scalar';
      const scalar = spell(scalarOf(type));
      const count = lanesOf(type) * columnsOf(type);
      const parts = isMatrix(type)
        ? `${columnsOf(type)} columns of '${spell(columnOf(type))}', ${count} of '${scalar}', or a matrix`
        : `one '${scalar}', scalars and vectors of '${scalar}' that make ${count} components, or a vector`;
      return `${parts} of its size to convert`;
    },

    // Numbers: a type and bits, the halves of an f64, and an index.
    integer: (next) => (next() === Type.U32 ? next() >>> 0 : next()),
    excess(next) {
      const [value] = new Float64Array(Int32Array.of(next(), next()).buffer);
      // An abstract integer of more than 53 bits has been rounded on its way here.
      const mayBeRounded = Math.abs(value) >= 2 ** 53 && Math.abs(value) <= 2 ** 63;
      return Number.isFinite(value) && !mayBeRounded ? value : 'the result';
    },
    given: (next) => String(given[next()]),

    // Of a list.
    names: (next) => listOf(next).slice(0, MAX_NAMES).join(', '),
    examples: (next) => alternatives(listOf(next).slice(0, MAX_EXAMPLES)),
    /** A name comes first. */
    hint: (next) => didYouMean(core.spelling(next()), listOf(next)),
    suggestion(next) {
      const [name, ...candidates] = listOf(next);
      const own = FOREIGN_NAMES.get(name);
      return own ? `WGSL calls it '${own}'` : didYouMean(name, candidates);
    },
    /** A node and a message come first. */
    choice(next) {
      const [node] = [next(), next()];
      const words = listOf(next);
      return didYouMean(textOf(node), words) ?? `use ${alternatives(words)}`;
    },
  };
}
