#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_KHR_shader_subgroup_rotate : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_EXT_shader_subgroup_extended_types_float16 : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_integer_dot_product : require
layout(binding = 0) buffer Data { uint u; int i; f16vec2 h; uvec4 mask; i8vec4 bytes; };
void main() {
  uvec4 votes = subgroupBallot(subgroupXor(u > 1) || subgroupShuffle(i < 0, 1)) & gl_SubgroupLtMask;
  mask = uvec4(subgroupBallotBitCount(votes), subgroupBallotExclusiveBitCount(votes), subgroupBallotFindMSB(votes), 0);
  subgroupBarrier();
  i = subgroupInclusiveMin(i) + subgroupClusteredMax(i, 4) + int(subgroupBallotBitExtract(votes, u));
  h = subgroupAdd(h) + subgroupClusteredRotate(h, u, 2) + subgroupRotate(h, 1);
  i += dotPacked4x8EXT(u, i) + dotAccSatEXT(bytes, bytes, i) + dotEXT(ivec2(i), uvec2(u));
  umulExtended(u, mask.x, mask.z, mask.w);
  u = uaddCarry(subgroupExclusiveOr(u), mask.z, mask.y);
}
