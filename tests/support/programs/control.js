import { StatementGenerator } from './statements.js';
import { code, joined, removable } from './tree.js';
import { BOOL, F32, I32, U32 } from './types.js';

const MAX_DEPTH = 7;

/** The method that makes each kind of statement, with its weight and whether it holds others. */
const STATEMENTS = [
  [5, 'declaration'],
  [9, 'assignment'],
  [1.5, 'rotation'],
  [1.5, 'copy'],
  [1, 'table'],
  [1, 'pointerLet'],
  [2.5, 'observation'],
  [3, 'callStatement'],
  [0.7, 'effect'],
  [2.5, 'barrier'],
  [3, 'guardedJump'],
  [4, 'if', true],
  [1.5, 'switch', true],
  [2.5, 'for', true],
  [1, 'while', true],
  [2, 'loop', true],
  [0.3, 'block', true],
];

/** Makes blocks and the constructs around them. Only its own header changes a loop's counter, so every loop ends. */
export class ControlGenerator extends StatementGenerator {
  weights = this.leaning(STATEMENTS);

  /** Each program leans towards its own few kinds of statement, which finds more than an even mix does. */
  leaning(statements) {
    return statements.map(([weight, ...rest]) => [weight * this.random.pick([0.2, 1, 1, 2.5]), rest]);
  }

  statement() {
    for (;;) {
      const [method, nests] = this.random.weighted(this.weights);
      const statement = !(nests && (this.scope.depth >= MAX_DEPTH || this.budget <= 1)) && this[method]();
      if (statement) return removable(statement);
    }
  }

  statements(count) {
    const statements = [];
    while (statements.length < count && this.budget-- > 0) statements.push(this.statement());
    return statements;
  }

  /** The contents of a block. What is declared in it would often be dead without a last look. */
  body(jumpChance) {
    const { random, scope } = this;
    const statements = this.statements(random.pick([1, 1, 2, 2, 3, 4]));
    if (statements.length === 0) statements.push(removable(this.assignment()));
    if (scope.variables.length > 0) statements.push(removable(this.observation(this.favour(scope.variables), 2)));
    const jump = random.chance(jumpChance) && this.jump();
    if (jump) statements.push(removable(jump));
    if (jump && random.chance(0.1)) statements.push(removable(this.assignment()));
    return statements;
  }

  block(flow = {}, jumpChance = 0.02) {
    return { ...code`{\n${this.within(flow, () => this.body(jumpChance))}}`, isBlock: true };
  }

  /** Whether the next construct keeps the flow uniform. */
  staysUniform() {
    return this.scope.flow.isUniform && this.random.chance(0.55);
  }

  condition(isUniform) {
    return this.expression(BOOL, { size: this.random.between(1, 3), uniform: isUniform });
  }

  guardedJump() {
    const isUniform = this.staysUniform();
    const jump = this.within({ isUniform }, () => this.jump());
    return jump && code`if ${this.condition(isUniform)} {\n${jump}\n}`;
  }

  if(isUniform = this.staysUniform()) {
    const { random } = this;
    const head = code`if ${this.condition(isUniform)} ${this.block({ isUniform }, 0.25)}`;
    if (random.chance(0.4)) return head;
    const rest = random.chance(0.25) ? this.within({ isUniform }, () => this.if()) : this.block({ isUniform }, 0.2);
    return code`${head}${{ ...code` else ${rest}`, removable: true }}`;
  }

  switch() {
    const { random } = this;
    const isUniform = this.staysUniform();
    const type = random.pick([I32, U32]);
    const selector = this.atRunTime(this.expression(type, this.want(isUniform)));
    const values = random.shuffled([0, 1, 2, 3, type === I32 ? -1 : 4]).slice(0, random.between(0, 4));
    const clauses = [];
    for (const value of random.shuffled([...values, 'default'])) {
      if (clauses.length > 0 && random.chance(0.35)) clauses.at(-1).push(value);
      else clauses.push([value]);
    }
    const flow = { isUniform, break: { isUniform } };
    const cases = clauses.map((clause) => removable(code`case ${joined(clause)}: ${this.block(flow, 0.35)}`));
    return code`switch ${selector}${random.chance(0.8) ? ' % 4' : ''} {\n${cases}}`;
  }

