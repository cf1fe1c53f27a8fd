#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_EXT_shader_subgroup_extended_types_int8 : require
#extension GL_EXT_shader_subgroup_extended_types_int16 : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Out { ivec4 results[]; };
layout(binding = 1) readonly buffer In { uint words[]; };

void main() {
  uint i = gl_GlobalInvocationID.x;
  int8_t a = int8_t(words[i]);
  uint16_t b = uint16_t(words[i]);
  results[i] = ivec4(subgroupAdd(a), subgroupInclusiveMul(b), subgroupMin(a), subgroupShuffleXor(a, 1u));
}
