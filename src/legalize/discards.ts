// GLSL's `discard` ends an invocation, but in WGSL and SPIR-V it runs on as a helper. So that it does not stay for ever
// in a loop that only the discard would have ended, such a loop tests a flag that each discard sets.
import { Op } from '../../assembly/shared/ops';
import { Access, Space, Type } from '../../assembly/shared/types';
import type { Module } from '../ir/module';
import type { NodeId } from '../ir/node';
import { Rewriter } from './rewriter';

export function leaveLoopsOnDiscard(module: Module): Module {
  const needsTest = findTrappingLoops(module);
  if (!needsTest.includes(1)) return module;
  const rewriter = new Rewriter(module);
  const { out } = rewriter;
  const flag = rewriter.global(out.types.pointer(Type.Bool, Space.Private, Access.ReadWrite), 'discarded');
  let result = Type.Void;
  return rewriter.run((node) => {
    const op = module.op(node);
    if (op === Op.Function) result = module.type(node);
    if (op === Op.Discard) out.store(flag, out.constant(Type.Bool, 1));
    if (op === Op.EntryPoint) return rewriter.copy(node, Type.Void, [...rewriter.operands(node), flag]);
    if (!needsTest[node]) return undefined;
    const loop = rewriter.copy(node);
    const results = result === Type.Void ? [] : [out.zero(result)];
    out.unary(Op.If, Type.Void, out.load(flag));
    out.emit(Op.Return, Type.Void, results);
    for (const rest of [Op.Else, Op.Exit, Op.End]) out.emit(rest, Type.Void);
    return loop;
  });
}

/** Marks each loop that is not counted, and that may go round again after a discard inside it. */
function findTrappingLoops(module: Module): Uint8Array {
  const discards = new Uint8Array(module.nodeCount + 1);
  const isTrapping = new Uint8Array(module.nodeCount + 1);
  const loops: { loop: NodeId; end: NodeId }[] = [];
  let fn = 0;
  let latest = 0;
  for (let node = 1; node <= module.nodeCount; node++) {
    const op = module.op(node);
    if (op === Op.Function) fn = node;
    else if (op === Op.Loop) loops.push({ loop: node, end: module.endOf(node) });
    else if (op === Op.Discard || (op === Op.Call && discards[module.operand(node, 0)])) {
      discards[fn] = 1;
      if (module.op(node + 1) !== Op.Return) latest = node;
    } else if (node === loops.at(-1)?.end) {
      const [{ loop }] = loops.splice(-1);
      if (latest > loop && !isCounted(module, loop, node)) isTrapping[loop] = 1;
    }
  }
  return isTrapping;
}

/** Whether the loop starts by comparing a variable with a bound, and only ever steps it towards that by a constant. */
function isCounted(module: Module, loop: NodeId, end: NodeId): boolean {
  let test = loop;
  while (test < end && module.op(test) !== Op.If) test++;
  if (test === end || module.op(module.nextMarker(test) + 1) !== Op.Break) return false;
  const comparison = module.operand(test, 0);
  const op = module.op(comparison);
  if (op < Op.Less || op > Op.GreaterEqual) return false;
  const loadedFrom = (value: NodeId): NodeId => (module.op(value) === Op.Load ? module.operand(value, 0) : 0);
  const index = loadedFrom(module.operand(comparison, 0));
  if (module.op(index) !== Op.Local) return false;

  let store = loop;
  while (store < end && (module.op(store) !== Op.Store || module.operand(store, 0) !== index)) store++;
  if (store === end || store < module.nextMarker(loop)) return false;
  const next = module.operand(store, 1);
  const [from, step] = module.operands(next);
  const sign = module.op(next) === Op.Add ? 1 : module.op(next) === Op.Sub ? -1 : 0;
  if (sign === 0 || loadedFrom(from) !== index || module.op(step) !== Op.Const) return false;
  return Math.sign(sign * module.scalarValue(step)) === (op <= Op.LessEqual ? 1 : -1);
}
