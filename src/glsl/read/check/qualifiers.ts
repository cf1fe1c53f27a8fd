// Reads the words before a type. What may stand where is for the declarations to say.
import { Interpolation, Sampling } from '../../../../assembly/shared/attributes';
import { Access } from '../../../../assembly/shared/types';
import type { Attributes } from '../../../ir/attributes';
import { didYouMean } from '../../../text/suggest';
import { words } from '../../../text/words';
import { Precision } from '../program';
import { SPELLINGS, Token } from '../tokens';
import type { Checker } from './checker';
import { parseConditional } from './expressions';
import { constantInteger } from './values';

/** The items of `layout(...)`. One without a value has 1, and the items of a `CHOICES` group share one key. */
export type Layouts = ReadonlyMap<string, number>;

const NO_LAYOUTS: Layouts = new Map();

const CHOICES: Record<string, string[]> = {
  packing: words('std140 std430 shared packed'),
  order: words('column_major row_major'),
  depth: words('depth_less depth_greater depth_any depth_unchanged'),
  // In the order of `TexelFormat`.
  format:
    words(`_ r8 r8_snorm r8ui r8i rg8 rg8_snorm rg8ui rg8i rgba8 rgba8_snorm rgba8ui rgba8i _ r16 r16_snorm r16ui r16i
r16f rg16 rg16_snorm rg16ui rg16i rg16f rgba16 rgba16_snorm rgba16ui rgba16i rgba16f r32ui r32i r32f rg32ui rg32i rg32f
rgba32ui rgba32i rgba32f rgb10_a2 rgb10_a2ui r11f_g11f_b10f`),
};

const WEBGL_ITEMS = words('location num_views packing order');
const FLAGS = words('push_constant origin_upper_left');
const NUMBERS = words(`location num_views set binding offset align index constant_id local_size_x local_size_y
local_size_z local_size_x_id local_size_y_id local_size_z_id`);
const UNSUPPORTED =
  /^(xfb_|component$|input_attachment_index$|early_fragment_tests$|pixel_center_integer$|blend_support|scalar$)/;

/** Qualifiers of one kind have one rank, and GLSL ES 1.00 and 3.00 want them in order. */
function rankOf(token: Token): number {
  if (token >= Token.Lowp) return Token.Lowp;
  if (token >= Token.Attribute) return Token.Attribute;
  return token >= Token.Smooth && token <= Token.Noperspective ? Token.Smooth : token;
}

export const isQualifier = (kind: Token): boolean => kind >= Token.Invariant && kind <= Token.Highp;

const bitOf = (token: Token): number => 1 << (token - Token.Invariant);

/** A set of qualifiers. */
export const setOf = (...tokens: Token[]): number => tokens.reduce((set, token) => set | bitOf(token), 0);

export const INTERPOLATIONS = setOf(Token.Smooth, Token.Flat, Token.Noperspective, Token.Centroid, Token.Sample);
export const MEMORY = setOf(Token.Coherent, Token.Restrict, Token.Readonly, Token.Writeonly);
const ANYWHERE = setOf(Token.Lowp, Token.Mediump, Token.Highp, Token.Precise, Token.Layout);

export class Qualifiers {
  words = 0;
  /** `attribute`, `varying`, `uniform`, `buffer`, `shared`, `in`, `out`, `inout`, or else `End`. */
  storage = Token.End;
  precision = Precision.None;
  layouts = NO_LAYOUTS;
  from = 0;
  until = 0;

  has(token: Token): boolean {
    return (this.words & bitOf(token)) !== 0;
  }

  get access(): Access {
    return this.has(Token.Readonly) ? Access.Read : this.has(Token.Writeonly) ? Access.Write : Access.ReadWrite;
  }

