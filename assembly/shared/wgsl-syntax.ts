// The table in which the WGSL reader keeps a shader's syntax, and all that the checker learns of it. Nodes are numbered
// from 1 as they are made, and node N has row N. A node comes after its children, so an expression is a run of nodes in
// the order of evaluation, and each later phase handles one with a loop and no recursion.

/** Each comment gives `Data` in brackets, then `First`, `Second` and `Third`. A plural is a list linked by `Next`. */
export const enum Syntax {
  None,

  Number,
  /** [value] */
  Boolean,
  /** [name] template arguments, -, the declaration that it names unless it is predeclared */
  Name,
  /** callee, arguments */
  Call,
  /** [name] base, -, the offset at which its name starts */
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

  /** [name] a word after a dot. A name that no declaration can shadow. */
  Word,
  /** [name] arguments, -, its `AttributeName` or -1 */
  Attribute,
  /** [token] words */
  Directive,

  // A declaration's span is that of its name.
  /** [name] type, initialiser, template arguments. So are the next three. */
  Var,
  Let,
  Const,
  Override,
  /** [name] type. So are the next two. */
  Alias,
  Parameter,
  Field,
  /** [name] fields */
  Struct,
  /** [name] parameters, result, body */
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

/** The words of a row. assembly/wgsl/read/tree.ts describes each. */
export const enum SyntaxField {
  Kind,
  Start,
  End,
  Data,
  First,
  Second,
  Third,
  Next,
  Attributes,
  Role,
  Type,
  Phase,
  View,
  Marks,
  Root,
  Value,
  Op,
  Detail,
  Record,
  Result,
  Size,
}

/** What an expression or a declared name stands for. */
export const enum Role {
  /** Its error has been reported, so whatever uses it is abandoned in silence. */
  Failed,
  Value,
  /** Memory. Its type is the store type. */
  Reference,
  Type,
  /** `vec3` or `array` without a template list: a constructor that infers the rest. */
  Generator,
  Function,
  Builtin,
  Enumerant,
  /** The call of a function without a result. */
  Nothing,
}
