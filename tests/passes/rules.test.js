// Evaluates both sides of each algebraic rule on edge and seeded random values, and what the matcher makes of the
// left side too.
import { describe, expect, test } from 'vitest';
import { has, Op, Trait } from '../../assembly/shared/ops';
import { Flag } from '../../assembly/shared/stream';
import { isFloat, isVector, lanesOf, scalarOf, Type, vectorOf, withScalar } from '../../assembly/shared/types';
import { DRIVER_RULES, readRules, subjectOf, termsOf } from '../../scripts/generate/rules.js';
import { OP_NAMES } from '../../src/ir/enum-names';
import { printIr } from '../../src/ir-text/print';
import { runAmdPasses } from '../support/amd.js';
import { interpret } from '../support/interpret.js';
import { CodeBuilder } from '../support/ir/code-builder';
import { runPasses } from '../support/passes.js';
import { Random } from '../support/random.js';
import { constantOf, fitTo, randomValue } from '../support/values.js';

const SCALARS = { bool: Type.Bool, i32: Type.I32, u32: Type.U32, f32: Type.F32, f16: Type.F16 };
const REDUCTIONS = ['dot', 'length', 'distance', 'all', 'any'];

/** Makes a constant meet a rule's condition. */
const MEETING = {
  isNonZero: (value) => value || 3,
  isBelow16: (value) => value % 16,
  isMultipleOf4: (value) => value - (value % 4),
  isZeroConstant: () => 0,
  isFraction: (_, random) => random.between(1, 7) / 8,
  isNegative: (_, random, scalar) => fitTo(scalar, -random.between(1, 1000)),
  isPowerOfTwo: (_, random, scalar) => 2 ** (scalar === Type.U32 ? random.between(0, 31) : random.between(-14, 14)),
};

const mapLanes = (value, map) => (Array.isArray(value) ? value.map(map) : map(value));

/** The type that an operation wants of an operand, given the rule's type. */
function operandType(op, index, own, type) {
  if (op === 'select' && index === 2) return withScalar(type, Type.Bool);
  if (op.startsWith('shift') && index === 1) return withScalar(type, Type.U32);
  if (op === 'ldexp' && index === 1) return withScalar(type, Type.I32);
  return has(OP_NAMES.indexOf(op), Trait.Comparison) || REDUCTIONS.includes(op) ? type : own;
}

class Instance {
  constructor(rule, type, random) {
    Object.assign(this, { rule, type, random });
    this.isInexact = rule.conditions.some((condition) => ['inexact', 'loose', 'forced'].includes(condition));
    const variables = termsOf(rule.pattern).filter(({ variable }) => variable);
    this.params = [...new Set(variables.filter((term) => !term.isConstant).map((term) => term.variable))];
    this.constants = new Map(
      variables.filter((term) => term.isConstant).map(({ variable }) => [variable, this.constant(variable)]),
    );
  }

  typeOf(variable) {
    return variable === 'c' || variable === 'd'
      ? withScalar(this.type, Type.Bool)
      : variable === 's'
        ? withScalar(this.type, Type.U32)
        : this.type;
  }

  /** Inexact rules hold for moderate positive numbers. */
  value(variable, range) {
    const type = this.typeOf(variable);
    const value = randomValue(this.random, type, this.isInexact ? 'tame' : range);
    return this.isInexact && isFloat(type) ? mapLanes(value, (x) => Math.abs(x) + 0.25) : value;
  }

  constant(variable) {
    const condition = this.rule.conditions.find((text) => text.endsWith(`(${variable})`))?.split('(')[0];
    return mapLanes(this.value(variable, 'finite'), (x) =>
      condition ? MEETING[condition](x, this.random, scalarOf(this.typeOf(variable))) : x,
    );
  }

  resultType(term, wanted) {
    if (term.variable) return this.typeOf(term.variable);
    if (!term.op) return wanted;
    if (has(OP_NAMES.indexOf(term.op), Trait.Comparison)) return withScalar(this.type, Type.Bool);
    if (REDUCTIONS.includes(term.op)) return scalarOf(this.type);
    return term.op === 'convert' ? wanted : this.resultType(term.operands[0], wanted);
  }

