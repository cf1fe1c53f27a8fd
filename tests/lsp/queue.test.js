import { expect, it } from 'vitest';
import { Queue } from '../../src/lsp/cost/queue';

/** Workers that do what each job says. */
function queueOfStubs() {
  const events = [];
  const queue = new Queue(() => {
    events.push('start');
    return { run: (job) => job(), stop: () => events.push('stop') };
  });
  return { queue, events };
}

const LIVE = new AbortController().signal;

it('ends the worker of a job that is cancelled, and drops those that wait', async () => {
  const { queue, events } = queueOfStubs();
  const edit = new AbortController();
  const endless = () => new Promise(() => edit.abort());
  const outcomes = [
    queue.run(endless, edit.signal),
    queue.run(endless, edit.signal),
    queue.run(async () => ({ code: 'a' }), LIVE),
  ];
  expect(await Promise.all(outcomes)).toEqual([undefined, undefined, { code: 'a' }]);
  expect(events).toEqual(['start', 'stop', 'start']);
});

it('replaces a worker that has died', async () => {
  const { queue, events } = queueOfStubs();
  expect(await queue.run(() => Promise.reject(new Error('out of memory')), LIVE)).toEqual({ failure: 'out of memory' });
  expect(await queue.run(async () => ({ code: 'a' }), LIVE)).toEqual({ code: 'a' });
  expect(events).toEqual(['start', 'stop', 'start']);
});
