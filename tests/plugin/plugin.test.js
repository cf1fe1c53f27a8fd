import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createServer } from 'vite';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { compile, link } from '../../src/entries';
import sinter from '../../src/plugin';
import { projectWith, writeFiles } from '../support/projects.js';
import { BUNDLERS, bundle, bundleText, exporting } from './bundlers.js';

const BLUR = readFileSync('examples/blur.wgsl', 'utf8');
const TINT = 'vec3 tint() { return vec3(0.25); }\n';
const VERTEX = `#version 300 es
in vec4 position;
uniform float scale;
out float unread;
out vec2 uv;
void main() { uv = position.xy; unread = 1.0; gl_Position = position * scale; }
`;
const FRAGMENT = `#version 300 es
precision highp float;
#include "lib/tint.glsl"
uniform float gain;
in vec2 uv;
out vec4 colour;
void main() { colour = vec4(tint() * gain, uv.x); }
`;
const BROKEN = '@fragment\nfn main() -> @location(0) vec4f {\n  return vec4f(missing);\n}\n';
const SKY = { 'sky.vert': VERTEX, 'sky.frag': FRAGMENT, 'lib/tint.glsl': TINT };
const AS_GLSL = { from: 'glsl', stage: 'fragment', include: () => TINT };
const PATIENTLY = { timeout: 20_000, interval: 100 };

describe.each(Object.keys(BUNDLERS))('%s', (bundler) => {
  it('builds a project of every language, minified for production', async () => {
    const words = compile(BLUR, { to: 'spirv' }).code;
    const { exports, warnings } = await bundle(bundler, {
      ...SKY,
      'blur.wgsl': BLUR,
      'blur.spv': words,
      'main.js': `
        export { default as blur, reflection } from './blur.wgsl';
        export { default as glsl } from './sky.frag';
        export { default as translated } from './sky.frag?to=wgsl';
        export { default as vertex } from './sky.vert?link=sky.frag&to=wgsl';
        export { default as fragment } from './sky.frag?link=sky.vert&to=wgsl';
        export { default as words } from './blur.wgsl?to=spirv';
        export { default as fromWords } from './blur.spv?to=wgsl';`,
    });
    const minify = true;
    const program = link({ vertex: VERTEX, fragment: FRAGMENT }, { to: 'wgsl', minify, include: () => TINT });
    expect(warnings).toEqual([]);
    expect({ ...exports }).toEqual({
      blur: compile(BLUR, { minify }).code,
      reflection: compile(BLUR, { minify }).reflection,
      glsl: compile(FRAGMENT, { ...AS_GLSL, minify }).code,
      translated: compile(FRAGMENT, { ...AS_GLSL, to: 'wgsl', minify }).code,
      vertex: program.vertex.code,
      fragment: program.fragment.code,
      words: compile(BLUR, { to: 'spirv', minify }).code,
      fromWords: compile(words, { from: 'spirv', to: 'wgsl', minify }).code,
    });
  });

  it('leaves out reflection that nothing imports', async () => {
    const { text } = await bundle(bundler, { 'a.wgsl': BLUR, 'main.js': "export { default } from './a.wgsl';" });
    expect(text).toContain('@compute');
    expect(text).not.toContain('bindGroupLayouts');
  });

  it('keeps text as text', async () => {
    const source = `// \`\${process.exit(1)}\` "; '; \\ </script> <!-- process.env.NODE_ENV é 🙂\u2028\r\n${BLUR}`;
    const files = { 'a.wgsl': `\ufeff${source}`, 'main.js': exporting('./a.wgsl') };
    const { exports, text } = await bundle(bundler, files, { options: { minify: false }, isProduction: false });
    expect(exports.code).toBe(source);
    expect(text).not.toContain('</script');
  });

  it.each([true, false])('reports a bad shader at its line (production: %s)', async (isProduction) => {
    const files = { 'a.wgsl': BROKEN, 'main.js': exporting('./a.wgsl') };
    const error = await bundle(bundler, files, { isProduction }).catch((thrown) => thrown);
    expect(error.message).toContain("a.wgsl:3:16: error: 'missing' is not declared");
    expect(error.message).toContain('3 |   return vec4f(missing);');
    const errors = error.errors ?? [error];
    expect(errors).toHaveLength(1);
    if (['vite', 'rollup'].includes(bundler)) expect(errors[0].loc).toMatchObject({ line: 3, column: 15 });
  });

  it('passes warnings on', async () => {
    const source = '\n\ndiagnostic(off, no_such_rule);\nfn f() {}';
    const { warnings } = await bundle(bundler, { 'a.wgsl': source, 'main.js': exporting('./a.wgsl') });
    expect(warnings).toEqual([expect.stringContaining('a.wgsl:3:17: warning')]);
  });

  it('watches included files, also while they are broken', async () => {
    const root = projectWith({ ...SKY, 'main.js': exporting('./sky.frag') });
    let errors;
    const setup = { isProduction: false, warnings: [] };
    onTestFinished(await BUNDLERS[bundler].watch(root, setup, (found) => (errors = found)));
    await vi.waitFor(() => expect(errors).toEqual([]), PATIENTLY);
    // A watcher may start after its build is reported, so the file is saved until that shows.
    const saveUntil = (text, assertion) =>
      vi.waitFor(
        () => {
          writeFiles(root, { 'lib/tint.glsl': text });
          assertion();
        },
        { ...PATIENTLY, interval: 700 },
      );
    await saveUntil(`\n${TINT.replace('0.25', 'oops')}`, () => expect(errors.join()).toMatch(/tint\.glsl:2: 'oops'/));
    await saveUntil(TINT.replace('0.25', '0.625'), () => expect(bundleText(root)).toContain('.625'));
  });
});

