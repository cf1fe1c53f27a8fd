// Operations on f32, on operands that all lanes share and on each lane's own.
@group(0) @binding(0) var<storage, read_write> out: array<f32>;
@group(0) @binding(1) var<storage> inputs: array<vec4f>;
var<private> at: u32;

fn put(v: vec4f) {
  for (var i = 0; i < 4; i++) {
    out[at] = v[i];
    at++;
  }
}

fn putFlags(v: vec4<bool>) { put(select(vec4f(3), vec4f(7), v)); }

fn compute(a: vec4f, b: vec4f, c: vec4f) {
  let positive = abs(a) + 0.25;
  let unit = a / 4.5;
  put(vec4(a.x + b.x, a.y - b.y, a.z * b.z, a.w / positive.x));
  put(vec4(a.x * b.x + c.x, a.y * 3.5 + b.y, a.z * b.z + 3.5, -a.w * abs(b.w) - c.w));
  put(vec4((a.x + c.y) * 2, (a.y + c.z) * 4, (a.z * c.w) * 0.5, saturate(a.w * c.x)));
  put(vec4(floor(a.x), ceil(a.y), trunc(a.z), round(a.w)));
  put(vec4(fract(a.x), modf(a.y).fract, frexp(a.z).fract, f32(frexp(a.w).exp)));
  put(vec4(sign(a.x), a.y % 1.25, ldexp(a.z, i32(b.z)), f32(u32(positive.w))));
  put(vec4(min(a.x, b.x), max(a.y, b.y), min(min(a.z, b.z), c.z), max(max(a.w, b.w), c.w)));
  put(vec4(clamp(a.x, -0.75, 1.5), step(a.y, b.y), smoothstep(-1, 2, a.z), mix(a.w, b.w, unit.x)));
  put(vec4(sqrt(positive.x), inverseSqrt(positive.y), pow(positive.z, unit.z), degrees(a.w) + radians(b.w)));
  put(vec4(exp(a.x), exp2(a.y), log(positive.z), log2(positive.w)));
  put(vec4(sin(a.x), cos(a.y), tan(unit.z), atan2(a.w, b.w + 0.0625)));
  put(vec4(asin(unit.x), acos(unit.y), atan(a.z), fma(a.w, b.y, c.z)));
  put(vec4(sinh(unit.x), cosh(unit.y), tanh(a.z), asinh(unit.w)));
  put(vec4(acosh(positive.x + 1), atanh(unit.y), length(a), distance(a, b)));
  put(vec4(cross(a.xyz, b.xyz), dot(a, c)));
  let normal = normalize(positive);
  put(reflect(b, normal));
  put(refract(unit * 0.5, normal, 0.5));
  put(faceForward(a, b, c));
  let m = mat4x4(a, b, c, a.wzxy) * 0.25;
  put(m * b + c * transpose(m));
  put((m * m)[2]);
  put(vec4(determinant(m), determinant(mat3x3(a.xyz, b.xyz, c.xyz)), determinant(mat2x2(a.xy, b.xy)), 0));
  putFlags(vec4((a.x < b.x), a.y <= b.y, a.z > b.z, a.w >= b.w));
  putFlags(!vec4((a.y < c.x), a.z <= c.y, a.w > c.z, a.x >= c.w) != vec4(b.x < 1));
  if c.x < b.y {
    put(a - 1.5);
  }
  putFlags(vec4(a.x == b.x, a.y != b.y, (1.5 < c.z), 1.5 >= c.w));
  for (var x = c.x; ; x += 1.5) {
    put(a * x);
    if x > 0 {
      break;
    }
  }
  put(unpack4x8snorm(pack4x8snorm(a * 0.375)) + unpack4x8unorm(pack4x8unorm(b * 0.375)));
  put(vec4(unpack2x16snorm(pack2x16snorm(a.xy * 0.375)), unpack2x16unorm(pack2x16unorm(b.xy * 0.375))));
  put(vec4(unpack2x16float(pack2x16float(unit.xy)), quantizeToF16(unit.zw)));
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
