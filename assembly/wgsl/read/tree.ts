// The syntax table: see shared/wgsl-syntax.ts. A node's facts lie together in its row, and are read by column.

import { NONE } from '../../ir/nodes';
import { Syntax, SyntaxField } from '../../shared/wgsl-syntax';
import { List } from '../../support/list';

/** A node of the syntax tree. Row 0 is reserved, so a zeroed column means `NONE`. */
export type Node = i32;
/** A node of the IR: a constant while checking, and any node while lowering. */
export type Value = i32;

const ROW_BYTES: usize = SyntaxField.Size << 2;

const words = new List();
/** A copy of the list's address, which saves a load on every access. */
let rows: usize = 0;
let count = 0;
let capacity = 0;

/** It has no storage: its address is a `SyntaxField`, so that an access compiles to one load or store. */
@unmanaged
export class Column {
  [key: number]: i32;

  @inline
  @operator('[]')
  get(node: Node): i32 {
    if (ASC_OPTIMIZE_LEVEL === 0) assert(<u32>node < <u32>count);
    return load<i32>(<usize>node * ROW_BYTES + rows + (changetype<usize>(this) << 2));
  }

  @inline
  @operator('[]=')
  set(node: Node, fact: i32): void {
    if (ASC_OPTIMIZE_LEVEL === 0) assert(<u32>node < <u32>count);
    store<i32>(<usize>node * ROW_BYTES + rows + (changetype<usize>(this) << 2), fact);
  }
}

// The parser fills these. `Syntax` says what they hold for each kind.
export const kinds = changetype<Column>(SyntaxField.Kind);
export const starts = changetype<Column>(SyntaxField.Start);
export const ends = changetype<Column>(SyntaxField.End);
export const data = changetype<Column>(SyntaxField.Data);
export const first = changetype<Column>(SyntaxField.First);
export const second = changetype<Column>(SyntaxField.Second);
export const third = changetype<Column>(SyntaxField.Third);
export const next = changetype<Column>(SyntaxField.Next);
/** The list of `Attribute` nodes before a declaration or statement. */
export const attributeLists = changetype<Column>(SyntaxField.Attributes);

// The checker fills these.
export const roles = changetype<Column>(SyntaxField.Role);
export const types = changetype<Column>(SyntaxField.Type);
export const phases = changetype<Column>(SyntaxField.Phase);
/** A reference's address space and access mode. */
export const views = changetype<Column>(SyntaxField.View);
export const marks = changetype<Column>(SyntaxField.Marks);
/** The variable or parameter that a reference or pointer leads into, or that a texture or sampler comes from. */
export const roots = changetype<Column>(SyntaxField.Root);
/** The constant of each const-expression, and of each override-expression whose overrides have values. */
export const values = changetype<Column>(SyntaxField.Value);
/** What an operator, constructor, builtin call or compound assignment does. `Op.None` passes its operand on. */
export const ops = changetype<Column>(SyntaxField.Op);
/**
 * A member's number, a swizzle's lanes, a collective call's filter or a statement's behavior. For a declaration outside
 * a function's body, its set of attributes, and for a function that of its result.
 */
export const details = changetype<Column>(SyntaxField.Detail);
/** The address of the `Declaration` of one at module scope. */
export const records = changetype<Column>(SyntaxField.Record);

/** What the phase in progress has made of a node: a vertex of the uniformity graph, or a value of the IR. */
export const results = changetype<Column>(SyntaxField.Result);

export function resetTree(expectedNodes: i32): void {
  count = 1;
  capacity = 0;
  reserve(expectedNodes + 1);
}

function reserve(nodes: i32): void {
  words.resize(nodes * SyntaxField.Size);
  rows = words.data;
  memory.fill(<usize>capacity * ROW_BYTES + rows, 0, <usize>(nodes - capacity) * ROW_BYTES);
  capacity = nodes;
}

/** The ID that the next node will get. */
export function nodeCount(): Node {
  return count;
}

export function addNode(kind: Syntax, start: i32, end: i32, datum: i32, firstChild: Node, secondChild: Node): Node {
  if (count === capacity) reserve(count + (count >> 2) + 1);
  const node = count++;
  kinds[node] = kind;
  starts[node] = start;
  ends[node] = end;
  data[node] = datum;
  first[node] = firstChild;
  second[node] = secondChild;
  return node;
}

/** The rows, for the host. Their types are those of the type table, until the module is lowered. */
export function wgslSyntax(): List {
  words.length = count * SyntaxField.Size;
  return words;
}

/** Where an expression's run of nodes starts. */
export function earliestOf(expression: Node): Node {
  while (first[expression] !== NONE) expression = first[expression];
  return expression;
}

export function lengthOfList(head: Node): i32 {
  let length = 0;
  for (let node = head; node !== NONE; node = next[node]) length++;
  return length;
}

export function lastOfList(head: Node): Node {
  while (next[head] !== NONE) head = next[head];
  return head;
}

/** What a name refers to. `NONE` for a predeclared name, and for any other node. */
export function declarationOf(node: Node): Node {
  return kinds[node] === Syntax.Name ? third[node] : NONE;
}

/** The declaration of the function or type that a call names. */
export function calleeOf(call: Node): Node {
  return third[first[call]];
}

export function isAccess(node: Node): bool {
  return kinds[node] === Syntax.Member || kinds[node] === Syntax.Index;
}
