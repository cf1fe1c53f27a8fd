import { describe, expect, it } from 'vitest';
import { at, ES_300 } from './marked.js';

const SCENE = `${ES_300}struct Light { vec3 position; float power; vec3 colour; };
layout(std140) uniform Scene { float count; Light lights[4]; mat2 turn; } scene;
uniform sampler2D map;
vec3 shade(Light light, inout float strength) { return light.colour * strength; }
`;

describe('hover', () => {
  it.each([
    ['const int n = 3; const int ¦m = n * n + 1;', 'const int m = 10'],
    ['const vec2 ¦v = vec2(0.6, 1) * 2.0;', 'const vec2 v = vec2(1.2, 2.0)'],
    ['layout(location = 0) out mediump vec4 a, ¦b[2];', 'layout(location = 0) out mediump vec4 b[2]'],
    ['void main() { for (int i = 0; ¦i < 2; i++) {} }', 'int i'],
    ['void main() { ¦scene.count; }', 'layout(std140) uniform Scene scene'],
    ['void main() { scene.lights[0].colour.¦zy; }', 'vec2 zy'],
    ['void main() { float s; ¦shade(scene.lights[0], s); }', 'vec3 shade(Light light, inout float strength)'],
    ['float f(float x) { return x; } int f(int i) { return i; } void main() { ¦f(1); }', 'int f(int i)'],
    ['#define TWICE(x) \\\n  (2.0 * x)\nfloat a = ¦TWICE(1.0);', '#define TWICE(x) (2.0 * x)'],
    ['#define TWICE(x) (2.0 * x)\nvoid f(vec2 v) { TWICE(¦v); }', 'vec2 v'],
    ['const int a = 1 + \\\n 2; int b = ¦a;', 'const int a = 3'],
    ['void main() { ¦gl_FragCoord; }', 'in vec4 gl_FragCoord'],
    ['#if 0\nvoid f() { scene.¦turn; }\n#endif', 'mat2 turn'],
  ])('%j', (marked, code) => expect(at(SCENE + marked).hover().code).toBe(code));

  it.each([
    ['scene.¦count', 'Offset 0, size 4, then 12 bytes of padding.'],
    ['scene.¦lights', 'Offset 16, size 128, stride 32.'],
    ['scene.¦turn', 'Offset 144, size 32.'],
    ['scene.lights[0].¦colour', 'Offset 16, size 12, then 4 bytes of padding.'],
  ])('has the layout of %s', (marked, note) =>
    expect(at(`${SCENE}void main() { ${marked}; }`).hover().notes).toEqual([note]),
  );

  it('has the signatures of this version and stage', () => {
    const lookups = (marked, stage) => at(marked, { from: 'glsl', stage }).hover().code.split('\n');
    expect(lookups('void main() { ¦texture2D( }', 'vertex')).toEqual(['vec4 texture2D(sampler2D source, vec2 coords)']);
    expect(lookups('void main() { ¦texture2D( }', 'fragment')).toContain(
      'vec4 texture2D(sampler2D source, vec2 coords, float bias)',
    );
    expect(lookups(`${ES_300}void main() { ¦modf( }`, 'vertex')).toContain('vec2 modf(vec2 x, out vec2 whole)');
  });
});

