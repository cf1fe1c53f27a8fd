// Finds the values that are plainly the same throughout one instance of a draw: those that come only from constants,
// uniforms, textures and the instance's number. Two sweeps of the module.
//
// A pointer is steady if what it leads to is. A variable can be only if nothing decides whether it is stored to, so all
// its stores have to be in the straight line of the function that owns it.

import { declared } from '../ir/attributes';
import { depthChange, inputOf, markerOfPhi, nextFunction, nextMarker } from '../ir/control-flow';
import { isGlobalIn } from '../ir/entry-points';
import { firstUse, is, NONE, Node, next, nextUse, operand, operandCount, opOf, typeOf, userOf } from '../ir/nodes';
import { kindOf } from '../ir/type-table';
import { Attribute, Builtin } from '../shared/attributes';
import { Op, Trait } from '../shared/ops';
import { Kind, Space } from '../shared/types';
import { SideTable } from '../support/side-table';
import { callCount } from './callers';
import { isPointer, isReadOnly, isShared, rootOf } from './memory';

const steady = new SideTable();
const isDisturbed = new SideTable();

export function findSteadyValues(): void {
  steady.clear();
  isDisturbed.clear();
  for (let fn = nextFunction(NONE); fn !== NONE; fn = nextFunction(fn)) findDisturbedVariables(fn);
  for (let node = next(NONE), fn = NONE, isCalled = false; node !== NONE; node = next(node)) {
    if (opOf(node) === Op.Function) {
      fn = node;
      isCalled = callCount(fn) > 0;
    }
    const isSame = isSteadyInstruction(node) && !(isCalled && readsCallersMemory(node));
    steady[node] = i32(isSame);
    if (opOf(node) === Op.Store && !isSame) steady[rootOf(operand(node, 0))] = 0;
    if (fn !== NONE && !givesSameToAllCallers(node)) steady[fn] = 0;
    if (node === nextMarker(fn)) fn = NONE;
  }
}

/** Of a variable, whether it is steady when the shader ends. */
export function isSteady(value: Node): bool {
  return is(value, Trait.Constant) || steady[value] !== 0;
}

function findDisturbedVariables(fn: Node): void {
  const isMain = callCount(fn) === 0;
  let depth = 0;
  let mayHaveLeft = false;
  for (let node = next(fn), end = nextMarker(fn); node !== end; node = next(node)) {
    depth += depthChange(node);
    if (opOf(node) === Op.Return) mayHaveLeft = true;
    if (is(node, Trait.Writes) && isPointer(operand(node, 0))) {
      const root = rootOf(operand(node, 0));
      if (depth > 0 || (opOf(root) !== Op.Local && (mayHaveLeft || !isMain))) isDisturbed[root] = 1;
    }
    for (let i = 1; opOf(node) === Op.Call && i < operandCount(node); i++)
      if (isPointer(operand(node, i))) isDisturbed[rootOf(operand(node, i))] = 1;
  }
}

/** A caller, which the sweep comes to later, may have stored anything there. */
function readsCallersMemory(node: Node): bool {
  return is(node, Trait.Reads) && !isReadOnly(operand(node, 0)) && opOf(rootOf(operand(node, 0))) !== Op.Local;
}

function areOperandsSteady(node: Node): bool {
  for (let i = 0; i < operandCount(node); i++) if (!isSteady(operand(node, i))) return false;
  return true;
}

function isSteadyInstruction(node: Node): bool {
  switch (opOf(node)) {
    case Op.Function:
      return true;
    case Op.Global:
      return startsSteady(node) && !isDisturbed[node];
    case Op.Local:
      return areOperandsSteady(node) && !isDisturbed[node];
    case Op.Load:
    case Op.Store:
      // The pointer may have been made before a store that the variable has had since.
      return areOperandsSteady(node) && isSteady(rootOf(operand(node, 0)));
    case Op.Phi:
      return isSteadyChoice(node);
    case Op.Override:
    case Op.Call:
    case Op.TextureLoad:
      return areOperandsSteady(node);
  }
  return is(node, Trait.Pure) && areOperandsSteady(node);
}

function startsSteady(global: Node): bool {
  if (!isPointer(global)) return kindOf(typeOf(global)) !== Kind.Texture || isReadOnly(global);
  if (isGlobalIn(global, Space.Input)) {
    const builtin = declared(global, Attribute.Builtin);
    return builtin === Builtin.InstanceIndex || builtin === Builtin.DrawIndex;
  }
  return isReadOnly(global) || !isShared(global);
}

function isSteadyChoice(phi: Node): bool {
  const end = markerOfPhi(phi);
  if (opOf(end) !== Op.End || opOf(nextMarker(end)) !== Op.If || !areOperandsSteady(nextMarker(end))) return false;
  for (let use = firstUse(end); use !== NONE; use = nextUse(use))
    if (!isSteady(inputOf(phi, userOf(use)))) return false;
  return true;
}

/**
 * Whether the instruction lets its function's result follow from the arguments and from what never changes. A function is
 * steady if all of its do, and then so is a call with steady arguments.
 */
function givesSameToAllCallers(node: Node): bool {
  if (opOf(node) === Op.Call) return isSteady(operand(node, 0));
  if (is(node, Trait.Convergent | Trait.Atomic)) return false;
  if (!is(node, Trait.Reads)) return true;
  const root = rootOf(operand(node, 0));
  return opOf(root) === Op.Local || (opOf(root) === Op.Global && isReadOnly(root) && isSteady(root));
}
