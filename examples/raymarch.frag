#version 300 es
// A ball that bounces on a chequered floor, found by marching along each ray.
precision highp float;

#define STEPS 64
#define SHADOWS 1

uniform vec2 resolution;
uniform float time;
out vec4 colour;

const vec3 SUN = normalize(vec3(0.6, 0.8, 0.4));

float scene(vec3 point) {
  vec3 centre = vec3(0.0, 1.0 + abs(sin(time)), 0.0);
  return min(point.y, distance(point, centre) - 1.0);
}

float march(vec3 origin, vec3 direction) {
  float travelled = 0.02;
  for (int i = 0; i < STEPS && travelled < 30.0; i++) {
    float gap = scene(origin + direction * travelled);
    if (gap < 0.001) break;
    travelled += gap;
  }
  return travelled;
}

vec3 normalAt(vec3 point) {
  vec2 nudge = vec2(0.001, 0.0);
  vec3 ahead = vec3(scene(point + nudge.xyy), scene(point + nudge.yxy), scene(point + nudge.yyx));
  return normalize(ahead - scene(point));
}

void main() {
  vec2 uv = (2.0 * gl_FragCoord.xy - resolution) / resolution.y;
  vec3 eye = vec3(0.0, 1.5, 5.0);
  vec3 ray = normalize(vec3(uv, -1.8));
  float depth = march(eye, ray);
  vec3 point = eye + ray * depth;
  float light = max(dot(normalAt(point), SUN), 0.0);
#if SHADOWS
  light *= step(30.0, march(point, SUN));
#endif
  float cheque = mod(floor(point.x) + floor(point.z), 2.0);
  vec3 paint = point.y < 0.01 ? vec3(0.4 + 0.4 * cheque) : vec3(0.9, 0.3, 0.1);
  colour = vec4(mix(paint * (0.2 + light), vec3(0.6, 0.75, 0.9), min(depth / 30.0, 1.0)), 1.0);
}
