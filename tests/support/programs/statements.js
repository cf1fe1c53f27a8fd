import { ExpressionGenerator } from './expressions.js';
import { Scope } from './scope.js';
import { cloned, code, joined, removable } from './tree.js';
import { array, BOOL, F32, I32, isInteger, U32, vector } from './types.js';

export const OUTPUT_WORDS = 8;

/** An index that is a constant, where a reference is written twice. */
export const STATIC = { size: -1 };

/** Makes the statements that hold no others. Each method gives undefined where its statement cannot stand. */
export class StatementGenerator extends ExpressionGenerator {
  nameCount = 0;

  want(uniform = false) {
    return { size: this.random.pick([0, 1, 1, 2, 2, 3]), uniform };
  }

  freshName(prefix) {
    return `${prefix}${this.nameCount++}`;
  }

  within(flow, generate) {
    this.scope = new Scope(this.scope, flow);
    const result = generate();
    this.scope = this.scope.parent;
    return result;
  }

  declaration(keyword = this.random.pick(['var', 'var', 'let']), mayShadow = true) {
    const { random, scope } = this;
    const isUniform = scope.flow.isUniform && random.chance(0.3);
    const shadowable = scope.visible().filter(({ name, depth }) => name && depth < scope.depth);
    const outer = mayShadow && random.chance(0.15) && random.pick(shadowable);
    const type = outer ? outer.type : random.weighted(this.palette);
    const text = outer ? outer.name : this.freshName(keyword[0]);
    const isFixed = keyword === 'let' && random.chance(0.1);
    const value = isFixed || random.chance(0.15) ? this.literal(type) : this.expression(type, this.want(isUniform));
    if (outer) for (const enclosing of scope.chain) enclosing.expressions = [];
    const space = keyword === 'var' ? 'function' : undefined;
    scope.declare({ text, name: text, type, space, isUniform, isFixed });
    if (space && random.chance(0.2)) return code`var ${text}: ${type.name};`;
    return code`${isFixed ? 'const' : keyword} ${text} = ${value};`;
  }

  /** A variable that may be assigned to here. */
  writable(filter = () => true) {
    const { flow } = this.scope;
    const candidates = this.scope.visible().filter((v) => v.space && (flow.isUniform || !v.isUniform) && filter(v));
    return candidates.length > 0 ? this.favour(candidates) : undefined;
  }

  /** The type itself, or that of something in it. */
  somePartOf(type, stop = 0.4) {
    const isWhole = type.elements.length === 0 || (!type.isNeverWhole && this.random.chance(stop));
    return isWhole ? type : this.somePartOf(this.random.pick(type.elements), stop);
  }

  /** The parts alone, so that the reducer never puts a value in a target's place. */
  target(variable, type, want, path) {
    return { parts: this.reference(variable, type, want, path).parts };
  }

  assignment() {
    const { random } = this;
    const variable = this.writable();
    const type = this.somePartOf(variable.type);
    const want = this.want(variable.isUniform);
    const value = (of = type) => this.expression(of, want);
    if (type.scalar === 'f32' && random.chance(0.4)) {
      const target = this.target(variable, type, STATIC);
      return code`${target} ${random.pick('+-*')}= ${value()};\n${target} = ${this.clamped(type, target)};`;
    }
    const target = this.target(variable, type, want);
    if (type.lanes > 2 && random.chance(0.15)) {
      const letters = random.shuffled([...'xyzw'.slice(0, type.lanes)]).slice(0, 2);
      return code`${target}.${letters.join('')} = ${value(vector(type.scalar, 2))};`;
    }
    if (type.scalar === 'bool' && random.chance(0.4)) return code`${target} ${random.pick('&|')}= ${value()};`;
    if (!isInteger(type) || random.chance(0.4)) return code`${target} = ${value()};`;
    if (type.lanes === 1 && random.chance(0.2)) return code`${target}${random.pick(['++', '--'])};`;
    const operator = random.pick(['+', '+', '+', '-', '*', '^', '^', '|', '&', '/', '%', '<<', '>>']);
    const operand = value(operator.length === 2 ? vector('u32', type.lanes) : type);
    return code`${target} ${operator}= ${'/%<<>>'.includes(operator) ? this.atRunTime(operand) : operand};`;
  }

  /** Some places of one type, which may be the same place. */
  placesOf(type, count) {
    const variables = Array.from({ length: count }, () =>
      this.random.pick(this.scope.holding(type, isDivergentMemory)),
    );
    return variables.map((variable) => this.target(variable, type, STATIC));
  }

  /** In a loop, these become phis that read one another. */
  rotation() {
    const type = this.somePartOf(this.writable(isDivergentMemory).type, 0.7);
    const places = this.placesOf(type, this.random.between(2, 3));
    const text = this.freshName('t');
    const moves = places.map((place, i) => code`\n${place} = ${places[i + 1] ?? text};`);
    this.scope.declare({ text, type });
    return code`let ${text} = ${places[0]};${moves}`;
  }

  /** An array or vector is copied by element: all of it or nearly, in order or nearly. */
  copy() {
    const { random } = this;
    const type = this.writable((v) => isDivergentMemory(v) && v.type.elements.length > 0 && !v.type.fields)?.type;
    if (!type) return undefined;
    const [to] = this.placesOf(type, 1);
    return this.elementMoves(type, to, this.target(random.pick(this.scope.holding(type)), type, STATIC));
  }

