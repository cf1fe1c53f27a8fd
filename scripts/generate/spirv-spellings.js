// From the table of operations: the SPIR-V instruction for each.
import { listOf } from './opcodes.js';
import { KINDS } from './operations.js';

const PREFIXES = { core: 'Spv.', ext: 'Std450.', group: 'Spv.GroupNonUniform' };

/** The kinds that a row's first operand may have, as far as its signature says. */
function kindsOf({ scalars, operands: [first] = [] }) {
  if (scalars !== '.') return scalars;
  return first?.startsWith('vec') ? first.at(-1) : (first?.[0] ?? KINDS);
}

function codesOf(row) {
  const { set, codes } = row.spirv;
  return [...KINDS]
    .map((kind, i) => (codes[i] && kindsOf(row).includes(kind) ? PREFIXES[set] + codes[i] : 0))
    .join(', ');
}

const detailOf = ({ spirv: { detail = -1 } }) => (/^[A-Z]/.test(detail) ? `GroupOperation.${detail}` : detail);

export const spirvSpellingFiles = (rows) => ({
  'spirv-spellings.ts': `import { GroupOperation, Spv, Std450 } from '../../assembly/shared/spirv-grammar';
import { Int } from '../../assembly/shared/types';

export const CODES_PER_OP = ${KINDS.length};

/** By opcode, and then by the \`NumberKind\` of the first operand. 0 where there is no one instruction. */
export const CODES: Int[] = ${listOf(rows, codesOf)};

/** By opcode, whether its codes are those of GLSL.std.450. */
export const IS_EXTENDED: boolean[] = ${listOf(rows, ({ spirv }) => spirv.set === 'ext')};

/** By opcode, the group operation or the direction of a quad's swap, or -1. */
export const DETAILS: Int[] = ${listOf(rows, detailOf)};
`,
});
