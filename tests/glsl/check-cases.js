// Shaders and their verdicts. Each is a fragment shader, unless a comment in it names another stage.

export const es100 = (globals, body = '') => `precision mediump float;\n${globals}\nvoid main() { ${body} }`;
export const es300 = (globals, body = '') => `#version 300 es\n${es100(globals, body)}`;
export const vulkan = (globals, body = '') => `#version 450\n${globals}\nvoid main() { ${body} }`;
export const stageOf = (source) => /\/\* (vertex|compute) \*\//.exec(source)?.[1] ?? 'fragment';

export const VALID = [
  es100(
    'varying vec2 uv; uniform sampler2D maps[2];',
    'for (int i = 0; i < 2; ++i) gl_FragColor += texture2D(maps[i], uv);',
  ),
  es100(
    '/* vertex */ attribute float at; uniform vec4 bones[8]; invariant gl_Position;',
    'gl_Position = bones[int(at)];',
  ),
  es100(
    'uniform float gain; float twice = 2.0 * gain; float sin(int a) { return 1.0; }',
    'gl_FragData[0].x = sin(1) + sin(twice);',
  ),
  es100(
    'struct Layer { sampler2D map; vec2 at; }; uniform Layer layer; vec4 of(Layer l) { return texture2DProj(l.map, vec3(l.at, 2)); }',
    'gl_FragColor = of(layer);',
  ),
  es100(
    'float later(float); float uint = 1.0; float later(float a) { { float a = 2.0; } return a; }',
    'gl_FragColor = vec4(later(uint), gl_DepthRange.far, gl_PointCoord);',
  ),
  `#extension GL_OES_standard_derivatives : enable\n${es100('', 'gl_FragColor = fwidth(gl_FragCoord);')}`,
  es300(
    'out vec4 o; uniform mat4 m; uniform mat2x3 n;',
    'o = vec4(mat3(m) * n * vec2(1) + (-n / 2.0 + 1.0)[1], inverse(m) == m);',
  ),
  es300(
    'out vec4 o; flat in ivec2 i; const float w[] = float[](1., 2.); float[2] f() { return w; }',
    'vec4 v; v.zx[i.x] = f()[i.y] + float(w.length() << i.x); o = v;',
  ),
  es300(
    'layout(location = 1) out vec4 o[2]; struct L { float f[2]; mat2 m; }; layout(std140, row_major) uniform B { L l[2]; bool b; } u;',
    'L l = u.l[1]; o[1] = vec4(l.m); if (u.b) discard;',
  ),
  es300(
    'out vec4 o; uniform highp sampler2DArrayShadow s; uniform lowp isampler3D t;',
    'o = vec4(texture(s, o), textureSize(s, 0)) + vec4(texelFetchOffset(t, ivec3(0), 0, ivec3(1)));',
  ),
  es300(
    'out vec4 o; uniform int n; void swap(inout float a, out float b) { b = a; a = 0.; }',
    'int i = n; do { if (i == 3) continue; vec4 v = o; swap(v[i], o.w); } while (--i > 0); while (bool go = i < 2) i++;',
  ),
  es300(
    'out vec4 o; uniform uint n;',
    'switch (n) { case 0u: float a = 1.; default: a += 2.; o.x = a; break; case 2u: o.y = modf(o.x, o.z); }',
  ),
  es300(
    'out vec4 o; const float infinity = 1.0 / 0.0; struct { float a; } s;',
    'o = vec4(infinity, isnan(s.a), reflect(o.x, 1.), normalize(o.y));',
  ),
  es300(
    '/* vertex */ layout(location = 2) in mat2 m; struct V { vec2 a; }; centroid out V v; uniform sampler2D t;',
    'v.a = m[gl_VertexID]; gl_Position = texture(t, v.a);',
  ),
  vulkan(
    'layout(location = 0) out vec4 o; layout(binding = 0) uniform texture2D t; layout(binding = 1) uniform samplerShadow s; layout(push_constant) uniform P { int n; };',
    'o = vec4(texture(sampler2DShadow(t, s), o.xyz), n > 0 ? n : 0.5, o.x.xx * 2);',
  ),
  vulkan(
    'layout(location = 0) in V { vec2 uv; flat int i; } v; layout(location = 0) out vec4 o; layout(set = 1, binding = 0) uniform sampler2D t;',
    'mat2 m = { { 1, 0 }, vec2(v.i) }; o = textureGather(t, m * v.uv, 2);',
  ),
  vulkan(
    '/* compute */ layout(local_size_x_id = 1) in; layout(constant_id = 2) const int N = 4; const int M = N > 2 ? N : 2; shared uint s; layout(binding = 0) buffer B { uvec2 head; uint data[]; }; layout(binding = 1, rgba8) uniform writeonly image2D image;',
    'atomicAdd(head.y, gl_WorkGroupSize.x); memoryBarrierBuffer(); barrier(); data[data.length() - M] = atomicCompSwap(s, 0, 1); imageStore(image, imageSize(image) - 1, vec4(1));',
  ),
];

