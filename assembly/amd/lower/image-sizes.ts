// The sizes of an image, read from its descriptor, which holds each of them less one.

import {
  apply,
  assemble,
  choose,
  gathered,
  minus,
  over,
  plus,
  reinterpreted,
  shiftedLeft,
  uint,
} from '../../ir/builder';
import { NONE, Node } from '../../ir/nodes';
import { Op } from '../../shared/ops';
import { Dimension, TextureFlag, Type, vectorOf } from '../../shared/types';
import { Feature } from '../machine/chips';
import { chipHas } from '../machine/program';
import { bitField } from './build';
import { Lookup } from './lookup';
import { descriptorWord } from './resources';

function field(image: Node, word: i32, offset: i32, count: i32): Node {
  return bitField(descriptorWord(image, word), offset, count);
}

export function unlessNull(image: Node, value: Node): Node {
  return choose(apply(Op.Equal, descriptorWord(image, 1), uint(0)), uint(0), value);
}

function extentAlong(image: Node, axis: i32): Node {
  if (axis > 0) return axis === 1 ? field(image, 2, 14, 14) : field(image, 4, 0, 13);
  if (!chipHas(Feature.SplitImageWidth)) return field(image, 2, 0, 14);
  return plus(shiftedLeft(field(image, 2, 0, 12), 2), field(image, 1, 30, 2));
}

export function sizeOf(lookup: Lookup, image: Node, level: Node, axes: i32): Node {
  const hasLevels = !lookup.is(TextureFlag.Multisampled);
  const first = hasLevels ? field(image, 3, 12, 4) : uint(0);
  const shift = level === NONE ? first : plus(first, reinterpreted(level, Type.U32));
  for (let axis = 0; axis < axes; axis++) {
    const size = apply(Op.ShiftRight, plus(extentAlong(image, axis), uint(1)), shift);
    gathered.push(unlessNull(image, hasLevels ? apply(Op.Max, size, uint(1)) : size));
  }
  return assemble(vectorOf(Type.U32, axes));
}

export function countIn(op: Op, lookup: Lookup, image: Node): Node {
  if (op === Op.TextureNumSamples) return apply(Op.ShiftLeft, uint(1), field(image, 3, 16, 4));
  if (op === Op.TextureNumLevels) return plus(minus(field(image, 3, 16, 4), field(image, 3, 12, 4)), uint(1));
  const first = chipHas(Feature.SplitImageWidth) ? field(image, 4, 16, 13) : field(image, 5, 0, 13);
  const layers = plus(minus(field(image, 4, 0, 13), first), uint(1));
  return lookup.dimension === Dimension.Cube ? over(layers, uint(6)) : layers;
}
