import { Op } from '../../../assembly/shared/ops';

/** From the loosest. WGSL's levels do not all nest: see `Operator`. */
export const enum Precedence {
  Bitwise,
  Logical,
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
  /** What each operand must be to go without parentheses. The same operator may be on the left if it `chains`. */
  left: Precedence;
  right: Precedence;
  chains: boolean;
}

function operator(symbol: string, precedence: Precedence, left: Precedence, right = left): Operator {
  const chains = precedence <= Precedence.Logical;
  return { text: ` ${symbol} `, assignment: ` ${symbol}= `, precedence, left, right, chains };
}

const additive = (symbol: string): Operator =>
  operator(symbol, Precedence.Additive, Precedence.Additive, Precedence.Multiplicative);
const multiplicative = (symbol: string): Operator =>
  operator(symbol, Precedence.Multiplicative, Precedence.Multiplicative, Precedence.Unary);
const bitwise = (symbol: string): Operator => operator(symbol, Precedence.Bitwise, Precedence.Unary);
const shift = (symbol: string): Operator => operator(symbol, Precedence.Shift, Precedence.Unary);
const relational = (symbol: string): Operator => operator(symbol, Precedence.Relational, Precedence.Shift);

export const LOGICAL_AND = operator('&&', Precedence.Logical, Precedence.Relational);
export const LOGICAL_OR = operator('||', Precedence.Logical, Precedence.Relational);

export const OPERATORS = new Array<Operator | undefined>(Op.Count).fill(undefined);
OPERATORS[Op.Add] = additive('+');
OPERATORS[Op.Sub] = additive('-');
OPERATORS[Op.Mul] = OPERATORS[Op.MatrixMul] = multiplicative('*');
OPERATORS[Op.Div] = multiplicative('/');
OPERATORS[Op.Rem] = multiplicative('%');
OPERATORS[Op.And] = bitwise('&');
OPERATORS[Op.Or] = bitwise('|');
OPERATORS[Op.Xor] = bitwise('^');
OPERATORS[Op.ShiftLeft] = shift('<<');
OPERATORS[Op.ShiftRight] = shift('>>');
OPERATORS[Op.Equal] = relational('==');
OPERATORS[Op.NotEqual] = relational('!=');
// In `a < b >> c`, the `<` and the first `>` would be read as a template list.
OPERATORS[Op.Less] = operator('<', Precedence.Relational, Precedence.Shift, Precedence.Additive);
OPERATORS[Op.LessEqual] = relational('<=');
OPERATORS[Op.Greater] = relational('>');
OPERATORS[Op.GreaterEqual] = relational('>=');
