// The language server, wherever it runs: see docs/editors.md.
import { extname } from 'node:path';
import {
  CodeActionKind,
  type Connection,
  type InitializeResult,
  type Position,
  TextDocumentSyncKind,
} from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import { languageOfFile } from '../project/kinds';
import { trust } from '../project/packages';
import { serveActions } from './actions';
import { Costs } from './cost/costs';
import { formOf } from './cost/forms';
import { Queue } from './cost/queue';
import { Publisher } from './diagnostics';
import { applyChanges } from './documents';
import type { Host } from './host';
import { LEGEND } from './kinds';
import { serveNavigation } from './navigation';
import { FORM_REQUEST, type FormParams, SHOW_COMMAND } from './protocol';
import { serveReading, typeHintsOf } from './reading';
import type { Root } from './root';
import { Session } from './session';
import { withSettings } from './settings';
import { Watcher } from './watcher';

const CAPABILITIES: InitializeResult['capabilities'] = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  hoverProvider: true,
  completionProvider: { triggerCharacters: ['.', '@', '#', ':'] },
  signatureHelpProvider: { triggerCharacters: ['(', ','] },
  definitionProvider: true,
  typeDefinitionProvider: true,
  referencesProvider: true,
  documentHighlightProvider: true,
  renameProvider: { prepareProvider: true },
  documentSymbolProvider: true,
  workspaceSymbolProvider: true,
  semanticTokensProvider: { legend: LEGEND, full: true },
  inlayHintProvider: true,
  codeLensProvider: {},
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix, CodeActionKind.Source] },
  workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
};

/** Starts to listen on the connection. */
export function serve(connection: Connection, host: Host): void {
  const session = new Session(connection, host);
  trust.runsCode = false;
  serveChanges(session);
  serveReading(session);
  serveNavigation(session);
  serveActions(session);
  serveCosts(session);
  connection.listen();
}

function serveChanges(session: Session): void {
  const { connection, host, documents, workspace } = session;
  const watcher = new Watcher(session);
  const publisher = new Publisher(connection, workspace, (roots) => {
    watcher.follow(roots);
    if (host.fetchFiles) fetchMissing(roots);
  });
  const log = (error: Error) => connection.console.error(error.message);
  const fetch = (uris?: string[]) => host.fetchFiles?.(documents.pathOf, uris).catch(log);
  const configure = (given: unknown) => {
    session.settings = withSettings(session.settings, given, (message) => connection.console.warn(message));
  };
  /** The client asks again by itself only for a document that has been edited. */
  const refresh = () => {
    const { inlayHint, codeLens, semanticTokens } = session.capabilities.workspace ?? {};
    if (inlayHint?.refreshSupport) connection.languages.inlayHint.refresh().catch(log);
    if (codeLens?.refreshSupport) connection.sendRequest('workspace/codeLens/refresh').catch(log);
    if (semanticTokens?.refreshSupport) connection.sendRequest('workspace/semanticTokens/refresh').catch(log);
  };
  const startAfresh = (fetching?: Promise<void>) => {
    workspace.forget(fetching);
    refresh();
    void publisher.update();
  };
  /** At the start a host fetches only the files with a shader's ending. It is asked for any other once. */
  const sought = new Set<string>();
  const fetchMissing = (roots: Set<Root>) => {
    const paths = [...roots]
      .flatMap(({ files }) => [...files.missing])
      .filter((path) => extname(path) && !languageOfFile(path) && !sought.has(path) && sought.add(path));
    if (paths.length > 0) startAfresh(fetch(paths.map((path) => documents.uriOf(path))));
  };

  connection.onInitialize(({ capabilities, initializationOptions, workspaceFolders, rootUri }) => {
    session.capabilities = capabilities;
    session.options = initializationOptions ?? {};
    configure(session.options);
    trust.runsCode = host.canRunCode && session.options.trusted === true;
    documents.folders = (workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : [])).map((uri) =>
      URI.parse(uri),
    );
    const commands = session.options.showsForms ? undefined : { commands: [SHOW_COMMAND] };
    return { capabilities: { ...CAPABILITIES, executeCommandProvider: commands }, serverInfo: { name: 'sinter' } };
  });

  connection.onInitialized(() => {
    workspace.forget(fetch());
    watcher.start();
    if (!session.capabilities.workspace?.workspaceFolders) return;
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
      const gone = removed.map(({ uri }) => URI.parse(uri).toString());
      const kept = documents.folders.filter((folder) => !gone.includes(folder.toString()));
      documents.folders = [...kept, ...added.map(({ uri }) => URI.parse(uri))];
      startAfresh(fetch());
    });
  });

  // Not every client watches files, so opening, saving and closing all count as a change on the disk.
  connection.onDidOpenTextDocument(({ textDocument: { uri, languageId, version, text } }) => {
    documents.open.set(documents.pathOf(uri), TextDocument.create(uri, languageId, version, text));
    startAfresh();
  });

  connection.onDidCloseTextDocument(({ textDocument }) => {
    documents.open.delete(documents.pathOf(textDocument.uri));
    startAfresh();
  });

  connection.onDidSaveTextDocument(() => startAfresh());

  connection.onDidChangeTextDocument(({ textDocument: { uri, version }, contentChanges }) => {
    const path = documents.pathOf(uri);
    const document = documents.open.get(path);
    if (!document) return;
    if (workspace.noteEdit(path, applyChanges(document, contentChanges, version))) refresh();
    void publisher.update();
  });

  connection.onDidChangeWatchedFiles(({ changes }) => {
    startAfresh(fetch(changes.map(({ uri }) => uri)));
  });

  connection.onDidChangeConfiguration(({ settings }) => {
    configure(settings?.sinter);
    startAfresh();
  });
}

function serveCosts(session: Session): void {
  const { connection, host } = session;
  const queue = new Queue(() => host.startWorker(session.options));
  const costs = new Costs(session, queue);
  connection.onShutdown(() => queue.stop());

  connection.languages.inlayHint.on(async ({ textDocument, range }) => {
    const view = await session.viewOf(textDocument.uri);
    const { typeHints, registerHints } = session.settings;
    if (!view) return null;
    const hints = [...(typeHints ? typeHintsOf(view) : []), ...(registerHints ? await costs.hints(view) : [])];
    const isWithin = ({ line }: Position) => range.start.line <= line && line <= range.end.line;
    return hints.filter(({ position }) => isWithin(position));
  });

  connection.onCodeLens(async ({ textDocument }) => {
    const view = session.settings.costLens ? await session.viewOf(textDocument.uri) : undefined;
    return view ? costs.lenses(view) : null;
  });

  connection.onRequest(FORM_REQUEST, (params: FormParams) => formOf(session, queue, params));

  connection.onExecuteCommand(async ({ arguments: [params] = [] }) => {
    const form = await formOf(session, queue, params);
    if (host.publish && session.capabilities.window?.showDocument?.support)
      await connection.window.showDocument({ uri: host.publish(form.name, form.text), takeFocus: false });
    return form;
  });
}
