// Conversions truncate and clamp, whether the operand is abstract, folded or known only at run time.
// Right result (i32): 3, -3, 0, 9, 33554433, -6, 0
@group(0) @binding(0) var<storage, read_write> out: array<i32>;

@compute @workgroup_size(1)
fn main() {
  let late = f32(out[0]) - 6.75;
  let folded = -9.5;
  out[0] = i32(3.99);
  out[1] = vec3i(vec3(1.5, -3.5, 0.25)).y;
  out[2] = i32(u32(folded));
  out[3] = i32(u32(-folded));
  out[4] = i32(33554433.0);
  out[5] = i32(late);
  out[6] = i32(u32(late));
}
