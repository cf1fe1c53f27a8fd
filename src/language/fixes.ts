// Turns what a diagnostic says into an edit.
import type { Diagnostic } from '../text/diagnostic';
import type { Fix } from './answers';
import { blank, codeOf, openerBefore, previousMark } from './text';

/** A diagnostic, in the text of its file. */
interface Fault extends Required<Omit<Diagnostic, 'severity' | 'code'>> {
  text: string;
  /** Where the shader starts in the text. */
  origin: number;
  /** The shader without its comments, at the text's offsets. */
  code: string;
  marked: string;
}

type Fixer = (fault: Fault) => Fix | undefined;

const replacing = (title: string, start: number, length: number, text: string): Fix => ({
  title,
  edit: { start, end: start + length, text },
});

const adding = (added: string, at: number): Fix => replacing(`Add '${added.trim()}'`, at, 0, added);

const changing = (old: string, start: number, meant: string): Fix =>
  replacing(`Change to '${meant}'`, start, old.length, meant);

/** What GLSL ES 3.00 has for the names of HLSL and of the version before it. */
const GLSL_NAMES: [RegExp, string][] = [
  [/^texture(?:2D|Cube)(Proj)?(Lod|Grad)?(?:EXT)?$/, 'texture$1$2'],
  [/^float([234])$/, 'vec$1'],
  [/^float([234])x\1$/, 'mat$1'],
  [/^lerp$/, 'mix'],
  [/^frac$/, 'fract'],
];

const foreignName: Fixer = ({ message, marked, span, code }) => {
  const [pattern, own = ''] = GLSL_NAMES.find(([pattern]) => pattern.test(marked)) ?? [];
  if (!pattern || !/^there is no function|is not a type$/.test(message)) return undefined;
  // GLSL ES 1.00 lacks only the lookups that need an extension or another stage.
  if (own.startsWith('texture') && !/#\s*version\s+(?!100)/.test(code)) return undefined;
  return /\bfn\s/.test(code) ? undefined : changing(marked, span.start, marked.replace(pattern, own));
};

const indexOfWord = (text: string, word: string): number =>
  [...text.matchAll(/\p{XID_Continue}+/gu)].findLast(([each]) => each === word)?.index ?? -1;

const misspelling: Fixer = ({ message, help, marked, span }) => {
  const meant = /(?:did you mean|WGSL calls it) '([^']+)'/.exec(help)?.[1];
  const quoted = Array.from(message.matchAll(/'([^']+)'|@(\w+)/g), ([, name, attribute]) => name ?? attribute);
  // The mark of a name in a macro's body is on the macro's use.
  const wrong =
    quoted.length === 0 ? /^\w+$/.exec(marked)?.[0] : quoted.findLast((name) => indexOfWord(marked, name) >= 0);
  return meant && wrong ? changing(wrong, span.start + indexOfWord(marked, wrong), meant) : undefined;
};

/** The end of the line of the last of these directives that lead a shader, or of the conditional that it is in. */
function endOfDirectives({ code, origin }: Fault, names: RegExp): number {
  const directive = /\s*#[ \t]*(\w*).*\r?\n/y;
  let [end, depth, isPending] = [origin, 0, false];
  directive.lastIndex = origin;
  for (let match = directive.exec(code); match; match = directive.exec(code)) {
    depth += +match[1].startsWith('if') - +(match[1] === 'endif');
    isPending ||= names.test(match[1]);
    if (isPending && depth === 0) [end, isPending] = [directive.lastIndex, false];
  }
  return end;
}

const missingLine: Fixer = (fault) => {
  const { help, text } = fault;
  const line = /^(?:start the shader with|add) '((?:enable|#extension|precision) [^']+)'/.exec(help)?.[1];
  if (!line) return undefined;
  const at = endOfDirectives(fault, line.startsWith('precision') ? /^(version|extension)$/ : /^version$/);
  return adding(line + (text.includes('\r\n') ? '\r\n' : '\n'), at + +(text[at] === '\ufeff'));
};

const unusedResult: Fixer = ({ help, span }) =>
  help.includes("write '_ =' before") ? replacing('Drop the result', span.start, 0, '_ = ') : undefined;

const wrongKeyword: Fixer = ({ help, marked, span, related: [declared], code }) => {
  if (help.includes("use 'const'")) return changing(marked, span.start, 'const');
  if (!help.includes("declared with 'var'") || !declared) return undefined;
  const { start, end } = declared.span;
  const at = previousMark(code, start) - 'let'.length + 1;
  // The declaration may be in another file, and a pointer cannot be a variable.
  const isOwn = marked.startsWith(code.slice(start, end)) && /^let\s+[^=]+=\s*[^\s&]/.test(code.slice(at));
  return isOwn ? replacing(`Declare '${code.slice(start, end)}' with 'var'`, at, 'let'.length, 'var') : undefined;
};

