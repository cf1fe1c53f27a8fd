// The SPIR-V reader. It checks as it reads, so what it gives is well typed, and it stops at the first error.
//
// One sweep outlines the module. Then the functions that the chosen entry points reach are arranged as trees, the
// declarations are read in order, and each of those functions is read once, after those that it calls.

import { SpirvMessage as Message } from '../../../build/generated/spirv-messages';
import { beginModule, finishModule } from '../../ir/append';
import { carriedUnary } from '../../ir/carried';
import { Shape } from '../../ir/carried-shapes';
import { NONE, Node } from '../../ir/nodes';
import { pointerTo } from '../../ir/type-table';
import { Stage } from '../../shared/attributes';
import { Takes } from '../../shared/reading';
import { Spv } from '../../shared/spirv-grammar';
import { SpirvQuery } from '../../shared/spirv-queries';
import { ask } from '../../support/host';
import { Name, useVocabulary } from '../../support/names';
import { demand, isBetween, opcode, openBinary } from './binary';
import { inferAccesses } from './calls';
import { emitAsItIs } from './carry';
import { calleesFirst, chooseEntryPoints, chosen } from './choose';
import { declareConstant, resetWorkgroupSize } from './constants';
import { readRoutine } from './control-flow';
import { Entity, resetEntities, Sort, TypeEntry } from './entities';
import { declareEntryPoint } from './entry-points';
import { declareGlobal, resetGlobals } from './globals';
import { declarations, isNonSemantic, outlineModule } from './outline';
import { beginOverrides, checkGivenKeys } from './overrides';
import { isAddress, referenceFor, resetReferences, resolve } from './references';
import { Region, structure } from './structure';
import { take, takes } from './support';
import { declaresType, declareType, hasStorageTextures, resetTypeEntries, spaceFor } from './types';
import { dataType, declaredTypeOf, resetValues, typeAt, visit } from './values';

/**
 * Reads the words in the crossing buffer. `stage` is the one that the options ask for, or -1.
 */
export function readSpirv(byteCount: i32, stage: Stage, givenOverrides: i32, what: Takes): void {
  take(what);
  useVocabulary('');
  beginModule();
  openBinary(byteCount);
  resetEntities();
  resetValues(addressOf);
  resetReferences(remake);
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
  if (!takes(Takes.StrayOverrides)) checkGivenKeys();
  if (hasStorageTextures) inferAccesses(routines);
  for (let i = 0; i < routines.length; i++) readRoutine(routines[i], trees[i]);
  for (let i = 0; i < chosen.length; i++) declareEntryPoint(chosen[i]);
  finishModule();
}

function readDeclaration(): void {
  if (opcode === Spv.Variable) declareGlobal();
  else if (opcode === Spv.Undef || isBetween(Spv.ConstantTrue, Spv.SpecConstantOp)) declareConstant();
  else if (declaresType()) declareType();
  else demand(opcode === Spv.ExtInst && isNonSemantic(), Message.Opcode, opcode);
}

// Values and references need each other for these two, so each is handed the one that it cannot import.

function addressOf(entity: Entity): Node {
  if (!isAddress(entity)) return NONE;
  return carriedUnary(Spv.Bitcast, declaredTypeOf(entity).type, resolve(referenceFor(entity)));
}

function remake(): Node {
  const result = typeAt(1);
  const isHandle = result.sort === Sort.Handle;
  const type = isHandle ? result.type : pointerTo(dataType(result.pointee as TypeEntry), spaceFor(result.storage));
  return emitAsItIs(opcode, Shape.Computes, 3, type);
}
