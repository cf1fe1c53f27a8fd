// Builds and serves the playground for the importing file, and drives it in Chromium.
import { readFileSync } from 'node:fs';
import { build, preview } from 'vite';
import { beforeAll, expect, onTestFinished } from 'vitest';
import { compile } from '../../src/entries';
import { fragmentOf } from '../../src/playground/keeping/link';
import { launchBrowser } from './browser.js';
import { removeFolder, temporaryFolder } from './projects.js';

export const MATMUL = readFileSync('examples/matmul.wgsl', 'utf8');
export const BLUR = readFileSync('examples/blur.wgsl', 'utf8');
export const FADE = `@fragment
fn main(@location(0) alpha: f32) -> @location(0) vec4f {
  let faded = alpha * (2.0 - 1.5);
  return vec4f(faded);
}`;

let browser;
export let address;

beforeAll(async () => {
  const outDir = temporaryFolder();
  const config = { root: 'src/playground', logLevel: 'error', build: { outDir } };
  await build(config);
  // Under a path, where files that assumed the server's root would not be found.
  const server = await preview({ ...config, base: '/some/path/', preview: { host: '127.0.0.1', port: 0 } });
  [address] = server.resolvedUrls.local;
  browser = await launchBrowser(['--disable-gpu']);
  return async () => {
    await Promise.all([browser.close(), server.close()]);
    removeFolder(outDir);
  };
});

const VIEWPORT = { width: 1400, height: 1400 };

async function watchedProfile(options) {
  const context = await browser.newContext({ viewport: VIEWPORT, ...options });
  const faults = [];
  context.on('weberror', (fault) => faults.push(fault.error().message));
  context.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  context.on('dialog', (dialog) => faults.push(dialog.type()) && dialog.accept());
  return Object.assign(context, { faults });
}

/** A browser profile of its own, in whose tabs the playground must raise no error and no dialog. */
export async function newProfile(options) {
  const profile = await watchedProfile(options);
  onTestFinished(async () => {
    await profile.close();
    expect(profile.faults).toEqual([]);
  });
  return profile;
}

/** `link` is an address, or the state for one. */
export async function openIn(profile, link = '') {
  const page = await profile.newPage();
  await page.goto(typeof link === 'string' ? link || address : `${address}#${fragmentOf(link)}`);
  await idle(page);
  return page;
}

export const open = async (link, options) => openIn(await newProfile(options), link);

let sharedTab;

/**
 * Follows a link in a tab that the tests share, which saves loading the compiler again. It is for a test that depends on
 * no earlier shader, draft or theme. `link` is a fragment, or the state for one.
 */
export async function follow(link = { source: MATMUL }, viewport = VIEWPORT) {
  sharedTab ??= await openIn(await watchedProfile(CLIPBOARD));
  const page = sharedTab;
  onTestFinished(() => expect(page.context().faults.splice(0)).toEqual([]));
  await page.setViewportSize(viewport);
  await page.mouse.move(0, 0);
  await page.evaluate(
    (fragment) =>
      new Promise((resolve) => {
        document.activeElement.blur();
        // A link to where the tab already is would do nothing.
        history.replaceState(history.state, '', location.pathname);
        addEventListener('popstate', () => resolve(), { once: true });
        location.hash = fragment;
      }),
    typeof link === 'string' ? link : fragmentOf(link),
  );
  await idle(page);
  return page;
}

export const CLIPBOARD = { permissions: ['clipboard-read', 'clipboard-write'] };

/** A locator would look only twice a second. */
export const idle = (page) =>
  page.waitForFunction(() => document.querySelector('main')?.ariaBusy === 'false', null, { polling: 'raf' });
export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const shownSource = (page) => eventually(() => textIn(page, 'Shader source'));
export const eventually = (read) => expect.poll(read, { timeout: 15_000 });
export const region = (page, name) => page.getByRole('region', { name, exact: true });
export const editor = (page, name) => page.getByRole('textbox', { name });
export const textIn = async (page, name) => (await editor(page, name).locator('.cm-line').allTextContents()).join('\n');
export const linkedIn = (page, name) => editor(page, name).locator('.cm-line.linked').allTextContents();
export const lineWith = (page, name, hasText) => editor(page, name).locator('.cm-line', { hasText }).first();
export const output = (page) => eventually(() => textIn(page, 'Compiled shader'));
export const compiled = (source, options) => compile(source, options).code.trimEnd();
export const choose = (page, label, value) => page.getByLabel(label, { exact: true }).selectOption(value);
export const showTab = (page, name) => page.getByRole('tab', { name }).click();

/** Selects it all, and pastes. */
export async function replaceSource(page, source) {
  await editor(page, 'Shader source').press('ControlOrMeta+a');
  await editor(page, 'Shader source').evaluate((content, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', text);
    content.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  }, source);
}
