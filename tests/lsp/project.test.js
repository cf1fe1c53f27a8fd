// Drives the built command over its protocol, with shaders as projects keep them.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { projectWith, writeFiles } from '../support/projects.js';
import { applied, brief, placesOf, serverWith, WHOLE } from './start.js';

const ALL = { context: { includeDeclaration: true } };

const renamedIn = (files, names, from, to) =>
  Object.fromEntries(names.map((name) => [name, files[name].replaceAll(from, to)]));

describe.each([
  {
    part: 'lib/noise.glsl',
    files: {
      'lib/noise.glsl': '// Uses what its includer declares.\nfloat noise(float x) { return x * seed; }\n',
      'a.frag':
        '#version 300 es\nprecision highp float;\nuniform float seed;\n#include lib/noise;\nout vec4 c;\nvoid main() { c = vec4(noise(1.0)); }',
      'b.vert': 'uniform float seed;\n#include "./lib/noise.glsl"\nvoid main() { gl_Position = vec4(noise(2.0)); }',
      'c.vert': 'float noise, seed;\nvoid main() {}',
    },
  },
  {
    part: 'lib/noise.wgsl',
    files: {
      'lib/noise.wgsl': '// Uses what its includer declares.\nfn    noise(x: f32) -> f32 { return x * seed; }\n',
      'a.wgsl':
        'override seed = 1.0;\n#include lib/noise;\n@fragment fn main() -> @location(0) vec4f { return vec4(noise(1.0)); }',
      'b.wgsl':
        'const seed = 1.0;\n#include "./lib/noise.wgsl"\n@compute @workgroup_size(1) fn main() { _ = noise(2.0); }',
      'c.wgsl': 'const noise = 1; const seed = 2;',
    },
  },
])('with $part', ({ part, files }) => {
  const [, a, b] = Object.keys(files);

  it('checks an included file where it is included, as it is typed', async () => {
    const client = await serverWith(files);
    expect(await client.open(part)).toEqual([]);
    expect((await client.ask('hover', part, 'seed')).contents.value).toContain('seed');
    const column = files[part].split('\n')[1].indexOf('seed');
    expect(brief(await client.replace(part, 'seed', 'sead'))).toEqual([`1:${column} unknown-name`]);
    expect(await client.replace(part, 'sead', 'seed')).toEqual([]);

    await client.open(a);
    await client.replace(part, 'noise', 'other');
    expect(brief(await client.diagnostics(a, (all) => all.length > 0))).toEqual([
      expect.stringContaining('unknown-name'),
    ]);
    await client.close(part);
    await client.diagnostics(a, (all) => all.length === 0);
  });

  it('reports in a file that is not open, and follows the disk', async () => {
    const client = await serverWith({ ...files, [part]: files[part].replace('x * seed', 'true') });
    await client.open(a);
    expect(brief(await client.diagnostics(part))).toEqual([expect.stringMatching(/^1:\d+ type-mismatch/)]);
    writeFiles(client.folder, files);
    client.notify('workspace/didChangeWatchedFiles', { changes: [{ uri: client.uriOf(part), type: 2 }] });
    await client.diagnostics(part, (all) => all.length === 0);
    await client.diagnostics(a, (all) => all.length === 0);
  });

  it('navigates and renames across the files, open or not', async () => {
    const client = await serverWith(files);
    await client.open(a);
    expect(placesOf(client, await client.ask('definition', a, 'noise(1'))).toEqual([`${part}:1:6`]);
    expect(placesOf(client, await client.ask('definition', a, 'lib/'))).toEqual([`${part}:0:0`]);
    expect(await client.ask('completion', a, 'lib/|')).toContainEqual(expect.objectContaining({ label: `./${part}` }));
    const references = placesOf(client, await client.ask('references', a, 'noise(1', ALL));
    expect(references.map((place) => place.split(':')[0]).sort()).toEqual([a, b, part]);
    const rename = async (place) => applied(client, files, await client.ask('rename', a, place, { newName: 'fresh' }));
    expect(await rename('noise(1')).toEqual(renamedIn(files, [a, b, part], 'noise(', 'fresh('));
    // Each includer has a `seed` of its own, which the one word in the included file names.
    expect(await rename('seed')).toEqual(renamedIn(files, [a, b, part], 'seed', 'fresh'));
    await expect(client.ask('rename', a, 'noise(1', { newName: 'seed' })).rejects.toThrow('clash');
  });

  it('shows the cost of the lines of an included file', async () => {
    const client = await serverWith(files, { options: { typeHints: false } });
    await client.open(
      a,
      files[a]
        .replace('noise(1.0)', a.endsWith('wgsl') ? 'noise(p.x)' : 'noise(gl_FragCoord.x)')
        .replace('fn main()', 'fn main(@builtin(position) p: vec4f)'),
    );
    await client.open(part, files[part].replace('x * seed', 'sin(x) * seed'));
    expect((await client.ask('inlayHint', part, undefined, WHOLE)).map(({ position }) => position.line)).toEqual([1]);
  });
});

