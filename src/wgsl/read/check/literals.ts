import { Op } from '../../../../assembly/shared/ops';
import { Type } from '../../../../assembly/shared/types';
import { scaleByPowerOfTwo } from '../../../constants/scalar';
import { ConstantFault, convertScalar, fit, type Scalar } from '../../../constants/value';
import { SCALAR_NAMES } from '../../../ir/type-names';
import type { Node } from '../parse/tree';
import { type Checker, Phase } from './checker';

const SUFFIXES: Record<string, Type | undefined> = { i: Type.I32, u: Type.U32, f: Type.F32, h: Type.F16 };

export function checkNumber(c: Checker, node: Node): void {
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
