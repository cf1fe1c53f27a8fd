// A block that holds integers of 8 or 16 bits becomes an array of words with the same bytes. So do the views of a storage
// buffer that is declared several times, to be read at several widths, since WGSL may use only one at a binding.

import { isPointer, pointeeOf } from '../analysis/memory';
import { declared, declares, setAttribute } from '../ir/attributes';
import { nextAtModuleLevel } from '../ir/control-flow';
import { isGlobalIn, isListedBy, listedIn, nextEntryPoint, unlist } from '../ir/entry-points';
import { notePlacement, refuse } from '../ir/findings';
import { arrayOf, sizeOf, structOf } from '../ir/layout';
import { appendOperand, NONE, Node, next, setType, typeOf } from '../ir/nodes';
import { holdsNarrowIntegers } from '../ir/scalar-sets';
import {
  accessOf,
  countOf,
  elementOf,
  innermostOf,
  kindOf,
  Member,
  memberOffset,
  pointerLike,
  pointerTo,
  spaceOf,
  structNameOf,
} from '../ir/type-table';
import { Attribute } from '../shared/attributes';
import { Placed } from '../shared/placements';
import { ResourceProblem } from '../shared/problems/resources';
import { isMatrix, Kind, Space, Type } from '../shared/types';
import { nameFrom } from '../support/names';
import { TupleTable } from '../support/tuple-table';
import { isBlock } from './resources';
import { accessesOf } from './stage-variables';
import { readAsWords, rowsFor } from './word-buffers';

/** By group and binding, how many views the entry point uses. */
const usedViews = new TupleTable();

export function buffersToWords(): bool {
  usedViews.clear();
  const entry = nextEntryPoint(NONE);
  // Each of several entry points may mean another buffer by a binding.
  const isAlone = entry !== NONE && nextEntryPoint(entry) === NONE;
  const used: Node[] = isAlone ? listedIn(entry, Space.Storage) : [];
  for (let i = 0; i < used.length; i++) if (isView(used[i])) usedViews[placeOf(used[i])] += 1;

  let progress = false;
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node)) {
    const isShared = isAlone && isView(node);
    if (!isBlock(node) || !(holdsNarrowIntegers(typeOf(node)) || (isShared && usedViews[placeOf(node)] > 1))) continue;
    if (kindOf(pointeeOf(node)) === Kind.Array) convertArray(node);
    else convertViews(isShared ? takeViews(placeOf(node)) : [node]);
    progress = true;
  }
  return progress;
}

function isView(node: Node): bool {
  const isBound = isBlock(node) && declares(node, Attribute.Binding);
  return isBound && isGlobalIn(node, Space.Storage) && kindOf(pointeeOf(node)) === Kind.Struct;
}

function placeOf(view: Node): i32 {
  return usedViews.rowOf(max(declared(view, Attribute.Group), 0), declared(view, Attribute.Binding));
}

/** Those at a place, used or not. They no longer count afterwards. */
function takeViews(place: i32): Node[] {
  const views: Node[] = [];
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node))
    if (isView(node) && placeOf(node) === place) views.push(node);
  usedViews[place] = 0;
  return views;
}

function convertArray(blocks: Node): void {
  const block = innermostOf(pointeeOf(blocks));
  convertElements(blocks, block, wordsFor(block, spaceOf(typeOf(blocks)), wordCountOf(block)));
}

function convertElements(pointer: Node, block: Type, words: Type): void {
  if (!isPointer(pointer)) refuse(ResourceProblem.ArrayOfBlocks, pointer);
  const type = pointeeOf(pointer);
  setType(pointer, pointerLike(typeOf(pointer), withInnermost(type, words)));
  if (type === block) readAsWords(pointer, block, pointer);
  const elements: Node[] = type === block ? [] : accessesOf(pointer);
  for (let i = 0; i < elements.length; i++) convertElements(elements[i], block, words);
}

function withInnermost(type: Type, innermost: Type): Type {
  return kindOf(type) === Kind.Array ? arrayOf(withInnermost(elementOf(type), innermost), countOf(type)) : innermost;
}

/** All stay declared, so that the host can name any, but only the first is used. */
function convertViews(views: Node[]): void {
  const buffer = views[0];
  const space = spaceOf(typeOf(buffer));
  let access = 0;
  let count = 1;
  for (let i = 0; i < views.length; i++) {
    const own = wordCountOf(pointeeOf(views[i]));
    count = min(count, own) === 0 ? 0 : max(count, own);
    access |= accessOf(typeOf(views[i]));
    if (declares(views[i], Attribute.Coherent)) setAttribute(buffer, Attribute.Coherent);
  }
  const entry = nextEntryPoint(NONE);
  for (let i = 0; i < views.length; i++) {
    const view = views[i];
    const block = pointeeOf(view);
    setType(view, pointerTo(wordsFor(block, space, count), space, access));
    readAsWords(view, block, buffer);
    if (view === buffer || !isListedBy(entry, view)) continue;
    unlist(view);
    if (!isListedBy(entry, buffer)) appendOperand(entry, buffer);
  }
}

/** Up to the end of its last member, where the host's buffer may end too. 0 if that is an array without a length. */
function wordCountOf(block: Type): i32 {
  let end = 0;
  for (let i = 0; i < countOf(block); i++) {
    const member = elementOf(block, i);
    if (kindOf(member) === Kind.Array && countOf(member) === 0) return 0;
    // A matrix may have a stride of its own, which only the size of the whole allows for.
    end = max(end, isMatrix(member) ? sizeOf(block) : memberOffset(block, i) + sizeOf(member));
  }
  return ((end - 1) >> 2) + 1;
}

function wordsFor(block: Type, space: Space, count: i32): Type {
  notePlacement(Placed.Words, NONE, structNameOf(block));
  const words = space === Space.Uniform ? rowsFor(block) : arrayOf(Type.U32, count);
  return structOf(structNameOf(block), [new Member(nameFrom('words'), words)]);
}
