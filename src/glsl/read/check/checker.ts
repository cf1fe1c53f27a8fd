// The state of the one pass that parses and checks: GLSL declares each name before its use, and cannot be parsed
// without knowing which names are types.

import { Stage } from '../../../../assembly/shared/attributes';
import { MAX_OPERATIONS } from '../../../../assembly/shared/limits';
import { has, Op, Trait } from '../../../../assembly/shared/ops';
import { Space, scalarOf, Type } from '../../../../assembly/shared/types';
import { evaluate } from '../../../constants/evaluate';
import { ConstantFault, type Value } from '../../../constants/value';
import { mapped } from '../../../ir/lists';
import { packSpan } from '../../../ir/node';
import type { CheckOptions } from '../../../text/source-options';
import type { Dialect } from '../../dialect';
import type { Literal } from '../literals';
import type { Preprocessor } from '../preprocess/preprocessor';
import { type Loop, NONE, type Node, Phase, Precision, Subroutine, Tape, type Variable } from '../program';
import { Cursor } from './cursor';
import type { Layouts } from './qualifiers';
import { Scopes } from './scopes';
import { Types } from './types';

const NO_OPERANDS: readonly Node[] = [];

/** Where a statement stands in its function. */
export interface Surroundings {
  loop: Loop | undefined;
  mayBreak: boolean;
  /** Inside a loop that only its own jumps may end. */
  isUncounted: boolean;
}

export class Checker extends Cursor {
  readonly dialect: Dialect;
  readonly stage: Stage;
  /** 100, 300, or 450 for all of Vulkan's versions. */
  readonly version: number;
  readonly tape: Tape;
  readonly types = new Types(this);
  readonly scopes: Scopes;
  /** By symbol. */
  readonly literals: (Literal | undefined)[];

  readonly variables: Variable[] = [];
  readonly globals: Variable[] = [];
  /** The initialisers of globals, which run before `main`. */
  readonly prologue = new Subroutine(0, '', 0, Type.Void, Precision.None, []);
  readonly functions = [this.prologue];
  /** What declarations such as `layout(std140) uniform;` have said, by storage qualifier. */
  readonly defaultLayouts: Layouts[] = [];
  /** For each dimension, a constant or an override. */
  readonly workgroupSize: Node[] = [];
  readonly overrides: Variable[] = [];
  readonly isAllInvariant: boolean;
  isExact = false;

  current = this.prologue;
  /** Where on the tape the last function ended. */
  prologueFrom: Node = 1;
  surroundings: Surroundings = { loop: undefined, mayBreak: false, isUncounted: false };
  hasReturn = false;
  switchCount = 0;

  constructor(
    preprocessor: Preprocessor,
    readonly options: CheckOptions,
  ) {
    super(preprocessor);
    this.dialect = preprocessor.dialect;
    this.stage = this.dialect.stage;
    this.version = preprocessor.generation;
    this.isAllInvariant = preprocessor.isAllInvariant;
    this.tape = new Tape(this.tokens.count - (this.tokens.count >> 2) + 64);
    this.scopes = new Scopes(this);
    this.literals = new Array(this.names.length).fill(undefined);
  }

  get isWebGl(): boolean {
    return this.version <= 300;
  }

  needVersion(version: number, what: string): void {
    if (this.version >= version) return;
    this.error('wrong-version', `${what} needs #version ${version === 300 ? '300 es' : '310 es'} or later`);
  }

  needExtension(name: string, what: string): void {
    if (this.dialect.extensions.includes(name)) return;
    this.error('missing-extension', `${what} needs an extension`, { help: `add '#extension ${name} : enable'` });
  }

  needFragment(what: string): void {
    if (this.stage !== Stage.Fragment) this.error('wrong-stage', `${what} is only for fragment shaders`);
  }

  /** Makes what follows, be it an error or a node, point at a node. */
  pointAt(node: Node): this {
    this.from = this.tape.firstToken(node);
    this.until = this.tape.lastToken(node);
    return this;
  }

  /** As the IR packs it. */
  spanBetween(firstToken: number, lastToken: number): number {
    const start = this.sources.startOf(this.tokens.start(firstToken));
    return packSpan(start, Math.max(start, this.sources.endOf(this.tokens.end(lastToken))));
  }

  typeName(node: Node): string {
    return this.types.nameOf(this.tape.type(node));
  }

  /** Adds a node with the precision and phase that its operands give it, and folds it if it can. */
  add(op: Op, type: Type, operands = NO_OPERANDS, immediate = 0): Node {
    const { tape } = this;
    if (tape.count > MAX_OPERATIONS) this.fail('limit', `the shader comes to over ${MAX_OPERATIONS} operations`);
    const node = tape.add(op, type, operands, immediate, this.from, this.until);
    const isPure = has(op, Trait.Pure | Trait.Constant) || op === Op.Load || op === Op.Phi;
    let phase = isPure ? Phase.Const : Phase.Runtime;
    let precision = Precision.None;
    let hasValues = isPure;
    for (let i = 0; i < operands.length; i++) {
      const operand = operands[i];
      phase = Math.max(phase, tape.phase(operand));
      if (scalarOf(tape.type(operand)) !== Type.Bool) precision = Math.max(precision, tape.precision(operand));
      if (tape.values[operand] === undefined) hasValues = false;
    }
    tape.setPhase(node, phase);
    tape.setPrecision(node, precision);
    if (hasValues && operands.length > 0) tape.values[node] = this.fold(op, type, operands, immediate);
    return node;
  }

  constant(type: Type, value: Value): Node {
    const node = this.add(Op.Const, type);
    this.tape.values[node] = value;
    return node;
  }

  /** Puts a variable's declaration on the tape. */
  define(variable: Variable, op: Op, initial = NONE): Variable {
    variable.node = this.add(op, variable.type, initial ? [initial] : NO_OPERANDS, this.variables.push(variable) - 1);
    this.tape.setPrecision(variable.node, variable.precision);
    if (op === Op.Global || op === Op.Override) this.globals.push(variable);
    return variable;
  }

  /** Notes a use of a variable, and gives its declaration. */
  use(variable: Variable): Node {
    if (variable.space !== Space.Function && variable.lastUser !== this.current) this.current.globals.push(variable);
    variable.lastUser = this.current;
    variable.lastUse = this.tape.count;
    return variable.node;
  }

  load(pointer: Node): Node {
    return this.add(Op.Load, this.tape.type(pointer), [pointer]);
  }

  /** What has no finite value, such as `1.0 / 0.0`, is still a constant expression, and is left for run time. */
  private fold(op: Op, type: Type, operands: readonly Node[], immediate: number): Value | undefined {
    const values = mapped(operands, (operand) => this.tape.values[operand] as Value);
    const types = mapped(operands, (operand) => this.tape.type(operand));
    if (op === Op.Load || (op === Op.Convert && type === types[0])) return values[0];
    if (op === Op.Phi) return values[values[2] as number];
    if (op === Op.Index || has(op, Trait.Access)) return undefined;
    try {
      if (op !== Op.ShiftLeft) return evaluate(op, type, types, values, immediate);
      // Bits that are shifted out are no fault in GLSL.
      const powers = evaluate(op, types[1], [types[1], types[1]], [1, values[1]]);
      return evaluate(Op.Mul, type, [type, type], [values[0], powers]);
    } catch (thrown) {
      if (thrown instanceof ConstantFault) return undefined;
      throw thrown;
    }
  }
}
