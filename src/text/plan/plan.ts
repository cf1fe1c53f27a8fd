// Decides where each value is written: inside the expression that uses it, or on a line of its own, under a name.
// A value is evaluated at the statement in which it ends up, so that statement must not lie past its deadline.
import { has, Op, Trait } from '../../../assembly/shared/ops';
import { isScalar, Type } from '../../../assembly/shared/types';
import type { Module } from '../../ir/module';
import { NO_NODE, type NodeId } from '../../ir/node';
import { Columns } from './columns';
import { Conduct, Memory, Survey } from './survey';

export const enum Place {
  /** Written where it is used, if it is. */
  Inline,
  /** Written where it stands: a statement, a marker, or a value that gets a name. */
  Statement,
  /** A store that also declares its variable. */
  FirstStore,
}

/** Parsers limit how deep an expression nests; Tint's limit is 128 rules, and a call takes more than one. */
const DEEPEST = 40;
/** In operations. A person names an expression beyond the first; the source's name is worth a line from the second. */
const LONGEST_READABLE = 12;
const SHORTEST_NAMED = 3;
/** What binding a value costs compact text, in characters, besides one for each mention. */
const BINDING_LENGTH = 7;

/** What a language asks of a plan beyond names. */
export interface Demands {
  /** Marks the values that cannot have a name, and are written again at each use. */
  repeated: Uint8Array;
  /** Whether the text of an operation may leave this operand unevaluated. */
  isLazy(node: NodeId, operand: number): boolean;
}

export class Plan extends Survey {
  readonly place: Uint8Array;
  /** The last statement, or the end of the last loop, in which each value is evaluated. */
  readonly evaluatedBy: Int32Array;
  private readonly evaluations: Int32Array;
  private readonly entersLoop: Uint8Array;
  private readonly mayBeSkipped: Uint8Array;
  /** In operations, with the operands that are expected to be inline. */
  private readonly weight: Uint8Array;
  /** For a mere path, such as `a.b[1].xy`, its compact length; otherwise 0. */
  private readonly pathLength: Uint8Array;
  /** The earliest deadline among the values that would move with it. */
  private readonly limit: Int32Array;

  /** `named` marks the values that the language wants bound, whatever else holds. */
  constructor(
    module: Module,
    private readonly compact: boolean,
    private readonly named: Uint8Array,
    private readonly demands?: Demands,
  ) {
    super(module);
    const columns = new Columns(module.nodeCount, 3 * 4 + 6);
    this.place = columns.bytes();
    this.evaluatedBy = columns.words();
    this.evaluations = columns.words();
    this.entersLoop = columns.bytes();
    this.mayBeSkipped = columns.bytes();
    this.weight = columns.bytes();
    this.pathLength = columns.bytes();
    this.limit = columns.words();
    const depth = columns.bytes();
    for (let node = 1; node <= module.nodeCount; node++) {
      if (module.op(node) !== Op.Function) continue;
      const end = module.nextMarker(node);
      this.measure(node, end, depth);
      this.placeValues(node, end);
      node = end;
    }
  }

  isInline(node: NodeId): boolean {
    return this.place[node] === Place.Inline;
  }

  /** The first node from here on that is written where it stands. Every arm ends in one. */
  statementFrom(node: NodeId): NodeId {
    while (this.place[node] === Place.Inline) node++;
    return node;
  }

  /** The `If` of a phi, which stands for `&&` or `||`. */
  branchOf(phi: NodeId): NodeId {
    return this.module.nextMarker(phi - 1);
  }

  /** Whether the phi is `condition || other`. Otherwise it is `condition && other`. */
  isDisjunction(phi: NodeId): boolean {
    const { module } = this;
    const value = module.operand(phi - 2, 0);
    let beforeExit = phi - 3;
    while (has(module.op(beforeExit), Trait.Constant)) beforeExit--;
    return module.op(beforeExit) !== Op.Else || module.op(value) !== Op.Const || module.immediate(value) !== 0;
  }

  /** The `Exit` that carries the other operand. */
  exitOf(phi: NodeId): NodeId {
    return this.isDisjunction(phi) ? phi - 2 : this.module.nextMarker(this.branchOf(phi)) - 1;
  }

