#version 450
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer R { vec4 p; vec4 layered; vec4 projected; };
layout(binding = 1) uniform mediump sampler2DArray layers; // 4096 x 1
layout(binding = 2) uniform mediump sampler2D map;
void main() {
  layered = textureLod(layers, p.xyz, 0.0); // p = (3001.5 / 4096, 0.5, 0, 1)
  projected = textureProjLod(map, p.xyw, 0.0);
}
