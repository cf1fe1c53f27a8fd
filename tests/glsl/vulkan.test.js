// Vulkan's extensions to GLSL. tests/oracles/ validates the same shaders, and runs others beside glslang's.
import { compile as compileForWeb } from 'sinter/glsl';
import { describe, expect, it } from 'vitest';
import { Capability, Decoration, MemorySemantics, Spv } from '../../assembly/shared/spirv-grammar';
import { MemoryAccess } from '../../assembly/shared/spirv-tables';
import { check, compile, reflect } from '../../src/entries';
import { analyze } from '../../src/entries/amd';
import { operandsOf } from '../support/assemble.js';
import { refusalOf } from '../support/refusals.js';
import { capabilitiesOf, compileVulkan, VULKAN_SHADERS, vulkanSource } from '../support/vulkan-shaders.js';

const options = { from: 'glsl', stage: 'compute' };
const SIZED = 'GL_EXT_shader_explicit_arithmetic_types';
const kernel = (extensions, declarations, body) =>
  `#version 450\n${extensions.map((name) => `#extension ${name} : require\n`).join('')}${declarations}\nvoid main() { ${body} }`;
const errorsIn = (source) => check(source, options).filter(({ severity }) => severity === 'error');
const countOf = (words, op) => operandsOf(words, op).length;

it.each(VULKAN_SHADERS)('checks and reflects %s', (fileName) => {
  const source = vulkanSource(fileName);
  expect(check(source, { from: 'glsl', fileName }).filter(({ code }) => code !== 'fixed-constant')).toEqual([]);
  const stage = fileName.endsWith('comp') ? 'compute' : 'fragment';
  expect(reflect(source, { from: 'glsl', fileName }).entry[stage]).toHaveLength(1);
  expect(compileVulkan(fileName).reflection.entry[stage]).toHaveLength(1);
});

describe('numbers of other widths', () => {
  it.each([
    ['uint8_t(200) + uint8_t(100)', 44],
    ['uint8_t(200) + 100', 300],
    ['uint(int8_t(-1) + uint8_t(0))', 255],
    ['uint(int8_t(-1) + uint16_t(0))', 65535],
    ['uint(uint8_t(129) << 1)', 2],
    ['uint(int16_t(-32768) >> 15) >> 16', 65535],
    ['uint(-uint8_t(1))', 255],
    ['uint((1ul << 40) >> 33)', 128],
    ['uint(0xffffffffffffffffUL / 0x100000000UL)', 2 ** 32 - 1],
    ['uint(4294967295u + 1l > 0)', 1],
    ['uint(2049.0hf)', 2048],
    ['uint(16777217.0lf)', 16777217],
    ['uint(max(uint8_t(200), -1))', 200],
    ['pack32(u8vec4(1, 2, 3, 4))', 0x04030201],
    ['uint(float16BitsToUint16(1.0hf))', 0x3c00],
  ])('%s is %d', (expression, value) => {
    const source = kernel([SIZED], 'layout(binding = 0) buffer B { uint o; };', `o = ${expression};`);
    const { code } = compile(source, { ...options, to: 'spirv' });
    const [[, stored]] = operandsOf(code, Spv.Store);
    expect(operandsOf(code, Spv.Constant).find(([, id]) => id === stored)?.[2]).toBe(value);
  });

  it.each([
    ['uint8_t x = 1;', 'expected uint8_t, but found int'],
    ['float x = 1l;', 'expected float, but found int64_t'],
    ['f16vec2 x = vec2(1);', 'expected f16vec2, but found vec2'],
    ['sin(1.0lf);', 'there is no sin(double)'],
    ['int x = 65536s;', 'no number of its type'],
    ['1.0hf * 2;', 'does not apply to float16_t and int'],
  ])('refuses %s', (statement, message) => {
    expect(errorsIn(kernel([SIZED], '', statement))).toMatchObject([{ message: expect.stringContaining(message) }]);
  });

  it('leaves their names to a shader that does not enable them', () => {
    expect(
      errorsIn(kernel([], 'struct int8_t { int coopmat; }; int pack32(int x) { return x; }', 'pack32(1);')),
    ).toEqual([]);
  });

  it('asks only for storage where that is all that the shader does', () => {
    expect(capabilitiesOf(compileVulkan('storage-only.comp').code).sort()).toEqual([
      Capability.Shader,
      Capability.StorageBuffer16BitAccess,
      Capability.StorageBuffer8BitAccess,
    ]);
  });

  it('names the extension that arithmetic needs', () => {
    const source = kernel(['GL_EXT_shader_16bit_storage'], 'layout(binding = 0) buffer B { float16_t h; };', 'h *= h;');
    expect(refusalOf(() => compile(source, { ...options, to: 'spirv' }))).toMatchObject({
      code: 'missing-extension',
      help: expect.stringContaining(`${SIZED}_float16`),
    });
  });

  it('lays a scalar block out with no gaps', () => {
    const [{ type }] = compileVulkan('widths.comp').reflection.storage;
    expect(type.members.map(({ offset }) => offset)).toEqual([0, 5, 8, 21, 24, 60, 72, 88, 96, 104, 112]);
  });
});

