// What the core decides about WGSL on the IR has to be what WGSL's checker says of the text.
import { describe, expect, it, vi } from 'vitest';
import { GLSL_TARGET } from '../../src/driver/targets/glsl';
import { check, compile } from '../../src/entries';
import { InternalError } from '../../src/pipeline/internal-error';
import { refusalOf } from '../support/refusals.js';

const LEVELS = ['none', 'quick', 'speed', 'size'];
const toWgsl = (source, stage, options) =>
  compile(source, { from: 'glsl', to: 'wgsl', stage, flipY: 'none', verify: true, ...options });

/** A fragment shader with random control flow, and one derivative somewhere in it. */
function shaderFrom(seed) {
  const below = (count) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return (seed >>> 16) % count;
  };
  const pick = (...choices) => choices[below(choices.length)];
  const value = () => pick('u.x', 'u.y', 'u.z', 'u.w', 'a', 'a', 'b.x', 'b.y', 'same(a)', 'x');
  const test = () => `${value()} > ${below(9)}.0${pick('', '', '', ` && ${value()} < 9.0`)}`;
  const block = (depth, isInLoop) => {
    const statements = Array.from({ length: 1 + below(2) }, () => statement(depth, isInLoop));
    const jump = pick('', '', '', '', 'return;', ...(isInLoop ? ['break;', 'continue;'] : []));
    return `{ ${statements.join(' ')} ${jump} }`;
  };
  const statement = (depth, isInLoop) =>
    pick(
      () => `${pick('a', 'b.x', 'b.y')} ${pick('=', '+=')} ${value()};`,
      () => `put(a, ${value()});`,
      () => '@',
      ...(depth < 3
        ? [
            () => `if (${test()}) ${block(depth + 1, isInLoop)}`,
            () => `if (${test()}) ${block(depth + 1, isInLoop)} else ${block(depth + 1, isInLoop)}`,
            () => `for (float i = 0.0; i < ${value()}; i++) ${block(depth + 1, true)}`,
            () => `switch (int(${value()})) { case 1: ${block(depth + 1, isInLoop)} break; default: o += a; }`,
          ]
        : []),
    )();
  const parts = `${statement(0, false)} ${statement(0, false)} @ ${statement(0, false)}`.split('@');
  const chosen = below(parts.length - 1);
  const body = parts.map((part, i) => part + (i === chosen ? pick('o += dFdx(x);', 'o += slope(x);') : 'o += a;'));
  return `#version 300 es
    precision highp float;
    uniform vec4 u; in float x; out float o;
    float same(float v) { return v; }
    float slope(float v) { return dFdx(v); }
    void put(out float to, float v) { to = v; }
    void main() { float a = 0.0; vec2 b = u.xy; ${body.join('')} }`;
}

describe('uniformity', () => {
  it.each(LEVELS)('has a filter wherever the checker wants one, and hardly anywhere else, at %s', (optimize) => {
    const counts = { uniform: 0, divergent: 0, needless: 0 };
    for (let seed = 1; seed <= 300; seed++) {
      const { code, warnings } = toWgsl(shaderFrom(seed), 'fragment', { optimize, minify: optimize === 'size' });
      const unfiltered = code.replace(/diagnostic\(.*?\);/, '');
      expect(warnings.length > 0).toBe(unfiltered !== code);
      counts[unfiltered === code ? 'uniform' : check(unfiltered).length > 0 ? 'divergent' : 'needless']++;
    }
    expect(Math.min(counts.uniform, counts.divergent)).toBeGreaterThan(50);
    expect(counts.needless).toBeLessThan(3);
  });

  it.each(LEVELS)('warns once, at the call in the source, at %s', (optimize) => {
    const source = `#version 300 es
      precision highp float;
      uniform sampler2D t; in vec2 uv; out vec4 o;
      vec4 tap(float i) { return texture(t, uv + i); }
      void main() { if (uv.x > 0.0) o = tap(1.0) + tap(2.0); }`;
    expect(toWgsl(source, 'fragment', { optimize }).warnings).toMatchObject([
      { code: 'derivative-uniformity', span: { line: 4 } },
    ]);
  });

  it.each(LEVELS)('refuses a barrier that some invocations skip, at %s', (optimize) => {
    const source = `#version 450
      layout(local_size_x = 64) in;
      void wait() { barrier(); }
      void main() { if (gl_LocalInvocationIndex > 0u) wait(); }`;
    expect(refusalOf(() => toWgsl(source, 'compute', { optimize }))).toMatchObject({
      code: 'inexpressible',
      message: expect.stringContaining('barrier'),
      span: { line: 3 },
    });
  });

  it("leaves a WGSL source's own filter alone", () => {
    const source = `diagnostic(off, derivative_uniformity);
      @fragment fn main(@location(0) x: f32) -> @location(0) f32 { return dpdx(x); }`;
    expect(compile(source)).toMatchObject({ code: expect.stringContaining('diagnostic(off'), warnings: [] });
  });
});

it.each([
  ['layout(binding = 0) uniform writeonly image2D i;', 'imageStore(i, ivec2(0), o);', "the format of 'i'"],
  ['layout(binding = 0) uniform sampler1DArray t;', 'o = texture(t, o.xy);', 'no 1D array texture'],
  ['layout(binding = 0) uniform sampler2D t;', 'o = textureGatherOffset(t, o.xy, ivec2(20));', 'from -8 to 7'],
])('refuses %s in its own terms', (declaration, statement, message) => {
  const source = `#version 450\nlayout(location = 0) out vec4 o;\n${declaration} void main() { ${statement} }`;
  for (const optimize of LEVELS)
    expect(refusalOf(() => toWgsl(source, 'fragment', { optimize }))).toMatchObject({
      message: expect.stringContaining(message),
      span: { line: 3 },
    });
});

it('reads the output again only with verify, and then blames Sinter for an error in it', () => {
  const write = vi.spyOn(GLSL_TARGET, 'write').mockReturnValue({ code: 'void main() { x; }' });
  const translate = (options) => compile('@fragment fn main() {}', { to: 'glsl', ...options });
  expect(translate({}).code).toBe('void main() { x; }');
  expect(() => translate({ verify: true })).toThrow(InternalError);
  write.mockRestore();
});
