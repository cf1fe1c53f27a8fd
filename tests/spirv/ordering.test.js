// No pass moves or merges an access across what orders it. What could be merged is also tried with nothing in the
// way, to show that the optimiser would otherwise do so.
import { describe, expect, it } from 'vitest';
import { Decoration, MemorySemantics, Scope, Spv } from '../../assembly/shared/spirv-grammar';
import { MemoryAccess } from '../../assembly/shared/spirv-tables';
import { compile } from '../../src/entries';
import { instructionsOf, kernel, operandsOf } from '../support/assemble.js';

const { Acquire, AcquireRelease, MakeAvailable, MakeVisible, Release, UniformMemory, WorkgroupMemory } =
  MemorySemantics;
const BOTH_MEMORIES = UniformMemory | WorkgroupMemory;

const VULKAN_MODEL = {
  head: 'Capability Capability.VulkanMemoryModel; Extension "SPV_KHR_vulkan_memory_model"',
  model: 'Vulkan',
};

/** It reads `%cell`, so that stores to that are not dead, and ends in a barrier. */
const PROLOGUE = `%data = AccessChain %toWord %second %0
  %seen = Load %uint %cell; %sum = IAdd %uint %x %seen; Store %out %sum; ControlBarrier %2 %2 %both`;

/** `%data` is a word of a second buffer and `%cell` one of the workgroup. Only atomics use `%flag`. */
const moduleOf = (body, { decorations = '', ...options } = {}) =>
  kernel(`${PROLOGUE}; ${body}; Return`, {
    ...options,
    decorations: `Decorate %second Decoration.DescriptorSet 0; Decorate %second Decoration.Binding 1; ${decorations}`,
    declarations: `%second = Variable %toBlock StorageClass.StorageBuffer
      %toShared = TypePointer StorageClass.Workgroup %uint
      %cell = Variable %toShared StorageClass.Workgroup; %flag = Variable %toShared StorageClass.Workgroup
      %acquire = Constant %uint ${Acquire | BOTH_MEMORIES}; %release = Constant %uint ${Release | BOTH_MEMORIES}
      %both = Constant %uint ${AcquireRelease | BOTH_MEMORIES}
      %publish = Constant %uint ${AcquireRelease | BOTH_MEMORIES | MakeAvailable | MakeVisible}`,
  });

const isOrdering = (op) => op >= Spv.ControlBarrier && op <= Spv.AtomicXor;
const stepOf = (op) =>
  isOrdering(op) ? 'order' : { [Spv.Load]: 'load', [Spv.Store]: 'store', [Spv.SelectionMerge]: 'if' }[op];
const pastPrologue = (steps) => steps.slice(steps.indexOf('order') + 1);

/** The accesses, what orders them and the branches, in the order of the code. */
const writtenSteps = (words) => pastPrologue(instructionsOf(words).flatMap(([op]) => stepOf(op) ?? []));

