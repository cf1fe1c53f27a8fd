#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_scalar_block_layout : require
// Each invocation stores parts of words whose other parts are other invocations', in blocks whose stride is odd.
layout(local_size_x = 64) in;
struct Block { uint8_t tag; i8vec4 quad; uint8_t bytes[6]; };
struct Wide { int16_t low; u8vec2 pair; u16vec3 triple; };
layout(binding = 0, scalar) buffer Out { uint total; int lengths[2]; uint8_t bytes[192]; int16_t halves[192]; u8vec4 quads[192]; Wide wides[192]; Block blocks[]; } o;
layout(binding = 1, scalar) readonly buffer In { uint16_t first; Block blocks[]; } source;
layout(binding = 1, scalar) readonly buffer Halves { int16_t halves[]; };
layout(binding = 1, scalar) readonly buffer Words { uint words[]; };
layout(binding = 2, scalar) uniform Settings { int8_t step; uint16_t masks[5]; Wide wide; } settings;

void main() {
  uint i = gl_GlobalInvocationID.x;
  Block block = source.blocks[i];
  o.bytes[i] = block.bytes[block.tag % uint8_t(6)] + uint8_t(settings.step);
  o.halves[i] += halves[3u * i] & int16_t(settings.masks[i % 5u]);
  o.quads[i] = unpack8(words[i]).yzwx;
  o.wides[i] = settings.wide;
  o.wides[i].triple[i % 3u] = source.first;
  block.quad -= settings.step;
  o.blocks[i] = block;
  atomicAdd(o.total, uint(block.tag));
  if (i == 0u) o.lengths = int[](o.blocks.length(), source.blocks.length());
}
