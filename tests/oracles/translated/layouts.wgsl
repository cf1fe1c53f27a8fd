// Buffers that std140 lays out differently or that GLSL ES lacks, handles as parameters, and WGSL's integer rules.
struct Tight { affine: mat3x2f, depth: f32, steps: array<vec2f, 3>, counts: vec2i }
struct Loose { tint: vec3f, half: f32, input: array<vec4f, 2> }
struct Item { weight: f32, offset: vec2f, id: u32 }
@group(0) @binding(0) var<uniform> tight: Tight;
@group(0) @binding(1) var<uniform> loose: Loose;
@group(0) @binding(2) var<storage> items: array<Item>;
@group(1) @binding(0) var map: texture_2d<f32>;
@group(1) @binding(1) var layers: texture_2d_array<f32>;
@group(1) @binding(2) var shadow: texture_depth_2d_array;
@group(1) @binding(3) var linear: sampler;
@group(1) @binding(4) var nearer: sampler_comparison;
override gain = 0.5;

fn tap(image: texture_2d<f32>, at: vec2f) -> vec4f { return textureSample(image, linear, at) + textureLoad(image, vec2u(1, 2), 0); }
fn weigh(item: ptr<storage, Item>) -> f32 { return (*item).weight + (*item).offset.y * f32((*item).id); }

@fragment fn main(@builtin(position) at: vec4f, @location(2) uv: vec2f) -> @location(0) vec4f {
  let n = tight.counts.x;
  let zero = n / 100;
  let integers = vec4((-7 * n) % 5, n / zero, n % zero, 1 << u32(n + 32)) + i32(-uv.x * 1e10) / 1000000000;
  let moved = tight.affine * vec3(uv, 1) + tight.steps[n % 3] * tight.affine[n % 3][n & 1];
  let lit = textureSampleCompareLevel(shadow, nearer, uv, 1, uv.x);
  let sum = vec4(moved, weigh(&items[n + 20]), lit) + vec4(loose.tint, loose.half) * loose.input[n & 1] + vec4f(integers) * 0.1;
  return sum * gain + tap(map, uv) * textureSample(layers, linear, uv, n) + dpdy(uv.y) * at.y + (-uv.x % 0.3);
}
