// Checks a name where it is used, and builds the type that a predeclared name and its template list spell.

import { MAX_TYPE_BYTES, MAX_TYPE_DEPTH } from '../../../../assembly/shared/limits';
import {
  Access,
  isFloat,
  isMatrix,
  isScalar,
  Space,
  scalarOf,
  TextureFlag,
  Type,
} from '../../../../assembly/shared/types';
import { ACCESS_NAMES, SPACE_NAMES, TEXEL_FORMAT_NAMES } from '../../../ir/enum-names';
import type { TextureType } from '../../../ir/types';
import { ABANDON } from '../../../text/reporter';
import { alternatives, didYouMean } from '../../../text/suggest';
import { NONE, type Node, Syntax } from '../parse/tree';
import { type Checker, Phase, Role } from './checker';
import { Meaning, type Predeclared, predeclared, WGSL_SPACES } from './predeclared';
import { Holds } from './types';
import { concretize, refuseRole, requireInteger, requirePhase } from './values';

export function checkName(c: Checker, node: Node): void {
  const { tree } = c;
  const declaration = tree.third[node];
  if (declaration !== NONE) {
    if (c.roles[declaration] === Role.Failed) throw ABANDON;
    if (tree.first[node] !== NONE) templateArguments(c, node, 0);
    c.copyFacts(node, declaration);
    return;
  }
  const symbol = tree.data[node];
  c.predeclared[symbol] ??= predeclared().get(tree.names[symbol]) ?? refuseUnknown(c, node);
  const entry = c.predeclared[symbol];
  const { meaning } = entry;
  if (meaning === Meaning.Builtin || meaning === Meaning.Enumerant) {
    if (tree.first[node] !== NONE && entry.builtin?.name !== 'bitcast') templateArguments(c, node, 0);
    c.roles[node] = meaning === Meaning.Builtin ? Role.Builtin : Role.Enumerant;
  } else if (tree.first[node] === NONE && (meaning === Meaning.Shape || meaning === Meaning.Array)) {
    c.types[node] = entry.type;
    c.roles[node] = Role.Generator;
  } else {
    c.types[node] = spelledType(c, node, entry);
    c.roles[node] = Role.Type;
  }
}

/** What other shading languages call things. */
const FOREIGN_NAMES = new Map(
  Object.entries({
    float: 'f32',
    int: 'i32',
    uint: 'u32',
    lerp: 'mix',
    dFdx: 'dpdx',
    dFdy: 'dpdy',
    mat3: 'mat3x3f',
    mat4: 'mat4x4f',
  }),
);

function refuseUnknown(c: Checker, node: Node): never {
  const { tree } = c;
  const name = tree.name(node);
  const candidates: string[] = [];
  for (let local = node; local >= c.current.earliest; local--) {
    if (tree.kinds[local] >= Syntax.Var && tree.kinds[local] <= Syntax.Parameter) candidates.push(tree.name(local));
  }
  const globals = tree.declarations.slice(0, 1000).filter((global) => tree.kinds[global] !== Syntax.Assert);
  const foreign = FOREIGN_NAMES.get(name);
  const help = foreign
    ? `WGSL calls it '${foreign}'`
    : didYouMean(name, [
        ...candidates.slice(0, 500),
        ...globals.map((global) => tree.name(global)),
        ...predeclared().keys(),
      ]);
  return c.fail(node, 'unknown-name', `'${name}' is not declared`, { help });
}

export function templateArguments(c: Checker, node: Node, least: number, most = least): Node[] {
  const args = c.tree.list(c.tree.first[node]);
  if (args.length < least || args.length > most) {
    const count = least === most ? least || 'no' : `${least} or ${most}`;
    c.fail(node, 'invalid-type', `'${c.tree.name(node)}' takes ${count} template argument${most === 1 ? '' : 's'}`);
  }
  return args;
}

