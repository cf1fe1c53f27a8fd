// Reads every input at the top of the shader, into a variable. Sinking later takes each read to where it is needed.
import { Argument, Gpu } from '../shared/machine';
import { Attribute, Builtin, Interpolation, Sampling, Stage } from '../../shared/attributes';
import { BUFFER_WORDS, descriptorAt } from './resources';
import { Intrinsic, detailOf, intrinsicOf } from './intrinsics';
import { Kind, Space, Type, isFloat, isScalarOrVector, lanesOf, scalarOf, vectorOf } from '../../shared/types';
import { Limit, Refusal } from '../shared/refusals';
import { NONE, Node, firstUse, immediateOf, nameOf, next, nextUse, opOf, operand, operandCount, previous, setName, setSpan, spanOf, typeOf, userOf } from '../../ir/nodes';
import { Op } from '../../shared/ops';
import { apply, argument, assemble, at, bitField, converted, gathered, intrinsic, like, lowerEach, over, part, plus, times, uint } from './build';
import { attributeOf, countOf, elementOf, hasAttribute, isAggregate, kindOf, memberAttributes } from '../../ir/type-table';
import { bodyOf, nextAtModuleLevel } from '../../ir/control-flow';
import { isUsedIn, makeLocal } from './entry-point';
import { mayTakeApart, refuse } from './request';
import { pointeeOf } from '../../analysis/memory';
import { program } from '../machine/program';
import { zeroOf } from '../../ir/constants';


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
    if (hasAttribute(immediateOf(global), Attribute.Builtin) && opOf(user) === Op.Load && nameOf(user) !== 0) return nameOf(user);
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

/** `NONE` for one that the hardware has no register for. */
function builtinInput(builtin: Builtin, type: Type): Node {
  // A sample mask is an array of one.
  const scalar = isAggregate(type) ? elementOf(type) : scalarOf(type);
  for (let i = 0; i < max(countOf(type), 1); i++) {
    const value = builtinComponent(builtin, i);
    if (value === NONE) return NONE;
    gathered.push(converted(value, scalar));
  }
  return assemble(type);
}

function builtinComponent(builtin: Builtin, axis: i32): Node {
  switch (builtin) {
    case Builtin.Position: {
      const value = argument(Argument.FragCoord, axis, Type.F32);
      return axis === 3 ? over(like(value, 1), value) : value;
    }
    case Builtin.SamplePosition:
      return apply(Op.Fract, argument(Argument.FragCoord, axis, Type.F32));
    case Builtin.FrontFacing:
      return argument(Argument.FrontFace);
    case Builtin.SampleIndex:
      return bitField(argument(Argument.Ancillary), 8, 4);
    case Builtin.SampleMask:
      return argument(Argument.Coverage);
    case Builtin.HelperInvocation:
      return intrinsic(Intrinsic.IsHelper, 0, Type.Bool);
    case Builtin.VertexIndex:
      return vertexIndex();
    case Builtin.InstanceIndex:
      return plus(argument(Argument.InstanceId), argument(Argument.BaseInstance));
    case Builtin.BaseVertex:
      return argument(Argument.BaseVertex);
    case Builtin.BaseInstance:
      return argument(Argument.BaseInstance);
    case Builtin.DrawIndex:
      return argument(Argument.DrawIndex);
    case Builtin.ViewIndex:
      return argument(Argument.ViewIndex);
    case Builtin.LocalInvocationId:
      return localId(axis);
    case Builtin.LocalInvocationIndex:
      return localIndex();
    case Builtin.GlobalInvocationId:
      return plus(times(argument(Argument.WorkgroupId, axis), uint(workgroupExtent(axis))), localId(axis));
    case Builtin.WorkgroupId:
      return argument(Argument.WorkgroupId, axis);
    case Builtin.NumWorkgroups:
      return argument(Argument.WorkgroupCount, axis);
    case Builtin.SubgroupInvocationId:
      return laneId();
    case Builtin.SubgroupSize:
      return uint(program.waveSize);
    case Builtin.SubgroupId:
      return waveId();
    case Builtin.NumSubgroups:
      return uint((program.workgroupSize + program.waveSize - 1) / program.waveSize);
  }
  return NONE;
}

function vertexIndex(): Node {
  return plus(argument(Argument.VertexId), argument(Argument.BaseVertex));
}

export function laneId(): Node {
  return intrinsic(Intrinsic.LaneId, 0, Type.U32);
}

function waveId(): Node {
  return program.workgroupSize <= program.waveSize ? uint(0) : bitField(argument(Argument.WorkgroupInfo), 6, 6);
}

function workgroupExtent(axis: i32): i32 {
  return axis === 0 ? program.workgroupSizeX : axis === 1 ? program.workgroupSizeY : program.workgroupSizeZ;
}

function localId(axis: i32): Node {
  if (workgroupExtent(axis) === 1) return uint(0);
  // GFX11 packs all three into one register.
  return program.gpu === Gpu.Gfx1100
    ? bitField(argument(Argument.LocalId), 10 * axis, 10)
    : argument(Argument.LocalId, axis);
}

function localIndex(): Node {
  for (let axis = 0; axis < 3; axis++) if (workgroupExtent(axis) === program.workgroupSize) return localId(axis);
  return plus(times(waveId(), uint(program.waveSize)), laneId());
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
