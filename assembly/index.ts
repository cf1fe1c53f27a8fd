// The wasm exports. A module comes and goes through one buffer of words.
import { loadModule } from './ir/load';
import { saveModule } from './ir/save';
import { verifyModule } from './ir/verify';
import { forgetAnalyses } from './passes/run';
import { List } from './support/list';

export { run as runPass } from './passes/run';
export { configure } from './passes/settings';

const stream = new List();

/** Returns the address at which the host writes that many words. */
export function reserve(words: i32): usize {
  stream.resize(words);
  return stream.data;
}

/** Drops the last module, whose memory the new one reuses. */
export function load(): void {
  forgetAnalyses();
  loadModule(stream);
}

/** Returns the address of a `Report`. */
export function verify(): usize {
  return verifyModule().data;
}

/** Returns the address of the words; `savedWords` tells how many. */
export function save(): usize {
  saveModule(stream);
  return stream.data;
}

export function savedWords(): i32 {
  return stream.length;
}
