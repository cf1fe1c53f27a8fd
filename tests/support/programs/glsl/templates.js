// The shapes of GLSL's expressions, in the notation of ../templates.js. None meets what GLSL leaves undefined: divisors
// are positive, the operands of `%` are not negative, and shifts are below 32.
// ES 1.00 does not say what an overflow gives, so its integers stay as small as the floats.
import { forms } from '../templates.js';

const ANY = forms(`({b} ? {T} : {T}); ({b} ? {T} : {T}); ({b} ? {T#} : {T#}); ({b} ? {T} : {b} ? {T} : {T});
  PICK({b}, {T}, {T}); ({b1} ? {T2} : ({b1} ? {T} : {T2})); $T({t});`);

const SMALL_INTEGER =
  forms(`(({T} + {T}) / 2); (({T} - {t}) / 2); ({T} * {T} / 64); ({T} / {T+}); (-{T}); $T({F}); $T({B});
  $T({F} * 0.25); ({T1} - {T1} / {T+2} * {T+2}); ({T1} - {T1}); ({T} * 1); (0 - {T}); (SUM({T}, {T}) / 2);`);

const WRAPPING = forms(`({T} + {T}); ({T} + {T}); ({T} - {T}); ({T} * {T}); ({T} + {t}); ({t} - {T}); ({T} * {t#});
  ({T} + {T} * {T} - {T}); ({T} - {T} - {T}); ({T} | {T} & {T} ^ {T}); ({T} / {T+}); ({T} / ({T} & $T(7) | $T(8)));
  (({T} & $T(1023)) % {T+}); (({T} & $T(255)) % (({T} & $T(7)) + $T(1))); ({T} & {T}); ({T} | {t}); ({T} ^ {T}); (~{T}); (-{T});
  ({T} << ({U} & 31u)); ({T} >> ({i} & 31)); ({T} << {u<}); ({T} >> {I<}); ({T} << {i<} >> {i<}); (({T} + {T#}) + {T#});
  ({T1} ^ {T1}); ({T1} * {T} + {T1} * {T}); min({T}, {T}); max({T}, {t}); clamp({T}, $T(1), $T(9)); $T({B}); $T({N});
  $T(abs({F})); SUM({T}, {T}); (BARE_SUM({T}, {T}) * {T});`);

const SIGNED = forms('abs({T} / 2); sign({T}); $T({F}); $T({W}); $T({F} * 0.25); floatBitsToInt(abs({F}) + 1.0);');

const BIT_FIELDS = forms(`$T(bitCount({T})); $T(findLSB({T})); $T(findMSB({T})); bitfieldReverse({T});
  bitfieldExtract({T}, {i} & 15, {i} & 15); bitfieldInsert({T}, {T}, {i} & 15, 9); mix({T}, {T}, {B});`);

const FLOAT =
  forms(`$clamp({W}); $clamp({W}); $clamp({W}); $clamp({W}); mod({W}, 32.0); mod({T}, $T(-8.0)); (-{T}); abs({T});
  sign({T}); min({T}, {T}); max({T}, {t}); clamp({T}, 0.0, 1.0); step({T}, {T}); step({t}, {T}); floor({T} * 0.5);
  ceil({T} / 4.0); (fract({T} * 0.125) * 8.0); $T({B}); ({T} * 1.0); ({T} + 0.0); (0.0 - {T}); ({T1} - {T1}); (- -{T});`);

const LATER_FLOAT = forms(`trunc({T} * 0.75); roundEven({T} * 0.5); mix({T}, {T}, {B}); $T({I} & 63); $T({U} % 65u);
  $T({I} >> 25);`);

const WIDE =
  forms(`({T} + {T}); ({T} - {T}); ({T} * {T}); ({T} * {t}); ({t} + {T}); ({T} * {T} + {T}); ({T} + {t} * {t});
  ({T} - {T} * {T#}); ({T} + {T#} + {T#}); ({T1} * {T1}); (-{T} * -{T}); ({T} - ({T} - {T})); (mix({T}, {T}, 0.25) * 4.0);
  mix({T}, {T}, $T({B})); ({T} / 0.5); SUM({T}, {T}); ($T({t} * {t}) - {T});`);

const SCALAR_BOOLEAN = [
  ...['==', '!=', '<', '<=', '>', '>='].flatMap((op) =>
    forms(`({n} ${op} {n}); ({n} ${op} {n#}); ({f} ${op} {f}); (!({f} ${op} {f#}));`),
  ),
  ...forms(`({b} && {b}); ({b} || {b}); ({b} && {b}); ({b} || {b}); ({b} ^^ {b}); ({b} || {b} && {b}); (!{b}); ({b} == {b});
    ({b} && {b#}); all({V}); any({V}); any(not({V})); ({V} != {V}); bool({n}); bool({f}); ({W} > {f});`),
];

const VECTOR_BOOLEAN = [
  ...['equal', 'notEqual', 'lessThan', 'lessThanEqual', 'greaterThan', 'greaterThanEqual'].flatMap((name) =>
    forms(`${name}({N}, {N}); ${name}({F}, {F});`),
  ),
  ...forms('not({T}); equal({T}, {T}); $T({N}); $T({F});'),
];

const SCALAR_FLOAT = forms('$clamp(dot({V}, {V})); float({V});');

const LATER_SCALAR_FLOAT = forms(`$clamp(determinant(mat2({t}, {t}, {t}, {t})));
  unpackHalf2x16(packHalf2x16(vec2({t}, {t}))).y;`);

function formsOf({ scalar, lanes }, version) {
  const since = (first, templates) => (version >= first ? templates : []);
  if (scalar === 'bool') return lanes === 1 ? SCALAR_BOOLEAN : VECTOR_BOOLEAN;
  if (scalar === 'f32') {
    const scalars = lanes === 1 ? [...SCALAR_FLOAT, ...since(300, LATER_SCALAR_FLOAT)] : [];
    return [...FLOAT, ...scalars, ...(version > 100 ? LATER_FLOAT : ['$T({I})'])];
  }
  if (version === 100) return SMALL_INTEGER;
  return [...WRAPPING, ...since(310, BIT_FIELDS), ...(scalar === 'i32' ? SIGNED : since(450, ['({T} + {I})']))];
}

/** Templates for a scalar or vector, as `[weight, templates]`. */
export const templatesFor = (type, isWide, version) =>
  isWide
    ? [[1, WIDE]]
    : [
        [1, ANY],
        [8, formsOf(type, version)],
      ];

/** The macros that the templates and statements use. */
export const MACROS = {
  PICK: 'PICK(c, a, b) ((c) ? (a) : (b))',
  SUM: 'SUM(a, b) (BARE_SUM(a, b))',
  BARE_SUM: 'BARE_SUM(a, b) a + b',
  TWICE: 'TWICE(statement) statement statement',
};
