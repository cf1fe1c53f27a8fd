// What only Vulkan's GLSL and SPIR-V can say, on the wave simulator.
import { expect, it } from 'vitest';
import { ExportTarget } from '../../assembly/amd/shared/opcodes';
import { analyze } from '../../src/entries/amd';
import { assemble, kernel } from '../support/assemble.js';
import { toFloat } from '../support/wave/bits.js';
import { inGlsl } from '../support/wave/glsl.js';
import { dispatch, inEveryForm, isCovered, PIXELS, shade } from '../support/wave/index.js';
import { range } from '../support/wave/wave.js';

const firstColour = (form, resources) => shade(form, resources)[0][ExportTarget.Colour0].map(toFloat);
/** Each slot holds its own number, plus the pixel's x if it is interpolated. */
const attribute = (location, channel) => [4 * location + channel, 1, 0];

it('indexes arrays of textures and samplers', () => {
  const source = `layout(binding = 0) uniform Choice { int i, j; };
    layout(binding = 1) uniform sampler2D grid[2][3];
    layout(binding = 2) uniform texture2D textures[3];
    layout(binding = 3) uniform sampler samplers[2];
    layout(location = 0) out vec4 colour;
    vec2 from(sampler2D row[3]) { return texture(row[j], vec2(0)).xy; }
    void main() { colour = vec4(from(grid[i]), texture(sampler2D(textures[j], samplers[i]), vec2(0)).xy); }`;
  const image = (id) => ({ read: ({ sampler }) => [id, sampler, 0, 0] });
  const grid = range(6, (i) => ({ ...image(i), sampler: 10 + i }));
  const bindings = [[Int32Array.of(1, 2), grid, range(3, (i) => image(20 + i)), [{ sampler: 30 }, { sampler: 31 }]]];
  inGlsl('fragment', source, (form) => expect(firstColour(form, { bindings })).toEqual([5, 15, 22, 31]));
});

it('indexes an array of arrays of blocks', () => {
  const source = `layout(local_size_x = 1) in;
    layout(binding = 0, std430) buffer Block { int first; int rest[]; } blocks[3][2];
    void main() {
      uint i = gl_WorkGroupID.x;
      blocks[i][1].rest[0] = blocks[2 - i][0].first + 100 * blocks[2][i & 1].rest.length();
    }`;
  inGlsl('compute', source, (form) => {
    const blocks = range(6, (i) => new Int32Array(2 + i).fill(i));
    dispatch(form, { workgroups: [3, 1, 1], bindings: [[blocks]] });
    expect(blocks.map((block) => block[1])).toEqual([0, 504, 2, 602, 4, 500]);
  });
});

it.each([
  ['Decorate %buffer Decoration.Coherent', true],
  ['', false],
])('reads past the caches only from a coherent buffer: %s', (decorations, isCoherent) => {
  const source = kernel('%y = IAdd %uint %x %1; Store %out %y; Return', { decorations });
  const [{ assembly }] = analyze(source, { from: 'spirv', assembly: true });
  expect(assembly.find(({ text }) => text.startsWith('buffer_load')).text.endsWith('glc dlc')).toBe(isCoherent);
});

it('accesses memory in the same way if a module keeps signed zeros', () => {
  const body = '%y = IAdd %uint %x %1; Store %out %y; %z = AtomicUMax %uint %out %1 %0 %5; Return';
  const listing = (decorations) =>
    analyze(kernel(body, { decorations }), { from: 'spirv', assembly: true })[0].assembly.map(({ text }) => text);
  expect(listing('ExecutionMode %main ExecutionMode.SignedZeroInfNanPreserve 32')).toEqual(listing(''));
});

const SUBGROUPS = 'Capability Capability.GroupNonUniformArithmetic';
const MATRICES = 'Capability Capability.CooperativeMatrixKHR; Extension "SPV_KHR_cooperative_matrix"';

