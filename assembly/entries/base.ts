// The exports that every wasm build has. The host writes into, and reads from, two buffers: words and text.
// An export that returns a `List` or `Bytes` gives the host its length and the address of its data.

import { findings } from '../ir/findings';
import { resetModule } from '../ir/load';
import { saveTables } from '../ir/save';
import { resetArena } from '../support/arena';
import { Bytes } from '../support/bytes';
import { crossingText, crossingWords } from '../support/crossing';
import { List } from '../support/list';
import { internName, Name, nameText } from '../support/names';
import { reports, resetReporter } from '../support/reporter';
import { resetSettings } from '../support/settings';
import { source } from '../support/source';

export { addressOfName, lengthOfName, seedNames } from '../support/names';
export { invoke } from '../support/reporter';
export { configure, give } from '../support/settings';
export { addSource, reserveSource } from '../support/source';

/** Drops the last compile, whose memory the next one reuses. */
export function begin(isCareful: bool): void {
  resetArena();
  resetSettings();
  resetModule();
  resetReporter(isCareful);
  source.clear();
  findings.clear();
}

/** Returns the address at which the host writes that many words. */
export function reserveWords(count: i32): usize {
  crossingWords.resize(count);
  return crossingWords.data;
}

/** Returns the address at which the host writes up to that many bytes. */
export function reserveText(count: i32): usize {
  crossingText.clear();
  return crossingText.extend(count);
}

/** The name in the text buffer. */
export function intern(textLength: i32): Name {
  return internName(crossingText.data, textLength);
}

export function tables(): List {
  saveTables(crossingWords);
  return crossingWords;
}

export function names(): Bytes {
  return nameText;
}

export function found(): List {
  return findings;
}

export function reported(): List {
  return reports;
}
