// GLSL has no way to state the precision of an operation: it is that of the most precise operand, and a literal has
// none. Once variables have become values, that may no longer be the precision that the IR records. Holding an operand
// in a variable puts it right, and also keeps an operation on constants, which might fail to compile, at run time.
import { has, Op, Trait } from '../../../assembly/shared/ops';
import { Flag } from '../../../assembly/shared/stream';
import { Access, isFloat, Kind, Space, scalarOf, Type } from '../../../assembly/shared/types';
import { everyScalar } from '../../ir/constants';
import type { Module } from '../../ir/module';
import { NO_NODE, type NodeId } from '../../ir/node';
import { Rewriter } from '../rewriter';

export const enum Precision {
  /** Of a bool, a struct or a literal. */
  None,
  Low,
  Medium,
  High,
}

const FLAGS = [Flag.None, Flag.Lowp, Flag.Mediump, Flag.None];

export function precisionIn(flags: Flag = Flag.None): Precision {
  if (flags & Flag.Lowp) return Precision.Low;
  return flags & Flag.Mediump ? Precision.Medium : Precision.High;
}

function takesPrecision(module: Module, type: Type): boolean {
  if (type < Type.FirstInTable) return scalarOf(type) > Type.Bool;
  const { kind } = module.types.get(type);
  return kind !== Kind.Struct && takesPrecision(module, module.types.elementOf(type));
}

/** Whether the operation is done at the precision of its operands. */
function computes(module: Module, node: NodeId, op: Op): boolean {
  if (!has(op, Trait.Calculates) || has(op, Trait.Packing)) return false;
  const from = module.type(module.operand(node, 0));
  if (op === Op.Bitcast) return !isFloat(from) && !isFloat(module.type(node));
  return scalarOf(from) !== Type.Bool && (scalarOf(module.type(node)) !== Type.Bool || has(op, Trait.Comparison));
}

/** How many leading operands have a say in the precision of the result. */
function operandsThatCount(module: Module, node: NodeId, op: Op): number {
  if (op === Op.Select) return 2;
  const takesFirst = !isOperation(op) || op === Op.Index || op === Op.ShiftLeft || op === Op.ShiftRight;
  return takesFirst || has(op, Trait.Texture) ? 1 : module.operandCount(node);
}

function highestOperand(module: Module, node: NodeId, op: Op, precisions: Uint8Array): Precision {
  let highest = Precision.None;
  for (let i = operandsThatCount(module, node, op); i-- > 0; ) {
    highest = Math.max(highest, precisions[module.operand(node, i)]);
  }
  return highest;
}

/** The precision that GLSL gives a node's text, from those of the nodes before it. */
function derive(module: Module, node: NodeId, op: Op, precisions: Uint8Array): Precision {
  const type = module.type(node);
  if (!takesPrecision(module, type)) return Precision.None;
  // A constant array is declared.
  if (has(op, Trait.Constant)) return type < Type.FirstInTable ? Precision.None : Precision.High;
  if (has(op, Trait.Declaration) || op === Op.Local) return precisionIn(module.flags(node));
  if (op === Op.Member || op === Op.Extract) {
    const base = module.type(module.operand(node, 0));
    const whole = module.types.get(op === Op.Member ? module.types.elementOf(base) : base);
    if (whole.kind === Kind.Struct) return precisionIn(whole.members[module.immediate(node)].attributes.precision);
  }
  if (op === Op.Unpack2x16float) return Precision.Medium;
  const isAlwaysHigh =
    op === Op.TextureDimensions ||
    op === Op.TextureNumLayers ||
    has(op, Trait.Packing) ||
    (op === Op.Bitcast && !computes(module, node, op));
  return isAlwaysHigh ? Precision.High : highestOperand(module, node, op, precisions);
}

/** By node, the precision that its text has. */
export function writtenPrecisions(module: Module): Uint8Array {
  const precisions = new Uint8Array(module.nodeCount + 1);
  for (let node = 1; node <= module.nodeCount; node++)
    precisions[node] = derive(module, node, module.op(node), precisions);
  return precisions;
}

/** `exempt` marks the values that cannot be held in a variable. */
export function keepPrecision(module: Module, exempt: Uint8Array | undefined): Module {
  return new PrecisionKeeper(module, exempt).run();
}

class PrecisionKeeper {
  private readonly precisions: Uint8Array;
  /** The precision at which a value is held for all its users, as the variable that the source gave it was. */
  private readonly raised: Uint8Array;
  /** By value and precision: the last copy made for one user, which others can share until the next marker. */
  private readonly copies: Int32Array;
  private lastMarker = NO_NODE;
  private functionEnd = NO_NODE;