describe('imports and options', () => {
  const codeOf = async (id, files, options) =>
    (await bundle('esbuild', { ...files, 'main.js': exporting(id) }, { options })).exports.code;

  it.each(['vite', 'webpack', 'esbuild'])('%s only checks WGSL in development', async (bundler) => {
    const files = { 'a.wgsl': BLUR, 'main.js': exporting('./a.wgsl') };
    expect((await bundle(bundler, files, { isProduction: false })).exports.code).toBe(BLUR);
  });

  it.each(['vite', 'webpack', 'esbuild'])('%s passes GLSL on in development, with its includes', async (bundler) => {
    const main = `${exporting('./sky.frag')} export { default as linked } from './sky.vert?link=sky.frag';`;
    const { exports } = await bundle(bundler, { ...SKY, 'main.js': main }, { isProduction: false });
    expect([exports.code, exports.linked]).toEqual([FRAGMENT.replace('#include "lib/tint.glsl"\n', TINT), VERTEX]);
  });

  it("makes WebGL's GLSL of a later version in development too", async () => {
    const source = '// For Vulkan.\n#version 450\nlayout(location = 0) out vec4 c;\nvoid main() { c = vec4(1); }';
    const code = await codeOf('./a.frag', { 'a.frag': source }, { minify: false });
    expect(code).toBe(compile(source, { ...AS_GLSL, optimize: 'none' }).code);
  });

  it('applies overrides in development too', async () => {
    const overrides = { radius: 2 };
    const code = await codeOf('./a.wgsl', { 'a.wgsl': BLUR }, { minify: false, compile: { overrides } });
    expect(code).toBe(compile(BLUR, { overrides, optimize: 'none' }).code);
  });

  it('takes a stage, include folders and options for each shader', async () => {
    const includeDirs = [projectWith({ 'lib/tint.glsl': `\ufeff${TINT.replace('0.25', 'LEVEL')}\r\n` })];
    const options = { includeDirs, compile: ({ stage }) => ({ defines: { LEVEL: stage === 'fragment' ? 0.25 : 1 } }) };
    const code = await codeOf('./a.glsl?stage=fragment', { 'a.glsl': FRAGMENT }, options);
    expect(code).toBe(compile(FRAGMENT, { ...AS_GLSL, minify: true }).code);
  });

  it.each([
    ['./sky.frag?to=hlsl', 'sky.frag: to is "hlsl", but must be one of: wgsl, glsl, spirv'],
    ['./sky.frag?too=wgsl', 'a parameter of the import is "too"'],
    ['./sky.frag?flipY=up', 'flipY is "up", but must be one of: texture, canvas, uniform, none'],
    ['./sky.frag?mangle=no', 'mangle is "no", but must be one of: true, false'],
    ['./sky.frag?flipY=canvas', 'flipY applies only between WebGL and another API'],
    ['./plain.glsl', 'plain.glsl: its name gives no stage'],
    ['./sky.frag?link=sky.frag', 'link joins a GLSL vertex and fragment shader'],
    ['./sky.frag?link=none.vert', 'none.vert'],
    ['./sky.vert?link=bad.frag', "bad.frag:7:38: error: 'gian'"],
    ['./bad.spv', 'bad.spv: word 0: error'],
  ])('explains %s', async (id, message) => {
    const files = {
      ...SKY,
      'bad.frag': FRAGMENT.replace('* gain', '* gian'),
      'bad.spv': 'not SPIR-V at all...',
      'plain.glsl': FRAGMENT,
    };
    await expect(codeOf(id, files)).rejects.toThrow(message);
  });

  it('leaves excluded files to the bundler', async () => {
    await expect(codeOf('./a.wgsl', { 'a.wgsl': BLUR }, { exclude: ['**/a.wgsl'] })).rejects.toThrow('No loader');
  });

  it("leaves Vite's ?raw alone", async () => {
    const { exports } = await bundle('vite', {
      'a.wgsl': BROKEN,
      'main.js': "export { default } from './a.wgsl?raw';",
    });
    expect(exports.default).toBe(BROKEN);
  });

  it("leaves webpack's new URL() alone", async () => {
    const main = "export const address = () => new URL('./a.wgsl', import.meta.url);";
    const root = projectWith({ 'a.wgsl': BLUR, 'main.js': main });
    await BUNDLERS.webpack.build(root, { warnings: [] });
    const asset = readdirSync(join(root, 'out')).find((name) => name.endsWith('.wgsl'));
    expect(readFileSync(join(root, 'out', asset), 'utf8')).toBe(BLUR);
  });
});

