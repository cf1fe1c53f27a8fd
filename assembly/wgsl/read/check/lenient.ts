// For an editor: learns what it can of a declaration that has errors, so that its uses and its body still have types.

import { NONE } from '../../../ir/nodes';
import { Member } from '../../../ir/type-table';
import { Type } from '../../../shared/types';
import { Role, Syntax } from '../../../shared/wgsl-syntax';
import { Token } from '../../../shared/wgsl-tokens';
import { attempt } from '../../../support/reporter';
import { data, details, first, kinds, Node, next, roles, second, third, types } from '../tree';
import { checkDirectives } from './attributes';
import { checkDeclaration } from './declarations';
import { checkExpression, checkType } from './expressions';
import { Phase, setValue } from './facts';
import { current } from './module';
import { checkBody } from './statements';
import { newStruct } from './types';
import { takeStatedType } from './variables';

/** No other directive changes what a name means. */
export function enableExtensions(_: i32): i32 {
  checkDirectives(Token.Enable);
  return 0;
}

export function checkLeniently(node: Node): void {
  if (attempt(checkDeclaration, node) < 0) {
    if (kinds[node] === Syntax.Function) attempt(salvageFunction, node);
    else if (kinds[node] === Syntax.Struct) attempt(salvageStruct, node);
    else takeStatedType(node);
  }
  // An error abandons its statement, and the members further on in it.
  for (let member = current.earliest; member < node; member++) {
    if (kinds[member] !== Syntax.Member || roles[member] !== Role.Failed) continue;
    const base = first[member];
    if (kinds[base] !== Syntax.Member || roles[base] !== Role.Failed) attempt(checkExpression, member);
  }
}

/** Of a field, a parameter or a result. `Void` if it is at fault. */
function statedType(node: Node): Type {
  types[node] = max(attempt(checkType, first[node]), Type.Void);
  return types[node];
}

function salvageFunction(fn: Node): i32 {
  for (let parameter = first[fn]; parameter !== NONE; parameter = next[parameter])
    if (statedType(parameter) !== Type.Void) setValue(parameter, types[parameter], Phase.Runtime);
  if (second[fn] !== NONE) types[fn] = statedType(second[fn]);
  roles[fn] = Role.Function;
  return checkBody(third[fn]);
}

function salvageStruct(struct: Node): i32 {
  const members: Member[] = [];
  for (let field = first[struct]; field !== NONE; field = next[field])
    if (statedType(field) !== Type.Void) members.push(new Member(data[field], types[field], details[field]));
  if (members.length === 0) return struct;
  types[struct] = newStruct(data[struct], members);
  roles[struct] = Role.Type;
  return struct;
}
