// SPIR-V output for the inputs in tests/faults, beside what glslang makes of them, in spirv-val and on Vulkan.
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { compile } from '../../src/entries';
import { analyze } from '../../src/entries/amd';
import { compileFault, fault, LEVELS } from '../support/faults.js';
import { refusalOf } from '../support/refusals.js';
import { demandsOf, floatBits, glslang, operandsOf, runModule, spirvAs, spirvError } from '../support/vulkan/index.js';

/** From the specification, section 3. */
const Op = {
  ExecutionMode: 16,
  Constant: 43,
  Store: 62,
  Decorate: 71,
  MemberDecorate: 72,
  ImageSampleExplicitLod: 88,
  ImageRead: 98,
  IMul: 132,
  UMulExtended: 151,
  ControlBarrier: 224,
  MemoryBarrier: 225,
  LoopMerge: 246,
  Kill: 252,
  TerminateInvocation: 4416,
  DemoteToHelperInvocation: 5380,
};
const [RELAXED_PRECISION, FLAT, DEPTH_REPLACING, UNROLL] = [0, 14, 12, 1];
/** glslang sets this bit of a barrier's semantics, and Vulkan ignores it. */
const ATOMIC_COUNTER_MEMORY = 0x400;

const moduleOf = (name, environment) =>
  name.endsWith('.spvasm') ? spirvAs(fault(name), environment) : glslang(fault(name), name.slice(-4), environment);

function valid(code) {
  expect(spirvError(code)).toBeNull();
  return code;
}

/** The scopes and semantics of each kind of barrier. */
function barriersOf(module) {
  const values = new Map(operandsOf(module, Op.Constant).map(([, id, value]) => [id, value]));
  const of = (op) => operandsOf(module, op).map((ids) => ids.map((id) => values.get(id) & ~ATOMIC_COUNTER_MEMORY));
  return { control: of(Op.ControlBarrier), memory: of(Op.MemoryBarrier) };
}

