// WGSL's "Uniformity Analysis": derivatives, barriers and subgroup operations must run in uniform control flow. Each
// function is walked once for each scope of uniformity that the module needs, its callees first.

import { NONE } from '../../../ir/nodes';
import { Attribute, Builtin, Stage } from '../../../shared/attributes';
import { Flag } from '../../../shared/stream';
import { List } from '../../../support/list';
import { Rule } from '../check/facts';
import { attributeAt, fieldsAt } from '../check/interface';
import { current, enter, isFunction, NO_STAGE, newVisit, ordered, spend } from '../check/module';
import { details, first, lengthOfList, Node, next, results, third } from '../tree';
import { reportFailure } from './explain';
import { origins, parameterVertex, predecessors, resetGraph, search, UNIFORM, Vertex, varying } from './graph';
import {
  ALWAYS_VARIES,
  beginFlow,
  beginScope,
  demands,
  dependences,
  inputRuns,
  isSubgroupScope,
  keyOf,
  passedOn,
  pointsToFunctionMemory,
} from './state';
import { analyseBody, leftBehind, returned } from './statements';
import { contents, resetVariables } from './variables';

export function checkUniformFlow(): void {
  analyseScope(false, ~(1 << Rule.Subgroup));
  analyseScope(true, 1 << Rule.Subgroup);
}

function analyseScope(isSubgroup: bool, rules: i32): void {
  // A function matters if it leads to a call with such a rule, or if one that does calls it.
  const matters = newVisit();
  for (let at = 0; at < ordered.length; at++) {
    const user = ordered[at];
    if (user.rules & rules) user.visit = matters;
    for (let i = 0; i < user.uses.length; i++) if (user.uses[i].visit === matters) user.visit = matters;
  }
  for (let at = ordered.length - 1; at >= 0; at--) {
    const user = ordered[at];
    for (let i = 0; user.visit === matters && i < user.uses.length; i++) user.uses[i].visit = matters;
  }

  beginScope(isSubgroup);
  for (let at = 0; at < ordered.length; at++) {
    if (ordered[at].visit !== matters || !isFunction(ordered[at])) continue;
    enter(ordered[at]);
    buildGraph(current.node);
    summarise(current.node);
  }
}

function buildGraph(fn: Node): void {
  resetGraph(parameterVertex(lengthOfList(first[fn])));
  resetVariables();
  beginFlow();
  leftBehind.clear();
  for (let parameter = first[fn], i = 0; parameter !== NONE; parameter = next[parameter], i++) {
    results[parameter] = current.stage === NO_STAGE ? parameterVertex(i) : stageInputVertex(parameter);
    if (!pointsToFunctionMemory(parameter)) continue;
    contents[parameter] = parameterVertex(i) + 1;
    leftBehind.push(parameter);
    leftBehind.push(UNIFORM);
  }
  analyseBody(third[fn]);
}

function stageInputVertex(parameter: Node): Vertex {
  let isUniform = fieldsAt(parameter) !== NONE || isUniformInput(parameter);
  for (let field = fieldsAt(parameter); field !== NONE; field = next[field])
    isUniform = isUniform && isUniformInput(field);
  return isUniform ? UNIFORM : varying(parameter);
}

function isUniformInput(input: Node): bool {
  const builtin = attributeAt(input, Attribute.Builtin);
  if (builtin === Builtin.SubgroupSize) return current.stage === Stage.Compute;
  if (builtin === Builtin.SubgroupId) return isSubgroupScope;
  return builtin === Builtin.WorkgroupId || builtin === Builtin.NumWorkgroups || builtin === Builtin.NumSubgroups;
}

const inputs = new List();

/** Reports the demands that fail here, and passes on to the callers those that depend on them. The severest go first. */
function summarise(fn: Node): void {
  for (let filter: i32 = Flag.None; filter < Flag.FilterOff; filter += Flag.FilterWarning) {
    predecessors.clear();
    for (let at = 0; at < demands.length; at++) {
      const each = demands[at];
      if (details[each.builtin] !== filter) continue;
      inputs.clear();
      const source = search(each.vertex, inputs);
      if (source !== UNIFORM) {
        reportFailure(each, source);
        break;
      }
      for (let i = 0; i < inputs.length; i++)
        if (passedOn[keyOf(fn, inputs[i])] === 0) passedOn[keyOf(fn, inputs[i])] = changetype<i32>(each);
    }
  }
  findDependence(fn, returned);
  for (let i = 0; i < leftBehind.length; i += 2) findDependence(leftBehind[i], leftBehind[i + 1]);
}

function findDependence(node: Node, vertex: Vertex): void {
  const run = inputRuns.length;
  if (vertex !== UNIFORM) spend(origins.length);
  predecessors.clear();
  dependences[node] = search(vertex, inputRuns) === UNIFORM ? run : ALWAYS_VARIES;
  inputRuns.push(UNIFORM);
}
