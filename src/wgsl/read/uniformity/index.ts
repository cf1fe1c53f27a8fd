// WGSL's uniformity analysis: derivatives, barriers and subgroup operations must run in uniform control flow.
// Each function is walked once for each scope of uniformity that the module needs, its callees first.
import { Builtin, Stage } from '../../../../assembly/shared/attributes';
import { Flag } from '../../../../assembly/shared/stream';
import { Kind, Space } from '../../../../assembly/shared/types';
import type { Attributes } from '../../../ir/attributes';
import { Behavior, type Checker, type Declaration, Rule } from '../check/checker';
import { Syntax } from '../parse/tree';
import { Analysis, type Dependence, type Summary } from './analysis';
import { reportFailure } from './explain';
import { CALL_SITE, contentsVertex, Graph, parameterVertex, UNIFORM, type Vertex } from './graph';
import { analyseStatement, leaveFunction } from './statements';
import { Confluence } from './variables';

export function checkUniformity(c: Checker): void {
  const subgroupRule = 1 << Rule.Subgroup;
  const functions = c.ordered.filter(({ node }) => c.tree.kinds[node] === Syntax.Function);
  for (const rules of [~subgroupRule, subgroupRule]) {
    // A function matters if it leads to a call with such a rule, or if one that does calls it.
    const matters = ++c.visit;
    for (const fn of functions)
      if (fn.rules & rules || fn.uses.some(({ visit }) => visit === matters)) fn.visit = matters;
    for (const fn of functions.toReversed()) if (fn.visit === matters) for (const used of fn.uses) used.visit = matters;

    let analysis: Analysis | undefined;
    for (const fn of functions) {
      if (fn.visit !== matters) continue;
      analysis ??= new Analysis(c, rules === subgroupRule);
      c.current = fn;
      buildGraph(analysis, fn);
      analysis.summaries[fn.index] = summarise(analysis);
    }
  }
}

function buildGraph(a: Analysis, fn: Declaration): void {
  const { checker: c } = a;
  a.graph = new Graph(parameterVertex(fn.parameters.length));
  a.demands = [];
  a.pointees = [];
  a.flow = CALL_SITE;
  a.result = UNIFORM;
  fn.parameters.forEach(({ node, attributes }, index) => {
    const info = c.table.get(c.types[node]);
    if (fn.stage === undefined) a.vertices[node] = parameterVertex(index);
    else {
      const inputs = info.kind === Kind.Struct ? info.members.map((member) => member.attributes) : [attributes];
      a.vertices[node] = inputs.every((input) => isUniformInput(a, input)) ? UNIFORM : a.graph.source(node);
    }
    if (info.kind !== Kind.Pointer || info.space !== Space.Function) return;
    a.variables.contents[node] = contentsVertex(index);
    a.pointees[index] = UNIFORM;
  });
  const body = c.tree.third[fn.node];
  analyseStatement(a, body, { onBreak: new Confluence(), onContinue: new Confluence() });
  if (c.details[body] & Behavior.Next) leaveFunction(a);
}

function isUniformInput({ checker, isSubgroupScope }: Analysis, { builtin }: Attributes): boolean {
  if (builtin === Builtin.SubgroupSize) return checker.current.stage === Stage.Compute;
  if (builtin === Builtin.SubgroupId) return isSubgroupScope;
  return [Builtin.WorkgroupId, Builtin.NumWorkgroups, Builtin.NumSubgroups].includes(builtin as Builtin);
}

/** Reports the demands that fail here, and passes on to the callers those that depend on them. */
function summarise({ checker: c, graph, demands, result, pointees }: Analysis): Summary {
  const passedOn: Summary['demands'] = [];
  for (const filter of [Flag.None, Flag.FilterWarning, Flag.FilterInfo]) {
    const ofSeverity = demands.filter((demand) => demand.filter === filter);
    if (ofSeverity.length > 0) graph.forget();
    for (const demand of ofSeverity) {
      const inputs: Vertex[] = [];
      const path = graph.search(demand.vertex, inputs);
      if (path) {
        reportFailure(
          c,
          demand,
          path.map((vertex) => graph.origins[vertex]),
        );
        break;
      }
      for (const input of inputs) passedOn[input] ??= demand;
    }
  }
  const dependenceOf = (vertex: Vertex): Dependence => {
    const inputs: Vertex[] = [];
    if (vertex === UNIFORM) return inputs;
    c.spend(graph.origins.length);
    graph.forget();
    return graph.search(vertex, inputs) ? undefined : inputs;
  };
  return { demands: passedOn, result: dependenceOf(result), pointees: pointees.map(dependenceOf) };
}
