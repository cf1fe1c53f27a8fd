#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_scalar_block_layout : require
// Quantised blocks of 18 bytes, whose scale is an f16.
layout(local_size_x = 64) in;
struct Block { float16_t scale; uint8_t nibbles[16]; };
layout(binding = 0, scalar) buffer Out { Block blocks[192]; uint16_t bits[192]; f16vec2 pairs[192]; } o;
layout(binding = 1, scalar) readonly buffer In { Block blocks[]; };

void main() {
  uint i = gl_GlobalInvocationID.x;
  // Neither tiny nor infinite.
  float16_t scale = uint16BitsToFloat16((float16BitsToUint16(blocks[i].scale) & uint16_t(0x87ff)) | uint16_t(0x3000));
  o.blocks[i].scale = -scale;
  for (uint k = 0u; k < 16u; k++) o.blocks[i].nibbles[k] = blocks[i].nibbles[15u - k] >> 4;
  o.bits[i] = float16BitsToUint16(float16_t(int8_t(blocks[i].nibbles[0])));
  o.pairs[i] = int16BitsToFloat16(float16BitsToInt16(f16vec2(scale, 2.0)) + int16_t(1));
}
