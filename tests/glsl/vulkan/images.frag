#version 450
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_ARB_sparse_texture_clamp : require
layout(early_fragment_tests) in;
layout(binding = 0) uniform sampler2D maps[];
layout(binding = 1) uniform texture2D textures[8];
layout(binding = 2) uniform sampler linear;
layout(binding = 3) buffer Material { vec4 tint; } materials[];
layout(binding = 4, input_attachment_index = 1) uniform subpassInput earlier;
layout(binding = 5, input_attachment_index = 2) uniform subpassInputMS samples;
layout(binding = 6) uniform samplerBuffer table;
layout(binding = 7, rgba8) uniform imageBuffer cells;
layout(location = 0) in vec4 uv;
layout(location = 1) flat in int which;
layout(location = 0) out vec4 colour;
void main() {
  nonuniformEXT int chosen = which + 1;
  colour = texture(maps[nonuniformEXT(which)], uv.xy) * materials[chosen].tint;
  colour += texture(nonuniformEXT(sampler2D(textures[which], linear)), interpolateAtOffset(uv, vec2(0.25)).zw);
  colour += subpassLoad(earlier) + subpassLoad(samples, 1) + texelFetch(table, textureSize(table) - 1);
  colour += textureOffsetClampARB(maps[0], interpolateAtCentroid(uv.xy), ivec2(1), 2.0, 0.5);
  colour += textureGradClampARB(sampler2D(textures[0], linear), uv.xy, uv.zw, uv.wz, 1.0);
  colour.xy += textureQueryLod(maps[1], uv.xy) * interpolateAtSample(uv.x, 1);
  imageStore(cells, imageSize(cells) - 1, imageLoad(cells, which) + colour);
}
