// Writes the instructions that the reader carried through: see ir/carried.ts.

import { isPointer } from '../../analysis/memory';
import { carriedOpcodeOf, isMarked, isNonUniformIndex } from '../../ir/carried';
import { Node, operand, operandCount, opOf, typeOf } from '../../ir/nodes';
import { isHandleType, isPlainData } from '../../ir/type-table';
import { Op } from '../../shared/ops';
import { Decoration, Spv } from '../../shared/spirv-grammar';
import { Type } from '../../shared/types';
import { asLongInteger, isOnlyAddressed, resistsCasts } from './addresses';
import { importExtendedSet } from './header';
import { addressOf, isNonUniform, writeLoad } from './memory';
import { requireForInstruction } from './needs';
import { body, decorate, executionModes, Id, NO_ID, start } from './sections';
import { typeId } from './types';
import { idOf, wordFor } from './values';
import { declarePointerValue, functionInHand, noteCall } from './variables';

export function writeCarried(node: Node): Id {
  const opcode = carriedOpcodeOf(node);
  const isMode = opcode === Spv.ExecutionMode || opcode === Spv.ExecutionModeId;
  if (isOnlyAddressed(node)) return NO_ID;
  if (opcode === Spv.Bitcast && resistsCasts(typeOf(operand(node, 0))))
    return start(opcode, asLongInteger(operand(node, 0))).yielding(typeId(typeOf(node)));
  requireForInstruction(node);
  const instruction = start(opcode);
  if (isMode) instruction.add(idOf(functionInHand));
  if (opcode === Spv.ExtInst) instruction.add(importExtendedSet());
  for (let i = 0; i < operandCount(node); i++) instruction.add(operandWord(node, i));
  if (typeOf(node) === Type.Void) return instruction.appendTo(isMode ? executionModes : body);
  const id = instruction.yielding(typeId(typeOf(node)));
  if (isNonUniformIndex(node) || (!isPlainData(typeOf(node)) && isNonUniform(node)))
    decorate(id, Decoration.NonUniform);
  if (isPointer(node)) declarePointerValue(node, id);
  return id;
}

function operandWord(node: Node, index: i32): i32 {
  const value = operand(node, index);
  if (opOf(value) === Op.Function) {
    noteCall(value);
    return idOf(value);
  }
  if (isPointer(value)) return addressOf(value);
  if (!isHandleType(typeOf(value))) return wordFor(node, index);
  if (isMarked(node, index)) return addressOf(value);
  // A sampled image has to be made in the block that uses it.
  return opOf(value) === Op.Carried ? writeCarried(value) : writeLoad(value);
}
