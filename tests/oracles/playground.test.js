import { readFileSync } from 'node:fs';
import { deflateRawSync } from 'node:zlib';
import { build, preview } from 'vite';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { compile } from '../../src/entries';
import { analyze } from '../../src/entries/amd';
import { fragmentOf, stateOf } from '../../src/playground/link';
import { launchBrowser } from '../support/browser.js';
import { removeFolder, temporaryFolder } from '../support/projects.js';
import { FOR_EITHER_API, PICKS_SHADOW_LEVEL, READS_FLAT, READS_Y } from '../support/unsettled.js';

const MATMUL = readFileSync('examples/matmul.wgsl', 'utf8');
const BLUR = readFileSync('examples/blur.wgsl', 'utf8');
const FADE = `@fragment
fn main(@location(0) alpha: f32) -> @location(0) vec4f {
  let faded = alpha * (2.0 - 1.5);
  return vec4f(faded);
}`;
const MARKUP = '<img src=x id=injected onerror=alert(1)><b id=injected>';

let browser;
let address;

beforeAll(async () => {
  const outDir = temporaryFolder();
  const config = { root: 'src/playground', logLevel: 'error', build: { outDir } };
  await build(config);
  // Under a path, where files that assumed the server's root would not be found.
  const server = await preview({ ...config, base: '/some/path/', preview: { host: '127.0.0.1', port: 0 } });
  [address] = server.resolvedUrls.local;
  browser = await launchBrowser();
  return async () => {
    await Promise.all([browser.close(), server.close()]);
    removeFolder(outDir);
  };
});

/** The playground in a tab of its own, which must raise no error and no dialog. */
async function open(link = '', options = {}) {
  const page = await browser.newPage({ viewport: { width: 1400, height: 1400 }, ...options });
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('dialog', (dialog) => faults.push(dialog.message()));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(typeof link === 'string' ? link || address : `${address}#${fragmentOf(link)}`);
  await page.locator('main[aria-busy=false]').waitFor();
  return page;
}

const eventually = (read) => expect.poll(read, { timeout: 15_000 });
const region = (page, name) => page.getByRole('region', { name, exact: true });
const editor = (page, name) => page.getByRole('textbox', { name });
const textIn = async (page, name) => (await editor(page, name).locator('.cm-line').allTextContents()).join('\n');
const linkedIn = (page, name) => editor(page, name).locator('.cm-line.linked').allTextContents();
const lineWith = (page, name, hasText) => editor(page, name).locator('.cm-line', { hasText }).first();
const output = (page) => eventually(() => textIn(page, 'Compiled shader'));
const compiled = (source, options) => compile(source, options).code.trimEnd();
const choose = (page, label, value) => page.getByLabel(label, { exact: true }).selectOption(value);
const showTab = (page, name) => page.getByRole('tab', { name }).click();

async function replaceSource(page, source) {
  await editor(page, 'Shader source').press('ControlOrMeta+a');
  await page.keyboard.insertText(source);
}

it('shows an error as it is typed, compiles once it is mended, translates, and comes back from its link', async () => {
  const page = await open('', { permissions: ['clipboard-read', 'clipboard-write'] });
  await replaceSource(page, FADE.slice(0, FADE.indexOf('faded);')));
  await page.keyboard.type('fadde);\n}');
  const problem = region(page, 'Problems').getByRole('button', { name: "4:16 error 'fadde' is not declared" });
  await problem.waitFor();
  await eventually(() => page.locator('.cm-lintRange-error').allTextContents()).toEqual(['fadde']);
  expect(await page.locator('main').getAttribute('class')).toBe('stale');

  await problem.click();
  for (const _ of 'fadde') await page.keyboard.press('Delete');
  await page.keyboard.type('faded');
  const source = await textIn(page, 'Shader source');
  await output(page).toBe(compiled(source));
  await page.getByText('No problems').waitFor();

  await choose(page, 'Target', 'glsl');
  await page.getByLabel('Minify').check();
  const minified = compile(source, { to: 'glsl', optimize: 'speed', minify: true }).code;
  await output(page).toBe(minified.trimEnd());
  await page.getByText(`${source.length} → ${minified.length} bytes`).waitFor();

  await page.getByRole('button', { name: 'Copy link' }).click();
  await page.getByText('Link copied').waitFor();
  const other = await open(await page.evaluate(() => navigator.clipboard.readText()));
  await page.reload();
  for (const tab of [page, other]) {
    await output(tab).toBe(minified.trimEnd());
    expect(await textIn(tab, 'Shader source')).toBe(source);
  }
});

