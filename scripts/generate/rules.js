// Reads a file of algebraic rules, for the matcher's generator and for the test of each rule.
import { readFileSync } from 'node:fs';

export const IDENTITIES = 'assembly/passes/algebra/identities.rules';
export const DRIVER_RULES = 'assembly/amd/lower/driver.rules';

export const TYPE_CLASSES = {
  bool: ['bool'],
  u32: ['u32'],
  int: ['i32', 'u32'],
  float: ['f32', 'f16'],
  bits: ['bool', 'i32', 'u32'],
  signed: ['i32', 'f32', 'f16'],
  number: ['i32', 'u32', 'f32', 'f16'],
  any: ['bool', 'i32', 'u32', 'f32', 'f16'],
};

/** A term is `{ op, operands }`, `{ number }` or `{ variable, isConstant }`. */
function parseTerm(tokens) {
  const token = tokens.shift();
  if (/^-?\d/.test(token)) return { number: Number(token) };
  if (token !== '(') return { variable: token.replace('#', ''), isConstant: token.startsWith('#') };
  const term = { op: tokens.shift(), operands: [] };
  while (tokens[0] !== ')') term.operands.push(parseTerm(tokens));
  tokens.shift();
  return term;
}

function parseRule(text) {
  const [, pattern, result, notes] = /^(.+) => (.+) : (.+)$/.exec(text) ?? [];
  const [typeClass, ...conditions] = notes?.split(', ') ?? [];
  if (!TYPE_CLASSES[typeClass]) throw new Error(`not a rule: ${text}`);
  const term = (source) => parseTerm(source.match(/[()]|[^\s()]+/g));
  return { text, pattern: term(pattern), result: term(result), scalars: TYPE_CLASSES[typeClass], conditions };
}

export function readRules(file = IDENTITIES) {
  const lines = readFileSync(new URL(`../../${file}`, import.meta.url), 'utf8').split(/\r?\n/);
  return lines.filter((line) => line && !line.startsWith(';')).map(parseRule);
}

/** A term and all those inside it. */
export const termsOf = (term) => [term, ...(term.operands ?? []).flatMap(termsOf)];

/** The variable whose type the rule's class describes: the first that is no shift count and, if possible, no condition. */
export function subjectOf({ pattern }) {
  const names = termsOf(pattern).map(({ variable }) => variable);
  return names.find((name) => name && name !== 's' && name !== 'c' && name !== 'd');
}
