// What a parent does with an operand that has been checked: loads it, converts it, folds it into a constant.

import { Op } from '../../../../assembly/shared/ops';
import {
  Access,
  isInteger,
  isScalar,
  isScalarOrVector,
  lanesOf,
  Space,
  type Type,
} from '../../../../assembly/shared/types';
import { canFaultEarly, checkOperands, evaluate } from '../../../constants/evaluate';
import { ConstantFault, type Value, zeroOf } from '../../../constants/value';
import { mapped } from '../../../ir/lists';
import { NONE, type Node, Syntax } from '../parse/tree';
import { recordAccess } from './aliasing';
import { type Checker, Mark, Phase, Role, spaceOf } from './checker';
import { Holds } from './types';

const ROLE_NAMES = [
  '',
  'a value',
  'a variable',
  'a type',
  'a type',
  'a function',
  'a builtin function',
  'an enumerant',
];

export function refuseRole(c: Checker, node: Node, wanted: string): never {
  const role: Role = c.roles[node];
  if (role === Role.Nothing) c.fail(node, 'wrong-kind', `${c.quote(c.tree.first[node])} returns no value`);
  const declaration = c.tree.kinds[node] === Syntax.Name ? c.tree.third[node] : NONE;
  return c.fail(node, 'wrong-kind', `${c.quote(node)} is ${ROLE_NAMES[role]}, not ${wanted}`, {
    related: declaration === NONE ? [] : [c.related(declaration, 'declared here')],
  });
}

/** The type of an operand that has to be a value. A reference is loaded. */
export function load(c: Checker, node: Node): Type {
  const type = c.types[node];
  if (c.roles[node] === Role.Value) return type;
  if (c.roles[node] !== Role.Reference) refuseRole(c, node, 'a value');
  if (c.table.holds(type, Holds.Inconstructible)) {
    const isAtomic = !c.table.holds(type, Holds.Unsized);
    const help = isAtomic ? 'read an atomic with atomicLoad' : "index it, or take a pointer to it with '&'";
    c.fail(node, 'type-mismatch', `'${c.typeName(node)}' cannot be used as a value`, { help });
  }
  c.marks[node] |= Mark.Loaded;
  if (spaceOf(c.views[node]) !== Space.Uniform) recordAccess(c, node, Access.Read);
  return type;
}

/** Applies an automatic conversion that is known to exist. */
export function materialize(c: Checker, node: Node, type: Type): void {
  const from = c.types[node];
  if (from === type) return;
  c.types[node] = type;
  try {
    c.values[node] = c.table.convertValue(c.values[node] as Value, from, type);
  } catch (thrown) {
    refuseFault(c, node, Phase.Const, thrown);
    c.values[node] = zeroOf(c.table, type);
  }
}

/** Loads an operand and gives it the type that it has where nothing asks for another. */
export function concretize(c: Checker, node: Node): Type {
  const type = c.table.concrete(load(c, node));
  materialize(c, node, type);
  return type;
}

/** Loads an operand that has to have this type. `what` names it for an error. */
export function convertTo(c: Checker, node: Node, type: Type, what: string): void {
  const from = load(c, node);
  if (!c.table.converts(from, type)) {
    const wanted = c.table.spell(type);
    const isCastable = isScalarOrVector(from) && isScalarOrVector(type) && lanesOf(from) === lanesOf(type);
    c.fail(node, 'type-mismatch', `${what} must be '${wanted}', not '${c.typeName(node)}'`, {
      help: isCastable ? `convert it with ${wanted}(...)` : undefined,
    });
  }
  materialize(c, node, type);
}

export function requireInteger(c: Checker, node: Node, what: string): void {
  const type = load(c, node);
  if (!isScalar(type) || !isInteger(type)) {
    c.fail(node, 'type-mismatch', `${what} must be 'i32' or 'u32', not '${c.typeName(node)}'`);
  }
}

/** Refuses an expression that is settled later than `latest`, and points at the name to blame. */
export function requirePhase(c: Checker, node: Node, latest: Phase, what: string): void {
  if (c.phases[node] <= latest) return;
  let culprit = c.tree.earliest(node);
  while (c.phases[culprit] <= latest) culprit++;
  const when = c.phases[culprit] === Phase.Override ? 'a pipeline is created' : 'the shader runs';
  c.fail(
    node,
    'not-constant',
    `${what} must be ${latest === Phase.Const ? 'a const' : 'a const- or override'}-expression`,
    {
      related: [c.related(culprit, `this is not known until ${when}`)],
    },
  );
}

function refuseFault(c: Checker, node: Node, phase: Phase, thrown: unknown): void {
  if (!(thrown instanceof ConstantFault)) throw thrown;
  c.refuseValue(node, phase, 'constant-error', thrown.message);
}

/** Makes `node` the result of a pure operation on operands that have their final types, and evaluates it if it can. */
export function fold(c: Checker, node: Node, op: Op, type: Type, operands: readonly Node[], immediate = 0): void {
  let phase = Phase.Const;
  for (const operand of operands) phase = Math.max(phase, c.phases[operand]);
  c.setValue(node, type, phase, op);
  if (phase !== Phase.Runtime || canFaultEarly(op)) evaluateEarly(c, node, operands, immediate);
}

/** Constant operands can be at fault by themselves, and so can those that overrides settle. */
function evaluateEarly(c: Checker, node: Node, operands: readonly Node[], immediate: number): void {
  const op: Op = c.ops[node];
  const type: Type = c.types[node];
  const phase: Phase = c.phases[node];
  for (let latest = Phase.Const; latest <= Math.min(phase, Phase.Override); latest++) {
    if (latest < phase && !canFaultEarly(op)) continue;
    const values = mapped(operands, (operand) => (c.phases[operand] <= latest ? c.values[operand] : undefined));
    try {
      if (values.includes(undefined)) checkOperands(op, c.types[operands[0]], values);
      else c.values[node] = evaluateNodes(c, op, type, operands, values as Value[], immediate);
    } catch (thrown) {
      refuseFault(c, node, latest, thrown);
      if (phase === Phase.Const) c.values[node] = zeroOf(c.table, type);
    }
  }
}

function evaluateNodes(
  c: Checker,
  op: Op,
  type: Type,
  operands: readonly Node[],
  values: Value[],
  immediate: number,
): Value {
  if (op === Op.None) return values[0];
  const types = mapped(operands, (operand) => c.types[operand]);
  const second = secondMemberOp(op);
  if (second === Op.None) return evaluate(op, type, types, values, immediate);
  return [op, second].map((member, index) => evaluate(member, c.table.elementOf(type, index), types, values));
}

/** A builtin that returns a struct has the opcode of its first member. This gives that of the second. */
export function secondMemberOp(op: Op): Op {
  if (op === Op.FrexpFraction) return Op.FrexpExponent;
  if (op === Op.ModfFraction) return Op.Trunc;
  return op === Op.AtomicCompareExchangeWeak ? Op.AtomicExchanged : Op.None;
}
