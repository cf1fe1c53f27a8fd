// Gives the module only the types and constants that its code uses. The checker has made many more, some of them
// abstract, so the type table starts afresh, and each type is copied into it when it is first needed.

import { composite, elements, resetConstants, scalarConstant, zeroOf } from '../../../ir/constants';
import { forgetMeasures } from '../../../ir/layout';
import { immediateOf, NONE, operand, operandCount, opOf, typeOf } from '../../../ir/nodes';
import {
  internType,
  Member,
  offsetOfRow,
  resetTypes,
  structWithOffsets,
  typeLimit,
  typeWords,
} from '../../../ir/type-table';
import { Op } from '../../../shared/ops';
import { MemberField, TypeField } from '../../../shared/stream';
import { Kind, Type } from '../../../shared/types';
import { List } from '../../../support/list';
import { draft, nameStartsWith } from '../../../support/names';
import { SideTable } from '../../../support/side-table';
import { Node, types, Value } from '../tree';

/** The checker's type table, and by row where each starts. */
const checkedWords = new List();
const checkedRows = new List();
/** By the checker's type, and by its constant. */
const typeCopies = new SideTable();
const constantCopies = new SideTable();

/** Lowers the expression, or finds the override, that is an array's length. */
let lowerLength: (length: Node) => Value = unknownLength;

function unknownLength(_length: Node): Value {
  return NONE;
}

export function restartTypes(lengthOf: (length: Node) => Value): void {
  lowerLength = lengthOf;
  checkedWords.clear();
  checkedWords.append(typeWords, 0, typeWords.length);
  checkedRows.clear();
  for (let type: Type = Type.FirstInTable; type < typeLimit(); type++) checkedRows.push(offsetOfRow(type));
  typeCopies.clear();
  constantCopies.clear();
  resetTypes();
  forgetMeasures();
  resetConstants();
}

/** The type of a node, in the module. */
export function typeAt(node: Node): Type {
  return moduleType(types[node]);
}

function moduleType(type: Type): Type {
  if (type < Type.FirstInTable) return type;
  if (typeCopies[type] === Type.Void) typeCopies[type] = copyOfRow(checkedRows[type - Type.FirstInTable]);
  return typeCopies[type];
}

function copyOfRow(row: i32): Type {
  const kind: Kind = checkedWords[row + TypeField.Kind];
  const element = checkedWords[row + TypeField.Element];
  const count = checkedWords[row + TypeField.Count];
  const layout = checkedWords[row + TypeField.Layout];
  let detail = checkedWords[row + TypeField.Detail];
  if (kind === Kind.Array && detail !== NONE) detail = lowerLength(detail);
  if (kind !== Kind.Struct) return internType(kind, moduleType(element), count, layout, detail);

  const members: Member[] = [];
  for (let at = row + TypeField.Size; members.length < count; at += MemberField.Size) {
    const type = moduleType(checkedWords[at + MemberField.Type]);
    const attributes = checkedWords[at + MemberField.Attributes];
    members.push(
      new Member(checkedWords[at + MemberField.Name], type, attributes, checkedWords[at + MemberField.Offset]),
    );
  }
  // No declaration may have a name like that of a predeclared struct.
  const name = nameStartsWith(element, '__') ? draft().name(element, 2).intern() : element;
  return structWithOffsets(name, members, layout, detail);
}

/** The module's own node for one of the checker's constants. */
export function moduleConstant(constant: Value): Value {
  let copy = constantCopies[constant];
  if (copy !== NONE) return copy;
  const type = moduleType(typeOf(constant));
  for (let i = 0; i < operandCount(constant); i++) elements.push(moduleConstant(operand(constant, i)));
  if (opOf(constant) === Op.Const) copy = scalarConstant(type, immediateOf(constant));
  else copy = opOf(constant) === Op.Zero ? zeroOf(type) : composite(type);
  constantCopies[constant] = copy;
  return copy;
}
