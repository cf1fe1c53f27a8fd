// The operations that only rearrange values. The IR cannot insert into a composite, so it builds another.

import { Op } from '../../../assembly/shared/ops';
import { Spv } from '../../../assembly/shared/spirv-grammar';
import { Flag } from '../../../assembly/shared/stream';
import { isScalarOrVector, isVector, lanesOf, scalarOf, Type, withScalar } from '../../../assembly/shared/types';
import { mapped } from '../../ir/lists';
import { type NodeId, packSwizzle } from '../../ir/node';
import { partsOfTwins } from './memory';
import type { Reader } from './reader';

/** A shuffle's component that may have any value. */
const ANY_COMPONENT = 0xffffffff;

export function rearrange(r: Reader, code: Spv, type: Type, first: number): NodeId {
  const { binary: b, out } = r;
  switch (code) {
    case Spv.CompositeConstruct:
      return construct(r, type, first);
    case Spv.CompositeExtract:
      return b.literals(first + 1).reduce((whole, index) => extract(r, whole, index), r.operand(first));
    case Spv.CompositeInsert:
      return insert(r, r.operand(first + 1, type), b.literals(first + 2), r.operand(first));
    case Spv.VectorShuffle:
      return shuffle(r, type, r.operand(first), r.operand(first + 1), b.literals(first + 2));
    case Spv.VectorExtractDynamic: {
      const [vector, index] = [r.operand(first), r.integer(b.id(first + 1))];
      r.expect(isVector(out.type(vector)));
      out.flags |= Flag.Unguarded;
      return out.binary(Op.Index, scalarOf(out.type(vector)), vector, index);
    }
    case Spv.VectorInsertDynamic: {
      r.expect(isVector(type));
      const indices = withScalar(type, Type.U32);
      const lanes = out.composite(
        indices,
        [0, 1, 2, 3].slice(0, lanesOf(type)).map((lane) => out.constant(Type.U32, lane)),
      );
      const isChosen = out.apply(Op.Equal, out.unary(Op.Splat, indices, r.operand(first + 2, Type.U32)), lanes);
      const component = out.unary(Op.Splat, type, r.operand(first + 1, scalarOf(type)));
      return out.apply(Op.Select, r.operand(first, type), component, isChosen);
    }
    case Spv.Select: {
      const condition = r.operand(first);
      r.expect(
        out.type(condition) === Type.Bool || (isVector(type) && out.type(condition) === withScalar(type, Type.Bool)),
      );
      return select(r, r.operand(first + 2, type), r.operand(first + 1, type), condition);
    }
    case Spv.CopyLogical:
      return reshape(r, r.operand(first), type);
    default:
      return b.unsupported(`opcode ${code}`);
  }
}

function construct(r: Reader, type: Type, first: number): NodeId {
  const { out } = r;
  const parts = mapped(r.binary.ids(first), (id) => r.value(id));
  const count = out.types.countOf(type);
  if (!isVector(type)) {
    r.expect(count > 0 && parts.length === count);
    return out.construct(type, (i) => r.fit(parts[i], out.types.elementOf(type, i)));
  }
  let lanes = 0;
  for (const part of parts) {
    r.expect(isScalarOrVector(out.type(part)) && scalarOf(out.type(part)) === scalarOf(type));
    lanes += lanesOf(out.type(part));
  }
  r.expect(lanes === count);
  const isSplat = parts.length === count && parts.every((part) => part === parts[0]);
  return isSplat ? out.unary(Op.Splat, type, parts[0]) : out.emit(Op.Construct, type, parts);
}

function extract(r: Reader, whole: NodeId, index: number): NodeId {
  r.expect(index < r.out.types.countOf(r.out.type(whole)));
  return r.out.extract(whole, index);
}

function insert(r: Reader, whole: NodeId, [index, ...rest]: number[], part: NodeId): NodeId {
  const type = r.out.type(whole);
  if (index === undefined) return r.fit(part, type);
  const changed = insert(r, extract(r, whole, index), rest, part);
  return r.assemble(type, (i) => (i === index ? changed : r.out.extract(whole, i)));
}

function shuffle(r: Reader, type: Type, left: NodeId, right: NodeId, literals: number[]): NodeId {
  const { out } = r;
  for (const each of [type, out.type(left), out.type(right)])
    r.expect(isVector(each) && scalarOf(each) === scalarOf(type));
  const split = lanesOf(out.type(left));
  const components = mapped(literals, (component) => (component === ANY_COMPONENT ? 0 : component));
  r.expect(components.length === lanesOf(type) && Math.max(...components) < split + lanesOf(out.type(right)));
  const sources = mapped(components, (component) => (component < split ? left : right));
  const lanes = mapped(components, (component) => (component < split ? component : component - split));
  if (sources.every((source) => source === sources[0]))
    return out.unary(Op.Swizzle, type, sources[0], packSwizzle(lanes));
  return out.construct(type, (i) => out.extract(sources[i], lanes[i]));
}

function select(r: Reader, onFalse: NodeId, onTrue: NodeId, condition: NodeId): NodeId {
  const { out } = r;
  const type = out.type(onFalse);
  if (isScalarOrVector(type)) return out.emit(Op.Select, type, [onFalse, onTrue, condition]);
  return r.assemble(type, (i) => select(r, out.extract(onFalse, i), out.extract(onTrue, i), condition));
}

function reshape(r: Reader, value: NodeId, type: Type): NodeId {
  const { out } = r;
  if (out.type(value) === type) return value;
  partsOfTwins(r, type, out.type(value));
  return r.assemble(type, (i) => reshape(r, out.extract(value, i), out.types.elementOf(type, i)));
}
