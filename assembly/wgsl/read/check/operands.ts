// What a parent asks of an operand that has been checked: that it is a value or a type, has some type, or is known in
// time. Where a function takes a message as `what`, that names the operand in an error.

import { componentValue } from '../../../ir/evaluate/expressions';
import { NONE } from '../../../ir/nodes';
import { Access, isInteger, isScalar, isScalarOrVector, lanesOf, Space, Type } from '../../../shared/types';
import { Role, Syntax } from '../../../shared/wgsl-syntax';
import { abandon } from '../../../support/reporter';
import { abandonWith, complain, Message, reject, relate } from '../errors';
import {
  declarationOf,
  earliestOf,
  first,
  kinds,
  lengthOfList,
  marks,
  Node,
  phases,
  roles,
  types,
  values,
} from '../tree';
import { materialize } from './evaluation';
import { Mark, Phase, spaceAt } from './facts';
import { recordAccess } from './module';
import { concreteOf, converts, Holds, holds } from './types';

export function rejectRole(node: Node, wanted: Message): i32 {
  if (roles[node] === Role.Nothing) reject(node, Message.ReturnsNothing, node);
  complain(node, Message.WrongRole, node, roles[node], wanted);
  return abandonWith(declarationOf(node), Message.DeclaredHere);
}

export function asType(node: Node): Type {
  if (roles[node] === Role.Generator) reject(node, Message.NeedsTemplateList, node);
  return roles[node] === Role.Type ? types[node] : rejectRole(node, Message.AType);
}

/** The type of an operand that has to be a value. A reference is loaded (WGSL, "The Load Rule"). */
export function asValue(node: Node): Type {
  const type = types[node];
  if (roles[node] === Role.Value) return type;
  if (roles[node] !== Role.Reference) rejectRole(node, Message.AValue);
  if (type >= Type.FirstInTable && holds(type, Holds.Inconstructible))
    reject(node, Message.NotLoadable, node, i32(holds(type, Holds.Unsized)));
  marks[node] |= Mark.Loaded;
  if (spaceAt(node) !== Space.Uniform) recordAccess(node, Access.Read);
  return type;
}

/** Loads an operand, and gives it the type that it has where nothing asks for another. */
export function concretize(node: Node): Type {
  const type = concreteOf(asValue(node));
  materialize(node, type);
  return type;
}

/** Loads an operand that has to have this type. */
export function convertTo(node: Node, type: Type, what: Message): void {
  const from = asValue(node);
  if (from === type) return;
  if (!converts(from, type)) {
    const isCastable = isScalarOrVector(from) && isScalarOrVector(type) && lanesOf(from) === lanesOf(type);
    reject(node, isCastable ? Message.UnconvertedType : Message.WrongType, what, type, from);
  }
  materialize(node, type);
}

/** Refuses an expression that is settled later than `latest`, and points at the name to blame. */
export function requirePhase(node: Node, latest: Phase, what: Message): void {
  if (phases[node] <= latest) return;
  let culprit = earliestOf(node);
  while (phases[culprit] <= latest) culprit++;
  complain(node, Message.NotConstant, what, latest);
  relate(culprit, Message.KnownLater, phases[culprit]);
  abandon();
}

/** Loads an operand that has to be an integer scalar, settled by some phase. */
export function requireInteger(node: Node, latest: Phase, what: Message): Type {
  const type = asValue(node);
  if (!isScalar(type) || !isInteger(type)) reject(node, Message.NotInteger, what, type);
  requirePhase(node, latest, what);
  return type;
}

/** The same, but makes it concrete, and gives its value or NaN. */
export function asInteger(node: Node, latest: Phase, what: Message): f64 {
  requireInteger(node, latest, what);
  concretize(node);
  return numberAt(node);
}

/** The value of a scalar, or NaN, which passes no test, if it is not known. */
export function numberAt(node: Node): f64 {
  return values[node] === NONE ? NaN : componentValue(values[node]);
}

/** The head of a name's template list or an attribute's arguments, which has to have a length in this range. */
export function argumentsOf(node: Node, least: i32, most: i32): Node {
  const count = lengthOfList(first[node]);
  if (count >= least && count <= most) return first[node];
  const message = kinds[node] === Syntax.Name ? Message.TemplateArguments : Message.AttributeArguments;
  return reject(node, message, node, most + i32(least < most));
}
