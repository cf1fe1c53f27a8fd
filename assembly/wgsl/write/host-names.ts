// What hosts look up by name, besides entry points and overrides: the bindings, the vertex inputs that have a location,
// and the structs and members in either.

import { isPointer, pointeeOf } from '../../analysis/memory';
import { declared, declares } from '../../ir/attributes';
import { nextAtModuleLevel } from '../../ir/control-flow';
import { NONE, Node, nameOf, next, operand, opOf, typeOf } from '../../ir/nodes';
import { countOf, elementOf, innermostOf, kindOf, spaceOf, structNameOf } from '../../ir/type-table';
import { Attribute, Stage } from '../../shared/attributes';
import { Op } from '../../shared/ops';
import { Setting } from '../../shared/settings';
import { EntryOperand } from '../../shared/stream';
import { Kind, Space, Type } from '../../shared/types';
import { List } from '../../support/list';
import { Name, NO_NAME } from '../../support/names';
import { isSet } from '../../support/settings';
import { SideTable } from '../../support/side-table';
import { Identifier, identifierOf } from '../../text/identifiers';
import { lookUp } from '../../text/naming';
import { isCompact } from '../../text/output';
import { identifierOfType, membersOfStruct } from './declared-types';

const variables = new List();
const structs = new List();
const isReached = new SideTable();
/** By name: those of all the above but members, which hide nothing. */
const hostNames = new SideTable();

export function isBinding(global: Node): bool {
  if (!isPointer(global)) return true;
  return spaceOf(typeOf(global)) !== Space.Private && spaceOf(typeOf(global)) !== Space.Workgroup;
}

export function findHostNames(): void {
  variables.clear();
  structs.clear();
  isReached.clear();
  hostNames.clear();
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node)) {
    const op = opOf(node);
    if (op === Op.Global && isBinding(node)) addVariable(node);
    if (op === Op.EntryPoint || op === Op.Override) hostNames[nameOf(node)] = 1;
    if (op !== Op.EntryPoint || declared(node, Attribute.Stage) !== Stage.Vertex) continue;
    for (let input = next(operand(node, EntryOperand.Function)); opOf(input) === Op.Param; input = next(input)) {
      if (declares(input, Attribute.Location)) addVariable(input);
      else addStructsIn(typeOf(input));
    }
  }
}

function addVariable(variable: Node): void {
  variables.push(variable);
  hostNames[nameOf(variable)] = 1;
  addStructsIn(isPointer(variable) ? pointeeOf(variable) : typeOf(variable));
}

function addStructsIn(whole: Type): void {
  const type = innermostOf(whole);
  if (kindOf(type) !== Kind.Struct || isReached[type]) return;
  isReached[type] = 1;
  structs.push(type);
  hostNames[structNameOf(type)] = 1;
  for (let i = 0; i < countOf(type); i++) addStructsIn(elementOf(type, i));
}

export function isHostName(name: Name): bool {
  return hostNames[name] !== 0;
}

let lookedUp: Identifier[] = [];

/** Has those of them that are written keep the source's names, unless `mangle` lets them go. */
export function lookUpHostNames(): void {
  lookedUp = [];
  if (isCompact() && isSet(Setting.Mangle)) return;
  for (let i = 0; i < variables.length; i++) lookUpIfWritten(identifierOf(variables[i]));
  for (let i = 0; i < structs.length; i++) {
    lookUpIfWritten(identifierOfType(structs[i]));
    const members = membersOfStruct(structs[i]);
    for (let member = 0; member < members.length; member++) lookUpIfWritten(members[member]);
  }
}

function lookUpIfWritten(identifier: Identifier): void {
  if (identifier.hint === NO_NAME || identifier.mentions === 0) return;
  lookUp(identifier);
  lookedUp.push(identifier);
}

/** Once the text is written: the first of their names that had to give way, as it would hide something, or none. */
export function lostHostName(): Name {
  for (let i = 0; i < lookedUp.length; i++) if (lookedUp[i].name !== lookedUp[i].hint) return lookedUp[i].hint;
  return NO_NAME;
}
