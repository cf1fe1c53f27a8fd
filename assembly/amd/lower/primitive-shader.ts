// The code around a vertex shader that runs as a primitive shader (NGG).

import { apply, gathered, shiftedLeft, shiftedRight, uint } from '../../ir/builder';
import { undefOf } from '../../ir/constants';
import { bodyOf, insertJump, terminatorOf } from '../../ir/control-flow';
import { Node, opOf } from '../../ir/nodes';
import { Stage } from '../../shared/attributes';
import { Op } from '../../shared/ops';
import { Type } from '../../shared/types';
import { Feature } from '../machine/chips';
import { chipHas, program } from '../machine/program';
import { Argument } from '../shared/machine';
import { ExportTarget } from '../shared/opcodes';
import { argument, at, bitField, elseOf, guard, intrinsic, intrinsicFrom } from './build';
import { Intrinsic, LAST_EXPORT } from './intrinsics';

/**
 * From GFX10 on, a vertex shader runs as a primitive shader. Its first wave asks for room, some lanes pass a
 * primitive on, and only those that have a vertex run the code.
 */
export function wrapPrimitiveShader(fn: Node): bool {
  const last = terminatorOf(fn);
  if (program.stage !== Stage.Vertex || !chipHas(Feature.PrimitiveShaders) || opOf(last) !== Op.Return) return false;
  const body = bodyOf(fn);
  at(body);
  const waveInfo = argument(Argument.WaveInfo);
  const isFirstWave = apply(Op.Equal, bitField(waveInfo, 24, 4), uint(0));
  const groupInfo = argument(Argument.GroupInfo);
  const counts = apply(Op.Or, shiftedLeft(bitField(groupInfo, 22, 9), 12), bitField(groupInfo, 12, 9));
  intrinsic(Intrinsic.AllocateOutputs, 0, Type.Void, counts);
  runOnlyIf(isFirstWave, groupInfo, body);

  const hasPrimitive = intrinsic(Intrinsic.LanesBelow, 0, Type.Bool, shiftedRight(waveInfo, 8));
  const primitive = argument(Argument.Primitive);
  for (let channel = 0; channel < 4; channel++) gathered.push(channel === 0 ? primitive : undefOf(Type.U32));
  intrinsicFrom(Op.IntrinsicEffect, Intrinsic.Export, ExportTarget.Primitive | LAST_EXPORT, Type.Void, 4);
  runOnlyIf(hasPrimitive, primitive, body);
  runOnlyIf(intrinsic(Intrinsic.LanesBelow, 0, Type.Bool, waveInfo), body, last);
  return true;
}

function runOnlyIf(condition: Node, first: Node, stop: Node): void {
  const end = guard(condition, first, stop);
  insertJump(elseOf(end), Op.Exit, end);
}
