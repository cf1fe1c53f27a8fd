// Atomic functions and barriers. The arguments are in `args`.

import { GlslMessage as Message } from '../../../../build/generated/glsl-messages';
import { Word } from '../../../../build/generated/glsl-words';
import { Op } from '../../../../build/generated/ops';
import { uint } from '../../../ir/builder';
import { spirvCodeFor } from '../../../ir/spirv-codes';
import { Stage } from '../../../shared/attributes';
import { Ordering, Scope } from '../../../shared/ops';
import { MemorySemantics, Spv, Scope as SpvScope } from '../../../shared/spirv-grammar';
import { isFloat, Space, Type } from '../../../shared/types';
import { hasVulkanModel, knowsVulkan, stage } from '../dialect';
import { beginCarried, endCarried, holdArguments } from './carried-steps';
import { reject } from './cursor';
import { Variable } from './entities';
import { scopeOfSpace } from './memory-model';
import { placeOf, pointerInto, rootVariable } from './places';
import { addConstant, addHeld, addNumber, args, held, rejectStep, Step, stepType } from './tape';
import { atHighp, constantInteger } from './values';

const KINDS_OF_MEMORY: i32 =
  MemorySemantics.UniformMemory |
  MemorySemantics.WorkgroupMemory |
  MemorySemantics.ImageMemory |
  MemorySemantics.OutputMemory;
const ORDERS: i32 = MemorySemantics.Acquire | MemorySemantics.Release | MemorySemantics.AcquireRelease;
const ACQUIRING: i32 = MemorySemantics.Acquire | MemorySemantics.MakeVisible;
const RELEASING: i32 = MemorySemantics.Release | MemorySemantics.MakeAvailable;
const ANY_ORDER: i32 = ORDERS | ACQUIRING | RELEASING;

export function callAtomic(name: Word, op: Op, result: Type): Step {
  const type = stepType(args[0]);
  const variable = rootVariable(args[0]);
  const space = variable ? variable.space : Space.Function;
  if (space !== Space.Storage && space !== Space.Workgroup && space !== Space.Address)
    rejectStep(args[0], Message.AtomicNeedsMemory);
  args[0] = pointerInto(placeOf(args[0], false, op !== Op.AtomicLoad), 0);
  const isPlain =
    (type === Type.I32 || type === Type.U32) && space !== Space.Address && args.length === 1 + valueCountOf(op);
  const isVolatile = knowsVulkan() && hasVulkanModel && (variable as Variable).isVolatile;
  if (knowsVulkan() && (!isPlain || isVolatile)) return carryAtomic(name, op, type, result, space, isVolatile);
  if (!isPlain) reject(Message.UnsupportedName, name);
  const height = held.length;
  holdArguments(0);
  return atHighp(addHeld(op, result, height));
}

export function valueCountOf(op: Op): i32 {
  return op === Op.AtomicLoad ? 0 : op === Op.AtomicCompareExchange ? 2 : 1;
}

/** The first argument has become the pointer. The scope and the semantics may follow the values. */
export function carryAtomic(
  name: Word,
  op: Op,
  type: Type,
  result: Type,
  space: Space,
  isVolatile: bool = false,
): Step {
  const values = valueCountOf(op);
  const scope = 1 + values;
  const isScoped = args.length > scope;
  beginCarried();
  held.push(args[0]);
  held.push(addConstant(uint(isScoped ? scopeAt(name, scope) : scopeOfSpace(space))));
  // A compare-exchange has semantics for when it fails too, and takes the new value before the comparand.
  for (let i = 0; i < max(values, 1); i++) {
    const order = i > 0 || op === Op.AtomicLoad ? ACQUIRING : op === Op.AtomicStore ? RELEASING : ANY_ORDER;
    const semantics = isScoped ? semanticsAt(name, scope, scope + 1 + 2 * i, order | MemorySemantics.Volatile) : 0;
    held.push(addConstant(uint(isVolatile ? semantics | MemorySemantics.Volatile : semantics)));
  }
  for (let i = values; i > 0; i--) held.push(args[i]);
  let opcode = spirvCodeFor(op, type);
  if (isFloat(type) && op === Op.AtomicAdd) opcode = Spv.AtomicFAddEXT;
  if (isFloat(type) && op === Op.AtomicMin) opcode = Spv.AtomicFMinEXT;
  if (isFloat(type) && op === Op.AtomicMax) opcode = Spv.AtomicFMaxEXT;
  return endCarried(Op.CarriedEffect, opcode, result);
}

