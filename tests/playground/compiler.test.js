import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { Compiler } from '../../src/playground/compiler';

let workers;
let reports;
let compiler;

/** It answers only when a test makes it. */
class SilentWorker {
  postMessage = vi.fn();
  terminate = vi.fn();

  constructor() {
    workers.push(this);
  }
}

beforeEach(() => {
  [workers, reports] = [[], []];
  vi.useFakeTimers();
  vi.stubGlobal('Worker', SilentWorker);
  compiler = new Compiler((report) => reports.push(report));
});

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

const sourcesSentTo = (worker) => worker.postMessage.mock.calls.map(([{ source }]) => source);

it('skips the edits that a newer one overtakes', () => {
  for (const source of ['a', 'ab', 'abc']) compiler.request({ source });
  workers[0].onmessage({ data: 'first' });
  expect(reports).toEqual(['first']);
  expect(workers.map(sourcesSentTo)).toEqual([['a', 'abc']]);
});

it('stops a compile that does not end, and goes on in a new Worker', () => {
  compiler.request({ source: 'endless' });
  compiler.request({ source: 'next' });
  vi.advanceTimersByTime(20_000);
  expect(reports).toMatchObject([{ source: 'endless', output: { reason: 'Stopped after 20 seconds.' } }]);
  expect(workers[0].terminate).toHaveBeenCalled();
  expect(workers.map(sourcesSentTo)).toEqual([['endless'], ['next']]);
});
