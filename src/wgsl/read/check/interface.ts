// The inputs and outputs of entry points.
import { Builtin, Interpolation, Stage } from '../../../../assembly/shared/attributes';
import { isInteger, isScalarOrVector, Kind, scalarOf, Type, vectorOf } from '../../../../assembly/shared/types';
import type { Attributes } from '../../../ir/attributes';
import { BUILTIN_NAMES, STAGE_NAMES } from '../../../ir/enum-names';
import { NONE, type Node } from '../parse/tree';
import { argumentsOf, findAttribute, isPowerOfTwo } from './attributes';
import { type Checker, Phase } from './checker';
import { checkExpression } from './expressions';
import { commonScalar } from './types';
import { convertTo, requireInteger, requirePhase } from './values';

/** A bit for each stage's inputs, in the order of `Stage`, and then for each one's outputs. */
const enum Port {
  VertexIn = 1 << 0,
  FragmentIn = 1 << 1,
  ComputeIn = 1 << 2,
  VertexOut = VertexIn << 3,
  FragmentOut = FragmentIn << 3,
}

function portsOf(builtin: Builtin): number {
  if (builtin === Builtin.Position) return Port.VertexOut | Port.FragmentIn;
  if (builtin <= Builtin.InstanceIndex) return Port.VertexIn;
  if (builtin === Builtin.ClipDistances) return Port.VertexOut;
  if (builtin === Builtin.FragDepth) return Port.FragmentOut;
  if (builtin === Builtin.SampleMask) return Port.FragmentIn | Port.FragmentOut;
  if (builtin <= Builtin.SampleIndex) return Port.FragmentIn;
  const isInBoth = builtin === Builtin.SubgroupInvocationId || builtin === Builtin.SubgroupSize;
  return isInBoth ? Port.ComputeIn | Port.FragmentIn : Port.ComputeIn;
}

function typeOfBuiltin(c: Checker, builtin: Builtin, written: Type): Type {
  switch (builtin) {
    case Builtin.Position:
      return vectorOf(Type.F32, 4);
    case Builtin.ClipDistances:
      return c.table.array(Type.F32, Math.min(c.table.countOf(written) || 1, 8));
    case Builtin.FrontFacing:
      return Type.Bool;
    case Builtin.FragDepth:
      return Type.F32;
    case Builtin.LocalInvocationId:
    case Builtin.GlobalInvocationId:
    case Builtin.WorkgroupId:
    case Builtin.NumWorkgroups:
      return vectorOf(Type.U32, 3);
    default:
      return Type.U32;
  }
}

interface StageValue {
  type: Type;
  attributes: Readonly<Attributes>;
}

/** The rules for a member, parameter or result that hold in any stage. */
export function checkStageValue(c: Checker, node: Node, type: Type, attributes: Readonly<Attributes>): void {
  const { builtin, location, interpolation } = attributes;
  const refuse = (name: string, message: string) => c.fail(findAttribute(c, node, name), 'invalid-attribute', message);
  if (builtin !== undefined) {
    const name = BUILTIN_NAMES[builtin];
    const attribute = findAttribute(c, node, 'builtin');
    if (builtin >= Builtin.SubgroupInvocationId) c.requireExtension(attribute, 'subgroups');
    if (builtin === Builtin.ClipDistances || builtin === Builtin.PrimitiveIndex) c.requireExtension(attribute, name);
    const wanted = typeOfBuiltin(c, builtin, type);
    if (type !== wanted)
      refuse('builtin', `'${name}' must be '${c.table.spell(wanted)}', not '${c.table.spell(type)}'`);
    if (location !== undefined) refuse('location', 'a builtin value has no @location');
  }
  if (location === undefined) {
    if (interpolation !== undefined) refuse('interpolate', '@interpolate needs a @location');
    if (attributes.blendSource !== undefined) refuse('blend_src', '@blend_src needs a @location');
  } else if (!isScalarOrVector(type) || scalarOf(type) === Type.Bool) {
    refuse('location', `a @location holds a number or a vector of numbers, not '${c.table.spell(type)}'`);
  } else if (isInteger(type) && (interpolation ?? Interpolation.Flat) !== Interpolation.Flat) {
    refuse('interpolate', "an integer can only be interpolated 'flat'");
  }
  if (attributes.invariant && builtin !== Builtin.Position) refuse('invariant', '@invariant needs @builtin(position)');
}

/** Refuses a location or builtin that `seen` already has. */
function claim(c: Checker, seen: Map<string, Node>, node: Node, { builtin, location, blendSource }: Attributes): void {
  const blend = blendSource === undefined ? '' : ` @blend_src(${blendSource})`;
  const slot = builtin === undefined ? `@location(${location})${blend}` : `@builtin(${BUILTIN_NAMES[builtin]})`;
  const earlier = seen.get(slot);
  if (earlier)
    c.fail(node, 'invalid-interface', `${slot} is used twice`, { related: [c.related(earlier, 'first used here')] });
  seen.set(slot, node);
}

