import { ControlGenerator } from '../control.js';
import { EDGES, typed } from '../expressions.js';
import { isDivergentMemory, STATIC } from '../statements.js';
import { FLOAT_BOUND } from '../templates.js';
import { code, joined } from '../tree.js';
import { BOOL, F32, holds, I32, isInteger, matrix, U32, vector } from '../types.js';
import { templatesFor } from './templates.js';
import { isBasic, nameOf, randomPalette } from './types.js';

const EFFECT = { isFixed: false, isUniform: false, hasCall: true };

/**
 * The generator of WGSL with GLSL's expressions. GLSL leaves open the order of an operator's operands, so an
 * `expression` changes nothing, and an `effectful` one is built only from what does have an order.
 */
export class GlslExpressionGenerator extends ControlGenerator {
  constructor(random, version) {
    super(random);
    this.version = version;
    this.palette = randomPalette(random, version);
    if (version === 100) this.integers = ['i32'];
  }

  nameOf(type) {
    return nameOf(type);
  }

  templatesFor(type, isWide) {
    return templatesFor(type, isWide, this.version);
  }

  /** WebGL 1 takes only constants and the counters of loops. */
  index(length, want) {
    const { random } = this;
    const counter = random.pick(
      this.scope.visible().filter((v) => v.below <= length && (v.isUniform || !want.uniform)),
    );
    if (counter && (this.version === 100 || random.chance(0.7))) {
      const { text, type, isUniform, depth } = counter;
      return { ...code`${text}`, type, isUniform, depth, isIrreducible: true };
    }
    if (this.version === 100) return code`${random.between(0, length - 1)}`;
    const inner = { ...want, size: want.size - 2 };
    if (random.chance(0.3)) return code`clamp(${this.expression(I32, inner)}, 0, ${length - 1})`;
    return code`${this.expression(U32, inner)} % ${length}u`;
  }

  literal(type, rule) {
    const { random } = this;
    if (type.elements.length > 0) {
      const isFilled = isBasic(type) && random.chance(0.5);
      const elements = isFilled ? [type.isMatrix ? F32 : type.elements[0]] : type.elements;
      return typed(type, code`${nameOf(type)}(${joined(elements.map((element) => this.literal(element, rule)))})`);
    }
    const edge = type === F32 || this.version === 100 ? -random.between(1, 9) : random.pick(EDGES);
    let value = random.pick([0, 1, 1, 2, random.between(0, 9), edge]);
    if (rule === '+') value = random.pick([1, 2, 3, 4, 7, 8]);
    if (rule === '<') value = random.pick([0, 1, 8, 16, 31, random.between(0, 31)]);
    const spellings = {
      bool: `${random.chance(0.5)}`,
      i32: value > 0xffff ? `0x${value.toString(16)}` : `${value}`,
      u32: `${value >>> 0}u`,
      f32: `${value}${random.pick(['.0', '.', 'e0'])}`,
    };
    return typed(type, code`${spellings[type.scalar].replace(/^-.*/, '($&)')}`);
  }

  operation(type, want) {
    const { random } = this;
    if (type.isMatrix) return this.matrixOperation(type, want);
    if (type !== BOOL || random.chance(0.92)) return super.operation(type, want);
    const compared = random.weighted(this.palette);
    const [left, right] = [0, 1].map(() => this.expression(compared, { ...want, size: want.size - 1 }));
    return typed(type, code`(${left} ${random.pick(['==', '!='])} ${right})`);
  }

  matrixOperation(type, want) {
    const [columns, rows] = [type.elements.length, type.elements[0].lanes];
    const of = (operand) => this.expression(operand, want);
    const shapes = [
      () => this.construct(type, want),
      () => code`(${of(type)} * sign(${of(F32)}))`,
      () => code`(-${of(type)})`,
      () => code`${nameOf(type)}(${of(F32)})`,
      () => code`(${of(BOOL)} ? ${of(type)} : ${of(type)})`,
      () => code`matrixCompMult(${of(type)}, ${nameOf(type)}(sign(${of(F32)})))`,
      () => code`${nameOf(type)}(${of(matrix(5 - columns, 5 - columns))})`,
    ];
    const later = [
      () => code`transpose(${of(matrix(rows, columns))})`,
      () => code`outerProduct(${of(type.elements[0])}, sign(${of(vector('f32', columns))}))`,
    ];
    return typed(type, this.random.pick(this.version > 100 ? [...shapes, ...later] : shapes)());
  }

