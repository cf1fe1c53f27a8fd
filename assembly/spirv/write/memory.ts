// Loads, stores, atomics and barriers. The IR's steps towards a pointer or a handle write nothing themselves: each use
// gets one access chain, straight from the variable.

import { alignmentOf, commonAlignment, widestScalarIn } from '../../analysis/alignment';
import { isPointer, pointeeOf } from '../../analysis/memory';
import { declares } from '../../ir/attributes';
import { isNonUniformIndex } from '../../ir/carried';
import { isConstant } from '../../ir/constants';
import { holdsOp, immediateOf, Node, operand, operandCount, opOf, typeOf } from '../../ir/nodes';
import { spirvCodeFor } from '../../ir/spirv-codes';
import {
  countOf,
  dimensionOf,
  elementOf,
  innermostOf,
  isHandleType,
  isPlainData,
  kindOf,
  memberOffset,
  spaceOf,
} from '../../ir/type-table';
import { Attribute } from '../../shared/attributes';
import { BarrierOperand, Op, Scope } from '../../shared/ops';
import {
  Capability,
  Decoration,
  MemorySemantics,
  Spv,
  Scope as SpvScope,
  StorageClass,
} from '../../shared/spirv-grammar';
import { MemoryAccess, SCOPES, semanticsOf } from '../../shared/spirv-tables';
import { Dimension, isVector, Kind, Space, scalarBytes, TextureFlag, Type } from '../../shared/types';
import { List } from '../../support/list';
import { nameAfter } from './debug';
import { changeForm } from './forms';
import { hasCapability, requireCapability } from './header';
import { body, decorate, Id, Instruction, NO_ID, OMITTED, perform, start } from './sections';
import { Form, pointerTypeId, textureIs, typeId } from './types';
import { compute, idOf, isComputed, operandId, uintId } from './values';
import { declareVariable, hasVariable, noteUse, setVariable, Variable, variableOf } from './variables';

/** The IDs of the indices that lead from a variable to the place in hand. */
const path = new List();
/** Of that place: what its address is a multiple of if it is in a physical buffer, and otherwise 0. */
let alignment = 0;
let mayDiverge: bool = false;

/** Sets `path` to lead to where a pointer points, or to where a handle is held, and gives the variable. */
function locate(reference: Node): Variable {
  let root = reference;
  let depth = 0;
  for (; !hasVariable(root); root = operand(root, 0)) depth++;
  const variable = variableOf(root);
  if (opOf(root) === Op.Global) noteUse(variable);
  alignment = opOf(root) === Op.Addressed ? alignmentOf(reference) : 0;
  mayDiverge = isNonUniform(reference);
  path.resize(depth + i32(variable.isWrapped));
  if (variable.isWrapped) path[0] = uintId(0);
  for (let step = reference, at = path.length - 1; step !== root; step = operand(step, 0), at--)
    path[at] = indexIdOf(step);
  return variable;
}

/** Whether the descriptor behind a pointer or a handle may differ within a subgroup. */
export function isNonUniform(reference: Node): bool {
  if (!holdsOp(Op.Carried)) return false;
  if (isNonUniformIndex(reference)) return true;
  // Any caller may have chosen it so.
  if (opOf(reference) === Op.Param)
    return isHandleType(typeOf(reference)) && hasCapability(Capability.ShaderNonUniform);
  if (opOf(reference) === Op.Global || opOf(reference) === Op.Local || isPlainData(typeOf(reference))) return false;
  for (let i = 0; i < operandCount(reference); i++) if (isNonUniform(operand(reference, i))) return true;
  return false;
}

/** Vulkan wants that said of the very pointer or handle that an instruction is given. */
export function passingOn(isDivergent: bool, id: Id): Id {
  if (isDivergent) decorate(id, Decoration.NonUniform);
  return id;
}

function indexIdOf(step: Node): Id {
  if (operandCount(step) === 1) return uintId(immediateOf(step));
  const index = operand(step, 1);
  if (opOf(index) === Op.Const && scalarBytes(typeOf(index)) === 4) return uintId(immediateOf(index));
  if (opOf(operand(step, 0)) === Op.Global && isComputed(index)) requireDynamicIndexing(operand(step, 0), index);
  return idOf(index);
}

