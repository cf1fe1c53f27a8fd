// Small shaders, each on one line: those that are valid, and by diagnostic code those that are not.

const lines = (text) => text.trim().split(/\n\s*/);

const SHORTHANDS = {
  COMPUTE: '@compute @workgroup_size(1)',
  POSITION: '@builtin(position) vec4f',
  BOUND: '@group(0) @binding(0)',
  VARYING: 'var<private> p: i32;',
};

const shaders = (text) => lines(text).map((line) => line.replace(/\b[A-Z]{5,}\b/g, (word) => SHORTHANDS[word]));

export const VALID = shaders(`
  ;;
  fn f() { var a = 1; var b = 2; _ = a--b; _ = --a----b; _ = (a<b)||(a>b); _ = array(a<b, (a>b)); }
  fn f() { var a: array<vec2<i32>,1>=array(vec2(1)); a[0].x>>=1; }
  /* a /* nested */ comment */ const größe = 1; const 变量 = größe;
  const a = b; const b = 0x1p-2f + 1e3 + .5 + 1.f + 0x.8 + 01.5;
  alias f32 = i32; const sin: f32 = 1; fn f(i32: i32) { let sin = sin; { var sin = sin; } }
  const_assert -9223372036854775807 - 1 < 0; const_assert 2147483647i + 1i < 0;
  const_assert 1.0 % 0.1 == 0; const_assert -7 % 2 == -1; const_assert round(2.5) == 2;
  const_assert i32(1e20f) == 2147483520; const_assert u32(-1.5) == 0; const_assert bitcast<u32>(4000000000) > 0;
  const_assert frexp(8.0).exp == 4; const_assert modf(vec2(1.5)).whole.y == 1;
  const_assert array<vec2f, 4>()[3].y == 0; const_assert (mat2x2(1, 2, 3, 4) * vec2(1, 0)).y == 2;
  const a = false && 1 / 0 == 0; const b = true || array(1i)[2] == 1;
  enable f16; const a = bitcast<u32>(vec2(1.0, 2.0));
  fn f(i: i32) { var r = frexp(1.0); r = frexp(2.0); let x: i32 = array(1, 2)[i]; let y: i32 = 1 << u32(i); }
  fn f(i: i32) { var v: vec4f; v.xy = vec2(1); v.zyx[i] += 2; v.xxy.yz *= 2; let p = &v; p.wz = p.xy; }
  fn f() -> i32 { loop { return 1; } }
  fn f() -> i32 { switch 1 { default { return 1; } } }
  fn f() { loop { continuing { loop { break; } switch 1 { default { break; } } break if true; } } }
  fn f(i: u32) { switch i { case 1, default, 2, : {} case 3u {} } }
  fn g(a: ptr<function, i32>, b: ptr<function, i32>) -> i32 { return *a + *b; } fn f() { var x = 1; _ = g(&x, &x); }
  fn g(a: ptr<function, vec4f>, b: vec2f) { a.x = b.x; } fn f() { var v: vec4f; g(&v, v.xy); }
  override n = 4; var<workgroup> w: array<i32, n>; fn g(p: ptr<workgroup, array<i32, n>>) {} fn f() { g(&w); }
  BOUND var<uniform> a: array<f32, 4>; BOUND var<uniform> b: f32; COMPUTE fn f() { _ = a; } COMPUTE fn g() { _ = b; }
  BOUND var t: texture_2d<f32>; fn f() { let u = t; _ = textureDimensions(u); }
  @group(0) @binding(4294967295u) var s: sampler;
  var<immediate> a: vec4f; @fragment fn f() -> @builtin(frag_depth, less) f32 { return a.x; }
  enable subgroup_size_control; @compute @workgroup_size(64) @subgroup_size(32) fn f() { _ = subgroupElect(); }
  VARYING fn f() { var x = p; x = 1; if x > 0 { workgroupBarrier(); } }
  VARYING fn f() { var v = vec2(p); v.yx = vec2(1); if v.x > 0 { workgroupBarrier(); } }
  VARYING fn f() { loop { if p > 0 { break; } } workgroupBarrier(); }
  VARYING fn f(n: i32) { if n > 0 { return; } else if p > 0 {} workgroupBarrier(); }
  VARYING fn f() { @diagnostic(off, derivative_uniformity) if p > 0 { _ = dpdx(1.0); } }
  var<workgroup> w: i32; fn f() { if workgroupUniformLoad(&w) > 0 { workgroupBarrier(); } }
  enable subgroups; COMPUTE fn f(@builtin(subgroup_id) i: u32) { if i > 0 { _ = subgroupAdd(1); } }
  diagnostic(off, vendor.rule); diagnostic(off, vendor.rule);
`);

