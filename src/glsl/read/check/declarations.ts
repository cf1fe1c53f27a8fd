// The grammar of declarations, and the rules for constants and ordinary variables.
import { Op } from '../../../../assembly/shared/ops';
import { Space, Type } from '../../../../assembly/shared/types';
import { Form, NONE, type Node, Phase, type Run, Variable } from '../program';
import { Token } from '../tokens';
import { parseBlock } from './blocks';
import type { Checker } from './checker';
import { aggregate, sizedLike } from './constructors';
import { parseAssignment } from './expressions';
import { parseFunction } from './functions';
import { declareDefaults, declareInterface, requalify } from './interface';
import { defineOverride } from './overrides';
import { isQualifier, parseQualifiers, type Qualifiers, setOf } from './qualifiers';
import {
  checkComplete,
  parseLengths,
  parsePrecisionStatement,
  parseType,
  precisionFor,
  startsType,
} from './type-specifiers';
import { Holds } from './types';
import { coerce, inheritPrecision } from './values';

const CONST = setOf(Token.Const);

/** Tells `vec2 a` and `float[2] a` from `vec2(a)` and `float[2](a, b)`. */
export function startsDeclaration(c: Checker): boolean {
  if (isQualifier(c.kind) || c.is(Token.Struct) || c.is(Token.Precision)) return true;
  // Two names in a row can only be a declaration, whose type is misspelt.
  if (!startsType(c)) return c.is(Token.Name) && c.kindAt(c.at + 1) === Token.Name;
  let at = c.at + 1;
  for (let depth = 0; c.kindAt(at) === Token.LeftBracket || (depth > 0 && c.kindAt(at) !== Token.End); at++)
    depth += +(c.kindAt(at) === Token.LeftBracket) - +(c.kindAt(at) === Token.RightBracket);
  return c.kindAt(at) !== Token.LeftParen;
}

/** Stops before the semicolon, and says whether there is to be one: a function's body has none after it. */
export function parseDeclaration(c: Checker): boolean {
  if (c.is(Token.Precision)) {
    parsePrecisionStatement(c);
    return true;
  }
  const q = parseQualifiers(c);
  const isNamed = q.words !== 0 && c.is(Token.Name);
  const after = isNamed ? c.kindAt(c.at + 1) : Token.End;
  if (q.words !== 0 && c.is(Token.Semicolon)) declareDefaults(c, q);
  else if (after === Token.LeftBrace) parseBlock(c, q);
  else if ((after === Token.Semicolon || after === Token.Comma) && !startsType(c)) requalify(c, q);
  else {
    const start = c.at;
    const type = parseType(c);
    if (c.is(Token.Name) && c.kindAt(c.at + 1) === Token.LeftParen) return parseFunction(c, q, type);
    if (!c.is(Token.Semicolon) && !c.is(Token.Comma)) parseVariable(c, q, type);
    else if (type !== Type.Void) checkComplete(c.since(start), type);
    while (c.accept(Token.Comma)) parseVariable(c, q, type);
  }
  return true;
}

export function parseVariable(c: Checker, q: Qualifiers, base: Type): Variable {
  const token = c.expect(Token.Name);
  const declared = parseLengths(c, base);
  if (q.storage !== Token.End && c.scopes.isGlobal) {
    if (c.is(Token.Equal))
      c.only(c.at).fail(
        c.dialect.es ? 'invalid-declaration' : 'unsupported',
        'this kind of variable cannot have an initial value',
      );
    return declareInterface(c.only(token), q, token, declared);
  }
  const isConst = q.has(Token.Const);
  q.allow(c, 'a variable', CONST, isConst && c.scopes.isGlobal ? 'constant_id' : '');
  const precision = precisionFor(c.only(token), declared, q.precision);
  const variable = new Variable(
    c.textAt(token),
    declared,
    precision,
    c.scopes.isGlobal ? Space.Private : Space.Function,
  );
  const from = c.tape.count;
  let initial = NONE;
  try {
    if (c.accept(Token.Equal)) {
      initial = parseInitializer(c, declared);
      variable.type = sizedLike(c, declared, c.tape.type(initial));
      initial = inheritPrecision(c, coerce(c, initial, variable.type), precision);
    }
    checkVariable(c.only(token), variable, initial, isConst);
  } catch (thrown) {
    // The name is declared all the same, so that its uses are no further errors.
    c.scopes.declare(token, c.define(variable, Op.Local));
    throw thrown;
  }
  const id = q.layouts.get('constant_id');
  if (isConst) variable.readOnlyAs = 'a constant';
  if (id === undefined)
    defineVariable(c, variable, { form: Form.Run, from, to: c.tape.count, value: initial }, isConst);
  else defineOverride(c, variable, id, initial);
  c.scopes.declare(token, variable);
  return variable;
}

function checkVariable(c: Checker, { name, type }: Variable, initial: Node, isConst: boolean): void {
  checkComplete(c, type);
  if (c.types.holds(type, Holds.Handle)) c.fail('invalid-declaration', 'a sampler must be a uniform or a parameter');
  if (initial && c.types.holds(type, Holds.Array)) c.needVersion(300, "an array's initial value");
  if (isConst && !initial) c.fail('invalid-declaration', `the constant '${name}' needs a value`);
  if (!initial || c.tape.phase(initial) === Phase.Const || !c.dialect.es) return;
  if (c.tape.phase(initial) === Phase.Override) return;
  // Browsers let ES 1.00 start a global from uniforms and other globals.
  if (isConst || (c.scopes.isGlobal && (c.version > 100 || c.prologue.calls.length > 0)))
    c.pointAt(initial).error('not-constant', `the value of '${name}' must be a constant expression`);
}

function defineVariable(c: Checker, variable: Variable, initializer: Run, isConst: boolean): void {
  const { tape } = c;
  const initial = initializer.value;
  const isGlobal = variable.space === Space.Private;
  const { node } = c.define(variable, isGlobal ? Op.Global : Op.Local, initial);
  if (isConst) {
    tape.setPhase(node, tape.phase(initial));
    tape.values[node] = tape.values[initial];
  }
  if (isGlobal && isConst && tape.phase(initial) === Phase.Override) variable.derivation = initializer;
  else if (isGlobal && initial && tape.folded(initial) === undefined)
    c.add(Op.Store, Type.Void, [c.use(variable), initial]);
}

/** An expression or, in desktop GLSL, a list in braces. */
function parseInitializer(c: Checker, type: Type): Node {
  const { types } = c;
  if (c.dialect.es || !c.is(Token.LeftBrace)) return parseAssignment(c);
  const start = c.advance();
  const count = types.table.countOf(type);
  if (count === 0 && !types.isArray(type)) c.only(start).fail('type-mismatch', `${types.nameOf(type)} takes no list`);
  const parts: Node[] = [];
  c.enter();
  do parts.push(parseInitializer(c, types.elementOf(type, Math.min(parts.length, Math.max(count - 1, 0)))));
  while (c.accept(Token.Comma) && !c.is(Token.RightBrace));
  c.leave();
  c.expect(Token.RightBrace);
  return aggregate(c.since(start), type, parts);
}
