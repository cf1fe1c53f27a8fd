// Makes an entry point's `parameter` variables its parameters and its result. See "Stage inputs and outputs" in
// docs/ir.md: an input is only loaded whole, and the output is only stored just before a return.

import { pointeeOf } from '../analysis/memory';
import { Attributes, attributesOf, setAttributes, withoutAttribute } from '../ir/attributes';
import { before, declaration, imitate } from '../ir/builder';
import { bodyOf } from '../ir/control-flow';
import { remove, replace } from '../ir/edit';
import { functionOf, listedIn, nextEntryPoint, unlist } from '../ir/entry-points';
import { appendOperand, firstUse, isUsed, NONE, Node, nameOf, next, operand, setType, userOf } from '../ir/nodes';
import { Attribute } from '../shared/attributes';
import { Op } from '../shared/ops';
import { Space } from '../shared/types';

export function makeParameters(): bool {
  let progress = false;
  for (let entry = nextEntryPoint(NONE); entry !== NONE; entry = nextEntryPoint(entry)) {
    const inputs = listedIn(entry, Space.Input);
    const outputs = listedIn(entry, Space.Output);
    for (let i = 0; i < inputs.length; i++) makeParameter(functionOf(entry), inputs[i]);
    if (outputs.length > 0) makeResult(functionOf(entry), outputs[0]);
    if (inputs.length + outputs.length > 0) progress = true;
  }
  return progress;
}

function ownAttributes(variable: Node): Attributes {
  return withoutAttribute(attributesOf(variable), Attribute.Parameter);
}

function makeParameter(fn: Node, input: Node): void {
  before(bodyOf(fn));
  imitate(input);
  const param = declaration(Op.Param, pointeeOf(input), nameOf(input), ownAttributes(input));
  unlist(input);
  while (isUsed(input)) replace(userOf(firstUse(input)), param);
  remove(input);
}

function makeResult(fn: Node, output: Node): void {
  setType(fn, pointeeOf(output));
  setAttributes(fn, ownAttributes(output));
  unlist(output);
  while (isUsed(output)) {
    const store = userOf(firstUse(output));
    appendOperand(next(store), operand(store, 1));
    remove(store);
  }
  remove(output);
}
