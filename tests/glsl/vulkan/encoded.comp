#version 450
#extension GL_EXT_bfloat16 : require
#extension GL_EXT_float_e4m3 : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_spirv_intrinsics : require
layout(binding = 0) buffer Data { bfloat16_t one; bf16vec4 four[2]; floate4m3_t tiny; uint16_t bits; uint word; };
spirv_instruction(id = 204) uint reversed(uint x);
void main() {
  float sum = one;
  four[1] = bf16vec4(vec4(four[0]).zyx, sum + float(tiny));
  four[0].g = four[1][word];
  one = uintBitsToBFloat16EXT(bits);
  bits = bfloat16BitsToUintEXT(four[0].zw).x;
  word = reversed(word);
}
