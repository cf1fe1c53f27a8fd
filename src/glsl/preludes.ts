// What hosts put before GLSL that is no whole shader.

const SAMPLERS = ['2D', '3D', 'Cube', '2DArray']
  .flatMap((shape) => ['', 'i', 'u'].map((prefix) => `${prefix}sampler${shape}`))
  .concat('sampler2DShadow', 'samplerCubeShadow', 'sampler2DArrayShadow');

/** The start of a GLSL ES 3.00 shader in which every type has a precision. */
export const ES_300 = `#version 300 es
${['float', 'int', ...SAMPLERS].map((type) => `precision highp ${type};`).join(' ')}
`;

/** All but the channels. */
export const SHADERTOY_INPUTS = `${ES_300}#ifndef HW_PERFORMANCE
#define HW_PERFORMANCE 1
#endif
uniform vec3 iResolution, iChannelResolution[4];
uniform float iTime, iTimeDelta, iFrameRate, iSampleRate, iChannelTime[4];
uniform int iFrame;
uniform vec4 iMouse, iDate;
`;

export const SHADERTOY_CHANNELS = ['iChannel0', 'iChannel1', 'iChannel2', 'iChannel3'];

export const SHADERTOY_MAIN = `void mainImage(out vec4, in vec2);
out vec4 shadertoy_color;
void main() { mainImage(shadertoy_color, gl_FragCoord.xy); }
`;
