// Final code: its listing, its statistics, and shaders beyond the limits of registers and branches.
import { describe, expect, it } from 'vitest';
import { Counter, countAwaited, isWait, NO_WAIT } from '../../assembly/amd/shared/counters';
import { Opcode } from '../../assembly/amd/shared/opcodes';
import { decode } from '../../src/amd/decode';
import { analyze } from '../../src/entries/amd';
import { runInvocations } from '../support/invocations.js';
import { finalRunner } from '../support/wave/final.js';
import { dispatch, formsOf, inEveryForm, shade } from '../support/wave/index.js';
import { range } from '../support/wave/wave.js';

const compute = (body, size = 40) => `@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@group(0) @binding(1) var<storage> inputs: array<u32>;
@compute @workgroup_size(${size}) fn main(@builtin(local_invocation_index) lane: u32) {
${body}
}`;
const lines = (count, line) => range(count, line).join('\n');
const buffers = () => [new Uint32Array(1024), Uint32Array.from(range(1024, (i) => (i * i + 3) % 251))];

/** Gives the statistics of each final form, once every form has agreed with the interpreter. */
function simulate(source, options, targets) {
  const [expected] = runInvocations(source, range(40), buffers());
  const statistics = [];
  const check = (form) => {
    const bound = buffers();
    dispatch(form, { bindings: [bound] });
    expect(bound[0]).toEqual(expected);
    if (form.statistics) statistics.push(form.statistics);
  };
  inEveryForm(source, options, check, targets);
  return statistics;
}

const GPUS = ['navi21', 'gfx1100', 'gfx1200'];

function listed(source, options) {
  const [{ assembly, statistics }] = analyze(source, { assembly: true, verify: true, waveSize: 64, ...options });
  const code = assembly.filter(({ words }) => words.length > 0);
  const count = (pattern) => code.filter(({ text }) => pattern.test(text)).length;
  return { assembly, statistics, code, count, text: assembly.map(({ text }) => text).join('\n') };
}

/** Whether the listing matches, on each of `GPUS`. */
const where = (source, pattern, options) => GPUS.map((gpu) => pattern.test(listed(source, { gpu, ...options }).text));

const GUARDED = compute('if inputs[lane] > 7 {\n  out[lane] = inputs[0] * 1000;\n}');

describe.each(GPUS)('the listing for %s', (gpu) => {
  it('names the source line of an instruction, and has a label for each branch', () => {
    const { assembly, code, count } = listed(GUARDED, { gpu });
    expect(code.find(({ text }) => text.startsWith('buffer_store_')).line).toBe(5);
    expect(assembly.filter(({ words }) => words.length === 0).map(({ text }) => text)).toEqual(['L1:']);
    expect(count(/^s_cbranch_execz L1$/)).toBe(1);
  });

  it('has no code for a missing `else`, nor for an `exec` that nothing reads', () => {
    const release = gpu === 'navi21' ? '' : 's_nop 0\ns_sendmsg sendmsg(MSG_DEALLOC_VGPRS)\n';
    expect(listed(GUARDED, { gpu }).text.split('L1:\n')[1]).toBe(`${release}s_endpgm`);
  });

  it('compares straight into `exec`', () => {
    const { count } = listed(GUARDED, { gpu });
    expect([count(/^v_cmpx_/), count(/saveexec/)]).toEqual([1, 0]);
  });

  it.each([64, 32])('is what the statistics count, in waves of %i', (waveSize) => {
    const { statistics, code, count } = listed(GUARDED, { gpu, waveSize });
    expect(statistics).toMatchObject({
      instructions: code.length,
      code_size: 4 * code.flatMap(({ words }) => words).length,
      branches: count(/branch/),
      valu: count(/^v_/),
      salu: count(/^s_(?!wait|delay|clause|nop|sendmsg|endpgm|cbranch|(buffer_)?load)/),
      vopd: count(/^v_dual/),
      vmem: count(/^buffer_/),
      smem: count(/^s_(buffer_)?load/),
      spilled_vgprs: 0,
    });
  });
});

it('has no listing for raven, nor anything else that needs final code', () => {
  const [analysis] = analyze(GUARDED, { gpu: 'raven', assembly: true });
  expect(analysis).not.toHaveProperty('assembly');
  expect(Object.keys(analysis.statistics).filter((name) => /^(.gprs|code_size|latency)$/.test(name))).toEqual([]);
});

