// Seeded tiny shaders that each ask one question of a checker, where mutants of real shaders seldom go.

const words = (text) => text.trim().split(/\s+/);

const SCALARS = {
  int: words('0 1 2 3 (-1) (-7) 31 32 40 200 70000 2147483647 2147483648 (-2147483648) 4294967295 9223372036854775807'),
  float: words('0.0 0.5 1.0 (-1.5) 2.5 0.1 100.25 1e-3 1e10 (-1e30) 1e300 0x1.8p3'),
  i32: words('0i 1i 5i (-1i) (-9i) 300i 2147483647i i32(-2147483648)'),
  u32: words('0u 1u 5u 16u 31u 32u 0x80000000u 0x3c00c000u 4294967295u'),
  f32: words('0f 0.25f 1f (-1f) 3.5f (-2.5f) 1e20f 3e38f'),
  f16: words('0h 0.5h 1h (-2h) 7.25h 60000h'),
  bool: words('true false'),
};

/** By how many arguments they take. */
const CALLEES = [
  words('vec2 vec3f mat2x2f i32 array<u32,2>'),
  words(`abs sign saturate floor ceil round trunc fract degrees radians sqrt inverseSqrt exp exp2 log log2 sin cos asin
    acos atan sinh cosh tanh asinh acosh atanh quantizeToF16 frexp modf length normalize determinant transpose all any
    countLeadingZeros countTrailingZeros countOneBits firstLeadingBit firstTrailingBit reverseBits pack4x8snorm
    pack4x8unorm pack4xI8 pack4xU8 pack4xI8Clamp pack4xU8Clamp pack2x16snorm pack2x16unorm pack2x16float unpack4x8snorm
    unpack4x8unorm unpack4xI8 unpack4xU8 unpack2x16snorm unpack2x16unorm unpack2x16float bool i32 u32 f32 f16 vec2 vec3f
    vec2u vec4i vec2h vec2<bool> mat2x2 mat2x2h bitcast<u32> bitcast<i32> bitcast<f32> bitcast<vec2h> bitcast<vec2u>
    bitcast<vec4h> - ! ~`),
  words(
    'min max pow atan2 step ldexp distance dot cross reflect dot4U8Packed dot4I8Packed vec2 vec3 vec4f mat2x2 array',
  ),
  words('select clamp fma smoothstep mix refract faceForward extractBits vec3 vec4 mat3x2'),
  words('insertBits vec4 mat2x2 mat2x2f'),
];

const OPERATORS = words('+ - * * / % & | ^ << >> < <= == != && ||');

/** An operator or builtin on edge values, mostly of one type. `wrap` may turn some into run-time values. */
export function randomOperation(random, wrap = (text) => text) {
  const kinds = Object.keys(SCALARS);
  const shapes = ['', '', '', 'vec2', 'vec2', 'vec3', 'vec4', 'mat2x2', 'mat3x2'];
  const [usualKind, usualShape] = [random.pick(kinds), random.pick(shapes)];
  const operand = () => {
    const kind = random.chance(0.75) ? usualKind : random.pick(['int', 'float', 'u32', ...kinds]);
    const shape = random.chance(0.8) ? usualShape : random.pick(shapes);
    const count = (shape.match(/\d/g) ?? []).reduce((product, size) => product * size, 1);
    return wrap(`${shape}(${Array.from({ length: count }, () => random.pick(SCALARS[kind]))})`);
  };
  if (random.chance(0.3)) return `(${operand()} ${random.pick(OPERATORS)} ${operand()})`;
  const count = random.weighted([
    [1, 0],
    [40, 1],
    [20, 2],
    [15, 3],
    [4, 4],
  ]);
  const callee = random.pick(CALLEES[count]);
  const member = { frexp: ['.fract', '.exp'], modf: ['.fract', '.whole'], array: ['[0]', '[1]'] }[callee] ?? [''];
  return `(${callee}(${Array.from({ length: count }, operand)}))${random.pick(member)}`;
}

export function operationProbe(random) {
  const lets = [];
  const operation = randomOperation(random, (text) => (random.chance(0.3) ? `v${lets.push(text)}` : text));
  return `enable f16; fn f() { ${lets.map((text, i) => `let v${i + 1} = ${text}; `).join('')}var result = ${operation}; }`;
}

const TEXTURES = words(`1d<f32> 2d<f32> 2d<u32> 2d_array<f32> 2d_array<i32> 3d<f32> cube<f32> cube_array<f32>
  multisampled_2d<f32> depth_2d depth_2d_array depth_cube depth_cube_array depth_multisampled_2d external
  storage_1d<r32float,read> storage_2d<r32float,write> storage_2d_array<r32uint,read_write> storage_3d<r32float,write>`);

