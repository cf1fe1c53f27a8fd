// Uniforms, inputs, outputs and shared variables that are declared one by one, and declarations with no variable.
import { Builtin, Interpolation, Stage } from '../../../../assembly/shared/attributes';
import { Op } from '../../../../assembly/shared/ops';
import { Access, isMatrix, Kind, Space, TextureFlag, Type } from '../../../../assembly/shared/types';
import type { Attributes } from '../../../ir/attributes';
import { Precision, Variable } from '../program';
import { SPELLINGS, Token } from '../tokens';
import type { Checker } from './checker';
import { defineOverride } from './overrides';
import { redeclared } from './predeclared';
import { INTERPOLATIONS, MEMORY, type Qualifiers, setOf } from './qualifiers';
import { checkComplete, precisionFor } from './type-specifiers';
import { Holds } from './types';

/** Far more than any GPU has. */
const MOST_OUTPUTS = 64;

const READ_ONLY_AS: Partial<Record<Space, string>> = {
  [Space.Uniform]: 'a uniform',
  [Space.Immediate]: 'a push constant',
  [Space.Storage]: 'readonly',
  [Space.Input]: 'an input',
};

export function spaceOf(c: Checker, { storage, layouts }: Qualifiers): Space {
  const word = `'${SPELLINGS[storage]}'`;
  if (storage === Token.Uniform) return layouts.has('push_constant') ? Space.Immediate : Space.Uniform;
  if (storage === Token.Buffer) return Space.Storage;
  if (storage === Token.End || storage === Token.Inout)
    c.fail('invalid-qualifier', "this needs 'in', 'out', 'uniform' or 'buffer'");
  if (storage >= Token.In) c.needVersion(300, `${word} on a variable`);
  if (
    (storage === Token.Shared) !== (c.stage === Stage.Compute) ||
    (storage === Token.Attribute && c.stage !== Stage.Vertex)
  )
    c.fail('wrong-stage', `this stage has no ${word} variables`);
  if (storage === Token.Shared) return Space.Workgroup;
  return storage === Token.Out || (storage === Token.Varying && c.stage === Stage.Vertex) ? Space.Output : Space.Input;
}

export function defineInterface(
  c: Checker,
  variable: Variable,
  attributes: Attributes,
  isReadOnly = variable.space !== Space.Output && variable.space !== Space.Workgroup,
): Variable {
  variable.attributes = attributes;
  if (isReadOnly) {
    variable.access = Access.Read;
    variable.readOnlyAs = READ_ONLY_AS[variable.space] ?? '';
  }
  return c.define(variable, Op.Global);
}

export function bindingOf(c: Checker, { layouts }: Qualifiers): Attributes {
  if (layouts.has('set')) c.dialect.api = 'vulkan';
  return !c.isWebGl && (layouts.has('binding') || layouts.has('set'))
    ? { group: layouts.get('set') ?? 0, binding: layouts.get('binding') ?? 0 }
    : {};
}

export function declareInterface(c: Checker, q: Qualifiers, token: number, declared: Type): Variable {
  const name = c.textAt(token);
  const space = spaceOf(c, q);
  if (!c.isWebGl && name.startsWith('gl_')) return redeclare(c, q, token, declared);
  if (space === Space.Storage || space === Space.Immediate) c.fail('invalid-declaration', 'this must be a block');
  checkComplete(c, declared);
  if (space !== Space.Uniform && c.types.holds(declared, Holds.Handle))
    c.fail('invalid-declaration', 'a sampler must be a uniform or a parameter');
  const variable = new Variable(name, withFormat(c, q, declared), precisionFor(c, declared, q.precision), space);
  let attributes: Attributes = {};
  if (space === Space.Uniform) {
    q.allow(
      c,
      'a uniform',
      setOf(q.storage) | (variable.type === declared ? 0 : MEMORY),
      c.isWebGl ? '' : 'set binding location format',
    );
    attributes = { ...bindingOf(c, q), ...(q.has(Token.Coherent) && { coherent: 1 }) };
  } else if (space === Space.Workgroup) q.allow(c, 'a shared variable', setOf(q.storage) | MEMORY);
  else attributes = stageAttributes(c, q, variable);
  c.scopes.declare(token, defineInterface(c.only(token), variable, attributes));
  return variable;
}

