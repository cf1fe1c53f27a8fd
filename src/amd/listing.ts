// Prints machine code in the syntax of LLVM's assembler, which gives the same words back.
import { Bank, Register, ValueKind } from '../../assembly/amd/shared/machine';
import { Dpp, ExportTarget, Format, formatOf, Modifier, Opcode } from '../../assembly/amd/shared/opcodes';
import type { AssemblyLine } from './analysis';
import type { FinalCode } from './code';
import { type Decoded, decode, inlineFloats, isBranch, type Operand } from './decode';

export function listCode(
  { words, spans }: FinalCode,
  waveSize: number,
  lineOf: (span: number) => number,
): AssemblyLine[] {
  const instructions = decode(words, waveSize);
  const targets = new Set(instructions.filter(({ opcode }) => isBranch(opcode)).map(({ immediate }) => immediate));
  const labels = new Map([...targets].sort((a, b) => a - b).map((target, i) => [target, `L${i + 1}`]));
  return instructions.flatMap((instruction, index) => {
    const { opcode, immediate, start, end } = instruction;
    const text = isBranch(opcode) ? `${Opcode[opcode]} ${labels.get(immediate)}` : textOf(instruction);
    const line = {
      text,
      words: Array.from(words.subarray(start, end), (word) => word >>> 0),
      line: lineOf(spans[index]),
    };
    return labels.has(start) ? [{ text: `${labels.get(start)}:`, words: [], line: 0 }, line] : line;
  });
}

const FLOAT_NAMES = ['0.5', '-0.5', '1.0', '-1.0', '2.0', '-2.0', '4.0', '-4.0', '0.15915494'];
const SHAPES = ['1D', '2D', '3D', 'CUBE', '1D_ARRAY', '2D_ARRAY', '2D_MSAA', '2D_MSAA_ARRAY'];
const SCALES = ['', 'mul:2', 'mul:4', 'div:2'];

const hex = (bits: number): string => `0x${(bits >>> 0).toString(16)}`;

function spell({ kind, bank, register, size, bits }: Operand): string {
  if (kind === ValueKind.Undefined) return 'off';
  if (kind !== ValueKind.Fixed) {
    if (bits >= -16 && bits <= 64) return `${bits}`;
    return FLOAT_NAMES[inlineFloats(kind === ValueKind.HalfConstant).indexOf(bits)] ?? hex(bits);
  }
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
  const { opcode, immediate, modifiers, definitions, operands } = instruction;
  const name = Opcode[opcode];
  const all = [...definitions, ...operands].map(spell);
  const offset = immediate && `offset:${immediate}`;
  const when = (modifier: Modifier, text: string): Suffix => modifiers & modifier && text;
  const coherence = when(Modifier.Coherent, /load|sample|gather/.test(name) ? 'glc dlc' : 'glc');
  switch (formatOf(opcode)) {
    case Format.Sopk:
      if (opcode === Opcode.s_setreg_b32) {
        return line(name, [`hwreg(HW_REG_FLAT_SCR_${operands[1].bits & 1 ? 'HI' : 'LO'})`, all[0]]);
      }
      return line(name, [all[0], hex(operands[operands.length - 1].bits & 0xffff)]);
    case Format.Sopp:
      return line(name, [], controlOperand(opcode, immediate));
    case Format.Smem:
      if (operands[1].kind === ValueKind.Undefined) return line(name, [all[0], all[1], hex(immediate)], coherence);
      return line(name, all, immediate && `offset:${hex(immediate)}`, coherence);
    case Format.Vop1:
    case Format.Vop2:
    case Format.Vopc:
    case Format.Vop3:
      return vectorText(instruction);
    case Format.Vintrp: {
      const attribute = `attr${immediate >> 2}.${'xyzw'[immediate & 3]}`;
      return line(`${name}_e32`, [all[0], all[1] ?? 'p0', attribute]);
    }
    case Format.Ds: {
      const halves = [immediate & 255, immediate >> 8].map((words, i) => words && `offset${i}:${words}`);
      return line(name, all, ...(name.includes('2_') ? halves : [offset]));
    }
    case Format.Mubuf: {
      const [descriptor, address, scalarOffset, data = all[0]] = operands.map(spell);
      const addressing = [when(Modifier.IndexInVgpr, 'idxen'), when(Modifier.OffsetInVgpr, 'offen')];
      return line(name, [data, address, descriptor, scalarOffset], ...addressing, offset, coherence);
    }
    case Format.Scratch: {
      const [address, data] = operands.map(spell);
      const [vector, scalar] = operands[0].bank === Bank.Vector ? [address, 'off'] : ['off', address];
      return line(name, data ? [vector, data, scalar] : [all[0], vector, scalar], offset);
    }
    case Format.Mimg: {
      const [image, sampler, data, ...address] = operands.map(spell);
      const parts = [
        definitions.length ? all[0] : data,
        address.length > 1 ? `[${address.join(', ')}]` : address[0],
        image,
      ];
      const shape = `dmask:${hex(immediate & 15)} dim:SQ_RSRC_IMG_${SHAPES[immediate >> 4]}`;
      if (sampler !== 'off') parts.push(sampler);
      return line(name, parts, shape, when(Modifier.Unnormalized, 'unorm'), coherence);
    }
    case Format.Export:
      return line(`exp ${targetName(immediate)}`, all, when(Modifier.Done, 'done'), when(Modifier.ValidMask, 'vm'));
    default:
      return line(name, all);
  }
}

