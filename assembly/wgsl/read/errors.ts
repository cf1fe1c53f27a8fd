// Reports about syntax nodes. messages.table has the words, and says what the arguments of each are.
import { WgslMessage as Message } from '../../../build/generated/wgsl-messages';
import { NONE } from '../../ir/nodes';
import { ReportKind } from '../../shared/reading';
import { abandon, report } from '../../support/reporter';
import { ends, Node, starts } from './tree';

export { Message };

export function reportAt(kind: ReportKind, node: Node, message: Message, a: i32, b: i32, c: i32): void {
  report(kind, message, starts[node], ends[node], a, b, c);
}

export function complain(node: Node, message: Message, a: i32 = 0, b: i32 = 0, c: i32 = 0): void {
  reportAt(ReportKind.Error, node, message, a, b, c);
}

/** Reports an error and abandons the statement or declaration. A caller that owes a value may return this. */
export function reject(node: Node, message: Message, a: i32 = 0, b: i32 = 0, c: i32 = 0): i32 {
  complain(node, message, a, b, c);
  return abandon();
}

/** Adds a place to the last diagnostic, unless the node is `NONE`. */
export function relate(node: Node, message: Message, a: i32 = 0, b: i32 = 0): void {
  if (node !== NONE) reportAt(ReportKind.Related, node, message, a, b, 0);
}

/** Adds a place to the error that has just been reported, and abandons the statement or declaration. */
export function abandonWith(node: Node, message: Message): i32 {
  relate(node, message);
  return abandon();
}

export function reportRedeclaration(node: Node, earlier: Node): void {
  complain(node, Message.Redeclared);
  relate(earlier, Message.FirstDeclaredHere);
}
