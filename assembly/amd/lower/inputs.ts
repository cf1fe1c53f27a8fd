// Reads every input at the top of the shader, into a variable. Sinking later takes each read to where it is needed.

import { pointeeOf } from '../../analysis/memory';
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
  setName,
  setSpan,
  spanOf,
  typeOf,
  userOf,
} from '../../ir/nodes';
import { attributeOf, countOf, elementOf, hasAttribute, kindOf, memberAttributes } from '../../ir/type-table';
import { Attribute, Interpolation, Sampling, Stage } from '../../shared/attributes';
import { Op } from '../../shared/ops';
import { isFloat, isScalarOrVector, Kind, lanesOf, Space, scalarOf, Type, vectorOf } from '../../shared/types';
import { program } from '../machine/program';
import { Argument } from '../shared/machine';
import { Limit, Refusal } from '../shared/refusals';
import { argument, assemble, at, converted, gathered, intrinsic, lowerEach, part, uint } from './build';
import { builtinInput, vertexIndex } from './builtin-inputs';
import { isUsedIn, makeLocal } from './globals';
import { detailOf, Intrinsic, intrinsicOf } from './intrinsics';
import { mayTakeApart, refuse } from './request';
import { BUFFER_WORDS, descriptorAt } from './resources';

const VERTEX_ATTRIBUTE_BYTES: i32 = 16;

/** Of the next vector of the input in hand. */
let location = 0;
let input: Node = NONE;

export function lowerInputs(fn: Node): bool {
  const top = bodyOf(fn);
  at(top);
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node)) {
    const isPrivate = isUsedIn(node, Space.Private);
    if (isPrivate) makeLocal(node, operandCount(node) > 0 ? operand(node, 0) : zeroOf(pointeeOf(node)));
    if (!isUsedIn(node, Space.Input) || !mayTakeApart(pointeeOf(node), node)) continue;
    const before = previous(top);
    const name = nameInSource(node);
    input = node;
    location = 0;
    makeLocal(node, read(pointeeOf(node), immediateOf(node), immediateOf(node)));
    for (let made = next(before); made !== top; made = next(made)) {
      setSpan(made, spanOf(node));
      setName(made, name);
    }
  }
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

/** `own` is the attributes of this very part, and `qualifiers` the nearest that say how to interpolate. */
function read(type: Type, own: i32, qualifiers: i32): Node {
  if (hasAttribute(own, Attribute.Builtin)) {
    const value = builtinInput(attributeOf(own, Attribute.Builtin), type);
    if (value !== NONE) return value;
    // The rest come as attributes do.
    location = Limit.Locations - 2;
  }
  if (hasAttribute(own, Attribute.Location)) location = attributeOf(own, Attribute.Location);
  if (hasAttribute(own, Attribute.Interpolation) || hasAttribute(own, Attribute.Sampling)) qualifiers = own;
  if (isScalarOrVector(type)) return readVector(type, qualifiers);
  const isStruct = kindOf(type) === Kind.Struct;
  for (let i = 0; i < countOf(type); i++) {
    gathered.push(read(elementOf(type, i), isStruct ? memberAttributes(type, i) : 0, qualifiers));
    if (hasAttribute(own, Attribute.Builtin)) location = Limit.Locations - 2 + ((i + 1) >> 2);
  }
  return assemble(type);
}

function readVector(type: Type, qualifiers: i32): Node {
  if (location >= Limit.Locations) refuse(Refusal.LocationTooHigh, input);
  const first = attributeOr(qualifiers, Attribute.Component, 0);
  const scalar = scalarOf(type) === Type.F16 ? Type.F32 : scalarOf(type);
  const isVertex = program.stage === Stage.Vertex;
  const fetched = isVertex ? intrinsic(Intrinsic.VertexInput, location, vectorOf(scalar, 4)) : NONE;
  for (let lane = first; lane < first + lanesOf(type); lane++) {
    const value = isVertex ? part(fetched, lane & 3) : interpolated(scalar, 4 * location + lane, qualifiers);
    gathered.push(converted(value, scalarOf(type)));
  }
  location++;
  return assemble(type);
}

export function attributeOr(set: i32, which: Attribute, fallback: i32): i32 {
  return hasAttribute(set, which) ? attributeOf(set, which) : fallback;
}

function interpolated(scalar: Type, slot: i32, qualifiers: i32): Node {
  const interpolation = attributeOr(qualifiers, Attribute.Interpolation, Interpolation.Perspective);
  if (interpolation === Interpolation.Flat || !isFloat(scalar)) return intrinsic(Intrinsic.FlatInput, slot, scalar);
  const pair = 2 * (3 * interpolation + attributeOr(qualifiers, Attribute.Sampling, Sampling.Center));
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
