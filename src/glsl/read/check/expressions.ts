// The grammar of expressions. Chains of binary operators and of members are loops; only brackets and prefixes nest.
import { Stage } from '../../../../assembly/shared/attributes';
import { Op } from '../../../../assembly/shared/ops';
import { Kind, scalarOf, Type } from '../../../../assembly/shared/types';
import { FLOAT_MAX } from '../../../constants/value';
import { didYouMean } from '../../../text/suggest';
import { parseLiteral } from '../literals';
import { Meaning, type Node, Phase } from '../program';
import { precedenceOf, SPELLINGS, Token } from '../tokens';
import { call } from './calls';
import type { Checker } from './checker';
import { construct } from './constructors';
import { binary, unary } from './operators';
import { assign, atRuntime, element, ignore, lengthOf, member, memberPointer, placeOf } from './places';
import { predeclared, workgroupSize } from './predeclared';
import { parseType, startsType } from './type-specifiers';
import { Holds } from './types';
import { coerce, convert, isConvertible } from './values';

const INFINITY_BITS = 0x7f800000;

export function parseExpression(c: Checker): Node {
  const start = c.at;
  let value = parseAssignment(c);
  while (c.accept(Token.Comma)) {
    const first = value;
    ignore(c, first);
    value = parseAssignment(c);
    c.since(start);
    if (c.version === 300 && [first, value].some((node) => c.types.holds(c.tape.type(node), Holds.Array | Holds.Void)))
      c.error('type-mismatch', "in WebGL 2, ',' takes neither void nor arrays");
    const staysConstant =
      c.version === 100 && c.tape.phase(first) === Phase.Const && c.tape.phase(value) === Phase.Const;
    if (!staysConstant) value = atRuntime(c, value);
  }
  return value;
}

export function parseAssignment(c: Checker): Node {
  const start = c.at;
  c.enter();
  let value = parseConditional(c);
  const { kind } = c;
  if (kind >= Token.StarEqual && kind <= Token.Equal) {
    const target = value;
    const place = placeOf(c, target, kind !== Token.Equal);
    c.advance();
    value = parseAssignment(c);
    c.since(start);
    if (kind !== Token.Equal) value = binary(c, kind - Token.StarEqual + Token.Star, target, value);
    value = assign(c, target, place, value);
  }
  c.leave();
  return value;
}

export function parseConditional(c: Checker): Node {
  const { tape, types } = c;
  const start = c.at;
  const condition = parseBinary(c, 1);
  if (!c.accept(Token.Question)) return condition;
  const opener = beginChoice(c, condition);
  const then = parseExpression(c);
  const divider = c.add(Op.Else, tape.type(then), [then]);
  c.expect(Token.Colon);
  let otherwise = parseAssignment(c);
  c.since(start);
  if (!isConvertible(c, tape.type(then), tape.type(otherwise)))
    otherwise = coerce(c.since(start), otherwise, tape.type(then));
  const type = tape.type(otherwise);
  if (types.holds(type, c.isWebGl ? Holds.NoValue | Holds.Array | Holds.Struct : Holds.Handle | Holds.Unsized))
    c.fail('type-mismatch', `'?:' cannot choose between values of type ${types.nameOf(type)}`);
  // Only a constant is converted here. Lowering converts any other value, inside its arm.
  return endChoice(
    c,
    opener,
    divider,
    tape.folded(then) === undefined ? then : convert(c, then, scalarOf(type)),
    otherwise,
  );
}

const beginChoice = (c: Checker, condition: Node): Node => c.add(Op.If, Type.Void, [coerce(c, condition, Type.Bool)]);

function endChoice(c: Checker, opener: Node, divider: Node, then: Node, otherwise: Node): Node {
  const { tape } = c;
  const type = tape.type(otherwise);
  const result = c.add(Op.Phi, type, [otherwise, then, tape.operand(opener)]);
  tape.setType(divider, type);
  if (tape.folded(result) !== undefined) for (const marker of [opener, divider]) tape.drop(marker);
  return result;
}

function parseBinary(c: Checker, weakest: number): Node {
  const start = c.at;
  let left = parseUnary(c);
  for (let operator = c.kind; precedenceOf(operator) >= weakest; operator = c.kind) {
    c.advance();
    if (operator === Token.AndAnd || operator === Token.OrOr) left = parseLazy(c, start, operator, left);
    else {
      const right = parseRightOf(c, operator);
      left = binary(c.since(start), operator, left, right);
    }
  }
  return left;
}

function parseRightOf(c: Checker, operator: Token): Node {
  c.enter();
  const right = parseBinary(c, precedenceOf(operator) + 1);
  c.leave();
  return right;
}

/** `a && b` is `a ? b : false`, and `a || b` is `a ? true : b`. */
function parseLazy(c: Checker, start: number, operator: Token, left: Node): Node {
  const parseRight = () => coerce(c, parseRightOf(c, operator), Type.Bool);
  const opener = beginChoice(c.since(start), left);
  const then = operator === Token.AndAnd ? parseRight() : c.constant(Type.Bool, 1);
  const divider = c.add(Op.Else, Type.Bool, [then]);
  const otherwise = operator === Token.AndAnd ? c.constant(Type.Bool, 0) : parseRight();
  return endChoice(c.since(start), opener, divider, then, otherwise);
}

