// The identifiers of the types that a module declares: structs, and arrays whose length only an alias can share.

import { NONE, opOf } from '../../ir/nodes';
import { countOf, kindOf, lengthNodeOf, memberName, structNameOf } from '../../ir/type-table';
import { Op } from '../../shared/ops';
import { Kind, Type } from '../../shared/types';
import { Identifier } from '../../text/identifiers';
import { literal } from '../../text/literals';
import { ObjectTable } from '../../text/object-table';

const identifiers = new ObjectTable<Identifier>();
const members = new ObjectTable<Identifier[]>();

export function resetDeclaredTypes(): void {
  identifiers.clear();
  members.clear();
}

/** Two arrays with an override expression for a length are one type only if they are one declaration. */
export function needsDeclaration(type: Type): bool {
  const length = lengthNodeOf(type);
  return kindOf(type) === Kind.Struct || (length !== NONE && opOf(length) !== Op.Override);
}

export function isTypeMentioned(type: Type): bool {
  return identifiers.has(type);
}

export function identifierOfType(type: Type): Identifier {
  if (!identifiers.has(type)) {
    const hint = kindOf(type) === Kind.Struct ? structNameOf(type) || literal('Struct') : literal('Array');
    identifiers.set(type, new Identifier(hint));
  }
  return identifiers.get(type);
}

export function membersOfStruct(struct: Type): Identifier[] {
  if (!members.has(struct)) {
    const list: Identifier[] = [];
    for (let i = 0; i < countOf(struct); i++) list.push(new Identifier(memberName(struct, i)));
    members.set(struct, list);
  }
  return members.get(struct);
}
