// Functions and their control flow: a block for each marker, except where a branch can go straight to its target.
import { Ending, has, Op, Trait } from '../../../assembly/shared/ops';
import { Spv, StorageClass } from '../../../assembly/shared/spirv-grammar';
import { Kind, Type } from '../../../assembly/shared/types';
import { type NodeId, spanStart } from '../../ir/node';
import type { Locator } from '../../text/lines';
import { STORAGE_CLASSES } from '../tables';
import { type Id, NO_CONTROL, Section } from './binary';
import { mentionBindings } from './globals';
import { writeInstruction } from './instructions';
import { declareLocal, isHandle } from './memory';
import { Root, type Writer } from './writer';

/** For `OpLine`. */
export interface SourceLines {
  file: Id;
  lines: Locator;
}

interface Construct {
  opener: NodeId;
  end: NodeId;
  /** The end that `break` goes to from inside it, and the loop that `continue` belongs to. */
  breakTo: NodeId;
  loop: NodeId;
}

export class FunctionWriter {
  /** By marker: its block, and for each edge to it so far the block that it leaves and the values that it carries. */
  private readonly labels: Int32Array;
  private readonly edges: [from: Id, values: Id[]][][] = [];
  /** By loop: where in the body each phi of its header waits for the back edge. */
  private readonly backEdgeSlots: number[][] = [];
  /** By opcode, the function that does nothing but end the invocation. */
  private readonly killers: Partial<Record<Spv, Id>> = {};
  private readonly open: Construct[] = [];
  private block: Id = 0;
  /** The loop whose header is the block in hand, until that block ends. */
  private heading: NodeId = 0;
  private line = 0;

  constructor(
    private readonly w: Writer,
    private readonly source?: SourceLines,
  ) {
    this.labels = new Int32Array(w.module.nodeCount + 1);
  }

  write(fn: NodeId, entryPoints: NodeId[]): void {
    const { w } = this;
    const { module, binary } = w;
    const end = module.endOf(fn);
    w.fn = fn;
    w.variables = new Section();
    w.body = new Section();
    w.usedVariables[fn] = new Set();
    const heading = new Section();
    let node = this.writeHeading(fn, heading);
    this.block = binary.newId();
    this.line = 0;
    heading.add(Spv.Label, [this.block]);
    while (node < end) node = this.writeNode(node) + 1;
    if (!w.options.dropUnusedBindings) for (const entryPoint of entryPoints) mentionBindings(w, entryPoint);
    w.body.add(Spv.FunctionEnd, []);
    binary.code.push(heading, w.variables, w.body);
  }

  /** Returns the first node of the body. */
  private writeHeading(fn: NodeId, heading: Section): NodeId {
    const { w } = this;
    const { module, binary, types } = w;
    const params: [type: Id, id: Id][] = [];
    for (let param = fn + 1; module.op(param) === Op.Param; param++) {
      const id = binary.newId();
      const info = module.types.get(module.type(param));
      const storage =
        info.kind === Kind.Pointer
          ? STORAGE_CLASSES[info.space]
          : isHandle(w, param)
            ? StorageClass.UniformConstant
            : undefined;
      const type = types.of(module.type(param));
      params.push([storage === StorageClass.UniformConstant ? types.pointer(storage, type) : type, id]);
      if (storage === undefined) w.ids[param] = id;
      else w.roots[param] = new Root(id, storage);
      w.name(id, param);
    }
    const result = types.of(module.type(fn));
    const signature = binary.intern(Spv.TypeFunction, 0, [result, ...params.map(([type]) => type)]);
    w.ids[fn] = binary.newId();
    w.name(w.ids[fn], fn);
    heading.add(Spv.Function, [result, w.ids[fn], NO_CONTROL, signature]);
    for (const param of params) heading.add(Spv.FunctionParameter, param);
    return fn + 1 + params.length;
  }

  /** Returns the last node that it has dealt with. */
  private writeNode(node: NodeId): NodeId {
    const { w } = this;
    const op = w.module.op(node);
    if (op === Op.If) return this.beginIf(node);
    if (has(op, Trait.Marker)) return this.writeMarker(node, op);
    if (op === Op.Terminate) return this.kill(node);
    if (has(op, Trait.Terminator)) this.terminate(node, op);
    else if (op === Op.Local) declareLocal(w, node, Boolean(this.open.at(-1)?.loop));
    else if (op !== Op.Phi) {
      this.noteLine(node);
      writeInstruction(w, node);
    }
    return node;
  }

