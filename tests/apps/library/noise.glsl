#include "hash.glsl"

const float WEIGHTS[3] = float[](0.5, 0.3, 0.2);
float count;

// The other library has its own `shape` and `count`.
vec2 shape(vec2 t) {
  return t * t * (3.0 - 2.0 * t);
}

float noise(vec2 p) {
  ivec2 cell = ivec2(floor(p));
  vec2 t = shape(fract(p));
  return mix(mix(hash(cell), hash(cell + ivec2(1, 0)), t.x), mix(hash(cell + ivec2(0, 1)), hash(cell + 1), t.x), t.y);
}

float noise(vec2 p, int octaves) {
  float sum;
  for (int i = 0; i < octaves; i++, p *= 2.0, count++) sum += WEIGHTS[i % 3] * noise(p);
  return sum * count / 3.0;
}

Ray camera(vec2 uv) {
  return Ray(vec3(0.0, 0.0, -2.0), normalize(vec3(uv - 0.5, 1.0)));
}
