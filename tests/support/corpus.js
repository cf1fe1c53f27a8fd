// The shaders that the oracles run over: the project's own, and those of the folder that SINTER_CORPUS names.
// Each list holds `[path, source]`. docs/testing.md gives the layout of that folder.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { check, reflect, ShaderError } from '../../src/entries';
import { shadersIn } from './shaders.js';
import { glslang, spirvAs, spirvError } from './vulkan/index.js';

const FOLDER = process.env.SINTER_CORPUS;
if (FOLDER && !['real', 'conformance'].some((part) => existsSync(join(FOLDER, part))))
  throw new Error(`SINTER_CORPUS is ${FOLDER}, which has no 'real' or 'conformance' folder: see docs/testing.md`);

export const GLSL = /\.(vert|frag|comp)$/;

const isAdded = (path) => Boolean(FOLDER) && existsSync(join(FOLDER, path));
const under = (folder, shaders) => shaders.map(([name, source]) => [`${folder}/${name}`, source]);

/** The shaders in one folder of the corpus, if it has that folder. */
export const added = (path, pattern) => (isAdded(path) ? under(path, shadersIn(join(FOLDER, path), pattern)) : []);

export const isOwn = (path) => !/^(real|conformance)\//.test(path);

/** All of the project's own shaders, and every n-th of the others. SINTER_ALL takes them all. */
export const sampleOf = (shaders, n) =>
  shaders.filter(([path], i) => process.env.SINTER_ALL || i % n === 0 || isOwn(path));

const FILES = ['examples', 'tests'].flatMap((folder) =>
  under(folder, shadersIn(folder, /\.(wgsl|vert|frag|comp|spvasm)$/)),
);
/** These need features that a device may lack, and so have oracles of their own. */
const OPTIONAL = /^tests\/(glsl\/vulkan|oracles\/(narrow|widths))\//;
const own = (pattern) => FILES.filter(([path]) => pattern.test(path) && !OPTIONAL.test(path));
const isForWebGl = ([, source]) => !/^\s*#version (?!100|300 es)/m.test(source);
const isForVulkan = ([, source]) => /^\s*#version (3[12]0 es|4\d0)/m.test(source);

/** Some are invalid on purpose. The oracles of verdicts hold Sinter's on each to a reference's. */
export const OWN = {
  wgsl: own(/\.wgsl$/),
  webGl: own(GLSL).filter(isForWebGl),
  vulkan: own(GLSL).filter(isForVulkan),
};

export const languageOf = (path) => (GLSL.test(path) ? 'glsl' : path.endsWith('.wgsl') ? 'wgsl' : 'spirv');

export const errorIn = ([fileName, source]) =>
  check(source, { from: languageOf(fileName), fileName }).find(({ severity }) => severity === 'error');

const valid = (shaders) => shaders.filter((shader) => !errorIn(shader));

/** Whole shaders, as an application hands them to WebGPU. */
export const wgslShaders = () => [...valid(OWN.wgsl), ...added('real/wgsl')];

/** Whole shaders, as an application hands them to WebGL. */
export const webGlShaders = () => [...valid(OWN.webGl), ...added('real/glsl', GLSL)];

/** Those of the corpus try the corners of the language, and Sinter lacks what some of them need. */
export const vulkanShaders = () => [...valid(OWN.vulkan), ...added('conformance/vulkan-glsl/valid', GLSL)];

export const wgslConformance = () => ['valid', 'valid-optional'].flatMap((part) => added(`conformance/wgsl/${part}`));

/** glslang's module for Vulkan 1.1, or for 1.2 if the shader needs that. */
export function moduleOf([path, source]) {
  try {
    return glslang(source, path.slice(-4));
  } catch {
    return glslang(source, path.slice(-4), 'vulkan1.2');
  }
}

/** For the first Vulkan that takes it. */
const assembled = (text) =>
  ['vulkan1.1', 'vulkan1.2'].map((to) => spirvAs(text, to)).find((words) => !spirvError(words));

/** Modules that other tools wrote, as words. */
export const spirvModules = () => [
  ...valid(valid(OWN.vulkan).map((shader) => [`${shader[0]}.spv`, moduleOf(shader)])),
  ...valid(own(/\.spvasm$/).map(([path, text]) => [path, assembled(text)])),
  ...added('real/spirv', /\.spv$/),
];

/** Shaders that state their right result in a comment. */
export const statedShaders = (pattern = /\.wgsl$/) =>
  own(pattern).filter(([path]) => /^tests\/(traps|oracles\/shaders)\//.test(path));

/** The result, or the `refusal` of a shader that needs what Sinter or the target lacks. */
export function attempt(translate) {
  try {
    return translate();
  } catch (error) {
    const refusal = error instanceof ShaderError && error.diagnostics.find(({ severity }) => severity === 'error');
    if (['inexpressible', 'unsupported'].includes(refusal?.code)) return { refusal };
    throw error;
  }
}

/** A cost depends on the overrides, so to be analysed a WGSL shader needs a default for each. */
export const isComplete = ([, source]) => !reflect(source).overrides.some(({ required }) => required);

/** For some of these a refusal is the right result, and their own tests say which. */
export const isFault = (path) => path.startsWith('tests/faults/');

/** Options that answer all that only a host knows, for a translation that is made but not drawn. */
export const SETTLED = { flipY: 'none', provokingVertex: 'either', singleLevel: true };
