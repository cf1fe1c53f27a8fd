// Says of each input and output what Vulkan wants said, and works out the builtins that it lacks.

import { pointeeOf } from '../analysis/memory';
import { clearAttribute, declared, declares, hasAttribute, setAttribute, withAttribute } from '../ir/attributes';
import { before, part, plus, pointerToPart, times } from '../ir/builder';
import { remove, replace } from '../ir/edit';
import { isGlobalIn, nextEntryPoint, stageOf, stageVariablesOf, unlist } from '../ir/entry-points';
import { arrayOf } from '../ir/layout';
import { firstUse, isUsed, NONE, Node, setOperand, setType, typeOf, userOf } from '../ir/nodes';
import { countOf, innermostOf, kindOf, memberAttributes, pointerLike, setMemberAttributes } from '../ir/type-table';
import { Attribute, Builtin, Interpolation, Stage } from '../shared/attributes';
import { isInteger, isScalar, Kind, Space, Type, vectorOf } from '../shared/types';
import { builtinValue, workgroupSizeAlong } from './entry-code';
import { accessesOf, builtinOf, Leaf, leavesOf } from './stage-variables';

export function decorateInterface(): bool {
  let progress = false;
  for (let entry = nextEntryPoint(NONE); entry !== NONE; entry = nextEntryPoint(entry)) {
    const variables = stageVariablesOf(entry, Space.Input).concat(stageVariablesOf(entry, Space.Output));
    for (let i = 0; i < variables.length; i++) if (decorate(entry, variables[i])) progress = true;
  }
  return progress;
}

function decorate(entry: Node, variable: Node): bool {
  switch (builtinOf(variable)) {
    case Builtin.FragColor:
    case Builtin.FragData:
      clearAttribute(variable, Attribute.Builtin);
      setAttribute(variable, Attribute.Location, 0);
      return true;
    case Builtin.WorkgroupIndex:
    case Builtin.GlobalInvocationIndex:
      computeIndex(entry, variable);
      return true;
    case Builtin.SampleMask:
      return wrapInArray(variable);
  }
  return placeMembers(variable) || flattenInteger(entry, variable);
}

/** Every integer input of a fragment stage must be flat (VUID-StandaloneSpirv-Flat-04744). */
function flattenInteger(entry: Node, variable: Node): bool {
  const isFragmentInput = stageOf(entry) === Stage.Fragment && isGlobalIn(variable, Space.Input);
  const isFlat = declared(variable, Attribute.Interpolation) === Interpolation.Flat;
  if (!isFragmentInput || isFlat || !isInteger(innermostOf(pointeeOf(variable)))) return false;
  setAttribute(variable, Attribute.Interpolation, Interpolation.Flat);
  return true;
}

/** Either a block has a location, or each of its members has (VUID-StandaloneSpirv-Location-04918, 04919). */
function placeMembers(variable: Node): bool {
  const block = pointeeOf(variable);
  let placed = 0;
  for (let i = 0; kindOf(block) === Kind.Struct && i < countOf(block); i++)
    placed += i32(hasAttribute(memberAttributes(block, i), Attribute.Location));
  if (placed === 0 || (placed === countOf(block) && !declares(variable, Attribute.Location))) return false;
  const leaves = leavesOf(variable);
  // Backwards, so that each member ends with the location of its first leaf.
  for (let i = leaves.length - 1; i >= 0; i--) {
    const member = memberHolding(leaves[i]);
    setMemberAttributes(
      block,
      member,
      withAttribute(memberAttributes(block, member), Attribute.Location, leaves[i].location),
    );
  }
  clearAttribute(variable, Attribute.Location);
  return true;
}

function memberHolding(leaf: Leaf): i32 {
  const outer = leaf.outer as Leaf;
  return outer.outer ? memberHolding(outer) : leaf.index;
}

/** Vulkan's mask is an array of words (VUID-SampleMask-SampleMask-04359). */
function wrapInArray(mask: Node): bool {
  if (!isScalar(pointeeOf(mask))) return false;
  const accesses = accessesOf(mask);
  setType(mask, pointerLike(typeOf(mask), arrayOf(pointeeOf(mask), 1)));
  for (let i = 0; i < accesses.length; i++) {
    before(accesses[i]);
    setOperand(accesses[i], 0, pointerToPart(mask, 0));
  }
  return true;
}

/** WGSL, "Built-in Inputs and Outputs": the linear index of a workgroup or an invocation in the whole dispatch. */
function computeIndex(entry: Node, index: Node): void {
  const isGlobal = builtinOf(index) === Builtin.GlobalInvocationIndex;
  const vec3u = vectorOf(Type.U32, 3);
  unlist(index);
  while (isUsed(index)) {
    const load = userOf(firstUse(index));
    before(load);
    const id = builtinValue(entry, isGlobal ? Builtin.GlobalInvocationId : Builtin.WorkgroupId, vec3u);
    const groups = builtinValue(entry, Builtin.NumWorkgroups, vec3u);
    let linear = part(id, 2);
    for (let axis = 1; axis >= 0; axis--) {
      const extent = isGlobal ? times(part(groups, axis), workgroupSizeAlong(entry, axis)) : part(groups, axis);
      linear = plus(times(linear, extent), part(id, axis));
    }
    replace(load, linear);
  }
  remove(index);
}
