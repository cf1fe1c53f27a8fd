import { type ExtensionContext, Uri, workspace } from 'vscode';
import { BrowserMessageReader, BrowserMessageWriter, LanguageClient } from 'vscode-languageclient/browser';
import { FIND_FILES_REQUEST, READ_FILE_REQUEST } from '../../../src/lsp/protocol';
import { clientOptions, ID, NAME, start } from './start';

export async function activate(context: ExtensionContext): Promise<void> {
  /** An extension's files may be on another origin, or have no address that a Worker could start from. */
  async function addressOf(name: string): Promise<string> {
    const bytes = await workspace.fs.readFile(Uri.joinPath(context.extensionUri, 'browser', name));
    return URL.createObjectURL(new Blob([bytes as BlobPart], { type: 'text/javascript' }));
  }
  const [server, costWorker] = await Promise.all(['lsp-server.js', 'lsp-worker.js'].map(addressOf));

  let worker: Worker | undefined;
  async function startServer() {
    worker?.terminate();
    worker = new Worker(server);
    // The client would not know the Worker itself for one, since VS Code replaces the constructor.
    return { reader: new BrowserMessageReader(worker), writer: new BrowserMessageWriter(worker) };
  }
  context.subscriptions.push({ dispose: () => worker?.terminate() });

  const client = new LanguageClient(ID, NAME, startServer, clientOptions({ costWorker }));
  client.onRequest(FIND_FILES_REQUEST, findFiles);
  client.onRequest(READ_FILE_REQUEST, readFile);
  await start(context, client);
}

const findFiles = async ({ glob }: { glob: string }): Promise<string[]> =>
  (await workspace.findFiles(glob, '**/node_modules/**')).map(String);

async function readFile({ uri }: { uri: string }): Promise<string | null> {
  try {
    return new TextDecoder().decode(await workspace.fs.readFile(Uri.parse(uri)));
  } catch {
    return null;
  }
}
