// The vertices of expressions, and the demands of the calls in them.

import { NONE } from '../../../ir/nodes';
import { has, Op, Trait } from '../../../shared/ops';
import { Flag } from '../../../shared/stream';
import { Access, Space } from '../../../shared/types';
import { Syntax } from '../../../shared/wgsl-syntax';
import { List } from '../../../support/list';
import { accessAt, Mark, Phase, Rule, ruleOf, spaceAt } from '../check/facts';
import { isGlobal } from '../check/module';
import { isWritableTexture } from '../check/types';
import {
  calleeOf,
  details,
  earliestOf,
  first,
  kinds,
  marks,
  Node,
  next,
  ops,
  phases,
  results,
  roots,
  second,
  third,
  types,
} from '../tree';
import { both, CALL_SITE, UNIFORM, Vertex, varying } from './graph';
import {
  ALWAYS_VARIES,
  branchOn,
  Demand,
  demands,
  dependences,
  flow,
  inputRuns,
  isSubgroupScope,
  keyOf,
  passedOn,
  pointsToFunctionMemory,
  setFlow,
  usedHere,
} from './state';
import { contents, setContents } from './variables';

export function analyseExpression(root: Node): Vertex {
  if (phases[root] !== Phase.Runtime) return UNIFORM;
  for (let node = earliestOf(root); node <= root; node++) {
    const kind: Syntax = kinds[node];
    if (kind === Syntax.ShortCircuit && phases[second[node]] === Phase.Runtime) {
      // The `Logical` keeps the control flow to come back to, until it has a value.
      results[second[node]] = flow;
      branchOn(first[node], results[first[node]]);
    }
    if (phases[node] !== Phase.Runtime) continue;
    if (kind === Syntax.Logical) setFlow(results[node]);
    let vertex: Vertex;
    if (kind === Syntax.Name) vertex = results[third[node]];
    else if (kind === Syntax.Call) vertex = ops[node] === Op.Call ? analyseCall(node) : analyseBuiltin(node);
    else vertex = both(results[first[node]], results[second[node]]);
    results[node] = marks[node] & (Mark.Loaded | Mark.ReadsBase) ? both(vertex, contentsOf(node)) : vertex;
  }
  return results[root];
}

function contentsOf(reference: Node): Vertex {
  if (spaceAt(reference) === Space.Function) return contents[roots[reference]];
  return accessAt(reference) === Access.Read ? UNIFORM : varying(reference);
}

/** Notes a write through a reference or pointer. */
export function writeThrough(origin: Node, target: Node, value: Vertex): void {
  const root = roots[target];
  if (isGlobal(root)) return;
  const kept = marks[target] & Mark.Partial ? both(results[target], contents[root]) : UNIFORM;
  setContents(root, both(usedHere(origin, value), kept));
}

function demand(vertex: Vertex, call: Node, argument: Node, cause: Demand | null): void {
  demands.push(new Demand(both(vertex, flow), call, argument, cause === null ? call : cause.builtin, cause));
}

/** Of the call that is being analysed, after `NONE` for the call site. An input's is at half its number. */
const args = new List();
/** Each pointer to function memory that the call takes, and then what it leaves there. */
const writes = new List();

function analyseCall(call: Node): Vertex {
  const callee = calleeOf(call);
  args.clear();
  args.push(NONE);
  for (let argument = second[call]; argument !== NONE; argument = next[argument]) args.push(argument);
  for (let input = CALL_SITE; input < 2 * args.length; input++) {
    const cause = passedOn[keyOf(callee, input)];
    if (cause !== 0) demand(actual(input), call, args[input >> 1], changetype<Demand>(cause));
  }
  const result = applied(dependences[callee], call);
  writes.clear();
  for (let parameter = first[callee], i = 1; parameter !== NONE; parameter = next[parameter], i++) {
    if (!pointsToFunctionMemory(parameter)) continue;
    writes.push(args[i]);
    writes.push(applied(dependences[parameter], call));
  }
  for (let i = 0; i < writes.length; i += 2) writeThrough(call, writes[i], writes[i + 1]);
  return result;
}

/** What one of the callee's inputs is in the caller. */
function actual(input: Vertex): Vertex {
  if (input === CALL_SITE) return flow;
  const argument = args[input >> 1];
  return input & 1 ? both(results[argument], contents[roots[argument]]) : results[argument];
}

function applied(run: i32, call: Node): Vertex {
  if (run === ALWAYS_VARIES) return varying(call);
  let vertex = UNIFORM;
  for (; inputRuns[run] !== UNIFORM; run++) vertex = both(vertex, actual(inputRuns[run]));
  return vertex;
}

/** The subgroup operations whose result differs within a subgroup. */
function differsByLane(op: Op): bool {
  if (has(op, Trait.Exchanges)) return op !== Op.SubgroupBroadcast && op !== Op.SubgroupBroadcastFirst;
  const isSum = op === Op.SubgroupExclusiveAdd || op === Op.SubgroupInclusiveAdd;
  return isSum || op === Op.SubgroupExclusiveMul || op === Op.SubgroupInclusiveMul || op === Op.SubgroupElect;
}

/** Also serves constructors. */
function analyseBuiltin(call: Node): Vertex {
  const op: Op = ops[call];
  const head = second[call];
  if (has(op, Trait.Convergent)) {
    const rule = ruleOf(op);
    if (details[call] !== Flag.FilterOff && isSubgroupScope === (rule === Rule.Subgroup)) {
      demand(UNIFORM, call, NONE, null);
      const isRelative = op === Op.SubgroupShuffleXor || op === Op.SubgroupShuffleUp || op === Op.SubgroupShuffleDown;
      const argument = isRelative ? next[head] : head;
      if (isRelative || op === Op.WorkgroupUniformLoad) demand(results[argument], call, argument, null);
    }
    if (rule === Rule.Barrier) return UNIFORM;
    if (rule === Rule.Derivative || !isSubgroupScope || differsByLane(op)) return varying(call);
  }
  if (op === Op.TextureLoad ? isWritableTexture(types[head]) : has(op, Trait.Reads)) return varying(call);
  let vertex = UNIFORM;
  for (let argument = head; argument !== NONE; argument = next[argument]) vertex = both(vertex, results[argument]);
  return vertex;
}
