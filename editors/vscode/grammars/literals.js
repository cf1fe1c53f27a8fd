// Shaders in scripts: docs/projects.md says which strings are. A grammar cannot follow constants, so it knows only those
// that are marked where they stand.
import { captures, comments } from './rules.js';

const LANGUAGES = ['wgsl', 'glsl'];
const QUOTES = { template: '`', single: "'", double: '"' };

const SCRIPTS = ['source.js', 'source.js.jsx', 'source.ts', 'source.tsx'];
const PAGES = ['text.html.basic', 'text.html.derivative', 'text.html.vue', 'source.vue', 'source.svelte'];

export const HOSTS = [...SCRIPTS, ...PAGES];
export const EMBEDDED = Object.fromEntries(LANGUAGES.map((language) => [`meta.embedded.block.${language}`, language]));

const ESCAPE = { name: 'constant.character.escape.js', match: String.raw`\\.` };
const SUBSTITUTION = { include: 'source.ts#template-substitution-element' };
const innerOf = (kind) => (kind === 'template' ? [ESCAPE, SUBSTITUTION] : [ESCAPE]);

/** A string that holds a shader, and starts where `after` matches. */
function shaderString(language, kind, after = '') {
  const quote = QUOTES[kind];
  const punctuation = (end) => ({ 0: { name: `string.${kind}.js punctuation.definition.string.${end}.js` } });
  return {
    begin: after + quote,
    // Only a template goes on in the next line.
    end: kind === 'template' ? quote : String.raw`${quote}|(?<!\\|\\\n)$`,
    beginCaptures: punctuation('begin'),
    endCaptures: punctuation('end'),
    contentName: `meta.embedded.block.${language}`,
    patterns: [...innerOf(kind), { include: `#${language}-${kind}` }, { include: `source.${language}#code` }],
  };
}

/** The rule for a mark, which lasts to the end of the string after it. */
const marked = (language, begin, ...scopes) => ({
  begin,
  beginCaptures: captures(...scopes),
  end: String.raw`(?<=[\x60'"])|(?=[^\s\x60'"])`,
  patterns: Object.keys(QUOTES).map((kind) => shaderString(language, kind)),
});

const TAG = 'entity.name.function.tagged-template.js';

function marksOf(language) {
  const word = String.raw`\s*(?i:(?:language=)?${language})\s*`;
  return [
    marked(language, String.raw`(?<![\w$])(${language})(?=\s*\x60)`, TAG),
    marked(language, String.raw`(/\*\*?${word}\*/)(?:\s*([\w$.]+)(?=\x60))?`, 'comment.block.js', TAG),
    marked(language, `(//${word}$)`, 'comment.line.double-slash.js'),
  ];
}

const CALL = 'meta.shader-module.js';
const repository = Object.assign(
  {},
  ...LANGUAGES.flatMap((language) =>
    Object.entries(QUOTES).map(([kind, quote]) =>
      comments(language, `${language}-${kind}`, { quote, inner: innerOf(kind) }),
    ),
  ),
);

const inCodeOf = (scope) => `L:${scope} -comment -string -meta.embedded.block.wgsl -meta.embedded.block.glsl`;

export const INJECTIONS = [
  {
    scopeName: 'sinter.literals',
    injectionSelector: SCRIPTS.map(inCodeOf).join(', '),
    patterns: LANGUAGES.flatMap(marksOf),
    repository,
  },
  {
    scopeName: 'sinter.shader-module',
    // The script's rule for the callee has to end first, and it ends only before a parenthesis.
    injectionSelector: SCRIPTS.map((scope) => `${inCodeOf(scope)} -meta.function-call`).join(', '),
    patterns: [
      {
        name: CALL,
        begin: String.raw`(?<=\bcreateShaderModule)\(`,
        end: String.raw`\)`,
        patterns: [{ include: 'source.ts#expression' }],
      },
    ],
  },
  {
    scopeName: 'sinter.shader-module-code',
    injectionSelector: inCodeOf(CALL),
    patterns: Object.keys(QUOTES).map((kind) => shaderString('wgsl', kind, String.raw`(?<=\bcode:|\bcode: )`)),
    repository,
  },
];
