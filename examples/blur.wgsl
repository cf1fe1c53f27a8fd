// One direction of a Gaussian blur. Try `--override radius=2`: the loop unrolls and the weights fold.
override radius: i32 = 4;
override horizontal: bool = true;

@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var blurred: texture_storage_2d<rgba16float, write>;

fn weight(offset: i32) -> f32 {
  let sigma = f32(radius) * 0.5;
  let x = f32(offset) / sigma;
  return exp(-0.5 * x * x);
}

fn along(offset: i32) -> vec2i {
  if horizontal {
    return vec2(offset, 0);
  }
  return vec2(0, offset);
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let size = vec2i(textureDimensions(image));
  let centre = vec2i(id.xy);
  if any(centre >= size) {
    return;
  }
  var sum = vec4f();
  var total = 0.0;
  for (var offset = -radius; offset <= radius; offset++) {
    let texel = clamp(centre + along(offset), vec2(0), size - 1);
    sum += weight(offset) * textureLoad(image, texel, 0);
    total += weight(offset);
  }
  textureStore(blurred, centre, sum / total);
}
