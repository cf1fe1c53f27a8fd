// The extension's grammars, in the engine that VS Code runs them in. The script around a literal is a stand-in here,
// and tests/oracles/vscode.test.js has the real one.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { describe, expect, it } from 'vitest';
import oniguruma from 'vscode-oniguruma';
import textmate from 'vscode-textmate';
import { GRAMMARS, MANIFEST } from '../../editors/vscode/contents.js';
import { GPUS } from '../../src/amd/analysis';

const SCRIPT = {
  scopeName: 'source.ts',
  patterns: [{ include: '#expression' }],
  repository: {
    expression: {
      patterns: [
        { name: 'comment.ts', match: String.raw`//.*|/\*.*?\*/` },
        { name: 'string.ts', begin: '[`\'"]', end: '\\0' },
        { name: 'variable.ts', match: '\\w+' },
      ],
    },
    'template-substitution-element': { begin: '\\$\\{', end: '\\}', patterns: [{ include: '#expression' }] },
  },
};

const PAGE = {
  scopeName: 'text.html.basic',
  patterns: [],
  repository: { attribute: { name: 'attribute.html', match: '\\w+' } },
};

await oniguruma.loadWASM(readFileSync(createRequire(import.meta.url).resolve('vscode-oniguruma/release/onig.wasm')));
const registry = new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async (scope) =>
    structuredClone([SCRIPT, PAGE, ...GRAMMARS].find(({ scopeName }) => scopeName === scope)),
  getInjections: (scope) =>
    MANIFEST.contributes.grammars.flatMap(({ injectTo, scopeName }) => (injectTo?.includes(scope) ? scopeName : [])),
});

/** By the text of each token, the innermost scope of its last use. */
async function scopesIn(language, text) {
  const grammar = await registry.loadGrammar(language === 'html' ? PAGE.scopeName : `source.${language}`);
  const scopes = {};
  let stack = textmate.INITIAL;
  for (const line of text.split('\n')) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, stack);
    for (const token of tokens) scopes[line.slice(token.startIndex, token.endIndex).trim()] = token.scopes.at(-1);
    stack = ruleStack;
  }
  return scopes;
}

const inLanguage = (language, scopes) =>
  Object.fromEntries(Object.entries(scopes).map(([text, scope]) => [text, `${scope}.${language}`]));

it.each(['wgsl', 'wesl'])('colours %s', async (language) => {
  const source = `import package::lights::shade;
#include "./noise.wgsl"
struct Größe { x: vec3f }
var<storage, read_write> data: array<f16>;
/* a /* nested */ inside */
@compute fn main(@builtin(workgroup_id) id: vec3u) { let step = smoothstep(1.5e-3f, 0x1p4, 2.); if true { p1.x; a.length; } }`;
  expect(await scopesIn(language, source)).toMatchObject(
    inLanguage(language, {
      import: 'keyword.control',
      lights: 'entity.name.namespace',
      '"./noise.wgsl"': 'string.quoted.other',
      Größe: 'entity.name.type',
      vec3f: 'support.type',
      read_write: 'storage.modifier',
      inside: 'comment.block',
      '@compute': 'entity.name.function.decorator',
      main: 'entity.name.function',
      workgroup_id: 'support.variable',
      let: 'storage.type',
      step: 'variable.other',
      smoothstep: 'support.function',
      '1.5e-3f': 'constant.numeric',
      '0x1p4': 'constant.numeric',
      '2.': 'constant.numeric',
      if: 'keyword.control',
      true: 'constant.language',
      x: 'variable.other.property',
      length: 'variable.other.property',
    }),
  );
});