describe('a length from specialisation constants', () => {
  const specialisedArraysIn = (words) => {
    const fixed = operandsOf(words, Spv.Constant).map(([, id]) => id);
    return operandsOf(words, Spv.TypeArray).filter(([, , length]) => !fixed.includes(length));
  };

  it('gives one type for equal expressions', () => {
    const declarations = 'layout(constant_id = 0) const int N = 1; shared int a[N + 1], b[N + 1];';
    const { code } = compile(kernel([], declarations, 'a = b;'), { ...options, to: 'spirv', optimize: 'none' });
    expect(specialisedArraysIn(code)).toHaveLength(1);
  });

  it('stays so', () => {
    const { code, warnings } = compileVulkan('lengths.comp');
    expect(warnings).toEqual([]);
    expect(specialisedArraysIn(code)).toHaveLength(3);
  });

  it('is fixed where all that it follows from is given', () => {
    const { code } = compileVulkan('lengths.comp', { overrides: { ROWS: 5, 0: 8, PADS: true } });
    expect(specialisedArraysIn(code)).toEqual([]);
    expect(operandsOf(code, Spv.Constant).map(([, , value]) => value)).toContain(17);
  });
});

it('passes the controls of loops and selections on', () => {
  const { code } = compileVulkan('lengths.comp');
  expect(operandsOf(code, Spv.LoopMerge).map(([, , control]) => control)).toEqual([2, 1]);
  expect(operandsOf(code, Spv.SelectionMerge).map(([, control]) => control)).toContain(2);
});

it('reads a volatile buffer as often as the source does', () => {
  const source = kernel([], 'layout(binding = 0) volatile buffer B { uint a, b; };', 'a = 1; a = 2; b = a + a;');
  const { code } = compile(source, { ...options, to: 'spirv' });
  expect(operandsOf(code, Spv.Load).map((operands) => operands[3])).toEqual([
    MemoryAccess.Volatile,
    MemoryAccess.Volatile,
  ]);
  expect(countOf(code, Spv.Store)).toBe(3);
});

it("has shared and coherent accesses say so in Vulkan's memory model", () => {
  const { code } = compileVulkan('matrices.comp');
  const masksOf = (op, at) => operandsOf(code, op).map((operands) => operands[at]);
  const [visible, available] = [MemoryAccess.MakeVisible, MemoryAccess.MakeAvailable].map(
    (bit) => bit | MemoryAccess.NonPrivate,
  );
  expect(masksOf(Spv.CooperativeMatrixLoadKHR, 5)).toEqual([0, 0, visible]);
  expect(masksOf(Spv.CooperativeMatrixStoreKHR, 4)).toEqual([available]);
  expect(masksOf(Spv.Store, 2)).toContain(available);
  expect(masksOf(Spv.Decorate, 1)).not.toContain(Decoration.Coherent);
});

