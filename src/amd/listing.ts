// Prints machine code in the syntax of LLVM's assembler, which gives the same words back.
import { Counter, countAwaited, NO_WAIT } from '../../assembly/amd/shared/counters';
import { entryOf, Field, Layout, SourceCode, unpackField } from '../../assembly/amd/shared/fields';
import { Bank, Encoding, Register, ValueKind } from '../../assembly/amd/shared/machine';
import {
  Dpp,
  ExportTarget,
  Format,
  formatOf,
  isBranch,
  Message,
  Modifier,
  Opcode,
  Part,
} from '../../assembly/amd/shared/opcodes';
import type { AssemblyLine, Placed } from './analysis';
import type { FinalCode } from './code';
import { type Decoded, decode, type Operand } from './decode';

export function listCode(
  { encoding, words, spans }: Omit<FinalCode, 'statistics'>,
  waveSize: number,
  placeOf: (site: number) => Placed,
): AssemblyLine[] {
  const instructions = decode(words, encoding, waveSize);
  const targets = new Set(instructions.filter(({ opcode }) => isBranch(opcode)).map(({ immediate }) => immediate));
  const labels = new Map([...targets].sort((a, b) => a - b).map((target, i) => [target, `L${i + 1}`]));
  return instructions.flatMap((instruction, index) => {
    const { kind, opcode, immediate, start, end } = instruction;
    const own = Array.from(words.subarray(start, end), (word) => word >>> 0);
    const spelled = isBranch(opcode) ? `${kind.name} ${labels.get(immediate)}` : textOf(instruction);
    const text = hasNoSyntax(instruction) ? `/* ${spelled} */ .long ${own.map(hex).join(', ')}` : spelled;
    const line = { text, words: own, ...placeOf(spans[index]) };
    return labels.has(start) ? [{ text: `${labels.get(start)}:`, words: [], line: 0 }, line] : line;
  });
}

/** LLVM 19 takes no `op_sel` on what also has a short form, and no literal of 32 bits in a mixed product. */
function hasNoSyntax({ kind, opcode, layout, parts, operands }: Decoded): boolean {
  if (kind.operands[0] === 'x') return operands.some(({ code, bits }) => code === SourceCode.Literal && bits >>> 16);
  return layout === Layout.Vop3 && formatOf(opcode) !== Format.Vop3 && parts !== 0;
}

const FLOAT_NAMES = ['0.5', '-0.5', '1.0', '-1.0', '2.0', '-2.0', '4.0', '-4.0', '0.15915494'];
const SHAPES = ['1D', '2D', '3D', 'CUBE', '1D_ARRAY', '2D_ARRAY', '2D_MSAA', '2D_MSAA_ARRAY'];
const SCALES = ['', 'mul:2', 'mul:4', 'div:2'];
/** By `Part`. */
const SELECTIONS = ['DWORD', 'WORD_0', 'WORD_1', 'BYTE_0', 'BYTE_1', 'BYTE_2', 'BYTE_3'];
/** By `Counter`. */
const COUNTERS = ['expcnt', 'lgkmcnt', 'vmcnt'];

const hex = (bits: number): string => `0x${(bits >>> 0).toString(16)}`;
const signedHex = (value: number): string => (value < 0 ? `-${hex(-value)}` : hex(value));

function spell({ kind, bank, register, size, bits, code }: Operand): string {
  if (kind === ValueKind.Undefined) return 'off';
  if (code) return code === SourceCode.Literal ? hex(bits) : (FLOAT_NAMES[code - SourceCode.FirstFloat] ?? `${bits}`);
  if (register === Register.M0) return 'm0';
  if (register === Register.Null) return 'null';
  if (bank === Bank.Scalar && register >= Register.Vcc) {
    return `${register < Register.Exec ? 'vcc' : 'exec'}${size > 1 ? '' : register & 1 ? '_hi' : '_lo'}`;
  }
  const [letter, first] = bank === Bank.Vector ? ['v', register - Register.Vgpr0] : ['s', register];
  return size > 1 ? `${letter}[${first}:${first + size - 1}]` : `${letter}${first}`;
}

type Suffix = string | number | false;

const line = (name: string, operands: string[], ...suffixes: Suffix[]): string =>
  [name, operands.join(', '), ...suffixes].filter(Boolean).join(' ');

