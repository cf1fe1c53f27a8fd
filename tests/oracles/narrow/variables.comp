#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_scalar_block_layout : require
// Narrow integers in workgroup memory, constants, structs and parameters.
layout(local_size_x = 64) in;
layout(binding = 0) buffer Out { int results[]; };
layout(binding = 1) readonly buffer In { uint words[]; };

struct Sample { int8_t level; u16vec2 range; float weight; };
const int8_t LEVELS[4] = int8_t[](int8_t(-127), int8_t(-10), int8_t(1), int8_t(113));
shared Sample samples[64];
uint8_t calls = uint8_t(250);

int16_t accumulate(inout int8_t sum, Sample one) {
  calls++;
  sum += one.level;
  return int16_t(one.range.x - one.range.y);
}

void main() {
  uint i = gl_GlobalInvocationID.x, own = gl_LocalInvocationID.x;
  samples[own] = Sample(LEVELS[words[i] & 3u], unpack16(words[i]), 0.5);
  barrier();
  int8_t sum = int8_t(0);
  int spread = 0;
  for (uint8_t k = uint8_t(248); k != uint8_t(own & 7u); k++) spread += int(accumulate(sum, samples[k & uint8_t(63)]));
  results[3u * i] = int(sum);
  results[3u * i + 1u] = spread;
  results[3u * i + 2u] = int(calls);
}
