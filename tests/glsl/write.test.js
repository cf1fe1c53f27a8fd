import { decode } from '@jridgewell/sourcemap-codec';
import { describe, expect, test } from 'vitest';
import { check, compile, ShaderError } from '../../src/entries';
import { fault, LEVELS } from '../support/faults.js';

const HEAD_300 = '#version 300 es\nprecision highp float;\nuniform vec4 u; uniform int n; out vec4 o;\n';
const HEAD_100 = 'precision highp float;\nuniform vec4 u; uniform int n;\n';

/** The readable text on one line, once it and its minified form have been read again without an error. */
function write(source, options = {}) {
  const { stage = 'fragment' } = options;
  const [code, minified] = [false, true].map(
    (minify) => compile(source, { from: 'glsl', to: 'glsl', stage, verify: true, minify, ...options }).code,
  );
  for (const text of [code, minified]) {
    const errors = check(text, { from: 'glsl', stage }).filter(({ severity }) => severity === 'error');
    expect(errors, text).toEqual([]);
  }
  return code.replace(/\s+/g, ' ').trim();
}

const cases = (head, table, options) =>
  test.each(table)('%s', (_, source, text) => expect(write(head + source, options)).toContain(text));

describe('statements', () => {
  cases(HEAD_300, [
    [
      'a counted loop',
      'void main() { float sum = 0.0; for (int i = 0; i < n; i++) sum += u[i]; o = vec4(sum); }',
      'for (int i = 0; i < n; i++) { sum += u[i]; }',
    ],
    [
      'a choice between samples',
      'uniform highp sampler2D t; void main() { o = n > 0 ? texture(t, u.xy) : texture(t, u.zw); }',
      'n > 0 ? texture(t, u.xy) : texture(t, u.zw);',
    ],
    [
      'a derivative stays out of a choice',
      'void main() { float d = dFdx(gl_FragCoord.x * u.x); o = vec4(gl_FragCoord.x > 1.0 ? d : 0.0); }',
      'float d = dFdx(gl_FragCoord.x * u.x);',
    ],
    [
      'a switch',
      'void main() { switch (n) { case 1: case 2: o = u; break; default: discard; } }',
      'switch (n) { case 1: case 2: o = u; break; default: discard; break; }',
    ],
    ['a corner of a matrix', 'uniform mat4 m; void main() { o = (mat3(m) * u.xyz).xyzz; }', 'mat3(m) * u.xyz'],
    ['a store to a swizzle', 'void main() { if (n > 0) o = u; o.xyz *= u.w; }', 'o.xyz *= u.w;'],
    ['equal vectors', 'void main() { if (u.xy == u.zw) discard; }', 'if (u.xy == u.zw)'],
    ['vectors by component', 'void main() { o = vec4(lessThan(u, u.wzyx)); }', 'vec4(lessThan(u, u.wzyx))'],
    ['a scalar bound', 'void main() { o = clamp(u, 0.0, 1.0); }', 'clamp(u, 0.0, 1.0)'],
    [
      'the size of a texture',
      'uniform highp sampler2D t; void main() { o = vec4(textureSize(t, 0).x + n); }',
      'textureSize(t, 0).x + n',
    ],
    [
      'a comparison in a layer',
      'uniform highp sampler2DArrayShadow t; void main() { o = vec4(texture(t, u)); }',
      'texture(t, u)',
    ],
  ]);

  cases(
    HEAD_300,
    [
      [
        'out and inout',
        'void f(out float a, inout float b) { a = b; b = 1.0; } void main() { f(o.x, o.y); }',
        'void f(out float a, inout float b)',
      ],
      [
        'a parameter that may keep its value',
        'void f(inout float a) { if (n > 0) return; a = 1.0; } void main() { f(o.x); }',
        'void f(inout float a)',
      ],
      ['an index out of range', 'void main() { int i = 7; o = vec4(u[i]); }', 'vec4(u.w)'],
      ['a division of constants by zero', 'void main() { int a = 1, b = 0; o = vec4(a / b); }', 'int v1 = 1;'],
    ],
    { optimize: 'none' },
  );
});

describe('precision', () => {
  const head = '#version 300 es\nprecision highp float;\nuniform mediump float m; uniform float h, g; out vec4 o;\n';
  cases(head, [
    [
      'a literal in the place of the only highp operand',
      'void main() { highp float origin = 8192.0; o = vec4(fract(m + origin)); }',
      '{ float v1 = m; o = vec4(fract(v1 + 8192.0));',
    ],
    [
      'an argument that an inlined parameter widened',
      'highp float square(highp float x) { return x * x; } void main() { o = vec4(square(m)); }',
      '{ float x = m; o = vec4(x * x);',
    ],
    [
      'a variable that narrowed',
      'void main() { mediump float x = h; o = vec4(x * m); }',
      'mediump float x = h; o = vec4(x * m);',
    ],
    [
      'a large literal beside a mediump component',
      'void main() { highp float far = 1e6; o = vec4(m, m, m, far); }',
      '{ float v1 = m; o = vec4(v1, v1, v1, 1000000.0);',
    ],
  ]);

  test('declares a sampler as the source does', () => {
    const code = write(`${head}uniform sampler2D a; uniform highp sampler3D b;
      void main() { o = texture(a, o.xy); o = texture(b, o.xyz); }`);
    expect(code).toContain('uniform sampler2D a; uniform highp sampler3D b;');
  });
});