function textOf(instruction: Decoded): string {
  const { kind, opcode, immediate, definitions, operands } = instruction;
  const { name } = kind;
  const all = [...definitions, ...operands].map(spell);
  const when = (field: Field, text: string): Suffix => instruction.get(field) && text;
  const attribute = `attr${immediate >> 2}.${'xyzw'[immediate & 3]}`;
  switch (formatOf(opcode)) {
    case Format.Sopk:
      if (opcode !== Opcode.s_setreg_b32) return line(name, [all[0], hex(immediate)]);
      return line(name, [`hwreg(HW_REG_FLAT_SCR_${immediate & 1 ? 'HI' : 'LO'})`, all[0]]);
    case Format.Sopp:
      return line(name, [], controlOperand(instruction));
    case Format.Vintrp:
      return line(`${name}_e32`, [all[0], all[1] ?? 'p0', attribute]);
    case Format.Parameter: {
      const results = instruction.get(Field.VectorResults);
      if (!instruction.has(Field.MemorySources)) return line(name, [all[0], attribute], `wait_vdst:${results}`);
      return line(
        name,
        [all[0], attribute],
        `wait_va_vdst:${results}`,
        `wait_vm_vsrc:${instruction.get(Field.MemorySources)}`,
      );
    }
    case Format.Ds: {
      const offsets = [immediate & 255, immediate >> 8].map((elements, i) => elements && `offset${i}:${elements}`);
      return line(
        name,
        all,
        ...(/(read|write|store_|load_)2/.test(name) ? offsets : [immediate && `offset:${immediate}`]),
      );
    }
    case Format.Export: {
      const channels = instruction.get(Field.Compressed) ? [all[0], all[0], all[1], all[1]] : all;
      const flags = [when(Field.Done, 'done'), when(Field.Compressed, 'compr'), when(Field.ValidMask, 'vm')];
      return line(`${name} ${targetName(immediate)}`, channels, ...flags);
    }
    default:
      if (formatOf(opcode) > Format.Ds || formatOf(opcode) === Format.Smem) {
        const hints = [when(Field.Returns, 'th:TH_ATOMIC_RETURN'), when(Field.Scope, 'scope:SCOPE_DEV')];
        hints.push(when(Field.Sparse, 'tfe'));
        return line(memoryText(instruction), [], when(Field.Glc, 'glc'), when(Field.Dlc, 'dlc'), ...hints);
      }
      return aluText(instruction);
  }
}

function memoryText({
  kind: { name },
  opcode,
  immediate,
  modifiers,
  definitions,
  operands,
  encoding,
}: Decoded): string {
  const [results, sources] = [definitions.map(spell), operands.map(spell)];
  const offset = immediate && `offset:${immediate}`;
  const when = (modifier: Modifier, text: string): Suffix => modifiers & modifier && text;
  switch (formatOf(opcode)) {
    case Format.Smem:
      if (sources[1] === 'off') return line(name, [results[0], sources[0], signedHex(immediate)]);
      return line(name, [...results, ...sources], immediate && `offset:${signedHex(immediate)}`);
    case Format.Mubuf: {
      const [descriptor, address, scalarOffset, data = results[0]] = sources;
      const addressing = [when(Modifier.IndexInVgpr, 'idxen'), when(Modifier.OffsetInVgpr, 'offen')];
      return line(name, [data, address, descriptor, scalarOffset], ...addressing, offset);
    }
    case Format.Scratch: {
      const [address, ...data] = sources;
      const [vector, scalar] = operands[0].bank === Bank.Vector ? [address, 'off'] : ['off', address];
      return line(name, [...results, vector, ...data, scalar], offset);
    }
    case Format.Global:
      return line(name, [...results, sources[0], ...sources.slice(2), sources[1]], offset);
    default: {
      const [image, sampler, data, ...address] = sources;
      const isList = address.length > 1 || (encoding === Encoding.Gfx12 && operands[3].size > 1);
      const parts = [data === 'off' ? results[0] : data, isList ? `[${address.join(', ')}]` : address[0], image];
      if (opcode === Opcode.image_bvh64_intersect_ray) return line(name, parts);
      const shape = `dmask:${hex(immediate & 15)} dim:SQ_RSRC_IMG_${SHAPES[immediate >> 4]}`;
      return line(name, sampler === 'off' ? parts : [...parts, sampler], shape, when(Modifier.Unnormalized, 'unorm'));
    }
  }
}

function controlOperand({ opcode, immediate, encoding }: Decoded): string {
  switch (opcode) {
    case Opcode.s_endpgm:
    case Opcode.s_barrier:
      return '';
    case Opcode.s_sendmsg:
      return `sendmsg(MSG_${immediate === Message.AllocateOutputs ? 'GS_ALLOC_REQ' : 'DEALLOC_VGPRS'})`;
    case Opcode.s_waitcnt: {
      const waits = [Counter.Loads, Counter.Exports, Counter.Lds].map((counter) => {
        const count = countAwaited(encoding, opcode, immediate, counter);
        return count !== NO_WAIT && `${COUNTERS[counter]}(${count})`;
      });
      return line('', [], ...waits);
    }
    case Opcode.s_delay_alu:
      return delayText((field) => unpackField(entryOf(encoding, Layout.Delays), field, immediate));
    default:
      return immediate > 63 ? hex(immediate) : `${immediate}`;
  }
}

function delayText(get: (field: Field) => number): string {
  const delay = (code: number): string =>
    code > 8 ? `SALU_CYCLE_${code - 8}` : code > 4 ? `TRANS32_DEP_${code - 4}` : `VALU_DEP_${code}`;
  const [first, skip, second] = [Field.Delay0, Field.Skip, Field.Delay1].map(get);
  const parts = [
    `instid0(${delay(first)})`,
    skip && `instskip(${skip > 1 ? `SKIP_${skip - 1}` : 'NEXT'})`,
    second && `instid1(${delay(second)})`,
  ];
  return parts.filter(Boolean).join(' | ');
}

