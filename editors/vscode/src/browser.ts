import { type ExtensionContext, Uri, workspace } from 'vscode';
import { LanguageClient } from 'vscode-languageclient/browser';
import { FIND_FILES_REQUEST, READ_FILE_REQUEST } from '../../../src/lsp/protocol';
import { clientOptions, ID, NAME, start } from './start';

export function activate(context: ExtensionContext): Promise<void> {
  const addressOf = (name: string) => Uri.joinPath(context.extensionUri, 'browser', name).toString(true);

  let worker: Worker | undefined;
  function startServer(): Promise<Worker> {
    worker?.terminate();
    worker = new Worker(addressOf('lsp-server.js'));
    return Promise.resolve(worker);
  }
  context.subscriptions.push({ dispose: () => worker?.terminate() });

  const client = new LanguageClient(
    ID,
    NAME,
    startServer,
    clientOptions({ costWorker: loaderOf(addressOf('lsp-worker.js')) }),
  );
  client.onRequest(FIND_FILES_REQUEST, findFiles);
  client.onRequest(READ_FILE_REQUEST, readFile);
  return start(context, client);
}

/** An extension's files may be on another origin, from which a Worker can import a script but cannot start. */
const loaderOf = (address: string): string =>
  URL.createObjectURL(new Blob([`importScripts(${JSON.stringify(address)})`], { type: 'text/javascript' }));

const findFiles = async ({ glob }: { glob: string }): Promise<string[]> =>
  (await workspace.findFiles(glob, '**/node_modules/**')).map(String);

async function readFile({ uri }: { uri: string }): Promise<string | null> {
  try {
    return new TextDecoder().decode(await workspace.fs.readFile(Uri.parse(uri)));
  } catch {
    return null;
  }
}