const missingFlat: Fixer = ({ message, help, marked, span, code }) => {
  if (help === 'add @interpolate(flat)')
    return replacing(
      'Add @interpolate(flat)',
      marked.startsWith('@') ? span.end + 1 : span.start,
      0,
      '@interpolate(flat) ',
    );
  const at = message.endsWith("unless it is 'flat'") ? code.slice(0, span.start).search(/\b(in|out)\s[\w\s,]*$/) : -1;
  return at < 0 ? undefined : adding('flat ', at);
};

/** Where an integer literal stands in the marked code, by the message. */
const INTEGER_OPERANDS: [RegExp, RegExp][] = [
  [/^expected float, but found int$/, /(?<=^-?)\d+$/],
  [/ does not apply to (float|vec\d|mat\w+) and int$/, /(?<=^[\w.]+(\([^()]*\))?\s*[-+*/<>=!]+\s*-?)\d+$/],
  [/ does not apply to int and (float|vec\d|mat\w+)$/, /(?<=^-?)\d+(?=\s*[-+*/<>=!]+\s*[\w.]+(\([^()]*\))?$)/],
];

/** GLSL ES converts no integer to a float, not even a literal. */
const integerLiteral: Fixer = ({ message, marked, span }) => {
  const match = INTEGER_OPERANDS.find(([pattern]) => pattern.test(message))?.[1].exec(marked);
  // A leading zero makes it octal.
  return match && !/^0./.test(match[0]) ? changing(match[0], span.start + match.index, `${match[0]}.0`) : undefined;
};

/** Whether the statement goes on to close the bracket that is open at a place. */
function isClosedLater(code: string, start: number): boolean {
  for (let at = start, depth = 1; at < code.length && !';{}'.includes(code[at]); at++) {
    depth += +'(['.includes(code[at]) - +')]'.includes(code[at]);
    if (depth === 0) return true;
  }
  return false;
}

/** The end of the last token before a place. A directive is no part of a statement. */
const endBefore = (code: string, start: number): number =>
  previousMark(code.slice(0, start).replace(/^[ \t]*#(?:.*\\\r?\n)*.*[\r\n]/gm, blank), start) + 1;

const missingComma: Fixer = ({ message, marked, span, code }) => {
  if (!message.startsWith("expected ',' or '}'")) return undefined;
  if (marked === ';') return changing(';', span.start, ',');
  return /^(@|\w+\s*:)/.test(code.slice(span.start)) ? adding(',', endBefore(code, span.start)) : undefined;
};

const missingSemicolon: Fixer = ({ message, marked, span, code }) =>
  message.startsWith("expected ';'") && !/^[)\]]/.test(marked) ? adding(';', endBefore(code, span.start)) : undefined;

/** A bracket that is closed further on lacks a comma, if anything. */
const missingBracket: Fixer = ({ message, marked, span, code }) => {
  const closer = /^expected (?:',' or )?'([)\]])'/.exec(message)?.[1];
  if (!closer) return undefined;
  const at = endBefore(code, span.start);
  const [, callee = ''] = /(@?\w+|>)\s*\($/.exec(code.slice(0, openerBefore(code, at) + 1).slice(-100)) ?? [];
  const endsAttribute = callee.startsWith('@') && /^(@|\w+\s*:)/.test(code.slice(span.start));
  if (endsAttribute || !isClosedLater(code, span.start)) return adding(closer, at);
  return /^(if|for|while|switch|return|)$/.test(callee) || !/^[\w.@]/.test(marked) ? undefined : adding(',', at);
};

const FIXERS = [
  foreignName,
  misspelling,
  missingLine,
  unusedResult,
  wrongKeyword,
  missingFlat,
  integerLiteral,
  missingComma,
  missingSemicolon,
  missingBracket,
];

/** `text` is that of the file that the diagnostic is in, and the shader starts at `origin` in it. */
export function fixesFor({ message, help = '', span, related = [] }: Diagnostic, text: string, origin = 0): Fix[] {
  const code = ' '.repeat(origin) + codeOf(text.slice(origin), false);
  const fault = { message, help, span, related, text, origin, code, marked: text.slice(span.start, span.end) };
  return FIXERS.flatMap((fixer) => fixer(fault) ?? []).slice(0, 1);
}
