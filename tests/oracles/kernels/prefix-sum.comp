#version 450
// Running totals, between two halves of shared memory. Its barriers are in a helper, and its size is specialised.
layout(local_size_x_id = 0) in;
layout(constant_id = 1) const uint GAIN = 1;
layout(std430, binding = 0) buffer Results { uint results[]; };
layout(std430, binding = 1) readonly buffer Given { uint given[]; };
shared uint totals[2][64];

void wait() {
  groupMemoryBarrier();
  barrier();
}

void main() {
  uint lane = gl_LocalInvocationIndex, side = 0;
  totals[side][lane] = given[gl_GlobalInvocationID.x] * GAIN;
  wait();
  for (uint reach = 1; reach < gl_WorkGroupSize.x; reach *= 2) {
    totals[1 - side][lane] = totals[side][lane] + (lane >= reach ? totals[side][lane - reach] : 0);
    side = 1 - side;
    wait();
  }
  results[gl_GlobalInvocationID.x] = totals[side][gl_WorkGroupSize.x - 1 - lane];
}
