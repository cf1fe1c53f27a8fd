// The inputs of a Shadertoy image shader, and the `main` that calls it.
import { ES_300, type Host } from './host';

const INPUTS = `uniform vec3 iResolution, iChannelResolution[4];
uniform float iTime, iTimeDelta, iFrameRate, iSampleRate, iChannelTime[4];
uniform int iFrame;
uniform vec4 iMouse, iDate;
`;

const MAIN = `void mainImage(out vec4, in vec2);
out vec4 shadertoy_color;
void main() { mainImage(shadertoy_color, gl_FragCoord.xy); }
`;

export const SHADERTOY_NAME = /^i(Resolution|Time|TimeDelta|Frame|FrameRate|Mouse|Date|SampleRate|Channel\w+)$/;

export const SHADERTOY: Host = {
  stage: 'fragment',
  namesRead: () => ['mainVR', 'mainSound', 'mainCubemap'],
  /** A channel is a plain texture, a cube or a volume, and only the site knows which. */
  preludes(code) {
    let preludes = [ES_300 + INPUTS];
    for (const channel of ['iChannel0', 'iChannel1', 'iChannel2', 'iChannel3']) {
      const shapes = code.includes(channel) ? ['2D', 'Cube', '3D'] : ['2D'];
      preludes = shapes.flatMap((shape) => preludes.map((text) => `${text}uniform sampler${shape} ${channel};\n`));
    }
    // The tab "Common" has no `mainImage`.
    return preludes.map((text) => (/\bmainImage\b/.test(code) ? text + MAIN : text));
  },
};