export function typeAt(c: Checker, node: Node): Type {
  if (c.roles[node] === Role.Generator) {
    c.fail(node, 'invalid-type', `${c.quote(node)} needs a template list here`, {
      help: `as in ${c.tree.name(node)}<f32>`,
    });
  }
  return c.roles[node] === Role.Type ? c.types[node] : refuseRole(c, node, 'a type');
}

/** The index in `names` of the enumerant at `node`. */
export function enumerantAt(c: Checker, node: Node, names: readonly string[], what: string): number {
  if (c.roles[node] !== Role.Enumerant) refuseRole(c, node, what);
  const index = names.indexOf(c.tree.name(node));
  if (index < 0)
    c.fail(node, 'wrong-kind', `${c.quote(node)} is not ${what}`, { help: `use ${alternatives(names.slice(0, 8))}` });
  return index;
}

export const addressSpaceAt = (c: Checker, node: Node): Space => enumerantAt(c, node, WGSL_SPACES, 'an address space');

const accessAt = (c: Checker, node: Node): Access =>
  Access.Read + enumerantAt(c, node, ACCESS_NAMES.slice(1), 'an access mode');

/** The access mode of a variable or pointer, given the template argument for it if there is one. */
export function accessIn(c: Checker, space: Space, node: Node | undefined): Access {
  if (node === undefined) return space <= Space.Workgroup ? Access.ReadWrite : Access.Read;
  const access = accessAt(c, node);
  if (space !== Space.Storage) c.fail(node, 'address-space', "only the 'storage' address space takes an access mode");
  if (access === Access.Write) c.fail(node, 'address-space', "a storage buffer is 'read' or 'read_write'");
  return access;
}

const NOT_SHAREABLE = Holds.Opaque | Holds.Bool | Holds.OverrideArray;

/** By `Space`, what its variables cannot hold. */
const BARRED = [
  Holds.Inconstructible,
  Holds.Inconstructible,
  Holds.Opaque | Holds.RuntimeArray,
  NOT_SHAREABLE | Holds.Inconstructible,
  NOT_SHAREABLE,
  NOT_SHAREABLE | Holds.Inconstructible | Holds.Array,
];

/** By bit of `Holds`. */
const PART_NAMES = [
  'bool',
  '',
  'atomic',
  'array',
  'runtime-sized array',
  'array that an override sizes',
  'pointer',
  'texture or sampler',
];

/** Refuses a type that has any of the parts, in a place that `what` names. */
export function refuseParts(
  c: Checker,
  node: Node,
  type: Type,
  parts: Holds,
  what: string,
  code: 'address-space' | 'invalid-type' = 'invalid-type',
): void {
  if (!c.table.holds(type, parts)) return;
  const part = PART_NAMES.findLast((_, bit) => c.table.holds(type, parts & (1 << bit)));
  c.fail(node, code, `${what} can hold no ${part}, so it cannot be '${c.table.spell(type)}'`);
}

export function checkStoreType(c: Checker, node: Node, type: Type, space: Space, access: Access, allowed = 0): void {
  const barred = (BARRED[space] | (access === Access.Read ? Holds.Atomic : 0)) & ~allowed;
  if (!c.table.holds(type, barred)) return;
  const mode = space === Space.Storage ? `${ACCESS_NAMES[access]} ` : '';
  refuseParts(c, node, type, barred, `${mode}${SPACE_NAMES[space]} memory`, 'address-space');
}

export function checkTypeLimits(c: Checker, node: Node, type: Type): Type {
  if (c.table.depthOf(type) > MAX_TYPE_DEPTH) c.fail(node, 'limit', `types nest more than ${MAX_TYPE_DEPTH} deep`);
  if (c.table.sizeOf(type) > MAX_TYPE_BYTES) c.fail(node, 'limit', `this type is over ${MAX_TYPE_BYTES} bytes`);
  return type;
}

