// An assignment to a swizzle reads its whole value first, and may go through further swizzles or an index.
// Right result (i32): 3, 1, 2, 14, 22, 3, 1, 7
@group(0) @binding(0) var<storage, read_write> out: array<i32>;

@compute @workgroup_size(1)
fn main() {
  var a = vec3(1, 2, 3) + out[0];
  a.yzx = a;
  var b = vec4(1, 2, 3, 4) + out[0];
  b.wx = b.xw;
  b.zyx.yz += vec2(20, 10);
  var c = vec2(out[0]);
  c.yx[out[0]] = 7;
  out[0] = a.x;
  out[1] = a.y;
  out[2] = a.z;
  out[3] = b.x;
  out[4] = b.y;
  out[5] = b.z;
  out[6] = b.w;
  out[7] = c.y;
}