  /** Refuses all but these words and layout items. */
  allow(c: Checker, what: string, allowed: number, items = ''): void {
    const stray = this.words & ~allowed & ~ANYWHERE;
    if (stray === 0 && this.layouts === NO_LAYOUTS) return;
    const name = stray
      ? SPELLINGS[Token.Invariant + 31 - Math.clz32(stray)]
      : [...this.layouts.keys()].find((key) => !words(items).includes(key));
    if (!name) return;
    c.from = this.from;
    c.until = this.until;
    c.error('invalid-qualifier', `${what} cannot have '${CHOICES[name]?.[this.layouts.get(name) ?? 0] ?? name}' here`);
  }

  /** What they say about an input or output. */
  stageAttributes(): Attributes {
    const attributes: Attributes = {};
    const location = this.layouts.get('location');
    if (location !== undefined) attributes.location = location;
    if (this.has(Token.Flat)) attributes.interpolation = Interpolation.Flat;
    if (this.has(Token.Noperspective)) attributes.interpolation = Interpolation.Linear;
    if (this.has(Token.Centroid)) attributes.sampling = Sampling.Centroid;
    if (this.has(Token.Sample)) attributes.sampling = Sampling.Sample;
    if (this.has(Token.Invariant)) attributes.invariant = 1;
    return attributes;
  }
}

const NO_QUALIFIERS = new Qualifiers();

export function parseQualifiers(c: Checker): Qualifiers {
  if (!isQualifier(c.kind)) return NO_QUALIFIERS;
  const q = new Qualifiers();
  q.from = c.at;
  for (let ranks = 0; isQualifier(c.kind); ) {
    const token = c.kind;
    const rank = bitOf(rankOf(token));
    c.only(c.advance());
    // The optimiser would merge its reads.
    if (token === Token.Volatile) c.fail('unsupported', "'volatile' is not supported");
    if (ranks & rank && (token !== Token.Layout || c.isWebGl))
      c.error('invalid-qualifier', `'${SPELLINGS[token]}' repeats or contradicts an earlier qualifier`);
    else if (c.isWebGl && ranks > rank && !(token === Token.Layout && ranks < bitOf(Token.Centroid)))
      c.error('invalid-qualifier', `'${SPELLINGS[token]}' must come before the qualifier that it follows`);
    ranks |= rank;
    q.words |= bitOf(token);
    if (token >= Token.Lowp) q.precision = Precision.Low + token - Token.Lowp;
    else if (token >= Token.Attribute) q.storage = token;
    else if (token === Token.Layout) q.layouts = parseLayouts(c, new Map(q.layouts));
    else if (token === Token.Precise) c.isExact = true;
  }
  q.until = c.at - 1;
  return q;
}

function parseLayouts(c: Checker, layouts: Map<string, number>): Layouts {
  c.expect(Token.LeftParen);
  do {
    const token = c.is(Token.Shared) ? c.advance() : c.expect(Token.Name);
    const name = c.dialect.es ? c.textAt(token) : c.textAt(token).toLowerCase();
    const group = Object.keys(CHOICES).find((key) => name !== '_' && CHOICES[key].includes(name));
    c.only(token);
    if (!c.isWebGl && UNSUPPORTED.test(name)) c.fail('unsupported', `the layout qualifier '${name}' is not supported`);
    const isKnown = c.isWebGl ? WEBGL_ITEMS.includes(group ?? name) && name !== 'std430' : true;
    if (!isKnown || !(group || FLAGS.includes(name) || NUMBERS.includes(name)))
      c.fail('invalid-qualifier', `this version has no layout qualifier '${name}'`, {
        help: didYouMean(name, NUMBERS),
      });
    if (group) layouts.set(group, CHOICES[group].indexOf(name));
    else layouts.set(name, FLAGS.includes(name) ? 1 : parseLayoutNumber(c, name));
  } while (c.accept(Token.Comma));
  c.expect(Token.RightParen);
  return layouts;
}

function parseLayoutNumber(c: Checker, name: string): number {
  c.expect(Token.Equal);
  if (c.isWebGl && !(c.is(Token.Number) && c.kindAt(c.at + 1) >= Token.RightParen)) c.unexpected('a number alone');
  const value = constantInteger(c, parseConditional(c), `'${name}'`);
  if (value < 0) c.fail('invalid-qualifier', `'${name}' cannot be negative`);
  return value;
}