  /** Whether the phi is written as one expression. Otherwise it is a variable that its `If` sets. */
  isFolded(phi: NodeId): boolean {
    return this.place[phi - 1] === Place.Inline;
  }

  /** Whether any node of a value's expression passes the test, down to and including the names in it. */
  contains(value: NodeId, test: (node: NodeId) => boolean): boolean {
    const { module } = this;
    if (test(value)) return true;
    const op = module.op(value);
    if (this.place[value] !== Place.Inline || op === Op.Local || has(op, Trait.Constant | Trait.Declaration))
      return false;
    if (op !== Op.Phi) return module.operands(value).some((operand) => this.contains(operand, test));
    return [this.branchOf(value), this.exitOf(value)].some((node) => this.contains(module.operand(node, 0), test));
  }

  /** Whether nothing changes if the value's expression is left unevaluated. */
  isOptional(value: NodeId): boolean {
    return !this.contains(
      value,
      (node) => this.place[node] === Place.Inline && (this.conduct[node] & Conduct.Ordered) !== 0,
    );
  }

  /** Estimates each expression's size, and cuts those that would grow too large. */
  private measure(fn: NodeId, end: NodeId, depth: Uint8Array): void {
    const { module, uses, named, weight, pathLength, limit } = this;
    for (let node = fn + 1; node < end; node++) {
      if (uses[node] === 0) continue;
      const op = module.op(node);
      if (op === Op.Local || has(op, Trait.Constant | Trait.Declaration)) continue;
      let deepest = 0;
      let operations = 0;
      let earliest = this.deadline[node];
      for (let i = op === Op.Phi ? 2 : module.operandCount(node); i-- > 0; ) {
        const operand =
          op === Op.Phi ? module.operand(i ? this.exitOf(node) : this.branchOf(node), 0) : module.operand(node, i);
        if (depth[operand] === 0 || (uses[operand] > 1 && pathLength[operand] === 0 && !this.root[operand])) continue;
        deepest = Math.max(deepest, depth[operand]);
        operations += weight[operand];
        if (limit[operand] >= this.lastUser[operand] && op !== Op.Phi) earliest = Math.min(earliest, limit[operand]);
      }
      pathLength[node] = Math.min(this.lengthAsPath(node, op, depth), 255);
      weight[node] = Math.min(operations + (pathLength[node] ? 0 : 1), 255);
      limit[node] = earliest;
      const isTooLarge = deepest >= DEEPEST || (!this.compact && weight[node] > LONGEST_READABLE);
      if (isTooLarge && !this.root[node]) named[node] = 1;
      if (!named[node]) depth[node] = deepest + 1;
    }
  }

  private lengthAsPath(node: NodeId, op: Op, depth: Uint8Array): number {
    const { module } = this;
    let step = 2;
    if (op === Op.Load) {
      if (this.memoryAt(module.operand(node, 0)) === Memory.Shared) return 0;
      step = 0;
    } else if (op === Op.Swizzle) {
      step = 1 + module.types.countOf(module.type(node));
    } else if (op === Op.Element) {
      if (module.op(module.operand(node, 1)) !== Op.Const) return 0;
      step = 3;
    } else if (op !== Op.Member && op !== Op.Extract) {
      return 0;
    }
    const base = module.operand(node, 0);
    if (depth[base] > 0 && this.pathLength[base] > 0) return this.pathLength[base] + step;
    return depth[base] === 0 || (this.uses[base] > 1 && !this.root[base]) ? 1 + step : 0;
  }

  /** Backwards, so that a value's users have their places before it gets its own. */
  private placeValues(fn: NodeId, end: NodeId): void {
    const { module, place, evaluatedBy } = this;
    let nextStatement = end;
    let nextMarker = end;
    place[end] = Place.Statement;
    for (let node = end - 1; node > fn; node--) {
      const op = module.op(node);
      if (!this.isLive(node, op) || has(op, Trait.Constant | Trait.Declaration) || op === Op.Phi) continue;
      if (has(op, Trait.Marker)) nextMarker = node;
      if (has(op, Trait.Marker | Trait.Terminator) && this.servesPhi(node, op)) {
        if (op === Op.If) nextStatement = this.placePhi(node, nextStatement);
        else if (op === Op.Exit) this.evaluateOperands(node, node, 1, 0);
      } else if (op === Op.Local && this.isSetBeforeUse(node, nextMarker)) {
        place[this.firstUser[node]] = Place.FirstStore;
      } else if (op !== Op.Local && this.mayInline(node)) {
        this.evaluateOperands(node, evaluatedBy[node], this.evaluations[node], this.entersLoop[node]);
      } else {
        place[node] = Place.Statement;
        nextStatement = node;
        this.evaluateOperands(node, node, 1, 0);
      }
    }
  }

