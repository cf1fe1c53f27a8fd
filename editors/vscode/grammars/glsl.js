import { readTable } from '../../../scripts/generate/glsl-words.js';
import { anyOf, COMMON_ROWS, CONTROL_WORDS, grammarOf, INCLUDE_ROW, MEMBER_ROW, NAME } from './rules.js';

const WORDS = [...readTable().words];
const wordsWhere = (test) => WORDS.filter(([, facts]) => test(facts)).map(([text]) => text);
const inRoles = (...roles) => wordsWhere(({ role }) => roles.some((name) => role === `Role.${name}`));

/** `status` has two bits for each version, and 1 stands for a keyword. */
const isKeyword = ({ status, role }) => role === 'Role.Keyword' || [0, 2, 4].some((at) => ((status >> at) & 3) === 1);

export const GLSL = grammarOf('glsl', [
  INCLUDE_ROW,
  [
    ['keyword.control.directive', 'constant.numeric', 'constant.language'],
    String.raw`(#\s*version)\s+(\d+)(\s+[a-z]+\b)?`,
  ],
  [['keyword.control.directive', 'entity.name.function.preprocessor'], String.raw`(#\s*define)\s+(${NAME})`],
  ['keyword.control.directive', String.raw`#\s*\w+|\bdefined\b`],
  MEMBER_ROW,
  [['storage.type', 'entity.name.type'], String.raw`\b(struct)\s+(${NAME})`],
  ['constant.language', anyOf(['true', 'false'])],
  ['keyword.control', anyOf(wordsWhere(isKeyword).filter((word) => CONTROL_WORDS.includes(word)))],
  ['support.type', anyOf(wordsWhere((facts) => isKeyword(facts) && facts.type))],
  ['storage.modifier', anyOf(wordsWhere(isKeyword))],
  ['support.function', String.raw`${anyOf(inRoles('Function', 'Lookup', 'Special'))}(?=\s*\()`],
  ['support.variable', String.raw`\bgl_\w+`],
  ['support.constant', String.raw`\bGL_\w+|\b__(?:LINE|FILE|VERSION)__\b`],
  ...COMMON_ROWS,
]);
