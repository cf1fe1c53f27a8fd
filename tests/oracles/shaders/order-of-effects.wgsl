// Operands run left to right. A compound assignment finds and reads its target once, before its right side.
// Right result (i32): 6, 103, 45, 7, 1
@group(0) @binding(0) var<storage, read_write> out: array<i32>;
var<private> clock: i32;
var<private> total = 5;

fn tick() -> i32 {
  clock++;
  return clock;
}

fn spoil() -> i32 {
  total = 1000;
  return 1;
}

fn digits(tens: i32, ones: i32) -> i32 {
  return 10 * tens + ones;
}

@compute @workgroup_size(1)
fn main() {
  total += spoil();
  out[0] = total;
  var cells = array(0, 100, 200);
  cells[tick()] += tick() + 1;
  out[1] = cells[1];
  _ = tick();
  out[2] = digits(tick(), tick());
  out[3] = clock + tick() - 4;
  out[4] = -clock + tick();
}