describe.each(LEVELS)('at %s', (optimize) => {
  const again = (module, options) => valid(compile(module, { from: 'spirv', optimize, verify: true, ...options }).code);
  const direct = (name, options) => valid(compileFault(name, { to: 'spirv', optimize, ...options }).code);

  it('keeps the barrier() that follows a memory barrier', () => {
    for (const module of [again(moduleOf('barrier-dropped.comp')), direct('barrier-dropped.comp')])
      expect([...runModule(module, [new Int32Array(64)])[0].subarray(0, 4)]).toEqual([64, 63, 62, 61]);
  });

  it.each(['barrier-dropped.comp', 'device-barrier.comp', 'memory-barrier-under-if.comp'])(
    "gives %s glslang's barriers",
    (name) => {
      const reference = moduleOf(name);
      expect(barriersOf(direct(name))).toEqual(barriersOf(reference));
      expect(barriersOf(again(reference))).toEqual(barriersOf(reference));
    },
  );

  it.each(['memoryBarrier', 'memoryBarrierBuffer', 'memoryBarrierImage', 'memoryBarrierShared', 'groupMemoryBarrier'])(
    "gives %s() glslang's scope and semantics",
    (name) => {
      const source = `#version 450\nbuffer B { uint a, b; }; void main() { a = 1; ${name}(); b = 1; }`;
      const { code } = compile(source, { from: 'glsl', stage: 'compute', to: 'spirv', optimize });
      expect(barriersOf(valid(code))).toEqual(barriersOf(glslang(source, 'compute')));
    },
  );

  it('does not make a memory barrier under an if wait for the others', () => {
    const expected = Uint32Array.from({ length: 64 }, (_, i) => 2 * (i + 1));
    expect(runModule(direct('memory-barrier-under-if.comp'), [new Uint32Array(64)])[0]).toEqual(expected);
  });

  it.each(['1.0', '1.3', '1.4', '1.6'])('gives workgroup types no layout in SPIR-V %s', (spirvVersion) => {
    const histogram = readFileSync(new URL('../../examples/histogram.wgsl', import.meta.url), 'utf8');
    valid(compile(histogram, { to: 'spirv', optimize, spirvVersion }).code);
    const reversing = direct('workgroup-layout.wgsl', { spirvVersion });
    const points = Float32Array.from({ length: 256 }, (_, i) => i >> 2);
    expect(runModule(reversing, [points])[0]).toEqual(points.toReversed());
  });

  it('copies a large value between a buffer and workgroup memory in little code', () => {
    const copying = (columns, rows) => {
      const source = `struct Tile { head: vec2f, rows: array<array<f32, ${columns}>, ${rows}> }
@group(0) @binding(0) var<storage, read_write> tiles: array<Tile, 2>; var<workgroup> tile: Tile;
@compute @workgroup_size(1) fn main() { tile = tiles[0]; workgroupBarrier(); tiles[1] = tile; }`;
      return valid(compile(source, { to: 'spirv', optimize }).code);
    };
    expect(copying(80, 80).length).toBeLessThan(1500);
    // A driver takes minutes over one of that size, however it is copied.
    const tiles = runModule(copying(4, 17), [Float32Array.from({ length: 140 }, (_, i) => i)])[0];
    expect(tiles.subarray(70)).toEqual(tiles.subarray(0, 70));
  });

  it.each([
    ['broadcast.comp', 'vulkan1.2'],
    ['half-storage.comp', 'vulkan1.0'],
    ['half-storage.comp', 'vulkan1.1'],
    ['size-only.comp', 'vulkan1.1'],
    ['all-equal.comp', 'vulkan1.1'],
    ['kill.frag', 'vulkan1.0'],
    ['kill.frag', 'vulkan1.3'],
    ['barrier-dropped.comp', 'vulkan1.0'],
    ['write-only-image.spvasm', 'vulkan1.1'],
  ])('asks of a device what %s for %s does', (name, environment) => {
    const source = moduleOf(name, environment);
    expect(demandsOf(again(source)).sort()).toEqual(demandsOf(source).sort());
  });

  it('keeps the capability that a computed index into an array of samplers needs', () => {
    const source = `#version 450
layout(binding = 0) uniform sampler2D maps[4]; layout(push_constant) uniform P { int i; };
layout(location = 0) out vec4 o; void main() { o = texture(maps[i], vec2(0.5)); }`;
    const { code } = compile(source, { from: 'glsl', stage: 'fragment', to: 'spirv', optimize });
    for (const module of [valid(code), again(code)]) expect(demandsOf(module)).toContain('capability 29');
  });

  it('broadcasts from a computed lane in a version that has no such broadcast', () => {
    const run = (module) =>
      runModule(module, { 0: Float32Array.from({ length: 64 }, (_, i) => i), pushConstants: Uint32Array.of(1) })[0];
    const source = moduleOf('broadcast.comp', 'vulkan1.2');
    for (const module of [again(source, { spirvVersion: '1.3' }), direct('broadcast.comp')])
      expect(run(module)).toEqual(run(source));
  });

  it('votes on equality as the source does', () => {
    const run = (module) => runModule(module, [Uint32Array.from({ length: 64 }, (_, i) => Math.max(i, 33))])[0];
    const source = moduleOf('all-equal.comp');
    expect(new Set(run(source)).size).toBe(2);
    for (const module of [again(source), direct('all-equal.comp')]) expect(run(module)).toEqual(run(source));
  });

  it.each([
    ['vulkan1.1', 'discard', Op.Kill],
    ['vulkan1.1', 'terminateInvocation', Op.TerminateInvocation],
    ['vulkan1.1', 'demote', Op.DemoteToHelperInvocation],
  ])("keeps glslang's instruction for %s and %s", (environment, statement, expected) => {
    const extension = { terminateInvocation: 'terminate_invocation', demote: 'demote_to_helper_invocation' }[statement];
    const text = fault('kill.frag').replace('discard', statement);
    const source = glslang(
      extension ? text.replace('\n', `\n#extension GL_EXT_${extension} : require\n`) : text,
      'fragment',
      environment,
    );
    const output = again(source);
    const ends = [Op.Kill, Op.TerminateInvocation, Op.DemoteToHelperInvocation];
    expect(ends.filter((op) => operandsOf(output, op).length > 0)).toEqual([expected]);
    expect(demandsOf(output).sort()).toEqual(demandsOf(source).sort());
  });

  it.each(['kill-in-helper.frag', 'discard-then-loop.frag'])('ends the pixels of %s that are discarded', (name) => {
    const source = glslang(fault(name).replace('300 es', '310 es'), 'fragment');
    const draw = (module) => runModule(module, {}, { size: [8, 2], timeout: 20_000 }).pixels;
    for (const module of [again(source), direct(name, { flipY: 'none' })]) expect(draw(module)).toEqual(draw(source));
  });

  it("relaxes a sample's result, and not its coordinates", () => {
    const module = again(moduleOf('relaxed-sample-lowers-coordinates.comp'));
    const decorations = operandsOf(module, Op.Decorate);
    const relaxed = decorations.filter(([, decoration]) => decoration === RELAXED_PRECISION).map(([id]) => id);
    const samples = operandsOf(module, Op.ImageSampleExplicitLod);
    expect(samples.map(([, id]) => relaxed.includes(id))).toEqual([true, true]);
    // OpVectorShuffle, OpCompositeConstruct, OpCompositeExtract and OpFDiv, which lead up to the coordinates.
    const steps = [79, 80, 81, 136].flatMap((op) => operandsOf(module, op).map(([, id]) => id));
    expect(steps.filter((id) => relaxed.includes(id))).toEqual([]);
  });

  it('writes no depth where the source only declares it', () => {
    for (const module of [again(moduleOf('frag-depth-never-written.frag')), direct('frag-depth-never-written.frag')]) {
      expect(operandsOf(module, Op.ExecutionMode).map(([, mode]) => mode)).not.toContain(DEPTH_REPLACING);
      expect(operandsOf(module, Op.Store)).toHaveLength(1);
    }
  });

  it('gives a value that is set by name to every constant with its ID', () => {
    const name = 'override-by-name-shared-id.comp';
    const overrides = { N: 8 };
    for (const module of [again(moduleOf(name), { overrides }), direct(name, { overrides })])
      expect([...runModule(module, [new Uint32Array(9)])[0]]).toEqual([8, 8, 8, 8, 8, 8, 8, 8, 0]);
  });

  it.each([{}, { 0: 6 }])('keeps the two defaults of constants that share an ID, given %j', (constants) => {
    const name = 'override-by-name-shared-id.comp';
    const run = (module) => runModule(module, [new Uint32Array(8)], { constants })[0];
    for (const module of [again(moduleOf(name)), direct(name)]) expect(run(module)).toEqual(run(moduleOf(name)));
  });

  it('keeps vectors that are worked out from specialisation constants', () => {
    const text = `#version 450
layout(constant_id = 1) const int G = 7; layout(binding = 0, std430) buffer B { ivec4 o[3]; };
const ivec4 A = ivec4(1, 2, 3, 4) - ivec4(G);
void main() { o[0] = A.wzyx * G; o[1] = ivec4(uvec4(A) >> 28u); o[2] = ivec4(bvec4(A)); }`;
    const source = glslang(text, 'compute');
    const run = (module) => runModule(module, [new Int32Array(12)], { constants: { 1: 3 } })[0];
    const translated = compile(text, { from: 'glsl', stage: 'compute', to: 'spirv', optimize }).code;
    for (const module of [again(source), valid(translated)]) expect(run(module)).toEqual(run(source));
  });

  it('keeps Flat on the member of a plain struct', () => {
    const module = again(moduleOf('flat-member-of-plain-struct.spvasm'));
    const decorations = [
      ...operandsOf(module, Op.Decorate).map(([, decoration]) => decoration),
      ...operandsOf(module, Op.MemberDecorate).map(([, , decoration]) => decoration),
    ];
    expect(decorations).toContain(FLAT);
  });

  it('keeps SignExtend where it changes the texel, and refuses it by name for WGSL', () => {
    const source = moduleOf('sign-extend-dropped.spvasm', 'vulkan1.2');
    const masksIn = (module) => operandsOf(module, Op.ImageRead).map((operands) => operands[4]);
    expect(masksIn(source)).not.toEqual([]);
    expect(masksIn(again(source))).toEqual(masksIn(source));
    expect(refusalOf(() => compile(source, { from: 'spirv', to: 'wgsl' }))).toMatchObject({
      code: 'unsupported',
      message: expect.stringContaining('SignExtend'),
    });
    again(spirvAs(fault('sign-extend-dropped.spvasm').replace('OpTypeInt 32 0', 'OpTypeInt 32 1'), 'vulkan1.2'));
  });

  it('passes on the hint to unroll', () => {
    for (const module of [again(moduleOf('unroll-hint.comp')), direct('unroll-hint.comp')])
      expect(operandsOf(module, Op.LoopMerge).map(([, , control]) => control)).toEqual([UNROLL, 0, UNROLL, UNROLL]);
  });

  it('keeps a wide product as one instruction', () => {
    for (const module of [again(moduleOf('mul-extended.comp')), direct('mul-extended.comp')])
      expect([Op.UMulExtended, Op.IMul].map((op) => operandsOf(module, op).length)).toEqual([1, 0]);
  });

  it('works out a chain of overrides from the value that the pipeline gives', () => {
    const source = `override a = 1.0; override b = a * a + 1; override c = b * b + 1;
@group(0) @binding(0) var<storage, read_write> o: f32; @compute @workgroup_size(1) fn main() { o = c; }`;
    const module = valid(compile(source, { to: 'spirv', optimize }).code);
    expect(runModule(module, [new Float32Array(1)], { constants: { 0: floatBits(2) } })[0][0]).toBe(26);
  });
});

it("keeps glslang's barrier in AMD code", () => {
  const [{ assembly }] = analyze(moduleOf('barrier-dropped.comp'), { from: 'spirv', assembly: true, waveSize: 32 });
  expect(assembly.map(({ text }) => text.trim())).toContain('s_barrier');
});

it('obeys the hint to unroll in AMD code, and so needs no scratch', () => {
  const fromGlsl = analyze(fault('unroll-hint.comp'), { from: 'glsl', stage: 'compute' });
  const fromSpirv = analyze(moduleOf('unroll-hint.comp'), { from: 'spirv' });
  for (const [{ statistics }] of [fromGlsl, fromSpirv]) expect(statistics.scratch_size).toBe(0);
});