  wide(type, want) {
    const { random } = this;
    if (type.lanes === 1 || random.chance(0.6)) return { ...this.fill(type, want, true), isWide: true };
    const other = this.version > 100 ? random.between(2, 3) : type.lanes;
    const of = (operand) => this.expression(operand, want);
    const [m, v] = [matrix(other, type.lanes), vector('f32', other)];
    const product = random.pick([
      () => code`(${of(m)} * ${of(v)})`,
      () => code`(${of(v)} * ${of(matrix(type.lanes, other))})`,
      () => code`((${of(m)} - ${of(F32)}) * ${of(v)})`,
      () => code`(${of(m)} * ${of(matrix(other, other))})[1]`,
    ]);
    return typed(type, product(), { isWide: true });
  }

  clamped(_, wide) {
    return code`clamp(${wide}, -${FLOAT_BOUND}.0, ${FLOAT_BOUND}.0)`;
  }

  /** GLSL's constant expressions fail no sooner than the others. */
  atRunTime(operand) {
    return operand;
  }

  /** Only a function that changes nothing may be called among operands. */
  impure(type, want) {
    return this.resultOf(type, want, ({ isPure }) => isPure);
  }

  resultOf(type, want, filter) {
    const callee = this.random.pick(this.functions.filter((f) => f.result && holds(f.result, type) && filter(f)));
    const call = callee && this.call(callee, want);
    return call && this.part(typed(callee.result, call, EFFECT), type, callee.isPure ? want : STATIC);
  }

  /** Arguments are evaluated from left to right, but results are copied out in any order, so they must not overlap. */
  call(callee, want) {
    if (this.callsLeft-- <= 0) return undefined;
    const isOrdered = !callee.isPure && callee.parameters.every(({ isWritten }) => !isWritten);
    const taken = new Set();
    const values = callee.parameters.map(({ type, isWritten }) => {
      if (isWritten) return this.place(type, want, taken);
      return isOrdered ? this.value(type, want) : this.expression(type, want);
    });
    return values.includes(undefined) ? undefined : code`${callee.name}(${joined(values)})`;
  }

  mayWrite(variable) {
    return variable.space && (variable.depth > 0 || !this.scope.flow.isPure);
  }

  writable(filter = () => true) {
    return super.writable((variable) => this.mayWrite(variable) && filter(variable));
  }

  /** Somewhere to put a value of this type, outside the variables that are `taken`, if there is such a place. */
  place(type, want, taken = new Set()) {
    const { random } = this;
    const isFree = (variable) => isDivergentMemory(variable) && this.mayWrite(variable) && !taken.has(variable);
    const wider = type.lanes > 1 && random.chance(0.3) && vector(type.scalar, random.between(type.lanes, 4));
    const whole = wider && this.scope.holding(wider, isFree).length > 0 ? wider : type;
    const variable = random.pick(this.scope.holding(whole, isFree));
    if (!variable) return undefined;
    taken.add(variable);
    const target = this.target(variable, whole, want);
    return whole === wider ? code`${target}.${this.distinctLanes(whole, type.lanes)}` : target;
  }

  distinctLanes({ lanes }, count) {
    const letters = [...this.random.pick(['xyzw', 'rgba', 'stpq']).slice(0, lanes)];
    return this.random.shuffled(letters).slice(0, count).join('');
  }

  /** An expression that now and then has effects. */
  value(type, want) {
    return (!want.uniform && this.random.chance(0.25) && this.effectful(type, want)) || this.expression(type, want);
  }

  effectful(type, outer) {
    const { random } = this;
    const want = { ...outer, size: outer.size - 1 };
    const either = (of) =>
      (want.size >= 0 && random.chance(0.7) && this.effectful(of, want)) || this.expression(of, want);
    const assigned = (spell) => {
      const place = this.place(type, STATIC);
      return place && spell(place);
    };
    const mayCall = ({ isPure, isUniform }) => !isPure && !isUniform && !this.scope.flow.isPure;
    const wraps = isInteger(type) && this.version > 100;
    const made = random.weighted([
      [4, () => this.resultOf(type, want, mayCall)],
      [1, () => assigned((place) => code`(${place} = ${either(type)})`)],
      [2 * wraps, () => assigned((place) => random.pick([code`(${place}++)`, code`(--${place})`]))],
      [2 * isBasic(type), () => code`(${either(BOOL)} ? ${either(type)} : ${either(type)})`],
      [+isBasic(type), () => code`(${either(I32)}, ${either(type)})`],
      [5 * (type === BOOL), () => code`(${either(BOOL)} ${random.pick(['&&', '||'])} ${either(BOOL)})`],
      [2 * (type === BOOL), () => code`(${either(I32)} > ${this.literal(I32)})`],
      [3 * !this.scope.flow.isPure, () => this.stageEffect(type, want)],
    ])();
    return made && typed(type, made, EFFECT);
  }

  /** A value with an effect outside the function, if the stage has one of this type. */
  stageEffect(type, want) {
    return type === BOOL ? code`mark(${this.random.between(1, 60)}, ${this.expression(BOOL, want)})` : undefined;
  }
}
