// The names and operands of SPIR-V's instructions and enumerants. Each row of the table is a number, a name, and the
// kinds of the operands that follow. A kind is a section of the table or one of these, and those after `*` repeat:
//
//   t  the result's type    r  the result          i  any other ID              s  a string
//   n  a word               f  a float of 32 bits  c  a number of the result's type
//   w  a number of the selector's type             x  an extended instruction   o  an opcode
import table from './grammar.table?raw';

export interface Row {
  name: string;
  kinds: string[];
}

interface Section {
  /** Its values are bits, which combine. */
  isMask: boolean;
  rows: Map<number, Row>;
}

function sectionOf(text: string): [string, Section] {
  const [heading, ...lines] = text.trim().split(/\r?\n/);
  const [title, mask] = heading.slice(0, -1).split(' ');
  const rows = lines.map((line): [number, Row] => {
    const [value, name, ...kinds] = line.split(' ');
    return [Number(value), { name, kinds }];
  });
  return [title, { isMask: mask !== undefined, rows: new Map(rows) }];
}

export const GRAMMAR = new Map(table.split(/^\[/m).slice(1).map(sectionOf));

export const rowIn = (section: string, value: number): Row | undefined => GRAMMAR.get(section)?.rows.get(value);
