// The server in Node.
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import { glob } from 'tinyglobby';
import { createConnection } from 'vscode-languageserver/node';
import type { Host } from '../host';
import { serve } from '../server';
import { connectOverStdio } from './stdio';

/** The folder for the forms that a client is asked to open. It lasts as long as the server. */
let shown: string | undefined;

const HOST: Host = {
  canRunCode: true,

  async findFiles(pattern, folders) {
    const search = (cwd: string) =>
      glob(pattern, { cwd, absolute: true, ignore: ['**/node_modules/**'], followSymbolicLinks: false });
    return (await Promise.all(folders.map(search)))
      .flat()
      .map((path) => resolve(path))
      .sort();
  },

  startWorker() {
    // What it prints must not get among the messages.
    const worker = new Worker(new URL('lsp-worker.js', import.meta.url), { stdout: true });
    worker.on('error', () => {});
    return {
      async run(job) {
        worker.postMessage(job);
        return (await once(worker, 'message'))[0];
      },
      stop: () => void worker.terminate(),
    };
  },

  publish(name, text) {
    if (!shown) process.on('exit', () => rmSync(shown as string, { recursive: true, force: true }));
    shown ??= mkdtempSync(join(tmpdir(), 'sinter-'));
    writeFileSync(join(shown, name), text);
    return pathToFileURL(join(shown, name)).href;
  },
};

/** The process's arguments choose the transport: `--stdio`, or `--node-ipc` for VS Code. */
export function serveInNode(): void {
  const connection = process.argv.includes('--stdio') ? connectOverStdio() : createConnection();
  // A config may throw long after it has been loaded.
  process.on('uncaughtException', (error) => connection.console.error(`${error?.stack ?? error}`));
  serve(connection, HOST);
}
