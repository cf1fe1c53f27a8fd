// A rename reaches every use in the workspace, or is refused.
import { expect, it } from 'vitest';
import { applied, serverWith } from './start.js';

const ES = '#version 300 es\nprecision highp float;\n';
const VERTEX = `${ES}out vec2 old; void main() { old = vec2(1); }`;
const FRAGMENT = `${ES}in vec2 old; out vec4 c; void main() { c = old.xyxy; }`;
const INCLUDING = {
  'inc/lib.glsl': 'float old(float x) { return x; }',
  'a.frag': `${ES}#include "lib.glsl"\nvoid main() { old(1.0); }`,
};
const COMMON = 'export const common = /* wgsl */ `const old = 2.0;`;';
const hole = (code) => `\${${code}}`;

/** Renames the first `old` of the first file. */
async function renamed(files) {
  const client = await serverWith(files);
  const [first] = Object.keys(files);
  await client.open(first);
  return applied(client, files, await client.ask('rename', first, 'old', { newName: 'fresh' }));
}

const located = (text) => text.replace(ES, '#version 450\nlayout(location = 0) ').replace('; out', ';');

it.each([
  ['the other end of a varying', { 'a.vert': VERTEX, 'a.frag': FRAGMENT }, {}],
  [
    'a varying in every shader that has it',
    { 'a.frag': FRAGMENT, 'a.vert': VERTEX, 'b.frag': FRAGMENT, 'b.vert': VERTEX, 'c.js': `glsl\`${FRAGMENT}\`;` },
    { 'd.vert': 'uniform vec2 old; void main() {}' },
  ],
  [
    'a varying that two stages include',
    {
      'v.glsl': 'varying lowp vec2 old;',
      'a.vert': '#include "v.glsl"\nvoid main() { old = vec2(1); }',
      'a.frag': '#include "v.glsl"\nvoid main() { gl_FragColor = old.xyxy; }',
      'b.frag': 'varying lowp vec2 old; void main() {}',
    },
    {},
  ],
  ['no varying with a location', { 'a.vert': located(VERTEX) }, { 'a.frag': located(FRAGMENT) }],
  ['no varying of the same stage', { 'a.frag': FRAGMENT }, { 'b.frag': FRAGMENT }],
  ['an includer that is excluded', INCLUDING, { 'sinter.config.json': '{"includeDirs":["inc"],"exclude":["a.frag"]}' }],
  ['no whole shader that lacks the name', { 'a.frag': FRAGMENT }, { 'b.vert': 'void main() { old; }' }],
  [
    'no shader that declares the name in an arm that is left out',
    { 'lib.glsl': 'float old;' },
    { 'b.frag': `${ES}void main() {\n#if 0\nfloat old = 1.0; old++;\n#endif\n}` },
  ],
])('takes along %s', async (_, changed, kept) => {
  const expected = Object.entries(changed).map(([name, text]) => [name, text.replaceAll('old', 'fresh')]);
  expect(await renamed({ ...changed, ...kept })).toEqual(Object.fromEntries(expected));
});

it.each([
  [
    'a varying in an arm that is left out',
    { 'a.vert': VERTEX, 'a.frag': FRAGMENT, 'b.frag': `${ES}#ifdef UV\nin vec2 old;\n#endif\nvoid main() {}` },
    'b.frag:4 has a varying',
  ],
  [
    'a name that is taken in a third shader',
    { 'a.vert': VERTEX, 'a.frag': FRAGMENT, 'b.frag': FRAGMENT.replaceAll(' c', ' fresh') },
    'would clash',
  ],
  [
    'a template that is not closed',
    { 'a.js': 'const a = wgsl`const old = 1;\nconst b = old;' },
    'a.js:1 is in a script',
  ],
  ['an untrusted config', { ...INCLUDING, 'sinter.config.js': 'export default {};' }, 'a.frag:4 uses'],
  ['a config that is wrong', { ...INCLUDING, 'sinter.config.json': '{ "includeDirs": ["inc"], }' }, 'a.frag:4 uses'],
  [
    'a literal that cannot be followed',
    { 'a.ts': `${COMMON}\nconst f = (n) => /* wgsl */ \`${hole('common')} const b = old * ${hole('n()')};\`;` },
    'a.ts:2 uses',
  ],
  [
    'a literal that is imported',
    {
      'a.ts': COMMON,
      'b.ts': `import { common } from './a';\ndevice.createShaderModule({ code: \`${hole('common')} const b = old;\` });`,
    },
    'b.ts:2 uses',
  ],
  [
    'a literal that is imported and added',
    { 'a.ts': COMMON, 'b.ts': "const own = 'const b = old;';\ndevice.createShaderModule({ code: common + own });" },
    'b.ts:1 uses',
  ],
  [
    'an override that the config sets',
    { 'a.wgsl': 'override old = 1.0;', 'sinter.config.json': '{ "compile": { "overrides": { "old": 2 } } }' },
    'overrides name it',
  ],
])('refuses with %s', (_, files, reason) => expect(renamed(files)).rejects.toThrow(reason));
