// The playground loses nothing that was typed.
import { createHash } from 'node:crypto';
import { expect, it } from 'vitest';
import { stateOf } from '../../src/playground/keeping/link';
import { FIRST_FORM, SECOND_FORM } from '../playground/links.js';
import {
  address,
  BLUR,
  button,
  choose,
  compiled,
  editor,
  eventually,
  FADE,
  idle,
  MATMUL,
  newProfile,
  open,
  openIn,
  output,
  replaceSource,
  shownSource,
} from '../support/playground.js';

/** A comment that does not compress, of 45 bytes a line. */
const noise = (lines) =>
  Array.from({ length: lines }, (_, i) => `//${createHash('sha256').update(`${i}`).digest('base64')}`).join('\n');

const typeAtTop = async (page, text) => {
  await editor(page, 'Shader source').press('ControlOrMeta+Home');
  await page.keyboard.type(text);
};

async function draftTitles(page) {
  await button(page, 'Drafts').click();
  const titles = await page.locator('.draft code').allTextContents();
  await page.keyboard.press('Escape');
  return titles.sort();
}

async function openDraft(page, name) {
  await button(page, 'Drafts').click();
  await page.getByRole('button', { name }).click();
}

/** Timers never fire, so nothing that waits can be what saves the work. */
async function withoutTimers(page) {
  await page.evaluate(() => {
    window.setTimeout = () => 0;
  });
  return page;
}

it('keeps the last keystroke, the controls and the theme over a reload', async () => {
  const page = await withoutTimers(await open({ source: FADE }));
  await choose(page, 'Theme', 'Dark');
  await choose(page, 'Target', 'glsl');
  await typeAtTop(page, '// mine\n');
  await page.reload();
  await shownSource(page).toBe(`// mine\n${FADE}`);
  await output(page).toBe(compiled(FADE, { to: 'glsl' }));
  expect(await page.locator('html').getAttribute('data-theme')).toBe('dark');
  expect(stateOf(new URL(page.url()).hash.slice(1)).source).toBe(`// mine\n${FADE}`);
});

it('keeps a shader that is too large for a link over a reload', async () => {
  const page = await open({ source: BLUR });
  const source = `${FADE}\n${noise(3000)}`;
  await replaceSource(page, source);
  await page.getByText('too large for a link').waitFor();
  await page.reload();
  await page.getByText(`${source.length.toLocaleString('en')} →`).waitFor();
  await output(page).toBe(compiled(FADE));
});

it.each([
  ['Back', (page) => page.goBack()],
  ['Undo', (page) => editor(page, 'Shader source').press('ControlOrMeta+z')],
  ['Drafts', (page) => openDraft(page, '// mine')],
])('after an example is picked, %s returns to the edit and its controls', async (_, goBack) => {
  const page = await open({ source: BLUR, overrides: { radius: 2 }, level: 'size' });
  await typeAtTop(page, '// mine\n');
  await choose(page, 'Example', 'Ray marching: GLSL to WGSL');
  await shownSource(page).toContain('#version');
  await goBack(page);
  await shownSource(page).toBe(`// mine\n${BLUR}`);
  await output(page).toBe(compiled(BLUR, { overrides: { radius: 2 }, optimize: 'size' }));
});

it('keeps an edit that Back leaves at once, and one that a link replaces', async () => {
  const page = await withoutTimers(await open());
  await choose(page, 'Example', 'Blur: overrides');
  await typeAtTop(page, '// first\n');
  await page.goBack();
  await shownSource(page).toBe(MATMUL);
  await page.goForward();
  await typeAtTop(page, '// second\n');
  await page.goto(`${address}#${FIRST_FORM}`);
  await shownSource(page).toContain('override gain');
  await page.goBack();
  await shownSource(page).toBe(`// second\n// first\n${BLUR}`);
});

