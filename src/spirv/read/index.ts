// The SPIR-V reader. It checks as it reads, so what it gives is well typed.

import { Spv } from '../../../assembly/shared/spirv-grammar';
import { STAGE_NAMES } from '../../ir/enum-names';
import type { Module } from '../../ir/module';
import { type Diagnostic, ShaderError } from '../../text/diagnostic';
import type { Locator } from '../../text/lines';
import type { CheckOptions } from '../../text/source-options';
import { Binary, type Id, type SpirvSource } from './binary';
import { Constants } from './constants';
import { FunctionReader } from './functions';
import { declareEntryPoint, Globals, stageOf } from './globals';
import { isNonSemantic } from './instructions';
import { type EntryPoint, Outline, type Routine } from './outline';
import { Foresight, Reader } from './reader';
import { type Statement, Structurer } from './structure';

export type { SpirvSource };

/** What a module asks of a device. */
export interface DeviceNeeds {
  minorVersion: number;
  capabilities: number[];
}

export interface SpirvShader {
  module: Module;
  needs: DeviceNeeds;
  warnings: Diagnostic[];
  locator: Locator;
}

/** One more for each function that hands a storage texture on. */
const MAX_READINGS = 16;

export function checkSpirv(source: SpirvSource, options: CheckOptions): Diagnostic[] {
  try {
    return readSpirv(source, options).warnings;
  } catch (error) {
    if (error instanceof ShaderError) return error.diagnostics;
    throw error;
  }
}

/** Throws a `ShaderError` for a bad module. */
export function readSpirv(source: SpirvSource, options: CheckOptions): SpirvShader {
  const binary = new Binary(source);
  const outline = new Outline(binary);
  const entryPoints = chooseEntryPoints(binary, outline, options);
  const structurer = new Structurer(binary, outline);
  const functions = calleesFirst(binary, outline, entryPoints).map((routine) => ({
    routine,
    body: structurer.structure(routine),
  }));
  const foresight = new Foresight();
  for (let reading = 0; reading < MAX_READINGS; reading++) {
    foresight.isComplete = true;
    const module = readModule(new Reader(binary, outline, foresight), entryPoints, functions, options);
    if (!foresight.isComplete) continue;
    const needs = { minorVersion: binary.minorVersion, capabilities: outline.capabilities };
    return { module, needs, warnings: [], locator: binary };
  }
  return binary.fail('limit', 'a storage texture passes through too many functions');
}

function chooseEntryPoints(
  b: Binary,
  { entryPoints }: Outline,
  { entryPoint: name, stage }: CheckOptions,
): EntryPoint[] {
  b.demand(entryPoints.length > 0, 'the module has no entry point');
  const chosen = entryPoints.filter(
    (each) =>
      (name === undefined || each.name === name) && (stage === undefined || STAGE_NAMES[stageOf(each)] === stage),
  );
  b.seek(entryPoints[0].at);
  if (chosen.length === 0) {
    const names = entryPoints.slice(0, 20).map((each) => each.name);
    const wanted = [stage, 'entry point', name !== undefined && `'${name}'`].filter(Boolean).join(' ');
    b.fail('unknown-entry-point', `there is no ${wanted}`, `the entry points are ${names.join(', ')}`);
  }
  for (const each of chosen) {
    b.seek(each.at);
    if (stageOf(each) < 0) b.unsupported('a stage other than vertex, fragment and compute');
  }
  return chosen;
}

/** The functions that the entry points reach, each after those that it calls. */
function calleesFirst(b: Binary, { routines }: Outline, entryPoints: EntryPoint[]): Routine[] {
  const order: Routine[] = [];
  const isDone: boolean[] = [];
  const stack: { routine?: Routine; pending: Id[] }[] = [{ pending: entryPoints.map(({ fn }) => fn).reverse() }];
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const id = top.pending.pop();
    if (top.routine) b.seek(top.routine.at);
    if (id === undefined) {
      stack.pop();
      if (top.routine) isDone[order[order.push(top.routine) - 1].id] = true;
    } else if (!isDone[id]) {
      if (!routines[id]) b.fail('malformed', `%${id} is not a function`);
      b.demand(isDone[id] === undefined, 'a function calls itself');
      isDone[id] = false;
      stack.push({ routine: routines[id], pending: [...routines[id].callees].reverse() });
    }
  }
  return order;
}

function readModule(
  r: Reader,
  entryPoints: EntryPoint[],
  functions: { routine: Routine; body: Statement[] }[],
  options: CheckOptions,
): Module {
  const { binary: b } = r;
  const constants = new Constants(r, options.overrides);
  const globals = new Globals(r, entryPoints);
  for (const at of r.outline.declarations) {
    r.seek(at);
    if (b.op === Spv.Variable) globals.declare();
    else if (b.op === Spv.Undef || (b.op >= Spv.ConstantTrue && b.op <= Spv.SpecConstantOp)) constants.declare();
    else if (b.op >= Spv.TypeVoid && b.op <= Spv.TypeFunction) r.types.declare();
    else if (b.op !== Spv.ExtInst || !isNonSemantic(r)) b.unsupported(`opcode ${b.op} outside a function`);
  }
  constants.checkKeys();
  const reader = new FunctionReader(r);
  for (const { routine, body } of functions) {
    const entryPoint = entryPoints.find(({ fn }) => fn === routine.id);
    reader.read(routine, body, entryPoint ? globals.initialisedBy(entryPoint) : []);
  }
  for (const entryPoint of entryPoints) declareEntryPoint(r, entryPoint, constants.workgroupSize);
  return r.out.finish();
}