describe('completion', () => {
  it.each([
    'void main() { scene.lights[0].¦',
    'void main() { scene.lights[0].¦\n  float b = 1.0; }',
    'void main() { float a = max(missing, scene.lights[0].po¦); }',
    'void main() { Light l = ;\n  l.¦ }',
    'void main() { float a = \n  Light l; l.¦ }',
    'void main() { Light l = scene.lights[1]\n  if (l.¦\n}',
    'void f(Missing m, Light l) { l.¦ }',
    'void g() { if (true) { float a = \nvoid f(Light l) { l.¦ }',
    'void f(Light l) { for (int i = 0; i < l.¦',
    'void f(Light l) { switch (1) { cas\n default: l.¦ } }',
    'void f(Light l) { 1 + $ ; } } void g(Light l) { l.¦ } /* open',
    '#if\n#bad\n#include "missing"\n#error no\nvoid f(Light l) { l.¦ }',
    '#ifdef A\nvoid f() { scene.lights[0].¦ }',
    '#define M(a, b) a\nvoid f(Light l) { M(l.¦ }',
  ])('of members in %j', (marked) => expect(at(SCENE + marked).labels()).toEqual(['position', 'power', 'colour']));

  it('keeps the other members of a struct while one is typed', () =>
    expect(at(`${ES_300}struct S { float a;\n ve\n vec2 b;\n float\n int c; };\nvoid f(S s) { s.¦ }`).labels()).toEqual(
      ['a', 'b', 'c'],
    ));

  it('offers the names in scope, the nearest first', () => {
    const labels = at(`${ES_300}#define EARLY 1
      void other(float theirs) {}
      void f(float given) { { int ended; } for (int i = 0; i < 2; i++) { int near; ¦ int later; } }
      const int late = 2;`).labels();
    expect(labels.slice(0, 6)).toEqual(['near', 'i', 'given', 'f', 'other', 'EARLY']);
    expect(labels.filter((label) => /^(theirs|ended|late)/.test(label))).toEqual([]);
  });

  it.each([
    [`${ES_300}void main() { int own; ¦`, 'own', 'texture2D'],
    [`${ES_300}void main() { int own; if (true) {} ¦\nvoid g() {}`, 'own', 'gl_Position'],
    [`${ES_300}void main() { int own; } ¦`, 'gl_FragCoord', 'own'],
    ['#version 100\nvoid main() { ¦', 'gl_FragColor', 'texelFetch'],
    ['#version 450\n#extension GL_KHR_cooperative_matrix : enable\nvoid main() { ¦', 'coopMatLoad', 'coopMatLoadNV'],
    ['#version 450\nlayout(set = 0, ¦', 'binding', 'sin'],
    [`${ES_300}#¦`, 'ifdef', 'sin'],
    [`${ES_300}#extension ¦`, 'GL_OVR_multiview2', 'GL_EXT_frag_depth'],
    [`${ES_300}#define A\nint b;\n#if ¦`, 'A', 'b'],
    [`${SCENE}int n = scene.lights.¦`, 'length', 'power'],
    [`${SCENE}uniform ¦`, 'Light', 'sin'],
    [`${ES_300}#define A(theirs) theirs\n#define B(own) float ¦`, 'own', 'theirs'],
    [`${ES_300}precision ¦`, 'mediump', 'float'],
    [`${ES_300}#if ¦`, 'defined', 'sin'],
    [`${ES_300}#define A\n#ifdef ¦`, 'A', 'defined'],
  ])('in %j has %s and not %s', (marked, wanted, unwanted) => {
    expect(at(marked).labels()).toContain(wanted);
    expect(at(marked).labels()).not.toContain(unwanted);
  });

  it.each(['Light ¦', 'struct ¦', '#if 1\n#endif ¦'])('has nothing in %j', (marked) =>
    expect(at(SCENE + marked).labels()).toEqual([]),
  );
});

it.each([
  ['void main() { shade(scene.lights[0], ¦', 'vec3 shade(Light light, «inout float strength»)'],
  ['void f(vec3 v) { clamp(v, ¦', 'vec3 clamp(vec3 x, «vec3 low», vec3 high)'],
  ['void main() { textureLod(map, vec2(0), ¦', 'vec4 textureLod(sampler2D source, vec2 coords, «float level»)'],
  ['void f(int a) {} void f(int a, int b) {} void main() { f(1, ¦', 'void f(int a, «int b»)'],
  ['void f(vec4 v) { max(v.rgb, ¦', 'vec3 max(vec3 a, «vec3 b»)'],
  ['void f(float x) { max(vec2(x, x), ¦', 'vec2 max(vec2 a, «vec2 b»)'],
  ['void f(vec2 v) { step(0.5, v¦', 'vec2 step(vec2 edge, «vec2 x»)'],
  ['mat2 m = mat2(vec2(1), ¦', 'mat2(column0, «column1»)'],
  ['#define M(a, b) a\nint n = M(1, ¦', 'M(a, «b»)'],
])('helps with the signature in %j', (marked, label) => expect(at(SCENE + marked).signature()).toBe(label));

