// Gives each buffer that has a binding a form that GLSL ES has, with every byte where it was. A uniform buffer that
// std140 lays out the same becomes the one member of a block. Any other is a block with an array of `uvec4`, and a
// read-only storage buffer is a texture of them. Both are read by offset. A buffer that nothing uses is dropped.

import { isPointer, isReadOnly, pointeeOf } from '../analysis/memory';
import { declares, NO_ATTRIBUTES, withAttribute } from '../ir/attributes';
import { before, declaration, useFlags } from '../ir/builder';
import { nextAtModuleLevel } from '../ir/control-flow';
import { remove } from '../ir/edit';
import { isGlobalIn, isUsedByCode } from '../ir/entry-points';
import { refuse } from '../ir/findings';
import { structOf } from '../ir/layout';
import { NONE, Node, next, opOf, typeOf } from '../ir/nodes';
import {
  countOf,
  elementOf,
  innermostOf,
  kindOf,
  Member,
  memberName,
  pointerLike,
  setMemberName,
  setStructName,
  structNameOf,
  textureOf,
} from '../ir/type-table';
import { Attribute } from '../shared/attributes';
import { Layout } from '../shared/layout';
import { Op } from '../shared/ops';
import { Placed } from '../shared/placements';
import { ResourceProblem } from '../shared/problems/resources';
import { Flag } from '../shared/stream';
import { Dimension, Kind, Space, TextureFlag, Type } from '../shared/types';
import { draft, Name, NO_NAME } from '../support/names';
import { SideTable } from '../support/side-table';
import { beginGlslNames, claimGlslName, claimUniformName, GlslScope } from './claim-glsl-names';
import { listInstead, tidyLists } from './listed-globals';
import { redirectGlobal } from './redirect-accesses';
import { isBlock, noteBinding } from './resources';
import { forgetStd140, isStd140, MatrixOrder } from './std140';
import { readAsWords, rowsFor } from './word-buffers';

const isRenamed = new SideTable();
const memberScope = new GlslScope();

export function buffersToBlocks(): bool {
  forgetStd140();
  isRenamed.clear();
  beginGlslNames();
  let progress = false;
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node)) {
    const isBuffer = opOf(node) === Op.Global && isPointer(node) && declares(node, Attribute.Binding);
    if (!isBuffer && !isGlobalIn(node, Space.Immediate)) continue;
    if (isUsedByCode(node)) replaceBuffer(node);
    else remove(node);
    progress = true;
  }
  if (progress) tidyLists();
  return progress;
}

function replaceBuffer(buffer: Node): void {
  const type = pointeeOf(buffer);
  if (isBlock(buffer) && kindOf(type) === Kind.Array) refuse(ResourceProblem.ArrayOfBlocks, buffer);
  if (!isReadOnly(buffer)) refuse(ResourceProblem.WrittenStorage, buffer);
  if (isGlobalIn(buffer, Space.Immediate)) refuse(ResourceProblem.ImmediateData, buffer);
  const name = claimUniformName(buffer);
  const isStorage = isGlobalIn(buffer, Space.Storage);
  // A qualifier on the block's one member decides the order of all the matrices in it.
  const isAlike = !isStorage && (isStd140(type, MatrixOrder.Columns) || isStd140(type, MatrixOrder.Rows));
  if (isAlike) makeNamesLegal(type);
  before(buffer);
  useFlags(Flag.None);
  const fresh = isStorage ? declareTexture(buffer, name) : declareBlock(buffer, name, isAlike ? type : rowsFor(type));
  listInstead(fresh, buffer);
  if (isAlike) redirectGlobal(buffer, fresh, 0);
  else {
    readAsWords(buffer, type, fresh);
    remove(buffer);
  }
}

function declareTexture(buffer: Node, name: Name): Node {
  noteBinding(Placed.DataTexture, name, buffer);
  return declaration(Op.Global, textureOf(Type.U32, Dimension.D2, TextureFlag.Combined), name);
}

function declareBlock(buffer: Node, name: Name, type: Type): Node {
  const blockName = claimGlslName(draft().name(name).text('_block').intern());
  noteBinding(Placed.Block, blockName, buffer);
  const block = pointerLike(typeOf(buffer), structOf(blockName, [new Member(name, type)]));
  return declaration(Op.Global, block, NO_NAME, withAttribute(NO_ATTRIBUTES, Attribute.Layout, Layout.Std140));
}

/** The writer keeps the names of the structs in a block, and of their members. */
function makeNamesLegal(type: Type): void {
  const struct = innermostOf(type);
  if (kindOf(struct) !== Kind.Struct || isRenamed[struct]) return;
  isRenamed[struct] = 1;
  setStructName(struct, claimGlslName(structNameOf(struct)));
  memberScope.clear();
  for (let i = 0; i < countOf(struct); i++) setMemberName(struct, i, memberScope.claim(memberName(struct, i)));
  for (let i = 0; i < countOf(struct); i++) makeNamesLegal(elementOf(struct, i));
}
