// Call: compile(source, { from: 'glsl', stage: 'compute', to: 'wgsl' })
// Right: o[0..3] = 4 6 0 0; four atomics at the same offsets would do.
#version 450
layout(std430, binding = 0) buffer Out { int o[]; };
layout(local_size_x = 4) in;
layout(std430, binding = 1) buffer Box { ivec4 lo; } box;
void main() { int i = int(gl_LocalInvocationIndex);
  if (i == 0) box.lo = ivec4(0);
  memoryBarrierBuffer(); barrier();
  atomicAdd(box.lo.x, 1); atomicAdd(box.lo[1], i);
  memoryBarrierBuffer(); barrier();
  if (i == 0) { ivec4 v = box.lo; o[0] = v.x; o[1] = v.y; o[2] = v.z; o[3] = v.w; } }
