// Takes a shader at its word, as a native application would: no index is out of range, no divisor is zero, and
// workgroup memory is written before it is read. Other variables still start as zeros, since correct code relies on it.

import { isGlobalIn } from '../../ir/entry-points';
import { NONE, next, opOf } from '../../ir/nodes';
import { markUnguarded } from '../../legalize/rewrite-instructions';
import { Op } from '../../shared/ops';
import { Space } from '../../shared/types';

/** Goes before the legalisers. */
export function dropGuards(): void {
  for (let node = next(NONE); node !== NONE; node = next(node))
    if (opOf(node) !== Op.Global || isGlobalIn(node, Space.Workgroup)) markUnguarded(node);
}