it('folds an override in, and keeps it in the address', async () => {
  const page = await open({ source: BLUR });
  await page.getByLabel('radius').fill('1');
  await choose(page, 'horizontal', 'false');
  await choose(page, 'Level', 'size');
  const state = { source: BLUR, overrides: { radius: 1, horizontal: false }, level: 'size' };
  await output(page).toBe(compiled(BLUR, { overrides: state.overrides, optimize: 'size' }));
  await eventually(() => stateOf(new URL(page.url()).hash.slice(1))).toMatchObject(state);
});

it('links source and output both ways', async () => {
  const page = await open({ source: FADE, level: 'none' });
  await lineWith(page, 'Shader source', 'let faded').hover();
  await eventually(() => linkedIn(page, 'Compiled shader')).toEqual([expect.stringContaining('alpha * 0.5')]);
  await lineWith(page, 'Compiled shader', 'return').hover({ position: { x: 30, y: 5 } });
  await eventually(() => linkedIn(page, 'Shader source')).toEqual(['  return vec4f(faded);']);
});

it('shows what each pass changed, and the interface', async () => {
  const page = await open({ source: BLUR, tab: 'passes' });
  await page.getByRole('radio', { name: /^inline/ }).check();
  await eventually(() => page.locator('.cm-line.removed').allTextContents()).toContainEqual(
    expect.stringContaining('fn @along'),
  );
  await showTab(page, 'Reflection');
  const cells = page.getByRole('table', { name: 'Bindings' }).getByRole('row', { name: 'image' }).getByRole('cell');
  await eventually(() => cells.allTextContents()).toEqual(['0', '0', 'image', 'texture', 'texture_2d<f32>', '']);
});

it('lists SPIR-V, and saves its bytes', async () => {
  const page = await open({ source: FADE, target: 'spirv' });
  await output(page).toContain('OpFMul');
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Download').click()]);
  expect(readFileSync(await download.path())).toEqual(Buffer.from(compile(FADE, { to: 'spirv' }).code.buffer));
});

it('compiles and analyses every example', async () => {
  const page = await open();
  for (const name of await page.getByLabel('Example').locator('option').allTextContents()) {
    await choose(page, 'Example', name);
    await page.locator('main[aria-busy=false]').waitFor();
    expect(await page.locator('.absent, .problems li').allTextContents(), name).toEqual([]);
  }
});

describe('the choices of a host', () => {
  const TO_WGSL = { from: 'glsl', stage: 'fragment', to: 'wgsl' };

  it.each([
    ['Flip Y: Canvas', READS_Y, { flipY: 'canvas' }],
    ['Flip Y: None', READS_Y, { flipY: 'none' }],
    ['Provoking vertex: Either', READS_FLAT, { provokingVertex: 'either' }],
    ['Shadows have one level', PICKS_SHADOW_LEVEL, { singleLevel: true }],
  ])('a refusal names “%s”, which settles it', async (setting, source, options) => {
    const page = await open({ source, language: 'fragment' });
    expect(await region(page, 'Problems').textContent()).toContain(`“${setting}”`);
    const [label, value] = setting.split(': ');
    await (value ? choose(page, label, { label: value }) : page.getByLabel(label).check());
    await output(page).toBe(compiled(source, { ...TO_WGSL, ...options }));
    await page.getByText('No problems').waitFor();
    await eventually(() => stateOf(new URL(page.url()).hash.slice(1))).toMatchObject(options);
  });

  it('a warning names the control for depth', async () => {
    const source = FOR_EITHER_API;
    const page = await open({ source, language: 'vertex' });
    expect(await region(page, 'Problems').textContent()).toContain('“Depth: Keep”');
    await choose(page, 'Depth', 'Keep');
    await output(page).toBe(compiled(source, { ...TO_WGSL, stage: 'vertex', remapDepth: false }));
  });

  it('they go, and have no effect, where the API stays the same', async () => {
    const source = READS_Y;
    const page = await open({ source, language: 'fragment', flipY: 'canvas' });
    await choose(page, 'Target', 'glsl');
    await output(page).toBe(compiled(source, { ...TO_WGSL, to: 'glsl' }));
    expect(await page.getByLabel('Flip Y').count()).toBe(0);
  });

  it('minifying renames a binding only with Mangle', async () => {
    const page = await open({ source: BLUR, minify: true });
    await output(page).toContain('image');
    await page.getByLabel('Mangle').check();
    await output(page).toBe(compiled(BLUR, { optimize: 'speed', minify: true, mangle: true }));
  });
});

