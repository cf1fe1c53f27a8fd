// The readers for editors must get through any text. These run on the core that has its assertions.
import { expect, it } from 'vitest';
import { check } from '../../src/entries';
import { LanguageService } from '../../src/language';
import { Random } from '../support/random.js';
import { shadersIn } from '../support/shaders.js';

const PATTERN = /\.(wgsl|vert|frag|comp)$/;
const SHADERS = [
  ...shadersIn('examples', PATTERN),
  ...shadersIn('tests', PATTERN).filter((_, i) => process.env.SINTER_ALL || i % 12 === 0),
];
const ROUNDS = process.env.SINTER_ALL ? 100 : 12;

/** The start of the text, the text with a gap, or the text with a stray piece of itself. */
function halfTyped(text, random) {
  const cut = random.between(0, text.length);
  const from = random.between(0, text.length);
  const rest = [
    '',
    text.slice(cut + random.between(1, 40)),
    text.slice(from, from + random.between(1, 20)) + text.slice(cut),
  ];
  return [text.slice(0, cut) + random.pick(rest), cut];
}

it('answers every question about shaders that are half typed', () => {
  const random = new Random(1);
  let [whole, kept] = [0, 0];
  for (const [fileName, text] of SHADERS) {
    const options = { from: fileName.endsWith('.wgsl') ? 'wgsl' : 'glsl', fileName };
    const tokens = LanguageService.of(text, options).tokens();
    for (let round = 0; round < ROUNDS; round++) {
      const [broken, cut] = halfTyped(text, random);
      const service = LanguageService.of(broken, options);
      expect(() => {
        for (const question of ['hover', 'completions', 'signatureHelp', 'references', 'definition'])
          service[question](cut);
        service.outline();
        service.typeHints();
      }, broken).not.toThrow();
      expect(check(broken, { ...options, expectErrors: true })).toEqual(check(broken, options));
      // What is typed must not cost the names before it their meanings, unless they were declared in it.
      const starts = new Set(service.tokens().map(({ start }) => start));
      const earlier = tokens.filter(({ end }) => end < cut);
      whole += earlier.length;
      kept += earlier.filter(({ start }) => starts.has(start)).length;
    }
  }
  expect(kept / whole).toBeGreaterThan(0.98);
});

it.each([
  ['wgsl', `const a = ${'('.repeat(5000)}`],
  ['wgsl', `fn f() ${'{'.repeat(5000)}`],
  ['wgsl', `const a = ${'1 & 1 | '.repeat(5000)}`],
  ['wgsl', 'const a = \0 b; struct A { b: B } struct B { a: A } alias c = c; const d = d;'],
  ['glsl', `int a = ${'('.repeat(5000)}`],
  ['glsl', `void f() { ${'if (true) '.repeat(5000)}`],
  ['glsl', '#error\n'.repeat(5000)],
  ['glsl', '#version 12\n#define A 1\nint a;'],
  ['glsl', 'struct S {}; uniform B {} b; void f(S s) { s. } /*'],
])('gives up on %s that is past its limits (%#)', (from, text) => {
  expect(
    LanguageService.of(text, { from, stage: from === 'glsl' ? 'vertex' : undefined }).outline().length,
  ).toBeLessThan(9);
  expect(LanguageService.of('const a = 1;').hover(6).code).toBe('const a: abstract-int = 1');
});
