// The vertex for what each variable of a function holds, as the uniformity analysis walks it. Changes go into a log,
// so that a branch or a jump costs as much as what has changed since the last one, however many variables there are.

import { NONE, Node } from '../ir/nodes';
import { List } from '../support/list';
import { SideTable } from '../support/side-table';
import { spend } from './budget';
import { both, Vertex } from './uniformity-graph';

/** By `Local`, or by parameter that points to one. It is `UNIFORM` only until the walk reaches the declaration. */
export const contents = new SideTable();

/** Each change: the variable, and then what it held before. */
const log = new List();
const isSeen = new SideTable();

/** By the marker at which paths meet: 1 + the length of the log when the latest of them arrived. */
const arrivals = new SideTable();
/** By marker, a linked list of what earlier paths brought and later ones did not. */
const firstNotes = new SideTable();
const notes = new List();

const enum Note {
  Variable,
  Vertex,
  Next,
}

export function resetVariables(): void {
  contents.clear();
  log.clear();
  arrivals.clear();
  firstNotes.clear();
  // No note starts at 0, which ends a list.
  notes.resize(1);
}

export function logPosition(): i32 {
  return log.length;
}

export function assign(variable: Node, vertex: Vertex): void {
  if (vertex === contents[variable]) return;
  log.push(variable);
  log.push(contents[variable]);
  contents[variable] = vertex;
}

/** Gives each variable what it held at an earlier position of the log. */
export function rewind(position: i32): void {
  forEachChange(position, NONE, (variable, held, _) => assign(variable, held));
}

/** Notes that control goes from here to a marker. */
export function arriveAt(marker: Node): void {
  if (arrivals[marker] !== 0) forEachChange(arrivals[marker] - 1, marker, addNote);
  arrivals[marker] = log.length + 1;
}

/** Goes on from a marker, with what all the paths to it brought. Returns whether there were any. */
export function resumeAt(marker: Node): bool {
  if (arrivals[marker] === 0) return false;
  rewind(arrivals[marker] - 1);
  for (let note = firstNotes[marker]; note !== 0; note = notes[note + Note.Next]) {
    const variable = notes[note + Note.Variable];
    assign(variable, both(contents[variable], notes[note + Note.Vertex]));
  }
  return true;
}

function addNote(variable: Node, held: Vertex, marker: Node): void {
  const note = notes.length;
  notes.push(variable);
  notes.push(held);
  notes.push(firstNotes[marker]);
  firstNotes[marker] = note;
}

/** Visits each variable that held something else at `position`, with what it held. */
function forEachChange(position: i32, marker: Node, visit: (variable: Node, held: Vertex, marker: Node) => void): void {
  isSeen.clear();
  spend(log.length - position);
  for (let i = position, end = log.length; i < end; i += 2) {
    const variable = log[i];
    if (!isSeen[variable] && log[i + 1] !== contents[variable]) visit(variable, log[i + 1], marker);
    isSeen[variable] = 1;
  }
}
