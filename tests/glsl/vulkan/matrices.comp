#version 450
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 32) in;
layout(constant_id = 0) const uint M = 16;
layout(binding = 0) readonly buffer In { f16vec4 inputs[]; };
layout(binding = 1) coherent buffer Out { uint done; float outputs[]; };
shared int8_t bytes[256];
#define MATRIX(T, USE) coopmat<T, gl_ScopeSubgroup, M, M, gl_MatrixUse##USE>
void main() {
  MATRIX(float16_t, A) a;
  MATRIX(float16_t, B) b[2];
  MATRIX(int8_t, A) narrow;
  bytes[gl_LocalInvocationIndex] = int8_t(done);
  barrier();
  coopMatLoad(a, inputs, 0, M / 4, gl_CooperativeMatrixLayoutRowMajor);
  coopMatLoad(b[done & 1], inputs, 64, M / 4, gl_CooperativeMatrixLayoutColumnMajor);
  coopMatLoad(narrow, bytes, 0, 16, gl_CooperativeMatrixLayoutRowMajor);
  MATRIX(float, Accumulator) sum = coopMatMulAdd(a, b[0], MATRIX(float, Accumulator)(0.0));
  MATRIX(int, Accumulator) whole = coopMatMulAdd(narrow, MATRIX(int8_t, B)(1), MATRIX(int, Accumulator)(sum));
  for (int i = 0; i < sum.length(); i++) sum[i] = max(sum[i], 0.0);
  sum = -sum * 2.0 + MATRIX(float, Accumulator)(whole) / sum;
  coopMatStore(sum, outputs, 0, M, gl_CooperativeMatrixLayoutRowMajor);
  atomicAdd(done, 1);
  memoryBarrierBuffer();
}
