// A store, in the shortest form that says the same: `x += y`, `i++`, `v.w = y`.
import { has, Op, Trait } from '../../../assembly/shared/ops';
import { isInteger, isScalar, isVector, scalarOf, Type } from '../../../assembly/shared/types';
import { type NodeId, swizzleLane } from '../../ir/node';
import { Memory } from '../../text/plan/survey';
import { Typing } from './constants';
import type { ExpressionWriter } from './expressions';
import { OPERATORS, type Operator, Precedence } from './operators';

const NONE = -1;

export function writeAssignment(writer: ExpressionWriter, store: NodeId): void {
  const { module, out } = writer;
  const pointer = module.operand(store, 0);
  let value = module.operand(store, 1);
  writer.reference(pointer);

  let holdsTarget = (node: NodeId): boolean => isLoadOf(writer, node, pointer);
  const change = soleChange(writer, value, pointer);
  if (change) {
    writer.part(module.type(value), change.index);
    value = change.value;
    holdsTarget = (node) => keptCount(writer, node, pointer, change.index) === 1;
  }

  const other = compoundOperand(writer, value, holdsTarget);
  if (other === NONE) {
    out.spaced(' = ');
    writer.value(value, Precedence.Bitwise, Typing.Given);
    return;
  }
  const op = module.op(value);
  const step = module.operand(value, other);
  const isCounter = (op === Op.Add || op === Op.Sub) && isInteger(module.type(value)) && isScalar(module.type(value));
  // `*p++` is `(*p)++` in WGSL, but not to a reader who knows C.
  if (isCounter && module.op(step) === Op.Const && module.immediate(step) === 1 && module.op(pointer) !== Op.Param) {
    out.text(op === Op.Add ? '++' : '--');
  } else {
    out.spaced((OPERATORS[op] as Operator).assignment);
    writer.side(value, other, Precedence.Bitwise);
  }
}

/** The index of `y`, where the value is `x op y` and `x` is what the target holds. */
function compoundOperand(writer: ExpressionWriter, value: NodeId, holdsTarget: (node: NodeId) => boolean): number {
  const { module } = writer;
  const op = module.op(value);
  if (!writer.isInline(value) || !OPERATORS[op] || has(op, Trait.Comparison)) return NONE;
  if (op === Op.Xor && scalarOf(module.type(value)) === Type.Bool) return NONE;
  if (holdsTarget(module.operand(value, 0))) return 1;
  return has(op, Trait.Commutative) && holdsTarget(module.operand(value, 1)) ? 0 : NONE;
}

/** Where a new composite differs from the variable's present value in one element only. */
function soleChange(
  writer: ExpressionWriter,
  value: NodeId,
  pointer: NodeId,
): { index: number; value: NodeId } | undefined {
  const { module, plan } = writer;
  if (module.op(value) !== Op.Construct || !writer.isInline(value) || plan.memoryAt(pointer) === Memory.Shared) {
    return undefined;
  }
  // To the uniformity analysis a store to a part keeps the old value, even if it is the only part.
  if (module.operandCount(value) === 1) return undefined;
  let change: { index: number; value: NodeId } | undefined;
  let index = 0;
  for (const part of module.operands(value)) {
    const kept = keptCount(writer, part, pointer, index);
    if (kept === 0 && (change || (isVector(module.type(value)) && isVector(module.type(part))))) return undefined;
    if (kept === 0) change = { index, value: part };
    index += kept || 1;
  }
  return change;
}

/** How many of the variable's elements, from `index` on, the part is. */
function keptCount(writer: ExpressionWriter, part: NodeId, pointer: NodeId, index: number): number {
  const { module } = writer;
  const op = module.op(part);
  if ((op !== Op.Extract && op !== Op.Swizzle) || !writer.isInline(part)) return 0;
  if (!isLoadOf(writer, module.operand(part, 0), pointer)) return 0;
  if (op === Op.Extract) return module.immediate(part) === index ? 1 : 0;
  const count = module.types.countOf(module.type(part));
  for (let lane = 0; lane < count; lane++) if (swizzleLane(module.immediate(part), lane) !== index + lane) return 0;
  return count;
}

function isLoadOf(writer: ExpressionWriter, node: NodeId, pointer: NodeId): boolean {
  const { module } = writer;
  return module.op(node) === Op.Load && writer.isInline(node) && isSame(writer, module.operand(node, 0), pointer);
}

/** Whether two expressions of one statement are sure to be equal. */
function isSame(writer: ExpressionWriter, a: NodeId, b: NodeId): boolean {
  if (a === b) return true;
  const { module, plan } = writer;
  const op = module.op(a);
  if (op !== module.op(b) || module.immediate(a) !== module.immediate(b) || module.type(a) !== module.type(b))
    return false;
  if (!writer.isInline(a) || !writer.isInline(b) || module.operandCount(a) !== module.operandCount(b)) return false;
  const isSteady = op === Op.Load ? plan.memoryAt(module.operand(a, 0)) !== Memory.Shared : has(op, Trait.Pure);
  return isSteady && module.operands(a).every((operand, i) => isSame(writer, operand, module.operand(b, i)));
}
