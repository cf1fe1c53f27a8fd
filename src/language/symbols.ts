// What a reader has learnt of a shader's names, in either language. A position is an offset into `Index.text`, which has
// the includes and the prelude in it.
import type { Traced } from '../project/traced';
import type { Range, Signature, SymbolKind } from './answers';

/** Something that a name stands for. */
export interface Named {
  name: string;
  kind: SymbolKind;
  /** How the language would declare it, with its type and its value. */
  declaration: string;
  type?: string;
  notes?: string[];
  /** Where its name is declared, and all of the declaration. A builtin has neither. */
  at?: Range;
  extent?: Range;
  /** It is declared outside all functions, and is no member. */
  isGlobal?: boolean;
  isBuiltin?: boolean;
  isReadOnly?: boolean;
  /** Of an entry point. */
  stage?: string;
  members?: Named[];
  /** The struct that its type is, or holds. */
  struct?: Named;
  signatures?(): Signature[];
  /** The functions of its name, itself among them. */
  overloads?: Named[];
  /** Why it cannot be renamed. */
  fixed?: string;
}

/** A word that stands for a symbol. In a macro, one word may have a use for each of several. */
export interface Use extends Range {
  symbol: Named;
  /** Of a call of a builtin: the type that it gives. */
  result?: string;
}

/** The range in which a name means a symbol. */
export interface Binding extends Range {
  name: string;
  symbol: Named;
}

export interface Index {
  text: Traced;
  /** The text with spaces for its comments. */
  code: string;
  /** In the order of the text. */
  uses: Use[];
  /** Where two hold, the later one hides the earlier. */
  bindings: Binding[];
  /** The declarations that do not state their type. */
  inferred: Named[];
  errors: number;
  /** What a name can be anywhere, keywords included. */
  builtins(): ReadonlyMap<string, Named>;
  /** What may follow the dot at a position. `typed` is the start of that. */
  membersAfter(dot: number, typed: string): Named[];
  /** What may stand at a position, if the language has only certain words there. */
  choicesAt(position: number, visible: () => Named[]): Named[] | undefined;
  isReserved(name: string): boolean;
}

export const builtin = (name: string, kind: SymbolKind, rest?: Partial<Named>): Named => ({
  name,
  kind,
  declaration: name,
  isBuiltin: true,
  ...rest,
});

export function signatureOf(before: string, parameters: string[], after = ''): Signature {
  let end = before.length - 1;
  return {
    label: `${before}(${parameters.join(', ')})${after}`,
    parameters: parameters.map(({ length }) => {
      end += length + 2;
      return { start: end - length, end };
    }),
  };
}

/** The list under a key, which is made if there is none. */
export function listAt<Key, Item>(lists: Map<Key, Item[]>, key: Key): Item[] {
  if (!lists.has(key)) lists.set(key, []);
  return lists.get(key) as Item[];
}

export const byStart = (a: Range, b: Range): number => a.start - b.start;

export const holds = ({ start, end }: Range, offset: number): boolean => start <= offset && offset <= end;

/** The symbols that have a name at a position, the nearest first. */
export function visibleAt({ bindings }: Index, position: number): Named[] {
  const visible = new Map<string, Named>();
  for (const { name, symbol } of bindings.filter((binding) => holds(binding, position)).reverse())
    if (!visible.has(name)) visible.set(name, name === symbol.name ? symbol : { ...symbol, name });
  return [...visible.values()];
}
