// Keeps the client's diagnostics up to date: those of the open documents, and of the files that they bring in.
import { resolve } from 'node:path';
import { type Connection, type Diagnostic, DiagnosticSeverity } from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { FileDiagnostic, InFile } from '../text/frame';
import { type Documents, rangeIn } from './documents';
import type { Root } from './root';
import type { Workspace } from './workspace';

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
};

/** After a pass that took longer than this many milliseconds, the next one first lets in the edits that have queued up. */
const QUICK = 20;

export const pathOfDiagnostic = ({ file }: InFile, root: Root): string => resolve(file?.name ?? root.path);

export function diagnosticOf(
  found: FileDiagnostic,
  document: TextDocument,
  root: Root,
  documents: Documents,
): Diagnostic {
  const { severity, code, message, help, span, related = [] } = found;
  const relatedInformation = related.flatMap((each) =>
    documents
      .locationsOf([{ ...each.span, file: pathOfDiagnostic(each, root) }])
      .map((location) => ({ location, message: each.message })),
  );
  return {
    range: rangeIn(document, span),
    severity: SEVERITIES[severity],
    source: 'sinter',
    code,
    message: help ? `${message}\n${help}` : message,
    ...(relatedInformation.length > 0 && { relatedInformation }),
  };
}

export class Publisher {
  /** By URI, what was last sent. */
  private readonly sent = new Map<string, string>();
  private isRunning = false;
  private lastDuration = 0;

  constructor(
    private readonly connection: Connection,
    private readonly workspace: Workspace,
    private readonly afterSending: (roots: Set<Root>) => void,
  ) {}

  /** A pass that an edit overtakes sends nothing, and is made again. */
  async update(): Promise<void> {
    if (this.isRunning) return;
    this.isRunning = true;
    try {
      for (let epoch = -1; epoch !== this.workspace.epoch; ) {
        if (this.lastDuration > QUICK) await new Promise((resume) => setTimeout(resume));
        epoch = this.workspace.epoch;
        const start = performance.now();
        const roots = new Set<Root>();
        for (const path of [...this.workspace.documents.open.keys()])
          for (const root of await this.workspace.rootsOf(path)) roots.add(root);
        this.lastDuration = performance.now() - start;
        if (epoch !== this.workspace.epoch) continue;
        this.send(roots);
        this.afterSending(roots);
      }
    } catch (error) {
      this.connection.console.error(`${(error as Error).stack}`);
    } finally {
      this.isRunning = false;
    }
  }

  private send(roots: Set<Root>): void {
    const { documents } = this.workspace;
    this.workspace.keepOnly(roots);
    // Shaders that share a file say the same of it.
    const byUri = new Map([...documents.open.values()].map(({ uri }) => [uri, new Map<string, Diagnostic>()]));
    for (const root of roots) {
      for (const found of root.diagnostics) {
        const own = documents.at(pathOfDiagnostic(found, root));
        const document = own ?? documents.at(root.path);
        if (!document) continue;
        const placed = own ? found : withoutPlace(found);
        const all = byUri.get(document.uri) ?? new Map();
        all.set(`${placed.span.start} ${placed.message}`, diagnosticOf(placed, document, root, documents));
        byUri.set(document.uri, all);
      }
    }
    const versions = new Map([...documents.open.values()].map(({ uri, version }) => [uri, version]));
    for (const uri of new Set([...byUri.keys(), ...this.sent.keys()])) {
      const params = { uri, version: versions.get(uri), diagnostics: [...(byUri.get(uri)?.values() ?? [])] };
      const json = JSON.stringify(params);
      if (json !== this.sent.get(uri)) void this.connection.sendDiagnostics(params);
      if (byUri.has(uri)) this.sent.set(uri, json);
      else this.sent.delete(uri);
    }
  }
}

/** For a text that no editor can open, such as a package's module or a preprocessor's output. */
const withoutPlace = (found: FileDiagnostic): FileDiagnostic => ({
  ...found,
  message: `${found.file?.name}:${found.span.line}: ${found.message}`,
  span: { start: 0, end: 0, line: 1, column: 1 },
});
