// Builtin inputs, from the registers that the hardware fills.

import { apply, assemble, converted, gathered, like, over, plus, times, uint } from '../../ir/builder';
import { NONE, Node } from '../../ir/nodes';
import { countOf, elementOf, isAggregate } from '../../ir/type-table';
import { Builtin } from '../../shared/attributes';
import { Op } from '../../shared/ops';
import { scalarOf, Type } from '../../shared/types';
import { Feature } from '../machine/chips';
import { chipHas, program } from '../machine/program';
import { Argument } from '../shared/machine';
import { argument, bitField, intrinsic } from './build';
import { Intrinsic } from './intrinsics';

/** `NONE` for one that the hardware has no register for. */
export function builtinInput(builtin: Builtin, type: Type): Node {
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

export function vertexIndex(): Node {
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
  return chipHas(Feature.PackedLocalIds)
    ? bitField(argument(Argument.LocalId), 10 * axis, 10)
    : argument(Argument.LocalId, axis);
}

function localIndex(): Node {
  for (let axis = 0; axis < 3; axis++) if (workgroupExtent(axis) === program.workgroupSize) return localId(axis);
  return plus(times(waveId(), uint(program.waveSize)), laneId());
}