function parseUnary(c: Checker): Node {
  const { kind } = c;
  const isStep = kind === Token.PlusPlus || kind === Token.MinusMinus;
  if (!isStep && kind !== Token.Minus && kind !== Token.Plus && kind !== Token.Bang && kind !== Token.Tilde)
    return parsePostfix(c);
  const start = c.advance();
  c.enter();
  const operand = parseUnary(c);
  c.leave();
  return isStep ? step(c.since(start), kind, operand) : unary(c.since(start), kind, operand);
}

/** `++` or `--`, giving the new value. */
function step(c: Checker, operator: Token, target: Node): Node {
  const place = placeOf(c, target, true);
  const scalar = scalarOf(c.tape.type(target));
  if (scalar <= Type.Bool) c.fail('type-mismatch', `'${SPELLINGS[operator]}' does not apply to ${c.typeName(target)}`);
  const value = binary(c, operator === Token.PlusPlus ? Token.Plus : Token.Minus, target, c.constant(scalar, 1));
  return assign(c, target, place, value);
}

function parsePostfix(c: Checker): Node {
  const start = c.at;
  for (let value = parsePrimary(c); ; ) {
    const { kind } = c;
    if (c.accept(Token.Dot)) {
      const name = c.expect(Token.Name);
      const isLength = c.is(Token.LeftParen) && c.textAt(name) === 'length';
      if (isLength && parseArguments(c).length > 0)
        c.since(start).fail('argument-count', 'length() takes no arguments');
      value = isLength ? lengthOf(c.since(start), value) : member(c.since(start), value, name);
    } else if (c.accept(Token.LeftBracket)) {
      const index = parseExpression(c);
      c.expect(Token.RightBracket);
      value = element(c.since(start), value, index);
    } else if (kind === Token.PlusPlus || kind === Token.MinusMinus) {
      c.advance();
      step(c.since(start), kind, value);
      value = atRuntime(c, value);
    } else return value;
  }
}

function parsePrimary(c: Checker): Node {
  const { kind, at: start } = c;
  if (startsType(c)) {
    const type = parseType(c);
    const args = parseArguments(c);
    return construct(c.since(start), type, args);
  }
  if (kind === Token.Name) {
    c.advance();
    if (!c.is(Token.LeftParen)) return valueNamed(c.only(start), start);
    const args = parseArguments(c);
    return call(c.since(start), start, args);
  }
  if (kind === Token.Number) return literal(c.only(start), c.advance());
  if (kind === Token.True || kind === Token.False)
    return c.only(c.advance()).constant(Type.Bool, +(kind === Token.True));
  if (!c.accept(Token.LeftParen)) c.unexpected('an expression');
  const value = parseExpression(c);
  c.expect(Token.RightParen);
  return value;
}

function parseArguments(c: Checker): Node[] {
  const args: Node[] = [];
  c.expect(Token.LeftParen);
  if (!c.is(Token.RightParen) && !acceptVoid(c)) {
    do args.push(parseAssignment(c));
    while (c.accept(Token.Comma));
  }
  c.expect(Token.RightParen);
  return args;
}

/** Passes the word in `(void)`. */
export const acceptVoid = (c: Checker): boolean =>
  c.is(Token.TypeName) &&
  c.kindAt(c.at + 1) === Token.RightParen &&
  c.textAt(c.at) === 'void' &&
  c.accept(Token.TypeName);

function literal(c: Checker, token: number): Node {
  const symbol = c.symbolAt(token);
  c.literals[symbol] ??= parseLiteral(c.names[symbol]);
  const { type, value, hasSuffix } =
    c.literals[symbol] ?? c.fail('invalid-literal', `'${c.names[symbol]}' is no number of 32 bits`);
  if (type === Type.Void) c.fail('unsupported', "'double' is not supported");
  if (hasSuffix) c.needVersion(300, 'a suffix on a number');
  if (value !== Number.POSITIVE_INFINITY) return c.constant(type, value);
  // The IR's constants are finite, and ES 1.00 need not have an infinity.
  return c.version === 100
    ? c.constant(type, FLOAT_MAX)
    : c.add(Op.Bitcast, type, [c.constant(Type.U32, INFINITY_BITS)]);
}

function valueNamed(c: Checker, token: number): Node {
  const { tape } = c;
  if (c.stage === Stage.Compute && c.textAt(token) === 'gl_WorkGroupSize') return workgroupSize(c);
  const entity = c.scopes.find(token) ?? predeclared(c, token);
  if (entity?.meaning === Meaning.Member) return c.load(memberPointer(c, c.use(entity.block), entity.index));
  if (entity?.meaning !== Meaning.Variable) {
    const name = c.textAt(token);
    if (entity) c.fail('wrong-kind', `'${name}' is not a variable`);
    return c.fail('unknown-name', `'${name}' is not declared`, { help: didYouMean(name, c.scopes.visibleNames()) });
  }
  const value = tape.folded(entity.node);
  if (value === undefined) return c.load(c.use(entity));
  // A table keeps its name.
  const node = c.add(
    Op.Const,
    entity.type,
    undefined,
    c.types.kindOf(entity.type) === Kind.Basic ? 0 : c.symbolAt(token),
  );
  tape.values[node] = value;
  return tape.setPrecision(node, entity.precision);
}
