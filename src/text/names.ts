// Chooses the names in an `Output`: the source's where they are wanted and free, and otherwise the shortest.
import type { Identifier, Output, Scope } from './output';
import type { WriteOptions } from './write-options';

const LETTERS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';
const LETTERS_AND_DIGITS = `${LETTERS}0123456789`;

export interface NamingRules {
  /** Whether the language lets a declaration have this name. */
  isLegal(name: string): boolean;
  /** Names that survive in compact text. */
  keep: ReadonlySet<string>;
  /** These get their hints in compact text too, and before any other that wants the same. */
  lookedUp?: readonly Identifier[];
}

/** The names that `keepNames` lists, and the source's names in `out` that its patterns match. */
export function namesToKeep(out: Output, keepNames: WriteOptions['keepNames'] = []): Set<string> {
  const keep = new Set(keepNames.filter((name) => typeof name === 'string'));
  for (const pattern of keepNames.filter((name) => typeof name !== 'string')) {
    // Unlike `test`, `search` starts afresh each time, whatever the pattern's flags.
    for (const { hint } of new Set(out.mentioned)) if (hint && hint.search(pattern) >= 0) keep.add(hint);
  }
  return keep;
}

/** `a` to `Z`, then `aa`, `ba` and so on. */
function shortName(index: number): string {
  let name = LETTERS[index % LETTERS.length];
  for (let rest = Math.floor(index / LETTERS.length); rest > 0; rest = Math.floor(rest / LETTERS_AND_DIGITS.length)) {
    name += LETTERS_AND_DIGITS[--rest % LETTERS_AND_DIGITS.length];
  }
  return name;
}

const byMentions = (identifiers: readonly Identifier[]): Identifier[] =>
  identifiers.toSorted((a, b) => b.mentions - a.mentions);

/** Who has a name, and whom they hide. */
interface Holder {
  identifier: Identifier;
  hidden: Holder | undefined;
}

export class Namer {
  private readonly holders = new Map<string, Holder | undefined>();
  private readonly lookedUp: Set<Identifier>;
  /** No short name is one of these, so none takes or hides a name that stays. */
  private readonly reserved: Set<string>;
  private readonly shortNames: string[] = [];
  private shortNamesTried = 0;
  /** For each stem, the last suffix that it got in the current function. */
  private readonly suffixes = new Map<string, number>();
  /** Where the search for a name of several letters goes on in the current function. */
  private longNameCursor = 0;

  constructor(
    private readonly out: Output,
    private readonly rules: NamingRules,
  ) {
    const { keep, lookedUp = [] } = rules;
    this.lookedUp = new Set(lookedUp);
    this.reserved = new Set([...keep, ...lookedUp.map(({ hint }) => hint)]);
  }

  /** Names one struct's members. In order of declaration, so that all structs look alike to a compressor. */
  nameMembers(members: readonly Identifier[]): void {
    const taken = new Set<string>();
    const isFree = (name: string): boolean => !taken.has(name);
    this.suffixes.clear();
    for (const member of members) {
      if (!this.wantsHint(member)) continue;
      member.name = this.nameLike(member.hint || 'member', isFree);
      taken.add(member.name);
    }
    const rest = members.filter(({ name }) => !name);
    const ranked = rest.length > LETTERS.length ? byMentions(rest) : rest;
    const rare = new Set(ranked.slice(LETTERS.length));
    let [common, other] = [0, LETTERS.length];
    for (const member of rest) member.name = this.shortName(rare.has(member) ? other++ : common++);
  }

  /** Those that have a name already keep it. */
  nameGlobals(globals: readonly Identifier[]): void {
    const isFree = (name: string): boolean => !this.holders.has(name) && !this.out.predeclared.has(name);
    this.suffixes.clear();
    for (const global of globals) if (global.name) this.give(global, global.name);
    for (const global of [...globals.filter((each) => this.lookedUp.has(each)), ...globals]) {
      if (!global.name && this.wantsHint(global)) this.give(global, this.nameLike(global.hint || 'value', isFree));
    }
    let index = 0;
    for (const global of byMentions(globals)) {
      while (!global.name) {
        // From `Z` down, since locals go from `a` up.
        const name = this.shortName(index < LETTERS.length ? LETTERS.length - 1 - index : index);
        if (isFree(name)) this.give(global, name);
        index++;
      }
    }
  }

