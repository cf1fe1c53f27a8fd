// Replaces the files that inputs include, once nothing needs them any more.
import { complaint } from './failure';
import { writeResult } from './outputs';
import { CallError, Status } from './status';
import type { Outcome } from './work';

/** Passes outcomes on as they come, but for those that hold a result, which are written and passed on at the end. */
export async function* writeIncludedLast(batches: AsyncIterable<Outcome[]>): AsyncGenerator<Outcome[]> {
  const waiting: Outcome[] = [];
  const failed = new Set<string>();
  for await (const outcomes of batches) {
    for (const outcome of outcomes) {
      if (outcome.held) waiting.push(outcome);
      if (outcome.status !== Status.Success) failed.add(outcome.path);
    }
    yield outcomes.filter(({ held }) => !held);
  }
  for (const outcome of waiting) replace(outcome, failed);
  yield waiting;
}

/** An input that failed is still a source, and would be compiled against the wrong text once it is mended. */
function replace(outcome: Outcome, failed: ReadonlySet<string>): void {
  const { held } = outcome;
  if (!held) return;
  const includer = held.includers.find((path) => failed.has(path));
  if (includer) {
    outcome.status = Status.BadShader;
    outcome.messages += complaint(`${held.output} is left as it was, since ${includer} includes it and has failed`);
    return;
  }
  try {
    writeResult(held.output, held);
  } catch (error) {
    if (!(error instanceof CallError)) throw error;
    outcome.status = Status.WrongCall;
    outcome.messages += complaint(error.message);
  }
}
