// Puts the bodies of functions in the place of their calls. Callees come first, so each body is final when copied.
// For speed, a function is inlined unless that adds much code; for size, only where the output shrinks.
import { callCount, isLibrary } from '../analysis/callers';
import { hasConvergentCode } from '../analysis/effects';
import { isPointer } from '../analysis/memory';
import { cloneRange, copies, copyOf } from '../ir/clone';
import { bodyOf, depthChange, nextFunction, nextMarker, terminatorOf } from '../ir/control-flow';
import { moveRange, remove, removeRange, replace, replaceUses } from '../ir/edit';
import { hasOneUse, NONE, Node, next, nodeLimit, operand, operandCount, opOf } from '../ir/nodes';
import { Op } from '../shared/ops';
import { Feature } from '../shared/settings';
import { forSize, MAX_MODULE_NODES, MAX_NESTING, targetLacks } from '../support/settings';
import { SideTable } from '../support/side-table';
import { weightOf } from './cost';
import { lowerReturns, mergeReturns, Returns, returnsOf } from './lower-returns';

/** The most weight that inlining one function may add. */
const MAX_GROWTH: i32 = 400;
/** What a function's heading and return weigh. */
const HEADING_WEIGHT: i32 = 6;

const isInlined = new SideTable();
// Of each function with what has been inlined into it.
const weights = new SideTable();
const depths = new SideTable();

export function inline(): bool {
  return inlineWhere(false);
}

/** For the targets that can pass no pointer into a buffer, or to part of a variable. */
export function inlinePointerCalls(): bool {
  return inlineWhere(true);
}

function inlineWhere(takesPointers: bool): bool {
  isInlined.clear();
  weights.clear();
  depths.clear();
  const keepsFunctions = isLibrary();
  let progress = false;
  for (let fn = nextFunction(NONE); fn !== NONE; fn = nextFunction(fn)) {
    // Before its own calls are replaced, so that a chain of functions is swept once and not once a link.
    measure(fn);
    if (takesPointers ? isCalledWithPointer(fn) : pays(fn, keepsFunctions)) {
      if (mergeReturns(fn)) progress = true;
      isInlined[fn] = i32(canLowerReturns(fn, takesPointers));
      if (isInlined[fn] && lowerReturns(fn)) progress = true;
      measure(fn);
    }
    if (inlineCallsIn(fn, keepsFunctions)) progress = true;
  }
  return progress;
}

function measure(fn: Node): void {
  let weight = 0;
  let depth = 0;
  let deepest = 0;
  for (let node = bodyOf(fn), last = terminatorOf(fn); node !== last; node = next(node)) {
    const callee = opOf(node) === Op.Call && isInlined[operand(node, 0)] ? operand(node, 0) : NONE;
    depth += depthChange(node);
    deepest = max(deepest, depth + depths[callee]);
    weight = min(weight + (callee !== NONE ? weights[callee] : weightOf(node)), MAX_MODULE_NODES);
  }
  weights[fn] = weight;
  depths[fn] = deepest;
}

function isCalledWithPointer(fn: Node): bool {
  for (let node = next(fn); opOf(node) === Op.Param; node = next(node)) if (isPointer(node)) return callCount(fn) > 0;
  return false;
}

function pays(fn: Node, keepsFunctions: bool): bool {
  const calls = callCount(fn);
  if (calls === 0) return false;
  const copiesAdded = <i64>(keepsFunctions ? calls : calls - 1);
  if (!forSize()) return copiesAdded * weights[fn] <= MAX_GROWTH || weights[fn] <= 4;
  let params = 0;
  for (let node = next(fn); opOf(node) === Op.Param; node = next(node)) params++;
  const saved = calls * (1 + (params >> 1)) + (keepsFunctions ? 0 : HEADING_WEIGHT + 2 * params);
  return copiesAdded * weights[fn] <= saved;
}

function canLowerReturns(fn: Node, isRequired: bool): bool {
  if (opOf(terminatorOf(fn)) === Op.Unreachable && returnsOf(fn) === Returns.AtEnd) return false;
  if (isRequired) return true;
  if (targetLacks(Feature.FreeLoops)) return returnsOf(fn) === Returns.AtEnd;
  if (returnsOf(fn) !== Returns.Nested) return true;
  if (forSize()) return false;
  // WGSL's uniformity analysis does not follow the flag, so it would see a store before a return reach the code
  // after the loop.
  for (let node = fn; hasConvergentCode() && node !== nextMarker(fn); node = next(node)) {
    if (opOf(node) === Op.Local) return false;
    if (opOf(node) === Op.Param && isPointer(node)) return false;
  }
  return true;
}

function inlineCallsIn(fn: Node, keepsFunctions: bool): bool {
  let progress = false;
  let depth = 0;
  for (let node = next(fn), end = nextMarker(fn); node !== end; node = next(node)) {
    depth += depthChange(node);
    if (opOf(node) !== Op.Call) continue;
    const callee = operand(node, 0);
    if (!isInlined[callee] || depth + depths[callee] > MAX_NESTING) continue;
    if (inlineCall(node, keepsFunctions)) progress = true;
  }
  return progress;
}

/** The callee has to return only at its end. The call remains if the module has grown past its limit. */
export function inlineCall(call: Node, keepsFunctions: bool): bool {
  const callee = operand(call, 0);
  if (hasOneUse(callee) && !keepsFunctions) moveBody(callee, call);
  else if (nodeLimit() < MAX_MODULE_NODES) copyBody(callee, call);
  else return false;
  return true;
}

function copyBody(callee: Node, call: Node): void {
  copies.clear();
  for (let param = next(callee), i = 1; opOf(param) === Op.Param; param = next(param))
    copies[param] = operand(call, i++);
  const finalReturn = terminatorOf(callee);
  cloneRange(bodyOf(callee), finalReturn, call);
  if (operandCount(finalReturn) > 0) replace(call, copyOf(operand(finalReturn, 0)));
  else remove(call);
}

function moveBody(callee: Node, call: Node): void {
  for (let param = next(callee), i = 1; opOf(param) === Op.Param; param = next(param))
    replaceUses(param, operand(call, i++));
  const finalReturn = terminatorOf(callee);
  moveRange(bodyOf(callee), finalReturn, call);
  if (operandCount(finalReturn) > 0) replace(call, operand(finalReturn, 0));
  else remove(call);
  removeRange(callee, next(nextMarker(callee)));
}