describe('memory behind a reference', () => {
  const compiled = (qualifier, body) => {
    const declarations = `layout(buffer_reference) ${qualifier} buffer R { uint v; };
      layout(buffer_reference) buffer Plain { uint v; };
      layout(binding = 0) buffer B { R r; Plain plain; };`;
    return compile(kernel(['GL_EXT_buffer_reference'], declarations, body), { ...options, to: 'spirv' }).code;
  };
  const again = (words) => compile(words, { from: 'spirv', to: 'spirv' }).code;
  const coherentIn = (words) =>
    operandsOf(words, Spv.MemberDecorate).filter(([, , kind]) => kind === Decoration.Coherent);

  it('stays coherent, from GLSL and from SPIR-V', () => {
    const words = compiled('coherent', 'plain.v = r.v;');
    expect([words, again(words)].map((module) => coherentIn(module).length)).toEqual([1, 1]);
    expect(operandsOf(again(words), Spv.Load).map((operands) => operands[4])).toContain(16);
  });

  it('is volatile where SPIR-V decorates a member so', () => {
    const words = compiled('coherent', 'plain.v = r.v;');
    const at = words.findIndex(
      (word, i) => word === ((4 << 16) | Spv.MemberDecorate) && words[i + 3] === Decoration.Coherent,
    );
    words[at + 3] = Decoration.Volatile;
    expect(operandsOf(again(words), Spv.Load).map((operands) => operands[3])).toContain(
      MemoryAccess.Volatile | MemoryAccess.Aligned,
    );
  });

  it('may be reached by a variable that is restrict', () => {
    expect(countOf(compiled('', 'restrict R own = r; own.v = 1;'), Spv.Store)).toBe(1);
  });
});

describe('scopes and semantics', () => {
  const scoped = (body) =>
    kernel(['GL_KHR_memory_scope_semantics'], 'layout(binding = 0) volatile buffer B { uint u, rest[]; };', body);
  const compiled = (body) => compile(scoped(body), { ...options, to: 'spirv' }).code;
  const semanticsOfAdd = (body) => {
    const code = compiled(body);
    const [[, , , , semantics]] = operandsOf(code, Spv.AtomicIAdd);
    return operandsOf(code, Spv.Constant).find(([, id]) => id === semantics)[2];
  };

  it.each([
    ['atomicAdd(u, 1, 8, 0, 0);', 'this scope'],
    ['controlBarrier(gl_ScopeDevice, gl_ScopeDevice, 0, 0);', 'this scope'],
    ['atomicLoad(u, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsRelease);', 'these semantics'],
    ['atomicAdd(u, 1, gl_ScopeDevice, 0, gl_SemanticsMakeVisible);', 'these semantics'],
    ['memoryBarrier(gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsRelaxed);', 'these semantics'],
    ['memoryBarrier(gl_ScopeDevice, gl_SemanticsAcquire, gl_SemanticsRelease);', 'kinds of memory'],
    ['atomicStore(u, 1, gl_ScopeDevice, 0, gl_SemanticsRelease);', 'kinds of memory'],
    ['atomicAdd(u, 1, gl_ScopeInvocation, gl_StorageSemanticsBuffer, gl_SemanticsAcquire);', 'must be relaxed'],
    ['atomicCompSwap(u, 1, 2, gl_ScopeInvocation, 0, 0, gl_StorageSemanticsBuffer, gl_SemanticsAcquire);', 'relaxed'],
    ['memoryBarrier(gl_ScopeInvocation, gl_StorageSemanticsBuffer, gl_SemanticsRelease);', 'must be relaxed'],
    ['controlBarrier(gl_ScopeWorkgroup, gl_ScopeInvocation, gl_StorageSemanticsShared, 8);', 'must be relaxed'],
  ])('refuses %s', (body, message) => {
    expect(errorsIn(scoped(body))).toMatchObject([{ message: expect.stringContaining(message) }]);
  });

  it('names no memory where it is relaxed', () => {
    expect(semanticsOfAdd('atomicAdd(u, 1, gl_ScopeDevice, gl_StorageSemanticsBuffer, 0);')).toBe(0);
  });

  it("has an atomic say that it is volatile in Vulkan's model", () => {
    expect(semanticsOfAdd('atomicAdd(u, gl_ScopeQueueFamily);')).toBe(MemorySemantics.Volatile);
  });

  it('loads no array without a length', () => {
    expect(countOf(compiled('rest;'), Spv.Load)).toBe(0);
  });
});

