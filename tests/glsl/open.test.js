import { decode } from '@jridgewell/sourcemap-codec';
import { describe, expect, test } from 'vitest';
import { check, compile, link, reflect, ShaderError } from '../../src/entries';
import * as glslEntry from '../../src/entries/glsl';
import { DEVICE_CASES, HOST_CASES, LIMIT_CASES, shaderOf, subsetsOf, withMacros } from './open-cases.js';

const FRAGMENT = { from: 'glsl', stage: 'fragment' };
const HOSTED = { ...FRAGMENT, runtimeMacros: true };
const isLeft = ({ warnings }) => warnings.some(({ code }) => code === 'left-as-written');

/** What a shader comes to once nothing is open, or the code of its first error. */
function settled(code, defines) {
  try {
    const options = { ...FRAGMENT, minify: true, defines };
    return compile(compile(code, options).code, options).code;
  } catch (error) {
    if (!(error instanceof ShaderError)) throw error;
    return error.diagnostics.find(({ severity }) => severity === 'error').code;
  }
}

/** Makes a device's macros ordinary ones, so that a test can choose them without the feature that it tests. */
const withPlainMacros = (code) => code.replace(/^#(el)?if.*/gm, (line) => line.replaceAll('GL_', 'HAS_GL_'));

describe.each([false, true])('with minify: %s', (minify) => {
  test.each(Object.entries(DEVICE_CASES))('%s works on each device', (_, { source, macros, isCompiled = false }) => {
    const result = compile(source, { ...FRAGMENT, minify });
    if (!minify) expect(isLeft(result)).toBe(!isCompiled);
    expect(glslEntry.compile(source, { stage: 'fragment', minify }).code).toBe(result.code);
    for (const set of subsetsOf(macros)) {
      const defines = Object.fromEntries(set.map((name) => [`HAS_${name}`, 1]));
      expect(settled(withPlainMacros(result.code), defines), `${set}`).toBe(settled(withPlainMacros(source), defines));
    }
  });

  test.each(Object.entries(HOST_CASES))('%s works for each host', (_, { source, macros, isCompiled = false }) => {
    const result = compile(source, { ...HOSTED, minify });
    if (!minify) expect(isLeft(result)).toBe(!isCompiled);
    expect(check(source, HOSTED)).toEqual([]);
    expect(result.reflection).toEqual(reflect(result.code, HOSTED));
    for (const set of subsetsOf(macros))
      expect(settled(withMacros(result.code, set)), `${set}`).toBe(settled(withMacros(source, set)));
  });

  test.each(Object.entries(LIMIT_CASES))('a limit stays symbolic in %s', (_, source) => {
    const { code, warnings } = compile(source, { ...FRAGMENT, minify });
    expect(code.match(/gl_M\w+/g)).toEqual(source.match(/gl_M\w+/g));
    expect(warnings).toMatchObject([{ code: 'left-as-written', severity: 'info' }]);
  });

  test.each([
    ['merged', '#ifdef A\nc.r = sin(u);\n#else\nc.g = cos(u);\n#endif\nc *= exp(u);'],
    ['left as written', '#if A > 1\nsin(u);\n#else\n  cos(u);\n#endif\nexp(u);'],
  ])('the source map leads back from code that is %s', (_, body) => {
    const source = shaderOf('uniform mediump float u;', body);
    const { code, map } = compile(source, { ...HOSTED, minify, sourceMap: true });
    const wordAt = (text, line, column) => /^\w*/.exec(text.split('\n')[line].slice(column))[0];
    const pairs = decode(map.mappings).flatMap((segments, line) =>
      segments.map(([column, , from, at]) => [wordAt(code, line, column), wordAt(source, from, at)]),
    );
    for (const name of ['sin', 'cos', 'exp']) expect(pairs).toContainEqual([name, name]);
    expect(map.sourcesContent).toEqual([source]);
  });
});

describe('minified code', () => {
  const helpers =
    'void unused() { gl_FragColor = vec4(gl_FragCoord.xy, gl_PointCoord); }\nuniform mediump vec4 colour;';

  test('shares what its settings have in common', () => {
    const common = 'c = sin(colour) * cos(colour.yzwx) + exp(colour.wzyx);';
    const { code } = compile(shaderOf(helpers, `${common}\n#ifdef A\nc = fract(c);\n#endif`), {
      ...HOSTED,
      minify: true,
    });
    expect(code.match(/cos|colour;|#ifdef A|unused/g)).toEqual(['colour;', '#ifdef A', 'cos', '#ifdef A']);
  });

  test('is never longer than the stripped source', () => {
    for (const { source } of Object.values({ ...DEVICE_CASES, ...HOST_CASES })) {
      const lengthAt = (minify) => compile(source, { ...HOSTED, minify }).code.length;
      expect(lengthAt(true)).toBeLessThanOrEqual(lengthAt('whitespace'));
    }
  });

  test('has no name that is a macro of the host', () => {
    const body = '#if defined(LONG) || defined(a) || defined(b)\nc = sin(colour);\nc *= c.yzwx;\n#endif';
    const source = shaderOf(`${helpers}\nconst mediump float PADDING = ${'1. + '.repeat(99)}1.;`, body);
    const { code } = compile(source, { ...HOSTED, minify: true });
    expect(settled(withMacros(code, ['LONG', 'a', 'b']))).toBe(settled(withMacros(source, ['LONG'])));
  });
});

describe('defines', () => {
  const { source } = DEVICE_CASES['extension-fallback'];

  test("settles an extension's macro either way", () => {
    const under = (value) =>
      compile(source, { ...FRAGMENT, minify: true, defines: { GL_OES_standard_derivatives: value } }).code;
    expect(under(null)).toBe('void main(){gl_FragColor=vec4(1);}');
    expect(under(true)).toMatch(/^#extension GL_OES_standard_derivatives:enable\n[^#]*fwidth[^#]*$/);
  });

  test('settles a macro of the host, and a limit', () => {
    const body = '#ifdef A\nc.r = 1.;\n#endif\n#ifdef B\nc.g = float(gl_MaxDrawBuffers);\n#endif';
    const defines = { A: null, B: true, gl_MaxDrawBuffers: 8 };
    const result = compile(shaderOf('', body), { ...HOSTED, minify: true, defines });
    expect(result).toMatchObject({ code: 'void main(){gl_FragColor=vec4(0,8,0,1);}', warnings: [] });
  });

  test("hold in text that is stripped with minify: 'whitespace'", () => {
    const options = { ...FRAGMENT, minify: 'whitespace', defines: { RED: true } };
    expect(settled(compile(HOST_CASES['runtime-ifdef'].source, options).code)).toContain('vec4(t,0,0,1)');
  });

  test('and includes hold in text that is left as written', () => {
    const body = '#include "part"\n#if N > 1\nc.g = K;\n#endif';
    const options = { ...HOSTED, minify: true, defines: { K: 0.5, OFF: null } };
    const { code } = compile(shaderOf('', body), { ...options, include: () => '#ifndef OFF\nc.r = 1.;\n#endif' });
    expect(settled(withMacros(code, ['N', 'OFF']))).toContain('vec4(1,.5,0,1)');
  });
});

describe('what is not open', () => {
  test("is the host's macro without runtimeMacros, or in a translation", () => {
    const { source } = HOST_CASES['runtime-ifdef'];
    expect(compile(source, FRAGMENT).code).not.toContain('RED');
    expect(compile(source, { ...HOSTED, to: 'wgsl' }).code).toBe(compile(source, { ...FRAGMENT, to: 'wgsl' }).code);
  });

  test.each([
    [
      'what the version says',
      '#if defined(GL_ES) && __VERSION__ == 100 && !defined(GL_core_profile)\nc.r = 1.;\n#endif',
    ],
    ["the source's own macro", '#define OWN 2\n#if OWN > 1\nc.r = 1.;\n#endif'],
    ['a test that decides nothing', '#if 1 || defined(A) || B\nc.r = 1.;\n#endif\n#ifdef C\nc.g *= 0.;\n#endif'],
    ['an include guard', '#include "guarded"\n#include "guarded"'],
  ])('is %s', (_, body) => {
    const include = () => '// Licence\n#ifndef GUARD\n#define GUARD\nc.r += 1.;\n#endif';
    const { code } = compile(shaderOf('', body), { ...HOSTED, minify: true, include });
    expect(code).toBe('void main(){gl_FragColor=vec4(1,0,0,1);}');
  });

  test('is never a default that fills a file', () => {
    const include = () => '#ifndef N\n#define N 4\n#endif';
    const { code } = compile(shaderOf('#include "n"', 'c.r = float(N);'), { ...HOSTED, include });
    expect(settled(withMacros(code, ['N']))).toContain('vec4(2,0,0,1)');
  });
});

describe('an error', () => {
  const typo = 'c.r = nothing;';

  test('in every setting is an error', () => {
    const source = shaderOf('', `#if A > 1\nc.g = 1.;\n#endif\n${typo}`);
    expect(() => compile(source, HOSTED)).toThrow("'nothing'");
    expect(check(source, HOSTED)).toMatchObject([{ code: 'unknown-name' }]);
  });

  test('on the best device is an error', () => {
    expect(() => compile(shaderOf('', `#ifdef GL_EXT_frag_depth\n${typo}\n#endif`), FRAGMENT)).toThrow("'nothing'");
  });

  test('in one setting is a warning that names it', () => {
    const { warnings } = compile(shaderOf('', `#ifdef A\n${typo}\n#endif`), HOSTED);
    expect(warnings).toMatchObject([{ severity: 'warning', message: expect.stringMatching(/with A: .*'nothing'/) }]);
    expect(warnings[0].span.line).toBe(6);
  });

  test('says that a workaround cannot be applied to text', () => {
    const options = { ...FRAGMENT, workarounds: ['vectorize-vector-scalar'] };
    expect(() => compile(LIMIT_CASES['a value'], options)).toThrow(/workaround.*gl_MaxTextureImageUnits/);
  });
});

describe('a later version', () => {
  const later = (body) => `#version 450\nlayout(location = 0) out vec4 c;\nvoid main() {\nc = vec4(0);\n${body}\n}`;

  test('keeps its conditionals in ES 3.00', () => {
    const { code } = compile(later('#ifdef A\nc.r = 1.;\n#endif'), HOSTED);
    expect(code).toMatch(/^#version 300 es\n/);
    expect(settled(withMacros(code, ['A']))).toContain('c.x=1.');
    expect(settled(code)).not.toContain('c.x=1.');
  });

  test.each(['#if A > 1\nc.r = 1.;\n#endif', 'c.r = float(gl_MaxDrawBuffers);'])('is refused for %j', (body) => {
    const diagnostics = [expect.objectContaining({ code: 'unsupported', help: expect.stringContaining("'defines'") })];
    expect(() => compile(later(body), HOSTED)).toThrow(expect.objectContaining({ diagnostics }));
    expect(compile(later(body), { ...HOSTED, defines: { A: 2, gl_MaxDrawBuffers: 1 } }).code).toContain('1.0');
  });
});

describe('directives', () => {
  const directivesOf = (head, body = '') => compile(shaderOf(head, body), FRAGMENT).code.match(/^#.*/gm) ?? [];

  test.each([
    '#extension GL_EXT_draw_buffers : require',
    '#extension GL_EXT_frag_depth : require',
    '#extension GL_EXT_unheard_of : enable',
    '#extension all : warn',
    '#extension GL_EXT_draw_buffers : enable\n#extension GL_EXT_draw_buffers : disable',
    '#pragma optimize(off)\n#pragma optionNV(fastmath off)',
  ])('%j reaches the device', (head) => expect(directivesOf(head)).toEqual(head.split('\n')));

  test('an extension keeps its behaviour, and goes if it is optional and unused', () => {
    const head = '#extension GL_OES_standard_derivatives : warn';
    expect(directivesOf(head, 'c.r = dFdx(gl_FragCoord.x);')).toEqual([head]);
    expect(directivesOf(head)).toEqual([]);
  });

  test('a pragma among the code keeps its place', () => {
    const source = shaderOf('', '#pragma unroll_loop_start\nfor (int i = 0; i < 2; i++) c += c;');
    expect(compile(source, FRAGMENT).code).toBe(source);
  });
});

test.each([
  'float k = b ? 1. : 2.; c = vec4(k * u, k, float(b) * 3., 1);',
  'for (int i = 0; i < 4; i++) { if (b) break; c.x += float(i); }',
  'const S s = S(1., 2.); S t = s; if (b) t = S(3., 4.); c.x = t.p * u + t.q;',
  'float a[2]; for (int i = 0; i < 2; i++) c.x += a[i] + float(b);',
  'c.x = gl_DepthRange.far * u; c.y = sin(c.x) * c.x;',
])('a fragment shader without highp gains none: %s', (body) => {
  const head = 'uniform bool b;\nuniform mediump float u;\nstruct S { mediump float p, q; };';
  for (const optimize of ['none', 'speed', 'size'])
    expect(compile(shaderOf(head, body), { ...FRAGMENT, optimize }).code).not.toContain('highp');
});

describe('link', () => {
  const vertex = (body = '') =>
    `attribute vec4 p;\nvarying vec4 near, far;\nvoid main() {\ngl_Position = near = p;\nfar = -p;\n${body}\n}`;
  const fragment = (body = '') => shaderOf('varying mediump vec4 near, far;', `c = near;\n${body}`);

  test('keeps a varying that one setting reads', () => {
    const sources = { vertex: vertex(), fragment: fragment('#ifdef GL_EXT_unheard_of\nc += far;\n#endif') };
    const linked = link(sources, { minify: true });
    expect(linked.vertex.code).toContain('far=');
    expect(settled(linked.fragment.code, { GL_EXT_unheard_of: 1 })).toContain('near+far');
  });

  test('prunes an open vertex stage in each setting', () => {
    const sources = { vertex: vertex('#ifdef A\nnear.x = 5.;\n#endif'), fragment: fragment() };
    const { code } = link(sources, { runtimeMacros: true }).vertex;
    expect(code).toMatch(/#ifdef A\n.*5\.0/s);
    expect(code).not.toContain('far');
  });

  test("takes a stage that needs the host's macros, and names the stage of an error", () => {
    const sources = { vertex: vertex('#ifndef A\n#error\n#endif'), fragment: fragment() };
    expect(link(sources, { runtimeMacros: true }).vertex.code).toBe(sources.vertex);
    expect(() => link({ ...sources, fragment: fragment('c = 1;') }, { runtimeMacros: true })).toThrow(
      /^fragment stage/,
    );
  });

  test('still refuses stages that disagree whatever the host does', () => {
    const sources = {
      vertex: vertex('#ifdef A\nnear.x = 5.;\n#endif'),
      fragment: shaderOf('varying mediump vec2 near;', 'c.xy = near;'),
    };
    expect(() => link(sources, { runtimeMacros: true })).toThrow("'near'");
  });
});

test("a host's macro may start with two underscores", () => {
  const source = 'void main() {\n#ifdef __DEBUG__\ngl_FragColor = vec4(1);\n#endif\n}';
  expect(compile(source, HOSTED).code).toContain('#ifdef __DEBUG__');
});

test("stages may match only with a host's macro", () => {
  const vertex = '#ifdef UV\nvarying vec4 uv;\n#endif\nvoid main() { gl_Position = vec4(1); }';
  const fragment = 'varying lowp vec4 uv; void main() { gl_FragColor = uv; }';
  expect(link({ vertex, fragment }, { runtimeMacros: true }).vertex.code).toMatch(/#ifdef UV\s+varying vec4 uv/);
  expect(() => link({ vertex, fragment })).toThrow('does not declare');
});

test("an extension of desktop OpenGL's is off in WebGL", () => {
  const source = `#version 330
uniform sampler2D map; out vec4 o;
void main() {
#ifdef GL_ARB_gpu_shader5
  o = textureGather(map, vec2(0));
#else
  o = texture(map, vec2(0));
#endif
}`;
  expect(compile(source, FRAGMENT).code).not.toContain('#if');
});

test('a default that the host may overrule is no include guard', () => {
  const files = {
    turn: '#ifndef TURN\n#define TURN (2. * PI)\n#include "pi"\n#endif',
    pi: '#ifndef PI_H\n#define PI_H\nconst mediump float PI = 3.;\n#endif',
  };
  const source = '#include "turn"\n#include "pi"\nvoid main() { gl_FragColor = vec4(TURN * PI); }';
  const { code } = compile(source, { ...HOSTED, include: (name) => files[name] });
  expect(settled(code, { TURN: '1.' })).toContain('vec4(3)');
});
