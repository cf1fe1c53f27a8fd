// The oracles on Vulkan are only as good as their runner and validator.
import { expect, it } from 'vitest';
import { floatBits, glslang, runModule, runModules, spirvAs, spirvError } from '../support/vulkan/index.js';

const COMPUTE = `#version 450
layout(local_size_x_id = 3) in;
layout(constant_id = 9) const float SCALE = 1.0;
layout(binding = 2) buffer Counts { int counts[]; };
layout(set = 1, binding = 0) buffer Scaled { float scaled[]; };
layout(binding = 0) uniform Given { float given; };
layout(push_constant) uniform Pushed { int pushed; };
void main() {
  counts[gl_GlobalInvocationID.x] += pushed;
  scaled[gl_GlobalInvocationID.x] = given * SCALE;
}`;

it.each(['vulkan1.0', 'vulkan1.3'])('binds, specialises and reads back a module for %s', (environment) => {
  const buffers = { 0: Float32Array.of(3), 2: Int32Array.of(1, 2, 3, 4, 5), '1.0': new Float32Array(5) };
  const options = { constants: { 3: 2, 9: floatBits(0.5) }, workgroups: [2, 1, 1] };
  const results = runModule(
    glslang(COMPUTE, 'compute', environment),
    { ...buffers, pushConstants: Int32Array.of(-7) },
    options,
  );
  expect([...results[2]]).toEqual([-6, -5, -4, -3, 5]);
  expect([...results['1.0']]).toEqual([1.5, 1.5, 1.5, 1.5, 0]);
});

const fragment = (body) => glslang(`#version 450\nlayout(location = 0) out vec4 o; void main() { ${body} }`, 'frag');

it('draws a fragment shader', () => {
  const { pixels } = runModule(fragment('if (gl_FragCoord.x < 1.0) discard; o = vec4(gl_FragCoord.xy, -3, 1e6);'));
  expect([...pixels]).toEqual([0, 0, 0, 0, 1.5, 0.5, -3, 1e6, 0, 0, 0, 0, 1.5, 1.5, -3, 1e6]);
});

it('names the job that never ends', () => {
  const bodies = ['o = vec4(1);', 'o = vec4(0); while (o.x < gl_FragCoord.x) o.y += 1.0;'];
  const jobs = bodies.map((body) => ({ module: fragment(body), runs: [{}] }));
  expect(() => runModules(jobs, 5000)).toThrow(expect.objectContaining({ job: 1 }));
});

it('has a validator that refuses an explicit layout in workgroup memory', () => {
  const module = spirvAs(
    `OpCapability Shader
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main" %tile
    OpExecutionMode %main LocalSize 1 1 1
    OpMemberDecorate %Tile 0 Offset 0
    %void = OpTypeVoid
    %signature = OpTypeFunction %void
    %uint = OpTypeInt 32 0
    %Tile = OpTypeStruct %uint
    %pointer = OpTypePointer Workgroup %Tile
    %tile = OpVariable %pointer Workgroup
    %main = OpFunction %void None %signature
    %entry = OpLabel
    OpReturn
    OpFunctionEnd`,
    'vulkan1.2',
  );
  expect(spirvError(module)).toMatch(/explicit layout/i);
});
