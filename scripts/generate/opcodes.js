// From the table of operations: the enum, the traits, the signatures, and which targets have each.
import { capitalised, KINDS } from './operations.js';

const TERMS = {
  T: 'Term.Same',
  S: 'Term.Scalar',
  'T|S': 'Term.SameOrScalar',
  'T<bool>': 'Term.Bools',
  'T<bool>|bool': 'Term.BoolsOrBool',
  'T<i32>': 'Term.Ints',
  'T<u32>': 'Term.Uints',
  int: 'Term.Integer',
};

const VECTOR_SCALARS = { f: 'F32', i: 'I32', u: 'U32' };
const MAX_OPERANDS = 4;

function termCode(term = 'void') {
  const [, lanes, suffix] = /^vec(\d)(\w)$/.exec(term) ?? [];
  if (lanes) return `Type.${VECTOR_SCALARS[suffix]} | (${lanes - 1} << Shape.RowsShift)`;
  return TERMS[term] ?? `Type.${capitalised(term)}`;
}

const maskOf = (kinds) => [...KINDS].reduce((mask, kind, i) => mask | (Number(kinds.includes(kind)) << i), 0);

/** The bytes of a `Signature`. */
const signatureCode = ({ operands, result, scalars, shape = 'scalarOrVector', cost }) => [
  termCode(result),
  scalars === 'f32' ? 'ONLY_F32' : maskOf(scalars),
  `Form.${capitalised(shape)}`,
  `Latency.${capitalised(cost)}`,
  ...Array.from({ length: MAX_OPERANDS }, (_, i) => termCode(operands?.[i])),
];

/** A list with a line for each operation. */
export const listOf = (rows, codeOf) => `[\n${rows.map((row) => `  ${codeOf(row)}, // ${row.name}\n`).join('')}]`;

const member = ({ name, comments }) =>
  `${comments.length > 0 ? `  /** ${comments.join(' ')} */\n` : ''}  ${capitalised(name)},\n`;

const ops = (rows) => `import { Trait } from '../../assembly/shared/traits';
import { Int } from '../../assembly/shared/types';

export const enum Op {
${rows.map(member).join('')}  Count,
}

/** How many operands each has, or -1 where only a rule says. */
export const ARITIES: Int[] = ${listOf(rows, ({ operands }) => operands?.length ?? -1)};

export const TRAITS: Trait[] = ${listOf(rows, ({ traits }) => traits.map((trait) => `Trait.${capitalised(trait)}`).join(' | '))};
`;

const signatures = (rows) => `import { Form, Latency, ONLY_F32, Term } from '../../assembly/ir/terms';
import { Shape, Type } from '../../assembly/shared/types';

export const SIGNATURES = memory.data<u8>(${listOf(rows, (row) => signatureCode(row).map((code) => `<u8>(${code})`))});

/** For each \`OperationSet\`, four bits: a \`NumberKind\` each. */
export const AVAILABILITY = memory.data<u16>(${listOf(rows, ({ wgsl, glsl300, glsl100, spirv }) =>
  [wgsl, glsl300, glsl100, spirv].reduce((bits, { kinds }, i) => bits | (maskOf(kinds) << (4 * i)), 0),
)});
`;

function typing(rows) {
  const cases = [...new Set(rows.flatMap(({ rule }) => rule ?? []))].map((name) => {
    const labels = rows.filter(({ rule }) => rule === name).map((row) => `    case Op.${capitalised(row.name)}:\n`);
    return `${labels.join('')}      return rules.fits${capitalised(name)}(node, fn);\n`;
  });
  return `import * as rules from '../../assembly/analysis/typing-rules';
import { Node, opOf } from '../../assembly/ir/nodes';
import { Op } from './ops';

export function obeysRule(node: Node, fn: Node): bool {
  switch (opOf(node)) {
${cases.join('')}  }
  return true;
}
`;
}

export const opcodeFiles = (rows) => ({
  'ops.ts': ops(rows),
  'signatures.ts': signatures(rows),
  'typing.ts': typing(rows),
});
