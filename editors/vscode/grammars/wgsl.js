import { WGSL_SIGNATURES, WGSL_TYPES, WGSL_WORDS } from '../../../build/generated/wgsl-names';
import { KEYWORDS } from '../../../src/wgsl/words';
import { anyOf, COMMON_ROWS, CONTROL_WORDS, grammarOf, INCLUDE_ROW, MEMBER_ROW, NAME } from './rules.js';

const { SPACES, ACCESSES, TEXEL_FORMATS, BUILTIN_VALUES } = WGSL_WORDS;
const FUNCTIONS = ['bitcast', ...WGSL_SIGNATURES.flatMap(([names]) => names)];

/** WGSL reserves these, and a `.wgsl` file may use them as a `.wesl` file does. */
const WESL_WORDS = ['import', 'as', 'package', 'super'];

const ROWS = [
  INCLUDE_ROW,
  ['keyword.control.directive', String.raw`#\s*\w+`],
  ['entity.name.function.decorator', String.raw`@\s*${NAME}`],
  MEMBER_ROW,
  [['storage.type', 'entity.name.function'], String.raw`\b(fn)\s+(${NAME})`],
  [['storage.type', 'entity.name.type'], String.raw`\b(struct|alias)\s+(${NAME})`],
  ['constant.language', anyOf(['true', 'false'])],
  ['keyword.control', anyOf([...KEYWORDS.filter((word) => CONTROL_WORDS.includes(word)), ...WESL_WORDS])],
  ['storage.type', anyOf(KEYWORDS)],
  ['entity.name.namespace', `${NAME}(?=::)`],
  ['support.type', anyOf(WGSL_TYPES)],
  // The rest are not reserved, and are common names for variables.
  ['support.function', String.raw`${anyOf(FUNCTIONS)}(?=\s*\()|\bbitcast\b`],
  ['storage.modifier', String.raw`(?<=<|,|, )${anyOf([...SPACES, ...ACCESSES, ...TEXEL_FORMATS])}(?=\s*[,>])`],
  ['support.variable', String.raw`(?<=@builtin\()${anyOf(BUILTIN_VALUES)}`],
  ...COMMON_ROWS,
];

export const [WGSL, WESL] = ['wgsl', 'wesl'].map((language) => grammarOf(language, ROWS));
