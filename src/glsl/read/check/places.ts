// Members, indices and assignment. A variable is loaded as soon as it is named; what narrows it or assigns to it takes
// the pointer back from that load, and drops the load.
import { Stage } from '../../../../assembly/shared/attributes';
import { has, Op, Trait } from '../../../../assembly/shared/ops';
import {
  isInteger,
  isScalar,
  isVector,
  Kind,
  lanesOf,
  Space,
  scalarOf,
  Type,
  vectorOf,
} from '../../../../assembly/shared/types';
import { swizzleLane, swizzleLanes } from '../../../ir/node';
import { didYouMean } from '../../../text/suggest';
import { NONE, type Node, Phase, Precision, type Variable } from '../program';
import type { Checker } from './checker';
import { Holds } from './types';
import { coerce, extract, splat, swizzle, withMemberPrecision } from './values';

/** A pointer, or some components of the vector that it points to. */
export interface Place {
  pointer: Node;
  lanes: readonly number[] | undefined;
}

const COMPONENT_SETS = ['xyzw', 'rgba', 'stpq'];

/** The variable that a value was loaded from, or a pointer leads into. */
export function variableOf(c: Checker, node: Node): Variable | undefined {
  const { tape } = c;
  for (let op = tape.op(node); !has(op, Trait.Declaration) && op !== Op.Local; op = tape.op(node)) {
    if (op !== Op.Load && !has(op, Trait.Access) && op !== Op.Swizzle && op !== Op.Extract) return undefined;
    node = tape.operand(node);
  }
  return c.variables[tape.immediate(node)];
}

/** Drops the load of a value that nothing reads. */
export function ignore(c: Checker, value: Node): void {
  if (c.tape.op(value) === Op.Load) c.tape.drop(value);
}

export function memberPointer(c: Checker, struct: Node, index: number): Node {
  const type = c.tape.type(struct);
  return withMemberPrecision(c, c.add(Op.Member, c.types.elementOf(type, index), [struct], index), type, index);
}

export function member(c: Checker, base: Node, token: number): Node {
  const { tape, types } = c;
  const type = tape.type(base);
  const name = c.textAt(token);
  if (isVector(type) || (isScalar(type) && !c.dialect.es)) return select(c, base, lanesNamed(c, token, type));
  const index = types.memberIndex(type, name);
  if (index < 0) {
    const help = didYouMean(
      name,
      types.membersOf(type).map((other) => other.name),
    );
    c.only(token).fail('unknown-member', `${c.typeName(base)} has no member '${name}'`, { help });
  }
  if (tape.op(base) !== Op.Load) return extract(c, base, index);
  tape.drop(base);
  return c.load(memberPointer(c, tape.operand(base), index));
}

function lanesNamed(c: Checker, token: number, type: Type): number[] {
  const name = c.textAt(token);
  let set = 0;
  while (set < 2 && !COMPONENT_SETS[set].includes(name[0])) set++;
  const lanes: number[] = [];
  for (let i = 0; i < name.length; i++) {
    const lane = COMPONENT_SETS[set].indexOf(name[i]);
    if (lane < 0 || lane >= lanesOf(type) || i > 3)
      c.only(token).fail('unknown-member', `${c.types.nameOf(type)} has no components '${name}'`);
    lanes.push(lane);
  }
  return lanes;
}

const swizzledLanes = ({ tape }: Checker, node: Node): number[] =>
  swizzleLanes(tape.immediate(node), lanesOf(tape.type(node)));

/** A swizzle of a swizzle becomes one. */
function select(c: Checker, base: Node, lanes: number[]): Node {
  const { tape } = c;
  if (isScalar(tape.type(base))) return splat(c, base, vectorOf(Type.F32, lanes.length));
  if (tape.op(base) !== Op.Swizzle) return swizzle(c, base, lanes);
  tape.drop(base);
  return swizzle(
    c,
    tape.operand(base),
    lanes.map((lane) => swizzleLane(tape.immediate(base), lane)),
  );
}

export function element(c: Checker, base: Node, index: Node): Node {
  const { tape, types } = c;
  const type = tape.type(base);
  const count = types.table.countOf(type);
  if (!types.isArray(type) && (count === 0 || type >= Type.FirstInTable))
    c.pointAt(base).fail('invalid-index', `${c.typeName(base)} cannot be indexed`);
  if (!isScalar(tape.type(index)) || !isInteger(tape.type(index)))
    c.pointAt(index).fail('type-mismatch', `an index must be an integer, not ${c.typeName(index)}`);
  const position = tape.folded(index) as number | undefined;
  if (position === undefined) checkDynamicIndex(c, base, index);
  else if (position < 0 || (count > 0 && position >= count))
    c.pointAt(index).fail('invalid-index', `the index ${position} is out of range for ${c.typeName(base)}`);

  if (position !== undefined && isVector(type)) return select(c, base, [position]);
  const isPlace = tape.op(base) === Op.Load;
  if (position !== undefined && !isPlace) return extract(c, base, position);
  if (isPlace) tape.drop(base);
  const operands = [isPlace ? tape.operand(base) : base, index];
  const result = c.add(isPlace ? Op.Element : Op.Index, types.elementOf(type), operands);
  tape.setPrecision(result, tape.precision(base));
  return isPlace ? c.load(result) : result;
}