  elementMoves(type, to, from) {
    const { random } = this;
    const { length } = type.elements;
    const shift = random.pick([0, 0, 0, 1]);
    if (random.chance(0.4)) {
      return code`for (var e = 0; e < ${length}; e++) {\n${to}[e] = ${from}[(e + ${shift}) % ${length}];\n}`;
    }
    const moves = type.elements.map((_, i) => removable(code`${to}[${i}] = ${from}[${(i + shift) % length}];`));
    if (random.chance(0.3))
      moves.splice(random.between(1, length - 1), random.between(0, 1), removable(this.assignment()));
    return code`${moves}`;
  }

  /** An array that is indexed at run time, and so stays in memory: it is filled, perhaps copied, and read in part. */
  table() {
    const { random } = this;
    const element = vector(random.pick(['i32', 'u32', 'f32']), random.between(1, 4));
    const type = array(element, random.between(2, 3));
    const somewhereIn = (name) =>
      code`${name}[(${this.expression(U32, { size: 1 })} + input.u.y) % ${type.elements.length}u]`;
    const letters = (count) =>
      Array.from({ length: count }, () => 'xyzw'[random.between(0, element.lanes - 1)]).join('');
    const write = (name) => {
      const isPartial = element.lanes > 1 && random.chance(0.4);
      const value = this.expression(isPartial ? element.elements[0] : element, this.want());
      return removable(code`${somewhereIn(name)}${isPartial ? `.${letters(1)}` : ''} = ${value};`);
    };
    const [from, to, text] = ['s', 's', 'l'].map((prefix) => this.freshName(prefix));
    const filled = (name) => code`var ${name}: ${type.name};\n${write(name)}${write(name)}`;
    const isCopied = random.chance(0.5);
    const steps = isCopied
      ? [filled(from), filled(to), this.elementMoves(type, to, from), '\n', write(from)]
      : filled(to);
    const lanes = random.between(1, Math.min(2, element.lanes));
    const value = code`${somewhereIn(to)}${element.lanes > 1 ? `.${letters(lanes)}` : ''}`;
    this.scope.declare({ text, type: vector(element.scalar, lanes) });
    return code`${steps}let ${text} = ${value};`;
  }

  pointerLet() {
    const variable = this.writable(isDivergentMemory);
    const type = this.somePartOf(variable.type);
    const path = {};
    const target = this.target(variable, type, this.want(), path);
    if (path.isComponent) return undefined;
    const name = this.freshName('p');
    this.scope.declare({ text: `(*${name})`, type, space: variable.space, root: variable.root });
    return code`let ${name} = &${target};`;
  }

  /** Mixes a few of a variable's scalars into the output. */
  observation(variable = this.favour(this.scope.visible()), count = 1) {
    const { random } = this;
    const terms = Array.from({ length: variable.type.elements.length > 0 ? count : 1 }, (_, i) => {
      const type = this.somePartOf(variable.type, 0);
      const value = this.atRunTime(this.reference(variable, type, STATIC));
      return code`${type === F32 ? code`u32(i32(${value}))` : code`u32(${value})`}${i > 0 ? ` * ${2 * i + 5}u` : ''}`;
    });
    if (random.chance(0.7)) return code`hash = hash * 31u + ${joined(terms, ' + ')};`;
    this.touched.add(this.out);
    return code`out.words[${random.between(0, OUTPUT_WORDS - 1)}] += ${joined(terms, ' + ')};`;
  }

  callStatement() {
    const callee = this.random.pick(this.functions.filter(({ isUniform }) => !isUniform || this.scope.flow.isUniform));
    const call = callee && this.call(callee, this.want());
    if (!call) return undefined;
    if (!callee.result || this.random.chance(0.15)) return code`${call};`;
    const text = this.freshName('r');
    this.scope.declare({ text, type: callee.result });
    return code`let ${text} = ${call};`;
  }

  effect() {
    const { random } = this;
    const type = random.pick([I32, U32]);
    if (random.chance(0.3)) return code`_ = ${this.expression(BOOL, { size: 3 })};`;
    if (random.chance(0.6)) return code`_ = ${this.atomic(type, this.want())};`;
    return code`atomicStore(${this.atomicPointer(type)}, ${this.expression(type, this.want())});`;
  }

  barrier() {
    const { random, scope } = this;
    if (!scope.flow.isUniform) return undefined;
    if (random.chance(0.7)) return code`${random.pick(['workgroup', 'storage'])}Barrier();`;
    const text = this.freshName('w');
    this.touched.add(this.shared);
    scope.declare({ text, type: this.shared.type, isUniform: true });
    return code`let ${text} = workgroupUniformLoad(&${this.shared.text});`;
  }

  jump() {
    const { random, scope } = this;
    const keywords = ['break', 'break', 'continue', 'continue', 'return'].filter((k) => scope.mayLeave(scope.flow[k]));
    const keyword = random.pick(keywords);
    return keyword === 'return' ? this.return() : keyword && code`${keyword};`;
  }

  return() {
    const { result, epilogue } = this.scope.flow.return;
    return result ? code`return ${this.expression(result, this.want())};` : code`${cloned(epilogue ?? '')}return;`;
  }
}

export const isDivergentMemory = ({ space, isUniform }) => space && !isUniform;
