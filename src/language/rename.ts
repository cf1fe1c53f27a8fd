// Finds what a new name has to replace, and makes sure that every name then means what it did.
import type { Draft } from '../project/model';
import { replaced, type Traced } from '../project/traced';
import { type Location, RenameError } from './answers';
import type { Places } from './places';
import { type Index, listAt, type Named, type Use } from './symbols';

export const keyOf = ({ file, start }: Pick<Location, 'file' | 'start'>): string => `${start} ${file}`;

export const usesNamed = ({ uses, code }: Index, name: string): Use[] =>
  uses.filter(({ start, end }) => end - start === name.length && code.startsWith(name, start));

/**
 * The words that have to change together with these. A function goes with its overloads. A word in a macro, or in a
 * file that is included twice, may stand for several symbols, and takes them all along.
 */
export function wordsToRename(index: Index, places: Places, name: string, starts: Set<string>): Location[] {
  const alike = usesNamed(index, name);
  const locations = new Map(alike.map((use) => [use, places.locateWord(use)]));
  const bySymbol = new Map<Named, Use[]>();
  const byWord = new Map<string, Use[]>();
  for (const [use, location] of locations) {
    listAt(bySymbol, use.symbol).push(use);
    if (location) listAt(byWord, keyOf(location)).push(use);
  }
  const words = new Map<string, Location>();
  const symbols = new Set([...starts].flatMap((key) => byWord.get(key) ?? []).map(({ symbol }) => symbol));
  for (const symbol of symbols) {
    if (symbol.isBuiltin) throw new RenameError(`'${name}' is part of the language`);
    if (symbol.fixed) throw new RenameError(`'${name}' cannot be renamed: ${symbol.fixed}`);
    for (const overload of symbol.overloads ?? []) symbols.add(overload);
    for (const use of bySymbol.get(symbol) ?? []) {
      const location = locations.get(use);
      if (!location) throw new RenameError(`'${name}' cannot be renamed: code outside the project's files names it`);
      words.set(keyOf(location), location);
      for (const other of byWord.get(keyOf(location)) ?? []) symbols.add(other.symbol);
    }
  }
  if ([...symbols].some(({ kind }) => kind === 'member') && hasStrayMember(index.code, name, alike))
    throw new RenameError(`'${name}' cannot be renamed: it also follows a dot where the type is not known`);
  return [...words.values()];
}

/** Such a word might be the member, and would be left behind. */
function hasStrayMember(code: string, name: string, uses: Use[]): boolean {
  const ends = new Set(uses.map(({ end }) => end));
  const members = code.matchAll(new RegExp(`\\.\\s*${name}(?!\\p{XID_Continue})`, 'gu'));
  return [...members].some(({ index, 0: text }) => !ends.has(index + text.length));
}

/** The shader as it would be with a new name at those places. */
export function renamedDraft(draft: Draft, name: string, newName: string, starts: Set<string>): Draft {
  const rename = (text: Traced) =>
    replaced(text, new RegExp(name, 'g'), ({ index }) => {
      const { file, offset } = text.placeAt(index);
      return starts.has(keyOf({ file: file.name, start: offset })) ? newName : undefined;
    });
  const { modules } = draft;
  return {
    ...draft,
    text: rename(draft.text),
    modules: modules && {
      main: modules.main,
      holderOf(path, from) {
        const holder = modules.holderOf(path, from);
        return holder && { ...holder, text: rename(holder.text) };
      },
    },
  };
}

/** For each use in turn, a number for its symbol. A new name that hides another, or is hidden, changes these. */
function meaningsIn({ uses }: Index): string {
  const numbers = new Map<Named, number>();
  const numberOf = (symbol: Named) => numbers.get(symbol) ?? numbers.set(symbol, numbers.size).size - 1;
  return uses.map(({ symbol }) => (symbol.isBuiltin ? symbol.name : numberOf(symbol))).join();
}

export const meansTheSame = (before: Index, after: Index): boolean =>
  after.errors <= before.errors && meaningsIn(before) === meaningsIn(after);