  private noteLine(node: NodeId): void {
    const { w, source } = this;
    if (!source || w.module.span(node) === 0) return;
    const { line, column } = source.lines.span(spanStart(w.module.span(node)), 0);
    if (line !== this.line && line > 0) w.body.add(Spv.Line, [source.file, line, column]);
    this.line = line;
  }

  private labelOf(marker: NodeId): Id {
    this.labels[marker] ||= this.w.binary.newId();
    return this.labels[marker];
  }

  private startBlock(label: Id): void {
    this.w.body.add(Spv.Label, [label]);
    this.block = label;
    this.line = 0;
  }

  private enter(opener: NodeId): NodeId {
    const { module } = this.w;
    const end = module.endOf(opener);
    const { breakTo = 0, loop = 0 } = this.open.at(-1) ?? {};
    const op = module.op(opener);
    this.open.push({ opener, end, breakTo: op === Op.If ? breakTo : end, loop: op === Op.Loop ? opener : loop });
    return end;
  }

  private targetOf(jump: NodeId): NodeId {
    const { module } = this.w;
    const { end, breakTo, loop } = this.open[this.open.length - 1];
    const op = module.op(jump);
    return op === Op.Exit ? end : op === Op.Break ? breakTo : op === Op.Continue ? module.nextMarker(loop) : loop;
  }

  /** Records the edge that a jump makes from the block in hand, and gives the label that it goes to. */
  private follow(jump: NodeId): Id {
    const target = this.targetOf(jump);
    const values = this.w.operands(jump);
    if (this.w.module.op(jump) === Op.Repeat) this.closeLoop(target, values);
    else {
      this.edges[target] ??= [];
      this.edges[target].push([this.block, values]);
    }
    return this.labelOf(target);
  }

  private closeLoop(loop: NodeId, values: Id[]): void {
    const { words } = this.w.body;
    for (const [i, slot] of this.backEdgeSlots[loop].entries())
      [words[slot], words[slot + 1]] = [values[i], this.block];
  }

  /** Ends the block with a branch, which may be a loop header's own. */
  private branch(op: Spv, operands: number[]): void {
    const { w, heading } = this;
    if (heading)
      w.body.add(Spv.LoopMerge, [
        this.labelOf(w.module.endOf(heading)),
        this.labelOf(w.module.nextMarker(heading)),
        NO_CONTROL,
      ]);
    this.heading = 0;
    w.body.add(op, operands);
  }

  /** A loop's header can head nothing else, nor return. */
  private leaveHeader(): void {
    if (!this.heading) return;
    const label = this.w.binary.newId();
    this.branch(Spv.Branch, [label]);
    this.startBlock(label);
  }

  private terminate(node: NodeId, op: Op): void {
    const { w } = this;
    if (has(op, Trait.Jump)) this.branch(Spv.Branch, [this.follow(node)]);
    else {
      this.leaveHeader();
      w.body.add(w.module.operandCount(node) > 0 ? Spv.ReturnValue : Spv.Return, w.operands(node));
    }
  }

  /** Returns the last node that it has dealt with, since nothing after it in its arm can run. */
  private kill(node: NodeId): NodeId {
    const { w } = this;
    const { module, binary } = w;
    const op = module.immediate(node) === Ending.Loose ? Spv.Kill : Spv.TerminateInvocation;
    if (op === Spv.TerminateInvocation) binary.requireExtension('SPV_KHR_terminate_invocation', 6);
    this.noteLine(node);
    // A continuing part has to reach its back edge, so there the invocation ends in a function of its own.
    if (this.open.some(({ opener }) => module.op(opener) === Op.Loop && module.nextMarker(opener) < node)) {
      this.killers[op] ??= this.defineKiller(op);
      w.value(Spv.FunctionCall, Type.Void, this.killers[op]);
      return node;
    }
    this.leaveHeader();
    w.body.add(op, []);
    return this.lastOfArm(node);
  }

  private defineKiller(op: Spv): Id {
    const { binary, types } = this.w;
    const [id, result, code] = [binary.newId(), types.of(Type.Void), new Section()];
    code.define(Spv.Function, result, id, [NO_CONTROL, binary.intern(Spv.TypeFunction, 0, [result])]);
    code.add(Spv.Label, [binary.newId()]);
    code.add(op, []);
    code.add(Spv.FunctionEnd, []);
    binary.code.push(code);
    return id;
  }

