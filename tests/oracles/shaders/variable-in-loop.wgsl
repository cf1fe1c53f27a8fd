// A variable starts at zero each time that control passes it, even one that stays in memory or is inlined.
// Right result (i32): 1, 2, 3, 4
@group(0) @binding(0) var<storage, read_write> out: array<i32>;

fn bump(slot: i32, amount: i32) -> i32 {
  var cells: array<i32, 3>;
  cells[slot] += amount;
  return cells[0] + cells[1] + cells[2];
}

@compute @workgroup_size(1)
fn main() {
  let trips = out[0] + 4;
  for (var i = 0; i < trips; i++) {
    var pair: vec2i;
    var row: array<i32, 2>;
    pair[i & 1] += i;
    row[i & 1] += 1;
    out[i] = bump(i % 3, pair.x + pair.y) + row[0] + row[1];
  }
}
