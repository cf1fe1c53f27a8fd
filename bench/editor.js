// The language server as an editor has it, over standard input and output, with shaders of each language.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { check } from '../dist/index.js';
import { Client, COMMAND } from '../tests/lsp/client.js';
import { median, millisecondsOf, printTable } from './measure.js';

export const pattern = /\.(wgsl|vert|frag)$/;

/** Of the largest shader of each language. */
const [WARMING_EDITS, TIMED_EDITS] = [150, 500];

/** Of each language's median shader, since so many of the largest would take minutes. */
const LASTING_EDITS = 5000;

/** It is typed into the last function a character at a time, and then taken out again. */
const TYPED = { wgsl: 'let typed = max(1.0, 2.0) * 3.0;', glsl: 'float typed = max(1.0, 2.0) * 3.0;' };

/** Makes the server tell its memory, after a collection, on a signal. */
const PROBE = `import { writeFileSync } from 'node:fs';
process.on('SIGUSR2', () => { gc(); writeFileSync(process.env.SINTER_MEMORY, JSON.stringify(process.memoryUsage())); console.log('told'); });`;

const percentile = (times, share) => times.toSorted((a, b) => a - b)[Math.floor(share * times.length)];

function* editsOf(text, typed) {
  const at = text.lastIndexOf('}');
  for (;;) {
    for (const [i, character] of [...typed].entries()) yield [at + i, at + i, character];
    for (let i = typed.length; i-- > 0; ) yield [at + i, at + i + 1, ''];
  }
}

export default async function editor(shaders) {
  const folder = mkdtempSync(join(tmpdir(), 'sinter-'));
  process.env.SINTER_MEMORY = join(folder, 'memory.json');
  const probe = `data:text/javascript,${encodeURIComponent(PROBE)}`;
  const client = await Client.start(folder, { command: ['--expose-gc', '--import', probe, ...COMMAND] });
  const languages = Object.keys(TYPED)
    .map((from) => [from, shaders.filter(([path]) => path.endsWith('.wgsl') === (from === 'wgsl'))])
    .filter(([, own]) => own.length > 0)
    .map(([from, own]) => [from, own.toSorted((a, b) => a[1].length - b[1].length)]);
  const [times, memory] = [[], []];
  for (const [from, own] of languages) memory.push(...(await lastingSession(client, from, own[own.length >> 1])));
  for (const [from, own] of languages) times.push(await timedSession(client, from, own.at(-1)));
  await client.stop();
  rmSync(folder, { recursive: true });
  printTable('Milliseconds from an edit to its diagnostics', times);
  printTable("The server's megabytes after a collection", memory);
}

const titleOf = (path, text) => `${path} (${Math.round(text.length / 1000)} kB)`;

async function lastingSession(client, from, [path, text]) {
  const [name, edits, rows] = [basename(path), editsOf(text, TYPED[from]), []];
  await client.open(name, text);
  for (let count = 1; count <= LASTING_EDITS; count++) {
    const edit = edits.next().value;
    await client.edit(name, ...edit);
    if (count % 50 === 0) await Promise.all(['hover', 'completion'].map((ask) => client.ask(ask, name, edit[0])));
    if (count % 1000 === 0) rows.push({ Shader: titleOf(path, text), Edits: count, ...(await memoryOf(client)) });
  }
  await client.close(name);
  return rows;
}

async function timedSession(client, from, [path, text]) {
  const [name, edits] = [basename(path), editsOf(text, TYPED[from])];
  const [checks, delays] = [[], []];
  await client.open(name, text);
  for (let count = 0; count < WARMING_EDITS + TIMED_EDITS; count++) {
    const start = performance.now();
    await client.edit(name, ...edits.next().value);
    delays.push(performance.now() - start);
    checks.push(millisecondsOf(() => check(text, { from, fileName: name })));
  }
  await client.close(name);
  const [one, warm] = [median(checks.slice(WARMING_EDITS)), delays.slice(WARMING_EDITS)];
  return {
    Shader: titleOf(path, text),
    'One check': one.toFixed(2),
    Median: median(warm).toFixed(2),
    '95th percentile': percentile(warm, 0.95).toFixed(2),
    'In checks': (percentile(warm, 0.95) / one).toFixed(2),
  };
}

async function memoryOf(client) {
  client.heard.length = 0;
  client.child.kill('SIGUSR2');
  await client.until(() => client.heard.length > 0);
  const { heapUsed, external, rss } = JSON.parse(readFileSync(process.env.SINTER_MEMORY, 'utf8'));
  const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
  return { Heap: megabytes(heapUsed), 'Buffers and wasm': megabytes(external), Resident: megabytes(rss) };
}
