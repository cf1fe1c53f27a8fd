import { describe, expect, test } from 'vitest';
import { compile } from '../../src/entries';
import { dawnError } from '../support/dawn.js';
import { parseIr } from '../support/ir/parse';
import { readWgsl } from '../support/read.js';
import { writeWgsl } from '../support/wgsl-output.js';

/** The readable text on one line, once Dawn has accepted it and its minified form. */
async function write(ir, options) {
  const { code } = writeWgsl(parseIr(ir), options);
  const minified = writeWgsl(parseIr(ir), { ...options, minify: true }).code;
  expect(await dawnError(code), code).toBeNull();
  expect(await dawnError(minified), minified).toBeNull();
  return code.replace(/\s+/g, ' ').trim();
}

const cases = (table) => test.each(table)('%s', async (_, ir, text) => expect(await write(ir)).toContain(text));

const COUNTER = `
@count = global ptr<private, i32>
fn @bump() -> i32 {
  %1 = load i32 @count
  %2 = add i32 %1, 1
  store @count, %2
  return %2
}`;

describe('a read is a snapshot', () => {
  cases([
    [
      'past a store',
      `fn @f(%a: i32) -> i32 {
        %x = local ptr<function, i32> %a
        %old = load i32 %x
        store %x, 5
        %1 = load i32 %x
        %2 = sub i32 %old, %1
        return %2
      }`,
      'let old = x; x = 5; return old - x;',
    ],
    [
      'past a call that writes',
      `${COUNTER}
      fn @f() -> i32 {
        %old = load i32 @count
        %1 = call i32 @bump
        %2 = sub i32 %1, %old
        return %2
      }`,
      'let old = count; return bump() - old;',
    ],
    [
      'past a call that gets its address',
      `fn @clear(%p: ptr<function, i32>) { store %p, 0 }
      fn @f(%a: i32) -> i32 {
        %x = local ptr<function, i32> %a
        %old = load i32 %x
        call @clear, %x
        return %old
      }`,
      'let old = x; clear(&x); return old;',
    ],
    [
      'past a store further down a loop',
      `fn @f(%a: i32) {
        %x = local ptr<function, i32> %a
        %old = load i32 %x
        loop {
          %1 = load i32 %x
          %2 = greater bool %1, %old
          if %2 { break }
          store %x, 7
        }
      }`,
      'let old = x; while x <= old { x = 7; }',
    ],
    [
      'past a barrier',
      `@cell = global ptr<workgroup, i32>
      fn @f() -> i32 {
        %old = load i32 @cell
        barrier 3u, 3u, 7u
        return %old
      }`,
      'let old = cell; workgroupBarrier(); return old;',
    ],
    [
      'memory that others write is read once',
      `@cell = global ptr<workgroup, i32>
      fn @f() -> i32 {
        %seen = load i32 @cell
        %1 = mul i32 %seen, %seen
        return %1
      }`,
      'let seen = cell; return seen * seen;',
    ],
    [
      'an index is read when its pointer is made',
      `fn @f(%a: i32) {
        %i = local ptr<function, i32> %a
        %list = local ptr<function, array<i32, 4>> array<i32, 4>()
        %at = load i32 %i
        %p = element ptr<function, i32> %list, %at
        store %i, 0
        store %p, 9
      }`,
      'let at = i; i = 0; list[at] = 9;',
    ],
  ]);
});

describe('effects keep their order and their control flow', () => {
  cases([
    [
      'two calls',
      `${COUNTER}
      fn @f() -> i32 {
        %first = call i32 @bump
        %1 = call i32 @bump
        %2 = sub i32 %1, %first
        return %2
      }`,
      'let first = bump(); return bump() - first;',
    ],
    [
      'a call before a read',
      `${COUNTER}
      fn @f() -> i32 {
        %first = call i32 @bump
        %1 = load i32 @count
        %2 = sub i32 %1, %first
        return %2
      }`,
      'let first = bump(); return count - first;',
    ],
    [
      'a derivative before a branch',
      `fn @f(%x: f32, %c: bool) -> f32 {
        %slope = dpdx f32 %x
        if %c { return %slope }
        return 0.0
      }`,
      'let slope = dpdx(x); if c { return slope; }',
    ],
    [
      'a derivative on the right of an and',
      `fn @f(%x: f32, %c: bool) -> bool {
        %1 = dpdx f32 %x
        %2 = less bool %1, 0.0
        %3 = and bool %c, %2
        return %3
      }`,
      'return c & (dpdx(x) < 0.0);',
    ],
    [
      'work before a loop',
      `fn @f(%x: f32, %c: bool) -> f32 {
        %s = sin f32 %x
        loop { if %c { return %s } }
      }`,
      'let s = sin(x); loop {',
    ],
  ]);
});

