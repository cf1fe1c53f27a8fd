// The parts of TextMate grammars that the languages share.

export const NAME = String.raw`[\p{L}_][\p{L}\p{M}\p{N}_]*`;

export const anyOf = (words) => String.raw`\b(?:${[...new Set(words)].join('|')})\b`;

export const CONTROL_WORDS =
  'break case continue continuing default discard do else for if loop return switch while'.split(' ');

/** Scopes for the groups of a pattern, from the first. */
export const captures = (...scopes) => Object.fromEntries(scopes.map((name, i) => [i + 1, { name }]));

/** `rows` are scopes, each with a pattern. Where two match at one place, the earlier wins. */
export const rulesOf = (language, rows) =>
  rows.map(([scope, match]) =>
    Array.isArray(scope)
      ? { match, captures: captures(...scope.map((each) => `${each}.${language}`)) }
      : { match, name: `${scope}.${language}` },
  );

const HEXADECIMAL = String.raw`0[xX](?:\h+\.?\h*|\.\h+)(?:[pP][+-]?\d+)?`;
const DECIMAL = String.raw`(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?`;

/** They come last, after the words that a language knows. */
export const COMMON_ROWS = [
  ['constant.numeric', String.raw`(?<!\w)(?:${HEXADECIMAL}|${DECIMAL})[a-zA-Z]{0,3}(?!\w)`],
  ['entity.name.function', String.raw`${NAME}(?=\s*\()`],
  ['variable.other', NAME],
  ['keyword.operator', '[-+*/%&|^~!=<>?]'],
  ['punctuation.separator', '[.,:;]'],
];

export const INCLUDE_ROW = [
  ['keyword.control.directive', 'string.quoted.other'],
  String.raw`(#\s*include)\b\s*(<[\w./-]*>|"[^"\x60]*"|'[^'\x60]*'|[\w./@-]*)`,
];

/** A name after a dot is a member, whatever it spells. */
export const MEMBER_ROW = ['variable.other.property', String.raw`(?<=\.)${NAME}`];

/**
 * Comments, under the key `key` of a repository. In a literal they also end at its `quote`, and hold `inner`, so
 * that one cannot run on into the script.
 */
export function comments(language, key, { quote, inner = [] } = {}) {
  const orQuote = quote ? `|(?=${quote})` : '';
  const block = `${key}-block`;
  // WGSL's block comments nest.
  const nested = language === 'glsl' ? [] : [{ include: `#${block}` }];
  return {
    [key]: {
      patterns: [
        {
          name: `comment.line.double-slash.${language}`,
          begin: '//',
          end: `$${orQuote}${quote ? '|(?=\\\\n)' : ''}`,
          patterns: inner,
        },
        { include: `#${block}` },
      ],
    },
    [block]: {
      name: `comment.block.${language}`,
      begin: '/\\*',
      end: `\\*/${orQuote}`,
      patterns: [...nested, ...inner],
    },
  };
}

/** The literals' grammar includes `#code`. */
export const grammarOf = (language, rows) => ({
  scopeName: `source.${language}`,
  patterns: [{ include: '#comments' }, { include: '#code' }],
  repository: { ...comments(language, 'comments'), code: { patterns: rulesOf(language, rows) } },
});
