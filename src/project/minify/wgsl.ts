// Minifies valid WGSL that other code may be joined to, so all that it declares at module scope stays.
import { stripWgsl } from '../../wgsl/strip';
import { localsOf, namesIn, shorten, type Token, Tokenizer } from './rename';

/** WGSL, "Predeclared Types and Type-Generators Summary" and "Predeclared enumerants", as far as a function can use them. */
const PREDECLARED =
  /^(read|write|read_write|function|private|workgroup|uniform|storage|immediate|bool|bitcast|array|atomic|ptr|sampler\w*|texture_\w+|[fiu]\d\d|(vec|mat|r|rg|rgb|rgba|bgra)\d\w*)$/;

/** The arguments of these are no names. */
const TAKES_WORDS = /^(builtin|interpolate|diagnostic)$/;

/** `outside` is the rest of the shader, as far as it is known. */
export function minifyWgslPiece(text: string, outside: string, isKept: (name: string) => boolean): string {
  const tokenizer = new Tokenizer();
  const spell = tokenizer.add(stripWgsl(text));
  const { tokens } = tokenizer;
  for (const [index, { text, depth }] of tokens.entries()) {
    if (tokens[index - 1]?.text !== '@' || !TAKES_WORDS.test(text)) continue;
    for (let at = index + 2; tokens[at].depth > depth; at++) tokens[at].isName = false;
  }
  const others = new Tokenizer();
  others.add(stripWgsl(outside));
  const outer = new Set(namesIn([...tokens, ...others.tokens].filter(({ depth }) => depth === 0)));
  for (const fn of functionsIn(tokens)) {
    // Parameters stay: hosts such as three.js's `wgslFn` pass arguments by name.
    const declares = (index: number) => {
      const isAfterSpace = fn[index - 1]?.text === '>' && fn[index - 4]?.text === 'var';
      return isAfterSpace || /^(let|var|const)$/.test(fn[index - 1]?.text ?? '');
    };
    const locals = localsOf(fn, declares, (name) => outer.has(name) || PREDECLARED.test(name));
    shorten(fn, new Set([...locals].filter((name) => !isKept(name))));
  }
  return spell();
}

function* functionsIn(tokens: Token[]): Generator<Token[]> {
  let start = -1;
  for (const [index, { text, depth }] of tokens.entries()) {
    if (text === 'fn') start = index;
    else if (text === '}' && depth === 0 && start >= 0) {
      yield tokens.slice(start, index + 1);
      start = -1;
    }
  }
}
