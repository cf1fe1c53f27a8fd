// What the generator does not write. Each case is its extensions, its declarations and its statements, and may have a
// workgroup size of its own.
import { preludeOf } from './generate.js';

const SUBGROUPS = [
  ...['arithmetic', 'ballot', 'clustered', 'shuffle', 'vote'].map((name) => `KHR_shader_subgroup_${name}`),
  ...['int8', 'int16', 'int64', 'float16'].map((name) => `EXT_shader_subgroup_extended_types_${name}`),
];

export const CASES = {
  'references that overlap': [
    [],
    `layout(buffer_reference, buffer_reference_align = 4) buffer Words { uint w[]; };
    layout(buffer_reference, buffer_reference_align = 1) buffer Bytes { uint8_t b[]; };
    layout(buffer_reference, buffer_reference_align = 4) buffer One { uint w; };
    uint swap(Words p, Words q) { p.w[0] = 1u; q.w[1] = 2u; return p.w[0]; }`,
    `uint64_t at = addresses[1] + 256 * lane + 16;
    Words p = Words(at); Words q = Words(at - 4 + (x.x & 4)); Bytes b = Bytes(at);
    p.w[0] = uint(x.y); b.b[1] = uint8_t(7); put(p.w[0]); put(swap(p, q));
    uint before = p.w[1]; Words(at + 4).w[0] = 9u; put(before); put(p.w[1]);
    One o = One(at);
    for (int i = 0; i < LENGTH; i++) { o.w = p.w[0] + 1; o += 1; }
    o -= 1; put(o.w); put((o + -1).w); put((o - int8_t(1)).w); put(uint64_t(o) - at);
    p.w[8] = 5u; put(One(at + 32).w); p.w[8] = 6u;`,
  ],
  'a linked list': [
    [],
    `layout(buffer_reference) buffer Link;
    layout(buffer_reference, scalar, buffer_reference_align = 8) buffer Link { uint8_t tag; Link next; f16vec3 v; Link more[2]; };`,
    `Link first = Link(addresses[1] + 1024 * lane); Link link = first;
    for (int i = 0; i < 4; i++) {
      link.tag = uint8_t(x[i]); link.v = f16vec3(i, 1, 2); link.next = link + 2; link.more[1] = first; link = link.next;
    }
    link = (x.x & 1) == 0 ? first : first.next;
    for (int i = 0; i < 3; i++) { put(link.tag + link.more[1].tag); put(int(link.v.x)); link = link.next; }
    for (int i = 0; i < 4; i++) { link = first + 2 * i; link.next = Link(0ul); link.more[1] = Link(1ul); }`,
  ],
  'blocks of one binding': [
    [],
    `layout(binding = 3) buffer A { uint16_t halves[]; };
    layout(binding = 3, scalar) buffer B { uint8_t first; u16vec3 triples[]; };`,
    `halves[64 * lane + 1] = uint16_t(x.x); memoryBarrierBuffer(); put(triples[0].y);
    put(halves.length()); put(triples.length());`,
  ],
  'specialised lengths and floats': [
    [],
    `struct S { int16_t a[LENGTH]; uint8_t b; };
    layout(binding = 3, scalar) buffer B { uint8_t first; uint16_t last[LENGTH * 2]; };
    shared S group[gl_WorkGroupSize.x];
    const ivec2 PAIR = ivec2(LENGTH, K_i32) + 1;
    const bool IS_LONG = LENGTH > 1;
    const uvec3 SIZE = gl_WorkGroupSize * 2u;
    int sum(int16_t a[LENGTH]) { int s = 0; for (int i = 0; i < a.length(); i++) s = s * 3 + a[i]; a[0] = 0s; return s; }`,
    `S s;
    for (int i = 0; i < LENGTH; i++) group[lane].a[i] = s.a[i] = int16_t(x[i]);
    group[lane].b = uint8_t(lane); barrier();
    put(sum(s.a)); put(s.a[0]); put(sum(group[1 - lane].a)); put(group[1 - lane].b); put(last.length());
    last[lane + 2] = uint16_t(s.a[LENGTH - 1]);
    put(PAIR.x); put(PAIR.yx.x); put(IS_LONG ? 3 : 4); put(SIZE.x + SIZE.y); put(int(float16_t(LENGTH) * 2.5hf));
    int one[LENGTH]; one[0] = 1; one[LENGTH - 1] = 2; put(one[0]);`,
  ],
  atomics: [
    ['EXT_shader_atomic_int64', 'KHR_memory_scope_semantics'],
    `layout(binding = 3) buffer B { int64_t wide[8]; uint64_t high[8]; uint words[8]; };
    layout(buffer_reference) buffer R { int n[]; };
    shared uint count;`,
    `atomicMin(wide[0], int64_t(x.x)); atomicMax(high[0], x.y); atomicAdd(wide[1], -1); atomicXor(high[1], x.z);
    wide[2 + lane] = 5; put(atomicCompSwap(wide[2 + lane], 5, int64_t(x.w))); put(wide[2 + lane]);
    put(atomicExchange(high[2 + lane], x.x)); put(high[2 + lane]);
    atomicStore(words[lane], 3u, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsRelease);
    put(atomicCompSwap(words[lane], 3u, 4u, gl_ScopeDevice, 0, 0, 0, 0));
    put(atomicLoad(words[lane], gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsAcquire));
    R r = R(addresses[1] + 1024); r.n[lane] = -2; put(atomicMax(r.n[lane], 1)); put(r.n[lane]);
    if (lane == 0) count = 0;
    barrier(); atomicAdd(count, lane + 1, gl_ScopeWorkgroup, 0, 0); barrier(); put(count);`,
  ],
  'float atomics': [
    ['EXT_shader_atomic_float', 'EXT_shader_atomic_float2'],
    'layout(binding = 3) buffer B { float f[8]; };',
    `float v = float(x.x & 63) + 0.5; atomicAdd(f[0], v); atomicMin(f[1], -v); atomicMax(f[2], v);
    f[4 + lane] = 2.0; put(atomicExchange(f[4 + lane], v)); put(atomicAdd(f[4 + lane], 1.0)); put(f[4 + lane]);`,
  ],
  'cooperative matrices': [
    ['KHR_cooperative_matrix', 'KHR_memory_scope_semantics'],
    `#define Matrix(type, use) coopmat<type, gl_ScopeSubgroup, 8, 8, gl_MatrixUse##use>
    layout(binding = 2) readonly buffer From { float16_t halves[]; };
    layout(binding = 3) buffer To { float floats[]; };
    shared uvec4 tile[8];
    void accumulate(inout Matrix(float, Accumulator) sum, Matrix(float16_t, A) a, uint at) {
      Matrix(float16_t, B) b;
      coopMatLoad(b, halves, at, 16, gl_CooperativeMatrixLayoutColumnMajor);
      sum = coopMatMulAdd(a, b, sum);
    }`,
    `Matrix(float16_t, A) a; Matrix(float, Accumulator) sums[2];
    sums[0] = Matrix(float, Accumulator)(0.5); sums[1] = sums[0] * 4.0;
    for (int i = 0; i < LENGTH; i++) {
      tile[lane] = uvec4(packFloat2x16(f16vec2(lane, i)), 0x3c004000, 0, 0x4200); barrier();
      coopMatLoad(a, tile, 0, 1, gl_CooperativeMatrixLayoutRowMajor); barrier();
      accumulate(sums[i & 1], a, 128 * i);
    }
    for (int i = 0; i < sums[0].length(); i++) sums[1][i] = max(sums[1][i], sums[0][i]) + i;
    coopMatStore(sums[0] - sums[1], floats, 0, 8, gl_CooperativeMatrixLayoutRowMajor);
    Matrix(float16_t, Accumulator) rounded = Matrix(float16_t, Accumulator)(-sums[1]);
    coopMatStore(Matrix(float, Accumulator)(rounded), floats, 64, 12, gl_CooperativeMatrixLayoutColumnMajor);`,
    8,
  ],
  subgroups: [
    SUBGROUPS,
    '',
    `put(subgroupAdd(uint8_t(x.x))); put(subgroupMin(int8_t(x.y))); put(subgroupMax(uint16_t(x.y)));
    put(subgroupMin(int64_t(x.z))); put(subgroupExclusiveAdd(x.w)); put(subgroupInclusiveMul(int16_t(x.x)));
    put(subgroupClusteredAdd(int(x.x), 1)); put(subgroupClusteredXor(uint(x.y), 2)); put(subgroupClusteredMax(int(x.z), 2));
    put(subgroupShuffleXor(x.x, 1)); put(subgroupBroadcast(int16_t(x.y), 1)); put(int(subgroupAdd(float16_t(x.x & 7))));
    uvec4 ballot = subgroupBallot((x.x & 1) == 0);
    put(subgroupBallotBitCount(ballot)); put(subgroupBallotExclusiveBitCount(ballot)); put(subgroupBallotInclusiveBitCount(ballot));
    put(subgroupBallotFindMSB(ballot | 1u)); put(subgroupBallotBitExtract(ballot, 1)); put(subgroupInverseBallot(ballot));
    put(subgroupAdd(1us)); put(subgroupAllEqual(uint8_t(x.x & 1))); put(gl_SubgroupLtMask.x);
    if (lane == 1) put(subgroupAdd(uint8_t(x.x)));`,
  ],
  'dot products and extended arithmetic': [
    ['EXT_integer_dot_product'],
    '',
    `uint a = uint(x.x) ^ 0x80fe0381u, b = uint(x.y) ^ 0x7f91ff02u, high, low;
    put(dotPacked4x8EXT(a, b)); put(dotPacked4x8EXT(int(a), int(b))); put(dotPacked4x8EXT(a, int(b))); put(dotPacked4x8EXT(int(a), b));
    put(dotPacked4x8AccSatEXT(int(a), int(b), 0x7fffff00)); put(dotPacked4x8AccSatEXT(a, b, 0xffff0000u));
    put(dotEXT(unpack8(a), unpack8(int(b)))); put(dotEXT(unpack16(int(a)), unpack16(int(b)))); put(dotEXT(unpack8(a), unpack8(b)));
    umulExtended(a, b, high, low); put(high); put(low); put(uaddCarry(a, b, high)); put(high); put(usubBorrow(a, b, high)); put(high);
    int top, bottom; imulExtended(int(a), int(b), top, bottom); put(top); put(bottom);`,
  ],
  'packs and rounding that fold': [
    [],
    '',
    `float third = 0.33333334; double tenth = 0.1lf; float16_t large = 2048.0hf, small = 0.09986hf; int odd = 2049;
    uint64_t huge = 0xffffff7fffffffffUL; int64_t past = 9007199254740993l; i8vec4 bytes = i8vec4(-1, 2, -3, 4);
    put(float16BitsToUint16(float16_t(third))); put(floatBitsToUint(float(tenth))); put(float16BitsToUint16(large + 1.0hf));
    put(float16BitsToUint16(float16_t(odd))); put(floatBitsToUint(float(huge))); put(doubleBitsToUint64(double(past)));
    put(doubleBitsToUint64(tenth * 3.0lf)); put(doubleBitsToUint64(tenth + third)); put(floatBitsToUint(float(small)));
    put(doubleBitsToUint64(sqrt(tenth))); put(uint64_t(1.8e19lf + tenth)); put(int64_t(-9.0e18 * third));
    put(pack32(bytes)); put(unpack8(int16_t(odd * 31)).y); put(unpack16(past).w); put(unpackDouble2x32(tenth).x);
    put(packInt2x16(i16vec2(bytes))); put(unpackUint4x16(huge).z); put(packInt2x32(ivec2(bytes.zx))); put(unpackInt2x16(-odd).y);
    put(int(unpackFloat2x16(0x4500c400u + odd).y)); put(int(int16BitsToFloat16(-15360s))); put(int(packDouble2x32(uvec2(odd, 0x40590000))));
    put(uint(uint8_t(bytes.x))); put(uint(int8_t(uint16_t(odd * 127)))); put(bool(huge << 63)); put(bool(uint8_t(odd - 1)));
    put(int(float16_t(float(x.x & 0xfff) + 0.5))); put(floatBitsToUint(float(float16_t(float(x.y & 0xfff) / 8.0 + 1.0))));
    put(int(x.x) < 0l); put(uint64_t(int(x.x))); put(int64_t(uint(x.x))); put(uint(x.y) == x.y); put(x.x >> 32 >> 31 >> 1);
    int exponent; put(doubleBitsToUint64(frexp(tenth, exponent))); put(exponent); put(doubleBitsToUint64(ldexp(tenth, 700)));
    double whole; put(doubleBitsToUint64(modf(tenth + 1e10lf, whole))); put(int64_t(whole));`,
  ],
  'matrices of other widths': [
    [],
    `layout(binding = 3, scalar, row_major) buffer B { uint8_t first; f16mat2x3 m[2]; dmat3x2 d[2]; };`,
    `f16mat2x3 h = f16mat2x3(f16vec3(x.xyz & 3), f16vec3(1, 2, 3)); m[lane] = h; d[lane] = transpose(dmat2x3(h));
    put(int((m[lane] * f16vec2(2, 1)).z)); put(int((d[lane] * dmat2x3(h))[1][0])); put(int(determinant(dmat2(h))));
    dmat2 k = dmat2(1, 2, 3, 4); put(int(inverse(k)[1][0] * 2)); put(int((k * mat2(2.0))[0][1])); m[lane][1].y = 9.0hf;`,
  ],
};

/** `put` reports a value, and `x` is an input. */
export function shaderOfCase(title) {
  const [extensions, declarations, statements, size] = CASES[title];
  const enabled = extensions.map((name) => `\n#extension GL_${name} : require`).join('');
  const prelude = preludeOf(0).replace('\n', `${enabled}\n`);
  return `${size ? prelude.replace('local_size_x_id = 0', `local_size_x = ${size}`) : prelude}
#define put(value) results[2 * reported++ + lane].x = uint64_t(value)
${declarations}
void main() {
  uint lane = gl_LocalInvocationID.x, reported = 0;
  u64vec4 x = inputs[lane];
  ${statements}
}`;
}
