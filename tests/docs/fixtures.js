// What the samples take for granted: the files that they name, and the variables that they do not declare.
import { readFileSync } from 'node:fs';
import * as sinter from 'sinter';

const example = (name) => readFileSync(new URL(`../../examples/${name}`, import.meta.url), 'utf8');

const wgsl = `override shadows = true;\n${example('lighting.wgsl')}`;
const vertexGlsl = example('webgl-to-webgpu/screen.vert');
const fragmentGlsl = example('raymarch.frag');
const bytes = sinter.compile(example('blur.wgsl'), { to: 'spirv' }).code;
const spirvOf = (glsl, stage) => sinter.compile(glsl, { from: 'glsl', stage, to: 'spirv', flipY: 'none' }).code;

export const FILES = {
  'a.vert': vertexGlsl,
  'a.frag': fragmentGlsl,
  'kernel.comp': '#version 450\nvoid main() {}',
  'blur.wgsl': example('blur.wgsl'),
  'lighting.wgsl': example('lighting.wgsl'),
  'matmul.wgsl': example('matmul.wgsl'),
  'noise.glsl': 'float noise(float x) { return fract(x * 7.1); } float noise(vec2 p) { return noise(p.x + p.y); }',
  'scene.wgsl': `struct Light { colour: vec3f, power: f32 }
    struct Scene { sun: vec3f, lights: array<Light> }
    @group(0) @binding(0) var<storage> scene: Scene;`,
  'shader.spv': bytes,
  'shader.wgsl': wgsl,
  'shaders/blur.wgsl': example('blur.wgsl'),
  'src/a.frag': fragmentGlsl,
  'toy.glsl': 'void mainImage(out vec4 colour, vec2 at) { colour = vec4(at / iResolution.xy, 0, 1); }',
};

/** `source` is in whichever language the sample reads. */
export const variablesFor = (sample) => ({
  ...sinter,
  source: /from: "glsl"|sinter\/glsl/.test(sample) ? fragmentGlsl : wgsl,
  wgsl,
  glsl: fragmentGlsl,
  vertexGlsl,
  fragmentGlsl,
  bytes,
  vertexBytes: spirvOf(vertexGlsl, 'vertex'),
  fragmentBytes: spirvOf(fragmentGlsl, 'fragment'),
  chunks: {},
});
