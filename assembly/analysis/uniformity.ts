// WGSL's uniformity analysis (the specification's section "Uniformity"), on a module that is out of SSA. It answers as
// a browser will for the written text, so it keeps to the specification's rules even where more could be proved.
//
// One walk of each function, callees first, builds a graph of what depends on what. A call takes its results from a
// summary of the callee, and feeds its arguments to the callee's inputs. Then variation spreads through the whole graph.
// The cost is that of the module's size times the depth of its nesting.

import { Attributes, attributeOr, attributesOf, declared } from '../ir/attributes';
import { bodyOf, endOf, markerOfPhi, nextFunction, nextMarker } from '../ir/control-flow';
import { firstUse, is, NONE, Node, next, operand, operandCount, opOf, targetOf, typeOf, userOf } from '../ir/nodes';
import { countOf, kindOf, memberAttributes, spaceOf } from '../ir/type-table';
import { Attribute, Builtin, Stage } from '../shared/attributes';
import { Op, Scope, Trait } from '../shared/ops';
import { Kind, Space } from '../shared/types';
import { List } from '../support/list';
import { SideTable } from '../support/side-table';
import { resetBudget, spend } from './budget';
import { isEntryPoint } from './callers';
import { isPointer, isReadOnly, rootOf } from './memory';
import {
  both,
  depend,
  dependenciesOf,
  newVertex,
  resetGraph,
  spreadVariation,
  UNIFORM,
  VARYING,
  Vertex,
  varies,
} from './uniformity-graph';
import { arriveAt, assign, contents, logPosition, resetVariables, resumeAt, rewind } from './uniformity-variables';

/** By value; for a pointer, that of its address. Control flow is joined in where a value is used. */
const values = new SideTable();
/** By convergent instruction. */
const flows = new SideTable();
/** The control flow at the node in hand. */
let flow: Vertex = UNIFORM;
/** The invocations among which "uniform" means "the same". */
let scope: Scope = Scope.Workgroup;

/** `among` is `Subgroup`, or `Workgroup`, which also stands for a draw. */
export function analyseUniformity(among: Scope): void {
  scope = among;
  resetBudget();
  resetGraph();
  resetVariables();
  values.clear();
  flows.clear();
  outputs.clear();
  summaries.clear();
  for (let fn = nextFunction(NONE); fn !== NONE; fn = nextFunction(fn)) analyseFunction(fn);
  spreadVariation();
}

/** For a convergent instruction. */
export function isInUniformFlow(node: Node): bool {
  return !varies(flows[node]);
}

export function isUniformValue(value: Node): bool {
  return !varies(values[value]);
}

// Functions. Their inputs are the control flow of the call, each parameter, and what each pointer to a local points to.

/** By function, the vertex for the control flow in which it is called; by parameter, that for what it points to. */
const inputs = new SideTable();
/** By function, the vertex for its result; by parameter, that for what the function leaves behind the pointer. */
const outputs = new SideTable();
/** By function or parameter: where `summaries` lists the inputs on which that output depends, up to a `UNIFORM`. */
const summaryStarts = new SideTable();
const summaries = new List();
/** By input vertex, what the call in hand passes. */
const passed = new SideTable();

function pointsToLocal(value: Node): bool {
  return isPointer(value) && spaceOf(typeOf(value)) === Space.Function;
}

function analyseFunction(fn: Node): void {
  const body = bodyOf(fn);
  const isEntry = isEntryPoint(fn);
  inputs[fn] = flow = newVertex();
  for (let param = next(fn); param !== body; param = next(param)) {
    values[param] = newVertex(isEntry && !isUniformInput(param, fn) ? VARYING : UNIFORM);
    if (pointsToLocal(param)) contents[param] = inputs[param] = newVertex();
  }
  const afterInputs = newVertex();

  construct = new Construct(null, false);
  for (let node = body; node !== nextMarker(fn); node = next(node)) {
    if (opOf(node) === Op.Return) leaveFunction(node, fn);
    else if (is(node, Trait.Marker)) analyseMarker(node);
    else if (is(node, Trait.Jump)) analyseJump(node);
    else values[node] = analyseInstruction(node);
  }

  for (let output = fn; output !== body; output = next(output)) {
    summaryStarts[output] = summaries.length;
    const found = dependenciesOf(outputs[output]);
    for (let i = 0; i < found.length; i++) if (found[i] !== UNIFORM && found[i] < afterInputs) summaries.push(found[i]);
    summaries.push(UNIFORM);
  }
}

