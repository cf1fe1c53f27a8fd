// Finds the ray queries of a function, and decides which of them can take turns with one state and one stack.

import { Routine, routineFor } from '../../../build/generated/ray-query-names';
import { blockOf, commonDominator, requireBlocks } from '../../analysis/blocks';
import { pointeeOf, rootOf } from '../../analysis/memory';
import { carriedOpcodeOf, isCarriedAs } from '../../ir/carried';
import { nextMarker } from '../../ir/control-flow';
import { immediateOf, isUsed, NONE, Node, next, operand, opOf } from '../../ir/nodes';
import { Op } from '../../shared/ops';
import { Spv } from '../../shared/spirv-grammar';
import { Type } from '../../shared/types';
import { SideTable } from '../../support/side-table';
import { make, Vec } from '../machine/arena';
import { Limit } from '../shared/refusals';
import { isCarried } from './intrinsics';
import { scalarCount } from './layout';

const MASK_OPERAND: i32 = 3;

/** The operations on one variable, from an initialisation up to the next. */
@unmanaged
export class Query {
  variable!: Node;
  /** The places of its first and last operation, or of the ends of the outermost loops around them. */
  start!: i32;
  end!: i32;
  /** Every initialisation has a mask of all ones. */
  seesAll!: bool;
}

/** What is known of a variable that holds queries. */
@unmanaged
class Holder {
  /** The latest initialisation. */
  initialization!: Node;
  /** Some operation may follow more than one initialisation, or the variable is an array. All of it is one query. */
  isWhole!: bool;
  isRead!: bool;
  latest!: Query | null;
}

const holders = new SideTable();
const queries = new SideTable();

export function isQueryType(type: Type): bool {
  return isCarriedAs(type, Spv.TypeRayQueryKHR);
}

export function isQueryOperation(node: Node): bool {
  return isCarried(node) && routineFor(carriedOpcodeOf(node)) !== Routine.None;
}

export function variableOf(operation: Node): Node {
  return rootOf(operand(operation, 0));
}

/** `null` if nothing reads its results, so that it need not run. */
export function queryOf(operation: Node): Query | null {
  return changetype<Query | null>(queries[operation]);
}

function holderOf(operation: Node): Holder {
  return changetype<Holder>(holders[variableOf(operation)]);
}

function initializes(operation: Node): bool {
  return carriedOpcodeOf(operation) === Spv.RayQueryInitializeKHR;
}

/** Gives the number of queries that the source declares. */
export function findQueries(fn: Node): i32 {
  const declared = findHolders(fn);
  queries.clear();
  const inLoop = make<Vec<Query>>();
  for (let node = fn, end = nextMarker(fn), place = 0, start = 0, loops = 0; node !== end; node = next(node), place++) {
    if (loops === 0) start = place;
    if (opOf(node) === Op.Loop) loops++;
    else if (opOf(node) === Op.End && opOf(nextMarker(node)) === Op.Loop) loops--;
    else if (isQueryOperation(node) && holderOf(node).isRead) inLoop.push(joinQuery(node, start));
    while (loops === 0 && inLoop.length > 0) {
      const query = inLoop.pop();
      query.end = max(query.end, place);
    }
  }
  return declared;
}

function findHolders(fn: Node): i32 {
  let declared = 0;
  holders.clear();
  requireBlocks(fn);
  for (let node = fn, end = nextMarker(fn); node !== end; node = next(node)) {
    if (!isQueryOperation(node)) continue;
    const variable = variableOf(node);
    if (holders[variable] === 0) {
      holders[variable] = changetype<i32>(make<Holder>());
      declared = min(declared + scalarCount(pointeeOf(variable)), Limit.Scalars);
    }
    const holder = holderOf(node);
    if (initializes(node)) holder.initialization = node;
    if (isUsed(node)) holder.isRead = true;
    const from = holder.initialization;
    const isDominated = from !== NONE && commonDominator(blockOf(from), blockOf(node)) === blockOf(from);
    if (!isDominated || variable !== operand(node, 0)) holder.isWhole = true;
  }
  return declared;
}

function joinQuery(operation: Node, start: i32): Query {
  const holder = holderOf(operation);
  let query = holder.latest;
  if (query === null || (initializes(operation) && query.end < start)) {
    query = make<Query>();
    query.variable = variableOf(operation);
    query.start = holder.isWhole ? 0 : start;
    query.seesAll = true;
    holder.latest = query;
  }
  query.end = holder.isWhole ? i32.MAX_VALUE : start;
  if (initializes(operation)) {
    const mask = operand(operation, MASK_OPERAND);
    if (opOf(mask) !== Op.Const || immediateOf(mask) !== 0xff) query.seesAll = false;
  }
  queries[operation] = changetype<i32>(query);
  return query;
}