function spelledType(c: Checker, node: Node, { meaning, type, texture }: Predeclared): Type {
  const { table } = c;
  switch (meaning) {
    case Meaning.Basic:
      if (c.tree.first[node] !== NONE) templateArguments(c, node, 0);
      if (scalarOf(type) === Type.F16) c.requireExtension(node, 'f16');
      return type;
    case Meaning.Shape:
      return (
        type |
        (isMatrix(type)
          ? scalarArgument(c, node, isFloat, 'f32 or f16')
          : scalarArgument(c, node, isScalar, 'a scalar'))
      );
    case Meaning.Atomic:
      return table.atomic(
        scalarArgument(c, node, (scalar) => scalar === Type.I32 || scalar === Type.U32, 'i32 or u32'),
      );
    case Meaning.Array:
      return arrayType(c, node);
    case Meaning.Pointer: {
      const [spaceNode, elementNode, accessNode] = templateArguments(c, node, 2, 3);
      const space = addressSpaceAt(c, spaceNode);
      const element = typeAt(c, elementNode);
      const access = accessIn(c, space, accessNode);
      checkStoreType(c, elementNode, element, space, access, space >= Space.Workgroup ? Holds.RuntimeArray : 0);
      return table.pointer(element, space, access);
    }
    case Meaning.Sampler:
      templateArguments(c, node, 0);
      return table.sampler(c.tree.name(node) !== 'sampler');
    case Meaning.Texture:
      return textureType(c, node, texture as TextureType);
    default:
      return c.fail(
        node,
        'unsupported',
        `'${c.tree.name(node)}' is part of the language feature 'buffer_view', which is not supported`,
      );
  }
}

function scalarArgument(c: Checker, node: Node, accepts: (scalar: Type) => boolean, wanted: string): Type {
  const [argument] = templateArguments(c, node, 1);
  const type = typeAt(c, argument);
  if (isScalar(type) && accepts(type)) return type;
  return c.fail(argument, 'invalid-type', `'${c.tree.name(node)}' takes ${wanted}, not '${c.typeName(argument)}'`);
}

function arrayType(c: Checker, node: Node): Type {
  const [elementNode, count] = templateArguments(c, node, 1, 2);
  const element = typeAt(c, elementNode);
  refuseParts(c, elementNode, element, Holds.Opaque | Holds.Unsized, 'an array element');
  if (count === undefined) return checkTypeLimits(c, node, c.table.array(element, 0));

  const what = "an array's length";
  requireInteger(c, count, what);
  requirePhase(c, count, Phase.Override, what);
  concretize(c, count);
  const length = c.values[count] as number;
  if (c.phases[count] === Phase.Const) {
    if (length < 1) c.fail(count, 'invalid-type', `${what} must be at least 1, not ${length}`);
    return checkTypeLimits(c, node, c.table.array(element, length));
  }
  if (length < 1) c.refuseValue(count, Phase.Override, 'invalid-type', `${what} must be at least 1, not ${length}`);
  // Two such arrays are one type only where both lengths just name the same override.
  const lengthNode = c.tree.kinds[count] === Syntax.Name ? c.tree.third[count] : count;
  return checkTypeLimits(c, node, c.table.array(element, 0, lengthNode));
}

function textureType(c: Checker, node: Node, texture: TextureType): Type {
  if (texture.flags & (TextureFlag.Depth | TextureFlag.External)) {
    templateArguments(c, node, 0);
    return c.table.texture(texture);
  }
  if (!(texture.flags & TextureFlag.Storage)) {
    const element = scalarArgument(c, node, (scalar) => scalar >= Type.I32 && scalar <= Type.F32, 'f32, i32 or u32');
    return c.table.texture({ ...texture, element });
  }
  const [formatNode, accessNode] = templateArguments(c, node, 2);
  const format = 1 + enumerantAt(c, formatNode, TEXEL_FORMAT_NAMES.slice(1), 'a texel format');
  const name = TEXEL_FORMAT_NAMES[format];
  const element = name.endsWith('uint') ? Type.U32 : name.endsWith('sint') ? Type.I32 : Type.F32;
  return c.table.texture({ ...texture, element, format, access: accessAt(c, accessNode) });
}
