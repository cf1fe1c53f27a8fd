// The loose uniforms through which a host tells a translated shader what its own API would have.

import { declares } from '../ir/attributes';
import { nextAtModuleLevel } from '../ir/control-flow';
import { addGlobal, isListedBy, nextEntryPoint, stageOf, startOfStage } from '../ir/entry-points';
import { refuse } from '../ir/findings';
import { appendOperand, NONE, Node, nameOf, opOf, typeOf } from '../ir/nodes';
import { pointerTo } from '../ir/type-table';
import { Attribute } from '../shared/attributes';
import { Op } from '../shared/ops';
import { StageProblem } from '../shared/problems/stages';
import { Access, Space, Type } from '../shared/types';
import { Name } from '../support/names';

/** The shader may declare it too, with the same type. */
export function hostUniform(entry: Node, name: Name, type: Type): Node {
  const pointer = pointerTo(type, Space.Uniform, Access.Read);
  let uniform = startOfStage(entry);
  while (uniform !== entry && !isLooseUniformNamed(uniform, name)) uniform = nextAtModuleLevel(uniform);
  if (uniform === entry) uniform = addGlobal(entry, pointer, name);
  if (typeOf(uniform) !== pointer) refuse(StageProblem.HostNameTaken, uniform, name);
  // Any entry point of this stage may run the code in hand.
  for (let other = nextEntryPoint(NONE); other !== NONE; other = nextEntryPoint(other))
    if (stageOf(other) === stageOf(entry) && !isListedBy(other, uniform)) appendOperand(other, uniform);
  return uniform;
}

function isLooseUniformNamed(node: Node, name: Name): bool {
  return opOf(node) === Op.Global && nameOf(node) === name && !declares(node, Attribute.Binding);
}
