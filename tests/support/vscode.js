// Builds the extension, installs it in code-server, and opens that in Chromium.
import { execFile, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { homeAt, installed } from './editors.js';

const run = promisify(execFile);

const QUIET = {
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'security.workspace.trust.startupPrompt': 'never',
  'chat.disableAIFeatures': true,
  'extensions.ignoreRecommendations': true,
  'typescript.disableAutomaticTypeAcquisition': true,
  'editor.minimap.enabled': false,
  'git.enabled': false,
  // It is slow to start, and has its own say on a script.
  'extensions.supportUntrustedWorkspaces': { 'vscode.typescript-language-features': { supported: false } },
};

/** Gives the path of the .vsix. */
export const buildExtension = async (folder) =>
  (await run(process.execPath, ['editors/vscode/build.js', folder])).stdout.trim();

/** Serves a folder, with everything of the editor's own in `home`. Gives the page, and a way to close it all. */
export async function openVsCode(
  browser,
  { vsix, home, folder, settings, flags = [], viewport = { width: 1300, height: 900 } },
) {
  const [node, entry] = ['bin/node', 'share/code-server/out/node/entry.js'].map(installed);
  const user = join(home, 'user');
  mkdirSync(join(user, 'User'), { recursive: true });
  writeFileSync(join(user, 'User/settings.json'), JSON.stringify({ ...QUIET, ...settings }));

  // It gives a shell to whoever can log in. With no gallery and these flags it calls no other host.
  const password = randomUUID();
  const env = { ...process.env, ...homeAt(home), PASSWORD: password, EXTENSIONS_GALLERY: '{}' };
  const args = [entry, '--user-data-dir', user, '--disable-telemetry', '--disable-update-check', '--disable-proxy'];
  await run(node, [...args, '--install-extension', vsix], { env });
  const { server, address } = await serve(() =>
    spawn(node, [...args, ...flags, '--bind-addr', '127.0.0.1:0', folder], { env }),
  );
  const exited = once(server, 'exit');
  const context = await browser.newContext({ viewport });
  async function close() {
    await context.close();
    server.kill();
    await exited;
  }

  try {
    await context.route(
      (url) => url.protocol.startsWith('http') && url.origin !== address,
      (route) => route.abort(),
    );
    await context.request.post(`${address}/login`, { form: { password } });
    const page = await context.newPage();
    page.setDefaultTimeout(180_000);
    await page.goto(address);
    await page.locator('.explorer-item').first().waitFor();
    return { page, close };
  } catch (error) {
    await close();
    throw error;
  }
}

/** On a busy machine code-server may give up on its own child, which it allows ten seconds to start. */
async function serve(start, tries = 4) {
  const server = start();
  try {
    return { server, address: await addressOf(server) };
  } catch (error) {
    if (tries > 1 && error.message.includes('timed out')) return serve(start, tries - 1);
    throw error;
  }
}

const addressOf = (server) =>
  new Promise((resolve, reject) => {
    let said = '';
    const hear = (text) => {
      said += text;
      const [, address] = /listening on (http:\/\/[\d.:]+)\//.exec(said) ?? [];
      if (address) resolve(address);
    };
    for (const stream of [server.stdout, server.stderr]) stream.on('data', hear);
    server.on('exit', () => reject(new Error(`code-server ended:\n${said}`)));
  });

export const editorOf = (page, name) => page.locator(`.editor-instance .monaco-editor[data-uri*="${name}"]`);

export async function openFile(page, name) {
  await page.locator('.explorer-item', { hasText: name }).dblclick();
  await editorOf(page, name).locator('.view-line').first().waitFor();
  return editorOf(page, name);
}

export async function runCommand(page, title) {
  await page.keyboard.press('F1');
  await page.locator('.quick-input-box input').fill(`>${title}`);
  await page.locator('.quick-input-list .monaco-list-row', { hasText: title }).first().click();
}

/** The editor's text in one of its parts, which has spaces that do not break. */
export const textOf = async (locator) => (await locator.allTextContents()).join('\n').replaceAll('\u00a0', ' ');

/** Rests the pointer on the lowest of the words that are spelled so, and gives the text of the hover if there is one. */
export async function hoverOn(editor, word) {
  const page = editor.page();
  const place = await editor
    .locator('.view-lines')
    .first()
    .evaluate((lines, word) => {
      const walker = document.createTreeWalker(lines, NodeFilter.SHOW_TEXT);
      const boxes = [];
      while (walker.nextNode()) {
        const [node, range] = [walker.currentNode, new Range()];
        const at = node.data.indexOf(word);
        if (at < 0) continue;
        range.setStart(node, at);
        range.setEnd(node, at + word.length);
        boxes.push(range.getBoundingClientRect());
      }
      const { x, y, width, height } = boxes.reduce((lowest, box) => (box.y > lowest.y ? box : lowest));
      return [x + width / 2, y + height / 2];
    }, word);
  await page.mouse.move(0, 0);
  await page.mouse.move(...place, { steps: 2 });
  const hover = page.locator('.monaco-hover:visible .hover-row');
  await hover
    .first()
    .waitFor({ timeout: 5000 })
    .catch(() => {});
  return textOf(hover);
}
