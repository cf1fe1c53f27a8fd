// Integer operations, on operands that all lanes share and on each lane's own.
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@group(0) @binding(1) var<storage> inputs: array<vec4u>;
var<private> at: u32;

fn put(v: vec4u) {
  for (var i = 0; i < 4; i++) {
    out[at] = v[i];
    at++;
  }
}

fn putSigned(v: vec4i) { put(vec4u(v)); }
fn putFlags(v: vec4<bool>) { put(select(vec4u(3), vec4u(700), v)); }

fn compute(a: vec4u, b: vec4u, c: vec4u) {
  let i = vec4i(a);
  let j = vec4i(b);
  let k = vec4i(c);
  put(vec4(a.x + b.x, a.y - b.y, a.z * b.z, 5 - a.w));
  put(vec4(a.x / b.x, a.y % b.y, a.z / 7, a.w % 10));
  putSigned(vec4(i.x / j.x, i.y % j.y, i.z / 7, i.w % -10));
  put(vec4(a.x & b.x, a.y | b.y, a.z ^ b.z, ~a.w));
  put(vec4(a.x & ~b.x, a.y | ~b.y, ~(a.z ^ b.z), (a.w & b.w) | (~a.w & c.w)));
  put(vec4(a.x << b.x, a.y >> b.y, u32(i.z >> b.z), u32(abs(i.w))));
  put(vec4(a.x * 2 + b.x, a.y * 4 + b.y, a.z * 8 + b.z, a.w * 16 + b.w));
  put(vec4(a.x + b.x + c.x, a.y ^ b.y ^ c.y, a.z | b.z | c.z, (a.w & b.w) | c.w));
  put(vec4((a.x + c.y) << 3, (a.y << 5) | b.y, (a.z & 255) * (b.z & 255), (a.w & 255) * (b.w & 255) + c.w));
  put(vec4(min(a.x, b.x), max(a.y, b.y), min(min(a.z, b.z), c.z), max(max(a.w, b.w), c.w)));
  putSigned(vec4(min(i.x, j.x), max(i.y, j.y), min(min(i.z, j.z), k.z), max(max(i.w, j.w), k.w)));
  put(vec4(clamp(a.x, 3, 9), u32(clamp(i.y, -3, 9)), u32(sign(i.z)), u32(-i.w)));
  put(vec4(countOneBits(a.x), countLeadingZeros(a.y), countTrailingZeros(a.z), reverseBits(a.w)));
  put(vec4(firstLeadingBit(a.x), u32(firstLeadingBit(i.y)), firstTrailingBit(a.z), 0x80000000));
  put(vec4(extractBits(a.x, b.x, c.x), u32(extractBits(i.y, b.y, c.y)), extractBits(a.z, 3, 7), u32(extractBits(i.w, 3, 7))));
  put(vec4(insertBits(a.x, b.x, c.x, c.y), insertBits(a.y, b.y, 4, 9), dot(a, b), dot4U8Packed(a.x, b.x)));
  put(vec4(u32(dot4I8Packed(a.x, b.x)), pack4xI8(i), pack4xU8(b), pack4xI8Clamp(k) ^ pack4xU8Clamp(a)));
  put(unpack4xU8(a.x) + vec4u(unpack4xI8(b.x)));
  put(vec4u(vec4f(unpack4xU8(c.x))) + vec4u(vec4(f32(a.x), f32(abs(i.y / 2)), 0, 0)));
  putFlags(vec4((a.x < b.x), a.y <= b.y, a.z > b.z, a.w >= b.w));
  putFlags(vec4((i.x < j.x), i.y <= j.y, i.z > j.z, i.w >= j.w));
  putFlags(vec4(a.x == b.x, a.y != b.y, i.z == j.z, i.w != j.w));
  putFlags(vec4((a.x < 254), a.y <= 253, a.z > 252, a.w >= 251));
  putFlags(vec4((i.x < -254), i.y <= 250, i.z > -253, i.w >= 249));
  putFlags(vec4(a.x == 256, a.y != 248, i.z == -255, i.w != 247));
  let p = a < c;
  let q = b < c;
  putFlags(vec4(p.x == q.x, p.y != q.y, p.z | !q.z, p.w & !q.w));
  putFlags(vec4(!(p.x & q.y) != p.z, !(p.y | q.z) == q.x, false, true));
  var turning = a.xyz;
  for (var turns = b.x % 4; turns > 0; turns--) {
    turning = turning.yzx;
  }
  put(vec4(turning, u32(f32(extractBits(b.y, 24, 8)))));
  putFlags(vec4(all(p), any(q), select(p.x, q.y, p.z), (a.x & (1u << b.x)) != 0));
}

@compute @workgroup_size(40)
fn main(@builtin(local_invocation_index) lane: u32) {
  at = lane * 2048;
  for (var i = 0u; i < arrayLength(&inputs) / 16; i++) {
    compute(inputs[i], inputs[i + 4], inputs[i + 8]);
  }
  compute(inputs[lane], inputs[lane + 1], inputs[lane + 2]);
  compute(inputs[0], inputs[lane], inputs[1]);
}
