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
    const columns = new Columns(module.nodeCount, 6 * 4 + 2);
    this.uses = columns.words();
    this.firstUser = columns.words();
    this.lastUser = columns.words();
    this.root = columns.words();
    this.memory = columns.bytes();
    this.conduct = columns.bytes();
    this.loop = columns.words();
    this.deadline = columns.words();
    this.findConduct();
    this.findUsesAndDeadlines();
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
    const isPrivate = type.kind === Kind.Pointer && type.space === Space.Private;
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

  private findUsesAndDeadlines(): void {
    const { module, deadline, root, memory } = this;
    const never = module.nodeCount + 1;
    const nextStoreTo = new Int32Array(never).fill(never);
    // The nearest node ahead that does each thing. "Outside" is any memory but `Own`.
    let [store, outsideWrite, sharedWrite, effect, outsideAccess, marker] = new Array<NodeId>(6).fill(never);
    let references: NodeId[] = [];
    for (let node = module.nodeCount; node > 0; node--) {
      const op = module.op(node);
      if (!this.isLive(node, op)) continue;
      this.countUses(node, op, references);
      deadline[node] = never;
      if (has(op, Trait.Pure | Trait.Constant)) continue;

      // A call further on may be the first to take a local's address, so this is only known now.
      const target = has(op, Trait.Reads | Trait.Writes) ? root[module.operand(node, 0)] : NO_NODE;
      let conduct: Conduct = this.conduct[node];
      if (memory[target] === Memory.Private) conduct |= op === Op.Store ? Conduct.Writes : Conduct.Reads;

      if (conduct & Conduct.Writes) deadline[node] = Math.min(outsideAccess, marker);
      else if (memory[target] === Memory.Private) deadline[node] = Math.min(nextStoreTo[target], sharedWrite);
      else if (memory[target] === Memory.Own) deadline[node] = nextStoreTo[target];
      else if (conduct & Conduct.Reads)
        deadline[node] = op === Op.Call ? outsideWrite : this.nextWriteTo(target, sharedWrite, outsideWrite);
      if (conduct & Conduct.Converges) deadline[node] = Math.min(deadline[node], effect, marker);
      if (op === Op.Phi) deadline[node] = Math.min(deadline[node], store, outsideWrite);

      if (op === Op.Store) store = nextStoreTo[target] = node;
      if (conduct) outsideAccess = node;
      if (conduct & Conduct.Writes && op !== Op.Phi) {
        outsideWrite = node;
        if (memory[target] !== Memory.Private) sharedWrite = node;
        if (op !== Op.Store) effect = node;
      }
      if (has(op, Trait.Marker)) marker = node;
      if (op === Op.Function) {
        this.references[node] = references;
        references = [];
      }
    }
  }

  /** A parameter may point to a private variable, which a global of another space cannot. */
  private nextWriteTo(target: NodeId, sharedWrite: NodeId, outsideWrite: NodeId): NodeId {
    return this.module.op(target) === Op.Param ? outsideWrite : sharedWrite;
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
