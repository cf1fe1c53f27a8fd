// Fragment shaders whose colour depends on the device, or on the macros that a host puts before them.
import { readFileSync } from 'node:fs';

const fault = (name) => readFileSync(new URL(`../faults/${name}.frag`, import.meta.url), 'utf8');

export const shaderOf = (head, body) =>
  `${head}\nprecision mediump float;\nvoid main() {\nvec4 c = vec4(0, 0, 0, 1);\n${body}\ngl_FragColor = c;\n}\n`;

const DERIVATIVES = 'GL_OES_standard_derivatives';

/** `macros` are the open ones. `isCompiled` says that the output is optimised, and not the source's text. */
export const DEVICE_CASES = {
  'extension-fallback': { source: fault('extension-fallback'), macros: [DERIVATIVES], isCompiled: true },
  'extension-unknown': {
    source: fault('extension-unknown'),
    macros: ['GL_EXT_conservative_depth', 'GL_NV_shader_noperspective_interpolation', 'GL_OES_sample_variables'],
    isCompiled: true,
  },
  'two extensions in one condition': {
    source: shaderOf(
      `#extension ${DERIVATIVES} : enable`,
      `#if defined(${DERIVATIVES}) && !defined GL_EXT_frag_depth\nc.r = dFdx(gl_FragCoord.x);\n#elif defined(GL_EXT_frag_depth)\nc.g = .5;\n#endif`,
    ),
    macros: [DERIVATIVES, 'GL_EXT_frag_depth'],
    isCompiled: true,
  },
  'a macro that stands in for a builtin': {
    source: shaderOf(
      `#ifdef ${DERIVATIVES}\n#extension ${DERIVATIVES} : require\n#else\n#define fwidth(x) 0.25\n#endif`,
      'c.b = fwidth(gl_FragCoord.y) * 2.;',
    ),
    macros: [DERIVATIVES],
    isCompiled: true,
  },
  'high precision': {
    source:
      '#ifdef GL_FRAGMENT_PRECISION_HIGH\nprecision highp float;\n#define K .5\n#else\nprecision mediump float;\n#define K .25\n#endif\n' +
      'uniform float u;\nvoid main() { gl_FragColor = vec4(u + K); }',
    macros: ['GL_FRAGMENT_PRECISION_HIGH'],
    isCompiled: true,
  },
  'an arm that Sinter cannot read': {
    source: shaderOf(
      '#ifdef GL_EXT_shader_framebuffer_fetch\n#extension GL_EXT_shader_framebuffer_fetch : require\n#endif',
      '#ifdef GL_EXT_shader_framebuffer_fetch\nc = gl_LastFragData[0];\n#endif',
    ),
    macros: ['GL_EXT_shader_framebuffer_fetch'],
  },
  'an #error': {
    source:
      '#version 300 es\n#ifndef GL_OES_sample_variables\n#error no samples\n#endif\n' +
      'out mediump vec4 c;\nvoid main() { c = vec4(.5); }',
    macros: ['GL_OES_sample_variables'],
  },
  "the value of an extension's macro": {
    source: shaderOf('', `#if ${DERIVATIVES}\nc.r = .5;\n#endif`),
    macros: [DERIVATIVES],
  },
};

export const HOST_CASES = {
  'runtime-ifdef': { source: fault('runtime-ifdef'), macros: ['RED'], isCompiled: true },
  'nested conditionals': {
    source: shaderOf(
      '',
      '#ifdef A\nc.r = 1.;\n#ifndef B\nc.g = .5;\n#endif\n#elif defined(B) || defined(C)\nc.b = .25;\n#endif',
    ),
    macros: ['A', 'B', 'C'],
    isCompiled: true,
  },
  'a macro that the source derives': {
    source: shaderOf('#version 100\n#ifdef A\n#define OWN 2\n#endif', '#ifdef OWN\nc.r = 1.;\n#endif'),
    macros: ['A', 'OWN'],
    isCompiled: true,
  },
  'a default': { source: shaderOf('#ifndef N\n#define N 7\n#endif', 'c.r = float(N) / 8.;'), macros: ['N'] },
  'a comparison': { source: shaderOf('', '#if N > 1\nc.r = 1.;\n#endif'), macros: ['N'] },
  'a value in code': { source: shaderOf('', '#ifdef N\nc.r = float(N) / 8.;\n#endif'), macros: ['N'] },
  'a use before the test': { source: shaderOf('', 'c.r = float(N) / 8.;\n#ifdef N\nc.g = 1.;\n#endif'), macros: ['N'] },
  'a choice that the host must make': {
    source: shaderOf('', '#if N == 2\nc.r = 1.;\n#elif N == 3\nc.g = 1.;\n#else\n#error choose\n#endif'),
    macros: ['N'],
  },
  'a name that #undef frees': {
    source: '#undef tint\nuniform mediump vec4 tint;\nvoid main() { gl_FragColor = tint + .5; }',
    macros: ['tint'],
  },
  'too many settings': {
    source: shaderOf(
      '',
      [...'ABCDE'].map((name, i) => `#ifdef ${name}\nc.r += ${2 ** -i};\n#endif`.replace(' 1;', ' 1.;')).join('\n'),
    ),
    macros: [...'ABCDE'],
  },
};

export const LIMIT_CASES = {
  'a value': shaderOf('', 'c.r = float(gl_MaxTextureImageUnits);'),
  'a constant expression': shaderOf('const int HALF = gl_MaxVertexAttribs / 2;', 'c.r = float(HALF);'),
  'a loop bound': shaderOf('', 'for (int i = 0; i < gl_MaxVaryingVectors; i++) c.r += 1.;'),
  'an index past the least length': shaderOf('', 'float a[gl_MaxTextureImageUnits];\na[12] = .5;\nc.r = a[12];'),
  'a length':
    '#version 300 es\nprecision highp float;\nout vec4 c;\nvoid main() { float a[gl_MaxDrawBuffers]; c = vec4(a.length(), gl_MinProgramTexelOffset, gl_MaxVertexUniformVectors, 1); }',
};

export const subsetsOf = (items) => items.reduce((all, item) => all.flatMap((set) => [set, [...set, item]]), [[]]);

/** As an engine does it. */
export const withMacros = (code, macros) =>
  code.replace(/^(#version.*\n)?/, `$&${macros.map((name) => `#define ${name} 2\n`).join('')}`);
