// GLSL's types in the IR's table: their names, and what they contain.

import { MAX_TYPE_BYTES, MAX_TYPE_DEPTH } from '../../../../assembly/shared/limits';
import {
  Access,
  columnsOf,
  Dimension,
  isInteger,
  isMatrix,
  isVector,
  Kind,
  lanesOf,
  matrixOf,
  scalarOf,
  TexelFormat,
  TextureFlag,
  Type,
  vectorOf,
} from '../../../../assembly/shared/types';
import { type Member, type TextureType, TypeTable } from '../../../ir/types';
import type { Checker } from './checker';
import type { Placed } from './layout';

/** What a type is or contains. How deeply structs and arrays of arrays nest in it is counted above these bits. */
export const enum Holds {
  Nothing = 0,
  Bool = 1 << 0,
  Integer = 1 << 1,
  Handle = 1 << 2,
  Array = 1 << 3,
  Struct = 1 << 4,
  Unsized = 1 << 5,
  Void = 1 << 6,
  /** What can be neither assigned nor compared. */
  NoValue = Handle | Unsized | Void,
  OneLevel = 1 << 7,
}

const SCALARS = ['void', 'bool', 'int', 'uint', 'float'];
const PREFIXES = ['', 'b', 'i', 'u', ''];
const DIMENSIONS = ['1D', '2D', '3D', 'Cube'];

const basicTypes = new Map<string, Type>(SCALARS.map((name, type) => [name, type]));

/** Undefined for a handle's name. */
export function basicTypeNamed(name: string): Type | undefined {
  let type = basicTypes.get(name);
  if (type !== undefined) return type;
  const [, prefix, shape, first, second = first] = /^([biu]?)(vec|mat)(\d)(?:x(\d))?$/.exec(name) ?? [];
  if (!shape) return undefined;
  type = shape === 'vec' ? vectorOf(PREFIXES.lastIndexOf(prefix), +first) : matrixOf(Type.F32, +first, +second);
  basicTypes.set(name, type);
  return type;
}

export class Types {
  readonly table = new TypeTable();
  /** By struct, layout and matrix order. */
  readonly placedStructs = new Map<number, Placed>();
  private readonly contents: number[] = [];
  /** For a type that is laid out for a block, the type that the source named. */
  private readonly originals: Type[] = [];
  private readonly structNames = new Set<string>();
  private readonly memberIndices: Map<string, number>[] = [];

  constructor(private readonly c: Checker) {}

  named(name: string): Type {
    return basicTypeNamed(name) ?? this.handleNamed(name);
  }