  constructor(
    private readonly module: Module,
    private readonly exempt: Uint8Array | undefined,
  ) {
    this.precisions = new Uint8Array(module.nodeCount + 1);
    this.raised = new Uint8Array(module.nodeCount + 1);
    this.copies = new Int32Array(4 * (module.nodeCount + 1));
  }

  run(): Module {
    const { module, raised } = this;
    let isKept = true;
    for (let node = 1; node <= module.nodeCount; node++) {
      const wanted = this.visit(node);
      if (!wanted) continue;
      isKept = false;
      let source = this.operandToRaise(node, wanted);
      if (!source) continue;
      while (module.op(source) === Op.Extract || module.op(source) === Op.Swizzle) source = module.operand(source, 0);
      const isResult = isOperation(module.op(source)) || module.op(source) === Op.Call;
      if (isResult && module.type(source) < Type.FirstInTable && !this.exempt?.[source]) {
        raised[source] = Math.max(raised[source], wanted);
      }
    }
    if (isKept) return module;
    this.functionEnd = NO_NODE;
    const rewriter = new Rewriter(module);
    return rewriter.run((node) => this.rewrite(rewriter, node));
  }

  /** Notes the precision that the node will have. Returns it, if the operands do not give it. */
  private visit(node: NodeId): Precision {
    const { module, precisions } = this;
    const op = module.op(node);
    if (op === Op.Function) this.functionEnd = module.nextMarker(node);
    precisions[node] = derive(module, node, op, precisions);
    if (!isOperation(op) || node > this.functionEnd || this.exempt?.[node]) return Precision.None;
    const wanted = precisionIn(module.flags(node));
    const isWrong = computes(module, node, op)
      ? highestOperand(module, node, op, precisions) !== wanted
      : precisions[node] && precisions[node] < wanted && this.narrowsLiteral(node, op);
    if (isWrong && !has(op, Trait.Comparison)) precisions[node] = wanted;
    return isWrong ? wanted : Precision.None;
  }

  /** In `vec2(x, 1e6)`, the literal takes the precision of `x`. */
  private narrowsLiteral(node: NodeId, op: Op): boolean {
    const { module } = this;
    if (op !== Op.Construct && op !== Op.Select) return false;
    const fitsAnywhere = (value: number): boolean => Math.abs(value) < 2 && Number.isInteger(value * 256);
    return module
      .operands(node)
      .slice(0, operandsThatCount(module, node, op))
      .some((part) => !this.precisions[part] && !everyScalar(module, part, fitsAnywhere));
  }

  /** None if one is precise enough already. A constant is the last choice. */
  private operandToRaise(node: NodeId, wanted: Precision): NodeId {
    const { module } = this;
    const op = module.op(node);
    if (highestOperand(module, node, op, this.precisions) >= wanted) return NO_NODE;
    const operands = module.operands(node).slice(0, operandsThatCount(module, node, op));
    return operands.find((operand) => !has(module.op(operand), Trait.Constant)) ?? operands[0];
  }

  private rewrite(rewriter: Rewriter, node: NodeId): NodeId | undefined {
    const { module, precisions, raised } = this;
    const op = module.op(node);
    const wanted = this.visit(node);
    if (has(op, Trait.Marker)) {
      const marker = rewriter.copy(node);
      this.lastMarker = marker;
      return marker;
    }
    if (!wanted && !raised[node]) return undefined;
    const operands = rewriter.operands(node);
    const toRaise = wanted && this.operandToRaise(node, wanted);
    for (let i = wanted ? operandsThatCount(module, node, op) : 0; i-- > 0; ) {
      const operand = module.operand(node, i);
      if (operand !== toRaise && precisions[operand] <= wanted) continue;
      const slot = 4 * operand + wanted;
      if (this.copies[slot] < this.lastMarker) this.copies[slot] = this.hold(rewriter, operand, operands[i], wanted);
      operands[i] = this.copies[slot];
    }
    const copy = rewriter.copy(node, undefined, operands);
    if (raised[node] <= precisions[node] || node > this.functionEnd) return copy;
    precisions[node] = raised[node];
    return this.hold(rewriter, node, copy, raised[node]);
  }

  private hold({ out }: Rewriter, node: NodeId, copy: NodeId, precision: Precision): NodeId {
    const { flags } = out;
    out.flags = FLAGS[precision];
    const local = out.unary(Op.Local, out.types.pointer(out.type(copy), Space.Function, Access.ReadWrite), copy);
    const load = out.load(out.name(local, this.module.name(node)));
    out.flags = flags;
    return load;
  }
}

const isOperation = (op: Op): boolean =>
  has(op, Trait.Shuffle | Trait.Calculates | Trait.ByComponent | Trait.Texture) || op === Op.Index;
