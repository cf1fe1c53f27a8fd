// The checker's state. What it learns about a node lies in columns indexed by the node, which the later phases read.
import type { Stage } from '../../../../assembly/shared/attributes';
import { MAX_ANALYSIS_STEPS } from '../../../../assembly/shared/limits';
import type { Op } from '../../../../assembly/shared/ops';
import { Flag } from '../../../../assembly/shared/stream';
import { Access, type Space, type Type } from '../../../../assembly/shared/types';
import type { Value } from '../../../constants/value';
import { type Attributes, NO_ATTRIBUTES } from '../../../ir/attributes';
import type { Details } from '../../../text/reporter';
import type { Code, WgslReporter } from '../codes';
import { NONE, type Node, type Tree } from '../parse/tree';
import type { Predeclared } from './predeclared';
import { WgslTypes } from './types';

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

/** When an expression's value is settled. */
export const enum Phase {
  Const,
  Override,
  Runtime,
}

export const enum Mark {
  /** On a pointer parameter: the `Access` that its function makes through it. */
  Accesses = 3,
  /** A reference that stands for the value in it. */
  Loaded = 1 << 2,
  /** A reference or pointer to less than a whole variable. */
  Partial = 1 << 3,
  /** Between the operands of a `&&` or `||`, whose constant left side settles it. */
  Skips = 1 << 4,
  /** An assignment's target, or a pointer that is passed to a function. */
  Changed = 1 << 5,
  /** A swizzle of several components, whose base is a reference or pointer. */
  ReadsBase = 1 << 6,
}

/** The ways in which control may leave a statement. */
export const enum Behavior {
  Next = 1 << 0,
  Break = 1 << 1,
  Continue = 1 << 2,
  Return = 1 << 3,
}

/** Why a call has to be in uniform control flow. The first two rules can be filtered. */
export const enum Rule {
  Derivative,
  Subgroup,
  Barrier,
}

/** A reference's address space and access mode, in one byte. */
export const viewOf = (space: Space, access: Access): number => (space << 2) | access;
export const spaceOf = (view: number): Space => view >> 2;
export const accessOf = (view: number): Access => view & Access.ReadWrite;

export interface Options {
  /** Values for overrides, each under its name or its decimal `@id`. */
  overrides?: Readonly<Record<string, number | boolean>>;
  /** Leaves the other entry points out. */
  entryPoint?: string;
}

/** A declaration at module scope. */
export class Declaration {
  /** The declarations that it names, each once. */
  readonly uses: Declaration[] = [];
  /** For the traversal in progress. */
  visit = 0;
  /** For a function, those of its result. */
  attributes = NO_ATTRIBUTES;
  /** Errors that arise only in a pipeline that uses it. */
  readonly pipelineErrors: { node: Node; code: Code; message: string }[] = [];

  // The rest is about functions.
  stage: Stage | undefined = undefined;
  /** A bit for each `Rule` that a call in its own body has to obey. */
  rules = 0;
  readonly parameters: { node: Node; attributes: Readonly<Attributes> }[] = [];
  /** By `Stage`, the first thing in its own body that the stage does not allow. */
  readonly barredBy: Node[] = [NONE, NONE, NONE];
  /** What its own body does to module-scope variables: each a reference, then an `Access`. */
  readonly accesses: number[] = [];
  /** By variable, what it does with its callees included. Filled on demand. */
  deepAccesses: Access[] | undefined = undefined;

  constructor(
    readonly node: Node,
    readonly earliest: Node,
    /** Its place in the source. */
    readonly index: number,
  ) {}
}

export interface EntryPoint {
  declaration: Declaration;
  /** Up to three expressions. */
  workgroupSize: Node[];
  subgroupSize: Node;
  /** Everything that it statically uses, itself included. */
  reach: Declaration[];
}

export class Checker {
  readonly table = new WgslTypes();
  readonly extensions = new Set<string>();
  /** In source order. */
  readonly declarations: Declaration[] = [];
  /** Each after all that it uses. */
  readonly ordered: Declaration[] = [];
  readonly entryPoints: EntryPoint[] = [];
  /** By the type of a struct that the source declares. */
  readonly fieldsByStruct: Node[][] = [];
  /** By symbol. */
  readonly predeclared: (Predeclared | undefined)[];

  readonly types: Int32Array;
  /** The variable or parameter that a reference or pointer leads into, or that a texture or sampler comes from. */
  readonly roots: Int32Array;
  /** A member's number, a swizzle's lanes, a collective call's filter, a statement's behavior. */
  readonly details: Int32Array;
  /** For a module-scope declaration, one more than its index. */
  readonly ordinals: Int32Array;
  /** What an operator, constructor, builtin call or compound assignment does. `None` passes its operand on. */
  readonly ops: Uint16Array;
  readonly roles: Uint8Array;
  readonly phases: Uint8Array;
  readonly views: Uint8Array;
  readonly marks: Uint8Array;
  /** Of each const-expression, and of each override-expression whose overrides have values. */
  readonly values: (Value | undefined)[];

