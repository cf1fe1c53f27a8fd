// Builds the graph of a function's body.

import { NONE } from '../../../ir/nodes';
import { Syntax } from '../../../shared/wgsl-syntax';
import { Token } from '../../../shared/wgsl-tokens';
import { List } from '../../../support/list';
import { Behavior, Mark } from '../check/facts';
import { isGlobal, spend } from '../check/module';
import { data, details, first, kinds, marks, Node, next, results, roots, second, third } from '../tree';
import { analyseExpression, writeThrough } from './expressions';
import { addEdge, both, derive, UNIFORM, Vertex } from './graph';
import { branchOn, flow, setFlow, usedHere } from './state';
import { arrive, Confluence, changeLog, contents, resumeFrom, rewind, setContents } from './variables';

/** What the function returns. */
export let returned: Vertex = UNIFORM;
/** Each parameter that points to function memory, and then what the function leaves there. */
export const leftBehind = new List();

export function analyseBody(body: Node): void {
  returned = UNIFORM;
  const nowhere = new Confluence();
  analyseStatement(body, nowhere, nowhere);
  if (details[body] & Behavior.Next) leaveFunction();
}

function analyseStatement(node: Node, onBreak: Confluence, onContinue: Confluence): void {
  const child = first[node];
  switch (kinds[node]) {
    case Syntax.Block:
      for (let each = child; each !== NONE; each = details[each] & Behavior.Next ? next[each] : NONE)
        analyseStatement(each, onBreak, onContinue);
      break;
    case Syntax.Let: {
      const value = analyseExpression(second[node]);
      results[node] = value === UNIFORM ? value : derive(node, value);
      break;
    }
    case Syntax.Var:
      contents[node] = usedHere(node, analyseExpression(second[node]));
      break;
    case Syntax.Assign: {
      analyseExpression(child);
      // A compound assignment reads its target before the right side can change it.
      const old = data[node] === Token.Equal ? UNIFORM : contents[roots[child]];
      const value = both(analyseExpression(second[node]), old);
      if (child !== NONE) writeThrough(node, child, value);
      break;
    }
    case Syntax.CallStatement:
      analyseExpression(child);
      break;
    case Syntax.If:
      analyseIf(node, onBreak, onContinue);
      break;
    case Syntax.Switch:
      analyseSwitch(node, onContinue);
      break;
    case Syntax.Loop:
      analyseLoop(node);
      break;
    case Syntax.BreakIf:
    case Syntax.Break:
      branch(child);
      arrive(onBreak);
      break;
    case Syntax.Continue:
      arrive(onContinue);
      break;
    case Syntax.Return:
      if (child !== NONE) returned = both(both(analyseExpression(child), flow), returned);
      leaveFunction();
  }
}

function leaveFunction(): void {
  spend(leftBehind.length >> 1);
  for (let i = 0; i < leftBehind.length; i += 2) leftBehind[i + 1] = both(leftBehind[i + 1], contents[leftBehind[i]]);
}

/** A condition of `NONE` changes nothing. */
function branch(condition: Node): void {
  branchOn(condition, analyseExpression(condition));
}

/** One arm of a branch. Gives the control flow at its end, and leaves the state as it was at its start. */
function analyseArm(block: Node, end: Confluence, onBreak: Confluence, onContinue: Confluence): Vertex {
  const before = flow;
  const position = changeLog.length;
  analyseStatement(block, onBreak, onContinue);
  if (details[block] & Behavior.Next) arrive(end);
  rewind(position);
  const after = flow;
  setFlow(before);
  return after;
}

/** Invocations come together again only where none of them can have jumped away. */
function reconverge(node: Node, end: Confluence, before: Vertex, after: Vertex): void {
  resumeFrom(end);
  setFlow(details[node] === Behavior.Next ? before : after);
}

function analyseIf(node: Node, onBreak: Confluence, onContinue: Confluence): void {
  const before = flow;
  const end = new Confluence();
  let after = UNIFORM;
  for (let clause = first[node], soFar = UNIFORM; clause !== NONE; clause = next[clause]) {
    branch(first[clause]);
    soFar = both(soFar, analyseArm(second[clause], end, onBreak, onContinue));
    // The clauses after the last that may jump amount to a nested `if`, which reconverges by itself.
    if (details[second[clause]] !== Behavior.Next) after = soFar;
    if (next[clause] === NONE && first[clause] !== NONE) arrive(end);
  }
  reconverge(node, end, before, after);
}

function analyseSwitch(node: Node, onContinue: Confluence): void {
  const before = flow;
  const end = new Confluence();
  let after = UNIFORM;
  branch(first[node]);
  for (let clause = second[node]; clause !== NONE; clause = next[clause])
    after = both(after, analyseArm(second[clause], end, end, onContinue));
  reconverge(node, end, before, after);
}

function analyseLoop(node: Node): void {
  const before = flow;
  const end = new Confluence();
  const continuing = new Confluence();
  const earliest = data[node];

  // The top of the loop, where each variable that the loop changes also gets what the last iteration left.
  const top = derive(NONE, before);
  const carried: Node[] = [];
  spend((node - earliest) >> 3);
  for (let inner = earliest; inner < node; inner++) {
    const root = roots[inner];
    if (!(marks[inner] & Mark.Changed) || root >= earliest || isGlobal(root) || contents[root] > top) continue;
    setContents(root, derive(NONE, contents[root]));
    carried.push(root);
  }
  setFlow(top);

  branch(first[node]);
  if (first[node] !== NONE) arrive(end);
  analyseStatement(second[node], end, continuing);
  if (details[second[node]] & Behavior.Next) arrive(continuing);
  if (resumeFrom(continuing)) {
    analyseStatement(third[node], end, continuing);
    addEdge(top, flow);
    // Their vertices were made right after the top's.
    for (let i = 0; i < carried.length; i++) addEdge(top + 1 + i, contents[carried[i]]);
  }
  reconverge(node, end, before, flow);
}
