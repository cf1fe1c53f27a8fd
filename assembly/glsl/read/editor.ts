// What an editor asks of the GLSL reader, in place of `readGlsl`. src/language/glsl/ makes the calls.

import { Word } from '../../../build/generated/glsl-words';
import { zeroOf } from '../../ir/constants';
import { NONE } from '../../ir/nodes';
import { kindOf } from '../../ir/type-table';
import { Stage } from '../../shared/attributes';
import { TokenSort } from '../../shared/glsl-notes';
import { Role, VariableDetail } from '../../shared/glsl-words';
import { Op } from '../../shared/ops';
import { Kind, Type } from '../../shared/types';
import { crossingWords } from '../../support/crossing';
import { List } from '../../support/list';
import { attempt } from '../../support/reporter';
import { checkShader } from './check';
import { Entity, Meaning, Variable, WRITABLE } from './check/entities';
import { notes } from './check/notes';
import {
  candidates,
  directionOf,
  offerBuiltin,
  parameterCount,
  parameterType,
  resultOfSignature,
  Signature,
} from './check/signatures';
import { addConstant, addStep, args, held, NO_STEP, stepType, stepValue } from './check/tape';
import { callLookup } from './check/textures';
import { stage } from './dialect';
import { preprocess } from './preprocess/directives';
import { dropExpansions } from './preprocess/expander';
import {
  fileEnd,
  inDirective,
  moveTo,
  placeStart,
  position,
  scanToken,
  setInDirective,
  skipLine,
} from './preprocess/scanner';
import { kindAt, nameAt, pushToken, tokenAt, tokenCount } from './tokens';
import { detailOfWord, kindOfToken, roleOf, typeOfWord } from './words';

export { preprocess };

/** After `preprocess` has stopped: passes the directive or the macro's name that is at fault, so that it can go on. */
export function passFault(): void {
  dropExpansions();
  if (inDirective) skipLine();
  else if (placeStart < position) {
    moveTo(placeStart);
    scanToken();
  }
  setInDirective(false);
}

/** Checks the tokens that there are. It may stop early, and the notes still hold. */
export function takeNotes(): void {
  if (tokenCount === 0 || kindAt(tokenCount) !== Word.End) pushToken(Word.End, fileEnd, fileEnd);
  notes.clear();
  checkShader(0);
}

export function glslNotes(): List {
  return notes;
}

function sortOf(kind: Word): TokenSort {
  if (kind === Word.Name) return TokenSort.Name;
  if (kind === Word.TypeName) return TokenSort.TypeName;
  const isKeyword = (kind >= Word.Invariant && kind < Word.Count) || kind === Word.Reserved;
  return isKeyword ? TokenSort.Keyword : TokenSort.Other;
}

/** Rows of `TokenField`s. */
export function glslTokens(): List {
  crossingWords.clear();
  for (let token = 0; token < tokenCount; token++) {
    crossingWords.push(nameAt(token));
    crossingWords.push(sortOf(kindAt(token)));
    crossingWords.push(tokenAt(token).start);
    crossingWords.push(tokenAt(token).end);
  }
  return crossingWords;
}

/** A row of `EntityField`s. */
export function describeEntity(entity: Entity): List {
  const isVariable = entity.meaning === Meaning.Variable;
  const variable = changetype<Variable>(entity);
  const isReadOnly = isVariable && variable.readOnlyAs !== WRITABLE;
  crossingWords.clear();
  crossingWords.push(entity.type);
  crossingWords.push(isReadOnly && variable.step !== NO_STEP ? stepValue(variable.step) : NONE);
  crossingWords.push(isVariable ? variable.access : 0);
  crossingWords.push(i32(isReadOnly));
  return crossingWords;
}

/** Rows of `VocabularyField`s. */
export function glslVocabulary(): List {
  crossingWords.clear();
  for (let word: i32 = Word.Invariant; word < Word.Count; word++) {
    const kind = kindOfToken(word);
    const role = word === Word.GlWorkGroupSize && stage === Stage.Compute ? Role.Limit : roleOf(word);
    const stages = role === Role.Variable ? detailOfWord(word) : 0;
    const isOutput = ((stages >> VariableDetail.OutputsShift) & (1 << stage)) !== 0;
    if (kind === Word.Reserved || kind === Word.Unsupported || (kind === Word.Name && role === Role.None)) continue;
    if (role === Role.Variable && !isOutput && !(stages & (1 << stage))) continue;
    crossingWords.push(word);
    crossingWords.push(sortOf(kind));
    crossingWords.push(role);
    crossingWords.push(
      word === Word.GlWorkGroupSize ? typeOfWord(Word.Uvec3) : role === Role.Constant ? Type.I32 : typeOfWord(word),
    );
    crossingWords.push(i32(isOutput));
  }
  return crossingWords;
}

/** For each signature of a builtin: its result, the number of its parameters, and each one's type and `Access`. */
export function glslSignatures(name: Word): List {
  crossingWords.clear();
  args.clear();
  candidates.clear();
  offerBuiltin(name);
  for (let i = 0; i < candidates.length; i++) addSignature(candidates[i], resultOfSignature(candidates[i]));
  for (let word: i32 = Word.Void; word < Word.Count && roleOf(name) === Role.Lookup; word++)
    if (kindOfToken(word) === Word.TypeName && kindOf(typeOfWord(word)) === Kind.Texture)
      addLookups(name, typeOfWord(word));
  return crossingWords;
}

function addSignature(signature: Signature, result: Type): void {
  crossingWords.push(result);
  crossingWords.push(parameterCount(signature));
  for (let i = 0; i < parameterCount(signature); i++) {
    crossingWords.push(parameterType(signature, i));
    crossingWords.push(directionOf(signature, i));
  }
}

/** A lookup works its signatures out from its texture. So it is called with that alone, and then with each of them. */
function addLookups(name: Word, texture: Type): void {
  candidates.clear();
  tryLookup(name, texture, -1);
  const offered: Signature[] = [];
  for (let i = 0; i < candidates.length; i++) offered.push(candidates[i]);
  for (let i = 0; i < offered.length; i++) {
    const call = tryLookup(name, texture, offered[i]);
    if (call >= 0) addSignature(offered[i], stepType(call));
  }
}

function tryLookup(name: Word, texture: Type, signature: Signature): i32 {
  held.clear();
  args.clear();
  args.push(addStep(Op.Param, texture));
  for (let i = 1; signature >= 0 && i < parameterCount(signature); i++)
    args.push(addConstant(zeroOf(parameterType(signature, i))));
  return attempt(callLookup, name);
}
