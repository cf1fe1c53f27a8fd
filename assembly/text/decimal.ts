// Reads a decimal float, correctly rounded.
import { Query } from '../shared/reading';
import { ask } from '../support/host';

/** An f64 holds every integer of so many digits, and every power of ten up to this one. */
const EXACT_DIGITS = 15;
const EXACT_POWER = 22;

const POINT = 0x2e;
const ZERO = 0x30;

/**
 * The value of the ASCII at an address: digits, with an optional point and exponent, and no sign or suffix. It is
 * infinite if it is too large. Where digits and power are both exact, one division rounds as parsing would (Clinger,
 * "How to Read Floating Point Numbers Accurately"). The host reads the few others.
 */
export function decimalValue(address: usize, length: i32): f64 {
  let digits: u64 = 0;
  let significant = 0;
  let decimals = -1;
  for (let i = 0; i < length; i++) {
    const code = <i32>load<u8>(address + i);
    if (code === POINT) {
      decimals = 0;
      continue;
    }
    digits = digits * 10 + (code - ZERO);
    if (digits !== 0) significant++;
    if (decimals >= 0) decimals++;
    if (code > ZERO + 9 || significant > EXACT_DIGITS || decimals > EXACT_POWER)
      return ask(Query.Decimal, <i32>address, length, 0);
  }
  let power = 1.0;
  for (; decimals > 0; decimals--) power *= 10;
  return <f64>digits / power;
}
