// `var`, `let`, `const` and `override`, at either scope.

import { Op } from '../../../../assembly/shared/ops';
import { isFloat, isInteger, isScalar, Space, Type } from '../../../../assembly/shared/types';
import { ConstantFault, convertScalar } from '../../../constants/value';
import { SPACE_NAMES } from '../../../ir/enum-names';
import { mapped } from '../../../ir/lists';
import { floatToBits } from '../../../ir/node';
import { NONE, type Node } from '../parse/tree';
import { readAttributes, SITES } from './attributes';
import { type Checker, type Declaration, Phase, Role, viewOf } from './checker';
import { checkExpression, checkType } from './expressions';
import { accessIn, addressSpaceAt, checkStoreType } from './names';
import { Holds } from './types';
import { concretize, convertTo, load, requirePhase } from './values';

/** The type that a declaration states, or else that of its initialiser. */
function effectiveType(c: Checker, node: Node, mayBeAbstract = false): Type {
  const stated = c.tree.first[node] === NONE ? Type.Void : checkType(c, c.tree.first[node]);
  const initialiser = c.tree.second[node];
  if (initialiser === NONE) {
    return stated || c.fail(node, 'invalid-declaration', `${c.quote(node)} needs a type or an initialiser`);
  }
  checkExpression(c, initialiser);
  if (stated === Type.Void) return mayBeAbstract ? load(c, initialiser) : concretize(c, initialiser);
  convertTo(c, initialiser, stated, 'the initialiser');
  return stated;
}

export function checkConst(c: Checker, node: Node): void {
  effectiveType(c, node, true);
  requirePhase(c, c.tree.second[node], Phase.Const, "the initialiser of a 'const'");
  c.copyFacts(node, c.tree.second[node]);
}

export function checkLet(c: Checker, node: Node): void {
  const type = effectiveType(c, node);
  if (c.table.holds(type, Holds.Opaque)) c.copyFacts(node, c.tree.second[node]);
  c.setValue(node, type, Phase.Runtime, Op.None);
}

export function checkVar(c: Checker, node: Node): void {
  const { tree } = c;
  const isGlobal = c.ordinals[node] !== 0;
  const [spaceNode, accessNode, extra] = mapped(tree.list(tree.third[node]), (word) => checkExpression(c, word));
  if (extra) c.fail(extra, 'invalid-declaration', "'var' takes an address space and an access mode, and no more");
  const type = effectiveType(c, node);
  const isHandle = isGlobal && !spaceNode && c.table.holds(type, Holds.Handle);
  const space = spaceNode ? addressSpaceAt(c, spaceNode) : Space.Function;

  c.roots[node] = node;
  if (isHandle) c.setValue(node, type, Phase.Runtime, Op.None);
  else {
    if (isGlobal && space === Space.Function) {
      c.fail(spaceNode ?? node, 'address-space', 'a variable at module scope needs an address space that lives there', {
        help: 'write var<private>, var<workgroup>, var<uniform> or var<storage>',
      });
    }
    if (!isGlobal && space !== Space.Function) {
      c.fail(spaceNode, 'address-space', `a '${SPACE_NAMES[space]}' variable must be declared at module scope`);
    }
    const access = accessIn(c, space, accessNode);
    checkStoreType(c, tree.first[node] || node, type, space, access);
    c.setValue(node, type, Phase.Runtime, Op.None);
    c.roles[node] = Role.Reference;
    c.views[node] = viewOf(space, access);
  }
  if (isGlobal) checkGlobalVar(c, node, isHandle || space === Space.Uniform || space === Space.Storage, space);
}

function checkGlobalVar(c: Checker, node: Node, isResource: boolean, space: Space): void {
  const initialiser = c.tree.second[node];
  if (initialiser !== NONE) {
    if (space !== Space.Private)
      c.fail(initialiser, 'invalid-declaration', "at module scope, only a 'private' variable has an initialiser");
    requirePhase(c, initialiser, Phase.Override, 'the initialiser');
  }
  const attributes = readAttributes(c, c.tree.attributes[node], isResource ? SITES.resource : SITES.other);
  if (isResource && (attributes.group === undefined || attributes.binding === undefined)) {
    c.fail(node, 'missing-attribute', `the resource ${c.quote(node)} needs both @group and @binding`);
  }
  c.current.attributes = attributes;
}

export function checkOverride(c: Checker, node: Node): void {
  const { tree, current } = c;
  const type = effectiveType(c, node);
  if (!isScalar(type)) c.fail(node, 'invalid-type', `an override must be a scalar, not '${c.table.spell(type)}'`);
  const initialiser = tree.second[node];
  requirePhase(c, initialiser, Phase.Override, 'the initialiser');
  c.setValue(node, type, Phase.Override, Op.None);
  current.attributes = readAttributes(c, tree.attributes[node], SITES.override);

  const { overrides = {} } = c.options;
  const keys = overrideKeys(c, current).filter((key) => Object.hasOwn(overrides, key));
  if (keys.length > 1) c.fail(node, 'invalid-override', `${c.quote(node)} is given both by name and by id`);
  if (keys.length > 0) {
    const value = pipelineConstant(c, node, overrides[keys[0]]);
    c.values[node] = value;
    current.attributes = { ...current.attributes, value: isFloat(type) ? floatToBits(value) : value | 0 };
    // Its initialiser is not evaluated.
    current.pipelineErrors.length = 0;
  } else if (c.isPipeline) {
    c.values[node] = c.values[initialiser];
    if (initialiser === NONE)
      c.refuseValue(node, Phase.Override, 'invalid-override', `${c.quote(node)} has no default, so it needs a value`);
  }
}

export function overrideKeys(c: Checker, { node, attributes }: Declaration): string[] {
  return attributes.id === undefined ? [c.tree.name(node)] : [c.tree.name(node), `${attributes.id}`];
}

/** Converts as WebGPU does: an integer is truncated, and nothing may be out of range. */
function pipelineConstant(c: Checker, node: Node, given: unknown): number {
  const type = c.types[node];
  const number = typeof given === 'boolean' ? +given : given;
  try {
    if (typeof number === 'number' && Number.isFinite(number)) {
      if (!isInteger(type)) return convertScalar(number, Type.AbstractFloat, type) as number;
      return convertScalar(BigInt(Math.trunc(number)), Type.AbstractInt, type) as number;
    }
  } catch (thrown) {
    if (!(thrown instanceof ConstantFault)) throw thrown;
  }
  return c.fail(
    node,
    'invalid-override',
    `${c.quote(node)} is '${c.typeName(node)}', so it cannot be given ${String(given)}`,
  );
}
