import { isDivergentMemory, STATIC } from '../statements.js';
import { code, joined, removable } from '../tree.js';
import { array, BOOL, F32, I32, isInteger, U32, vector } from '../types.js';
import { GlslExpressionGenerator } from './expressions.js';
import { declarator, isBasic } from './types.js';

/** As in ../control.js. */
export const STATEMENTS = [
  [5, 'declaration'],
  [9, 'assignment'],
  [1, 'rotation'],
  [1, 'table'],
  [2.5, 'observation'],
  [4, 'callStatement'],
  [1.5, 'effect'],
  [0.4, 'repeated'],
  [3, 'guardedJump'],
  [4, 'if', true],
  [1.5, 'switch', true],
  [2.5, 'for', true],
  [1, 'while', true],
  [1, 'doWhile', true],
  [0.5, 'conditional', true],
  [0.3, 'block', true],
];

/** Makes GLSL's statements. Every variable has a value before it is read, and every loop ends. */
export class GlslStatementGenerator extends GlslExpressionGenerator {
  declaration() {
    const { random, scope } = this;
    const isUniform = scope.flow.isUniform && random.chance(0.3);
    const outer = random.chance(0.15) && random.pick(scope.visible().filter((v) => v.name && v.depth < scope.depth));
    const type = outer ? outer.type : random.weighted(this.palette);
    const text = outer ? outer.name : this.freshName('v');
    const isConstant = random.chance(0.08);
    const value = isConstant ? this.literal(type) : this.value(type, this.want(isUniform));
    if (outer) for (const enclosing of scope.chain) enclosing.expressions = [];
    scope.declare({ text, name: text, type, space: isConstant ? undefined : 'function', isUniform });
    if (isConstant) return code`const ${declarator(type, text)} = ${value};`;
    return code`${declarator(type, text)}${!outer && random.chance(0.15) ? `;\n${text}` : ''} = ${value};`;
  }

  assignment() {
    const { random } = this;
    const variable = this.writable();
    const type = this.somePartOf(variable.type);
    const want = this.want(variable.isUniform);
    const operand = (of = type) => this.expression(of, want);
    if (random.chance(0.3)) return code`${this.target(variable, type, STATIC)} = ${this.value(type, want)};`;
    if (type.scalar === 'f32' && random.chance(0.4)) {
      const target = this.target(variable, type, STATIC);
      const step = random.pick([...'+-*'].map((operator) => code` ${operator}= ${operand()}`).concat('++', '--'));
      return code`${target}${step};\n${target} = ${this.clamped(type, target)};`;
    }
    const target = this.target(variable, type, want);
    if (type.lanes > 2 && random.chance(0.25))
      return code`${target}.${this.distinctLanes(type, 2)} = ${operand(vector(type.scalar, 2))};`;
    if (!isInteger(type) || this.version === 100 || random.chance(0.4)) return code`${target} = ${operand()};`;
    if (random.chance(0.15)) return random.pick([code`${target}--;`, code`++${target};`]);
    if (random.chance(0.15)) return code`${target} ${random.pick(['<<', '>>'])}= ${operand(U32)} & 7u;`;
    return code`${target} ${random.pick('+++-*^^|&')}= ${operand(vector(type.scalar, random.pick([1, type.lanes])))};`;
  }

  rotation() {
    const type = this.somePartOf(this.writable(isDivergentMemory).type, 0.7);
    const places = Array.from({ length: this.random.between(2, 3) }, () => this.place(type, STATIC));
    const text = this.freshName('t');
    this.scope.declare({ text, type });
    const moves = places.map((place, i) => code`\n${place} = ${places[i + 1] ?? text};`);
    return code`${declarator(type, text)} = ${places[0]};${moves}`;
  }

  /** An array that is filled by a loop and used only by element, which is all that ES 1.00 can do with one. */
  table() {
    const element = this.random.weighted(this.palette.filter(([, type]) => !type.isArray));
    const length = this.random.between(2, 4);
    const [text, i] = [this.freshName('s'), this.freshName('k')];
    const value = this.within({}, () => {
      this.scope.declare({ text: i, type: I32, below: length });
      return this.expression(element, this.want());
    });
    const type = { ...array(element, length), isNeverWhole: true };
    this.scope.declare({ text, type, space: 'function' });
    return code`${declarator(type, text)};\nfor (int ${i} = 0; ${i} < ${length}; ${i}++) ${text}[${i}] = ${value};`;
  }

  observation(variable = this.favour(this.scope.visible()), count = 1) {
    if (this.scope.flow.isPure) return this.assignment();
    const notes = Array.from({ length: variable.type.elements.length > 0 ? count : 1 }, () => {
      return code`NOTE(${this.reference(variable, this.somePartOf(variable.type, 0), STATIC)});`;
    });
    return code`${joined(notes, '\n')}`;
  }

  callStatement() {
    const { flow } = this.scope;
    const mayCall = ({ isUniform, isPure }) => (flow.isUniform || !isUniform) && (isPure || !flow.isPure);
    const callee = this.random.pick(this.functions.filter(mayCall));
    const call = callee && this.call(callee, this.want());
    if (!call) return undefined;
    if (!callee.result || this.random.chance(0.15)) return code`${call};`;
    const text = this.freshName('r');
    this.scope.declare({ text, type: callee.result });
    return code`${declarator(callee.result, text)} = ${call};`;
  }

