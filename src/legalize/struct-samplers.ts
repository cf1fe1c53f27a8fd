// WebGL lets a uniform struct hold samplers, and no other API does. Such a struct is taken apart, through parameters
// too, into uniforms named as `getUniformLocation` knows them: `material.map`, `layers[1].scale`.

import { Op } from '../../assembly/shared/ops';
import { Access, Kind, Space, type Type } from '../../assembly/shared/types';
import { listOf } from '../ir/lists';
import type { Module } from '../ir/module';
import { NO_NODE, type NodeId } from '../ir/node';
import type { TypeTable } from '../ir/types';
import { holdsHandle, identifierOf } from './resources';
import { Rewriter } from './rewriter';

/** What stands for a pointer or value: a node for each part that is all data or all handles. */
type Parts = NodeId | Parts[];

function isMixed(types: TypeTable, type: Type): boolean {
  const info = types.get(type);
  if (info.kind === Kind.Pointer || info.kind === Kind.Array) return isMixed(types, info.element);
  return info.kind === Kind.Struct && holdsHandle(types, type);
}

export function splitStructsWithSamplers(module: Module): Module {
  const { types } = module;
  if (!module.nodesOf(Op.Global).some((global) => isMixed(types, module.type(global)))) return module;
  const rewriter = new Rewriter(module);
  const { out } = rewriter;
  const partsOf: Parts[] = [];
  const isPointer = (node: NodeId): boolean => out.types.get(out.type(node)).kind === Kind.Pointer;
  const flat = (parts: Parts): NodeId[] => (typeof parts === 'number' ? [parts] : parts.flatMap(flat));
  const loaded = (parts: Parts): Parts =>
    typeof parts !== 'number' ? parts.map(loaded) : isPointer(parts) ? out.load(parts) : parts;

  const declare = (op: Op, type: Type, path: string): Parts => {
    const info = types.get(type);
    if (info.kind === Kind.Pointer) return declare(op, info.element, path);
    if (!isMixed(types, type)) {
      if (op === Op.Param) return out.declare(op, type, identifierOf(path));
      return out.declare(
        op,
        holdsHandle(types, type) ? type : out.types.pointer(type, Space.Uniform, Access.Read),
        path,
      );
    }
    const step = (i: number): string => (info.kind === Kind.Struct ? `.${info.members[i].name}` : `[${i}]`);
    return listOf(types.countOf(type), (i) => declare(op, types.elementOf(type, i), path + step(i)));
  };

  const select = (node: NodeId, whole: Parts): Parts => {
    const op = module.op(node);
    if (op === Op.Load) return loaded(whole);
    if (op === Op.Member || op === Op.Extract) return (whole as Parts[])[module.immediate(node)];
    const index = module.operand(node, 1);
    if (typeof whole === 'number')
      return out.binary(Op.Index, out.types.elementOf(out.type(whole)), whole, rewriter.copyOf(index));
    if (module.op(index) !== Op.Const)
      rewriter.refuse(node, 'an array of structs that hold samplers needs a constant index');
    return whole[module.scalarValue(index)];
  };

  return rewriter.run((node) => {
    const op = module.op(node);
    const operands = module.operands(node);
    if (op === Op.EntryPoint) return rewriter.relistEntryPoint(node);
    if (op === Op.Call)
      return rewriter.copy(
        node,
        module.type(node),
        operands.flatMap((operand) => flat(partsOf[operand] ?? rewriter.copyOf(operand))),
      );
    const isDeclared = (op === Op.Global || op === Op.Param) && isMixed(types, module.type(node));
    if (!isDeclared && !(operands[0] in partsOf)) return undefined;
    const parts = isDeclared ? declare(op, module.type(node), module.name(node)) : select(node, partsOf[operands[0]]);
    // What was a pointer to handles is now the handles, so the steps and the load that follow still need rewriting.
    const isSettled =
      typeof parts === 'number' && isPointer(parts) === (types.get(module.type(node)).kind === Kind.Pointer);
    if (isSettled) return parts;
    partsOf[node] = parts;
    return NO_NODE;
  });
}
