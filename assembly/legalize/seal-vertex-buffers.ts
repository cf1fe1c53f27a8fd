// A vertex shader in WGSL can have no writable buffer, and sources seldom say `readonly` of one that they only read.
// A binding has one access for the whole pipeline, so a fragment stage that shares the buffer follows.

import { isReadOnly, pointeeOf } from '../analysis/memory';
import { declared } from '../ir/attributes';
import { isUsedByCode, listedIn, nextEntryPoint, stageOf } from '../ir/entry-points';
import { refuse } from '../ir/findings';
import { sourceCount } from '../ir/load';
import { firstUse, is, NONE, Node, nextUse, opOf, userOf } from '../ir/nodes';
import { pointerTo } from '../ir/type-table';
import { Attribute, Stage } from '../shared/attributes';
import { Op, Trait } from '../shared/ops';
import { ResourceProblem } from '../shared/problems/resources';
import { Access, Space } from '../shared/types';
import { blockNameOf } from './resources';
import { retype } from './stage-variables';

export function sealVertexBuffers(): bool {
  let progress = false;
  for (let entry = nextEntryPoint(NONE); entry !== NONE; entry = nextEntryPoint(entry)) {
    const buffers = listedIn(entry, Space.Storage);
    for (let i = 0; i < buffers.length && stageOf(entry) === Stage.Vertex; i++) {
      if (!isReadOnly(buffers[i]) && !isOnlyRead(buffers[i])) continue;
      if (seal(buffers[i])) progress = true;
      if (sourceCount() > 1 && isUsedByCode(buffers[i]) && sealIn(nextEntryPoint(entry), buffers[i])) progress = true;
    }
  }
  return progress;
}

function seal(buffer: Node): bool {
  if (isReadOnly(buffer)) return false;
  retype(buffer, pointerTo(pointeeOf(buffer), Space.Storage, Access.Read));
  return true;
}

function sealIn(fragment: Node, ofVertex: Node): bool {
  const buffers = listedIn(fragment, Space.Storage);
  let progress = false;
  for (let i = 0; i < buffers.length; i++) {
    if (isReadOnly(buffers[i]) || !areOneBuffer(buffers[i], ofVertex)) continue;
    if (!isOnlyRead(buffers[i])) refuse(ResourceProblem.WrittenBesideVertex, buffers[i], blockNameOf(buffers[i]));
    if (seal(buffers[i])) progress = true;
  }
  return progress;
}

/** By their binding if the source gives one, and otherwise by name. */
function areOneBuffer(a: Node, b: Node): bool {
  const binding = declared(a, Attribute.Binding);
  if (binding !== declared(b, Attribute.Binding)) return false;
  if (binding < 0) return blockNameOf(a) === blockNameOf(b);
  return max(declared(a, Attribute.Group), 0) === max(declared(b, Attribute.Group), 0);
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
