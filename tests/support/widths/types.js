// GLSL's numbers of every width, in the order in which they convert implicitly.

const scalar = (kind, bits, suffix) => ({
  name: `${kind}${bits}_t`,
  prefix: `${kind[0]}${bits}`,
  bits,
  suffix,
  isFloat: kind === 'float',
  isSigned: kind !== 'uint',
});

export const SCALARS = [
  scalar('int', 8),
  scalar('uint', 8),
  scalar('int', 16, 's'),
  scalar('uint', 16, 'us'),
  scalar('int', 32, ''),
  scalar('uint', 32, 'u'),
  scalar('int', 64, 'l'),
  scalar('uint', 64, 'ul'),
  scalar('float', 16, 'hf'),
  scalar('float', 32, ''),
  scalar('float', 64, 'lf'),
];

export const integerOf = (bits, isSigned) => SCALARS.find((it) => it.bits === bits && it.isSigned === isSigned);

/** What a shader that only stores a scalar computes in. */
export const widened = (type) => SCALARS.find((it) => it.prefix === `${type.prefix[0]}${Math.max(type.bits, 32)}`);

export const nameOf = (type, count) => (count === 1 ? type.name : `${type.prefix}vec${count}`);

export const convertsTo = (from, to) => SCALARS.indexOf(from) <= SCALARS.indexOf(to) && from.bits <= to.bits;

/** Often at an edge of the type, or of a narrower one. */
export function anyInteger(random, { bits, isSigned }) {
  const power = 1n << BigInt(random.pick([7, 8, 15, 16, 31, 32, 63, 64, random.between(1, bits)]));
  const value = random.weighted([
    [3, BigInt(random.between(-3, 9))],
    [3, power - BigInt(random.between(0, 1))],
    [3, (BigInt(random.word()) << 32n) | BigInt(random.word())],
  ]);
  return isSigned ? BigInt.asIntN(bits, value) : BigInt.asUintN(bits, value);
}

export function literalOf(type, value) {
  if (type.isFloat) return `(${value.toFixed(2)}${type.suffix})`;
  if (type.suffix === undefined) return `${type.name}(${value})`;
  if (value >= 0) return `${value}${type.suffix}`;
  return value > -100 ? `(${value}${type.suffix})` : `(~${~value}${type.suffix})`;
}