it('serves an included file as people save it', async () => {
  const client = await serverWith({
    'my lib#1.glsl': '\ufeff// Call it from void main().\r\nfloat noise() { /* 😀 */ return seed; }\r\n',
    'a.vert': 'uniform float seed;\r\n#include "my lib#1.glsl"\r\nvoid main() { noise(); }',
  });
  expect(await client.open('my lib#1.glsl')).toEqual([]);
  expect((await client.ask('hover', 'my lib#1.glsl', 'noise')).contents.value).toMatch(/\n\nCall it from/);
  await client.open('a.vert');
  expect((await client.ask('completion', 'a.vert', '"my l|')).map(({ label }) => label)).toEqual(['./my lib#1.glsl']);
});

it('has an include watched whatever its ending, for as long as it is included', async () => {
  const didChangeWatchedFiles = { dynamicRegistration: true, relativePatternSupport: true };
  const outside = projectWith({ 'far.glsl': '' });
  const client = await serverWith(
    { 'sinter.config.json': JSON.stringify({ includeDirs: [outside] }), 'lib/a[1].h': '', 'near.glsl': '' },
    { capabilities: { workspace: { didChangeWatchedFiles } } },
  );
  const asked = (method) => client.heard.filter(([name]) => name === `client/${method}Capability`);
  const includes = ['lib/a[1].h', 'near', 'far.glsl', 'later.inc'].map((path) => `#include "${path}"\n`).join('');
  await client.open('a.vert', `${includes}void main() {}`);
  const [, { registrations }] = await client.until(() => asked('register')[1]);
  expect(registrations[0].registerOptions.watchers.map(({ globPattern }) => globPattern)).toEqual([
    '**/a?1?.h',
    { baseUri: pathToFileURL(outside).href, pattern: 'far.glsl' },
    '**/later.inc',
  ]);
  await client.replace('a.vert', '{}', '{ }');
  await client.replace('a.vert', includes, '');
  const [, { unregisterations }] = await client.until(() => asked('unregister')[0]);
  expect([unregisterations[0].id, asked('register').length]).toEqual([registrations[0].id, 2]);
});

it('reads a file on its own or where it is included, as an entry point comes and goes', async () => {
  const client = await serverWith({
    'lib.glsl': '',
    'a.vert': 'float seed;\n#include "lib.glsl"\nvoid main() {}',
  });
  expect(await client.open('lib.glsl', 'float f() { return seed; }\n/*\n\nvoid main() {}\n// */')).toEqual([]);
  expect(brief(await client.replace('lib.glsl', '/*', '/'.repeat(2)))).toContain('0:19 unknown-name');
  expect(await client.replace('lib.glsl', 'main', 'mai')).toEqual([]);
  expect(brief(await client.replace('lib.glsl', 'mai', 'main'))).toContain('0:19 unknown-name');
});

