// The SPIR-V writer. It prints a module in SSA whose inputs and outputs are globals. It adds no guard and spells out no
// builtin: the legalisers have done both.

import { pointeeOf } from '../../analysis/memory';
import { declared } from '../../ir/attributes';
import { nextAtModuleLevel } from '../../ir/control-flow';
import { refuse } from '../../ir/findings';
import { NONE, Node, next, opOf } from '../../ir/nodes';
import { Attribute } from '../../shared/attributes';
import { Op } from '../../shared/ops';
import { SpirvProblem } from '../../shared/problems/spirv';
import { EXECUTION_MODELS, hasWorkgroups } from '../../shared/spirv-tables';
import { List } from '../../support/list';
import { resetAddresses } from './addresses';
import { resetControlFlow } from './control-flow';
import { request } from './debug';
import { declareEntryPoint } from './entry-points';
import { resetConverters } from './forms';
import { writeFunction } from './functions';
import { declareGlobal, denyUnusedAccess, isBuffer, resetGlobals } from './globals';
import { resetHeader, writeHeader } from './header';
import {
  annotations,
  code,
  debugNames,
  declarations,
  entryPoints,
  executionModes,
  resetSections,
  sourceFiles,
} from './sections';
import { noteBuffer, resetTypeIds } from './types';
import { declareOverride, idOf, resetValueIds } from './values';
import { resetVariables } from './variables';

const output = new List();

/** The host has filled in the words of `requestSpirv`. */
export function writeSpirv(): List {
  reset();
  let entryPointCount = 0;
  let computeCount = 0;
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node)) {
    if (opOf(node) === Op.Global && isBuffer(node)) noteBuffer(pointeeOf(node));
    if (opOf(node) === Op.Override) declareOverride(node);
    if (opOf(node) !== Op.EntryPoint) continue;
    entryPointCount++;
    computeCount += i32(hasWorkgroups(EXECUTION_MODELS[declared(node, Attribute.Stage)]));
  }
  if (entryPointCount === 0) refuse(SpirvProblem.NoEntryPoint, NONE);

  forEach(Op.Global, declareGlobal);
  forEach(Op.Function, writeFunction);
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node)) {
    if (opOf(node) === Op.Global) denyUnusedAccess(node);
    if (opOf(node) === Op.EntryPoint) declareEntryPoint(node, computeCount === 1);
  }

  output.clear();
  writeHeader(output);
  emitSection(entryPoints);
  emitSection(executionModes);
  emitSection(sourceFiles);
  emitSection(debugNames);
  emitSection(annotations);
  emitSection(declarations);
  emitSection(code);
  return output;
}

function reset(): void {
  resetSections();
  resetHeader(request);
  resetTypeIds(idOf);
  resetValueIds();
  resetVariables();
  resetConverters();
  resetControlFlow();
  resetGlobals();
  resetAddresses();
}

function forEach(op: Op, write: (node: Node) => void): void {
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node)) if (opOf(node) === op) write(node);
}

function emitSection(section: List): void {
  output.append(section, 0, section.length);
}
