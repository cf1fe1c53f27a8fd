// Sets of attributes. A set never changes, so declarations and members share them. Set 0 is empty.
import { Attribute } from '../shared/attributes';
import { List } from '../support/list';
import { immediateOf, Node, setImmediate } from './nodes';

export type Attributes = i32;

export const NO_ATTRIBUTES: Attributes = 0;

/** One word with a bit for each attribute that is present, and then a word for each attribute. */
export const SET_WORDS: i32 = Attribute.Count + 1;

export const attributeWords = new List();

export function resetAttributes(): void {
  attributeWords.resize(SET_WORDS);
  memory.fill(attributeWords.data, 0, SET_WORDS << 2);
}

export function hasAttribute(set: Attributes, which: Attribute): bool {
  return (attributeWords[set * SET_WORDS] & (1 << which)) !== 0;
}

/** 0 if it is absent. */
export function attributeOf(set: Attributes, which: Attribute): i32 {
  return attributeWords[set * SET_WORDS + 1 + which];
}

export function attributeOr(set: Attributes, which: Attribute, fallback: i32): i32 {
  return hasAttribute(set, which) ? attributeOf(set, which) : fallback;
}

function copyOf(set: Attributes): Attributes {
  const at = attributeWords.length;
  attributeWords.resize(at + SET_WORDS);
  memory.copy(attributeWords.data + (at << 2), attributeWords.data + ((set * SET_WORDS) << 2), SET_WORDS << 2);
  return at / SET_WORDS;
}

/** Only for a set that the caller has just made, and nothing shares yet. */
export function putAttribute(set: Attributes, which: Attribute, value: i32): void {
  attributeWords[set * SET_WORDS] |= 1 << which;
  attributeWords[set * SET_WORDS + 1 + which] = value;
}

export function withAttribute(set: Attributes, which: Attribute, value: i32 = 1): Attributes {
  const copy = copyOf(set);
  putAttribute(copy, which, value);
  return copy;
}

/** `base`, with those attributes of `others` that have their bits in `mask`. */
export function withAttributesOf(base: Attributes, others: Attributes, mask: i32 = -1): Attributes {
  const taken = attributeWords[others * SET_WORDS] & mask;
  if (taken === 0) return base;
  const copy = copyOf(base);
  for (let which = 0; which < Attribute.Count; which++)
    if (taken & (1 << which)) putAttribute(copy, which, attributeOf(others, which));
  return copy;
}

export function withoutAttribute(set: Attributes, which: Attribute): Attributes {
  return hasAttribute(set, which) ? withAttributesOf(NO_ATTRIBUTES, set, ~(1 << which)) : set;
}

export function attributesOf(declaration: Node): Attributes {
  return immediateOf(declaration);
}

export function setAttributes(declaration: Node, set: Attributes): void {
  setImmediate(declaration, set);
}

export function declares(declaration: Node, which: Attribute): bool {
  return hasAttribute(attributesOf(declaration), which);
}

/** -1 if the declaration does not have it. */
export function declared(declaration: Node, which: Attribute): i32 {
  return attributeOr(attributesOf(declaration), which, -1);
}

export function setAttribute(declaration: Node, which: Attribute, value: i32 = 1): void {
  setAttributes(declaration, withAttribute(attributesOf(declaration), which, value));
}

export function clearAttribute(declaration: Node, which: Attribute): void {
  setAttributes(declaration, withoutAttribute(attributesOf(declaration), which));
}
