// A float remainder has the sign of the dividend, folded or not.
// Right result (f32): -0.75, 0.75, -0.75, 0.75, -1
@group(0) @binding(0) var<storage, read_write> out: array<f32>;

@compute @workgroup_size(1)
fn main() {
  let late = out[0] + 8.75;
  let folded = 8.75;
  out[0] = -late % 4;
  out[1] = late % -4;
  out[2] = -folded % 4;
  out[3] = folded % -4;
  out[4] = (vec2(late, -5) % -2).y;
}