const TEXTURE_FUNCTIONS = words(`Sample SampleBias SampleGrad SampleLevel SampleCompare SampleCompareLevel Gather
  SampleBaseClampToEdge GatherCompare Dimensions NumLayers NumLevels NumSamples Load Load Store`);

export function textureProbe(random) {
  const name = random.pick(TEXTURE_FUNCTIONS);
  const texture = random.pick(TEXTURES);
  const point = /1d/.test(texture) ? '0' : /3d|cube/.test(texture) ? 'vec3(0)' : 'vec2(0)';
  const args = name === 'Gather' && random.chance(0.5) ? [random.pick(['1', '4', 'n']), 't'] : ['t'];
  if (/Sample(?!s)|Gather/.test(name)) args.push(name.includes('Compare') ? 'c' : 's');
  if (!/Dim|Num/.test(name)) args.push(point);
  const extras = ['0', '0', '1u', 'n', '0.5', point, point, 'vec2(8)', 'vec2(n)', 'vec4(1)'];
  for (let count = random.pick([0, 0, 1, 1, 1, 2, 2, 3]); count > 0; count--) args.push(random.pick(extras));
  const call = `${name === 'Store' ? '' : '_ = '}texture${name}(${args})`;
  return `fn f(t: texture_${texture}, s: sampler, c: sampler_comparison, n: i32) { ${call}; }`;
}

/** Control flow over a few variables, with a little that varies and a little that must not. */
export function flowProbe(random) {
  const value = (depth = 0) =>
    random.weighted([
      [8, () => random.pick(['a', 'b', 'v.x', 'v[a]', '*p', 'n', '1'])],
      [1.2, () => random.pick(['mine', 'subgroupAdd(1)'])],
      [depth < 2 ? 2 : 0, () => `(${value(depth + 1)} + ${value(depth + 1)})`],
      [depth < 2 && canCall ? 1 : 0, () => `helper(${random.pick(['&a', '&b', 'p'])}, ${value(depth + 1)})`],
    ])();
  const condition = () => `${value()} > 0${random.chance(0.15) ? ` && ${value()} > 0` : ''}`;
  const block = (depth, jumps, mayJump = depth > 0 && jumps.length > 0) => {
    const statements = Array.from({ length: depth ? random.between(0, 2) : 5 }, () => statement(depth, jumps));
    if (mayJump && random.chance(0.25)) statements.push(random.pick(jumps));
    return statements.join(' ');
  };
  const statement = (depth, jumps) => {
    const inner = (...more) => `{ ${block(depth + 1, [...jumps, ...more])} }`;
    const nests = depth < 3 ? 1 : 0;
    return random.weighted([
      [6, () => `${random.pick(['a', 'b', '*p', 'v.x', 'v[b]'])} ${random.pick(['=', '=', '+='])} ${value()};`],
      [1, () => `${random.pick(['v', 'v.yx'])} = vec2(${value()});`],
      [2, () => random.pick(['workgroupBarrier();', 'workgroupBarrier();', '_ = subgroupElect();'])],
      [2 * nests, () => `if ${condition()} ${inner()}${random.chance(0.4) ? ` else ${inner()}` : ''}`],
      [nests / 2, () => `if ${condition()} ${inner()} else if ${condition()} ${inner()}`],
      [nests / 2, () => `switch ${value()} { case 1 ${inner('break;')} default ${inner('break;')} }`],
      [
        nests,
        () => `for (; ${condition()}; ${random.pick(['', 'a++', `b = ${value()}`])}) ${inner('break;', 'continue;')}`,
      ],
      [
        nests,
        () =>
          `loop { ${block(depth + 1, [...jumps, 'break;', 'continue;'])} continuing { ${block(depth + 1, [])} break if ${condition()}; } }`,
      ],
    ])();
  };
  const locals = 'var a = 0; var b = 0; var v = vec2i();';
  let canCall = false;
  const helper = `fn helper(p: ptr<function, i32>, n: i32) -> i32 { ${locals} ${block(2, ['return a;'], false)} return ${value()}; }`;
  canCall = true;
  const main = `fn main(n: i32) { ${locals} var c = 0; let p = &c; ${block(0, ['return;'])} }`;
  return `enable subgroups; var<private> mine: i32; ${helper} ${main}`;
}

export const PROBES = { operation: operationProbe, texture: textureProbe, flow: flowProbe };
