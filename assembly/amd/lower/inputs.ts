// Reads every input at the top of the shader, into a variable. Sinking later takes each read to where it is needed.

import { pointeeOf } from '../../analysis/memory';
import { attributeOf, attributeOr, hasAttribute } from '../../ir/attributes';
import { assemble, converted, gathered, part, uint } from '../../ir/builder';
import { zeroOf } from '../../ir/constants';
import { bodyOf, nextAtModuleLevel } from '../../ir/control-flow';
import {
  firstUse,
  immediateOf,
  NONE,
  Node,
  nameOf,
  next,
  nextUse,
  operand,
  operandCount,
  opOf,
  previous,
  setImmediate,
  setName,
  setSpan,
  spanOf,
  typeOf,
  userOf,
} from '../../ir/nodes';
import { countOf, elementOf, kindOf, memberAttributes } from '../../ir/type-table';
import { Attribute, Interpolation, Sampling, Stage } from '../../shared/attributes';
import { Op } from '../../shared/ops';
import {
  isFloat,
  isScalar,
  isScalarOrVector,
  Kind,
  lanesOf,
  Space,
  scalarOf,
  Type,
  vectorOf,
} from '../../shared/types';
import { List } from '../../support/list';
import { program } from '../machine/program';
import { Argument } from '../shared/machine';
import { Limit, Refusal } from '../shared/refusals';
import { argument, at, intrinsic, lowerEach } from './build';
import { builtinInput, vertexIndex } from './builtin-inputs';
import { isUsedIn, makeLocal } from './globals';
import { detailOf, Intrinsic, intrinsicOf } from './intrinsics';
import { mayTakeApart, refuse } from './request';
import { BUFFER_WORDS, descriptorAt } from './resources';

const VERTEX_ATTRIBUTE_BYTES: i32 = 16;

/** Of the next vector of the input in hand. */
let location = 0;
let input: Node = NONE;
/** A bit for each location that is read. */
let takenLocations = 0;
const builtinReads = new List();

export function lowerInputs(fn: Node): bool {
  const top = bodyOf(fn);
  at(top);
  takenLocations = 0;
  builtinReads.clear();
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node)) {
    const isPrivate = isUsedIn(node, Space.Private);
    if (isPrivate) makeLocal(node, operandCount(node) > 0 ? operand(node, 0) : zeroOf(pointeeOf(node)));
    if (!isUsedIn(node, Space.Input) || !mayTakeApart(pointeeOf(node), node)) continue;
    const before = previous(top);
    const name = nameInSource(node);
    input = node;
    location = 0;
    makeLocal(node, read(pointeeOf(node), immediateOf(node), Interpolation.Perspective, Sampling.Center, 0));
    for (let made = next(before); made !== top; made = next(made)) {
      setSpan(made, spanOf(node));
      setName(made, name);
    }
  }
  placeBuiltinReads();
  return true;
}

/** A builtin's variable is named after the builtin, and what is loaded from it after WGSL's parameter. */
function nameInSource(global: Node): i32 {
  for (let use = firstUse(global); use !== NONE; use = nextUse(use)) {
    const user = userOf(use);
    if (hasAttribute(immediateOf(global), Attribute.Builtin) && opOf(user) === Op.Load && nameOf(user) !== 0)
      return nameOf(user);
  }
  return nameOf(global);
}

/** `own` is the attributes of this very part. It inherits each qualifier that it does not give. */
function read(type: Type, own: i32, interpolation: Interpolation, sampling: Sampling, component: i32): Node {
  interpolation = attributeOr(own, Attribute.Interpolation, interpolation);
  sampling = attributeOr(own, Attribute.Sampling, sampling);
  component = attributeOr(own, Attribute.Component, component);
  if (hasAttribute(own, Attribute.Builtin)) {
    const value = builtinInput(attributeOf(own, Attribute.Builtin), type);
    return value !== NONE ? value : readBuiltinAttribute(type);
  }
  if (hasAttribute(own, Attribute.Location)) location = attributeOf(own, Attribute.Location);
  if (isScalarOrVector(type)) return readVector(type, interpolation, sampling, component);
  const isStruct = kindOf(type) === Kind.Struct;
  for (let i = 0; i < countOf(type); i++) {
    const attributes = isStruct ? memberAttributes(type, i) : 0;
    gathered.push(read(elementOf(type, i), attributes, interpolation, sampling, component));
  }
  return assemble(type);
}

function readVector(type: Type, interpolation: Interpolation, sampling: Sampling, first: i32): Node {
  if (<u32>location >= <u32>Limit.Locations) refuse(Refusal.LocationTooHigh, input);
  takenLocations |= 1 << location;
  const scalar = scalarOf(type) === Type.F16 ? Type.F32 : scalarOf(type);
  const isVertex = program.stage === Stage.Vertex;
  const fetched = isVertex ? intrinsic(Intrinsic.VertexInput, location, vectorOf(scalar, 4)) : NONE;
  for (let lane = first; lane < first + lanesOf(type); lane++) {
    const slot = 4 * location + lane;
    const value = isVertex ? part(fetched, lane & 3) : interpolated(scalar, slot, interpolation, sampling);
    gathered.push(converted(value, scalarOf(type)));
  }
  location++;
  return assemble(type);
}

/** A builtin with no register comes as an attribute does, in slots that are given out later. */
function readBuiltinAttribute(type: Type): Node {
  for (let i = 0; i < countOf(type); i++) gathered.push(readBuiltinAttribute(elementOf(type, i)));
  if (!isScalar(type)) return assemble(type);
  builtinReads.push(interpolated(type, 0, Interpolation.Perspective, Sampling.Center));
  return builtinReads.top();
}

/** They get the last locations that the shader's own inputs leave free. */
function placeBuiltinReads(): void {
  for (let i = 0; i < builtinReads.length; i++) {
    const node = builtinReads[i];
    if ((i & 3) === 0) {
      if (takenLocations === -1) refuse(Refusal.LocationTooHigh, node);
      location = (31 - clz(~takenLocations)) & 31;
      takenLocations |= 1 << location;
    }
    setImmediate(node, immediateOf(node) | ((4 * location + (i & 3)) << 8));
  }
}

function interpolated(scalar: Type, slot: i32, interpolation: Interpolation, sampling: Sampling): Node {
  if (interpolation === Interpolation.Flat || !isFloat(scalar)) return intrinsic(Intrinsic.FlatInput, slot, scalar);
  const pair = 2 * (3 * interpolation + sampling);
  const i = argument(Argument.Barycentric, pair, Type.F32);
  return intrinsic(Intrinsic.Interpolate, slot, scalar, i, argument(Argument.Barycentric, pair + 1, Type.F32));
}

/** Gives each vertex input, now that it is where it is needed, its descriptor and index. */
export function fetchVertices(fn: Node): bool {
  return lowerEach(fn, (node: Node): Node => {
    if (intrinsicOf(node) !== Intrinsic.VertexInput || operandCount(node) > 0) return NONE;
    const buffer = descriptorAt(argument(Argument.VertexBuffers), uint(0), 0, BUFFER_WORDS);
    return intrinsic(
      Intrinsic.VertexInput,
      detailOf(node) * VERTEX_ATTRIBUTE_BYTES,
      typeOf(node),
      buffer,
      vertexIndex(),
    );
  });
}
