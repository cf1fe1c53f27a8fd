// From linked nodes to the word stream: the constants in use, then everything else in order, numbered densely.
import { Op, Trait } from '../shared/ops';
import { Field, Header, Packing, TypeField } from '../shared/stream';
import { Type } from '../shared/types';
import { List } from '../support/list';
import { SideTable } from '../support/side-table';
import { attributeWords } from './attributes';
import {
  flagsOf,
  immediateOf,
  is,
  NONE,
  Node,
  nameOf,
  next,
  operand,
  operandCount,
  opOf,
  spanOf,
  typeOf,
} from './nodes';
import { lengthNodeOf, offsetOfRow, typeLimit, typeWords } from './type-table';

const savedAs = new SideTable();

/** A stream with the attribute sets and the types, and no nodes. */
export function saveTables(stream: List): void {
  stream.resize(Header.Size);
  stream[Header.AttributeWords] = attributeWords.length;
  stream[Header.TypeWords] = typeWords.length;
  stream[Header.NodeCount] = 0;
  stream.append(attributeWords, 0, attributeWords.length);
  stream.append(typeWords, 0, typeWords.length);
}

export function saveModule(stream: List): void {
  savedAs.clear();
  saveTables(stream);
  const typesAt = stream.length - typeWords.length;
  for (let node = next(NONE); node !== NONE; node = next(node)) saveConstantOperands(stream, node);
  for (let type = Type.FirstInTable; type < typeLimit(); type++) saveIfConstant(stream, lengthNodeOf(type));
  for (let node = next(NONE); node !== NONE; node = next(node)) saveNode(stream, node);
  for (let type = Type.FirstInTable; type < typeLimit(); type++) {
    if (lengthNodeOf(type) !== NONE)
      stream[typesAt + offsetOfRow(type) + TypeField.Detail] = savedAs[lengthNodeOf(type)];
  }
}

function saveConstantOperands(stream: List, node: Node): void {
  for (let i = 0; i < operandCount(node); i++) saveIfConstant(stream, operand(node, i));
}

function saveIfConstant(stream: List, value: Node): void {
  if (!is(value, Trait.Constant) || savedAs[value] !== NONE) return;
  saveConstantOperands(stream, value);
  saveNode(stream, value);
}

function saveNode(stream: List, node: Node): void {
  const op = opOf(node);
  const count = operandCount(node);
  const at = stream.length;
  // The immediates of markers and phis are the core's own bookkeeping.
  const isInternal = op === Op.Phi || (is(node, Trait.Marker) && op !== Op.Function);
  stream.resize(at + Field.Operands + count);
  stream[at + Field.Head] = op | (count << Packing.OpBits);
  stream[at + Field.Type] = typeOf(node);
  stream[at + Field.Flags] = flagsOf(node);
  stream[at + Field.Immediate] = isInternal ? 0 : immediateOf(node);
  stream[at + Field.Name] = nameOf(node);
  stream[at + Field.Span] = spanOf(node);
  for (let i = 0; i < count; i++) stream[at + Field.Operands + i] = savedAs[operand(node, i)];
  const id = stream[Header.NodeCount] + 1;
  stream[Header.NodeCount] = id;
  savedAs[node] = id;
}
