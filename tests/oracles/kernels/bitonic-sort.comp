#version 450
// Sorts structs in shared memory, through inout parameters.
layout(local_size_x = 64) in;
layout(std430, binding = 0) buffer Results { uint results[]; };
layout(std430, binding = 1) readonly buffer Given { uint given[]; };
struct Item { uint key; uint origin; };
shared Item items[128];

void order(inout Item low, inout Item high) {
  if (low.key < high.key || (low.key == high.key && low.origin < high.origin)) return;
  Item held = low;
  low = high;
  high = held;
}

void main() {
  uint lane = gl_LocalInvocationID.x, base = 128 * gl_WorkGroupID.x;
  for (uint i = lane; i < 128; i += 64) items[i] = Item(given[base + i], i);
  for (uint size = 2; size <= 128; size *= 2) {
    for (uint gap = size / 2; gap > 0; gap /= 2) {
      barrier();
      uint first = 2 * lane - (lane & (gap - 1));
      if ((first & size) == 0) order(items[first], items[first + gap]);
      else order(items[first + gap], items[first]);
    }
  }
  barrier();
  for (uint i = lane; i < 128; i += 64) results[base + i] = items[i].key << 8 | items[i].origin;
}
