// The SPIR-V reader. It checks as it reads, so what it gives is well typed, and it stops at the first error.
//
// One sweep outlines the module. Then the functions that the chosen entry points reach are arranged as trees, the
// declarations are read in order, and each of those functions is read once, after those that it calls.

import { SpirvMessage as Message } from '../../../build/generated/spirv-messages';
import { beginModule, finishModule } from '../../ir/append';
import { Stage } from '../../shared/attributes';
import { Spv } from '../../shared/spirv-grammar';
import { SpirvQuery } from '../../shared/spirv-queries';
import { ask } from '../../support/host';
import { Name, useVocabulary } from '../../support/names';
import { demand, isBetween, opcode, openBinary } from './binary';
import { inferAccesses } from './calls';
import { calleesFirst, chooseEntryPoints, chosen } from './choose';
import { declareConstant, resetWorkgroupSize } from './constants';
import { readRoutine } from './control-flow';
import { resetEntities } from './entities';
import { declareEntryPoint } from './entry-points';
import { declareGlobal, resetGlobals } from './globals';
import { declarations, isNonSemantic, outlineModule } from './outline';
import { beginOverrides, checkGivenKeys } from './overrides';
import { Region, structure } from './structure';
import { declareType, hasStorageTextures, resetTypeEntries } from './types';
import { resetValues, visit } from './values';

/**
 * Reads the words in the crossing buffer. `stage` is the one that the options ask for, or -1. Of linked stages, each may
 * lack an override that is given.
 */
export function readSpirv(byteCount: i32, stage: Stage, givenOverrides: i32, isLinked: bool): void {
  useVocabulary('');
  beginModule();
  openBinary(byteCount);
  resetEntities();
  resetValues();
  resetTypeEntries();
  resetWorkgroupSize();
  resetGlobals();

  outlineModule();
  chooseEntryPoints(<Name>ask(SpirvQuery.EntryPoint, 0, 0, 0), stage);
  const routines = calleesFirst();
  const trees: Region[] = [];
  for (let i = 0; i < routines.length; i++) trees.push(structure(routines[i]));

  beginOverrides(givenOverrides);
  for (let i = 0; i < declarations.length; i++) {
    visit(declarations[i]);
    readDeclaration();
  }
  if (!isLinked) checkGivenKeys();
  if (hasStorageTextures) inferAccesses(routines);
  for (let i = 0; i < routines.length; i++) readRoutine(routines[i], trees[i]);
  for (let i = 0; i < chosen.length; i++) declareEntryPoint(chosen[i]);
  finishModule();
}

function readDeclaration(): void {
  if (opcode === Spv.Variable) declareGlobal();
  else if (opcode === Spv.Undef || isBetween(Spv.ConstantTrue, Spv.SpecConstantOp)) declareConstant();
  else if (isBetween(Spv.TypeVoid, Spv.TypeFunction) || opcode === Spv.TypeAccelerationStructureKHR) declareType();
  else demand(opcode === Spv.ExtInst && isNonSemantic(), Message.Opcode, opcode);
}
