// OpenGL counts rows upwards and clips depth at -1. WebGPU counts them downwards and clips at 0, and Vulkan is taken to
// be set up as WebGPU is. This makes up for the difference, in either direction.
//
// With the position's Y negated, rows lie in memory as the source's API has them, and the fragment's position and slopes
// need nothing. Without, the picture is upright on a canvas, and those two are turned over instead.

import { isLibrary } from '../analysis/callers';
import { rootOf, stepIndex } from '../analysis/memory';
import {
  apply,
  assemble,
  before,
  choose,
  converted,
  cursor,
  emit,
  gathered,
  like,
  loaded,
  minus,
  negated,
  part,
  plus,
  scaled,
  storeTo,
  times,
  useFlags,
} from '../ir/builder';
import { remove, replace } from '../ir/edit';
import { isGlobalIn, listedIn, nextEntryPoint, stageOf, startOfStage } from '../ir/entry-points';
import { flagsOf, is, NONE, Node, next, operand, opOf, previous, typeOf } from '../ir/nodes';
import { Builtin, Stage } from '../shared/attributes';
import { Op, Trait } from '../shared/ops';
import { DepthRange, FlipY, Setting } from '../shared/settings';
import { Flag } from '../shared/stream';
import { lanesOf, Space, scalarOf, Type } from '../shared/types';
import { nameFrom } from '../support/names';
import { isSet, setting } from '../support/settings';
import { SideTable } from '../support/side-table';
import { atEndOf } from './entry-code';
import { hostUniform } from './host-uniforms';
import { builtinOf, NO_BUILTIN } from './stage-variables';

const Y = 1;
const Z = 2;
const W = 3;

/** The entry point in hand. */
let entry: Node = NONE;
/** By name, the uniforms that the stage in hand has been given. */
const hostUniforms = new SideTable();

export function moveCoordinates(): bool {
  let progress = false;
  let lastFragment = NONE;
  hostUniforms.clear();
  for (entry = nextEntryPoint(NONE); entry !== NONE; entry = nextEntryPoint(entry)) {
    if (stageOf(entry) === Stage.Fragment) lastFragment = entry;
    if (stageOf(entry) === Stage.Vertex && movePosition()) progress = true;
  }
  // Entry points may share code, which must be turned only once. All of it stands before the last of them.
  entry = lastFragment;
  hostUniforms.clear();
  return ((entry !== NONE || isLibrary()) && turnFragments()) || progress;
}

function flips(way: FlipY): bool {
  return setting(Setting.FlipY) === way || setting(Setting.FlipY) === FlipY.Uniform;
}

function flipsByUniform(): bool {
  return setting(Setting.FlipY) === FlipY.Uniform;
}

/** Reads a loose uniform that the host sets. */
function hostValue(ascii: string): Node {
  const name = nameFrom(ascii);
  if (hostUniforms[name] === NONE) hostUniforms[name] = hostUniform(entry, name, Type.F32);
  return loaded(hostUniforms[name]);
}

/** -1 for a texture, and 1 for a canvas. */
function flipSign(): Node {
  return hostValue('sinterFlipSign');
}

function withLanes(vector: Node, y: Node, z: Node = NONE): Node {
  for (let lane = 0; lane < lanesOf(typeOf(vector)); lane++)
    gathered.push(lane === Y ? y : lane === Z && z !== NONE ? z : part(vector, lane));
  return assemble(typeOf(vector));
}

function movePosition(): bool {
  const outputs = listedIn(entry, Space.Output);
  for (let i = 0; i < outputs.length && (flips(FlipY.Texture) || isSet(Setting.RemapDepth)); i++) {
    if (builtinOf(outputs[i]) !== Builtin.Position) continue;
    atEndOf(entry);
    const clip = lastValueOf(outputs[i]);
    let y = part(clip, Y);
    if (flips(FlipY.Texture)) y = flipsByUniform() ? times(y, flipSign()) : negated(y);
    const z = isSet(Setting.RemapDepth) ? remappedDepth(part(clip, Z), part(clip, W)) : NONE;
    storeTo(outputs[i], withLanes(clip, y, z));
    return true;
  }
  return false;
}

/** What a variable holds at the cursor, for a caller that stores to it there. */
function lastValueOf(variable: Node): Node {
  for (let node = previous(cursor()); opOf(node) === Op.Store || is(node, Trait.Pure); node = previous(node)) {
    if (opOf(node) !== Op.Store || rootOf(operand(node, 0)) !== variable) continue;
    if (operand(node, 0) !== variable) break;
    const value = operand(node, 1);
    remove(node);
    return value;
  }
  return loaded(variable);
}

function remappedDepth(z: Node, w: Node): Node {
  return setting(Setting.RemapDepth) === DepthRange.FromZero ? scaled(plus(z, w), 0.5) : minus(scaled(z, 2), w);
}

function turnFragments(): bool {
  let progress = false;
  for (let node = startOfStage(entry); node !== entry; node = next(node)) {
    const isSlope = is(node, Trait.SlopeInY);
    const builtin = opOf(node) === Op.Load ? builtinWhoseYIsRead(node) : NO_BUILTIN;
    const turnsOver = builtin === Builtin.PointCoord ? flips(FlipY.Texture) : flips(FlipY.Canvas);
    if (!turnsOver || !(isSlope || builtin === Builtin.Position || builtin === Builtin.PointCoord)) continue;
    before(node);
    // A position needs all its bits, whatever it is read for.
    if (!isSlope) useFlags(flagsOf(node) & ~Flag.Precision);
    replace(node, isSlope ? turnedSlope(node) : turnedCoordinates(operand(node, 0)));
    progress = true;
  }
  return progress;
}

function builtinWhoseYIsRead(load: Node): i32 {
  const pointer = operand(load, 0);
  const root = rootOf(pointer);
  if (!isGlobalIn(root, Space.Input)) return NO_BUILTIN;
  return pointer === root || stepIndex(pointer) < 0 || stepIndex(pointer) === Y ? builtinOf(root) : NO_BUILTIN;
}

function turnedSlope(slope: Node): Node {
  const upright = negated(emit(opOf(slope), typeOf(slope), operand(slope, 0)));
  return flipsByUniform() ? times(upright, converted(flipSign(), scalarOf(typeOf(slope)))) : upright;
}

/** What a pointer to the fragment's position or point coordinates, or to one component, is to give. */
function turnedCoordinates(pointer: Node): Node {
  const root = rootOf(pointer);
  const given = loaded(root);
  const y = builtinOf(root) === Builtin.Position ? turnedRow(part(given, Y)) : turnedPoint(part(given, Y));
  if (pointer === root) return withLanes(given, y);
  return stepIndex(pointer) === Y ? y : emit(Op.Index, Type.F32, withLanes(given, y), operand(pointer, 1));
}

function turnedRow(y: Node): Node {
  const turned = minus(hostValue('sinterTargetHeight'), y);
  return flipsByUniform() ? choose(apply(Op.Greater, flipSign(), like(y, 0)), turned, y) : turned;
}

/** Both APIs count it down from the top of the picture, so it turns over when the picture does. */
function turnedPoint(y: Node): Node {
  const half = like(y, 0.5);
  return plus(times(minus(y, half), flipsByUniform() ? flipSign() : like(y, -1)), half);
}