it('colours GLSL', async () => {
  const source = `#version 300 es
#define HALF .5
#include <common>
/* a /* b */ uniform highp sampler2DArray maps; f16vec2 filter;
void main() { if (gl_FrontFacing) discard; textureLod(maps, inversesqrt(2u)); }`;
  expect(await scopesIn('glsl', source)).toMatchObject(
    inLanguage('glsl', {
      '#version': 'keyword.control.directive',
      HALF: 'entity.name.function.preprocessor',
      '.5': 'constant.numeric',
      '<common>': 'string.quoted.other',
      uniform: 'storage.modifier',
      sampler2DArray: 'support.type',
      f16vec2: 'support.type',
      void: 'support.type',
      filter: 'variable.other',
      gl_FrontFacing: 'support.variable',
      discard: 'keyword.control',
      textureLod: 'support.function',
      inversesqrt: 'support.function',
    }),
  );
});

it('colours assembly', async () => {
  expect(await scopesIn('amdgpu', 'BB1:\n  v_add_f32 v[0:1], 0x3f ; note\n  s_endpgm')).toMatchObject(
    inLanguage('amdgpu', {
      'BB1:': 'entity.name.section',
      v_add_f32: 'entity.name.function',
      'v[0:1]': 'variable.other',
      s_endpgm: 'support.type',
    }),
  );
});

describe('in a script', () => {
  it.each([
    ['wgsl', 'wgsl`vec2`'],
    ['glsl', 'tags.glsl `\nvec2\n`'],
    ['glsl', '/* glsl */ `vec2 // to the end`'],
    ['wgsl', '/** WGSL */`vec2 /* never closed`'],
    ['glsl', '/* language=glsl */ String.raw`vec2`'],
    ['glsl', '// language=GLSL\n  `vec2`'],
    ['glsl', "/* glsl */ '// a\\n vec2'"],
    ['glsl', 'glsl`// \\` \n vec2`'],
    ['wgsl', 'device.createShaderModule({\n label: `f32`,\n code: `vec2`,\n})'],
  ])('colours %s in %j, and no further', async (language, script) => {
    const scopes = await scopesIn('ts', `${script}; after`);
    expect(scopes).toMatchObject({ vec2: `support.type.${language}`, after: 'variable.ts' });
    expect(scopes.f32 ?? 'string.ts').toBe('string.ts');
  });

  it('leaves a substitution to the script', async () => {
    const scopes = await scopesIn('ts', `wgsl\`// \${first}\n\${second} f32\``);
    expect(scopes).toMatchObject({ first: 'variable.ts', second: 'variable.ts', f32: 'support.type.wgsl' });
  });

  it.each(['notwgsl`vec2`', '({ code: `vec2` })', '/* glsl */ f(`vec2`)', '// wgsl`vec2`', '"wgsl`vec2`"'])(
    'colours nothing in %j',
    async (script) => {
      expect(Object.values(await scopesIn('ts', script)).filter((scope) => /[wg][gl]sl$/.test(scope))).toEqual([]);
    },
  );
});

describe('in a page', () => {
  it.each([
    ['glsl', '<script id="vs" type="x-shader/x-vertex">\nvec2 a < b;\n</script>'],
    ['glsl', "<SCRIPT type='text/glsl'>vec2 // to the end</SCRIPT>"],
    ['wgsl', '<script type=text/wgsl\n id="a">vec2 /* never closed</script >'],
    ['wgsl', '<script type="x-shader/wgsl"></script><script type="wgsl">vec2</script>'],
  ])('colours %s in %j, and no further', async (language, page) => {
    expect(await scopesIn('html', `${page}after`)).toMatchObject({
      vec2: `support.type.${language}`,
      after: PAGE.scopeName,
    });
  });

  it.each(['type="module" id="shader"', 'data-type="glsl"'])('leaves a script with %s alone', async (attributes) => {
    expect(Object.values(await scopesIn('html', `<script ${attributes}>vec2</script>`))).toEqual([PAGE.scopeName]);
  });
});

it("offers the library's GPUs", () => {
  expect(MANIFEST.contributes.configuration.properties['sinter.gpu'].enum).toEqual(GPUS);
});