describe('on a GPU', () => {
  it.each(['navi21', 'raven'])('reads the pressure on %s', async (gpu) => {
    const page = await open();
    await choose(page, 'GPU', gpu);
    const [{ statistics, occupancy, pressure }] = analyze(MATMUL, { gpu, waveSize: 64 });
    const pane = region(page, 'Register pressure');
    await eventually(() => pane.locator('dd').allTextContents()).toEqual([
      `${statistics.pre_sched_vgprs}`,
      `${statistics.pre_sched_sgprs}`,
      expect.stringContaining(`${occupancy.waves} of ${occupancy.maxWaves}`),
    ]);
    const lines = pressure.lines.filter(({ line }) => line > 0);
    await eventually(() => page.locator('.heat').allTextContents()).toEqual(lines.map(({ vgprs }) => `${vgprs}`));
    expect(await pane.locator('td:first-child').allTextContents()).toEqual(
      pressure.peak.values.map(({ name }) => name || 'unnamed'),
    );

    await pane.locator('.column').first().hover();
    await pane.getByRole('slider').press('ArrowRight');
    await eventually(() => linkedIn(page, 'Shader source')).toEqual([MATMUL.split('\n')[lines[1].line - 1]]);
  });

  it('lists the final code, linked with the source', async () => {
    const page = await open({ source: FADE, tab: 'assembly' });
    const [{ assembly }] = analyze(FADE, { gpu: 'navi21', waveSize: 64, assembly: true });
    const trimmed = (rows) => rows.map((row) => row.trim());
    const textsOf = (rows) => trimmed(rows.map(({ text }) => text));
    expect(trimmed((await textIn(page, 'Assembly listing')).split('\n'))).toEqual(textsOf(assembly));

    const ofLine = textsOf(assembly.filter(({ line }) => line === 3));
    expect(ofLine).not.toEqual([]);
    await lineWith(page, 'Shader source', 'let faded').hover();
    await eventually(async () => trimmed(await linkedIn(page, 'Assembly listing'))).toEqual(ofLine);
  });

  it('says where there is no final code', async () => {
    const page = await open({ source: FADE, tab: 'assembly', gpu: 'gfx1100' });
    expect(await page.getByRole('tabpanel').textContent()).toContain('There is no final code for gfx1100');
  });
});

describe('with bad input', () => {
  it('shows markup in a shader as text', async () => {
    const page = await open({ source: '', language: 'fragment' });
    await replaceSource(page, `#error ${MARKUP}`);
    await eventually(() => region(page, 'Problems').textContent()).toContain('injected');
    await page.locator('.cm-lintRange-error').first().hover();
    await page.locator('.cm-tooltip', { hasText: '<' }).first().waitFor();
    expect(await textIn(page, 'Shader source')).toBe(`#error ${MARKUP}`);
    expect(await page.locator('#injected').count()).toBe(0);
  });

  it('shows markup in a link as text', async () => {
    const source = `// ${MARKUP}\n${FADE}`;
    const page = await open({ source, entryPoint: MARKUP, overrides: { [MARKUP]: 1 } });
    expect(await textIn(page, 'Shader source')).toBe(source);
    await output(page).toBe(compiled(source));
    expect(await page.locator('#injected').count()).toBe(0);
  });

  it.each([
    ['markup', MARKUP],
    ['cut short', fragmentOf({ source: BLUR }).slice(0, 100)],
    ['of an unknown target', fragmentOf({ source: FADE, target: MARKUP })],
    ['too large', Buffer.from(deflateRawSync(JSON.stringify({ source: ' '.repeat(2 ** 24) }))).toString('base64url')],
  ])('says that a link is damaged: %s', async (_, fragment) => {
    const page = await open(`${address}#${fragment}`);
    expect(await page.getByRole('status').textContent()).toContain('damaged');
    expect(await textIn(page, 'Shader source')).toBe(MATMUL);
  });

  it('places errors in a linked shader with a BOM and CRLF', async () => {
    const page = await open({ source: `\ufeff${FADE.replace('(faded)', '(fadde)').replaceAll('\n', '\r\n')}` });
    await eventually(() => page.locator('.cm-lintRange-error').allTextContents()).toEqual(['fadde']);
  });
});

it('works by keyboard alone', async () => {
  const page = await open({ source: FADE });
  await editor(page, 'Shader source').focus();
  for (const key of ['Escape', 'Tab', 'ArrowRight', 'ArrowRight']) await page.keyboard.press(key);
  await page.getByRole('radiogroup').waitFor();
  expect(await page.locator(':focus').textContent()).toBe('Passes');
  expect(await textIn(page, 'Shader source')).toBe(FADE);
});

it('fits a phone, and follows the dark theme', async () => {
  const page = await open({ source: BLUR }, { viewport: { width: 360, height: 700 }, colorScheme: 'dark' });
  const brightness = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)));
  expect(await brightness()).toBeLessThan(50);
  await choose(page, 'Theme', 'Light');
  await eventually(brightness).toBeGreaterThan(200);
  for (const name of ['Assembly', 'Passes', 'Reflection', 'Output']) {
    await showTab(page, name);
    await page.locator('main[aria-busy=false]').waitFor();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  }
});
