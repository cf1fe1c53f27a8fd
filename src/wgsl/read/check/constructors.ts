// Calls whose callee is a type.

import { MAX_CONSTANT_BYTES } from '../../../../assembly/shared/limits';
import { Op } from '../../../../assembly/shared/ops';
import {
  columnOf,
  columnsOf,
  isMatrix,
  isScalar,
  isScalarOrVector,
  Kind,
  lanesOf,
  scalarOf,
  Type,
  withScalar,
} from '../../../../assembly/shared/types';
import { zeroOf } from '../../../constants/value';
import type { Node } from '../parse/tree';
import { type Checker, Phase, Role } from './checker';
import { checkTypeLimits, refuseParts } from './names';
import { commonScalar, Holds } from './types';
import { convertTo, fold, materialize } from './values';

export function checkArgumentCount(c: Checker, call: Node, args: readonly Node[], count: number): void {
  if (args.length === count) return;
  const callee = c.tree.first[call];
  const declaration = c.tree.third[callee];
  c.fail(
    call,
    'argument-count',
    `${c.quote(callee)} takes ${count} argument${count === 1 ? '' : 's'}, not ${args.length}`,
    {
      related: declaration ? [c.related(declaration, 'declared here')] : [],
    },
  );
}

export function refuseArguments(c: Checker, call: Node, args: readonly Node[], help: string): never {
  const types = args.slice(0, 16).map((argument) => c.typeName(argument));
  return c.fail(call, 'no-overload', `${c.quote(c.tree.first[call])} does not take (${types.join(', ')})`, { help });
}

export function checkConstructor(c: Checker, call: Node, callee: Node, args: readonly Node[]): void {
  const type = c.roles[callee] === Role.Generator ? inferType(c, call, c.types[callee], args) : c.types[callee];
  refuseParts(c, callee, type, Holds.Inconstructible, 'a constructed value');
  if (args.length === 0) {
    c.setValue(call, type, Phase.Const, Op.None);
    c.values[call] = zeroOf(c.table, type);
  } else if (type < Type.FirstInTable) {
    fold(c, call, basicConstructor(c, call, type, args), type, args);
  } else {
    checkArgumentCount(c, call, args, c.table.countOf(type));
    const what = c.table.kindOf(type) === Kind.Array ? 'this element' : 'this member';
    for (let i = 0; i < args.length; i++) convertTo(c, args[i], c.table.elementOf(type, i), what);
    fold(c, call, Op.Construct, type, args);
    if (c.phases[call] === Phase.Const && c.table.sizeOf(type) > MAX_CONSTANT_BYTES) {
      c.fail(call, 'limit', `this constant is over ${MAX_CONSTANT_BYTES} bytes`);
    }
  }
}

/** `shape` is a vector or matrix of `Void`, or `Void` itself for an array. */
function inferType(c: Checker, call: Node, shape: Type, args: readonly Node[]): Type {
  const { table, types } = c;
  if (shape === Type.Void) {
    const element = args.reduce(
      (type, node) => (!type || table.converts(type, types[node]) ? types[node] : type),
      Type.Void,
    );
    if (element === Type.Void) refuseArguments(c, call, args, 'an array has at least one element');
    return checkTypeLimits(c, call, table.array(element, args.length));
  }
  let scalar: Type = isMatrix(shape) ? Type.AbstractFloat : Type.AbstractInt;
  if (args.length > 0 && scalarOf(types[args[0]]) === Type.Bool && !isMatrix(shape)) scalar = Type.Bool;
  for (const argument of args) scalar = commonScalar(scalar, scalarOf(types[argument]));
  if (scalar === Type.Void || (isMatrix(shape) && args.length === 0)) {
    refuseArguments(c, call, args, `the arguments must share one ${isMatrix(shape) ? 'float' : 'scalar'} type`);
  }
  return shape | scalar;
}

/** Converts the arguments of a scalar, vector or matrix constructor, and says what it does with them. */
function basicConstructor(c: Checker, call: Node, type: Type, args: readonly Node[]): Op {
  const scalar = scalarOf(type);
  const only = args.length === 1 ? c.types[args[0]] : Type.Void;
  if (only !== Type.Void && only < Type.FirstInTable && withScalar(only, scalar) === type) {
    return only === type ? Op.None : Op.Convert;
  }
  const isColumns = isMatrix(type) && !isScalar(c.types[args[0]]);
  let components = 0;
  for (const argument of args) {
    const from = c.types[argument];
    const part = isColumns
      ? columnOf(type)
      : isMatrix(type) || !isScalarOrVector(from)
        ? scalar
        : withScalar(from, scalar);
    if (!c.table.converts(from, part)) refuseArguments(c, call, args, describeConstructor(c, type));
    materialize(c, argument, part);
    components += lanesOf(part);
  }
  if (components === 1 && !isMatrix(type)) return Op.Splat;
  if (isScalar(type) || components !== lanesOf(type) * columnsOf(type))
    refuseArguments(c, call, args, describeConstructor(c, type));
  return Op.Construct;
}

function describeConstructor(c: Checker, type: Type): string {
  if (isScalar(type)) return 'it takes one scalar';
  const scalar = c.table.spell(scalarOf(type));
  const count = lanesOf(type) * columnsOf(type);
  const parts = isMatrix(type)
    ? `${columnsOf(type)} columns of '${c.table.spell(columnOf(type))}', ${count} of '${scalar}'`
    : `one '${scalar}', scalars and vectors of '${scalar}' that make ${count} components`;
  return `it takes ${parts}, or a ${isMatrix(type) ? 'matrix' : 'vector'} of its size to convert`;
}
