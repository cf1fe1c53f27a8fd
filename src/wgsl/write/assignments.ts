// A store, in the shortest form that says the same: `x += y`, `i++`, `v.w = y`.
import { has, Op, Trait } from '../../../assembly/shared/ops';
import { isInteger, isScalar, isVector, scalarOf, Type } from '../../../assembly/shared/types';
import type { NodeId } from '../../ir/node';
import { isLoadOf, keptCount, soleChange } from '../../text/plan/stores';
import { Typing } from './constants';
import type { ExpressionWriter } from './expressions';
import { type Operator, operatorFor, Precedence } from './operators';

const NONE = -1;

export function writeAssignment(writer: ExpressionWriter, store: NodeId): void {
  const { module, out, plan } = writer;
  const pointer = module.operand(store, 0);
  let value = module.operand(store, 1);
  writer.reference(pointer);

  let holdsTarget = (node: NodeId): boolean => isLoadOf(plan, node, pointer);
  const change = soleChange(plan, value, pointer);
  // WGSL assigns to one component at a time.
  if (change && !(isVector(module.type(value)) && isVector(module.type(change.value)))) {
    writer.part(module.type(value), change.index);
    value = change.value;
    holdsTarget = (node) => keptCount(plan, node, pointer, change.index) === 1;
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
    out.spaced((operatorFor(op) as Operator).assignment);
    writer.side(value, other, Precedence.Bitwise);
  }
}

/** The index of `y`, where the value is `x op y` and `x` is what the target holds. */
function compoundOperand(writer: ExpressionWriter, value: NodeId, holdsTarget: (node: NodeId) => boolean): number {
  const { module } = writer;
  const op = module.op(value);
  if (!writer.plan.isInline(value) || !operatorFor(op) || has(op, Trait.Comparison)) return NONE;
  if (op === Op.Xor && scalarOf(module.type(value)) === Type.Bool) return NONE;
  if (holdsTarget(module.operand(value, 0))) return 1;
  return has(op, Trait.Commutative) && holdsTarget(module.operand(value, 1)) ? 0 : NONE;
}
