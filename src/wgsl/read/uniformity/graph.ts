// One function's graph of what is uniform only if what else is. An edge leads from a value, or from the control flow
// at some point, to something that it depends on.
import { NONE, type Node } from '../parse/tree';

export type Vertex = number;

/** Depends on nothing. */
export const UNIFORM: Vertex = 0;
/** The control flow in which the function is called. The other inputs follow. */
export const CALL_SITE: Vertex = 1;
export const parameterVertex = (index: number): Vertex => 2 + 2 * index;
/** What a pointer parameter points to. */
export const contentsVertex = (index: number): Vertex => 3 + 2 * index;

export class Graph {
  /** The syntax that a vertex stands for, where it helps to explain a failure. A branch has its condition, negated. */
  readonly origins: Node[] = [];
  /** Whether it is already known not to be uniform. With no edges, it is a source of that. */
  private readonly varies: boolean[] = [];
  /** Each vertex's edges form a linked list. Edge 0 ends it. */
  private readonly firstEdges: number[] = [];
  private readonly targets: Vertex[] = [UNIFORM];
  private readonly nextEdges: number[] = [0];
  /** Where the search came from, for each vertex that it has met. */
  private predecessors = new Int32Array(0);

  constructor(readonly inputCount: number) {
    while (this.origins.length < inputCount) this.add(NONE, false);
  }

  /** Something that may differ between invocations. */
  source(origin: Node): Vertex {
    return this.add(origin, true);
  }

  /** A new vertex, which may get more edges later. */
  derive(origin: Node, from: Vertex): Vertex {
    const vertex = this.add(origin, this.varies[from]);
    this.link(vertex, from);
    return vertex;
  }

  link(vertex: Vertex, target: Vertex): void {
    if (target === UNIFORM) return;
    this.nextEdges.push(this.firstEdges[vertex]);
    this.firstEdges[vertex] = this.targets.push(target) - 1;
  }

  /** Uniform only if both are. Most joins need no new vertex. */
  join(a: Vertex, b: Vertex): Vertex {
    if (a === b || b === UNIFORM || this.varies[a]) return a;
    if (a === UNIFORM || this.varies[b]) return b;
    const vertex = this.derive(NONE, a);
    this.link(vertex, b);
    return vertex;
  }

  /** Starts afresh. Until then, a search passes over what earlier ones have met. */
  forget(): void {
    this.predecessors = new Int32Array(this.origins.length);
  }

  /** Returns the path from `start` to a source, the source first, or else adds the inputs on the way to `inputs`. */
  search(start: Vertex, inputs: Vertex[]): Vertex[] | undefined {
    const { predecessors, firstEdges, nextEdges, targets } = this;
    if (start === UNIFORM || predecessors[start] !== 0) return undefined;
    predecessors[start] = start;
    const queue = [start];
    for (const vertex of queue) {
      if (vertex < this.inputCount) inputs.push(vertex);
      else if (this.varies[vertex] && firstEdges[vertex] === 0) {
        const path = [vertex];
        for (let step = vertex; step !== start; step = predecessors[step]) path.push(predecessors[step]);
        return path;
      }
      for (let edge = firstEdges[vertex]; edge !== 0; edge = nextEdges[edge]) {
        if (predecessors[targets[edge]] !== 0) continue;
        predecessors[targets[edge]] = vertex;
        queue.push(targets[edge]);
      }
    }
    return undefined;
  }

  private add(origin: Node, varies: boolean): Vertex {
    this.varies.push(varies);
    this.firstEdges.push(0);
    return this.origins.push(origin) - 1;
  }
}
