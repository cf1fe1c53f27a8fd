import { FLOAT_BOUND, templatesFor } from './templates.js';
import { childrenOf, cloned, code, joined } from './tree.js';
import { F32, holds, I32, isInteger, matrix, U32, vector } from './types.js';

export const EDGES = [-1, -2, -7, -8, 16, 31, 32, 33, 255, 256, 0xffff, 1 << 30, 0x7fffffff, 0x80000000, 0x80000001];
const SCALARS = { i: 'i32', u: 'u32', f: 'f32', b: 'bool', w: 'f32' };
const PLACEHOLDER = /(\{\w[!#+<]?\d?\}|\$[A-Z])/;

/** Gives a node a type, and gathers the facts of its operands. */
export function typed(type, node, facts) {
  const operands = [];
  const gather = (parent) => {
    for (const child of childrenOf(parent)) child.type ? operands.push(child) : gather(child);
  };
  gather(node);
  return {
    ...node,
    type,
    isFixed: operands.every(({ isFixed }) => isFixed),
    isUniform: operands.every(({ isUniform }) => isUniform),
    hasCall: operands.some(({ hasCall }) => hasCall),
    depth: Math.max(0, ...operands.map(({ depth }) => depth)),
    ...facts,
  };
}

/** Makes expressions and references. A `want` has the `size` of the tree, and may ask that it be `uniform`. */
export class ExpressionGenerator {
  /** The types that need a function to hide a constant behind. */
  hidden = new Map();
  functions = [];
  integers = ['i32', 'u32'];

  constructor(random) {
    this.random = random;
  }

  nameOf(type) {
    return type.name;
  }

  templatesFor(type, isWide) {
    return templatesFor(type, isWide);
  }

  expression(type, want) {
    const { random, scope } = this;
    if (want.size <= 0) return this.leaf(type, want);
    const earlier = scope.remembered().filter((known) => known.type === type && (known.isUniform || !want.uniform));
    if (earlier.length > 0 && random.chance(0.15)) return cloned(random.pick(earlier));
    const inner = { ...want, size: want.size - random.between(1, 2) };
    const isImpure = !want.uniform && random.chance(0.15);
    const made = (isImpure && this.impure(type, inner)) || this.operation(type, inner);
    if (!made.hasCall) scope.remember(made);
    return made;
  }

  leaf(type, want) {
    const candidates = this.scope.holding(type, ({ isUniform }) => isUniform || !want.uniform);
    if (candidates.length > 0 && this.random.chance(0.85)) return this.reference(this.favour(candidates), type, want);
    return this.random.chance(0.6) ? this.literal(type) : this.construct(type, want);
  }

  /** Recent variables are picked most, so that values flow in long chains. */
  favour(variables) {
    return variables[Math.max(...[0, 1].map(() => this.random.between(0, variables.length - 1)))];
  }

  /** A part of a variable. `path` tells whether it ends in a vector's component, which has no address. */
  reference(variable, type, want, path = {}) {
    const { random } = this;
    this.touched.add(variable.root);
    let node = code`${variable.text}`;
    for (let outer = variable.type; outer !== type; ) {
      const index = random.pick([...outer.elements.keys()].filter((i) => holds(outer.elements[i], type)));
      if (outer.fields) node = code`${node}.${outer.fields[index]}`;
      else if (want.size >= 0 && random.chance(0.2)) node = code`${node}[${this.index(outer.elements.length, want)}]`;
      else node = outer.lanes && random.chance(0.8) ? code`${node}.${'xyzw'[index]}` : code`${node}[${index}]`;
      path.isComponent = outer.lanes > 1;
      outer = outer.elements[index];
    }
    const { isFixed, isUniform, depth, ...rest } = typed(type, node);
    return {
      ...rest,
      isFixed: isFixed && variable.isFixed,
      isUniform: isUniform && variable.isUniform,
      depth: Math.max(depth, variable.depth),
    };
  }

  /** Always in range, since WGSL leaves the result open otherwise. */
  index(length, want) {
    const { random } = this;
    const counters = this.scope
      .visible()
      .filter(({ below, isUniform }) => below <= length && (isUniform || !want.uniform));
    if (counters.length > 0 && random.chance(0.7)) {
      const { text, isUniform, depth } = random.pick(counters);
      return { ...code`${text}`, type: U32, isUniform, depth, isIrreducible: true };
    }
    const inner = { ...want, size: want.size - 2 };
    if (random.chance(0.3)) return code`clamp(${this.expression(I32, inner)}, 0, ${length - 1})`;
    return code`${this.expression(U32, inner)} % ${length}u`;
  }

  literal(type, rule) {
    const { random } = this;
    if (type.elements.length > 0) {
      if (!rule && random.chance(0.15)) return typed(type, code`${type.name}()`);
      const elements = type.lanes && random.chance(0.5) ? [type.elements[0]] : type.elements;
      return typed(type, code`${type.name}(${joined(elements.map((element) => this.literal(element, rule)))})`);
    }
    let value = random.pick([0, 1, 1, 2, random.between(0, 9), type === F32 ? -1 : random.pick(EDGES)]);
    if (rule === '+') value ||= 4;
    if (rule === '<') value = random.pick([0, 1, 8, 16, 24, 31, random.between(0, 31)]);
    const spellings = {
      bool: `${random.chance(0.5)}`,
      i32: (value | 0) < 0 ? `i32(${value | 0})` : `${value}i`,
      u32: `${value >>> 0}u`,
      f32: value < 0 ? `(${value}f)` : `${value}f`,
    };
    return typed(type, code`${spellings[type.scalar]}`);
  }

  construct(type, want) {
    const { random } = this;
    if (type.elements.length === 0) return this.literal(type);
    let { elements } = type;
    if (type.lanes && random.chance(0.25)) elements = [elements[0]];
    else if (type.lanes > 2 && random.chance(0.5)) {
      const split = random.between(1, type.lanes - 1);
      elements = [vector(type.scalar, split), vector(type.scalar, type.lanes - split)];
    }
    const inner = { ...want, size: want.size - 1 };
    return typed(
      type,
      code`${this.nameOf(type)}(${joined(elements.map((element) => this.expression(element, inner)))})`,
    );
  }

  operation(type, want) {
    const { random } = this;
    if (type.isMatrix && random.chance(0.4)) {
      const transposed = matrix(type.elements[0].lanes, type.elements.length);
      if (random.chance(0.5)) return typed(type, code`transpose(${this.expression(transposed, want)})`);
      return typed(type, code`(${this.expression(type, want)} * sign(${this.expression(F32, want)}))`);
    }
    if (!type.lanes || (type.lanes > 1 && random.chance(0.25))) return this.construct(type, want);
    if (random.chance(type.lanes > 1 ? 0.25 : 0.08)) return this.swizzle(type, want);
    if (random.chance(0.06)) {
      const outer = random.pick(this.palette.filter(([, outer]) => outer !== type && holds(outer, type)))?.[1];
      if (outer) return this.part(this.expression(outer, want), type, want);
    }
    return this.fill(type, want, false);
  }

  /** A part of a value that is in no variable. */
  part(whole, type, want) {
    return this.reference({ ...whole, text: whole }, type, want);
  }

  swizzle(type, want) {
    const lanes = this.random.between(2, 4);
    const letters = Array.from({ length: type.lanes }, () => 'xyzw'[this.random.between(0, lanes - 1)]);
    return typed(type, code`${this.expression(vector(type.scalar, lanes), want)}.${letters.join('')}`);
  }

  wide(type, want) {
    const { random } = this;
    if (type.lanes === 1 || random.chance(0.6)) return { ...this.fill(type, want, true), isWide: true };
    const known = this.palette.find(([, { isMatrix, elements }]) => isMatrix && elements[0] === type);
    const columns = known?.[1].elements.length ?? 2;
    const m = () => this.expression(matrix(columns, type.lanes), want);
    const v = this.expression(vector('f32', columns), want);
    const product = random.pick([
      () => code`(${m()} * ${v})`,
      () => code`(${v} * transpose(${m()}))`,
      () => code`((${m()} - ${m()}) * ${v})`,
      () => code`(${m()} * ${this.expression(matrix(2, columns), want)})[1]`,
    ]);
    return typed(type, product(), { isWide: true });
  }

  /** Fills in a template of templates.js. */
  fill(type, want, isWide) {
    const { random } = this;
    let template = random.pick(random.weighted(this.templatesFor(type, isWide)));
    if (want.uniform && template.includes('out.')) template = '{T}';
    const scalars = { ...SCALARS, t: type.scalar, v: type.scalar, n: random.pick(this.integers) };
    const lanes = random.between(2, 4);
    const typeOf = (letter) => {
      const scalar = scalars[letter.toLowerCase()];
      return vector(scalar, letter === 'V' ? lanes : letter in scalars ? 1 : type.lanes);
    };
    const repeated = new Map();
    const isClamped = template.startsWith('$clamp');
    const parts = template
      .replace(/^\$clamp/, '')
      .split(PLACEHOLDER)
      .map((piece, i) => {
        if (i % 2 === 0) return piece;
        const [, letter, rule] = piece;
        if (piece[0] === '$') return this.nameOf(typeOf(letter));
        if (repeated.has(piece)) return cloned(repeated.get(piece));
        if ('#+<'.includes(rule)) repeated.set(piece, this.literal(typeOf(letter), rule === '#' ? undefined : rule));
        else
          repeated.set(piece, letter === 'W' ? this.wide(typeOf(letter), want) : this.expression(typeOf(letter), want));
        const operand = rule === '!' ? this.atRunTime(repeated.get(piece)) : repeated.get(piece);
        if (/\d/.test(piece)) repeated.set(piece, operand);
        else repeated.delete(piece);
        return operand;
      });
    const made = typed(type, isClamped ? this.clamped(type, { parts }) : { parts });
    return template.includes('out.') ? { ...made, isFixed: false, isUniform: false, hasCall: true } : made;
  }

  clamped(type, wide) {
    return code`clamp(${wide}, ${type.name}(-${FLOAT_BOUND}), ${type.name}(${FLOAT_BOUND}))`;
  }

  /** The same value, in a form that only an optimiser sees through. */
  atRunTime(operand) {
    if (!operand.isFixed) return operand;
    const name = `hide_${operand.type.scalar}_${operand.type.lanes}`;
    this.hidden.set(name, operand.type);
    return typed(operand.type, code`${name}(${operand})`, { isFixed: false, isWide: operand.isWide });
  }

  /** A call or an atomic operation, if there is one of this type. */
  impure(type, want) {
    const { random } = this;
    const facts = { isFixed: false, isUniform: false, hasCall: true };
    const callee = random.pick(
      this.functions.filter(({ result, isUniform }) => result && !isUniform && holds(result, type)),
    );
    const call = callee && this.call(callee, want);
    if (call) return this.part(typed(callee.result, call, facts), type, want);
    if (type.lanes !== 1 || random.chance(0.5)) return undefined;
    if (type.scalar === 'bool') return typed(type, code`mark(${this.marked(type, want)})`, facts);
    return isInteger(type) ? typed(type, this.atomic(type, want), facts) : undefined;
  }

  marked(type, want) {
    return code`${this.random.between(1, 99)}u, ${this.expression(type, want)}`;
  }

  atomic(type, want) {
    const { random } = this;
    const pointer = this.atomicPointer(type);
    const operand = () => this.expression(type, want);
    if (random.chance(0.25)) return code`atomicLoad(${pointer})`;
    if (random.chance(0.15)) {
      const exchange = code`atomicCompareExchangeWeak(${pointer}, ${random.pick(['0', operand()])}, ${operand()})`;
      return random.chance(0.5) ? code`${exchange}.old_value` : code`${type.name}(${exchange}.exchanged)`;
    }
    return code`atomic${random.pick(['Add', 'Sub', 'Max', 'Min', 'And', 'Or', 'Xor', 'Exchange'])}(${pointer}, ${operand()})`;
  }

  atomicPointer(type) {
    this.touched.add(this.out);
    if (type === I32) return '&out.level';
    return this.random.pick(['&out.count', '&tickets']);
  }

  /** Undefined where no arguments can be found that WGSL's rules on aliases allow. */
  call(callee, want) {
    if (this.callsLeft <= 0) return undefined;
    this.callsLeft--;
    const taken = new Set(callee.touched);
    const values = [];
    for (const { type, space, isUniform } of callee.parameters) {
      const value = space
        ? this.pointer(type, want, space, taken)
        : this.expression(type, { ...want, uniform: isUniform });
      if (!value) return undefined;
      values.push(value);
    }
    for (const root of callee.touched) this.touched.add(root);
    return code`${callee.name}(${joined(values)})`;
  }

  pointer(type, want, space, taken) {
    const isFree = (variable) => variable.space === space && !variable.isUniform && !taken.has(variable.root);
    const variable = this.random.pick(this.scope.holding(type, isFree));
    if (!variable) return undefined;
    const path = {};
    const reference = this.reference(variable, type, want, path);
    taken.add(variable.root);
    return path.isComponent ? undefined : code`&${reference.parts}`;
  }
}
