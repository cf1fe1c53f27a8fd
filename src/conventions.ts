// OpenGL and WebGL differ from WebGPU and Vulkan in their depth range, their Y axis and their provoking vertex.
import { Stage } from '../assembly/shared/attributes';
import { Op } from '../assembly/shared/ops';
import { moveCoordinates } from './legalize/coordinates';
import { Inexpressible } from './legalize/rewriter';
import type { CompileOptions } from './options';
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

/** The default of `remapDepth`, with a warning if it rests on nothing in the source. */
export function remapsDepth(units: Unit[], options: CompileOptions): boolean {
  if (options.remapDepth !== undefined) return options.remapDepth;
  const [first] = units;
  const isUnclear = units.every(({ dialect }) => dialect && !dialect.api) && targetOf(options) !== 'spirv';
  const remaps = crossesApis(units, options);
  if (isUnclear && first.dialect?.stage === Stage.Vertex) {
    const [taken, other] = isForOpenGl(units, options) ? ['OpenGL', 'Vulkan'] : ['Vulkan', 'OpenGL'];
    const { module } = first;
    const doubt = new Inexpressible(
      module.span(module.nodesOf(Op.EntryPoint)[0]),
      `nothing says whether this shader is for OpenGL or for Vulkan, so its depth is taken to be ${taken}'s`,
      `set remapDepth: ${remaps} to say so, or remapDepth: ${!remaps} if it is ${other}'s`,
    );
    first.warnings.push({ ...diagnosticOf(doubt, 'warning', first), code: 'unclear-api' });
  }
  return remaps;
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
