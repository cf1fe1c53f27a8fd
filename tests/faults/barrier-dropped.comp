#version 450
layout(std430, binding = 0) buffer Out { int o[]; };
layout(local_size_x = 64) in;
shared int tile[64];
void main() {
  int i = int(gl_LocalInvocationIndex);
  tile[i] = i + 1;
  memoryBarrierShared();
  barrier();
  o[i] = tile[63 - i];
}
