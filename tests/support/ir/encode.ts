// A module as the words and names that the core loads.
import { FORMAT_SHIFT, Header } from '../../../assembly/shared/stream';
import { Kind } from '../../../assembly/shared/types';
import { ATTRIBUTE_KEYS, type Attributes, NO_ATTRIBUTES } from '../../../src/ir/attributes';
import type { Module } from '../../../src/ir/module';
import { SET_WORDS } from '../../../src/ir/stream';
import type { TableType } from '../../../src/ir/types';

export function encodeModule(module: Module): { words: Int32Array; names: string[] } {
  const names = [...module.strings];
  const sets = [...module.attributeSets];
  const types: number[] = [];
  const stringOf = (name: string): number => names.push(name) - 1;
  for (const row of module.types.rows) {
    if (row.kind !== Kind.Struct) {
      types.push(row.kind, ...fieldsOf(row));
      continue;
    }
    types.push(row.kind, stringOf(row.name), row.members.length, row.size, row.align);
    for (const { name, type, offset, attributes } of row.members) {
      types.push(stringOf(name), type, offset, attributes === NO_ATTRIBUTES ? 0 : sets.push(attributes) - 1);
    }
  }
  const typesAt = Header.Size + sets.length * SET_WORDS;
  const words = new Int32Array(typesAt + types.length + module.words.length);
  words[Header.AttributeWords] = sets.length * SET_WORDS;
  words[Header.TypeWords] = types.length;
  words[Header.NodeCount] = module.nodeCount;
  sets.forEach((set, index) => {
    const at = Header.Size + index * SET_WORDS;
    for (const key in set) {
      const value = set[key as keyof Attributes];
      if (value === undefined) continue;
      const attribute = ATTRIBUTE_KEYS.indexOf(key as keyof Attributes);
      words[at] |= 1 << attribute;
      words[at + 1 + attribute] = value;
    }
  });
  words.set(types, typesAt);
  words.set(module.words, typesAt + types.length);
  return { words, names };
}

function fieldsOf(row: Exclude<TableType, { kind: Kind.Struct }>): [number, number, number, number] {
  switch (row.kind) {
    case Kind.Array:
      return [row.element, row.length, row.stride, row.lengthNode];
    case Kind.Pointer:
      return [row.element, row.space, row.access, 0];
    case Kind.Atomic:
      return [row.element, 0, 0, 0];
    case Kind.Texture:
      return [row.element, row.dimension, row.access, row.flags | (row.format << FORMAT_SHIFT)];
    case Kind.Sampler:
      return [0, Number(row.comparison), 0, 0];
  }
}
