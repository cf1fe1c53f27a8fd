// What the extension does on the desktop and on the web alike.
import { commands, type ExtensionContext, workspace } from 'vscode';
import type { BaseLanguageClient, LanguageClientOptions } from 'vscode-languageclient';
import type { InitializationOptions } from '../../../src/lsp/protocol';
import { registerForms } from './forms';

export const [ID, NAME] = ['sinter', 'Sinter'];

const LANGUAGES = 'wgsl wesl glsl javascript javascriptreact typescript typescriptreact html vue svelte'.split(' ');

export function clientOptions(own: InitializationOptions = {}): LanguageClientOptions {
  // By scheme, which leaves out the forms and a diff's old versions.
  const schemes = new Set(['file', 'untitled', ...(workspace.workspaceFolders ?? []).map(({ uri }) => uri.scheme)]);
  return {
    documentSelector: [...schemes].flatMap((scheme) => LANGUAGES.map((language) => ({ scheme, language }))),
    synchronize: { configurationSection: ID },
    initializationOptions: (): InitializationOptions => ({
      ...workspace.getConfiguration().get(ID),
      ...own,
      // After the settings, which an untrusted workspace can write.
      trusted: workspace.isTrusted,
      showsForms: true,
    }),
  };
}

export async function start({ subscriptions }: ExtensionContext, client: BaseLanguageClient): Promise<void> {
  async function stopAndStart() {
    // A server that is stuck does not stop in time, and is the very one to replace.
    await client.stop().catch(() => {});
    await client.start();
  }
  // A client cannot be stopped while it starts, and trust may be granted just then.
  let starting: Promise<void>;
  function restart() {
    starting = starting.then(stopAndStart, stopAndStart);
    return starting;
  }
  subscriptions.push(
    client,
    ...registerForms(client),
    commands.registerCommand('sinter.restart', restart),
    workspace.onDidGrantWorkspaceTrust(restart),
  );
  starting = client.start();
  await starting;
}
