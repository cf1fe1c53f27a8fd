// Gives each entry point the `parameter` variables that WGSL can have: a scalar or vector for each input, and one struct
// of them for the outputs.
//
// Any function may read an input, or read and write an output, so the old variables become private. A new entry
// function copies the inputs into them, calls the old one, and copies the outputs from them.

import { pointeeOf, stepIndex } from '../analysis/memory';
import {
  Attributes,
  attributeOf,
  attributeOr,
  declares,
  hasAttribute,
  NO_ATTRIBUTES,
  withAttribute,
  withAttributesOf,
} from '../ir/attributes';
import { assemble, converted, cursor, gathered, loaded, moveCursor, numberIn, storeTo } from '../ir/builder';
import { zeroOf } from '../ir/constants';
import { nextAtModuleLevel } from '../ir/control-flow';
import {
  functionOf,
  insertGlobal,
  isGlobalIn,
  isListedBy,
  listedIn,
  nextEntryPoint,
  stageOf,
  stageVariablesOf,
} from '../ir/entry-points';
import { refuse, warn } from '../ir/findings';
import { structOf } from '../ir/layout';
import { sourceCount } from '../ir/load';
import {
  appendOperand,
  firstUse,
  NONE,
  Node,
  nameOf,
  next,
  nextUse,
  operand,
  opOf,
  setName,
  setSpan,
  spanOf,
  typeOf,
  userOf,
} from '../ir/nodes';
import { Member, pointerTo, spaceOf } from '../ir/type-table';
import { Attribute, Builtin, FIRST_BUILTIN_NOT_IN_WGSL, Interpolation, Sampling, Stage } from '../shared/attributes';
import { Op } from '../shared/ops';
import { StageProblem } from '../shared/problems/stages';
import { Given } from '../shared/settings';
import { isInteger, isScalarOrVector, Space, scalarOf, Type, vectorOf, withScalar } from '../shared/types';
import { draft, lengthOfName, Name, NO_NAME, nameFrom, nameStartsWith } from '../support/names';
import { givenFor } from '../support/settings';
import { TupleTable } from '../support/tuple-table';
import { wrapEntryFunction } from './entry-code';
import {
  builtinOf,
  inputPointerTo,
  isVaryingSpace,
  Leaf,
  leavesOf,
  makePrivate,
  makeStructsPlain,
  NO_BUILTIN,
  NO_LOCATION,
  userVariablesOf,
} from './stage-variables';

/** WebGPU's default `maxVertexAttributes` and `maxInterStageShaderVariables`. */
const DEFAULT_INPUT_LIMIT = 16;

const PLACE: i32 = (1 << Attribute.Location) | (1 << Attribute.BlendSource);

/** By location, one more than the index of a vertex stage's output. */
const outputNumbers = new TupleTable();

/** The leaves of one entry point's variables, with the names, types and attributes that WGSL gives them. */
class Ports {
  inputs: Leaf[] = [];
  outputs: Leaf[] = [];
}

export function gatherParameters(): bool {
  // All entry points are looked at before any changes, since they may share variables.
  const ports: Ports[] = [];
  for (let entry = nextEntryPoint(NONE); entry !== NONE; entry = nextEntryPoint(entry)) ports.push(portsOf(entry));
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node))
    if (isGlobalIn(node, Space.Input) || isGlobalIn(node, Space.Output)) makePrivate(node);
  makeStructsPlain();
  for (let entry = nextEntryPoint(NONE), i = 0; entry !== NONE; entry = nextEntryPoint(entry)) wrap(entry, ports[i++]);
  return ports.length > 0;
}

function portsOf(entry: Node): Ports {
  if (givenFor(Given.Reserved, nameOf(entry)) > 0) refuse(StageProblem.EntryPointName, entry, nameOf(entry));
  if (declares(entry, Attribute.EarlyTests)) refuse(StageProblem.EarlyTests, entry);
  if (declares(entry, Attribute.FeedbackBuffer)) refuse(StageProblem.TransformFeedback, entry);
  const uniforms = listedIn(entry, Space.Uniform);
  for (let i = 0; i < uniforms.length; i++) if (declares(uniforms[i], Attribute.Builtin)) refuseUses(uniforms[i]);
  const ports = new Ports();
  const inputs = stageVariablesOf(entry, Space.Input);
  for (let i = 0; i < inputs.length; i++) if (isListedBy(entry, inputs[i])) addPorts(entry, inputs[i], ports.inputs);
  const outputs = stageVariablesOf(entry, Space.Output);
  for (let i = 0; i < outputs.length; i++)
    if (isOutputOf(entry, outputs[i])) addPorts(entry, outputs[i], ports.outputs);
  if (stageOf(entry) === Stage.Vertex) completeVertexOutputs(entry, ports.outputs);
  warnOfManyInputs(ports.inputs);
  return ports;
}

