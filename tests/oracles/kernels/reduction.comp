#version 450
// The sum of each workgroup's values, by halving. Its barriers are in a loop, after a memory barrier.
layout(local_size_x = 64) in;
layout(std430, binding = 0) buffer Results { uint results[]; };
layout(std430, binding = 1) readonly buffer Given { uint given[]; };
shared uint partial[gl_WorkGroupSize.x];

void main() {
  uint lane = gl_LocalInvocationID.x;
  partial[lane] = given[gl_GlobalInvocationID.x];
  for (uint stride = gl_WorkGroupSize.x / 2; stride > 0; stride >>= 1) {
    memoryBarrierShared();
    barrier();
    if (lane < stride) partial[lane] += partial[lane + stride];
  }
  if (lane == 0) results[gl_WorkGroupID.x] = partial[0];
}
