// OpenGL and WebGL differ from WebGPU and Vulkan in their depth range, their Y axis and their provoking vertex.
import { Stage } from '../assembly/shared/attributes';
import { Op } from '../assembly/shared/ops';
import { moveCoordinates } from './legalize/coordinates';
import { mayDependOnY } from './legalize/guesses';
import { Inexpressible } from './legalize/rewriter';
import type { CompileOptions } from './options';
import type { Job } from './pipeline/job';
import { levelOf, type Target } from './targets';
import { diagnosticOf, targetOf, type Unit } from './unit';

/** Whether exactly one of the source and the target is OpenGL's. */
export const crossesApis = (units: Unit[], options: CompileOptions): boolean =>
  isForOpenGl(units, options) !== (targetOf(options) === 'glsl');

/**
 * Desktop GLSL is OpenGL's unless something in it is Vulkan's. A shader that suits both is Vulkan's if it is of a later
 * ES, if it counts rows downwards, or if SPIR-V is asked for, as glslang has it.
 */
export function isForOpenGl(units: Unit[], options: CompileOptions): boolean {
  const apis = units.map(({ dialect }) => (dialect ? dialect.api : 'vulkan'));
  if (apis.includes('vulkan')) return false;
  const leansToVulkan = units.some(({ dialect }) => dialect?.es || dialect?.upperLeftOrigin);
  return apis.includes('opengl') || !(leansToVulkan || targetOf(options) === 'spirv');
}

/** The default of `remapDepth`. */
export const remapsDepth = (units: Unit[], options: CompileOptions): boolean =>
  options.remapDepth ?? crossesApis(units, options);

/** Warns where a result rests on a choice of API that the source does not make plain. */
export function noteUnclearApi(units: Unit[], options: CompileOptions): void {
  const crosses = crossesApis(units, options);
  // Desktop GLSL that is made into SPIR-V is mostly Vulkan's, so there the doubt is about taking it for OpenGL's.
  const isUnclear =
    targetOf(options) === 'spirv'
      ? crosses && !units.every(isWebGl)
      : units.every(({ dialect }) => dialect && !dialect.api);
  if (!isUnclear) return;
  for (const unit of units) {
    const { module, dialect, warnings } = unit;
    const help =
      dialect?.stage === Stage.Vertex
        ? options.remapDepth === undefined && `set remapDepth: ${crosses} to say so, or remapDepth: ${!crosses} if not`
        : !crosses && !options.flipY && mayDependOnY(module) && "set flipY: 'none' to say so, or another flipY if not";
    if (!help) continue;
    const message = `this shader is taken to be for ${isForOpenGl(units, options) ? 'OpenGL, not Vulkan' : 'Vulkan, not OpenGL'}`;
    const doubt = new Inexpressible(module.span(module.nodesOf(Op.EntryPoint)[0]), message, help);
    warnings.push({ ...diagnosticOf(doubt, 'warning', unit), code: 'unclear-api' });
  }
}

export const isWebGl = ({ dialect }: Unit): boolean => dialect?.es === true && dialect.version <= 300;

/** From GLSL to GLSL, a later version may need its coordinates moved. */
export function legalizeForWebGl(units: Unit[], options: CompileOptions): Unit[] {
  if (units.every(isWebGl)) {
    if ((options.flipY ?? 'none') === 'none') return units;
    throw new RangeError('flipY applies only between WebGL and another API');
  }
  const choices = { flipY: options.flipY, remapDepth: remapsDepth(units, options) };
  return units.map((unit) => ({ ...unit, module: moveCoordinates(unit.module, choices, 'glsl') }));
}

/** What the core is to do with the n-th unit. */
export function jobFor(units: Unit[], stage: number, target: Target, options: CompileOptions): Job {
  const [first] = units;
  const { from = 'wgsl', to = from, fastMath, unroll, dropUnusedBindings, workarounds } = options;
  return {
    // The options that place things apply to a source that is not in the target's form already.
    ...(from !== to && from !== 'wgsl' && options),
    target: target.capabilities(units[stage]),
    level: levelOf(options),
    isKnownByName: from === 'glsl',
    robust: options.robust ?? (!first.dialect || isWebGl(first)),
    flipY: options.flipY,
    remapDepth: remapsDepth(units, options),
    fastMath,
    unroll,
    dropUnusedBindings,
    workarounds,
  };
}
