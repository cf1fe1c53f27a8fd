// One table for all that the reader looks up by a key of several integers.
import { TupleTable } from '../../../support/tuple-table';

/** The comments give the key, and then what is found under it. */
export const enum Topic {
  /** A struct's declaration and a name: the field. */
  Field,
  /** A struct and a name: the number of the member, plus one. */
  Member,
  /** A struct: the first field of its declaration. */
  Fields,
  /** A builtin and the type that it takes: the struct that it gives. */
  Result,
  /** A constant and a type: the converted constant. */
  Conversion,
  /** A group of filters, and the two names of a rule: its severity, plus one. */
  Filter,
  /** A switch and a constant: the selector. */
  Case,
  /** A function and a variable: the `Access`, plus one. */
  DeepAccess,
  /** A struct, function or result, and two words for a location or builtin: the declaration that has it. */
  Port,
  /** A group and a binding: a variable. */
  Binding,
  /** No key: a variable in the `immediate` address space. */
  Immediate,
  /** A name or a decimal ID: the override. */
  OverrideKey,
  /** A name that the host gives a value for: its place among those, plus one. */
  Given,
  /** A function, a texture and a sampler: 1. */
  Pair,
}

const table = new TupleTable();

export function resetMemo(): void {
  table.clear();
}

/** 0 if nothing is known. */
export function recall(topic: Topic, a: i32, b: i32 = 0, c: i32 = 0): i32 {
  const row = table.find(topic, a, b, c);
  return row === 0 ? 0 : table[row];
}

/** Gives the fact that it replaces. */
export function remember(fact: i32, topic: Topic, a: i32, b: i32 = 0, c: i32 = 0): i32 {
  const row = table.rowOf(topic, a, b, c);
  const earlier = table[row];
  table[row] = fact;
  return earlier;
}
