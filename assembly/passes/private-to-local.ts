// Turns a private variable into a local one where only entry points use it, so that it can become SSA values.
// One that nothing writes can be a local of every function that reads it.
import { isEntryPoint, isLibrary } from '../analysis/callers';
import { holdsSpace } from '../analysis/census';
import { isPointer, pointeeOf, rootOf } from '../analysis/memory';
import { isNeverWritten } from '../analysis/variables';
import { undefOf, zeroOf } from '../ir/constants';
import { bodyOf, nextAtModuleLevel, nextFunction, nextMarker } from '../ir/control-flow';
import { insertUnary, withPrecision } from '../ir/edit';
import {
  flagsOf,
  is,
  NONE,
  Node,
  nameOf,
  next,
  operand,
  operandCount,
  opOf,
  setName,
  setOperand,
  setSpan,
  setType,
  spanOf,
  typeOf,
} from '../ir/nodes';
import { localPointerTo, spaceOf } from '../ir/type-table';
import { Op, Trait } from '../shared/ops';
import { Flag } from '../shared/stream';
import { Space } from '../shared/types';
import { SideTable } from '../support/side-table';

const enum Use {
  None,
  ByEntryPoints,
  ByOtherFunctions,
  /** Its address goes to a function or a carried instruction, which names the address space. */
  Passed,
}

const uses = new SideTable();
const locals = new SideTable();

export function privateToLocal(): bool {
  // The code that joins a library may write its variables.
  if (isLibrary() || !holdsSpace(Space.Private)) return false;
  uses.clear();
  for (let fn = nextFunction(NONE); fn !== NONE; fn = nextFunction(fn)) noteUses(fn);
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node)) {
    if (uses[node] === Use.ByOtherFunctions && isNeverWritten(node)) uses[node] = Use.ByEntryPoints;
  }
  let progress = false;
  for (let fn = nextFunction(NONE); fn !== NONE; fn = nextFunction(fn)) if (localize(fn)) progress = true;
  return progress;
}

function noteUses(fn: Node): void {
  const use = isEntryPoint(fn) ? Use.ByEntryPoints : Use.ByOtherFunctions;
  for (let node = fn, end = nextMarker(fn); node !== end; node = next(node)) {
    if (is(node, Trait.ByComponent | Trait.Shuffle)) continue;
    for (let i = 0; i < operandCount(node); i++) {
      const value = operand(node, i);
      if (!isPointer(value) || spaceOf(typeOf(value)) !== Space.Private) continue;
      const root = rootOf(value);
      if (opOf(root) === Op.Global)
        uses[root] = max(uses[root], opOf(node) === Op.Call || is(node, Trait.Intrinsic) ? Use.Passed : use);
    }
  }
}

function localize(fn: Node): bool {
  let progress = false;
  locals.clear();
  for (let node = bodyOf(fn), end = nextMarker(fn); node !== end; node = next(node)) {
    if (!is(node, Trait.Access | Trait.Reads | Trait.Writes)) continue;
    const base = operand(node, 0);
    if (uses[base] === Use.ByEntryPoints) {
      if (locals[base] === NONE) locals[base] = declareLocal(fn, base);
      setOperand(node, 0, locals[base]);
      progress = true;
    }
    if (is(node, Trait.Access) && spaceOf(typeOf(operand(node, 0))) !== spaceOf(typeOf(node))) {
      setType(node, localPointerTo(pointeeOf(node)));
    }
  }
  return progress;
}

function declareLocal(fn: Node, global: Node): Node {
  const type = pointeeOf(global);
  const isUnset = (flagsOf(global) & Flag.Unguarded) !== 0;
  const initial = operandCount(global) > 0 ? operand(global, 0) : isUnset ? undefOf(type) : zeroOf(type);
  const local = withPrecision(insertUnary(bodyOf(fn), Op.Local, localPointerTo(type), initial), flagsOf(global));
  setName(local, nameOf(global));
  setSpan(local, spanOf(global));
  return local;
}
