// The client's documents, by the paths under which the project model knows them.
import { resolve } from 'node:path';
import type { Range as LineRange, Location as UriLocation } from 'vscode-languageserver';
import { TextDocument, type TextDocumentContentChangeEvent } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import type { Location, Range } from '../language';
import { Files, isFile } from '../project/files';

export const rangeIn = (document: TextDocument, { start, end }: Range): LineRange => ({
  start: document.positionAt(start),
  end: document.positionAt(end),
});

/** Gives the lines that the changes touch, as they were and as they are. */
export function applyChanges(
  document: TextDocument,
  changes: TextDocumentContentChangeEvent[],
  version: number,
): string {
  const lines = (first: number, last: number) =>
    document.getText({ start: { line: first, character: 0 }, end: { line: last + 1, character: 0 } });
  let touched = '';
  for (const change of changes) {
    const [first, last] =
      'range' in change ? [change.range.start.line, change.range.end.line] : [0, document.lineCount];
    const count = document.lineCount;
    touched += lines(first, last);
    TextDocument.update(document, [change], version);
    touched += lines(first, last + document.lineCount - count);
  }
  TextDocument.update(document, [], version);
  return touched;
}

export class Documents {
  readonly open = new Map<string, TextDocument>();
  /** The workspace's. */
  folders: URI[] = [];

  /** A document from elsewhere, such as an old revision or an unsaved buffer, must not stand in for a file. */
  pathOf = (address: string): string => {
    const uri = URI.parse(address);
    const isOwn = uri.scheme === 'file' || this.folders.some(({ scheme }) => scheme === uri.scheme);
    if (isOwn) return resolve(uri.scheme === 'file' ? uri.fsPath : uri.path);
    return resolve('/', encodeURIComponent(`${uri.scheme}:${uri.authority}?${uri.query}`), `./${uri.path}`);
  };

  uriOf(path: string): string {
    const [folder] = this.folders;
    const closed = () => (!folder || folder.scheme === 'file' ? URI.file(path) : folder.with({ path }));
    return this.open.get(path)?.uri ?? closed().toString();
  }

  /** Reads the editor's text of a file where there is one. */
  newFiles(): Files {
    return new Files((path) => this.open.get(path)?.getText());
  }

  /** Nothing for a file that only a package or a preprocessor has. */
  at(path: string): TextDocument | undefined {
    if (this.open.has(path) || !isFile(path)) return this.open.get(path);
    try {
      return TextDocument.create(this.uriOf(path), '', 0, new Files().text(path).text);
    } catch {
      return undefined;
    }
  }

  locationsOf(locations: Location[]): UriLocation[] {
    const documents = new Map(
      [...new Set(locations.map(({ file }) => file))].map((file) => [file, this.at(resolve(file))]),
    );
    return locations.flatMap((location) => {
      const document = documents.get(location.file);
      return document ? { uri: document.uri, range: rangeIn(document, location) } : [];
    });
  }
}
