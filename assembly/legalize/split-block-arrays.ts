// Takes each array of blocks apart into a buffer for each element. An access to an element that is chosen at run time
// becomes a switch.

import { pointeeOf } from '../analysis/memory';
import { attributesOf, withAttribute } from '../ir/attributes';
import { beginSwitch } from '../ir/build-constructs';
import { before, declaration, emitBlank } from '../ir/builder';
import { constantIndex } from '../ir/constants';
import { nextAtModuleLevel } from '../ir/control-flow';
import { remove, replace } from '../ir/edit';
import { refuse } from '../ir/findings';
import {
  appendOperand,
  firstUse,
  flagsOf,
  immediateOf,
  is,
  isUsed,
  NONE,
  Node,
  nameOf,
  next,
  operand,
  operandCount,
  opOf,
  setFlags,
  setImmediate,
  typeOf,
  userOf,
} from '../ir/nodes';
import { countOf, elementOf, kindOf, pointerLike } from '../ir/type-table';
import { Attribute } from '../shared/attributes';
import { Op, Trait } from '../shared/ops';
import { ResourceProblem } from '../shared/problems/resources';
import { Kind } from '../shared/types';
import { listInstead, tidyLists } from './listed-globals';
import { demandFewParts, demandRoom, elementPath, identifierOf, isBlock } from './resources';
import { accessesOf } from './stage-variables';
import { beginCaseOf, endSwitchFor, passResult } from './switch-on-index';

export function splitBlockArrays(): bool {
  let progress = false;
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node)) {
    if (!isBlock(node) || kindOf(pointeeOf(node)) !== Kind.Array || kindOf(elementOf(pointeeOf(node))) !== Kind.Struct)
      continue;
    split(node);
    progress = true;
  }
  if (progress) tidyLists();
  return progress;
}

function split(array: Node): void {
  const type = pointeeOf(array);
  const blocks: Node[] = [];
  demandFewParts(countOf(type), array);
  before(array);
  for (let i = 0; i < countOf(type); i++) {
    const name = identifierOf(elementPath(nameOf(array), i));
    const attributes = withAttribute(attributesOf(array), Attribute.Element, i);
    blocks.push(declaration(Op.Global, pointerLike(typeOf(array), elementOf(type)), name, attributes));
    listInstead(blocks[i], array);
  }
  const steps = accessesOf(array);
  for (let i = 0; i < steps.length; i++) {
    const step = steps[i];
    if (opOf(step) !== Op.Element) refuse(ResourceProblem.ArrayOfBlocks, step);
    const index = constantIndex(operand(step, 1), type);
    if (index >= 0) replace(step, blocks[index]);
    else switchAtUses(step, step, blocks);
  }
  remove(array);
}

/** `pointer` is `choice`, which picks one of the blocks, or narrows it. */
function switchAtUses(pointer: Node, choice: Node, blocks: Node[]): void {
  while (isUsed(pointer)) {
    const user = userOf(firstUse(pointer));
    if (is(user, Trait.Access)) {
      switchAtUses(user, choice, blocks);
      continue;
    }
    demandRoom(user);
    before(user);
    const opener = beginSwitch(operand(choice, 1));
    for (let i = 0, arm = opener; i < blocks.length; i++) {
      arm = beginCaseOf(opener, arm, i);
      passResult(copyFor(user, choice, blocks[i]), user);
    }
    replace(user, endSwitchFor(opener, user));
  }
  remove(pointer);
}

/** The instruction, with the steps from `choice` to its first operand, for one block. */
function copyFor(node: Node, choice: Node, block: Node): Node {
  if (node === choice) return block;
  const pointer = copyFor(operand(node, 0), choice, block);
  const copy = emitBlank(opOf(node), typeOf(node), 0);
  for (let i = 0; i < operandCount(node); i++) appendOperand(copy, i === 0 ? pointer : operand(node, i));
  setImmediate(copy, immediateOf(node));
  setFlags(copy, flagsOf(node));
  return copy;
}