describe('GLSL ES 1.00', () => {
  cases(HEAD_100, [
    [
      'spells an index at each use',
      `uniform float a[8];
      void main() { for (int i = 0; i < 4; i++) { int j = i * 2; gl_FragColor += a[i * 2] * a[i * 2 + 1] + float(j); } }`,
      'a[i * 2] * a[i * 2 + 1]',
    ],
    [
      'keeps a header whose step the body repeats',
      'void main() { for (int i = 0; i < 4; i++) { gl_FragColor += float(i + 1) * float(i + 1); } }',
      'for (int i = 0; i < 4; i++) {',
    ],
    ['has no remainder', 'void main() { gl_FragColor = vec4(n - n / 3 * 3); }', 'n - n / 3 * 3'],
    ['has no integer minimum', 'void main() { gl_FragColor = vec4(n < 3 ? n : 3); }', 'n < 3 ? n : 3'],
    [
      'copies an array by elements',
      `float f(float a[2]) { for (int i = 0; i < 2; i++) a[i] += a[0]; return a[1]; }
      uniform float b[2]; void main() { gl_FragColor = vec4(f(b)); }`,
      'for (int i = 0; i < 2; i++) { a[i] = b[i]; }',
    ],
  ]);

  test('enables only the extensions that it needs', () => {
    const code = write(`#extension GL_OES_standard_derivatives : enable
      #extension GL_EXT_shader_texture_lod : enable
      #extension GL_EXT_frag_depth : enable
      ${HEAD_100} uniform sampler2D t; void main() { gl_FragDepthEXT = texture2DLodEXT(t, u.xy, 1.0).x; }`);
    expect(code.match(/GL_\w+/g).sort()).toEqual(['GL_EXT_frag_depth', 'GL_EXT_shader_texture_lod']);
  });
});

describe('the interface', () => {
  const source = `#version 300 es
    struct Light { mediump vec3 colour; };
    uniform Light light;
    layout(std140, row_major) uniform Camera { mat4 view; float unused; } camera;
    layout(location = 3) in vec4 position;
    flat out int id;
    invariant centroid out vec3 tint;
    out vec2 unwritten;
    invariant gl_Position;
    void main() { gl_Position = camera.view * position; tint = light.colour; id = gl_VertexID; }`;

  test.each([
    'struct Light { mediump vec3 colour; };',
    'layout(std140) uniform Camera { layout(row_major) mat4 view; float unused; } camera;',
    'layout(location = 3) in vec4 position;',
    'flat out int id;',
    'invariant centroid out vec3 tint;',
    'out vec2 unwritten;',
    'invariant gl_Position;',
  ])('keeps %s', (text) => expect(write(source, { stage: 'vertex' })).toContain(text));
});

test('declares the members of a block of outputs that has no name', () => {
  const source = '#version 450\nlayout(location = 0) out V { vec4 a; int b; }; void main() { b = gl_VertexIndex; }';
  expect(write(source, { stage: 'vertex', provokingVertex: 'first' })).toContain(
    'out vec4 a; flat out int b; void main() { b = gl_VertexID; }',
  );
});

describe('from WGSL', () => {
  const translate = (type, expression) =>
    write(
      `@fragment fn main(@location(0) @interpolate(flat) a: ${type}, @location(1) @interpolate(flat) b: ${type})
        -> @location(0) ${type} { return ${expression}; }`,
      { from: 'wgsl', provokingVertex: 'either' },
    ).replace(/varying_(\d)/g, (_, location) => 'ab'[location]);

  test.each([
    ['u32', 'a / b', 'return x / max(y, 1u);'],
    ['u32', 'a / 3', 'a / 3u'],
    ['i32', 'a % 3', 'a - a / 3 * 3'],
    ['u32', 'a << b', 'a << (b & 31u)'],
    ['u32', 'a << 2', 'a << 2'],
    ['f32', 'a % b', 'a - trunc(a / b) * b'],
    ['f32', 'round(a)', 'roundEven(a)'],
    ['f32', 'f32(u32(a))', 'uint(clamp(a, 0.0, 4.294967e9))'],
  ])('%s %s', (type, expression, text) => expect(translate(type, expression)).toContain(text));
});

