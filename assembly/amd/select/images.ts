// Image instructions, and those for texel buffers.

import { allComponents, componentsRead } from '../../ir/components';
import { isUsed, Node, operand, operandCount, opOf } from '../../ir/nodes';
import { Op } from '../../shared/ops';
import { gatheredChannelOf, imageOpcodeOf, imageShapeOf, isCoherentImageAccess } from '../lower/intrinsics';
import { BUFFER_WORDS } from '../lower/resources';
import { make, Vec } from '../machine/arena';
import { Instruction } from '../machine/instructions';
import { program } from '../machine/program';
import { constant, undefinedValue, Value } from '../machine/values';
import { Bank } from '../shared/machine';
import { Format, formatOf, Modifier, Opcode } from '../shared/opcodes';
import { asOne, eachInVgpr, emitIndexed, emitWith } from './accesses';
import { eachInBankOf, fresh, input, inputsFrom, NO_VALUE, splitInto, vectorFrom } from './emit';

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
  const instruction = emitWith(opcode, mask | (imageShapeOf(node) << 4), result, operands, data !== NO_VALUE);
  if (!samples) instruction.modifiers |= Modifier.Unnormalized;
  return instruction;
}

export function selectImageRead(node: Node): Vec<Value> {
  const opcode = imageOpcodeOf(node);
  const isGather = opcode >= Opcode.image_gather4_lz && opcode !== Opcode.image_get_lod;
  const read = isGather || formatOf(opcode) === Format.Mubuf ? allComponents(4) : componentsRead(node);
  const result = fresh(Bank.Vector, popcnt(read));
  const instruction = emitImage(node, 2, isGather ? 1 << gatheredChannelOf(node) : read, result, NO_VALUE);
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
