import { describe, expect, it } from 'vitest';
import { at } from './marked.js';

const SCENE = `struct Light { position: vec3f, power: f32, colour: vec3f }
struct Scene { count: u32, lights: array<Light, 4> }
@group(0) @binding(0) var<uniform> scene: Scene;
fn shade(light: Light, strength: f32) -> vec3f { return light.colour * strength; }
`;

describe('hover', () => {
  it.each([
    ['fn f() { let ¦a = vec2(1.0, 2) * 3f; }', 'let a: vec2f'],
    ['fn f() { var a = 1; ¦a++; }', 'var a: i32'],
    ['const n = 3; const ¦m = n * n + 1;', 'const m: abstract-int = 10'],
    ['const ¦big = 1 << 40;', 'const big: abstract-int = 1099511627776'],
    ['const ¦a = 0.6f;', 'const a: f32 = 0.6'],
    ['const ¦a = 4294967295u;', 'const a: u32 = 4294967295'],
    ['const ¦a = -vec2i(1, 2);', 'const a: vec2i = vec2i(-1, -2)'],
    ['enable f16; const ¦a = vec2h(0.5);', 'const a: vec2h = vec2h(0.5, 0.5)'],
    ['struct S { a: bool, b: f32 } const ¦s = S();', 'const s: S = S(false, 0.0)'],
    ['const ¦a = array<u32, 99>();', `const a: array<u32, 99> = array<u32, 99>(${'0, '.repeat(16)}…)`],
    ['@id(3) override ¦gain = 2.0 * 4;', '@id(3) override gain: f32 = 2.0 * 4'],
    ['override n = 4; var<workgroup> ¦a: array<f32, n>;', 'var<workgroup> a: array<f32, n>'],
    ['alias ¦Row = array<vec4<f32>, 2>;', 'alias Row = array<vec4f, 2>'],
    ['fn f(p: ptr<function, vec3u>) { _ = p.¦zy; }', 'zy: vec2u'],
    ['fn f() { _ = frexp(1.5f).¦exp; }', 'exp: i32'],
    ['const größe = 1u; const 𝑥 = ¦größe;', 'const größe: u32 = 1'],
    [`${SCENE}fn f() { _ = ¦scene; }`, '@group(0) @binding(0) var<uniform> scene: Scene'],
    [`${SCENE}fn f() { _ = ¦shade(scene.lights[0], 1); }`, 'fn shade(light: Light, strength: f32) -> vec3f'],
  ])('%s', (marked, code) => expect(at(marked).hover().code).toBe(code));

  it.each([
    ['struct S { ¦a: f32, b: vec3f }', ['Offset 0, size 4, then 12 bytes of padding.']],
    ['struct S { a: f32, ¦b: vec3f }', ['Offset 16, size 12, then 4 bytes of padding.']],
    ['struct ¦S { a: f32, b: vec3f }', ['Size 32, alignment 16, with 16 bytes of padding.']],
    ['struct S { @size(8) a: f32, ¦b: array<vec2f> }', ['Offset 8, stride 8.']],
    ['// Apart.\n\n// The first,\n// and more.\n@must_use fn ¦f() -> u32 { return 1; }', ['The first,\nand more.']],
    ['/**\n * In a block.\n */\r\nconst ¦a = 1;', ['In a block.']],
    ['struct S {\n  a: f32, // Not this.\n  ¦b: f32, // Metres.\n}', ['Offset 4, size 4.', 'Metres.']],
  ])('has notes for %j', (marked, notes) => expect(at(marked).hover().notes).toEqual(notes));

  it.each(['¦const a: f32 = 1;', 'const a: ¦f32 = 1;', 'const a = ¦missing;'])('has nothing to say of %s', (marked) =>
    expect(at(marked).hover()).toBeUndefined(),
  );

  it("gives a builtin's signatures, and what this call gives", () => {
    const { code, notes } = at('fn f(a: vec3f) { _ = ¦mix(a, a, 0.5); }').hover();
    expect(code.split('\n')).toEqual([
      'fn mix(a: T, b: T, t: T) -> T, where S is f32 or f16',
      'fn mix(a: V, b: V, t: S) -> V, where S is f32 or f16',
    ]);
    expect(notes[0]).toBe('Here it gives vec3f.');
  });

  it('has a line for each builtin function and attribute', () => {
    const items = [at('fn f() { ¦ }'), at('@¦')].flatMap(
      ({ service, text }) => service.completions(text.length - 2 * +(text.length > 1)).items,
    );
    const described = items.filter(({ kind, label }) => /function|attribute/.test(kind) && label !== 'f');
    expect(described.length).toBeGreaterThan(150);
    expect(
      described.filter(
        ({ note }) => !/^[^;]*\.($|\s)|; /.test(note ?? '') || /^\w+ (is|has) (S|a \w+ of S|an [fi]32)/.test(note),
      ),
    ).toEqual([]);
  });
});