/** An output that no code names is still part of the interface, unless it is a builtin that writing would bring in. */
function isOutputOf(entry: Node, output: Node): bool {
  return isListedBy(entry, output) || builtinOf(output) === NO_BUILTIN || builtinOf(output) === Builtin.Position;
}

function addPorts(entry: Node, variable: Node, ports: Leaf[]): void {
  const builtin = builtinOf(variable);
  const isColour = builtin === Builtin.FragColor || builtin === Builtin.FragData;
  if (!isColour && builtin >= FIRST_BUILTIN_NOT_IN_WGSL) {
    refuseUses(variable);
    return;
  }
  const leaves = leavesOf(variable);
  const isVarying = isVaryingSpace(entry, spaceOf(typeOf(variable)));
  for (let i = 0; i < leaves.length; i++) {
    const leaf = leaves[i];
    if (attributeOf(leaf.attributes, Attribute.Component) !== 0) refuse(StageProblem.SharedLocation, variable);
    if (builtin === Builtin.FragData && !mayWriteElement(variable, i)) continue;
    if (isColour) leaf.attributes = withAttribute(NO_ATTRIBUTES, Attribute.Location, i);
    else if (builtin !== NO_BUILTIN) makeBuiltinPort(leaf);
    else {
      const place = withAttributesOf(NO_ATTRIBUTES, leaf.attributes, PLACE);
      leaf.attributes = isVarying ? withInterpolationOf(place, leaf) : place;
    }
    leaf.name = withoutGlPrefix(leaf.name);
    ports.push(leaf);
  }
}

/** A point of size 1 is what WebGPU draws anyway. */
function refuseUses(variable: Node): void {
  let first = NONE;
  for (let use = firstUse(variable); use !== NONE; use = nextUse(use)) {
    const user = userOf(use);
    const storesOne = opOf(user) === Op.Store && operand(user, 1) === numberIn(Type.F32, 1);
    if (opOf(user) !== Op.EntryPoint && !(storesOne && builtinOf(variable) === Builtin.PointSize)) first = user;
  }
  if (first !== NONE) refuse(StageProblem.BuiltinNotInWgsl, first, builtinOf(variable));
}

/** A colour target that the shader leaves alone must not be an output. */
function mayWriteElement(array: Node, element: i32): bool {
  for (let use = firstUse(array); use !== NONE; use = nextUse(use)) {
    const user = userOf(use);
    if (opOf(user) === Op.EntryPoint) continue;
    if (opOf(user) !== Op.Element || stepIndex(user) < 0 || stepIndex(user) === element) return true;
  }
  return false;
}

function makeBuiltinPort(leaf: Leaf): void {
  const extra = leaf.builtin === Builtin.Position ? Attribute.Invariant : Attribute.DepthMode;
  leaf.attributes = withAttributesOf(NO_ATTRIBUTES, leaf.attributes, (1 << Attribute.Builtin) | (1 << extra));
  if (isInteger(leaf.type)) leaf.type = withScalar(leaf.type, Type.U32);
}

/** WGSL wants `flat` on every integer, and a kind of interpolation before any sampling ("Interpolation"). */
function withInterpolationOf(base: Attributes, leaf: Leaf): Attributes {
  const sampling = attributeOr(leaf.attributes, Attribute.Sampling, -1);
  // A member's own interpolation gives way if its block has one value at all the vertices.
  if (leaf.isFlat || sampling === Sampling.Either) {
    const flat = withAttribute(base, Attribute.Interpolation, Interpolation.Flat);
    return sampling === Sampling.Either ? withAttribute(flat, Attribute.Sampling, sampling) : flat;
  }
  const stated = withAttributesOf(base, leaf.attributes, (1 << Attribute.Interpolation) | (1 << Attribute.Sampling));
  const lacksKind = sampling >= 0 && !hasAttribute(stated, Attribute.Interpolation);
  return lacksKind ? withAttribute(stated, Attribute.Interpolation, Interpolation.Perspective) : stated;
}

