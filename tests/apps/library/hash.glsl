#ifndef HASH_GLSL
#define HASH_GLSL

struct Ray {
  vec3 origin, direction;
};

float hash(uint n) {
  n = (n ^ (n >> 15)) * 0x2c1b3c6du;
  return float((n ^ (n >> 12)) & 255u) / 255.0;
}

float hash(ivec2 cell) {
  return hash(uint(cell.x + 57 * cell.y + 1000));
}

#endif
