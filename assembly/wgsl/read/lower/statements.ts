// Lowers statements.

import {
  closeConstruct,
  endArm,
  isReachable,
  named,
  openCase,
  openContinuing,
  openElse,
  openIf,
  openLoop,
  openSwitch,
} from '../../../ir/append';
import { emit, gathered, int, loaded, pointerToElement, pointerToPart, storeTo, variable } from '../../../ir/builder';
import { boolConstant, composite, elements, scalarConstant, zeroOf } from '../../../ir/constants';
import { NONE, typeOf } from '../../../ir/nodes';
import { elementOf } from '../../../ir/type-table';
import { componentAt } from '../../../ir/vectors';
import { Op } from '../../../shared/ops';
import { lanesOf, scalarOf, Type, vectorOf } from '../../../shared/types';
import { Role, Syntax } from '../../../shared/wgsl-syntax';
import { Name, nameFrom } from '../../../support/names';
import { innermostSwizzle, outermostSwizzle, swizzledLanes } from '../check/assignments';
import { Behavior, Phase } from '../check/facts';
import {
  data,
  details,
  first,
  kinds,
  lastOfList,
  lengthOfList,
  Node,
  next,
  ops,
  phases,
  results,
  roles,
  second,
  third,
  types,
  Value,
} from '../tree';
import { emitWithImmediate, locate, lowerExpression, resultAt, setInBody } from './expressions';
import { typeAt } from './types';

/** In an entry point's function, the variable that takes its result. */
let output: Value = NONE;

/** The function has been opened, and has its parameters. */
export function lowerBody(fn: Node, resultVariable: Value): void {
  output = resultVariable;
  setInBody(true);
  lowerStatement(third[fn]);
  setInBody(false);
  locate(fn);
  closeConstruct();
}

/** Skips a statement that cannot be reached. A `break if` is left to its loop. */
function lowerStatement(node: Node): void {
  if (!isReachable()) return;
  const child = first[node];
  const value = second[node];
  switch (kinds[node]) {
    case Syntax.Block:
      for (let each = child; each !== NONE; each = next[each]) lowerStatement(each);
      break;
    case Syntax.Let:
      results[node] = named(lowerExpression(value), data[node]);
      break;
    case Syntax.Var:
      results[node] = newVariable(node, value === NONE ? zeroOf(typeAt(node)) : lowerExpression(value), data[node]);
      break;
    case Syntax.Assign:
      if (child === NONE) {
        if (phases[value] === Phase.Runtime) lowerExpression(value);
      } else if (roles[child] === Role.Reference) storeThrough(node, lowerExpression(child));
      else lowerSwizzleAssignment(node);
      break;
    case Syntax.CallStatement:
      lowerExpression(child);
      break;
    case Syntax.If:
      lowerIf(node);
      break;
    case Syntax.Switch:
      lowerSwitch(node);
      break;
    case Syntax.Loop:
      lowerLoop(node);
      break;
    case Syntax.Break:
    case Syntax.Continue:
      locate(node);
      endArm(kinds[node] === Syntax.Break ? Op.Break : Op.Continue);
      break;
    case Syntax.Return:
      if (child !== NONE) gathered.push(lowerExpression(child));
      locate(node);
      if (output !== NONE) storeTo(output, gathered.pop());
      endArm(Op.Return, i32(child !== NONE && output === NONE));
      break;
    case Syntax.Discard:
      locate(node);
      emit(Op.Discard, Type.Void);
  }
}

function newVariable(place: Node, initial: Value, name: Name): Value {
  locate(place);
  return named(variable(initial), name);
}

/** The value to store, given the target's old one if the assignment is compound. */
function assignedValue(node: Node, old: Value): Value {
  const type = typeAt(first[node]);
  const value = second[node] === NONE ? scalarConstant(type, 1) : lowerExpression(second[node]);
  locate(node);
  return old === NONE ? value : emit(ops[node], type, old, value);
}

function storeThrough(node: Node, pointer: Value): void {
  if (ops[node] !== Op.None) locate(first[node]);
  storeTo(pointer, assignedValue(node, ops[node] === Op.None ? NONE : loaded(pointer)));
}

