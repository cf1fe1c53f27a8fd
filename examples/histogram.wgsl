// Counts an image's pixels by brightness: first within each workgroup, then once into the shared bins.
const BINS = 64u;

@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var<storage, read_write> bins: array<atomic<u32>, BINS>;

var<workgroup> tileBins: array<atomic<u32>, BINS>;

fn luminance(colour: vec3f) -> f32 {
  return dot(colour, vec3(0.2126, 0.7152, 0.0722));
}

fn binOf(brightness: f32) -> u32 {
  return min(u32(saturate(brightness) * f32(BINS)), BINS - 1);
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  if all(id.xy < textureDimensions(image)) {
    let colour = textureLoad(image, id.xy, 0).rgb;
    atomicAdd(&tileBins[binOf(luminance(colour))], 1);
  }
  workgroupBarrier();
  let count = atomicLoad(&tileBins[lane]);
  if count > 0 {
    atomicAdd(&bins[lane], count);
  }
}
