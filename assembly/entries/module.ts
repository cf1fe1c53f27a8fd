// The exports of each build that works on a module.

import { isPointer } from '../analysis/memory';
import { verifyModule } from '../analysis/verify';
import { declared } from '../ir/attributes';
import { nextAtModuleLevel } from '../ir/control-flow';
import { loadModule } from '../ir/load';
import { NONE, nameOf, next, opOf, spanOf, typeOf } from '../ir/nodes';
import { saveModule } from '../ir/save';
import { spaceOf } from '../ir/type-table';
import { Attribute } from '../shared/attributes';
import { Op } from '../shared/ops';
import { crossingText, crossingWords } from '../support/crossing';
import { List } from '../support/list';

export { holdsAttachments, holdsHandles, holdsOtherWidths, holdsSpace, holdsTrait } from '../analysis/census';
export { holdsOp } from '../ir/nodes';
export { forgetAnalyses } from '../passes/run';
export * from './base';

/** Adds the module in the two buffers. */
export function load(textLength: i32): void {
  crossingText.length = textLength;
  loadModule(crossingWords, crossingText);
}

export function verify(): List {
  return verifyModule();
}

export function save(): List {
  saveModule(crossingWords);
  return crossingWords;
}

/** A row of `DeclaredField`s for each declaration with this opcode at module level. */
export function listDeclared(op: Op): List {
  crossingWords.clear();
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node)) {
    if (opOf(node) !== op) continue;
    crossingWords.push(nameOf(node));
    crossingWords.push(spanOf(node));
    crossingWords.push(declared(node, Attribute.Stage));
    crossingWords.push(declared(node, Attribute.Builtin));
    crossingWords.push(isPointer(node) ? spaceOf(typeOf(node)) : -1);
  }
  return crossingWords;
}
