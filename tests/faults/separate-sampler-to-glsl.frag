// Call: compile(source, { from: 'glsl', stage: 'fragment', to: 'glsl' })
// Right: one sampler2D for the pair, as Sinter gives from this file's SPIR-V.
#version 450
layout(binding = 0) uniform texture2D albedo;
layout(binding = 1) uniform sampler nearest;
layout(location = 0) out vec4 colour;
void main() { colour = 255. * texture(sampler2D(albedo, nearest), vec2(.375)); }
