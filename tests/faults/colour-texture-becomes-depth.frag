#version 450
layout(binding = 0) uniform texture2D albedo;
layout(binding = 1) uniform texture2D shadowMap;
layout(binding = 2) uniform sampler plain;
layout(binding = 3) uniform samplerShadow compare;
layout(location = 0) out vec4 colour;
vec2 texel(texture2D t) { return 1. / vec2(textureSize(sampler2D(t, plain), 0)); }
void main() {
  vec3 base = texture(sampler2D(albedo, plain), 1.5 * texel(albedo)).rgb;
  float lit = texture(sampler2DShadow(shadowMap, compare), vec3(1.5 * texel(shadowMap), .01));
  colour = vec4(255. * base, lit);
}
