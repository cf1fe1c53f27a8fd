// Turns a shader that has passed the checker into IR: its interface, and the functions that `main` reaches. A library
// gets no entry point, and only the globals that its functions use.

import { GlslMessage as Message } from '../../../../build/generated/glsl-messages';
import { Word } from '../../../../build/generated/glsl-words';
import { closeConstruct, finishModule, isReachable, named, openFunction } from '../../../ir/append';
import { Attributes, NO_ATTRIBUTES, setAttributes, withAttribute } from '../../../ir/attributes';
import { declaration, emit, emitGathered, gathered, storeTo, uint, variable } from '../../../ir/builder';
import { carriedUnary } from '../../../ir/carried';
import { zeroOf } from '../../../ir/constants';
import { NONE, Node, nodeLimit, opOf, setName, setOperand } from '../../../ir/nodes';
import { elementOf, isHandleType, localPointerTo, pointerTo } from '../../../ir/type-table';
import { Attribute, Stage } from '../../../shared/attributes';
import { MAX_OPERATIONS } from '../../../shared/limits';
import { Op } from '../../../shared/ops';
import { Spv } from '../../../shared/spirv-grammar';
import { Flag } from '../../../shared/stream';
import { Access, Space, Type } from '../../../shared/types';
import { Name } from '../../../support/names';
import { SideTable } from '../../../support/side-table';
import { stableOrder } from '../../../text/stable-order';
import { prologueStretches } from '../check';
import { focusOn, halt } from '../check/cursor';
import {
  current,
  globalAt,
  globalSteps,
  prologue,
  Subroutine,
  setCurrent,
  Variable,
  variableAt,
} from '../check/entities';
import { reached, subroutineAt } from '../check/functions';
import { hasEarlyTests } from '../check/interface';
import { workgroupSize } from '../check/overrides';
import { referentOf } from '../check/references';
import { foldedValue, Precision, Step, stepOp, stepOperand, stepRow } from '../check/tape';
import { isEnabled, knowsVulkan, leavesVariablesUnset, readsLibrary, stage } from '../dialect';
import { lowerStretch, nodeFor, returnNothing, setResult, stampStep, stampTokens } from './code';
import { noteDemands, reportStoredOnly, resetDemands } from './demands';
import { addStepFlags, resetMemory } from './memory';

/** By the declaration of a derived constant, 1 if the function that is being lowered needs it. */
const isNeeded = new SideTable();

export function lowerShader(): void {
  resetMemory();
  resetDemands();
  if (!readsLibrary) markReached(prologue);
  for (let i = 0; i < reached.length; i++) markReached(subroutineAt(reached, i));
  for (let i = 0; i < globalSteps.length; i++) lowerGlobal(globalAt(i));
  for (let i = 0; i < reached.length; i++)
    lowerFunction(subroutineAt(reached, i), !readsLibrary && i === reached.length - 1);
  if (!readsLibrary) lowerEntryPoint(current);
  reportStoredOnly();
  finishModule();
}

function markReached(subroutine: Subroutine): void {
  for (let i = 0; i < subroutine.uses.length; i++) variableAt(subroutine.uses[i]).isReached = true;
}

function declareNode(node: Node, name: Name, attributes: Attributes): Node {
  setName(node, name);
  setAttributes(node, attributes);
  return node;
}

function lowerGlobal(global: Variable): void {
  const step = global.step;
  const op = stepOp(step);
  const early = stepRow(step).result;
  // A type has needed this override, whose default and value may have come since.
  if (early !== NONE) {
    noteDemands(step);
    setOperand(declareNode(early, global.name, global.attributes), 0, nodeFor(stepOperand(step)));
    return;
  }
  const isInterface = global.hasAttribute(Attribute.Builtin)
    ? global.hasAttribute(Attribute.Invariant)
    : global.space !== Space.Private || op === Op.Override;
  if (!((isInterface && !readsLibrary) || global.isReached) || global.derivation || foldedValue(step) !== NONE) return;
  const initial = foldedValue(stepOperand(step)) === NONE ? NONE : nodeFor(stepOperand(step));
  if (global.name === Word.GlFragColor && isEnabled(Word.GlExtDrawBuffers)) global.give(Attribute.AllTargets);
  noteDemands(step);
  stampStep(step);
  // `shared` variables start undefined (GLSL 4.60, section 4.3.8).
  const isUnset = op === Op.Global && global.space === Space.Private && leavesVariablesUnset();
  if (global.space === Space.Workgroup || isUnset) addStepFlags(Flag.Unguarded);
  const type =
    op === Op.Override || isHandleType(global.type) ? global.type : pointerTo(global.type, global.space, global.access);
  setResult(step, declareNode(emit(op, type, initial), global.name, global.attributes));
}