  private lastOfArm(node: NodeId): NodeId {
    const { module } = this.w;
    while (!has(module.op(node), Trait.Terminator))
      node = has(module.op(node + 1), Trait.Opens) ? module.endOf(node + 1) : node + 1;
    return node;
  }

  private beginIf(node: NodeId): NodeId {
    const { w } = this;
    const { module } = w;
    const end = this.enter(node);
    const otherwise = module.nextMarker(node);
    const loneJump = (arm: NodeId): Op =>
      has(module.op(arm + 1), Trait.Jump) && module.op(arm + 1) !== Op.Loop ? module.op(arm + 1) : Op.None;
    const [onTrue, onFalse] = [loneJump(node), loneJump(otherwise)];
    if (onTrue !== Op.None && onFalse !== Op.None && (onTrue === Op.Exit) !== (onFalse === Op.Exit)) {
      // A conditional break or continue needs no selection around it.
      this.branch(Spv.BranchConditional, [w.operand(node, 0), this.follow(node + 1), this.follow(otherwise + 1)]);
      return end - 1;
    }
    this.leaveHeader();
    const skipsElse = onFalse === Op.Exit;
    const skipsThen = onTrue === Op.Exit && !skipsElse;
    const targets = [
      skipsThen ? this.follow(node + 1) : this.labelOf(node),
      skipsElse ? this.follow(otherwise + 1) : this.labelOf(otherwise),
    ];
    w.body.add(Spv.SelectionMerge, [this.labelOf(end), NO_CONTROL]);
    w.body.add(Spv.BranchConditional, [w.operand(node, 0), ...targets]);
    if (skipsThen) return node + 1;
    this.startBlock(targets[0]);
    return node;
  }

  private writeMarker(marker: NodeId, op: Op): NodeId {
    if (op === Op.Switch) this.beginSwitch(marker);
    else if (op === Op.Loop) this.beginLoop(marker);
    else if (op === Op.Else && this.labels[marker] === 0) return marker + 1;
    else {
      if (op === Op.End) this.open.pop();
      this.startBlock(this.labelOf(marker));
      if ((op === Op.End || op === Op.Continuing) && !this.edges[marker]) return this.writeUnreached(marker, op);
      this.writePhis(marker);
    }
    return marker;
  }

  private writeUnreached(marker: NodeId, op: Op): NodeId {
    const { w } = this;
    if (op === Op.Continuing) {
      // Even a loop that never repeats needs its back edge.
      const { loop } = this.open[this.open.length - 1];
      this.closeLoop(loop, w.operands(loop));
      this.branch(Spv.Branch, [this.labelOf(loop)]);
    } else w.body.add(Spv.Unreachable, []);
    return this.lastOfArm(marker);
  }

  private beginSwitch(node: NodeId): void {
    const { w } = this;
    const { module } = w;
    this.leaveHeader();
    const end = this.enter(node);
    const operands = [w.operand(node, 0), 0];
    for (let arm = node + 1; arm !== end; arm = module.nextMarker(arm)) {
      if (module.op(arm) === Op.Default) operands[1] = this.labelOf(arm);
      else for (const selector of module.operands(arm)) operands.push(module.immediate(selector), this.labelOf(arm));
    }
    w.body.add(Spv.SelectionMerge, [this.labelOf(end), NO_CONTROL]);
    w.body.add(Spv.Switch, operands);
  }

  private beginLoop(loop: NodeId): void {
    const { w, block } = this;
    this.enter(loop);
    this.branch(Spv.Branch, [this.labelOf(loop)]);
    this.startBlock(this.labelOf(loop));
    this.backEdgeSlots[loop] = w.operands(loop).map((initial, i) => {
      this.writePhi(loop + 1 + i, [initial, block, 0, 0]);
      return w.body.words.length - 2;
    });
    this.heading = loop;
  }

  private writePhis(marker: NodeId): void {
    const { w } = this;
    const edges = this.edges[marker];
    for (let phi = marker + 1, i = 0; w.module.op(phi) === Op.Phi; phi++, i++) {
      // The one block before it dominates this one, so its value needs no phi.
      if (edges.length === 1) w.ids[phi] = edges[0][1][i];
      else
        this.writePhi(
          phi,
          edges.flatMap(([from, values]) => [values[i], from]),
        );
    }
  }

  private writePhi(phi: NodeId, operands: number[]): void {
    const { w } = this;
    w.ids[phi] = w.typed(Spv.Phi, w.types.of(w.module.type(phi)), operands);
    w.name(w.ids[phi], phi);
  }
}
