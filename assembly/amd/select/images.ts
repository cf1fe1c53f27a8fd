// Image instructions.

import { allComponents, componentsRead } from '../../ir/components';
import { Node, operandCount, opOf } from '../../ir/nodes';
import { Op } from '../../shared/ops';
import { gatheredChannelOf, imageOpcodeOf, imageShapeOf } from '../lower/intrinsics';
import { BUFFER_WORDS } from '../lower/resources';
import { make, Vec } from '../machine/arena';
import { program } from '../machine/program';
import { undefinedValue, Value } from '../machine/values';
import { Bank } from '../shared/machine';
import { Modifier, Opcode } from '../shared/opcodes';
import { asOne, eachInVgpr, emitWith } from './accesses';
import { fresh, input, inputsFrom, NO_VALUE, splitInto, vectorFrom } from './emit';

/** From GFX10 on, the words of an address need not be neighbours, up to a number. */
function imageOperands(node: Node, first: i32): Vec<Value> {
  const address = inputsFrom(node, first, operandCount(node));
  const chip = program.chip;
  if (address.length <= chip.separateAddresses + i32(chip.gathersRest)) return eachInVgpr(address);
  if (!chip.gathersRest) return asOne(address);
  address.length = chip.separateAddresses;
  eachInVgpr(address).push(vectorFrom(inputsFrom(node, first + chip.separateAddresses, operandCount(node))));
  return address;
}

export function selectImageRead(node: Node): Vec<Value> {
  const opcode = imageOpcodeOf(node);
  const isGather = opcode >= Opcode.image_gather4_lz;
  const read = isGather ? allComponents(4) : componentsRead(node);
  const operands = imageOperands(node, 2);
  operands.insert(0, undefinedValue());
  operands.insert(0, opcode >= Opcode.image_sample ? input(node, 1) : undefinedValue(Bank.Scalar, BUFFER_WORDS));
  operands.insert(0, input(node, 0));
  const result = fresh(Bank.Vector, popcnt(read));
  const mask = isGather ? 1 << gatheredChannelOf(node) : read;
  const instruction = emitWith(opcode, mask | (imageShapeOf(node) << 4), result, operands, false);
  instruction.modifiers =
    (opOf(node) === Op.Intrinsic ? Modifier.ReadOnly : 0) | (opcode < Opcode.image_sample ? Modifier.Unnormalized : 0);
  const parts = splitInto(make<Vec<Value>>(), result);
  for (let channel = 0; channel < 4; channel++) if (!(read & (1 << channel))) parts.insert(channel, result);
  return parts;
}

export function selectImageStore(node: Node): void {
  const operands = imageOperands(node, 5);
  operands.insert(0, vectorFrom(inputsFrom(node, 1, 5)));
  operands.insert(0, undefinedValue(Bank.Scalar, BUFFER_WORDS));
  operands.insert(0, input(node, 0));
  const field = allComponents(4) | (imageShapeOf(node) << 4);
  const store = emitWith(Opcode.image_store, field, NO_VALUE, operands, true);
  store.modifiers |= Modifier.Unnormalized;
}
