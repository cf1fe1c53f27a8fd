// three.js's `ShaderMaterial` and `RawShaderMaterial`, as its WebGLProgram completes them.
import { ES_300 } from '../../glsl/preludes';
import { importPackage } from '../packages';
import { type Host, hasVersion } from './host';

const CAMERA = `uniform mat4 viewMatrix;
uniform vec3 cameraPosition;
uniform bool isOrthographic;
`;

/** What a vertex shader gets only with some meshes, after the macro that says so. */
const OPTIONAL_INPUTS = [
  ['USE_INSTANCING', 'in mat4 instanceMatrix;'],
  ['USE_INSTANCING_COLOR', 'in vec3 instanceColor;'],
  ['USE_INSTANCING_MORPH', 'uniform sampler2D morphTexture;'],
  ['USE_UV1', 'in vec2 uv1;'],
  ['USE_UV2', 'in vec2 uv2;'],
  ['USE_UV3', 'in vec2 uv3;'],
  ['USE_TANGENT', 'in vec4 tangent;'],
  ['USE_SKINNING', 'in vec4 skinIndex, skinWeight;'],
];

const VERTEX = `#define attribute in
#define varying out
#define texture2D texture
${CAMERA}uniform mat4 modelMatrix, modelViewMatrix, projectionMatrix;
uniform mat3 normalMatrix;
in vec3 position, normal;
in vec2 uv;
${OPTIONAL_INPUTS.map(([macro, declaration]) => `#ifdef ${macro}\n${declaration}\n#endif\n`).join('')}#ifdef USE_COLOR
in vec3 color;
#elif defined(USE_COLOR_ALPHA)
in vec4 color;
#endif
`;

/** The names of GLSL ES 1.00's lookups, which are macros for the new ones. */
const OLD_LOOKUPS = ['2D', 'Cube', '2DProj'].flatMap((shape) =>
  ['', 'LodEXT', 'GradEXT'].map(
    (form) => `#define texture${shape}${form} texture${shape === '2DProj' ? 'Proj' : ''}${form.replace('EXT', '')}\n`,
  ),
);

const FRAG_COLOR = 'layout(location = 0) out vec4 pc_fragColor;\n#define gl_FragColor pc_fragColor\n';

/** What the piece does not name is left out where it is long, to save time. */
function fragmentPrelude(code: string, chunks: Host['chunks'] = {}): string {
  const chunk = (...names: string[]) => {
    const name = names.find((name) => name in chunks);
    return name ? `#include <${name}>\n` : '';
  };
  // The releases that have `luminance` in a chunk do not declare it here.
  const declaresLuminance = !/\bfloat\s+luminance\b/.test(chunks.common ?? '');
  return `#define varying in
#define gl_FragDepthEXT gl_FragDepth
${OLD_LOOKUPS.join('')}${CAMERA}#ifdef TONE_MAPPING
${/toneMapping|saturate|RRTAndODTFit/i.test(code) ? chunk('tonemapping_pars_fragment') : ''}vec3 toneMapping(vec3 c) { return c; }
#endif
${chunk('colorspace_pars_fragment', 'encodings_pars_fragment')}vec4 linearToOutputTexel(vec4 c) { return c; }
${declaresLuminance ? 'float luminance(const in vec3 c) { return c.g; }\n' : ''}`;
}

const DECLARED = 'modelMatrix|modelViewMatrix|projectionMatrix|viewMatrix|normalMatrix|cameraPosition|isOrthographic';

/** The names that a `ShaderMaterial` may use without declaring them. */
export const THREE_NAME = new RegExp(`^(${DECLARED}|position|normal|uv|instanceMatrix|instanceColor)$`);

/** A piece that declares these itself is for a `RawShaderMaterial`. */
const RAW_DECLARATION = {
  vertex: new RegExp(`(?:^|;)[ \\t]*(?:uniform|attribute|in)\\s[^;(]*\\b(?:${DECLARED}|position)\\s*[,;]`, 'm'),
  fragment: /(?:^|;)[ \t]*uniform\s[^;(]*\b(?:viewMatrix|cameraPosition|isOrthographic)\s*[,;]/m,
};

const UNROLLED_LOOP = /#pragma unroll_loop_start[\s\S]*?#pragma unroll_loop_end/g;

/** The chunks are those of the three.js that the file would import. */
export async function threeFor(path: string): Promise<Host> {
  const chunks = (await importPackage<{ ShaderChunk?: Host['chunks'] }>('three', path))?.ShaderChunk;
  return {
    chunks,
    hasOtherChunks: true,
    preludes(code, stage) {
      if (hasVersion(code)) return [''];
      const isVertex = stage === 'vertex';
      const start = `${ES_300}#define HIGH_PRECISION\n#define UNROLLED_LOOP_INDEX 0\n`;
      const hasOwnOutput = /(?:^|;)[ \t]*(?:layout\s*\([^)]*\)\s*)?out\s[^;(]*;/m.test(code);
      const fragments = (hasOwnOutput ? ['', FRAG_COLOR] : [FRAG_COLOR]).map(
        (out) => out + fragmentPrelude(code, chunks),
      );
      const usual = (isVertex ? [VERTEX] : fragments).map((text) => start + text);
      const raw = /\b(attribute|varying|gl_FragColor)\b/.test(code) ? [''] : ['#version 300 es\n', ''];
      return RAW_DECLARATION[isVertex ? 'vertex' : 'fragment'].test(code) ? [...raw, ...usual] : [...usual, ...raw];
    },
    // In such a loop `[i]` becomes a constant, so it may pick a sampler.
    rewrite: (text) => text.replace(UNROLLED_LOOP, (loop) => loop.replace(/(?<=\[\s*)i(?=\s*\])/g, '0')),
    namesRead: (code) => (code.includes('unroll_loop_start') ? ['i'] : []),
  };
}
