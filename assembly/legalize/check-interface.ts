// Refuses the inputs, outputs, overrides and entry points that WGSL does not allow: see its "Inter-stage Input and
// Output Interface", and the attribute `id`.

import { Attributes, attributeOf, attributeOr, attributesOf, declared, hasAttribute } from '../ir/attributes';
import { nextAtModuleLevel } from '../ir/control-flow';
import { refuse } from '../ir/findings';
import { NONE, Node, nameOf, next, operand, opOf, typeOf } from '../ir/nodes';
import { countOf, elementOf, kindOf, memberAttributes, memberName } from '../ir/type-table';
import { Attribute, Builtin, Stage } from '../shared/attributes';
import { Op } from '../shared/ops';
import { LegalityProblem } from '../shared/problems/legality';
import { EntryOperand } from '../shared/stream';
import { isScalarOrVector, Kind, scalarOf, Type } from '../shared/types';
import { Name, NO_NAME } from '../support/names';
import { SideTable } from '../support/side-table';
import { TupleTable } from '../support/tuple-table';
import { MAX_PARAMETERS } from './check-operands';

const MAX_CLIP_DISTANCES = 8;
const MAX_OVERRIDE_ID: u32 = 65535;

/** The names of entry points and overrides, which the host looks up. They share one scope. */
const isPublished = new SideTable();
/** By place, one more than the index of the port that has it. */
const portNumbers = new TupleTable();

/** An input or an output: a parameter, a result, or a member of one. */
class Port {
  constructor(
    public owner: Node,
    public name: Name,
    public type: Type,
    public attributes: Attributes,
  ) {}
}

export function checkInterface(): bool {
  isPublished.clear();
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node)) {
    if (opOf(node) !== Op.EntryPoint && opOf(node) !== Op.Override) continue;
    const name = nameOf(node);
    if (isPublished[name]) refuse(LegalityProblem.SharedName, node, name);
    isPublished[name] = i32(name !== NO_NAME);
    if (<u32>attributeOf(attributesOf(node), Attribute.Id) > MAX_OVERRIDE_ID)
      refuse(LegalityProblem.OverrideId, node, MAX_OVERRIDE_ID);
    if (opOf(node) === Op.EntryPoint)
      checkEntryPoint(operand(node, EntryOperand.Function), declared(node, Attribute.Stage));
  }
  return false;
}

function checkEntryPoint(fn: Node, stage: Stage): void {
  const inputs: Port[] = [];
  const outputs: Port[] = [];
  for (let param = next(fn); opOf(param) === Op.Param; param = next(param)) addPorts(inputs, param);
  if (typeOf(fn) !== Type.Void) addPorts(outputs, fn);
  // Each input has become a parameter of its own.
  if (inputs.length > MAX_PARAMETERS)
    refuse(LegalityProblem.TooManyInputs, inputs[MAX_PARAMETERS].owner, MAX_PARAMETERS);
  checkPorts(inputs, stage, false);
  checkPorts(outputs, stage, true);
}

function addPorts(ports: Port[], owner: Node): void {
  const type = typeOf(owner);
  if (kindOf(type) !== Kind.Struct) ports.push(new Port(owner, nameOf(owner), type, attributesOf(owner)));
  else
    for (let i = 0; i < countOf(type); i++)
      ports.push(new Port(owner, memberName(type, i), elementOf(type, i), memberAttributes(type, i)));
}

function checkPorts(ports: Port[], stage: Stage, areOutputs: bool): void {
  portNumbers.clear();
  let located = 0;
  let blended: Port | null = null;
  for (let i = 0; i < ports.length; i++) {
    const port = ports[i];
    const builtin = attributeOr(port.attributes, Attribute.Builtin, -1);
    if (builtin < 0) {
      located++;
      if (!isScalarOrVector(port.type) || scalarOf(port.type) === Type.Bool || stage === Stage.Compute)
        refuse(LegalityProblem.PortType, port.owner, port.name);
    } else if (!hasBuiltin(builtin, stage, areOutputs)) {
      refuse(LegalityProblem.BuiltinInStage, port.owner, builtin, stage, i32(areOutputs));
    } else if (builtin === Builtin.ClipDistances && countOf(port.type) > MAX_CLIP_DISTANCES) {
      refuse(LegalityProblem.TooManyClipDistances, port.owner, MAX_CLIP_DISTANCES);
    }
    if (hasAttribute(port.attributes, Attribute.BlendSource)) blended = port;
    const place = placeOf(port.attributes);
    if (portNumbers[place] !== 0)
      refuse(LegalityProblem.SharedPort, port.owner, port.name, ports[portNumbers[place] - 1].name);
    portNumbers[place] = i + 1;
  }
  if (blended === null) return;
  for (let i = 0; i < ports.length; i++) {
    const port = ports[i];
    if (hasAttribute(port.attributes, Attribute.Builtin)) continue;
    const isSource = hasAttribute(port.attributes, Attribute.BlendSource) && port.type === blended.type;
    if (!isSource || located !== 2 || attributeOf(port.attributes, Attribute.Location) !== 0)
      refuse(LegalityProblem.BlendSources, port.owner);
  }
}

/** The row of `portNumbers` for the builtin, location and source of blending that a port has. */
function placeOf(attributes: Attributes): i32 {
  return portNumbers.rowOf(
    attributeOr(attributes, Attribute.Builtin, -1),
    attributeOr(attributes, Attribute.Location, -1),
    attributeOr(attributes, Attribute.BlendSource, -1),
  );
}

function hasBuiltin(builtin: Builtin, stage: Stage, isOutput: bool): bool {
  switch (builtin) {
    case Builtin.Position:
      return stage === (isOutput ? Stage.Vertex : Stage.Fragment);
    case Builtin.VertexIndex:
    case Builtin.InstanceIndex:
      return stage === Stage.Vertex && !isOutput;
    case Builtin.ClipDistances:
      return stage === Stage.Vertex && isOutput;
    case Builtin.FragDepth:
      return stage === Stage.Fragment && isOutput;
    case Builtin.SampleMask:
      return stage === Stage.Fragment;
    case Builtin.FrontFacing:
    case Builtin.PrimitiveIndex:
    case Builtin.SampleIndex:
      return stage === Stage.Fragment && !isOutput;
    case Builtin.SubgroupInvocationId:
    case Builtin.SubgroupSize:
      return stage !== Stage.Vertex && !isOutput;
  }
  return stage === Stage.Compute && !isOutput;
}
