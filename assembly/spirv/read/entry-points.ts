// Declares an entry point, with its execution modes and the globals that it lists or reaches.

import { SpirvMessage as Message } from '../../../build/generated/spirv-messages';
import { named } from '../../ir/append';
import { Attributes, NO_ATTRIBUTES, setAttributes, withAttribute } from '../../ir/attributes';
import { emitGathered, gathered, uint } from '../../ir/builder';
import { Shape } from '../../ir/carried-shapes';
import { NONE, Node, typeOf } from '../../ir/nodes';
import { isAttachmentType } from '../../ir/type-table';
import { Attribute, Stage } from '../../shared/attributes';
import { Op } from '../../shared/ops';
import { BuiltIn, Decoration, ExecutionMode, Spv } from '../../shared/spirv-grammar';
import { EXECUTION_MODELS, hasWorkgroups } from '../../shared/spirv-tables';
import { EntryOperand } from '../../shared/stream';
import { Type } from '../../shared/types';
import { demand, endOfInstruction, expect, length, opcode, word } from './binary';
import { emitAsItIs } from './carry';
import { functionOfEntryPoint, interfaceOf, nameOfEntryPoint, stageOfEntryPoint } from './choose';
import { workgroupSize } from './constants';
import { decorationOf, Entity, entityNamedBy, Routine } from './entities';
import { modesOf } from './outline';
import { beginGlobals, referenceFor, useAll, useRoot } from './references';
import { HARMLESS_MODES, takesEverything } from './support';
import { integerFor, spend, valueAs, visit } from './values';

const AXES: i32 = 3;

const ATTRIBUTE_MODES: ExecutionMode[] = [
  ExecutionMode.LocalSize,
  ExecutionMode.LocalSizeId,
  ExecutionMode.EarlyFragmentTests,
  ExecutionMode.Xfb,
];

export function declareEntryPoint(entryPoint: i32): void {
  const stage = stageOfEntryPoint(entryPoint);
  const fn = functionOfEntryPoint(entryPoint);
  const routine = fn.routine as Routine;
  gathered.push(routine.node);
  const attributes = withAttribute(readModes(modesOf(fn)), Attribute.Stage, stage);
  const end = visit(entryPoint);
  if (!hasWorkgroups(EXECUTION_MODELS[stage])) {
    gathered.length = EntryOperand.SizeX;
    for (let i = 0; i < AXES; i++) gathered.push(NONE);
  } else if (workgroupSize !== 0) {
    gathered.length = EntryOperand.SizeX;
    for (let offset = workgroupSize + 3; offset < endOfInstruction(workgroupSize); offset++)
      gathered.push(integerFor(entityNamedBy(offset)));
  }
  demand(gathered.length === EntryOperand.SubgroupSize, Message.NoWorkgroupSize);
  gathered.push(NONE);
  expect(routine.params.length === 0 && typeOf(routine.node) === Type.Void);

  const globals: Node[] = [];
  beginGlobals(globals);
  for (let offset = interfaceOf(entryPoint); offset < end; offset++) useListed(entityNamedBy(offset));
  spend(routine.globals.length);
  useAll(routine.globals);
  for (let i = 0; i < globals.length; i++) {
    demand(stage === Stage.Fragment || !isAttachmentType(typeOf(globals[i])), Message.MisplacedAttachment);
    gathered.push(globals[i]);
  }
  setAttributes(
    named(emitGathered(Op.EntryPoint, Type.Void, gathered.length), nameOfEntryPoint(entryPoint)),
    attributes,
  );
}

/** The modes that the IR has no attribute for go at the top of the entry point's function, as carried instructions. */
export function carryModes(entryPoint: i32): void {
  const modes = modesOf(functionOfEntryPoint(entryPoint));
  for (let m = 0; m < modes.length && takesEverything(); m++) {
    visit(modes[m]);
    if (HARMLESS_MODES.includes(word(2)) || ATTRIBUTE_MODES.includes(word(2))) continue;
    const operands = (1 << Shape.FirstLiteralShift) | (opcode === Spv.ExecutionMode ? Shape.EndsInLiterals : 0);
    emitAsItIs(opcode, Shape.TouchesMemory | operands, 2, Type.Void);
  }
}

/** Gathers the sizes of a workgroup, if a mode gives them. */
function readModes(modes: i32[]): Attributes {
  let set = NO_ATTRIBUTES;
  for (let m = 0; m < modes.length; m++) {
    visit(modes[m]);
    spend(length);
    const mode = word(2);
    if (mode === ExecutionMode.LocalSize || mode === ExecutionMode.LocalSizeId) {
      gathered.length = EntryOperand.SizeX;
      for (let i = 3; i < length; i++)
        gathered.push(mode === ExecutionMode.LocalSize ? uint(word(i)) : valueAs(i, Type.U32));
    } else if (mode === ExecutionMode.EarlyFragmentTests) set = withAttribute(set, Attribute.EarlyTests);
    else if (mode === ExecutionMode.Xfb) set = withAttribute(set, Attribute.FeedbackBuffer, 0);
    else demand(HARMLESS_MODES.includes(mode) || takesEverything(), Message.ExecutionMode);
  }
  return set;
}

function useListed(global: Entity): void {
  if (global.isPassedOver) return;
  const reference = referenceFor(global);
  const members = reference.members;
  const builtIn = decorationOf(global, Decoration.BuiltIn);
  // A builtin output that is only listed must not come to be written: a depth or a mask of 0 would count.
  const isOptional =
    builtIn === BuiltIn.FragStencilRefEXT || builtIn === BuiltIn.FragDepth || builtIn === BuiltIn.SampleMask;
  if (members !== null) {
    spend(members.length);
    useAll(members);
  } else if (!isOptional) useRoot(reference.root);
}
