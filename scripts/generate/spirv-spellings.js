// From the table of operations: the SPIR-V instruction for each.
import { listOf } from './opcodes.js';

const PREFIXES = { core: 'Spv.', ext: 'Std450.', group: 'Spv.GroupNonUniform' };

const codesOf = ({ spirv: { set, codes } }) =>
  Array.from({ length: 4 }, (_, kind) => (codes[kind] ? PREFIXES[set] + codes[kind] : 0)).join(', ');

const detailOf = ({ spirv: { detail = -1 } }) => (/^[A-Z]/.test(detail) ? `GroupOperation.${detail}` : detail);

export const spirvSpellingFiles = (rows) => ({
  'spirv-spellings.ts': `import { GroupOperation, Spv, Std450 } from '../../assembly/shared/spirv-grammar';
import { Int } from '../../assembly/shared/types';

/** By opcode, and then by \`NumberKind\`. 0 where there is no one instruction. */
export const CODES: Int[] = ${listOf(rows, codesOf)};

/** By opcode, whether its codes are those of GLSL.std.450. */
export const IS_EXTENDED: boolean[] = ${listOf(rows, ({ spirv }) => spirv.set === 'ext')};

/** By opcode, the group operation or the direction of a quad's swap, or -1. */
export const DETAILS: Int[] = ${listOf(rows, detailOf)};
`,
});
