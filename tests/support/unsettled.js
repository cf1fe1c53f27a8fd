// Fragment shaders whose translation to WGSL depends on what only the host knows.
const HEAD = '#version 300 es\nprecision highp float;\nout vec4 colour;\n';

export const READS_Y = `${HEAD}void main() { colour = gl_FragCoord; }`;
export const READS_FLAT = `${HEAD}flat in vec4 v;\nvoid main() { colour = v; }`;
export const PICKS_SHADOW_LEVEL = `${HEAD}uniform highp sampler2DShadow sun;
in vec4 at;
void main() { colour = vec4(textureLod(sun, at.xyz, at.w)); }`;

/** A vertex shader that suits both OpenGL and Vulkan, whose ranges of depth differ. */
export const FOR_EITHER_API = '#version 450\nlayout(location = 0) in vec4 at;\nvoid main() { gl_Position = at; }';