export const INVALID = {
  'invalid-character': shaders(`
    #version 300 es
    const a = 1; \u00a7
    // \0`),
  'unterminated-comment': shaders('/* /* */'),
  'reserved-word': shaders(`
    const filter = 1;
    const __a = 1;`),
  syntax: shaders(`
    fn f() { let a = 1 }
    let a = 1;
    const a = 1; enable f16;
    struct S {}
    fn f() { if true return; }
    fn f() { 1 + 1; }
    fn f() { var a = 1; ++a; }
    fn f() { continuing {} }
    fn f() { @diagnostic(off, derivative_uniformity) return; }`),
  'mixed-operators': shaders(`
    const a = true && true || true;
    const a = 1 & 2 == 2;
    const a = 1 + 1 << 1;
    const a = 1 == 1 == true;`),
  'invalid-literal': shaders(`
    const a = 012;
    const a = 2147483648i;
    const a = 9223372036854775808;
    const a = 3.4028235e38f;
    const a = 1e999;
    const a = 0x1.00000001p0f;`),
  'unknown-extension': shaders(`
    enable f64;
    requires recursion;`),
  'missing-extension': shaders(`
    const a = 1h;
    alias A = vec2h;
    fn f() { _ = subgroupElect(); }
    @fragment fn f(@builtin(primitive_index) i: u32) {}`),
  redeclared: shaders(`
    const a = 1; fn a() {}
    fn f(a: i32) { let a = 1; }
    struct S { a: i32, a: i32 }`),
  'unknown-name': shaders(`
    fn f() { let a = a; }
    fn f() { { let a = 1; } _ = a; }
    const a = constructor;`),
  cycle: shaders(`
    fn f() { g(); } fn g() { f(); }
    struct S { a: array<S, 2> }`),
  'wrong-kind': shaders(`
    const a = f32;
    const a = 1; var<private> b: a;
    fn g() {} fn f() { let a = g(); }
    fn f() { let min = 1; _ = min(1, 2); }
    var<read> a: i32;`),
  'invalid-type': shaders(`
    alias A = vec3;
    alias A = mat2x2<i32>;
    alias A = atomic<f32>;
    alias A = array<f32, 0>;
    alias A = array<array<f32>, 2>;
    alias A = f32<f32>;
    struct S { a: array<f32>, b: f32 }
    override a: vec2f;
    fn f(a: atomic<i32>) {}
    fn f() -> ptr<function, i32> {}`),
  'type-mismatch': shaders(`
    const a: i32 = 1.0;
    fn f() { if 1 {} }
    fn f() { return 1; }
    fn f() { var a = 1.0; a++; }
    fn f() { var a = 1.0; a *= vec2(1.0); }
    fn f() { switch 1i { case 1u {} default {} } }
    var<workgroup> a: atomic<i32>; fn f() { let b = a; }`),
  'no-overload': shaders(`
    const a = 1i + 1u;
    const a = -1u;
    const a = true ^ true;
    const a = vec3(1, 2);
    const a = vec2f(1i, 2i);
    const a = mat2x3f() * vec3f();
    const a = sin(1i);
    const a = bitcast<vec2u>(1u);
    fn f(t: texture_depth_2d, s: sampler) { _ = textureSampleBias(t, s, vec2f(), 0); }`),
  'argument-count': shaders(`
    fn g(a: i32) {} fn f() { g(); }
    const a = array<i32, 2>(1);`),
  'unknown-member': shaders(`
    struct S { a: i32 } const b = S().b;
    const a = vec2(1).z;
    const a = vec4(1).xg;`),
  'invalid-index': shaders(`
    fn f() { var a: array<i32, 2>; a[2] = 1; }
    BOUND var<storage> a: array<i32>; fn f() { _ = a[-1]; }
    const a = 1.0[0];`),
  'not-constant': shaders(`
    override a = 1; const b = a;
    fn f() { let n = 2; var a: array<i32, n>; }
    fn g() -> i32 { return 1; } var<private> a = g();
    fn f(t: texture_2d<f32>, s: sampler, o: vec2i) { _ = textureSample(t, s, vec2f(), o); }`),
  'constant-error': shaders(`
    fn f(a: i32) { _ = a / 0; }
    fn f(a: vec2u) { _ = a << vec2(1, 32); }
    fn f(a: f32) { _ = clamp(a, 1, 0); }
    fn f() { var a = 1; a %= 0; }
    const a: u32 = -1;
    const a = 9223372036854775807 + 1;
    const a = 1e38f * 10;
    const a = sqrt(-1);
    const a = 1i << 31;
    const a = normalize(vec2f());
    const a = bitcast<f32>(0x7f800000u);`),
  'assertion-failed': shaders('const_assert 1 > 2;'),
  'not-assignable': shaders(`
    fn f(a: i32) { a = 1; }
    BOUND var<storage> a: vec2i; fn f() { a.xy = vec2(1); }
    fn f() { var v: vec2f; v.xx = vec2(1); }
    var<workgroup> a: atomic<i32>; fn f() { a = 1; }`),
  'invalid-pointer': shaders(`
    fn f(a: i32) { _ = &a; }
    fn f(a: i32) { _ = *a; }
    fn f() { var v: vec2f; _ = &v.x; }`),
  'address-space': shaders(`
    var a: i32;
    fn f() { var<private> a: i32; }
    var<private, read> a: i32;
    BOUND var<uniform> a: bool;
    BOUND var<uniform> a: array<vec4f>;
    BOUND var<storage> a: atomic<i32>;
    var<immediate> a: array<f32, 2>;
    override n = 1; var<private> a: array<i32, n>;`),
  'invalid-declaration': shaders(`
    fn f() { var a; }
    var<workgroup> a = 1;`),
  'invalid-attribute': shaders(`
    @inline fn f() {}
    @group(0) const a = 1;
    @must_use fn f() {}
    @vertex @fragment fn f() {}
    fn f(@location(0) a: f32) {}
    @compute @workgroup_size(0) fn f() {}
    @id(1) override a = 1; @id(1) override b = 1;
    struct S { @align(4) a: vec4f }
    struct S { @size(2) a: f32 }
    struct S { @builtin(position) a: vec3f }
    struct S { @location(0) @interpolate(flat, center) a: f32 }`),
  'missing-attribute': shaders(`
    @group(0) var s: sampler;
    @compute fn f() {}`),
  'invalid-interface': shaders(`
    @vertex fn f() {}
    @fragment fn f(a: f32) {}
    @fragment fn f(@location(0) a: i32) {}
    @fragment fn f(@builtin(vertex_index) a: u32) {}
    struct S { @location(0) a: f32 } @fragment fn f(s: S, @location(0) b: f32) {}
    enable dual_source_blending; struct S { @location(0) @blend_src(0) a: vec4f }`),
  'duplicate-binding': shaders(`
    BOUND var a: sampler; BOUND var b: sampler; COMPUTE fn f() { _ = a; _ = b; }
    var<immediate> a: f32; var<immediate> b: f32; COMPUTE fn f() { _ = a + b; }`),
  'wrong-stage': shaders(`
    fn g() { discard; } COMPUTE fn f() { g(); }
    @fragment fn f() { workgroupBarrier(); }
    var<workgroup> w: i32; @fragment fn f() { _ = w; }
    @vertex fn f() -> POSITION { return dpdx(vec4f()); }
    BOUND var<storage, read_write> a: vec4f; @vertex fn f() -> POSITION { return a; }`),
  'misplaced-jump': shaders(`
    fn f() { break; }
    fn f() { switch 1 { default { continue; } } }
    fn f() { loop { break if true; } }
    fn f() { loop { break; continuing { return; } } }
    fn f() { loop { continue; let a = true; continuing { break if a; } } }`),
  'missing-return': shaders(`
    fn f() -> i32 { if true { return 1; } }
    fn f() -> i32 { while true { return 1; } }`),
  'infinite-loop': shaders(`
    fn f() { for (;;) {} }
    fn f() { loop { continue; break; } }`),
  'invalid-switch': shaders(`
    fn f() { switch 1 { case 1 {} } }
    fn f() { switch 1 { case 1, 2 - 1 {} default {} } }`),
  'unused-result': shaders(`
    fn f() { sin(1.0); }
    @must_use fn g() -> i32 { return 1; } fn f() { g(); }`),
  'entry-point-call': shaders('@fragment fn g() {} fn f() { g(); }'),
  aliasing: shaders(`
    fn g(a: ptr<function, i32>, b: ptr<function, i32>) { *a = *b; } fn f() { var x: array<i32, 2>; g(&x[0], &x[1]); }
    VARYING fn h() { p = 1; } fn g(a: ptr<private, i32>) { h(); _ = *a; } fn f() { let q = &p; g(q); }`),
  'derivative-uniformity': shaders(`
    @fragment fn f(@location(0) a: f32) { if a > 0 { _ = dpdx(a); } }
    VARYING fn f() { _ = p > 0 && fwidth(1.0) > 0; }
    VARYING fn g() { _ = dpdx(1.0); } @diagnostic(off, derivative_uniformity) fn f() { if p > 0 { g(); } }`),
  'subgroup-uniformity': shaders(`
    enable subgroups; VARYING fn f() { if subgroupAdd(p) > 0 { _ = subgroupElect(); } }
    enable subgroups; VARYING fn f() { _ = subgroupShuffleUp(1, u32(p)); }`),
  'barrier-uniformity': shaders(`
    VARYING fn f() { if p > 0 { return; } workgroupBarrier(); }
    VARYING fn f() { var x = 0; loop { if x > 0 { workgroupBarrier(); } x = p; continuing { break if true; } } }
    VARYING fn g(n: i32) { if n > 0 { storageBarrier(); } } fn f() { g(p); }
    VARYING fn g(q: ptr<function, i32>) { *q = p; } fn f() { var x = 0; g(&x); if x > 0 { workgroupBarrier(); } }
    VARYING fn g(q: ptr<function, i32>) {} fn f() { var x = 0; if p > 0 { g(&x); } if x > 0 { workgroupBarrier(); } }
    VARYING var<workgroup> w: array<i32, 2>; fn f() { _ = workgroupUniformLoad(&w[p]); }`),
  'conflicting-filters': shaders('diagnostic(off, derivative_uniformity); diagnostic(info, derivative_uniformity);'),
};

/** Where the verdicts differ: a shader, and Sinter's code if it is the one that refuses. */
export const UNLIKE_DAWN = [
  ['requires buffer_view;', 'unsupported'],
  ['@group(0) @binding(0) var<storage> b: buffer;', 'unsupported'],
  ['enable atomic_vec2u_min_max;', 'unknown-extension'],
  ['fn f() { var v = true; const c = false && v; }', 'not-constant'],
  ['const a = -(-9223372036854775807 - 1);', 'constant-error'],
  ['const a = 00f;', 'invalid-literal'],
  ['fn g(a: ptr<function, i32>, b: ptr<function, i32>) { *a = 1; } fn f() { var x = 1; g(&x, &x); }', 'aliasing'],
  ['const a = true || array(1)[2] == 1e39;', undefined],
  ['@compute @workgroup_size(65536, 65536, 2) fn f() {}', undefined],
  ['var<private> a: array<f32, 70000>;', undefined],
  [`fn f() { ${'{'.repeat(200)}${'}'.repeat(200)} }`, undefined],
];
