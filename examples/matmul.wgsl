// C = A * B. Each invocation keeps a tile of C in registers:
// more rows mean fewer loads, and fewer waves to hide them.
const ROWS = 8u;

struct Shape { m: u32, n: u32, k: u32 }

@group(0) @binding(0) var<uniform> shape: Shape;
@group(0) @binding(1) var<storage> a: array<vec4f>;
@group(0) @binding(2) var<storage> b: array<vec4f>;
@group(0) @binding(3) var<storage, read_write> c: array<vec4f>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let width = shape.n / 4;
  let depth = shape.k / 4;
  let top = id.y * ROWS;
  if id.x >= width || top >= shape.m {
    return;
  }

  var tile: array<vec4f, ROWS>;
  for (var step = 0u; step < depth; step++) {
    let corner = step * 4 * width + id.x;
    let b0 = b[corner];
    let b1 = b[corner + width];
    let b2 = b[corner + 2 * width];
    let b3 = b[corner + 3 * width];
    for (var row = 0u; row < ROWS; row++) {
      let left = a[(top + row) * depth + step];
      tile[row] += mat4x4(b0, b1, b2, b3) * left;
    }
  }

  for (var row = 0u; row < ROWS; row++) {
    c[(top + row) * width + id.x] = tile[row];
  }
}
