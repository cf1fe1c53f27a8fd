import { has, Op, Trait } from '../../../assembly/shared/ops';
import { OP_NAMES } from '../../ir/enum-names';

/** From the loosest. */
export const enum Precedence {
  Conditional,
  LogicalOr,
  LogicalAnd,
  BitOr,
  BitXor,
  BitAnd,
  Equality,
  Relational,
  Shift,
  Additive,
  Multiplicative,
  Unary,
  Postfix,
}

export interface Operator {
  text: string;
  /** The compound assignment. */
  assignment: string;
  precedence: Precedence;
  /** What an operand must be for a person to do without parentheses, unless it is the same operator. */
  plain: Precedence;
}

const operator = (symbol: string, precedence: Precedence, plain = precedence): Operator => ({
  text: ` ${symbol} `,
  assignment: ` ${symbol}= `,
  precedence,
  plain,
});

export const LOGICAL_OR = operator('||', Precedence.LogicalOr, Precedence.Equality);
export const LOGICAL_AND = operator('&&', Precedence.LogicalAnd, Precedence.Equality);

export const OPERATORS = new Array<Operator | undefined>(Op.Count).fill(undefined);
OPERATORS[Op.Add] = operator('+', Precedence.Additive);
OPERATORS[Op.Sub] = operator('-', Precedence.Additive);
OPERATORS[Op.Mul] = OPERATORS[Op.MatrixMul] = operator('*', Precedence.Multiplicative);
OPERATORS[Op.Div] = operator('/', Precedence.Multiplicative);
OPERATORS[Op.Rem] = operator('%', Precedence.Multiplicative);
OPERATORS[Op.And] = operator('&', Precedence.BitAnd, Precedence.Unary);
OPERATORS[Op.Or] = operator('|', Precedence.BitOr, Precedence.Unary);
OPERATORS[Op.Xor] = operator('^', Precedence.BitXor, Precedence.Unary);
OPERATORS[Op.ShiftLeft] = operator('<<', Precedence.Shift, Precedence.Unary);
OPERATORS[Op.ShiftRight] = operator('>>', Precedence.Shift, Precedence.Unary);
OPERATORS[Op.Equal] = operator('==', Precedence.Equality, Precedence.Shift);
OPERATORS[Op.NotEqual] = operator('!=', Precedence.Equality, Precedence.Shift);
OPERATORS[Op.Less] = operator('<', Precedence.Relational);
OPERATORS[Op.LessEqual] = operator('<=', Precedence.Relational);
OPERATORS[Op.Greater] = operator('>', Precedence.Relational);
OPERATORS[Op.GreaterEqual] = operator('>=', Precedence.Relational);

const RENAMED: Partial<Record<Op, string>> = {
  [Op.Select]: 'mix',
  [Op.Less]: 'lessThan',
  [Op.LessEqual]: 'lessThanEqual',
  [Op.Greater]: 'greaterThan',
  [Op.GreaterEqual]: 'greaterThanEqual',
  [Op.Round]: 'roundEven',
  [Op.InverseSqrt]: 'inversesqrt',
  [Op.Atan2]: 'atan',
  [Op.FaceForward]: 'faceforward',
  [Op.IsNan]: 'isnan',
  [Op.IsInf]: 'isinf',
  [Op.Pack2x16snorm]: 'packSnorm2x16',
  [Op.Pack2x16unorm]: 'packUnorm2x16',
  [Op.Pack2x16float]: 'packHalf2x16',
  [Op.Unpack2x16snorm]: 'unpackSnorm2x16',
  [Op.Unpack2x16unorm]: 'unpackUnorm2x16',
  [Op.Unpack2x16float]: 'unpackHalf2x16',
};

/** The builtin function for an operation that has been through `expandOperations`, if GLSL ES has one. */
export function builtinFor(op: Op): string | undefined {
  if (!has(op, Trait.Calculates | Trait.ByComponent) || has(op, Trait.Subgroup)) return undefined;
  if (has(op, Trait.Derivative)) return OP_NAMES[op].replace(/Coarse|Fine/, '').replace('dp', 'dF');
  return RENAMED[op] ?? OP_NAMES[op];
}

/** The operands of a builtin that may, all together, be scalars in the place of their splats. */
export const SCALAR_OPERANDS: Partial<Record<Op, readonly number[]>> = {
  [Op.Min]: [1],
  [Op.Max]: [1],
  [Op.Clamp]: [1, 2],
  [Op.Step]: [0],
  [Op.Smoothstep]: [0, 1],
};
