// A vertex shader in WGSL can have no writable buffer, and sources seldom say `readonly` of one that they only read.

import { isReadOnly, pointeeOf } from '../analysis/memory';
import { listedIn, nextEntryPoint, stageOf } from '../ir/entry-points';
import { firstUse, is, NONE, Node, nextUse, opOf, userOf } from '../ir/nodes';
import { pointerTo } from '../ir/type-table';
import { Stage } from '../shared/attributes';
import { Op, Trait } from '../shared/ops';
import { Access, Space } from '../shared/types';
import { retype } from './stage-variables';

export function sealVertexBuffers(): bool {
  let progress = false;
  for (let entry = nextEntryPoint(NONE); entry !== NONE; entry = nextEntryPoint(entry)) {
    const buffers = listedIn(entry, Space.Storage);
    for (let i = 0; i < buffers.length && stageOf(entry) === Stage.Vertex; i++) {
      if (isReadOnly(buffers[i]) || !isOnlyRead(buffers[i])) continue;
      retype(buffers[i], pointerTo(pointeeOf(buffers[i]), Space.Storage, Access.Read));
      progress = true;
    }
  }
  return progress;
}

function isOnlyRead(pointer: Node): bool {
  for (let use = firstUse(pointer); use !== NONE; use = nextUse(use)) {
    const user = userOf(use);
    const op = opOf(user);
    if (is(user, Trait.Access) ? !isOnlyRead(user) : op !== Op.Load && op !== Op.ArrayLength && op !== Op.EntryPoint)
      return false;
  }
  return true;
}
