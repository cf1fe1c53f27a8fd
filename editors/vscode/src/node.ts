import type { ExtensionContext } from 'vscode';
import { LanguageClient, TransportKind } from 'vscode-languageclient/node';
import { clientOptions, ID, NAME, start } from './start';

export function activate(context: ExtensionContext): Promise<void> {
  // Not over the standard streams, which a config may print to.
  const server = { module: context.asAbsolutePath('node/lsp-server.js'), transport: TransportKind.ipc };
  return start(context, new LanguageClient(ID, NAME, server, clientOptions()));
}
