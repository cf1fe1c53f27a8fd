#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_scalar_block_layout : require
layout(local_size_x = 4) in;
struct Tail { float wide; uint8_t narrow; };
layout(binding = 0, scalar) buffer Data {
  Tail one; uint8_t afterOne; Tail two[2]; int8_t afterTwo; mat3 m; f16mat3x2 h; f16vec3 v[2]; double d; int64_t l;
  uint16_t s; dmat2 dm;
};
double pick(double x) { return x * 0.5lf; }
float pick(float x) { return x; }
void main() {
  afterOne = uint8_t(afterOne << 1) + one.narrow;
  afterTwo = max(afterTwo, int8_t(-3)) / int8_t(2);
  s = pack16(u8vec2(afterOne, 7us));
  l = (l << 40) + 0x123456789l * afterTwo - int64_t(unpack32(uint64_t(l)).y);
  v[1] = normalize(v[0]) * 2.0hf + f16vec3(h * v[0], exp(v[0].x));
  d = pick(v[1].x) + sqrt(d) + mix(d, 1.0, 0.25) + packDouble2x32(uvec2(s, 1));
  dm = inverse(dm) * dmat2(m) + mat2(h);
  two[gl_LocalInvocationIndex & 1u] = one;
  switch (int(afterOne)) { case 1: m[afterOne] = vec3(v[0]); }
}
