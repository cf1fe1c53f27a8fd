// Which instructions are chosen. That they compute the right thing is the simulator's to show.
import { describe, expect, test } from 'vitest';
import { BlockKind } from '../../assembly/amd/shared/machine';
import { Modifier, Opcode } from '../../assembly/amd/shared/opcodes';
import { Phase } from '../../assembly/amd/shared/phases';
import { compileForAmd, mnemonicsOf } from '../support/amd.js';

/** `u` and `n` are uniform, and `x` and `i` differ by lane. */
const fragment = (body, type = 'f32') => `
  struct Uniforms { u: vec4f, n: vec4u, a: f32, b: f32, c: f32, list: array<vec4f, 8> }
  @group(0) @binding(0) var<uniform> all: Uniforms;
  @group(0) @binding(1) var image: texture_2d<f32>;
  @group(0) @binding(2) var linear: sampler;
  @group(0) @binding(3) var<storage, read_write> out: array<u32, 64>;
  @fragment fn main(@location(0) x: vec4f, @location(1) @interpolate(flat) i: vec4u) -> @location(0) ${type} {
    let u = all.u; let n = all.n;
    ${body}
  }`;

const programOf = (body, type, options, phase) => compileForAmd(fragment(body, type), options, phase)[0];
const instructionsOf = (program) => program.blocks.flatMap(({ instructions }) => instructions);
const matching = (program, pattern) => mnemonicsOf(program).filter((name) => pattern.test(name));
const ARITHMETIC = /^v_(?!interp)|^s_(?!mov|endpgm|load|buffer|wqm)/;

test.each([
  ['x.x * x.y + x.z', 'f32', ['v_fma_f32']],
  ['x.z - x.x * x.y', 'f32', ['v_fma_f32']],
  ['x.x * x.y + sqrt(x.x * x.y)', 'f32', ['v_mul_f32', 'v_sqrt_f32', 'v_add_f32']],
  ['x.x / x.y', 'f32', ['v_rcp_f32', 'v_mul_f32']],
  ['pow(x.x, x.y)', 'f32', ['v_log_f32', 'v_mul_f32', 'v_exp_f32']],
  ['clamp(x.x, 2.0, 7.0)', 'f32', ['v_med3_f32']],
  ['min(min(x.x, x.y), x.z)', 'f32', ['v_min3_f32']],
  ['u.x + u.y', 'f32', ['v_add_f32']],
  ['n.x + n.y', 'u32', ['s_add_u32']],
  ['n.x * 4 + n.y', 'u32', ['s_lshl2_add_u32']],
  ['(n.x * 4 + n.y) ^ (n.x * 4 + n.z)', 'u32', ['s_lshl2_add_u32', 's_lshl2_add_u32', 's_xor_b32']],
  ['min(abs(x.x) + x.y * x.y, 1.0)', 'f32', ['v_fma_f32']],
  ['min(1.0 / abs(x.x), 1.0)', 'f32', ['v_rcp_f32', 'v_min_f32']],
  ['bitcast<i32>(n.x << 8) >> 24', 'i32', ['s_bfe_i32']],
  ['i.x * 8 + n.y', 'u32', ['v_lshl_add_u32']],
  ['i.x / 5', 'u32', ['v_mul_hi_u32', 'v_lshrrev_b32']],
  ['select(x.x, x.y, i.x < 3)', 'f32', ['v_cmp_gt_u32', 'v_cndmask_b32']],
])('%s', (expression, type, expected) => {
  expect(matching(programOf(`return ${expression};`, type), ARITHMETIC)).toEqual(expected);
});

test.each([
  ['-abs(x.x) * x.y', 'v_mul_f32', Modifier.Negate | Modifier.Absolute],
  ['saturate(x.x + x.y)', 'v_add_f32', Modifier.Clamp],
  ['sqrt(x.x) * 0.5', 'v_sqrt_f32', Modifier.Half],
])('%s is one instruction with modifiers', (expression, name, modifiers) => {
  const chosen = instructionsOf(programOf(`return ${expression};`)).filter(({ opcode }) =>
    ARITHMETIC.test(Opcode[opcode]),
  );
  expect(chosen).toMatchObject([{ opcode: Opcode[name], modifiers }]);
});

test('GFX9 reads one SGPR an instruction, and later GPUs two', () => {
  const copies = (gpu) => matching(programOf('return u.x * u.y;', 'f32', { gpu }), /p_copy/).length;
  expect([copies('raven'), copies('navi21')]).toEqual([1, 0]);
});

test('a literal that is used often gets an SGPR', () => {
  expect(matching(programOf('return x.xy * 1.7;', 'vec2f'), /p_copy/)).toEqual([]);
  expect(matching(programOf('return x * 1.7;', 'vec4f'), /p_copy/)).toHaveLength(1);
});

test.each([
  ['if n.x == 3 && n.y > 1 { out[n.z] = n.x * n.x; }', []],
  ['if n.x != 3 { out[0] = 1; } else { out[n.z] = n.x * n.x; }', []],
  ['if n.x == 3 { out[0] = 1; } else { out[n.z] = n.x * n.x; }', ['s_mul_i32']],
  ['if n.x == 3 || n.y > 1 { out[n.z] = n.x * n.x; }', ['s_mul_i32']],
])('an arm knows only what its test has found equal: %s', (body, products) => {
  expect(matching(programOf(`${body} return 0;`), /_mul_/)).toEqual(products);
});

