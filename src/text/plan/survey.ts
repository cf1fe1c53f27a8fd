// What a text writer has to know before it moves anything: who uses each value, and how long its evaluation may be
// put off. Two sweeps over the module.
import { has, Op, Trait } from '../../../assembly/shared/ops';
import { EntryOperand } from '../../../assembly/shared/stream';
import { Access, Kind, Space } from '../../../assembly/shared/types';
import type { Module } from '../../ir/module';
import { NO_NODE, type NodeId } from '../../ir/node';
import { Columns } from './columns';

/** What evaluating a node does, apart from using variables that only its own function sees. */
export const enum Conduct {
  None = 0,
  Reads = 1 << 0,
  Writes = 1 << 1,
  Converges = 1 << 2,
  Ordered = Writes | Converges,
}

/** The memory that a variable, parameter or texture stands for. */
export const enum Memory {
  ReadOnly,
  /** A local whose address no call gets. */
  Own,
  /** Calls may change it, but other invocations cannot. */
  Private,
  /** Another name may stand for it, or another invocation change it. */
  Shared,
}

const NEVER: NodeId = 2 ** 30 - 1;

/** In a sweep backwards, the nearest node that does each thing. "Outside" is any memory that is not `Own`. */
class Ahead {
  store = NEVER;
  outsideAccess = NEVER;
  outsideWrite = NEVER;
  /** An outside write other than a store to a `Private` variable. */
  sharedWrite = NEVER;
  /** An outside write other than a store. */
  effect = NEVER;
  marker = NEVER;

  /** `storeTo` is by root. */
  constructor(readonly storeTo: Int32Array) {
    storeTo.fill(NEVER);
  }
}

export class Survey {
  /** How many operands of live nodes name each node. */
  readonly uses: Int32Array;
  readonly firstUser: Int32Array;
  readonly lastUser: Int32Array;
  /** For a pointer or handle, the variable or parameter that it comes from. */
  readonly root: Int32Array;
  /** By root. */
  readonly memory: Uint8Array;
  /** A function's is that of calling it, and a phi's that of its arms. */
  readonly conduct: Uint8Array;
  /** The innermost loop around each node, or that it closes. */
  readonly loop: Int32Array;
  /** The last node at which a value can be evaluated with the same result and the same effect. */
  readonly deadline: Int32Array;
  /** By function: the globals and functions that it names. */
  readonly references: NodeId[][] = [];

  constructor(readonly module: Module) {
    const columns = new Columns(module.nodeCount, 7 * 4 + 2);
    this.uses = columns.words();
    this.firstUser = columns.words();
    this.lastUser = columns.words();
    this.root = columns.words();
    this.memory = columns.bytes();
    this.conduct = columns.bytes();
    this.loop = columns.words();
    this.deadline = columns.words();
    this.findConduct();
    this.findUsesAndDeadlines(new Ahead(columns.words()));
  }

  isLive(node: NodeId, op: Op): boolean {
    return this.uses[node] > 0 || has(op, Trait.Effect | Trait.Marker | Trait.Terminator | Trait.Declaration);
  }

  memoryAt(pointer: NodeId): Memory {
    return this.memory[this.root[pointer]];
  }

  private findConduct(): void {
    const { module, root, memory, conduct } = this;
    let fn = NO_NODE;
    let loop = NO_NODE;
    let lastOrdered = NO_NODE;
    for (let node = 1; node <= module.nodeCount; node++) {
      const op = module.op(node);
      this.loop[node] = loop;
      if (has(op, Trait.Access)) root[node] = root[module.operand(node, 0)];
      if (has(op, Trait.Pure | Trait.Constant)) continue;
      switch (op) {
        case Op.Global:
        case Op.Param:
        case Op.Local:
          root[node] = node;
          memory[node] = op === Op.Local ? Memory.Own : this.memoryOf(node);
          break;
        case Op.Function:
          fn = node;
          break;
        case Op.Loop:
          loop = node;
          break;
        case Op.End:
          if (module.nextMarker(node) === loop) loop = this.loop[loop];
          break;
        case Op.Phi:
          if (lastOrdered > module.nextMarker(node - 1)) conduct[node] = Conduct.Ordered;
          break;
        case Op.Call:
          conduct[node] = conduct[module.operand(node, 0)];
          for (let i = module.operandCount(node) - 1; i > 0; i--) {
            const variable = root[module.operand(node, i)];
            if (memory[variable] === Memory.Own) memory[variable] = Memory.Private;
          }
          break;
        default:
          conduct[node] = this.conductOf(node, op);
      }
      conduct[fn] |= conduct[node];
      if (conduct[node] & Conduct.Ordered) lastOrdered = node;
    }
  }

