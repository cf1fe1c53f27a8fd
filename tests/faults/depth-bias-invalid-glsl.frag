#version 450
layout(binding = 1) uniform texture2D depthMap;
layout(binding = 2) uniform sampler plain;
layout(binding = 3) uniform samplerShadow compare;
layout(location = 0) out vec4 colour;
void main() {
  float lit = texture(sampler2DShadow(depthMap, compare), vec3(.375, .375, .01));
  float raw = texture(sampler2D(depthMap, plain), vec2(.375), 1.).r;
  colour = vec4(lit, raw, 0, 1);
}
