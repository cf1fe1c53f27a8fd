// GLSL's `discard` ends an invocation, and WGSL's lets it run on as a helper. These make each stand for the other.
import { has, Op, Trait } from '../../assembly/shared/ops';
import { Access, Space, Type } from '../../assembly/shared/types';
import type { Module } from '../ir/module';
import { NO_NODE, type NodeId } from '../ir/node';
import { Rewriter } from './rewriter';
import { findSteady } from './steady';

/** A helper could stay for ever in a loop that the source kept it out of, so such a loop tests a flag and ends. */
export function leaveLoopsOnDiscard(module: Module): Module {
  if (!module.hasAny(Op.Terminate) || !module.hasAny(Op.Loop)) return module;
  const ends = (node: NodeId): boolean => module.op(node) === Op.Terminate;
  const isAfter = findAfter(module, ends);
  const isSteady = findSteady(module);
  const trapping = new Set(
    module.nodesOf(Op.Loop).filter((loop) => isAfter[loop] && !isCounted(module, loop, isSteady)),
  );
  if (trapping.size === 0) return module;
  const rewriter = new Rewriter(module, true);
  const { out } = rewriter;
  const flag = declareFlag(rewriter);
  let result = Type.Void;
  return rewriter.run((node) => {
    const op = module.op(node);
    if (op === Op.Function) result = module.type(node);
    if (ends(node)) out.store(flag, out.constant(Type.Bool, 1));
    if (op === Op.EntryPoint) return rewriter.relistEntryPoint(node);
    if (!trapping.has(node)) return undefined;
    const loop = rewriter.copy(node);
    // After a break the invocations meet again, so derivatives further on stay in uniform control flow.
    if (module.op(module.endOf(node) + 1) !== Op.Unreachable) out.onlyIf(out.load(flag), Op.Break);
    else out.onlyIf(out.load(flag), Op.Return, result === Type.Void ? [] : [out.zero(result)]);
    return loop;
  });
}

/**
 * In GLSL, a pixel's derivatives are undefined once its neighbour has been discarded. A WebGL shader writes nothing
 * but its outputs, so it can put the discard off to its end.
 */
export function discardLast(module: Module): Module {
  if (!module.hasAny(Op.Discard)) return module;
  const demotes = (node: NodeId): boolean => module.op(node) === Op.Discard;
  if (!findAfter(module, demotes).some((isAfter, node) => isAfter && has(module.op(node), Trait.Derivative)))
    return module;
  const rewriter = new Rewriter(module, true);
  const { out } = rewriter;
  const flag = declareFlag(rewriter);
  return rewriter.run((node) => {
    if (demotes(node)) return out.store(flag, out.constant(Type.Bool, 1));
    if (module.op(node) !== Op.EntryPoint) return undefined;
    return rewriter.surroundEntryPoint(node, (call) => {
      call();
      out.onlyIf(out.load(flag), Op.Exit, [], () => out.emit(Op.Terminate, Type.Void));
    });
  });
}

const declareFlag = (rewriter: Rewriter): NodeId =>
  rewriter.global(rewriter.out.types.pointer(Type.Bool, Space.Private, Access.ReadWrite), 'discarded');

/** Marks the nodes that may run after one of these has: later in its function, in a loop with it, or called from there. */
function findAfter(module: Module, isDiscard: (node: NodeId) => boolean): Uint8Array {
  const isAfter = new Uint8Array(module.nodeCount + 1);
  const discards = new Uint8Array(module.nodeCount + 1);
  const functions = module.nodesOf(Op.Function);
  const called = new Set(module.nodesOf(Op.Call).map((call) => module.operand(call, 0)));
  for (const fn of functions) {
    const end = module.endOf(fn);
    let outermost = NO_NODE;
    for (let node = fn; node < end && !discards[fn]; node++) {
      const op = module.op(node);
      if (op === Op.Loop && (!outermost || node > module.endOf(outermost))) outermost = node;
      if (op === Op.Call ? !discards[module.operand(node, 0)] : !isDiscard(node)) continue;
      if (module.op(node + 1) === Op.Return && !called.has(fn)) continue;
      discards[fn] = 1;
      isAfter.fill(1, outermost && node < module.endOf(outermost) ? outermost : node + 1, end);
    }
  }
  for (const call of module.nodesOf(Op.Call).reverse()) {
    const callee = module.operand(call, 0);
    if (isAfter[call] && !isAfter[callee]) isAfter.fill(1, callee, module.endOf(callee));
  }
  return isAfter;
}

/** A loop with a constant bound above this may be meant never to reach it. */
const MAX_BOUND = 0x10000;

/**
 * Whether the loop starts by comparing a variable with a bound, and only ever steps it towards that by a constant, so
 * that it ends as soon for a helper as for any other pixel.
 */
function isCounted(module: Module, loop: NodeId, isSteady: Uint8Array): boolean {
  const end = module.endOf(loop);
  let test = loop;
  while (test < end && module.op(test) !== Op.If) test++;
  if (test === end || module.op(module.nextMarker(test) + 1) !== Op.Break) return false;
  const comparison = module.operand(test, 0);
  const op = module.op(comparison);
  const countsUp = op === Op.Less || op === Op.LessEqual;
  if (!countsUp && op !== Op.Greater && op !== Op.GreaterEqual) return false;
  const loadedFrom = (value: NodeId): NodeId => (module.op(value) === Op.Load ? module.operand(value, 0) : NO_NODE);
  const index = loadedFrom(module.operand(comparison, 0));
  if (module.op(index) !== Op.Local) return false;

  const steps: NodeId[] = [];
  const bound = module.operand(comparison, 1);
  if (module.op(bound) === Op.Const && Math.abs(module.scalarValue(bound)) > MAX_BOUND) return false;
  // An unsigned variable that counts down can wrap around its bound.
  if (module.type(bound) === Type.U32 && !countsUp) return false;
  let isBounded = isSteady[bound] && isSteady[module.operand(index, 0)];
  for (let node = index; node < end; node++) {
    if (module.op(node) === Op.Load || !module.operands(node).includes(index)) continue;
    if (node > loop) steps.push(node);
    else isBounded &&= Number(module.op(node) === Op.Store && isSteady[module.operand(node, 1)]);
  }
  const [store] = steps;
  if (steps.length !== 1 || module.op(store) !== Op.Store || store < module.nextMarker(loop)) return false;
  const next = module.operand(store, 1);
  const [from, step] = module.operands(next);
  const sign = module.op(next) === Op.Add ? 1 : module.op(next) === Op.Sub ? -1 : 0;
  if (sign === 0 || loadedFrom(from) !== index || module.op(step) !== Op.Const || !isBounded) return false;
  return Math.sign(sign * module.scalarValue(step)) === (countsUp ? 1 : -1);
}
