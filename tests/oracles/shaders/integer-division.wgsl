// Signed division truncates, so it is no shift. Dividing by zero, or the least value by -1, gives the dividend.
// Right result (i32): -1, -2, 1, -9, 0, -2147483648, 0, -9, 0
@group(0) @binding(0) var<storage, read_write> out: array<i32>;

@compute @workgroup_size(1)
fn main() {
  let late = out[0];
  let zero = 0;
  let least = i32(-2147483648);
  out[0] = (late - 9) % 4;
  out[1] = (late - 9) / 4;
  out[2] = (late + 9) % -4;
  out[3] = (late - 9) / zero;
  out[4] = (late - 9) % zero;
  out[5] = least / (zero - 1);
  out[6] = least % (zero - 1);
  out[7] = -9 / zero;
  out[8] = late / late;
}
