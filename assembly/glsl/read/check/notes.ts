// The notes that the checker takes for an editor: see shared/glsl-notes.ts.

import { Note } from '../../../shared/glsl-notes';
import { Op } from '../../../shared/ops';
import { List } from '../../../support/list';
import { Token } from '../tokens';
import { calleeOf } from './entities';
import { Step, stepOp, stepType } from './tape';

export const notes = isDefined(EDITOR) ? new List() : changetype<List>(0);

export function note(kind: Note, token: Token, a: i32 = 0, b: i32 = 0): void {
  notes.push(kind);
  notes.push(token);
  notes.push(a);
  notes.push(b);
}

export function noteCall(token: Token, call: Step): Step {
  note(Note.Called, token, stepType(call), stepOp(call) === Op.Call ? calleeOf(call).token : 0);
  return call;
}