/** The most of each kind of access that an `s_waitcnt` lets stay in flight. A counter at its top is not waited for. */
export function waitCounts(immediate: number): { vm: number; exp: number; lgkm: number } {
  return { vm: (immediate & 15) | ((immediate >> 14) << 4), exp: (immediate >> 4) & 7, lgkm: (immediate >> 8) & 63 };
}

function controlOperand(opcode: Opcode, immediate: number): string {
  if (opcode === Opcode.s_endpgm || opcode === Opcode.s_barrier) return '';
  if (opcode === Opcode.s_sendmsg && immediate === 9) return 'sendmsg(MSG_GS_ALLOC_REQ)';
  if (opcode !== Opcode.s_waitcnt) return `${immediate}`;
  const waits = Object.entries(waitCounts(immediate)).filter(([name, count]) => count < (name === 'exp' ? 7 : 63));
  return waits.map(([name, count]) => `${name}cnt(${count})`).join(' ');
}

function targetName(target: ExportTarget): string {
  if (target >= ExportTarget.Parameter0) return `param${target - ExportTarget.Parameter0}`;
  if (target === ExportTarget.Primitive) return 'prim';
  if (target >= ExportTarget.Position0) return `pos${target - ExportTarget.Position0}`;
  return target === ExportTarget.Null ? 'null' : target === ExportTarget.Depth ? 'mrtz' : `mrt${target}`;
}

function vectorText({ opcode, immediate, modifiers, definitions, operands, isLong }: Decoded): string {
  const name = Opcode[opcode];
  const parts = operands.map((operand, i) => {
    const text = modifiers & (Modifier.Absolute << i) ? `|${spell(operand)}|` : spell(operand);
    if (!(modifiers & (Modifier.Negate << i))) return text;
    return operand.kind === ValueKind.Fixed ? `-${text}` : `neg(${text})`;
  });
  if (/fmac|swap/.test(name)) parts.pop();
  parts.unshift(spell(definitions[0]));
  if (modifiers & Modifier.Dpp) return line(`${name}_dpp`, parts, dppText(immediate));
  const hasOneForm = formatOf(opcode) === Format.Vop3 || /fma[am]k|swap|lane/.test(name);
  const scale = SCALES[(modifiers & Modifier.Scale) / Modifier.Times2];
  return line(hasOneForm ? name : `${name}_e${isLong ? 64 : 32}`, parts, modifiers & Modifier.Clamp && 'clamp', scale);
}

function dppText(immediate: number): string {
  const pattern = immediate & Dpp.Pattern;
  const masks = `row_mask:${hex((immediate >> Dpp.SkippedRowsShift) ^ 15)} bank_mask:0xf`;
  if (pattern < 0x100)
    return `quad_perm:[${[0, 2, 4, 6].map((low) => (pattern >> low) & 3)}] ${masks} bound_ctrl:1 fi:1`;
  if (pattern < Dpp.RowMirror) return `row_shr:${pattern - Dpp.RowShiftRight} ${masks} fi:1`;
  return `${pattern === Dpp.RowMirror ? 'row_mirror' : 'row_half_mirror'} ${masks} fi:1`;
}
