// Shortens names in text that cannot be compiled, since it is only a part of a shader. It works on tokens, and renames
// every use of a name alike, so it holds under any setting of the macros.

export interface Token {
  text: string;
  /** It names a variable, a function or a type, and so no member or attribute. */
  isName: boolean;
  /** How many brackets of any kind are open before it. A closing bracket counts as outside its pair. */
  depth: number;
  /** How many conditionals are. */
  conditionals: number;
}

const NUMBER = /\.?\d(?:[eEpP][+-]\d|[\w.])*/;
const WORD = /[_\p{XID_Start}]\p{XID_Continue}*/u;
const TOKEN = new RegExp(`${NUMBER.source}|(${WORD.source})|\\S`, 'gu');

/** Splits text that has no comments, a line at a time. */
export class Tokenizer {
  readonly tokens: Token[] = [];
  depth = 0;
  conditionals = 0;

  /** Gives a function that spells the line with the tokens as they are by then. */
  add(code: string): () => string {
    const { tokens } = this;
    const first = tokens.length;
    for (const [text, word] of code.matchAll(TOKEN)) {
      if (')]}'.includes(text)) this.depth--;
      const isName = word !== undefined && !/^[.@]$/.test(tokens.at(-1)?.text ?? '');
      tokens.push({ text, isName, depth: this.depth, conditionals: this.conditionals });
      if ('([{'.includes(text)) this.depth++;
    }
    return () => {
      let next = first;
      return code.replace(TOKEN, () => tokens[next++].text);
    };
  }
}

export const namesIn = (tokens: readonly Token[]): string[] =>
  tokens.flatMap(({ text, isName }) => (isName ? text : []));

/** They are all in lower case, since a host's macro may well be called `N`. WGSL has types such as `f16`. */
function* shortNames(): Generator<string, never> {
  for (let round = -1; ; round++)
    for (const letter of round < 8 ? 'abcdefghijklmnopqrstuvwxyz' : 'abcdeghjklmnopqrstvwxyz')
      yield round < 0 ? letter : letter + round;
}

/** Gives the commonest of the names the shortest. No new name is among `taken`, or among those that stay. */
export function shorten(tokens: readonly Token[], names: ReadonlySet<string>, ...taken: ReadonlySet<string>[]): void {
  const uses = new Map<string, Token[]>();
  const staying = new Set<string>();
  for (const token of tokens) {
    if (!token.isName) continue;
    if (!names.has(token.text)) staying.add(token.text);
    else if (!uses.get(token.text)?.push(token)) uses.set(token.text, [token]);
  }
  const fresh = shortNames();
  for (const each of [...uses.values()].sort((a, b) => b.length - a.length)) {
    let name = fresh.next().value;
    while (staying.has(name) || taken.some((words) => words.has(name))) name = fresh.next().value;
    for (const token of each) token.text = name;
  }
}

/**
 * The names that mean nothing in a function but its own parameters and variables. `declares` says whether the name at
 * an index is being declared, and `isOuter` whether a name has a meaning outside the function too.
 */
export function localsOf(
  tokens: readonly Token[],
  declares: (index: number) => boolean,
  isOuter: (name: string) => boolean,
): Set<string> {
  const body = tokens.findIndex(({ text }) => text === '{');
  const [seen, locals] = [new Set<string>(), new Set<string>()];
  /** Whether the declaration hides the outer meaning from all the uses that follow it, under any macros. */
  const hidesOuter = (index: number): boolean => {
    const { text, depth, conditionals } = tokens[index];
    if (depth > 1 || conditionals > tokens[0].conditionals) return false;
    let start = index;
    while (start > 0 && !';{}'.includes(tokens[start - 1].text)) start--;
    // In GLSL it may be all the body of a branch or a loop, with no braces.
    if (index > body && tokens.slice(start, index).some((token) => /^(else|do|\))$/.test(token.text))) return false;
    // The name comes into scope after its initialiser, or for a parameter with the body.
    for (let at = index + 1; index < body ? at < body : tokens[at] && tokens[at].text !== ';'; at++)
      if (tokens[at].isName && tokens[at].text === text) return false;
    return true;
  };
  for (const [index, { text, isName }] of tokens.entries()) {
    if (!isName) continue;
    if (tokens[index + 1]?.text === '(') locals.delete(text);
    else if (!seen.has(text) && declares(index) && (!isOuter(text) || hidesOuter(index))) locals.add(text);
    seen.add(text);
  }
  return locals;
}
