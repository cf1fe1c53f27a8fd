// Spells an f32 with the fewest digits that every compiler reads as that value.
import { Bytes } from '../support/bytes';
import { Draft, draft, Name } from '../support/names';

/** The size of the float that is being spelled is `digits` × 10^`exponent`, and `digits` does not end in a zero. */
let digits: u32 = 0;
let exponent = 0;

/** An f32 holds every integer up to this. */
const LARGEST_EXACT_INTEGER: f64 = <f64>(1 << 24);
/** From here up, the powers of ten that scale a value to an integer are exact in an f64. */
const SMALLEST_QUICK: f64 = 1e-9;
/** A few units in the last place of an f64. */
const NUDGE: f64 = 1.0 / <f64>((<i64>1) << 50);

/** Some compilers round twice, through an f64. They agree with the rest unless that lands between two f32s. */
function readsAs(decimal: f64, size: f32): bool {
  return (
    <f32>(decimal * (1 - NUDGE)) === size && <f32>(decimal * (1 + NUDGE)) === size && decimal <= <f64>f32.MAX_VALUE
  );
}

function findDigits(size: f32): void {
  if (size === 0 || (<f64>size > SMALLEST_QUICK && <f64>size <= LARGEST_EXACT_INTEGER)) findDigitsQuickly(size);
  else findDigitsAtAnyScale(size);
  for (; digits !== 0 && digits % 10 === 0; digits /= 10) exponent++;
}

function findDigitsQuickly(size: f32): void {
  exponent = 0;
  for (let scale: f64 = 1; ; scale *= 10, exponent--) {
    digits = <u32>Math.round(<f64>size * scale);
    if (readsAs(<f64>digits / scale, size)) return;
  }
}

function findDigitsAtAnyScale(size: f32): void {
  // Starts with no more than one digit.
  exponent = 0;
  let rough = <f64>size;
  for (; rough < 1; rough *= 10) exponent--;
  for (; rough >= 1; rough /= 10) exponent++;
  for (; ; exponent--) {
    const scaled = timesPowerOfTen(size, -exponent);
    const whole = floor(scaled);
    digits = <u32>(whole + floor(scaled - whole + roundingError + 0.5));
    const decimal = timesPowerOfTen(<f64>digits, exponent);
    if (readsAs(decimal + roundingError, size)) return;
  }
}

/** What the last result of `timesPowerOfTen` lacks. Together they are good to about 100 bits. */
let roundingError: f64 = 0;

/** Ten times a number is the sum of eight and two times it, both exact, which gives the error of each step exactly. */
function timesPowerOfTen(value: f64, power: i32): f64 {
  roundingError = 0;
  for (; power > 0; power--) {
    const product = value * 10;
    roundingError = roundingError * 10 + (value * 8 - product + value * 2);
    value = product;
  }
  for (; power < 0; power++) {
    const quotient = value / 10;
    roundingError = (roundingError + (value - quotient * 8 - quotient * 2)) / 10;
    value = quotient;
  }
  return value;
}

const digitText = new Bytes();

/** Finds the digits, puts them in `digitText`, and starts a draft with the sign. */
function begin(value: f32): Draft {
  findDigits(abs(value));
  digitText.clear();
  digitText.appendDecimal(digits);
  return draft().text(reinterpret<i32>(value) < 0 ? '-' : '');
}

/** Adds the digits with the point after `whole` of them, and the zeros that this takes. An integer gets no point. */
function addDigits(text: Draft, whole: i32): void {
  for (let i = min(whole, 0); i < max(whole, digitText.length); i++) {
    if (i === whole) text.text('.');
    text.bytes.push(<u32>i < <u32>digitText.length ? digitText[i] : '0'.charCodeAt(0));
  }
}

function addExponent(text: Draft, power: i32): void {
  text.text(power < 0 ? 'e-' : 'e').number(abs(power));
}

/** Readable text has an exponent where the first digit's power of ten is outside these. */
const LOWEST_PLAIN_POWER = -4;
const HIGHEST_PLAIN_POWER = 8;

/** As a person writes it, with a point or an exponent: `1.0`, `0.25`, `1e-7`. */
export function readableFloat(value: f32): Name {
  const text = begin(value);
  const power = digitText.length + exponent - 1;
  if (power < LOWEST_PLAIN_POWER || power > HIGHEST_PLAIN_POWER) {
    addDigits(text, 1);
    addExponent(text, power);
  } else {
    if (power < 0) text.text('0');
    addDigits(text, power + 1);
    if (exponent >= 0) text.text('.0');
  }
  return text.intern();
}

/** In the fewest characters: `1.`, `.25`, `15e-8`. Where an integer may stand for the float, `1`. */
export function compactFloat(value: f32, mayBeInteger: bool): Name {
  const text = begin(value);
  const count = digitText.length;
  const isNegativeZero = reinterpret<i32>(value) === i32.MIN_VALUE;
  const hasPoint = exponent < 0 || !mayBeInteger || <f64>abs(value) > LARGEST_EXACT_INTEGER || isNegativeZero;
  const plainLength = max(count + max(exponent, 0), -exponent) + i32(hasPoint);
  const scientificLength = count + 'e0'.length + i32(exponent < 0) + i32(abs(exponent) >= 10);
  if (scientificLength < plainLength) {
    addDigits(text, count);
    addExponent(text, exponent);
  } else {
    addDigits(text, count + exponent);
    if (hasPoint && exponent >= 0) text.text('.');
  }
  return text.intern();
}
