// The inputs and outputs of entry points (WGSL, "Shader Interface").

import { AttributeName, Extension } from '../../../../build/generated/wgsl-vocabulary';
import { attributeOr, hasAttribute, NO_ATTRIBUTES } from '../../../ir/attributes';
import { arrayOf } from '../../../ir/layout';
import { NONE } from '../../../ir/nodes';
import { countOf } from '../../../ir/type-table';
import { Attribute, Builtin, Interpolation, Stage } from '../../../shared/attributes';
import { isInteger, Type, vectorOf } from '../../../shared/types';
import { Overriding } from '../../../shared/wgsl-request';
import { Syntax } from '../../../shared/wgsl-syntax';
import { abandonWith, complain, Message, reject } from '../errors';
import { details, first, kinds, Node, next, phases, second, types, values } from '../tree';
import { findAttribute, rejectAttribute } from './attributes';
import { rejectValue } from './evaluation';
import { checkExpression } from './expressions';
import { Phase } from './facts';
import { recall, remember, Topic } from './memo';
import { current, NO_STAGE, overriding, requireExtension, spend } from './module';
import { argumentsOf, convertTo, numberAt, requireInteger } from './operands';
import { commonScalar, concreteOf, isNumeric } from './types';

/** A bit for each stage's inputs, in the order of `Stage`, and then for each one's outputs. */
const enum Port {
  VertexIn = 1 << 0,
  FragmentIn = 1 << 1,
  ComputeIn = 1 << 2,
  VertexOut = 1 << 3,
  FragmentOut = 1 << 4,
}

function portsOf(builtin: Builtin): i32 {
  if (builtin === Builtin.Position) return Port.VertexOut | Port.FragmentIn;
  if (builtin <= Builtin.InstanceIndex) return Port.VertexIn;
  if (builtin === Builtin.ClipDistances) return Port.VertexOut;
  if (builtin === Builtin.FragDepth) return Port.FragmentOut;
  if (builtin === Builtin.SampleMask) return Port.FragmentIn | Port.FragmentOut;
  if (builtin <= Builtin.SampleIndex) return Port.FragmentIn;
  const isInBoth = builtin === Builtin.SubgroupInvocationId || builtin === Builtin.SubgroupSize;
  return isInBoth ? Port.ComputeIn | Port.FragmentIn : Port.ComputeIn;
}

const MAX_CLIP_DISTANCES = 8;

const OF_THREE_AXES =
  (1 << Builtin.LocalInvocationId) |
  (1 << Builtin.GlobalInvocationId) |
  (1 << Builtin.WorkgroupId) |
  (1 << Builtin.NumWorkgroups);

function typeOfBuiltin(builtin: Builtin, written: Type): Type {
  if (builtin === Builtin.Position) return vectorOf(Type.F32, 4);
  if (builtin === Builtin.ClipDistances) return arrayOf(Type.F32, min(countOf(written) || 1, MAX_CLIP_DISTANCES));
  if (builtin === Builtin.FrontFacing) return Type.Bool;
  if (builtin === Builtin.FragDepth) return Type.F32;
  return (1 << builtin) & OF_THREE_AXES ? vectorOf(Type.U32, 3) : Type.U32;
}

/** This and the next are for a field, parameter or result. */
function carries(node: Node, which: Attribute): bool {
  return hasAttribute(details[node], which);
}

/** -1 if it has none. */
export function attributeAt(node: Node, which: Attribute): i32 {
  return attributeOr(details[node], which, -1);
}

/** The rules for a field, parameter or result that hold in any stage. */
export function checkStageValue(node: Node): void {
  if (details[node] === NO_ATTRIBUTES) return;
  const type = types[node];
  const builtin = attributeAt(node, Attribute.Builtin);
  const isLocated = carries(node, Attribute.Location);
  if (builtin >= 0) {
    const attribute = findAttribute(node, AttributeName.Builtin);
    if (builtin >= Builtin.SubgroupInvocationId) requireExtension(attribute, Extension.Subgroups);
    if (builtin === Builtin.ClipDistances) requireExtension(attribute, Extension.ClipDistances);
    if (builtin === Builtin.PrimitiveIndex) requireExtension(attribute, Extension.PrimitiveIndex);
    const wanted = typeOfBuiltin(builtin, type);
    if (type !== wanted) reject(attribute, Message.WrongBuiltinType, builtin, wanted, type);
    if (isLocated) rejectAttribute(node, AttributeName.Location, Message.LocatedBuiltin);
  }
  if (!isLocated) {
    const stray = findAttribute(node, AttributeName.Interpolate) || findAttribute(node, AttributeName.BlendSrc);
    if (stray !== NONE) reject(stray, Message.NeedsLocation, stray);
  } else if (!isNumeric(type)) rejectAttribute(node, AttributeName.Location, Message.UnfitForLocation, type);
  else if (
    isInteger(type) &&
    attributeOr(details[node], Attribute.Interpolation, Interpolation.Flat) !== Interpolation.Flat
  )
    rejectAttribute(node, AttributeName.Interpolate, Message.SmoothInteger);
  if (carries(node, Attribute.Invariant) && builtin !== Builtin.Position)
    rejectAttribute(node, AttributeName.Invariant, Message.StrayInvariant);
}

/** In the place of a blend source, it makes a key that of a builtin. */
const BUILTIN_KEY = -2;

