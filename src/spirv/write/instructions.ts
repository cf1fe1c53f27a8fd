// Writes one instruction that is no part of the control flow.
import { has, Op, Trait } from '../../../assembly/shared/ops';
import { Capability, Decoration, Scope, Spv } from '../../../assembly/shared/spirv-grammar';
import { Flag } from '../../../assembly/shared/stream';
import { isFloat, isInteger, Kind, scalarOf, Type } from '../../../assembly/shared/types';
import type { NodeId } from '../../ir/node';
import { forScalar, SUBGROUP_OPERATIONS, type SubgroupOperation } from '../tables';
import { compute } from './arithmetic';
import type { Id } from './binary';
import { accessImage } from './images';
import { arrayLength, atomic, barrier, indexInto, indexValue, isHandle, load, pointerTo, store } from './memory';
import type { Writer } from './writer';

export function writeInstruction(w: Writer, node: NodeId): void {
  const { module, binary } = w;
  const length = w.body.words.length;
  const op = module.op(node);
  const type = module.type(node);
  const flags = module.flags(node);
  w.isExact = (flags & Flag.Exact) !== 0 && isFloat(type);
  const id = resultOf(w, node);
  w.isExact = false;
  w.ids[node] = id;
  // What wrote no instruction has the ID of something else.
  if (id === 0 || w.body.words.length === length || has(op, Trait.Access) || isHandle(w, node)) return;
  w.name(id, node);
  if (flags & Flag.Precision && (isInteger(type) || scalarOf(type) === Type.F32))
    binary.decorate(id, Decoration.RelaxedPrecision);
}

/** 0 if there is no result. For a step towards a pointer or handle, its index. */
function resultOf(w: Writer, node: NodeId): Id {
  const { module } = w;
  const op = module.op(node);
  const first = module.operandCount(node) > 0 ? module.operand(node, 0) : 0;
  if (has(op, Trait.Texture)) return accessImage(w, node);
  if (has(op, Trait.Subgroup)) return subgroupOperation(w, node);
  switch (op) {
    case Op.Member:
      return w.int(module.immediate(node));
    case Op.Element:
      return indexInto(w, node, module.types.elementOf(module.type(first)));
    case Op.Extract:
      return isHandle(w, node) ? w.int(module.immediate(node)) : compute(w, node);
    case Op.Index:
      return isHandle(w, node) ? indexInto(w, node, module.type(first)) : indexValue(w, node);
    case Op.Load:
      return load(w, first);
    case Op.Store:
      store(w, first, w.operand(node, 1));
      return 0;
    case Op.ArrayLength:
      return arrayLength(w, first);
    case Op.Call:
      return call(w, node);
    case Op.Discard:
      w.binary.require(Capability.DemoteToHelperInvocation);
      w.body.add(Spv.DemoteToHelperInvocation, []);
      return 0;
    case Op.Barrier:
      barrier(w, node);
      return 0;
    case Op.WorkgroupUniformLoad: {
      barrier(w, node);
      const value = load(w, first);
      barrier(w, node);
      return value;
    }
    default:
      return has(op, Trait.Atomic) ? atomic(w, node) : compute(w, node);
  }
}

function call(w: Writer, node: NodeId): Id {
  const { module } = w;
  const [callee, ...args] = module.operands(node);
  for (const root of w.usedVariables[callee]) w.usedVariables[w.fn].add(root);
  const passed = args.map((arg) => {
    const isPointer = module.types.get(module.type(arg)).kind === Kind.Pointer;
    if (isPointer && !w.roots[arg])
      w.refuse(node, 'SPIR-V cannot pass a pointer to part of a variable, and this call is too large to inline');
    return isPointer || isHandle(w, arg) ? pointerTo(w, arg) : w.id(arg);
  });
  return w.value(Spv.FunctionCall, module.type(node), w.id(callee), ...passed);
}

/** Those of `SPV_KHR_subgroup_vote`, for a source that has them. */
const OLD_VOTES: Partial<Record<Op, Spv>> = {
  [Op.SubgroupAll]: Spv.SubgroupAllKHR,
  [Op.SubgroupAny]: Spv.SubgroupAnyKHR,
  [Op.SubgroupAllEqual]: Spv.SubgroupAllEqualKHR,
};

function subgroupOperation(w: Writer, node: NodeId): Id {
  const { module, binary } = w;
  const op = module.op(node);
  const operands = module.operands(node).map((operand, i) => (i === 0 ? w.id(operand) : w.unsigned(operand)));
  const oldVote = OLD_VOTES[op];
  if (oldVote && binary.has(Capability.SubgroupVoteKHR) && module.type(module.operand(node, 0)) === Type.Bool)
    return w.value(oldVote, Type.Bool, ...operands);
  const [codes, capability, detail] = SUBGROUP_OPERATIONS[op] as SubgroupOperation;
  binary.require(capability, module.span(node));
  const perform = (code: Spv, ...rest: number[]): Id =>
    w.value(code, module.type(node), w.int(Scope.Subgroup), ...rest);
  // Before 1.5, a broadcast takes only a constant lane.
  const broadcasts = op === Op.SubgroupBroadcast || op === Op.QuadBroadcast;
  if (broadcasts && binary.minorVersion < 5 && w.isComputed(module.operand(node, 1))) {
    if (op === Op.QuadBroadcast)
      w.refuse(node, 'a quad broadcast from a lane that is not constant needs SPIR-V 1.5', "raise 'spirvVersion'");
    binary.declareCapability(Capability.GroupNonUniformShuffle);
    return perform(Spv.GroupNonUniformShuffle, ...operands);
  }
  if (detail !== undefined) {
    if (capability === Capability.GroupNonUniformQuad) operands.push(w.int(detail));
    else operands.unshift(detail);
  }
  return perform(forScalar(codes, module.type(node)), ...operands);
}
