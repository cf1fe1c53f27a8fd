// The state of the uniformity analysis, and what it remembers of a function for the sake of its callers. The column
// `results` has the vertex of each expression, `let` and parameter: its value, or for a reference its address.

import { kindOf, spaceOf } from '../../../ir/type-table';
import { Kind, Space } from '../../../shared/types';
import { List } from '../../../support/list';
import { SideTable } from '../../../support/side-table';
import { Node, types } from '../tree';
import { both, CALL_SITE, derive, UNIFORM, Vertex } from './graph';

/** Something that a call needs to be uniform. */
export class Demand {
  constructor(
    readonly vertex: Vertex,
    readonly call: Node,
    /** The argument that has to be uniform, or `NONE` for the control flow. */
    readonly argument: Node,
    /** The call of the builtin that it all comes down to, which has the rule and the filter. */
    readonly builtin: Node,
    /** Where the callee is no builtin, the demand within it. */
    readonly cause: Demand | null,
  ) {}
}

/** By function and input vertex, as `keyOf` gives them: the address of the `Demand` that a caller has to meet. */
export const passedOn = new SideTable();

/**
 * Runs of inputs, each ended by `UNIFORM`. By node, `dependences` has the start of the run on which a function's result
 * depends, or what it leaves behind a pointer parameter.
 */
export const inputRuns = new List();
export const dependences = new SideTable();
/** In the place of a run: it may vary whatever the inputs are. */
export const ALWAYS_VARIES = -1;

/** Whether uniform means "within a subgroup", and not "within a workgroup or draw". */
export let isSubgroupScope: bool = false;

// These two are about the function that is being analysed.
export let demands: Demand[] = [];
/** The control flow here. */
export let flow: Vertex = CALL_SITE;

export function beginScope(isSubgroup: bool): void {
  isSubgroupScope = isSubgroup;
  passedOn.clear();
  inputRuns.clear();
}

export function beginFlow(): void {
  demands = [];
  flow = CALL_SITE;
}

export function setFlow(vertex: Vertex): void {
  flow = vertex;
}

/** A function has two inputs for each parameter, and has at least two nodes for each, so no two share a key. */
export function keyOf(fn: Node, input: Vertex): i32 {
  return fn + 1 - input;
}

/** A value as it is used here, in this control flow. `origin` explains the use. */
export function usedHere(origin: Node, value: Vertex): Vertex {
  return value === UNIFORM ? flow : derive(origin, both(value, flow));
}

export function branchOn(condition: Node, value: Vertex): void {
  flow = usedHere(-condition, value);
}

export function pointsToFunctionMemory(parameter: Node): bool {
  return kindOf(types[parameter]) === Kind.Pointer && spaceOf(types[parameter]) === Space.Function;
}
