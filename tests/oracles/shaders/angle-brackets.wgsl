// Brackets that close templates stay apart from shifts and comparisons, in what is read and in what is written.
// Right result (i32): 5, 1, 0, 12
@group(0) @binding(0) var<storage, read_write> out: array<i32>;

@compute @workgroup_size(1)
fn main() {
  let a = out[0] + 1;
  let b = a + 1;
  var grid: array<array<vec2<i32>,(4>>1)>,2>=array<array<vec2<i32>,2>,2>();
  grid[a][a][a]=20>>u32(b);
  out[0] = grid[a][b - 1].y;
  let tests = vec2((a < b), (a > b));
  out[1] = i32(tests[a - 1]);
  out[2] = i32(tests[a]);
  out[3] = select((a << 1), 48 >> u32(b), (a < b));
}