/** An array of descriptors may be indexed at run time only with a capability. */
function requireDynamicIndexing(global: Node, index: Node): void {
  if (isPointer(global) && !declares(global, Attribute.Layout)) return;
  const handle = innermostOf(typeOf(global));
  const isTexture = kindOf(handle) === Kind.Texture;
  if (isTexture && (textureIs(handle, TextureFlag.Attachment) || dimensionOf(handle) === Dimension.Buffer)) {
    // These runs have input attachments, uniform texel buffers and storage texel buffers.
    const which = textureIs(handle, TextureFlag.Attachment) ? 0 : 1 + i32(textureIs(handle, TextureFlag.Storage));
    requireCapability(Capability.InputAttachmentArrayDynamicIndexing + which);
    if (isNonUniformIndex(index)) requireCapability(Capability.InputAttachmentArrayNonUniformIndexing + which);
    return;
  }
  // Either run of capabilities has uniform buffers, sampled images, storage buffers and storage images.
  const kind = isPointer(global)
    ? 2 * i32(spaceOf(handle) === Space.Storage)
    : 1 + 2 * i32(isTexture && textureIs(handle, TextureFlag.Storage));
  requireCapability(Capability.UniformBufferArrayDynamicIndexing + kind);
  if (isNonUniformIndex(index)) requireCapability(Capability.UniformBufferArrayNonUniformIndexing + kind);
}

/** A pointer to the end of `path`, where a value of the type `pointee` lies. */
function addressIn(variable: Variable, pointee: Id): Id {
  if (path.length === 0) return variable.id;
  const chain = start(variable.isElement ? Spv.PtrAccessChain : Spv.AccessChain, variable.id);
  for (let i = 0; i < path.length; i++) chain.add(path[i]);
  // A step to another element keeps the type, which is one that may be cast.
  const isBeside = variable.isElement && path.length === 1;
  return passingOn(
    mayDiverge,
    chain.yielding(isBeside ? variable.pointerType : pointerTypeId(variable.storage, pointee)),
  );
}

/** What a pointer points to, or the type of a handle. */
function referentOf(reference: Node): Type {
  return isPointer(reference) ? pointeeOf(reference) : typeOf(reference);
}

export function addressOf(reference: Node): Id {
  const variable = locate(reference);
  if (path.length === 0) return variable.id;
  return addressIn(variable, isAtBlock(variable) ? variable.blockType : typeId(referentOf(reference), variable.form));
}

/** Whether `path` ends at a block or an array of them. No value has such a type, so it moves a part at a time. */
function isAtBlock(variable: Variable): bool {
  return variable.blockType !== NO_ID && !variable.isWrapped && path.length <= i32(variable.isArrayOfBlocks);
}

function enterPart(whole: Type, index: i32, outerAlignment: i32): void {
  path.push(uintId(index));
  if (outerAlignment !== 0) alignment = commonAlignment(outerAlignment, memberOffset(whole, index));
}

function withAlignment(access: Instruction, type: Type): Instruction {
  return alignment !== 0 ? access.add(MemoryAccess.Aligned).add(max(alignment, widestScalarIn(type))) : access;
}

function loadAlongPath(variable: Variable, type: Type): Id {
  if (!isAtBlock(variable)) {
    const stored = typeId(type, variable.form);
    const value = withAlignment(start(Spv.Load, addressIn(variable, stored)), type).yielding(stored);
    return changeForm(passingOn(mayDiverge && isHandleType(type), value), type, variable.form, Form.Value);
  }
  const whole = start(Spv.CompositeConstruct);
  for (let i = 0, outer = alignment; i < countOf(type); i++) {
    enterPart(type, i, outer);
    whole.add(loadAlongPath(variable, elementOf(type, i)));
    path.pop();
  }
  return whole.yielding(typeId(type));
}

function storeAlongPath(variable: Variable, type: Type, value: Id): void {
  if (!isAtBlock(variable)) {
    const stored = changeForm(value, type, Form.Value, variable.form);
    withAlignment(start(Spv.Store, addressIn(variable, typeId(type, variable.form)), stored), type).appendTo(body);
    return;
  }
  for (let i = 0, outer = alignment; i < countOf(type); i++) {
    enterPart(type, i, outer);
    storeAlongPath(variable, elementOf(type, i), compute(Spv.CompositeExtract, elementOf(type, i), value, i));
    path.pop();
  }
}

