// Types and literals that compact text mentions by a name, if they turn out to be frequent enough.

import { lengthOfName, Name, NO_NAME } from '../../support/names';
import { Identifier } from '../../text/identifiers';
import { ObjectTable } from '../../text/object-table';
import { isCompact, mention, put, putName } from '../../text/output';

/** What a name is expected to take, and the least that one must save: repeated text costs a compressor little. */
const NAME_LENGTH: f64 = 1.5;
const LEAST_SAVING: f64 = 8;

class Abbreviation {
  readonly identifier: Identifier = new Identifier(NO_NAME);
  /** The characters that its mentions take when spelled out. */
  spent: i32 = 0;

  constructor(
    readonly meaning: Name,
    readonly isType: bool,
  ) {}
}

const byMeaning = new ObjectTable<Abbreviation>();
let abbreviations: Abbreviation[] = [];

export function resetAbbreviations(): void {
  byMeaning.clear();
  abbreviations = [];
}

/** `spelling` is how this place can do without the name. */
export function putAbbreviable(meaning: Name, spelling: Name, isType: bool): void {
  if (!isCompact()) {
    putName(spelling);
    return;
  }
  if (!byMeaning.has(meaning)) {
    byMeaning.set(meaning, new Abbreviation(meaning, isType));
    abbreviations.push(byMeaning.get(meaning));
  }
  const abbreviation = byMeaning.get(meaning);
  abbreviation.spent += lengthOfName(spelling);
  mention(abbreviation.identifier, spelling);
}

/** Declares the types, or the literals, that pay for a name, and adds them to `globals`. */
export function declareAbbreviations(ofTypes: bool, globals: Identifier[]): void {
  const keyword = ofTypes ? 'alias ' : 'const ';
  for (let i = 0; i < abbreviations.length; i++) {
    const abbreviation = abbreviations[i];
    const identifier = abbreviation.identifier;
    const declarationLength = keyword.length + '=;'.length + lengthOfName(abbreviation.meaning);
    const saving = <f64>(abbreviation.spent - declarationLength) - NAME_LENGTH * <f64>(identifier.mentions + 1);
    if (abbreviation.isType !== ofTypes || saving < LEAST_SAVING) continue;
    put(keyword);
    mention(identifier);
    put('=');
    putName(abbreviation.meaning);
    put(';');
    globals.push(identifier);
  }
}