it.each([
  ['%y = AtomicSMax %uint %out %1 %0 %5', 5],
  ['%y = AtomicUMax %uint %out %1 %0 %5', -8],
  ['%y = GroupNonUniformSMin %uint %3 GroupOperation.ExclusiveScan %x; Store %out %y', 2 ** 31 - 1, SUBGROUPS],
  ['%y = GroupNonUniformUMin %uint %3 GroupOperation.ExclusiveScan %x; Store %out %y', -1, SUBGROUPS],
])('takes the sign from the instruction, and not from the type: %s', (body, expected, head) =>
  inEveryForm(kernel(`${body}; Return`, { head }), { from: 'spirv' }, (form) => {
    const word = Int32Array.of(-8);
    dispatch(form, { bindings: [[word]] });
    expect(word[0]).toBe(expected);
  }),
);

it('does so for the elements of a cooperative matrix too', () => {
  const source = kernel(
    `%a = CompositeConstruct %Words %x; %b = CompositeConstruct %Words %2; %c = SDiv %Words %a %b
    %d = ConvertSToF %Floats %c; %e = ConvertFToS %Words %d; %y = CompositeExtract %uint %e 0; Store %out %y; Return`,
    {
      head: MATRICES,
      declarations: `%16 = Constant %uint 16; %Words = TypeCooperativeMatrixKHR %uint %3 %16 %16 %2
        %Floats = TypeCooperativeMatrixKHR %float %3 %16 %16 %2`,
    },
  );
  const check = (form) => {
    const word = Int32Array.of(-8);
    dispatch(form, { bindings: [[word]] });
    expect(word[0]).toBe(-4);
  };
  inEveryForm(source, { from: 'spirv' }, check, [{ gpu: 'gfx1100' }, { gpu: 'gfx1200' }]);
});

it('stores to one sample of an image', () => {
  const source = `layout(binding = 0, rgba8) uniform image2DMSArray image;
    void main() { imageStore(image, ivec3(5, 6, 7), 8, imageLoad(image, ivec3(1, 2, 3), 4)); }`;
  inGlsl('fragment', source, (form) => {
    const stores = [];
    const image = { read: ({ at }) => at, store: (at, texel) => stores.push([...at, ...texel]) };
    shade(form, { isCovered: (x, y) => x + y === 0, bindings: [[image]] });
    expect(stores).toEqual([[5, 6, 7, 8, 1, 2, 3, 4]]);
  });
});

it('gives the builtins that come as attributes a slot each', () => {
  const source = `in float gl_ClipDistance[2];
    layout(location = 31) in float last;
    layout(location = 30) in float lastButOne;
    layout(location = 0) out vec4 colour;
    void main() { colour = vec4(gl_ClipDistance[0], gl_ClipDistance[1], gl_PointCoord.x, last + lastButOne); }`;
  inGlsl('fragment', source, (form) => {
    const [a, b, c, own] = firstColour(form, { attribute });
    expect(new Set([a, b, c].filter((slot) => slot < 120)).size).toBe(3);
    expect(own).toBe(245);
  });
});

it('keeps the component and the interpolation of each member and element', () => {
  const source = assemble(`
    Capability Capability.Shader
    MemoryModel AddressingModel.Logical MemoryModel.GLSL450
    EntryPoint ExecutionModel.Fragment %main "main" %in %out
    ExecutionMode %main ExecutionMode.OriginUpperLeft
    Decorate %in Decoration.Flat; Decorate %Block Decoration.Block
    MemberDecorate %Block 0 Decoration.Location 1; MemberDecorate %Block 0 Decoration.Component 3
    MemberDecorate %Block 1 Decoration.Location 3; MemberDecorate %Block 1 Decoration.Centroid
    Decorate %out Decoration.Location 0; Decorate %out Decoration.Component 2
    %void = TypeVoid; %fn = TypeFunction %void; %uint = TypeInt 32 0; %float = TypeFloat 32; %2 = Constant %uint 2
    %Pair = TypeArray %float %2; %Block = TypeStruct %Pair %float
    %toBlock = TypePointer StorageClass.Input %Block; %in = Variable %toBlock StorageClass.Input
    %toPair = TypePointer StorageClass.Output %Pair; %out = Variable %toPair StorageClass.Output
    %main = Function %void 0 %fn; %entry = Label; %block = Load %Block %in
    %a = CompositeExtract %float %block 0 1; %b = CompositeExtract %float %block 1
    %pair = CompositeConstruct %Pair %a %b; Store %out %pair
    Return; FunctionEnd`);
  inEveryForm(source, { from: 'spirv' }, (form) => {
    const [pixel] = shade(form, { attribute });
    expect([0, 1].map((i) => toFloat(pixel[ExportTarget.Colour0 + i][2]))).toEqual([11, 12]);
  });
});

