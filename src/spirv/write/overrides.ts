// Overrides as specialisation constants. SPIR-V can derive one from another only by integer and logical operations.
import { has, Op, Trait } from '../../../assembly/shared/ops';
import { Decoration, Spv } from '../../../assembly/shared/spirv-grammar';
import {
  isFloat,
  isInteger,
  isScalar,
  isScalarOrVector,
  isVector,
  lanesOf,
  scalarOf,
  Type,
  withScalar,
} from '../../../assembly/shared/types';
import { type NodeId, swizzleLanes } from '../../ir/node';
import { forScalar, INSTRUCTIONS } from '../tables';
import type { Id } from './binary';
import { literalOf } from './types';
import type { Writer } from './writer';

export function declareOverride(w: Writer, node: NodeId): void {
  const { module, binary, types } = w;
  const type = module.type(node);
  const [initial] = module.operands(node);
  const { id: specId } = module.attributes(node);
  // One that follows others has no ID, even once they have their values and it is a constant.
  if (specId === undefined || (initial && module.op(initial) !== Op.Const)) return;
  // Without a default, 1 at least makes a valid length or size.
  const value = initial ? module.scalarValue(initial) : Number(isInteger(type));
  const id =
    type === Type.Bool
      ? binary.declare(value ? Spv.SpecConstantTrue : Spv.SpecConstantFalse, types.of(type), [])
      : binary.declare(Spv.SpecConstant, types.of(type), [literalOf(type, value)]);
  binary.decorate(id, Decoration.SpecId, specId);
  w.name(id, node);
  w.ids[node] = id;
}

/** An instruction outside any function, or an override that follows others and so cannot be set itself. */
export function specializationOf(w: Writer, node: NodeId): Id {
  const { module, binary, types } = w;
  const op = module.op(node);
  const type = module.type(node);
  const operands = module.operands(node);
  const source = module.type(operands[0]);
  const derive = (spv: Spv, ...ids: number[]): Id => binary.declare(Spv.SpecConstantOp, types.of(type), [spv, ...ids]);
  const repeated = (whole: Type, part: Id): Id =>
    binary.declare(Spv.SpecConstantComposite, types.of(whole), new Array(module.types.countOf(whole)).fill(part));
  const [first] = w.operands(node);
  if (op === Op.Override) return first;
  if (op === Op.Extract) return derive(Spv.CompositeExtract, first, module.immediate(node));
  if (op === Op.Swizzle)
    return derive(Spv.VectorShuffle, first, first, ...swizzleLanes(module.immediate(node), lanesOf(type)));
  if (op === Op.Construct && operands.length === module.types.countOf(type))
    return binary.declare(Spv.SpecConstantComposite, types.of(type), w.operands(node));
  if (op === Op.Splat) return repeated(type, first);

  // Unlike the IR, SPIR-V does not mix a vector and a scalar.
  const ids = operands.map((operand) => {
    const own = module.type(operand);
    return isVector(type) && isScalar(own) ? repeated(withScalar(type, own), w.id(operand)) : w.id(operand);
  });
  const [a, b, c] = ids;
  if (op === Op.Select && isScalarOrVector(type)) return derive(Spv.Select, c, b, a);
  if (op === Op.Convert && scalarOf(source) === Type.Bool)
    return derive(Spv.Select, a, types.constant(type, 1), types.constant(type, 0));
  if (!isFloat(source) && !isFloat(type)) {
    if (op === Op.Convert || op === Op.Bitcast)
      return derive(scalarOf(type) === Type.Bool ? Spv.INotEqual : Spv.IAdd, a, types.constant(source, 0));
    if (op === Op.Min || op === Op.Max) {
      const less = forScalar(INSTRUCTIONS[Op.Less] ?? [], type);
      const isLess = binary.declare(Spv.SpecConstantOp, types.of(withScalar(type, Type.Bool)), [less, a, b]);
      return op === Op.Min ? derive(Spv.Select, isLess, a, b) : derive(Spv.Select, isLess, b, a);
    }
    const codes = INSTRUCTIONS[op];
    const isOperator =
      has(op, Trait.Broadcasts | Trait.Comparison) ||
      [Op.And, Op.Or, Op.Xor, Op.ShiftLeft, Op.ShiftRight, Op.Negate, Op.Not].includes(op);
    if (codes && isOperator) return derive(forScalar(codes, source), ...ids);
  }
  return w.refuse(node, 'SPIR-V cannot compute this before the shader runs', 'give the overrides in it their values');
}
