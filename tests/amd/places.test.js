// Where the model says that code and values come from.
import { describe, expect, test } from 'vitest';
import { compile } from '../../src/entries';
import { analyze } from '../../src/entries/amd';
import { kernel } from '../support/assemble.js';

const analyzeOne = (source, options) => analyze(source, { verify: true, assembly: true, ...options })[0];

const LAYERED = `@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var linear: sampler;
fn fetch(at: vec2f) -> vec4f { return textureSample(image, linear, at); }
fn blend(uv: vec2f) -> vec4f {
  let base = fetch(uv);
  let dirt = fetch(uv * 3.0);
  return base * dirt;
}
@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
  let near = blend(uv);
  let far = blend(near.xy);
  return near * far;
}`;
const STACK = [
  { function: 'fetch', line: 3 },
  { function: 'blend', line: 6 },
  { function: 'main', line: 11 },
];

test('the peak has the one chain of calls that reaches it', () => {
  const { peak, lines, files } = analyzeOne(LAYERED).pressure;
  expect(peak).toMatchObject({ line: 3, stack: STACK });
  expect(peak.values.filter(({ vgprs }) => vgprs > 0).map((value) => `${value.name} ${value.function}`)).toEqual(
    expect.arrayContaining(['near blend', 'base fetch', 'dirt fetch']),
  );
  const at = (list, wanted) => list.find(({ line }) => line === wanted)?.vgprs;
  expect([at(lines, 11), at(files[0].lines, 11)]).toEqual([undefined, peak.vgprs]);
  expect(at(files[0].lines, 10)).toBeLessThan(peak.vgprs);
});

test('SPIR-V with OpLine has the same calls, in its file', () => {
  const { code } = compile(LAYERED, { to: 'spirv', optimize: 'none', debug: true, fileName: 'a.wgsl' });
  const { peak } = analyzeOne(code, { from: 'spirv' }).pressure;
  expect(peak.stack).toEqual(STACK.map((frame) => ({ ...frame, file: 'a.wgsl' })));
});

test('a member, and a value in another form, keep their names', () => {
  const { peak } = analyzeOne(`@group(0) @binding(0) var<storage, read_write> data: array<f32, 4096>;
    struct Ray { reach: f32, bends: array<f32, 2> }
    @compute @workgroup_size(64) fn main(@builtin(local_invocation_index) i: u32) {
      var ray: Ray;
      ray.reach = sqrt(f32(i));
      ray.bends[1] = exp2(f32(i));
      let bits = bitcast<u32>(log2(f32(i)));
      loop {
        data[i] += ray.reach * f32(bits ^ u32(data[i])) + ray.bends[1];
        if (data[0] > 0) { break; }
      }
    }`).pressure;
  expect(peak.values.map(({ name }) => name)).toEqual(expect.arrayContaining(['reach', 'bends', 'bits']));
});

