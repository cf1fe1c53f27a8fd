import { Op, Trait } from '../shared/ops';
import { SideTable } from '../support/side-table';
import { insertBefore } from './edit';
import {
  create,
  flagsOf,
  immediateOf,
  is,
  linkOf,
  NONE,
  Node,
  nameOf,
  next,
  operand,
  operandCount,
  opOf,
  setFlags,
  setImmediate,
  setLink,
  setName,
  setOperand,
  setSpan,
  spanOf,
  typeOf,
} from './nodes';

/** What stands for each node in the copy. The caller clears it, and may enter nodes from outside the range. */
export const copies = new SideTable();

export function copyOf(node: Node): Node {
  return copies[node] !== NONE ? copies[node] : node;
}

/** Copies whole constructs and instructions, from `first` up to but not including `stop`, to before `place`. */
export function cloneRange(first: Node, stop: Node, place: Node): void {
  for (let node = first; node !== stop; node = next(node)) {
    const copy = create(opOf(node), typeOf(node), operandCount(node));
    setFlags(copy, flagsOf(node));
    setName(copy, nameOf(node));
    setSpan(copy, spanOf(node));
    copies[node] = insertBefore(copy, place);
  }
  // Links and jumps point forwards, so they wait until every copy exists.
  for (let node = first; node !== stop; node = next(node)) {
    const copy = copies[node];
    for (let i = is(node, Trait.Jump) ? -1 : 0; i < operandCount(node); i++)
      setOperand(copy, i, copyOf(operand(node, i)));
    setImmediate(copy, is(node, Trait.Marker) ? copyOf(immediateOf(node)) : immediateOf(node));
    if (is(node, Trait.Marker) || opOf(node) === Op.Phi) setLink(copy, copyOf(linkOf(node)));
  }
}