describe('expressions', () => {
  const returning = (type, body) =>
    `fn @f(%a: i32, %b: i32, %n: u32, %x: f32, %c: bool) -> ${type} { ${body}\n return %r }`;
  cases([
    [
      'precedence',
      returning('i32', '%1 = add i32 %a, %b\n %2 = mul i32 %1, %a\n %3 = sub i32 %b, %a\n %r = sub i32 %2, %3'),
      '(a + b) * a - (b - a)',
    ],
    [
      'bitwise operators do not mix',
      returning('i32', '%1 = and i32 %a, %b\n %2 = or i32 %1, %a\n %r = or i32 %2, %b'),
      '(a & b) | a | b',
    ],
    [
      'a shift after less-than',
      returning('bool', '%1 = shiftRight i32 %b, %n\n %r = less bool %a, %1'),
      'a < (b >> n)',
    ],
    [
      'comparisons as arguments',
      returning('vec2<bool>', '%1 = less bool %a, %b\n %2 = greater bool %a, %b\n %r = construct vec2<bool> %1, %2'),
      '((a < b), a > b)',
    ],
    ['two minuses', returning('i32', '%1 = negate i32 %a\n %2 = negate i32 %1\n %r = sub i32 %b, %2'), 'b - - -a'],
    [
      'a short circuit',
      returning('bool', 'if %c { %1 = less bool %a, %b\n exit %1 } else { exit false } -> %r: bool'),
      'return c && a < b;',
    ],
    [
      'a short circuit with statements',
      returning('bool', 'if %c { exit true } else { %s = sin f32 %x\n %1 = less bool %s, %s\n exit %1 } -> %r: bool'),
      'var r = c; if !r { let s = sin(x); r = s < s; } return r;',
    ],
    ['an unsigned literal shifted', returning('u32', '%r = shiftLeft u32 1u, %n'), '1u << n'],
    ['the least integer', returning('f32', '%r = convert f32 -2147483648'), 'f32(i32(-2147483648))'],
    ['a part of frexp', returning('i32', '%r = frexpExponent i32 %x'), 'frexp(x).exp'],
  ]);

  test.each(['c && x > 1.0', 'c || x > 1.0'])('%s comes back from the reader as it went in', (expression) => {
    const { module } = readWgsl(`fn f(c: bool, x: f32) -> bool { return ${expression}; }`);
    expect(writeWgsl(module).code).toContain(`return ${expression};`);
  });

  test('a chain of any length is cut into pieces that Tint can parse', async () => {
    const links = Array.from({ length: 5000 }, (_, i) => `%${i + 1} = sin f32 %${i}`);
    expect(await write(`fn @f(%0: f32) -> f32 { ${links.join('\n')}\n return %5000 }`)).toContain('sin(sin(');
  });
});

describe('what may fail early stays at run time', () => {
  test.each([
    ['i32', 'div i32 %a, 0'],
    ['vec2i', 'rem vec2i %v, vec2i(1, 0)'],
    ['i32', 'div i32 -2147483648, -1'],
    ['i32', 'div i32 %a, @n'],
    ['i32', 'shiftLeft i32 %a, 32u'],
    ['i32', 'shiftLeft i32 2147483647, 4u'],
    ['f32', 'mul f32 3e38, 3e38'],
    ['f32', 'div f32 1.0, 0.0'],
    ['f32', 'sqrt f32 -1.0'],
    ['f32', 'bitcast f32 2143289344u'],
    ['f16', 'convert f16 1e9'],
    ['i32', 'index i32 %v, 2'],
    ['i32', 'index i32 %v, -1'],
    ['f32', 'clamp f32 %x, 2.0, 1.0'],
    ['f32', 'smoothstep f32 1.0, 1.0, %x'],
    ['i32', 'extractBits i32 %a, 30u, 3u'],
    ['i32', 'insertBits i32 %a, %a, 30u, 3u'],
    ['f32', 'ldexp f32 %x, 129'],
    ['f32', 'subgroupShuffle f32 %x, 128'],
    ['vec2i', 'splat vec2i 0\n %s = div vec2i %v, %r'],
  ])('%s: %s', async (type, operation) => {
    const result = operation.includes('%s') ? '%s' : '%r';
    const ir = `@n = override i32 0
      fn @f(%a: i32, %v: vec2i, %x: f32) -> ${type} { %r = ${operation}\n return ${result} }`;
    expect(await write(ir)).toContain('let ');
  });

  test.each(['div i32 %a, 3', 'shiftLeft i32 %a, 31u', 'clamp i32 %a, 1, 1', 'extractBits i32 %a, 30u, 2u'])(
    'and %s needs no help',
    async (operation) => {
      expect(await write(`fn @f(%a: i32) -> i32 { %r = ${operation}\n return %r }`)).not.toContain('let ');
    },
  );
});

