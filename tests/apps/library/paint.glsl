#include "hash.glsl"

float count;

vec2 shape(vec2 t) {
  return mod(t - 0.7, 0.5);
}

// WGSL has a `select` of its own, and three.js a `luminance`.
vec3 select(vec3 a, vec3 b, bool second) {
  return second ? b : a;
}

float luminance(vec3 colour) {
  return colour.g;
}

void tint(inout vec3 colour, float shape, out float grey) {
  if (shape > 0.5) grey = luminance(colour);
  colour = select(colour, colour.bgr, shape > 0.4) * (1.0 - 0.2 * ++count);
}

float sphere(Ray ray, float radius) {
  return smoothstep(radius, radius + 0.1, length(cross(ray.origin, ray.direction)));
}

vec3 speckled(sampler2D map, vec2 uv) {
  return texture(map, shape(uv) * 2.0).rgb * 0.8 + 0.2 * hash(ivec2(uv * 8.0));
}
