import { readFileSync } from 'node:fs';
import { deflateRawSync } from 'node:zlib';
import { describe, expect, it, onTestFinished } from 'vitest';
import { compile } from '../../src/entries';
import { analyze, GPUS } from '../../src/entries/amd';
import { fragmentOf, stateOf } from '../../src/playground/keeping/link';
import { launchFirefox } from '../support/firefox.js';
import {
  address,
  BLUR,
  button,
  CLIPBOARD,
  choose,
  compiled,
  editor,
  eventually,
  FADE,
  follow,
  idle,
  lineWith,
  linkedIn,
  MATMUL,
  newProfile,
  open,
  openIn,
  output,
  region,
  replaceSource,
  shownSource,
  showTab,
  textIn,
} from '../support/playground.js';
import { firstOf } from '../support/sample.js';
import { FOR_EITHER_API, PICKS_SHADOW_LEVEL, READS_FLAT, READS_Y } from '../support/unsettled.js';
import { glslang } from '../support/vulkan/index.js';

const MARKUP = '<img src=x id=injected onerror=alert(1)><b id=injected>';

async function downloaded(page) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download').click()]);
  return [download.suggestedFilename(), readFileSync(await download.path())];
}

/** A page whose compiles wait from `hold()` until `release()`, as long ones would. */
async function openWithBrake(link) {
  const profile = await newProfile();
  await profile.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    let gate;
    window.hold = () => {
      gate = new Promise((resolve) => Object.assign(window, { release: resolve }));
    };
    Worker.prototype.postMessage = async function (message) {
      await gate;
      postMessage.call(this, message);
    };
  });
  return openIn(profile, link);
}

it('shows an error as it is typed, compiles once it is mended, translates, and comes back from its link', async () => {
  const page = await open('', CLIPBOARD);
  await replaceSource(page, FADE);
  await output(page).toBe(compiled(FADE));
  for (const _ of 'faded);\n}') await page.keyboard.press('Backspace');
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
  const page = await follow({ source: BLUR });
  await page.getByLabel('radius').fill('1');
  await choose(page, 'horizontal', 'false');
  await choose(page, 'Level', 'size');
  const state = { source: BLUR, overrides: { radius: 1, horizontal: false }, level: 'size' };
  await output(page).toBe(compiled(BLUR, { overrides: state.overrides, optimize: 'size' }));
  await eventually(() => stateOf(new URL(page.url()).hash.slice(1))).toMatchObject(state);
});

it('links source and output both ways', async () => {
  const page = await follow({ source: FADE, level: 'none' });
  await lineWith(page, 'Shader source', 'let faded').hover();
  await eventually(() => linkedIn(page, 'Compiled shader')).toEqual([expect.stringContaining('alpha * 0.5')]);
  await lineWith(page, 'Compiled shader', 'return').hover({ position: { x: 30, y: 5 } });
  await eventually(() => page.locator('.source .cm-line.pointed').allTextContents()).toEqual([
    '  return vec4f(faded);',
  ]);
  await lineWith(page, 'Compiled shader', 'return').click({ position: { x: 30, y: 5 } });
  await eventually(() => linkedIn(page, 'Shader source')).toEqual(['  return vec4f(faded);']);
});

it('shows what each pass changed, and the interface', async () => {
  const page = await follow({ source: BLUR, tab: 'passes' });
  await page.getByRole('radio', { name: /^inline/ }).check();
  await eventually(() => page.locator('.cm-line.removed').allTextContents()).toContainEqual(
    expect.stringContaining('fn @along'),
  );
  await showTab(page, 'Reflection');
  const cells = page.getByRole('table', { name: 'Bindings' }).getByRole('row', { name: 'image' }).getByRole('cell');
  await eventually(() => cells.allTextContents()).toEqual(['0', '0', 'image', 'texture', 'texture_2d<f32>', '']);
});