it.each([
  ['vec3 v;', 4, 12],
  ['vec4 v; uint last;', 4, 20],
  ['vec4 v; uint last;', 16, 32],
])('steps over a block of %s aligned to %d by %d bytes', (members, align, stride) => {
  const declarations = `layout(buffer_reference, buffer_reference_align = ${align}) buffer R { ${members} };
    layout(binding = 0) buffer B { R r; };`;
  const { code } = compile(kernel(['GL_EXT_buffer_reference2'], declarations, 'r = r + 1;'), {
    ...options,
    to: 'spirv',
  });
  expect(operandsOf(code, Spv.Constant).map(([, , value]) => value)).toContain(stride);
});

it('asks for the indexing of texel buffers, and not of images', () => {
  const declarations = 'layout(binding = 0, r32ui) uniform uimageBuffer all[4];';
  const body = 'imageAtomicAdd(all[nonuniformEXT(gl_LocalInvocationIndex)], 0, 1u);';
  const { code } = compile(kernel(['GL_EXT_nonuniform_qualifier'], declarations, body), { ...options, to: 'spirv' });
  expect(capabilitiesOf(code)).toContain(Capability.StorageTexelBufferArrayNonUniformIndexing);
  expect(capabilitiesOf(code)).not.toContain(Capability.StorageImageArrayNonUniformIndexing);
});

it('gives a wide vector of doubles two locations', () => {
  const source = '#version 450\nin dmat2x3 a; in vec4 b; void main() { gl_Position = b * float(a[1].z); }';
  const { code } = compile(source, { from: 'glsl', stage: 'vertex', to: 'spirv' });
  const locations = operandsOf(code, Spv.Decorate).filter(([, kind]) => kind === Decoration.Location);
  expect(locations.map(([, , location]) => location)).toEqual([0, 4]);
});

it.each([
  ['uint block[2]', 'uint block[3]'],
  ['uint column', 'float column'],
])('refuses a callback that has, for %s, %s', (right, wrong) => {
  expect(errorsIn(vulkanSource('tensors.comp').replace(right, wrong))[0].message).toContain(
    'cannot call this function',
  );
});

describe('a reduction of a matrix', () => {
  const reducing = (direction, result) =>
    vulkanSource('tensors.comp').replace(
      'coopMatReduceNV(most, tile, gl_CooperativeMatrixReduceRowNV,',
      `coopmat<float16_t, gl_ScopeWorkgroup, ${result}> less; coopMatReduceNV(less, tile, ${direction},`,
    );

  it.each([
    [1, '32, 16, 2'],
    [2, '16, 32, 2'],
    [3, '8, 16, 2'],
    [4, '16, 16, 2'],
  ])('may be %d into %s', (direction, result) => {
    expect(errorsIn(reducing(direction, result))).toEqual([]);
  });

  it.each([
    [0, '32, 32, 2', 'reduces rows'],
    [5, '32, 32, 2', 'reduces rows'],
    [1, '16, 32, 2', 'cannot take coopmat'],
    [2, '32, 16, 2', 'cannot take coopmat'],
    [4, '16, 32, 2', 'cannot take coopmat'],
    [1, '32, 32, 0', 'cannot take coopmat'],
  ])('may not be %d into %s', (direction, result, message) => {
    expect(errorsIn(reducing(direction, result))).toMatchObject([{ message: expect.stringContaining(message) }]);
  });
});