describe('statements', () => {
  cases([
    [
      'a counted loop',
      `fn @f(%n: i32) -> i32 {
        %i = local ptr<function, i32> 0
        %sum = local ptr<function, i32> 0
        loop {
          %1 = load i32 %i
          %2 = less bool %1, %n
          if %2 {} else { break }
        } continuing {
          %3 = load i32 %sum
          %4 = add i32 %1, %3
          store %sum, %4
          %5 = add i32 %1, 1
          store %i, %5
        }
        %6 = load i32 %sum
        return %6
      }`,
      'var sum = 0; for (var i = 0; i < n; i++) { sum += i; } return sum;',
    ],
    [
      'a continuing part that uses what the body declares',
      `fn @f(%a: f32) {
        %x = local ptr<function, f32> %a
        loop {
          %1 = load f32 %x
          %s = sin f32 %1
          %2 = less bool %s, 0.0
          if %2 { continue }
          %3 = less bool %s, 0.5
          if %3 { break }
        } continuing { store %x, %s }
      }`,
      'continuing { x = s; }',
    ],
    ['a loop that nothing leaves', 'fn @f() -> f32 { loop {} }', 'while true {} return 0.0;'],
    [
      'else if, and an empty arm',
      `fn @f(%a: bool, %b: bool, %p: ptr<function, i32>) {
        if %a { store %p, 1 } else { if %b {} else { store %p, 2 } }
      }`,
      'if a { *p = 1; } else if !b { *p = 2; }',
    ],
    [
      'a float comparison has no opposite',
      `fn @f(%x: f32) { %1 = less bool %x, 1.0\n if %1 {} else { discard } }`,
      'if !(x < 1.0) { discard; }',
    ],
    [
      'a switch',
      'fn @f(%a: u32) -> i32 { switch %a { case 1u, 2u { return 1 } default 3u {} }\n return 0 }',
      'switch a { case 1u, 2u { return 1; } case 3u, default {} }',
    ],
    [
      'one component',
      `fn @f(%a: vec4f) -> vec4f {
        %v = local ptr<function, vec4f> %a
        %1 = load vec4f %v
        %2 = swizzle vec3f %1 #xyz
        %3 = construct vec4f %2, 1.0
        store %v, %3
        %4 = load vec4f %v
        return %4
      }`,
      'v.w = 1.0;',
    ],
    [
      'a zero in a function that a loop may call',
      'fn @f() -> vec2f { %v = local ptr<function, vec2f> vec2f()\n %1 = load vec2f %v\n return %1 }',
      'var v = vec2f(0.0);',
    ],
    [
      'both results of a compare-exchange',
      `@lock = global ptr<workgroup, atomic<u32>>
      fn @f() -> u32 {
        %r = atomicCompareExchangeWeak u32 @lock, 0u, 1u
        %1 = atomicExchanged bool %r
        %2 = select u32 %r, 7u, %1
        return %2
      }`,
      'select(r.old_value, 7u, r.exchanged)',
    ],
  ]);
});

describe('the module', () => {
  const UNUSED = `
    @spare = global ptr<uniform, vec4f, read> [group=0, binding=0]
    @picture = global texture_2d<f32> [group=0, binding=1]
    fn @main() {}
    entry main @main, 1, _, _, _, @spare, @picture [stage=compute]`;

  test('an entry point goes on using its bindings', async () => {
    expect(await write(UNUSED)).toContain('fn main() { _ = &spare; _ = picture; }');
  });

  test('unless they may be dropped', async () => {
    expect(await write(UNUSED, { dropUnusedBindings: true })).toBe('@compute @workgroup_size(1) fn main() {}');
  });

  cases([
    ['extensions', 'fn @f(%x: f16) -> f16 { %1 = subgroupAdd f16 %x\n return %1 }', 'enable f16; enable subgroups;'],
    [
      'the loosest filter',
      'fn @f(%x: f32) -> f32 { %1 = dpdx f32 %x !filterOff\n %2 = dpdy f32 %1 !filterWarning\n return %2 }',
      'diagnostic(off, derivative_uniformity);',
    ],
    [
      'names that are taken',
      'fn @f(%min: f32, %filter: f32, %max: f32) -> f32 { %1 = min f32 %min, %filter\n return %1 }',
      'fn f(min_1: f32, filter_1: f32, max: f32)',
    ],
    [
      'an array whose length is an override expression',
      `@n = override u32 4u
      @1 = mul u32 @n, 2u
      @tile = global ptr<workgroup, array<f32, @1>>`,
      'alias Array = array<f32, n * 2u>;',
    ],
  ]);

  test('an entry point that hides a builtin is an error', () => {
    const ir = `fn @g(%x: f32) -> f32 { %1 = sin f32 %x\n return %1 }
      fn @sin() {}
      entry sin @sin, 1, _, _, _ [stage=compute]`;
    expect(() => writeWgsl(parseIr(ir))).toThrow(/'sin' hides a predeclared name/);
  });
});

describe('nesting', () => {
  /** The function counts as one level. */
  const nested = (depth) =>
    parseIr(`fn @f(%c: bool) { ${'if %c {'.repeat(depth - 1)} discard ${'}'.repeat(depth - 1)} }`);

  test('is written up to the limit', () => {
    expect(writeWgsl(nested(1024), { minify: true }).code).toContain('if a{discard;}');
  });

  test('is refused beyond it', () => {
    expect(() => writeWgsl(nested(1025))).toThrow('the output would nest over 1024 deep');
  });
});

test('masks are hexadecimal, and other numbers decimal', () => {
  const { code } = compile('fn f(x: u32) -> vec3u { return vec3u(x & 0x55555555, x | 0x7f800000, x * 1000000); }');
  expect(code).toContain('x & 0x55555555u, x | 0x7f800000u, x * 1000000u');
});