it('lists SPIR-V, and saves its bytes', async () => {
  const page = await follow({ source: FADE, target: 'spirv' });
  await output(page).toContain('OpFMul');
  expect(await downloaded(page)).toEqual(['shader.spv', Buffer.from(compile(FADE, { to: 'spirv' }).code.buffer)]);

  await page.getByLabel('Names and lines').check();
  await output(page).toContain('%alpha = OpVariable');
  await lineWith(page, 'Shader source', 'let faded').hover();
  await eventually(() => linkedIn(page, 'Compiled shader')).toContainEqual(
    expect.stringMatching(/OpFMul %float .* %float_0_5/),
  );
});

it('compiles and analyses every example', async () => {
  const page = await follow();
  for (const name of await page.getByLabel('Example').locator('option').allTextContents()) {
    await choose(page, 'Example', name);
    await idle(page);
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
    const page = await follow({ source, language: 'fragment' });
    expect(await region(page, 'Problems').textContent()).toContain(`“${setting}”`);
    const [label, value] = setting.split(': ');
    await (value ? choose(page, label, { label: value }) : page.getByLabel(label).check());
    await output(page).toBe(compiled(source, { ...TO_WGSL, ...options }));
    await page.getByText('No problems').waitFor();
    await eventually(() => stateOf(new URL(page.url()).hash.slice(1))).toMatchObject(options);
  });

  it('a warning names the control for depth', async () => {
    const source = FOR_EITHER_API;
    const page = await follow({ source, language: 'vertex' });
    expect(await region(page, 'Problems').textContent()).toContain('“Depth: Keep”');
    await choose(page, 'Depth', 'Keep');
    await output(page).toBe(compiled(source, { ...TO_WGSL, stage: 'vertex', remapDepth: false }));
  });

  it('they go, and have no effect, where the API stays the same', async () => {
    const source = READS_Y;
    const page = await follow({ source, language: 'fragment', flipY: 'canvas' });
    await choose(page, 'Target', 'glsl');
    await output(page).toBe(compiled(source, { ...TO_WGSL, to: 'glsl' }));
    expect(await page.getByLabel('Flip Y').count()).toBe(0);
  });

  it('minifying renames a binding only with Mangle', async () => {
    const page = await follow({ source: BLUR, minify: true });
    await output(page).toContain('image');
    await page.getByLabel('Mangle').check();
    await output(page).toBe(compiled(BLUR, { optimize: 'speed', minify: true, mangle: true }));
  });
});

