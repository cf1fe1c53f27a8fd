// What may follow `#include`.
import { dirname, relative, sep } from 'node:path';
import { type CompletionItem, CompletionItemKind, Range, type TextDocumentPositionParams } from 'vscode-languageserver';
import { languageOfFile } from '../project/kinds';
import { SHADER_GLOB } from './protocol';
import type { Session } from './session';

const DIRECTIVE = /^\s*#\s*include(?:\s*["']([^"']*)|\s+([^\s"'<]*))$/;

/** The workspace's other shaders in the same language. Nothing unless the cursor is in such a path. */
export async function includePaths(
  { documents, workspace }: Session,
  { textDocument, position }: TextDocumentPositionParams,
): Promise<CompletionItem[] | undefined> {
  const path = documents.pathOf(textDocument.uri);
  const before = documents.open.get(path)?.getText(Range.create({ ...position, character: 0 }, position));
  const [, quoted, bare] = DIRECTIVE.exec(before ?? '') ?? [];
  const typed = quoted ?? bare;
  if (typed === undefined) return undefined;
  const range = Range.create({ ...position, character: position.character - typed.length }, position);
  const language = languageOfFile(path);
  const others = (await workspace.filesMatching(SHADER_GLOB)).filter(
    (other) => other !== path && (!language || languageOfFile(other) === language),
  );
  return others.map((other) => {
    const way = relative(dirname(path), other).replaceAll(sep, '/');
    const label = way.startsWith('../') ? way : `./${way}`;
    return { label, kind: CompletionItemKind.File, textEdit: { range, newText: label } };
  });
}
