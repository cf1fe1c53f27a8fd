// The automatic layout keeps a binding that only dead code uses, or the bind group would be refused.
// Right result (i32): 4
// Uniform buffer (f32): 0, 0, 0, 0
@group(0) @binding(0) var<storage, read_write> out: array<i32>;
@group(0) @binding(1) var<uniform> debugColour: vec4f;

const DEBUG = false;

fn tint() -> i32 {
  return i32(debugColour.x);
}

@compute @workgroup_size(1)
fn main() {
  out[0] = 4;
  if DEBUG {
    out[0] = tint();
  }
}
