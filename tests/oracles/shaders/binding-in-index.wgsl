// A binding that appears only in the index of a pointer argument is still used.
// Right result (i32): 0, 8, 0
// Uniform buffer (f32): 1, 0, 0, 0
@group(0) @binding(0) var<storage, read_write> out: array<i32>;
@group(0) @binding(1) var<uniform> choice: vec4f;

fn fill(cell: ptr<function, i32>) {
  *cell = 8;
}

@compute @workgroup_size(1)
fn main() {
  var cells: array<i32, 3>;
  fill(&cells[u32(choice.x)]);
  for (var i = 0; i < 3; i++) {
    out[i] = cells[i];
  }
}
