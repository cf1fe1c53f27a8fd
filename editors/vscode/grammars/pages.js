// Shaders in a page's `<script>` elements, such as those of type `x-shader/x-vertex` and `text/wgsl`.
import { captures, comments } from './rules.js';

/** What the element's `type` holds. Where both match, the first wins. */
const TYPES = { wgsl: 'wgsl', glsl: 'glsl|shader|vertex|fragment' };
const END_TAG = '</(?i:script)';
const [OPENER, TAG, CLOSER] = [
  'punctuation.definition.tag.begin.html',
  'entity.name.tag.html',
  'punctuation.definition.tag.end.html',
];

const element = ([language, types]) => ({
  begin: String.raw`(?i)(<)(script)(?=\s(?:[^>]*\s)?type\s*=\s*["']?[\w/-]*(?:${types}))`,
  beginCaptures: captures(OPENER, TAG),
  end: String.raw`(?i)(</)(script)\s*(>)`,
  endCaptures: captures(OPENER, TAG, CLOSER),
  patterns: [
    {
      begin: String.raw`\G`,
      end: '(>)',
      endCaptures: captures(CLOSER),
      patterns: [{ include: 'text.html.basic#attribute' }],
    },
    {
      name: `meta.embedded.block.${language}`,
      begin: `(?!${END_TAG})`,
      end: `(?=${END_TAG})`,
      patterns: [{ include: `#${language}` }, { include: `source.${language}#code` }],
    },
  ],
});

export const PAGE_INJECTION = {
  scopeName: 'sinter.script-elements',
  injectionSelector: 'L:text.html -comment -string -meta.embedded',
  patterns: Object.entries(TYPES).map(element),
  repository: Object.assign(
    {},
    ...Object.keys(TYPES).map((language) => comments(language, language, { quote: END_TAG })),
  ),
};
