// Emits a function from its tree. Phis, and values that are used outside their arm, pass through variables. A jump
// that the IR lacks sets a flag and breaks, and the flag is tested after each construct on its way.

import { MAX_PARAMETERS } from '../../../assembly/shared/limits';
import { Ending, Op } from '../../../assembly/shared/ops';
import { Spv, StorageClass } from '../../../assembly/shared/spirv-grammar';
import { Access, Space, Type } from '../../../assembly/shared/types';
import type { Emitter } from '../../ir/emitter';
import { NO_NODE, type NodeId } from '../../ir/node';
import type { Binary, Id } from './binary';
import { accessOf, spaceOf } from './globals';
import { readInstruction } from './instructions';
import { store } from './memory';
import { type Block, type Routine, rowOf } from './outline';
import type { Reader } from './reader';
import { type Case, Form, type Loop, Role, type Scope, type Statement } from './structure';
import { Sort } from './types';

/** A construct that `Break` leaves. */
interface Breakable {
  scope: Scope;
  flag: NodeId;
  /** The outer constructs that jumps from inside are on their way out of. */
  passing: Set<Breakable>;
  /** For a loop, the last node before its first `Continue`. */
  firstContinue: NodeId;
}

export class FunctionReader {
  private readonly out: Emitter;
  /** By block, what it passes to the phis of its successors. */
  private readonly phiInputs: [phi: Id, value: Id][][] = [];
  private readonly open: Breakable[] = [];
  private result = Type.Void;
  /** The loop whose continuing part is in hand. */
  private continuing: Scope | undefined = undefined;

  constructor(private readonly r: Reader) {
    this.out = r.out;
  }

  /** `initialised` are the variables to store at its top. */
  read(routine: Routine, body: Statement[], initialised: [variable: Id, value: Id][]): void {
    const { r, out } = this;
    r.seek(routine.at);
    const { type, sort } = r.types.get(r.binary.id(1));
    this.result = sort === Sort.Other ? type : r.resultType();
    if (routine.params.length > MAX_PARAMETERS) r.binary.fail('limit', 'a function has too many parameters');
    const node = out.beginFunction(r.nameOf(r.claim(routine.id)) || 'function', this.result);
    r.fn = routine.id;
    r.firstArm = r.visibleUpTo.length;
    r.globals = new Set();
    this.inArm(() => {
      const params = routine.params.map((at) => this.param(at));
      this.declareVariables(routine);
      r.spend(initialised.length);
      for (const [variable, value] of initialised) store(r, variable, r.value(value));
      this.statements(body);
      if (out.reachable) this.returnAnything();
      r.signatures[routine.id] = { node, params, globals: r.globals };
    });
    out.end();
    r.fn = 0;
  }

  private param(at: number): Id {
    const r: Reader = this.r;
    const { binary: b, out } = r;
    r.seek(at);
    const id = b.id(2);
    const entry = r.types.get(b.id(1));
    const declare = (type: Type): NodeId => out.declare(Op.Param, type, r.nameOf(id));
    out.flags = r.flagsOf(id);
    if (entry.sort === Sort.Data) {
      r.define(declare(entry.type));
      return id;
    }
    const held = entry.storage === StorageClass.UniformConstant ? entry.parts[0] : entry;
    const space = spaceOf(entry.storage);
    if (held.sort !== Sort.Handle && (space < Space.Function || space > Space.Workgroup))
      b.unsupported('a parameter of this type');
    const type =
      held.sort === Sort.Handle
        ? r.types.withAccess(held.type, r.foresight.access[id] ?? accessOf(r.decorationsOf(id)))
        : out.types.pointer(r.types.data(entry.parts[0].id), space, Access.ReadWrite);
    r.references[r.claim(id)] = { root: declare(type), path: [] };
    return id;
  }

