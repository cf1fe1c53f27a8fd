// Valid shaders that an optimiser can easily turn into ones that a browser refuses.
import { describe, expect, test } from 'vitest';
import { compile } from '../../src/entries';
import { dawnError } from '../support/dawn.js';
import { SETTINGS } from '../support/shaders.js';

const shader = (body, declarations = '') => `
@group(0) @binding(0) var<storage, read_write> out: array<i32>;
@group(0) @binding(1) var<uniform> u: vec4i;
${declarations}
@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) lane: u32) { ${body} }`;

const times = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join('\n');
const SOMETIMES = 'if lane == 0 { out[0] = 1; if out[1] == 0 { break; } } out[2] = 1;';
const NEEDS_UNIFORM_X = 'if x > 0 { workgroupBarrier(); }';

describe.each([
  [
    'a barrier in the else of a uniform if, whose first arm has a divergent return',
    shader(
      'if u.x > 0 { if lane == 0 { out[0] = 1; return; } out[1] = 2; return; } else { workgroupBarrier(); out[2] = 3; } out[3] = 4;',
    ),
  ],
  [
    'a uniform store in the else of an if whose first arm has a divergent break',
    shader(
      `var x = 0; switch u.x { default: { if u.y > 0 { ${SOMETIMES} break; } else { x = u.z; } out[3] = 1; } } ${NEEDS_UNIFORM_X}`,
    ),
  ],
  [
    'a uniform store before a divergent break of a switch',
    shader(`var x = 0; switch u.x { case 1: { x = u.y; ${SOMETIMES} } default: { x = 2; } } ${NEEDS_UNIFORM_X}`),
  ],
  [
    'a variable that a case with a divergent break leaves alone',
    shader(
      `var x = u.z; switch u.x { case 1: { ${SOMETIMES} } case 2: { x = 1; } default: { x = 2; } } ${NEEDS_UNIFORM_X}`,
    ),
  ],
  [
    'a uniform store before a divergent break of a loop that never repeats',
    shader(`var x = 0; loop { x = u.y * 3; ${SOMETIMES} break; } ${NEEDS_UNIFORM_X}`),
  ],
  [
    'a uniform store through a pointer before a divergent return',
    shader(
      `var x = 0; put(&x, lane); ${NEEDS_UNIFORM_X}`,
      `fn put(p: ptr<function, i32>, lane: u32) { *p = u.y * 3; ${SOMETIMES.replace('break', 'return')} }`,
    ),
  ],
  [
    'a divergent store before a uniform return from a loop',
    shader(
      `let x = count(lane); ${NEEDS_UNIFORM_X}`,
      `fn count(lane: u32) -> i32 {
        var x = u.x;
        loop {
          if u.y == 1 { x = i32(lane); if out[0] == 1 { out[1] = x; x += 2; } out[2] = x; return 0; }
          if u.z == x { break; }
          x++;
        }
        return x;
      }`,
    ),
  ],
  [
    'a loop whose only exit folds away',
    shader('out[0] = spin();', 'fn spin() -> i32 { var done = false; loop { out[1]++; if done { return 1; } } }'),
  ],
  [
    'an index and a divisor that become override expressions',
    shader('var a = array(1, 2, 3); let i = n; out[0] = a[i] + 10 / (i - 1);', 'override n = 5;'),
  ],
  [
    'a uniform store to the whole of an array of one element',
    shader(`var a = array(i32(lane)); out[0] = a[u.y]; a = array(u.x); let x = a[u.y]; ${NEEDS_UNIFORM_X}`),
  ],
  [
    'overrides with the names of what the compiler would add',
    shader(
      'var x = u.x; if u.y > x { x = u.y; } out[0] = x + select + max + read + table[0]; out[1] = i32(clamp(f32(x), 0, 1));',
      'override select = 1; override max = 2; override saturate = 3; override read = 4; @group(0) @binding(2) var<storage> table: array<i32>;',
    ),
  ],
  ['an override named max beside a select', shader('out[0] = select(u.x, u.y, u.x < u.y) + max;', 'override max = 2;')],
  [
    'an index that unrolling takes out of range',
    shader('var a = array(1, 2); for (var i = 0; i < 4; i++) { out[i] = a[i] / (i - 2); }'),
  ],
  [
    '150 early returns',
    shader(
      'out[0] = pick(out[0]);',
      `fn pick(x: i32) -> i32 { ${times(150, (i) => `if x == ${i} { out[9] = ${i}; return ${i * i}; }`)} return 0; }`,
    ),
  ],
  [
    'a chain of 100 else-ifs that each set a value',
    shader(`var p = 0; if u.x < 0 {} ${times(100, (i) => `else if u.x == ${i} { p = ${i}; }`)} out[0] = p;`),
  ],
  [
    'a chain of 100 else-ifs whose tests share values with their arms',
    shader(`if u.x < 0 {} ${times(100, (i) => `else if u.y * ${i + 2} > 9 { out[0] = u.y * ${i + 2}; }`)}`),
  ],
  [
    '200 continues',
    shader(`for (var i = 0; i < u.x; i++) { ${times(200, (i) => `if out[i] == ${i} { continue; } out[${i}] = 1;`)} }`),
  ],
  [
    'a chain of 200 calls, each inside an if',
    shader(
      'out[0] = f200(out[0]);',
      `fn f0(x: i32) -> i32 { return x; } ${times(200, (i) => `fn f${i + 1}(x: i32) -> i32 { if x > ${i} { out[1] = x; return f${i}(x); } return 2; }`)}`,
    ),
  ],
])('%s', (_, source) => {
  test('is valid to begin with', async () => expect(await dawnError(source)).toBeNull());

  test.each(SETTINGS)('is still accepted at %s', async (_, options) => {
    expect(await dawnError(compile(source, { ...options, verify: true }).code)).toBeNull();
  });
});

test.each([
  ['a float quotient', 'override unused = 1 / f32(n);'],
  ['a quotient of another override', 'override m: i32; override unused = m / n;'],
  ['a shift of another override', 'override m: i32; override unused = m << u32(n + 40);'],
  ['crossed bounds', 'override m: i32; override unused = clamp(m, 1, n);'],
])('a given override may make an unused default fail: %s', async (_, declarations) => {
  const source = shader('out[0] = n;', `override n = 1; ${declarations}`);
  const { code } = compile(source, { overrides: { n: 0 }, verify: true });
  expect(code).toContain('override unused');
  expect(await dawnError(code)).toBeNull();
});