describe('completion', () => {
  const LIGHT = ['position', 'power', 'colour'];

  it.each([
    'fn f() { scene.lights[0].¦',
    'fn f() { scene.lights[0].¦\n  let b = 1; }',
    'fn f() { let a = scene.lights[0].po¦ }',
    'fn f() { let a = max(missing, scene.lights[0].¦); }',
    'fn f() { let a = max(scene.lights[0].¦\n  let b = 1; }',
    'fn f() { let l = scene.lights[1]\n  if (l.¦\n}',
    'fn f() { let l: Light = ;\n  l.¦ }',
    'fn f(l: Light, m: Missing) { l.¦ }',
    'fn f(l: Light, ) -> { l.¦ }',
    'fn f(l: ptr<function, Light>) { (*l).¦ }',
    'fn g() { if true { let a = \n fn f(l: Light) { l.¦ }',
    'fn f(l: Light) { for (var i = 0; i < l.¦',
    'fn f(l: Light) { switch 1 { cas\n default { l.¦ } } }',
    'fn f(l: Light) { let a = 1 & 2 | 3 $ ; l.¦ } /* open',
    '#import other\nfn f(l: Light) { f(l); l.¦ }',
  ])('of members in %j', (marked) => expect(at(SCENE + marked).labels()).toEqual(LIGHT));

  it('keeps the other members of a struct while one is typed', () => {
    expect(at('struct S { a: f32,\n b: ,\n c: Mis, d: u32 }\nfn f(s: S) { s.¦ }').labels()).toEqual([
      'a',
      'b',
      'c',
      'd',
    ]);
    expect(at('struct S { a: Mis, d: vec2u }\nfn f(s: S) { s.d.¦ }').labels()).toEqual([
      'x',
      'y',
      'xy',
      'r',
      'g',
      'rg',
    ]);
  });

  it('goes on from a swizzle', () =>
    expect(at('fn f(v: vec3f) { _ = v.zy¦ }').labels()).toEqual(expect.arrayContaining(['zy', 'zyx', 'zyz'])));

  it('offers the names in scope, the nearest first', () => {
    const labels = at(`const early = 1;
      fn other(theirs: f32) { let theirsToo = 1; }
      fn f(given: f32) { { let ended = 1; } for (var i = 0; i < 2; i++) { let near = 1; ¦ let later = 2; } }
      const late = 2;`).labels();
    expect(labels.slice(0, 7)).toEqual(['near', 'i', 'given', 'late', 'f', 'other', 'early']);
    expect(labels).toEqual(expect.arrayContaining(['textureSample', 'vec3f', 'return']));
    expect(labels.filter((label) => /^(theirs|ended|later)/.test(label))).toEqual([]);
  });

  it.each([
    ['@¦ fn f() {}', 'workgroup_size', 'sin'],
    ['fn f(@builtin(¦) p: vec4f) {}', 'global_invocation_id', 'f'],
    ['struct S { @interpolate(flat, ¦', 'either', 'centroid'],
    ['enable ¦', 'f16', 'f32'],
    ['var<¦', 'workgroup', 'read'],
    ['var<storage, ¦', 'read_write', 'private'],
    ['var t: texture_storage_2d<¦', 'rgba8unorm', 'f32'],
    [`${SCENE}fn f(a: ¦`, 'Light', 'scene'],
    [`${SCENE}var<private> a: array<¦`, 'vec3f', 'sin'],
    ['const a = 1; @group(0) ¦', 'var', 'a'],
    ['alias A = f32; struct S { a: f32 } const a = vec2<¦', 'A', 'S'],
    ['const n = 1; struct S { a: array<f32, ¦', 'n', 'a'],
    ['@fragment fn main(given: f32) {\n let own = ¦\n}', 'given', 'own'],
    ['@fragment fn main(given: f32) { ¦ }', 'given', 'main'],
    ['fn f() { for (var i = 0; i < ¦\n let later = 1; }', 'i', 'later'],
    ['fn f() { for (var i = 0; i < 2; ¦\n}', 'i', 'later'],
    ['fn f() { let v = vec2f(unknown); v.¦ }', 'y', 'z'],
    ['fn g(a: f32) -> vec2f { return vec2(a); } fn f() { var v = g(); v.¦ }', 'y', 'z'],
  ])('in %j has %s and not %s', (marked, wanted, unwanted) => {
    expect(at(marked).labels()).toContain(wanted);
    expect(at(marked).labels()).not.toContain(unwanted);
  });

  it.each([
    '// a.¦',
    '/* /* */ ¦ */',
    'const a = 1.¦',
    'const a = 12¦',
    'fn f() { let ¦',
    'struct S { a: f32, b¦ }',
    'fn f(@location(0) ¦',
  ])('has nothing in %j', (marked) => expect(at(marked).labels() ?? []).toEqual([]));
});

