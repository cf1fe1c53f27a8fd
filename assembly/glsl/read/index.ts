// The GLSL reader: preprocess, parse and check, lower. A phase runs only if those before it found no error.
// The host calls these in order, and src/glsl/reading.ts answers what they ask.

import { WORDS, Word } from '../../../build/generated/glsl-words';
import { Stage } from '../../shared/attributes';
import { Fact } from '../../shared/glsl-reading';
import { Takes } from '../../shared/reading';
import { crossingWords } from '../../support/crossing';
import { List } from '../../support/list';
import { useVocabulary } from '../../support/names';
import { errorCount } from '../../support/reporter';
import { checkShader } from './check';
import { noteApi } from './check/api';
import { FIRST_EXTENSION, isEnabled, mayLackHighp, noteFact, setPurpose } from './dialect';
import { lowerShader } from './lower';
import { beginPreprocessor, preprocess } from './preprocess/directives';
import { resetScanner, stopHere } from './preprocess/scanner';
import { nameAt, resetTokens, tokenCount } from './tokens';

export { nameOfCarriedType } from './carried-types';
export { defineGivenMacro, presetMacro } from './preprocess/directives';

/** Comes before the host makes any name. */
export function beginGlsl(): void {
  useVocabulary(WORDS);
  resetScanner();
}

/**
 * Reads the `#version` of the text that the host has added. Up to `plainLength`, that is the text as the user wrote it.
 * `libraryVersion` is 0 for a shader, and for a library the version of GLSL ES that it has unless it states one.
 */
export function openGlsl(ofStage: Stage, hasHost: bool, plainLength: i32, libraryVersion: i32, taken: Takes): void {
  resetTokens(plainLength);
  setPurpose(libraryVersion !== 0, taken);
  beginPreprocessor(ofStage, hasHost, libraryVersion || 100);
}

/** The host has sent the names of so many keys of `overrides`. */
export function readGlsl(overrideKeys: i32, makesModule: bool): void {
  preprocess();
  checkShader(overrideKeys);
  if (!makesModule || errorCount() > 0) return;
  noteApi();
  noteFact(Fact.MayLackHighp, i32(mayLackHighp));
  for (let word = FIRST_EXTENSION; word < Word.GlPosition; word++) if (isEnabled(word)) noteFact(Fact.Extension, word);
  lowerShader();
}

/** Lets the host end the reading with an error at the preprocessor's place. */
export function stopPreprocessor(message: i32, a: i32, b: i32): void {
  stopHere(message, a, b);
}

/** For the preprocessor's tests, in place of `readGlsl`: the name of each token. */
export function preprocessGlsl(): List {
  preprocess();
  crossingWords.clear();
  for (let token = 0; token < tokenCount - 1; token++) crossingWords.push(nameAt(token));
  return crossingWords;
}
