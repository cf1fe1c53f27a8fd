// Variables, access chains, loads, stores, atomics and barriers. A pointer is built afresh, as one chain, at each use.

import { has, Op, Ordering, Trait } from '../../../assembly/shared/ops';
import { Capability, MemorySemantics, Scope, Spv, Std450, StorageClass } from '../../../assembly/shared/spirv-grammar';
import { isVector, Kind, Space, TextureFlag, Type } from '../../../assembly/shared/types';
import { listOf } from '../../ir/lists';
import type { NodeId } from '../../ir/node';
import { SCOPES } from '../barriers';
import { ATOMICS, forScalar } from '../tables';
import type { Id } from './binary';
import { reform } from './reform';
import { Form } from './types';
import { Root, type Writer } from './writer';

interface Place {
  root: Root;
  indices: Id[];
  /** What lies there. */
  type: Type;
}

export function isHandle({ module }: Writer, node: NodeId): boolean {
  const type = module.type(node);
  if (type < Type.FirstInTable) return false;
  let info = module.types.get(type);
  while (info.kind === Kind.Array) info = module.types.get(info.element);
  return info.kind === Kind.Texture || info.kind === Kind.Sampler;
}

/** Where a pointer points, or a handle is held. Each step of a chain has its index as its ID. */
function placeOf(w: Writer, node: NodeId): Place {
  const { module } = w;
  const type = isHandle(w, node) ? module.type(node) : module.types.elementOf(module.type(node));
  let step = node;
  let depth = 0;
  for (; w.roots[step] === undefined; step = module.operand(step, 0)) depth++;
  const root = w.roots[step] as Root;
  if (module.op(step) === Op.Global) w.usedVariables[w.fn].add(root);
  const indices = new Array<Id>(root.isWrapped ? depth + 1 : depth);
  if (root.isWrapped) indices[0] = w.int(0);
  for (let at = indices.length, inner = node; inner !== step; inner = module.operand(inner, 0))
    indices[--at] = w.ids[inner];
  return { root, indices, type };
}

function addressOf(w: Writer, { root, indices, type }: Place): Id {
  if (indices.length === 0) return root.id;
  const pointer = w.types.pointer(root.storage, w.types.of(type, root.form));
  const operands = [root.id];
  for (let i = 0; i < indices.length; i++) operands.push(indices[i]);
  return w.typed(Spv.AccessChain, pointer, operands);
}

export const pointerTo = (w: Writer, node: NodeId): Id => addressOf(w, placeOf(w, node));

export function newVariable(w: Writer, type: Type, initial?: Id): Root {
  const storage = StorageClass.Function;
  const id = w.binary.newId();
  const pointer = w.types.pointer(storage, w.types.of(type));
  w.variables.define(Spv.Variable, pointer, id, initial ? [storage, initial] : [storage]);
  return new Root(id, storage);
}

export function declareLocal(w: Writer, node: NodeId, isInLoop: boolean): void {
  const { module } = w;
  const initial = module.operand(node, 0);
  const isSetOnce = !isInLoop && has(module.op(initial), Trait.Constant) && module.op(initial) !== Op.Undef;
  const root = newVariable(w, module.type(initial), isSetOnce ? w.id(initial) : undefined);
  if (!isSetOnce && module.op(initial) !== Op.Undef) w.body.add(Spv.Store, [root.id, w.id(initial)]);
  w.roots[node] = root;
  w.name(root.id, node);
}

/** The index of `Element` or `Index`, kept within `whole` if WGSL asks for that. */
export function indexInto(w: Writer, node: NodeId, whole: Type): Id {
  const { module } = w;
  const index = module.operand(node, 1);
  const info = module.types.get(whole);
  const count = module.types.countOf(whole);
  // A constant out of range is invalid, checks or no checks.
  if (count > 0 && module.op(index) === Op.Const) return w.int(Math.min(module.scalarValue(index) >>> 0, count - 1));
  if (module.op(module.operand(node, 0)) === Op.Global && w.isComputed(index))
    requireDynamicIndexing(w, module.operand(node, 0));
  if (!w.isBoundsChecked(node)) return w.id(index);
  let last = count > 0 ? w.int(count - 1) : 0;
  if (info.kind === Kind.Array && count === 0) {
    last = w.value(
      Spv.ISub,
      Type.U32,
      info.lengthNode ? w.id(info.lengthNode) : arrayLength(w, module.operand(node, 0)),
      w.int(1),
    );
  }
  return w.extended(Std450.UMin, Type.U32, w.id(index), last);
}

/** For a variable that is an array of descriptors. */
function requireDynamicIndexing({ module, binary }: Writer, global: NodeId): void {
  const { types } = module;
  const info = types.get(module.type(global));
  const element = types.get(types.elementOf(module.type(global)));
  if (info.kind !== Kind.Pointer) {
    const isStorage = element.kind === Kind.Texture && element.flags & TextureFlag.Storage;
    binary.require(
      isStorage ? Capability.StorageImageArrayDynamicIndexing : Capability.SampledImageArrayDynamicIndexing,
    );
  } else if (module.attributes(global).layout !== undefined) {
    const isStorage = info.space === Space.Storage;
    binary.require(
      isStorage ? Capability.StorageBufferArrayDynamicIndexing : Capability.UniformBufferArrayDynamicIndexing,
    );
  }
}

