#version 450
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_atomic_float : require
#extension GL_EXT_shader_atomic_float2 : require
#extension GL_EXT_shader_atomic_int64 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(binding = 0) workgroupcoherent buffer Data { uint flag; float sum; int64_t big; };
layout(binding = 1) volatile buffer Polled { uint ready; uint pair[2]; } polled;
layout(binding = 2, r32ui) uniform uimage2DArray counts;
layout(binding = 3, r32i) uniform iimageBuffer signs;
void main() {
  while (polled.ready == 0) {}
  uint pair[2] = polled.pair;
  atomicAdd(sum, 1.5);
  atomicMax(sum, 0.0);
  atomicMin(big, -2l);
  uint seen = atomicLoad(flag, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsAcquire);
  atomicStore(flag, seen + pair[1], gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsRelease);
  atomicCompSwap(flag, 1u, 2u, gl_ScopeWorkgroup, gl_StorageSemanticsBuffer, gl_SemanticsAcquireRelease, 0, 0);
  controlBarrier(gl_ScopeWorkgroup, gl_ScopeWorkgroup, gl_StorageSemanticsBuffer, gl_SemanticsAcquireRelease);
  memoryBarrier(gl_ScopeDevice, gl_StorageSemanticsImage, gl_SemanticsRelease);
  imageAtomicMin(signs, 2, int(imageAtomicCompSwap(counts, ivec3(1), seen, 4u)));
}
