// Lowers expressions. The column `results` has what each expression or declaration became. A reference becomes a
// pointer, or once it is loaded a value.

import { Word } from '../../../../build/generated/wgsl-vocabulary';
import { appendPhi, closeConstruct, endArm, named, openElse, openIf } from '../../../ir/append';
import {
  assemble,
  emit,
  emitGathered,
  gathered,
  loaded,
  pointerToElement,
  pointerToPart,
  useRange,
  workgroupBarrier,
} from '../../../ir/builder';
import { boolConstant } from '../../../ir/constants';
import { immediateOf, NONE, operand, setFlags, setImmediate, typeOf } from '../../../ir/nodes';
import { elementOf } from '../../../ir/type-table';
import { has, Op, Ordering, Trait } from '../../../shared/ops';
import { columnOf, columnsOf, isMatrix, isScalar, lanesOf, Type } from '../../../shared/types';
import { Role, Syntax } from '../../../shared/wgsl-syntax';
import { Token } from '../../../shared/wgsl-tokens';
import { Name } from '../../../support/names';
import { Mark, Phase, secondMemberOp } from '../check/facts';
import { isGlobal } from '../check/module';
import {
  calleeOf,
  data,
  declarationOf,
  details,
  earliestOf,
  ends,
  first,
  kinds,
  marks,
  Node,
  next,
  ops,
  phases,
  results,
  roles,
  second,
  starts,
  third,
  types,
  Value,
  values,
} from '../tree';
import { moduleConstant, typeAt } from './types';

/** Stamps what follows with the node's place in the source. */
export function locate(node: Node): void {
  useRange(starts[node], ends[node]);
}

export function emitWithImmediate(op: Op, type: Type, value: Value, immediate: i32): Value {
  const result = emit(op, type, value);
  setImmediate(result, immediate);
  return result;
}

/** The result of an expression that has been lowered. A constant only enters the module here, where it is needed. */
export function resultAt(node: Node): Value {
  if (phases[node] !== Phase.Const) return results[node];
  const constant = moduleConstant(values[node]);
  return isGlobal(declarationOf(node)) ? named(constant, data[node]) : constant;
}

/** Emits an expression's nodes in their order, which is the order of evaluation. */
export function lowerExpression(root: Node): Value {
  if (phases[root] === Phase.Const) return resultAt(root);
  for (let node = earliestOf(root); node <= root; node++) {
    if (kinds[node] === Syntax.ShortCircuit) {
      const logical = second[node];
      if (marks[node] & Mark.Skips) {
        results[logical] = resultAt(first[node]);
        node = logical;
      } else if (branches(logical)) beginShortCircuit(node);
    } else if (phases[node] !== Phase.Const) {
      locate(node);
      const result = lowerNode(node);
      results[node] = marks[node] & Mark.Loaded ? loaded(result) : result;
    }
  }
  return results[root];
}

function lowerNode(node: Node): Value {
  const kind: Syntax = kinds[node];
  const op: Op = ops[node];
  if (kind === Syntax.Name) return results[third[node]];
  if (kind === Syntax.Call) return lowerCall(node, op);
  if (kind === Syntax.Logical && branches(node)) return endShortCircuit(node);
  const base = resultAt(first[node]);
  if (kind === Syntax.Member) {
    if (roles[node] === Role.Reference) return pointerToPart(base, details[node]);
    const whole = marks[node] & Mark.ReadsBase ? loaded(base) : base;
    return emitWithImmediate(op || Op.Extract, typeAt(node), whole, details[node]);
  }
  if (kind === Syntax.Unary) return op === Op.None ? base : emit(op, types[node], base);
  const right = second[node];
  if (kind !== Syntax.Index) return emit(op, types[node], base, resultAt(right));
  if (roles[node] === Role.Reference) return pointerToElement(base, resultAt(right));
  if (phases[right] === Phase.Const)
    return emitWithImmediate(Op.Extract, typeAt(node), base, immediateOf(values[right]));
  return emit(Op.Index, typeAt(node), base, resultAt(right));
}

/** Outside a function there is no control flow. */
let isInBody: bool = false;

export function setInBody(isInside: bool): void {
  isInBody = isInside;
}

function branches(logical: Node): bool {
  return isInBody && phases[logical] !== Phase.Const;
}

function exitWith(value: Value): void {
  gathered.push(value);
  endArm(Op.Exit, 1);
}

function beginShortCircuit(node: Node): void {
  locate(node);
  openIf(resultAt(first[node]));
  if (data[node] === Token.AndAnd) return;
  exitWith(boolConstant(true));
  openElse();
}

function endShortCircuit(node: Node): Value {
  exitWith(resultAt(second[node]));
  if (data[node] === Token.AndAnd) {
    openElse();
    exitWith(boolConstant(false));
  }
  return appendPhi(closeConstruct(), Type.Bool);
}

function lowerCall(call: Node, op: Op): Value {
  const type = typeAt(call);
  const base = gathered.length;
  let argument = second[call];
  let immediate = 0;
  if (op === Op.None) return resultAt(argument);
  if (op === Op.Barrier) return workgroupBarrier(memoryOfBarrier(data[first[call]]));
  if (op === Op.Call) gathered.push(results[calleeOf(call)]);
  if (op === Op.TextureGather && isScalar(types[argument])) {
    immediate = immediateOf(values[argument]);
    argument = next[argument];
  }
  for (; argument !== NONE; argument = next[argument]) gathered.push(resultAt(argument));
  const count = gathered.length - base;

  if (isMatrix(type) && (op === Op.Convert || (op === Op.Construct && count > columnsOf(type))))
    return lowerByColumns(op, type, base);
  const secondOp = secondMemberOp(op);
  if (secondOp !== Op.None) {
    const member = emitGathered(op, elementOf(type, 0), count);
    const other = emit(secondOp, elementOf(type, 1), secondOp === Op.AtomicExchanged ? member : operand(member, 0));
    return emit(Op.Construct, type, member, other);
  }
  const result = emitGathered(op, type, count);
  setImmediate(result, immediate);
  if (has(op, Trait.Convergent)) setFlags(result, details[call]);
  return result;
}

function memoryOfBarrier(name: Name): Ordering {
  if (name === Word.WorkgroupBarrier) return Ordering.WorkgroupMemory;
  return name === Word.StorageBarrier ? Ordering.Buffers : Ordering.Images;
}

/** The IR converts no matrix, and makes none of scalars. The operands are in `gathered`, from `base` on. */
function lowerByColumns(op: Op, type: Type, base: i32): Value {
  const rows = lanesOf(type);
  for (let i = 0; i < columnsOf(type); i++) {
    const from = gathered[base];
    if (op === Op.Convert) gathered.push(emitWithImmediate(Op.Extract, columnOf(typeOf(from)), from, i));
    else gathered.append(gathered, base + i * rows, base + (i + 1) * rows);
    gathered.push(emitGathered(op, columnOf(type), op === Op.Convert ? 1 : rows));
  }
  const matrix = assemble(type);
  gathered.length = base;
  return matrix;
}