describe('WESL', () => {
  const files = {
    'shaders/lib/light.wesl':
      'struct Light { power: f32 }\nfn shine(l: Light) -> f32 { return l.power * scale; }\nconst scale = 2.0;\n',
    'shaders/main.wesl': `import package::lib::light::{Light, shine as glow};
import package::lib::light;
const scale = 3u;
@if(FAST) fn f(l: Light) -> f32 { return glow(l); }
@else fn f(l: Light) -> f32 { return light::shine(l) + l.power; }
`,
    'shaders/other.wesl': 'fn g() { _ = package::lib::light::shine(package::lib::light::Light(1)); }',
  };
  const [library, main, other] = Object.keys(files);

  it('follows imports, aliases and paths, in every arm', async () => {
    const client = await serverWith(files);
    expect(await client.open(main)).toEqual([]);
    for (const place of ['glow(l)', 'shine as', '::|shine(l)'])
      expect(placesOf(client, await client.ask('definition', main, place))).toEqual([`${library}:1:3`]);
    expect((await client.ask('hover', main, 'scale')).contents.value).toContain('u32');
    const rename = async (place) =>
      applied(client, files, await client.ask('rename', main, place, { newName: 'fresh' }));
    expect(await rename('shine as')).toEqual(renamedIn(files, [library, main, other], 'shine', 'fresh'));
    expect(await rename('power')).toEqual(renamedIn(files, [library, main], 'power', 'fresh'));
    expect(await rename('glow(l)')).toEqual(renamedIn(files, [main], 'glow', 'fresh'));
    expect(await rename('scale')).toEqual(renamedIn(files, [main], 'scale', 'fresh'));
    expect(await rename('fn |f')).toEqual(renamedIn(files, [main], 'fn f(', 'fn fresh('));
  });

  it('completes while a module is half typed', async () => {
    const client = await serverWith(files);
    const labels = async (place) => (await client.ask('completion', main, place)).map(({ label }) => label);
    await client.open(main);
    expect(await client.replace(main, 'l.power; }', 'l.\n light::')).not.toEqual([]);
    expect(await labels('+ l.|')).toEqual(['power']);
    expect(await labels('\n light::|')).toEqual(['Light', 'shine', 'scale']);
    await client.replace(main, 'light;', 'light::');
    expect(await labels('light::|\nconst')).toEqual(['Light', 'shine', 'scale']);
  });
});

describe('literals', () => {
  const script = [
    'const common: string = /* wgsl */ `const gain = 2.0;`;',
    // biome-ignore lint/suspicious/noTemplateCurlyInString: it is the text of a script
    'device.createShaderModule({ code: `${common} fn f(v: vec2f) { _ = v.x * gian; _ = 1h; }` });',
    // biome-ignore lint/suspicious/noTemplateCurlyInString: it is the text of a script
    'const open = (n) => /* glsl */ `uniform vec2 size; void main() { float a = ${n()} + size.y; }`;',
  ].join('\n');

  it('are served in their script, and the rest of it is left alone', async () => {
    const client = await serverWith({});
    const [error] = await client.open('a.ts', script);
    expect(brief([error])).toEqual([`1:${script.split('\n')[1].indexOf('gian')} unknown-name`]);
    await client.replace('a.ts', 'gian', 'gain');
    expect(placesOf(client, await client.ask('definition', 'a.ts', '* |gain'))).toEqual(['a.ts:0:41']);
    expect((await client.ask('completion', 'a.ts', 'size.|y'))[0].label).toBe('x');
    const edit = await client.ask('rename', 'a.ts', 'gain', { newName: 'fresh' });
    expect(applied(client, {}, edit)['a.ts']).toBe(script.replace(/gain|gian/g, 'fresh'));
    for (const method of ['hover', 'completion', 'prepareRename'])
      expect(await client.ask(method, 'a.ts', 'device')).toBeNull();
    expect(await client.ask('semanticTokens/full', 'a.ts')).toBeNull();
  });

  it.each([
    ['a.js', 'const a = wgsl`fn f(size: vec2f) { _ = size.|', 'x'],
    ['a.js', 'const a = wgsl`fn f(size: vec2f) {\n  _ = |', 'size'],
    ['a.ts', 'const a = /* glsl */ `\nvec2 size;\nvoid main() { size.|\nconst b = wgsl`const c = 1;`;', 'x'],
    ['a.js', 'const a = wgsl`\nconst b = wgsl`fn f(size: vec2f) { _ = size.| }`;', 'x'],
    ['a.js', `device.createShaderModule({ code: \`const n = \${n({})}; fn f(size: vec2f) { size.|\n});`, 'x'],
    ['a.js', 'if (\nconst a = wgsl`fn f(size: vec2f) { _ = size.| }`;', 'x'],
    ['a.html', '<script>const a = wgsl`fn f(size: vec2f) { _ = size.|</script>', 'x'],
    ['a.js', 'const a = wgsl`fn f() {\nexport const b = c|', undefined],
    ['a.js', '// As in wgsl`const a = b|', undefined],
  ])('are completed in %s while it cannot be parsed: %j', async (name, marked, first) => {
    const client = await serverWith({});
    expect(await client.open(name, marked.replace('|', ''))).toEqual([]);
    expect((await client.ask('completion', name, marked))?.[0].label).toBe(first);
  });

  it('get a directive at their own start', async () => {
    const client = await serverWith({});
    const [error] = await client.open(
      'a.js',
      'const a = 1;\ndevice.createShaderModule({ code: `\n  const h = 1h;` });',
    );
    const [{ edit }] = await client.ask('codeAction', 'a.js', undefined, {
      range: error.range,
      context: { diagnostics: [] },
    });
    expect(applied(client, {}, edit)['a.js']).toContain('`\n  enable f16;\nconst h');
  });
});