export function checkStructLocations(c: Checker, fields: readonly Node[], members: readonly StageValue[]): void {
  const located = members.filter(({ attributes }) => attributes.location !== undefined);
  if (located.length === 0) return;
  const seen = new Map<string, Node>();
  members.forEach(({ attributes }, i) => {
    if (attributes.location !== undefined) claim(c, seen, fields[i], attributes);
  });
  const blended = members.findIndex(({ attributes }) => attributes.blendSource !== undefined);
  const isSource = ({ type, attributes }: StageValue) =>
    attributes.blendSource !== undefined && attributes.location === 0 && type === located[0].type;
  if (blended >= 0 && (located.length !== 2 || !located.every(isSource))) {
    c.fail(
      fields[blended],
      'invalid-interface',
      '@blend_src takes exactly two members of one type, both at @location(0)',
    );
  }
}

/** Also refuses an entry point's attributes on any other function. */
export function checkEntryPoint(c: Checker, node: Node): void {
  const { tree, current } = c;
  const { stage } = current;
  const workgroupAttribute = findAttribute(c, node, 'workgroup_size');
  const subgroupAttribute = findAttribute(c, node, 'subgroup_size');
  const sizeAttribute = workgroupAttribute || subgroupAttribute;
  if (stage !== Stage.Compute && sizeAttribute !== NONE) {
    c.fail(sizeAttribute, 'invalid-attribute', `@${tree.name(sizeAttribute)} only applies to a @compute function`);
  }
  if (stage === undefined) return;
  if (stage === Stage.Compute && workgroupAttribute === NONE) {
    c.fail(node, 'missing-attribute', 'a @compute function needs a @workgroup_size');
  }

  const inputs = new Map<string, Node>();
  const outputs = new Map<string, Node>();
  for (const parameter of current.parameters) checkPort(c, stage, false, inputs, parameter.node, parameter.attributes);
  if (tree.second[node] !== NONE) checkPort(c, stage, true, outputs, tree.second[node], current.attributes);
  if (stage === Stage.Vertex && !outputs.has('@builtin(position)')) {
    c.fail(node, 'invalid-interface', 'a @vertex function must return a @builtin(position)');
  }

  const workgroupSize = workgroupAttribute === NONE ? [] : checkSizes(c, workgroupAttribute, 3);
  const subgroupSize = subgroupAttribute === NONE ? NONE : checkSubgroupSize(c, subgroupAttribute, workgroupSize[0]);
  c.entryPoints.push({ declaration: current, workgroupSize, subgroupSize, reach: [] });
}

/** One parameter or result of an entry point. */
function checkPort(
  c: Checker,
  stage: Stage,
  isOutput: boolean,
  seen: Map<string, Node>,
  node: Node,
  own: Attributes,
): void {
  const port: Port = 1 << (stage + (isOutput ? 3 : 0));
  const place = `${isOutput ? 'an output' : 'an input'} of a ${STAGE_NAMES[stage]} shader`;
  const checkValue = (value: Node, { type, attributes }: StageValue) => {
    const { builtin, location } = attributes;
    const refuse = (message: string, help?: string) =>
      c.fail(value, 'invalid-interface', message, {
        help,
        related: value === node ? [] : [c.related(node, 'used here')],
      });
    if (builtin !== undefined) {
      if (!(portsOf(builtin) & port)) refuse(`'${BUILTIN_NAMES[builtin]}' cannot be ${place}`);
    } else if (location === undefined) refuse(`${place} needs a @location or a @builtin`);
    else if (stage === Stage.Compute) refuse(`${place} cannot have a @location`);
    else if (attributes.blendSource !== undefined && port !== Port.FragmentOut)
      refuse(`${place} cannot have a @blend_src`);
    else if (isInteger(type) && port & (Port.VertexOut | Port.FragmentIn) && attributes.interpolation === undefined) {
      refuse('an integer cannot be interpolated between stages', 'add @interpolate(flat)');
    }
    claim(c, seen, value, attributes);
  };

  const type = c.types[node];
  const info = c.table.get(type);
  checkStageValue(c, node, type, own);
  if (info.kind !== Kind.Struct) checkValue(node, { type, attributes: own });
  else {
    c.spend(info.members.length);
    for (const [index, member] of info.members.entries()) checkValue(c.fieldsByStruct[type][index], member);
  }
}

function checkSizes(c: Checker, attribute: Node, most: number): Node[] {
  const sizes = argumentsOf(c, attribute, 1, most);
  const what = `an argument of @${c.tree.name(attribute)}`;
  let type = Type.AbstractInt;
  for (const size of sizes) {
    requireInteger(c, checkExpression(c, size), what);
    requirePhase(c, size, Phase.Override, what);
    type = commonScalar(type, c.types[size]) || type;
  }
  for (const size of sizes) {
    convertTo(c, size, c.table.concrete(type), what);
    if ((c.values[size] as number) < 1)
      c.refuseValue(size, c.phases[size], 'invalid-attribute', `${what} must be at least 1`);
  }
  return sizes;
}

function checkSubgroupSize(c: Checker, attribute: Node, workgroupWidth: Node): Node {
  c.requireExtension(attribute, 'subgroup_size_control');
  const [node] = checkSizes(c, attribute, 1);
  const [size = 1, width = size] = [c.values[node], c.values[workgroupWidth]] as (number | undefined)[];
  if (!isPowerOfTwo(size))
    c.refuseValue(node, c.phases[node], 'invalid-attribute', 'a subgroup size must be a power of two');
  if (c.options.overrides && width % size !== 0) {
    c.refuseValue(
      node,
      Phase.Override,
      'invalid-attribute',
      "the workgroup's width must be a multiple of the subgroup size",
    );
  }
  return node;
}
