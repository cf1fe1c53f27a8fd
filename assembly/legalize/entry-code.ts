// Where a legaliser puts the code that runs first or last in an invocation.

import { pointeeOf } from '../analysis/memory';
import { NO_ATTRIBUTES, withAttribute } from '../ir/attributes';
import { beginFunction } from '../ir/build-constructs';
import { before, converted, emit, imitate, loaded, storeTo, uint, useFlags } from '../ir/builder';
import { bodyOf, terminatorOf } from '../ir/control-flow';
import { addGlobal, functionOf, listedIn } from '../ir/entry-points';
import { hasOneUse, NONE, Node, nameOf, operand, opOf, setOperand } from '../ir/nodes';
import { Returns, returnsOf } from '../passes/lower-returns';
import { Attribute, Builtin } from '../shared/attributes';
import { Op } from '../shared/ops';
import { EntryOperand, Flag } from '../shared/stream';
import { Space, scalarOf, Type } from '../shared/types';
import { NO_NAME } from '../support/names';
import { builtinOf, inputPointerTo } from './stage-variables';

/** Gives the entry point a new function that calls the old one, and returns that call. */
export function wrapEntryFunction(entry: Node): Node {
  const inner = functionOf(entry);
  before(entry);
  imitate(inner);
  useFlags(Flag.None);
  setOperand(entry, EntryOperand.Function, beginFunction(nameOf(entry), Type.Void));
  return emit(Op.Call, Type.Void, inner);
}

function placeBefore(node: Node, entry: Node): void {
  before(node);
  imitate(functionOf(entry));
  useFlags(Flag.None);
}

/** Puts the builder's cursor before all else that the entry point does. */
export function atStartOf(entry: Node): void {
  if (!hasOneUse(functionOf(entry))) wrapEntryFunction(entry);
  placeBefore(bodyOf(functionOf(entry)), entry);
}

/** Puts the builder's cursor after all else that the entry point does. */
export function atEndOf(entry: Node): void {
  const fn = functionOf(entry);
  const endsOnce = returnsOf(fn) === Returns.AtEnd && opOf(terminatorOf(fn)) === Op.Return;
  if (!endsOnce || !hasOneUse(fn)) wrapEntryFunction(entry);
  placeBefore(terminatorOf(functionOf(entry)), entry);
}

/** The variable that the entry point lists for a builtin, or `NONE`. */
export function listedBuiltin(entry: Node, space: Space, builtin: Builtin): Node {
  const variables = listedIn(entry, space);
  for (let i = 0; i < variables.length; i++) if (builtinOf(variables[i]) === builtin) return variables[i];
  return NONE;
}

/** A builtin input, which the entry point gains if it lacks it. */
export function builtinInput(entry: Node, builtin: Builtin, type: Type): Node {
  const input = listedBuiltin(entry, Space.Input, builtin);
  if (input !== NONE) return input;
  return addGlobal(entry, inputPointerTo(type), NO_NAME, withAttribute(NO_ATTRIBUTES, Attribute.Builtin, builtin));
}

export function builtinValue(entry: Node, builtin: Builtin, type: Type): Node {
  return loaded(builtinInput(entry, builtin, type));
}

/** For a variable that stands for a builtin, whose integers may have either sign. */
export function storeConverted(input: Node, value: Node): void {
  storeTo(input, converted(value, scalarOf(pointeeOf(input))));
}

/** The workgroup's size along an axis, from 0, as a `u32`. */
export function workgroupSizeAlong(entry: Node, axis: i32): Node {
  const size = operand(entry, EntryOperand.SizeX + axis);
  return size === NONE ? uint(1) : converted(size, Type.U32);
}
