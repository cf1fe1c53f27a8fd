// WESL's linker for Rust lets one `@if` guard a block that is no scope, and the one for JavaScript does not. So each
// declaration or statement in such a block gets the block's condition as its own.
import { withoutComments } from '../kinds';
import { joined, sliced, standingFor, type Traced } from '../traced';
import { CONDITION } from './condition';

const GUARD_ON_BLOCK = new RegExp(`(?:${CONDITION}|@else)\\s*(?=\\{)`, 'g');
const CONDITIONAL = /@(if|elif|else)\b\s*/y;
const ATTRIBUTE = /@\w+\s*/y;
const SPACE = /\s*/y;
const STRUCT = /struct\b/y;
const HAS_BODY = /(?=\{|(?:fn|if|for|while|loop|continuing|switch|case|default)\b)/y;
const UP_TO_BODY = /[^{]*\{?/y;
const ELSE = /\s*else\b/y;

type Contents = 'declarations' | 'statements';

interface Edit {
  start: number;
  end: number;
  text: string;
}

class Scanner {
  readonly edits: Edit[] = [];
  hasBlock = false;
  private at = 0;

  constructor(
    private readonly code: string,
    private readonly contents: Contents,
  ) {}

  private take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.code);
    if (match) this.at = pattern.lastIndex;
    return match;
  }

  /** Moves past the first of the `ends` that stands outside all brackets, and gives the text up to there. */
  private takeThrough(ends: string): string {
    const start = this.at;
    for (let depth = 0; this.at < this.code.length; ) {
      const character = this.code[this.at++];
      depth += +'({'.includes(character) - +')}'.includes(character);
      if (depth <= 0 && ends.includes(character)) break;
    }
    return this.code.slice(start, this.at);
  }

  private takeArguments(): string {
    const text = this.code[this.at] === '(' ? this.takeThrough(')') : '';
    this.take(SPACE);
    return text;
  }

  /** Up to the end of the block or the module. `outer` has the conditions of the blocks around. */
  items(outer: string[], isNested: boolean): void {
    /** That no earlier arm of this chain holds. */
    let otherwise: string[] = [];
    while (this.take(SPACE) && this.at < this.code.length && (!isNested || this.code[this.at] !== '}')) {
      const start = this.at;
      const edit = { start, end: start, text: '' };
      this.edits.push(edit);
      let conditions = outer;
      for (let at = start; this.code[at] === '@'; at = this.at) {
        const word = this.take(CONDITIONAL)?.[1];
        if (!word && !this.take(ATTRIBUTE)) break;
        const own = word === 'else' ? [] : [this.takeArguments()];
        if (!word) continue;
        if (word === 'if') otherwise = [];
        conditions = [...outer, ...otherwise, ...own];
        otherwise.push(...own.map((condition) => `!${condition}`));
        this.edits.push({ start: at, end: this.at, text: '' });
      }
      if (this.code[this.at] === '{' && conditions !== outer) this.block(conditions);
      else {
        if (conditions.length > 0 && this.code[this.at] !== ';') edit.text = `@if(${conditions.join(' && ')}) `;
        this.item();
      }
    }
  }

  private item(): void {
    if (this.take(STRUCT)) this.takeThrough('}');
    else if (!this.take(HAS_BODY)) this.takeThrough(';');
    else if (this.contents === 'declarations') this.takeThrough('}');
    else
      do {
        this.take(UP_TO_BODY);
        this.items([], true);
        this.at++;
      } while (this.take(ELSE));
  }

  private block(conditions: string[]): void {
    this.hasBlock = true;
    this.edits.push({ start: this.at, end: ++this.at, text: '' });
    this.items(conditions, true);
    // The linker is to say that a block never ends.
    this.edits.push({ start: this.at, end: this.at + 1, text: this.code[this.at++] ? '' : '{' });
  }
}

/** The text with each guarded block as a plain one, if it has any. */
export function withoutGuardsOnBlocks(text: string): string | undefined {
  const code = withoutComments(text);
  const plain = code.replace(GUARD_ON_BLOCK, '');
  return plain === code ? undefined : plain;
}

export function withoutBlocks(module: Traced, contents: Contents): Traced {
  if (!/@(?:if|elif|else)\b[^;{}]*\{/.test(module.text)) return module;
  const scanner = new Scanner(withoutComments(module.text), contents);
  scanner.items([], false);
  if (!scanner.hasBlock) return module;
  let at = 0;
  const parts = scanner.edits.flatMap(({ start, end, text }) => {
    const before = sliced(module, at, start);
    at = Math.min(end, module.text.length);
    return [before, standingFor(text, module.placeAt(Math.min(start, at)))];
  });
  return joined([...parts, sliced(module, at)]);
}