function lowerFunction(subroutine: Subroutine, isMain: bool): void {
  const token = subroutine.token;
  const parameters = subroutine.parameters;
  const takesPointer = knowsVulkan() && subroutine.decodes;
  setCurrent(subroutine);
  stampTokens(token, token, subroutine.precision);
  subroutine.lowered = openFunction(subroutine.nameInModule, subroutine.type);
  for (let i = 0; i < parameters.length; i++) {
    const parameter = parameters[i];
    noteDemands(parameter.step);
    stampStep(parameter.step);
    let type = parameter.access === Access.Read ? parameter.type : localPointerTo(parameter.type);
    if (takesPointer && i === 0) type = pointerTo(referentOf(type).type, Space.Address, referentOf(type).access);
    setResult(parameter.step, declaration(Op.Param, type, parameter.name));
  }
  if (takesPointer) {
    const reference = parameters[0];
    const address = carriedUnary(Spv.Bitcast, elementOf(reference.type), nodeFor(reference.step));
    setResult(reference.step, emit(Op.Construct, reference.type, address));
  }
  for (let i = 0; i < parameters.length; i++) {
    const parameter = parameters[i];
    stampStep(parameter.step);
    if (parameter.isWritten && parameter.access === Access.Read)
      setResult(parameter.step, named(variable(nodeFor(parameter.step)), parameter.name));
    // GLSL's callers pass a fresh variable, but those of a library may pass one that holds something.
    if (readsLibrary && parameter.access === Access.Write) storeTo(nodeFor(parameter.step), zeroOf(parameter.type));
  }
  deriveConstants(isMain);
  for (let i = 0; isMain && i < prologueStretches.length; i += 2)
    lowerStretch(prologueStretches[i], prologueStretches[i + 1]);
  lowerStretch(subroutine.from, subroutine.to);
  stampTokens(token, token, Precision.None);
  if (isReachable()) returnNothing();
  closeConstruct();
}

/**
 * Each function works out for itself what follows from specialisation constants. In a global variable it would no
 * longer be known to be uniform.
 */
function deriveConstants(isMain: bool): void {
  const needed: Step[] = [];
  isNeeded.clear();
  for (let i = 0; i < current.uses.length; i++) need(needed, current.uses[i]);
  for (let i = 0; isMain && i < prologue.uses.length; i++) need(needed, prologue.uses[i]);
  if (needed.length === 0) return;
  for (let i = 0; i < needed.length; i++)
    for (let step = variableAt(needed[i]).derivation; step < needed[i]; step++) need(needed, stepOperand(step));
  const order = stableOrder(needed);
  for (let i = 0; i < order.length; i++) {
    const step = needed[order[i]];
    if (foldedValue(step) !== NONE) continue;
    lowerStretch(variableAt(step).derivation, step);
    setResult(step, named(nodeFor(stepOperand(step)), variableAt(step).name));
    focusOn(0);
    if (nodeLimit() > 2 * MAX_OPERATIONS) halt(Message.DerivesTooMuch);
  }
}

function need(needed: Step[], step: Step): void {
  if (stepOp(step) !== Op.Global || !variableAt(step).derivation || isNeeded[step]) return;
  isNeeded[step] = 1;
  needed.push(step);
}

function lowerEntryPoint(main: Subroutine): void {
  gathered.push(main.lowered);
  for (let axis = 0; axis < 3; axis++)
    gathered.push(stage === Stage.Compute ? nodeFor(workgroupSize[axis]) || uint(1) : NONE);
  // GLSL asks for no size of subgroup.
  gathered.push(NONE);
  for (let i = 0; i < globalSteps.length; i++) {
    const node = stepRow(globalSteps[i]).result;
    if (globalAt(i).isReached && !globalAt(i).derivation && opOf(node) === Op.Global) gathered.push(node);
  }
  declareNode(
    emitGathered(Op.EntryPoint, Type.Void, gathered.length),
    Word.Main,
    withAttribute(
      hasEarlyTests ? withAttribute(NO_ATTRIBUTES, Attribute.EarlyTests) : NO_ATTRIBUTES,
      Attribute.Stage,
      stage,
    ),
  );
}
