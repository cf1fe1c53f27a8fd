import { Op } from '../../../../assembly/shared/ops';
import { isVector, Kind, lanesOf, scalarOf, Type, vectorOf } from '../../../../assembly/shared/types';
import { elementAt } from '../../../constants/value';
import { didYouMean } from '../../../text/suggest';
import { NONE, type Node, Syntax } from '../parse/tree';
import { checkCall } from './calls';
import { type Checker, Mark, Phase, Role } from './checker';
import { checkNumber } from './literals';
import { checkName, typeAt } from './names';
import { checkBinary, checkLogical, checkShortCircuit, checkUnary, dereference } from './operators';
import { concretize, fold, load, requireInteger } from './values';

/** Checks each node of an expression in turn. The caller decides what the whole has to be. */
export function checkExpression(c: Checker, root: Node): Node {
  const { tree } = c;
  const { kinds, first, second, data } = tree;
  c.unevaluatedFrom[Phase.Const] = c.unevaluatedFrom[Phase.Override] = NONE;
  for (let node = tree.earliest(root); node <= root; node++) {
    switch (kinds[node]) {
      case Syntax.Number:
        checkNumber(c, node);
        break;
      case Syntax.Boolean:
        c.setValue(node, Type.Bool, Phase.Const, Op.None);
        c.values[node] = data[node];
        break;
      case Syntax.Name:
        checkName(c, node);
        break;
      case Syntax.Call:
        checkCall(c, node);
        break;
      case Syntax.Member:
        checkMember(c, node);
        break;
      case Syntax.Index:
        checkIndex(c, node);
        break;
      case Syntax.Unary:
        checkUnary(c, node);
        break;
      case Syntax.Binary:
        load(c, first[node]);
        load(c, second[node]);
        checkBinary(c, node, data[node], first[node], second[node]);
        break;
      case Syntax.ShortCircuit:
        checkShortCircuit(c, node);
        break;
      default:
        checkLogical(c, node);
    }
  }
  return root;
}

export const checkType = (c: Checker, node: Node): Type => typeAt(c, checkExpression(c, node));

/** Starts an access off as a copy of its base, looking through a pointer. Returns the composite's type. */
function beginAccess(c: Checker, node: Node, base: Node): Type {
  if (c.roles[base] !== Role.Reference) load(c, base);
  if (c.roles[base] === Role.Reference || !dereference(c, node, base)) c.copyFacts(node, base);
  c.marks[node] = Mark.Partial;
  return c.types[node];
}

function endAccess(c: Checker, node: Node, composite: Type, index: number | undefined): void {
  const value = c.values[node];
  c.types[node] = c.table.elementOf(composite, index);
  c.values[node] = value === undefined || index === undefined ? undefined : elementAt(c.table, composite, value, index);
}

function checkMember(c: Checker, node: Node): void {
  const base = c.tree.first[node];
  const type = beginAccess(c, node, base);
  const name = c.tree.name(node);
  if (isVector(type)) {
    checkSwizzle(c, node, type, name);
    return;
  }
  const info = c.table.get(type);
  const index = info.kind === Kind.Struct ? c.table.memberNumber(type, name) : undefined;
  if (index === undefined) {
    const names = info.kind === Kind.Struct ? info.members.map((member) => member.name) : [];
    refuseMember(c, node, didYouMean(name, names));
  }
  c.details[node] = index;
  endAccess(c, node, type, index);
}

function refuseMember(c: Checker, node: Node, help?: string): never {
  const name = c.tree.name(node);
  const end = c.tree.ends[node];
  return c.reporter.fail('unknown-member', end - name.length, end, `'${c.typeName(node)}' has no member '${name}'`, {
    help,
  });
}

function checkSwizzle(c: Checker, node: Node, vector: Type, letters: string): void {
  const alphabet = letters >= 'w' ? 'xyzw' : 'rgba';
  const size = lanesOf(vector);
  let packed = 0;
  for (let i = 0; i < letters.length; i++) {
    const lane = alphabet.indexOf(letters[i]);
    if (lane < 0 || lane >= size || i > 3) {
      refuseMember(
        c,
        node,
        `a swizzle is up to four letters, all from '${'xyzw'.slice(0, size)}' or all from '${'rgba'.slice(0, size)}'`,
      );
    }
    packed |= lane << (2 * i);
  }
  c.details[node] = packed;
  if (letters.length === 1) {
    endAccess(c, node, vector, packed);
    return;
  }
  const type = vectorOf(scalarOf(vector), letters.length);
  if (c.roles[node] === Role.Reference) {
    // It reads the whole vector, unless an assignment finds it in its target.
    load(c, node);
    c.marks[node] = Mark.Partial | Mark.ReadsBase;
    c.setValue(node, type, Phase.Runtime, Op.Swizzle);
  } else fold(c, node, Op.Swizzle, type, [c.tree.first[node]], packed);
}

function checkIndex(c: Checker, node: Node): void {
  const { table } = c;
  const base = c.tree.first[node];
  const index = c.tree.second[node];
  requireInteger(c, index, 'an index');
  concretize(c, index);
  if (c.phases[index] !== Phase.Const && c.roles[base] === Role.Value) concretize(c, base);
  const type = beginAccess(c, node, base);
  const kind = table.kindOf(type);
  const count = table.countOf(type);
  if (kind !== Kind.Array && (kind !== Kind.Basic || count === 0)) {
    c.fail(node, 'invalid-index', `'${c.typeName(node)}' cannot be indexed`);
  }
  c.phases[node] = Math.max(c.phases[base], c.phases[index]);
  let position = c.values[index] as number | undefined;
  if (position !== undefined && (position < 0 || (count > 0 && position >= count))) {
    c.refuseValue(index, c.phases[index], 'invalid-index', `index ${position} is outside '${c.typeName(node)}'`);
    position = 0;
  }
  endAccess(c, node, type, position);
}