it.each([
  [Spv.BitReverse, 'void f(uint x)', 'instruction 204 gives a value, and so must its function'],
  [Spv.MemoryBarrier, 'uint f(uint x, uint y)', 'instruction 225 gives no value, and so must its function'],
  [Spv.BitReverse, 'uint f()', 'instruction 204 cannot take 0 operands'],
  [Spv.BitReverse, 'uint f(uint x, uint y)', 'instruction 204 cannot take 2 operands'],
  [Spv.CompositeExtract, 'uint f(uvec2 x, uint y)', 'needs a pointer or a literal'],
  [Spv.Load, 'uint f(uint x)', 'needs a pointer or a literal'],
  [Spv.AtomicLoad, 'uint f(uint x, uint y, uint z)', 'needs a pointer or a literal'],
])('refuses instruction %d as %s', (id, head, message) => {
  const source = kernel(['GL_EXT_spirv_intrinsics'], `spirv_instruction(id = ${id}) ${head};`, '');
  expect(errorsIn(source)).toMatchObject([
    { message: expect.stringContaining(message), span: { start: source.indexOf(' f(') + 1 } },
  ]);
});

it('names debugPrintfEXT, and not the quotes of its format', () => {
  const source = kernel([], '', 'debugPrintfEXT("x is %d; or {not}\\n", 1);');
  expect(errorsIn(source)[0]).toMatchObject({ code: 'unsupported', message: "'debugPrintfEXT' is not supported" });
});

describe('locations that overlap', () => {
  const compiled = (stage, declarations, body) =>
    compile(`#version 450\n${declarations}\nvoid main() { ${body} }`, { from: 'glsl', stage, to: 'spirv' });

  it.each([
    ['vertex', 'layout(location = 1) in vec4 a;\nlayout(location = 1) in vec4 b;', 'gl_Position = a + b;'],
    ['vertex', 'layout(location = 0) in mat4 a;\nlayout(location = 1) in vec4 b;', 'gl_Position = a * b;'],
    ['vertex', 'layout(location = 0) in dvec3 a;\nlayout(location = 1) in vec4 b;', 'gl_Position = b * float(a.z);'],
    ['vertex', 'layout(location = 0) out vec4 a[2];\nlayout(location = 1) out vec4 b;', 'a[1] = b = vec4(1);'],
    [
      'fragment',
      'layout(location = 0) in B { vec4 x, y; } a;\nlayout(location = 1) in vec4 b;',
      'gl_FragDepth = a.y.x + b.x;',
    ],
  ])('are refused in a %s stage with %j', (stage, declarations, body) => {
    expect(refusalOf(() => compiled(stage, declarations, body))).toMatchObject({
      code: 'invalid-interface',
      message: "'a' is already at location 1",
      span: { line: 3 },
    });
  });

  it.each(['vertex', 'fragment'])('do no harm where a %s stage reads only one of the inputs', (stage) => {
    const declarations =
      'layout(location = 0) in vec4 a; layout(location = 0) in vec4 b; layout(location = 0) out vec4 c;';
    const { code } = compiled(stage, declarations, 'c = b;');
    const [[, , , , ...listed]] = operandsOf(code, Spv.EntryPoint);
    const placed = operandsOf(code, Spv.Decorate).filter(([, kind]) => kind === Decoration.Location);
    expect(placed.filter(([id]) => listed.includes(id))).toHaveLength(2);
  });

  it('are not those of two sources of a blend', () => {
    const declarations = 'layout(location = 0) out vec4 a; layout(location = 0, index = 1) out vec4 b;';
    const { code } = compiled('fragment', declarations, 'a = b = vec4(1);');
    expect(operandsOf(code, Spv.Decorate).filter(([, kind]) => kind === Decoration.Location)).toHaveLength(2);
  });
});