describe('each generation', () => {
  const floats = (expression) =>
    compute(`let x = bitcast<f32>(inputs[lane]);\nout[lane] = bitcast<u32>(${expression});`);
  const twoChains = compute(`var a = f32(inputs[lane] % 3) - 1;
    var b = f32(inputs[lane + 64] % 3) - 1;
    ${lines(8, (i) => `a = max(a, ${i}.0) + a;\nb = min(b, ${i}.0) + b;`)}
    out[lane] = bitcast<u32>(a - b);`);

  /** On each GPU, the hints that apply to `v_floor`. The second of an `s_delay_alu` may be for a later instruction. */
  const hintsForFloor = (source) =>
    GPUS.map((gpu) => {
      const { code } = listed(source, { gpu });
      const floor = code.findIndex(({ text }) => text.startsWith('v_floor'));
      return code.flatMap(({ text }, at) => {
        const skip = text.includes('NEXT') ? 1 : Number(/SKIP_(\d)/.exec(text)?.[1] ?? -1) + 1;
        const hints = [...text.matchAll(/instid(\d)\((\w+)\)/g)];
        return hints.filter(([, index]) => at + 1 + index * skip === floor).map(([, , hint]) => hint);
      });
    });

  it('hints at the result that an instruction needs, from gfx11 on', () => {
    expect(hintsForFloor(floats('floor(x * x)'))).toEqual([[], ['VALU_DEP_1'], ['VALU_DEP_1']]);
  });

  it('waits out a transcendental on gfx11, where gfx12 needs only a hint', () => {
    const source = floats('floor(exp2(x))');
    expect(where(source, /v_exp_f32.*\ns_waitcnt_depctr 0xfff\nv_floor/)).toEqual([false, true, false]);
    expect(hintsForFloor(source)).toEqual([[], [], ['TRANS32_DEP_1']]);
  });

  it('waits on gfx12 for an SGPR that the vector ALU has read before', () => {
    const source = compute('var x = lane;\nfor (var i = 0u; i < inputs[0]; i++) { x = (x * x) ^ i; }\nout[lane] = x;');
    expect(where(source, /s_wait_alu 0xfffe/)).toEqual([false, false, true]);
  });

  it('pairs instructions only in waves of 32, and computes the same', () => {
    expect(where(twoChains, /v_dual_\w+ .* :: v_dual_/, { waveSize: 32 })).toEqual([false, true, true]);
    expect(where(twoChains, /v_dual_/)).toEqual([false, false, false]);
    const paired = simulate(
      twoChains,
      {},
      GPUS.slice(1).map((gpu) => ({ gpu, waveSize: 32 })),
    );
    expect(paired.every(({ vopd }) => vopd > 0)).toBe(true);
  });

  it('has its own barrier, and none in a workgroup of one wave', () => {
    const body = 'out[lane] = lane;\nstorageBarrier();\nout[lane + 128] = out[127 - lane];';
    expect(where(compute(body, 128), /s_waitcnt_vscnt null, 0x0\ns_barrier\n/)).toEqual([true, true, false]);
    const split = /s_wait_storecnt 0\ns_barrier_signal -1\ns_barrier_wait/;
    expect(where(compute(body, 128), split)).toEqual([false, false, true]);
    expect(where(compute(body, 64), /barrier/)).toEqual([false, false, false]);
  });

  it('sets up scratch memory on gfx10, and later waits for it before it gives its VGPRs back', () => {
    const source = compute('var list: array<u32, 400>;\nlist[lane] = 1;\nout[lane] = list[inputs[lane]];');
    expect(where(source, /s_setreg_b32/)).toEqual([true, false, false]);
    expect(where(source, /(vscnt|storecnt).*\ns_nop 0\ns_sendmsg/)).toEqual([false, true, true]);
  });

  it('makes clauses of stores from gfx11 on', () => {
    const source = compute('out[lane] = lane;\nout[lane + 100] = lane;');
    expect(where(source, /s_clause 1\nbuffer_store/)).toEqual([false, true, true]);
  });

  it('ends a loop with one instruction and one branch, where a divergent `break` is its last', () => {
    const source = compute('var x = lane;\nloop { x = inputs[x] + x * 3;\nif x > 200 { break; } }\nout[lane] = x;');
    expect(where(source, /wrexec_b64 .*\ns_cbranch_scc1 L1/)).toEqual([true, true, true]);
    simulate(source, {});
  });

  it('keeps a short loop within as few lines of the cache as it needs, and counts that only as size', () => {
    const padded = range(16, (before) => {
      const source = compute(`var x = lane;\n${lines(before, () => 'x = countOneBits(x) ^ lane;')}
        for (var i = 0u; i < inputs[0]; i++) { ${lines(4, (i) => `x = (x * x) ^ ${1000 + i};`)} }
        out[lane] = x;`);
      const { assembly, statistics, code, count } = listed(source, { gpu: 'navi21' });
      const repeat = assembly.findLastIndex(({ text }) => /branch/.test(text));
      const header = assembly.findIndex(({ text }) => text === `${assembly[repeat].text.split(' ')[1]}:`);
      const [start, end] = [header, repeat + 1].map((at) => assembly.slice(0, at).flatMap(({ words }) => words).length);
      expect(Math.ceil(end / 16) - Math.floor(start / 16)).toBe(Math.ceil((end - start) / 16));
      expect(count(/^s_inst_prefetch/)).toBe(2);
      expect(statistics.instructions).toBe(code.length - count(/^s_(nop|inst_prefetch)/));
      return count(/^s_nop/) > 0;
    });
    expect(new Set(padded).size).toBe(2);
  });
});

