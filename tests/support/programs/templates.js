// The shapes of expressions. A capital in braces is a value with the result's lanes, and a small letter a scalar:
//   T, t  the result's own scalar type     I, U, F, B  i32, u32, f32, bool     N  any integer type, the same each time
//   V     a vector of the result's scalar type, the same size each time        W  a wide float
// After the letter, `!` forbids a constant expression, where one could be an error. `#` asks for a literal, `+` for
// one that is not zero, and `<` for one below 32. A digit repeats the same expression wherever it recurs.
//
// Floats are whole numbers up to FLOAT_BOUND. Wide ones stay exact below 2^24, and are clamped before they are kept.

export const FLOAT_BOUND = 64;

export const forms = (text) => text.split(/\s*;\s*/).filter(Boolean);

const ANY = forms(`select({T}, {T}, {b}); select({T}, {T}, {B}); select({T#}, {T#}, {B}); select({T1}, {T1}, {b});
  select({T1}, select({T}, {T1}, {b2}), {b2}); select({T}, {T}, !{B});`);

const INTEGER = forms(`({T} + {T}); ({T} + {T}); ({T} - {T}); ({T} * {T}); ({T} + {t}); ({t} - {T}); ({T} * {t#});
  ({T} + {T#}); ({T} / {T!}); ({T} % {T!}); ({T!} / {T+}); ({T!} % {t+}); ({T} & {T}); ({T} | {T}); ({T} ^ {T}); (~{T});
  ({T} & {T#}); ({T} << {U!}); ({T} >> {U!}); ({T!} << {U<}); ({T} >> {U<}); (({T!} << {U<}) >> {U<});
  (({T} >> {U<}) >> {U<}); (({T!} << {U<}) << {U<}); (({T!} >> {U<1}) << {U<1}); (({T} + {T#}) + {T#});
  (({T} * {T#}) * {T#}); (({T} & {T#}) | {T#}); ({T#} - ({T} - {T#})); (({T!} / {T+}) / {T+}); (({T!} % {T+}) % {T+});
  (({T!} * {T+1}) / {T+1}); (({T} + {T1}) - {T1}); ({T1} - {T1}); ({T1} ^ {T1}); ({T!1} / {T!1}); ({T1} & ({T1} | {T}));
  ({T1} * {T} + {T1} * {T}); ({T!1} - ({T!1} / {T!2}) * {T!2}); (~{T} & ~{T}); min({T}, {T}); max({T}, {T});
  min(max({T}, {T#}), {T#}); clamp({T}, {T!}, {T}); abs({T}); select({T1}, {T2}, {T1} < {T2}); countOneBits({T});
  countLeadingZeros({T}); countTrailingZeros({T}); firstLeadingBit({T}); firstTrailingBit({T}); reverseBits({T});
  extractBits({T}, {u!}, {u}); extractBits({T}, {u!} % 32u, {u<}); insertBits({T}, {T}, {u!} % 40u, {u<});
  $T({B}); $T({F}); $T({N}); bitcast<$T>({N}); $T({W});`);

const SIGNED = forms(`(-({T})); sign({T}); (-({T} - {T})); abs(-({T})); ({T} + -({T})); $T({F} * 0.25);
  $T({F!} * 67108864.0); frexp({F}).exp;`);

const FLOAT = forms(`$clamp({W}); $clamp({W}); $clamp({W}); $clamp({W}); ({W!} % 32.0); (-({T})); abs({T}); sign({T});
  min({T}, {T}); max({T}, {T}); saturate({T}); step({T}, {T}); floor({T} * 0.5); ceil({T} / 4.0); trunc({T} * 0.75);
  round({T} * 0.5); (fract({T} * 0.125) * 8.0); (modf({T} * 0.25).fract * 4.0); modf({T} * 0.5).whole; $T({B});
  $T({I!} % 65); $T({U} & $U(63u)); ({T} * 1.0); ({T} + 0.0); (0.0 - {T}); ({T} * 0.0); ({T1} - {T1}); floor({T});
  quantizeToF16({T}); (frexp({T}).fract * 64.0); min(max({T}, {T#}), {T#}); (-(-({T})));`);

const WIDE =
  forms(`({T} + {T}); ({T} - {T}); ({T} * {T}); ({T} * {t}); ({t} + {T}); ({T} * {T} + {T}); fma({T}, {T}, {T});
  ({T} - {T} * {T#}); (({T} + {T#}) + {T#}); ({T} * {T#} * {t#}); ({T1} + {T1}); ({T1} * {T1}); (-({T}) * -({T}));
  ({T} + -({T})); ({T} - ({T} - {T})); (mix({T}, {T}, 0.25) * 4.0); mix({T}, {T}, $T({B})); ldexp({T}, {I} & $I(3));
  ({T} / 0.5);`);

const COMPARISONS = ['==', '!=', '<', '<=', '>', '>='].flatMap((op) =>
  forms(`({N} ${op} {N}); ({N} ${op} {N#}); ({N#} ${op} {N}); (({N} + {N#}) ${op} {N#}); ({F} ${op} {F});
    (!({N} ${op} {N})); (({N1} - {N}) ${op} {N1});`),
);

const BOOLEAN = forms(`(!{T}); ({T} & {T}); ({T} | {T}); ({T} == {T}); ({T} != {T}); $T({N}); $T({F}); (!({T} & !{T}));
  ({T1} | !{T1}); ({N1} <= {N1}); ($I({B}) == {I#}); ({W} > {F}); (({U} & $U(1u)) == $U()); (!({F} < {F}));`);

const SCALAR_ONLY = {
  i32: forms('dot({V}, {V}); dot4I8Packed({u}, {u}); unpack4xI8({u}).z;'),
  u32: forms(`dot({V}, {V}); dot4U8Packed({u}, {u}); unpack4xU8({u}).y; pack4xU8(vec4({u}, {u}, 7u, {u}));
    pack4xI8(vec4({i})); pack4xI8Clamp(vec4({i}, {i}, -200, 1)); pack4xU8Clamp(vec4({u}, 300u, 1u, {u}));
    arrayLength(&out.tail);`),
  f32: forms(`$clamp(dot({V}, {V})); $clamp(determinant(mat2x2f({t}, {t}, {t}, {t}))); length({t});
    unpack2x16float(pack2x16float(vec2({t}, {t}))).y;`),
  bool: forms(`({b} && {b}); ({b} || {b}); ({b} && {b}); ({b} || {b}); ({b} && ({b} || {b})); (({b} && {b}) || {b});
    (!{b} || {b}); ({b} && {b#}); ({b#} || {b}); all({V}); any({V}); all({b}); any(!{V});`),
};

const BY_SCALAR = {
  i32: [...INTEGER, ...SIGNED],
  u32: INTEGER,
  f32: FLOAT,
  bool: [...COMPARISONS, ...BOOLEAN],
};

/** Templates for a scalar or vector, as `[weight, templates]`. */
export function templatesFor({ scalar, lanes }, isWide) {
  if (isWide) return [[1, WIDE]];
  const scalarWeight = scalar === 'bool' ? 6 : 1;
  return [
    [1, ANY],
    [10, BY_SCALAR[scalar]],
    [lanes === 1 ? scalarWeight : 0, SCALAR_ONLY[scalar]],
  ];
}