  nameOf(type: Type): string {
    const info = this.table.get(type);
    switch (info.kind) {
      case Kind.Array:
        return this.nameOf(info.element).replace(/\[|$/, `[${info.length || ''}]$&`);
      case Kind.Struct:
        return info.name;
      case Kind.Sampler:
        return info.comparison ? 'samplerShadow' : 'sampler';
      case Kind.Texture: {
        const part = (flag: TextureFlag, text: string) => (info.flags & flag ? text : '');
        const noun = part(TextureFlag.Combined, 'sampler') || part(TextureFlag.Storage, 'image') || 'texture';
        const traits = part(TextureFlag.Multisampled, 'MS') + part(TextureFlag.Arrayed, 'Array');
        return PREFIXES[info.element] + noun + DIMENSIONS[info.dimension] + traits + part(TextureFlag.Depth, 'Shadow');
      }
    }
    if (isVector(type)) return `${PREFIXES[scalarOf(type)]}vec${lanesOf(type)}`;
    if (!isMatrix(type)) return SCALARS[type];
    return `mat${columnsOf(type)}${columnsOf(type) === lanesOf(type) ? '' : `x${lanesOf(type)}`}`;
  }

  holds(type: Type, what: Holds): boolean {
    return (this.contentsOf(type) & what) !== 0;
  }

  depthOf(type: Type): number {
    return Math.floor(this.contentsOf(type) / Holds.OneLevel);
  }

  kindOf(type: Type): Kind {
    return this.table.get(type).kind;
  }

  isArray(type: Type): boolean {
    return this.kindOf(type) === Kind.Array;
  }

  /** What an array's innermost elements are, or any other type itself. */
  baseOf(type: Type): Type {
    return this.isArray(type) ? this.baseOf(this.table.elementOf(type)) : type;
  }

  textureOf(type: Type): TextureType | undefined {
    const info = this.table.get(type);
    return info.kind === Kind.Texture ? info : undefined;
  }

  membersOf(type: Type): readonly Member[] {
    const info = this.table.get(type);
    return info.kind === Kind.Struct ? info.members : [];
  }

  /** -1 if there is no such member. */
  memberIndex(type: Type, name: string): number {
    this.memberIndices[type] ??= new Map(this.membersOf(type).map((member, index) => [member.name, index]));
    return this.memberIndices[type].get(name) ?? -1;
  }

  /** An element's or member's type as the source knows it, whatever its layout. */
  elementOf(type: Type, index = 0): Type {
    const element = this.table.elementOf(type, index);
    return element < Type.FirstInTable ? element : (this.originals[element] ?? element);
  }

  setOriginal(laidOut: Type, original: Type): Type {
    this.originals[laidOut] = original;
    return laidOut;
  }

  /** A length of 0 is one that is not known. */
  array(element: Type, length: number): Type {
    return this.withinLimits(this.table.array(element, length));
  }

  struct(name: string, members: readonly Omit<Member, 'offset'>[]): Type {
    return this.withinLimits(this.table.struct(this.uniqueName(name), members));
  }

  /** Structs of one name in different scopes get different names. */
  uniqueName(name: string): string {
    let unique = name;
    for (let count = this.structNames.size; this.structNames.has(unique); count++) unique = `${name}${count}`;
    this.structNames.add(unique);
    return unique;
  }

  withinLimits(type: Type): Type {
    if (this.depthOf(type) > MAX_TYPE_DEPTH) this.c.fail('limit', `types nest more than ${MAX_TYPE_DEPTH} deep`);
    if (this.table.sizeOf(type) > MAX_TYPE_BYTES) this.c.fail('limit', `this type is over ${MAX_TYPE_BYTES} bytes`);
    return type;
  }

  private contentsOf(type: Type): number {
    if (type < Type.FirstInTable) {
      if (type === Type.Void) return Holds.Void;
      return scalarOf(type) === Type.Bool ? Holds.Bool : isInteger(type) ? Holds.Integer : Holds.Nothing;
    }
    const row = type - Type.FirstInTable;
    this.contents[row] ??= this.survey(type);
    return this.contents[row];
  }

  private survey(type: Type): number {
    const info = this.table.get(type);
    if (info.kind === Kind.Array) {
      const contents = this.contentsOf(info.element) | Holds.Array | (info.length ? 0 : Holds.Unsized);
      return this.isArray(info.element) ? contents + Holds.OneLevel : contents;
    }
    if (info.kind !== Kind.Struct) return Holds.Handle;
    let bits = Holds.Struct;
    let depth = 0;
    for (const member of info.members) {
      bits |= this.contentsOf(member.type) % Holds.OneLevel;
      depth = Math.max(depth, this.depthOf(member.type));
    }
    return bits + (depth + 1) * Holds.OneLevel;
  }

  private handleNamed(name: string): Type {
    const [, prefix, noun, dimension] = /^([iu]?)(sampler|texture|image)(\dD|Cube)?/.exec(name) ?? [];
    if (!dimension) return this.table.sampler(name.endsWith('Shadow'));
    const flagIf = (text: string, flag: TextureFlag) => (name.includes(text) ? flag : 0);
    return this.table.texture({
      element: PREFIXES.lastIndexOf(prefix),
      dimension: Dimension.D1 + DIMENSIONS.indexOf(dimension),
      flags:
        flagIf('sampler', TextureFlag.Combined) |
        flagIf('image', TextureFlag.Storage) |
        flagIf('Array', TextureFlag.Arrayed) |
        flagIf('MS', TextureFlag.Multisampled) |
        flagIf('Shadow', TextureFlag.Depth),
      format: TexelFormat.None,
      access: noun === 'image' ? Access.ReadWrite : Access.Read,
    });
  }
}