  /** A counter, its first value, the test that holds while the loop runs, and its step. */
  counter(isUniform) {
    const { random } = this;
    const i = this.freshName('k');
    const n = random.pick([0, 1, 2, 2, 3, 3, 4, 5]);
    const bound = () => code`(${this.expression(U32, { size: 1, uniform: isUniform })} % 5u)`;
    const [type, first, test, step, below] = random.pick([
      () => [I32, '0', `${i} < ${n}`, `${i}++`, n],
      () => [U32, '0u', `${i} < ${n}u`, `${i} += 1u`, n],
      () => [U32, '0u', code`${i} < ${bound()}`, `${i}++`, 4],
      () => [U32, '0u', code`${i} < ${bound()}`, `${i} = ${i} + 1u`, 4],
      () => [U32, bound(), `${i} < 4u`, `${i}++`, 4],
      () => [I32, code`i32(${bound()})`, `${i} > 0`, `${i}--`, 5],
      () => [I32, `${n}`, `${i} >= 0`, `${i} -= ${random.between(1, 2)}`, n + 1],
      () => [I32, '-2', `${n} >= ${i}`, `${i} += ${random.between(2, 3)}`],
      () => [I32, '0', `${i} != ${n + 1}`, `${i}++`, n + 1],
      () => [I32, '0', code`${i} < ${n} && ${this.condition(isUniform)}`, `${i}++`, n],
      () => [U32, `${n}u`, `${i} <= ${n}u`, `${i}--`, n + 1],
      () => [I32, '2147483645', `${i} > 0`, `${i}++`],
      () => [U32, '4294967294u', `${i} != 1u`, `${i}++`],
      () => [U32, '1u', `${i} < 20u`, random.pick([`${i} <<= 1u`, `${i} *= 3u`])],
      () => [U32, '12u', `${i} > 0u`, random.pick([`${i} >>= 1u`, `${i} /= 2u`])],
      () => [F32, '0f', `${i} < ${n}f`, `${i} += 1f`],
    ])();
    return { variable: { text: i, type, isUniform }, start: code`var ${i} = ${first};`, test, step, below };
  }

  loopFlow(isUniform) {
    return { isUniform, break: { isUniform }, continue: { isUniform } };
  }

  for() {
    const isUniform = this.staysUniform();
    const { variable, start, test, step, below } = this.counter(isUniform);
    return this.within({}, () => {
      this.scope.declare({ ...variable, below });
      return code`for (${start} ${test}; ${step}) ${this.block(this.loopFlow(isUniform), 0.1)}`;
    });
  }

  /** The counter outlives the loop, here and in `loop`. */
  while() {
    const isUniform = this.staysUniform();
    const { variable, start, test, step } = this.counter(isUniform);
    this.scope.declare(variable);
    return code`${start}\nwhile ${test} {\n${step};\n${this.block(this.loopFlow(isUniform), 0.1)}\n}`;
  }

  loop() {
    const { random } = this;
    const isUniform = this.staysUniform();
    if (random.chance(0.12)) {
      const once = { ...this.loopFlow(isUniform), continue: undefined };
      return code`loop {\n${this.block(once)}\nbreak;\n}`;
    }
    const isTestedLast = random.chance(0.6);
    const { variable, start, test, step } = this.counter(isUniform);
    this.scope.declare(variable);
    return this.within(this.loopFlow(isUniform), () => {
      const shared = random.chance(0.6) ? removable(this.declaration(undefined, false)) : '';
      const exit = random.pick([code`if !(${test}) {\nbreak;\n}\n`, code`if ${test} {\n} else {\nbreak;\n}\n`]);
      const block = this.block({}, 0.1);
      const sealed = { break: undefined, continue: undefined, return: undefined };
      const tail = random.chance(0.6) ? removable(this.block(sealed)) : '';
      const [top, bottom] = isTestedLast ? ['', code`break if !(${test});\n`] : [exit, ''];
      return code`${start}\nloop {\n${top}${shared}${block}\ncontinuing {\n${tail}${step};\n${bottom}}\n}`;
    });
  }
}
