// What GLSL says outside the IR, and that would make a result rest on a guess at what only the host knows. The core checks
// the rest. Describing a shader needs none of this.

import type { Core } from '../core/binding';
import { isForOpenGl, isWebGl, noteUnclearApi } from './conventions';
import type { CompileOptions } from './options';
import { refuseUnit, targetOf, type Unit } from './unit';

export function vetGlsl(core: Core, units: Unit[], options: CompileOptions): void {
  const to = targetOf(options);
  if (to === 'ir' || options.from !== 'glsl') return;
  for (const unit of units) if (unit.dialect?.fixedConstant) refuseUnit(unit, unit.dialect.fixedConstant);
  if (isForOpenGl(units, options)) refuseUpperLeftOrigin(units[units.length - 1], options);
  noteUnclearApi(core, units, options);
  if (to === 'glsl' && units.every(isWebGl) && (options.flipY ?? 'none') !== 'none')
    throw new RangeError('flipY applies only between WebGL and another API');
}

/** Such a position is right as it is for an upright picture in WebGPU or Vulkan, and nothing here turns it over. */
function refuseUpperLeftOrigin(unit: Unit, options: CompileOptions): void {
  const span = unit.dialect?.upperLeftOrigin;
  if (!span || (options.flipY === 'none' && targetOf(options) !== 'glsl')) return;
  const help = "to draw upright with WebGPU or Vulkan, set flipY: 'none'";
  refuseUnit(unit, { span, message: "OpenGL's origin_upper_left cannot be kept", help });
}
