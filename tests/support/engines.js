// Draws the scenes of tests/apps/engines in Chromium: on WebGL 2, or on WebGPU with Sinter or the engine's own compilers.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const ROOT = new URL('../../', import.meta.url);
const TYPES = { '': 'text/html', '.js': 'text/javascript', '.wasm': 'application/wasm' };

export const ENGINES = { 'Babylon.js': 'babylon', PlayCanvas: 'playcanvas' };

/** The scenes that each engine has. */
export const SCENES = ['lit', 'textured', 'skinned', 'instanced', 'postProcess', 'particles'];

async function bundle(contents, more) {
  const stdin = { contents, resolveDir: fileURLToPath(ROOT) };
  return (await build({ stdin, bundle: true, format: 'esm', write: false, ...more })).outputFiles[0].contents;
}

const asset = (name) =>
  readFileSync(new URL(`node_modules/@babylonjs/core/assets/${name.split('.')[0]}/${name}`, ROOT));

/** PlayCanvas's package has no glslang or twgsl, so Babylon.js's stand in. It imports glslang as a module. */
const asModule = (glslang) => `${glslang}\nexport default () => self.glslang('/compilers/glslang.wasm');`;

async function filesFor(engine) {
  const app = [engine, `${engine}-features`, 'page']
    .map((name) => `export * from './tests/apps/engines/${name}.js';`)
    .join('');
  return {
    '/': '<!doctype html><link rel="icon" href="data:,"><canvas width="256" height="256"></canvas>',
    '/app.js': await bundle(app, { external: ['/compilers/*', 'node:*'] }),
    '/compilers/sinter.js': await bundle(`export * from 'sinter/${engine}';`, { minify: true }),
    '/compilers/glslang.js': engine === 'babylon' ? asset('glslang.js') : asModule(asset('glslang.js')),
    '/compilers/glslang.wasm': asset('glslang.wasm'),
    '/compilers/twgsl.js': asset('twgsl.js'),
    '/compilers/twgsl.wasm': asset('twgsl.wasm'),
  };
}

export async function serveEngine(browser, engine) {
  const files = await filesFor(engine);
  const server = createServer(({ url }, response) =>
    response
      .writeHead(url in files ? 200 : 404, { 'content-type': TYPES[extname(url)] ?? 'text/plain' })
      .end(files[url]),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;

  /** Starts the engine in a new page, with nothing in a cache. The route is `webgl`, `sinter` or `own`. */
  async function open(route, options) {
    const page = await browser.newPage();
    const requests = [];
    const errors = [];
    page.on('request', (request) => requests.push(request.url().replace(origin, '')));
    page.on('pageerror', (error) => errors.push(String(error)));
    // Chromium reports WebGPU's validation errors as warnings.
    page.on('console', (message) => {
      if (message.type() === 'error' || /WGSL|\[Invalid |While /.test(message.text())) errors.push(message.text());
    });
    // An engine would fetch its compilers from its makers' site. Such a request is noted, and goes no further.
    await page.route(
      (url) => url.origin !== origin,
      (outside) => outside.abort(),
    );
    await page.goto(origin);
    // As text, since Vitest would rewrite the import.
    const app = await page.evaluateHandle("import('/app.js')");
    await app.evaluate(({ begin, start }, [route, options]) => begin(start, route, options), [route, options]);
    return {
      requests,
      /** The names of the scenes that show more of the engine's own GLSL. */
      features: await app.evaluate(({ features }) => Object.keys(features)),
      /** The scene's pixels, and the shaders that were compiled and the errors that were logged on the way. */
      async draw(name) {
        const drawn = await app.evaluate(
          ({ draw, scenes, features }, name) => draw(scenes[name] ?? features[name]),
          name,
        );
        return { ...drawn, pixels: Buffer.from(drawn.pixels, 'base64'), errors: errors.splice(0) };
      },
      close: () => page.close(),
    };
  }

  return { files, open, close: () => server.close() };
}

/** The share of the pixels at which no channel differs by more than the tolerance. */
export function agreement(a, b, tolerance) {
  let agreeing = 0;
  for (let i = 0; i < a.length; i += 4)
    if ([0, 1, 2, 3].every((channel) => Math.abs(a[i + channel] - b[i + channel]) <= tolerance)) agreeing++;
  return agreeing / (a.length / 4);
}
