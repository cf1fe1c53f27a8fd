// Writes one instruction that is no part of the control flow.

import { isPointer } from '../../analysis/memory';
import { refuse } from '../../ir/findings';
import { flagsOf, is, Node, operand, operandCount, opOf, typeOf } from '../../ir/nodes';
import { isHandleType } from '../../ir/type-table';
import { Op, Trait } from '../../shared/ops';
import { SpirvProblem } from '../../shared/problems/spirv';
import { Capability, Decoration, Spv } from '../../shared/spirv-grammar';
import { Flag } from '../../shared/stream';
import { isFloat, isInteger, scalarBytes } from '../../shared/types';
import { writeAddressed } from './addresses';
import { mayContract, writeArithmetic } from './arithmetic';
import { writeCarried } from './carried';
import { nameAfter, noteLine } from './debug';
import { requireCapability } from './header';
import { writeTextureOperation } from './images';
import { addressOf, writeArrayLength, writeAtomic, writeBarrier, writeIndex, writeLoad, writeStore } from './memory';
import { body, decorate, Id, NO_ID, perform, start } from './sections';
import { writeSubgroupOperation } from './subgroups';
import { typeId } from './types';
import { idOf, operandId, setId } from './values';
import { noteCall } from './variables';

export function writeInstruction(node: Node): void {
  const type = typeOf(node);
  // Steps towards a pointer or a handle are written where they are used.
  if (is(node, Trait.Access) || isHandleType(type)) return;
  noteLine(node);
  const length = body.length;
  const id = writeOperation(node);
  setId(node, id);
  // What wrote nothing has the ID of another value, and must not decorate that.
  if (id === NO_ID || body.length === length) return;
  nameAfter(id, node);
  if (flagsOf(node) & Flag.Exact && mayContract(node)) decorate(id, Decoration.NoContraction);
  if (flagsOf(node) & Flag.Precision && (isInteger(type) || isFloat(type)) && scalarBytes(type) === 4)
    decorate(id, Decoration.RelaxedPrecision);
}

function writeOperation(node: Node): Id {
  if (is(node, Trait.Intrinsic)) return writeCarried(node);
  if (is(node, Trait.Texture)) return writeTextureOperation(node);
  if (is(node, Trait.Subgroup)) return writeSubgroupOperation(node);
  if (is(node, Trait.Atomic)) return writeAtomic(node);
  switch (opOf(node)) {
    case Op.Load:
      return writeLoad(operand(node, 0));
    case Op.Store:
      writeStore(operand(node, 0), operandId(node, 1));
      return NO_ID;
    case Op.Addressed:
      return writeAddressed(node);
    case Op.Index:
      return writeIndex(node);
    case Op.ArrayLength:
      return writeArrayLength(operand(node, 0));
    case Op.Call:
      return writeCall(node);
    case Op.Discard:
      requireCapability(Capability.DemoteToHelperInvocation);
      perform(Spv.DemoteToHelperInvocation);
      return NO_ID;
    case Op.Barrier:
      writeBarrier(node);
      return NO_ID;
  }
  return writeArithmetic(node);
}

/** A handle is passed as a pointer to it. */
function writeCall(call: Node): Id {
  noteCall(operand(call, 0));
  const instruction = start(Spv.FunctionCall, operandId(call, 0));
  for (let i = 1; i < operandCount(call); i++) {
    const argument = operand(call, i);
    if (is(argument, Trait.Access)) refuse(SpirvProblem.PointerToPart, call);
    instruction.add(isPointer(argument) || isHandleType(typeOf(argument)) ? addressOf(argument) : idOf(argument));
  }
  return instruction.yielding(typeId(typeOf(call)));
}
