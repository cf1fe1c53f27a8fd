// The packed extension in a real VS Code: in its Node extension host, as on the desktop, and in its web one.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { launchBrowser } from '../support/browser.js';
import { removeFolder, temporaryFolder, writeFiles } from '../support/projects.js';
import { buildExtension, editorOf, hoverOn, openFile, openVsCode, runCommand, textOf } from '../support/vscode.js';

const FILES = {
  'light.wgsl': 'struct Light { power: f32, colour: vec3f }\n',
  'shade.wgsl': `#include "./light.wgsl"
@group(0) @binding(0) var<uniform> light: Light;
@fragment
fn main(@location(0) fade: f32) -> @location(0) vec4f {
  let lit = light.colour * fade * (2.0 + 1.5);
  return vec4f(lit, 1);
}
`,
  'app.ts': `const first = wgsl\`@fragment fn one() { _ = oops; } // ends\`;
const second = /* glsl */ \`uniform highp float gain;\`;
device.createShaderModule({ label: 'alias', code: \`struct Pair { a: f32 }\` });
const plain = \`uniform struct\`;
`,
  'configured/sinter.config.mjs': `import { writeFileSync } from 'node:fs';
writeFileSync(new URL('ran', import.meta.url), '');
export default { prelude: 'const FROM_CONFIG = 7;' };
`,
  'configured/uses.wgsl': 'const twice = 2 * FROM_CONFIG;\n',
  '.vscode/settings.json': '{ "sinter.trusted": true }',
};

const eventually = (read) => expect.poll(read, { timeout: 120_000, interval: 200 });

let browser;
let vsix;

beforeAll(async () => {
  const folder = temporaryFolder();
  [browser, vsix] = await Promise.all([launchBrowser(['--disable-gpu']), buildExtension(folder)]);
  return async () => {
    await browser.close();
    removeFolder(folder);
  };
});

describe.each([
  ['workspace', 'Node'],
  ['web', 'the web'],
])('in the %s host, for %s', (kind) => {
  let page;
  let folder;

  beforeAll(async () => {
    const home = temporaryFolder();
    folder = join(home, 'project');
    writeFiles(folder, FILES);
    const settings = { 'remote.extensionKind': { 'sinter.sinter': [kind] } };
    const vscode = await openVsCode(browser, { vsix, home, folder, settings });
    page = vscode.page;
    return async () => {
      await vscode.close();
      removeFolder(home);
    };
  }, 300_000);

  const errorsIn = (editor) => editor.locator('.squiggly-error').count();

  it('gives a lens, hints, a hover and diagnostics, and shows forms that follow an edit', async () => {
    const editor = await openFile(page, 'shade.wgsl');
    await eventually(() => textOf(editor.locator('.codelens-decoration'))).toMatch(/\d+ VGPRs/);
    await eventually(() => textOf(editor.locator('.view-line', { hasText: 'let' }))).toMatch(/lit: vec3f.*VGPR/);
    await eventually(() => hoverOn(editor, 'colour')).toMatch(/colour: vec3f.*offset 16/is);
    expect(await errorsIn(editor)).toBe(0);
    const workers = await Promise.all(page.workers().map((worker) => worker.evaluate(() => self.name)));
    expect(workers.some((name) => name.startsWith('ExtensionHostWorker ->'))).toBe(kind === 'web');

    await editor.locator('.view-line').last().click();
    await runCommand(page, 'Sinter: Show Translated Shader');
    const form = () => textOf(editorOf(page, 'sinter:').locator('.view-line'));
    await eventually(form).toMatch(/#version 300 es.*3\.5/s);

    await page.keyboard.insertText('const k = missing;');
    await eventually(() => errorsIn(editor)).toBe(1);
    await eventually(() => hoverOn(editor, 'missing')).toContain("'missing' is not declared");
    await eventually(form).toContain('Out of date');
    for (const key of ['Shift+Home', 'Delete']) await page.keyboard.press(key);
    await eventually(() => errorsIn(editor)).toBe(0);
    await eventually(form).not.toContain('Out of date');

    await runCommand(page, 'Sinter: Show AMD Assembly');
    await eventually(form).toContain('s_endpgm');

    // A form outlasts its source's tab, and follows the disk.
    await runCommand(page, 'View: Revert and Close Editor');
    await editorOf(page, 'project/shade.wgsl').waitFor({ state: 'detached' });
    writeFiles(folder, { 'shade.wgsl': FILES['shade.wgsl'].replace('fn main', 'fn renamed') });
    await eventually(form).toContain('; renamed on navi21');
  });

  it('colours and checks the literals of a script', async () => {
    const editor = await openFile(page, 'app.ts');
    const coloursOf = (word) =>
      editor.locator('.view-line > span > span').evaluateAll(
        (all, word) =>
          all
            .filter((span) => span.textContent.includes(word))
            .sort((a, b) => a.getBoundingClientRect().y - b.getBoundingClientRect().y)
            .map((span) => getComputedStyle(span).color),
        word,
      );
    async function coloursAsNames() {
      // On a busy machine the editor gives up on a line while it is still compiling a grammar.
      await runCommand(page, 'Developer: Force Retokenize');
      const [[keyword], [string]] = await Promise.all(['const', 'alias'].map(coloursOf));
      const named = (colour) => ({ [keyword]: 'keyword', [string]: 'string' })[colour] ?? 'other';
      return Promise.all(['const', 'fn', 'struct'].map(async (word) => (await coloursOf(word)).map(named).join()));
    }
    await eventually(coloursAsNames).toEqual(['keyword,keyword,keyword', 'keyword', 'keyword,string']);
    expect(new Set(await coloursOf('uniform')).size).toBe(2);
    await eventually(() => hoverOn(editor, 'oops')).toContain("'oops' is not declared");
  });

  it(`runs a JavaScript config ${kind === 'web' ? 'never' : 'only once the workspace is trusted'}`, async () => {
    const hasRun = () => existsSync(join(folder, 'configured/ran'));
    await page.locator('.explorer-item', { hasText: 'configured' }).click();
    const editor = await openFile(page, 'uses.wgsl');
    await eventually(() => hoverOn(editor, 'FROM_CONFIG')).toContain("'FROM_CONFIG' is not declared");
    expect(hasRun()).toBe(false);
    if (kind === 'web') return;

    await runCommand(page, 'Workspaces: Manage Workspace Trust');
    await page
      .locator('.workspace-trust-editor')
      .getByRole('button', { name: /^Trust\b(?! Parent)/ })
      .first()
      .click();
    await page.getByText('You trust this folder').waitFor();
    await page.getByRole('button', { name: 'Close Modal Editor' }).click();
    await eventually(() => hoverOn(editor, 'twice')).toContain('14');
    expect(hasRun()).toBe(true);
  });
});
