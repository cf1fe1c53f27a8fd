// Reads the table of operations. Its header explains the columns.
import { readFileSync } from 'node:fs';

export const OPERATIONS = 'assembly/shared/operations.table';

export const capitalised = (word) => word[0].toUpperCase() + word.slice(1);

/** In the order of `NumberKind`. */
export const KINDS = 'fiub';

function parseSignature(cell) {
  const [, operands, result, rule] = /^(?:(.*?) ?-> (\S+) ?)?(?:@(\w+))?$/.exec(cell);
  return { operands: operands?.split(' ').filter(Boolean), result, rule };
}

/** `kinds` are those of first operand that the language has it for. */
function parseText(cell, name, kinds = 'all') {
  const words = cell.split(' ').map((word) => (word === 'same' ? name : word));
  return {
    operator: words.find((word) => /^\W/.test(word)),
    builtin: words.find((word) => /^\w/.test(word) && word !== 'own' && word !== 'none'),
    kinds: cell === 'none' || kinds === 'none' ? '' : kinds === 'all' ? KINDS : kinds,
  };
}

function parseSpirv(cell) {
  if (cell === 'own' || cell === 'none') return { codes: [], kinds: cell === 'own' ? KINDS : '' };
  const [, set = 'core', list, detail] = /^(?:(\w+)\.)?(\S+)(?: (\w+))?$/.exec(cell);
  const given = list.split('/').map((code) => (code === '_' ? undefined : code));
  const codes = [...KINDS].map((_, i) => given[Math.min(i, given.length - 1)]);
  return { set, codes, detail, kinds: [...KINDS].filter((_, i) => codes[i]).join('') };
}

function parseRow(line, comments, groups) {
  const [name, signature, type, traits, cost, wgsl = 'own', glsl = 'own', es = 'all', spirv = 'own'] =
    line.split(/ {2,}/);
  const [es300, es100 = es300] = es.split(' ');
  const [scalars, shape] = type.split(' ');
  return {
    name,
    comments,
    ...parseSignature(signature),
    scalars,
    shape,
    traits: traits.split(' ').flatMap((trait) => groups.get(trait) ?? trait),
    cost,
    wgsl: parseText(wgsl, name),
    glsl300: parseText(glsl, name, es300),
    glsl100: parseText(glsl, name, es100),
    spirv: parseSpirv(spirv),
  };
}

/** The rows, after one for `Op.None`. */
export function readOperations() {
  const groups = new Map();
  const rows = [parseRow('none  -> void  .  none  free', [], groups)];
  let comments = [];
  for (const line of readFileSync(new URL(`../../${OPERATIONS}`, import.meta.url), 'utf8').split(/\r?\n/)) {
    const [, group, members] = /^(\w+) = (.*)/.exec(line) ?? [];
    if (group) groups.set(group, members.split(' '));
    else if (/^\w/.test(line)) rows.push(parseRow(line, comments, groups));
    comments = line.startsWith('; ') ? [...comments, line.slice(2)] : [];
  }
  return rows;
}
