// The WGSL writer. It takes a module that is out of SSA, whose entry points have their inputs and outputs as
// parameters and results, and in which every operation is one that WGSL has. text/index.ts describes its steps.

import { VOCABULARY, Word } from '../../../build/generated/wgsl-vocabulary';
import { refuse } from '../../ir/findings';
import { nameOf } from '../../ir/nodes';
import { WgslProblem } from '../../shared/problems/wgsl';
import { Bytes } from '../../support/bytes';
import { Name, nameStartsWith } from '../../support/names';
import { WordSet } from '../../support/word-set';
import { beginText } from '../../text';
import { literal } from '../../text/literals';
import { beginNaming, nameGlobals, nameLocals, nameMembers } from '../../text/naming';
import { finishText, isReliedOn } from '../../text/output';
import { shapeLoops } from '../../text/plan/loops';
import { neverLazy, planValues } from '../../text/plan/plan';
import { recycleVariables } from '../../text/recycle';
import { resetAbbreviations } from './abbreviations';
import { resetConstantSpellings } from './constants';
import { globals, published, putModule, resetDeclarations, writtenStructs } from './declarations';
import { membersOfStruct, resetDeclaredTypes } from './declared-types';
import { resetDirectives } from './directives';
import { resetExpressions } from './expressions';
import { findGuards } from './guards';
import { findHostNames, lookUpHostNames } from './host-names';
import { putLibrary } from './library';
import { resetTypeSpellings } from './types';

export function writeWgsl(): Bytes {
  beginWgsl();
  putModule(false);
  return finishWgsl(isLegalName);
}

/** Writes the library of another language, for other WGSL to call. */
export function writeWgslFunctions(): Bytes {
  beginWgsl();
  putModule(true);
  return finishWgsl(hidesNothing);
}

/** Writes a module that has no entry point, once the host has described its source: see library.ts. */
export function writeWgslLibrary(): Bytes {
  beginWgsl();
  if (!putLibrary()) {
    beginWgsl();
    putLibrary();
  }
  return finishWgsl(isLegalName);
}

function beginWgsl(): void {
  beginText();
  findHostNames();
  findGuards();
  planValues(neverLazy);
  shapeLoops();
  resetDirectives();
  resetAbbreviations();
  resetDeclaredTypes();
  resetTypeSpellings();
  resetConstantSpellings();
  resetExpressions();
  resetDeclarations();
}

function finishWgsl(isLegal: (name: Name) => bool): Bytes {
  recycleVariables(literal('var '));
  beginNaming(isLegal);
  lookUpHostNames();
  for (let i = 0; i < writtenStructs.length; i++) nameMembers(membersOfStruct(writtenStructs[i]));
  nameGlobals(globals);
  nameLocals();
  // These have their names whatever else does, and WGSL has no other way to a builtin than by its name.
  for (let i = 0; i < published.length; i++) {
    const name = nameOf(published[i]);
    if (isReliedOn(name)) refuse(WgslProblem.HiddenBuiltin, published[i], name);
  }
  return finishText();
}

const takenWords = new WordSet().add(VOCABULARY, Word.FirstPredeclared - 1);

/** WGSL, "Identifiers": none is a keyword, a reserved word or a lone underscore, or starts with two underscores. */
function isLegalName(name: Name): bool {
  return !takenWords.has(name) && !nameStartsWith(name, '__');
}

const ownWords = new WordSet().add(VOCABULARY, Word.EndOfPredeclared - 1);

/** The code that joins a library may need any builtin, and a signature must not depend on which the library needs. */
function hidesNothing(name: Name): bool {
  return isLegalName(name) && !ownWords.has(name);
}
