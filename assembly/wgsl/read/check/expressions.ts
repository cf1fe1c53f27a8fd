// Walks an expression, and checks its members, swizzles and indices.

import { constantElement, scalarConstant } from '../../../ir/constants';
import { immediateOf, NONE } from '../../../ir/nodes';
import { countOf, elementOf, kindOf, memberName } from '../../../ir/type-table';
import { Op } from '../../../shared/ops';
import { ReportKind } from '../../../shared/reading';
import { isVector, Kind, lanesOf, scalarOf, Type, vectorOf } from '../../../shared/types';
import { Role, Syntax } from '../../../shared/wgsl-syntax';
import { abandon, addArgument, fail, report } from '../../../support/reporter';
import { source } from '../../../support/source';
import { Message, reject } from '../errors';
import { Char } from '../parse/characters';
import {
  data,
  details,
  earliestOf,
  ends,
  first,
  kinds,
  marks,
  Node,
  phases,
  roles,
  second,
  third,
  types,
  values,
} from '../tree';
import { checkCall } from './calls';
import { calculate, clearStops, rejectValue } from './evaluation';
import { copyFacts, Mark, Phase, setConstant, setValue } from './facts';
import { checkNumber } from './literals';
import { recall, Topic } from './memo';
import { checkName } from './names';
import { asInteger, asType, asValue, concretize } from './operands';
import { checkBinary, checkLogical, checkShortCircuit, checkUnary, dereference } from './operators';

/** Checks each node of an expression in turn, and gives the root back. The caller decides what the whole has to be. */
export function checkExpression(root: Node): Node {
  clearStops();
  for (let node = earliestOf(root); node <= root; node++) {
    switch (kinds[node]) {
      case Syntax.Number:
        checkNumber(node);
        break;
      case Syntax.Boolean:
        setConstant(node, scalarConstant(Type.Bool, data[node]));
        break;
      case Syntax.Name:
        checkName(node);
        break;
      case Syntax.Call:
        checkCall(node);
        break;
      case Syntax.Member:
        checkMember(node);
        break;
      case Syntax.Index:
        checkIndex(node);
        break;
      case Syntax.Unary:
        checkUnary(node);
        break;
      case Syntax.Binary:
        asValue(first[node]);
        asValue(second[node]);
        checkBinary(node, data[node]);
        break;
      case Syntax.ShortCircuit:
        checkShortCircuit(node);
        break;
      default:
        checkLogical(node);
    }
  }
  return root;
}

export function checkType(node: Node): Type {
  return asType(checkExpression(node));
}

/** Starts an access off as a copy of its base, looking through a pointer. Gives the composite's type. */
function beginAccess(node: Node): Type {
  const base = first[node];
  if (roles[base] !== Role.Reference) asValue(base);
  if (!dereference(node, base)) copyFacts(node, base);
  marks[node] = Mark.Partial;
  return types[node];
}

/** The index is -1 if it is not known. */
function endAccess(node: Node, index: i32): void {
  types[node] = elementOf(types[node], index);
  if (values[node] !== NONE) values[node] = index < 0 ? NONE : constantElement(values[node], index);
}

function checkMember(node: Node): void {
  const type = beginAccess(node);
  if (isVector(type)) {
    checkSwizzle(node, type);
    return;
  }
  const index = recall(Topic.Member, type, data[node]) - 1;
  if (index < 0) {
    report(ReportKind.Error, Message.UnknownMember, third[node], ends[node], type, data[node]);
    for (let i = 0; kindOf(type) === Kind.Struct && i < countOf(type); i++) addArgument(memberName(type, i));
    abandon();
  }
  details[node] = index;
  endAccess(node, index);
}

function checkSwizzle(node: Node, vector: Type): void {
  const letters = source.data + third[node];
  const length = ends[node] - third[node];
  const alphabet = <i32>load<u8>(letters) >= Char.W ? 'xyzw' : 'rgba';
  let packed = 0;
  for (let i = 0; i < length; i++) {
    let lane = 0;
    while (lane < lanesOf(vector) && alphabet.charCodeAt(lane) !== <i32>load<u8>(letters + i)) lane++;
    if (lane === lanesOf(vector) || i > 3)
      fail(Message.UnknownSwizzle, third[node], ends[node], vector, data[node], lanesOf(vector));
    packed |= lane << (2 * i);
  }
  details[node] = packed;
  const type = vectorOf(scalarOf(vector), length);
  if (length === 1) endAccess(node, packed);
  else if (roles[node] === Role.Reference) {
    // It reads the whole vector, unless an assignment finds it in its target.
    asValue(node);
    marks[node] = Mark.Partial | Mark.ReadsBase;
    setValue(node, type, Phase.Runtime, Op.Swizzle);
  } else calculate(node, Op.Swizzle, type);
}

function checkIndex(node: Node): void {
  const base = first[node];
  const index = second[node];
  let position = asInteger(index, Phase.Runtime, Message.AnIndex);
  if (phases[index] !== Phase.Const && roles[base] === Role.Value) concretize(base);
  const type = beginAccess(node);
  const count = countOf(type);
  if (type < Type.FirstInTable ? count === 0 : kindOf(type) !== Kind.Array) reject(node, Message.NotIndexable, type);
  phases[node] = max(phases[base], phases[index]);
  if (position < 0 || (count > 0 && position >= count)) {
    rejectValue(index, phases[index], Message.IndexOutside, types[index], immediateOf(values[index]), type);
    position = 0;
  }
  endAccess(node, isNaN(position) ? -1 : <i32>position);
}
