// OpenGL and WebGL differ from WebGPU and Vulkan in their depth range, their Y axis and their provoking vertex.
import { Builtin, Stage } from '../../assembly/shared/attributes';
import { Op } from '../../assembly/shared/ops';
import { Space } from '../../assembly/shared/types';
import type { Core } from '../core/binding';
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

/** Warns where a result rests on a choice of API that the source does not make plain. */
export function noteUnclearApi(core: Core, units: Unit[], options: CompileOptions): void {
  const crosses = crossesApis(units, options);
  // Desktop GLSL that is made into SPIR-V is mostly Vulkan's, so there the doubt is about taking it for OpenGL's.
  const isUnclear =
    targetOf(options) === 'spirv'
      ? crosses && !units.every(isWebGl)
      : units.every(({ dialect }) => dialect && !dialect.api);
  if (!isUnclear) return;
  for (const [i, unit] of units.entries()) {
    const { dialect, warnings } = unit;
    const help =
      dialect?.stage === Stage.Vertex
        ? options.remapDepth === undefined && `set remapDepth: ${crosses} to say so, or remapDepth: ${!crosses} if not`
        : !crosses && !options.flipY && mayDependOnY(core) && "set flipY: 'none' to say so, or another flipY if not";
    if (!help) continue;
    const message = `this shader is taken to be for ${isForOpenGl(units, options) ? 'OpenGL, not Vulkan' : 'Vulkan, not OpenGL'}`;
    const doubt = { span: core.declared(Op.EntryPoint)[i]?.span ?? 0, message, help };
    warnings.push({ ...diagnosticOf(doubt, 'warning', unit), code: 'unclear-api' });
  }
}

export const isWebGl = ({ dialect }: Unit): boolean => dialect?.es === true && dialect.version <= 300;

function mayDependOnY(core: Core): boolean {
  const readsPosition = core
    .declared(Op.Global)
    .some(({ builtin, space }) => builtin === Builtin.Position && space === Space.Input);
  return readsPosition || [Op.Dpdy, Op.DpdyCoarse, Op.DpdyFine].some((op) => core.holdsOp(op));
}
