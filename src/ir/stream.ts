// Decodes the words and names in which a module leaves the core. assembly/shared/stream.ts gives the format.
import { Attribute } from '../../assembly/shared/attributes';
import { FORMAT_SHIFT, Header, MemberField, TypeField } from '../../assembly/shared/stream';
import { Kind } from '../../assembly/shared/types';
import { ATTRIBUTE_KEYS, type Attributes, NO_ATTRIBUTES } from './attributes';
import { Module } from './module';
import { type Member, type TableType, TypeTable } from './types';

export const SET_WORDS = Attribute.Count + 1;

interface Words {
  words: Int32Array;
  names: readonly string[];
}

export function decodeModule(stream: Words): Module {
  const { words } = stream;
  const { types, sets, strings } = decodeTables(stream);
  const nodesAt = Header.Size + words[Header.AttributeWords] + words[Header.TypeWords];
  return new Module(words.subarray(nodesAt), words[Header.NodeCount], types, sets, strings);
}

/** What the nodes of a stream index. */
export function decodeTables({ words, names }: Words) {
  const strings = [...names];
  const typesAt = Header.Size + words[Header.AttributeWords];
  const nodesAt = typesAt + words[Header.TypeWords];
  const sets: Readonly<Attributes>[] = [];
  for (let at = Header.Size; at < typesAt; at += SET_WORDS) sets.push(decodeAttributes(words, at));

  const types = new TypeTable();
  for (let at = typesAt; at < nodesAt; at += TypeField.Size) {
    const row = decodeRow(words, at, strings, sets);
    if (row.kind === Kind.Struct) at += row.members.length * MemberField.Size;
    types.add(row);
  }
  return { types, sets, strings };
}

function decodeAttributes(words: Int32Array, at: number): Readonly<Attributes> {
  if (words[at] === 0) return NO_ATTRIBUTES;
  const set: Record<string, number> = {};
  ATTRIBUTE_KEYS.forEach((key, attribute) => {
    if (words[at] & (1 << attribute)) set[key] = words[at + 1 + attribute] >>> 0;
  });
  return set;
}

function decodeRow(words: Int32Array, at: number, strings: string[], sets: Readonly<Attributes>[]): TableType {
  const kind: TableType['kind'] = words[at + TypeField.Kind];
  const element = words[at + TypeField.Element];
  const count = words[at + TypeField.Count];
  const layout = words[at + TypeField.Layout] >>> 0;
  const detail = words[at + TypeField.Detail] >>> 0;
  switch (kind) {
    case Kind.Array:
      return { kind, element, length: count >>> 0, stride: layout, lengthNode: detail };
    case Kind.Struct: {
      const members: Member[] = [];
      for (let member = at + TypeField.Size; members.length < count; member += MemberField.Size) {
        members.push({
          name: strings[words[member + MemberField.Name]],
          type: words[member + MemberField.Type],
          offset: words[member + MemberField.Offset] >>> 0,
          attributes: sets[words[member + MemberField.Attributes]],
        });
      }
      return { kind, name: strings[element], members, size: layout, align: detail };
    }
    case Kind.Pointer:
      return { kind, element, space: count, access: layout };
    case Kind.Atomic:
      return { kind, element };
    case Kind.Texture: {
      const flags = detail & ((1 << FORMAT_SHIFT) - 1);
      return { kind, element, dimension: count, flags, format: detail >> FORMAT_SHIFT, access: layout };
    }
    case Kind.Sampler:
      return { kind, comparison: count === 1 };
    case Kind.Carried:
      return { kind, element, opcode: count, marks: layout, bits: detail };
  }
}
