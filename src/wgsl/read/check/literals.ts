import { Op } from '../../../../assembly/shared/ops';
import { Type } from '../../../../assembly/shared/types';
import { scaleByPowerOfTwo } from '../../../constants/scalar';
import { ConstantFault, convertScalar, fit, type Scalar } from '../../../constants/value';
import { listOf } from '../../../ir/lists';
import { SCALAR_NAMES } from '../../../ir/type-names';
import type { Node } from '../parse/tree';
import { type Checker, Phase } from './checker';

const SUFFIXES: Record<string, Type | undefined> = { i: Type.I32, u: Type.U32, f: Type.F32, h: Type.F16 };

/** Powers of ten this small are exact, so one division rounds as well as parsing would. */
const SHORT_LITERAL = 9;
const POWERS_OF_TEN = listOf(SHORT_LITERAL, (exponent) => Number(`1e${exponent}`));
const SMALL_INTEGERS = listOf(256, (value) => BigInt(value));

/** Most literals are a few digits with no suffix or exponent, and take this short way. */
export function checkNumber(c: Checker, node: Node): void {
  const { source, starts, ends } = c.tree;
  const end = ends[node];
  let at = starts[node];
  let digits = 0;
  let point = 0;
  for (const stop = Math.min(end, at + SHORT_LITERAL); at < stop; at++) {
    const digit = source.charCodeAt(at) - 48;
    if (digit > 9) break;
    if (digit >= 0) digits = 10 * digits + digit;
    else point = at + 1;
  }
  if (at < end || (point === 0 && end - starts[node] > 1 && source[starts[node]] === '0')) checkAnyNumber(c, node);
  else {
    c.values[node] = point
      ? digits / POWERS_OF_TEN[end - point]
      : digits < 256
        ? SMALL_INTEGERS[digits]
        : BigInt(digits);
    c.setValue(node, point ? Type.AbstractFloat : Type.AbstractInt, Phase.Const, Op.None);
  }
}

function checkAnyNumber(c: Checker, node: Node): void {
  const text = c.tree.text(node);
  const isHex = text.length > 2 && (text[1] === 'x' || text[1] === 'X');
  const isFraction = (isHex ? /[.p]/i : /[.e]/i).test(text);
  const last = text[text.length - 1];
  const suffixed = last <= '9' || (isHex && last === 'f' && !/p/i.test(text)) ? undefined : SUFFIXES[last];
  const digits = suffixed ? text.slice(0, -1) : text;
  const written = isFraction || (suffixed ?? Type.Void) >= Type.F32 ? Type.AbstractFloat : Type.AbstractInt;
  const type = suffixed ?? written;

  if (!isHex && !isFraction && digits.length > 1 && digits[0] === '0') {
    c.fail(node, 'invalid-literal', 'a whole number cannot start with 0', { help: 'WGSL has no octal literals' });
  }
  if (type === Type.F16) c.requireExtension(node, 'f16');
  try {
    const exact = written === Type.AbstractInt ? parseInteger(digits) : isHex ? parseHexFloat(digits) : Number(digits);
    const value = convertScalar(fit(written, exact), written, type);
    if (isHex && isFraction && suffixed && value !== exact) {
      c.fail(node, 'invalid-literal', `${SCALAR_NAMES[type]} cannot hold ${c.quote(node)} exactly`);
    }
    c.values[node] = value;
  } catch (thrown) {
    if (!(thrown instanceof ConstantFault)) throw thrown;
    c.fail(node, 'invalid-literal', `${c.quote(node)} is outside the range of ${SCALAR_NAMES[type]}`);
  }
  c.setValue(node, type, Phase.Const, Op.None);
}

/** Reading a huge bigint takes long, and any number past 64 bits is as good as another. */
function parseInteger(digits: string): Scalar {
  const rough = Number(digits);
  return BigInt(rough < 2 ** 53 ? rough : rough < 2 ** 64 ? digits : 2 ** 64);
}

function parseHexFloat(text: string): number {
  const [significand, exponent = 0] = text.slice(2).split(/p/i);
  const [whole, fraction = ''] = significand.split('.');
  const digits = (whole + fraction).replace(/^0+/, '');
  const kept = digits.slice(0, 16);
  return scaleByPowerOfTwo(
    Number(`0x0${kept}`),
    Number(exponent) + 4 * (digits.length - kept.length - fraction.length),
  );
}
