// Accesses of every width to buffers, LDS, scratch and large constants, and every atomic operation.
enable f16;

struct Record { one: u32, half: f16, two: vec2u, three: vec3u, four: vec4u }
struct Triple { first: vec3u, last: u32 }
struct Atoms { plain: array<atomic<u32>, 2>, signed: array<atomic<i32>, 2> }
struct Output { records: array<Record, 160>, words: array<u32, 1280>, atoms: array<Atoms, 40> }
@group(0) @binding(0) var<storage, read_write> out: Output;
@group(0) @binding(1) var<storage> inputs: array<vec4u>;

var<workgroup> records: array<Record, 80>;
var<workgroup> words: array<u32, 160>;
var<workgroup> pairs: array<vec2u, 80>;
var<workgroup> triples: array<Triple, 80>;
var<workgroup> quads: array<vec4u, 80>;
var<workgroup> atoms: array<Atoms, 40>;

const PRIMES = array(
  2u, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67, 71, 73, 79, 83, 89, 97, 101, 103, 107, 109,
  113, 127, 131, 137, 139, 149, 151, 157, 163, 167, 173, 179, 181, 191, 193, 197, 199, 211, 223, 227, 229, 233, 239,
  241, 251, 257, 263, 269, 271, 277, 281, 283, 293, 307, 311, 313, 317, 331, 337, 347, 349, 353, 359, 367, 373, 379,
);

var<private> at: u32;

fn put(word: u32) {
  out.words[at] = word;
  at++;
}

fn recordOf(v: vec4u) -> Record {
  return Record(v.x, f16(v.y % 64), v.zw, v.yzx, v);
}

fn useAtomics(lane: u32, a: vec4u, b: vec4i) {
  let inLds = &atoms[lane].plain[0];
  let signedInLds = &atoms[lane].signed[0];
  atomicStore(inLds, a.w);
  put(atomicAdd(inLds, a.x));
  atomicAdd(inLds, a.x + 1);
  put(atomicMin(inLds, a.y));
  atomicMin(inLds, a.y + 1);
  put(atomicSub(inLds, a.z));
  atomicSub(inLds, a.z + 1);
  put(atomicMax(inLds, a.w));
  atomicMax(inLds, a.w + 1);
  put(atomicOr(inLds, a.x));
  atomicOr(inLds, a.x + 1);
  put(atomicXor(inLds, a.z));
  atomicXor(inLds, a.z + 1);
  put(atomicAnd(inLds, a.y));
  atomicAnd(inLds, a.y + 1);
  put(u32(atomicMax(signedInLds, b.x)));
  atomicMax(signedInLds, b.x / 2);
  put(u32(atomicMin(signedInLds, b.y)));
  atomicMin(signedInLds, b.y / 2);
  put(atomicExchange(inLds, lane % 2));
  put(u32(atomicCompareExchangeWeak(inLds, 1, a.x).exchanged));
  put(atomicLoad(inLds) + u32(atomicLoad(signedInLds)));
  let inBuffer = &out.atoms[lane].plain[0];
  let signedInBuffer = &out.atoms[lane].signed[0];
  atomicStore(inBuffer, a.w);
  put(atomicAdd(inBuffer, a.x));
  atomicAdd(inBuffer, a.x + 1);
  put(atomicMin(inBuffer, a.y));
  atomicMin(inBuffer, a.y + 1);
  put(atomicSub(inBuffer, a.z));
  atomicSub(inBuffer, a.z + 1);
  put(atomicMax(inBuffer, a.w));
  atomicMax(inBuffer, a.w + 1);
  put(atomicOr(inBuffer, a.x));
  atomicOr(inBuffer, a.x + 1);
  put(atomicXor(inBuffer, a.z));
  atomicXor(inBuffer, a.z + 1);
  put(atomicAnd(inBuffer, a.y));
  atomicAnd(inBuffer, a.y + 1);
  put(u32(atomicMax(signedInBuffer, b.x)));
  atomicMax(signedInBuffer, b.x / 2);
  put(u32(atomicMin(signedInBuffer, b.y)));
  atomicMin(signedInBuffer, b.y / 2);
  put(atomicExchange(inBuffer, lane % 2));
  put(u32(atomicCompareExchangeWeak(inBuffer, 1, a.x).exchanged));
  put(atomicLoad(inBuffer) + u32(atomicLoad(signedInBuffer)));
}

@compute @workgroup_size(40)
fn main(@builtin(local_invocation_index) lane: u32) {
  let a = inputs[lane];
  let b = inputs[lane + 1];
  at = lane * 32;
  useAtomics(lane, a, vec4i(b));

  var local: array<Record, 24>;
  local[a.x % 24] = recordOf(a);
  local[b.y % 24] = recordOf(b);
  records[2 * lane + a.y % 2] = local[a.x % 24];
  words[4 * lane] = a.x;
  words[4 * lane + 2] = b.x;
  out.records[4 * lane + a.z % 2] = records[2 * lane + b.z % 2];
  pairs[2 * lane + a.x % 2] = a.xy;
  triples[2 * lane + a.x % 2].first = b.xyz;
  quads[2 * lane + a.x % 2] = a + b;
  workgroupBarrier();
  let own = 2 * lane + b.x % 2;
  put(dot(pairs[own], inputs[2].xy) + dot(triples[own].first, b.zyx) + dot(quads[own], a));
  out.records[4 * lane + 2] = out.records[4 * lane + b.w % 2];
  out.records[4 * lane + 3] = local[b.y % 3];
  put(words[4 * lane] + 3 * words[4 * lane + 2]);
  put(PRIMES[a.x % 75] + 1000 * PRIMES[inputs[0].x % 75]);
}
