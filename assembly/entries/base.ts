// The exports that every wasm build has. The host writes into, and reads from, two buffers: words and text.
import { verifyModule } from '../analysis/verify';
import { findings } from '../ir/findings';
import { loadModule, resetModule } from '../ir/load';
import { saveModule } from '../ir/save';
import { forgetAnalyses } from '../passes/run';
import { resetArena } from '../support/arena';
import { Bytes } from '../support/bytes';
import { List } from '../support/list';
import { internName, Name, nameText } from '../support/names';
import { resetSettings } from '../support/settings';

export { holdsHandles, holdsOp, holdsSpace, holdsTrait } from '../analysis/census';
export { forgetAnalyses } from '../passes/run';
export { addressOfName, lengthOfName } from '../support/names';
export { configure, give } from '../support/settings';

const words = new List();
const text = new Bytes();

/** Drops the last compile, whose memory the next one reuses. */
export function begin(): void {
  resetArena();
  resetSettings();
  resetModule();
  findings.clear();
}

/** Returns the address at which the host writes that many words. */
export function reserveWords(count: i32): usize {
  words.resize(count);
  return words.data;
}

/** Returns the address at which the host writes up to that many bytes. */
export function reserveText(count: i32): usize {
  text.clear();
  return text.extend(count);
}

/** Adds the module in the two buffers. */
export function load(textLength: i32): void {
  text.length = textLength;
  forgetAnalyses();
  loadModule(words, text);
}

/** The name in the text buffer. */
export function intern(textLength: i32): Name {
  return internName(text.data, textLength);
}

// Each of the rest returns a `List` or `Bytes`, which starts with its length and the address of its data.

export function verify(): List {
  return verifyModule();
}

export function save(): List {
  saveModule(words);
  return words;
}

export function names(): Bytes {
  return nameText;
}

export function reported(): List {
  return findings;
}