describe("Vite's development server", () => {
  async function serve(files) {
    const root = projectWith(files);
    const plugins = [sinter.vite()];
    const server = await createServer({ root, plugins, configFile: false, logLevel: 'silent', server: { ws: false } });
    onTestFinished(() => server.close());
    const { client } = server.environments;
    return { root, server, client, sent: vi.spyOn(client.hot, 'send') };
  }

  it('serves a shader anew when its include changes', async () => {
    const { root, client } = await serve(SKY);
    const load = async () => (await client.transformRequest('/sky.frag?to=wgsl')).code;
    expect(await load()).toContain('0.25');
    await vi.waitFor(async () => {
      writeFiles(root, { 'lib/tint.glsl': TINT.replace('0.25', '0.625') });
      expect(await load()).toContain('0.625');
    }, PATIENTLY);
  });

  it('reloads the page once a missing include appears', async () => {
    const { root, client, sent } = await serve({ 'sky.frag': FRAGMENT });
    await expect(client.transformRequest('/sky.frag')).rejects.toMatchObject({ loc: { line: 3 } });
    await vi.waitFor(() => {
      writeFiles(root, { 'lib/tint.glsl': TINT });
      expect(sent).toHaveBeenCalledWith({ type: 'full-reload' });
    }, PATIENTLY);
  });

  it('loads a shader from anywhere for the server, and still not for a browser', async () => {
    const outside = projectWith({ 'a.wgsl': BLUR });
    const { client, server } = await serve({ 'main.js': exporting(join(outside, 'a.wgsl')) });
    expect((await server.ssrLoadModule('/main.js')).code).toBe(BLUR);
    await expect(client.transformRequest(`/@fs${outside}/a.wgsl`)).rejects.toThrow('server.fs.allow');
  });

  it('reads no file that the server may not serve', async () => {
    const { client } = await serve({});
    const outside = projectWith({ 'a.wgsl': BLUR });
    await expect(client.transformRequest(`/@fs${outside}/a.wgsl`)).rejects.toThrow('server.fs.allow');
  });
});
