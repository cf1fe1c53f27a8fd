// The kinds of generated program, and the routes that each takes: the options that it is compiled with, and
// `from: 'spirv'` where glslang goes first. Float arithmetic is exact in all of them, so fast maths must agree too.
import { generateProgram, OVERRIDES } from './generate.js';
import { generateCompute } from './glsl/compute.js';
import { generateFragment } from './glsl/fragment.js';

const LEVELS = {
  none: { optimize: 'none' },
  quick: { optimize: 'quick' },
  speed: { optimize: 'speed' },
  size: { optimize: 'size' },
  minified: { minify: true },
};

/** Every API here counts rows from the first in memory. */
const flipY = 'texture';

/** By the extension of their files. `isSpecialised` has Sinter set the constants, and not the pipeline. */
export const KINDS = {
  wgsl: {
    generate: generateProgram,
    routes: {
      ...LEVELS,
      specialised: { overrides: OVERRIDES, fastMath: true, optimize: 'speed', minify: true },
      'spirv-none': { to: 'spirv', optimize: 'none' },
      spirv: { to: 'spirv' },
    },
  },
  frag: {
    generate: generateFragment,
    routes: {
      ...LEVELS,
      stripped: { minify: 'whitespace' },
      'fast-math': { fastMath: true, workarounds: ['vectorize-vector-scalar'] },
      'wgsl-none': { to: 'wgsl', flipY, optimize: 'none' },
      wgsl: { to: 'wgsl', flipY },
      'spirv-none': { to: 'spirv', flipY, optimize: 'none' },
      spirv: { to: 'spirv', flipY },
      'glslang-spirv': { from: 'spirv' },
      'glslang-wgsl': { from: 'spirv', to: 'wgsl' },
      'glslang-glsl': { from: 'spirv', to: 'glsl', flipY },
    },
  },
  comp: {
    generate: generateCompute,
    routes: {
      'spirv-none': { to: 'spirv', optimize: 'none' },
      spirv: { to: 'spirv' },
      wgsl: { to: 'wgsl', minify: true },
      specialised: { to: 'wgsl', isSpecialised: true, fastMath: true },
      'glslang-spirv': { from: 'spirv' },
      'glslang-wgsl': { from: 'spirv', to: 'wgsl' },
      'glslang-specialised': { from: 'spirv', isSpecialised: true, optimize: 'size' },
    },
  },
};
