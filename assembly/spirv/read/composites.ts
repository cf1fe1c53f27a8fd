// The operations that only rearrange values. `first` is the word of the first operand.

import { assemble, emit, emitGathered, gathered, uint } from '../../ir/builder';
import { composite, elements, zeroOf } from '../../ir/constants';
import { Node, typeOf } from '../../ir/nodes';
import { countOf, elementOf } from '../../ir/type-table';
import { componentAt } from '../../ir/vectors';
import { Op } from '../../shared/ops';
import { Spv } from '../../shared/spirv-grammar';
import { Flag } from '../../shared/stream';
import { isScalar, isScalarOrVector, isVector, lanesOf, scalarOf, Type, withScalar } from '../../shared/types';
import { demandIds, expect, length, rejectOpcode, word } from './binary';
import { emitExtract, emitSwizzle, emitTyped } from './emit';
import { partsOfTwins } from './memory';
import { addFlags, fit, integerAt, resultType, spend, typeAt, valueAs, valueAt } from './values';

/** A shuffle's component that may have any value. */
const ANY_COMPONENT: i32 = -1;

export function rearrange(code: Spv, type: Type, first: i32): Node {
  switch (code) {
    case Spv.CompositeExtract: {
      let value = valueAt(first);
      for (let i = first + 1; i < length; i++) value = checkedExtract(value, word(i));
      return value;
    }
    case Spv.CompositeConstruct:
      return construct(type, first);
    case Spv.VectorShuffle:
      return shuffle(type, valueAt(first), valueAt(first + 1), first + 2);
    case Spv.CompositeInsert:
      return withPart(valueAs(first + 1, type), first + 2, valueAt(first));
    case Spv.Select: {
      const condition = valueAt(first);
      expect(typeOf(condition) === Type.Bool || (isVector(type) && typeOf(condition) === withScalar(type, Type.Bool)));
      return selectParts(valueAs(first + 2, type), valueAs(first + 1, type), condition);
    }
    case Spv.VectorExtractDynamic: {
      const vector = valueAt(first);
      const index = integerAt(first + 1);
      expect(isVector(typeOf(vector)));
      addFlags(Flag.Unguarded);
      return emit(Op.Index, scalarOf(typeOf(vector)), vector, index);
    }
    case Spv.VectorInsertDynamic: {
      expect(isVector(type));
      const indices = withScalar(type, Type.U32);
      for (let lane = 0; lane < lanesOf(type); lane++) elements.push(uint(lane));
      const lanes = composite(indices);
      const isChosen = emitTyped(Op.Equal, emit(Op.Splat, indices, valueAs(first + 2, Type.U32)), lanes);
      const component = emit(Op.Splat, type, valueAs(first + 1, scalarOf(type)));
      return emitTyped(Op.Select, valueAs(first, type), component, isChosen);
    }
    case Spv.CopyLogical:
      return reshape(valueAt(first), type);
  }
  return rejectOpcode(code);
}

function construct(type: Type, first: i32): Node {
  const count = length - first;
  const base = gathered.length;
  if (typeAt(1).isEmptyStruct) return zeroOf(type);
  demandIds(first);
  for (let i = first; i < length; i++) gathered.push(valueAt(i));
  if (!isVector(type)) {
    expect(count > 0 && count === countOf(type));
    for (let i = 0; i < count; i++) gathered[base + i] = fit(gathered[base + i], elementOf(type, i));
    return assemble(type);
  }
  let lanes = 0;
  let isSplat = true;
  for (let i = base; i < gathered.length; i++) {
    const partType = typeOf(gathered[i]);
    expect(isScalarOrVector(partType) && scalarOf(partType) === scalarOf(type));
    lanes += lanesOf(partType);
    if (gathered[i] !== gathered[base] || !isScalar(partType)) isSplat = false;
  }
  expect(lanes === lanesOf(type));
  if (isSplat) gathered.length = base + 1;
  return emitGathered(isSplat ? Op.Splat : Op.Construct, type, gathered.length - base);
}

function checkedExtract(whole: Node, index: u32): Node {
  expect(index < <u32>countOf(typeOf(whole)));
  return emitExtract(whole, index);
}

/** The IR cannot insert into a composite, so this builds another. The words from `path` on lead to the part. */
function withPart(whole: Node, path: i32, part: Node): Node {
  const type = typeOf(whole);
  if (path >= length) return fit(part, type);
  const index = word(path);
  const changed = withPart(checkedExtract(whole, index), path + 1, part);
  spend(countOf(type));
  for (let i = 0; i < countOf(type); i++) gathered.push(i === index ? changed : emitExtract(whole, i));
  return assemble(type);
}

function shuffle(type: Type, left: Node, right: Node, first: i32): Node {
  const lanes = lanesOf(type);
  const split = lanesOf(typeOf(left));
  expect(isVector(type) && isVectorLike(left, type) && isVectorLike(right, type) && length - first === lanes);
  // Two bits for each lane say which component it reads, and one bit whether that is of `right` and not of `left`.
  let components = 0;
  let fromRight = 0;
  for (let lane = 0; lane < lanes; lane++) {
    let component = word(first + lane);
    if (component === ANY_COMPONENT) component = 0;
    expect(<u32>component < <u32>(split + lanesOf(typeOf(right))));
    if (component >= split) {
      component -= split;
      fromRight |= 1 << lane;
    }
    components |= component << (2 * lane);
  }
  if (left === right || fromRight === 0 || popcnt(fromRight) === lanes)
    return emitSwizzle(fromRight === 0 ? left : right, components, lanes);
  for (let lane = 0; lane < lanes; lane++)
    gathered.push(emitExtract((fromRight >> lane) & 1 ? right : left, componentAt(components, lane)));
  return assemble(type);
}

function isVectorLike(value: Node, type: Type): bool {
  return isVector(typeOf(value)) && scalarOf(typeOf(value)) === scalarOf(type);
}

/** The IR selects only scalars and vectors. */
function selectParts(onFalse: Node, onTrue: Node, condition: Node): Node {
  const type = typeOf(onFalse);
  if (isScalarOrVector(type)) return emit(Op.Select, type, onFalse, onTrue, condition);
  spend(countOf(type));
  for (let i = 0; i < countOf(type); i++)
    gathered.push(selectParts(emitExtract(onFalse, i), emitExtract(onTrue, i), condition));
  return assemble(type);
}

function reshape(value: Node, type: Type): Node {
  if (typeOf(value) === type) return value;
  for (let i = 0, count = partsOfTwins(type, typeOf(value)); i < count; i++)
    gathered.push(reshape(emitExtract(value, i), elementOf(type, i)));
  return assemble(type);
}

/** The result of the instruction in hand, which is a struct of two members. */
export function pairOf(one: Node, other: Node): Node {
  const type = resultType();
  expect(countOf(type) === 2);
  return emit(Op.Construct, type, fit(one, elementOf(type, 0)), fit(other, elementOf(type, 1)));
}
