// Drives the built command over its protocol, with one document.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { analyze } from '../../dist/amd.js';
import { projectWith } from '../support/projects.js';
import { CAPABILITIES, Client, COMMAND } from './client.js';
import { renameEach, replayTyping } from './sessions.js';
import { applied, brief, serverWith, WHOLE } from './start.js';

const example = (name) => readFileSync(`examples/${name}`, 'utf8');

const SMALL = `// A *gain*, <b>by</b> [x](y).
const gain = 2.0;
@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
  let level = sin(uv.x) * gain;
  return vec4f(level);
}`;

it('starts only as an editor starts it, and ends when told to', async () => {
  const { status, stderr } = spawnSync(process.execPath, COMMAND.slice(0, 2), { encoding: 'utf8' });
  expect([status, stderr]).toEqual([2, expect.stringContaining('sinter lsp --stdio')]);
  expect(await (await Client.start(projectWith({}))).stop()).toBe(0);
});

it('answers each kind of request', async () => {
  const name = 'a b#ü.wgsl';
  const client = await serverWith({});
  expect(await client.open(name, SMALL)).toEqual([]);
  expect((await client.ask('hover', name, '* |gain')).contents.value).toBe(
    '```wgsl\nconst gain: abstract-float = 2.0\n```\n\nA \\*gain\\*, \\<b\\>by\\</b\\> \\[x\\](y).',
  );
  expect((await client.ask('completion', name, 'uv.|x'))[0]).toMatchObject({ label: 'x', detail: 'f32' });
  expect(await client.ask('signatureHelp', name, 'sin(|uv')).toMatchObject({
    signatures: [{ parameters: [{ label: [7, 15] }] }],
    activeParameter: 0,
  });
  expect(await client.ask('documentHighlight', name, 'level')).toHaveLength(2);
  expect(await client.ask('references', name, 'level', { context: { includeDeclaration: false } })).toHaveLength(1);
  expect((await client.ask('documentSymbol', name)).map(({ name }) => name)).toEqual(['gain', 'main']);
  expect((await client.connection.sendRequest('workspace/symbol', { query: 'GAI' })).map(({ name }) => name)).toEqual([
    'gain',
  ]);
  const { tokenTypes } = client.server.capabilities.semanticTokensProvider.legend;
  const { data } = await client.ask('semanticTokens/full', name);
  expect(data.slice(0, 5)).toEqual([1, 6, 4, tokenTypes.indexOf('variable'), 3]);
  await expect(client.ask('prepareRename', name, 'sin')).rejects.toThrow('part of the language');

  const [error] = await client.replace(name, '* gain', '* gian');
  expect(error).toMatchObject({
    code: 'unknown-name',
    severity: 1,
    message: expect.stringContaining("did you mean 'gain'?"),
  });
  const [fix] = await client.ask('codeAction', name, undefined, {
    range: error.range,
    context: { diagnostics: [error] },
  });
  expect(applied(client, {}, fix.edit)).toEqual({ [name]: SMALL });
  await client.close(name);
  await client.diagnostics(name, (all) => all.length === 0);
});

it('counts lines and characters as the protocol does, and gives plain text to a plain client', async () => {
  const client = await serverWith({}, { capabilities: {} });
  const text = '\ufeffconst 𝑥 = 1;\r\n/* \u2028 😀 */ const b = 𝑥 + c;\r\n';
  expect(brief(await client.open('a.wgsl', text))).toEqual(['1:26 unknown-name']);
  expect((await client.ask('hover', 'a.wgsl', '𝑥 +')).contents).toEqual({
    kind: 'plaintext',
    value: 'const 𝑥: abstract-int = 1',
  });
});

it('reads a buffer that has no file, in the language that the editor names', async () => {
  const client = await serverWith({});
  client.uriOf = (name) => `untitled:${name}`;
  expect(brief(await client.open('Untitled-1', 'void main() { gl_Position = vec4(x); }', 'glsl'))).toEqual([
    '0:33 unknown-name',
  ]);
});

it('never ends with the diagnostics of an earlier version', async () => {
  const client = await serverWith({});
  await client.open('a.wgsl', '');
  const all = await Promise.all([...SMALL].map((character, i) => client.edit('a.wgsl', i, i, character)));
  expect(all.at(-1)).toEqual([]);
  expect(client.published.get(client.uriOf('a.wgsl'))).toMatchObject({ version: SMALL.length + 1, diagnostics: [] });
});