  /** A local may hide any identifier of an outer scope that is not mentioned again while the local is in scope. */
  nameLocals(): void {
    const { mentioned, locals, compact, predeclared } = this.out;
    const following = new Int32Array(mentioned.length);
    for (let at = mentioned.length - 1; at >= 0; at--) {
      following[at] = mentioned[at].nextMention;
      mentioned[at].nextMention = at;
    }
    let at = 0;
    let scope: Scope;
    let mayHideLocals = false;
    let functionEnd = -1;
    const isFree = (name: string): boolean => {
      const holder = this.holderAt(name, at)?.identifier;
      if (!holder) return !predeclared.has(name);
      if (!holder.mayBeHidden) return false;
      return holder.scope !== scope && holder.nextMention >= scope.end && (mayHideLocals || !holder.scope);
    };
    for (const local of locals) {
      if (local.replacement) continue;
      for (; at < local.hidesFrom; at++) mentioned[at].nextMention = following[at];
      scope = local.scope as Scope;
      // In a continuing part, Tint takes a name for the body's declaration of it, though a nearer one hides that.
      mayHideLocals = compact && !scope.isWithinSealed;
      if (at > functionEnd) {
        functionEnd = outermost(scope).end;
        this.suffixes.clear();
        this.longNameCursor = LETTERS.length;
      }
      const mayHideBuiltin = this.lookedUp.has(local) && predeclared.has(local.hint) && !this.isSpelledIn(local);
      if (mayHideBuiltin) this.give(local, local.hint);
      else this.give(local, this.wantsHint(local) ? this.nameLike(local.hint, isFree) : this.firstShortName(isFree));
    }
  }

  /** Whether the text has a local's hint, as one of the language's own words, where the local is in scope. */
  private isSpelledIn({ hint, start, scope }: Identifier): boolean {
    const { pieces, mentionPieces } = this.out;
    return pieces.slice(mentionPieces[start - 1], mentionPieces[(scope as Scope).end]).includes(hint);
  }

  private wantsHint(identifier: Identifier): boolean {
    return !this.out.compact || this.lookedUp.has(identifier) || this.rules.keep.has(identifier.hint);
  }

  private give(identifier: Identifier, name: string): void {
    identifier.name = name;
    this.holders.set(name, { identifier, hidden: this.holderAt(name, identifier.start) });
  }

  private holderAt(name: string, position: number): Holder | undefined {
    let holder = this.holders.get(name);
    while (holder?.identifier.scope && holder.identifier.scope.end < position) holder = holder.hidden;
    return holder;
  }

  /** The hint itself, or else `hint_1`, `hint_2` and so on. Without a hint, `v1`, `v2`. */
  private nameLike(hint: string, isFree: (name: string) => boolean): string {
    if (hint && this.rules.isLegal(hint) && isFree(hint)) return hint;
    const stem = hint && this.rules.isLegal(`${hint}_1`) ? `${hint}_` : 'v';
    let suffix = this.suffixes.get(stem) ?? 0;
    do suffix++;
    while (!isFree(stem + suffix));
    this.suffixes.set(stem, suffix);
    return stem + suffix;
  }

  private firstShortName(isFree: (name: string) => boolean): string {
    for (let i = 0; i < LETTERS.length; i++) if (isFree(this.shortName(i))) return this.shortName(i);
    while (!isFree(this.shortName(this.longNameCursor))) this.longNameCursor++;
    return this.shortName(this.longNameCursor);
  }

  private shortName(index: number): string {
    while (this.shortNames.length <= index) {
      const name = shortName(this.shortNamesTried++);
      if (this.rules.isLegal(name) && !this.reserved.has(name)) this.shortNames.push(name);
    }
    return this.shortNames[index];
  }
}

function outermost(scope: Scope): Scope {
  return scope.parent ? outermost(scope.parent) : scope;
}
