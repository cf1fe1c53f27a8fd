// GLSL ES has no locations on varyings: they meet by name, and must agree in interpolation. So each input takes the name
// of its output, which transform feedback knows, and the output takes the input's interpolation.

import { pointeeOf } from '../analysis/memory';
import { declared } from '../ir/attributes';
import { nextAtModuleLevel } from '../ir/control-flow';
import { isGlobalIn, nextEntryPoint } from '../ir/entry-points';
import { refuse } from '../ir/findings';
import { NONE, Node, nameOf, next, opOf, setName } from '../ir/nodes';
import { countOf, kindOf, memberName, structNameOf } from '../ir/type-table';
import { Attribute } from '../shared/attributes';
import { Op } from '../shared/ops';
import { StageProblem } from '../shared/problems/stages';
import { Kind, Space } from '../shared/types';
import { draft, Name, NO_NAME } from '../support/names';
import { SideTable } from '../support/side-table';
import { leavesOf, NO_LOCATION } from './stage-variables';
import { interpolationOf, linkNameOf, matchVaryings, takeInterpolation } from './varyings';

/** By name, the variable of the fragment stage that has it. Those of varyings come first. */
const holders = new SideTable();

export function joinByName(): bool {
  const vertex = nextEntryPoint(NONE);
  const fragment = nextEntryPoint(vertex);
  const varyings = matchVaryings(vertex, fragment);
  let progress = false;
  holders.clear();
  for (let i = 0; i < varyings.length; i++) {
    if (join(varyings[i].output, varyings[i].input)) progress = true;
    claimNames(varyings[i].input);
  }
  const clashing: Node[] = [];
  for (let node = next(vertex); node !== fragment; node = nextAtModuleLevel(node)) {
    if (opOf(node) !== Op.Global || isGlobalIn(node, Space.Private)) continue;
    const taken = claimNames(node);
    if (taken === NO_NAME) continue;
    // Hosts go by a colour's location, so it can give way.
    if (!isGlobalIn(node, Space.Output)) refuse(StageProblem.VaryingNameTaken, node, taken);
    clashing.push(node);
  }
  for (let i = 0; i < clashing.length; i++) {
    const colour = clashing[i];
    while (claimNames(colour) !== NO_NAME) setName(colour, draft().name(nameOf(colour)).text('1').intern());
  }
  return progress || clashing.length > 0;
}

function join(output: Node, input: Node): bool {
  if (!areSpelledAlike(output, input)) refuse(StageProblem.DifferentlySpelledVarying, input, linkNameOf(input));
  const interpolation = declared(input, Attribute.Interpolation);
  if (nameOf(input) === nameOf(output) && interpolation === declared(output, Attribute.Interpolation)) return false;
  setName(input, nameOf(output));
  takeInterpolation(output, input);
  return true;
}

/** The parts of a struct or a block cannot be made to agree, so they have to already. */
function areSpelledAlike(output: Node, input: Node): bool {
  const sent = pointeeOf(output);
  const received = pointeeOf(input);
  if (kindOf(sent) !== Kind.Struct || kindOf(received) !== Kind.Struct)
    return kindOf(sent) !== Kind.Struct && kindOf(received) !== Kind.Struct;
  const isNamed = nameOf(output) !== NO_NAME;
  if (isNamed !== (nameOf(input) !== NO_NAME) || countOf(sent) !== countOf(received)) return false;
  if (isNamed && structNameOf(sent) !== structNameOf(received)) return false;
  for (let i = 0; i < countOf(sent); i++) if (memberName(sent, i) !== memberName(received, i)) return false;
  const sentLeaves = leavesOf(output);
  const receivedLeaves = leavesOf(input);
  const shift = sentLeaves[0].location - receivedLeaves[0].location;
  for (let i = 0; i < sentLeaves.length; i++) {
    const isPlacedAlike =
      receivedLeaves[0].location === NO_LOCATION || sentLeaves[i].location - receivedLeaves[i].location === shift;
    if (!isPlacedAlike || interpolationOf(sentLeaves[i]) !== interpolationOf(receivedLeaves[i])) return false;
  }
  return true;
}

/** Claims a variable's name or, for a block without one, its members'. Gives one that another holds, if there is one. */
function claimNames(global: Node): Name {
  if (nameOf(global) !== NO_NAME) return claim(nameOf(global), global);
  const block = pointeeOf(global);
  for (let i = 0; kindOf(block) === Kind.Struct && i < countOf(block); i++)
    if (claim(memberName(block, i), global) !== NO_NAME) return memberName(block, i);
  return NO_NAME;
}

function claim(name: Name, global: Node): Name {
  if (holders[name] === NONE) holders[name] = global;
  return holders[name] === global ? NO_NAME : name;
}
