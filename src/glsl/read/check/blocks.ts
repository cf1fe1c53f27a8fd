// Interface blocks.
import { Layout } from '../../../../assembly/shared/layout';
import { Space, type Type } from '../../../../assembly/shared/types';
import type { Attributes } from '../../../ir/attributes';
import { Meaning, Precision, Variable } from '../program';
import { Token } from '../tokens';
import type { Checker } from './checker';
import { bindingOf, defineInterface, resize, spaceOf } from './interface';
import { BlockLayout } from './layout';
import { redeclared } from './predeclared';
import { INTERPOLATIONS, MEMORY, type Qualifiers, setOf } from './qualifiers';
import { checkComplete, type Field, parseFields, parseLengths } from './type-specifiers';
import { Holds } from './types';

const isForStage = (space: Space): boolean => space === Space.Input || space === Space.Output;

export function parseBlock(c: Checker, q: Qualifiers): void {
  const token = c.advance();
  c.only(token).needVersion(300, 'a block');
  if (!c.scopes.isGlobal) c.fail('invalid-declaration', 'a block cannot be declared in a function');
  const space = spaceOf(c, q);
  if (isForStage(space)) c.needVersion(450, 'a block of inputs or outputs');
  if (space === Space.Workgroup) c.fail('unsupported', 'a shared block is not supported');
  const fields = parseFields(c);
  if (c.textAt(token) === 'gl_PerVertex' && !c.isWebGl) redeclarePerVertex(c, fields);
  else declareBlock(c, q, token, fields, space);
}

function declareBlock(c: Checker, q: Qualifiers, token: number, fields: readonly Field[], space: Space): void {
  fields.forEach(({ token, type }, index) => {
    c.scopes.checkName(token);
    const mayBeUnsized = space === Space.Storage && index === fields.length - 1 && c.types.isArray(type);
    checkComplete(c.only(token), mayBeUnsized ? c.types.elementOf(type) : type);
    if (c.types.holds(type, Holds.Handle)) c.fail('invalid-interface', 'a block cannot hold a sampler');
  });

  // Vulkan lets blocks of different kinds share a name.
  if (c.isWebGl) c.scopes.declare(token, { meaning: Meaning.Block });
  const name = c.only(token).textAt(token);
  const [struct, attributes] = isForStage(space)
    ? stageBlock(c, q, name, fields)
    : bufferBlock(c, q, name, fields, space);
  const instance = c.is(Token.Name) ? c.advance() : 0;
  const type = instance ? parseLengths(c, struct) : struct;
  if (type !== struct && c.types.table.countOf(type) === 0) checkComplete(c, type);
  const block = new Variable(instance ? c.textAt(instance) : '', type, Precision.None, space);
  const isReadOnly = q.has(Token.Readonly) || fields.every(({ qualifiers }) => qualifiers.has(Token.Readonly));
  defineInterface(c.only(instance || token), block, attributes, space === Space.Storage ? isReadOnly : undefined);
  if (instance) c.scopes.declare(instance, block);
  else
    for (const field of fields)
      c.scopes.declare(field.token, { meaning: Meaning.Member, block, index: c.types.memberIndex(struct, field.name) });
}

function stageBlock(c: Checker, q: Qualifiers, name: string, fields: readonly Field[]): [Type, Attributes] {
  const allowed = setOf(q.storage, Token.Invariant) | INTERPOLATIONS;
  q.allow(c, 'a block', allowed, 'location');
  const members = fields.map(({ name, type, attributes, qualifiers, token }) => {
    qualifiers.allow(c, 'a member', allowed, 'location');
    if (c.types.holds(type, Holds.Bool))
      c.only(token).error('invalid-interface', 'a value between stages cannot be a bool');
    return { name, type, attributes: { ...attributes, ...qualifiers.stageAttributes() } };
  });
  return [c.types.struct(name, members), q.stageAttributes()];
}

function bufferBlock(
  c: Checker,
  q: Qualifiers,
  name: string,
  fields: readonly Field[],
  space: Space,
): [Type, Attributes] {
  const allowed = setOf(q.storage) | (space === Space.Storage ? MEMORY : 0);
  q.allow(c, 'a block', allowed, 'packing order set binding align push_constant');
  for (const { qualifiers } of fields) qualifiers.allow(c, 'a member', allowed, 'order offset align');
  const layouts = new Map([...(c.defaultLayouts[q.storage] ?? []), ...q.layouts]);
  const isTight = layouts.has('packing') ? layouts.get('packing') === Layout.Std430 : space !== Space.Uniform;
  const layout = isTight ? Layout.Std430 : Layout.Std140;
  const isCoherent = q.has(Token.Coherent) || fields.some(({ qualifiers }) => qualifiers.has(Token.Coherent));
  const attributes: Attributes = { ...bindingOf(c, q), layout, ...(isCoherent && { coherent: 1 }) };
  return [new BlockLayout(c, layout).block(name, fields, layouts), attributes];
}

/** Its members stay the separate variables that they are without it. */
function redeclarePerVertex(c: Checker, fields: readonly Field[]): void {
  for (const { token, type, qualifiers } of fields) {
    const variable = redeclared(c, token);
    resize(c.only(token), variable, type);
    if (qualifiers.has(Token.Invariant)) variable.attributes = { ...variable.attributes, invariant: 1 };
  }
}
