import { Stage } from '../../assembly/shared/attributes';
import { Op } from '../../assembly/shared/ops';
import { EntryOperand } from '../../assembly/shared/stream';
import { Kind, Space } from '../../assembly/shared/types';
import type { Module } from '../ir/module';
import { NO_NODE, type NodeId } from '../ir/node';
import { type Declared, type EntryPoint, type Outline, type Override, UNPLACED } from '../ir/outline';
import type { TypeTable } from '../ir/types';
import { findPairs } from './pairs';

export function outlineOf(module: Module): Outline {
  const { types } = module;
  const declared = (node: NodeId): Declared => ({
    name: module.name(node),
    type: module.type(node),
    attributes: module.attributes(node),
  });
  const constantOf = (node: NodeId | undefined): number | undefined =>
    node && module.op(node) === Op.Const ? module.scalarValue(node) : undefined;
  // Each of these is indexed by node.
  const globals: Declared[] = [];
  const overrides: Override[] = [];
  const visitedBy = new Int32Array(module.nodeCount + 1);
  const pairs = findPairs(module);
  for (const node of module.nodesOf(Op.Global)) globals[node] = asResource(types, declared(node));
  for (const node of module.nodesOf(Op.Override)) {
    const [initial] = module.operands(node);
    overrides[node] = { ...declared(node), hasDefault: initial !== undefined, constant: constantOf(initial) };
  }

  const entryPointNodes = module.nodesOf(Op.EntryPoint);
  const entryPoints = entryPointNodes.map((node): EntryPoint => {
    const operands = module.operands(node);
    const fn = operands[EntryOperand.Function];
    const used = operands
      .slice(EntryOperand.FirstGlobal)
      .sort((a, b) => a - b)
      .map((global) => globals[global]);
    // An input or output that no code names is still part of the interface, where it is clear whose.
    const owned = entryPointNodes.length === 1 ? Object.values(globals) : used;
    const variablesIn = (space: Space): Declared[] =>
      owned.flatMap((global) => {
        const info = types.get(global.type);
        return info.kind === Kind.Pointer && info.space === space ? { ...global, type: info.element } : [];
      });
    const outputs = variablesIn(Space.Output);
    const stage = module.attributes(node).stage ?? Stage.Compute;
    // GLSL ES 3.00, 4.3.8.2: a lone colour needs no location, and then has 0.
    for (const output of stage === Stage.Fragment ? outputs : [])
      output.attributes = { location: 0, ...output.attributes };
    return {
      name: module.name(node),
      stage,
      workgroupSize: operands
        .slice(EntryOperand.SizeX, EntryOperand.SizeZ + 1)
        .map((size) => (size === NO_NODE ? 1 : (constantOf(size) ?? overrides[size] ?? null))),
      inputs: variablesIn(Space.Input),
      outputs,
      globals: used,
      overrides: findOverrides(module, node, visitedBy).map((override) => overrides[override]),
      pairs: pairs[fn].map((pair) => {
        const [texture, sampler] = pair.map((handle) => globals[rootOf(module, handle)] ?? declared(handle));
        return { texture, sampler };
      }),
    };
  });
  return { types, globals: Object.values(globals), overrides: Object.values(overrides), entryPoints };
}

/** Names an anonymous block, takes an array of resources apart, and marks what has no binding. Others are unchanged. */
function asResource(types: TypeTable, global: Declared): Declared {
  const { name, type, attributes } = global;
  const info = types.get(type);
  const isPointer = info.kind === Kind.Pointer;
  if ((isPointer && (info.space < Space.Uniform || info.space > Space.Immediate)) || attributes.builtin !== undefined)
    return global;
  const held = isPointer ? info.element : type;
  let element = held;
  // An array in a buffer of WGSL, or as a loose uniform, is one resource.
  if (!isPointer || attributes.layout !== undefined)
    while (types.get(element).kind === Kind.Array) element = types.elementOf(element);
  const block = types.get(element);
  const isPlaced = attributes.binding !== undefined || (isPointer && info.space === Space.Immediate);
  return {
    name: name || (block.kind === Kind.Struct ? block.name : ''),
    type: isPointer ? types.add({ ...info, element }) : element,
    attributes: isPlaced ? attributes : { ...attributes, group: UNPLACED, binding: UNPLACED },
    array: element === held ? undefined : held,
  };
}

/** The array that a texture or sampler is taken from, or else itself. */
function rootOf(module: Module, handle: NodeId): NodeId {
  const op = module.op(handle);
  return op === Op.Index || op === Op.Extract ? rootOf(module, module.operand(handle, 0)) : handle;
}

/** The overrides that an entry point reaches: through code, sizes, defaults, initial values and array lengths. */
function findOverrides(module: Module, entryPoint: NodeId, visitedBy: Int32Array): NodeId[] {
  const overrides: NodeId[] = [];
  const pending = [entryPoint];
  const reach = (node: NodeId): void => {
    if (node === NO_NODE || visitedBy[node] === entryPoint) return;
    visitedBy[node] = entryPoint;
    pending.push(node);
  };
  for (const node of pending) {
    const op = module.op(node);
    module.operands(node).forEach(reach);
    if (op === Op.Override) overrides.push(node);
    else if (op === Op.Function) for (let inner = module.endOf(node); inner > node; inner--) reach(inner);
    else if (op === Op.Global) {
      const held = module.types.get(module.types.elementOf(module.type(node)));
      if (held.kind === Kind.Array) reach(held.lengthNode);
    }
  }
  return overrides.sort((a, b) => a - b);
}
