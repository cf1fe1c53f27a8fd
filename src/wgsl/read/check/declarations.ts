// Checks each module-scope declaration, after all that it uses.

import { MAX_PARAMETERS } from '../../../../assembly/shared/limits';
import { Op } from '../../../../assembly/shared/ops';
import { Kind, Type } from '../../../../assembly/shared/types';
import { mapped } from '../../../ir/lists';
import { reportRedeclaration } from '../parse/parser';
import { NONE, type Node, Syntax } from '../parse/tree';
import { applyFilters, findAttribute, readAttributes, SITES } from './attributes';
import { Behavior, type Checker, Phase, Role } from './checker';
import { checkType } from './expressions';
import { checkEntryPoint, checkStageValue, checkStructLocations } from './interface';
import { checkTypeLimits, refuseParts } from './names';
import { checkAssert, checkBody } from './statements';
import { Holds } from './types';
import { checkConst, checkOverride, checkVar } from './variables';

export function checkDeclaration(c: Checker, node: Node): void {
  const kind: Syntax = c.tree.kinds[node];
  if (kind === Syntax.Function) checkFunction(c, node);
  else if (kind === Syntax.Var) checkVar(c, node);
  else if (kind === Syntax.Override) checkOverride(c, node);
  else {
    readAttributes(c, c.tree.attributes[node], SITES.other);
    if (kind === Syntax.Const) checkConst(c, node);
    else if (kind === Syntax.Assert) checkAssert(c, node);
    else {
      c.types[node] = kind === Syntax.Alias ? checkType(c, c.tree.first[node]) : checkStruct(c, node);
      c.roles[node] = Role.Type;
    }
  }
}

function checkStruct(c: Checker, node: Node): Type {
  const { tree, table } = c;
  const fields = tree.list(tree.first[node]);
  const named = new Map<number, Node>();
  const members = mapped(fields, (field) => {
    const earlier = named.get(tree.data[field]);
    if (earlier) reportRedeclaration(tree, c.reporter, field, earlier);
    named.set(tree.data[field], field);

    const type = checkType(c, tree.first[field]);
    const isLast = tree.next[field] === NONE && table.kindOf(type) === Kind.Array;
    refuseParts(c, tree.first[field], type, Holds.Opaque | Holds.OverrideArray, 'a struct member');
    if (!isLast && table.holds(type, Holds.RuntimeArray)) {
      c.fail(field, 'invalid-type', 'a runtime-sized array can only be the last member of the outermost struct');
    }
    const attributes = readAttributes(c, tree.attributes[field], SITES.member);
    const { align, size } = attributes;
    const refuse = (name: string, message: string) =>
      c.fail(findAttribute(c, field, name), 'invalid-attribute', message);
    if (align && align < table.alignOf(type)) {
      refuse('align', `'${table.spell(type)}' needs an alignment of at least ${table.alignOf(type)}`);
    }
    if (size && table.holds(type, Holds.RuntimeArray)) refuse('size', 'a runtime-sized array cannot have a @size');
    if (size && size < table.sizeOf(type))
      refuse('size', `'${table.spell(type)}' needs at least ${table.sizeOf(type)} bytes`);
    checkStageValue(c, field, type, attributes);
    return { name: tree.name(field), type, attributes };
  });
  checkStructLocations(c, fields, members);
  const type = checkTypeLimits(c, node, table.struct(tree.name(node), members));
  c.fieldsByStruct[type] = fields;
  return type;
}

function checkFunction(c: Checker, node: Node): void {
  const { tree, table, current } = c;
  const attributes = readAttributes(c, tree.attributes[node], SITES.function);
  current.stage = attributes.stage;
  const site = current.stage === undefined ? SITES.plainValue : SITES.stageValue;

  for (const parameter of tree.list(tree.first[node])) {
    if (current.parameters.length === MAX_PARAMETERS)
      c.fail(parameter, 'limit', `a function has at most ${MAX_PARAMETERS} parameters`);
    const type = checkType(c, tree.first[parameter]);
    refuseParts(c, tree.first[parameter], type, Holds.Unsized | Holds.Atomic, 'a parameter');
    c.setValue(parameter, type, Phase.Runtime, Op.None);
    if (table.holds(type, Holds.Opaque)) c.roots[parameter] = parameter;
    current.parameters.push({ node: parameter, attributes: readAttributes(c, tree.attributes[parameter], site) });
  }

  const result = tree.second[node];
  if (result !== NONE) {
    c.types[node] = c.types[result] = checkType(c, tree.first[result]);
    refuseParts(c, result, c.types[node], Holds.Inconstructible, 'a result');
    current.attributes = readAttributes(c, tree.attributes[result], site);
  }
  if (attributes.mustUse) {
    if (result === NONE)
      c.fail(findAttribute(c, node, 'must_use'), 'invalid-attribute', '@must_use needs a function with a result');
    current.attributes = { ...current.attributes, mustUse: 1 };
  }
  c.roles[node] = Role.Function;

  applyFilters(c, tree.attributes[node]);
  const behavior = checkBody(c, tree.third[node]);
  // A statement that was abandoned has no behavior to trust.
  if (c.reporter.errorCount === 0 && c.types[node] !== Type.Void && behavior & Behavior.Next) {
    const end = tree.ends[tree.third[node]];
    c.reporter.report(
      'error',
      'missing-return',
      end - 1,
      end,
      `${c.quote(node)} can reach its end without returning '${c.typeName(node)}'`,
    );
  }
  checkEntryPoint(c, node);
}