  private servesPhi(node: NodeId, op: Op): boolean {
    const { module } = this;
    if (op === Op.Exit) return module.operandCount(node) > 0;
    return (op === Op.If || op === Op.Else || op === Op.End) && module.op(module.endOf(node) + 1) === Op.Phi;
  }

  /** Only now that the arms are placed is it known whether they are one expression. Returns the next statement. */
  private placePhi(branch: NodeId, nextStatement: NodeId): NodeId {
    const { module, place } = this;
    const otherwise = module.nextMarker(branch);
    const end = module.nextMarker(otherwise);
    const phi = end + 1;
    if (nextStatement < end) {
      for (const node of [branch, otherwise - 1, otherwise, end - 1, end, phi]) place[node] = Place.Statement;
      this.evaluateOperands(branch, branch, 1, 0);
      return branch;
    }
    if (this.mayInline(phi)) {
      this.mayBeSkipped[branch] = this.mayBeSkipped[phi];
      this.evaluateOperands(branch, this.evaluatedBy[phi], 1, 0);
      return nextStatement;
    }
    place[phi] = Place.Statement;
    this.evaluateOperands(branch, branch, 1, 0);
    return phi;
  }

  private isSetBeforeUse(local: NodeId, nextMarker: NodeId): boolean {
    const { module } = this;
    const user = this.firstUser[local];
    return (
      user < nextMarker && module.op(user) === Op.Store && has(module.op(module.operand(local, 0)), Trait.Constant)
    );
  }

  private mayInline(node: NodeId): boolean {
    if (this.root[node] || this.demands?.repeated[node]) return true;
    if (this.mayBeSkipped[node] && this.conduct[node] & Conduct.Ordered) return false;
    const { module } = this;
    const evaluations = this.evaluations[node];
    if (evaluations === 0 || this.named[node] || module.type(node) === Type.Void) return false;
    const at = this.evaluatedBy[node];
    const length = this.pathLength[node];
    // Where moving it would carry an operand past its deadline, naming this value reads better than copying that one.
    if (at > (length ? this.deadline[node] : this.limit[node])) return false;
    if (evaluations === 1 && !this.entersLoop[node]) return this.compact || !this.deservesLine(node);
    if (length === 0 || (this.entersLoop[node] && this.readsBuffer(node))) return false;
    if (this.compact) return evaluations * (length - 1) <= length + BINDING_LENGTH;
    return length === 1 || (!module.name(node) && (length <= 5 || isScalar(module.type(node))));
  }

  private readsBuffer(node: NodeId): boolean {
    return this.module.op(node) === Op.Load && this.memoryAt(this.module.operand(node, 0)) === Memory.ReadOnly;
  }

  private deservesLine(node: NodeId): boolean {
    const { module } = this;
    if (this.weight[node] < SHORTEST_NAMED || !module.name(node)) return false;
    const user = module.op(this.lastUser[node]);
    return user !== Op.Store && user !== Op.Local && !has(user, Trait.Terminator);
  }

  private evaluateOperands(node: NodeId, at: NodeId, times: number, entersLoop: number): void {
    const { module, evaluatedBy, loop } = this;
    for (let i = module.operandCount(node); i-- > 0; ) {
      const operand = module.operand(node, i);
      // In a loop that it is not defined in, a value is needed until the loop ends.
      let outermost = NO_NODE;
      for (let around = loop[at]; around > operand; around = loop[around]) outermost = around;
      evaluatedBy[operand] = Math.max(evaluatedBy[operand], outermost ? module.endOf(outermost) : at);
      this.evaluations[operand] += times;
      this.entersLoop[operand] |= outermost ? 1 : entersLoop;
      if ((at !== node && this.mayBeSkipped[node]) || this.demands?.isLazy(node, i)) this.mayBeSkipped[operand] = 1;
    }
  }
}
