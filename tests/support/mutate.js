// Seeded small changes to a WGSL shader, most of which keep its syntax and test the rules beyond it.

const TOKEN =
  /\/\/.*|\/\*[\s\S]*?\*\/|[A-Za-z_]\w*|(?:0[xX][\w.]+|\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?[iufh]?|->|&&|\|\||<<=?|\+\+|--|[-+*/%&|^<>=!]=|\S/g;

export const words = (text) => text.trim().split(/\s+/);

/** A member of a family may take the place of any other. */
const FAMILIES = [
  `bool i32 u32 f32 f16 vec2f vec3f vec4f vec2i vec3u vec4u vec4i mat2x2f mat3x3f mat4x4f atomic<u32> array<f32>
   array<u32,2> ptr<function,f32> sampler sampler_comparison texture_depth_2d texture_depth_cube texture_external
   texture_depth_2d_array texture_depth_multisampled_2d`,
  'vec2 vec3 vec4 mat2x2 mat3x3 mat4x4 mat4x3 mat2x4 array atomic bitcast',
  'texture_1d texture_2d texture_3d texture_cube texture_2d_array texture_cube_array texture_multisampled_2d',
  'texture_storage_1d texture_storage_2d texture_storage_3d texture_storage_2d_array',
  'rgba8unorm r32float r32uint rgba32sint bgra8unorm rg32float rgba16float r8unorm',
  'function private workgroup uniform storage immediate',
  'read write read_write',
  'let var const override',
  'vertex fragment compute must_use invariant',
  'location binding group id align size blend_src workgroup_size',
  `position vertex_index instance_index front_facing frag_depth sample_index sample_mask local_invocation_id
   local_invocation_index global_invocation_id workgroup_id num_workgroups subgroup_size subgroup_invocation_id
   subgroup_id num_subgroups workgroup_index primitive_index clip_distances`,
  'flat linear perspective center centroid sample first either',
  'off warning info error',
  'break continue return discard',
  `abs sign floor fract sqrt inverseSqrt exp log normalize length all any dpdx fwidth transpose determinant frexp modf
   countOneBits reverseBits pack4x8unorm unpack2x16float arrayLength acos saturate subgroupAdd quantizeToF16`,
  'min max pow step dot cross distance reflect atan2 ldexp subgroupShuffle',
  'clamp mix select smoothstep fma refract extractBits faceForward',
  `textureSample textureSampleLevel textureSampleBias textureSampleCompare textureSampleCompareLevel textureLoad
   textureStore textureGather textureDimensions textureNumLevels textureNumLayers textureSampleGrad`,
  'atomicLoad atomicStore atomicAdd atomicExchange atomicCompareExchangeWeak workgroupUniformLoad',
  'x y z w r a xy zw rg xyz rgb zyx xx xyzw rgba',
].map(words);

const OPERATORS = ['+ - * / %', '+ - * / % & | ^ <<', '== != <= >=', '&& || & |', '= += -= *= /= %= &= |= <<='].map(
  words,
);

const LITERALS = words(`0 1 2 3 7 32 64 0u 1u 33u 0i 1i 0.0 1.0 0.5 1f 1h -1 true false 2147483647 2147483648
  4294967295u 1e38 1e39 0x7fffffff 65536 vec2(1) vec3(0.0)`);

const ATTRIBUTES = words(`@location(0) @location(7) @builtin(position) @builtin(sample_mask) @interpolate(flat)
  @interpolate(linear,sample) @invariant @align(4) @align(32) @size(4) @size(64) @id(0) @group(0) @binding(0) @must_use
  @fragment @vertex @workgroup_size(1) @blend_src(0) @diagnostic(off,derivative_uniformity)`);

/** Each `$` becomes a name from nearby. */
const STATEMENTS =
  `break; | continue; | return; | discard; | return $; | workgroupBarrier(); | _ = dpdx(1.0); | _ = $; |
  _ = &$; | $ = $; | $++; | $(); | $ += $; | let $ = $; | var $ = $; | const fresh = $; | const_assert $ == $; |
  loop { } | loop { continuing { break if $; } } | if $ > $ { return; } | if $ == $ { workgroupBarrier(); } |
  if $.x > 0 { _ = fwidth(1.0); } | switch $ { default { } } | _ = $[4]; | _ = *$; | var fresh: $; | _ = $ / 0;`
    .split('|')
    .map((statement) => statement.trim());

const isName = (text) => /^[A-Za-z_]/.test(text);
const KEYWORD = /^(fn|if|else|for|while|loop|switch|case|default|struct|alias|enable|requires|return|let|var|const)$/;

class Site {
  constructor(source, random) {
    this.source = source;
    this.random = random;
    this.tokens = [...source.matchAll(TOKEN)].filter(([text]) => !/^\/[/*]/.test(text));
  }

  /** Moves to a random token that passes the test. */
  find(test) {
    const { tokens } = this;
    const indices = [...tokens.keys()].filter((i) => test(tokens[i][0], tokens[i - 1]?.[0], tokens[i + 1]?.[0]));
    this.at = this.random.pick(indices);
    return tokens[this.at]?.[0];
  }

  nearbyName() {
    const near = this.tokens.slice(Math.max(0, this.at - 60), this.at + 10).map(([text]) => text);
    return (
      this.random.pick(near.filter((text, i) => isName(text) && !KEYWORD.test(text) && near[i - 1] !== '@')) ?? 'x'
    );
  }

  /** The index of the next such token. */
  next(text) {
    const index = this.tokens.findIndex((token, i) => i >= this.at && token[0] === text);
    return index < 0 ? this.at : index;
  }

  /** The source, with `$&` in the replacement standing for the tokens from here to `last`. */
  replace(replacement, last = this.at) {
    const start = this.tokens[this.at].index;
    const end = this.tokens[last].index + this.tokens[last][0].length;
    const text = replacement.replaceAll('$&', () => this.source.slice(start, end));
    return this.source.slice(0, start) + text + this.source.slice(end);
  }
}

export function swapWithin(families, site) {
  const text = site.find((token) => families.some((family) => family.includes(token)));
  return text && site.replace(site.random.pick(site.random.pick(families.filter((family) => family.includes(text)))));
}

export const startsStatement = (text, before) =>
  ';{}'.includes(before) && isName(text) && !/^(fn|struct|if|else|for)$/.test(text);
export const isOperand = (text, before, after) => isName(text) && '(=,+-*'.includes(before) && ');,+*'.includes(after);

/** Weighted. Each gives nothing where the shader has no place for it. */
const MUTATIONS = [
  [8, (site) => swapWithin(FAMILIES, site)],
  [3, (site) => swapWithin(OPERATORS, site)],
  [
    4,
    (site) =>
      site.find((text, before) => isName(text) && !KEYWORD.test(text) && before !== '@') &&
      site.replace(site.nearbyName()),
  ],
  [4, (site) => site.find((text) => /^\.?\d|^true$|^false$/.test(text)) && site.replace(site.random.pick(LITERALS))],
  [1, (site) => site.find(isOperand) && site.replace(site.random.pick(LITERALS))],
  [
    1,
    (site) => site.find(isOperand) && site.replace(site.random.pick(words('&$& (*$&) (-$&) !$& ~$& $&[0] $&.x $&,$&'))),
  ],
  [
    1,
    (site) =>
      site.find((text, _, after) => text === '@' && !/vertex|fragment|compute/.test(after)) &&
      site.replace('', site.next(')')),
  ],
  [
    2,
    (site) =>
      site.find((text, _, after) => /^(@|fn|var|override)$/.test(text) || after === ':') &&
      site.replace(`${site.random.pick(ATTRIBUTES)} $&`),
  ],
  [2, (site) => site.find(startsStatement) && site.replace(site.random.pick(['', '$& $&', '{ $& }']), site.next(';'))],
  [
    4,
    (site) =>
      site.find((text, before) => /^(let|return|if|for)$/.test(text) && ';{}'.includes(before)) &&
      site.replace(`${site.random.pick(STATEMENTS).replaceAll('$', () => site.nearbyName())} $&`),
  ],
  [1, (site) => site.find(() => true) && site.replace(site.random.pick(['', '$& $&', ...words('( ) < > , ; . {')]))],
];

/** The shader with one change. */
export function mutate(source, random, mutations = MUTATIONS) {
  const site = new Site(source, random);
  for (let attempt = 0; attempt < 50; attempt++) {
    const mutant = random.weighted(mutations)(site);
    if (mutant && mutant !== source) return mutant;
  }
  return `${source};`;
}

/** Rougher treatment: a few changes, and perhaps a cut, a splice or a stray character. */
export function mangle(source, random, mutations = MUTATIONS) {
  let text = source;
  for (
    let count = random.weighted([
      [6, 1],
      [2, 2],
      [1, 4],
    ]);
    count > 0;
    count--
  )
    text = mutate(text, random, mutations);
  const [a, b] = [random.between(0, text.length), random.between(0, text.length)];
  return random.weighted([
    [14, text],
    [3, text.slice(0, a)],
    [2, text.slice(0, a) + text.slice(b)],
    [1, text.slice(0, a) + String.fromCharCode(random.between(0, random.pick([127, 0xffff]))) + text.slice(a)],
  ]);
}