test.each([
  ['layout(std430, binding = 0) buffer B { vec4 v; }; void main() { o = v; }', 'storage'],
  ['layout(std140, binding = 0) uniform B { layout(offset = 32) vec4 v; }; void main() { o = v; }', 'std140'],
  ['layout(binding = 0) uniform sampler2D t; void main() { o = textureGather(t, vec2(0)); }', 'textureGather'],
  ['layout(binding = 0) uniform sampler2DMS t; void main() { o = texelFetch(t, ivec2(0), 0); }', 'multisampled'],
  ['layout(location = 0) noperspective in vec4 v; void main() { o = v; }', 'interpolation'],
  ['layout(location = 0) in V { flat int a; float b; } v; void main() { o = vec4(v.a, v.b, 0, 0); }', 'interpolation'],
  ['layout(location = 0) in V { float a[2]; } v; void main() { o = vec4(v.a[0]); }', 'such a type'],
  ['layout(location = 0) flat in int i; void main() { o[i] = 1.0; }', 'fragment output'],
])('names what GLSL ES lacks in %s', (source, construct) => {
  const attempt = () => write(`#version 450\nlayout(location = 0) out vec4 o;\n${source}`);
  expect(attempt).toThrow(ShaderError);
  expect(attempt).toThrow(construct);
});

test('maps an operation to its place in the source', () => {
  const source = `${HEAD_300}void main() {\n  o = u +\n    sin(u);\n}`;
  const { code, map } = compile(source, { from: 'glsl', stage: 'fragment', minify: true, sourceMap: true });
  const segment = decode(map.mappings)[1].find(([column]) => column === code.split('\n')[1].indexOf('sin('));
  expect(segment.slice(2, 4)).toEqual([5, 4]);
});

describe.each(LEVELS)('at %s', (optimize) => {
  const vertex = { stage: 'vertex', optimize };

  test('clip distances keep their extension', () => {
    expect(write(fault('clip-distance.vert'), vertex)).toMatch(
      /^#version 300 es #extension GL_ANGLE_clip_cull_distance : require .* gl_ClipDistance\[0\] = p.x;/,
    );
  });

  test('distances from Vulkan gain the extension, and are indexed only by constants', () => {
    const source = `#version 450
      layout(location = 0) in vec4 p;
      layout(location = 1) in int n;
      out float gl_ClipDistance[2];
      void main() { gl_Position = p; gl_ClipDistance[n] = p.x; gl_CullDistance[0] = p.y; }`;
    const code = write(source, { ...vertex, flipY: 'none' });
    expect(code).toContain('#extension GL_ANGLE_clip_cull_distance : enable');
    expect(code.match(/gl_C\w+\S*/g).sort()).toEqual([
      'gl_ClipDistance[0]',
      'gl_ClipDistance[1]',
      'gl_CullDistance[0]',
    ]);
  });

  test('the counter of an ES 1.00 loop that turns out to run once stays out of indices', () => {
    const source = `${HEAD_100} uniform float t[2];
      void main() { for (int i = 0; i < 2; i++) { gl_FragColor = vec4(t[i]); if (true) break; } }`;
    expect(write(source, { optimize })).toMatch(/t\[[0i]\]/);
  });
});

describe('a large constant is spelled once', () => {
  const COUNT = 100;
  const repeat = (line, separator = '') => Array.from({ length: COUNT }, (_, i) => line(i)).join(separator);
  const types = `struct S { ${repeat((i) => `float m${i};`)} }; struct T { S s; float x; };`;
  const numbers = repeat((i) => `${i}.5`, ', ');
  const longestFor = (source) => 3 * source.length;

  test.each([
    ['a zeroed struct', 'S zeros;', (i) => `sum += zeros.m${i};`],
    ['a struct', `const S k = S(${numbers});`, () => 'sum += first(k);'],
    ['a struct in other constants', `const S k = S(${numbers});`, (i) => `sum += last(T(k, ${i}.0));`],
  ])('%s', (_, declaration, use) => {
    for (const [head, output] of [
      [HEAD_300, 'o'],
      [HEAD_100, 'gl_FragColor'],
    ]) {
      const source = `${head}${types} float first(S s) { return s.m0; } float last(T t) { return t.x; }
        void main() { ${declaration} float sum = u.x; ${repeat(use)} ${output} = vec4(sum); }`;
      expect(write(source, { optimize: 'none' }).length).toBeLessThan(longestFor(source));
    }
  });

  test('an array in other constants, which are declared after it', () => {
    const source = `${HEAD_300} struct T { float list[${COUNT}]; float x; }; float last(T t) { return t.x; }
      const float list[] = float[](${numbers}); void main() { ${repeat((i) => `o.x += last(T(list, ${i}.0));`)} }`;
    expect(write(source, { optimize: 'none' }).split('99.5')).toHaveLength(2);
  });
});