describe('the config', () => {
  const toy = 'void mainImage(out vec4 colour, vec2 at) { colour = vec4(at / iResolution.xy, iTime, 1); }';
  const files = {
    'sinter.config.mjs': `import { writeFileSync } from 'node:fs';
      writeFileSync(new URL('ran', import.meta.url), '');
      console.log('not a message');
      setTimeout(() => { throw new Error('late'); });
      export default { preset: 'shadertoy' };`,
    'toy.frag': toy,
  };

  it('is run in a trusted workspace, where it cannot end the server', async () => {
    const client = await serverWith(files, { options: { trusted: true } });
    expect(await client.open('toy.frag')).toEqual([]);
    await client.until(() => client.heard.some(([, { message }]) => message.includes('late')));
    expect((await client.ask('hover', 'toy.frag', 'iTime')).contents.value).toContain('float iTime');
    expect((await client.ask('codeLens', 'toy.frag'))[0].command.title).toContain('VGPRs');
    await expect(client.ask('rename', 'toy.frag', 'mainImage', { newName: 'draw' })).rejects.toThrow('outside');
  });

  it.each([undefined, { trusted: false }, { trusted: 'false' }])('is not run with the options %j', async (options) => {
    const client = await serverWith(files, { options });
    expect((await client.open('toy.frag')).map(({ code }) => code)).toContain('untrusted');
    expect(existsSync(join(client.folder, 'ran'))).toBe(false);
  });

  it.each([true, false])("runs the project's packages only if trusted is true (%s)", async (trusted) => {
    const code =
      "import { writeFileSync } from 'node:fs'; writeFileSync(new URL('../../ran', import.meta.url), ''); export const ShaderChunk = {};";
    const client = await serverWith(
      {
        'sinter.config.json': '{ "preset": "three" }',
        'node_modules/three/package.json': '{ "type": "module", "exports": "./index.js" }',
        'node_modules/three/index.js': code,
      },
      { options: { trusted } },
    );
    expect(await client.open('a.vert', 'void main() { gl_Position = modelViewMatrix * vec4(position, 1.0); }')).toEqual(
      [],
    );
    expect(existsSync(join(client.folder, 'ran'))).toBe(trusted);
  });

  it("says that three.js's chunks need trust", async () => {
    const client = await serverWith({ 'sinter.config.json': '{ "preset": "three" }' });
    expect((await client.open('a.vert', '#include <common>\nvoid main() {}'))[0].message).toContain(
      'trusted workspace',
    );
    expect((await client.ask('codeLens', 'a.vert'))[0].command.title).toBe("No cost: it needs a chunk of three.js's");
  });

  it('may trap, and the next edit is still served', async () => {
    const config = `export default {
      preprocess(source) { if (source.includes('trap')) throw new WebAssembly.RuntimeError('unreachable'); },
    };`;
    const client = await serverWith({ 'sinter.config.mjs': config }, { options: { trusted: true } });
    expect((await client.open('a.wgsl', 'const trap = 1;'))[0].message).toBe('preprocess failed: unreachable');
    expect(await client.ask('hover', 'a.wgsl', 'trap')).toBeNull();
    expect(brief(await client.replace('a.wgsl', 'trap', `a = ${'('.repeat(99_999)}`))).toEqual([
      expect.stringContaining('limit'),
    ]);
    expect(await client.edit('a.wgsl', 0, Infinity, 'const a = 1;')).toEqual([]);
  });

  it('is reported if it is wrong, and read again when it changes', async () => {
    const client = await serverWith({ 'sinter.config.json': '{ "presett": 1 }', 'toy.frag': toy });
    expect((await client.open('toy.frag'))[0].message).toContain("did you mean 'preset'?");
    writeFiles(client.folder, { 'sinter.config.json': '{ "preset": "shadertoy" }' });
    client.notify('workspace/didChangeWatchedFiles', {
      changes: [{ uri: client.uriOf('sinter.config.json'), type: 2 }],
    });
    await client.diagnostics('toy.frag', (all) => all.length === 0);
  });
});
