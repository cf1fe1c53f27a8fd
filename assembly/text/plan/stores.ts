// What a store leaves as it was, so that a writer can say `x += y` and `v.w = y`.
import { immediateOf, is, Node, operand, operandCount, opOf, typeOf } from '../../ir/nodes';
import { swizzleComponent } from '../../ir/vectors';
import { Op, Trait } from '../../shared/ops';
import { isVector, lanesOf } from '../../shared/types';
import { inlineOp, Memory, memoryAt, Place, placeOf } from './facts';

/** Whether the statement declares a variable: a `Local`, or the store that first sets one. */
export function declaresVariable(statement: Node): bool {
  return opOf(statement) === Op.Local || placeOf(statement) === Place.FirstStore;
}

/** The `Local` of such a statement. */
export function variableDeclaredBy(statement: Node): Node {
  return opOf(statement) === Op.Local ? statement : operand(statement, 0);
}

export function initialValueOf(statement: Node): Node {
  return operand(statement, opOf(statement) === Op.Local ? 0 : 1);
}

/** What a store changes: `count` elements from `index` on, which become `value`. For the whole, `count` is 0. */
export class Assignment {
  index: i32 = 0;
  count: i32 = 0;

  constructor(
    readonly pointer: Node,
    public value: Node,
  ) {}

  /** Whether the node is what those elements hold before the store. */
  holds(node: Node): bool {
    return this.count === 0 ? isLoadOf(node, this.pointer) : keptCount(node, this.pointer, this.index) === this.count;
  }
}

/**
 * Where a new composite differs from the variable's present value in one part only, the store changes just that.
 * `widest` is how many components of a vector the language can assign at once.
 */
export function assignmentOf(store: Node, widest: i32): Assignment {
  const pointer = operand(store, 0);
  const value = operand(store, 1);
  const whole = new Assignment(pointer, value);
  // To WGSL's uniformity analysis a store to a part keeps the old value, even if it is the only part.
  if (inlineOp(value) !== Op.Construct || operandCount(value) === 1 || memoryAt(pointer) === Memory.Shared)
    return whole;
  let change = whole;
  for (let i = 0, index = 0; i < operandCount(value); i++) {
    const part = operand(value, i);
    const count = isVector(typeOf(value)) ? lanesOf(typeOf(part)) : 1;
    if (keptCount(part, pointer, index) === 0) {
      if (change !== whole || count > widest) return whole;
      change = new Assignment(pointer, part);
      change.index = index;
      change.count = count;
    }
    index += count;
  }
  return change;
}

/** How many of the variable's elements, from `index` on, the part is. */
function keptCount(part: Node, pointer: Node, index: i32): i32 {
  const op = inlineOp(part);
  if ((op !== Op.Extract && op !== Op.Swizzle) || !isLoadOf(operand(part, 0), pointer)) return 0;
  if (op === Op.Extract) return i32(immediateOf(part) === index);
  const count = lanesOf(typeOf(part));
  for (let lane = 0; lane < count; lane++) if (swizzleComponent(part, lane) !== index + lane) return 0;
  return count;
}

function isLoadOf(node: Node, pointer: Node): bool {
  return inlineOp(node) === Op.Load && isSameExpression(operand(node, 0), pointer);
}

/** Whether two expressions of one statement are sure to be equal. */
export function isSameExpression(a: Node, b: Node): bool {
  if (a === b) return true;
  const op = inlineOp(a);
  if (op === Op.None || op !== inlineOp(b) || operandCount(a) !== operandCount(b)) return false;
  if (immediateOf(a) !== immediateOf(b) || typeOf(a) !== typeOf(b)) return false;
  if (op === Op.Load ? memoryAt(operand(a, 0)) === Memory.Shared : !is(a, Trait.Pure)) return false;
  for (let i = 0; i < operandCount(a); i++) if (!isSameExpression(operand(a, i), operand(b, i))) return false;
  return true;
}
