#version 300 es
// Every kind of uniform that WGSL lays out differently, and the builtins that it lacks.
precision highp float;
precision highp sampler2DArray;
struct Light { bool on; vec3 colour; float cone[2]; mat2 turn; };
uniform Light lights[2];
uniform bvec2 flags;
uniform vec2 taps[3];
uniform mat3 basis;
uniform int pick;
uniform sampler2D maps[3];
uniform sampler2DArray layers;
layout(std140) uniform Extras { float weights[3]; layout(row_major) mat2x3 skew; bool dim; mat2 spin[2]; } extras;
in vec2 uv;
in mat2 frame;
out vec4 colour;

vec3 shade(Light light) { return (light.on ? 1.0 : 0.5) * light.colour * light.cone[1] + vec3(light.turn * uv, 0.0); }
vec4 tap(sampler2D map, vec2 at) { return texture(map, at); }

void main() {
  vec3 sum = shade(lights[0]) + shade(lights[pick & 1]) + vec3(flags, extras.dim);
  for (int i = 0; i < 3; i++) sum += extras.weights[i] * vec3(taps[(i + pick) % 3], 1.0);
  sum += extras.skew * uv + extras.skew[pick & 1] + vec3(extras.spin[1] * frame[1], extras.skew[1][pick % 3]);
  sum += inverse(basis + mat3(2.0)) * vec3(mod(uv - 0.7, 0.3), isnan(uv.x)) + outerProduct(sum, uv)[1] * 0.01;
  colour = vec4(sum, dFdy(uv.y) * gl_FragCoord.y) + tap(maps[0], uv) + tap(maps[2], uv.yx) * texture(layers, vec3(uv, 0.6));
}
