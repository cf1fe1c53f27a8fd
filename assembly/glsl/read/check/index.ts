// Parses and checks a whole shader, onto the tape.

import { Word } from '../../../../build/generated/glsl-words';
import { beginModule } from '../../../ir/append';
import { List } from '../../../support/list';
import { isWebGl, knowsVulkan } from '../dialect';
import { advance, expect, hints, parseOrRecover, peek, resetCursor } from './cursor';
import { parseDeclaration } from './declarations';
import { resetEntities } from './entities';
import { resetExpressions } from './expressions';
import { orderFunctions, resetFunctions } from './functions';
import { checkOutputs, resetInterface } from './interface';
import { resetLayouts } from './layout';
import { chooseMemoryModel } from './memory-model';
import { checkOverrideKeys, resetOverrides } from './overrides';
import { resetReferences } from './references';
import { resetScopes } from './scopes';
import { resetSignatures } from './signatures';
import { resetSpecialised } from './specialised';
import { parseFunctionBody, parseLeniently, parseStrayBody, resetStatements } from './statements';
import { resetTape, stepCount } from './tape';
import { resetFields } from './type-specifiers';
import { resetGlslTypes } from './types';

/** The stretches of the tape between functions, as a start and an end for each. They are the prologue. */
export const prologueStretches = new List();

export function checkShader(overrideKeys: i32): void {
  resetCursor();
  hints.clear();
  resetTape();
  resetEntities();
  resetScopes();
  resetGlslTypes();
  resetSignatures();
  resetOverrides(overrideKeys);
  resetFields();
  resetExpressions();
  resetInterface();
  resetLayouts();
  resetFunctions();
  resetStatements();
  resetSpecialised();
  resetReferences();
  beginModule();
  if (knowsVulkan()) chooseMemoryModel();
  prologueStretches.clear();
  prologueStretches.push(stepCount);
  while (peek !== Word.End) {
    if (isDefined(EDITOR)) {
      parseLeniently(peek === Word.LeftBrace ? parseStrayBody : parseGlobal);
      continue;
    }
    const isEmpty = peek === Word.Semicolon && !isWebGl();
    if (isEmpty || parseOrRecover(parseGlobal, 0, Word.Semicolon) < 0) advance();
  }
  prologueStretches.push(stepCount);
  checkOutputs();
  checkOverrideKeys();
  orderFunctions();
}

function parseGlobal(_: i32): i32 {
  const subroutine = parseDeclaration();
  if (subroutine && peek === Word.LeftBrace) {
    prologueStretches.push(stepCount);
    parseFunctionBody(subroutine);
    prologueStretches.push(stepCount);
  } else expect(Word.Semicolon);
  return 0;
}