  private memoryOf(declaration: NodeId): Memory {
    const type = this.module.types.get(this.module.type(declaration));
    if (type.kind !== Kind.Pointer && type.kind !== Kind.Texture) return Memory.ReadOnly;
    if (type.access === Access.Read) return Memory.ReadOnly;
    const isPrivate = type.kind === Kind.Pointer && (type.space === Space.Private || type.space === Space.Output);
    return isPrivate && this.module.op(declaration) === Op.Global ? Memory.Private : Memory.Shared;
  }

  private conductOf(node: NodeId, op: Op): Conduct {
    const isSeenOutside =
      has(op, Trait.Reads | Trait.Writes) && this.memoryAt(this.module.operand(node, 0)) > Memory.Own;
    if (op === Op.Store) return isSeenOutside ? Conduct.Writes : Conduct.None;
    if (has(op, Trait.Effect)) return Conduct.Writes;
    if (has(op, Trait.Convergent)) return Conduct.Converges;
    return isSeenOutside ? Conduct.Reads : Conduct.None;
  }

  private findUsesAndDeadlines(ahead: Ahead): void {
    const { module, root, memory } = this;
    let references: NodeId[] = [];
    for (let node = module.nodeCount; node > 0; node--) {
      const op = module.op(node);
      if (!this.isLive(node, op)) continue;
      this.countUses(node, op, references);
      this.deadline[node] = NEVER;
      if (has(op, Trait.Pure | Trait.Constant)) continue;

      const target = has(op, Trait.Reads | Trait.Writes) ? root[module.operand(node, 0)] : NO_NODE;
      let conduct: Conduct = this.conduct[node];
      // A later call may be the first to take a local's address, so the sweep forwards could not know this.
      if (memory[target] === Memory.Private) conduct |= op === Op.Store ? Conduct.Writes : Conduct.Reads;
      this.deadline[node] = this.deadlineOf(op, conduct, target, ahead);

      if (op === Op.Store) ahead.store = ahead.storeTo[target] = node;
      if (conduct) ahead.outsideAccess = node;
      if (conduct & Conduct.Writes && op !== Op.Phi) {
        ahead.outsideWrite = node;
        if (memory[target] !== Memory.Private) ahead.sharedWrite = node;
        if (op !== Op.Store) ahead.effect = node;
      }
      if (has(op, Trait.Marker)) ahead.marker = node;
      if (op === Op.Function) {
        this.references[node] = references;
        references = [];
      }
    }
  }

  private deadlineOf(op: Op, conduct: Conduct, target: NodeId, ahead: Ahead): NodeId {
    // What a phi's arms read moves with it, unseen.
    let deadline = op === Op.Phi ? Math.min(ahead.store, ahead.outsideWrite) : NEVER;
    if (conduct & Conduct.Converges) deadline = Math.min(deadline, ahead.effect, ahead.marker);
    if (conduct & Conduct.Writes) return Math.min(deadline, ahead.outsideAccess, ahead.marker);
    if (this.memory[target] === Memory.Own) return ahead.storeTo[target];
    if (!(conduct & Conduct.Reads)) return deadline;
    // A call or a parameter may reach any private variable.
    if (op === Op.Call || this.module.op(target) === Op.Param) return Math.min(deadline, ahead.outsideWrite);
    return Math.min(ahead.storeTo[target], ahead.sharedWrite);
  }

  private countUses(node: NodeId, op: Op, references: NodeId[]): void {
    const { module, uses } = this;
    const isEntryPoint = op === Op.EntryPoint;
    const count = isEntryPoint ? EntryOperand.FirstGlobal : module.operandCount(node);
    for (let i = isEntryPoint ? EntryOperand.SizeX : 0; i < count; i++) {
      const operand = module.operand(node, i);
      if (uses[operand]++ === 0) this.lastUser[operand] = node;
      this.firstUser[operand] = node;
      const isReference = op === Op.Call && i === 0;
      if (isReference || (this.root[operand] === operand && module.op(operand) === Op.Global)) references.push(operand);
    }
  }
}