/** By the code of the one diagnostic that each gets. */
export const INVALID = {
  unsupported: [vulkan('uniform sampler2DRect r;'), vulkan('', 'gl_Layer;')],
  'invalid-character': [es300('', 'float $a;'), es300('', '"text";')],
  'unterminated-comment': [`${es300('')} /*`],
  'invalid-version': [`\n${es300('')}`, '#version 300\nvoid main() {}', es100('#version 100')],
  'invalid-directive': [
    '#if 1',
    '#endif',
    '#if X\n#endif',
    '#if 1 / 0\n#endif',
    '#if 1\n#else\n#else\n#endif',
    '#iff',
    '#ifdef A B\n#endif',
  ].map((text) => es100(text)),
  'invalid-macro': [
    '#define A 1\n#define A 2',
    '#define GL_A',
    '#undef __LINE__',
    '#define F(a, a)',
    '#define F(a)\nF(1, 2)',
  ].map((text) => es100(text)),
  'invalid-include': [es300('#include "noise.glsl"')],
  'error-directive': [es300('#error no lights')],
  'unknown-extension': [`#extension GL_EXT_none : require\n${es100('')}`],
  'missing-extension': [es100('', 'dFdx(1.0);'), es100('', 'gl_FragDepthEXT = 1.0;')],
  syntax: [
    es300('', 'float a = ;'),
    es300('', 'if true {}'),
    es300('int a;;'),
    es300('#define J(a) a##a', 'float J(b);'),
    es300('').slice(0, -1),
  ],
  'reserved-word': [es300('float sample;'), es100('float gl_a;'), es300('float a__b;'), es100('', 'switch (1) {}')],
  'invalid-literal': [es300('', '08;'), es300('', '4294967296u;'), es300('', '1e;')],
  'wrong-version': [
    es100('', '1 % 2;'),
    es100('', '1.0f;'),
    es100('', 'float a[2], b[2]; a = b;'),
    es300('float a[2][2];'),
    es100('in vec2 a;'),
  ],
  'wrong-stage': [es100('attribute vec2 a;'), es100('/* vertex */', 'discard;'), es300('', 'gl_Position;')],
  'unknown-name': [
    es300('', 'a;'),
    es300('', 'gl_FragColor;'),
    es100('', 'round(1.0);'),
    es300('', 'if (true) int a; else a;'),
    es300('Light l;'),
  ],
  'unknown-member': [
    es300('', 'vec2(1).z;'),
    es300('', 'vec2(1).xg;'),
    es300('struct S { int a; } s;', 's.b;'),
    es300('', '(1.0).x;'),
  ],
  'wrong-kind': [es300('', 'float sin; sin(1.0);'), es300('', 'main;')],
  redeclared: [
    es300('int a; int a;'),
    es100('void f(int a) { int a; }'),
    es300('void f() {} void f() {}'),
    es300('int abs(bool a);'),
    es300('void f(int a); void f(out int a) {}'),
  ],
  'invalid-type': [es300('int a[0];'), es300('void a;'), es300('int a[];'), es300('precision highp vec2;')],
  'invalid-qualifier': [
    es300('highp bool a;'),
    es300('highp const int a = 1;'),
    es300('', 'uniform int a;'),
    es300('layout(location = 0) in vec2 a;'),
    es300('layout(binding = 0) uniform B { int a; };'),
    vulkan('uniform B { int a; layout(offset = 0) int b; };'),
  ],
  'missing-precision': [
    'void main() { float a; }',
    es300('uniform sampler3D t;'),
    '#version 300 es\nvoid f() { precision lowp float; } void main() { vec2 a; }',
  ],
  'invalid-declaration': [
    es300('const int a;'),
    es300('uniform int a = 1;'),
    es300('sampler2D t;'),
    es300('', 'void f();'),
  ],
  'invalid-interface': [
    es300('in int a;'),
    es300('out mat2 a;'),
    es100('varying bool a;'),
    es300('out vec4 a; layout(location = 1) out vec4 b;'),
    es100('', 'gl_FragColor = gl_FragData[0];'),
  ],
  'type-mismatch': [
    es300('', 'float a = 1;'),
    es300('', 'vec2(1) + vec3(1);'),
    es300('', 'if (1) {}'),
    es300('', 'return 1;'),
    es300('', 'true ? 1 : 1.0;'),
    vulkan('', 'int a = 1.0;'),
  ],
  'no-overload': [
    es300('', 'sin(1);'),
    es300('uniform samplerCube t;', 'textureProj(t, vec4(1));'),
    vulkan('void f(int a, float b) {} void f(float a, int b) {}', 'f(1, 1);'),
  ],
  'argument-count': [es300('', 'vec3(1, 2);'), es300('', 'vec2(1, 2, 3);'), es300('', 'int[2](1);')],
  'invalid-index': [es300('', 'vec2(1)[2];'), es300('', 'float a; a[0];'), es100('', 'gl_FragData[1];')],
  'not-constant': [
    es300('uniform int n; int a[n];'),
    es300('uniform int n; int a = n;'),
    es300('uniform int n; out vec4 o;', 'o[n];'),
    es100('uniform int n; uniform vec2 a[2];', 'a[n];'),
    es300('uniform sampler2D t[2];', 'int i; t[i];'),
  ],
  'not-assignable': [
    es300('uniform int a;', 'a++;'),
    es300('', 'vec2 a; a.xx = a;'),
    es300('', 'int a; (a = 1) = 2;'),
    es300('', 'vec2 a; float(a) = 1.;'),
    es100('', 'for (int i = 0; i < 2; i++) i = 1;'),
  ],
  'misplaced-jump': [es300('', 'break;'), es300('', 'switch (1) { default: continue; }')],
  'missing-return': [es300('int f() {}')],
  'invalid-switch': [
    es300('', 'switch (1) { case 1: case 1: break; }'),
    es300('', 'switch (1.0) {}'),
    es300('', 'switch (1) { default: }'),
    es300('', 'switch (1) { case 0: { case 1: break; } }'),
  ],
  'invalid-loop': [
    es100('', 'while (false) {}'),
    es100('uniform int n;', 'for (int i = 0; i < n; i++) {}'),
    es100('', 'for (int i = 0; i < 2; i = i + 1) {}'),
  ],
  'missing-function': ['void other() {}', es300('void f();', 'f();')],
  cycle: [es300('void f(); void g() { f(); } void f() { g(); }')],
};
