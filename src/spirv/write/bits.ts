// The operations on bits that need a guard, or that SPIR-V lacks.
import { Op } from '../../../assembly/shared/ops';
import { Spv, Std450 } from '../../../assembly/shared/spirv-grammar';
import { scalarOf, Type, vectorOf } from '../../../assembly/shared/types';
import type { NodeId } from '../../ir/node';
import { componentsOf, plain } from './arithmetic';
import type { Id } from './binary';
import type { Writer } from './writer';

const BYTES = [0, 1, 2, 3];

/** Nothing if the plain instruction will do. */
export function bitOperation(w: Writer, node: NodeId): Id | undefined {
  const { module, types } = w;
  const op = module.op(node);
  const type = module.type(node);
  const [a, b] = module.operands(node);
  switch (op) {
    case Op.ShiftLeft:
    case Op.ShiftRight: {
      if (!w.isGuarded(node) || componentsOf(w, b)?.every((count) => count < 32)) return undefined;
      return plain(
        w,
        op,
        type,
        type,
        w.id(a),
        w.value(Spv.BitwiseAnd, module.type(b), w.id(b), types.constant(module.type(b), 31)),
      );
    }
    case Op.ExtractBits:
    case Op.InsertBits:
      return w.isGuarded(node) ? guardedField(w, node) : undefined;
    case Op.CountLeadingZeros:
      return w.value(Spv.ISub, type, types.constant(type, 31), w.extended(Std450.FindUMsb, type, w.id(a)));
    case Op.CountTrailingZeros:
      return w.extended(Std450.UMin, type, w.extended(Std450.FindILsb, type, w.id(a)), types.constant(type, 32));
    case Op.Pack4xI8:
    case Op.Pack4xU8:
      return pack(w, w.id(a), module.type(a));
    case Op.Pack4xI8Clamp:
    case Op.Pack4xU8Clamp: {
      const vector = module.type(a);
      const limits = op === Op.Pack4xI8Clamp ? [-128, 127] : [0, 255];
      return pack(
        w,
        plain(w, Op.Clamp, vector, vector, w.id(a), ...limits.map((limit) => types.constant(vector, limit))),
        vector,
      );
    }
    case Op.Unpack4xI8:
    case Op.Unpack4xU8:
      return w.value(Spv.CompositeConstruct, type, ...unpack(w, w.id(a), scalarOf(type)));
    case Op.Dot4I8Packed:
    case Op.Dot4U8Packed: {
      const right = unpack(w, w.id(b), type);
      const products = unpack(w, w.id(a), type).map((byte, i) => w.value(Spv.IMul, type, byte, right[i]));
      return products.reduce((sum, product) => w.value(Spv.IAdd, type, sum, product));
    }
    default:
      return undefined;
  }
}

function guardedField(w: Writer, node: NodeId): Id | undefined {
  const { module } = w;
  const [offset, count] = module.operands(node).slice(-2);
  if ((componentsOf(w, offset)?.[0] ?? 33) + (componentsOf(w, count)?.[0] ?? 33) <= 32) return undefined;
  const start = w.extended(Std450.UMin, Type.U32, w.id(offset), w.int(32));
  const length = w.extended(Std450.UMin, Type.U32, w.id(count), w.value(Spv.ISub, Type.U32, w.int(32), start));
  return plain(
    w,
    module.op(node),
    module.type(node),
    module.type(node),
    ...w.operands(node).slice(0, -2),
    start,
    length,
  );
}

function pack(w: Writer, vector: Id, type: Type): Id {
  const words = scalarOf(type) === Type.U32 ? vector : w.value(Spv.Bitcast, vectorOf(Type.U32, 4), vector);
  const bytes = BYTES.map((i) => w.value(Spv.CompositeExtract, Type.U32, words, i));
  return bytes.reduce((word, byte, i) => w.value(Spv.BitFieldInsert, Type.U32, word, byte, w.int(8 * i), w.int(8)));
}

function unpack(w: Writer, word: Id, scalar: Type): Id[] {
  const bits = scalar === Type.U32 ? word : w.value(Spv.Bitcast, scalar, word);
  return BYTES.map((i) => plain(w, Op.ExtractBits, scalar, scalar, bits, w.int(8 * i), w.int(8)));
}
