// The syntax tree, as parallel arrays. A node comes after its children, so an expression is a run of nodes in the
// order of evaluation, and each later phase handles one with a loop and no recursion.

export type Node = number;

/** Row 0 is reserved, so a zeroed column means "none". */
export const NONE: Node = 0;

/** Each comment gives `data` in brackets, then `first`, `second` and `third`. A plural is a list linked by `next`. */
export const enum Syntax {
  None,

  Number,
  /** [value] */
  Boolean,
  /** [symbol] template arguments, -, the declaration that it names unless it is predeclared */
  Name,
  /** callee, arguments */
  Call,
  /** [symbol] base */
  Member,
  /** base, index */
  Index,
  /** [token] operand */
  Unary,
  /** [token] left, right */
  Binary,
  /** [token] left, the `Logical`. Stands between the operands, where evaluation may stop. */
  ShortCircuit,
  /** [token] left, right */
  Logical,

  /** [symbol] a word after a dot. A name that no declaration can shadow. */
  Word,
  /** [symbol] arguments */
  Attribute,
  /** [token] words */
  Directive,

  // A declaration's span is that of its name.
  /** [symbol] type, initialiser, template arguments. So are the next three. */
  Var,
  Let,
  Const,
  Override,
  /** [symbol] type. So are the next two. */
  Alias,
  Parameter,
  Field,
  /** [symbol] fields */
  Struct,
  /** [symbol] parameters, result, body */
  Function,
  /** type */
  Result,
  /** condition */
  Assert,

  /** [its earliest node] statements */
  Block,
  /** [token] target unless it is `_`, value unless the token is `++` or `--` */
  Assign,
  /** call */
  CallStatement,
  /** clauses */
  If,
  /** selector, clauses, the body's attributes */
  Switch,
  /** condition or selectors, block */
  Clause,
  Default,
  /** [its earliest node] condition, body, continuing block or update. A `for` is a block around its loop. */
  Loop,
  Break,
  /** condition */
  BreakIf,
  Continue,
  /** value */
  Return,
  Discard,
}

export class Tree {
  readonly directives: Node[] = [];
  /** In source order. Each one's nodes follow those of the one before. */
  readonly declarations: Node[] = [];
  count = 1;

  kinds!: Uint8Array;
  starts!: Int32Array;
  ends!: Int32Array;
  data!: Int32Array;
  first!: Int32Array;
  second!: Int32Array;
  third!: Int32Array;
  next!: Int32Array;
  attributes!: Int32Array;

  constructor(
    readonly source: string,
    /** The text of each symbol. */
    readonly names: readonly string[],
    capacity: number,
  ) {
    this.allocate(capacity);
  }

  /** The columns move as they grow, so none may be held across a call of this. */
  add(kind: Syntax, start: number, end: number, data: number, first: Node, second: Node): Node {
    const node = this.count++;
    if (node === this.kinds.length) this.grow();
    this.kinds[node] = kind;
    this.starts[node] = start;
    this.ends[node] = end;
    this.data[node] = data;
    this.first[node] = first;
    this.second[node] = second;
    return node;
  }

  name(node: Node): string {
    return this.names[this.data[node]];
  }

  text(node: Node): string {
    return this.source.slice(this.starts[node], this.ends[node]);
  }

  /** Where an expression's run of nodes starts. */
  earliest(expression: Node): Node {
    let node = expression;
    while (this.first[node] !== NONE) node = this.first[node];
    return node;
  }

  list(head: Node): Node[] {
    const nodes: Node[] = [];
    for (let node = head; node !== NONE; node = this.next[node]) nodes.push(node);
    return nodes;
  }

  private allocate(capacity: number): void {
    const buffer = new ArrayBuffer(33 * capacity);
    const column = (index: number) => new Int32Array(buffer, 4 * index * capacity, capacity);
    this.starts = column(0);
    this.ends = column(1);
    this.data = column(2);
    this.first = column(3);
    this.second = column(4);
    this.third = column(5);
    this.next = column(6);
    this.attributes = column(7);
    this.kinds = new Uint8Array(buffer, 32 * capacity, capacity);
  }

  private grow(): void {
    const columns = () => [
      this.kinds,
      this.starts,
      this.ends,
      this.data,
      this.first,
      this.second,
      this.third,
      this.next,
      this.attributes,
    ];
    const old = columns();
    this.allocate(2 * this.count);
    for (const [i, column] of columns().entries()) column.set(old[i]);
  }
}