/** Stores each component that the swizzle names. */
function lowerSwizzleAssignment(node: Node): void {
  const target = first[node];
  const type = types[target];
  const lanes = swizzledLanes(target);
  const count = lanesOf(types[outermostSwizzle(target)]);
  const vector = lowerExpression(first[innermostSwizzle(target)]);

  if (kinds[target] === Syntax.Index) {
    const position = lowerExpression(second[target]);
    for (let i = 0; i < count; i++) elements.push(int(componentAt(lanes, i)));
    locate(target);
    storeThrough(
      node,
      pointerToElement(vector, emit(Op.Index, Type.I32, composite(vectorOf(Type.I32, count)), position)),
    );
  } else if (count === 1) storeThrough(node, pointerToPart(vector, lanes));
  else {
    locate(target);
    const value = assignedValue(
      node,
      ops[node] === Op.None ? NONE : emitWithImmediate(Op.Swizzle, type, loaded(vector), lanes),
    );
    const isWhole = type === elementOf(typeOf(vector));
    let inverse = 0;
    for (let i = 0; i < count; i++) {
      inverse |= i << (2 * componentAt(lanes, i));
      if (!isWhole)
        storeTo(pointerToPart(vector, componentAt(lanes, i)), emitWithImmediate(Op.Extract, scalarOf(type), value, i));
    }
    // One store, so that the variable stays as uniform as the source says it is.
    if (isWhole) storeTo(vector, emitWithImmediate(Op.Swizzle, type, value, inverse));
  }
}

function openBranch(condition: Node): void {
  const value = lowerExpression(condition);
  locate(condition);
  openIf(value);
}

function lowerIf(node: Node): void {
  let depth = 0;
  for (let clause = first[node]; clause !== NONE; clause = next[clause]) {
    if (depth > 0) openElse();
    if (first[clause] !== NONE) {
      openBranch(first[clause]);
      depth++;
    }
    lowerStatement(second[clause]);
  }
  while (depth-- > 0) closeConstruct();
}

function lowerSwitch(node: Node): void {
  const selector = lowerExpression(first[node]);
  locate(node);
  openSwitch(selector);
  for (let clause = second[node]; clause !== NONE; clause = next[clause]) {
    let count = 0;
    for (let each = first[clause]; each !== NONE; each = next[each]) {
      if (kinds[each] === Syntax.Default) continue;
      gathered.push(resultAt(each));
      count++;
    }
    locate(clause);
    openCase(count, count < lengthOfList(first[clause]));
    lowerStatement(second[clause]);
  }
  closeConstruct();
}

/** Ends the open arm of an `if` with a `break`, and the `if` with it. */
function breakOut(): void {
  endArm(Op.Break);
  closeConstruct();
}

function lowerLoop(node: Node): void {
  const body = second[node];
  const continuing = third[node];
  const last = kinds[continuing] === Syntax.Block ? lastOfList(first[continuing]) : NONE;
  const exitCondition = kinds[last] === Syntax.BreakIf ? first[last] : NONE;

  // Nothing jumps out of a continuing part. Where a `continue` needs one, a flag takes `break if` to the loop's top.
  const needsFlag = exitCondition !== NONE && (details[body] & Behavior.Continue) !== 0;
  const flag = needsFlag ? newVariable(node, boolConstant(false), nameFrom('done')) : NONE;
  locate(node);
  openLoop();
  if (needsFlag) {
    openIf(loaded(flag));
    breakOut();
  } else if (first[node] !== NONE) {
    openBranch(first[node]);
    openElse();
    breakOut();
  }
  lowerStatement(body);

  if (exitCondition === NONE || needsFlag) openContinuing();
  lowerStatement(continuing);
  if (exitCondition !== NONE && isReachable()) {
    if (needsFlag) storeTo(flag, lowerExpression(exitCondition));
    else {
      openBranch(exitCondition);
      breakOut();
    }
  }
  closeConstruct();
}
