// Replaces each instruction on constants with its result.

import { nextMarker } from '../ir/control-flow';
import { replace } from '../ir/edit';
import { fold } from '../ir/evaluate';
import { NONE, Node, next } from '../ir/nodes';

export function foldConstants(fn: Node): bool {
  let progress = false;
  for (let node = fn, end = nextMarker(fn); node !== end; node = next(node)) {
    const constant = fold(node);
    if (constant === NONE) continue;
    replace(node, constant);
    progress = true;
  }
  return progress;
}
