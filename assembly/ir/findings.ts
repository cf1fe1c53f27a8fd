// Reports to the host. See shared/findings.ts.
import { FindingSort } from '../shared/findings';
import { Op, Trait } from '../shared/ops';
import { List } from '../support/list';
import { sourceCount } from './load';
import { is, NONE, Node, next, opOf, spanOf } from './nodes';

export const findings = new List();

/** Linked stages stand one after the other, and each ends with its entry point. Linear in the rest of the module. */
function stageOf(node: Node): i32 {
  if (sourceCount() < 2 || node === NONE || is(node, Trait.Constant)) return 0;
  let later = 0;
  for (; node !== NONE; node = next(node)) later += i32(opOf(node) === Op.EntryPoint);
  return i32(later < 2);
}

function report(sort: FindingSort, code: i32, node: Node, a: i32, b: i32, c: i32, d: i32, e: i32): void {
  findings.push(sort);
  findings.push(code);
  findings.push(stageOf(node));
  findings.push(spanOf(node));
  findings.push(a);
  findings.push(b);
  findings.push(c);
  findings.push(d);
  findings.push(e);
}

/** Ends the compile with an error at the node. It never returns, so a caller that owes a value may return this. */
export function refuse(problem: i32, node: Node, a: i32 = 0, b: i32 = 0, c: i32 = 0, d: i32 = 0): i32 {
  report(FindingSort.Refusal, problem, node, a, b, c, d, 0);
  // The host finds the refusal when it catches the trap.
  return unreachable();
}

export function warn(problem: i32, node: Node, a: i32 = 0, b: i32 = 0, c: i32 = 0): void {
  report(FindingSort.Warning, problem, node, a, b, c, 0, 0);
}

/** Notes where a declaration went. */
export function notePlacement(code: i32, node: Node, a: i32, b: i32 = 0, c: i32 = 0, d: i32 = 0, e: i32 = 0): void {
  report(FindingSort.Placement, code, node, a, b, c, d, e);
}
