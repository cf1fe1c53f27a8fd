// WebGPU's immediates are smaller than Vulkan's push constants, hold no arrays, and are not on every device.

import { pointeeOf } from '../analysis/memory';
import { setAttribute } from '../ir/attributes';
import { assemble, before, declaration, gathered, loaded, part, storeTo } from '../ir/builder';
import { nextAtModuleLevel } from '../ir/control-flow';
import { isGlobalIn, isListedBy, nextEntryPoint } from '../ir/entry-points';
import { warn } from '../ir/findings';
import { sizeOf, structOf } from '../ir/layout';
import { appendOperand, NONE, Node, nameOf, next, setType, typeOf } from '../ir/nodes';
import {
  countOf,
  elementOf,
  holdsArray,
  kindOf,
  Member,
  membersOf,
  pointerLike,
  pointerTo,
  structNameOf,
} from '../ir/type-table';
import { Attribute } from '../shared/attributes';
import { Op } from '../shared/ops';
import { ResourceProblem } from '../shared/problems/resources';
import { Setting } from '../shared/settings';
import { Access, Kind, Space, Type } from '../shared/types';
import { draft, nameFrom } from '../support/names';
import { isSet, setting } from '../support/settings';
import { PUSH_CONSTANT_BINDING } from './assign-bindings';
import { atStartOf } from './entry-code';
import { keepsToLines } from './read-tight-uniforms-as-words';
import { demandFewParts } from './resources';
import { makePrivate, retype } from './stage-variables';
import { readAsWords, rowsFor } from './word-buffers';

/** WebGPU's default `maxImmediateSize`. */
const MAX_IMMEDIATE_BYTES: i32 = 64;

function pushConstants(): Node[] {
  const blocks: Node[] = [];
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node))
    if (isGlobalIn(node, Space.Immediate)) blocks.push(node);
  return blocks;
}

/** Makes them all a uniform buffer with the same bytes, if the host asks for that or any is too large. */
export function bufferPushConstants(): bool {
  const blocks = pushConstants();
  let isWanted = setting(Setting.PushConstants) === Space.Uniform;
  for (let i = 0; i < blocks.length && !isWanted && !isSet(Setting.PushConstants); i++) {
    const size = sizeOf(pointeeOf(blocks[i]));
    isWanted = size > MAX_IMMEDIATE_BYTES;
    if (isWanted) warn(ResourceProblem.LargePushConstants, blocks[i], size, MAX_IMMEDIATE_BYTES);
  }
  for (let i = 0; isWanted && i < blocks.length; i++) makeUniform(blocks[i]);
  return isWanted;
}

function makeUniform(block: Node): void {
  const type = pointeeOf(block);
  retype(block, pointerTo(type, Space.Uniform, Access.Read));
  setAttribute(block, Attribute.Group, setting(Setting.Group));
  setAttribute(block, Attribute.Binding, PUSH_CONSTANT_BINDING);
  if (keepsToLines(type)) return;
  const rows = structOf(structNameOf(type), [new Member(nameFrom('words'), rowsFor(type))]);
  setType(block, pointerLike(typeOf(block), rows));
  readAsWords(block, type, block);
}

/** Each array becomes a struct of its elements. The code goes on reading arrays, from a private copy. */
export function unrollImmediateArrays(): bool {
  const blocks = pushConstants();
  let progress = false;
  for (let i = 0; i < blocks.length; i++) {
    const copy = blocks[i];
    const type = pointeeOf(copy);
    if (!holdsArray(type)) continue;
    before(copy);
    const block = declaration(Op.Global, pointerLike(typeOf(copy), withoutArrays(type, copy)), nameOf(copy));
    makePrivate(copy);
    for (let entry = nextEntryPoint(NONE); entry !== NONE; entry = nextEntryPoint(entry)) {
      if (!isListedBy(entry, copy)) continue;
      appendOperand(entry, block);
      atStartOf(entry);
      storeTo(copy, withArrays(loaded(block), type));
    }
    progress = true;
  }
  return progress;
}

function withoutArrays(type: Type, block: Node): Type {
  if (!holdsArray(type)) return type;
  demandFewParts(sizeOf(type), block);
  if (kindOf(type) === Kind.Struct) {
    const members = membersOf(type);
    for (let i = 0; i < members.length; i++) members[i].type = withoutArrays(members[i].type, block);
    return structOf(structNameOf(type), members);
  }
  const element = withoutArrays(elementOf(type), block);
  const members: Member[] = [];
  for (let i = 0; i < countOf(type); i++) members.push(new Member(draft().text('e').number(i).intern(), element));
  return structOf(nameFrom('Elements'), members);
}

function withArrays(value: Node, type: Type): Node {
  if (typeOf(value) === type) return value;
  for (let i = 0; i < countOf(type); i++) gathered.push(withArrays(part(value, i), elementOf(type, i)));
  return assemble(type);
}