  private declareVariables({ id, phis }: Routine): void {
    const { r, out } = this;
    const { binary: b } = r;
    for (const at of phis) {
      r.seek(at);
      if (r.phiVariables[b.id(2)]) b.fail('malformed', `%${b.id(2)} is defined twice`);
      r.phiVariables[b.id(2)] = out.name(r.local(r.resultType()), r.nameOf(b.id(2)));
      for (let i = 3; i < b.length; i += 2) {
        if (r.outline.blocks[b.id(i + 1)]?.owner.id !== id) b.fail('malformed', 'a phi names no block of its function');
        rowOf(this.phiInputs, b.id(i + 1)).push([b.id(2), b.id(i)]);
      }
    }
    for (const [value, type] of r.foresight.escaping[id] ?? []) r.escapeVariables[value] = r.local(r.types.data(type));
  }

  private inArm(emit: () => void): void {
    const { r } = this;
    const outer = r.arm;
    const arm = r.visibleUpTo.push(Number.POSITIVE_INFINITY) - 1;
    r.arm = arm;
    emit();
    r.visibleUpTo[arm] = NO_NODE;
    r.arm = outer;
  }

  private when(condition: NodeId, onTrue: () => void, onFalse?: () => void): void {
    this.out.beginIf(condition);
    this.inArm(onTrue);
    this.out.beginElse();
    if (onFalse) this.inArm(onFalse);
    this.out.end();
  }

  private statements(statements: Statement[]): void {
    for (const statement of statements) if (this.out.reachable) this.statement(statement);
  }

  private statement(statement: Statement): void {
    const { r } = this;
    switch (statement.form) {
      case Form.Code:
        this.code(statement.label, statement.block);
        return;
      case Form.If:
        r.seek(statement.at);
        this.when(
          r.operand(1, Type.Bool),
          () => this.statements(statement.onTrue),
          () => this.statements(statement.onFalse),
        );
        return;
      case Form.Switch:
        r.seek(statement.at);
        this.switchOn(r.integer(r.binary.id(1)), statement.scope, statement.chains);
        return;
      case Form.Loop:
        this.loop(statement);
        return;
      case Form.Group: {
        const { scope, body } = statement;
        if (!isBreakable(scope)) {
          this.statements(body);
          return;
        }
        this.switchOn(r.out.constant(Type.I32, 0), scope, [[{ selectors: [], isDefault: true, body }]]);
        return;
      }
      case Form.Jump:
        this.jump(statement.to);
        return;
      case Form.Leave:
        this.leave(statement.at);
        return;
    }
  }

  private code(label: Id, { start, merge, terminator }: Block): void {
    const { r, out } = this;
    for (let at = start; at < terminator; ) {
      const isMerge = at === merge;
      at = r.seek(at);
      if (!isMerge) readInstruction(r);
    }
    // Only a phi's own block loads its variable, so it does no harm to store it on the way to another.
    r.seek(terminator);
    for (const [phi, value] of this.phiInputs[label] ?? []) {
      const variable = r.phiVariables[phi];
      out.store(variable, r.fit(r.value(value), out.pointee(variable)));
    }
  }

  private leave(at: number): void {
    const r: Reader = this.r;
    const b: Binary = r.binary;
    r.seek(at);
    if (this.continuing && b.op === Spv.Unreachable) return;
    b.demand(!this.continuing, 'a branch leaves a loop out of turn');
    if (b.op === Spv.Kill || b.op === Spv.TerminateInvocation)
      r.out.emit(Op.Terminate, Type.Void, [], b.op === Spv.Kill ? Ending.Loose : Ending.Strict);
    r.expect(b.op !== Spv.Return || this.result === Type.Void);
    if (b.op === Spv.ReturnValue) r.out.jump(Op.Return, [r.operand(1, this.result)]);
    else this.returnAnything();
  }

  private returnAnything(): void {
    this.out.jump(Op.Return, this.result === Type.Void ? [] : [this.out.undef(this.result)]);
  }

  private jump(to: Scope): void {
    const { out, open } = this;
    const scope = to.role === Role.Body ? to.outer : to;
    const target = open.findLast((each) => each.scope === scope) as Breakable;
    if (to.role === Role.Body) {
      target.firstContinue ||= out.lastNode;
      out.jump(Op.Continue);
    } else if (to === this.continuing) out.store(target.flag, out.constant(Type.Bool, 1));
    else {
      if (target !== open.at(-1)) out.store(target.flag, out.constant(Type.Bool, 1));
      this.breakTowards(target);
    }
  }

