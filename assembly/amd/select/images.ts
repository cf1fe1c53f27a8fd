// Image instructions, and those for texel buffers.

import { allComponents, componentsRead } from '../../ir/components';
import {
  firstUse,
  immediateOf,
  isUsed,
  NONE,
  Node,
  nextUse,
  operand,
  operandCount,
  opOf,
  typeOf,
  userOf,
} from '../../ir/nodes';
import { Op } from '../../shared/ops';
import { isVector } from '../../shared/types';
import {
  gatheredChannelOf,
  Intrinsic,
  imageOpcodeOf,
  imageShapeOf,
  intrinsicOf,
  isCoherentImageAccess,
} from '../lower/intrinsics';
import { BUFFER_WORDS } from '../lower/resources';
import { RESIDENCY } from '../lower/sparse';
import { make, Vec } from '../machine/arena';
import { Instruction } from '../machine/instructions';
import { program } from '../machine/program';
import { constant, undefinedValue, Value } from '../machine/values';
import { Bank } from '../shared/machine';
import { Format, formatOf, Modifier, Opcode } from '../shared/opcodes';
import { asOne, eachInVgpr, emitIndexed, emitWith } from './accesses';
import { append, eachInBankOf, fresh, input, inputsFrom, NO_VALUE, splitInto, vectorFrom } from './emit';

/** The words of an address need not be neighbours, up to a number. */
function addressFrom(node: Node, first: i32): Vec<Value> {
  const address = inputsFrom(node, first, operandCount(node));
  const chip = program.chip;
  if (address.length <= chip.separateAddresses + i32(chip.gathersRest)) return eachInVgpr(address);
  if (!chip.gathersRest) return asOne(address);
  address.length = chip.separateAddresses;
  eachInVgpr(address).push(vectorFrom(inputsFrom(node, first + chip.separateAddresses, operandCount(node))));
  return address;
}

/** The operands from `first` on are the address. `result` and `data` may be absent. */
function emitImage(node: Node, first: i32, mask: i32, result: Value, data: Value): Instruction {
  const opcode = imageOpcodeOf(node);
  if (formatOf(opcode) === Format.Mubuf) return emitIndexed(opcode, result, input(node, 0), input(node, first), data);
  const samples = opcode >= Opcode.image_sample;
  const operands = addressFrom(node, first);
  operands.insert(0, data !== NO_VALUE ? data : undefinedValue());
  operands.insert(0, samples ? input(node, 1) : undefinedValue(Bank.Scalar, BUFFER_WORDS));
  operands.insert(0, input(node, 0));
  const instruction = emitWith(
    opcode,
    mask | (imageShapeOf(node) << 4),
    result,
    operands,
    intrinsicOf(node) !== Intrinsic.ImageRead,
  );
  if (!samples) instruction.modifiers |= Modifier.Unnormalized;
  return instruction;
}

/** A bit for each channel, and for the word of residency. */
function wordsRead(node: Node): i32 {
  if (isVector(typeOf(node))) return componentsRead(node);
  let read = 0;
  for (let use = firstUse(node); use !== NONE; use = nextUse(use)) read |= 1 << immediateOf(userOf(use));
  return read;
}

/** A sparse lookup may leave its registers as they were. */
function zerosFor(result: Value): Value {
  const zeros = append(Opcode.p_create_vector, 1, result.size);
  zeros.setDefinition(0, fresh(Bank.Vector, result.size));
  for (let i = 0; i < result.size; i++) zeros.setOperand(i, constant(0));
  return zeros.definition(0);
}

export function selectImageRead(node: Node): Vec<Value> {
  const opcode = imageOpcodeOf(node);
  const isGather = opcode >= Opcode.image_gather4_lz && opcode !== Opcode.image_get_lod;
  const wanted = wordsRead(node);
  const isSparse = wanted >> RESIDENCY !== 0;
  // It needs a channel, even if only residency is read.
  const read = isGather || formatOf(opcode) === Format.Mubuf ? allComponents(4) : max(wanted & allComponents(4), 1);
  const result = fresh(Bank.Vector, popcnt(read) + i32(isSparse));
  const cleared = isSparse ? zerosFor(result) : NO_VALUE;
  const instruction = emitImage(node, 2, isGather ? 1 << gatheredChannelOf(node) : read, result, cleared);
  if (isSparse) instruction.modifiers |= Modifier.Sparse;
  if (opOf(node) === Op.Intrinsic) instruction.modifiers |= Modifier.ReadOnly;
  if (isCoherentImageAccess(node)) instruction.modifiers |= Modifier.Coherent;
  const parts = eachInBankOf(node, splitInto(make<Vec<Value>>(), result));
  for (let channel = 0; channel < 4; channel++) if (!(read & (1 << channel))) parts.insert(channel, result);
  return parts;
}

export function selectImageStore(node: Node): void {
  const store = emitImage(node, 5, allComponents(4), NO_VALUE, vectorFrom(inputsFrom(node, 1, 5)));
  if (isCoherentImageAccess(node)) store.modifiers |= Modifier.Coherent;
}

export function selectImageAtomic(node: Node): Value {
  const data = vectorFrom(inputsFrom(node, 1, opOf(operand(node, 2)) === Op.Undef ? 2 : 3));
  const result = isUsed(node) ? fresh(Bank.Vector, data.size) : NO_VALUE;
  const atomic = emitImage(node, 3, allComponents(data.size), result, data);
  if (result === NO_VALUE) return constant(0);
  atomic.modifiers |= Modifier.Coherent;
  return splitInto(make<Vec<Value>>(), result)[0];
}
