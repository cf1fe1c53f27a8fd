// Gives each leaf of a composite input or output a variable of its own, so that each location has one. The old
// variable becomes private, and is copied from the new ones at the start, or to them at the end.

import { pointeeOf } from '../analysis/memory';
import { loaded, storeTo } from '../ir/builder';
import { insertGlobal, nextEntryPoint } from '../ir/entry-points';
import { appendOperand, NONE, Node, typeOf } from '../ir/nodes';
import { pointerLike, spaceOf } from '../ir/type-table';
import { isScalarOrVector, Space } from '../shared/types';
import { atEndOf, atStartOf } from './entry-code';
import { leavesOf, makePrivate, makeStructsPlain, userVariablesOf } from './stage-variables';

export function flattenInterface(): bool {
  let progress = false;
  for (let entry = nextEntryPoint(NONE); entry !== NONE; entry = nextEntryPoint(entry)) {
    const variables = userVariablesOf(entry, Space.Input).concat(userVariablesOf(entry, Space.Output));
    for (let i = 0; i < variables.length; i++) {
      if (isScalarOrVector(pointeeOf(variables[i]))) continue;
      flatten(entry, variables[i]);
      progress = true;
    }
  }
  if (progress) makeStructsPlain();
  return progress;
}

function flatten(entry: Node, whole: Node): void {
  const pointer = typeOf(whole);
  const leaves = leavesOf(whole);
  makePrivate(whole);
  const isInput = spaceOf(pointer) === Space.Input;
  if (isInput) atStartOf(entry);
  else atEndOf(entry);
  for (let i = 0; i < leaves.length; i++) {
    const leaf = leaves[i];
    const variable = insertGlobal(whole, pointerLike(pointer, leaf.type), leaf.name, leaf.attributes);
    appendOperand(entry, variable);
    if (isInput) storeTo(leaf.pointer(), loaded(variable));
    else storeTo(variable, loaded(leaf.pointer()));
  }
}
