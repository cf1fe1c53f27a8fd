// The table from which the host builds a source map: a row for each piece of the finished text that has an origin.
import { List } from '../support/list';
import { byteOfName, lengthOfName, NO_NAME } from '../support/names';
import { SideTable } from '../support/side-table';
import { mentioned } from './identifiers';
import { endOfSection, mentionPieces, pieceSpans, pieces, sectionAbove, sectionStarts } from './output';

const rows = new List();
/** By piece, the source's name for an identifier that has got another. */
const formerNames = new SideTable();

const LINE_FEED = '\n'.charCodeAt(0);

/** In the order of the text. `MappingField` gives the words of a row. */
export function mappings(): List {
  formerNames.clear();
  for (let i = 0; i < mentioned.length; i++) {
    const identifier = mentioned[i];
    if (identifier.name !== NO_NAME && identifier.name !== identifier.hint)
      formerNames[mentionPieces[i]] = identifier.hint;
  }
  rows.clear();
  let line = 0;
  let column = 0;
  for (let below = sectionStarts.length - 1; below >= 0; below--) {
    const section = sectionAbove(below);
    for (let piece = sectionStarts[section]; piece < endOfSection(section); piece++) {
      if (pieceSpans[piece] !== 0) addRow(line, column, piece);
      for (let i = 0; i < lengthOfName(pieces[piece]); i++) {
        const byte = byteOfName(pieces[piece], i);
        line += i32(byte === LINE_FEED);
        column = byte === LINE_FEED ? 0 : column + utf16UnitsOf(byte);
      }
    }
  }
  return rows;
}

function addRow(line: i32, column: i32, piece: i32): void {
  rows.push(line);
  rows.push(column);
  rows.push(pieceSpans[piece]);
  rows.push(formerNames[piece]);
}

/** A character counts at its first byte. One of four bytes, `11110xxx`, is a surrogate pair; `10xxxxxx` continues. */
function utf16UnitsOf(byte: i32): i32 {
  return byte >= 0b11110000 ? 2 : i32(byte >> 6 !== 0b10);
}
