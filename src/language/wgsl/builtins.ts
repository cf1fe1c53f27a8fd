// WGSL's own words as symbols, and the places where only some of them may stand.
import { WGSL_SIGNATURES, WGSL_TYPES, WGSL_WORDS } from '../../../build/generated/wgsl-names';
import { GLOSSARY } from '../../wgsl/fillers';
import { KEYWORDS } from '../../wgsl/words';
import type { Signature } from '../answers';
import { attributeEntry, functionEntry, valueEntry } from '../manual';
import { builtin, type Named, signatureOf } from '../symbols';
import { openerBefore } from '../text';

const { SPACES, ACCESSES, TEXEL_FORMATS } = WGSL_WORDS;

/** The signatures of these lookups have bare numbers, in this order. */
const NUMBERS_OF_LOOKUPS: [RegExp, string][] = [
  [/Compare/, 'depth'],
  [/Bias/, 'bias'],
  [/Level$|Dimensions/, 'level'],
  [/Gather/, 'component'],
  [/Load/, 'level or sample'],
];

function functionNamed(name: string): Named {
  const { parameters: names, notes } = functionEntry(name);
  const number = name.startsWith('texture') && NUMBERS_OF_LOOKUPS.find(([pattern]) => pattern.test(name))?.[1];
  const words = new Set<string>();
  const signatures = WGSL_SIGNATURES.filter(([names]) => names.includes(name)).map(([, text]) => {
    const types = text.slice(1, text.indexOf(')')).split(', ').filter(Boolean);
    for (const type of types) words.add(type);
    const label = (type: string, i: number) => {
      const own = names[i] ?? (/^\[?(f32|int)\]?$/.test(type) && number);
      return own ? `${own}: ${type}` : type;
    };
    return signatureOf(`fn ${name}`, types.map(label), text.slice(text.indexOf(')') + 1));
  });
  if (name === 'bitcast') signatures.push(signatureOf('fn bitcast<T>', ['x'], ' -> T'));
  const glossary = GLOSSARY.filter((entry) => words.has(entry.split(' ')[0]));
  return builtin(name, 'function', {
    declaration: signatures.map(({ label }) => label).join('\n'),
    notes: glossary.length > 0 ? [...notes, `${glossary.join('; ')}.`] : notes,
    signatures: () => signatures,
  });
}

function constructorsOf(name: string): Signature[] {
  const [, lanes, columns] = /^vec(\d)|^mat(\d)/.exec(name) ?? [];
  if (lanes) return [signatureOf(name, [...'xyzw'.slice(0, +lanes)]), signatureOf(name, ['value'])];
  return columns
    ? [
        signatureOf(
          name,
          Array.from({ length: +columns }, (_, i) => `column${i}`),
        ),
      ]
    : [];
}

function typeNamed(name: string): Named {
  const [, shape, suffix] = /^((?:vec|mat\dx)\d)([iufh])$/.exec(name) ?? [];
  const declaration = shape ? `alias ${name} = ${shape}<${suffix === 'h' ? 'f16' : `${suffix}32`}>` : name;
  return builtin(name, 'type', { declaration, signatures: () => constructorsOf(name) });
}

export const wordNamed = (name: string): Named => builtin(name, 'word', { notes: valueEntry(name).notes });

function attributeNamed(name: string): Named {
  const { parameters, notes } = attributeEntry(name);
  const signature = signatureOf(`@${name}`, parameters);
  const declaration = parameters.length > 0 ? signature.label : `@${name}`;
  return builtin(name, 'attribute', { declaration, notes, signatures: () => [signature] });
}

const byName = (symbols: Named[]) => new Map(symbols.map((symbol) => [symbol.name, symbol]));

let made: { names: Map<string, Named>; attributes: Map<string, Named> } | undefined;

export function predeclared() {
  made ??= {
    names: byName([
      ...WGSL_TYPES.map(typeNamed),
      ...[...new Set(['bitcast', ...WGSL_SIGNATURES.flatMap(([names]) => names)])].map(functionNamed),
      ...KEYWORDS.map((name) => builtin(name, 'keyword')),
      ...[...SPACES, ...ACCESSES, ...TEXEL_FORMATS].map((name) => builtin(name, 'word')),
    ]),
    attributes: byName(WGSL_WORDS.ATTRIBUTES.map(attributeNamed)),
  };
  return made;
}

