import { describe, expect, test } from 'vitest';
import { analyze } from '../../src/entries/amd';

/** `u` is uniform and `d` is not. `work()` is too much to flatten, and `go()` is a test that may differ each time. */
function blocksOf(body) {
  const source = `
    @group(0) @binding(0) var<uniform> u: vec4u;
    @group(0) @binding(1) var<storage, read_write> out: array<atomic<u32>, 64>;
    fn work() { atomicStore(&out[0], 1); }
    fn go() -> bool { return atomicAdd(&out[1], 1) < 9; }
    @fragment fn main(@location(0) @interpolate(flat) d: vec4u) { ${body} }`;
  return analyze(source, { graph: true, verify: true })[0].blocks;
}

const withKind = (blocks, kind) => blocks.filter(({ kinds }) => kinds.includes(kind));
const shapeOf = (blocks) =>
  blocks.map(({ kinds, logicalSuccessors, linearSuccessors }) => [
    kinds.join(' '),
    logicalSuccessors,
    linearSuccessors,
  ]);

test('a uniform if is a scalar branch, with one graph', () => {
  expect(shapeOf(blocksOf('if u.x > 1 { work(); }'))).toEqual([
    ['top-level', [1, 2], [1, 2]],
    ['top-level', [3], [3]],
    ['top-level', [3], [3]],
    ['top-level', [], []],
  ]);
});

test('a divergent if takes the wave through both arms', () => {
  expect(shapeOf(blocksOf('if d.x > 1 { work(); }'))).toEqual([
    ['top-level branch', [1, 4], [1, 2]],
    ['', [6], [3]],
    ['helper', [], [3]],
    ['invert', [], [4, 5]],
    ['', [6], [6]],
    ['helper', [], [6]],
    ['top-level merge', [], []],
  ]);
});

test('a uniform break goes straight to the exit', () => {
  const blocks = blocksOf('for (var i = 0u; i < u.x; i++) { work(); }');
  const exit = blocks.indexOf(withKind(blocks, 'loop-exit')[0]);
  expect(withKind(blocks, 'break')).toMatchObject([{ logicalSuccessors: [exit], linearSuccessors: [exit] }]);
  expect(withKind(blocks, 'helper')).toEqual([]);
});

test.each([
  ['break', 'loop-exit', 'loop { if go() { break; } }'],
  [
    'continue',
    'loop-continuing',
    'for (var i = 0u; i < u.x; i++) { if d.x > i { if go() { continue; } work(); } work(); }',
  ],
])('a divergent %s lets the wave follow only once no lane is left', (kind, targetKind, body) => {
  const blocks = blocksOf(body);
  const target = blocks.indexOf(withKind(blocks, targetKind)[0]);
  const [jump] = withKind(blocks, kind);
  const [follows, goesOn] = jump.linearSuccessors.map((id) => blocks[id]);
  expect(jump.logicalSuccessors).toEqual([target]);
  expect(follows).toMatchObject({ kinds: ['helper'], linearSuccessors: [target] });
  expect(goesOn.linearSuccessors).not.toEqual([target]);
});

test('loop depth rises at a header and falls at an exit', () => {
  const blocks = blocksOf('while go() { while go() { work(); } work(); }');
  expect(withKind(blocks, 'loop-header').map(({ loopDepth }) => loopDepth)).toEqual([1, 2]);
  expect(withKind(blocks, 'loop-exit').map(({ loopDepth }) => loopDepth)).toEqual([1, 0]);
});

describe('a loop gets an exit for an empty exec', () => {
  const inner = 'while go() { work(); }';
  test.each([
    ['not by default', inner, []],
    ['not after a discard at the top level', `if d.x > 1 { discard; } ${inner}`, []],
    ['if it discards', 'while go() { if d.x > 1 { discard; } }', [1]],
    ['after a discard in a divergent if', `if d.y > 1 { work(); if d.x > 1 { discard; } ${inner} }`, [1]],
    ['not once that if has ended', `if d.y > 1 { work(); if d.x > 1 { discard; } } ${inner}`, []],
    ['after a discard in an outer loop', `while go() { if d.x > 1 { discard; } ${inner} }`, [2, 1]],
    [
      'after a divergent break in the same divergent if',
      `loop { if d.y > 1 { if go() { break; } ${inner} } work(); }`,
      [2],
    ],
    ['not at the top of the body after a divergent break', `loop { if go() { break; } ${inner} }`, []],
    [
      'after a break that follows a continue',
      `loop { if d.y > 1 { if go() { continue; } work(); } if go() { break; } ${inner} }`,
      [2],
    ],
    ['if it has no other', 'loop { if u.x > 1 && false { break; } work(); }', [1]],
  ])('%s', (_, body, depths) => {
    expect(withKind(blocksOf(body), 'continue-or-break').map(({ loopDepth }) => loopDepth)).toEqual(depths);
  });
});

test('a switch and an early return become ifs', () => {
  const blocks = blocksOf(
    'switch d.x { case 0: { if go() { break; } work(); } case 1, 2: { return; } default: {} } work();',
  );
  expect(withKind(blocks, 'loop-header')).toEqual([]);
  expect(blocks.filter(({ linearSuccessors }) => linearSuccessors.length === 0)).toEqual([blocks.at(-1)]);
});

test('a call that never returns is inlined too', () => {
  const source = `#version 310 es
    layout(local_size_x = 1) in;
    layout(binding = 0) buffer Counts { uint n; };
    uint spin() { for (;;) atomicAdd(n, 1u); return 0u; }
    void main() { if (n > 0u) n = spin(); }`;
  const [{ blocks }] = analyze(source, { from: 'glsl', stage: 'compute', graph: true, verify: true });
  expect(withKind(blocks, 'loop-header')).toHaveLength(1);
});