function constantArgument(name: Word, index: i32): i32 {
  return constantInteger(args[index], Message.AnArgumentOf, name);
}

function scopeAt(
  name: Word,
  index: i32,
  least: SpvScope = SpvScope.Device,
  most: SpvScope = SpvScope.QueueFamily,
): i32 {
  const scope = constantArgument(name, index);
  if (scope < least || scope > most) rejectStep(args[index], Message.BadScope, name);
  return scope;
}

/** GLSL has the kinds of memory and the order as two arguments. The second may have the bits of `allowed`. */
function semanticsAt(name: Word, scope: i32, index: i32, allowed: i32): i32 {
  const kinds = constantArgument(name, index);
  const semantics = constantArgument(name, index + 1);
  const order = semantics & ORDERS;
  if (order === MemorySemantics.Relaxed) allowed &= MemorySemantics.Volatile;
  if (order === MemorySemantics.Acquire) allowed &= ~RELEASING;
  if (order === MemorySemantics.Release) allowed &= ~ACQUIRING;
  if (semantics & ~allowed || (order === 0 && name === Word.MemoryBarrier) || popcnt(order) > 1)
    rejectStep(args[index + 1], Message.BadSemantics, name);
  if (kinds & ~KINDS_OF_MEMORY || (order !== 0 && kinds === 0))
    rejectStep(args[index], Message.BadStorageSemantics, name);
  // VUID-StandaloneSpirv-None-04641.
  if (order !== 0 && constantArgument(name, scope) === SpvScope.Invocation)
    rejectStep(args[scope], Message.OrdersAlone, name);
  // What is relaxed orders no memory, and Vulkan does not let it name any.
  return order !== 0 ? kinds | semantics : semantics;
}

/** With the scopes and semantics of GL_KHR_vulkan_glsl, "Mapping of barriers", and of GL_KHR_shader_subgroup. */
export function callBarrier(name: Word): Step {
  if (args.length > 0) return knowsVulkan() ? scopedBarrier(name) : reject(Message.UnsupportedName, name);
  const isForGroup = name === Word.Barrier || name === Word.GroupMemoryBarrier;
  const isForSubgroup = name >= Word.SubgroupBarrier;
  const isShared =
    name === Word.Barrier || name === Word.MemoryBarrierShared || name === Word.SubgroupMemoryBarrierShared;
  if ((isForGroup || isShared) && stage !== Stage.Compute) reject(Message.OnlyForStage, name, Stage.Compute);
  let ordered = isShared ? Ordering.WorkgroupMemory : Ordering.AllMemory;
  if (name === Word.MemoryBarrierBuffer || name === Word.SubgroupMemoryBarrierBuffer) ordered = Ordering.Buffers;
  if (name === Word.MemoryBarrierImage || name === Word.SubgroupMemoryBarrierImage) ordered = Ordering.Images;
  const scope = isForGroup ? Scope.Workgroup : isForSubgroup ? Scope.Subgroup : Scope.Device;
  const height = held.length;
  held.push(addNumber(Type.U32, name === Word.Barrier || name === Word.SubgroupBarrier ? scope : Scope.None));
  held.push(addNumber(Type.U32, scope));
  held.push(addNumber(Type.U32, Ordering.AcquireRelease | ordered));
  return addHeld(Op.Barrier, Type.Void, height);
}

function scopedBarrier(name: Word): Step {
  const scopes = args.length - 2;
  beginCarried();
  if (scopes > 1) held.push(addConstant(uint(scopeAt(name, 0, SpvScope.Workgroup, SpvScope.Subgroup))));
  held.push(addConstant(uint(scopeAt(name, scopes - 1))));
  held.push(addConstant(uint(semanticsAt(name, scopes - 1, scopes, ANY_ORDER))));
  return endCarried(Op.CarriedEffect, scopes > 1 ? Spv.ControlBarrier : Spv.MemoryBarrier, Type.Void);
}
