// Expressions that have one right value. Integers wrap. A float is a whole number of quarters, no larger than 16, so
// that one operation on such floats is exact even in 16 bits.
import { anyInteger, convertsTo, integerOf, literalOf, nameOf } from './types.js';

const INT = integerOf(32, true);
const COMPARISONS = {
  '<': 'lessThan',
  '<=': 'lessThanEqual',
  '>': 'greaterThan',
  '>=': 'greaterThanEqual',
  '==': 'equal',
  '!=': 'notEqual',
};
const BIT_CASTS = {
  16: ['float16BitsToInt16', 'float16BitsToUint16'],
  32: ['floatBitsToInt', 'floatBitsToUint'],
  64: ['doubleBitsToInt64', 'doubleBitsToUint64'],
};

export class Expressions {
  /**
   * `scalars` are those to compute in, and `variables` are `{ name, type, count }`. The `phase` is `constant`,
   * `specialised` or `running`; a specialised expression has only what SPIR-V can derive from constants.
   */
  constructor(random, scalars, variables, phase) {
    Object.assign(this, { random, scalars, variables, phase });
    this.integers = scalars.filter(({ isFloat }) => !isFloat);
    this.floats = scalars.filter(({ isFloat }) => isFloat);
  }

  /** Of exactly this type. */
  of(type, count, depth) {
    if (depth <= 0) return this.#leaf(type, count);
    const ways = type.isFloat ? this.#floatWays(type, count, depth - 1) : this.#integerWays(type, count, depth - 1);
    return this.random.pick(ways.filter(Boolean))();
  }

  /** Of this type, or of one that converts to it implicitly. */
  convertible(type, count, depth) {
    const from = this.random.chance(0.6) ? type : this.random.pick(this.scalars.filter((it) => convertsTo(it, type)));
    return type.isFloat && !from.isFloat ? this.#masked(from, count, depth, 7) : this.of(from, count, depth);
  }

  condition(count, depth) {
    const type = this.random.pick(this.phase === 'specialised' ? this.integers : this.scalars);
    const [operator, builtin] = this.random.pick(Object.entries(COMPARISONS));
    // A builtin's overloads are ambiguous for many pairs of types.
    const other = count > 1 ? this.of(type, count, depth - 1) : this.convertible(type, count, depth - 1);
    const [a, b] = this.random.shuffled([this.of(type, count, depth), other]);
    return count === 1 ? `(${a} ${operator} ${b})` : `${builtin}(${a}, ${b})`;
  }

  /** One operation on floats. It gives a whole number of sixteenths, no larger than 272. */
  floatOperation(type, count, depth) {
    const own = () => this.of(type, count, depth);
    const other = () => this.convertible(type, count, depth);
    const small = () => `clamp(${own()}, ${literalOf(type, -4)}, ${literalOf(type, 4)})`;
    return this.random.pick([
      () => `(${this.random.shuffled([own(), other()]).join(this.random.pick([' + ', ' - ']))})`,
      () => `(${small()} * ${other()})`,
      () => `(${own()} / ${literalOf(type, this.random.pick([-4, 0.5, 1, 2]))})`,
      () => `fma(${small()}, ${own()}, ${own()})`,
      () => `mod(${own()}, ${literalOf(type, this.random.pick([0.5, 2, 4]))})`,
      () => `${nameOf(type, count)}(dot(${small()}, ${small()}))`,
    ])();
  }

