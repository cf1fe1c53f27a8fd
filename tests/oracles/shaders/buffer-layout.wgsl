// Offsets outlive renaming and members that nothing reads: 0, 4, 8, 32, 48 and 64.
// Right result (f32): 0, 3, 5, 12, 13, 14, 16
// Uniform buffer (f32): 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19
@group(0) @binding(0) var<storage, read_write> out: array<f32>;

struct Block {
  first: f32,
  unread: f32,
  turn: mat2x2f,
  @align(16) @size(16) padded: f32,
  direction: vec3f,
  last: vec2f,
}

@group(0) @binding(1) var<uniform> given: Block;

@compute @workgroup_size(1)
fn main() {
  let column = i32(out[0]) + 1;
  let copy = given;
  out[0] = copy.first;
  out[1] = copy.turn[0].y;
  out[2] = given.turn[column].y;
  for (var i = 0; i < 3; i++) {
    out[3 + i] = copy.direction[i];
  }
  out[6] = given.last.x;
}
