// Runs each case in cases/<pass>.ir. A case is `=== title`, the input, and then `--- unchanged` or `---` and the
// output. A title may end in settings: `[size]`, `[fastMath]`, `[restricted]`, `[unroll=2]`.
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { printIr } from '../../src/ir-text/print';
import { PASS_NAMES } from '../../src/pipeline/passes';
import { parseIr } from '../support/ir/parse';
import { runPasses } from '../support/passes.js';

const folder = new URL('cases/', import.meta.url);

function casesOf(pass) {
  const text = readFileSync(new URL(`${pass}.ir`, folder), 'utf8');
  return text
    .split(/^=== /m)
    .slice(1)
    .map((section) => {
      const [, title, input, marker, output] = /^(.*)\n([\s\S]*)^---(.*)\n([\s\S]*)$/m.exec(section);
      const options = {
        level: title.includes('[size]') ? 'size' : 'speed',
        fastMath: title.includes('[fastMath]'),
        restricted: title.includes('[restricted]'),
        unroll: Number(/\[unroll=(\d+)\]/.exec(title)?.[1] ?? 16),
      };
      return { title, input, options, acts: marker !== ' unchanged', output };
    });
}

test('every file of cases is named after a pass', () => {
  expect(readdirSync(folder).sort()).toEqual(PASS_NAMES.map((pass) => `${pass}.ir`).sort());
});

describe.each(PASS_NAMES)('%s', (pass) => {
  const cases = casesOf(pass);

  test('has cases where it acts and where it must not', () => {
    expect(new Set(cases.map(({ acts }) => acts))).toEqual(new Set([true, false]));
  });

  test.each(cases)('$title', ({ input, options, acts, output }) => {
    const { module, changed } = runPasses(parseIr(input), [pass], options);
    expect(printIr(module).trim()).toBe((acts ? output : printIr(parseIr(input))).trim());
    expect(changed).toBe(acts);
  });
});
