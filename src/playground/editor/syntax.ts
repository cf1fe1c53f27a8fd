// Colours by the look of each token, which is all that these languages need.
import { StreamLanguage, type StreamParser, type StringStream, syntaxHighlighting } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { classHighlighter, highlightCode } from '@lezer/highlight';

type Rule = [pattern: RegExp, style: string | null];

const NUMBER: Rule = [/^(?:0x[\da-f]+|(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)[iufh]?/i, 'number'];
const WORD: Rule = [/^\w+/, null];
const TYPE: Rule = [
  /^(?:[iub]?(?:vec|mat)\d\w*|[iuf](?:16|32)|bool|u?int|float|void|array|atomic|ptr|texture_\w+|[iu]?sampler\w*)\b/,
  'typeName',
];

const words = (list: string): RegExp => new RegExp(`^(?:${list.trim().split(/\s+/).join('|')})\\b`);

const KEYWORDS = words(`alias attribute break buffer case const const_assert continue continuing default diagnostic
  discard do else enable flat fn for highp if in inout layout let loop lowp mediump out override precision requires
  return shared struct switch uniform var varying while`);

const SHADER: Rule[] = [
  [/^\/\/.*/, 'comment'],
  [/^[@#]\s*\w+/, 'meta'],
  [KEYWORDS, 'keyword'],
  [words('true false'), 'number'],
  TYPE,
  NUMBER,
  [/^\w+(?=\()/, 'labelName'],
  WORD,
];

const LISTING: Rule[] = [
  [/^;.*/, 'comment'],
  [/^"(?:[^"\\]|\\.)*"?/, 'string'],
  [/^(?:@[\w.]+|[\w.]+:$)/, 'meta'],
  [/^(?:%[\w.]+|[vs](?:\d+\b|\[\d+:\d+\]))/, null],
  [/^(?:s_\w+)/, 'typeName'],
  [/^(?:Op[A-Z]\w*|v_\w+)/, 'labelName'],
  [/^(?:(?:buffer|tbuffer|image|global|scratch|flat|ds)_\w+)/, 'keyword'],
  [words('fn if else loop continuing switch case default break continue return phi'), 'keyword'],
  TYPE,
  NUMBER,
  WORD,
];

function tokenBy(rules: Rule[], stream: StringStream): string | null {
  const rule = rules.find(([pattern]) => stream.match(pattern));
  if (!rule) stream.next();
  return rule?.[1] ?? null;
}

const shaderParser: StreamParser<{ inComment: boolean }> = {
  startState: () => ({ inComment: false }),
  token(stream, state) {
    if (!state.inComment && !stream.match('/*')) return tokenBy(SHADER, stream);
    state.inComment = !stream.match(/^.*?\*\//);
    if (state.inComment) stream.skipToEnd();
    return 'comment';
  },
  languageData: { commentTokens: { line: '//' } },
};

const SHADER_LANGUAGE = StreamLanguage.define(shaderParser);

const highlighted = (language: Extension): Extension => [language, syntaxHighlighting(classHighlighter)];

/** A shader's text in colours, for outside an editor. */
export function coloured(code: string): (Node | string)[] {
  const nodes: (Node | string)[] = [];
  const put = (textContent: string, className: string) =>
    nodes.push(Object.assign(document.createElement('span'), { textContent, className }));
  highlightCode(code, SHADER_LANGUAGE.parser.parse(code), classHighlighter, put, () => nodes.push('\n'));
  return nodes;
}

export const SYNTAXES = {
  /** WGSL and GLSL. */
  shader: highlighted(SHADER_LANGUAGE),
  /** IR, SPIR-V and assembly. */
  listing: highlighted(StreamLanguage.define({ token: (stream) => tokenBy(LISTING, stream) })),
};
