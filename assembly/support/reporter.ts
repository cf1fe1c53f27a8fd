// Collects a reader's diagnostics, and gets it past its errors.
//
// A diagnostic is a row of the reader's messages.table, a range of the source and some integers. The host has the words.
// AssemblyScript has no exceptions, so giving up on a construct throws in the host, and `attempt` catches there. That
// costs a call to the host for each statement, so a source is read without catching first, and again only if it has to be.
import { MAX_DIAGNOSTICS } from '../shared/limits';
import { ReportField, ReportKind } from '../shared/reading';
import { guarded, unwind } from './host';
import { List } from './list';

export const reports = new List();
let count = 0;
let errors = 0;
/** Where the last row starts, or -1 if it was dropped. */
let last = -1;
let isCareful: bool = false;

export function resetReporter(careful: bool): void {
  reports.clear();
  count = errors = 0;
  last = -1;
  isCareful = careful;
}

export function errorCount(): i32 {
  return errors;
}

/** The integers are the message's first arguments. `addArgument` gives it more. */
export function report(kind: ReportKind, message: i32, start: i32, end: i32, a: i32 = 0, b: i32 = 0, c: i32 = 0): void {
  if (isDefined(EDITOR)) {
    errors += i32(kind === ReportKind.Error);
    return;
  }
  if (kind === ReportKind.Error && errors++ === MAX_DIAGNOSTICS) stop();
  const isDropped = kind === ReportKind.Related ? last < 0 : count++ >= MAX_DIAGNOSTICS && kind !== ReportKind.Error;
  last = isDropped ? -1 : reports.length;
  if (isDropped) return;
  reports.push(kind);
  reports.push(message);
  reports.push(start);
  reports.push(end);
  reports.push(0);
  addArgument(a);
  addArgument(b);
  addArgument(c);
}

/** The last report's fourth argument, then its fifth, and so on. */
export function addArgument(value: i32): void {
  if (last < 0) return;
  reports[last + ReportField.ArgumentCount] += 1;
  reports.push(value);
}

/** Gives up on the construct whose error has been reported. It never returns, so a caller that owes a value may return it. */
export function abandon(): i32 {
  unwind(false);
  return unreachable();
}

/** Gives up on the whole source. */
export function stop(): i32 {
  unwind(true);
  return unreachable();
}

/** Reports an error and abandons the construct. */
export function fail(message: i32, start: i32, end: i32, a: i32 = 0, b: i32 = 0, c: i32 = 0): i32 {
  report(ReportKind.Error, message, start, end, a, b, c);
  return abandon();
}

/** Reports an error after which nothing more can be said. */
export function giveUp(message: i32, start: i32, end: i32, a: i32 = 0, b: i32 = 0, c: i32 = 0): i32 {
  report(ReportKind.Error, message, start, end, a, b, c);
  return stop();
}

/** What `action` gives, or -1 if it was abandoned. Each one that is under way takes frames of the host's stack. */
export function attempt(action: (state: i32) => i32, state: i32): i32 {
  return isDefined(EDITOR) || isCareful ? guarded(action.index, state) : action(state);
}

/** The host's half of `attempt` calls this. */
export function invoke(action: u32, state: i32): i32 {
  return call_indirect<i32>(action, state);
}
