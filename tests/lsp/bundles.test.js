// The servers that an extension bundles. The browser's runs here in a context that has nothing of Node's.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import picomatch from 'picomatch';
import { expect, it, onTestFinished } from 'vitest';
import { createMessageConnection, PortMessageReader, PortMessageWriter } from 'vscode-languageserver/node';
import { bundleServer } from '../../scripts/bundle-lsp.js';
import { projectWith } from '../support/projects.js';
import { Client } from './client.js';
import { brief, placesOf, serverWith } from './start.js';

const FILES = {
  'sinter.config.json': '{ "includeDirs": ["lib"] }',
  'lib/gain.wgsl': 'const gain = 2.0;',
  'lib/two.h': 'const two = 2.0;',
  'a.wgsl': '#include "gain"\n@fragment fn main() -> @location(0) vec4f { return vec4(gain); }',
  'b.wesl': 'import package::lib::gain::gain;\nconst b: u32 = gain;',
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is the text of a script
  'c.tsx': 'const n = 2 as number; const p = <p />;\nclass A { code = /* wgsl */ `const a: u32 = ${n} + 0.5;` }',
};

async function tryOut(client) {
  expect(await client.open('a.wgsl', FILES['a.wgsl'])).toEqual([]);
  expect(placesOf(client, await client.ask('definition', 'a.wgsl', 'gain)'))).toEqual(['lib/gain.wgsl:0:6']);
  expect((await client.ask('codeLens', 'a.wgsl'))[0].command.title).toContain('waves on navi21');
  expect(await client.ask('references', 'a.wgsl', 'gain)', { context: {} })).toHaveLength(3);
  expect(brief(await client.open('b.wesl', FILES['b.wesl']))).toEqual(['1:15 type-mismatch']);
  expect(brief(await client.open('c.tsx', FILES['c.tsx']))).toEqual([expect.stringMatching(/type-mismatch/)]);
  expect((await client.ask('hover', 'c.tsx', 'a: u32')).contents.value).toContain('const a: u32');
}

it('runs in Node with no packages beside it', async () => {
  const folder = projectWith({});
  await bundleServer('node', folder, { minify: false });
  await tryOut(await serverWith(FILES, { command: [join(folder, 'lsp-server.js'), '--stdio'] }));
});

it('runs in a worker, whose client has the files', async () => {
  const folder = projectWith({});
  await bundleServer('browser', folder, { minify: false });
  function Worker(name) {
    const { port1, port2 } = new MessageChannel();
    const globals = {
      TextEncoder,
      TextDecoder,
      URL,
      AbortController,
      performance,
      console,
      setTimeout,
      clearTimeout,
      queueMicrotask,
    };
    onTestFinished(() => port1.close());
    runInNewContext(readFileSync(join(folder, name), 'utf8'), { ...globals, Worker, self: port2 });
    return Object.assign(port1, { terminate: () => port1.close() });
  }
  const port = Worker('lsp-server.js');
  const connection = createMessageConnection(new PortMessageReader(port), new PortMessageWriter(port));
  const client = new Client(connection, (name) => `vscode-vfs://host/project${name ? `/${name}` : ''}`);
  const files = new Map(Object.entries(FILES).map(([name, text]) => [client.uriOf(name), text]));
  connection.onRequest('sinter/findFiles', ({ glob }) =>
    Object.keys(FILES)
      .filter((name) => picomatch.isMatch(name, glob))
      .map(client.uriOf),
  );
  connection.onRequest('sinter/readFile', ({ uri }) => files.get(uri) ?? null);
  await tryOut(await client.initialize({ options: { costWorker: 'lsp-worker.js', trusted: true } }));

  await client.open('d.wgsl', '#include "two.h"\nconst d = two;');
  await client.diagnostics('d.wgsl', (all) => all.length === 0);

  files.set(client.uriOf('sinter.config.js'), 'throw 1;');
  client.notify('workspace/didChangeWatchedFiles', { changes: [{ uri: client.uriOf('sinter.config.js'), type: 1 }] });
  await client.diagnostics('a.wgsl', (all) => all.some(({ code }) => code === 'untrusted'));
});
