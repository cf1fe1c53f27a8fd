// One function's graph of what is uniform only if what else is. An edge leads from a value, or from the control flow
// at some point, to something that it depends on.

import { NONE } from '../../../ir/nodes';
import { List } from '../../../support/list';
import { SideTable } from '../../../support/side-table';
import { Node } from '../tree';

export type Vertex = i32;

/** Depends on nothing. */
export const UNIFORM: Vertex = 0;
/** The control flow in which the function is called. The other inputs follow. */
export const CALL_SITE: Vertex = 1;

/** What it points to is the next vertex. */
export function parameterVertex(index: i32): Vertex {
  return 2 + 2 * index;
}

/** By vertex: the syntax that it stands for, where that helps to explain a failure. A branch has its condition, negated. */
export const origins = new List();
/** By vertex: whether it is already known not to be uniform. With no edges, it is a source of that. */
const varies = new List();
/** Each vertex's edges form a linked list. An edge is two words of `edges`, the next edge and the target. 0 ends it. */
const firstEdges = new List();
const edges = new List();
/** Where the search came from, for each vertex that it has met. */
export const predecessors = new SideTable();
let inputCount = 0;

export function resetGraph(inputs: i32): void {
  origins.clear();
  varies.clear();
  firstEdges.clear();
  edges.resize(1);
  for (inputCount = 0; inputCount < inputs; inputCount++) addVertex(NONE, 0);
}

function addVertex(origin: Node, isVarying: i32): Vertex {
  varies.push(isVarying);
  firstEdges.push(0);
  origins.push(origin);
  return origins.length - 1;
}

/** Something that may differ between invocations. */
export function varying(origin: Node): Vertex {
  return addVertex(origin, 1);
}

/** A new vertex, which may get more edges later. */
export function derive(origin: Node, from: Vertex): Vertex {
  const vertex = addVertex(origin, varies[from]);
  addEdge(vertex, from);
  return vertex;
}

export function addEdge(vertex: Vertex, target: Vertex): void {
  if (target === UNIFORM) return;
  edges.push(firstEdges[vertex]);
  edges.push(target);
  firstEdges[vertex] = edges.length - 2;
}

/** Uniform only if both are. Most joins need no new vertex. */
export function both(a: Vertex, b: Vertex): Vertex {
  if (a === b || b === UNIFORM || varies[a]) return a;
  if (a === UNIFORM || varies[b]) return b;
  const vertex = derive(NONE, a);
  addEdge(vertex, b);
  return vertex;
}

const queue = new List();

/**
 * Gives the nearest source that `start` depends on, or else `UNIFORM` after adding the inputs that it depends on to a
 * list. Until `predecessors` is cleared, it passes over what earlier searches have met.
 */
export function search(start: Vertex, inputs: List): Vertex {
  if (start === UNIFORM || predecessors[start] !== UNIFORM) return UNIFORM;
  predecessors[start] = start;
  queue.clear();
  queue.push(start);
  for (let at = 0; at < queue.length; at++) {
    const vertex = queue[at];
    if (vertex < inputCount) inputs.push(vertex);
    else if (varies[vertex] && firstEdges[vertex] === 0) return vertex;
    for (let edge = firstEdges[vertex]; edge !== 0; edge = edges[edge]) {
      const target = edges[edge + 1];
      if (predecessors[target] !== UNIFORM) continue;
      predecessors[target] = vertex;
      queue.push(target);
    }
  }
  return UNIFORM;
}
