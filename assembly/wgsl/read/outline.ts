// Outlines a module that has passed the checker, for reflection: see `OutlineRow` in shared/wgsl-request.ts. Whatever a
// function names counts as used, reached or not, as in WebGPU.

import { AttributeName } from '../../../build/generated/wgsl-vocabulary';
import { immediateOf, NONE } from '../../ir/nodes';
import { has, Op, Trait } from '../../shared/ops';
import { isScalar } from '../../shared/types';
import { OutlineRow } from '../../shared/wgsl-request';
import { Role, Syntax } from '../../shared/wgsl-syntax';
import { List } from '../../support/list';
import { findAttribute } from './check/attributes';
import { Phase, pointerInto } from './check/facts';
import { remember, Topic } from './check/memo';
import { current, Declaration, enter, entryPoints, isFunction, isGlobal, ordered } from './check/module';
import {
  calleeOf,
  data,
  declarationOf,
  details,
  first,
  kinds,
  Node,
  next,
  ops,
  phases,
  results,
  roles,
  roots,
  second,
  types,
  values,
} from './tree';

const outline = new List();

/**
 * Runs of a texture and a sampler, each a variable or a parameter, that end in `NONE`. For a function, the column
 * `results` has the start of the run that it uses, and for a global or override its number.
 */
const pairs = new List();

export function outlineWgsl(): List {
  outline.clear();
  pairs.clear();
  for (let i = 0, count = 0; i < ordered.length; i++) {
    const node = ordered[i].node;
    if (isFunction(ordered[i])) findPairs(ordered[i]);
    if (!isOutlined(node)) continue;
    results[node] = count++;
    const isOverride = kinds[node] === Syntax.Override;
    addDeclared(isOverride ? OutlineRow.Override : OutlineRow.Global, node);
    const initial = second[node];
    if (isOverride && initial !== NONE)
      addRow(OutlineRow.Default, i32(phases[initial] === Phase.Const), immediateOf(values[initial]));
  }
  for (let i = 0; i < entryPoints.length; i++) addEntryPoint(entryPoints[i]);
  return outline;
}

function isOutlined(global: Node): bool {
  return kinds[global] === Syntax.Var || kinds[global] === Syntax.Override;
}

function addRow(row: OutlineRow, a: i32, b: i32 = 0, c: i32 = 0): void {
  outline.push(row);
  outline.push(a);
  outline.push(b);
  outline.push(c);
}

function addDeclared(row: OutlineRow, node: Node): void {
  addRow(row, data[node], roles[node] === Role.Reference ? pointerInto(node, types[node]) : types[node], details[node]);
}

function addEntryPoint(entryPoint: Declaration): void {
  const fn = entryPoint.node;
  addRow(OutlineRow.EntryPoint, data[fn], entryPoint.stage);
  for (let parameter = first[fn]; parameter !== NONE; parameter = next[parameter])
    addDeclared(OutlineRow.Input, parameter);
  addDeclared(OutlineRow.Output, second[fn]);
  for (let i = 0; i < entryPoint.reach.length; i++) {
    const used = entryPoint.reach[i].node;
    if (isOutlined(used)) addRow(OutlineRow.Use, results[used]);
  }
  for (let size = first[findAttribute(fn, AttributeName.WorkgroupSize)]; size !== NONE; size = next[size]) {
    const named = declarationOf(size);
    if (phases[size] === Phase.Const) addRow(OutlineRow.Size, immediateOf(values[size]));
    else addRow(OutlineRow.Size, 0, named === NONE ? -1 : results[named]);
  }
  for (let at = results[fn]; pairs[at] !== NONE; at += 2)
    addRow(OutlineRow.Pair, results[pairs[at]], results[pairs[at + 1]]);
}

/** The pairs that a function uses, itself or through its callees, which have theirs already. */
function findPairs(fn: Declaration): void {
  enter(fn);
  results[fn.node] = pairs.length;
  for (let call = fn.earliest; call < fn.node; call++) {
    if (kinds[call] !== Syntax.Call) continue;
    if (ops[call] === Op.Call) {
      for (let at = results[calleeOf(call)]; pairs[at] !== NONE; at += 2)
        addPair(passedFor(pairs[at], call), passedFor(pairs[at + 1], call));
    } else if (has(ops[call], Trait.Samples)) {
      // `textureGather` may have a component first.
      const texture = isScalar(types[second[call]]) ? next[second[call]] : second[call];
      addPair(roots[texture], roots[next[texture]]);
    }
  }
  pairs.push(NONE);
}

/** What one of the callee's handles is in the caller. */
function passedFor(handle: Node, call: Node): Node {
  if (isGlobal(handle)) return handle;
  let argument = second[call];
  for (let parameter = first[calleeOf(call)]; parameter !== handle; parameter = next[parameter])
    argument = next[argument];
  return roots[argument];
}

function addPair(texture: Node, sampler: Node): void {
  if (remember(1, Topic.Pair, current.node, texture, sampler)) return;
  pairs.push(texture);
  pairs.push(sampler);
}
