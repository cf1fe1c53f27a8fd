// A checked shader. Its expressions are already spelled in the IR's opcodes, in the order of evaluation, on one tape;
// its statements say which stretches of the tape run when. Lowering copies out the functions that `main` reaches.
import { Op } from '../../../assembly/shared/ops';
import type { Flag } from '../../../assembly/shared/stream';
import { Access, Space, type Type } from '../../../assembly/shared/types';
import type { Value } from '../../constants/value';
import { type Attributes, NO_ATTRIBUTES } from '../../ir/attributes';
import { doubled } from './tokens';

export type Node = number;

/** Row 0 is reserved, so a zeroed column means "none". */
export const NONE: Node = 0;

export const enum Precision {
  None,
  Low,
  Medium,
  High,
}

/** Low is 2, medium 1 and high 0. */
export const flagOf = (precision: Precision): Flag => (Precision.High - precision) % 3;

/** When a value is known. An operation has the latest phase of its operands. */
export const enum Phase {
  Const,
  /** Made of constants and the indices of ES 1.00's loops. */
  LoopIndex,
  Override,
  Runtime,
}

const enum Column {
  Op,
  Type,
  Immediate,
  Precision,
  Phase,
  FirstToken,
  LastToken,
  Operands,
  OperandCount,
  Size,
}

/**
 * Where the tape departs from the IR: a pointer has the type that it points to; a declaration's immediate numbers its
 * variable, and a call's its function; `Convert` may keep the type; `If`, `Else` (value) and `Phi` (else value, then
 * value, condition) bracket the arms of a lazy operator; and `None` is a node that has been dropped.
 */
export class Tape {
  count = 1;
  /** Of constant expressions that have one. For a specialisation constant's, the default. */
  readonly values: (Value | undefined)[] = [undefined];
  private rows: Int32Array;
  private pool: Int32Array;
  private poolSize = 0;

  constructor(capacity: number) {
    this.rows = new Int32Array(Column.Size * capacity);
    this.pool = new Int32Array(2 * capacity);
  }

  add(op: Op, type: Type, operands: readonly Node[], immediate: number, firstToken: number, lastToken: number): Node {
    const at = Column.Size * this.count;
    if (at === this.rows.length) this.rows = doubled(this.rows);
    while (this.poolSize + operands.length > this.pool.length) this.pool = doubled(this.pool);
    const { rows, pool } = this;
    rows[at + Column.Op] = op;
    rows[at + Column.Type] = type;
    rows[at + Column.Immediate] = immediate;
    rows[at + Column.FirstToken] = firstToken;
    rows[at + Column.LastToken] = lastToken;
    rows[at + Column.Operands] = this.poolSize;
    rows[at + Column.OperandCount] = operands.length;
    for (let i = 0; i < operands.length; i++) pool[this.poolSize++] = operands[i];
    this.values.push(undefined);
    return this.count++;
  }

  op(node: Node): Op {
    return this.rows[Column.Size * node + Column.Op];
  }

  type(node: Node): Type {
    return this.rows[Column.Size * node + Column.Type];
  }

  immediate(node: Node): number {
    return this.rows[Column.Size * node + Column.Immediate];
  }

  precision(node: Node): Precision {
    return this.rows[Column.Size * node + Column.Precision];
  }

  phase(node: Node): Phase {
    return this.rows[Column.Size * node + Column.Phase];
  }

  firstToken(node: Node): number {
    return this.rows[Column.Size * node + Column.FirstToken];
  }

  lastToken(node: Node): number {
    return this.rows[Column.Size * node + Column.LastToken];
  }

  operandCount(node: Node): number {
    return this.rows[Column.Size * node + Column.OperandCount];
  }

  operand(node: Node, index = 0): Node {
    return this.pool[this.rows[Column.Size * node + Column.Operands] + index];
  }

  /** The value of a node that needs no code. */
  folded(node: Node): Value | undefined {
    return this.phase(node) === Phase.Const ? this.values[node] : undefined;
  }

  drop(node: Node): void {
    this.rows[Column.Size * node + Column.Op] = Op.None;
  }

  setOperand(node: Node, operand: Node): void {
    this.pool[this.rows[Column.Size * node + Column.Operands]] = operand;
  }

  setType(node: Node, type: Type): void {
    this.rows[Column.Size * node + Column.Type] = type;
  }

  setPrecision(node: Node, precision: Precision): Node {
    this.rows[Column.Size * node + Column.Precision] = precision;
    return node;
  }

  setPhase(node: Node, phase: Phase): void {
    this.rows[Column.Size * node + Column.Phase] = phase;
  }
}

/** What a name can stand for. */
export const enum Meaning {
  Variable,
  /** A member of a block that has no instance name. */
  Member,
  Struct,
  Block,
  Functions,
}

export type Entity =
  | Variable
  | { meaning: Meaning.Member; block: Variable; index: number }
  | { meaning: Meaning.Struct; type: Type }
  | { meaning: Meaning.Block }
  | { meaning: Meaning.Functions; overloads: Subroutine[] };

export class Variable {
  readonly meaning = Meaning.Variable;
  /** Its declaration on the tape. */
  node = NONE;
  access = Access.ReadWrite;
  attributes: Readonly<Attributes> = NO_ATTRIBUTES;
  /** What it is, if that forbids assigning to it. */
  readOnlyAs = '';
  /** A local or parameter that is never written needs no memory. */
  isWritten = false;
  /** Declared in one case of a switch, and used in another. */
  isHoisted = false;
  /** Of a global constant that follows from specialisation constants, the code that gives its value. */
  derivation: Run | undefined = undefined;
  /** The tape's length when it was last named, and the function that named it. */
  lastUse = NONE;
  lastUser: Subroutine | undefined = undefined;

  constructor(
    readonly name: string,
    public type: Type,
    readonly precision: Precision,
    readonly space = Space.Function,
  ) {}
}

/** What overload resolution needs. */
export interface Signature {
  result: Type;
  parameters: readonly { type: Type; direction: Access }[];
}

export interface Parameter {
  type: Type;
  /** What the callee does with the argument. */
  direction: Access;
  precision: Precision;
  isConst: boolean;
  /** 0 if it has no name. */
  token: number;
}

export class Subroutine implements Signature {
  body: Statement[] | undefined = undefined;
  variables: Variable[] = [];
  readonly globals: Variable[] = [];
  readonly calls: Node[] = [];

  constructor(
    readonly index: number,
    readonly name: string,
    public token: number,
    readonly result: Type,
    public precision: Precision,
    public parameters: Parameter[],
  ) {}
}

export const enum Form {
  Run,
  If,
  Loop,
  Switch,
}

/** The nodes from `from` up to `to`, which may end in a jump. As an expression, it has a `value`. */
export interface Run {
  form: Form.Run;
  from: Node;
  to: Node;
  value: Node;
}

export interface If {
  form: Form.If;
  /** An `else` has no condition. */
  clauses: { condition: Run | undefined; body: Statement[] }[];
}

export interface Loop {
  form: Form.Loop;
  condition: Run | undefined;
  body: Statement[];
  step: Run | undefined;
  testsLast: boolean;
  hasContinue: boolean;
}

export interface Case {
  labels: Node[];
  isDefault: boolean;
  body: Statement[];
  /** What a copy of it would cost, in tokens. */
  weight: number;
}

export interface Switch {
  form: Form.Switch;
  selector: Run;
  cases: Case[];
  hoisted: Variable[];
}

export type Statement = Run | If | Loop | Switch;
