// A minified piece is the same shader as its source under each setting of the macros. SPIR-V has no names, so the two
// compile to the same words.
import { ShaderChunk, ShaderLib } from 'three';
import { describe, expect, it } from 'vitest';
import { compile } from '../../src/entries';
import { minifyWgslPiece } from '../../src/project/minify/wgsl';
import { threeFor } from '../../src/project/pieces/three';
import { shadersIn } from '../support/shaders.js';
import { open } from './open.js';

const host = await threeFor('tests/project/x');

function wordsOf(piece, stage, defines) {
  const source = host.rewrite(`${host.preludes(piece, stage)[0]}${piece}`.replace(/^\s*#include <(\w+)>/gm, expand));
  const counts = Object.fromEntries((source.match(/\b(NUM|UNION)_\w+/g) ?? []).map((name) => [name, 0]));
  const options = { from: 'glsl', stage, to: 'spirv', optimize: 'quick', flipY: 'none', provokingVertex: 'first' };
  return compile(source, { ...options, defines: { ...counts, ...defines } }).code;
}

const expand = (_, name) => `\n${ShaderChunk[name].replace(/^\s*#include <(\w+)>/gm, expand)}`;

async function minified(text, settings = [{}], stage = 'fragment') {
  const { code } = (await open({ [`${stage}.glsl`]: text }, { preset: 'three' })).compile({ minify: true });
  for (const defines of settings) expect(wordsOf(code, stage, defines)).toEqual(wordsOf(text, stage, defines));
  return code;
}

const inMain = (body, before = '') => `uniform float u;\n${before}\nvoid main() {\n${body}\n}`;

describe('a GLSL piece', () => {
  it('loses its unused functions, long names and needless digits', async () => {
    const before =
      'const float weight = 0.50;\nfloat unused() { return 1.0; }\nfloat scaled(in float value) { return value * weight; }';
    expect(
      await minified(inMain('float first = scaled(u), second = 10.0;\ngl_FragColor = vec4(first + second);', before)),
    ).toBe(
      'uniform float u;const float b=.5;float d(float a){return a*b;}void main(){float a=d(u),b=10.;gl_FragColor=vec4(a+b);}',
    );
  });

  it.each([
    ['a local that hides an outer name after using it', inMain('float u = u * 2.0;\ngl_FragColor = vec4(u);')],
    ['an outer name after an inner scope', inMain('{ float u = 1.0; gl_FragColor.y = u; }\ngl_FragColor.x = u;')],
    [
      "an outer name after a loop's",
      inMain('for (float u = 0.0; u < 2.0; u++) gl_FragColor.y += u;\ngl_FragColor.x = u;'),
    ],
    ['a local that only sometimes hides one', inMain('#ifdef A\nfloat u = 3.0;\n#endif\ngl_FragColor.x = u;')],
    ["a local with a builtin's name", inMain('float length = length(vec2(u));\ngl_FragColor.x = length;')],
    [
      "a local with a member's name",
      inMain('S s = S(u);\nfloat size = s. size;\ngl_FragColor.x = size;', 'struct S { float size; };'),
    ],
    [
      "a function with a member's name",
      inMain('gl_FragColor.x = size(S(u));', 'struct S { float size; };\nfloat size(S s) { return s.size; }'),
    ],
    ['a local struct', inMain('struct S { float size; } item = S(u);\ngl_FragColor.x = item.size;')],
    ['a macro that names a local', inMain('float base = u;\ngl_FragColor.x = TWICE;', '#define TWICE (base * 2.0)')],
    [
      'a macro that calls a function',
      inMain('gl_FragColor.x = CALL(u);', 'float twice(float x) { return x + x; }\n#define CALL(x) twice(x)'),
    ],
    [
      'a macro that picks a member',
      inMain('float x = u;\ngl_FragColor.x = PICK(vec2(x, 1), x);', '#define PICK(v, m) v.m'),
    ],
    ["a macro in a member's place", inMain('float y = u;\ngl_FragColor.x = vec2(y, 1).SAME(y);', '#define SAME(m) m')],
    [
      'a macro that declares before an unused function',
      inMain('gl_FragColor.x = level;', '#define LEVEL uniform float level;\nLEVEL\nfloat unused() { return 1.0; }'),
    ],
    ['an outer name after a branch with no braces', inMain('if (true) float u = 1.0;\ngl_FragColor.x = u;')],
    ['a macro called a', inMain('float longer = u;\ngl_FragColor.x = longer;', '#define a 1')],
    [
      'a macro that declares',
      inMain(
        'gl_FragColor.x = level + twice(u);',
        '#define U(n) uniform float n;\nU(level)\nfloat twice(float x) { return x + x; }',
      ),
    ],
    [
      'two heads for one body',
      inMain(
        'gl_FragColor.x = pick(u);',
        '#ifdef A\nfloat pick(float given) {\n#else\nfloat pick(const float given) {\n#endif\nreturn given;\n}',
      ),
    ],
    [
      'a function that only one arm calls',
      inMain('#ifdef A\ngl_FragColor.x = rare();\n#endif', 'float rare() { return u; }'),
    ],
    [
      'a stand-in for a builtin',
      inMain('gl_FragColor.x = round(u);', '#if __VERSION__ < 300\nfloat round(float x) { return x; }\n#endif'),
    ],
    [
      'a constant that sizes a uniform',
      inMain('gl_FragColor.x = list[count - 1];', 'const int count = 2;\nuniform float list[count];'),
    ],
    [
      'an array of a struct',
      inMain(
        'S[2] pair = S[2](S(u), S(1.0)), other = pair;\nS one = other[1], two = pair[0];\ngl_FragColor.x = one.v + two.v;',
        'struct S { float v; };',
      ),
    ],
    [
      'a name that a chunk reads',
      inMain(
        'vec4 diffuseColor = vec4(u);\n#include <alphatest_fragment>\ngl_FragColor = diffuseColor;',
        '#include <alphatest_pars_fragment>',
      ),
    ],
    ['its line numbers', inMain('\n\nfloat here = float(__LINE__);\ngl_FragColor.x = here;')],
  ])('keeps its meaning with %s', async (_, text) => {
    expect((await minified(text, [{}, { A: 1, USE_ALPHATEST: 1 }])).length).toBeLessThan(text.length);
  });

  it("keeps all that a macro of the host's could name", async () => {
    const before = 'float soft(float x) { return x * x; }\nfloat hard(float x) { return step(0.5, x); }';
    const body = 'float level = u;\ngl_FragColor.x = CURVE;';
    await minified(inMain(body, before), [{ CURVE: 'soft(level)' }, { CURVE: 'hard(level)' }]);
    await minified(inMain(body, `${before}\n#ifndef CURVE\n#define CURVE 1.0\n#endif`), [{}, { CURVE: 'hard(level)' }]);
  });

  it('keeps the names in keepNames, and those of a library', async () => {
    const { compile } = await open(
      { 'a.frag': inMain('float kept = u, lost = u;\ngl_FragColor.x = kept + lost;') },
      { preset: 'three' },
    );
    expect(compile({ minify: true, keepNames: [/^kep/] }).code).toContain('float kept=u,a=u;');
    const library = await open({ 'a.glsl': 'float twice(in float value) { float sum = value + value; return sum; }' });
    expect(library.compile({ minify: true }).code).toBe('float twice(in float value){float a=value+value;return a;}');
  });

  it.each(['basic', 'phong', 'physical', 'points', 'background'])(
    "keeps the meaning of three's %s, with its chunks put in",
    async (name) => {
      const settings = [{}, { USE_FOG: 1, USE_COLOR: 1, DOUBLE_SIDED: 1, NUM_POINT_LIGHTS: 1, NUM_DIR_LIGHTS: 2 }];
      for (const stage of ['vertex', 'fragment']) {
        const text = ShaderLib[name][`${stage}Shader`];
        await minified(text, settings, stage);
        await minified(text.replace(/^\s*#include <(\w+)>/gm, expand), settings, stage);
      }
    },
  );
});

describe('WGSL that others may join to', () => {
  const TRICKY = `struct Light { level: f32 }
    var<private> level: f32;
    @fragment fn main(@builtin(position) position: vec4f, @location(0) @interpolate(flat) flat: f32) -> @location(0) f32 {
      { let level = position.x; let max = max(level, flat); _ = max; }
      var<function> total = level;
      let Light = Light(total);
      let function = &total;
      return Light.level + *function;
    }`;

  it.each([['tricky', TRICKY], ...shadersIn('examples')])('keeps the meaning of %s', (_, source) => {
    const code = minifyWgslPiece(source, '', () => false);
    expect(compile(code, { to: 'spirv' }).code).toEqual(compile(source, { to: 'spirv' }).code);
    expect(code.match(/\b(fn|struct) \w+/g)).toEqual(source.replace(/\/\/.*/g, '').match(/\b(fn|struct) \w+/g));
  });
});