  /** The declaration that is being checked. */
  current = new Declaration(NONE, NONE, 0);
  /** By `Phase`, the `ShortCircuit` past which evaluation has stopped, so that errors in values do not count. */
  readonly unevaluatedFrom: Node[] = [NONE, NONE];
  /** By `Rule`, the filter in force. */
  filters: readonly Flag[] = [Flag.None, Flag.None];
  visit = 0;
  private steps = 0;

  constructor(
    readonly tree: Tree,
    readonly reporter: WgslReporter,
    readonly options: Options,
    /** Whether overrides that `options` leaves out take their defaults for good, as when a pipeline is created. */
    readonly isPipeline: boolean,
  ) {
    const { count } = tree;
    const buffer = new ArrayBuffer(22 * count);
    this.types = new Int32Array(buffer, 0, count);
    this.roots = new Int32Array(buffer, 4 * count, count);
    this.details = new Int32Array(buffer, 8 * count, count);
    this.ordinals = new Int32Array(buffer, 12 * count, count);
    this.ops = new Uint16Array(buffer, 16 * count, count);
    this.roles = new Uint8Array(buffer, 18 * count, count);
    this.phases = new Uint8Array(buffer, 19 * count, count);
    this.views = new Uint8Array(buffer, 20 * count, count);
    this.marks = new Uint8Array(buffer, 21 * count, count);
    this.values = new Array(count).fill(undefined);
    this.predeclared = new Array(tree.names.length);
  }

  declarationAt(node: Node): Declaration {
    return this.declarations[this.ordinals[node] - 1];
  }

  setValue(node: Node, type: Type, phase: Phase, op: Op): void {
    this.roles[node] = Role.Value;
    this.types[node] = type;
    this.phases[node] = phase;
    this.ops[node] = op;
  }

  /** Makes a use say what its declaration says, or a declaration what its initialiser says. */
  copyFacts(node: Node, from: Node): void {
    this.roles[node] = this.roles[from];
    this.types[node] = this.types[from];
    this.phases[node] = this.phases[from];
    this.views[node] = this.views[from];
    this.roots[node] = this.roots[from];
    this.marks[node] = this.marks[from] & Mark.Partial;
    this.values[node] = this.values[from];
  }

  typeName(node: Node): string {
    return this.table.spell(this.types[node]);
  }

  /** The node's text in quotes, cut short where it is long. */
  quote(node: Node): string {
    const text = this.tree.text(node);
    return `'${text.length > 60 ? `${text.slice(0, 57)}...` : text}'`.replace(/\s+/g, ' ');
  }

  related(node: Node, message: string): NonNullable<Details['related']>[number] {
    return { span: this.reporter.lines.span(this.tree.starts[node], this.tree.ends[node]), message };
  }

  error(node: Node, code: Code, message: string, details?: Details): void {
    this.reporter.report('error', code, this.tree.starts[node], this.tree.ends[node], message, details);
  }

  /** Reports an error and abandons the statement or declaration. */
  fail(node: Node, code: Code, message: string, details?: Details): never {
    return this.reporter.fail(code, this.tree.starts[node], this.tree.ends[node], message, details);
  }

  /** An error in a value, which counts where it is evaluated: now, or in a pipeline that uses this declaration. */
  refuseValue(node: Node, phase: Phase, code: Code, message: string): void {
    if (this.unevaluatedFrom[Phase.Const] !== NONE || this.unevaluatedFrom[phase] !== NONE) return;
    if (phase === Phase.Const) this.fail(node, code, message);
    this.current.pipelineErrors.push({ node, code, message });
  }

  requireExtension(node: Node, extension: string): void {
    if (this.extensions.has(extension)) return;
    this.error(node, 'missing-extension', `${this.quote(node)} needs the extension '${extension}'`, {
      help: `start the shader with 'enable ${extension};'`,
    });
    // Once is enough.
    this.extensions.add(extension);
  }

  /** Accounts for work that is not linear in the size of the source. */
  spend(steps: number): void {
    this.steps += steps;
    if (this.steps <= MAX_ANALYSIS_STEPS) return;
    const { starts, ends } = this.tree;
    this.reporter.stop(
      'limit',
      starts[this.current.node],
      ends[this.current.node],
      'the shader is too complex to analyse',
    );
  }
}
