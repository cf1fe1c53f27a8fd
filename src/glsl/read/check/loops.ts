// Loops, and the few forms of them that WebGL 1 allows.
import { has, Op, Trait } from '../../../../assembly/shared/ops';
import { Type } from '../../../../assembly/shared/types';
import { Form, type Loop, type Node, Phase, type Statement, type Variable } from '../program';
import { Token } from '../tokens';
import type { Checker } from './checker';
import { parseExpression } from './expressions';
import { ignore } from './places';
import { parseBody, parseCondition, parseParenthesized, parseSimpleStatement, runSince } from './statements';
import { range } from './values';

export function parseLoop(c: Checker, list: Statement[]): void {
  const { kind, surroundings } = c;
  const loop: Loop = {
    form: Form.Loop,
    condition: undefined,
    body: [],
    step: undefined,
    testsLast: kind === Token.Do,
    hasContinue: false,
  };
  const start = c.advance();
  if (kind !== Token.For && c.version === 100)
    c.only(start).error('invalid-loop', "GLSL ES 1.00 in WebGL has only 'for' loops");
  c.scopes.push();
  if (kind === Token.For) parseHeader(c, list, loop);
  if (kind === Token.While) loop.condition = parseParenthesized(c, true);
  c.surroundings = { loop, mayBreak: true, isUncounted: surroundings.isUncounted || !loop.condition || !loop.step };
  parseBody(c, loop.body);
  c.surroundings = surroundings;
  c.scopes.pop();
  if (kind === Token.Do) {
    c.expect(Token.While);
    loop.condition = parseParenthesized(c);
    c.expect(Token.Semicolon);
  }
  list.push(loop);
}

function parseHeader(c: Checker, list: Statement[], loop: Loop): void {
  const start = c.expect(Token.LeftParen);
  const firstVariable = c.variables.length;
  parseSimpleStatement(c, list);
  const declared = c.variables.slice(firstVariable);
  if (!c.is(Token.Semicolon)) loop.condition = parseCondition(c, Token.Semicolon, true);
  const stepStart = c.expect(Token.Semicolon) + 1;
  if (!c.is(Token.RightParen)) {
    const from = c.tape.count;
    const value = parseExpression(c);
    ignore(c, value);
    loop.step = runSince(c, from, value);
  }
  c.expect(Token.RightParen);
  if (c.version > 100) return;
  const [index] = declared;
  if (declared.length === 1 && isCounted(c, loop, index) && c.kindAt(stepStart + 1) !== Token.Equal) {
    c.tape.setPhase(index.node, Phase.LoopIndex);
    index.readOnlyAs = "a loop's index";
  } else {
    const help = "write 'for (int i = A; i < B; i += C)', with constants for A, B and C";
    c.since(start).error('invalid-loop', 'in GLSL ES 1.00, WebGL must be able to count the trips of a loop', { help });
  }
}

function isCounted({ tape }: Checker, { condition, step }: Loop, { node: index, type }: Variable): boolean {
  const isConstant = (node: Node) => tape.phase(node) === Phase.Const;
  const takesIndexAndConstant = (node: Node) =>
    tape.op(tape.operand(node)) === Op.Load &&
    tape.operand(tape.operand(node)) === index &&
    isConstant(tape.operand(node, 1));
  if (!condition || !step || (type !== Type.I32 && type !== Type.F32)) return false;
  if (tape.operandCount(index) === 0 || !isConstant(tape.operand(index))) return false;
  if (!has(tape.op(condition.value), Trait.Comparison) || !takesIndexAndConstant(condition.value)) return false;
  const stores = range(step.to - step.from, step.from).filter((node) => has(tape.op(node), Trait.Effect));
  if (stores.length !== 1 || tape.op(stores[0]) !== Op.Store || tape.operand(stores[0]) !== index) return false;
  const next = tape.operand(stores[0], 1);
  return (tape.op(next) === Op.Add || tape.op(next) === Op.Sub) && takesIndexAndConstant(next);
}
