#version 450
layout(std430, binding = 0) buffer Out { int o[]; };
layout(binding = 1, rgba8) uniform image2D picture;
void main() { imageStore(picture, ivec2(gl_GlobalInvocationID.xy), vec4(1, 0, 0, 1)); o[0] = imageSize(picture).x; }
