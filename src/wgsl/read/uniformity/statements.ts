import { Behavior, Mark } from '../check/checker';
import { Token } from '../parse/tokens';
import { NONE, type Node, Syntax } from '../parse/tree';
import type { Analysis } from './analysis';
import { analyseExpression, store } from './expressions';
import { UNIFORM, type Vertex } from './graph';
import { Confluence } from './variables';

/** Where `break` and `continue` lead. */
export interface Exits {
  onBreak: Confluence;
  onContinue: Confluence;
}

export function analyseStatement(a: Analysis, node: Node, exits: Exits): void {
  const { checker: c, variables } = a;
  const { tree } = c;
  const first = tree.first[node];
  const second = tree.second[node];
  switch (tree.kinds[node]) {
    case Syntax.Block:
      for (let child = first; child !== NONE; child = tree.next[child]) {
        analyseStatement(a, child, exits);
        if (!(c.details[child] & Behavior.Next)) break;
      }
      break;
    case Syntax.Let: {
      const value = analyseExpression(a, second);
      a.vertices[node] = value && a.graph.derive(node, value);
      break;
    }
    case Syntax.Var:
      variables.contents[node] = a.here(node, analyseExpression(a, second));
      break;
    case Syntax.Assign: {
      analyseExpression(a, first);
      const isCompound = tree.data[node] !== Token.Equal;
      // A compound assignment reads its target before the right side can change it.
      const old = isCompound ? variables.contents[c.roots[first]] : UNIFORM;
      const value = a.graph.join(analyseExpression(a, second), old);
      if (first !== NONE) store(a, node, first, value);
      break;
    }
    case Syntax.CallStatement:
      analyseExpression(a, first);
      break;
    case Syntax.If:
      analyseIf(a, node, exits);
      break;
    case Syntax.Switch:
      analyseSwitch(a, node, exits);
      break;
    case Syntax.Loop:
      analyseLoop(a, node);
      break;
    case Syntax.BreakIf:
      branchOn(a, first);
      variables.arrive(exits.onBreak);
      break;
    case Syntax.Break:
      variables.arrive(exits.onBreak);
      break;
    case Syntax.Continue:
      variables.arrive(exits.onContinue);
      break;
    case Syntax.Return:
      if (first !== NONE) a.result = a.graph.join(a.graph.join(analyseExpression(a, first), a.flow), a.result);
      leaveFunction(a);
  }
}

export function leaveFunction(a: Analysis): void {
  const { parameters } = a.checker.current;
  a.checker.spend(a.pointees.length);
  a.pointees.forEach((vertex, index) => {
    a.pointees[index] = a.graph.join(vertex, a.variables.contents[parameters[index].node]);
  });
}

function branchOn(a: Analysis, condition: Node): void {
  a.branch(condition, analyseExpression(a, condition));
}

/** One arm of a branch. Returns the control flow at its end, and leaves the state as it was at its start. */
function analyseArm(a: Analysis, block: Node, end: Confluence, exits: Exits): Vertex {
  const { flow, variables } = a;
  const { position } = variables;
  analyseStatement(a, block, exits);
  if (a.checker.details[block] & Behavior.Next) variables.arrive(end);
  variables.rewind(position);
  const after = a.flow;
  a.flow = flow;
  return after;
}

/** Invocations come together again only where none of them can have jumped away. */
function reconverge(a: Analysis, node: Node, end: Confluence, before: Vertex, after: Vertex): void {
  a.variables.resume(end, a.graph);
  a.flow = a.checker.details[node] === Behavior.Next ? before : after;
}

function analyseIf(a: Analysis, node: Node, exits: Exits): void {
  const { tree, details } = a.checker;
  const before = a.flow;
  const end = new Confluence();
  let after = UNIFORM;
  let soFar = UNIFORM;
  for (let clause = tree.first[node]; clause !== NONE; clause = tree.next[clause]) {
    const block = tree.second[clause];
    branchOn(a, tree.first[clause]);
    soFar = a.graph.join(soFar, analyseArm(a, block, end, exits));
    // The clauses after the last that may jump amount to a nested `if`, which reconverges by itself.
    if (details[block] !== Behavior.Next) after = soFar;
    if (tree.next[clause] === NONE && tree.first[clause] !== NONE) a.variables.arrive(end);
  }
  reconverge(a, node, end, before, after);
}

function analyseSwitch(a: Analysis, node: Node, { onContinue }: Exits): void {
  const { tree } = a.checker;
  const before = a.flow;
  const exits = { onBreak: new Confluence(), onContinue };
  let after = UNIFORM;
  branchOn(a, tree.first[node]);
  for (let clause = tree.second[node]; clause !== NONE; clause = tree.next[clause]) {
    after = a.graph.join(after, analyseArm(a, tree.second[clause], exits.onBreak, exits));
  }
  reconverge(a, node, exits.onBreak, before, after);
}

function analyseLoop(a: Analysis, node: Node): void {
  const { checker: c, graph, variables } = a;
  const { tree } = c;
  const before = a.flow;
  const exits = { onBreak: new Confluence(), onContinue: new Confluence() };
  const body = tree.second[node];

  // The top of the loop, where each variable that the loop changes also gets what the last iteration left.
  const top = graph.derive(NONE, before);
  const carried: number[] = [];
  c.spend((node - tree.data[node]) >> 3);
  for (let inner = tree.data[node]; inner < node; inner++) {
    const root = c.marks[inner] & Mark.Changed ? c.roots[inner] : node;
    if (root >= tree.data[node] || c.ordinals[root] !== 0 || variables.contents[root] > top) continue;
    variables.set(root, graph.derive(NONE, variables.contents[root]));
    carried.push(root, variables.contents[root]);
  }
  a.flow = top;

  if (tree.first[node] !== NONE) {
    branchOn(a, tree.first[node]);
    variables.arrive(exits.onBreak);
  }
  analyseStatement(a, body, exits);
  if (c.details[body] & Behavior.Next) variables.arrive(exits.onContinue);
  if (variables.resume(exits.onContinue, graph)) {
    analyseStatement(a, tree.third[node], exits);
    graph.link(top, a.flow);
    for (let i = 0; i < carried.length; i += 2) graph.link(carried[i + 1], variables.contents[carried[i]]);
  }
  reconverge(a, node, exits.onBreak, before, a.flow);
}
