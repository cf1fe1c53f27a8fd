// What each function-scope variable holds as the analysis walks a body. Changes go into a log, so that a branch or
// a jump costs as much as what changed since the last one, however many variables there are.
import type { Checker } from '../check/checker';
import type { Node } from '../parse/tree';
import type { Graph, Vertex } from './graph';

/** A place where paths meet: the end of an `if`, a switch or a loop, or the start of a continuing block. */
export class Confluence {
  /** The length of the log at the latest arrival, or -1 before any. */
  position = -1;
  /** What earlier arrivals brought that later ones did not: each a variable, then its vertex. */
  readonly earlier: number[] = [];
}

export class Variables {
  /** By declaration. A declaration writes it directly, since no other path has that variable. */
  readonly contents: Int32Array;
  /** Each change: the variable, then what it held before. */
  private readonly log: number[] = [];
  private readonly stamps: Int32Array;
  private stamp = 0;

  constructor(private readonly checker: Checker) {
    this.contents = new Int32Array(checker.tree.count);
    this.stamps = new Int32Array(checker.tree.count);
  }

  get position(): number {
    return this.log.length;
  }

  set(variable: Node, vertex: Vertex): void {
    if (vertex === this.contents[variable]) return;
    this.log.push(variable, this.contents[variable]);
    this.contents[variable] = vertex;
  }

  /** Gives each variable what it held when the log had this length. */
  rewind(position: number): void {
    if (position === this.log.length) return;
    const changes = this.changesSince(position, []);
    for (let i = 0; i < changes.length; i += 2) this.set(changes[i], changes[i + 1]);
  }

  arrive(confluence: Confluence): void {
    if (confluence.position >= 0) this.changesSince(confluence.position, confluence.earlier);
    confluence.position = this.log.length;
  }

  /** Goes on from a confluence, with all that arrived there. Returns whether anything did. */
  resume({ position, earlier }: Confluence, graph: Graph): boolean {
    if (position < 0) return false;
    this.rewind(position);
    for (let i = 0; i < earlier.length; i += 2)
      this.set(earlier[i], graph.join(this.contents[earlier[i]], earlier[i + 1]));
    return true;
  }

  /** Appends each variable that held something else at `position`, with what it held. */
  private changesSince(position: number, changes: number[]): number[] {
    const { log, stamps } = this;
    const stamp = ++this.stamp;
    // Reading the log is far cheaper than a step of the other analyses.
    this.checker.spend((log.length - position) >> 3);
    for (let i = position; i < log.length; i += 2) {
      const variable = log[i];
      if (stamps[variable] !== stamp && log[i + 1] !== this.contents[variable]) changes.push(variable, log[i + 1]);
      stamps[variable] = stamp;
    }
    return changes;
  }
}