/** An image's format and access are part of its type. */
export function withFormat(c: Checker, q: Qualifiers, type: Type): Type {
  const { types } = c;
  if (types.isArray(type)) return types.array(withFormat(c, q, types.elementOf(type)), types.table.countOf(type));
  const image = types.textureOf(type);
  if (!image || !(image.flags & TextureFlag.Storage)) return type;
  return types.table.texture({ ...image, format: q.layouts.get('format') ?? image.format, access: q.access });
}

function stageAttributes(c: Checker, q: Qualifiers, variable: Variable): Attributes {
  const { types } = c;
  const { type, space } = variable;
  const isVarying = (space === Space.Output) === (c.stage === Stage.Vertex);
  const what = isVarying ? 'a value between stages' : space === Space.Input ? 'a vertex input' : 'a fragment output';
  const base = types.baseOf(type);
  const refuse = (kind: string) => c.error('invalid-interface', `${what} cannot be ${kind}`);
  const attributes = q.stageAttributes();
  if (types.holds(type, c.version === 100 ? Holds.Bool | Holds.Integer | Holds.Struct : Holds.Bool))
    refuse(`of type ${types.nameOf(type)}`);
  else if (!isVarying && types.holds(type, Holds.Struct)) refuse('a struct');
  else if (!isVarying && (space === Space.Input ? type !== base && c.dialect.es : isMatrix(base)))
    refuse(space === Space.Input ? 'an array' : 'a matrix');
  else if (c.isWebGl && types.holds(type, Holds.Struct) && (types.depthOf(type) > 1 || types.holds(type, Holds.Array)))
    refuse('a nest of structs and arrays');
  else if (
    isVarying &&
    types.holds(type, Holds.Integer) &&
    attributes.interpolation !== Interpolation.Flat &&
    (c.isWebGl || space === Space.Input)
  )
    refuse("an integer, unless it is 'flat'");

  const mayBeInvariant = space === Space.Output || (isVarying && c.version !== 300);
  const allowed = setOf(q.storage) | (isVarying ? INTERPOLATIONS : 0) | (mayBeInvariant ? setOf(Token.Invariant) : 0);
  q.allow(
    c,
    what,
    allowed,
    isVarying && c.isWebGl ? '' : isVarying || space === Space.Input ? 'location' : 'location index',
  );
  if (q.layouts.get('index')) attributes.blendSource = q.layouts.get('index');
  return attributes;
}

function redeclare(c: Checker, q: Qualifiers, token: number, type: Type): Variable {
  const variable = redeclared(c, token);
  const depthMode = q.layouts.get('depth') ?? 2;
  q.allow(c, 'a builtin', setOf(q.storage, Token.Invariant) | INTERPOLATIONS, 'depth origin_upper_left');
  if (q.layouts.has('origin_upper_left')) c.dialect.upperLeftOrigin = c.spanBetween(token, token);
  if (q.has(Token.Invariant)) variable.attributes = { ...variable.attributes, invariant: 1 };
  if (depthMode < 2) variable.attributes = { ...variable.attributes, depthMode };
  resize(c, variable, type);
  return variable;
}

/** Gives a builtin array the length that the source declares. */
export function resize(c: Checker, variable: Variable, type: Type): void {
  const { types } = c;
  if (
    types.baseOf(type) !== types.baseOf(variable.type) ||
    types.depthOf(type) > 0 ||
    types.isArray(type) !== types.isArray(variable.type)
  )
    c.fail('type-mismatch', `'${variable.name}' is of type ${types.nameOf(variable.type)}`);
  if (types.holds(type, Holds.Unsized) || type === variable.type) return;
  if (variable.lastUser) c.fail('invalid-declaration', `'${variable.name}' cannot change its length after its use`);
  variable.type = type;
  c.tape.setType(variable.node, type);
}

/** `invariant gl_Position;` and `precise x;` */
export function requalify(c: Checker, q: Qualifiers): void {
  q.allow(c, 'a variable that is already declared', c.scopes.isGlobal ? setOf(Token.Invariant) : 0);
  if (!q.has(Token.Invariant) && !q.has(Token.Precise)) c.unexpected('a type');
  do {
    const token = c.expect(Token.Name);
    const variable = redeclared(c, token);
    if (!q.has(Token.Invariant)) continue;
    const { space, attributes } = variable;
    const isVarying = space === Space.Input && c.stage === Stage.Fragment && attributes.builtin !== Builtin.FrontFacing;
    if (space !== Space.Output && !(isVarying && c.version !== 300))
      c.only(token).error('invalid-qualifier', `'${variable.name}' cannot be invariant`);
    variable.attributes = { ...attributes, invariant: 1 };
  } while (c.accept(Token.Comma));
}