function targetName(target: ExportTarget): string {
  if (target >= ExportTarget.Parameter0) return `param${target - ExportTarget.Parameter0}`;
  if (target > ExportTarget.Primitive) return `dual_src_blend${target - ExportTarget.Primitive - 1}`;
  if (target === ExportTarget.Primitive) return 'prim';
  if (target >= ExportTarget.Position0) return `pos${target - ExportTarget.Position0}`;
  return target === ExportTarget.Null ? 'null' : target === ExportTarget.Depth ? 'mrtz' : `mrt${target}`;
}

function aluText(instruction: Decoded): string {
  const { kind, opcode, layout, immediate, modifiers, parts, definitions, operands, partner } = instruction;
  const isDual = layout === Layout.Dual || layout === Layout.SecondHalf;
  const writesExec = formatOf(opcode) === Format.Vopc && definitions[0].register === Register.Exec;
  const isPacked = kind.operands[0] === 'p';
  const sources = operands.flatMap((operand, i) => {
    if (kind.operands[i] === 'a' || (isDual && kind.operands[i] === 'm')) return [];
    const text = modifiers & (Modifier.Absolute << i) ? `|${spell(operand)}|` : spell(operand);
    if (layout === Layout.Sdwa && (parts >> (4 * i)) & Part.Signed) return `sext(${text})`;
    if (isPacked || !(modifiers & (Modifier.Negate << i))) return text;
    return operand.kind === ValueKind.Fixed ? `-${text}` : `neg(${text})`;
  });
  const all = [...definitions.slice(0, writesExec ? 0 : kind.results.length).map(spell), ...sources];
  if (isDual) return line(kind.name.replace('v_', 'v_dual_'), all, partner ? `:: ${aluText(partner)}` : '');
  const name = writesExec ? kind.name.replace('cmp', 'cmpx') : kind.name;
  const results = [modifiers & Modifier.Clamp && 'clamp', SCALES[(modifiers & Modifier.Scale) / Modifier.Times2]];
  if (layout === Layout.Dpp) return line(`${name}_dpp`, all, dppText(immediate));
  if (layout === Layout.Sdwa) {
    const selections = sources.slice(0, 2).map((_, i) => `src${i}_sel:${SELECTIONS[(parts >> (4 * i)) & 7]}`);
    const whole = formatOf(opcode) !== Format.Vopc && 'dst_sel:DWORD dst_unused:UNUSED_PAD';
    return line(`${name}_sdwa`, all, ...results, whole, ...selections);
  }
  const hasTwoForms =
    formatOf(opcode) >= Format.Vop1 &&
    formatOf(opcode) <= Format.Vopc &&
    !/fma[am]k|swap|lane|pk_fmac|nop|dot/.test(name);
  const form = hasTwoForms ? (layout === Layout.Vop3 ? '_e64' : '_e32') : '';
  return line(
    name + form,
    all,
    ...halvesText(instruction),
    ...results,
    layout === Layout.Vinterp && `wait_exp:${immediate}`,
  );
}

/** Each list has a bit for each operand, and is left out if they are all as usual. */
function halvesText(instruction: Decoded): Suffix[] {
  const { kind, layout, parts } = instruction;
  const list = (name: string, field: Field, usual = 0, ...more: number[]): Suffix => {
    const bits = kind.operands.map((_, i) => instruction.get(field + i));
    return bits.some((bit) => bit !== usual) && `${name}:[${[...bits, ...more]}]`;
  };
  if (layout !== Layout.Vop3p) return [parts && list('op_sel', Field.High0, 0, 0)];
  const selections = [list('op_sel', Field.High0), list('op_sel_hi', Field.Upper0, Number(kind.operands[0] !== 'x'))];
  if (kind.operands[0] === 'x') return selections;
  return [...selections, list('neg_lo', Field.Negate0), list('neg_hi', Field.NegateUpper0)];
}

/** By the upper bits of the pattern. */
const ROW_PATTERNS = ['shl', 'shr', 'ror', '', '', 'share', 'xmask'];

function dppText(immediate: number): string {
  const pattern = immediate & Dpp.Pattern;
  const masks = `row_mask:${hex((immediate >> Dpp.SkippedRowsShift) ^ 15)} bank_mask:0xf`;
  if (pattern < Dpp.RowShiftLeft)
    return `quad_perm:[${[0, 2, 4, 6].map((low) => (pattern >> low) & 3)}] ${masks} bound_ctrl:1 fi:1`;
  const name = ROW_PATTERNS[(pattern - Dpp.RowShiftLeft) >> 4];
  return `row_${name ? `${name}:${pattern & 15}` : pattern === Dpp.RowMirror ? 'mirror' : 'half_mirror'} ${masks} fi:1`;
}