function checkDynamicIndex(c: Checker, base: Node, index: Node): void {
  if (!c.isWebGl) return;
  const type = c.tape.type(base);
  const variable = variableOf(c, base);
  const isOutputs = variable?.space === Space.Output && variable.type === type && c.stage === Stage.Fragment;
  const isBlocks = variable?.attributes.layout !== undefined && variable.type === type;
  const isHandles = c.types.holds(type, Holds.Handle);
  if (c.version === 300) {
    if ((isOutputs || isBlocks || isHandles) && c.tape.phase(index) !== Phase.Const)
      c.pointAt(index).error('not-constant', 'an index into samplers, blocks or fragment outputs must be constant');
  } else if (
    c.tape.phase(index) > Phase.LoopIndex &&
    !(c.stage === Stage.Vertex && variable?.space === Space.Uniform && !isHandles)
  )
    c.pointAt(index).error('not-constant', 'in GLSL ES 1.00, this index may use only constants and loop indices');
}

/** `.length()` */
export function lengthOf(c: Checker, base: Node): Node {
  const { tape, types } = c;
  const type = tape.type(base);
  const count = types.table.countOf(type);
  c.needVersion(300, 'length()');
  if (!types.isArray(type) && (c.isWebGl || count === 0 || types.kindOf(type) === Kind.Struct))
    c.fail('unknown-member', `${c.typeName(base)} has no length()`);
  ignore(c, base);
  if (count > 0) return c.constant(Type.I32, count);
  const length = tape.setPrecision(c.add(Op.ArrayLength, Type.U32, [tape.operand(base)]), Precision.High);
  return c.add(Op.Convert, Type.I32, [length]);
}

/** Where an assignment to an expression goes. Unless the old value is needed too, it is no longer loaded. */
export function placeOf(c: Checker, target: Node, isRead: boolean): Place {
  const { tape } = c;
  const refuse = (reason: string) => c.pointAt(target).fail('not-assignable', `cannot assign to ${reason}`);
  const index = tape.op(target) === Op.Index ? tape.operand(target, 1) : NONE;
  const selection = index ? tape.operand(target) : target;
  const isSwizzle = tape.op(selection) === Op.Swizzle || tape.op(selection) === Op.Extract;
  const load = isSwizzle ? tape.operand(selection) : selection;
  const variable = tape.op(load) === Op.Load ? variableOf(c, load) : undefined;
  if (!variable) return refuse(tape.phase(target) === Phase.Const ? 'a constant' : 'the result of an expression');
  if (variable.readOnlyAs) refuse(`'${variable.name}', which is ${variable.readOnlyAs}`);
  if (c.types.holds(tape.type(target), Holds.NoValue)) refuse(c.typeName(target));
  variable.isWritten = true;

  const lanes = isSwizzle ? swizzledLanes(c, selection) : undefined;
  if (lanes?.some((lane, i) => lanes.indexOf(lane) < i)) refuse('a swizzle that names a component twice');
  if (!isRead) for (const node of [target, selection, load]) tape.drop(node);
  const pointer = tape.operand(load);
  if (!index || !lanes) return { pointer, lanes };
  const lane = c.add(Op.Index, Type.I32, [c.constant(vectorOf(Type.I32, lanes.length), lanes), index]);
  return { pointer: componentPointer(c, pointer, lane), lanes: undefined };
}

function componentPointer(c: Checker, vector: Node, index: Node): Node {
  const pointer = c.add(Op.Element, scalarOf(c.tape.type(vector)), [vector, index]);
  return c.tape.setPrecision(pointer, c.tape.precision(vector));
}

export function store(c: Checker, { pointer, lanes }: Place, value: Node): void {
  const { tape } = c;
  if (!lanes) {
    tape.setPrecision(c.add(Op.Store, Type.Void, [pointer, value]), tape.precision(pointer));
    return;
  }
  lanes.forEach((lane, i) => {
    const part = lanes.length === 1 ? value : extract(c, value, i);
    store(c, { pointer: componentPointer(c, pointer, c.constant(Type.I32, lane)), lanes: undefined }, part);
  });
}

/** Gives the value of the assignment, which has the target's precision and is no constant. */
export function assign(c: Checker, target: Node, place: Place, value: Node): Node {
  const { tape } = c;
  const type = tape.type(target);
  if (c.types.holds(type, Holds.Array)) c.needVersion(300, 'assigning an array');
  const stored = coerce(c, value, type);
  store(c, place, stored);
  return tape.setPrecision(atRuntime(c, stored), tape.precision(target));
}

/** The same value, as one that is neither constant nor assignable. */
export function atRuntime(c: Checker, value: Node): Node {
  const copy = c.add(Op.Convert, c.tape.type(value), [value]);
  c.tape.setPhase(copy, Phase.Runtime);
  c.tape.values[copy] = undefined;
  return copy;
}
