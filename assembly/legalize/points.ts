// WebGPU's points are one pixel wide, and have no coordinates of their own.

import { clearAttribute, setAttribute } from '../ir/attributes';
import {
  apply,
  converted,
  emit,
  loaded,
  masked,
  minus,
  numberIn,
  over,
  part,
  plus,
  scaled,
  shiftedRight,
  storeTo,
  times,
} from '../ir/builder';
import { boolConstant } from '../ir/constants';
import { addGlobal, isUsedByCode, nextEntryPoint } from '../ir/entry-points';
import { notePlacement, refuse } from '../ir/findings';
import { NONE, Node, setName } from '../ir/nodes';
import { pointerTo } from '../ir/type-table';
import { Attribute, Builtin, Interpolation, Sampling } from '../shared/attributes';
import { Op } from '../shared/ops';
import { Placed } from '../shared/placements';
import { StageProblem } from '../shared/problems/stages';
import { Space, Type, vectorOf } from '../shared/types';
import { nameFrom } from '../support/names';
import { atEndOf, atStartOf, builtinValue, listedBuiltin, storeConverted } from './entry-code';
import { hostUniform } from './host-uniforms';
import { makePrivate, userVariablesOf } from './stage-variables';

/** For a host that draws no points. Their size then has no effect, and their coordinates are undefined. */
export function ignorePoints(): bool {
  let progress = false;
  for (let entry = nextEntryPoint(NONE); entry !== NONE; entry = nextEntryPoint(entry)) {
    if (takeBuiltin(entry, Space.Output, Builtin.PointSize) !== NONE) progress = true;
    if (takeBuiltin(entry, Space.Input, Builtin.PointCoord) !== NONE) progress = true;
  }
  return progress;
}

/**
 * Has linked stages draw each point as an instance of a strip of four vertices. The low two bits of the vertex's index
 * say which corner it is, and the rest stand for the source's instance.
 */
export function expandPoints(): bool {
  const vertex = nextEntryPoint(NONE);
  const fragment = nextEntryPoint(vertex);
  const primitive = listedBuiltin(fragment, Space.Input, Builtin.PrimitiveIndex);
  if (primitive !== NONE && isUsedByCode(primitive)) refuse(StageProblem.PrimitiveOfQuad, primitive);
  makeFlat(userVariablesOf(vertex, Space.Output).concat(userVariablesOf(fragment, Space.Input)));

  const point = takeBuiltin(vertex, Space.Input, Builtin.VertexIndex);
  const instance = takeBuiltin(vertex, Space.Input, Builtin.InstanceIndex);
  atStartOf(vertex);
  const index = builtinValue(vertex, Builtin.VertexIndex, Type.U32);
  if (point !== NONE) storeConverted(point, builtinValue(vertex, Builtin.InstanceIndex, Type.U32));
  if (instance !== NONE) storeConverted(instance, shiftedRight(index, 2));

  atEndOf(vertex);
  const corner = cornerOf(builtinValue(vertex, Builtin.VertexIndex, Type.U32));
  moveToCorner(vertex, corner);
  passCoordinates(vertex, fragment, corner);

  // A point always faces the front.
  const facing = takeBuiltin(fragment, Space.Input, Builtin.FrontFacing);
  if (facing !== NONE) {
    atStartOf(fragment);
    storeTo(facing, boolConstant(true));
  }
  notePlacement(Placed.Points, NONE, 0);
  return true;
}

/** Makes a builtin private, if the entry point has it. */
function takeBuiltin(entry: Node, space: Space, builtin: Builtin): Node {
  const variable = listedBuiltin(entry, space, builtin);
  if (variable !== NONE) makePrivate(variable);
  return variable;
}

/** A point has one value all over, which interpolating between equal corners might round. */
function makeFlat(varyings: Node[]): void {
  for (let i = 0; i < varyings.length; i++) {
    setAttribute(varyings[i], Attribute.Interpolation, Interpolation.Flat);
    setAttribute(varyings[i], Attribute.Sampling, Sampling.Either);
  }
}

/** From 0 to 1, to the right and down: as `gl_PointCoord` runs. */
function cornerOf(index: Node): Node {
  const bits = emit(Op.Construct, vectorOf(Type.U32, 2), index, shiftedRight(index, 1));
  return converted(masked(bits, 1), Type.F32);
}

function moveToCorner(vertex: Node, corner: Node): void {
  const size = takeBuiltin(vertex, Space.Output, Builtin.PointSize);
  const position = listedBuiltin(vertex, Space.Output, Builtin.Position);
  if (position === NONE) return;
  const one = numberIn(Type.F32, 1);
  const pixels = size === NONE ? one : apply(Op.Max, loaded(size), one);
  const target = loaded(hostUniform(vertex, nameFrom('sinterTargetSize'), vectorOf(Type.F32, 2)));
  const centre = loaded(position);
  // Clip space is two of `w` across, and the corner lies half the size away.
  const reach = times(minus(scaled(corner, 2), one), over(times(pixels, part(centre, 3)), target));
  const x = plus(part(centre, 0), part(reach, 0));
  const y = minus(part(centre, 1), part(reach, 1));
  storeTo(position, emit(Op.Construct, vectorOf(Type.F32, 4), x, y, part(centre, 2), part(centre, 3)));
}

function passCoordinates(vertex: Node, fragment: Node, corner: Node): void {
  const input = listedBuiltin(fragment, Space.Input, Builtin.PointCoord);
  if (input === NONE) return;
  const name = nameFrom('sinterPointCoord');
  clearAttribute(input, Attribute.Builtin);
  setName(input, name);
  storeTo(addGlobal(vertex, pointerTo(vectorOf(Type.F32, 2), Space.Output), name), corner);
}