it('goes to the definition of the overload that is called', () =>
  expect(
    at(`${ES_300}void f(int); void f(float x) {} void main() { ¦f(1); } void f(int i) {}`).marking('definition'),
  ).toBe(`${ES_300}void f(int); void f(float x) {} void main() { f(1); } void «f»(int i) {}`));

describe('renaming', () => {
  // `@` stands for the name, which is `old`.
  it.each([
    'float ¦@ = 1.0; void main() { float old = @; old; } struct S { float old; };',
    'void ¦@(int); void @(float x) {} void main() { @(1); @(1.0); } void @(int i) {}',
    'uniform Block { float ¦@; }; void main() { @; }',
    'struct ¦@ { int a; }; @ make(@ given[2]) { return @(1); }',
    'out vec4 ¦@; invariant @;',
    'uniform float ¦@;\n#define SCALED(x) (x * @)\n#define UNUSED @\n#define OWN(old) old\nvoid main() { SCALED(@); }',
    '#define NEXT (@ + 1)\nvoid f(int ¦@) { NEXT; } void g(int @) { NEXT; } void h(int old) {}',
    'struct S { int ¦@; };\n#define GET(s, m) s.m\nvoid f(S s) { GET(s, @); }',
    '#define ¦@ 2\n#if @ > 1 && defined(@)\nint a = @;\n#endif\n#undef @\n// old',
    '#define M(¦@) (@ + @)\nint old;',
    '#ifdef A\nuniform vec2 @;\n#else\nuniform vec3 ¦@;\n#endif\nvoid main() {\n#ifdef A\n@.x;\n#endif\n}',
    '#ifdef A\n#define @ 1.0\n#else\nuniform float ¦@;\n#endif\nvoid main() { @; }',
    'int ¦@;\n#if 0\nlayout(a = (1), old = @) uniform B { int old; } b; int f() { return b.old + @; }\n#endif',
    'int ¦@;\n#if 0\nuniform B { int @; };\n#endif',
    'struct S { int ¦@; }; int old; void f(S s) {\n#if 0\ns.@ + old;\n#endif\n}',
  ])('%j', (marked) =>
    expect(at(ES_300 + marked.replaceAll('@', 'old')).renamed('fresh')).toBe(
      ES_300 + marked.replace('¦', '').replaceAll('@', 'fresh'),
    ),
  );

  it('leaves the items of a layout alone', () =>
    expect(at('#version 450\nconst int ¦location = 1; layout(location = location) out vec4 c;').renamed('slot')).toBe(
      '#version 450\nconst int slot = 1; layout(location = slot) out vec4 c;',
    ));

  it.each([
    [`${ES_300}void ¦main() {}`, 'b', 'has to be called main'],
    [`${ES_300}int a; void f() { int ¦b; a; }`, 'a', 'clash'],
    [`${ES_300}#define B 1\nint ¦a;`, 'B', 'clash'],
    [`${ES_300}void ¦f(int a) {} void g(int a) {}`, 'g', 'clash'],
    [`${ES_300}int ¦a;`, 'gl_a', 'cannot be a name'],
    [`${ES_300}int ¦a;`, 'vec2', 'cannot be a name'],
    [`${ES_300}int ¦a;`, 'class', 'clash'],
    ['#version 450\nvoid ¦max(vec3 a) {} void main() {\n#if 0\nmax(1, 2);\n#endif\n}', 'b', 'or the builtin'],
    ['#version 450\n#define JOIN(a, b) a##b\nint ¦xy; int z = JOIN(x, y);', 'b', 'puts its name together'],
  ])('refuses %j as %s', (marked, name, reason) => expect(() => at(marked).renamed(name)).toThrow(reason));

  it('refuses a macro that the settings define', () =>
    expect(() => at('int a = ¦N;', { from: 'glsl', stage: 'vertex', defines: { N: 1 } }).renamed('M')).toThrow(
      'outside',
    ));
});
