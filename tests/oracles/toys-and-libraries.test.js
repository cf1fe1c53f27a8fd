// Shadertoy's shaders, and GLSL libraries inside three.js, draw in WebGPU what they draw in WebGL 2.
import { readFileSync } from 'node:fs';
import { compile } from 'sinter';
import { beforeAll, describe, expect, it } from 'vitest';
import { openPage } from '../support/browser.js';

const read = (path) => readFileSync(path, 'utf8');

let page;
const complaints = [];

beforeAll(async () => {
  const scripts = {
    '/index.js': 'dist/index.js',
    '/shadertoy.js': 'dist/shadertoy.js',
    '/sinter-three.js': 'dist/three.js',
    '/three.core.js': 'node_modules/three/build/three.core.js',
    '/three.nodes.js': 'node_modules/three/build/three.nodes.js',
    '/three.webgpu.js': 'node_modules/three/build/three.webgpu.js',
    '/toys.js': 'tests/apps/toys/draw.js',
    '/library.js': 'tests/apps/library/draw.js',
  };
  // A WebGPU canvas can be read only if the compositor is on the same driver.
  const opened = await openPage(Object.fromEntries(Object.entries(scripts).map(([url, path]) => [url, read(path)])), [
    '--enable-features=Vulkan',
    '--use-vulkan=swiftshader',
    '--use-angle=swiftshader',
  ]);
  page = opened.page;
  page.on('console', (message) => /THREE|WGSL/.test(message.text()) && complaints.push(message.text()));
  return opened.close;
});

/** As text, since Vitest rewrites an `import()` in a function. */
const inPage = (script, name, ...args) =>
  page.evaluate(`import('${script}').then((module) => module.${name}(...${JSON.stringify(args)}))`);

function expectAlike(pixels, expected) {
  const at = (bytes, i) => bytes.slice(4 * i, 4 * i + 4);
  const places = Array.from({ length: expected.length / 4 }, (_, i) => i);
  expect(new Set(places.map((i) => at(expected, i).join())).size).toBeGreaterThan(100);
  const near = places.filter((i) => at(expected, i).every((byte, lane) => Math.abs(byte - pixels[4 * i + lane]) <= 4));
  expect(near.length / places.length).toBeGreaterThanOrEqual(0.999);
}

describe.each(['channels', 'raymarcher', 'pointer'])('the toy %s', (name) => {
  const [common, buffer, image] = ['common', 'buffer', name].map((tab) => read(`tests/apps/toys/${tab}.glsl`));
  const tabs = { common, buffer, image };

  it.each([{}, { optimize: 'none' }, { minify: true }])('matches WebGL with %o', async (options) => {
    expectAlike(await inPage('/toys.js', 'inWebGpu', tabs, options), await inPage('/toys.js', 'inWebGl', tabs));
  });
});

// On a canvas the two APIs may take a slope from different rows of a quad, which shows at edges. In a buffer they agree.
it('a buffer pass matches WebGL even where derivatives cross an edge', async () => {
  const tabs = {
    common: `#define FACETED\n${read('tests/apps/toys/common.glsl')}`,
    buffer: read('tests/apps/toys/raymarcher.glsl'),
    image: 'void mainImage(out vec4 O, vec2 U) { O = texelFetch(iChannel3, ivec2(U), 0); }',
  };
  expectAlike(await inPage('/toys.js', 'inWebGpu', tabs), await inPage('/toys.js', 'inWebGl', tabs));
});

describe('two libraries in one shader of three.js', () => {
  const include = (name) => read(`tests/apps/library/${name}`);
  const glsl = [
    include('hash.glsl'),
    include('noise.glsl'),
    include('paint.glsl').replace(/\b(shape|count)\b/g, 'other_$1'),
  ]
    .join('')
    .replace(/#include.*/g, '');

  it.each([{}, { optimize: 'none' }, { minify: true }])('match WebGL with %o', async (options) => {
    const wgslOf = (name, functions) =>
      compile(include(name), { from: 'glsl', to: 'wgsl', include, functions, ...options }).code;
    const { pixels, fragmentShader } = await inPage('/library.js', 'inThree', {
      noise: wgslOf('noise.glsl'),
      paint: wgslOf('paint.glsl'),
      alone: wgslOf('noise.glsl', ['noise_vec2']),
    });
    expect(complaints).toEqual([]);
    expectAlike(pixels, await inPage('/library.js', 'inWebGl', glsl));
    expect(fragmentShader.match(/fn glsl\d+_hash_uint|struct glsl\d+_Ray/g)).toHaveLength(2);
  });
});
