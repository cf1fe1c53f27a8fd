// Gathers the loose uniforms, used or not, into one block, in the order of the source. Each linked stage gets a global
// for the same block, in which uniforms of one name are one member. The block states its size, since hosts are told it.

import { pointeeOf } from '../analysis/memory';
import { Attributes, declares, NO_ATTRIBUTES, withAttribute } from '../ir/attributes';
import { before, declaration, imitate } from '../ir/builder';
import { nextAtModuleLevel } from '../ir/control-flow';
import { isGlobalIn } from '../ir/entry-points';
import { findings, notePlacement, refuse } from '../ir/findings';
import { alignUnder, roundUpTo, sizeOf, sizeUnder, strideUnder } from '../ir/layout';
import { sourceCount } from '../ir/load';
import { NONE, Node, nameOf, next, opOf } from '../ir/nodes';
import {
  arrayWithStride,
  countOf,
  elementOf,
  innermostOf,
  isAggregate,
  kindOf,
  Member,
  memberName,
  memberOffset,
  membersOf,
  pointerTo,
  setMemberName,
  strideOf,
  structNameOf,
  structWithOffsets,
} from '../ir/type-table';
import { Attribute } from '../shared/attributes';
import { FindingField } from '../shared/findings';
import { alignOfComposite, Layout, strideOfMatrix } from '../shared/layout';
import { Op } from '../shared/ops';
import { Placed } from '../shared/placements';
import { ResourceProblem } from '../shared/problems/resources';
import { StageProblem } from '../shared/problems/stages';
import { Setting } from '../shared/settings';
import { Access, columnOf, isMatrix, Kind, Space, Type } from '../shared/types';
import { List } from '../support/list';
import { Name, nameFrom } from '../support/names';
import { isSet, setting } from '../support/settings';
import { SideTable } from '../support/side-table';
import { listInstead, tidyLists } from './listed-globals';
import { redirectGlobal } from './redirect-accesses';
import { elementPath, identifierOf, isBlock, memberPath } from './resources';

let layout = Layout.Std140;
const uniforms = new List();
/** By name, one more than the index of the member. */
const memberNumbers = new SideTable();
/** By array or struct, the same with the block's offsets and strides. */
const twins = new SideTable();

export function gatherUniforms(): bool {
  layout = setting(Setting.UniformLayout);
  uniforms.clear();
  memberNumbers.clear();
  twins.clear();
  const members: Member[] = [];
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node)) {
    if (!isLooseUniform(node)) continue;
    uniforms.push(node);
    if (memberNumbers[nameOf(node)] === 0)
      memberNumbers[nameOf(node)] = members.push(new Member(nameOf(node), pointeeOf(node)));
    else refuseClash(node, members[memberNumbers[nameOf(node)] - 1]);
  }
  if (uniforms.length === 0) return false;

  const struct = structUnder(nameFrom('Uniforms'), members);
  for (let i = 0; i < members.length; i++) {
    noteUniforms(members[i].name, members[i].type, members[i].offset);
    setMemberName(struct, i, identifierOf(members[i].name));
  }
  let block = declareBlock(struct, next(NONE));
  for (let node = next(block); node !== NONE; node = nextAtModuleLevel(node)) {
    if (opOf(node) === Op.EntryPoint && sourceCount() > 1 && next(node) !== NONE)
      block = declareBlock(struct, next(node));
    if (!isLooseUniform(node)) continue;
    listInstead(block, node);
    redirectGlobal(node, block, memberNumbers[nameOf(node)] - 1);
  }
  tidyLists();
  return true;
}

function isLooseUniform(node: Node): bool {
  return isGlobalIn(node, Space.Uniform) && !isBlock(node) && !declares(node, Attribute.Binding);
}

/** The stages agree on their own uniforms, but one may have been given a name that the other uses. */
function refuseClash(uniform: Node, member: Member): void {
  const type = pointeeOf(uniform);
  if (type !== member.type && !(isAggregate(type) && isAggregate(member.type)))
    refuse(StageProblem.HostNameTaken, uniform, member.name);
}

function declareBlock(struct: Type, place: Node): Node {
  const name = isSet(Setting.UniformBlock) ? setting(Setting.UniformBlock) : nameFrom('uniforms');
  const attributes = withAttribute(
    withAttribute(NO_ATTRIBUTES, Attribute.Layout, layout),
    Attribute.Size,
    sizeOf(struct),
  );
  before(place);
  imitate(NONE);
  return declaration(Op.Global, pointerTo(struct, Space.Uniform, Access.Read), name, attributes);
}

function twinOf(type: Type): Type {
  if (!isAggregate(type)) return type;
  if (twins[type] === Type.Void) {
    twins[type] =
      kindOf(type) === Kind.Struct
        ? structUnder(structNameOf(type), membersOf(type))
        : arrayWithStride(twinOf(elementOf(type)), countOf(type), strideUnder(type, layout));
  }
  return twins[type];
}

/** Gives the members their twin types and their offsets. */
function structUnder(name: Name, members: Member[]): Type {
  let end = 0;
  let align = alignOfComposite(1, layout);
  for (let i = 0; i < members.length; i++) {
    const member = members[i];
    const plain = member.type;
    member.type = twinOf(plain);
    member.attributes = matrixLayoutOf(innermostOf(plain));
    member.offset = roundUpTo(alignUnder(plain, layout), end);
    if (sizeUnder(plain, layout) >= i32.MAX_VALUE - member.offset) refuse(ResourceProblem.TooLarge, uniforms.top());
    end = member.offset + sizeUnder(plain, layout);
    align = max(align, alignUnder(plain, layout));
  }
  return structWithOffsets(name, members, roundUpTo(align, end), align);
}

/** A member states the stride of its matrices where that is not WGSL's. */
function matrixLayoutOf(type: Type): Attributes {
  if (!isMatrix(type)) return NO_ATTRIBUTES;
  const stride = strideOfMatrix(columnOf(type), layout);
  const isWgsls = stride === strideOfMatrix(columnOf(type), Layout.Wgsl);
  return isWgsls ? NO_ATTRIBUTES : withAttribute(NO_ATTRIBUTES, Attribute.MatrixStride, stride);
}

/** No device has room for as many, and each takes memory to describe. */
const MAX_NOTED_WORDS: i32 = FindingField.Size << 18;

/** As `getActiveUniform` lists them: an array of numbers, vectors or matrices is one. */
function noteUniforms(path: Name, type: Type, offset: i32): void {
  if (findings.length > MAX_NOTED_WORDS) refuse(ResourceProblem.TooLarge, uniforms.top());
  if (!isAggregate(type)) notePlacement(Placed.Uniform, NONE, path, type, offset);
  else if (kindOf(type) === Kind.Struct) {
    for (let i = 0; i < countOf(type); i++)
      noteUniforms(memberPath(path, memberName(type, i)), elementOf(type, i), offset + memberOffset(type, i));
  } else if (isAggregate(elementOf(type))) {
    for (let i = 0; i < countOf(type); i++)
      noteUniforms(elementPath(path, i), elementOf(type), offset + i * strideOf(type));
  } else notePlacement(Placed.Uniform, NONE, path, elementOf(type), offset, countOf(type), strideOf(type));
}
