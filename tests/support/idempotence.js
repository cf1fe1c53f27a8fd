import { expect, vi } from 'vitest';
import { Core } from '../../src/core/binding';
import { PASS_NAMES, passInfo } from '../../src/pipeline/passes';

/** Has `work` run each idempotent pass twice wherever it changes something. The second run must find nothing. */
export function expectIdempotentPasses(work) {
  const run = Core.prototype.run;
  const broken = new Set();
  let rerun = 0;
  const spy = vi.spyOn(Core.prototype, 'run').mockImplementation(function (id) {
    const name = PASS_NAMES.find((candidate) => passInfo(candidate).id === id);
    const changed = run.call(this, id);
    if (changed && !passInfo(name).repeats) {
      rerun++;
      if (run.call(this, id)) broken.add(name);
    }
    return changed;
  });
  try {
    work();
  } finally {
    spy.mockRestore();
  }
  expect([...broken]).toEqual([]);
  expect(rerun).toBeGreaterThan(0);
}
