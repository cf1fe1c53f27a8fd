#version 310 es
// Counts with atomics in shared memory, then adds each workgroup's counts to the buffer.
layout(local_size_x = 64) in;
layout(std430, binding = 0) buffer Results { uint results[]; };
layout(std430, binding = 1) readonly buffer Given { uint given[]; };
shared uint bins[16];
shared uint largest;

void main() {
  uint lane = gl_LocalInvocationIndex;
  if (lane >= 48u) bins[lane - 48u] = 0u;
  if (lane == 63u) largest = 0u;
  memoryBarrierShared();
  barrier();
  uint value = given[gl_GlobalInvocationID.x];
  atomicAdd(bins[value % 16u], 1u);
  atomicMax(largest, value);
  memoryBarrierShared();
  barrier();
  if (lane < 16u) atomicAdd(results[lane], bins[lane] * largest);
}
