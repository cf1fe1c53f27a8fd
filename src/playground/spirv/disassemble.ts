// A module as the text that `spirv-as` reads. It may be damaged: what the grammar does not explain is listed as words.
import { Spv } from '../../../assembly/shared/spirv-grammar';
import { endsBlock, HEADER_WORDS } from '../../../assembly/shared/spirv-tables';
import { stringAt } from '../../spirv/words';
import type { Span } from '../../text/diagnostic';
import type { Listing, Origin } from '../report';
import { GRAMMAR, type Row, rowIn } from './grammar';
import { type Instruction, instructionsIn } from './instructions';
import { Names } from './names';
import { type NumberType, rawWord, spellNumber } from './numbers';

/** An instruction, and where it is in the text. */
export interface Listed extends Instruction {
  span: Span;
}

const RESULT_WIDTH = 14;
const WORD: NumberType = { kind: 'uint', bits: 32 };
const FLOAT: NumberType = { kind: 'float', bits: 32 };

/** The origins are those of `OpLine`. */
export function disassemble(module: Uint32Array): Listing & { rows: Listed[] } {
  const instructions = instructionsIn(module);
  const speller = new Speller(new Names(instructions));
  const [rows, origins]: [Listed[], Origin[]] = [[], []];
  let text = `; SPIR-V ${(module[1] >> 16) & 0xff}.${(module[1] >> 8) & 0xff}, ${module.length} words`;
  let [line, sourceLine, end] = [1, 0, HEADER_WORDS];

  for (const instruction of instructions) {
    const { opcode, at, words } = instruction;
    const gap = opcode === Spv.Function ? '\n\n' : '\n';
    const row = speller.spell(instruction);
    const indent = row.length - row.trimStart().length;
    const start = text.length + gap.length + indent;
    text += gap + row;
    line += gap.length;
    rows.push({ ...instruction, span: { start, end: text.length, line, column: indent + 1 } });
    // A string may hold line breaks.
    line += row.split('\n').length - 1;
    end = at + words.length;

    if (opcode === Spv.Line) sourceLine = words[2];
    if (sourceLine > 0) origins.push({ from: start, to: text.length, line: sourceLine });
    if (opcode === Spv.NoLine || opcode === Spv.FunctionEnd || endsBlock(opcode)) sourceLine = 0;
  }
  if (end < module.length) text += `\n; The module is damaged or cut short at word ${end}.`;
  return { text, origins, rows };
}

class Speller {
  private readonly typeOfValue = new Map<number, number>();
  private readonly importedSets = new Map<number, string>();
  private words: Uint32Array = new Uint32Array();
  private at = 0;
  private result = '';
  private parts: string[] = [];

  constructor(private readonly names: Names) {}

  spell({ opcode, words }: Instruction): string {
    const row = rowIn('Op', opcode);
    [this.words, this.at, this.result, this.parts] = [words, row ? 1 : 0, '', []];
    if (row) this.take(row);
    for (const word of words.subarray(this.at)) this.parts.push(rawWord(word));
    if (row?.kinds[0] === 't') this.typeOfValue.set(words[2], words[1]);
    if (opcode === Spv.ExtInstImport) this.importedSets.set(words[1], stringAt(words, 2, words.length));
    return `${this.result.padStart(RESULT_WIDTH)} ${this.parts.join(' ')}`;
  }

  private take({ name, kinds }: Row): void {
    this.parts.push(name);
    this.operands(kinds);
  }

  private operands(kinds: string[]): void {
    const star = kinds.indexOf('*');
    for (let i = 0; i < kinds.length && this.at < this.words.length; i++) {
      if (i !== star) this.operand(kinds[i]);
      if (star >= 0 && i === kinds.length - 1) i = star;
    }
  }

  private operand(kind: string): void {
    const { words, parts, names } = this;
    if (kind === 's') this.string();
    else if (kind === 'n') this.number(WORD);
    else if (kind === 'f') this.number(FLOAT);
    else if (kind === 'c') this.number(names.numberTypes.get(words[1]));
    else if (kind === 'w') this.number(names.numberTypes.get(this.typeOfValue.get(words[1]) ?? 0));
    else {
      const word = words[this.at++];
      if (kind === 'r') this.result = `%${names.of(word)} =`;
      else if (kind === 't' || kind === 'i') parts.push(`%${names.of(word)}`);
      else if (kind === 'x') parts.push(rowIn(this.importedSets.get(words[3]) ?? '', word)?.name ?? `${word}`);
      else if (kind === 'o') this.specialised(word);
      else this.enumerant(kind, word);
    }
  }

  private string(): void {
    const { words, at } = this;
    const last = words.subarray(at).findIndex((word) => word >>> 24 === 0);
    this.at = last < 0 ? words.length : at + last + 1;
    // The editor would take a carriage return for a line break, and every offset after it would be wrong.
    const text = stringAt(words, at, this.at).replace(/\r\n?/g, '\n');
    this.parts.push(`"${text.replace(/["\\]/g, '\\$&')}"`);
  }

  private number(type = WORD): void {
    const { words, at } = this;
    this.at += type.bits > 32 ? 2 : 1;
    this.parts.push(spellNumber(words.subarray(at, this.at), type));
  }

  /** The operation of an `OpSpecConstantOp`, which has no result of its own. */
  private specialised(opcode: number): void {
    const row = rowIn('Op', opcode);
    if (row?.kinds[1] === 'r') this.take({ name: row.name.slice('Op'.length), kinds: row.kinds.slice(2) });
    else this.parts.push(rawWord(opcode));
  }

  /** The operands of a mask's bits follow it, from the lowest bit up. */
  private enumerant(kind: string, word: number): void {
    const bits = Array.from({ length: 32 }, (_, bit) => 2 ** bit).filter((bit) => word & bit);
    const values = GRAMMAR.get(kind)?.isMask && word !== 0 ? bits : [word];
    const rows = values.flatMap((value) => rowIn(kind, value) ?? []);
    if (rows.length < values.length) this.parts.push(rawWord(word));
    else this.take({ name: rows.map(({ name }) => name).join('|'), kinds: rows.flatMap(({ kinds }) => kinds) });
  }
}
