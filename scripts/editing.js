// Types 20 shaders of a folder into the language server, and renames each of their symbols: see docs/testing.md.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { Client } from '../tests/lsp/client.js';
import { renameEach, replayTyping } from '../tests/lsp/sessions.js';
import { shadersIn } from '../tests/support/shaders.js';

const { values, positionals } = parseArgs({
  options: { count: { type: 'string', default: '20' }, longest: { type: 'string' }, only: { type: 'string' } },
  allowPositionals: true,
});
if (positionals.length !== 1) {
  console.error('usage: npm run editing -- DIR [--count N] [--longest CHARACTERS] [--only typing|renaming]');
  process.exit(2);
}

/** Many a vertex shader is only a line or two, which would try little. */
const SHORTEST = 1000;

const suits = ([, { length }]) => length >= SHORTEST && !(length > values.longest);
const all = shadersIn(positionals[0], /\.(wgsl|vert|frag|comp)$/).filter(suits);
const count = Math.min(Number(values.count), all.length);
const folder = mkdtempSync(join(tmpdir(), 'sinter-'));
const client = await Client.start(folder);
try {
  for (let i = 0; i < count; i++) {
    const [path, text] = all[Math.floor(((i + 0.5) * all.length) / count)];
    const facts = [];
    if (values.only !== 'renaming')
      facts.push(`${text.length} characters typed, ${await replayTyping(client, basename(path), text)} hovers`);
    if (values.only !== 'typing') {
      const { renamed, refusals } = await renameEach(client, basename(path), text);
      facts.push(`${renamed} symbols renamed`, ...refusals);
    }
    console.log(`${path}: ${facts.join('; ')}`);
  }
} finally {
  await client.stop();
  rmSync(folder, { recursive: true });
}
