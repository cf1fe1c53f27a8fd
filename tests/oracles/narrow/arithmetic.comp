#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_scalar_block_layout : require
// Each operator at each width. A result is widened before it is stored, so that stray upper bits would show.
layout(local_size_x = 64) in;
layout(binding = 0) buffer Out { int results[]; };
layout(binding = 1) readonly buffer In { uint words[]; };
layout(constant_id = 0) const int8_t BIAS = int8_t(-100);
const int8_t TWICE = BIAS + BIAS;

uint at;
void put(int value) { results[at++] = value; }

#define OPERATE(T, V, BITS) { \
  T a = T(x), b = T(y), count = T(y % BITS); \
  T divisor = b == T(0) || b == T(-1) ? T(3) : b; \
  put(int(a + b)); put(int(a - b)); put(int(a * b)); put(int(a / divisor)); \
  put(int((a & T(127)) % ((b & T(63)) + T(1)))); \
  put(int(-a)); put(int(~a)); put(int(a ^ b)); put(int(a << count)); put(int(a >> count)); \
  put(int(min(a, b))); put(int(max(a, b))); put(int(clamp(a, T(5), T(100)))); \
  put(int(a + b < a) + 2 * int(a * b >= b) + 4 * int(a == T(-3))); \
  put(int(float(a))); put(int(T(float(y & 63u) * 1.5))); \
  put(int(int8_t(a))); put(int(uint8_t(a))); put(int(int16_t(a))); put(int(uint16_t(a))); \
  V v = V(a, b, T(77)) * b + V(a); \
  put(int(v.x) + 3 * int(v.y) + 5 * int(v[y % 3u])); \
}

void main() {
  uint i = gl_GlobalInvocationID.x;
  uint x = i < 4u ? 0x8080u >> i : words[2u * i], y = words[2u * i + 1u];
  at = 100u * i;
  OPERATE(int8_t, i8vec3, 8u)
  OPERATE(uint8_t, u8vec3, 8u)
  OPERATE(int16_t, i16vec3, 16u)
  OPERATE(uint16_t, u16vec3, 16u)
  put(int(abs(int8_t(x)))); put(int(abs(int16_t(x)))); put(int(sign(int8_t(x)))); put(int(TWICE));
  put(pack32(unpack8(int(x)).wzyx)); put(int(pack32(unpack16(x).yx))); put(int(pack16(unpack8(x).zx)));
  put(int(unpack8(int16_t(x)).y)); put(int(unpack16(int(x)).y));
  switch (int(int8_t(x) >> 6)) {
    case -2: put(1); break;
    case 1: put(2); break;
    default: put(3);
  }
}