it.each([
  ['fn f() { shade(¦', 'fn shade(«light: Light», strength: f32) -> vec3f'],
  ['fn f() { _ = shade(scene.lights[min(1, 2)], (1 + ¦', 'fn shade(light: Light, «strength: f32») -> vec3f'],
  ['fn f() { _ = shade(array<Light, 2>()[0], ¦) }', 'fn shade(light: Light, «strength: f32») -> vec3f'],
  ['const l = Light(vec3f(), ¦', 'Light(position: vec3f, «power: f32», colour: vec3f)'],
  ['const v = vec3<f32>(1, 2, ¦', 'vec3(x, y, «z»)'],
  ['const v = step(1, ¦', 'fn step(edge: T, «x: T») -> T, where S is f32 or f16'],
  ['@workgroup_size(8, ¦', '@workgroup_size(x, «y», z)'],
  ['fn f() { shade(); ¦', undefined],
])('helps with the signature in %j', (marked, label) => expect(at(SCENE + marked).signature()).toBe(label));

describe('navigation', () => {
  it('tells apart the things that share a name', () => {
    const text = (a, b, c) =>
      `struct S { ${a}: f32 } const ${b} = 1.0; fn f(s: S) { let ${c} = ${b} + s.${a}; _ = ${c}; }`;
    expect(at(text('a', 'a', 'a').replace('s.a', 's.¦a')).marking('references')).toBe(text('«a»', 'a', 'a'));
    expect(at(text('a', 'a', 'a').replace('= a', '= ¦a')).marking('references')).toBe(text('a', '«a»', 'a'));
    expect(at(text('a', 'a', 'a').replace('a; }', '¦a; }')).marking('references')).toBe(text('a', 'a', '«a»'));
  });

  it('finds a declaration that comes later, and the struct of a value', () => {
    expect(at('fn f() { ¦g(); } fn g() {}').marking('definition')).toBe('fn f() { g(); } fn «g»() {}');
    expect(at(`${SCENE}fn f() { _ = scene.¦lights; }`).marking('typeDefinition')).toContain('struct «Light»');
  });

  it('outlines the module', () => {
    const items = at(`${SCENE}@compute @workgroup_size(1) fn run() { let local = 1; }`).service.outline();
    expect(items.map(({ name, kind, stage, children }) => [name, kind, stage, children.length])).toEqual([
      ['Light', 'struct', undefined, 3],
      ['Scene', 'struct', undefined, 2],
      ['scene', 'variable', undefined, 0],
      ['shade', 'function', undefined, 0],
      ['run', 'function', 'compute', 0],
    ]);
  });

  it('hints at the types that nothing spells', () => {
    const { service, text } = at(
      'const n = 1; fn f() { let a = vec2f(); let b: f32 = 1; var c = a.x; let d = vec2(1u); }',
    );
    expect(
      service.typeHints().map(({ offset, label, isInsertable }) => [text[offset - 1] + label, isInsertable]),
    ).toEqual([
      ['n: abstract-int', false],
      ['c: f32', true],
      ['d: vec2u', true],
    ]);
  });
});

describe('renaming', () => {
  it('reaches attributes, templates, and statements that are half typed', () =>
    expect(
      at('const ¦n = 4; var<private> a: array<f32, n>; @compute @workgroup_size(n) fn f() { max(n, \n a[n]. }').renamed(
        'size',
      ),
    ).toBe(
      'const size = 4; var<private> a: array<f32, size>; @compute @workgroup_size(size) fn f() { max(size, \n a[size]. }',
    ));

  it.each([
    ['const ¦a = 1; const b = 2;', 'b', 'clash'],
    ['const a = 1; fn f() { let ¦b = 2; _ = a; }', 'a', 'clash'],
    ['const ¦a = 1; fn f() { let b = 2; _ = a; }', 'b', 'clash'],
    ['fn ¦g(x: f32) -> f32 { return x; } fn f() { _ = sin(1.0); }', 'sin', 'clash'],
    ['struct S { ¦a: f32, b: f32 }', 'b', 'clash'],
    ['struct S { ¦a: f32 } fn f() { _ = missing().a; }', 'b', 'type is not known'],
    ['const ¦a = 1;', 'loop', 'cannot be a name'],
    ['const ¦a = 1;', 'class', 'cannot be a name'],
    ['const ¦a = 1;', 'a b', 'cannot be a name'],
    ['const a = ¦sin(1);', 'b', 'part of the language'],
    ['const a = ¦missing;', 'b', 'no known name'],
  ])('refuses %j as %s', (marked, name, reason) => expect(() => at(marked).renamed(name)).toThrow(reason));

  it('lets a name hide one that is not used there', () =>
    expect(at('const a = 1; fn f() { let ¦b = 2; _ = b; }').renamed('a')).toBe(
      'const a = 1; fn f() { let a = 2; _ = a; }',
    ));
});
