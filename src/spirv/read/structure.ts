// Arranges a function's blocks as a tree of constructs, by their merge instructions.

import { MAX_CONSTRUCT_DEPTH } from '../../../assembly/shared/limits';
import { Spv } from '../../../assembly/shared/spirv-grammar';
import type { Binary, Id } from './binary';
import type { Block, Outline, Routine } from './outline';

export const enum Form {
  /** The instructions of a block, without its terminator. */
  Code,
  If,
  Switch,
  Loop,
  /** Statements that a jump may leave for what follows them. */
  Group,
  Jump,
  /** A terminator that is no branch. */
  Leave,
}

export const enum Role {
  Group,
  Switch,
  Loop,
  /** A loop's body, which a jump to the continue target leaves. */
  Body,
}

/** Code that a branch to `end` leaves. */
export interface Scope {
  role: Role;
  outer: Scope | undefined;
  end: Id;
  isReached: boolean;
  /** Where each jump to its end stands. Running off the end of a group is no jump. */
  jumps: Scope[];
  isContinuing?: boolean;
  /** For a case, the labels of all those of its switch. The first that it branches to becomes its end. */
  siblings?: Set<Id>;
}

export interface Case {
  selectors: number[];
  isDefault: boolean;
  body: Statement[];
}

export interface Loop {
  form: Form.Loop;
  scope: Scope;
  bodyScope: Scope;
  body: Statement[];
  continuing: Statement[];
}

/** `at` is the offset of the branch. Each chain of a switch is a run of cases that fall through to the next. */
export type Statement =
  | { form: Form.Code; label: Id; block: Block }
  | { form: Form.If; at: number; onTrue: Statement[]; onFalse: Statement[] }
  | { form: Form.Switch; at: number; scope: Scope; chains: Case[][] }
  | Loop
  | { form: Form.Group; scope: Scope; body: Statement[] }
  | { form: Form.Jump; from: Scope; to: Scope }
  | { form: Form.Leave; at: number };

export class Structurer {
  private readonly isPlaced: Uint8Array;
  private routine: Routine | undefined = undefined;
  private nesting = 0;

  constructor(
    private readonly binary: Binary,
    private readonly outline: Outline,
  ) {
    this.isPlaced = new Uint8Array(binary.bound);
  }

  structure(routine: Routine): Statement[] {
    this.routine = routine;
    return this.walk(routine.entry, scopeIn(undefined, Role.Group, 0));
  }

  /** The scope that a branch to the label leaves, if it leaves one. */
  private exitOf(label: Id, scope: Scope): Scope | undefined {
    for (let each: Scope | undefined = scope; each; each = each.outer) {
      if (each.end === 0 && each.siblings?.has(label)) each.end = label;
      if (each.end === label) return each;
    }
    return undefined;
  }

  private jump(from: Scope, to: Scope): Statement[] {
    const b: Binary = this.binary;
    to.isReached = true;
    if (to === from && to.role === Role.Group) return [];
    for (let each = from; each !== to; each = each.outer as Scope) {
      const isBackEdgeBlock = each === from && each.outer === to;
      b.demand(each.isContinuing ? isBackEdgeBlock : each.role !== Role.Loop, 'a branch leaves a loop out of turn');
    }
    to.jumps.push(from);
    return [{ form: Form.Jump, from, to }];
  }

  /** From a label until control leaves the scope. With `isEntered`, the label is no exit, and a loop there is open. */
  private walk(first: Id, scope: Scope, isEntered = false, isInLoop = false): Statement[] {
    const b: Binary = this.binary;
    if (this.nesting++ > MAX_CONSTRUCT_DEPTH) b.fail('limit', `constructs nest more than ${MAX_CONSTRUCT_DEPTH} deep`);
    const statements: Statement[] = [];
    for (let label = first, isFirst = true; label !== 0; isFirst = false) {
      const exit = isFirst && isEntered ? undefined : this.exitOf(label, scope);
      if (exit) {
        statements.push(...this.jump(scope, exit));
        break;
      }
      const block = this.outline.blocks[label];
      b.demand(block?.owner === this.routine, 'a branch names no block of its function');
      b.demand(!this.isPlaced[label], 'the control flow is not structured');
      if (block.merge) b.seek(block.merge);
      const merge = block.merge && b.id(1);
      const isLoop = merge !== 0 && b.op === Spv.LoopMerge;
      if (isLoop && !(isFirst && isInLoop)) label = this.loop(label, merge, b.id(2), scope, statements);
      else {
        this.isPlaced[label] = 1;
        statements.push({ form: Form.Code, label, block });
        b.seek(block.terminator);
        label = merge && !isLoop ? this.selection(merge, scope, statements) : this.branch(scope, statements);
      }
    }
    this.nesting--;
    return statements;
  }