  effect() {
    const type = this.random.weighted(this.palette.filter(([, type]) => isBasic(type)));
    const effect = this.effectful(type, { size: 3 });
    return effect && code`${effect};`;
  }

  repeated() {
    return code`TWICE(${this.assignment()})`;
  }

  /** A choice that the preprocessor makes. */
  conditional() {
    const { random } = this;
    const test = random.pick([
      `#if LEVEL ${random.pick(['>', '==', '<='])} ${random.between(0, 3)}`,
      '#if defined(LEVEL) && (LEVEL & 1) != 0',
      '#ifndef UNSET',
      '#ifdef GL_ES',
      ...(this.version === 100 ? ['#ifdef GL_FRAGMENT_PRECISION_HIGH'] : []),
    ]);
    const [first, second] = [0, 1].map(() => this.block(this.scope.flow));
    return code`${test}\n${first}\n${random.pick(['#else', '#elif LEVEL < 3'])}\n${second}\n#endif`;
  }

  condition(isUniform) {
    return code`(${this.value(BOOL, { size: this.random.between(1, 3), uniform: isUniform })})`;
  }

  /** A clause may fall through to the next. */
  switch() {
    if (this.version === 100) return undefined;
    const { random } = this;
    const isUniform = this.staysUniform();
    const [type, suffix] = random.pick([
      [I32, ''],
      [U32, 'u'],
    ]);
    const selector = this.value(type, this.want(isUniform));
    const cases = random.shuffled([0, 1, 2, 3, 4]).map((value) => `case ${value}${suffix}:`);
    const labels = random.shuffled([...cases.slice(random.between(1, 4)), ...(random.chance(0.7) ? ['default:'] : [])]);
    const flow = { isUniform, break: { isUniform } };
    const clauses = labels.map((label, i) => {
      if (i < labels.length - 1 && random.chance(0.2)) return code`${label}\n`;
      const body = random.chance(0.3) ? this.within(flow, () => this.assignment()) : this.block(flow, 0.25);
      return removable(code`${label}\n${body}${random.chance(0.6) ? '\nbreak;' : ''}`);
    });
    return code`switch (${selector}${random.chance(0.85) ? ` & 3${suffix}` : ''}) {\n${clauses}}`;
  }

  /** The first few are the forms that WebGL 1 can count. */
  counter(isUniform) {
    const { random } = this;
    const i = this.freshName('k');
    const n = random.pick([0, 1, 2, 2, 3, 3, 4, 5]);
    const bound = () => code`(${this.expression(I32, { size: 1, uniform: isUniform })} & 3)`;
    const counted = [
      () => [I32, '0', `${i} < ${n}`, `${i}++`, n],
      () => [I32, `${n}`, `${i} >= 0`, `${i} -= ${random.between(1, 2)}`, n + 1],
      () => [I32, '-2', `${i} <= ${n}`, `${i} += ${random.between(2, 3)}`],
      () => [I32, '0', `${i} != ${n + 1}`, `++${i}`, n + 1],
      () => [F32, '0.0', `${i} < ${n}.0`, `${i} += 1.0`],
    ];
    const free = [
      () => [I32, '0', code`${i} < ${bound()}`, `${i}++`, 3],
      () => [I32, '0', code`${i} <= ${bound()}`, `${i} = ${i} + 1`, 4],
      () => [I32, bound(), `${i} > 0`, `${i}--`, 4],
      () => [I32, '0', code`${i} < ${n} && ${this.condition(isUniform)}`, `${i}++`, n],
      () => [U32, `${n}u`, `${i} <= ${n}u`, `${i}--`, n + 1],
      () => [U32, '1u', `${i} < 20u`, random.pick([`${i} <<= 1`, `${i} *= 3u`])],
    ];
    const [type, first, test, step, below] = random.pick(this.version > 100 ? [...counted, ...free] : counted)();
    return {
      variable: { text: i, type, isUniform },
      start: code`${declarator(type, i)} = ${first};`,
      test,
      step,
      below,
    };
  }

  while() {
    if (this.version === 100) return undefined;
    const { random } = this;
    const isUniform = this.staysUniform();
    const { variable, start, test, step } = this.counter(isUniform);
    this.scope.declare(variable);
    const head = random.pick([
      code`while (${test}) {`,
      code`while (bool ${this.freshName('b')} = ${test}) {`,
      code`for (;;) {\nif (!(${test})) break;`,
    ]);
    return code`${start}\n${head}\n${step};\n${this.block(this.loopFlow(isUniform), 0.1)}\n}`;
  }

  doWhile() {
    if (this.version === 100) return undefined;
    const isUniform = this.staysUniform();
    if (this.random.chance(0.2)) return code`do ${this.block(this.loopFlow(isUniform), 0.1)} while (false);`;
    const { variable, start, test, step } = this.counter(isUniform);
    this.scope.declare(variable);
    return code`${start}\ndo ${this.block(this.loopFlow(isUniform), 0.1)} while (${step}, ${test});`;
  }

  return() {
    const { result } = this.scope.flow.return;
    return result ? code`return ${this.value(result, this.want())};` : super.return();
  }
}
