// Stands in for oxc-parser in an extension's bundles, which have to run on any machine and in a browser. oxc-parser is
// native code, and Babel's parser can give the same tree.
import { type ParserPlugin, parse } from '@babel/parser';

const DIALECTS: Record<string, ParserPlugin[]> = { ts: ['typescript'], tsx: ['typescript', 'jsx'], jsx: ['jsx'] };

export function parseSync(_name: string, source: string, { lang }: { lang: string }) {
  try {
    const { program, comments } = parse(source, {
      sourceType: 'unambiguous',
      plugins: [['estree', { classFeatures: true }], 'decorators-legacy', ...DIALECTS[lang]],
      errorRecovery: true,
      attachComment: false,
      createParenthesizedExpressions: true,
    });
    return { program, comments: comments ?? [] };
  } catch {
    return { program: { type: 'Program', start: 0, end: 0, body: [] }, comments: [] };
  }
}
