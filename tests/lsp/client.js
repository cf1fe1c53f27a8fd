// An editor, as the server sees one. It is plain Node, so that the benchmark can use it too.
import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createMessageConnection } from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';

export const COMMAND = [resolve('dist/cli.js'), 'lsp', '--stdio'];

export const CAPABILITIES = {
  textDocument: { hover: { contentFormat: ['markdown'] }, documentSymbol: { hierarchicalDocumentSymbolSupport: true } },
};

export class Client {
  /** By URI. */
  documents = new Map();
  published = new Map();
  /** What the server has asked and logged, as `[method, params]`. */
  heard = [];
  #waiting = new Set();

  /** `uriOf` gives the URI of a file of the workspace, or of the workspace itself. */
  constructor(connection, uriOf) {
    this.connection = connection;
    this.uriOf = uriOf;
    const hear = (method, params) => {
      if (method === 'textDocument/publishDiagnostics') this.published.set(params.uri, params);
      else this.heard.push([method, params]);
      for (const look of this.#waiting) look();
      return null;
    };
    connection.onNotification(hear);
    connection.onRequest(hear);
    connection.listen();
  }

  /** Runs the server as an editor would, on a folder. */
  static async start(folder, { command = COMMAND, ...settings } = {}) {
    const child = spawn(process.execPath, command, { stdio: ['pipe', 'pipe', 'inherit'] });
    const connection = createMessageConnection(child.stdout, child.stdin);
    const client = new Client(connection, (name = '') => pathToFileURL(join(folder, name)).href);
    Object.assign(client, { folder, child, exited: new Promise((resolve) => child.on('exit', resolve)) });
    child.on('exit', () => connection.dispose());
    return client.initialize(settings);
  }

  async initialize({ options, capabilities = CAPABILITIES } = {}) {
    const params = { processId: null, rootUri: this.uriOf(), capabilities, initializationOptions: options };
    this.server = await this.connection.sendRequest('initialize', params);
    await this.notify('initialized', {});
    return this;
  }

  /** Gives the server's exit status. */
  async stop() {
    await this.connection.sendRequest('shutdown');
    await this.notify('exit');
    return this.exited;
  }

  notify(method, params) {
    return params ? this.connection.sendNotification(method, params) : this.connection.sendNotification(method);
  }

  /** Resolves with the first answer that `find` has, asking it again after each message. */
  until(find) {
    return new Promise((resolve) => {
      const look = () => {
        const found = find();
        if (!found) return;
        this.#waiting.delete(look);
        resolve(found);
      };
      this.#waiting.add(look);
      look();
    });
  }

  documentOf(name) {
    return this.documents.get(this.uriOf(name));
  }

  /** Each of these gives the diagnostics of the new version. */
  open(name, text = readFileSync(join(this.folder, name), 'utf8'), languageId = '') {
    const uri = this.uriOf(name);
    this.documents.set(uri, TextDocument.create(uri, languageId, 1, text));
    this.notify('textDocument/didOpen', { textDocument: { uri, languageId, version: 1, text } });
    return this.diagnostics(name);
  }

  edit(name, start, end, text) {
    const document = this.documentOf(name);
    const contentChanges = [{ range: { start: document.positionAt(start), end: document.positionAt(end) }, text }];
    TextDocument.update(document, contentChanges, document.version + 1);
    const textDocument = { uri: document.uri, version: document.version };
    this.notify('textDocument/didChange', { textDocument, contentChanges });
    return this.diagnostics(name);
  }

  replace(name, old, text) {
    const start = this.offsetOf(name, old);
    return this.edit(name, start, start + old.length, text);
  }

  close(name) {
    this.documents.delete(this.uriOf(name));
    return this.notify('textDocument/didClose', { textDocument: { uri: this.uriOf(name) } });
  }

  async diagnostics(name, isWanted = () => true) {
    const uri = this.uriOf(name);
    const version = this.documents.get(uri)?.version;
    return this.until(() => {
      const sent = this.published.get(uri);
      return sent && !(sent.version < version) && isWanted(sent.diagnostics) && sent.diagnostics;
    });
  }

  /** `|` marks the place in a piece of the text. Without it, the place is the start of the piece. */
  offsetOf(name, marked) {
    const at = this.documentOf(name).getText().indexOf(marked.replace('|', ''));
    if (at < 0) throw new Error(`${name} lacks ${marked}`);
    return at + Math.max(0, marked.indexOf('|'));
  }

  /** `place` is an offset, or a piece of the text. */
  ask(method, name, place, more) {
    const offset = typeof place === 'string' ? this.offsetOf(name, place) : place;
    const position = offset === undefined ? undefined : this.documentOf(name).positionAt(offset);
    const params = { textDocument: { uri: this.uriOf(name) }, position, ...more };
    return this.connection.sendRequest(`textDocument/${method}`, params);
  }
}
