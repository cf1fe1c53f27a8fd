// What the passes that lower an entry point share: what the host has asked for, and why it cannot be done, if so.
import { Node, nodeLimit } from '../../ir/nodes';
import { Spv } from '../../shared/spirv-grammar';
import { Type } from '../../shared/types';
import { Sinking } from '../shared/passes';
import { Limit, Refusal } from '../shared/refusals';
import { scalarCount } from './layout';
import { spanInSource } from './sites';

@unmanaged
export class Request {
  /** Counts the module's entry points from 0. */
  entry!: i32;
  sinking!: Sinking;
  /** The size of a wave is left to the driver. */
  choosesWaveSize!: bool;
  refusal!: Refusal;
  refusalSpan!: i32;
  /** For `Refusal.Unmodelled`, the opcode of SPIR-V. */
  refusalDetail!: i32;
}

export const request: Request = changetype<Request>(memory.data(offsetof<Request>()));

export function startRequest(entry: i32, sinking: Sinking): void {
  request.entry = entry;
  request.sinking = sinking;
  request.refusal = Refusal.None;
}

/** The pass in hand may leave anything behind, since the host goes no further. */
export function refuse(reason: Refusal, node: Node, detail: i32 = 0): void {
  if (request.refusal !== Refusal.None) return;
  request.refusal = reason;
  request.refusalSpan = spanInSource(node);
  request.refusalDetail = detail;
}

export function refuseUnmodelled(node: Node, code: Spv): void {
  refuse(Refusal.Unmodelled, node, code);
}

export function refusalReason(): Refusal {
  return request.refusal;
}

export function refusedSpan(): i32 {
  return request.refusalSpan;
}

export function refusalDetail(): i32 {
  return request.refusalDetail;
}

/** Whether there is room to spell out a value of the type. If not, the shader is refused. */
export function mayTakeApart(type: Type, node: Node): bool {
  if (nodeLimit() > Limit.Nodes || scalarCount(type) > Limit.Scalars) refuse(Refusal.TooLarge, node);
  return request.refusal === Refusal.None;
}
