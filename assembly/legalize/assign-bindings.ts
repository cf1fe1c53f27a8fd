// Gives each block, texture and sampler a group and a binding: those of the option `bindings`, or else the source's, or
// else the lowest that is free, in the order of the source. Linked stages share a resource by its binding if the source
// gives it one, and otherwise by its name.
//
// Stages that are compiled apart differ in what is free. So where one binding of the source comes to stand for several,
// the others can be derived from it instead.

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
import { givenFor, isSet, setting } from '../support/settings';
import { SideTable } from '../support/side-table';
import { TupleTable } from '../support/tuple-table';
import { blockNameOf, elementPath, isBlock, isHandle, isTextureWith, noteBinding } from './resources';

/** A binding that is still to be chosen. It is also what `givenFor` and `declared` give for nothing. */
const OPEN: i32 = -1;

/** How far above a texture its sampler goes, and an element of an array above the one before. */
const SAMPLER_STEP: i32 = 500;
const ELEMENT_STEP: i32 = 30;
/** WebGPU's default `maxBindingsPerBindGroup`. */
const BINDING_LIMIT: i32 = 1000;
export const PUSH_CONSTANT_BINDING: i32 = BINDING_LIMIT - 1;
const GATHERED_BINDING: i32 = BINDING_LIMIT - 2;

const resources = new List();
/** By what identifies a resource, the first global for it. The tables after it are by that global. */
const firstGlobals = new TupleTable();
const groups = new SideTable();
const bindings = new SideTable();
const samplerBindings = new SideTable();
/** What it takes if its binding is open and this is free. */
const derivedBindings = new SideTable();
/** By the source's group and binding. */
const holdsTexture = new TupleTable();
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
  holdsTexture.clear();
  lowestFree.clear();
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node)) {
    if (opOf(node) !== Op.Global || !(isBlock(node) || isHandle(node)) || isGlobalIn(node, Space.Immediate)) continue;
    resources.push(node);
    if (kindOf(innermostOf(typeOf(node))) === Kind.Texture) holdsTexture[sourcePlaceOf(node)] = 1;
  }
  for (let i = 0; i < resources.length; i++)
    if (firstGlobalFor(resources[i]) === resources[i]) takeWishes(resources[i]);
  for (let i = 0; i < resources.length; i++) place(resources[i]);
  return progress;
}

/** Only the block of loose uniforms states its size. */
function isGathered(resource: Node): bool {
  return declares(resource, Attribute.Size);
}

function knownNameOf(resource: Node): Name {
  if (!isBlock(resource) || isGathered(resource)) return nameOf(resource);
  const element = declared(resource, Attribute.Element);
  return element < 0 ? blockNameOf(resource) : elementPath(blockNameOf(resource), element);
}

/** A block also goes by the name of its variable, which is what the author of HLSL knows. */
function givenTo(resource: Node, option: Given): i32 {
  return either(givenFor(option, knownNameOf(resource)), givenFor(option, nameOf(resource)));
}

function sourcePlaceOf(resource: Node): i32 {
  return holdsTexture.rowOf(declared(resource, Attribute.Group), declared(resource, Attribute.Binding));
}

/** As DXC writes `register(t1)` and `register(s1)`, which Vulkan serves from one combined descriptor. */
function sharesWithTexture(resource: Node): bool {
  const isSampler = kindOf(innermostOf(typeOf(resource))) === Kind.Sampler;
  return splitsCombined && isSampler && holdsTexture[sourcePlaceOf(resource)] !== 0;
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
  const group = either(
    givenTo(resource, Given.Group),
    either(declared(resource, Attribute.Group), setting(Setting.Group)),
  );
  const own = declared(resource, Attribute.Binding);
  // The binding of an array goes to its first element.
  const element = max(declared(resource, Attribute.Element), 0);
  const shares = sharesWithTexture(resource);
  const derives = isSet(Setting.DerivesBindings) || shares || (isBlock(resource) && element > 0);
  let derived = own === OPEN ? OPEN : own + element * ELEMENT_STEP + i32(shares) * SAMPLER_STEP;
  if (isGathered(resource)) derived = GATHERED_BINDING;
  groups[resource] = group;
  bindings[resource] = either(givenTo(resource, Given.Binding), element > 0 || shares ? OPEN : own);
  derivedBindings[resource] = derives ? derived : OPEN;
  samplerBindings[resource] = hasSamplerHalf(resource) ? givenTo(resource, Given.SamplerBinding) : OPEN;
  isTaken[isTaken.rowOf(group, bindings[resource])] = 1;
  isTaken[isTaken.rowOf(group, samplerBindings[resource])] = 1;
}

function settled(group: i32, binding: i32, derived: i32): i32 {
  if (binding !== OPEN) return binding;
  binding = derived;
  if (<u32>derived >= <u32>BINDING_LIMIT || isTaken[isTaken.rowOf(group, derived)]) {
    const row = lowestFree.rowOf(group);
    binding = lowestFree[row];
    while (isTaken[isTaken.rowOf(group, binding)]) binding++;
    lowestFree[row] = binding;
  }
  isTaken[isTaken.rowOf(group, binding)] = 1;
  return binding;
}

function place(resource: Node): void {
  const first = firstGlobalFor(resource);
  const group = groups[first];
  bindings[first] = settled(group, bindings[first], derivedBindings[first]);
  const name = knownNameOf(resource);
  put(resource, Attribute.Group, group);
  put(resource, Attribute.Binding, bindings[first]);
  put(resource, Attribute.Element, OPEN);
  if (first === resource) note(resource, name);
  if (!hasSamplerHalf(resource)) return;
  const derived = isSet(Setting.DerivesBindings) ? bindings[first] + SAMPLER_STEP : OPEN;
  samplerBindings[first] = settled(group, samplerBindings[first], derived);
  put(resource, Attribute.SamplerBinding, samplerBindings[first]);
  if (first === resource) notePlacement(Placed.PairedSampler, NONE, NO_NAME, group, samplerBindings[first], -1);
}

function put(resource: Node, which: Attribute, value: i32): void {
  if (declared(resource, which) === value) return;
  if (value === OPEN) clearAttribute(resource, which);
  else setAttribute(resource, which, value);
  progress = true;
}

function note(resource: Node, name: Name): void {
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
  noteBinding(isBlock(resource) ? Placed.Block : handle, name, resource);
}
