// Output beside its source in WebGL, with each extension on and off, and with each macro that a host may set.
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { compile } from '../../src/entries';
import { DEVICE_CASES, HOST_CASES, LIMIT_CASES, shaderOf, subsetsOf, withMacros } from '../glsl/open-cases.js';
import { openWebGl } from '../support/gles.js';

let webGl;
beforeAll(async () => {
  webGl = await openWebGl();
});
afterAll(() => webGl?.close());

const REFUSED = 'refused';

/** WebGL's names for the extensions, where they are not the macro without its `GL_`. */
const EXTENSIONS = { GL_EXT_draw_buffers: 'WEBGL_draw_buffers' };

const colourOf = (code, absentMacros = []) =>
  webGl
    .colourWithout(
      absentMacros.map((macro) => EXTENSIONS[macro] ?? macro.slice(3)),
      code,
    )
    .catch((error) => (error.message.includes('ERROR: 0:') ? REFUSED : Promise.reject(error)));

it('turns an extension off', async () => {
  const source = shaderOf('', '#ifdef GL_OES_standard_derivatives\nc.r = 1.;\n#endif');
  expect(await colourOf(source)).toEqual([1, 0, 0, 1]);
  expect(await colourOf(source, ['GL_OES_standard_derivatives'])).toEqual([0, 0, 0, 1]);
});

describe.each([{}, { minify: true }, { optimize: 'none' }])('with %j', (options) => {
  const compiled = (source, more) => compile(source, { from: 'glsl', stage: 'fragment', ...options, ...more }).code;

  it.each(Object.entries(DEVICE_CASES))('%s draws as its source on each device', async (_, { source, macros }) => {
    const code = compiled(source);
    const colours = [];
    for (const absent of subsetsOf(macros)) {
      colours.push(await colourOf(source, absent));
      expect(await colourOf(code, absent), `without ${absent}`).toEqual(colours.at(-1));
    }
    expect(colours).toContainEqual(expect.any(Array));
  });

  it.each(Object.entries(HOST_CASES))('%s draws as its source for each host', async (_, { source, macros }) => {
    const code = compiled(source, { runtimeMacros: true });
    const colours = [];
    for (const set of subsetsOf(macros)) {
      colours.push(await colourOf(withMacros(source, set)));
      expect(await colourOf(withMacros(code, set)), `with ${set}`).toEqual(colours.at(-1));
    }
    expect(colours).toContainEqual(expect.any(Array));
  });

  it.each(Object.entries(LIMIT_CASES))("%s has the device's limit", async (_, source) => {
    const colour = await colourOf(source);
    expect(colour).not.toBe(REFUSED);
    expect(await colourOf(compiled(source))).toEqual(colour);
  });

  it('fails without an extension that the source requires, and only then', async () => {
    const macro = 'GL_EXT_draw_buffers';
    const under = (behavior) => colourOf(compiled(shaderOf(`#extension ${macro} : ${behavior}`, '')), [macro]);
    expect(await under('require')).toBe(REFUSED);
    expect(await under('enable')).toEqual([0, 0, 0, 1]);
  });
});