/** A struct of inputs is uniform only if each member is. */
function isUniformInput(param: Node, fn: Node): bool {
  const type = typeOf(param);
  if (kindOf(type) !== Kind.Struct) return isUniformBuiltin(attributesOf(param), fn);
  for (let i = 0; i < countOf(type); i++) if (!isUniformBuiltin(memberAttributes(type, i), fn)) return false;
  return true;
}

function isUniformBuiltin(attributes: Attributes, fn: Node): bool {
  switch (attributeOr(attributes, Attribute.Builtin, -1)) {
    case Builtin.WorkgroupId:
    case Builtin.NumWorkgroups:
    case Builtin.NumSubgroups:
      return true;
    case Builtin.SubgroupId:
      return scope === Scope.Subgroup;
    case Builtin.SubgroupSize:
      return declared(userOf(firstUse(fn)), Attribute.Stage) === Stage.Compute;
  }
  return false;
}

function leaveFunction(terminator: Node, fn: Node): void {
  construct.jumps |= Jumps.Return;
  if (operandCount(terminator) > 0) outputs[fn] = both(outputs[fn], both(values[operand(terminator, 0)], flow));
  for (let param = next(fn); opOf(param) === Op.Param; param = next(param))
    outputs[param] = both(outputs[param], contents[param]);
}

function analyseCall(call: Node): Vertex {
  const fn = operand(call, 0);
  passed[VARYING] = VARYING;
  passTo(inputs[fn], flow);
  for (let i = 1, param = next(fn); i < operandCount(call); i++, param = next(param)) {
    passTo(values[param], values[operand(call, i)]);
    if (pointsToLocal(param)) passTo(inputs[param], read(operand(call, i)));
  }
  for (let i = 1, param = next(fn); i < operandCount(call); i++, param = next(param))
    if (pointsToLocal(param)) write(operand(call, i), outputOfCall(param));
  return outputOfCall(fn);
}

function passTo(input: Vertex, argument: Vertex): void {
  depend(input, argument);
  passed[input] = argument;
}

function outputOfCall(output: Node): Vertex {
  let vertex = UNIFORM;
  for (let i = summaryStarts[output]; summaries[i] !== UNIFORM; i++) vertex = both(vertex, passed[summaries[i]]);
  return vertex;
}

// Instructions.

function analyseInstruction(node: Node): Vertex {
  if (is(node, Trait.Convergent)) {
    flows[node] = flow;
    if (is(node, Trait.Synchronizes)) return UNIFORM;
    if (is(node, Trait.Derivative) || scope !== Scope.Subgroup || differsByLane(node)) return VARYING;
  }
  switch (opOf(node)) {
    case Op.Call:
      return analyseCall(node);
    case Op.Phi:
      return values[markerOfPhi(node)];
    case Op.Load:
      return read(operand(node, 0));
    case Op.Local:
      contents[node] = both(values[operand(node, 0)], flow);
      return UNIFORM;
    case Op.Store:
      if (pointsToLocal(operand(node, 0))) write(operand(node, 0), values[operand(node, 1)]);
      return UNIFORM;
  }
  if (is(node, Trait.Reads) && !isReadOnly(operand(node, 0))) return VARYING;
  let vertex = UNIFORM;
  for (let i = 0; i < operandCount(node); i++) vertex = both(vertex, values[operand(node, i)]);
  return vertex;
}

/** For a subgroup operation. */
function differsByLane(node: Node): bool {
  switch (opOf(node)) {
    case Op.SubgroupBroadcast:
    case Op.SubgroupBroadcastFirst:
      return false;
    case Op.SubgroupElect:
    case Op.SubgroupExclusiveAdd:
    case Op.SubgroupInclusiveAdd:
    case Op.SubgroupExclusiveMul:
    case Op.SubgroupInclusiveMul:
      return true;
  }
  return is(node, Trait.Exchanges);
}

/** A module-scope variable that can be written at all counts as varying. */
function read(pointer: Node): Vertex {
  if (pointsToLocal(pointer)) return both(values[pointer], contents[rootOf(pointer)]);
  return isReadOnly(pointer) ? values[pointer] : VARYING;
}

