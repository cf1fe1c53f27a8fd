// Gives each block, texture and sampler a group and a binding: those of the option `bindings`, or else the source's, or
// else the lowest that is free, in the order of the source. Linked stages share a resource by its binding if the source
// gives it one, and otherwise by its name.

import { clearAttribute, declared, declares, setAttribute } from '../ir/attributes';
import { nextAtModuleLevel } from '../ir/control-flow';
import { isGlobalIn } from '../ir/entry-points';
import { notePlacement } from '../ir/findings';
import { NONE, Node, nameOf, next, opOf, typeOf } from '../ir/nodes';
import { innermostOf, kindOf } from '../ir/type-table';
import { Attribute } from '../shared/attributes';
import { Op } from '../shared/ops';
import { Placed } from '../shared/placements';
import { Given, Setting } from '../shared/settings';
import { Kind, Space, TextureFlag } from '../shared/types';
import { List } from '../support/list';
import { Name, NO_NAME } from '../support/names';
import { givenFor, setting } from '../support/settings';
import { SideTable } from '../support/side-table';
import { TupleTable } from '../support/tuple-table';
import { blockNameOf, isBlock, isHandle, isTextureWith, noteBinding } from './resources';

/** A binding that is still to be chosen. It is also what `givenFor` and `declared` give for nothing. */
const OPEN: i32 = -1;

const resources = new List();
/** By what identifies a resource, the first global for it. The tables after it are by that global. */
const firstGlobals = new TupleTable();
const groups = new SideTable();
const bindings = new SideTable();
const samplerBindings = new SideTable();
/** By group and binding. */
const isTaken = new TupleTable();
/** By group, a binding below which none is free. */
const lowestFree = new TupleTable();
let splitsCombined: bool = false;
let progress = false;

export function assignBindings(): bool {
  return assign(false);
}

/** For a target without combined samplers, where each half needs a binding. */
export function assignSplitBindings(): bool {
  return assign(true);
}

function assign(splits: bool): bool {
  splitsCombined = splits;
  progress = false;
  resources.clear();
  firstGlobals.clear();
  isTaken.clear();
  lowestFree.clear();
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node)) {
    if (opOf(node) !== Op.Global || !(isBlock(node) || isHandle(node)) || isGlobalIn(node, Space.Immediate)) continue;
    resources.push(node);
    if (firstGlobalFor(node) === node) takeWishes(node);
  }
  for (let i = 0; i < resources.length; i++) place(resources[i]);
  return progress;
}

/** Only the block of loose uniforms states its size. */
function isGathered(resource: Node): bool {
  return declares(resource, Attribute.Size);
}

function knownNameOf(resource: Node): Name {
  return isBlock(resource) && !isGathered(resource) ? blockNameOf(resource) : nameOf(resource);
}

function hasSamplerHalf(resource: Node): bool {
  return splitsCombined && isTextureWith(typeOf(resource), TextureFlag.Combined);
}

function firstGlobalFor(resource: Node): Node {
  // DXC gives a texture and its sampler one binding, so the kind tells resources apart too.
  const kind = kindOf(innermostOf(typeOf(resource)));
  const binding = declared(resource, Attribute.Binding);
  const row =
    binding === OPEN
      ? firstGlobals.rowOf(kind, OPEN, knownNameOf(resource), i32(isGathered(resource)))
      : firstGlobals.rowOf(
          kind,
          binding,
          max(declared(resource, Attribute.Group), 0),
          declared(resource, Attribute.Element),
        );
  if (firstGlobals[row] === NONE) firstGlobals[row] = resource;
  return firstGlobals[row];
}

function either(preferred: i32, fallback: i32): i32 {
  return preferred !== OPEN ? preferred : fallback;
}

/** Sets aside what the host or the source asks for. */
function takeWishes(resource: Node): void {
  const name = knownNameOf(resource);
  const group = either(
    givenFor(Given.Group, name),
    either(declared(resource, Attribute.Group), setting(Setting.Group)),
  );
  // The binding of an array goes to its first element.
  const own = declared(resource, Attribute.Element) > 0 ? OPEN : declared(resource, Attribute.Binding);
  groups[resource] = group;
  bindings[resource] = either(givenFor(Given.Binding, name), own);
  samplerBindings[resource] = hasSamplerHalf(resource) ? givenFor(Given.SamplerBinding, name) : OPEN;
  isTaken[isTaken.rowOf(group, bindings[resource])] = 1;
  isTaken[isTaken.rowOf(group, samplerBindings[resource])] = 1;
}

function settled(group: i32, binding: i32): i32 {
  if (binding !== OPEN) return binding;
  const row = lowestFree.rowOf(group);
  binding = lowestFree[row];
  while (isTaken[isTaken.rowOf(group, binding)]) binding++;
  lowestFree[row] = binding + 1;
  return binding;
}

function place(resource: Node): void {
  const first = firstGlobalFor(resource);
  const group = groups[first];
  bindings[first] = settled(group, bindings[first]);
  put(resource, Attribute.Group, group);
  put(resource, Attribute.Binding, bindings[first]);
  put(resource, Attribute.Element, OPEN);
  if (first === resource) note(resource);
  if (!hasSamplerHalf(resource)) return;
  samplerBindings[first] = settled(group, samplerBindings[first]);
  put(resource, Attribute.SamplerBinding, samplerBindings[first]);
  if (first === resource) notePlacement(Placed.PairedSampler, NONE, NO_NAME, group, samplerBindings[first], -1);
}

function put(resource: Node, which: Attribute, value: i32): void {
  if (declared(resource, which) === value) return;
  if (value === OPEN) clearAttribute(resource, which);
  else setAttribute(resource, which, value);
  progress = true;
}

function note(resource: Node): void {
  if (isGathered(resource)) {
    const size = declared(resource, Attribute.Size);
    notePlacement(
      Placed.UniformBlock,
      NONE,
      size,
      groups[resource],
      bindings[resource],
      declared(resource, Attribute.Layout),
    );
    return;
  }
  const handle = kindOf(innermostOf(typeOf(resource))) === Kind.Sampler ? Placed.Sampler : Placed.Texture;
  noteBinding(isBlock(resource) ? Placed.Block : handle, knownNameOf(resource), resource);
}
