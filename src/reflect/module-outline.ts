import { Stage } from '../../assembly/shared/attributes';
import { Op } from '../../assembly/shared/ops';
import { EntryOperand } from '../../assembly/shared/stream';
import { Kind, Space } from '../../assembly/shared/types';
import type { Module } from '../ir/module';
import { NO_NODE, type NodeId } from '../ir/node';
import type { Declared, EntryPoint, Outline, Override } from './outline';
import { findPairs } from './pairs';

/** With `isPlaced`, the inputs and outputs that are globals all have their locations, and are listed too. */
export function outlineOf(module: Module, isPlaced: boolean): Outline {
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
  for (const node of module.nodesOf(Op.Global)) globals[node] = declared(node);
  for (const node of module.nodesOf(Op.Override)) {
    const [initial] = module.operands(node);
    overrides[node] = { ...declared(node), hasDefault: initial !== undefined, constant: constantOf(initial) };
  }

  const entryPoints = module.nodesOf(Op.EntryPoint).map((node): EntryPoint => {
    const operands = module.operands(node);
    const fn = operands[EntryOperand.Function];
    const used = operands
      .slice(EntryOperand.FirstGlobal)
      .sort((a, b) => a - b)
      .map((global) => globals[global]);
    const variablesIn = (space: Space): Declared[] =>
      used.flatMap((global) => {
        const info = module.types.get(global.type);
        return isPlaced && info.kind === Kind.Pointer && info.space === space ? { ...global, type: info.element } : [];
      });
    const inputs = variablesIn(Space.Input);
    for (let param = fn + 1; module.op(param) === Op.Param; param++) inputs.push(declared(param));
    return {
      name: module.name(node),
      stage: module.attributes(node).stage ?? Stage.Compute,
      workgroupSize: operands
        .slice(EntryOperand.SizeX, EntryOperand.SizeZ + 1)
        .map((size) => (size === NO_NODE ? 1 : (constantOf(size) ?? overrides[size] ?? null))),
      inputs,
      outputs: [...variablesIn(Space.Output), { ...declared(fn), name: '' }],
      globals: used,
      overrides: findOverrides(module, node, visitedBy).map((override) => overrides[override]),
      pairs: pairs[fn].map((pair) => {
        const [texture, sampler] = pair.map((handle) => globals[handle] ?? declared(handle));
        return { texture, sampler };
      }),
    };
  });
  return { types: module.types, globals: Object.values(globals), overrides: Object.values(overrides), entryPoints };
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