describe('on a GPU', () => {
  it.each(firstOf(GPUS))('reads the pressure on %s', async (gpu) => {
    const page = await follow();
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

  it('shows the calls that lead to the peak, and their demand on the lines that make them', async () => {
    const source = readFileSync('examples/raymarch.frag', 'utf8');
    const page = await follow({ source, language: 'fragment', target: 'glsl' });
    const [{ pressure }] = analyze(source, { from: 'glsl', stage: 'fragment', gpu: 'navi21', waveSize: 64 });
    const { stack, vgprs } = pressure.peak;
    expect(stack.length).toBeGreaterThan(1);
    const calls = page.locator('.peak p');
    expect(await calls.locator('code').allTextContents()).toEqual(stack.map((frame) => frame.function));
    expect(await calls.getByRole('button').allTextContents()).toEqual(stack.map(({ line }) => `${line}`));

    const { line } = stack.at(-1);
    await calls.getByRole('button').last().click();
    await eventually(() => linkedIn(page, 'Shader source')).toEqual([source.split('\n')[line - 1]]);
    expect(await page.getByRole('slider').getAttribute('aria-valuetext')).toContain(`Line ${line}: ${vgprs} VGPRs`);
  });

  it('keeps the numbers of a long shader apart under the chart', async () => {
    const source = FADE.replace(
      'let faded',
      `${'\n'.repeat(1000)}var x = alpha;\n${'x = sin(x);\n'.repeat(80)}let faded`,
    );
    const page = await follow({ source: source.replace('= alpha *', '= x *') }, { width: 1200, height: 700 });
    const lefts = await page.locator('[data-line]').evaluateAll((all) => all.map(({ offsetLeft }) => offsetLeft));
    const digitWidth = 7;
    expect(lefts[1] - lefts[0]).toBeGreaterThan(4 * digitWidth);
  });

  it('lists the final code, linked with the source', async () => {
    const page = await follow({ source: FADE, tab: 'assembly' });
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
    const page = await follow({ source: FADE, tab: 'assembly', gpu: 'raven' });
    expect(await page.getByRole('tabpanel').textContent()).toContain('There is no final code for raven');
  });
});

describe('with bad input', () => {
  it('shows markup in a shader as text', async () => {
    const page = await follow({ source: '', language: 'fragment' });
    await replaceSource(page, `#error ${MARKUP}`);
    await eventually(() => region(page, 'Problems').textContent()).toContain('injected');
    await page.locator('.cm-lintRange-error').first().hover();
    await page.locator('.cm-tooltip', { hasText: '<' }).first().waitFor();
    expect(await textIn(page, 'Shader source')).toBe(`#error ${MARKUP}`);
    expect(await page.locator('#injected').count()).toBe(0);
  });

  it('shows markup in a link as text', async () => {
    const source = `// ${MARKUP}\n${FADE}`;
    const page = await follow({ source, entryPoint: MARKUP, overrides: { [MARKUP]: 1 } });
    expect(await textIn(page, 'Shader source')).toBe(source);
    await output(page).toBe(compiled(source));
    expect(await page.locator('#injected').count()).toBe(0);
  });

  it.each([
    ['markup', MARKUP],
    ['cut short', fragmentOf({ source: BLUR }).slice(0, 100)],
    ['of an unknown target', fragmentOf({ source: FADE, target: MARKUP })],
    ['of a module that is not base64', fragmentOf({ source: '', language: 'spirv', module: 'A' })],
    ['too large', Buffer.from(deflateRawSync(JSON.stringify({ source: ' '.repeat(2 ** 24) }))).toString('base64url')],
  ])('says that a link is damaged: %s', async (_, fragment) => {
    const page = await follow(fragment);
    expect(await page.getByRole('status').textContent()).toContain('damaged');
    expect(await textIn(page, 'Shader source')).toBe(MATMUL);
  });

  it('makes a no-break space visible', async () => {
    const page = await follow({ source: FADE.replace('let ', 'let\u00a0') });
    expect(await lineWith(page, 'Shader source', 'alpha *').textContent()).toContain('let•faded');
  });

  it('places errors in a linked shader with a BOM and CRLF', async () => {
    const page = await follow({ source: `\ufeff${FADE.replace('(faded)', '(fadde)').replaceAll('\n', '\r\n')}` });
    await eventually(() => page.locator('.cm-lintRange-error').allTextContents()).toEqual(['fadde']);
  });
});

describe('Copy and Download', () => {
  const areDisabled = (page) => Promise.all(['Copy', 'Download'].map((name) => button(page, name).isDisabled()));

  it('give what is shown, and are disabled while the shader is broken', async () => {
    const page = await follow({ source: FADE });
    await button(page, 'Copy').click();
    await page.getByText('Output copied.').waitFor();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(compile(FADE).code);

    await editor(page, 'Shader source').press('x');
    await page.locator('main.stale[aria-busy=false]').waitFor();
    expect(await areDisabled(page)).toEqual([true, true]);
  });

  it('wait for a new target', async () => {
    const page = await openWithBrake({ source: FADE });
    await page.evaluate(() => hold());
    await choose(page, 'Target', 'glsl');
    expect(await areDisabled(page)).toEqual([true, true]);
    await page.evaluate(() => release());
    expect(await downloaded(page)).toEqual(['shader.frag', Buffer.from(compile(FADE, { to: 'glsl' }).code)]);
  });
});

it('shows that a long compile is under way', async () => {
  const page = await openWithBrake({ source: FADE });
  await page.evaluate(() => hold());
  await choose(page, 'Level', 'none');
  await page.getByRole('progressbar', { name: 'Compiling' }).waitFor();
  await page.evaluate(() => release());
  await page.getByRole('progressbar').waitFor({ state: 'detached' });
  await output(page).toBe(compiled(FADE, { optimize: 'none' }));
});

describe('overrides', () => {
  const withGain = (declaration) => `${declaration};\n${FADE.replace('(2.0 - 1.5)', 'gain')}`;

  it('belong to their shader, and come back with it', async () => {
    const [first, second] = [withGain('override gain = 2.0'), withGain('override gain = 3.0')];
    const page = await open({ source: first });
    await page.getByLabel('gain').fill('7');
    await output(page).toContain('7.0');
    await replaceSource(page, second);
    await output(page).toBe(compiled(second));
    expect(await page.getByLabel('gain').inputValue()).toBe('');

    await page.keyboard.press('ControlOrMeta+z');
    await output(page).toBe(compiled(first, { overrides: { gain: 7 } }));
    expect(await page.getByLabel('gain').inputValue()).toBe('7');
  });

  it.each(['wgsl', 'glsl'])('with no default are asked for, for %s', async (target) => {
    const source = withGain('override gain: f32;\noverride unused: f32');
    const page = await follow({ source, target });
    await region(page, 'Source').getByText('Give gain a value').waitFor();
    expect(await page.getByLabel('gain').getAttribute('aria-invalid')).toBe('true');
    expect(await region(page, 'Problems').textContent()).toContain('No problems');
    await page.getByLabel('gain').fill('3');
    await output(page).toBe(compiled(source, { to: target, overrides: { gain: 3 } }));
    await region(page, 'Register pressure').getByRole('slider').waitFor();
    expect(await page.getByText('Give gain a value').count()).toBe(0);
  });

  it('keep their row while the shader has a typo', async () => {
    const page = await follow({ source: BLUR });
    await editor(page, 'Shader source').press('x');
    await page.locator('.problems .error').first().waitFor();
    await page.getByLabel('radius').fill('2');
    await choose(page, 'Target', 'ir');
    await idle(page);
    expect(await page.getByLabel('radius').inputValue()).toBe('2');
  });

  it('mark a fraction in the field of an integer', async () => {
    const page = await follow({ source: BLUR });
    await page.getByLabel('radius').fill('1.5');
    expect(await page.locator('input:invalid').count()).toBe(1);
  });

  it('show a default as it was written', async () => {
    const page = await follow({ source: withGain('override gain: f32 = 0.6'), tab: 'reflection' });
    expect(await page.getByLabel('gain').getAttribute('placeholder')).toBe('0.6');
    expect(await page.getByRole('table', { name: 'Overrides' }).locator('td').last().textContent()).toBe('0.6');
  });
});

describe('the language', () => {
  it('follows a paste', async () => {
    const page = await open({ source: FADE });
    for (const [source, language] of [
      [READS_Y, 'fragment'],
      [FOR_EITHER_API, 'vertex'],
      [MATMUL, 'wgsl'],
    ]) {
      await replaceSource(page, source);
      await eventually(() => page.getByLabel('Language').inputValue()).toBe(language);
    }
  });

  it('is offered where the text does not fit it', async () => {
    const page = await follow({ source: READS_Y, target: 'glsl' });
    await page.getByRole('button', { name: 'Read it as GLSL fragment' }).click();
    await output(page).toBe(compiled(READS_Y, { from: 'glsl', stage: 'fragment' }));
  });
});

it.each([
  ['GLSL', { source: READS_Y, language: 'fragment' }, 'gl_FragCoord'],
  ['a shader that the target refuses', { source: BLUR, target: 'glsl' }, 'blurred'],
])("reflects the source's interface for %s", async (_, state, name) => {
  const page = await follow({ ...state, tab: 'reflection' });
  expect(await page.locator('.problems .error').count()).toBeGreaterThan(0);
  expect(await page.getByRole('tabpanel').getByRole('cell').allTextContents()).toContain(name);
});

it("reflects the output's interface on request", async () => {
  const page = await follow({ source: BLUR, minify: true, mangle: true, tab: 'reflection' });
  const names = () => page.getByRole('table', { name: 'Bindings' }).locator('td:nth-child(3)').allTextContents();
  expect(await names()).toEqual(['image', 'blurred']);
  await choose(page, 'Interface of', 'output');
  const { textures, storage } = compile(BLUR, { optimize: 'speed', minify: true, mangle: true }).reflection;
  await eventually(names).toEqual([textures[0].name, storage[0].name]);
});

it.each([
  [900, 650],
  [960, 950],
  [1200, 650],
])('has a readable chart in a window of %i by %i', async (width, height) => {
  const page = await follow({ source: MATMUL }, { width, height });
  const plot = await page.getByRole('slider').boundingBox();
  expect(plot.width).toBeGreaterThan(300);
  expect(plot.height).toBeGreaterThan(70);
  expect(plot.y + plot.height).toBeLessThan(height);
});

it('leaves the output some room in a low window', async () => {
  const page = await follow({ source: READS_Y, language: 'fragment', flipY: 'canvas' }, { width: 1200, height: 500 });
  expect((await page.locator('.results .code').boundingBox()).height).toBeGreaterThan(100);
});

it.each(['click', 'hover'])(
  'keeps the mark after a %s in the source, when the pointer moves to the assembly',
  async (how) => {
    const page = await follow({ source: FADE, tab: 'assembly' });
    await lineWith(page, 'Shader source', 'let faded')[how]();
    await eventually(() => linkedIn(page, 'Assembly listing')).not.toEqual([]);
    const marked = await linkedIn(page, 'Assembly listing');
    if (how === 'click') await lineWith(page, 'Shader source', 'return').hover();
    await lineWith(page, 'Assembly listing', 'exp ').hover();
    await lineWith(page, 'Assembly listing', 's_endpgm').hover();
    expect(await linkedIn(page, 'Assembly listing')).toEqual(marked);
    expect(await linkedIn(page, 'Shader source')).toEqual([expect.stringContaining('let faded')]);
  },
);

it('shows another shader from its top', async () => {
  const page = await follow({ source: MATMUL }, { width: 1300, height: 600 });
  const tops = () => page.locator('.cm-scroller').evaluateAll((all) => all.map(({ scrollTop }) => scrollTop > 0));
  await page.locator('.cm-scroller').evaluateAll((all) => all.map((scroller) => scroller.scrollTo(0, 150)));
  expect(await tops()).toEqual([true, true]);
  await choose(page, 'Example', 'Ray marching: GLSL to WGSL');
  await idle(page);
  await eventually(tops).toEqual([false, false]);
});

describe('from the language service', () => {
  const LIGHT = `struct Light { power: f32, colour: vec3f }
@group(0) @binding(0) var<uniform> light: Light;
// ${MARKUP}
fn tint() -> vec3f { return light.colour; }
fn half_typed() { let x = tint(`;

  /** The middle of the last such word in the source. */
  const placeOf = (page, word) =>
    editor(page, 'Shader source').evaluate((content, word) => {
      const walker = document.createTreeWalker(content, NodeFilter.SHOW_TEXT);
      const range = new Range();
      while (walker.nextNode()) {
        const at = walker.currentNode.data.lastIndexOf(word);
        if (at < 0) continue;
        range.setStart(walker.currentNode, at);
        range.setEnd(walker.currentNode, at + word.length);
      }
      const { x, y, width, height } = range.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    }, word);

  it("a hover gives a member's layout, and a comment as text", async () => {
    const page = await follow({ source: LIGHT });
    const description = () => eventually(async () => (await page.locator('.description').allTextContents()).join());
    await page.mouse.move(...(await placeOf(page, 'colour')));
    await description().toMatch(/colour: vec3f.*offset 16/is);
    await page.mouse.move(0, 0);
    await page.locator('.description').waitFor({ state: 'detached' });
    await page.mouse.move(...(await placeOf(page, 'tint')));
    await description().toContain(MARKUP);
    expect(await page.locator('#injected').count()).toBe(0);
  });

  it.each([
    ['wgsl', LIGHT, 'light.', ['power', 'colour']],
    ['fragment', 'uniform highp float opacity;\nvoid main() { ', 'opacit', ['opacity']],
  ])('completion works in half-typed %s', async (language, source, typed, labels) => {
    const page = await follow({ source, language });
    await editor(page, 'Shader source').press('ControlOrMeta+End');
    await page.keyboard.type(typed);
    await eventually(() => page.locator('.cm-completionLabel').allTextContents()).toEqual(labels);
    await page.getByRole('listbox').getByRole('option').last().click();
    await shownSource(page).toBe(source + typed.replace(/\w*$/, labels.at(-1)));
  });

  it('F12 and a click with Ctrl go to a definition', async () => {
    const page = await follow({ source: LIGHT });
    await page.mouse.click(...(await placeOf(page, 'tint')));
    // Or a hover would cover the line above.
    await page.mouse.move(0, 0);
    await page.locator('.description').waitFor({ state: 'detached' });
    await page.keyboard.press('F12');
    await eventually(() => linkedIn(page, 'Shader source')).toEqual([expect.stringContaining('fn tint')]);
    await page.keyboard.down('ControlOrMeta');
    await page.mouse.click(...(await placeOf(page, 'colour')));
    await page.keyboard.up('ControlOrMeta');
    await eventually(() => linkedIn(page, 'Shader source')).toEqual([expect.stringContaining('struct Light')]);
  });
});

describe('a file', () => {
  const MODULE = () =>
    Buffer.from(
      glslang(
        `#version 450
layout(binding = 0) buffer Data { float values[]; };
void main() { values[gl_GlobalInvocationID.x] *= 0.6; }`,
        'comp',
      ).slice().buffer,
    );

  async function pick(page, name, buffer) {
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Open file…').click()]);
    await chooser.setFiles({ name, mimeType: 'application/octet-stream', buffer });
  }

  async function drop(page, name, buffer) {
    const dataTransfer = await page.evaluateHandle(
      ([name, bytes]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(bytes)], name));
        return transfer;
      },
      [name, [...buffer]],
    );
    await editor(page, 'Shader source').dispatchEvent('drop', { dataTransfer });
  }

  it.each([
    ['picked', pick],
    ['dropped', drop],
  ])('of SPIR-V that is %s is listed, translated, analysed and linked to', async (_, give) => {
    const [page, module] = [await follow({ source: FADE }), MODULE()];
    await give(page, 'scale.spv', module);
    await output(page).toBe(compiled(module, { from: 'spirv', to: 'wgsl' }));
    await showTab(page, 'Assembly');
    await lineWith(page, 'Assembly listing', 'v_mul_f32').click();
    await eventually(() => linkedIn(page, 'Disassembled source')).toEqual([
      expect.stringMatching(/OpFMul .* %float_0_6/),
    ]);
    expect(await page.locator('.heat').count()).toBeGreaterThan(0);

    await page.reload();
    await eventually(() => textIn(page, 'Disassembled source')).toContain('OpEntryPoint GLCompute %main "main"');
    await page.goBack();
    await shownSource(page).toBe(FADE);
  });

  it('of SPIR-V that is cut short has its error in the disassembly', async () => {
    const page = await follow({ source: FADE });
    await drop(page, 'short.spv', MODULE().subarray(0, -10));
    await page.locator('.problems .error').waitFor();
    expect(await textIn(page, 'Disassembled source')).toContain('cut short at word');
  });

  it('among several opens alone, and says so', async () => {
    const page = await follow({ source: FADE });
    const dataTransfer = await page.evaluateHandle(() => {
      const transfer = new DataTransfer();
      for (const name of ['a.vert', 'b.frag']) transfer.items.add(new File([`// ${name}`], name));
      return transfer;
    });
    await page.dispatchEvent('main', 'drop', { dataTransfer });
    await shownSource(page).toBe('// a.vert');
    expect(await page.getByRole('status').textContent()).toBe('One file opens at a time. This is a.vert.');
  });

  it('of text opens in its language, however it was saved', async () => {
    const page = await follow({ source: FADE });
    await drop(page, 'über.glsl', Buffer.from(`\ufeff${FOR_EITHER_API.replaceAll('\n', '\r\n')}`, 'utf16le'));
    await shownSource(page).toBe(FOR_EITHER_API);
    expect(await page.getByLabel('Language').inputValue()).toBe('vertex');
  });

  it.each([
    ['a.spv', 'a.spv is not SPIR-V'],
    ['a.png', 'a.png is neither text nor SPIR-V'],
  ])('that is no shader changes nothing: %s', async (name, notice) => {
    const page = await follow({ source: FADE });
    await drop(page, name, Buffer.alloc(40));
    await page.getByText(notice).waitFor();
    expect(await textIn(page, 'Shader source')).toBe(FADE);

    await drop(page, 'blur.wgsl', Buffer.from(BLUR));
    await shownSource(page).toBe(BLUR);
    expect(await page.getByRole('status').textContent()).toBe('');
  });
});

