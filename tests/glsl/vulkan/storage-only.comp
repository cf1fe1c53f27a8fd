#version 450
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_8bit_storage : require
layout(binding = 0) buffer Data { f16vec4 halves[4]; int8_t bytes[4]; u16vec2 shorts; float sum; };
void main() {
  vec4 wide = vec4(halves[0]);
  if (sum > 0.0) wide = vec4(halves[1]).yxwz;
  halves[2] = f16vec4(wide);
  halves[3].x = float16_t(1.5);
  bytes[1] = int8_t(int(bytes[0]) + 1);
  sum = float(int(bytes[2])) + float(uint(shorts.y));
}
