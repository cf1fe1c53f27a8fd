// The entry `sinter/playcanvas`.
import { compilersFor, type SinterOptions } from './compilers';

export type { SinterOptions };

/**
 * Makes a PlayCanvas graphics device compile GLSL with Sinter, so that it needs no `glslangUrl` or `twgslUrl`. Returns the
 * device, and leaves one that has fallen back to WebGL as it is.
 *
 *     const device = withSinter(await createGraphicsDevice(canvas, { deviceTypes: ['webgpu'] }));
 */
export function withSinter<Device extends { readonly isWebGPU: boolean }>(
  device: Device,
  options?: SinterOptions,
): Device {
  // A promise of a device would otherwise pass for WebGL, and fail only at the first shader.
  if (typeof device?.isWebGPU !== 'boolean')
    throw new TypeError('withSinter takes a graphics device, such as the awaited result of createGraphicsDevice');
  return device.isWebGPU ? Object.assign(device, compilersFor(options)) : device;
}