it('follows row-major matrices, std140 arrays, bools and push constants', () => {
  const source = `layout(local_size_x = 12) in;
    struct Part { bool on; mat2x3 turn; float sizes[2]; };
    layout(binding = 0, std430) buffer Out { int words[12][4]; };
    layout(binding = 1, std140, row_major) uniform In { mat3x2 wide[2]; Part parts[2]; };
    layout(push_constant) uniform Push { layout(offset = 16) ivec3 pushed; };
    void main() {
      uint i = gl_LocalInvocationIndex;
      Part part = parts[i & 1];
      words[i] = int[](int(wide[i & 1][i % 3][i / 6]), int(part.turn[i / 6][i % 3]), int(part.sizes[i / 6]),
        part.on ? pushed[i % 3] : 0);
    }`;
  const uniforms = Float32Array.from(range(64, (i) => (i === 16 ? 0 : i)));
  const expected = range(12).flatMap((i) => {
    const [a, b, c] = [i & 1, i % 3, Math.floor(i / 6)];
    return [8 * a + 4 * c + b, 20 + 24 * a + 4 * b + c, 32 + 24 * a + 4 * c, a * (4 + b)];
  });
  inGlsl('compute', source, (form) => {
    const words = new Int32Array(48);
    dispatch(form, { bindings: [[words, uniforms]], immediates: Int32Array.from(range(8)) });
    expect([...words]).toEqual(expected);
  });
});

it('falls through, continues and discards in a switch within a do-while', () => {
  const source = `layout(binding = 0, std430) buffer Out { int sums[]; };
    layout(location = 0) out vec4 colour;
    void main() {
      int p = int(gl_FragCoord.x) + 8 * int(gl_FragCoord.y), k = 0;
      colour = dFdx(gl_FragCoord);
      do {
        switch ((p + ++k) % 4) {
          case 0: if (p % 7 == 3) discard;
          case 1: continue;
          case 2: if (p > 20) break; sums[p] += 100;
          default: sums[p] += 10;
        }
        sums[p]++;
      } while (k < p % 6);
    }`;
  const expected = new Int32Array(32);
  for (const p of PIXELS.filter((pixel) => isCovered(...pixel)).map(([x, y]) => x + 8 * y)) {
    for (let k = 1; k <= Math.max(p % 6, 1) && !((p + k) % 4 === 0 && p % 7 === 3); k++)
      expected[p] += [0, 0, p > 20 ? 1 : 111, 11][(p + k) % 4];
  }
  inGlsl('fragment', source, (form) => {
    const sums = new Int32Array(32);
    shade(form, { isCovered, bindings: [[sums]] });
    expect(sums).toEqual(expected);
  });
});

it('lets a discarded lane, which runs on for derivatives, out of a loop that only the discard ends', () => {
  const source = `layout(location = 0) out vec4 colour;
    void clip(int n) { if (n <= 0) discard; }
    void main() {
      int stride = int(gl_FragCoord.x) % 2, turns = 0;
      float slope = dFdx(gl_FragCoord.x);
      clip(stride);
      for (int i = 0; i < 6; i += stride) turns++;
      colour = vec4(turns, slope, 0, 0);
    }`;
  inGlsl('fragment', source, (form) => {
    expect(shade(form, {})[1][ExportTarget.Colour0].map(toFloat)).toEqual([6, 1, 0, 0]);
  });
});