/** The same without the branches. */
const irSteps = (text) =>
  pastPrologue(
    [...text.matchAll(/^ +(?:%\S+ = )?(?:(load|store)|barrier|atomic|carriedEffect.*#(\d+))/gm)].map(
      ([, access, carried]) => access ?? (carried ? stepOf(carried & 0xffff) : 'order'),
    ),
  );

/** Each gives a body from a pointer, what stands between its accesses, and their memory operands. */
const MERGINGS = {
  'two loads': (at, between, read) => `%a = Load %uint ${at} ${read}; ${between}; %b = Load %uint ${at} ${read}
    %c = IMul %uint %a %b; %d = IAdd %uint %c %x; Store %out %d`,
  'a store and a load': (at, between, read, write) =>
    `Store ${at} %x ${write}; ${between}; %a = Load %uint ${at} ${read}; Store %out %a`,
  'two stores': (at, between, _, write) => `Store ${at} %1 ${write}; ${between}; Store ${at} %x ${write}`,
  'a load in a loop': (at, between, read) => `%before = Load %uint ${at} ${read}; Branch %top
    %top = Label; %i = Phi %uint %before %entry %next %step; LoopMerge %end %step 0; Branch %body
    %body = Label; %a = Load %uint ${at} ${read}; ${between}; %next = IAdd %uint %i %a
    %c = ULessThan %bool %next %x; BranchConditional %c %step %end
    %step = Label; Branch %top; %end = Label; Store %out %next`,
};

/** No pass takes these even with nothing in the way. One that learns to has to mind the same orderings. */
const UNTAKEN = {
  'a store of what was loaded': (at, between, read, write) =>
    `%a = Load %uint ${at} ${read}; ${between}; Store ${at} %a ${write}`,
  'a load that only a branch uses': (at, between, read) => `%a = Load %uint ${at} ${read}; ${between}
    %c = IEqual %bool %x %1; SelectionMerge %end 0; BranchConditional %c %then %end
    %then = Label; Store %out %a; Branch %end; %end = Label`,
};

const ORDERINGS = {
  'an atomic that acquires and releases': ['%old = AtomicIAdd %uint %flag %2 %both %1'],
  'an acquiring load': ['%old = AtomicLoad %uint %flag %2 %acquire'],
  'a releasing store': ['AtomicStore %flag %2 %release %1'],
  'an ordered compare-exchange': ['%old = AtomicCompareExchange %uint %flag %2 %both %acquire %1 %0'],
  "a subgroup's barrier": ['ControlBarrier %3 %3 %both'],
  "a device's memory barrier": ['MemoryBarrier %1 %both'],
  "a queue family's memory barrier": ['MemoryBarrier %5 %publish', VULKAN_MODEL],
  'a barrier of the Vulkan memory model': ['ControlBarrier %2 %2 %publish', VULKAN_MODEL],
};

const { Volatile } = MemoryAccess;
const VISIBLE = MemoryAccess.MakeVisible | MemoryAccess.NonPrivate;
const AVAILABLE = MemoryAccess.MakeAvailable | MemoryAccess.NonPrivate;

const MARKINGS = {
  'a volatile variable': ['', '', { decorations: 'Decorate %second Decoration.Volatile' }],
  'a volatile member': ['', '', { decorations: 'MemberDecorate %Block 0 Decoration.Volatile' }],
  'volatile operands': [Volatile, Volatile],
  'operands that make it visible and available': [`${VISIBLE} %5`, `${AVAILABLE} %5`, VULKAN_MODEL],
};

it.each(Object.entries(MERGINGS))('optimises %s with nothing in the way', (_, trial) => {
  for (const words of ['%data', '%cell'].map((at) => moduleOf(trial(at, '', '', ''))))
    expect(writtenSteps(compile(words, { from: 'spirv' }).code).length).toBeLessThan(writtenSteps(words).length);
});

describe.each(['speed', 'size'])('at %s', (optimize) => {
  const optimized = (words, to = 'spirv') => compile(words, { from: 'spirv', to, optimize, verify: true }).code;

  function expectKept(words) {
    const steps = writtenSteps(words);
    expect(writtenSteps(optimized(words))).toEqual(steps);
    expect(irSteps(optimized(words, 'ir'))).toEqual(steps.filter((step) => step !== 'if'));
  }

  describe.each(Object.entries({ ...MERGINGS, ...UNTAKEN }))('%s', (_, trial) => {
    it.each(Object.entries(ORDERINGS))('stays around %s', (_, [between, options]) => {
      for (const at of ['%data', '%cell']) expectKept(moduleOf(trial(at, between, '', ''), options));
    });

    it.each(Object.entries(MARKINGS))('stays with %s', (_, [read, write, options]) =>
      expectKept(moduleOf(trial('%data', '', read, write), options)),
    );
  });

  it('reads a read-only buffer again after a store, if it is `Aliased`', () => {
    const body = MERGINGS['two loads']('%data', 'Store %out %1', '');
    const readOnly = 'Decorate %second Decoration.NonWritable';
    expect(writtenSteps(optimized(moduleOf(body, { decorations: readOnly })))).toEqual(['load', 'store']);

    const words = moduleOf(body, { decorations: `${readOnly}; Decorate %second Decoration.Aliased` });
    expectKept(words);
    expect(operandsOf(optimized(words), Spv.Decorate).map(([, decoration]) => decoration)).toEqual(
      expect.arrayContaining([Decoration.Aliased, Decoration.NonWritable]),
    );
  });

  it('keeps a volatile load that nothing uses', () =>
    expectKept(moduleOf(`%a = Load %uint %data ${Volatile}; Store %out %1; Store %data %x`)));

  it('writes the scopes, semantics and operands that it read', () => {
    const body = `%a = Load %uint %data ${VISIBLE} %5; %b = AtomicIAdd %uint %flag %2 %publish %a
      ControlBarrier %3 %2 %both; Store %data %b ${AVAILABLE} %2`;
    const words = optimized(moduleOf(body, VULKAN_MODEL));
    const constants = new Map(operandsOf(words, Spv.Constant).map(([, id, value]) => [id, value]));
    const valuesOf = (ids) => ids.map((id) => constants.get(id));
    const memoryOperands = (op) => {
      const [mask, scope] = operandsOf(words, op).at(-1).slice(-2);
      return [mask, constants.get(scope)];
    };
    const both = AcquireRelease | BOTH_MEMORIES;

    expect(memoryOperands(Spv.Load)).toEqual([VISIBLE, Scope.QueueFamily]);
    expect(memoryOperands(Spv.Store)).toEqual([AVAILABLE, Scope.Workgroup]);
    expect(valuesOf(operandsOf(words, Spv.AtomicIAdd)[0].slice(3, 5))).toEqual([
      Scope.Workgroup,
      both | MakeAvailable | MakeVisible,
    ]);
    expect(operandsOf(words, Spv.ControlBarrier).map(valuesOf)[1]).toEqual([Scope.Subgroup, Scope.Workgroup, both]);
  });
});
