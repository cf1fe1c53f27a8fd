import { onTestFinished } from 'vitest';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { projectWith } from '../support/projects.js';
import { Client } from './client.js';

/** A server on a new folder with these files, which both last as long as the test. */
export async function serverWith(files, settings) {
  const client = await Client.start(projectWith(files), settings);
  onTestFinished(() => client.stop());
  return client;
}

export const WHOLE = { range: { start: { line: 0, character: 0 }, end: { line: 9999, character: 0 } } };

export const nameOf = (client, uri) => decodeURIComponent(uri.slice(client.uriOf().length + 1));

export const placesOf = (client, locations) =>
  [locations].flat().map(({ uri, range: { start } }) => `${nameOf(client, uri)}:${start.line}:${start.character}`);

export const brief = (diagnostics) =>
  diagnostics.map(({ code, range: { start } }) => `${start.line}:${start.character} ${code}`);

/** By name, the files as an edit leaves them. */
export const applied = (client, files, { changes }) =>
  Object.fromEntries(
    Object.entries(changes).map(([uri, edits]) => {
      const name = nameOf(client, uri);
      return [
        name,
        TextDocument.applyEdits(client.documents.get(uri) ?? TextDocument.create(uri, '', 0, files[name]), edits),
      ];
    }),
  );