describe('cost', () => {
  it('puts the live registers on the lines, and a lens on each entry point', async () => {
    const [name, text] = ['lighting.wgsl', example('lighting.wgsl')];
    const client = await serverWith({}, { options: { typeHints: false, gpu: 'gfx1100', waveSize: 32 } });
    await client.open(name, text);
    const analyses = analyze(text, { gpu: 'gfx1100', waveSize: 32 });
    const hints = await client.ask('inlayHint', name, undefined, WHOLE);
    const { line, vgprs } = analyses[1].pressure.peak;
    expect(hints).toHaveLength(analyses.flatMap(({ pressure }) => pressure.files[0].lines).length);
    expect(hints.find(({ position }) => position.line === line - 1)).toMatchObject({
      label: `${vgprs} VGPRs, the peak`,
      position: { character: text.split('\n')[line - 1].length },
    });

    const titles = async () => (await client.ask('codeLens', name)).map(({ command }) => command.title);
    const sound = await titles();
    expect(sound).toEqual(
      analyses.map(({ statistics: s, occupancy: o }) =>
        expect.stringContaining(
          `${s.pre_sched_vgprs} VGPRs, ${s.pre_sched_sgprs} SGPRs · ${o.waves} of ${o.maxWaves} waves on gfx1100`,
        ),
      ),
    );
    await client.replace(name, 'normalize', 'normal(');
    expect(await titles()).toEqual(sound.map((title) => `${title} (before the errors)`));
    expect(await client.ask('inlayHint', name, undefined, WHOLE)).toEqual([]);

    client.notify('workspace/didChangeConfiguration', { settings: { sinter: { costLens: false, gpu: 'none' } } });
    expect(await client.ask('codeLens', name)).toBeNull();
    expect(client.heard).toEqual([
      ['window/logMessage', { type: 2, message: expect.stringContaining('gpu must be one of') }],
    ]);
  });

  it('is cancelled by an edit, and holds up neither diagnostics nor hints of types', async () => {
    const capabilities = { ...CAPABILITIES, workspace: { inlayHint: { refreshSupport: true } } };
    const client = await serverWith({}, { capabilities });
    const labels = async () => (await client.ask('inlayHint', 'a.wgsl', undefined, WHOLE)).map(({ label }) => label);
    await client.open('a.wgsl', SMALL);
    const lens = client.ask('codeLens', 'a.wgsl').catch(({ code }) => code);
    expect(await client.replace('a.wgsl', '2.0', '3.0')).toEqual([]);
    expect(await lens).toBe(-32801);
    expect(await labels()).toEqual([': abstract-float', ': f32']);
    client.heard.length = 0;
    await client.until(() => client.heard.some(([method]) => method === 'workspace/inlayHint/refresh'));
    expect((await labels()).join()).toContain('VGPR');
  });

  it('counts at a call what is live inside it', async () => {
    const client = await serverWith({}, { options: { typeHints: false } });
    const wide = 'fn wide(x: vec4f) -> f32 { let a = sin(x); let b = cos(x.yzwx); return dot(a * b, a + b + x); }';
    await client.open(
      'a.wgsl',
      `${wide}\n@fragment fn main(@location(0) x: vec4f) -> @location(0) f32 {\n return wide(x); }`,
    );
    const hints = await client.ask('inlayHint', 'a.wgsl', undefined, WHOLE);
    const at = (line) => Number.parseInt(hints.find(({ position }) => position.line === line).label, 10);
    expect(at(2)).toBe(at(0));
  });

  it("keeps a script's literals apart", async () => {
    const client = await serverWith({});
    const literal = (name, body = '') =>
      `const ${name} = /* wgsl */ \`\n@compute @workgroup_size(1) fn ${name}() {${body}}\`;\n`;
    await client.open('a.js', `${literal('one')}${literal('two')}// End\n${literal('broken', '?')}`);
    const titles = (await client.ask('codeLens', 'a.js')).map(({ command }) => command.title);
    expect(titles).toEqual([expect.stringMatching(/navi21$/), expect.stringMatching(/navi21$/)]);
    const formAt = (line) =>
      client.connection.sendRequest('sinter/form', {
        uri: client.uriOf('a.js'),
        form: 'optimised',
        position: { line, character: 0 },
      });
    expect((await formAt(2)).text).toContain('fn two');
    await expect(formAt(4)).rejects.toThrow('put the cursor in one');
  });

  it('says why there is none', async () => {
    const client = await serverWith({});
    await client.open('a.wgsl', 'override n: u32; @compute @workgroup_size(n) fn f() {}');
    expect((await client.ask('codeLens', 'a.wgsl'))[0].command.title).toMatch(/^No cost: this override has no value/);
  });
});

it('shows the optimised, translated and assembly forms', async () => {
  const client = await serverWith({}, { capabilities: { window: { showDocument: { support: true } } } });
  const form = (name, form, more) =>
    client.connection.sendRequest('sinter/form', { uri: client.uriOf(name), form, ...more });
  await client.open('a.wgsl', example('lighting.wgsl'));
  await client.open('b.frag', example('raymarch.frag'));
  const position = client.documentOf('a.wgsl').positionAt(client.offsetOf('a.wgsl', 'textureSample'));
  expect(await form('a.wgsl', 'translated', { position })).toMatchObject({
    name: 'a.translated.frag',
    text: expect.stringContaining('texture('),
  });
  expect((await form('a.wgsl', 'assembly', { position })).text).toMatch(/^; fragmentMain on navi21.*image_sample/s);
  expect((await form('b.frag', 'translated')).text).toMatch(/@fragment.*Shown with flipY: 'canvas'/s);

  const actions = await client.ask('codeAction', 'a.wgsl', undefined, {
    range: { start: position, end: position },
    context: { diagnostics: [] },
  });
  const { text } = await client.connection.sendRequest('workspace/executeCommand', actions[0].command);
  const [, { uri }] = client.heard.find(([method]) => method === 'window/showDocument');
  expect(readFileSync(fileURLToPath(uri), 'utf8')).toBe(text);
  expect(text).toMatch(/^struct Light/);
  expect(text).not.toContain('LIGHT_COUNT');

  await client.replace('a.wgsl', 'normalize', 'normalise');
  await expect(form('a.wgsl', 'optimised')).rejects.toThrow("did you mean 'normalize'?");
});

it.each([
  ['a.wgsl', SMALL],
  [
    'a.frag',
    '#version 300 es\n#define G(x) (x * 2.)\nprecision highp float;\nout vec4 c; // ✓\nvoid main() { c = G(vec4(1).wzyx); }',
  ],
])('follows the typing of %s', async (name, text) => {
  expect(await replayTyping(await serverWith({}), name, text)).toBeGreaterThan(10);
});

it.each(['lighting.wgsl', 'raymarch.frag'])('renames each symbol of %s, and its code stays the same', async (name) => {
  const { renamed, refusals } = await renameEach(await serverWith({}), name, example(name));
  expect(renamed).toBeGreaterThan(25);
  expect(refusals.filter((reason) => !reason.startsWith("'main'"))).toEqual([]);
});
