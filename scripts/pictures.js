// Takes the README's pictures, of the built package. It needs Chromium, and .ci/install-editors.
// usage: node scripts/pictures.js [playground] [pressure] [editor]   (all by default)
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, preview } from 'vite';
import { launchBrowser } from '../tests/support/browser.js';
import { removeFolder, temporaryFolder, writeFiles } from '../tests/support/projects.js';
import { buildExtension, hoverOn, openFile, openVsCode, runCommand } from '../tests/support/vscode.js';

const TERMINAL_STYLES = { 1: 'font-weight: bold', 31: 'color: #ff6b61', 32: 'color: #6bd088', 33: 'color: #e8bd66' };

async function playground(browser) {
  const config = { root: 'src/playground', logLevel: 'error' };
  await build(config);
  const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
  const page = await browser.newPage({ viewport: { width: 1360, height: 860 } });
  await page.goto(server.resolvedUrls.local[0]);
  // The first compile's time includes starting the compiler, so the picture has a later one's, as after an edit.
  for (const level of ['speed', 'quick', 'speed']) {
    await page.getByLabel('Level').selectOption(level);
    await page.locator('main[aria-busy=false]').waitFor();
  }
  await page.locator('.source .cm-line', { hasText: 'let b1' }).hover();
  await page.locator('.results .linked').first().waitFor();
  await page.screenshot({ path: 'docs/images/playground.png' });
  await Promise.all([page.close(), server.close()]);
}

async function pressure(browser) {
  // The command colours only what goes to a terminal.
  const asTerminal = 'data:text/javascript,Object.assign(process.stdout,{isTTY:true,hasColors:()=>true})';
  const args = ['--import', asTerminal, '../dist/cli.js', 'pressure', 'matmul.wgsl'];
  const printed = execFileSync(process.execPath, args, { cwd: 'examples', encoding: 'utf8' });
  const runs = `$ sinter pressure matmul.wgsl\n${printed}`.split('\x1b').map((run) => {
    const [, code, text] = /^(?:\[(\d+)m)?(.*)/s.exec(run);
    return { textContent: text, style: TERMINAL_STYLES[code] ?? '' };
  });
  const page = await browser.newPage();
  await page.setContent(
    '<pre style="float: left; padding: 16px; background: #181b20; color: #dfe3e9; font-size: 13px">',
  );
  const screen = page.locator('pre');
  await screen.evaluate(
    (pre, runs) => pre.append(...runs.map((run) => Object.assign(document.createElement('span'), run))),
    runs,
  );
  await screen.screenshot({ path: 'docs/images/pressure.png' });
  await page.close();
}

const PLAIN_EDITOR = {
  'workbench.colorTheme': 'Default Dark Modern',
  'workbench.activityBar.location': 'hidden',
  'workbench.statusBar.visible': false,
  'breadcrumbs.enabled': false,
  'editor.fontSize': 13,
  'editor.stickyScroll.enabled': false,
  'editor.renderLineHighlight': 'none',
  'editor.occurrencesHighlight': 'off',
  'editor.lightbulb.enabled': 'off',
};

async function editor(browser) {
  const home = temporaryFolder();
  const folder = join(home, 'shaders');
  writeFiles(folder, { 'matmul.wgsl': readFileSync('examples/matmul.wgsl') });
  const vsix = await buildExtension(home);
  const looks = { settings: PLAIN_EDITOR, flags: ['--disable-workspace-trust'], viewport: { width: 760, height: 760 } };
  const { page, close } = await openVsCode(browser, { vsix, home, folder, ...looks });
  try {
    const source = await openFile(page, 'matmul.wgsl');
    await source.locator('.codelens-decoration', { hasText: 'VGPRs' }).waitFor();
    await runCommand(page, 'Developer: Force Retokenize');
    await runCommand(page, 'View: Toggle Primary Side Bar Visibility');
    await source.locator('.view-line', { hasText: /let.b1.*VGPRs/ }).waitFor();
    await hoverOn(source, 'Shape');
    await page.locator('.monaco-hover:visible', { hasText: 'struct' }).waitFor();
    await page.screenshot({ path: 'docs/images/editor.png', clip: await page.locator('.part.editor').boundingBox() });
  } finally {
    await close();
    removeFolder(home);
  }
}

const PICTURES = { playground, pressure, editor };

const browser = await launchBrowser(['--disable-gpu']);
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PICTURES))
  await PICTURES[name](browser);
await browser.close();
