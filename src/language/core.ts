// The build of the core for editors: assembly/entries/language.ts.
import spelled from 'language.wasm';
import { Core } from '../core/binding';
import { ABANDON, Engine, STOP } from '../core/engine';

const engine = /* @__PURE__ */ new Engine(() => spelled);

/** An instance that has trapped is not released, and so is never used again. */
export function inCore<Result>(work: (core: Core) => Result): Result {
  const core = new Core(engine);
  const result = work(core);
  core.release();
  return result;
}

/** Whether the reader got to the end. What it learnt before it gave up still holds. */
export function finishes(core: Core, name: string): boolean {
  try {
    core.call(name);
    return true;
  } catch (thrown) {
    if (thrown === STOP || thrown === ABANDON) return false;
    throw thrown;
  }
}

/** A copy of the list that an export gives. */
export const wordsFrom = (core: Core, name: string, ...args: number[]): Int32Array =>
  core.wordsOf(core.call(name, ...args)).slice();
