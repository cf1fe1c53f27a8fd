// WGSL has one override for each ID, where SPIR-V may have several.
//
// glslang makes such a pair when a workgroup's size has the ID of a constant, and their defaults may differ. No host can
// set a size to 0, so then 0 stands for an override that was not set, and each user falls back on its own default.

import { attributeOr, attributesOf, declared, declares } from '../ir/attributes';
import { apply, before, choose, converted, declaration } from '../ir/builder';
import { scalarConstant, zeroOf } from '../ir/constants';
import { nextAtModuleLevel } from '../ir/control-flow';
import { replace } from '../ir/edit';
import { isListedBy } from '../ir/entry-points';
import { refuse } from '../ir/findings';
import { appendOperand, immediateOf, NONE, Node, nameOf, next, operand, opOf, typeOf } from '../ir/nodes';
import { lengthNodeOf, setArrayLength, typeLimit } from '../ir/type-table';
import { Attribute } from '../shared/attributes';
import { Op } from '../shared/ops';
import { StageProblem } from '../shared/problems/stages';
import { isInteger, Type } from '../shared/types';
import { SideTable } from '../support/side-table';
import { TupleTable } from '../support/tuple-table';

/** By ID, the latest override that has it. */
const byId = new TupleTable();
/** By override, the next one with its ID. */
const nextSharer = new SideTable();

export function mergeOverrides(): bool {
  const firsts: Node[] = [];
  byId.clear();
  nextSharer.clear();
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node)) {
    // Linked stages become modules of their own.
    if (opOf(node) === Op.EntryPoint) byId.clear();
    if (opOf(node) !== Op.Override || !declares(node, Attribute.Id)) continue;
    const row = byId.rowOf(declared(node, Attribute.Id));
    if (byId[row] === NONE) firsts.push(node);
    else nextSharer[byId[row]] = node;
    byId[row] = node;
  }
  let progress = false;
  for (let i = 0; i < firsts.length; i++) {
    if (nextSharer[firsts[i]] === NONE) continue;
    merge(firsts[i]);
    progress = true;
  }
  return progress;
}

function defaultOf(node: Node): i32 {
  return attributeOr(attributesOf(node), Attribute.Value, immediateOf(operand(node, 0)));
}

function merge(first: Node): void {
  let areIntegers = true;
  let differ = false;
  let holdsSize = false;
  for (let node = first; node !== NONE; node = nextSharer[node]) {
    if (!isInteger(typeOf(node))) areIntegers = false;
    if (defaultOf(node) !== defaultOf(first)) differ = true;
    if (isListedBy(NONE, node)) holdsSize = true;
  }
  if (!areIntegers || (differ && !holdsSize)) refuse(StageProblem.SharedOverrideId, first, nameOf(first));

  before(first);
  const merged = declaration(Op.Override, typeOf(first), nameOf(first), attributesOf(first));
  appendOperand(merged, differ ? zeroOf(typeOf(first)) : operand(first, 0));
  for (let node = first; node !== NONE; node = nextSharer[node]) {
    const type = typeOf(node);
    before(node);
    let value = converted(merged, type);
    if (differ) value = choose(apply(Op.Equal, value, zeroOf(type)), scalarConstant(type, defaultOf(node)), value);
    for (let array = Type.FirstInTable; array < typeLimit(); array++)
      if (lengthNodeOf(array) === node) setArrayLength(array, 0, value);
    replace(node, value);
  }
}
