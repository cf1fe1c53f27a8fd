// GLSL fragment shaders that are extreme in one way each.
import { chain, nested, times } from './extremes.js';

const HEAD = '#version 450\nlayout(location = 0) flat in int q; layout(location = 0) out int p;\n';
const shader = (globals, body = '') => `${HEAD}${globals}\nvoid main() { ${body} }`;
const inMain = (body) => shader('', body);

/** Valid at any size `n`, at a cost that grows in step with it. */
export const FLAT = {
  sum: (n) => inMain(`p = q${' + q'.repeat(n)};`),
  'constant sum': (n) => inMain(`p = 1${' + 1'.repeat(n)};`),
  conjunction: (n) => inMain(`p = int(q > 0${' && q > 1'.repeat(n)});`),
  commas: (n) => inMain(`p++${', p++'.repeat(n)};`),
  swizzles: (n) => inMain(`ivec2 v = ivec2(q); v = v${'.yx'.repeat(n)};`),
  'else if': (n) => inMain(`if (q < 0) {}${times(n, (i) => ` else if (q == ${i}) p = ${i};`)}`),
  'cases that fall through': (n) => inMain(`switch (q) { ${times(n, (i) => `case ${i}: p++;`)} }`),
  calls: (n) =>
    shader(
      chain(n, 'void f0() {}', (a, b) => `void f${b}() { f${a}(); }`),
      `f${n}();`,
    ),
  members: (n) => shader(`struct S { ${times(n, (i) => `int m${i};`)} };`, `S s; ${times(n, (i) => `p += s.m${i};`)}`),
  table: (n) => shader(`const int t[] = int[](${times(n, (i) => i, ',')});`, 'p = t[p];'.repeat(n)),
  'specialisation constants': (n) =>
    shader(
      chain(n, 'layout(constant_id = 0) const int c0 = 1;', (a, b) => `const int c${b} = c${a} + c${a};`),
      `p = c${n};`,
    ),
  macros: (n) =>
    shader(
      times(n, (i) => `#define M${i}(a) (a + ${i})\n`),
      times(n, (i) => `p = M${i}(p);`),
    ),
  conditionals: (n) => shader(nested(n, '#if 1\n', nested(n, '#if 0\n', '', '#endif\n'), '#endif\n')),
  loops: (n) => inMain('for (int i = 0; i < q; i++) p++; do continue; while (p < q);'.repeat(n >> 1)),
  'members at falling offsets': (n) =>
    shader(`layout(binding = 0) uniform U { ${times(n, (i) => `layout(offset = ${4 * (n - i)}) int m${i};`)} };`),
  'IDs of specialisation constants': (n) => shader(times(n, (i) => `layout(constant_id = ${i}) const int c${i} = 1;`)),
  continuations: (n) => inMain('p\\\n++;'.repeat(n)),
};

/** Each is past one limit. */
export const EXCESSIVE = {
  'source length': () => ' '.repeat(2 ** 24),
  tokens: () => ';'.repeat(2 ** 21 + 1),
  parentheses: () => inMain(`${nested(100_000, '(', '1', ')')};`),
  'prefix operators': () => inMain(`${'!'.repeat(100_000)}true;`),
  assignments: () => inMain(`${'p = '.repeat(100_000)}1;`),
  'operators in brackets': () =>
    inMain(
      `${nested(100_000, 'true || true ^^ true && 1 | 1 ^ 1 & 1 == 1 < 1 << 1 + 1 * abs(', '1', ')')};`.slice(
        0,
        200_000,
      ),
    ),
  'array lengths': () => shader(`int a${'[1]'.repeat(100_000)};`),
  blocks: () => inMain(nested(100_000, '{', '', '}')),
  'nested ifs': () => inMain(`${'if (true) '.repeat(100_000)};`),
  'nested types': () => shader(chain(50_000, 'struct A0 { int a; };', (a, b) => `struct A${b} { A${a} a; };`)),
  'type size': () => shader('int a[100000][100000];'),
  parameters: () => shader(`void f(${times(256, (i) => `int a${i}`, ',')}) {}`),
  overloads: () => shader(times(256, (i) => `void f(int a[${i + 1}]) {}`)),
  'constant size': () =>
    shader(chain(60, 'const int c0 = 1;', (a, b) => `const int c${b}${'[2]'.repeat(b)} = { c${a}, c${a} };`)),
  comparisons: () => inMain(`int a[200000]; ${'a == a;'.repeat(100)}`),
  'copies of a block': () => shader('layout(binding = 0) uniform U { int u[1000000]; };', 'int a[] = u;'),
  'macro expansion': () =>
    shader(
      chain(60, '#define M0\n', (a, b) => `#define M${b} M${a} M${a}\n`),
      'M60',
    ),
  'macro arguments': () => shader('#define TWICE(a) a a\n', nested(60, 'TWICE(', ';', ')')),
  'joined tokens': () => shader('#define JOIN(a) a##a\n#define TWICE(a) JOIN(a)\n', nested(60, 'TWICE(', 'x', ')')),
  'nested macros': () => shader('#define SAME(a) a\n', nested(1000, 'SAME(', ';', ')')),
  'nested conditions': () => `#if ${nested(100_000, '(', '1', ')')}\n#endif`,
};
