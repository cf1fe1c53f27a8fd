// Calls of functions and of builtins.

import { Extension, Word } from '../../../../build/generated/wgsl-vocabulary';
import { sizeOf } from '../../../ir/layout';
import { NONE } from '../../../ir/nodes';
import { Stage } from '../../../shared/attributes';
import { has, Op, Trait } from '../../../shared/ops';
import { Flag } from '../../../shared/stream';
import { Access, isAbstract, isScalar, scalarOf, Type, withScalar } from '../../../shared/types';
import { Role } from '../../../shared/wgsl-syntax';
import { Name } from '../../../support/names';
import { Message, reject } from '../errors';
import {
  calleeOf,
  data,
  details,
  first,
  lastOfList,
  lengthOfList,
  Node,
  next,
  phases,
  roles,
  second,
  third,
  types,
} from '../tree';
import { payloadOf } from '../vocabulary';
import { checkAliases } from './aliasing';
import { checkConstructor, requireArgumentCount } from './constructors';
import { calculate, isWithin, materialize, rejectValue } from './evaluation';
import { Phase, Rule, ruleOf, setValue } from './facts';
import { filterFor } from './filters';
import { barStage, current, isEnabled, isFunction, NO_STAGE, recordAccess, recordOf, requireExtension } from './module';
import { argumentsOf, asType, asValue, concretize, convertTo, rejectRole, requirePhase } from './operands';
import { hasOffset, resolveOverload } from './overloads';
import { isNumeric } from './types';

export function checkCall(call: Node): void {
  const role: Role = roles[first[call]];
  if (role < Role.Type || role > Role.Builtin) rejectRole(first[call], Message.ACallee);
  for (let argument = second[call]; argument !== NONE; argument = next[argument]) asValue(argument);
  if (role === Role.Function) checkFunctionCall(call);
  else if (role !== Role.Builtin) checkConstructor(call);
  else if (data[first[call]] === Word.Bitcast) checkBitcast(call);
  else checkBuiltinCall(call, data[first[call]]);
}

function setResult(call: Node, type: Type, op: Op): void {
  setValue(call, type, Phase.Runtime, op);
  if (type === Type.Void) roles[call] = Role.Nothing;
}

function checkFunctionCall(call: Node): void {
  const callee = calleeOf(call);
  if (!isFunction(current) || call < data[third[current.node]]) reject(call, Message.CallOutsideBody, call);
  if (recordOf(callee).stage !== NO_STAGE) reject(call, Message.EntryPointCall, call);
  requireArgumentCount(call, lengthOfList(first[callee]));
  for (let argument = second[call], parameter = first[callee]; argument !== NONE; argument = next[argument]) {
    convertTo(argument, types[parameter], Message.ThisArgument);
    parameter = next[parameter];
  }
  checkAliases(call);
  setResult(call, types[callee], Op.Call);
}

const MAX_SUBGROUP_SIZE = 128;

function checkBuiltinCall(call: Node, builtin: Name): void {
  const op: Op = payloadOf(builtin);
  const head = second[call];
  const isConstFunction = has(op, Trait.Pure) && has(op, Trait.Calculates | Trait.ByComponent);
  let isConstant = isConstFunction;
  for (let argument = head; argument !== NONE; argument = next[argument])
    if (phases[argument] !== Phase.Const) isConstant = false;
  const result = resolveOverload(call, builtin, isConstant);
  if (isConstFunction) {
    calculate(call, op, result);
    return;
  }
  setResult(call, result, op);
  if (has(op, Trait.Subgroup)) requireExtension(first[call], Extension.Subgroups);
  if (hasOffset) checkRange(lastOfList(head), Phase.Const, Message.ATexelOffset, -8, 7);
  if (op === Op.TextureGather && isScalar(types[head])) checkRange(head, Phase.Const, Message.TheComponent, 0, 3);
  if (has(op, Trait.Exchanges)) {
    const isQuad = op === Op.QuadBroadcast;
    const latest = isQuad || op === Op.SubgroupBroadcast ? Phase.Const : Phase.Runtime;
    checkRange(next[head], latest, Message.TheLane, 0, isQuad ? 3 : MAX_SUBGROUP_SIZE - 1);
  }
  if (has(op, Trait.Reads) && !has(op, Trait.Texture))
    recordAccess(head, op === Op.AtomicStore ? Access.Write : has(op, Trait.Writes) ? Access.ReadWrite : Access.Read);
  restrict(call, op);
}

function checkRange(node: Node, latest: Phase, what: Message, low: i32, high: i32): void {
  requirePhase(node, latest, what);
  if (!isWithin(node, low, high)) rejectValue(node, phases[node], Message.OutsideRange, what, low, high);
}

/** Notes the stages that cannot run a builtin, and the uniformity that it needs. */
function restrict(call: Node, op: Op): void {
  if (has(op, Trait.Convergent | Trait.Effect)) barStage(Stage.Vertex, call);
  if (!has(op, Trait.Convergent)) return;
  const rule = ruleOf(op);
  if (rule !== Rule.Subgroup) barStage(rule === Rule.Derivative ? Stage.Compute : Stage.Fragment, call);
  details[call] = filterFor(rule);
  if (details[call] !== Flag.FilterOff) current.rules |= 1 << rule;
}

function checkBitcast(call: Node): void {
  const to = asType(argumentsOf(first[call], 1, 1));
  requireArgumentCount(call, 1);
  const operand = second[call];
  // An abstract number takes a less likely type where only that one fits: f16 by its size, or u32 by its value.
  const written = types[operand];
  const halves = withScalar(written, Type.F16);
  if (isAbstract(written) && sizeOf(halves) === sizeOf(to)) {
    if (isEnabled(Extension.F16)) materialize(operand, halves);
  } else if (scalarOf(written) === Type.AbstractInt && to === withScalar(written, Type.U32)) {
    if (isWithin(operand, 0, Infinity)) materialize(operand, to);
  }
  const from = concretize(operand);
  if (!isNumeric(from) || !isNumeric(to) || sizeOf(from) !== sizeOf(to)) reject(call, Message.NoBitcast, call);
  calculate(call, from === to ? Op.None : Op.Bitcast, to);
}
