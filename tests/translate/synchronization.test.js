// Barriers and discards, which each language defines in its own way.
import { describe, expect, it } from 'vitest';
import { compile } from '../../src/entries';
import { compileFault } from '../support/faults.js';
import { pipelineError } from '../support/pipelines.js';
import { refusalOf } from '../support/refusals.js';

describe('barriers in WGSL', () => {
  const translate = (statements) =>
    compile(
      `#version 450
layout(local_size_x = 64) in; layout(binding = 0) buffer B { uint n, d[]; }; shared uint s[64];
void main() { uint i = gl_LocalInvocationIndex; s[i] = d[i] = i; ${statements} d[i] = s[63 - i] + d[63 - i]; }`,
      { from: 'glsl', stage: 'compute', to: 'wgsl', verify: true },
    );

  it.each([
    ['barrier();', 'workgroup'],
    ['memoryBarrierShared(); barrier();', 'workgroup'],
    ['memoryBarrierBuffer(); barrier();', 'workgroup storage'],
    ['barrier(); groupMemoryBarrier();', 'workgroup storage texture'],
    ['if (i < 4) memoryBarrierBuffer(); barrier();', 'workgroup storage'],
  ])('order what %s does', async (statements, kinds) => {
    const result = translate(statements);
    expect(result.code.match(/\w+(?=Barrier\(\))/g).join(' ')).toBe(kinds);
    expect(await pipelineError(result)).toBeNull();
  });

  it('may stand under a constant that follows from specialisation constants', async () => {
    const source = `#version 450
layout(constant_id = 0) const int N = 4; const ivec2 PAIR = ivec2(N, 1); const int HALF = N > 2 ? PAIR.x / 2 : 1;
layout(binding = 0) buffer B { int n; }; void wait() { if (HALF == 2) barrier(); } void main() { wait(); n = HALF; }`;
    const result = compile(source, { from: 'glsl', stage: 'compute', to: 'wgsl', optimize: 'none', verify: true });
    expect(await pipelineError(result)).toBeNull();
  });

  it('cannot order memory around an atomic without waiting', () => {
    expect(refusalOf(() => translate('memoryBarrierBuffer(); atomicAdd(n, 1);')).message).toContain('around atomics');
  });

  it('cannot order memory for other workgroups', () => {
    expect(refusalOf(() => compileFault('device-barrier.comp', { to: 'wgsl' }))).toMatchObject({
      message: expect.stringContaining('other workgroups'),
      span: { line: 6 },
    });
  });
});

describe("WGSL's discard in GLSL", () => {
  const translate = (after) =>
    compile(
      `@fragment fn main(@location(0) x: f32) -> @location(0) vec4f { if x < 0 { discard; } return vec4f(${after}); }`,
      { to: 'glsl', verify: true },
    ).code;

  it('comes after any derivative, which a discarded neighbour would leave undefined', () => {
    expect(translate('dpdx(x)')).toMatch(/dFdx.*discard;/s);
  });

  it('stays where it is if none follows', () => {
    expect(translate('sin(x)')).toMatch(/discard;.*sin/s);
  });
});

it.each(['wgsl', 'spirv'])('subgroupAllEqual of a vector is one bool in %s', (to) => {
  const source = `#version 450
    #extension GL_KHR_shader_subgroup_vote : require
    layout(local_size_x = 64) in;
    layout(binding = 0) buffer B { vec3 v[64]; uint same; };
    void main() { same = uint(subgroupAllEqual(v[gl_LocalInvocationIndex])); }`;
  expect(compile(source, { from: 'glsl', stage: 'compute', to, verify: true }).warnings).toEqual([]);
});