it('scores ten for each instruction from a load to its wait', () => {
  const source = compute(`let loaded = inputs[lane];
    var x = lane;
    ${lines(5, (i) => `x = (x * x) ^ ${i + 3};`)}
    out[lane] = loaded + x;`);
  const { code, statistics } = listed(source, { gpu: 'navi21' });
  const load = code.findIndex(({ text }) => text.startsWith('buffer_load'));
  const between = code.slice(
    load,
    code.findIndex(({ text }) => text.includes('vmcnt')),
  );
  expect(between.length).toBeGreaterThan(5);
  expect(statistics.vmem_score).toBe(10 * between.filter(({ text }) => !/^s_(wait|clause)/.test(text)).length);
  expect(listed(compute('out[lane] = lane;'), { gpu: 'navi21' }).statistics.vmem_score).toBe(0);
});

describe('spilling', () => {
  /** Values that change places in a loop, so that phis read one another. */
  const rotation = (count, start) =>
    compute(`${lines(count, (i) => `var v${i} = inputs[${start} + ${i}];`)}
      for (var trip = 0u; trip < inputs[${start}] % 4; trip++) {
        let first = v0;
        ${lines(count, (i) => `v${i} = ${i + 1 < count ? `v${i + 1}` : 'first'}${i % 2 ? ' + trip' : ''};`)}
      }
      out[lane] = ${range(count, (i) => `v${i} * ${i + 2}`)
        .join(' ^ ')
        .replace(/v\d+ \* \d+/g, '($&)')};`);
  const targets = [{ waveSize: 64 }, { waveSize: 32 }, { gpu: 'raven' }, { gpu: 'gfx1100' }];

  it('takes VGPRs to scratch, further than an offset reaches', () => {
    for (const statistics of simulate(rotation(600, 'lane'), {}, [{ waveSize: 64 }, { gpu: 'raven' }])) {
      expect(statistics.vgprs).toBe(256);
      expect(statistics.spilled_vgprs).toBeGreaterThan(512);
    }
  });

  it('takes SGPRs to the lanes of several VGPRs', () => {
    for (const statistics of simulate(rotation(200, '0'), {}, targets)) {
      expect(statistics.spilled_sgprs).toBeGreaterThan(64);
      expect(statistics.spilled_vgprs).toBe(0);
    }
  });

  it.each(['0', 'lane'])('keeps a phi that both its own loop and an outer one read, from inputs[%s]', (start) => {
    const source = compute(`${lines(12, (i) => `var v${i} = inputs[${start} + ${i}];`)}
      for (var round = 0u; round < inputs[0]; round++) {
        for (var trip = 0u; trip < inputs[1]; trip++) {
          let first = v0;
          ${lines(12, (i) => `v${i} = ${i < 11 ? `v${i + 1}` : 'first + trip'};`)}
        }
      }
      ${lines(12, (i) => `out[12 * lane + ${i}] = v${i};`)}`);
    expect(simulate(source, {}).some((each) => each.spilled_sgprs + each.spilled_vgprs > 0)).toBe(true);
  });

  it('leaves enough VGPRs for the whole of a large workgroup', () => {
    const [{ statistics }] = analyze(rotation(200, 'lane').replace('size(40)', 'size(1024)'), { verify: true });
    expect(statistics.vgprs).toBe(128);
    expect(statistics.spilled_vgprs).toBeGreaterThan(0);
  });

  it('refuses more SGPRs than there are lanes for', () => {
    const source = rotation(2400, '0').replace('size(40)', 'size(1024)');
    expect(() => analyze(source, { waveSize: 32 })).toThrow('more scalar values are live at once');
  });

  it('prefers values that no loop uses', () => {
    const source = compute(`${lines(12, (i) => `let outer${i} = atomicAdd(&counter, lane + ${i});`)}
      ${lines(6, (i) => `var inner${i} = atomicAdd(&counter, lane);`)}
      while inner0 < inputs[lane] {
        ${lines(6, (i) => `inner${i} += inner${(i + 1) % 6};`)}
      }
      ${lines(12, (i) => `out[outer${i}] = inner${i % 6};`)}`);
    const options = { registerLimit: { vgprs: 16, sgprs: 100 } };
    const { blocks } = formsOf(`var<workgroup> counter: atomic<u32>;\n${source}`, options).final.program;
    const depths = blocks.flatMap(({ instructions, loopDepth }) =>
      instructions.filter(({ opcode }) => Opcode[opcode].startsWith('scratch')).map(() => loopDepth),
    );
    expect(new Set(depths)).toEqual(new Set([0]));
  });
});

