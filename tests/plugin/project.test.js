// The plugin with a project's settings, pieces, literals, WESL and types.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import { describe, expect, it } from 'vitest';
import { link } from 'wesl/core';
import { install } from '../project/open.js';
import { projectWith } from '../support/projects.js';
import { BUNDLERS, bundle, exporting } from './bundlers.js';

const PIECE = '#include <common>\n#include lib\nvoid main() {\n  gl_Position = vec4(position * PI, scale());\n}';
const PIECES = {
  'a/vertex.glsl': PIECE,
  'a/lib.glsl': 'float scale() { return 1.0; }',
  'main.js': exporting('./a/vertex.glsl'),
};
const BUFFER = `struct Camera { eye: vec3f, zoom: f32 }
@group(0) @binding(0) var<uniform> camera: Camera;
@group(0) @binding(1) var<uniform> unwanted: vec4f;
@fragment fn main() -> @location(0) vec4f { return vec4f(camera.eye, camera.zoom) + unwanted; }`;
const LITERAL =
  'const wgsl = String.raw;\nexport const code = wgsl`\n  // Why\n  const  answer = 42;\n`;\nexport const after = () => code.length;\n';

const withThree = (files) => install(projectWith(files), 'three');

describe.each(Object.keys(BUNDLERS))('%s', (bundler) => {
  it('takes a preset from the config, which its own options overrule', async () => {
    const root = withThree({ ...PIECES, 'sinter.config.json': '{ "preset": "three" }' });
    const { code } = (await bundle(bundler, {}, { root })).exports;
    expect(code).toMatch(
      /^#include <common>\nfloat (\w)\(\)\{return 1\.;\}void main\(\)\{gl_Position=vec4\(position\*PI,\1\(\)\);\}$/,
    );
    await expect(bundle(bundler, {}, { root, options: { preset: 'none' } })).rejects.toThrow("set preset: 'three'");
  });

  it.each(['./src/a.vert?to=wgsl', './src/a.vert?link=../lib/b.frag&to=wgsl'])(
    'matches a glob in include with %s',
    async (id) => {
      const files = {
        'src/a.vert': 'void main() { gl_Position = vec4(1); }',
        'lib/b.frag': 'void main() {}',
        'main.js': exporting(id),
      };
      const { exports } = await bundle(bundler, files, { options: { include: '**/*.vert' } });
      expect(exports.code).toContain('@vertex');
    },
  );

  it('leaves a file that the config excludes to the rest of the build', async () => {
    const files = { 'sinter.config.json': '{ "exclude": ["a.wgsl"] }', 'a.wgsl': '?' };
    const asText = {
      name: 'text',
      transform: (text, id) => (id.endsWith('.wgsl') ? `export default '${text}'` : null),
    };
    const adapt = (config) => {
      if (bundler === 'webpack') return { ...config, module: { rules: [{ test: /\.wgsl$/, type: 'asset/source' }] } };
      if (bundler === 'esbuild') return { ...config, loader: { '.wgsl': 'text' } };
      return { ...config, plugins: [...config.plugins, asText] };
    };
    const main = "export { default as code } from './a.wgsl';";
    expect((await bundle(bundler, { ...files, 'main.js': main }, { adapt })).exports.code).toBe('?');
  });

  it('minifies a tagged literal for production only, and fails for a bad one', async () => {
    expect((await bundle(bundler, { 'main.js': LITERAL })).exports.code).toBe('\nconst answer=42;\n');
    // Rollup builds for production unless it is watching.
    const development = bundler === 'rollup' ? { options: { minify: false } } : { isProduction: false };
    expect((await bundle(bundler, { 'main.js': LITERAL }, development)).exports.code).toContain('// Why');
    expect((await bundle(bundler, { 'main.js': LITERAL }, { options: { literals: 'check' } })).exports.code).toContain(
      '// Why',
    );
    const bad = { 'main.js': LITERAL.replace('42', '4u + 2f') };
    await expect(bundle(bundler, bad)).rejects.toThrow('main.js:4:19: error');
    expect((await bundle(bundler, bad, { options: { literals: false } })).exports.code).toContain('4u + 2f');
  });

  it('bundles only the writer that is imported, which works with mangle', async () => {
    const files = { 'a.wgsl': BUFFER, 'main.js': "export { default as code, writeCamera } from './a.wgsl';" };
    const { exports, text } = await bundle(bundler, files, { options: { compile: { mangle: true } } });
    expect(exports.code).not.toContain('zoom');
    expect([...new Float32Array(exports.writeCamera({ eye: [1, 2, 3], zoom: 4 }))]).toEqual([1, 2, 3, 4]);
    expect(text).not.toMatch(/unwanted|getFloat32|65520|WebAssembly/i);
  });
});