  // Each of the rest appends to `statements`, and gives the label that control goes on to, or 0.

  private loop(header: Id, merge: Id, target: Id, outer: Scope, statements: Statement[]): Id {
    const scope = scopeIn(outer, Role.Loop, merge);
    const bodyScope = scopeIn(scope, Role.Body, target);
    const body = this.walk(header, bodyScope, true, true);
    const continuing: Statement[] = [];
    if (bodyScope.isReached && target !== header) {
      const group = { ...scopeIn(scope, Role.Group, header), isContinuing: true };
      continuing.push({ form: Form.Group, scope: group, body: this.walk(target, group) });
    }
    statements.push({ form: Form.Loop, scope, bodyScope, body, continuing });
    return scope.isReached ? merge : 0;
  }

  private selection(merge: Id, outer: Scope, statements: Statement[]): Id {
    const b: Binary = this.binary;
    const { at, op } = b;
    b.demand(op === Spv.Switch || op === Spv.BranchConditional, 'a selection has no conditional branch');
    const scope = scopeIn(outer, op === Spv.Switch ? Role.Switch : Role.Group, merge);
    if (op === Spv.Switch) statements.push({ form: Form.Switch, at, scope, chains: this.chains(scope) });
    else statements.push({ form: Form.Group, scope, body: this.fork(scope) });
    return scope.isReached ? merge : 0;
  }

  private fork(scope: Scope): Statement[] {
    const { binary: b } = this;
    const [at, onTrue, onFalse] = [b.at, b.id(2), b.id(3)];
    if (onTrue === onFalse) return this.walk(onTrue, scope);
    return [{ form: Form.If, at, onTrue: this.walk(onTrue, scope), onFalse: this.walk(onFalse, scope) }];
  }

  private branch(scope: Scope, statements: Statement[]): Id {
    const b: Binary = this.binary;
    const { at, op } = b;
    if (op === Spv.Branch) return b.id(1);
    b.demand(op !== Spv.Switch, 'a switch has no merge block');
    if (op !== Spv.BranchConditional) {
      statements.push({ form: Form.Leave, at });
      return 0;
    }
    const labels = [b.id(2), b.id(3)];
    if (labels[0] === labels[1]) return labels[0];
    // A side that jumps away lets the other go on without nesting.
    const exits = labels.map((label) => this.exitOf(label, scope));
    const isAway = (exit?: Scope): boolean => exit !== undefined && exit !== scope;
    let side = exits.findIndex(isAway);
    if (side < 0 && scope.role === Role.Body) side = exits.indexOf(scope);
    if (side < 0) {
      statements.push(...this.fork(scope));
      return 0;
    }
    b.demand(!scope.isContinuing || exits[1 - side] === scope, 'a branch leaves a loop out of turn');
    const jump = this.jump(scope, exits[side] as Scope);
    statements.push({ form: Form.If, at, onTrue: side === 0 ? jump : [], onFalse: side === 0 ? [] : jump });
    return labels[1 - side];
  }

  private chains(scope: Scope): Case[][] {
    const b: Binary = this.binary;
    const cases = new Map<Id, Case>();
    const seen = new Set<number>();
    const caseAt = (label: Id): Case => {
      if (!cases.has(label)) cases.set(label, { selectors: [], isDefault: false, body: [] });
      return cases.get(label) as Case;
    };
    for (let i = 3; i < b.length; i += 2) {
      b.demand(!seen.has(b.word(i)), 'a switch has a selector twice');
      seen.add(b.word(i));
      caseAt(b.id(i + 1)).selectors.push(b.word(i));
    }
    caseAt(b.id(2)).isDefault = true;

    const siblings = new Set([...cases.keys()].filter((label) => !this.exitOf(label, scope)));
    const successors = new Map<Id, Id>();
    for (const [label, each] of cases) {
      const group = { ...scopeIn(scope, Role.Group, 0), siblings };
      each.body = [{ form: Form.Group, scope: group, body: this.walk(label, group, siblings.has(label)) }];
      if (group.end) successors.set(label, group.end);
    }
    const entered = new Set(successors.values());
    b.demand(entered.size === successors.size, 'two cases fall through to one');
    const chains: Case[][] = [];
    for (const head of cases.keys()) {
      if (entered.has(head)) continue;
      const chain: Case[] = [];
      for (let label: Id | undefined = head; label; label = successors.get(label)) chain.push(caseAt(label));
      chains.push(chain);
    }
    b.demand(chains.flat().length === cases.size, 'cases fall through in a circle');
    return chains;
  }
}

function scopeIn(outer: Scope | undefined, role: Role, end: Id): Scope {
  return { role, outer, end, isReached: false, jumps: [] };
}
