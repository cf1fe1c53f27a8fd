#version 450
layout(local_size_x_id = 0) in;
layout(constant_id = 0) const uint N = 4;
layout(binding = 0) buffer R { uint r[]; };
void main() { r[gl_LocalInvocationIndex] = N; }