it.each(['vite', 'esbuild'])('%s maps a script whose literal it has minified', async (bundler) => {
  const adapt = (config) =>
    bundler === 'vite' ? { ...config, build: { ...config.build, sourcemap: true } } : { ...config, sourcemap: true };
  const files = { 'main.js': "export * from './shader.ts';", 'shader.ts': LITERAL.replace('code =', 'code: string =') };
  const { root, text } = await bundle(bundler, files, { adapt });
  const lines = text.slice(0, text.indexOf('length')).split('\n');
  const map = new TraceMap(readFileSync(join(root, 'out/main.mjs.map'), 'utf8'));
  expect(originalPositionFor(map, { line: lines.length, column: lines.at(-1).length })).toMatchObject({
    line: 6,
    source: expect.stringContaining('shader.ts'),
  });
});

it('passes a piece on as written in development, and a snippet with one warning', async () => {
  const files = {
    ...PIECES,
    'wave.glsl': 'transformed.y += 1.0;',
    'main.js': `${PIECES['main.js']}export { default as wave } from './wave.glsl';`,
  };
  const { exports, warnings } = await bundle(
    'rollup',
    {},
    { root: withThree(files), options: { preset: 'three', minify: false } },
  );
  expect(exports).toMatchObject({ code: PIECE.replace('#include lib', files['a/lib.glsl']), wave: files['wave.glsl'] });
  expect(warnings).toEqual([expect.stringContaining('left unchecked')]);
});

it("takes vite-plugin-glsl's options", async () => {
  const files = {
    'a.shader': '#include one\n#include one\nfloat two() { return one() + one(); }',
    'one.chunk': 'float one() { return 1.0; }',
    'main.js': exporting('./a.shader'),
  };
  const options = {
    include: '**/*.shader',
    exclude: '**/old/**',
    defaultExtension: 'chunk',
    removeDuplicatedImports: true,
    watch: true,
    minify: 'whitespace',
  };
  expect((await bundle('vite', files, { options })).exports.code).toBe(
    'float one(){return 1.0;}float two(){return one()+one();}',
  );
});

describe('WESL', () => {
  const FILES = {
    'a.wesl': 'import package::b::level;\n@fragment fn main() -> @location(0) i32 { return level; }',
    'b.wesl': '@if(HIGH) const level = 9;\n@else const level = 1;',
  };

  it.each([
    ['./a.wesl', 1],
    ['./a.wesl?static', 1],
    ['./a.wesl?HIGH=true&static', 9],
  ])('%s is linked in the build', async (id, level) => {
    expect((await bundle('vite', { ...FILES, 'main.js': exporting(id) })).exports.code).toContain(`return ${level};`);
  });

  it('?link is linked at run time', async () => {
    const { code } = (await bundle('vite', { ...FILES, 'main.js': exporting('./a.wesl?link') })).exports;
    expect((await link({ ...code, conditions: { HIGH: true } })).dest).toContain('level = 9');
  });
});

it('writes declarations in a TypeScript project, the same in development and production', async () => {
  const files = { 'a.wgsl': BUFFER, 'main.js': exporting('./a.wgsl') };
  const declared = async (more, setup) => {
    const path = join((await bundle('vite', { ...files, ...more }, setup)).root, 'a.wgsl.d.ts');
    return existsSync(path) && readFileSync(path, 'utf8');
  };
  const text = await declared({ 'tsconfig.json': '{}' }, { isProduction: false });
  expect(text).toContain('export interface Camera {');
  expect(await declared({}, { options: { types: true, compile: { mangle: true } } })).toBe(text);
  expect(await declared({ 'main.js': exporting('./a.wgsl?mangle') }, { options: { types: true } })).toBe(false);
  expect([await declared({}), await declared({ 'tsconfig.json': '{}' }, { options: { types: false } })]).toEqual([
    false,
    false,
  ]);
});
