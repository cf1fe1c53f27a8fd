// Compiles the algebraic rules to AssemblyScript switches.
import { readOperations } from './operations.js';
import { DRIVER_RULES, IDENTITIES, readRules, subjectOf, termsOf } from './rules.js';

const SCALAR_BITS = { bool: 1 << 1, i32: 1 << 2, u32: 1 << 3, f32: 1 << 4, f16: 1 << 5 };
const COMMUTATIVE = new Set(
  readOperations().flatMap(({ name, traits }) => (traits.includes('commutative') ? name : [])),
);

const opcode = (name) => `Op.${name[0].toUpperCase()}${name.slice(1)}`;
const isLiteral = (term) => term.number !== undefined || term.isConstant;

/** Each way of ordering a pattern's commutative operands. A constant is always on the right already. */
function orderings(term) {
  if (!term.op) return [term];
  const lists = term.operands.reduce(
    (heads, operand) => heads.flatMap((head) => orderings(operand).map((next) => [...head, next])),
    [[]],
  );
  const swaps = COMMUTATIVE.has(term.op) && !isLiteral(term.operands[1]);
  return (
    swaps
      ? lists.flatMap(([a, b]) => [
          [a, b],
          [b, a],
        ])
      : lists
  ).map((operands) => ({ op: term.op, operands }));
}

/** The tests that make `path` match `term`. Records where each variable and each inner instruction is. */
function testsFor(term, path, places, inner) {
  if (term.number !== undefined) return [`terms.isNumber(${path}, ${term.number})`];
  if (term.variable) {
    if (places.has(term.variable)) return [`${path} === ${places.get(term.variable)}`];
    places.set(term.variable, path);
    return term.isConstant ? [`isConstant(${path})`] : [];
  }
  const operandPath = (i) => (path === 'root' ? 'abc'[i] : `operand(${path}, ${i})`);
  const operandTests = () => term.operands.flatMap((operand, i) => testsFor(operand, operandPath(i), places, inner));
  if (path === 'root') return operandTests();
  inner.set(JSON.stringify(term), [...(inner.get(JSON.stringify(term)) ?? []), path]);
  return [`terms.isInner(${path}, ${opcode(term.op)}, root)`, ...operandTests()];
}

function resultCode(term, places, inner, type) {
  if (term.number !== undefined) return `terms.number(${type}, ${term.number})`;
  if (term.variable) return places.get(term.variable);
  const matched = inner.get(JSON.stringify(term));
  if (matched) return matched[0];
  // A number takes the type of a variable beside it.
  const sibling = term.operands.find((operand) => operand.variable);
  const numberType = sibling ? `typeOf(${places.get(sibling.variable)})` : type;
  return `terms.build(root, ${opcode(term.op)}, ${term.operands.map((operand) => resultCode(operand, places, inner, numberType)).join(', ')})`;
}

function conditionTests(condition, places, instructions) {
  if (['late', 'shared', 'forced'].includes(condition)) return [];
  if (condition === 'once') return ['hasOneUse(root)'];
  if (condition === 'forSpeed') return ['terms.isForSpeed()'];
  const ofEachInstruction = {
    guarded: 'isGuarded',
    unguarded: 'isUnguarded',
    inexact: 'mayBeInexact',
    loose: 'isLoose',
  }[condition];
  if (ofEachInstruction) return ['root', ...instructions].map((path) => `terms.${ofEachInstruction}(${path})`);
  return [`terms.${condition.replace(/\((\w)\)/, (_, name) => `(${places.get(name)})`)}`];
}

function ruleCode(rule, pattern) {
  const places = new Map();
  const inner = new Map();
  const tests = testsFor(pattern, 'root', places, inner);
  const subject = places.get(subjectOf(rule)) ?? (rule.scalars.join() === 'bool' ? places.get('c') : 'root');
  tests.push(`terms.hasScalar(${subject}, ${rule.scalars.reduce((bits, scalar) => bits | SCALAR_BITS[scalar], 0)})`);
  tests.push(...rule.conditions.flatMap((condition) => conditionTests(condition, places, [...inner.values()].flat())));
  const result = resultCode(rule.result, places, inner, 'typeOf(root)');
  // A new instruction pays only if those that it sees through go.
  if (result.startsWith('terms.build') && !rule.conditions.includes('shared'))
    for (const paths of inner.values()) if (paths.length === 1) tests.push(`hasOneUse(${paths[0]})`);
  return `  if (${tests.join(' && ')}) return ${result};`;
}

/** Renames variables in order of appearance, so that orderings which match the same code compare equal. */
function shapeOf(pattern) {
  const names = [...new Set(termsOf(pattern).map(({ variable }) => variable))];
  return JSON.stringify(pattern, (key, value) => (key === 'variable' ? names.indexOf(value) : value));
}

function matcherCode(name, rules) {
  const cases = new Map();
  for (const rule of rules) {
    const patterns = new Map(
      orderings(rule.pattern)
        .reverse()
        .map((pattern) => [shapeOf(pattern), pattern]),
    );
    const lines = [`  // ${rule.text}`, ...[...patterns.values()].map((pattern) => ruleCode(rule, pattern))];
    cases.set(rule.pattern.op, [...(cases.get(rule.pattern.op) ?? []), ...lines]);
  }
  // A function for each opcode: an engine compiles each when it is first called, and a large one at great cost.
  const matchers = [...cases].map(
    ([op, lines]) => `function ${name}_${op}(root: Node, a: Node, b: Node, c: Node): Node {
${lines.join('\n')}
  return NONE;
}
`,
  );
  return `${matchers.join('\n')}
export function ${name}(root: Node): Node {
  const a = operand(root, 0);
  const b = operandCount(root) > 1 ? operand(root, 1) : NONE;
  const c = operandCount(root) > 2 ? operand(root, 2) : NONE;
  switch (opOf(root)) {
${[...cases.keys()].map((op) => `    case ${opcode(op)}:\n      return ${name}_${op}(root, a, b, c);`).join('\n')}
  }
  return NONE;
}
`;
}

const isLate = (rule) => rule.conditions.includes('late');

/** `name` is that of one rule, from which the two matchers get theirs. */
function matchers(source, name) {
  const rules = readRules(source);
  const early = rules.filter((rule) => !isLate(rule));
  return `import { isConstant } from '../../assembly/ir/constants';
import { hasOneUse, NONE, Node, operand, operandCount, opOf, typeOf } from '../../assembly/ir/nodes';
import * as terms from '../../assembly/passes/algebra/terms';
import { Op } from './ops';

${matcherCode(`match${name}`, early)}
${matcherCode(`matchLate${name}`, rules.filter(isLate))}`;
}

export const matcherFiles = () => ({
  'matcher.ts': matchers(IDENTITIES, 'Identity'),
  'driver-matcher.ts': matchers(DRIVER_RULES, 'DriverRule'),
});
