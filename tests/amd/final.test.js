// Final code: its listing, its statistics, and shaders beyond the limits of registers and branches.
import { describe, expect, it } from 'vitest';
import { Opcode } from '../../assembly/amd/shared/opcodes';
import { decode } from '../../src/amd/decode';
import { analyze } from '../../src/entries/amd';
import { runInvocations } from '../support/invocations.js';
import { finalRunner } from '../support/wave/final.js';
import { dispatch, formsOf, inEveryForm } from '../support/wave/index.js';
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

describe('the listing', () => {
  const source = compute('if inputs[lane] > 7 {\n  out[lane] = inputs[0] * 1000;\n}');
  const [{ assembly, statistics }] = analyze(source, { assembly: true });
  const code = assembly.filter(({ words }) => words.length > 0);
  const count = (pattern) => code.filter(({ text }) => pattern.test(text)).length;

  it('names the source line of an instruction, and has a label for each branch', () => {
    expect(code.find(({ text }) => text.startsWith('buffer_store_dword')).line).toBe(5);
    const labels = assembly.filter(({ words }) => words.length === 0).map(({ text }) => text);
    expect(labels).toEqual(['L1:']);
    expect(count(/^s_cbranch_execz L1$/)).toBe(1);
  });

  it('has no code for a missing `else`, nor for an `exec` that nothing reads', () => {
    expect(assembly.slice(-2).map(({ text }) => text)).toEqual(['L1:', 's_endpgm']);
  });

  it('is what the statistics count', () => {
    expect(statistics).toMatchObject({
      instructions: code.length,
      code_size: 4 * code.flatMap(({ words }) => words).length,
      branches: count(/branch/),
      vmem: count(/^buffer_/),
      smem: count(/^s_(buffer_)?load/),
      vgprs: 8,
      spilled_vgprs: 0,
    });
  });

  it('is absent for raven, as is all that needs final code', () => {
    const [analysis] = analyze(source, { gpu: 'raven', assembly: true });
    expect(analysis).not.toHaveProperty('assembly');
    expect(Object.keys(analysis.statistics).filter((name) => /^(.gprs|code_size|latency)$/.test(name))).toEqual([]);
  });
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

describe('the simulator', () => {
  const S_SETPRIO = 0xbf8f0000;

  /** Runs the final code with one instruction made into one that does nothing. */
  function withoutEach(source, opcode, run) {
    const { program, words, statistics } = formsOf(source, { waveSize: 32 }).final;
    const starts = decode(words, 32).filter((each) => each.opcode === opcode);
    expect(starts.length).toBeGreaterThan(0);
    for (const { start } of starts) {
      const changed = { program, run: finalRunner(program, words.with(start, S_SETPRIO), statistics.vgprs) };
      run(() => dispatch(changed, { bindings: [buffers()] }));
    }
  }

  it('fails a read before its wait', () => {
    const source = compute('out[lane] = inputs[inputs[lane]] + inputs[0];');
    withoutEach(source, Opcode.s_waitcnt, (run) => expect(run).toThrow('read before its wait'));
  });

  it('fails a barrier that does not wait for stores', () => {
    const source = compute('out[lane] = lane;\nstorageBarrier();\nout[lane + 40] = out[39 - lane];');
    withoutEach(source, Opcode.s_waitcnt_vscnt, (run) => expect(run).toThrow('a store that was not waited for'));
  });
});