describe('memory', () => {
  const ACCESSES = /buffer_|scratch_/;
  test.each([
    ['merges neighbours', 'return all.a + all.c + all.b;', ['s_buffer_load_dwordx4']],
    ['leaves a gap', 'return all.a + all.c;', ['s_buffer_load_dword', 's_buffer_load_dword']],
    ['reads no further than is used', 'return u.y;', ['s_buffer_load_dwordx2']],
    ['is scalar at a uniform index', 'return all.list[n.x].x;', ['s_buffer_load_dword', 's_buffer_load_dword']],
    ['is vector at a divergent index', 'return all.list[i.x].x;', ['buffer_load_dword']],
    ['merges stores', 'out[1] = i.x; out[0] = i.y; return 0;', ['buffer_store_dwordx2']],
    [
      'merges no load across a store',
      'let a = out[0]; out[i.x] = 1; return f32(a + out[1]);',
      ['buffer_load_dword', 'buffer_store_dword', 'buffer_load_dword'],
    ],
    ['keeps a small array in registers', 'var a: array<f32, 8>; a[i.x] = x.x; return a[i.y];', []],
    ['reads a table from a buffer', 'const a = array(1.0, 5, 2, 6, 9); return a[i.y];', ['buffer_load_dword']],
  ])('%s', (_, body, expected) => {
    expect(matching(programOf(body), ACCESSES)).toEqual(expected);
  });

  test('keeps a large array in scratch memory', () => {
    expect(programOf('var a: array<f32, 100>; a[i.x] = x.x; return a[i.y];').scratchBytes).toBe(400);
  });

  test('fetches only the channels that are used', () => {
    const program = programOf('let t = textureSample(image, linear, x.xy); return t.y + t.w;');
    const sample = instructionsOf(program).find(({ opcode }) => opcode === Opcode.image_sample);
    expect([sample.immediate & 15, sample.definitions[0].size]).toEqual([0b1010, 2]);
  });
});

test('helper lanes run only for derivatives, and never store', () => {
  const storeOf = (program) => instructionsOf(program).find(({ opcode }) => opcode === Opcode.buffer_store_dword);
  const [plain, quads] = ['x.x', 'dpdx(x.x)'].map((value) => programOf(`out[0] = 1; return ${value};`));
  expect([plain, quads].map((program) => matching(program, /s_wqm/).length)).toEqual([0, 1]);
  expect([plain, quads].map((program) => storeOf(program).modifiers & Modifier.Exact)).toEqual([0, Modifier.Exact]);
});

describe('loops', () => {
  test.each([
    ['a short count is unrolled', 'for (var k = 0; k < 20; k++)', 0],
    ['a long one is not', 'for (var k = 0; k < 40; k++)', 1],
    ['one that doubles is', 'for (var k = 1; k < 8; k *= 2)', 0],
  ])('%s', (_, header, loops) => {
    const { blocks } = programOf(`var y = x.x; ${header} { y = sqrt(y) + f32(k); } return y;`);
    expect(blocks.filter(({ kind }) => kind & BlockKind.LoopHeader)).toHaveLength(loops);
  });

  test.each([
    ['two tests that are known at first', 'if k > 99 { break; }', 0],
    ['a test that is not', 'if k > n.x { break; }', 1],
  ])('what does not change leaves a loop only past tests that the driver moves: %s', (_, test, depth) => {
    const body = `var y = x.x; for (var k = 0u; k < 200; k += n.y) { ${test} y *= sqrt(x.y + x.z); } return y;`;
    const holds = ({ instructions }) => instructions.some(({ opcode }) => opcode === Opcode.v_add_f32);
    expect(programOf(body).blocks.find(holds).loopDepth).toBe(depth);
  });

  test('a uniform counter is an SGPR inside, and a VGPR once lanes have left at different times', () => {
    const program = programOf('var k = 0u; for (; k < i.x; k++) {} return k * k;', 'u32');
    expect(matching(program, /_add_|_mul_/)).toEqual(['s_add_u32', 'v_mul_lo_u32']);
  });
});

describe('sinking', () => {
  const blockOfLoad = (body, sink) =>
    programOf(`let a = all.a; var y = x.x; ${body} return y;`, 'f32', { sink }).blocks.find(({ instructions }) =>
      instructions.some(({ opcode }) => opcode === Opcode.s_buffer_load_dword),
    );

  test('takes a load into the branch that uses it', () => {
    const isAtTop = (sink) => (blockOfLoad('if i.x > 0 { y += a; out[0] = 1; }', sink).kind & BlockKind.TopLevel) !== 0;
    expect([isAtTop('off'), isAtTop('on')]).toEqual([true, false]);
  });

  test('stops before a loop', () => {
    const depthOf = (sink) => blockOfLoad('while y < 9 { y += a; }', sink).loopDepth;
    expect([depthOf('on'), depthOf('into-loops')]).toEqual([0, 1]);
  });
});

test('scheduling brings the samples of one image together, ahead of their uses', () => {
  const body = `var y = sqrt(textureSample(image, linear, x.xy).x);
    y += sqrt(textureSample(image, linear, x.yx).x);
    return y + sqrt(textureSample(image, linear, x.xx).x);`;
  const order = (phase) =>
    matching(programOf(body, 'f32', {}, phase), /image|sqrt/)
      .map((name) => name[0])
      .join('');
  expect([order(Phase.Select), order(Phase.Schedule)]).toEqual(['iivviv', 'iiivvv']);
});