/** `layout(std140) uniform;` and `layout(local_size_x = 8) in;` */
export function declareDefaults(c: Checker, q: Qualifiers): void {
  const { storage, layouts } = q;
  c.since(q.from);
  if (!c.scopes.isGlobal || layouts.size === 0) c.unexpected('a type');
  if (storage === Token.Uniform || storage === Token.Buffer) {
    q.allow(c, 'a default for blocks', setOf(storage), 'packing order');
    c.defaultLayouts[storage] = new Map([...(c.defaultLayouts[storage] ?? []), ...layouts]);
  } else if (c.stage === Stage.Compute) {
    const items = [...'xyz'].map((axis) => `local_size_${axis}`);
    q.allow(c, "a compute shader's input", setOf(Token.In), items.map((item) => `${item} ${item}_id`).join(' '));
    items.forEach((item, axis) => {
      declareWorkgroupSize(c, axis, layouts.get(item), layouts.get(`${item}_id`));
    });
  } else {
    q.allow(c, 'a declaration without a variable', setOf(Token.In), c.stage === Stage.Vertex ? 'num_views' : '');
    if (layouts.has('num_views')) c.needExtension('GL_OVR_multiview2', "'num_views'");
    c.dialect.views = layouts.get('num_views');
  }
}

function declareWorkgroupSize(c: Checker, axis: number, size: number | undefined, id: number | undefined): void {
  if (size === 0) c.fail('invalid-qualifier', "a workgroup's size cannot be 0");
  const earlier = c.workgroupSize[axis];
  if (earlier && c.tape.op(earlier) === Op.Override) {
    // The ID came first, and this is its default.
    if (size !== undefined) c.tape.setOperand(earlier, c.constant(Type.U32, size));
    if (size !== undefined && c.variables[c.tape.immediate(earlier)].attributes.value === undefined)
      c.tape.values[earlier] = size;
    return;
  }
  if (id === undefined) {
    if (size === undefined) return;
    if (earlier && c.tape.values[earlier] !== size) c.fail('invalid-qualifier', 'this contradicts an earlier size');
    c.workgroupSize[axis] = c.constant(Type.U32, size);
    return;
  }
  const override = new Variable(`local_size_${'xyz'[axis]}`, Type.U32, Precision.High, Space.Private);
  defineOverride(c, override, id, size === undefined && earlier ? earlier : c.constant(Type.U32, size ?? 1), true);
  c.workgroupSize[axis] = override.node;
}

/** The rules about all outputs together. */
export function checkOutputs(c: Checker): void {
  const outputs = c.globals.filter(({ space }) => space === Space.Output);
  if (c.isAllInvariant) for (const output of outputs) output.attributes = { ...output.attributes, invariant: 1 };
  if (outputs.some(({ attributes }) => attributes.invariant)) c.isExact = true;
  if (c.stage !== Stage.Fragment) return;
  const colours = outputs.filter(({ attributes }) => attributes.builtin === undefined);
  const isBlended = colours.some(({ attributes }) => attributes.blendSource);
  const taken = new Set<number>();
  for (const output of colours) {
    const { name, node, type, attributes } = output;
    const { location, blendSource = 0 } = attributes;
    if (isBlended) output.attributes = { ...attributes, blendSource };
    if (location === undefined && colours.length > 1 && c.dialect.es)
      c.pointAt(node).error('invalid-interface', `'${name}' needs a location, since it is not the only output`);
    const count = c.types.kindOf(type) === Kind.Array ? Math.min(c.types.table.countOf(type), MOST_OUTPUTS) : 1;
    for (let i = 0; location !== undefined && i < count; i++) {
      const slot = 2 * (location + i) + blendSource;
      if (taken.has(slot))
        c.pointAt(node).error('invalid-interface', `another output is already at location ${location + i}`);
      taken.add(slot);
    }
  }
}
