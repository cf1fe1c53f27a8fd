// The state of the uniformity analysis, and what it remembers of a function for the sake of its callers.
import type { Flag } from '../../../../assembly/shared/stream';
import type { Checker, Rule } from '../check/checker';
import type { Node } from '../parse/tree';
import { CALL_SITE, Graph, UNIFORM, type Vertex } from './graph';
import { Variables } from './variables';

/** Something that a call needs to be uniform. */
export interface Demand {
  vertex: Vertex;
  call: Node;
  /** The argument that has to be uniform, or `NONE` for the control flow. */
  argument: Node;
  rule: Rule;
  /** How severe a failure is. */
  filter: Flag;
  /** Where the callee is no builtin, the demand within it. */
  cause: Demand | undefined;
}

/** The inputs on which a result depends, or `undefined` where it may vary whatever they are. */
export type Dependence = Vertex[] | undefined;

export interface Summary {
  /** By input vertex. */
  demands: (Demand | undefined)[];
  result: Dependence;
  /** By parameter, for those that point to function memory. */
  pointees: Dependence[];
}

export class Analysis {
  /** By declaration index. */
  readonly summaries: Summary[] = [];
  readonly variables: Variables;
  /** By expression, `let` or parameter: its value, or for a reference its address. Control flow is left out. */
  readonly vertices: Int32Array;

  // These are about the function that is being analysed.
  graph = new Graph(0);
  demands: Demand[] = [];
  /** The control flow here. */
  flow = CALL_SITE;
  result = UNIFORM;
  /** By parameter, what the function leaves behind it. */
  pointees: Vertex[] = [];

  constructor(
    readonly checker: Checker,
    /** Whether uniform means "within a subgroup", and not "within a workgroup or draw". */
    readonly isSubgroupScope: boolean,
  ) {
    this.variables = new Variables(checker);
    this.vertices = new Int32Array(checker.tree.count);
  }

  branch(condition: Node, value: Vertex): void {
    this.flow = this.here(-condition, value);
  }

  /** A value as it is used here, in this control flow. `origin` explains the use. */
  here(origin: Node, value: Vertex): Vertex {
    return value === UNIFORM ? this.flow : this.graph.derive(origin, this.graph.join(value, this.flow));
  }
}
