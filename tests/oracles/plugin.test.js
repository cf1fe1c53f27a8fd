// What WebGL draws with a shader that came through the plugin.
import { readFileSync } from 'node:fs';
import { beforeAll, expect, it } from 'vitest';
import { bundle, exporting } from '../plugin/bundlers.js';
import { openWebGl } from '../support/gles.js';

/** The uniform gets no value here, so red is one more than it. */
const SOURCE = readFileSync('tests/faults/runtime-ifdef.frag', 'utf8').replace('vec4(t,', 'vec4(t+1.,');

let webgl;

beforeAll(async () => {
  webgl = await openWebGl();
  return webgl.close;
});

it.each([true, false])('a macro that the host defines picks the colour (production: %s)', async (isProduction) => {
  const { code } = (await bundle('vite', { 'a.frag': SOURCE, 'main.js': exporting('./a.frag') }, { isProduction }))
    .exports;
  expect(await webgl.colourOf(`#define RED\n${code}`)).toEqual([1, 0, 0, 1]);
  expect(await webgl.colourOf(code)).toEqual([0, 0, 1, 1]);
});
