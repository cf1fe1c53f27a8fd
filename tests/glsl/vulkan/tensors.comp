#version 450
#extension GL_NV_cooperative_matrix2 : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int8 : require
layout(local_size_x = 128) in;
struct Block { float16_t scale; uint8_t weights[32]; };
layout(binding = 0) readonly buffer In { Block blocks[]; };
layout(binding = 1) buffer Out { float16_t outputs[]; };
layout(buffer_reference, std430, buffer_reference_align = 2) buffer BlockReference { Block block; uint8_t rest[]; };
float16_t decode(const in BlockReference at, const in uint block[2], const in uint within[2]) {
  return at.block.scale * float16_t(uint(at.block.weights[within[1]]));
}
float16_t larger(const in float16_t a, const in float16_t b) { return max(a, b); }
float16_t shift(const in uint row, const in uint column, const in float16_t x, const in float16_t by) { return x - by; }
void main() {
  tensorLayoutNV<2> whole = setTensorLayoutDimensionNV(createTensorLayoutNV(2), 64, 64);
  tensorViewNV<2, false, 1, 0> turned = createTensorViewNV(2, false, 1, 0);
  coopmat<float16_t, gl_ScopeWorkgroup, 32, 32, gl_MatrixUseAccumulator> tile, most;
  coopMatLoadTensorNV(tile, blocks, 0, sliceTensorLayoutNV(setTensorLayoutBlockSizeNV(whole, 1, 32), 0, 32, 0, 32), decode);
  coopMatReduceNV(most, tile, gl_CooperativeMatrixReduceRowNV, larger);
  coopMatPerElementNV(tile, tile, shift, most);
  coopMatStoreTensorNV(coopmat<float16_t, gl_ScopeWorkgroup, 32, 32, gl_MatrixUseA>(tile), outputs, 0, whole, turned);
}
