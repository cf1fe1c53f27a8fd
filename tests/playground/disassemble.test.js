import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { compile } from '../../src/entries';
import { shortestDecimal } from '../../src/playground/decimal';
import { disassemble } from '../../src/playground/spirv/disassemble';

const MODULE = compile(readFileSync('examples/blur.wgsl', 'utf8'), { to: 'spirv', debug: true }).code;

it('names types, constants, enumerants and extended instructions', () => {
  const { text } = disassemble(MODULE);
  expect(text).toContain('OpEntryPoint GLCompute %main "main"');
  expect(text).toContain('OpExecutionMode %main LocalSize 8 8 1');
  expect(text).toContain('%v4float = OpTypeVector %float 4');
  expect(text).toContain('%float_n0_5 = OpConstant %float -0.5');
  expect(text).toMatch(/OpExtInst %float %\w+ Exp %\w+/);
});

it('lists a module with any word damaged, and knows where each instruction is', () => {
  for (let at = 0; at < MODULE.length; at += 3) {
    const { text, rows } = disassemble(MODULE.with(at, Math.imul(at + 1, 0x9e3779b1) >>> (at % 32)));
    const lines = text.split('\n');
    const misplaced = rows.filter(
      ({ span }) => !lines[span.line - 1].endsWith(text.slice(span.start, span.end).split('\n')[0]),
    );
    expect(misplaced).toEqual([]);
  }
});

it.each([
  [Math.fround(0.6), 32, '0.6'],
  [Math.fround(1 / 3), 32, '0.33333334'],
  [Math.fround(1e-45), 32, '1e-45'],
  [16777216, 32, '16777216'],
  [0.60009765625, 16, '0.6'],
  [-0.0999755859375, 16, '-0.1'],
  [0.1 + 0.2, 64, '0.30000000000000004'],
])('spells %f of %i bits as %s', (value, bits, text) => expect(shortestDecimal(value, bits)).toBe(text));
