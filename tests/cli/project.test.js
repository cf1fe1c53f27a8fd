// biome-ignore-all lint/suspicious/noTemplateCurlyInString: These strings are scripts.
import { describe, expect, it } from 'vitest';
import { list, read, save, sinter } from './sandbox.js';

const PIECE = 'void main() {\n  gl_Position = projectionMatrix * vec4(position, 1.0);\n}\n';
const TOY = 'void mainImage(out vec4 colour, vec2 at) { colour = vec4(iTime); }';
const SCALED = 'void main() { gl_Position = vec4(SCALE); }';

it('suggests the preset as a flag, and takes it', () => {
  save({ 'src/water/vertex.glsl': PIECE, 'src/water/lights_fragment.glsl': 'total += light;' });
  expect(sinter('check src')).toMatchObject({ status: 1, stderr: expect.stringContaining('set --preset three') });
  expect(sinter('check src --preset three')).toMatchObject({ status: 0, stderr: '' });
  expect(sinter('src --preset three --minify --out-dir out --source-map').status).toBe(0);
  expect(read('out/water/vertex.glsl')).toBe('void main(){gl_Position=projectionMatrix*vec4(position,1.);}');
  expect(JSON.parse(read('out/water/vertex.glsl.map')).sources).toEqual(['../../src/water/vertex.glsl']);
  expect(sinter('stats src --preset three').stdout).toContain('water/vertex.glsl');
});

describe('a config', () => {
  const CONFIG = { preset: 'three', exclude: ['old'], files: { 'toys/**': { preset: 'shadertoy' } } };

  it.each([
    ['sinter.config.json', `\ufeff${JSON.stringify(CONFIG)}\r\n`],
    ['sinter.config.js', `export default ${JSON.stringify(CONFIG)};`],
    ['sinter.config.cjs', `module.exports = ${JSON.stringify(CONFIG)};`],
  ])('in %s has settings by glob, on any number of threads', (name, text) => {
    save({
      [`app/${name}`]: text,
      'app/package.json': '{ "type": "module" }',
      'app/a.vert': PIECE,
      'app/toys/b.glsl': TOY,
      'app/x/old/c.wgsl': '?',
    });
    for (const jobs of [1, 2])
      expect(sinter(`check app -j ${jobs}`)).toMatchObject({ status: 0, stderr: 'sinter: 2 files done\n' });
    expect(sinter('check app/a.vert --no-config').status).toBe(1);
  });

  it('is overruled by flags, entry by entry', () => {
    const config = { defines: { SCALE: '2.0', OTHER: '3.0' }, compile: { minify: true, flipY: 'none' } };
    save({
      'other.json': JSON.stringify(config),
      'a.vert': SCALED.replace('SCALE', 'SCALE * OTHER'),
      'b.wgsl': 'const  a = 1;',
    });
    expect(sinter('a.vert --config other.json').stdout).toBe('void main(){gl_Position=vec4(6);}');
    expect(sinter('a.vert --config other.json -D SCALE=4.0').stdout).toBe('void main(){gl_Position=vec4(12);}');
    expect(sinter('b.wgsl --config other.json').stdout).toBe('const a=1;');
  });

  it.each([
    ['sinter.config.json', '{ "presett": "three" }', "did you mean 'preset'?"],
    ['sinter.config.json', '{ "preset": "babylon" }', "preset must be 'three', 'shadertoy' or 'none'"],
    [
      'sinter.config.json',
      '{ "files": { "*.vert": { "minify": true } } }',
      "files['*.vert'] has no option 'minify'; it goes in compile",
    ],
    ['sinter.config.json', '{ "exclude": ["old", "!old/new"] }', 'cannot be negated'],
    ['sinter.config.json', '{ "compile": { "sourceMap": true } }', 'compile cannot set sourceMap'],
    ['sinter.config.json', '{ "files": { "*": { "compile": { "to": "spirv" } } } }', 'compile cannot set to'],
    ['sinter.config.json', '{ "preset": ', 'JSON'],
    // It is wrong whether or not this Node runs TypeScript.
    ['sinter.config.mts', 'export default { presett: 1 };', ''],
    ['sinter.config.mjs', 'export const preset = 1;', 'it has no default export'],
    ['sinter.config.mjs', 'throw new Error("broken");', 'broken'],
  ])('that is wrong is named once: %s %s', (name, text, message) => {
    save({ [name]: text, 'a.vert': PIECE, 'b.vert': PIECE });
    for (const command of ['check a.vert b.vert', 'a.vert b.vert --out-dir out']) {
      const { status, stderr } = sinter(command);
      expect([status, stderr.split('\n').length]).toEqual([2, 2]);
      expect(stderr).toContain(`sinter: ${name}: `);
      expect(stderr).toContain(message);
    }
  });

  it.each([
    ['package.json', "the config has no option 'name'"],
    ['gone.json', 'there is no such file'],
  ])('that is chosen must be one, and %s is not', (name, message) => {
    save({ 'package.json': '{ "name": "app" }', 'a.wgsl': '' });
    const { status, stderr } = sinter(`check a.wgsl --config ${name}`);
    expect([status, stderr]).toEqual([2, expect.stringMatching(`^sinter: ${name}: ${message}`)]);
  });

  it('takes a glob that starts with a slash from its own folder', () => {
    save({ 'sinter.config.json': '{ "exclude": ["/old"] }', 'old/a.wgsl': '?', 'src/old/b.wgsl': '', 'c.wgsl': '' });
    expect(sinter('check .')).toMatchObject({ status: 0, stderr: 'sinter: 2 files done\n' });
  });
});

