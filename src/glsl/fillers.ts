// The kinds of argument that GLSL's messages have besides the usual ones.

import { Mark } from '../../assembly/shared/glsl-reading';
import { columnsOf, isMatrix, isVector, Kind, lanesOf, scalarOf, TextureFlag, Type } from '../../assembly/shared/types';
import type { Core } from '../core/binding';
import type { Filler } from '../diagnostics/messages';
import { decodeTables } from '../ir/stream';
import type { TypeTable } from '../ir/types';
import type { CheckOptions } from '../text/source-options';

const SIZED = ['float16', 'int8', 'uint8', 'int16', 'uint16', 'int64', 'uint64'];
const SCALARS = ['void', 'bool', 'int', 'uint', 'float', ...SIZED.map((name) => `${name}_t`), 'double'];
const PREFIXES = ['', 'b', 'i', 'u', '', ...SIZED.map((name) => name.replace(/\B\D+/, '')), 'd'];
const DIMENSIONS = ['1D', '2D', '3D', 'Cube', 'Buffer'];
/** The first tokens, which have no spelling of their own. */
const UNSPELLED = ['the end', 'a stray character'];

export function nameOfType(core: Core, types: TypeTable, type: Type): string {
  const info = types.get(type);
  switch (info.kind) {
    case Kind.Array:
      return nameOfType(core, types, info.element).replace(/\[|$/, `[${info.length || ''}]$&`);
    case Kind.Struct:
      return info.name;
    case Kind.Carried:
      return core.spelling(core.call('nameOfCarriedType', type));
    case Kind.Sampler:
      return info.comparison ? 'samplerShadow' : 'sampler';
    case Kind.Texture: {
      const part = (flag: TextureFlag, text: string) => (info.flags & flag ? text : '');
      if (info.flags & TextureFlag.Attachment)
        return `${PREFIXES[info.element]}subpassInput${part(TextureFlag.Multisampled, 'MS')}`;
      const noun = part(TextureFlag.Combined, 'sampler') || part(TextureFlag.Storage, 'image') || 'texture';
      const traits = part(TextureFlag.Multisampled, 'MS') + part(TextureFlag.Arrayed, 'Array');
      return PREFIXES[info.element] + noun + DIMENSIONS[info.dimension] + traits + part(TextureFlag.Depth, 'Shadow');
    }
  }
  if (isVector(type)) return `${PREFIXES[scalarOf(type)]}vec${lanesOf(type)}`;
  if (!isMatrix(type)) return SCALARS[type];
  return `${PREFIXES[scalarOf(type)]}mat${columnsOf(type)}${columnsOf(type) === lanesOf(type) ? '' : `x${lanesOf(type)}`}`;
}

/** A list is its length, and then its items. */
const listOf = <Item>(next: () => number, item: (next: () => number) => Item): Item[] =>
  Array.from({ length: next() }, () => item(next));

export function fillersFor(core: Core, { overrides }: CheckOptions): Record<string, Filler> {
  let table: TypeTable | undefined;
  const type = (next: () => number) => {
    table ??= decodeTables(core.tables()).types;
    return nameOfType(core, table, next());
  };
  const types = (next: () => number) => listOf(next, type).join(', ');
  return {
    type,
    types,
    ints: (next) => listOf(next, next).join(),
    token(next) {
      const name = next() & Mark.NameMask;
      return UNSPELLED[name] ?? `'${core.spelling(name)}'`;
    },
    /** A name, and a list of lists of types. */
    overloads(next) {
      const name = core.spelling(next());
      return listOf(next, () => `there is ${name}(${types(next)})`).join('\n');
    },
    /** A scalar type, and the bits of a value. */
    value(next) {
      const [scalar, bits] = [next(), next()];
      return scalar === Type.F32
        ? new Float32Array(Int32Array.of(bits).buffer)[0]
        : scalar === Type.U32
          ? bits >>> 0
          : bits;
    },
    /** What `overrides` has for a key. */
    given: (next) => Number(overrides?.[core.spelling(next())]),
  };
}
