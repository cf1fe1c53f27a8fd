// What each function-scope variable holds as the analysis walks a body. Changes go into a log, so that a branch or
// a jump costs as much as what changed since the last one, however many variables there are.

import { List } from '../../../support/list';
import { SideTable } from '../../../support/side-table';
import { spend } from '../check/module';
import { Node } from '../tree';
import { both, Vertex } from './graph';

/** A place where paths meet: the end of an `if`, a switch or a loop, or the start of a continuing block. */
export class Confluence {
  /** The length of the log at the latest arrival, or -1 before any. */
  position: i32 = -1;
  /** What earlier arrivals brought that later ones did not: each a variable, and then its vertex. */
  readonly earlier: i32[] = [];
}

/** By declaration. A declaration writes it directly, since no other path has that variable. */
export const contents = new SideTable();
/** Each change: the variable, and then what it held before. */
export const changeLog = new List();
const isListed = new SideTable();

export function resetVariables(): void {
  contents.clear();
  changeLog.clear();
}

export function setContents(variable: Node, vertex: Vertex): void {
  if (vertex === contents[variable]) return;
  changeLog.push(variable);
  changeLog.push(contents[variable]);
  contents[variable] = vertex;
}

/** Gives each variable what it held when the log had this length. */
export function rewind(position: i32): void {
  if (position === changeLog.length) return;
  const changes = changesSince(position, []);
  for (let i = 0; i < changes.length; i += 2) setContents(changes[i], changes[i + 1]);
}

export function arrive(confluence: Confluence): void {
  if (confluence.position >= 0) changesSince(confluence.position, confluence.earlier);
  confluence.position = changeLog.length;
}

/** Goes on from a confluence, with all that arrived there. Gives whether anything did. */
export function resumeFrom(confluence: Confluence): bool {
  if (confluence.position < 0) return false;
  rewind(confluence.position);
  const earlier = confluence.earlier;
  for (let i = 0; i < earlier.length; i += 2) setContents(earlier[i], both(contents[earlier[i]], earlier[i + 1]));
  return true;
}

/** Appends each variable that held something else at `position`, with what it held. */
function changesSince(position: i32, changes: i32[]): i32[] {
  isListed.clear();
  // Reading the log is far cheaper than a step of the other analyses.
  spend((changeLog.length - position) >> 3);
  for (let i = position; i < changeLog.length; i += 2) {
    const variable = changeLog[i];
    if (!isListed[variable] && changeLog[i + 1] !== contents[variable]) {
      changes.push(variable);
      changes.push(changeLog[i + 1]);
    }
    isListed[variable] = 1;
  }
  return changes;
}
