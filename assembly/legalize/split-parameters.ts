// Gives each input and output of an entry point that has parameters a plain variable, for a target that has none.
//
// A `parameter` variable is only loaded or stored whole, and a struct of that kind merely groups its members, so each
// member becomes a variable of its own. See "Stage inputs and outputs" in docs/ir.md.

import { pointeeOf } from '../analysis/memory';
import { Attributes, attributesOf, declares, NO_ATTRIBUTES, setAttributes, withAttributesOf } from '../ir/attributes';
import { assemble, before, gathered, loaded, part, storeTo } from '../ir/builder';
import { remove, replaceUses } from '../ir/edit';
import { insertGlobal, listedIn, nextEntryPoint, unlist } from '../ir/entry-points';
import {
  appendOperand,
  firstUse,
  isUsed,
  NONE,
  Node,
  nameOf,
  operand,
  opOf,
  setName,
  typeOf,
  userOf,
} from '../ir/nodes';
import { countOf, elementOf, kindOf, memberAttributes, memberName, pointerLike, spaceOf } from '../ir/type-table';
import { Attribute } from '../shared/attributes';
import { Op } from '../shared/ops';
import { Kind, Space } from '../shared/types';
import { NO_NAME, nameFrom } from '../support/names';
import { isVaryingSpace } from './stage-variables';

/** What only a varying may say. A struct may serve as a varying and as another input or output too. */
const INTERPOLATION: i32 = (1 << Attribute.Interpolation) | (1 << Attribute.Sampling);
const OF_THE_STRUCT: i32 = (1 << Attribute.Size) | (1 << Attribute.Align) | (1 << Attribute.Parameter);

export function splitParameters(): bool {
  let progress = false;
  for (let entry = nextEntryPoint(NONE); entry !== NONE; entry = nextEntryPoint(entry)) {
    const variables = listedIn(entry, Space.Input).concat(listedIn(entry, Space.Output));
    for (let i = 0; i < variables.length; i++) {
      if (!declares(variables[i], Attribute.Parameter)) continue;
      split(entry, variables[i]);
      progress = true;
    }
  }
  return progress;
}

function split(entry: Node, whole: Node): void {
  const type = pointeeOf(whole);
  if (kindOf(type) !== Kind.Struct) {
    setAttributes(whole, plainAttributes(entry, whole, attributesOf(whole)));
    if (nameOf(whole) === NO_NAME) setName(whole, nameFrom('result'));
    return;
  }
  unlist(whole);
  const members = new Array<Node>(countOf(type));
  for (let i = 0; i < members.length; i++) {
    const attributes = plainAttributes(entry, whole, memberAttributes(type, i));
    members[i] = insertGlobal(whole, pointerLike(typeOf(whole), elementOf(type, i)), memberName(type, i), attributes);
    appendOperand(entry, members[i]);
  }
  while (isUsed(whole)) {
    const access = userOf(firstUse(whole));
    before(access);
    if (opOf(access) === Op.Load) {
      for (let i = 0; i < members.length; i++) gathered.push(loaded(members[i]));
      replaceUses(access, assemble(type));
    } else for (let i = 0; i < members.length; i++) storeTo(members[i], part(operand(access, 1), i));
    remove(access);
  }
  remove(whole);
}

function plainAttributes(entry: Node, whole: Node, attributes: Attributes): Attributes {
  const dropped = OF_THE_STRUCT | (isVaryingSpace(entry, spaceOf(typeOf(whole))) ? 0 : INTERPOLATION);
  return withAttributesOf(NO_ATTRIBUTES, attributes, ~dropped);
}
