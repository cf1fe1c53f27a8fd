// Assignments, compound assignments, `++` and `--`.

import { NONE } from '../../../ir/nodes';
import { componentAt } from '../../../ir/vectors';
import { Op } from '../../../shared/ops';
import { Access, lanesOf, Type } from '../../../shared/types';
import { Role, Syntax } from '../../../shared/wgsl-syntax';
import { Token } from '../../../shared/wgsl-tokens';
import { abandonWith, complain, Message, reject } from '../errors';
import {
  data,
  declarationOf,
  details,
  first,
  isAccess,
  kinds,
  marks,
  Node,
  ops,
  roles,
  roots,
  second,
  types,
} from '../tree';
import { checkExpression } from './expressions';
import { accessAt, Mark, spaceAt } from './facts';
import { recordAccess } from './module';
import { asValue, convertTo } from './operands';
import { checkBinary, pointeeAt } from './operators';
import { Holds, holds } from './types';

export function checkAssignment(node: Node): void {
  const token: Token = data[node];
  const target = first[node];
  const value = second[node];
  if (target === NONE) {
    asValue(checkExpression(value));
    return;
  }
  const type = checkTarget(checkExpression(target));
  if (value === NONE) {
    if (roles[target] !== Role.Reference || (type !== Type.I32 && type !== Type.U32))
      reject(target, Message.NotSteppable, token, type);
    ops[node] = token === Token.PlusPlus ? Op.Add : Op.Sub;
  } else if (token === Token.Equal) convertTo(checkExpression(value), type, Message.TheAssignedValue);
  else {
    asValue(checkExpression(value));
    checkBinary(node, token - Token.StarEqual + Token.Star);
    if (types[node] !== type) reject(node, Message.UnfitResult, node, type);
  }
}

/** The swizzle of a vector in memory that a target leads back to. If there is none, the node under all its accesses. */
export function innermostSwizzle(target: Node): Node {
  while (isAccess(target) && !(marks[target] & Mark.ReadsBase)) target = first[target];
  return target;
}

/** The target itself, or its base if it ends in an index. */
export function outermostSwizzle(target: Node): Node {
  return kinds[target] === Syntax.Index ? first[target] : target;
}

/** The components of the vector in memory that a target's swizzles leave, packed as one swizzle. */
export function swizzledLanes(target: Node): i32 {
  const outermost = outermostSwizzle(target);
  let lanes = details[outermost];
  for (let node = outermost; !(marks[node] & Mark.ReadsBase); ) {
    node = first[node];
    const outer = lanes;
    lanes = 0;
    for (let i = 0; i < lanesOf(types[outermost]); i++)
      lanes |= componentAt(details[node], componentAt(outer, i)) << (2 * i);
  }
  return lanes;
}

function checkTarget(target: Node): Type {
  const type = types[target];
  const stored = roles[target] === Role.Reference ? target : checkSwizzledTarget(target);
  if (accessAt(stored) === Access.Read) {
    complain(target, Message.ReadOnly, target, spaceAt(stored));
    abandonWith(roots[stored], Message.DeclaredHere);
  }
  if (holds(type, Holds.Inconstructible)) reject(target, Message.NotAssignable, type, i32(holds(type, Holds.Unsized)));
  recordAccess(target, Access.Write);
  marks[target] |= Mark.Changed;
  return type;
}

/** Gives the swizzle of memory. */
function checkSwizzledTarget(target: Node): Node {
  const type = types[target];
  const swizzle = innermostSwizzle(target);
  if (!isAccess(swizzle)) {
    complain(target, Message.NotAVariable, target, i32(holds(type, Holds.Pointer)));
    abandonWith(declarationOf(swizzle), Message.DeclaredHere);
  }
  const lanes = swizzledLanes(target);
  let written = 0;
  for (let i = 0; i < lanesOf(type); i++) written |= 1 << componentAt(lanes, i);
  if (popcnt(written) < lanesOf(type)) reject(target, Message.RepeatedComponent);
  const vector = first[swizzle];
  if (type === pointeeAt(vector) && !(marks[vector] & Mark.Partial)) marks[target] &= ~Mark.Partial;
  return swizzle;
}
