// Shaders that are extreme in one way each.

export const times = (count, text, separator = '') => Array.from({ length: count }, (_, i) => text(i)).join(separator);
const inMain = (body) => `var<private> p: i32; @compute @workgroup_size(1) fn main() { workgroupBarrier(); ${body} }`;
export const nested = (depth, open, inner, close) => open.repeat(depth) + inner + close.repeat(depth);
export const chain = (count, first, link) => first + times(count, (i) => link(i, i + 1));
const variables = (count) => times(count, (i) => `var v${i} = p;`);

/** Valid at any size `n`, at a cost that grows in step with it. */
export const FLAT = {
  sum: (n) => inMain(`p = p${' + p'.repeat(n)};`),
  'constant sum': (n) => `const a = 1${' + 1'.repeat(n)};`,
  conjunction: (n) => inMain(`_ = p > 0${' && p > 1'.repeat(n)};`),
  swizzles: (n) => inMain(`var v = vec2(p); v = v${'.yx'.repeat(n)};`),
  'else if': (n) => inMain(`${variables(n)} if p == -1 {}${times(n, (i) => ` else if p == ${i} { v${i} = 1; }`)}`),
  'else if with breaks': (n) => inMain(`loop { if p == -1 {}${times(n, (i) => ` else if p == ${i} { break; }`)} }`),
  branches: (n) => inMain(`${variables(n)}${times(n, (i) => `if p == ${i} { v${i} = 1; }`)}`),
  breaks: (n) => inMain(`${variables(n)} loop { ${times(n, (i) => `v${i}++; if p == ${i} { break; }`)} }`),
  loops: (n) => inMain(times(n, () => 'for (var i = 0; i < p; i++) { p += i; }')),
  cases: (n) => inMain(`${variables(n)} switch p { default {} ${times(n, (i) => `case ${i} { v${i} = 1; }`)} }`),
  calls: (n) => chain(n, `${inMain(`f${n}();`)} fn f0() { workgroupBarrier(); }`, (a, b) => `fn f${b}() { f${a}(); }`),
  'pointer calls': (n) =>
    chain(
      n,
      'var<private> p: i32; fn f0(q: ptr<private, i32>) {}',
      (a, b) => `fn f${b}(q: ptr<private, i32>) { _ = *q; f${a}(&p); }`,
    ),
  constants: (n) => `${times(n, (i) => `const c${i} = c${i + 1} + 1;`)} const c${n} = 0;`,
  overrides: (n) => chain(n, 'override o0 = 1;', (a, b) => `override o${b} = o${a} + 1;`),
  members: (n) =>
    `struct S { ${times(n, (i) => `m${i}: i32,`)} } ${inMain(`var s: S; ${times(n, (i) => `p += s.m${i};`)}`)}`,
  table: (n) => `const t = array(${times(n, (i) => i, ',')}); ${inMain('p = t[p];'.repeat(n))}`,
  'entry points': (n) => times(n, (i) => `@fragment fn f${i}() {}`),
  comments: (n) => nested(n, '/*', '', '*/'),
};

/** Each is past one limit. */
export const EXCESSIVE = {
  'source length': () => ' '.repeat(2 ** 24),
  tokens: () => ';'.repeat(2 ** 20 + 1),
  parentheses: () => `const a = ${nested(100_000, '(', '1', ')')};`,
  'prefix operators': () => `const a = ${'!'.repeat(100_000)}true;`,
  'operators in brackets': () => `const a = ${nested(511, 'a||b<c+d*f(', 'a', ')')};`,
  'template lists': () => `alias A = ${nested(100_000, 'array<', 'i32', ', 1>')};`,
  blocks: () => inMain(nested(100_000, '{', '', '}')),
  'nested types': () => chain(50_000, 'alias A0 = i32;', (a, b) => `struct A${b} { a: A${a} }`),
  'type size': () => 'alias A = array<array<i32, 100000>, 100000>;',
  parameters: () => `fn f(${times(256, (i) => `a${i}: i32,`)}) {}`,
  'constant size': () => chain(60, 'const c0 = 1;', (a, b) => `const c${b} = array(c${a}, c${a});`),
  'analysis steps': () =>
    chain(20_000, 'fn f0() {}', (a, b) => `fn f${b}() { f${a}(); } @fragment fn e${b}() { f${b}(); }`),
};

/** Each is valid, and as near to a limit as it can be. */
export const UTMOST = {
  'source length': () => `const ${'a'.repeat(2 ** 24 - 12)} = 1;`,
  tokens: () => FLAT.sum(2 ** 19 - 32),
  nesting: () => inMain(nested(254, 'while p > 0 {', `p = ${nested(511, 'abs(', 'p', ')')};`, '}')),
  'nested types': () =>
    `${chain(255, 'alias A0 = i32;', (a, b) => `struct A${b} { a: A${a} }`)} var<private> a = A255();`,
  'type size': () => inMain('var a = array<i32, 500000000>(); p = a[p];'),
  'constant size': () =>
    chain(18, inMain(`p = c18${'[p]'.repeat(18)};`), (a, b) => `const c${b} = array(${a ? `c${a}, c${a}` : '1, 2'});`),
};