/** What a pointer points to, or a handle itself. */
export function writeLoad(reference: Node): Id {
  return loadAlongPath(locate(reference), referentOf(reference));
}

export function writeStore(pointer: Node, value: Id): void {
  storeAlongPath(locate(pointer), pointeeOf(pointer), value);
}

/** A variable's initialiser runs once for each call, so in a loop the IR's initial value takes a store. */
export function writeLocal(local: Node, isInLoop: bool): void {
  const initial = operand(local, 0);
  const isSetOnce = !isInLoop && isConstant(initial);
  const variable = new Variable(StorageClass.Function);
  declareVariable(variable, typeId(typeOf(initial)), isSetOnce ? idOf(initial) : OMITTED);
  if (!isSetOnce && opOf(initial) !== Op.Undef) perform(Spv.Store, variable.id, idOf(initial));
  setVariable(local, variable);
  nameAfter(variable.id, local);
}

/** An element of a value, at an index not known until run time. Only a vector can be indexed outside memory. */
export function writeIndex(node: Node): Id {
  const whole = operand(node, 0);
  const index = indexIdOf(node);
  if (isVector(typeOf(whole))) return compute(Spv.VectorExtractDynamic, typeOf(node), idOf(whole), index);
  const variable = opOf(whole) === Op.Composite ? tableOf(whole) : copyOf(whole);
  alignment = 0;
  mayDiverge = false;
  path.clear();
  path.push(index);
  return loadAlongPath(variable, typeOf(node));
}

/** A private variable that holds a constant for all functions. */
function tableOf(constant: Node): Variable {
  if (!hasVariable(constant))
    setVariable(
      constant,
      declareVariable(new Variable(StorageClass.Private), typeId(typeOf(constant)), idOf(constant)),
    );
  noteUse(variableOf(constant));
  return variableOf(constant);
}

function copyOf(value: Node): Variable {
  const variable = declareVariable(new Variable(StorageClass.Function), typeId(typeOf(value)));
  perform(Spv.Store, variable.id, idOf(value));
  return variable;
}

/** `OpArrayLength` takes the block and the number of its member. */
export function writeArrayLength(array: Node): Id {
  const variable = locate(array);
  path.pop();
  const member = variable.isWrapped ? 0 : immediateOf(array);
  return compute(Spv.ArrayLength, Type.U32, addressIn(variable, variable.blockType), member);
}

/** Each is relaxed, and has the widest scope that its memory has. */
export function writeAtomic(node: Node): Id {
  const pointer = operand(node, 0);
  const scope = scopeId(spaceOf(typeOf(pointer)) === Space.Workgroup ? Scope.Workgroup : Scope.Device);
  const relaxed = uintId(MemorySemantics.Relaxed);
  const opcode = spirvCodeFor(opOf(node), typeOf(node));
  const instruction = start(opcode, addressOf(pointer), scope, relaxed);
  // A compare-exchange has semantics for when it fails too, and takes the new value before the comparand.
  if (opcode === Spv.AtomicCompareExchange) instruction.add(relaxed);
  for (let i = operandCount(node) - 1; i > 0; i--) instruction.add(operandId(node, i));
  return opcode === Spv.AtomicStore ? instruction.appendTo(body) : instruction.yielding(typeId(typeOf(node)));
}

function scopeId(scope: Scope): Id {
  // That is what GLSL's own scope is called in this model (GL_KHR_memory_scope_semantics, "Mapping to SPIR-V").
  if (scope === Scope.Device && hasCapability(Capability.VulkanMemoryModel)) return uintId(SpvScope.QueueFamily);
  let spelled = 0;
  while (SCOPES[spelled] !== scope) spelled++;
  return uintId(spelled);
}

export function writeBarrier(barrier: Node): void {
  const waiting = immediateOf(operand(barrier, BarrierOperand.Execution));
  const ordered = scopeId(immediateOf(operand(barrier, BarrierOperand.Memory)));
  const semantics = uintId(semanticsOf(immediateOf(operand(barrier, BarrierOperand.Ordering))));
  if (waiting === Scope.None) perform(Spv.MemoryBarrier, ordered, semantics);
  else perform(Spv.ControlBarrier, scopeId(waiting), ordered, semantics);
}