/** By the code before a word. The first that matches counts. */
const WORDS_AFTER: [RegExp, string[]][] = [
  [/@builtin\s*\(\s*$/, WGSL_WORDS.BUILTIN_VALUES],
  [/@builtin\s*\(\s*frag_depth\s*,\s*$/, WGSL_WORDS.DEPTH_MODES],
  [/@interpolate\s*\(\s*$/, WGSL_WORDS.INTERPOLATIONS],
  [/@interpolate\s*\(\s*flat\s*,\s*$/, WGSL_WORDS.FLAT_SAMPLINGS],
  [/@interpolate\s*\(\s*\w+\s*,\s*$/, WGSL_WORDS.SMOOTH_SAMPLINGS],
  [/\bdiagnostic\s*\(\s*$/, WGSL_WORDS.SEVERITIES],
  [/\bdiagnostic\s*\(\s*\w+\s*,\s*$/, WGSL_WORDS.RULES],
  [/\benable\s+(\w+\s*,\s*)*$/, WGSL_WORDS.EXTENSIONS],
  [/\brequires\s+(\w+\s*,\s*)*$/, WGSL_WORDS.LANGUAGE_FEATURES],
  [/\b(var|ptr)\s*<\s*$/, SPACES],
  [/\btexture_storage_\w+\s*<\s*$/, TEXEL_FORMATS],
  [/\b(var|texture_storage_\w+)\s*<\s*\w+\s*,\s*$|\bptr\s*<\s*storage\s*,\s*\w+(<[^;()]*>)?\s*,\s*$/, ACCESSES],
  // A new name.
  [/\b(let|var|const|override|fn|struct|alias)[ \t]+$|\bvar\s*<[^<>]*>\s*$/, []],
];

const BEFORE_TYPE =
  /(:|->(\s*@\w+(\([^()]*\))?)*|\balias\s+\w+\s*=|\b(vec\d|mat\dx\d|array|atomic|bitcast|texture_\w+)<|\bptr\s*<\s*\w+\s*,)\s*$/;

const BEFORE_SCALAR = /\b(vec\d|mat\dx\d|atomic|texture_\w+)<\s*$/;

const DECLARATION_WORDS = 'fn struct var const override alias const_assert enable requires diagnostic'.split(' ');

const ATTRIBUTE = /@\s*\w+\s*(?:\((?:[^()]|\([^()]*\))*\))?/g;

/** How much of the code before a word decides what may stand there. */
const LOOK_BACK = 200;

const before = (code: string, position: number): string => code.slice(Math.max(0, position - LOOK_BACK), position);

/** At the start of a declaration there are only its keywords, and a member or a parameter starts with a new name. */
function firstWordsAt(code: string, position: number): Named[] | undefined {
  const opener = openerBefore(code, position);
  const since = code
    .slice(opener + 1, position)
    .replace(ATTRIBUTE, '')
    .trimEnd();
  if (opener < 0)
    return /(^|[;}])$/.test(since.slice(-1)) ? DECLARATION_WORDS.map((name) => builtin(name, 'keyword')) : undefined;
  const isInList = /\b(struct\s+\S+\s*\{|fn\s+[^\s(]+\s*\()$/.test(before(code, opener + 1));
  const isInTemplate = since.split('<').length > since.split('>').length;
  return isInList && !isInTemplate && (since === '' || since.endsWith(',')) ? [] : undefined;
}

export function wgslChoices(code: string, position: number, visible: () => Named[]): Named[] | undefined {
  const lead = before(code, position);
  if (/@\s*$/.test(lead)) return [...predeclared().attributes.values()];
  const words = WORDS_AFTER.find(([pattern]) => pattern.test(lead))?.[1];
  if (words) return words.map(wordNamed);
  if (!BEFORE_TYPE.test(lead) || /\b(case\b[^:;{]*|default\s*):\s*$/.test(lead)) return firstWordsAt(code, position);
  const types = visible().filter(({ kind }) => kind === 'struct' || kind === 'alias' || kind === 'type');
  return BEFORE_SCALAR.test(lead)
    ? types.filter(({ kind, name }) => kind === 'alias' || /^(bool|[iuf]\d+)$/.test(name))
    : types;
}