it('reflects the size of an encoded float, from GLSL and from SPIR-V', () => {
  const { code, reflection } = compileVulkan('encoded.comp');
  for (const { storage } of [reflection, reflect(code, { from: 'spirv' })]) {
    const [one, four, tiny] = storage[0].type.members;
    expect([one.type, four.type.format, tiny.type]).toEqual([
      { name: 'opaque', size: 2, align: 2 },
      { name: 'opaque', size: 8, align: 8 },
      { name: 'opaque', size: 1, align: 1 },
    ]);
    expect([one.size, four.size, tiny.size, storage[0].size]).toEqual([2, 16, 1, 32]);
  }
});

it.each([
  ['uint a = 0xfffffffeu, b = 7u; low = uaddCarry(a, b, high);', [5, 1]],
  ['uint a = 2u, b = 7u; low = usubBorrow(a, b, high);', [2 ** 32 - 5, 1]],
  ['low = usubBorrow(9u, 7u, high);', [2, 0]],
  ['uint a = 0xffffffffu; umulExtended(a, a, high, low);', [1, 2 ** 32 - 2]],
  [
    'ivec2 a = ivec2(1, -3), h, l; imulExtended(a, ivec2(0x7fffffff), h, l); low = l.y; high = h.y;',
    [2 ** 31 + 3, 2 ** 32 - 2],
  ],
])('folds %s', (body, expected) => {
  const source = kernel(
    [],
    'layout(binding = 0) buffer B { uvec2 both; };',
    `uint low, high; ${body} both = uvec2(low, high);`,
  );
  const unfolded = compile(source, { ...options, to: 'spirv', optimize: 'none' }).code;
  for (const { code } of [compile(source, { ...options, to: 'spirv' }), compile(unfolded, { from: 'spirv' })]) {
    const [[, stored]] = operandsOf(code, Spv.Store);
    const [, , ...lanes] = operandsOf(code, Spv.ConstantComposite).find(([, id]) => id === stored);
    expect(lanes.map((lane) => operandsOf(code, Spv.Constant).find(([, id]) => id === lane)[2])).toEqual(expected);
  }
});

it('wants a double between stages to be flat', () => {
  const source = '#version 450\nlayout(location = 0) in double d; void main() {}';
  expect(refusalOf(() => compile(source, { from: 'glsl', stage: 'fragment', to: 'spirv' })).message).toContain(
    'a double',
  );
});

it('marks each descriptor whose index may diverge, and no other', () => {
  const marked = (index) => {
    const declarations = 'layout(binding = 0) buffer B { uint v; } all[];';
    const body = `uint i = gl_LocalInvocationIndex; nonuniformEXT uint n = i; all[${index}].v = 1;`;
    const { code } = compile(kernel(['GL_EXT_nonuniform_qualifier'], declarations, body), { ...options, to: 'spirv' });
    const [[pointer]] = operandsOf(code, Spv.Store);
    return operandsOf(code, Spv.Decorate).some(([id, kind]) => id === pointer && kind === Decoration.NonUniform);
  };
  expect(['nonuniformEXT(i)', 'nonuniformEXT(i) + 1', '2 * n', 'i'].map(marked)).toEqual([true, true, true, false]);
});

it('keeps an instruction that SPIR-V has', () => {
  const { code } = compileVulkan('subgroups.comp');
  expect([Spv.UMulExtended, Spv.IAddCarry, Spv.SUDot, Spv.SDotAccSat].map((op) => countOf(code, op))).toEqual([
    1, 1, 2, 1,
  ]);
});