function write(pointer: Node, value: Vertex): void {
  const kept = is(pointer, Trait.Access) ? read(pointer) : UNIFORM;
  assign(rootOf(pointer), both(both(value, flow), kept));
}

// Control flow.

/** The ways out of a statement, other than by its end. */
const enum Jumps {
  None = 0,
  Break = 1 << 0,
  Continue = 1 << 1,
  Return = 1 << 2,
}

/** An `If`, a `Switch`, a `Loop` or a function that the walk is inside. */
class Construct {
  flowBefore: Vertex = flow;
  /** At the start of an arm. */
  flowInside: Vertex = flow;
  /** At the ends of the arms so far. */
  flowAfter: Vertex = UNIFORM;
  jumps: Jumps = Jumps.None;
  position: i32 = logPosition();
  /** Of a loop: each variable that it changes, and then the vertex for what that holds at its top. */
  carried: i32[] = [];

  constructor(
    public outer: Construct | null,
    /** Whether running off the end of an arm leads straight to a loop's continuing part. */
    public endsInContinue: bool,
  ) {}
}

let construct: Construct = changetype<Construct>(0);

function analyseMarker(marker: Node): void {
  switch (opOf(marker)) {
    case Op.If:
    case Op.Switch:
      openBranch(marker);
      break;
    case Op.Loop:
      openLoop(marker);
      break;
    case Op.Continuing:
      resumeAt(marker);
      break;
    case Op.End:
      closeConstruct(marker);
      break;
    default:
      startNextArm();
  }
}

function openBranch(opener: Node): void {
  const following = opOf(next(endOf(opener)));
  const isLast = construct.endsInContinue && (following === Op.Continue || following === Op.Exit);
  construct = new Construct(construct, isLast && opOf(opener) === Op.If);
  construct.flowInside = flow = both(flow, values[operand(opener, 0)]);
}

function startNextArm(): void {
  construct.flowAfter = both(construct.flowAfter, flow);
  rewind(construct.position);
  flow = construct.flowInside;
}

/** At its top, the control flow and each variable that the loop changes also depend on what the last trip left. */
function openLoop(loop: Node): void {
  construct = new Construct(construct, true);
  const top = newVertex(flow);
  construct.flowInside = flow = top;
  for (let node = loop, end = endOf(loop); node !== end; node = next(node)) {
    spend(1);
    if (opOf(node) !== Op.Store && opOf(node) !== Op.Call) continue;
    for (let i = 0; i < operandCount(node); i++) {
      const variable = rootOf(operand(node, i));
      // A variable that the loop declares has no vertex yet, and one that is carried already has one after `top`.
      if (contents[variable] === UNIFORM || contents[variable] > top) continue;
      assign(variable, newVertex(contents[variable]));
      construct.carried.push(variable);
      construct.carried.push(contents[variable]);
    }
  }
}

/** Whether the text has a statement for the terminator, which it does not where control goes there anyway. */
function isWrittenJump(terminator: Node): bool {
  const op = opOf(terminator);
  return op === Op.Continue ? !construct.endsInContinue : op === Op.Break || op === Op.Return;
}

function analyseJump(jump: Node): void {
  const target = targetOf(jump);
  if (opOf(jump) === Op.Repeat) {
    const carried = construct.carried;
    depend(construct.flowInside, flow);
    for (let i = 0; i < carried.length; i += 2) depend(carried[i + 1], contents[carried[i]]);
    return;
  }
  arriveAt(target);
  if (isWrittenJump(jump)) construct.jumps |= opOf(jump) === Op.Break ? Jumps.Break : Jumps.Continue;
  // The one phi that is left is `&&` or `||`.
  if (operandCount(jump) > 0) values[target] = both(values[target], both(values[operand(jump, 0)], flow));
}

/** Invocations come together again only where none of them can have jumped past this point. */
function closeConstruct(end: Node): void {
  const op = opOf(nextMarker(end));
  let jumps = construct.jumps;
  if (op !== Op.If) jumps &= op === Op.Loop ? Jumps.Return : ~Jumps.Break;
  // The text may have a `return` after a loop that nothing leaves.
  if (!resumeAt(end) && op === Op.Loop) jumps |= Jumps.Return;
  flow = jumps === Jumps.None ? construct.flowBefore : both(construct.flowAfter, flow);
  construct = construct.outer as Construct;
  construct.jumps |= jumps;
}