it('takes a prelude from a file', () => {
  save({ 'a.vert': SCALED, 'host.glsl': 'uniform float SCALE;' });
  expect(sinter('a.vert --prelude host.glsl')).toMatchObject({ status: 0, stdout: SCALED, stderr: '' });
});

it('checks a part through the inputs that include it', () => {
  save({ 'a.wgsl': 'const base = 1;\n#include part.wgsl', 'part.wgsl': '\nconst more = base + 1;' });
  expect(sinter('check .').status).toBe(0);
  save({ 'part.wgsl': '\nconst more = bsae + 1;' });
  expect(JSON.parse(sinter('check . --json').stdout)).toMatchObject([
    { file: 'part.wgsl', span: { line: 2, column: 14 }, related: [{ file: 'a.wgsl', span: { line: 2 } }] },
  ]);
});

it('does not replace a file that WGSL includes unasked', () => {
  save({ 'a.wgsl': '#include lib', 'lib.wgsl': 'const a = 1;' });
  expect(sinter('a.wgsl -o lib.wgsl')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('a.wgsl includes lib.wgsl'),
  });
});

it('links WESL into WGSL', () => {
  save({ 'shaders/a.wesl': 'const a = package::b::b;', 'shaders/b.wesl': 'const b = 1;' });
  expect(sinter('shaders --minify --out-dir out').status).toBe(0);
  expect([list('out'), read('out/a.wesl.wgsl')]).toEqual([['a.wesl.wgsl', 'b.wesl.wgsl'], 'const a=b;const b=1;']);
});

describe('check', () => {
  it('finds literals in a folder, and counts those that it leaves', () => {
    save({
      'src/a.ts': 'export const a = wgsl`\n@fragment fn f() { typo(); }`;\nexport const b = (n: number) => wgsl`${n}`;',
      'src/plain.js': "import code from './a.wgsl';",
      'src/node_modules/x.js': 'wgsl`@fragment fn ?`',
      'src/page.html': '<script type="x-shader/x-vertex">void main() {}</script>',
    });
    const { status, stderr } = sinter('check src');
    expect(status).toBe(1);
    expect(stderr).toMatch(/^src\/a.ts:2:20: error: .*\nsinter: 1 of 2 files failed, 1 literal left unchecked\n$/s);
    expect(sinter('check src/a.ts --list-unchecked').stderr).toContain(
      'src/a.ts:3:37: info: this literal is left unchecked',
    );
  });

  it('still says so of a folder with no shader', () => {
    save({ 'src/plain.js': "import code from './a.wgsl';\ndevice.createShaderModule({ code });" });
    expect(sinter('check src')).toMatchObject({ status: 2, stderr: 'sinter: src holds no shaders\n' });
  });
});

describe('types', () => {
  const SOURCE = '@group(0) @binding(0) var<uniform> time: f32;';

  it('writes beside each shader, or under a folder', () => {
    save({ 'src/a.wgsl': SOURCE, 'src/b.frag': 'uniform float uTime;\nvoid main() {}' });
    expect(sinter('types src --preset three').status).toBe(0);
    expect(read('src/a.wgsl.d.ts')).toContain('export function writeTime(value: number): ArrayBuffer;');
    expect(read('src/b.frag.d.ts')).toContain('export const bindings: { uTime: { group: -1, binding: -1 } };');
    expect(sinter('types src/a.wgsl --out-dir types').status).toBe(0);
    expect(list('types')).toEqual(['a.wgsl.d.ts']);
  });

  it("leaves someone else's declaration, and writes none for a bad shader", () => {
    save({ 'a.wgsl': SOURCE, 'a.wgsl.d.ts': '// Mine', 'b.wgsl': '?' });
    expect(sinter('types .')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('was not written by Sinter'),
    });
    expect([read('a.wgsl.d.ts'), list('.')]).toEqual(['// Mine', ['a.wgsl', 'a.wgsl.d.ts', 'b.wgsl']]);
  });
});
