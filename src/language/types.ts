// What an editor says of a type in either language: its members, their layout, and the values of constants.
import { isFloat, isScalar, isVector, Kind, lanesOf, scalarOf, Type, vectorOf } from '../../assembly/shared/types';
import type { Core } from '../core/binding';
import type { Member, StructType, TypeTable } from '../ir/types';
import { wordsFrom } from './core';
import { builtin, type Named } from './symbols';

const MOST_SCALARS = 16;

export class Types {
  /** By the name in the table, which no two structs share unless one is the other laid out. */
  private readonly structs = new Map<string, Named>();

  /** `alphabets` has the letters of swizzles. */
  constructor(
    readonly table: TypeTable,
    readonly spell: (type: Type) => string,
    private readonly declare: (name: string, type: string) => string,
    private readonly alphabets: string[],
  ) {}

  setStruct(type: Type, symbol: Named): void {
    this.structs.set((this.table.get(type) as StructType).name, symbol);
  }

  /** The struct that a type is, points to, or is an array of. */
  structIn(type: Type): Named | undefined {
    const info = this.table.get(type);
    if (info.kind === Kind.Array || info.kind === Kind.Pointer) return this.structIn(info.element);
    return info.kind === Kind.Struct ? this.structs.get(info.name) : undefined;
  }

  /** What a type offers after a dot. Of a vector's swizzles: the usual ones, and those that go on from `typed`. */
  membersOf(type: Type, typed = ''): Named[] {
    const info = this.table.get(type);
    if (info.kind === Kind.Pointer) return this.membersOf(info.element, typed);
    if (info.kind === Kind.Struct) {
      const predeclared = ({ name, type }: Member) => this.typed(builtin(name, 'member'), type);
      return this.structs.get(info.name)?.members ?? info.members.filter(({ name }) => name).map(predeclared);
    }
    if (!isVector(type)) return [];
    const swizzles = this.alphabets.flatMap((alphabet) => {
      const letters = [...alphabet.slice(0, lanesOf(type))];
      return [...letters, ...letters.map((_, i) => alphabet.slice(0, i + 1)), ...letters.map((each) => typed + each)];
    });
    return [...new Set([typed, ...swizzles])].flatMap((name) => this.memberOf(type, name) ?? []);
  }

  memberOf(type: Type, name: string): Named | undefined {
    const info = this.table.get(type);
    if (info.kind === Kind.Pointer) return this.memberOf(info.element, name);
    if (info.kind === Kind.Struct) return this.membersOf(type).find((member) => member.name === name);
    const spells = (alphabet: string) => [...name].every((letter) => alphabet.slice(0, lanesOf(type)).includes(letter));
    if (!isVector(type) || !name || name.length > 4 || !this.alphabets.some(spells)) return undefined;
    return this.typed(builtin(name, 'swizzle'), vectorOf(scalarOf(type), name.length));
  }

  private typed(symbol: Named, type: Type): Named {
    return { ...symbol, type: this.spell(type), declaration: this.declare(symbol.name, this.spell(type)) };
  }

  /** Tells a struct and its members where they lie in a buffer. */
  noteLayout(type: Type, struct: Named): void {
    const { members, size, align } = this.table.get(type) as StructType;
    let padding = 0;
    let isOpen = false;
    for (const [i, member] of members.entries()) {
      const info = this.table.get(member.type);
      isOpen = info.kind === Kind.Array && info.length === 0;
      const bytes = this.sizeOf(member);
      const gap = isOpen ? 0 : Math.max(0, (members[i + 1]?.offset ?? size) - member.offset - bytes);
      const facts = [
        `Offset ${member.offset}`,
        !isOpen && `size ${bytes}`,
        info.kind === Kind.Array && `stride ${info.stride}`,
        gap > 0 && `then ${gap} bytes of padding`,
      ];
      const symbol = struct.members?.find(({ name }) => name === member.name);
      if (symbol) symbol.notes = [`${facts.filter(Boolean).join(', ')}.`];
      padding += gap;
    }
    const wasted = padding > 0 ? `, with ${padding} bytes of padding` : '';
    struct.notes = [`Size ${isOpen ? 'at least ' : ''}${size}, alignment ${align}${wasted}.`];
  }

  private sizeOf({ type, attributes: { matrixStride, rowMajor } }: Member): number {
    if (!matrixStride || this.table.get(type).kind !== Kind.Basic) return this.table.sizeOf(type);
    return matrixStride * (rowMajor ? lanesOf(type) : this.table.countOf(type));
  }

  /** A constant, as a constructor would spell it. A long one is cut short. */
  valueOf(core: Core, type: Type, constant: number): string | undefined {
    const words = wordsFrom(core, 'scalarsOf', constant, MOST_SCALARS);
    let at = 0;
    const spellValue = (type: Type): string => {
      if (isScalar(type)) return spellScalar(words[at++], words[at++], words[at++]);
      const parts: string[] = [];
      const count = this.table.countOf(type);
      while (parts.length < count && at < words.length)
        parts.push(spellValue(this.table.elementOf(type, parts.length)));
      const name = this.spell(type);
      return `${name.includes('abstract') ? name.split('<')[0] : name}(${parts.join(', ')}${parts.length < count ? ', …' : ''})`;
    };
    return words.length > 0 ? spellValue(type) : undefined;
  }
}

function spellScalar(type: Type, low: number, high: number): string {
  const { buffer } = Int32Array.of(low, high);
  if (type === Type.Bool) return `${low !== 0}`;
  if (!isFloat(type)) {
    const bits = type === Type.I32 ? 32 : type === Type.I16 ? 16 : type === Type.I8 ? 8 : 64;
    const [value] = new BigUint64Array(buffer);
    return `${type === Type.U64 ? value : BigInt.asIntN(bits, value)}`;
  }
  const isWide = type === Type.F64 || type === Type.AbstractFloat;
  const [value] = isWide ? new Float64Array(buffer) : new Float32Array(buffer);
  let digits = isWide ? 17 : 1;
  while (digits < 9 && Math.fround(Number(value.toPrecision(digits))) !== value) digits++;
  return `${Number(value.toPrecision(digits))}`.replace(/^-?\d+$/, '$&.0');
}
