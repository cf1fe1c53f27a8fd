// A store, in the shortest form that says the same: `x += y`, `i++`, `v.xyz *= y`.
import { has, Op, Trait } from '../../../assembly/shared/ops';
import { isScalar, isVector, lanesOf, Type } from '../../../assembly/shared/types';
import type { NodeId } from '../../ir/node';
import { isLoadOf, keptCount, soleChange } from '../../text/plan/stores';
import { COMPONENTS } from './constructors';
import type { ExpressionWriter } from './expressions';
import { OPERATORS, Precedence } from './operators';

export function writeAssignment(writer: ExpressionWriter, store: NodeId): void {
  const { module, out, plan } = writer;
  const pointer = module.operand(store, 0);
  let value = module.operand(store, 1);
  writer.value(pointer);

  let holdsTarget = (node: NodeId): boolean => isLoadOf(plan, node, pointer);
  const change = soleChange(plan, value, pointer);
  if (change) {
    const whole = module.type(value);
    const count = isVector(whole) ? lanesOf(module.type(change.value)) : 1;
    if (count > 1) out.text(`.${COMPONENTS.slice(change.index, change.index + count)}`);
    else writer.part(whole, change.index);
    value = change.value;
    holdsTarget = (node) => keptCount(plan, node, pointer, change.index) === count;
  }

  const op = writer.inlineOp(value);
  const type = module.type(value);
  const operator = !has(op, Trait.Comparison) && type !== Type.Bool && OPERATORS[op];
  const isKept = (index: number): boolean =>
    module.type(module.operand(value, index)) === type && holdsTarget(module.operand(value, index));
  if (!operator || !(isKept(0) || (has(op, Trait.Commutative) && isKept(1)))) {
    out.spaced(' = ');
    writer.value(value);
    return;
  }
  const other = isKept(0) ? 1 : 0;
  const step = module.operand(value, other);
  const isStepOfOne =
    (op === Op.Add || op === Op.Sub) && module.op(step) === Op.Const && module.scalarValue(step) === 1;
  if (isStepOfOne && isScalar(type) && (out.compact || type !== Type.F32)) {
    out.text(op === Op.Add ? '++' : '--');
  } else {
    out.spaced(operator.assignment);
    writer.side(value, other, Precedence.Conditional);
  }
}
