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

const logical = (symbol: string): Operator => operator(symbol, Precedence.Logical, Precedence.Relational);

let operators: (Operator | undefined)[] | undefined;
let logicals: Operator[] | undefined;

export function operatorFor(op: Op): Operator | undefined {
  operators ??= listOperators();
  return operators[op];
}

/** `||` or `&&`. */
export function logicalOperator(isDisjunction: boolean): Operator {
  logicals ??= [logical('&&'), logical('||')];
  return logicals[Number(isDisjunction)];
}

function listOperators(): (Operator | undefined)[] {
  const table = new Array<Operator | undefined>(Op.Count).fill(undefined);
  table[Op.Add] = additive('+');
  table[Op.Sub] = additive('-');
  table[Op.Mul] = table[Op.MatrixMul] = multiplicative('*');
  table[Op.Div] = multiplicative('/');
  table[Op.Rem] = multiplicative('%');
  table[Op.And] = bitwise('&');
  table[Op.Or] = bitwise('|');
  table[Op.Xor] = bitwise('^');
  table[Op.ShiftLeft] = shift('<<');
  table[Op.ShiftRight] = shift('>>');
  table[Op.Equal] = relational('==');
  table[Op.NotEqual] = relational('!=');
  // In `a < b >> c`, the `<` and the first `>` would be read as a template list.
  table[Op.Less] = operator('<', Precedence.Relational, Precedence.Shift, Precedence.Additive);
  table[Op.LessEqual] = relational('<=');
  table[Op.Greater] = relational('>');
  table[Op.GreaterEqual] = relational('>=');
  return table;
}
