// Entry points: the variables that each lists, and its execution modes.

import { declared, declares } from '../../ir/attributes';
import { scalarConstant } from '../../ir/constants';
import { refuse } from '../../ir/findings';
import { immediateOf, NONE, Node, nameOf, operand, operandCount, opOf, typeOf } from '../../ir/nodes';
import { Attribute, Builtin, DepthMode, Stage } from '../../shared/attributes';
import { Op } from '../../shared/ops';
import { SpirvProblem } from '../../shared/problems/spirv';
import { BuiltIn, Capability, Decoration, ExecutionMode, Spv, StorageClass } from '../../shared/spirv-grammar';
import { EXECUTION_MODELS, hasWorkgroups } from '../../shared/spirv-tables';
import { EntryOperand } from '../../shared/stream';
import { Type, vectorOf } from '../../shared/types';
import { hasVersion, requireCapability } from './header';
import { decorate, entryPoints, executionModes, Instruction, start } from './sections';
import { typeId } from './types';
import { idOf, operandId } from './values';
import { usedVariable, usesMoreThan, Variable, variableOf } from './variables';

const AXES = 3;

export function declareEntryPoint(entryPoint: Node, isOnlyCompute: bool): void {
  const stage = declared(entryPoint, Attribute.Stage);
  const fn = operand(entryPoint, EntryOperand.Function);
  const instruction = start(Spv.EntryPoint, EXECUTION_MODELS[stage], idOf(fn)).addText(nameOf(entryPoint));
  for (let i: i32 = EntryOperand.FirstGlobal; i < operandCount(entryPoint); i++) {
    const variable = variableOf(operand(entryPoint, i));
    if (isInputOrOutput(variable)) listOnce(instruction, variable, entryPoint);
  }
  // From 1.4 it lists every global variable that it uses.
  for (let i = 0; usesMoreThan(fn, i); i++) {
    const variable = usedVariable(fn, i);
    if (hasVersion(4) || isInputOrOutput(variable)) listOnce(instruction, variable, entryPoint);
  }
  instruction.appendTo(entryPoints);

  if (declares(entryPoint, Attribute.FeedbackBuffer)) {
    requireCapability(Capability.TransformFeedback);
    declareMode(entryPoint, ExecutionMode.Xfb);
  }
  if (stage === Stage.Fragment) declareFragmentModes(entryPoint);
  if (hasWorkgroups(EXECUTION_MODELS[stage])) declareWorkgroupSize(entryPoint, isOnlyCompute);
}

function isInputOrOutput(variable: Variable): bool {
  return variable.storage === StorageClass.Input || variable.storage === StorageClass.Output;
}

function listOnce(instruction: Instruction, variable: Variable, entryPoint: Node): void {
  if (variable.lastUser !== entryPoint) instruction.add(variable.id);
  variable.lastUser = entryPoint;
}

function declareMode(entryPoint: Node, mode: ExecutionMode): void {
  start(Spv.ExecutionMode, operandId(entryPoint, EntryOperand.Function), mode).appendTo(executionModes);
}

function declareFragmentModes(entryPoint: Node): void {
  declareMode(entryPoint, ExecutionMode.OriginUpperLeft);
  if (declares(entryPoint, Attribute.EarlyTests)) declareMode(entryPoint, ExecutionMode.EarlyFragmentTests);
  for (let i: i32 = EntryOperand.FirstGlobal; i < operandCount(entryPoint); i++) {
    const global = operand(entryPoint, i);
    if (declared(global, Attribute.Builtin) !== Builtin.FragDepth) continue;
    declareMode(entryPoint, ExecutionMode.DepthReplacing);
    const promise = declared(global, Attribute.DepthMode);
    if (promise === DepthMode.Less) declareMode(entryPoint, ExecutionMode.DepthLess);
    if (promise === DepthMode.Greater) declareMode(entryPoint, ExecutionMode.DepthGreater);
    return;
  }
}

/** `LocalSize` takes only numbers. A constant that is decorated `WorkgroupSize` overrules it, in every entry point. */
function declareWorkgroupSize(entryPoint: Node, isOnlyCompute: bool): void {
  if (operand(entryPoint, EntryOperand.SubgroupSize) !== NONE) refuse(SpirvProblem.SubgroupSize, entryPoint);
  let isFixed = true;
  const mode = start(Spv.ExecutionMode, operandId(entryPoint, EntryOperand.Function), ExecutionMode.LocalSize);
  for (let axis = 0; axis < AXES; axis++) {
    const size = sizeAlong(entryPoint, axis);
    if (opOf(size) !== Op.Const) isFixed = false;
    mode.add(opOf(size) === Op.Const ? immediateOf(size) : 1);
  }
  mode.appendTo(executionModes);
  if (isFixed) return;

  if (!isOnlyCompute) refuse(SpirvProblem.SharedWorkgroupSize, entryPoint);
  const sizes = start(Spv.SpecConstantComposite);
  for (let axis = 0; axis < AXES; axis++) sizes.add(idOf(sizeAlong(entryPoint, axis)));
  const type = typeId(vectorOf(typeOf(sizeAlong(entryPoint, 0)), AXES));
  decorate(sizes.declared(type), Decoration.BuiltIn, BuiltIn.WorkgroupSize);
}

function sizeAlong(entryPoint: Node, axis: i32): Node {
  const size = operand(entryPoint, EntryOperand.SizeX + axis);
  if (size !== NONE) return size;
  return scalarConstant(axis === 0 ? Type.U32 : typeOf(sizeAlong(entryPoint, 0)), 1);
}