  #leaf(type, count) {
    const { random } = this;
    const candidates = this.variables.filter((it) => it.type.isFloat === type.isFloat);
    const alike = candidates.filter((it) => it.type === type);
    const variable = random.chance(0.75) && random.pick(alike.length > 0 && random.chance(0.7) ? alike : candidates);
    if (!variable) {
      const literal = () => literalOf(type, type.isFloat ? random.between(-64, 64) / 4 : anyInteger(random, type));
      return count === 1 ? literal() : `${nameOf(type, count)}(${Array.from({ length: count }, literal).join(', ')})`;
    }
    const letters = Array.from({ length: count }, () => 'xyzw'[random.between(0, variable.count - 1)]).join('');
    const isTyped = variable.type === type && (variable.count > 1 || count === 1);
    const value = variable.count > 1 ? `${variable.name}.${letters}` : variable.name;
    return isTyped ? value : `${nameOf(type, count)}(${value})`;
  }

  #masked(type, count, depth, mask) {
    return `(${this.of(type, count, depth)} & ${literalOf(type, mask)})`;
  }

  /** What integers and floats both do. */
  #commonWays(type, count, depth) {
    const { random } = this;
    const own = () => this.of(type, count, depth);
    const ways = [
      () => `(${this.condition(1, depth - 1)} ? ${own()} : ${this.convertible(type, count, depth)})`,
      () => `${nameOf(type, count)}(${this.condition(count, depth)})`,
      type.isSigned && (() => `(-${own()})`),
    ];
    if (this.phase === 'specialised') return ways;
    return [
      ...ways,
      () => `${random.pick(['min', 'max'])}(${own()}, ${this.of(type, random.pick([1, count]), depth)})`,
      () => `clamp(${own()}, ${literalOf(type, random.between(0, 3))}, ${literalOf(type, random.between(3, 9))})`,
      () => `mix(${own()}, ${own()}, ${this.condition(count, depth - 1)})`,
      // glslang folds these wrongly at other widths than 32, but does not see through a variable.
      type.isSigned && (() => `${random.pick(['abs', 'sign'])}(${own()} + ${type.name}(zero))`),
      count > 1 && (() => `${nameOf(type, count)}(${this.of(type, count - 1, depth)}, ${this.of(type, 1, depth)})`),
    ];
  }

  #floatWays(type, count, depth) {
    const { random } = this;
    const name = nameOf(type, count);
    const rounding = () => random.pick(['floor', 'ceil', 'trunc', 'roundEven']);
    const bounds = `${literalOf(type, -16)}, ${literalOf(type, 16)}`;
    const signed = () => random.pick(this.integers.filter(({ isSigned }) => isSigned));
    return [
      ...this.#commonWays(type, count, depth),
      () => `${name}(${this.of(random.pick(this.floats), count, depth)})`,
      () => `(${name}(${this.#masked(random.pick(this.integers), count, depth, 63)}) * ${literalOf(type, 0.25)})`,
      (from = signed()) => `${name}(${this.of(from, count, depth)} >> ${from.bits - 5})`,
      () => `${random.pick([rounding(), 'fract'])}(${this.of(type, count, depth)})`,
      () => `step(${this.of(type, count, depth)}, ${this.of(type, count, depth)})`,
      () => `clamp(${rounding()}(${this.floatOperation(type, count, depth)}), ${bounds})`,
    ];
  }

  #integerWays(type, count, depth) {
    const { random } = this;
    const name = nameOf(type, count);
    const own = () => this.of(type, count, depth);
    const either = () => random.pick([1, count]);
    const binary = (operators) => () =>
      `(${random.shuffled([own(), this.convertible(type, either(), depth)]).join(` ${random.pick(operators)} `)})`;
    const largest = (1n << BigInt(type.bits - 1)) - 1n;
    const divisor = () =>
      random.chance(0.5)
        ? literalOf(type, random.pick([1n, 2n, 3n, 7n, 16n, 64n, 100n, largest, (largest + 1n) / 2n]))
        : `(${this.#masked(type, either(), depth - 1, random.pick([15n, largest]))} | ${literalOf(type, 1)})`;
    const amount = (by = random.pick(this.integers)) =>
      random.chance(0.6)
        ? literalOf(by, random.between(0, type.bits - 1))
        : this.#masked(by, either(), depth - 1, type.bits - 1);
    const converted = () => `${name}(${this.of(random.pick(this.integers), count, depth)})`;
    const ways = [
      ...this.#commonWays(type, count, depth),
      binary(['+', '-']),
      binary(['+', '-', '*']),
      binary(['&', '|', '^']),
      converted,
      converted,
      () => `(~${own()})`,
      () => `(${own()} / ${divisor()})`,
      () => `(${type.isSigned ? this.#masked(type, count, depth, largest) : own()} % ${divisor()})`,
      () => `(${own()} << ${amount()})`,
      () => `(${own()} >> ${amount()})`,
    ];
    if (this.phase === 'specialised') return ways;
    const truncated = (from = random.pick(this.floats)) =>
      `${name}(${type.isSigned ? '' : 'abs'}(${this.of(from, count, depth)}))`;
    return [...ways, truncated, ...(this.phase === 'running' ? this.#bitWays(type, count, depth) : [])];
  }

  /** The builtins that glslang does not fold. */
  #bitWays(type, count, depth) {
    const { random } = this;
    const name = nameOf(type, count);
    const alike = this.integers.filter(({ isSigned }) => isSigned === type.isSigned);
    const part = random.pick(alike.filter(({ bits }) => [2, 4].includes(type.bits / bits)));
    const whole = alike.find(({ bits }) => bits === type.bits * count);
    const float = this.floats.find(({ bits }) => bits === type.bits);
    // The sign of a zero is not defined.
    const nonzero = (of, length) => `(${this.of(of, length, depth)} + ${of.name}(0.125))`;
    const half = this.floats.find(({ bits }) => bits === 16);
    return [
      part && (() => `${name}(pack${type.bits}(${this.of(part, type.bits / part.bits, depth)}))`),
      count > 1 && whole && (() => `unpack${type.bits}(${this.of(whole, 1, depth)})`),
      float && (() => `${BIT_CASTS[type.bits][type.isSigned ? 0 : 1]}(${nonzero(float, count)})`),
      half && (() => `${name}(packFloat2x16(${nonzero(half, 2)}))`),
      () => `${name}(${random.pick(['bitCount', 'findLSB', 'findMSB'])}(${this.of(INT, count, depth)}))`,
    ];
  }
}
