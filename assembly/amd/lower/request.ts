// What the host has asked for, and why it cannot be done, if so.

import { Node, nodeLimit, spanOf } from '../../ir/nodes';
import { Type } from '../../shared/types';
import { Sinking } from '../shared/passes';
import { Limit, Refusal } from '../shared/refusals';
import { scalarCount } from './layout';

let entryIndex = 0;
let sinkingChoice = Sinking.On;
let refusal = Refusal.None;
let refusalSpan = 0;

export function startRequest(entry: i32, sinking: Sinking): void {
  entryIndex = entry;
  sinkingChoice = sinking;
  refusal = Refusal.None;
}

export function requestedEntry(): i32 {
  return entryIndex;
}

export function requestedSinking(): Sinking {
  return sinkingChoice;
}

/** The pass in hand may leave anything behind, since the host goes no further. */
export function refuse(reason: Refusal, node: Node): void {
  if (refusal !== Refusal.None) return;
  refusal = reason;
  refusalSpan = spanOf(node);
}

export function refusalReason(): Refusal {
  return refusal;
}

export function refusedSpan(): i32 {
  return refusalSpan;
}

/** Whether there is room to spell out a value of the type. If not, the shader is refused. */
export function mayTakeApart(type: Type, node: Node): bool {
  if (nodeLimit() > Limit.Nodes || scalarCount(type) > Limit.Scalars) refuse(Refusal.TooLarge, node);
  return refusal === Refusal.None;
}
