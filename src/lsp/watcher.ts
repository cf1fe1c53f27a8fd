// Asks the client to report changes to the files that shaders are made of.
import { basename, dirname, extname, sep } from 'node:path';
import { DidChangeWatchedFilesNotification, type Disposable, type FileSystemWatcher } from 'vscode-languageserver';
import { languageOfFile } from '../project/kinds';
import { CONFIG_GLOB, SHADER_GLOB } from './protocol';
import type { Root } from './root';
import type { Session } from './session';

/** Not every client can escape a glob's own characters, and `?` matches them too. */
const literally = (name: string): string => name.replace(/[*[\]{}()!,\\]/g, '?');

export class Watcher {
  /** What is watched besides shaders and configs, as JSON. */
  private others = '[]';
  private registration?: Promise<Disposable | undefined>;

  constructor(private readonly session: Session) {}

  private get ability() {
    return this.session.capabilities.workspace?.didChangeWatchedFiles;
  }

  private async register(watchers: FileSystemWatcher[]): Promise<Disposable | undefined> {
    const { client, console } = this.session.connection;
    if (!this.ability?.dynamicRegistration || watchers.length === 0) return undefined;
    return client.register(DidChangeWatchedFilesNotification.type, { watchers }).catch(({ message }) => {
      console.error(message);
      return undefined;
    });
  }

  start(): void {
    void this.register([SHADER_GLOB, CONFIG_GLOB].map((globPattern) => ({ globPattern })));
  }

  /** An include may have any ending, and may lie outside the workspace. */
  follow(roots: Iterable<Root>): void {
    if (!this.ability?.dynamicRegistration) return;
    const { documents } = this.session;
    const folders = documents.folders.map((folder) => documents.pathOf(folder.toString()) + sep);
    const patterns = new Map<string, FileSystemWatcher['globPattern']>();
    for (const { path: own, files } of roots) {
      for (const path of [...files.read, ...files.missing]) {
        if (path === own) continue;
        const [name, isRead] = [literally(basename(path)), files.read.has(path)];
        if (folders.some((folder) => path.startsWith(folder))) {
          // A path with no ending is looked for with a shader's too, and is seldom a file itself.
          if (!languageOfFile(path) && (isRead || extname(path))) patterns.set(name, `**/${name}`);
        } else if (isRead && this.ability.relativePatternSupport)
          patterns.set(path, { baseUri: documents.uriOf(dirname(path)), pattern: name });
      }
    }
    const keys = [...patterns.keys()].sort();
    if (JSON.stringify(keys) === this.others) return;
    this.others = JSON.stringify(keys);
    const earlier = this.registration;
    this.registration = this.register([...patterns.values()].map((globPattern) => ({ globPattern })));
    void earlier?.then((registration) => registration?.dispose());
  }
}
