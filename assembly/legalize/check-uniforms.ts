// Refuses linked stages that share a loose uniform, a sampler or a block by name, and give it different types.

import { declaredTypeOf } from '../analysis/glsl-interface';
import { isPointer } from '../analysis/memory';
import { attributeOf, declares } from '../ir/attributes';
import { nextAtModuleLevel } from '../ir/control-flow';
import { isGlobalIn } from '../ir/entry-points';
import { refuse } from '../ir/findings';
import { NONE, Node, nameOf, next, opOf } from '../ir/nodes';
import {
  countOf,
  elementOf,
  isAggregate,
  kindOf,
  memberAttributes,
  memberName,
  memberOffset,
  strideOf,
  structNameOf,
} from '../ir/type-table';
import { Attribute } from '../shared/attributes';
import { Op } from '../shared/ops';
import { StageProblem } from '../shared/problems/stages';
import { Kind, Space, Type } from '../shared/types';
import { SideTable } from '../support/side-table';
import { blockNameOf } from './resources';

/** By name, the vertex stage's. */
const shared = new SideTable();
/** By struct of the fragment stage, the one that it has been found alike to. */
const twins = new SideTable();

export function checkUniforms(): bool {
  shared.clear();
  twins.clear();
  let isVertex = true;
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node)) {
    if (opOf(node) === Op.EntryPoint) isVertex = false;
    if (!isSharedByName(node)) continue;
    const name = declares(node, Attribute.Layout) ? blockNameOf(node) : nameOf(node);
    if (isVertex) shared[name] = node;
    else if (shared[name] !== NONE && !areAlike(declaredTypeOf(shared[name]), declaredTypeOf(node)))
      refuse(StageProblem.DifferentUniform, node, name);
  }
  return false;
}

function isSharedByName(node: Node): bool {
  if (opOf(node) !== Op.Global || declares(node, Attribute.Binding)) return false;
  return !isPointer(node) || isGlobalIn(node, Space.Uniform) || isGlobalIn(node, Space.Storage);
}

/** Each stage has structs of its own, so equal IDs are not needed. */
function areAlike(a: Type, b: Type): bool {
  if (a === b || twins[b] === a) return true;
  if (!isAggregate(a) || kindOf(a) !== kindOf(b) || countOf(a) !== countOf(b)) return false;
  if (kindOf(a) === Kind.Array) return strideOf(a) === strideOf(b) && areAlike(elementOf(a), elementOf(b));
  if (structNameOf(a) !== structNameOf(b)) return false;
  for (let i = 0; i < countOf(a); i++)
    if (!liesAlike(a, b, i) || !areAlike(elementOf(a, i), elementOf(b, i))) return false;
  twins[b] = a;
  return true;
}

function liesAlike(a: Type, b: Type, member: i32): bool {
  const ofA = memberAttributes(a, member);
  const ofB = memberAttributes(b, member);
  return (
    memberName(a, member) === memberName(b, member) &&
    memberOffset(a, member) === memberOffset(b, member) &&
    attributeOf(ofA, Attribute.RowMajor) === attributeOf(ofB, Attribute.RowMajor) &&
    attributeOf(ofA, Attribute.MatrixStride) === attributeOf(ofB, Attribute.MatrixStride)
  );
}