it('lets Esc and then Tab leave a selection as it is', async () => {
  const page = await follow({ source: FADE });
  for (const key of ['ControlOrMeta+a', 'Escape', 'Tab']) await editor(page, 'Shader source').press(key);
  expect(await page.locator(':focus').textContent()).toBe('Output');
  expect(await textIn(page, 'Shader source')).toBe(FADE);
  await editor(page, 'Shader source').press('Tab');
  expect(await textIn(page, 'Shader source')).not.toBe(FADE);
});

it('in Firefox shows an error, compiles, translates, and keeps the work over a reload and Back', async () => {
  const firefox = await launchFirefox();
  onTestFinished(() => firefox.close());
  const page = await firefox.newPage();
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  const textOf = (selector) =>
    eventually(() => page.$$eval(selector, (all) => all.map((each) => each.textContent).join('\n')));
  const pick = async (label, value) => (await page.$(`::-p-xpath(//label[.="${label}"]/../select)`)).select(value);

  await page.goto(`${address}#${fragmentOf({ source: FADE })}`);
  await textOf('.results .cm-line').toBe(compiled(FADE));
  await page.focus('.source .cm-content');
  await page.keyboard.type('const k = oops;');
  await textOf('.cm-lintRange-error').toBe('oops');
  for (const _ of 'oops;') await page.keyboard.press('Backspace');
  await pick('Target', 'glsl');
  await page.focus('.source .cm-content');
  await page.keyboard.type('1;');
  await page.reload();
  const source = `const k = 1;${FADE}`;
  await textOf('.source .cm-line').toBe(source);
  await textOf('.results .cm-line').toBe(compiled(source, { to: 'glsl' }));
  await textOf('.figures dd').toContain(`${analyze(source)[0].statistics.pre_sched_vgprs}\n`);

  await (await page.$('.source .tok-labelName')).hover();
  await textOf('.description').toContain('fn main(');

  await pick('Example', 'Blur: overrides');
  await textOf('.overrides label').toContain('radius');
  await page.evaluate(() => history.back());
  await textOf('.source .cm-line').toBe(source);
  expect(faults).toEqual([]);
});

it('works by keyboard alone', async () => {
  const page = await follow({ source: FADE });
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
    await idle(page);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  }
});