export function arrayLength(w: Writer, array: NodeId): Id {
  const { module } = w;
  const { root, indices } = placeOf(w, array);
  let block = root.id;
  if (indices.length > 1)
    block = w.typed(Spv.AccessChain, w.types.pointer(root.storage, root.elementBlockType), [
      root.id,
      ...indices.slice(0, -1),
    ]);
  return w.value(Spv.ArrayLength, Type.U32, block, root.isWrapped ? 0 : module.immediate(array));
}

/** An element of a value, at an index not known until run time. Only a vector can be indexed outside memory. */
export function indexValue(w: Writer, node: NodeId): Id {
  const { module, binary, types } = w;
  const whole = module.operand(node, 0);
  const type = module.type(whole);
  const index = indexInto(w, node, type);
  if (isVector(type)) return w.value(Spv.VectorExtractDynamic, module.type(node), w.id(whole), index);
  let root: Root;
  if (module.op(whole) === Op.Composite) {
    const storage = StorageClass.Private;
    w.tables[whole] ??= new Root(
      binary.declare(Spv.Variable, types.pointer(storage, types.of(type)), [storage, w.id(whole)]),
      storage,
    );
    root = w.tables[whole];
    w.usedVariables[w.fn].add(root);
  } else {
    root = newVariable(w, type);
    w.body.add(Spv.Store, [root.id, w.id(whole)]);
  }
  return loadFrom(w, { root, indices: [index], type: module.type(node) });
}

/** A block has a type of its own, so it moves a part at a time. */
function partsOf(w: Writer, { root, indices, type }: Place): Place[] | undefined {
  const { types } = w.module;
  if (!root.blockType || root.isWrapped || indices.length > Number(root.elementBlockType !== 0)) return undefined;
  return listOf(types.countOf(type), (i) => ({
    root,
    indices: [...indices, w.int(i)],
    type: types.elementOf(type, i),
  }));
}

function loadFrom(w: Writer, place: Place): Id {
  const { type, root } = place;
  const parts = partsOf(w, place);
  if (parts) return w.value(Spv.CompositeConstruct, type, ...parts.map((part) => loadFrom(w, part)));
  const value = w.typed(Spv.Load, w.types.of(type, root.form), [addressOf(w, place)]);
  return reform(w, value, type, root.form, Form.Value);
}

function storeTo(w: Writer, place: Place, value: Id): void {
  const parts = partsOf(w, place);
  if (parts) {
    for (const [i, part] of parts.entries()) storeTo(w, part, w.value(Spv.CompositeExtract, part.type, value, i));
    return;
  }
  const converted = reform(w, value, place.type, Form.Value, place.root.form);
  w.body.add(Spv.Store, [addressOf(w, place), converted]);
}

/** What a pointer points to, or a handle itself. */
export const load = (w: Writer, node: NodeId): Id => loadFrom(w, placeOf(w, node));

export const store = (w: Writer, pointer: NodeId, value: Id): void => storeTo(w, placeOf(w, pointer), value);

export function atomic(w: Writer, node: NodeId): Id {
  const { module } = w;
  const op = module.op(node);
  const [pointer, ...values] = module.operands(node);
  const place = placeOf(w, pointer);
  const scope = w.int(place.root.storage === StorageClass.Workgroup ? Scope.Workgroup : Scope.Device);
  const relaxed = w.int(MemorySemantics.Relaxed);
  // SPIR-V takes the new value before the comparand.
  const rest = [
    ...(op === Op.AtomicCompareExchangeWeak ? [relaxed] : []),
    ...values.map((value) => w.id(value)).reverse(),
  ];
  const operands = [addressOf(w, place), scope, relaxed, ...rest];
  if (op !== Op.AtomicStore)
    return w.value(forScalar(ATOMICS[op] ?? [], module.type(node)), module.type(node), ...operands);
  w.body.add(Spv.AtomicStore, operands);
  return 0;
}

export function barrier(w: Writer, node: NodeId): void {
  const { module } = w;
  const [execution, memory, ordering] =
    module.op(node) === Op.Barrier
      ? module.operands(node).map((operand) => module.immediate(operand))
      : [SCOPES[Scope.Workgroup], SCOPES[Scope.Workgroup], Ordering.AcquireRelease | Ordering.WorkgroupMemory];
  const semantics =
    [0, MemorySemantics.Acquire, MemorySemantics.Release, MemorySemantics.AcquireRelease][
      ordering & Ordering.AcquireRelease
    ] |
    (ordering & Ordering.WorkgroupMemory ? MemorySemantics.WorkgroupMemory : 0) |
    (ordering & Ordering.Buffers ? MemorySemantics.UniformMemory : 0) |
    (ordering & Ordering.Images ? MemorySemantics.ImageMemory : 0);
  const scopes = (execution ? [execution, memory] : [memory]).map((scope) => w.int(SCOPES.indexOf(scope)));
  w.body.add(execution ? Spv.ControlBarrier : Spv.MemoryBarrier, [...scopes, w.int(semantics)]);
}
