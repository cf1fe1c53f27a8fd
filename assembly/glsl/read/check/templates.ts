// The types that take arguments in angle brackets: cooperative matrices, and the layouts and views of tensors.
// GL_KHR_cooperative_matrix, GL_NV_cooperative_matrix and GL_NV_cooperative_matrix2.

import { GlslMessage as Message } from '../../../../build/generated/glsl-messages';
import { Word } from '../../../../build/generated/glsl-words';
import { gathered, uint } from '../../../ir/builder';
import { carriedType, isCarriedAs } from '../../../ir/carried';
import { boolConstant, isConstant } from '../../../ir/constants';
import { immediateOf, NONE, Node } from '../../../ir/nodes';
import { elementOf, lengthNodeOf } from '../../../ir/type-table';
import { Spv } from '../../../shared/spirv-grammar';
import { isScalar, numberKindOf, scalarBytes, Type } from '../../../shared/types';
import { knowsVulkan } from '../dialect';
import { kindAt, nameAt, Token } from '../tokens';
import { typeOfWord } from '../words';
import { accept, advance, enterNested, expect, focusSince, leaveNested, reject } from './cursor';
import { specialisedNode } from './specialised';
import { held, NO_STEP, Step } from './tape';
import { isArrayType } from './types';
import { coerce, constantInteger, constantValue, demandInteger } from './values';

const MOST_DIMENSIONS = 5;
/** `gl_MatrixUseAccumulator` */
const LAST_USE = 2;

/** The grammar of expressions holds that of types, and so it is handed in. */
let parseArgument: () => Step = () => NO_STEP;

export function resetTemplates(parseUpToGreater: () => Step): void {
  parseArgument = parseUpToGreater;
}

export function isTemplate(token: Token): bool {
  return (
    knowsVulkan() &&
    kindAt(token) === Word.TypeName &&
    nameAt(token) >= Word.Coopmat &&
    nameAt(token) <= Word.TensorViewNV
  );
}

export function parseTemplate(): Type {
  const start = advance();
  const name = nameAt(start);
  const height = held.length;
  expect(Word.Less);
  let component = Type.Void;
  if (name === Word.Coopmat) {
    component = typeOfWord(nameAt(expect(Word.TypeName)));
    expect(Word.Comma);
  }
  enterNested();
  do held.push(parseArgument());
  while (accept(Word.Comma));
  leaveNested();
  expect(Word.Greater);
  focusSince(start);
  const steps: Step[] = [];
  for (let i = height; i < held.length; i++) steps.push(held[i]);
  held.length = height;
  if (name >= Word.TensorLayoutNV) return tensorType(name, steps);
  if (name !== Word.Coopmat)
    component = componentOfWidth(name, constantInteger(steps.shift(), Message.AnArgumentOf, name));
  const isNumber = isScalar(component) ? component !== Type.Bool : isCarriedAs(component, Spv.TypeFloat);
  if (!isNumber || steps.length !== 3 + i32(name === Word.Coopmat)) reject(Message.BadTypeArguments, name);
  const operands: Node[] = [];
  for (let i = 0; i < steps.length; i++) operands.push(operandFor(steps[i], name));
  if (name === Word.Coopmat && isConstant(operands[3]) && immediateOf(operands[3]) > LAST_USE)
    reject(Message.BadTypeArguments, name);
  return typeWith(
    name === Word.Coopmat ? Spv.TypeCooperativeMatrixKHR : Spv.TypeCooperativeMatrixNV,
    component,
    operands,
  );
}

function typeWith(opcode: Spv, component: Type, operands: Node[]): Type {
  for (let i = 0; i < operands.length; i++) gathered.push(operands[i]);
  return carriedType(opcode, component, operands.length);
}

/** `Void` if there is none. */
function componentOfWidth(name: Word, bits: i32): Type {
  for (let scalar = Type.I32; scalar <= Type.F64; scalar++)
    if (numberKindOf(scalar) === name - Word.FcoopmatNV && 8 * scalarBytes(scalar) === bits) return scalar;
  return Type.Void;
}

/** Constants of either sign give the same type. */
function operandFor(step: Step, name: Word): Node {
  demandInteger(step, Message.AnArgumentOf, name);
  const node = specialisedNode(step);
  if (node !== NONE && !isConstant(node)) return node;
  const value = constantInteger(step, Message.AnArgumentOf, name);
  if (value < 0) reject(Message.BadTypeArguments, name);
  return uint(value);
}

/** What is left out has its default: no clamping, or no dimensions of the view's own and no permutation. */
export function tensorType(name: Word, steps: Step[]): Type {
  const dimensions = steps.length > 0 ? constantInteger(steps[0], Message.AnArgumentOf, name) : 0;
  const isView = name === Word.TensorViewNV;
  const count = isView ? 2 + dimensions : 2;
  if (dimensions < 1 || dimensions > MOST_DIMENSIONS || steps.length > count) reject(Message.BadTypeArguments, name);
  const operands: Node[] = [uint(dimensions)];
  for (let i = 1; i < count; i++) {
    const isGiven = i < steps.length;
    if (!isView || i > 1) operands.push(isGiven ? operandFor(steps[i], name) : uint(max(i - 2, 0)));
    else
      operands.push(
        isGiven ? constantValue(coerce(steps[i], Type.Bool), Message.AnArgumentOf, name) : boolConstant(false),
      );
  }
  return typeWith(isView ? Spv.TypeTensorViewNV : Spv.TypeTensorLayoutNV, Type.Void, operands);
}

/** Of a tensor's layout or view. */
export function dimensionsOf(type: Type): i32 {
  let shape = elementOf(type);
  while (isArrayType(elementOf(shape))) shape = elementOf(shape);
  return immediateOf(lengthNodeOf(shape));
}