/** Refuses a location or builtin that the owner, which is a struct, a function or a result, has already. */
function claim(owner: Node, node: Node): void {
  const isBuiltin = carries(node, Attribute.Builtin);
  const place = attributeAt(node, isBuiltin ? Attribute.Builtin : Attribute.Location);
  const blend = isBuiltin ? BUILTIN_KEY : attributeAt(node, Attribute.BlendSource);
  const earlier = remember(node, Topic.Port, owner, place, blend);
  if (earlier === NONE) return;
  const message = isBuiltin
    ? Message.RepeatedBuiltin
    : blend < 0
      ? Message.RepeatedLocation
      : Message.RepeatedBlendSource;
  complain(node, message, place, blend);
  abandonWith(earlier, Message.FirstUsedHere);
}

export function checkLocations(struct: Node): void {
  let blended = NONE;
  let located = 0;
  let sources = 0;
  for (let field = first[struct]; field !== NONE; field = next[field]) {
    if (!carries(field, Attribute.Location)) continue;
    claim(struct, field);
    located++;
    if (!carries(field, Attribute.BlendSource)) continue;
    if (blended === NONE) blended = field;
    if (attributeAt(field, Attribute.Location) === 0 && types[field] === types[blended]) sources++;
  }
  if (blended !== NONE && (located !== 2 || sources !== 2)) reject(blended, Message.BlendSources);
}

/** Also refuses an entry point's attributes on any other function. */
export function checkEntryPoint(fn: Node): void {
  const stage = current.stage;
  const workgroupSize = findAttribute(fn, AttributeName.WorkgroupSize);
  const subgroupSize = findAttribute(fn, AttributeName.SubgroupSize);
  const size = workgroupSize || subgroupSize;
  if (stage !== Stage.Compute && size !== NONE) reject(size, Message.StraySize, size);
  if (stage === NO_STAGE) return;
  if (stage === Stage.Compute && workgroupSize === NONE) reject(fn, Message.NeedsWorkgroupSize);

  const result = second[fn];
  for (let parameter = first[fn]; parameter !== NONE; parameter = next[parameter]) checkPort(fn, parameter);
  if (result !== NONE) checkPort(result, result);
  if (stage === Stage.Vertex && !recall(Topic.Port, result, Builtin.Position, BUILTIN_KEY))
    reject(fn, Message.NeedsPosition);
  if (workgroupSize !== NONE) checkSizes(argumentsOf(workgroupSize, 1, 3), Message.WorkgroupArgument);
  if (subgroupSize !== NONE) checkSubgroupSize(subgroupSize, first[workgroupSize]);
}

/** The first field of a parameter's or result's struct, or `NONE` if it has another type. */
export function fieldsAt(node: Node): Node {
  return recall(Topic.Fields, types[node]);
}

/** One parameter or result of an entry point. */
function checkPort(owner: Node, node: Node): void {
  checkStageValue(node);
  if (fieldsAt(node) === NONE) checkPortValue(owner, node, NONE);
  else spend(countOf(types[node]));
  for (let field = fieldsAt(node); field !== NONE; field = next[field]) checkPortValue(owner, field, node);
}

/** `holder` is the parameter or result whose field the value is, if it is one. */
function checkPortValue(owner: Node, value: Node, holder: Node): void {
  const stage = current.stage;
  const isOutput = kinds[owner] === Syntax.Result;
  const fault = faultOfPort(value, (isOutput ? Port.VertexOut : Port.VertexIn) << stage);
  if (fault >= 0) {
    complain(value, fault, i32(isOutput), stage, attributeAt(value, Attribute.Builtin));
    abandonWith(holder, Message.UsedHere);
  }
  claim(owner, value);
}

/** A message, or -1. */
function faultOfPort(value: Node, port: Port): i32 {
  if (carries(value, Attribute.Builtin))
    return portsOf(attributeAt(value, Attribute.Builtin)) & port ? -1 : Message.WrongPort;
  if (!carries(value, Attribute.Location)) return Message.UnplacedValue;
  if (current.stage === Stage.Compute) return Message.StrayLocation;
  if (carries(value, Attribute.BlendSource) && port !== Port.FragmentOut) return Message.StrayBlendSource;
  const isPassedOn = (port & (Port.VertexOut | Port.FragmentIn)) !== 0;
  return isPassedOn && isInteger(types[value]) && !carries(value, Attribute.Interpolation) ? Message.NeedsFlat : -1;
}

function checkSizes(head: Node, what: Message): void {
  let type = Type.AbstractInt;
  for (let size = head; size !== NONE; size = next[size])
    type = commonScalar(type, requireInteger(checkExpression(size), Phase.Override, what)) || type;
  for (let size = head; size !== NONE; size = next[size]) {
    convertTo(size, concreteOf(type), what);
    if (numberAt(size) < 1) rejectValue(size, phases[size], Message.ArgumentTooLow, what, 1);
  }
}

function checkSubgroupSize(attribute: Node, width: Node): void {
  requireExtension(attribute, Extension.SubgroupSizeControl);
  const node = argumentsOf(attribute, 1, 1);
  checkSizes(node, Message.SubgroupArgument);
  if (values[node] === NONE) return;
  const size = <i64>numberAt(node);
  if (popcnt(size) !== 1) rejectValue(node, phases[node], Message.OddSubgroupSize);
  if (overriding !== Overriding.None && (size === 0 || (values[width] !== NONE && <i64>numberAt(width) % size !== 0)))
    rejectValue(node, Phase.Override, Message.RaggedWorkgroup);
}
