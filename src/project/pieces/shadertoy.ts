// A Shadertoy image shader, as a piece.
import { SHADERTOY_CHANNELS, SHADERTOY_INPUTS, SHADERTOY_MAIN } from '../../glsl/preludes';
import type { Host } from './host';

export const SHADERTOY_NAME = /^i(Resolution|Time|TimeDelta|Frame|FrameRate|Mouse|Date|SampleRate|Channel\w+)$/;

export const SHADERTOY: Host = {
  stage: 'fragment',
  namesRead: () => ['mainVR', 'mainSound', 'mainCubemap'],
  flipY: 'canvas',
  /** A channel is a plain texture, a cube or a volume, and only the site knows which. */
  preludes(code) {
    let preludes = [SHADERTOY_INPUTS];
    for (const channel of SHADERTOY_CHANNELS) {
      const shapes = code.includes(channel) ? ['2D', 'Cube', '3D'] : ['2D'];
      preludes = shapes.flatMap((shape) => preludes.map((text) => `${text}uniform sampler${shape} ${channel};\n`));
    }
    // The tab "Common" has no `mainImage`.
    return preludes.map((text) => (/\bmainImage\b/.test(code) ? text + SHADERTOY_MAIN : text));
  },
};
