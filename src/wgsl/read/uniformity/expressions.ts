import { has, Op, Trait } from '../../../../assembly/shared/ops';
import { Flag } from '../../../../assembly/shared/stream';
import { Access, Space } from '../../../../assembly/shared/types';
import type { TextureType } from '../../../ir/types';
import { ruleOf } from '../check/calls';
import { accessOf, Mark, Phase, Rule, spaceOf } from '../check/checker';
import { NONE, type Node, Syntax } from '../parse/tree';
import type { Analysis, Dependence } from './analysis';
import { CALL_SITE, UNIFORM, type Vertex } from './graph';

export function analyseExpression(a: Analysis, root: Node): Vertex {
  const { checker: c, vertices, graph } = a;
  const { kinds, first, second, third } = c.tree;
  if (c.phases[root] !== Phase.Runtime) return UNIFORM;
  for (let node = c.tree.earliest(root); node <= root; node++) {
    const kind: Syntax = kinds[node];
    if (kind === Syntax.ShortCircuit && c.phases[second[node]] === Phase.Runtime) {
      // The `Logical` keeps the control flow to come back to, until it has a value.
      vertices[second[node]] = a.flow;
      a.branch(first[node], vertices[first[node]]);
    }
    if (c.phases[node] !== Phase.Runtime) continue;
    if (kind === Syntax.Logical) a.flow = vertices[node];
    let vertex: Vertex;
    if (kind === Syntax.Name) vertex = vertices[third[node]];
    else if (kind === Syntax.Call) vertex = c.ops[node] === Op.Call ? analyseCall(a, node) : analyseBuiltin(a, node);
    else vertex = graph.join(vertices[first[node]], vertices[second[node]]);
    vertices[node] = c.marks[node] & (Mark.Loaded | Mark.ReadsBase) ? graph.join(vertex, contentsOf(a, node)) : vertex;
  }
  return vertices[root];
}

function contentsOf(a: Analysis, reference: Node): Vertex {
  const view = a.checker.views[reference];
  if (spaceOf(view) === Space.Function) return a.variables.contents[a.checker.roots[reference]];
  return accessOf(view) === Access.Read ? UNIFORM : a.graph.source(reference);
}

/** Notes a write through a reference or pointer. */
export function store(a: Analysis, origin: Node, target: Node, value: Vertex): void {
  const { checker: c, graph, variables } = a;
  const root = c.roots[target];
  if (c.ordinals[root] !== 0) return;
  const kept = c.marks[target] & Mark.Partial ? graph.join(a.vertices[target], variables.contents[root]) : UNIFORM;
  variables.set(root, graph.join(a.here(origin, value), kept));
}

function analyseCall(a: Analysis, call: Node): Vertex {
  const { checker: c, graph } = a;
  const args = c.tree.list(c.tree.second[call]);
  const summary = a.summaries[c.declarationAt(c.tree.third[c.tree.first[call]]).index];
  const argumentOf = (input: Vertex): Node => (input === CALL_SITE ? NONE : args[(input >> 1) - 1]);
  const actual = (input: Vertex): Vertex => {
    if (input === CALL_SITE) return a.flow;
    const value = a.vertices[argumentOf(input)];
    return input & 1 ? graph.join(value, a.variables.contents[c.roots[argumentOf(input)]]) : value;
  };
  const apply = (inputs: Dependence): Vertex =>
    inputs ? inputs.reduce((vertex, input) => graph.join(vertex, actual(input)), UNIFORM) : graph.source(call);

  summary.demands.forEach((cause, input) => {
    if (cause)
      a.demands.push({ ...cause, vertex: graph.join(actual(input), a.flow), call, argument: argumentOf(input), cause });
  });
  const result = apply(summary.result);
  summary.pointees.map(apply).forEach((value, index) => {
    store(a, call, args[index], value);
  });
  return result;
}

const BY_LANE = [
  Op.SubgroupElect,
  Op.SubgroupExclusiveAdd,
  Op.SubgroupInclusiveAdd,
  Op.SubgroupExclusiveMul,
  Op.SubgroupInclusiveMul,
];

/** Their second operand has to be uniform. */
const RELATIVE_SHUFFLES = [Op.SubgroupShuffleXor, Op.SubgroupShuffleUp, Op.SubgroupShuffleDown];

/** The subgroup operations whose result differs within a subgroup. */
const differsByLane = (op: Op): boolean =>
  has(op, Trait.Exchanges) ? op !== Op.SubgroupBroadcast && op !== Op.SubgroupBroadcastFirst : BY_LANE.includes(op);

/** Also serves constructors. */
function analyseBuiltin(a: Analysis, call: Node): Vertex {
  const { checker: c, graph, vertices } = a;
  const { next } = c.tree;
  const op: Op = c.ops[call];
  const firstArgument = c.tree.second[call];
  if (has(op, Trait.Convergent)) {
    const rule = ruleOf(op);
    const filter: Flag = c.details[call];
    const demand = (argument: Node) =>
      a.demands.push({
        vertex: graph.join(vertices[argument], a.flow),
        call,
        argument,
        rule,
        filter,
        cause: undefined,
      });
    if (filter !== Flag.FilterOff && a.isSubgroupScope === (rule === Rule.Subgroup)) {
      demand(NONE);
      if (op === Op.WorkgroupUniformLoad) demand(firstArgument);
      if (RELATIVE_SHUFFLES.includes(op)) demand(next[firstArgument]);
    }
    if (rule === Rule.Barrier) return UNIFORM;
    if (rule === Rule.Derivative || !a.isSubgroupScope || differsByLane(op)) return graph.source(call);
  }
  const readsWritable =
    op === Op.TextureLoad
      ? (c.table.get(c.types[firstArgument]) as TextureType).access & Access.Write
      : has(op, Trait.Reads);
  if (readsWritable) return graph.source(call);
  let vertex = UNIFORM;
  for (let argument = firstArgument; argument !== NONE; argument = next[argument])
    vertex = graph.join(vertex, vertices[argument]);
  return vertex;
}
