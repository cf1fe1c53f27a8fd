import { readFileSync } from 'node:fs';
import { decode } from '@jridgewell/sourcemap-codec';
import { describe, expect, test } from 'vitest';
import { compile } from '../../src/entries';
import { readWgsl } from '../support/read.js';
import { writeWgsl } from '../support/wgsl-output.js';

const SOURCE = `@group(0) @binding(0) var<uniform> tint: vec4f;

fn wave(phase: f32) -> f32 {
  return sin(phase);
}

@fragment
fn main(@location(0) depth: f32) -> @location(0) vec4f {
  if depth < 0.0 {
    discard;
  }
  return tint * exp(wave(depth));
}
`;

describe.each([false, true])('with minify %s', (minify) => {
  const { module } = readWgsl(SOURCE);
  const { code, map } = writeWgsl(module, { minify, sourceMap: true, source: SOURCE, fileName: 'wave.wgsl' });

  /** The source from the place that the first `text` of the output maps to. */
  function originOf(text) {
    const before = code.slice(0, code.indexOf(text)).split('\n');
    const segments = decode(map.mappings)[before.length - 1];
    const [, , line, column] = segments.findLast(([start]) => start <= before.at(-1).length);
    return SOURCE.split('\n')[line].slice(column);
  }

  test('the map names its source', () => {
    expect(map).toMatchObject({ version: 3, sources: ['wave.wgsl'], sourcesContent: [SOURCE] });
  });

  test.each(['sin(', 'exp(', 'discard'])('%s leads back to itself', (text) => {
    expect(originOf(text).slice(0, text.length)).toBe(text);
  });

  test('the map has the names that changed', () => {
    expect(map.names).toEqual(minify ? expect.arrayContaining(['wave', 'phase', 'depth']) : []);
  });

  test('asking for a map changes nothing', () => {
    expect(writeWgsl(module, { minify })).toEqual({ code });
  });
});

test('a variable that was a phi leads back to its declaration, and each store to its statement', () => {
  const source = readFileSync('examples/matmul.wgsl', 'utf8');
  const { code, map } = compile(source, { sourceMap: true });
  const segments = decode(map.mappings);
  const originsOf = (pattern) =>
    code.split('\n').flatMap((line, i) => (pattern.test(line) ? source.split('\n')[segments[i][0][2]] : []));
  expect(originsOf(/var tile/)).toEqual(Array(8).fill(expect.stringContaining('var tile')));
  expect(originsOf(/tile\w* \+=/)).toEqual(Array(8).fill(expect.stringContaining('tile[row] +=')));
});

test.each([false, true])('columns count UTF-16 units, with minify %s', (minify) => {
  const source = `override größe: f32; override 𐐷: f32; override 長: f32;
    @fragment fn main(@location(0) x: f32) -> @location(0) f32 { return x * größe * 𐐷 * 長 + exp(x); }`;
  const { code, map } = compile(source, { minify, sourceMap: true, optimize: 'none' });
  const placeOf = (text) =>
    text.split('\n').flatMap((line, i) => (line.includes('exp(') ? [i, line.indexOf('exp(')] : []));
  const [line, column] = placeOf(code);
  expect(decode(map.mappings)[line]).toContainEqual([column, 0, ...placeOf(source)]);
});
