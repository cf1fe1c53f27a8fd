// What the checker learns about a node. It lies in the columns of tree.ts, which the later phases read.

import { typeOf } from '../../../ir/nodes';
import { pointerTo } from '../../../ir/type-table';
import { has, Op, Trait } from '../../../shared/ops';
import { Access, Space, Type } from '../../../shared/types';
import { Role } from '../../../shared/wgsl-syntax';
import { marks, Node, ops, phases, roles, roots, types, Value, values, views } from '../tree';

/** When an expression's value is settled. */
export const enum Phase {
  Const,
  Override,
  Runtime,
}

export const enum Mark {
  /** On a pointer parameter: the `Access` that its function makes through it. */
  Accesses = 3,
  /** A reference that stands for the value in it. */
  Loaded = 1 << 2,
  /** A reference or pointer to less than a whole variable. */
  Partial = 1 << 3,
  /** Between the operands of a `&&` or `||`, whose constant left side settles it. */
  Skips = 1 << 4,
  /** An assignment's target, or a pointer that is passed to a function. */
  Changed = 1 << 5,
  /** A swizzle of several components, whose base is a reference or pointer. */
  ReadsBase = 1 << 6,
  /** A loop's continuing block, which may end in a `break if`. */
  Continuing = 1 << 7,
}

/** The ways in which control may leave a statement (WGSL, "Statements Behavior Analysis"). */
export const enum Behavior {
  Next = 1 << 0,
  Break = 1 << 1,
  Continue = 1 << 2,
  Return = 1 << 3,
}

/** Why a call has to be in uniform control flow. The first two rules can be filtered. */
export const enum Rule {
  Derivative,
  Subgroup,
  Barrier,
}

export function ruleOf(op: Op): Rule {
  return has(op, Trait.Derivative) ? Rule.Derivative : has(op, Trait.Subgroup) ? Rule.Subgroup : Rule.Barrier;
}

/** A builtin that gives a struct has the opcode of its first member. This gives that of the second, or `Op.None`. */
export function secondMemberOp(op: Op): Op {
  if (op === Op.FrexpFraction) return Op.FrexpExponent;
  if (op === Op.ModfFraction) return Op.Trunc;
  return op === Op.AtomicCompareExchangeWeak ? Op.AtomicExchanged : Op.None;
}

/** The opcode is `Op.None` by default. */
export function setValue(node: Node, type: Type, phase: Phase, op: Op = 0): void {
  roles[node] = Role.Value;
  types[node] = type;
  phases[node] = phase;
  ops[node] = op;
}

export function setConstant(node: Node, constant: Value): void {
  setValue(node, typeOf(constant), Phase.Const);
  values[node] = constant;
}

export function setReference(node: Node, type: Type, space: Space, access: Access): void {
  setValue(node, type, Phase.Runtime);
  roles[node] = Role.Reference;
  views[node] = (space << 2) | access;
}

export function spaceAt(reference: Node): Space {
  return views[reference] >> 2;
}

export function accessAt(reference: Node): Access {
  return views[reference] & Access.ReadWrite;
}

/** A pointer into the memory that a reference is in. */
export function pointerInto(reference: Node, element: Type): Type {
  return pointerTo(element, spaceAt(reference), accessAt(reference));
}

/** Makes a use say what its declaration says, or a declaration what its initialiser says. */
export function copyFacts(node: Node, from: Node): void {
  roles[node] = roles[from];
  types[node] = types[from];
  phases[node] = phases[from];
  views[node] = views[from];
  marks[node] = marks[from] & Mark.Partial;
  roots[node] = roots[from];
  values[node] = values[from];
}
