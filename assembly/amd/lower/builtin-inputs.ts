// Builtin inputs, from the registers that the hardware fills.

import {
  apply,
  assemble,
  choose,
  converted,
  gathered,
  like,
  masked,
  minus,
  over,
  plus,
  shiftedRight,
  times,
  uint,
} from '../../ir/builder';
import { wideConstant } from '../../ir/constants';
import { NONE, Node } from '../../ir/nodes';
import { countOf, elementOf, isAggregate } from '../../ir/type-table';
import { Builtin, FIRST_CARRIED_BUILTIN, Interpolation, Sampling } from '../../shared/attributes';
import { Op } from '../../shared/ops';
import { BuiltIn } from '../../shared/spirv-grammar';
import { scalarOf, Type } from '../../shared/types';
import { Feature } from '../machine/chips';
import { chipHas, program } from '../machine/program';
import { Argument } from '../shared/machine';
import { argument, bitField, intrinsic } from './build';
import { Intrinsic } from './intrinsics';
import { wordOf } from './words';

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
      return uint(program.subgroupSize);
    case Builtin.SubgroupId:
      return waveId();
    case Builtin.NumSubgroups:
      return masked(argument(Argument.WorkgroupInfo), 63);
  }
  return builtin < FIRST_CARRIED_BUILTIN ? NONE : carriedComponent(builtin - FIRST_CARRIED_BUILTIN, axis);
}

function carriedComponent(builtin: BuiltIn, axis: i32): Node {
  switch (builtin) {
    case BuiltIn.DeviceIndex:
      return uint(0);
    case BuiltIn.Layer:
      return bitField(argument(Argument.Ancillary), 16, 13);
    case BuiltIn.ShadingRateKHR: {
      const across = choose(apply(Op.Equal, bitField(argument(Argument.Ancillary), 2, 2), uint(1)), uint(4), uint(0));
      return apply(
        Op.Or,
        across,
        converted(apply(Op.Equal, bitField(argument(Argument.Ancillary), 4, 2), uint(1)), Type.U32),
      );
    }
    case BuiltIn.BaryCoordKHR:
    case BuiltIn.BaryCoordNoPerspKHR: {
      const interpolation = builtin === BuiltIn.BaryCoordKHR ? Interpolation.Perspective : Interpolation.Linear;
      const i = barycentric(interpolation, Sampling.Center, 0);
      const j = barycentric(interpolation, Sampling.Center, 1);
      return axis === 0 ? minus(minus(like(i, 1), i), j) : axis === 1 ? i : j;
    }
  }
  if (builtin < BuiltIn.SubgroupEqMask || builtin > BuiltIn.SubgroupLtMask) return NONE;
  if (axis >= program.maskSize) return uint(0);
  // The lanes from this one on, or from the next. The last two masks are the others.
  const isStrict = builtin === BuiltIn.SubgroupGtMask || builtin === BuiltIn.SubgroupLeMask;
  const bits = builtin === BuiltIn.SubgroupEqMask ? 1 : isStrict ? -2 : -1;
  const mask = wordOf(apply(Op.ShiftLeft, wideConstant(Type.U64, bits), laneId()), axis);
  return builtin >= BuiltIn.SubgroupLeMask ? apply(Op.Not, mask) : mask;
}

export function barycentric(interpolation: Interpolation, sampling: Sampling, axis: i32): Node {
  return argument(Argument.Barycentric, 2 * (3 * interpolation + sampling) + axis, Type.F32);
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

export function workgroupExtent(axis: i32): i32 {
  return axis === 0 ? program.workgroupSizeX : axis === 1 ? program.workgroupSizeY : program.workgroupSizeZ;
}

/** How far apart the axes of a packed local ID are. */
export const ID_BITS: i32 = 10;

function localId(axis: i32): Node {
  if (workgroupExtent(axis) === 1) return uint(0);
  if (!chipHas(Feature.PackedLocalIds)) return argument(Argument.LocalId, axis);
  const isTopmost = axis === 2 || (program.workgroupSizeZ === 1 && (axis === 1 || program.workgroupSizeY === 1));
  return isTopmost
    ? shiftedRight(argument(Argument.LocalId), ID_BITS * axis)
    : bitField(argument(Argument.LocalId), ID_BITS * axis, ID_BITS);
}

function localIndex(): Node {
  // The driver does not see that it is 0 in a workgroup of one.
  for (let axis = 0; axis < 3 && program.workgroupSize > 1; axis++)
    if (workgroupExtent(axis) === program.workgroupSize) return localId(axis);
  return intrinsic(Intrinsic.CountBelow, 0, Type.U32, uint(-1), uint(-1), times(waveId(), uint(program.waveSize)));
}
