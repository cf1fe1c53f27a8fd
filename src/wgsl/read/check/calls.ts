import { Stage } from '../../../../assembly/shared/attributes';
import { has, Op, Trait } from '../../../../assembly/shared/ops';
import { Flag } from '../../../../assembly/shared/stream';
import { Access, isScalarOrVector, scalarOf, Type, withScalar } from '../../../../assembly/shared/types';
import { lanes } from '../../../constants/value';
import { type Node, Syntax } from '../parse/tree';
import { checkAliasing, recordAccess } from './aliasing';
import { type Checker, Phase, Role, Rule } from './checker';
import { checkArgumentCount, checkConstructor, refuseArguments } from './constructors';
import { templateArguments, typeAt } from './names';
import { describeOverloads, resolveOverload } from './overloads';
import type { BuiltinFunction } from './signatures';
import { isAbstractScalar } from './types';
import { concretize, convertTo, fold, load, materialize, refuseRole, requirePhase } from './values';

export function checkCall(c: Checker, call: Node): void {
  const { tree } = c;
  const callee = tree.first[call];
  const role: Role = c.roles[callee];
  if (role < Role.Type || role > Role.Builtin) refuseRole(c, callee, 'a function or type');
  const args = tree.list(tree.second[call]);
  for (const argument of args) load(c, argument);
  if (role === Role.Function) checkFunctionCall(c, call, callee, args);
  else if (role !== Role.Builtin) checkConstructor(c, call, callee, args);
  else checkBuiltinCall(c, call, c.predeclared[tree.data[callee]]?.builtin as BuiltinFunction, args);
}

function setResult(c: Checker, call: Node, type: Type, op: Op): void {
  c.setValue(call, type, Phase.Runtime, op);
  if (type === Type.Void) c.roles[call] = Role.Nothing;
}

function checkFunctionCall(c: Checker, call: Node, callee: Node, args: readonly Node[]): void {
  const fn = c.declarationAt(c.tree.third[callee]);
  if (c.tree.kinds[c.current.node] !== Syntax.Function || call < c.tree.data[c.tree.third[c.current.node]]) {
    c.fail(call, 'not-constant', `${c.quote(callee)} can only be called from the body of a function`);
  }
  if (fn.stage !== undefined)
    c.fail(call, 'entry-point-call', `${c.quote(callee)} is an entry point, so it cannot be called`);
  checkArgumentCount(c, call, args, fn.parameters.length);
  for (let i = 0; i < args.length; i++) convertTo(c, args[i], c.types[fn.parameters[i].node], 'this argument');
  checkAliasing(c, fn, args);
  setResult(c, call, c.types[fn.node], Op.Call);
}

/** The builtins that a const-expression may call. */
const isConstFunction = (op: Op): boolean => has(op, Trait.Pure) && has(op, Trait.Calculates | Trait.ByComponent);

function checkBuiltinCall(c: Checker, call: Node, builtin: BuiltinFunction, args: readonly Node[]): void {
  const { op } = builtin;
  if (op === Op.Bitcast) {
    checkBitcast(c, call, args);
    return;
  }
  let isConstant = isConstFunction(op);
  const types: Type[] = [];
  for (const argument of args) {
    isConstant &&= c.phases[argument] === Phase.Const;
    types.push(c.types[argument]);
  }
  const overload =
    resolveOverload(c.table, builtin, types, isConstant) ?? refuseArguments(c, call, args, describeOverloads(builtin));
  for (let i = 0; i < args.length; i++) materialize(c, args[i], overload.parameters[i]);
  if (isConstFunction(op)) {
    fold(c, call, op, overload.result, args);
    return;
  }
  setResult(c, call, overload.result, op);
  if (has(op, Trait.Subgroup)) c.requireExtension(c.tree.first[call], 'subgroups');
  if (overload.hasOffset) checkRange(c, args[args.length - 1], 'a texel offset', -8, 7, true);
  if (op === Op.TextureGather && isScalarOrVector(types[0])) checkRange(c, args[0], 'the component', 0, 3, true);
  if (op === Op.QuadBroadcast) checkRange(c, args[1], 'the lane', 0, 3, true);
  else if (has(op, Trait.Exchanges) && args.length > 1)
    checkRange(c, args[1], 'the lane', 0, 127, op === Op.SubgroupBroadcast);
  if (has(op, Trait.Reads) && !has(op, Trait.Texture)) {
    recordAccess(
      c,
      args[0],
      op === Op.AtomicStore ? Access.Write : has(op, Trait.Writes) ? Access.ReadWrite : Access.Read,
    );
  }
  restrict(c, call, op);
}

function checkRange(c: Checker, node: Node, what: string, low: number, high: number, isConstant: boolean): void {
  if (isConstant) requirePhase(c, node, Phase.Const, what);
  if (lanes(c.values[node] ?? low).some((value) => value < low || value > high)) {
    c.refuseValue(node, c.phases[node], 'constant-error', `${what} must be from ${low} to ${high}`);
  }
}

export function ruleOf(op: Op): Rule {
  return has(op, Trait.Derivative) ? Rule.Derivative : has(op, Trait.Subgroup) ? Rule.Subgroup : Rule.Barrier;
}

/** Notes the stages that cannot run a builtin, and the uniformity that it needs. */
function restrict(c: Checker, call: Node, op: Op): void {
  const { barredBy } = c.current;
  if (has(op, Trait.Convergent | Trait.Effect)) barredBy[Stage.Vertex] ||= call;
  if (!has(op, Trait.Convergent)) return;
  const rule = ruleOf(op);
  if (rule !== Rule.Subgroup) barredBy[rule === Rule.Derivative ? Stage.Compute : Stage.Fragment] ||= call;
  c.details[call] = c.filters[rule] ?? Flag.None;
  if (c.details[call] !== Flag.FilterOff) c.current.rules |= 1 << rule;
}

function checkBitcast(c: Checker, call: Node, args: readonly Node[]): void {
  const to = typeAt(c, templateArguments(c, c.tree.first[call], 1)[0]);
  checkArgumentCount(c, call, args, 1);
  const [operand] = args;
  // An abstract number takes a less likely type where only that one fits: f16 by its size, or u32 by its value.
  const written = c.types[operand];
  const halves = withScalar(written, Type.F16);
  if (isAbstractScalar(scalarOf(written)) && c.table.sizeOf(halves) === c.table.sizeOf(to)) {
    if (c.extensions.has('f16')) materialize(c, operand, halves);
  } else if (scalarOf(written) === Type.AbstractInt && to === withScalar(written, Type.U32)) {
    if (lanes(c.values[operand] ?? 0).every((value) => value >= 0)) materialize(c, operand, to);
  }
  const from = concretize(c, operand);
  const isNumeric = (type: Type) => isScalarOrVector(type) && scalarOf(type) !== Type.Bool;
  if (!isNumeric(from) || !isNumeric(to) || c.table.sizeOf(from) !== c.table.sizeOf(to)) {
    refuseArguments(c, call, args, 'both types must be numbers, or vectors of them, with as many bits');
  }
  fold(c, call, from === to ? Op.None : Op.Bitcast, to, args);
}