describe('included GLSL', () => {
  const FILES = {
    'outer.glsl':
      '#define SCALE \\\n  3.0\n#include "inner.glsl"\nvec4 blend(vec2 uv) {\n  return layers(uv * 2.0);\n}',
    'inner.glsl': `layout(binding = 0) uniform sampler2D image;
      vec4 layers(vec2 uv) {
        vec4 base = texture(image, uv);
        vec4 dirt = texture(image, uv * SCALE * EXTRA);
        return base * dirt;
      }`,
    'long.glsl': '\nfloat count() { return float(atomicAdd(total, 1ul)); }',
  };
  const options = { from: 'glsl', stage: 'fragment', include: (name) => FILES[name], defines: { EXTRA: '2.0' } };
  const shader = (head, value) => `#version 450\n${head}
    layout(location = 0) in vec2 uv; layout(location = 0) out vec4 colour;
    void main() { colour = ${value}; }`;

  test('has its own files and lines, beside the line of its #include', () => {
    const { pressure, assembly } = analyzeOne(shader('#include "outer.glsl"', 'blend(uv)'), options);
    const origin = { file: 'inner.glsl', line: 4 };
    expect(pressure.peak).toMatchObject({ line: 2, origin });
    expect(pressure.peak.stack).toEqual([
      { function: 'layers', ...origin },
      { function: 'blend', file: 'outer.glsl', line: 5 },
      { function: 'main', line: 4 },
    ]);
    expect(pressure.lines.map(({ line }) => line).filter((line) => line !== 3)).toEqual([2, 4]);
    expect(pressure.files[0].file).toBeUndefined();
    expect(pressure.files.map(({ file }) => file).sort()).toEqual(['inner.glsl', 'outer.glsl', undefined]);
    const samples = assembly.filter(({ text }) => text.startsWith('image_sample'));
    expect(samples.map(({ origin }) => origin.line).sort()).toEqual([3, 4]);
  });

  test('is named in a refusal', () => {
    const head = `#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
      #extension GL_EXT_shader_atomic_int64 : require
      layout(binding = 0) buffer Counter { uint64_t total; };
      #include "long.glsl"`;
    expect(() => analyze(shader(head, 'vec4(count())'), options)).toThrow(
      /^5:\d+: long.glsl:2: the AMD model does not/,
    );
  });
});

describe('NonSemantic.Shader.DebugInfo', () => {
  const debug = (result, instruction, operands) => `%${result} = ExtInst %void %debug ${instruction} ${operands}`;
  const strings = { a: 'a.comp', b: 'b.glsl', b1: 'one', b2: ' two', main: 'main', leaf: 'leaf', root: 'root' };
  const analyzeWith = (inlinedAt) =>
    analyzeOne(
      kernel(
        `${debug('s', 23, `%block ${inlinedAt}`)}; ${debug('l', 103, '%b %1 %1 %0 %0')}
        %f = ConvertUToF %float %x; %root = ExtInst %float %std 31 %f; ${debug('v', 29, '%local %root %0')}
        %power = ExtInst %float %std 29 %f; %log = ExtInst %float %std 30 %f
        %sum = ExtInst %float %std 50 %root %power %log; %bits = Bitcast %uint %sum; ${debug('n', 24, '')}; ${debug('nl', 104, '')}; %old = AtomicIAdd %uint %out %1 %0 %bits; Return`,
        {
          head: `%debug = ExtInstImport "NonSemantic.Shader.DebugInfo.100"
            ${Object.entries(strings)
              .map(([id, text]) => `%${id}Text = String "${text}"`)
              .join('\n')}`,
          declarations: [
            debug('a', 35, '%aText'),
            debug('b', 35, '%bText %b1Text'),
            debug('more', 102, '%b2Text'),
            debug('mainInfo', 20, '%mainText %0 %a'),
            debug('leafInfo', 20, '%leafText %0 %b'),
            debug('block', 21, '%b %1 %0 %leafInfo'),
            debug('local', 26, '%rootText'),
            debug('call', 25, '%10 %mainInfo'),
            debug('cycle', 25, '%5 %mainInfo %cycle'),
          ].join('\n'),
        },
      ),
      { from: 'spirv' },
    ).pressure;

  test('keeps the calls that were inlined before, the names of values, and the text', () => {
    const { files, peak } = analyzeWith('%call');
    expect(files).toMatchObject([
      { file: 'a.comp', lines: [{ line: 10 }] },
      { file: 'b.glsl', text: 'one two', lines: [{ line: 1 }] },
    ]);
    expect(peak.values).toContainEqual(expect.objectContaining({ name: 'root', function: 'leaf' }));
    expect(peak.stack).toEqual([
      { function: 'leaf', file: 'b.glsl', line: 1 },
      { function: 'main', file: 'a.comp', line: 10 },
    ]);
  });

  test('may be wrong', () => {
    expect(['%cycle', '%x'].map((call) => analyzeWith(call).peak.stack.length)).toEqual([2, 1]);
  });
});