  /** A function of the rule's variables that returns the term. */
  moduleOf(term, flags = 0) {
    // Where a rule converts a condition to compare it, any number will do.
    const type = subjectOf(this.rule) || this.rule.scalars.length > 1 ? this.type : withScalar(this.type, Type.F32);
    const result = this.resultType(this.rule.pattern, type);
    const builder = new CodeBuilder();
    builder.beginFunction('f', result);
    const nodes = new Map(this.params.map((name) => [name, builder.declare(Op.Param, this.typeOf(name), name)]));
    for (const [name, value] of this.constants) nodes.set(name, constantOf(builder, this.typeOf(name), value));
    builder.flags = flags;
    for (const [name, node] of nodes)
      if (this.rule.conditions.includes(`isNotNegative(${name})`))
        nodes.set(name, builder.emit(Op.Mul, this.typeOf(name), [node, node]));
    const emit = (part, wanted) => {
      if (part.variable) return nodes.get(part.variable);
      const own = this.resultType(part, wanted);
      if (!part.op) {
        const value = fitTo(scalarOf(own), part.number);
        return constantOf(builder, own, isVector(own) ? new Array(lanesOf(own)).fill(value) : value);
      }
      const operands = part.operands.map((operand, i) => emit(operand, operandType(part.op, i, own, type)));
      return builder.emit(OP_NAMES.indexOf(part.op), own, operands);
    };
    builder.jump(Op.Return, [emit(term, result)]);
    builder.end();
    return builder.finish();
  }

  expectEqual(left, right) {
    for (let trial = 0; trial < 40; trial++) {
      const args = this.params.map((name) => this.value(name, 'any'));
      if (args.length > 1 && trial % 8 === 0 && this.typeOf(this.params[0]) === this.typeOf(this.params[1]))
        args[1] = args[0];
      const [expected, actual] = [left, right].map((module) => [interpret(module, args)].flat());
      const tolerance = this.isInexact ? 0.02 : 0;
      const agrees = (x, i) =>
        Object.is(x, actual[i]) ||
        Math.abs(x - actual[i]) <= tolerance * (Number.isFinite(x) ? Math.max(1, Math.abs(x)) : 0);
      if (!expected.every(agrees))
        expect.fail(`${printIr(right)}gives ${actual}, not ${expected}, for ${args.join(' | ')}`);
    }
  }
}

function typesOf({ scalars, conditions, pattern }) {
  const needsVector = conditions.some((text) => text.startsWith('isVector')) || pattern.op === 'normalize';
  const lanes = conditions.includes('isScalar(x)') ? [1] : needsVector ? [3] : [1, 3];
  return scalars.flatMap((scalar) => lanes.map((count) => vectorOf(SCALARS[scalar], count)));
}

describe.each(readRules())('$text', (rule) => {
  const pass = rule.conditions.includes('late') ? 'late-algebraic' : 'algebraic';

  test('holds, and is applied', () => {
    const random = new Random(rule.text.length);
    for (const type of typesOf(rule)) {
      for (let round = 0; round < 6; round++) {
        const instance = new Instance(rule, type, random);
        const left = instance.moduleOf(rule.pattern);
        instance.expectEqual(left, instance.moduleOf(rule.result));
        const { module, changed } = runPasses(left, [pass, 'dead-code'], { fastMath: instance.isInexact });
        expect(changed, printIr(left)).toBe(true);
        instance.expectEqual(left, module);
      }
    }
  });

  if (rule.conditions.includes('inexact')) {
    test('waits for fastMath, and spares exact instructions', () => {
      const instance = new Instance(rule, typesOf(rule)[0], new Random(1));
      for (const name of instance.constants.keys()) instance.constants.set(name, 3);
      expect(runPasses(instance.moduleOf(rule.pattern), [pass]).changed).toBe(false);
      expect(runPasses(instance.moduleOf(rule.pattern, Flag.Exact), [pass], { fastMath: true }).changed).toBe(false);
    });
  }
});

describe.each(readRules(DRIVER_RULES))('the driver’s $text', (rule) => {
  const pass = rule.conditions.includes('late') ? 'late-driver-rules' : 'driver-rules';
  const isForUndefined = rule.conditions.includes('unguarded');

  test('holds, and is applied', () => {
    const random = new Random(rule.text.length);
    for (const scalar of rule.scalars) {
      const instance = new Instance(rule, SCALARS[scalar], random);
      const left = instance.moduleOf(rule.pattern, isForUndefined ? Flag.Unguarded : 0);
      const right = instance.moduleOf(rule.result);
      if (!isForUndefined) instance.expectEqual(left, right);
      const { module, changed } = runAmdPasses(left, [pass, 'dead-code']);
      expect(changed && printIr(module) !== printIr(left), printIr(left)).toBe(true);
      instance.expectEqual(isForUndefined ? right : left, module);
    }
  });
});
