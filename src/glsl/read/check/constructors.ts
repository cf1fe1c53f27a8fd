import { MAX_CONSTANT_BYTES } from '../../../../assembly/shared/limits';
import { Op } from '../../../../assembly/shared/ops';
import {
  columnOf,
  columnsOf,
  isMatrix,
  isScalar,
  Kind,
  lanesOf,
  scalarOf,
  TextureFlag,
  Type,
} from '../../../../assembly/shared/types';
import { type Node, Precision } from '../program';
import type { Checker } from './checker';
import { Holds } from './types';
import {
  byColumns,
  coerce,
  convert,
  detach,
  extract,
  inheritPrecision,
  leading,
  memberPrecision,
  range,
  splat,
  swizzle,
} from './values';

export function construct(c: Checker, type: Type, args: readonly Node[]): Node {
  const { tape, types } = c;
  if (types.kindOf(type) === Kind.Texture && !c.isWebGl) return combine(c, type, args);
  if (types.holds(type, Holds.Handle | Holds.Void)) c.fail('invalid-type', `${types.nameOf(type)} has no constructor`);
  if (args.length === 0) c.fail('argument-count', 'a constructor needs arguments');
  if (type >= Type.FirstInTable) return aggregate(c, type, args);
  for (const arg of args) {
    if (scalarOf(tape.type(arg)) === Type.Void)
      c.pointAt(arg).fail('type-mismatch', `${types.nameOf(type)} cannot be made from ${c.typeName(arg)}`);
  }

  const [first] = args;
  if (args.length === 1 && isScalar(tape.type(first))) {
    const value = convert(c, first, scalarOf(type));
    return isMatrix(type)
      ? byColumns(c, type, (i) => diagonalColumn(c, type, i, value))
      : detach(c, splat(c, value, type));
  }
  if (isMatrix(type) && args.some((arg) => isMatrix(tape.type(arg)))) {
    if (args.length > 1) c.fail('argument-count', 'a matrix that is made from a matrix takes no other arguments');
    return tape.type(first) === type ? detach(c, first) : resize(c, type, first);
  }
  const columns = gather(c, type, args);
  return isMatrix(type) ? c.add(Op.Construct, type, columns) : detach(c, columns[0]);
}

/** An array or struct, from one value for each element. */
export function aggregate(c: Checker, declared: Type, args: readonly Node[]): Node {
  const { tape, types } = c;
  const isArray = types.isArray(declared);
  if (isArray) c.needVersion(300, 'an array constructor');
  const type = isArray ? sizedLike(c, declared, types.array(tape.type(args[0]), args.length)) : declared;
  const count = types.table.countOf(type);
  if (count !== args.length)
    c.fail('argument-count', `${types.nameOf(type)} takes ${count} values, not ${args.length}`);
  const isStruct = types.kindOf(type) === Kind.Struct;
  const parts = args.map((arg, i) => {
    const part = coerce(c, arg, types.elementOf(type, i));
    return isStruct ? inheritPrecision(c, part, memberPrecision(c, type, i)) : part;
  });
  if (types.holds(type, Holds.NoValue)) c.fail('invalid-type', `${types.nameOf(type)} has no constructor`);
  const result = c.add(Op.Construct, type, parts);
  if (tape.values[result] !== undefined && types.table.sizeOf(type) > MAX_CONSTANT_BYTES)
    c.fail('limit', `this constant is over ${MAX_CONSTANT_BYTES} bytes`);
  return isStruct ? tape.setPrecision(result, Precision.None) : result;
}

/** A type, with the lengths that it leaves out taken from another. */
export function sizedLike(c: Checker, type: Type, model: Type): Type {
  const { types } = c;
  if (!types.isArray(type) || !types.isArray(model)) return type;
  const length = types.table.countOf(type) || types.table.countOf(model);
  return types.array(sizedLike(c, types.elementOf(type), types.elementOf(model)), length);
}

function diagonalColumn(c: Checker, matrix: Type, index: number, value: Node): Node {
  const rows = range(lanesOf(matrix)).map((row) => (row === index ? value : c.constant(Type.F32, 0)));
  return c.add(Op.Construct, columnOf(matrix), rows);
}

/** What the smaller matrix lacks comes from the identity. */
function resize(c: Checker, type: Type, matrix: Node): Node {
  const from = c.tape.type(matrix);
  const rows = lanesOf(type);
  return byColumns(c, type, (i) => {
    if (i >= columnsOf(from)) return diagonalColumn(c, type, i, c.constant(Type.F32, 1));
    const column = extract(c, matrix, i);
    if (rows <= lanesOf(from)) return leading(c, column, rows);
    const rest = range(rows - lanesOf(from), lanesOf(from)).map((row) => c.constant(Type.F32, +(row === i)));
    return c.add(Op.Construct, columnOf(type), [column, ...rest]);
  });
}

/** Deals the arguments' components, in order, into the columns of a type. */
function gather(c: Checker, type: Type, args: readonly Node[]): Node[] {
  const { tape } = c;
  const rows = lanesOf(type);
  const columns: Node[] = [];
  let parts: Node[] = [];
  let filled = 0;
  const wanted = rows * columnsOf(type);
  for (const arg of args) {
    if (filled === wanted)
      c.pointAt(arg).fail('argument-count', `${c.types.nameOf(type)} has no room for this argument`);
    const from = tape.type(arg);
    const size = lanesOf(from);
    for (let column = 0; column < columnsOf(from) && filled < wanted; column++) {
      const source = isMatrix(from) ? extract(c, arg, column) : arg;
      for (let lane = 0; lane < size && filled < wanted; ) {
        const taken = Math.min(size - lane, rows - (filled % rows));
        parts.push(convert(c, taken === size ? source : swizzle(c, source, range(taken, lane)), scalarOf(type)));
        lane += taken;
        filled += taken;
        if (filled % rows > 0) continue;
        columns.push(parts.length === 1 ? parts[0] : c.add(Op.Construct, columnOf(type), parts));
        parts = [];
      }
    }
  }
  if (filled < wanted) c.fail('argument-count', `${c.types.nameOf(type)} needs ${wanted} components, not ${filled}`);
  return columns;
}

/** Vulkan's `sampler2D(texture, sampler)`. It is no value: a texture function takes it apart again. */
function combine(c: Checker, type: Type, args: readonly Node[]): Node {
  const name = c.types.nameOf(type);
  const texture = name.replace('sampler', 'texture').replace('Shadow', '');
  const isCombined = (c.types.textureOf(type)?.flags ?? 0) & TextureFlag.Combined;
  if (
    !isCombined ||
    args.length !== 2 ||
    c.typeName(args[0]) !== texture ||
    c.types.kindOf(c.tape.type(args[1])) !== Kind.Sampler
  )
    c.fail(
      'type-mismatch',
      isCombined ? `${name} is made from a ${texture} and a sampler` : `${name} has no constructor`,
    );
  return c.tape.setPrecision(c.add(Op.None, type, args), c.tape.precision(args[0]));
}
