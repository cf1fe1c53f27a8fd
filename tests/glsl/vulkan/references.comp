#version 450
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_EXT_shader_16bit_storage : require
layout(buffer_reference) buffer Node;
layout(buffer_reference, buffer_reference_align = 8) buffer Node { Node next; uint count; vec2 value; };
layout(buffer_reference, buffer_reference_align = 4) readonly buffer Floats { float at[]; };
layout(buffer_reference, buffer_reference_align = 2) buffer Half { float16_t value; };
struct Pair { Node nodes[2]; uvec2 plain[2]; };
layout(push_constant) uniform Roots { uint flag; Node head; Floats floats; uvec2 raw; } roots;
layout(binding = 0) buffer Data { Pair pair; uint64_t address; };
void main() {
  float sum = roots.floats.at[3];
  for (Node node = roots.head; uint64_t(node) != 0; node = node.next) sum += node.value.y;
  Node other = roots.flag > 0 ? Node(roots.raw) : Node(address);
  other[2].value.x = sum;
  Half(address).value = float16_t(sum);
  atomicAdd((other + 1).count, 1);
  Pair copy = pair;
  copy.nodes[0] = other.next;
  pair = copy;
  pair.plain[1] = uvec2(pair.nodes[1]);
}
