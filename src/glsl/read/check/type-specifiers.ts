// The grammar of types: names, array lengths, structs, and precision.
import { Kind, scalarOf, Type } from '../../../../assembly/shared/types';
import { NO_ATTRIBUTES } from '../../../ir/attributes';
import type { Member } from '../../../ir/types';
import { didYouMean } from '../../../text/suggest';
import { flagOf, Meaning, Precision } from '../program';
import { Token } from '../tokens';
import type { Checker } from './checker';
import { parseConditional } from './expressions';
import { parseQualifiers, type Qualifiers } from './qualifiers';
import { Holds } from './types';
import { constantInteger } from './values';

export interface Field extends Omit<Member, 'offset'> {
  token: number;
  qualifiers: Qualifiers;
}

const MOST_WEBGL_STRUCT_LEVELS = 4;

export const startsType = (c: Checker): boolean =>
  c.kind === Token.TypeName || (c.kind === Token.Name && c.scopes.find(c.at)?.meaning === Meaning.Struct);

export function parseType(c: Checker): Type {
  const base = parseBaseType(c);
  if (c.is(Token.LeftBracket)) c.only(c.at).needVersion(300, 'a length after a type');
  return parseLengths(c, base);
}

function parseBaseType(c: Checker): Type {
  if (c.is(Token.TypeName)) return c.types.named(c.textAt(c.advance()));
  if (c.is(Token.Struct)) return parseStruct(c);
  if (!c.is(Token.Name)) c.unexpected('a type');
  const entity = c.scopes.find(c.at);
  const name = c.only(c.at).textAt(c.advance());
  if (entity?.meaning === Meaning.Struct) return entity.type;
  return c.fail(entity ? 'wrong-kind' : 'unknown-name', `'${name}' is not a type`, { help: didYouMean(name, c.names) });
}

/** Any number of `[n]` and `[]`. */
export function parseLengths(c: Checker, element: Type): Type {
  if (!c.is(Token.LeftBracket)) return element;
  const start = c.advance();
  const isGiven = !c.is(Token.RightBracket);
  const length = isGiven ? constantInteger(c, parseConditional(c), "an array's length") : 0;
  c.expect(Token.RightBracket);
  c.enter();
  const inner = parseLengths(c, element);
  c.leave();
  c.since(start);
  if (isGiven && length <= 0) c.fail('invalid-type', `an array's length must be above 0, not ${length}`);
  if (inner === Type.Void) c.fail('invalid-type', 'there are no arrays of void');
  if (!isGiven) c.needVersion(300, 'an array without a length');
  if (c.types.isArray(inner)) c.needVersion(450, 'an array of arrays');
  return c.types.array(inner, length);
}

/** Refuses a type that nothing can be declared with. */
export function checkComplete(c: Checker, type: Type): void {
  if (type === Type.Void) c.fail('invalid-type', 'only a function can be void');
  if (c.types.holds(type, Holds.Unsized))
    c.fail(c.dialect.es ? 'invalid-type' : 'unsupported', 'this array needs a length');
}

/** The precision that a declaration has: its own, or the default. */
export function precisionFor(c: Checker, type: Type, written: Precision): Precision {
  const base = c.types.baseOf(type);
  const key = base < Type.FirstInTable ? scalarOf(base) : base;
  if (key <= Type.Bool || c.types.kindOf(key) === Kind.Struct) {
    if (written !== Precision.None) c.error('invalid-qualifier', `${c.types.nameOf(base)} cannot have a precision`);
    return Precision.None;
  }
  const precision = written || c.scopes.defaultPrecision(key);
  if (precision !== Precision.None) return precision;
  const name = c.types.nameOf(key);
  if (c.dialect.es && (name === 'sampler2D' || name === 'samplerCube')) return Precision.Low;
  if (c.isWebGl || key === Type.F32)
    c.error('missing-precision', `${name} has no default precision here`, { help: `add 'precision highp ${name};'` });
  return Precision.High;
}

export function parsePrecisionStatement(c: Checker): void {
  const start = c.advance();
  if (c.kind < Token.Lowp || c.kind > Token.Highp) c.unexpected("'lowp', 'mediump' or 'highp'");
  const precision = Precision.Low + c.kind - Token.Lowp;
  c.advance();
  const type = parseType(c);
  const kind = c.types.kindOf(type);
  if (type !== Type.F32 && type !== Type.I32 && kind !== Kind.Texture && kind !== Kind.Sampler)
    c.since(start).fail('invalid-type', 'only float, int and samplers have a default precision');
  c.scopes.setDefaultPrecision(type, precision);
}

function parseStruct(c: Checker): Type {
  const start = c.advance();
  const token = c.is(Token.LeftBrace) ? 0 : c.expect(Token.Name);
  const fields = parseFields(c);
  for (const { token, type, qualifiers } of fields) {
    qualifiers.allow(c, 'a member of a struct', 0);
    checkComplete(c.only(token), type);
  }
  const type = c.only(token || start).types.struct(token ? c.textAt(token) : 'Anonymous', fields);
  if (c.isWebGl && c.types.depthOf(type) > MOST_WEBGL_STRUCT_LEVELS)
    c.fail('limit', `in WebGL, structs nest at most ${MOST_WEBGL_STRUCT_LEVELS} deep`);
  if (token) c.scopes.declare(token, { meaning: Meaning.Struct, type });
  return type;
}

/** `{ float a, b; ... }` */
export function parseFields(c: Checker): Field[] {
  const fields: Field[] = [];
  const tokensByName = new Map<string, number>();
  c.expect(Token.LeftBrace);
  do {
    const qualifiers = parseQualifiers(c);
    if (c.is(Token.Struct)) c.only(c.at).fail('invalid-declaration', 'a struct cannot be defined inside another');
    const base = parseType(c);
    do {
      const token = c.expect(Token.Name);
      const type = parseLengths(c, base);
      const name = c.textAt(token);
      if (!name.startsWith('gl_') || c.isWebGl) c.scopes.checkName(token);
      const twin = tokensByName.get(name);
      if (twin)
        c.only(token).error(
          'redeclared',
          `there is already a member '${name}'`,
          c.related(twin, 'first declared here'),
        );
      tokensByName.set(name, token);
      const precision = flagOf(precisionFor(c.only(token), type, qualifiers.precision));
      fields.push({ name, type, attributes: precision ? { precision } : NO_ATTRIBUTES, token, qualifiers });
    } while (c.accept(Token.Comma));
    c.expect(Token.Semicolon);
  } while (!c.accept(Token.RightBrace));
  return fields;
}
