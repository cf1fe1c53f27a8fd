// Runs each case in cases/<legaliser>.ir. A case is `=== title`, the input, and then one of:
//
//   --- unchanged
//   --- refused: part of the message
//   --- warns: part of the message      and the output, if it changes
//   ---                                 and the output
//
// A title may end in a target (`[wgsl]`, which is the default, `[es300]`, `[es100]`, `[vulkan]`, or `[storage]` for Vulkan
// without arithmetic on narrow numbers) and then in options as JSON. A line of `+++` parts two linked stages. With
// SINTER_UPDATE=1, the outputs are written into the file.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Type } from '../../assembly/shared/types';
import { printIr } from '../../src/ir-text/print';
import { GLSL_ES_100, GLSL_ES_300, VULKAN, WGSL } from '../../src/pipeline/capabilities';
import { LEGALIZERS } from '../../src/pipeline/legalizers';
import { parseIr } from '../support/ir/parse';
import { inCore } from '../support/passes.js';

const folder = new URL('cases/', import.meta.url);
const STORED_ONLY = [Type.F16, Type.I16, Type.U16, Type.I8, Type.U8].reduce((bits, type) => bits | (1 << type), 0);
const TARGETS = {
  wgsl: WGSL,
  es300: GLSL_ES_300,
  es100: GLSL_ES_100,
  vulkan: VULKAN,
  storage: { ...VULKAN, storedOnly: STORED_ONLY },
};
const NAMES = [...new Set(['keep-stage', ...LEGALIZERS.flatMap(Object.values).flatMap(Object.keys)])];
const ALWAYS_ACTING = ['keep-stage', 'expand-points'];

function casesIn(file) {
  const sections = readFileSync(file, 'utf8').split(/^=== /m).slice(1);
  return sections.map((section) => {
    const [, title, input, verdict, output] = /^(.*)\n([\s\S]*)^--- ?(.*)\n([\s\S]*)$/m.exec(section);
    const target = TARGETS[/\[(\w+)\]( \{.*)?$/.exec(title)?.[1] ?? 'wgsl'];
    const job = { target, ...JSON.parse(/\{.*\}$/.exec(title)?.[0] ?? '{}') };
    return { section, title, input, job, verdict, output: output.trim() };
  });
}

function update(file, { section, title, input, verdict }, text) {
  const written = `${title}\n${input}---${verdict && ` ${verdict}`}\n${text}\n${section.endsWith('\n\n') ? '\n' : ''}`;
  writeFileSync(
    file,
    readFileSync(file, 'utf8').replace(section, () => written),
  );
}

test('every file of cases is named after a legaliser', () => {
  expect(readdirSync(folder).sort()).toEqual(NAMES.map((name) => `${name}.ir`).sort());
});

describe.each(NAMES)('%s', (name) => {
  const file = new URL(`${name}.ir`, folder);
  const cases = casesIn(file);

  test('has cases where it acts and where it must not', () => {
    const acts = cases.map(({ verdict }) => verdict !== 'unchanged');
    expect(new Set(acts)).toEqual(new Set(ALWAYS_ACTING.includes(name) ? [true] : [true, false]));
  });

  test.each(cases)('$title', (each) => {
    const { input, job, verdict, output } = each;
    const load = (work) => inCore(input.split(/^\+\+\+\n/m).map(parseIr), job, work);
    const run = () => load(({ passes }) => passes.legalize(name));
    const [, outcome, message] = /^(\w*):? ?(.*)/.exec(verdict);
    if (outcome === 'refused') return expect(run).toThrow(message);

    const { module, changed, warnings } = run();
    const [before, after] = [load(() => false).module, module].map((stage) => printIr(stage).trim());
    expect(warnings.map((warning) => warning.message)).toEqual(
      outcome === 'warns' ? [expect.stringContaining(message)] : [],
    );
    if (process.env.SINTER_UPDATE && outcome !== 'unchanged' && after !== before) return update(file, each, after);
    expect(after).toBe(output || before);
    expect(changed).toBe(after !== before);
    expect(outcome === '' && !changed).toBe(false);
  });
});