/** `gl_FragCoord` becomes `fragCoord`. */
function withoutGlPrefix(name: Name): Name {
  const prefix = 'gl_';
  if (!nameStartsWith(name, prefix) || lengthOfName(name) === prefix.length) return name;
  const rest = draft().name(name, prefix.length);
  const initial = rest.bytes[0];
  if (initial >= 'A'.charCodeAt(0) && initial <= 'Z'.charCodeAt(0))
    rest.bytes[0] = initial + 'a'.charCodeAt(0) - 'A'.charCodeAt(0);
  return rest.intern();
}

/** A vertex stage must have a position, and must interpolate as the fragment stage that it is linked to says. */
function completeVertexOutputs(vertex: Node, outputs: Leaf[]): void {
  let hasPosition = false;
  outputNumbers.clear();
  for (let i = 0; i < outputs.length; i++) {
    if (outputs[i].builtin === Builtin.Position) hasPosition = true;
    outputNumbers[outputNumbers.rowOf(outputs[i].location)] = i + 1;
  }
  const attributes = withAttribute(NO_ATTRIBUTES, Attribute.Builtin, Builtin.Position);
  if (!hasPosition) outputs.push(new Leaf(NONE, nameFrom('position'), vectorOf(Type.F32, 4), attributes));
  if (sourceCount() < 2) return;

  const variables = userVariablesOf(nextEntryPoint(vertex), Space.Input);
  for (let i = 0; i < variables.length; i++) {
    const inputs = leavesOf(variables[i]);
    for (let j = 0; j < inputs.length; j++) {
      const number = outputNumbers[outputNumbers.rowOf(inputs[j].location)];
      if (number === 0) continue;
      const output = outputs[number - 1];
      output.attributes = withInterpolationOf(withAttributesOf(NO_ATTRIBUTES, output.attributes, PLACE), inputs[j]);
    }
  }
}

function warnOfManyInputs(inputs: Leaf[]): void {
  let count = 0;
  let firstTooMany = NONE;
  for (let i = 0; i < inputs.length; i++)
    if (inputs[i].location !== NO_LOCATION && count++ === DEFAULT_INPUT_LIMIT) firstTooMany = inputs[i].global;
  if (firstTooMany !== NONE) warn(StageProblem.ManyInputs, firstTooMany, count, DEFAULT_INPUT_LIMIT);
}

function wrap(entry: Node, ports: Ports): void {
  setName(functionOf(entry), nameFrom('body'));
  const call = wrapEntryFunction(entry);
  const end = cursor();
  moveCursor(call);
  for (let i = 0; i < ports.inputs.length; i++) {
    const port = ports.inputs[i];
    const input = addParameter(entry, inputPointerTo(port.type), port.name, port.attributes);
    setSpan(input, spanOf(port.global));
    const pointer = port.pointer();
    storeTo(pointer, convertedTo(loaded(input), pointeeOf(pointer)));
  }
  const outputs = ports.outputs;
  if (outputs.length === 0) return;
  moveCursor(end);
  const members = new Array<Member>(outputs.length);
  for (let i = 0; i < outputs.length; i++) {
    const port = outputs[i];
    members[i] = new Member(port.name, port.type, port.attributes);
    gathered.push(port.global === NONE ? zeroOf(port.type) : convertedTo(loaded(port.pointer()), port.type));
  }
  const struct = structOf(nameFrom(stageOf(entry) === Stage.Vertex ? 'VertexOutput' : 'FragmentOutput'), members);
  storeTo(addParameter(entry, pointerTo(struct, Space.Output), NO_NAME, NO_ATTRIBUTES), assemble(struct));
}

function addParameter(entry: Node, pointer: Type, name: Name, attributes: Attributes): Node {
  const variable = insertGlobal(functionOf(entry), pointer, name, withAttribute(attributes, Attribute.Parameter));
  appendOperand(entry, variable);
  return variable;
}

function convertedTo(value: Node, type: Type): Node {
  return isScalarOrVector(type) ? converted(value, scalarOf(type)) : value;
}
