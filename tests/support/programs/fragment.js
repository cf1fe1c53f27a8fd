// A generated program without what only compute shaders have, so that it can be translated to GLSL ES.

const STAND_INS = [
  [/@group\(0\) @binding\(0\) var<storage, read_write>|var<workgroup>/g, 'var<private>'],
  [/ptr<(storage|workgroup),/g, 'ptr<private,'],
  [/, read_write>/g, '>'],
  [/atomic<(\w+)>/g, '$1'],
  ['tail: array<u32>', 'tail: u32'],
  [/arrayLength\(&/g, '('],
  [/\w+Barrier\(\);/g, '{}'],
  [/(workgroupUniformLoad|atomicLoad)\(&/g, '('],
  [/atomicCompareExchangeWeak\(&out\.level,/g, 'swap_i32('],
  [/atomicCompareExchangeWeak\(&[\w.]+,/g, 'swap_u32('],
  [/atomic\w+\(&out\.level,/g, 'stir_i32('],
  [/atomic\w+\(&[\w.]+,/g, 'stir_u32('],
  [/@compute @workgroup_size\(1\)\nfn main\(@builtin\(\w+\)/, 'fn program('],
];

const effectsOn = (type, place) => `
struct Swapped_${type} { old_value: ${type}, exchanged: bool }
fn stir_${type}(x: ${type}) -> ${type} { let old = ${place}; ${place} = old * 3 + x; return old; }
fn swap_${type}(x: ${type}, y: ${type}) -> Swapped_${type} { return Swapped_${type}(stir_${type}(y), x < y); }`;

const DIGEST = `
fn digest() -> vec4f {
  program(0u);
  var sum = u32(out.level) + out.count * 5u;
  for (var i = 0; i < 8; i++) { sum = sum * 31u + out.words[i]; }
  return vec4f(vec4u(sum >> 16u, sum & 65535u, out.hash >> 16u, out.hash & 65535u));
}`;

/** Two shaders that give one digest of the program's results: as a colour, and in a buffer. */
export function asFragmentAndCompute(program) {
  const portable = STAND_INS.reduce((text, [pattern, standIn]) => text.replace(pattern, standIn), program);
  const shared = portable + effectsOn('i32', 'out.level') + effectsOn('u32', 'out.count') + DIGEST;
  return {
    fragment: `${shared}\n@fragment fn main() -> @location(0) vec4f { return digest(); }`,
    compute: `${shared}\n@group(0) @binding(0) var<storage, read_write> result: vec4f;
@compute @workgroup_size(1) fn main() { result = digest(); }`,
  };
}
