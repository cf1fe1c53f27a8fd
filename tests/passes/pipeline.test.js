import { afterEach, describe, expect, test, vi } from 'vitest';
import { Core } from '../../src/core/binding';
import { compile, InternalError } from '../../src/entries';
import { expectIdempotentPasses } from '../support/idempotence.js';
import { generateProgram } from '../support/programs/generate.js';
import { render } from '../support/programs/tree.js';

const PROGRAMS = Array.from({ length: 60 }, (_, seed) => render(generateProgram(seed + 1)));

const shader = (body, declarations = '') => `
@group(0) @binding(0) var<storage, read_write> out: array<f32>;
${declarations}
@compute @workgroup_size(1) fn main() { ${body} }`;

afterEach(() => vi.restoreAllMocks());

describe.each(['quick', 'speed', 'size'])('at %s', (optimize) => {
  test('the skip set saves runs and changes no byte', () => {
    const runs = { true: 0, false: 0 };
    for (const source of PROGRAMS) {
      const [on, off] = [true, false].map(
        (skipSet) => compile(source, { optimize, skipSet, onTime: () => runs[skipSet]++ }).code,
      );
      expect(on).toBe(off);
    }
    expect(runs.true).toBeLessThan(runs.false);
  });

  test('a pass that claims to be idempotent finds nothing on a second run', () => {
    expectIdempotentPasses(() => {
      for (const source of PROGRAMS) compile(source, { optimize, verify: true });
    });
  });
});

describe('options', () => {
  const counted = shader(
    'for (var i = 0; i < count; i++) { out[i] = 1; } if debug { out[9] = 2; }',
    '@id(7) override count = 2; override debug: bool;',
  );

  test('overrides, by name or id, take branches and loops with them', () => {
    const { code } = compile(counted, { overrides: { 7: 3, debug: false } });
    expect(code).toContain('out[2] = 1.0;');
    expect(code).not.toMatch(/for|if|out\[9\]/);
  });

  test.each([false, 2])('unroll: %s keeps a loop of three trips', (unroll) => {
    expect(compile(counted, { overrides: { 7: 3, debug: false }, unroll }).code).toContain('i < 3');
  });

  test('unroll raises the limit too', () => {
    const long = shader('for (var i = 0; i < 40; i++) { out[i] = 1; }');
    expect(compile(long).code).toContain('for');
    expect(compile(long, { unroll: 40 }).code).toContain('out[39]');
  });

  test('fastMath reassociates, and nothing else does', () => {
    const source = shader('out[0] = out[1] * 3 * 5;');
    expect(compile(source).code).toContain('* 3.0 * 5.0');
    expect(compile(source, { fastMath: true }).code).toContain('* 15.0');
  });

  test('passes can be skipped and printed after', () => {
    const source = shader('let x = 2.0; out[0] = x * x;');
    const printed = [];
    compile(source, { printAfter: ['constant-folding'], onPrint: (pass, text) => printed.push([pass, text]) });
    expect(printed).toEqual([['constant-folding', expect.stringContaining(', 4.0')]]);
    expect(compile(source, { to: 'ir', skipPasses: ['constant-folding'] }).code).toContain('mul f32 2.0, 2.0');
  });

  test.each([
    { optimize: 'fast' },
    { to: 'hlsl' },
    { unroll: -1 },
    { skipPasses: ['leave-ssa'] },
    { printAfter: ['nothing'] },
    { minify: 'whitespace', sourceMap: true },
  ])('%j is refused', (options) => {
    expect(() => compile(shader(''), options)).toThrow(RangeError);
  });
});

test('a fault inside a pass names it and asks for a report, and the next call works', () => {
  const source = shader('out[0] = 1;');
  const expected = compile(source).code;
  const run = Core.prototype.run;
  // No pass has this number, so the core traps.
  vi.spyOn(Core.prototype, 'run').mockImplementationOnce(function () {
    return run.call(this, -1);
  });
  expect(() => compile(source)).toThrow(
    expect.objectContaining({
      constructor: InternalError,
      message: expect.stringMatching(/'specialize-overrides'.*report/),
    }),
  );
  expect(compile(source).code).toBe(expected);
});

describe('a counted loop', () => {
  const isKept = (step, declarations) =>
    /\bfor\b/.test(
      compile(shader(`for (var i = 0; i < 8; i++) { ${step} }`, declarations), { skipPasses: ['inline'] }).code,
    );
  const callee = (statements) => `fn step(i: i32) { ${'out[i] = sin(out[i + 1]);'.repeat(statements)} }`;

  test('is weighed with the functions that it calls', () => {
    expect(isKept('step(i);', callee(1))).toBe(false);
    expect(isKept('step(i);', callee(40))).toBe(true);
    expect(isKept('outer(i);', `fn outer(i: i32) { step(i); } ${callee(40)}`)).toBe(true);
  });

  test('is kept if it waits at a barrier', () => {
    expect(isKept('out[i] = 1; workgroupBarrier();')).toBe(true);
  });
});
