#version 450
// A product of matrices, a tile at a time. Its floats are small whole numbers, so every order of sums agrees.
layout(local_size_x = 8, local_size_y = 8) in;
layout(std430, binding = 0) buffer Results { uint results[]; };
layout(std430, binding = 1) readonly buffer Given { uint given[]; };
const uint SIDE = 32;
shared float left[8][8];
shared vec2 right[8][8];

void main() {
  uvec2 here = gl_LocalInvocationID.xy, cell = gl_GlobalInvocationID.xy;
  vec2 sum = vec2(0);
  for (uint tile = 0; tile < SIDE; tile += 8) {
    left[here.y][here.x] = float(given[cell.y * SIDE + tile + here.x] & 15);
    right[here.y][here.x] = vec2(given[1024 + (tile + here.y) * SIDE + cell.x] & 15, tile);
    barrier();
    for (int k = 0; k < 8; k++) sum += left[here.y][k] * right[k][here.x];
    barrier();
  }
  results[cell.y * SIDE + cell.x] = uint(sum.x) << 16 | uint(sum.y);
}