describe('for another target', () => {
  it.each([
    ['widths.comp', 'double'],
    ['references.comp', 'Node'],
    ['atomics.comp', "'volatile'"],
    ['matrices.comp', 'coopmat'],
    ['encoded.comp', 'bfloat16_t'],
    ['subgroups.comp', "'gl_SubgroupLtMask'"],
  ])('%s is refused by name', (name, what) => {
    const refusal = { code: 'unsupported', message: `${what} is supported only where SPIR-V is written` };
    const overrides = name === 'matrices.comp' ? { M: 16 } : {};
    expect(refusalOf(() => compileVulkan(name, { to: 'wgsl', spirvVersion: undefined, overrides }))).toMatchObject(
      refusal,
    );
  });

  it.each(['atomics.comp', 'matrices.comp', 'encoded.comp'])('%s is refused by the AMD model', (name) => {
    expect(refusalOf(() => analyze(vulkanSource(name), { from: 'glsl', fileName: name })).code).toBe('unsupported');
  });

  it.each(['widths.comp', 'references.comp', 'subgroups.comp'])('%s has a cost on an AMD GPU', (name) => {
    expect(analyze(vulkanSource(name), { from: 'glsl', fileName: name, verify: true })).toHaveLength(1);
  });

  it('refuses a double that only a function gives, in the entry for GLSL too', () => {
    const source =
      '#version 450\nuniform uvec2 u; out uvec2 c; void main() { c = unpackDouble2x32(packDouble2x32(u)); }';
    expect(refusalOf(() => compileForWeb(source, { stage: 'fragment' })).message).toBe('GLSL ES has no 64-bit floats');
  });

  it('names a function that only SPIR-V has', () => {
    const source = kernel([], 'layout(binding = 0) buffer B { uint u; };', 'u = subgroupClusteredAdd(u, 4);');
    expect(refusalOf(() => compile(source, { ...options, to: 'wgsl' })).message).toContain("'subgroupClusteredAdd'");
  });

  it('has no macro for such an extension, so that the shader can do without', () => {
    const source = kernel([], '#ifdef GL_EXT_buffer_reference\n#error has references\n#endif', '');
    expect(compile(source, { ...options, to: 'wgsl' }).code).toContain('@compute');
    expect(refusalOf(() => compile(source, { ...options, to: 'spirv' })).code).toBe('error-directive');
  });

  it('translates narrow storage and input attachments to WGSL', () => {
    expect(compileVulkan('storage-only.comp', { to: 'wgsl', spirvVersion: undefined }).code).toContain('atomicOr');
    const source = `#version 450
      layout(binding = 0, input_attachment_index = 0) uniform subpassInput earlier;
      layout(location = 0) out vec4 colour;
      void main() { colour = subpassLoad(earlier); }`;
    expect(compile(source, { from: 'glsl', stage: 'fragment', to: 'wgsl', verify: true }).code).toContain(
      'textureLoad(earlier',
    );
  });
});

it.each([
  ['coopmat<float, 3, 8, 8, 0> a; coopMatMulAdd(a, a, a);', "'coopMatMulAdd' cannot take coopmat here"],
  ['coopmat<float, 3, 8, 8, 3> a;', "these are not the arguments of 'coopmat'"],
  ['subgroupClusteredAdd(1, 3);', 'a power of two'],
  ['coopmat<bool, 3, 8, 8, 0> a;', "these are not the arguments of 'coopmat'"],
  ['coopmat<float, 3, 8, 8, 0> a; float local[64]; coopMatLoad(a, local, 0, 8, 0);', 'cannot take float[64] here'],
  ['coopmat<float, 3, 8, 8, 0> a; a == a;', "'==' does not apply"],
  ['coopmat<float, 3, 8, 8, 0> a; coopMatStore(a);', 'cannot take 1 arguments'],
])('refuses %s', (body, message) => {
  expect(errorsIn(kernel(['GL_KHR_cooperative_matrix'], '', body))).toMatchObject([
    { message: expect.stringContaining(message) },
  ]);
});
