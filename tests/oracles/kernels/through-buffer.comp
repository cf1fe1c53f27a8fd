#version 450
// Passes values between invocations through a coherent buffer, where shared memory has no part.
layout(local_size_x = 64) in;
layout(std430, binding = 0) coherent buffer Results { uint results[]; };
layout(std430, binding = 1) readonly buffer Given { uint given[]; };

void main() {
  uint id = gl_GlobalInvocationID.x, value = given[id];
  for (uint turn = 1; turn <= 3; turn++) {
    results[id] = value;
    memoryBarrierBuffer();
    barrier();
    value = 3 * value + results[id ^ (21 * turn)];
    memoryBarrierBuffer();
    barrier();
  }
  results[id] = value;
}
