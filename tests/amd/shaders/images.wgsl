// Every way of addressing an image.
@group(0) @binding(0) var plain: texture_2d<f32>;
@group(0) @binding(1) var layers: texture_2d_array<f32>;
@group(0) @binding(2) var volume: texture_3d<f32>;
@group(0) @binding(3) var cubes: texture_cube_array<f32>;
@group(0) @binding(4) var depth: texture_depth_2d_array;
@group(0) @binding(5) var samples: texture_multisampled_2d<f32>;
@group(0) @binding(6) var line: texture_1d<f32>;
@group(0) @binding(7) var written: texture_storage_2d_array<rgba32float, write>;
@group(1) @binding(0) var linear: sampler;
@group(1) @binding(1) var shadow: sampler_comparison;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
  let uv = position.xy * vec2(2, 4);
  let texel = vec2i(position.xy);
  var sum = textureSample(plain, linear, uv);
  sum += textureSample(layers, linear, uv, 5, vec2(-3, 2));
  sum += textureSample(line, linear, uv.x);
  sum += textureSampleBias(plain, linear, uv, 6);
  sum += textureSampleBias(volume, linear, vec3(uv, 7), 6, vec3(-3, 2, 1));
  sum += textureSampleLevel(plain, linear, uv, 8);
  sum += textureSampleLevel(plain, linear, uv, 0);
  sum += textureSampleLevel(layers, linear, uv, 5, 8, vec2(-3, 2));
  sum += textureSampleLevel(plain, linear, uv, 0, vec2(-3, 2));
  sum += textureSampleGrad(plain, linear, uv, vec2(9, 10), vec2(11, 12));
  sum += textureSampleGrad(volume, linear, vec3(uv, 7), vec3(9, 10, 11), vec3(12, 13, 14), vec3(-3, 2, 1));
  sum += textureSampleLevel(cubes, linear, vec3(uv, -32), 2, 8);
  sum += textureSampleCompare(depth, shadow, uv, 5, 0.75);
  sum += textureSampleCompare(depth, shadow, uv, 5, 0.75, vec2(-3, 2));
  sum += textureSampleCompareLevel(depth, shadow, uv, 5, 0.75);
  sum += textureSampleCompareLevel(depth, shadow, uv, 5, 0.75, vec2(-3, 2));
  sum += textureGather(2, plain, linear, uv);
  sum += textureGather(1, layers, linear, uv, 5, vec2(-3, 2));
  sum += textureGatherCompare(depth, shadow, uv, 5, 0.75);
  sum += textureGatherCompare(depth, shadow, uv, 5, 0.75, vec2(-3, 2));
  sum += textureLoad(plain, texel, 0);
  sum += textureLoad(layers, texel, 5, 3);
  sum += textureLoad(samples, texel, 3);
  textureStore(written, texel, 5, vec4(uv, 1, 2));
  return sum;
}
