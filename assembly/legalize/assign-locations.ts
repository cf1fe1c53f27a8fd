// Gives every input and output a location: its own, or the one that the host gave for its name, or else the first of
// the lowest run that is free. Of linked stages, each vertex output gets that of the input that it feeds.

import { attributeOf, declares, setAttribute } from '../ir/attributes';
import { isGlobalIn, isListedBy, isUsedByCode, nextEntryPoint, stageOf, unlist } from '../ir/entry-points';
import { notePlacement, refuse } from '../ir/findings';
import { sourceCount } from '../ir/load';
import { NONE, Node, nameOf, opOf, previous } from '../ir/nodes';
import { Attribute, Stage } from '../shared/attributes';
import { Op } from '../shared/ops';
import { Placed } from '../shared/placements';
import { StageProblem } from '../shared/problems/stages';
import { Given } from '../shared/settings';
import { Space } from '../shared/types';
import { givenFor } from '../support/settings';
import { TupleTable } from '../support/tuple-table';
import { firstLocationOf, Leaf, leavesOf, NO_LOCATION, userVariablesOf } from './stage-variables';
import { linkNameOf, matchVaryings } from './varyings';

/** By location, which a source may make any number. */
const taken = new TupleTable();
/** By location, component and blend source, the variable that the source puts there. */
const owners = new TupleTable();
/** No location below it is free. */
let lowestFree = 0;

export function assignLocations(): bool {
  const first = nextEntryPoint(NONE);
  if (sourceCount() < 2) {
    // Several entry points come only from languages that give every location.
    const last = lastEntryPoint();
    const placedInputs = placeAll(last, Space.Input, true);
    return placeAll(last, Space.Output, true) || placedInputs;
  }
  const fragment = nextEntryPoint(first);
  const varyings = matchVaryings(first, fragment);
  let progress = placeAll(first, Space.Input, true);
  if (placeAll(fragment, Space.Input, false)) progress = true;
  for (let i = 0; i < varyings.length; i++) setLocation(varyings[i].output, firstLocationOf(varyings[i].input));
  return placeAll(fragment, Space.Output, true) || progress;
}

function lastEntryPoint(): Node {
  let node = previous(NONE);
  while (opOf(node) !== Op.EntryPoint) node = previous(node);
  return node;
}

/** `isOuter` says that the host, and not another stage, is on the other side, so that reflection has to tell it. */
function placeAll(entry: Node, space: Space, isOuter: bool): bool {
  const all = userVariablesOf(entry, space);
  const variables: Node[] = [];
  let progress = false;
  taken.clear();
  lowestFree = 0;
  for (let i = 0; i < all.length; i++) {
    const variable = all[i];
    if (declares(variable, Attribute.Parameter)) return false;
    // A fragment stage counts the inputs that it ignores too, to meet a vertex stage that declares the same.
    if (space === Space.Input && stageOf(entry) !== Stage.Fragment && isUnusedAttribute(variable)) {
      if (isListedBy(NONE, variable)) progress = true;
      unlist(variable);
    } else variables.push(variable);
  }
  // Each of several entry points may mean another variable by a location.
  if (sourceCount() > 1 || nextEntryPoint(NONE) === entry) refuseOverlaps(variables);
  for (let i = 0; i < variables.length; i++) if (firstLocationOf(variables[i]) !== NO_LOCATION) take(variables[i]);
  for (let i = 0; i < variables.length; i++) if (placeAsGiven(variables[i])) progress = true;
  for (let i = 0; i < variables.length; i++) if (placeLowest(variables[i])) progress = true;
  for (let i = 0; isOuter && i < variables.length; i++) {
    const code = space === Space.Input ? Placed.Input : Placed.Output;
    notePlacement(code, variables[i], nameOf(variables[i]), firstLocationOf(variables[i]));
  }
  return progress;
}

/** OpenGL lets vertex inputs share a location, but in Vulkan only those with components of their own may. */
function refuseOverlaps(variables: Node[]): void {
  owners.clear();
  for (let i = 0; i < variables.length; i++) {
    const variable = variables[i];
    // Such an input is not written.
    if (isGlobalIn(variable, Space.Input) && isUnusedAttribute(variable)) continue;
    const leaves = leavesOf(variable);
    for (let j = 0; j < leaves.length; j++) {
      const leaf = leaves[j];
      const component = attributeOf(leaf.attributes, Attribute.Component);
      const blendSource = attributeOf(leaf.attributes, Attribute.BlendSource);
      for (let k = 0; leaf.location !== NO_LOCATION && k < leaf.span; k++) {
        const row = owners.rowOf(leaf.location + k, component, blendSource);
        if (owners[row] !== NONE)
          refuse(StageProblem.OverlappingLocation, variable, linkNameOf(owners[row]), leaf.location + k);
        owners[row] = variable;
      }
    }
  }
}

/** Only a source that lists it, and says where, can want the host to supply one that no code reads. */
function isUnusedAttribute(input: Node): bool {
  return !isUsedByCode(input) && !(isListedBy(NONE, input) && firstLocationOf(input) !== NO_LOCATION);
}

function setLocation(variable: Node, location: i32): void {
  if (firstLocationOf(variable) !== location) setAttribute(variable, Attribute.Location, location);
}

function take(variable: Node): void {
  const leaves = leavesOf(variable);
  for (let i = 0; i < leaves.length; i++)
    for (let j = 0; j < leaves[i].span; j++) taken[taken.rowOf(leaves[i].location + j)] = 1;
  while (isTaken(lowestFree)) lowestFree++;
}

function isTaken(location: i32): bool {
  return taken[taken.rowOf(location)] !== 0;
}

/** For a variable whose first leaves have no location. A later member of a block may have its own. */
function fitsAt(leaves: Leaf[], first: i32): bool {
  for (let i = 0; i < leaves.length && leaves[i].location === NO_LOCATION; i++)
    for (let j = 0; j < leaves[i].span; j++) if (isTaken(first++)) return false;
  return true;
}

function placeAsGiven(variable: Node): bool {
  const location = givenFor(Given.Location, nameOf(variable));
  if (location < 0 || firstLocationOf(variable) !== NO_LOCATION) return false;
  if (!fitsAt(leavesOf(variable), location)) refuse(StageProblem.LocationTaken, variable, nameOf(variable), location);
  setLocation(variable, location);
  take(variable);
  return true;
}

function placeLowest(variable: Node): bool {
  const leaves = leavesOf(variable);
  if (leaves[0].location !== NO_LOCATION) return false;
  let location = lowestFree;
  while (!fitsAt(leaves, location)) location++;
  setLocation(variable, location);
  take(variable);
  return true;
}