it('relays branches that are further than their offsets reach', () => {
  const source = compute(
    `var x = lane;
    for (var trip = 0u; trip < inputs[0] - 1; trip++) {
      if trip == 1 && lane < 4 {
        ${lines(7000, (i) => `x = (x * ${1001 + 2 * i}) ^ ${5000 + i};`)}
      }
    }
    out[lane] = x;`,
  );
  const [{ code_size }] = simulate(source, { verify: false }, [{ waveSize: 64 }]);
  expect(code_size).toBeGreaterThan(4 << 15);
});

describe.each(GPUS)('the simulator, on %s,', (gpu) => {
  const S_NOP = 0xbf800000;

  /** Runs the final code with one wait for a counter made into an instruction that does nothing. */
  function withoutEachWait(source, counters, check, start = (form) => dispatch(form, { bindings: [buffers()] })) {
    const form = formsOf(source, { gpu, waveSize: 32 }).final;
    const { program, words, encoding } = form;
    const waits = decode(words, encoding, 32).filter(
      ({ opcode, immediate }) =>
        isWait(opcode) && counters.some((counter) => countAwaited(encoding, opcode, immediate, counter) !== NO_WAIT),
    );
    expect(waits.length).toBeGreaterThan(0);
    start(form);
    for (const wait of waits) {
      const run = finalRunner(program, { ...form, words: words.with(wait.start, S_NOP) });
      check(() => start({ program, run }));
    }
  }

  it('fails a read before its wait', () => {
    const source = compute('out[lane] = inputs[inputs[lane]] + inputs[0];');
    const counters = [Counter.Loads, Counter.Lds, Counter.ScalarLoads];
    withoutEachWait(source, counters, (run) => expect(run).toThrow('read before its wait'));
  });

  it('fails a barrier that does not wait for stores', () => {
    const source = compute('out[lane] = lane;\nstorageBarrier();\nout[lane + 40] = out[39 - lane];');
    withoutEachWait(source, [Counter.Stores], (run) => expect(run).toThrow('a store that was not waited for'));
  });

  it('fails a read of a sample before its wait', () => {
    const source = `@group(0) @binding(0) var image: texture_2d<f32>;
      @group(0) @binding(1) var smooth_: sampler;
      @fragment fn main(@location(0) at: vec2f) -> @location(0) vec4f { return textureSample(image, smooth_, at) * 3; }`;
    const resources = { bindings: [[{ read: () => [1, 2, 3, 4] }, { sampler: 1 }]], attribute: () => [0, 1, 2] };
    const check = (run) => expect(run).toThrow('read before its wait');
    withoutEachWait(source, [Counter.Loads, Counter.Samples], check, (form) => shade(form, resources));
  });
});