it('keeps the work of two tabs apart, and after both are closed', async () => {
  const profile = await newProfile();
  const tabs = [await openIn(profile, { source: FADE }), await openIn(profile, { source: FADE })];
  for (const [i, tab] of tabs.entries()) await typeAtTop(tab, `// tab ${i}\n`);
  for (const [i, tab] of tabs.entries()) {
    await tab.reload();
    await shownSource(tab).toBe(`// tab ${i}\n${FADE}`);
    await tab.close();
  }
  const later = await openIn(profile);
  expect(await draftTitles(later)).toEqual(['// tab 0', '// tab 1']);
  await openDraft(later, '// tab 0');
  await shownSource(later).toBe(`// tab 0\n${FADE}`);
});

it('keeps both texts of a draft that two tabs edit', async () => {
  const profile = await newProfile();
  const [first, second] = [await openIn(profile, { source: FADE }), await openIn(profile)];
  await typeAtTop(first, '// shared\n');
  await eventually(() => draftTitles(second)).toEqual(['// shared']);
  await openDraft(second, '// shared');
  await typeAtTop(second, '// second\n');
  await eventually(() => draftTitles(second)).toEqual(['// second', '// shared']);
  await typeAtTop(first, '// first\n');
  await eventually(() => draftTitles(second)).toEqual(['// first', '// second']);
});

it('keeps a draft that a paste replaces, and deletes one only when asked', async () => {
  const page = await open({ source: FADE });
  await typeAtTop(page, '// old\n');
  await replaceSource(page, `// new\n${BLUR}`);
  expect(await draftTitles(page)).toEqual(['// new', '// old']);

  await button(page, 'Drafts').click();
  for (const _ of ['new', 'old']) await button(page, 'Delete').first().click();
  await button(page, 'Restore').first().click();
  await page.keyboard.press('Escape');
  expect(await draftTitles(page)).toEqual(['// new']);
});

it('without storage says so, asks before the tab is left, and still has its history', async () => {
  const profile = await newProfile();
  await profile.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException('It is full.', 'QuotaExceededError');
    };
  });
  const page = await withoutTimers(await openIn(profile, { source: FADE }));
  await typeAtTop(page, '// mine\n');
  const warning = page.getByRole('alert').filter({ hasText: 'will not store this draft' });
  await warning.waitFor();
  await choose(page, 'Example', 'Blur: overrides');
  await page.goBack();
  await shownSource(page).toBe(`// mine\n${FADE}`);

  await page.reload();
  await shownSource(page).toBe(`// mine\n${FADE}`);
  await warning.click();
  await page.close({ runBeforeUnload: true });
  await eventually(() => profile.faults).toEqual(['beforeunload', 'beforeunload']);
  profile.faults.length = 0;
});

it('saves a draft as soon as deleting another has made room', async () => {
  const page = await open({ source: FADE });
  await replaceSource(page, `// old\n${BLUR}`);
  await page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem(`filler.${size}`, 'x'.repeat(size));
      } catch {}
    }
  });
  await replaceSource(page, `// new\n${FADE}`);
  await page.getByRole('alert').waitFor();
  await button(page, 'Drafts').click();
  await button(page, 'Delete').click();
  await page.keyboard.press('Escape');
  expect(await draftTitles(page)).toEqual(['// new']);
  expect(await page.getByRole('alert').count()).toBe(0);
});

it('opens stored links whole', async () => {
  const page = await open(`${address}#${SECOND_FORM.fragment}`);
  const { source, flipY } = SECOND_FORM.state;
  const options = { from: 'glsl', stage: 'fragment', to: 'wgsl', optimize: 'quick', fastMath: true };
  await output(page).toBe(compiled(source, { ...options, flipY, minify: true, mangle: true }));

  await page.goto(`${address}#${FIRST_FORM}`);
  await eventually(() => page.getByLabel('gain').inputValue()).toBe('0.25');
  await idle(page);
  const values = await Promise.all(
    ['Entry point', 'Level', 'GPU', 'Wave'].map((label) => page.getByLabel(label, { exact: true }).inputValue()),
  );
  expect(values).toEqual(['two', 'size', 'gfx1100', '32']);
});
