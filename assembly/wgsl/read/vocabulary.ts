// Looks words up in the tables that the build makes of words.table and builtins.table.

import { MEANINGS, PAYLOADS, Word } from '../../../build/generated/wgsl-vocabulary';
import { Name, NO_NAME } from '../../support/names';
import { addArgument } from '../../support/reporter';
import { Meaning } from './meanings';

/** The address of 16-bit names, the last of which is `NO_NAME`. */
export type WordList = usize;

export function wordIn(list: WordList, index: i32): Name {
  return load<u16>(list + (index << 1));
}

/** -1 if the list lacks the name. */
export function indexIn(list: WordList, name: Name): i32 {
  for (let index = 0; wordIn(list, index) !== NO_NAME; index++) if (wordIn(list, index) === name) return index;
  return -1;
}

/** Adds the words to the arguments of the last report. */
export function addWords(list: WordList): void {
  for (let index = 0; wordIn(list, index) !== NO_NAME; index++) addArgument(wordIn(list, index));
}

/** For a name that is neither a keyword nor reserved. */
export function isPredeclared(name: Name): bool {
  return name < Word.EndOfPredeclared;
}

export function meaningOf(predeclared: Name): Meaning {
  return load<u8>(MEANINGS + predeclared - Word.FirstPredeclared);
}

export function payloadOf(predeclared: Name): i32 {
  return load<u8>(PAYLOADS + predeclared - Word.FirstPredeclared);
}
