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

const request = (source) => compiler.request({ state: { source } });
const sourcesSentTo = (worker) => worker.postMessage.mock.calls.map(([{ compile }]) => compile.source);

it('skips the edits that a newer one overtakes', () => {
  for (const source of ['a', 'ab', 'abc']) request(source);
  workers[0].onmessage({ data: 'first' });
  expect(reports).toEqual(['first']);
  expect(workers.map(sourcesSentTo)).toEqual([['a', 'abc']]);
});

it('stops a compile that does not end, and goes on in a new Worker', () => {
  request('endless');
  workers[0].onmessage({ data: 'started' });
  vi.advanceTimersByTime(20_000);
  request('next');
  expect(reports).toMatchObject([{ source: 'endless', output: { reason: 'Stopped after 20 seconds.' } }]);
  expect(workers[0].terminate).toHaveBeenCalled();
  expect(workers.map(sourcesSentTo)).toEqual([['endless'], ['next']]);
});

it('waits for a Worker that is slow to load', () => {
  request('first');
  vi.advanceTimersByTime(60_000);
  workers[0].onmessage({ data: 'report' });
  expect(reports).toEqual(['report']);
});

it('lets a long compile run until an edit overtakes it', () => {
  request('long');
  workers[0].onmessage({ data: 'started' });
  vi.advanceTimersByTime(5000);
  expect(workers[0].terminate).not.toHaveBeenCalled();
  request('next');
  vi.advanceTimersByTime(2000);
  expect(reports).toEqual([]);
  expect(workers.map(sourcesSentTo)).toEqual([['long'], ['next']]);
});