  private breakTowards(target: Breakable): void {
    const innermost = this.open[this.open.length - 1];
    if (innermost !== target) innermost.passing.add(target);
    this.out.jump(Op.Break);
  }

  /** Emits a loop or switch, with the flag that it needs before it and the tests of others' flags after it. */
  private breakable(scope: Scope, needsFlag: boolean, emit: (construct: Breakable) => void): void {
    const { r, out } = this;
    const isLeftFromAfar = needsFlag || scope.jumps.some((from) => breakableAround(from) !== scope);
    const flag = isLeftFromAfar ? out.name(r.local(Type.Bool, out.zero(Type.Bool)), 'done') : NO_NODE;
    const construct = { scope, flag, passing: new Set<Breakable>(), firstContinue: NO_NODE };
    this.open.push(construct);
    emit(construct);
    out.end();
    this.open.pop();
    for (const target of construct.passing) this.when(out.load(target.flag), () => this.breakTowards(target));
  }

  private switchOn(selector: NodeId, scope: Scope, chains: Case[][]): void {
    const { out } = this;
    this.breakable(scope, false, () => {
      out.beginSwitch(selector);
      for (const chain of chains) {
        const selectors = chain.flatMap((each) => each.selectors);
        out.beginCase(
          selectors.map((value) => out.constant(out.type(selector), value)),
          chain.some(({ isDefault }) => isDefault),
        );
        this.inArm(() => this.chain(selector, chain));
      }
    });
  }

  /** Each case of a chain runs if the selector names it or one before it. */
  private chain(selector: NodeId, chain: Case[]): void {
    const { out } = this;
    const isAmong = (selectors: number[], initial: NodeId): NodeId =>
      selectors.reduce(
        (found, value) =>
          out.apply(Op.Or, found, out.apply(Op.Equal, selector, out.constant(out.type(selector), value))),
        initial,
      );
    let runs = out.zero(Type.Bool);
    for (const [i, { selectors, isDefault, body }] of chain.slice(0, -1).entries()) {
      const later = isDefault ? chain.slice(i + 1).flatMap((each) => each.selectors) : [];
      runs = isDefault ? out.apply(Op.Not, isAmong(later, out.zero(Type.Bool))) : isAmong(selectors, runs);
      this.when(runs, () => this.statements(body));
    }
    this.statements(chain[chain.length - 1].body);
  }

  private loop({ scope, bodyScope, body, continuing }: Loop): void {
    const { r, out } = this;
    const last = body.at(-1);
    const endsInContinuing = scope.jumps.some((from) => from.isContinuing);
    const runsOn = bodyScope.jumps.length === 1 && last?.form === Form.Jump && last.to === bodyScope;
    const testsAtTop = endsInContinuing && !runsOn;
    this.breakable(scope, testsAtTop, (construct) => {
      out.beginLoop();
      this.inArm(() => {
        if (testsAtTop) this.when(out.load(construct.flag), () => out.jump(Op.Break));
        // The IR's continuing part cannot end the loop, but the end of the body can.
        if (endsInContinuing && runsOn) return this.statements([...body.slice(0, -1), ...continuing]);
        this.statements(body);
        construct.firstContinue ||= out.lastNode;
        out.beginContinuing();
        r.visibleUpTo[r.arm] = construct.firstContinue;
        const outer = this.continuing;
        this.continuing = scope;
        this.inArm(() => this.statements(continuing));
        this.continuing = outer;
      });
    });
  }
}

const isBreakable = ({ role, jumps }: Scope): boolean => (role === Role.Group ? jumps.length > 0 : role !== Role.Body);

function breakableAround(scope: Scope): Scope | undefined {
  let each: Scope | undefined = scope;
  while (each && !isBreakable(each)) each = each.outer;
  return each;
}
