// What a GLSL piece declares at its top level, found from its tokens with every arm of every conditional in place.
import { directiveOf, type Line } from '../../glsl/lines';
import { type Token, Tokenizer } from './rename';

export interface Item {
  tokens: Token[];
  /** Of a function's definition or prototype. */
  functionName?: string;
  /** The directives that stand inside it. */
  directives: string[];
}

export interface Outline {
  items: Item[];
  /** For each line, its code with the tokens as they are by then. */
  spellings: (() => string)[];
}

/** Gives nothing if a conditional cuts across brackets or declarations, since the text then has no one structure. */
export function outlineOf(lines: readonly Line[]): Outline | undefined {
  const tokenizer = new Tokenizer();
  const { tokens } = tokenizer;
  const outline: Outline = { items: [], spellings: [] };
  let item: Item = { tokens: [], directives: [] };
  /** For each open conditional, the brackets around it and the item that it stands in. */
  const open: { depth: number; within?: Item }[] = [];
  for (const line of lines) {
    const within = item.tokens.length > 0 ? item : undefined;
    if (line.code[0] === '#') {
      const [name] = directiveOf(line);
      const last = open.at(-1);
      if (/^(el|endif)/.test(name) && (last?.depth !== tokenizer.depth || last.within !== within)) return undefined;
      if (name.startsWith('if')) open.push({ depth: tokenizer.depth, within });
      else if (name === 'endif') open.pop();
      tokenizer.conditionals = open.length;
      within?.directives.push(name);
      outline.spellings.push(() => line.code);
      continue;
    }
    const first = tokens.length;
    outline.spellings.push(tokenizer.add(line.code));
    for (const token of tokens.slice(first)) {
      item.tokens.push(token);
      if (token.depth > 0 || !';}'.includes(token.text)) continue;
      item.functionName = functionNameOf(item.tokens);
      if (token.text === '}' && item.functionName === undefined) continue;
      outline.items.push(item);
      item = { tokens: [], directives: [] };
    }
  }
  return item.tokens.length === 0 ? outline : undefined;
}

/** A function is some words, its parameters, and then a body or a semicolon. */
function functionNameOf(tokens: Token[]): string | undefined {
  const outer = tokens.filter(({ depth }) => depth === 0);
  const shape = outer.map(({ text, isName }) => (isName ? 'n' : text)).join('');
  return /^n+(\[\])?n\(\)(\{\}|;)$/.test(shape)
    ? outer[outer.findIndex(({ text }) => text === '(') - 1].text
    : undefined;
}

/** The indices of the names that are being declared: each after a type, or after a comma in such a declaration. */
export function declarationsIn(tokens: readonly Token[], isType: (name: string) => boolean): Set<number> {
  const found = new Set<number>();
  /** The depth of the declaration that is being read. */
  let listDepth = -1;
  for (const [index, { text, isName, depth }] of tokens.entries()) {
    const before = tokens[index - 1];
    if (depth < listDepth || text === ';' || text === '{') listDepth = -1;
    if (!isName || !before || tokens[index + 1]?.isName || tokens[index + 1]?.text === '(') continue;
    const followsType = before.isName && isType(before.text);
    if (followsType) listDepth = depth;
    if (!isType(text) && (followsType || (before.text === ',' && depth === listDepth))) found.add(index);
  }
  return found;
}
