// Each job as Sinter and as another compiler do it. A call throws for a shader that it refuses.
import { createRequire } from 'node:module';
import * as naga from 'naga-wasm';
import spglsl from 'spglsl';
import { check, compile } from '../../dist/index.js';

// Its module is a thenable that resolves to itself, so awaiting it would never end.
const [glslang] = await new Promise((resolve) =>
  createRequire(import.meta.url)('@webgpu/glslang')({ print() {}, printErr() {} }).then((module) => resolve([module])),
);

function checkWithSinter({ source }) {
  if (check(source).some(({ severity }) => severity === 'error')) throw new Error('refused');
}

function checkWithNaga({ source }) {
  const module = naga.parseWgsl(source);
  try {
    naga.validate(module).free();
  } finally {
    module.free();
  }
}

async function minifyWithSpglsl({ source, stage }) {
  const options = { mainSourceCode: source, language: stage, compileMode: 'Optimize', minify: true, mangle: true };
  if (!(await spglsl.spglslAngleCompile(options)).valid) throw new Error('refused');
}

const sinter =
  (options) =>
  ({ source, stage }) =>
    compile(source, { ...options, stage });

const nagaWasm = (from, to) => [
  'naga-wasm',
  ({ source, stage }) => naga.translate({ from, to, source, ...(stage && { parse: { stage } }) }),
];

/** Each row: the job, the kind of shader, Sinter's call, the peer's name and its call. */
export const JOBS = [
  ['Check WGSL', 'wgsl', checkWithSinter, 'naga-wasm', checkWithNaga],
  ['WGSL to SPIR-V, none', 'wgsl', sinter({ to: 'spirv', optimize: 'none' }), ...nagaWasm('wgsl', 'spirv')],
  ['WGSL to SPIR-V, speed', 'wgsl', sinter({ to: 'spirv' }), ...nagaWasm('wgsl', 'spirv')],
  ['Minify GLSL ES', 'es', sinter({ from: 'glsl', minify: true }), 'spglsl', minifyWithSpglsl],
  ['Vulkan GLSL to WGSL, speed', 'vulkan', sinter({ from: 'glsl', to: 'wgsl' }), ...nagaWasm('glsl', 'wgsl')],
  [
    'Vulkan GLSL to SPIR-V, speed',
    'vulkan',
    sinter({ from: 'glsl', to: 'spirv' }),
    'glslang',
    ({ source, stage }) => glslang.compileGLSL(source, stage, false),
  ],
  ['SPIR-V to WGSL, speed', 'spirv', sinter({ from: 'spirv', to: 'wgsl' }), ...nagaWasm('spirv', 'wgsl')],
];
