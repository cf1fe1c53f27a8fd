// The graph of the uniformity analysis. A vertex stands for a value, or for the control flow at some point, and an
// edge says that one vertex is uniform only if another is.

import { List } from '../support/list';
import { SideTable } from '../support/side-table';
import { spend } from './budget';

export type Vertex = i32;

/** Depends on nothing. */
export const UNIFORM: Vertex = 0;
/** May differ between invocations, and so may all that depends on it. */
export const VARYING: Vertex = 1;

/** An edge takes memory as well as time, so it counts for more than other steps. */
const STEPS_PER_EDGE = 16;

/** The edges in one direction: a linked list for each vertex, which ends in edge 0. */
@unmanaged
class Edges {
  private firsts: SideTable = new SideTable();
  private targets: List = new List();
  private nexts: List = new List();

  clear(): void {
    this.firsts.clear();
    this.targets.resize(1);
    this.nexts.resize(1);
  }

  add(from: Vertex, to: Vertex): void {
    this.nexts.push(this.firsts[from]);
    this.firsts[from] = this.targets.length;
    this.targets.push(to);
  }

  /** Fills `reached` with all that `start` leads to, itself included. */
  search(start: Vertex): void {
    isReached.clear();
    isReached[start] = 1;
    reached.clear();
    reached.push(start);
    for (let i = 0; i < reached.length; i++) {
      for (let edge = this.firsts[reached[i]]; edge !== 0; edge = this.nexts[edge]) {
        const target = this.targets[edge];
        spend(1);
        if (!isReached[target]) reached.push(target);
        isReached[target] = 1;
      }
    }
  }
}

const dependencies = new Edges();
const dependants = new Edges();
const reached = new List();
const isReached = new SideTable();
let lastVertex: Vertex = VARYING;

export function resetGraph(): void {
  dependencies.clear();
  dependants.clear();
  lastVertex = VARYING;
}

/** Vertices are numbered in the order in which they are made. */
export function newVertex(dependency: Vertex = UNIFORM): Vertex {
  depend(++lastVertex, dependency);
  return lastVertex;
}

export function depend(vertex: Vertex, dependency: Vertex): void {
  if (dependency === UNIFORM) return;
  spend(STEPS_PER_EDGE);
  dependencies.add(vertex, dependency);
  dependants.add(dependency, vertex);
}

/** Uniform only if both are. */
export function both(a: Vertex, b: Vertex): Vertex {
  if (a === b || a === VARYING || b === UNIFORM) return a;
  if (a === UNIFORM || b === VARYING) return b;
  const vertex = newVertex(a);
  depend(vertex, b);
  return vertex;
}

/** All that a vertex depends on, itself included. Valid until the next search. */
export function dependenciesOf(vertex: Vertex): List {
  dependencies.search(vertex);
  return reached;
}

/** Once the graph is whole, prepares for `varies`. */
export function spreadVariation(): void {
  dependants.search(VARYING);
}

export function varies(vertex: Vertex): bool {
  return isReached[vertex] !== 0;
}
