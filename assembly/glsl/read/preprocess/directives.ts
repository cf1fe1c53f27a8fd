// The directives, and the loop that turns the text into the parser's tokens. GLSL ES 3.00, sections 3.4 and 3.5.

import { GlslMessage as Message } from '../../../../build/generated/glsl-messages';
import { Word } from '../../../../build/generated/glsl-words';
import { Stage } from '../../../shared/attributes';
import { GlslQuery, Pragma, Preset } from '../../../shared/glsl-reading';
import { Edition, Role } from '../../../shared/glsl-words';
import { MAX_TOKENS } from '../../../shared/limits';
import { ReportKind, Takes } from '../../../shared/reading';
import { List } from '../../../support/list';
import { Name, NO_NAME, nameStartsWith } from '../../../support/names';
import { giveUp, report } from '../../../support/reporter';
import {
  askHost,
  beginDialect,
  edition,
  FIRST_EXTENSION,
  isEs,
  isWebGl,
  knowsVulkan,
  makeAllInvariant,
  noteHighp,
  setEnabled,
  stage,
  takes,
  useVulkanModel,
} from '../dialect';
import { pushToken, tokenCount } from '../tokens';
import { roleOf } from '../words';
import { beginCondition, evaluateCondition, unused } from './conditions';
import { nextExpanded, resetExpander } from './expander';
import {
  askAbout,
  defineMacro,
  Macro,
  macroOf,
  resetMacros,
  scanIdentifier,
  scanMacroName,
  setMacro,
  settle,
} from './macros';
import {
  endOfTokens,
  enterFile,
  fileEnd,
  fileNumber,
  inDirective,
  leaveText,
  lineShift,
  moveTo,
  openFiles,
  placeEnd,
  placeStart,
  position,
  renumber,
  scanAsWritten,
  setInDirective,
  setPlace,
  skipLine,
  skipToDirective,
  stopHere,
} from './scanner';

/** An `#if` whose `#endif` is still to come. */
const enum Conditional {
  Start,
  /** The end of its file, by which the file is known. */
  File,
  IsTaken,
  HasElse,
  Size,
}

const conditionals = new List();

/** Starts on the text that the host has added, and reads its `#version`. */
export function beginPreprocessor(ofStage: Stage, hasHost: bool, usualVersion: i32): void {
  resetMacros(hasHost);
  resetExpander(interrupt);
  conditionals.clear();
  enterFile(0);
  const first = position;
  let declared = 2 * usualVersion + 1;
  setInDirective(scanAsWritten() === Word.Hash);
  if (inDirective && scanAsWritten() === Word.Version) {
    const end = endOfTokens();
    const start = placeEnd;
    setPlace(placeStart, position);
    declared = askHost(GlslQuery.Version, start, end);
  } else moveTo(first);
  setInDirective(false);
  beginDialect(ofStage, declared >> 1, (declared & 1) !== 0);
  if (stage === Stage.Compute && isWebGl()) stopHere(Message.ComputeNeedsVersion);
  predefine();
}

/** A shader that asks for an extension's macro gets to avoid what its target lacks. */
function isOffered(word: Word): bool {
  return roleOf(word) === Role.Extension && (word < Word.GlKhrShaderSubgroupClustered || takes(Takes.Everything));
}

function predefine(): void {
  for (let word = FIRST_EXTENSION; word <= Word.Vulkan; word++) {
    const isLacking = word === (isEs ? Word.GlCoreProfile : Word.GlEs) || (word === Word.Vulkan && isWebGl());
    if (word < Word.LineMacro ? !isOffered(word) : isLacking) continue;
    setMacro(word, new Macro(true));
    // Past WebGL's versions, it is the compiler that has or lacks an extension.
    if (!isWebGl() || (word === Word.GlFragmentPrecisionHigh && edition === Edition.Es300)) settle(word);
  }
}

export function presetMacro(name: Name, preset: Preset): void {
  setMacro(name, preset === Preset.ByDevice || preset === Preset.ByHost ? new Macro(preset === Preset.ByDevice) : null);
  if (preset === Preset.Undefined) settle(name);
}

/** Defines a macro from the text that the host added last, as if that followed `#define`. */
export function defineGivenMacro(start: i32, mayBeReserved: bool): void {
  enterFile(start);
  defineMacro(mayBeReserved);
  leaveText();
}

export function preprocess(): void {
  for (let token = Word.Invalid; token !== Word.End; ) {
    token = nextExpanded();
    pushToken(token, placeStart, placeEnd);
    if (token === Word.Highp) noteHighp();
    if (tokenCount > MAX_TOKENS) stopHere(Message.TooManyTokens, MAX_TOKENS);
  }
}

function interrupt(token: i32): bool {
  if (token === Word.Hash) {
    setInDirective(true);
    readDirective();
    setInDirective(false);
    return true;
  }
  const open = innermostConditional();
  if (!isDefined(EDITOR) && open >= 0)
    giveUp(Message.NoEndif, conditionals[open + Conditional.Start], conditionals[open + Conditional.Start] + 1);
  if (openFiles() === 1) return false;
  leaveText();
  return true;
}

/** Of this file. Negative if it has none. */
function innermostConditional(): i32 {
  const row = conditionals.length - Conditional.Size;
  return row >= 0 && conditionals[row + Conditional.File] === fileEnd ? row : -1;
}

function opensConditional(word: i32): bool {
  return word === Word.If || word === Word.Ifdef || word === Word.Ifndef;
}

function endsGroup(word: i32): bool {
  return word === Word.Elif || word === Word.Else || word === Word.Endif;
}

function readDirective(): void {
  const start = placeStart;
  const word = scanAsWritten();
  if (opensConditional(word)) {
    const isTaken = word === Word.If ? testCondition() : testDefined() === (word === Word.Ifdef);
    conditionals.push(start);
    conditionals.push(fileEnd);
    conditionals.push(i32(isTaken));
    conditionals.push(0);
    if (!isTaken) skipGroups();
  } else if (endsGroup(word)) {
    if (!beginGroup(word)) skipGroups();
  } else if (word === Word.Define) defineMacro(false);
  else if (word === Word.Undef) readUndef();
  else if (word === Word.Include) readInclude(start);
  else if (word === Word.Extension) readExtension();
  else if (word === Word.Line) readLine();
  else if (word === Word.Pragma) readPragma(start);
  else if (word === Word.Error) stopHere(Message.ErrorDirective, position, endOfTokens());
  else if (word === Word.Version) stopHere(Message.LateVersion);
  else if (word !== Word.End) stopHere(Message.NoDirective, word);
}

function demandEnd(token: i32): void {
  if (token !== Word.End) stopHere(Message.DirectiveExpects, Message.EndOfLine, token);
}

function scanEnd(): void {
  demandEnd(scanAsWritten());
}

/** Reads an `#elif`, `#else` or `#endif`, and says whether the lines after it count. */
function beginGroup(word: Word): bool {
  const open = innermostConditional();
  if (open < 0) stopHere(Message.NoIf, word);
  if (word === Word.Endif) conditionals.length = open;
  else {
    if (conditionals[open + Conditional.HasElse]) stopHere(Message.AfterElse, word);
    conditionals[open + Conditional.HasElse] = i32(word === Word.Else);
    if (conditionals[open + Conditional.IsTaken] || (word === Word.Elif && !testCondition())) return false;
    conditionals[open + Conditional.IsTaken] = 1;
  }
  if (word !== Word.Elif) scanEnd();
  return true;
}

function skipGroups(): void {
  for (let depth = 0; skipToDirective(); ) {
    const word = scanAsWritten();
    if (opensConditional(word)) depth++;
    else if (depth > 0) depth -= i32(word === Word.Endif);
    else if (endsGroup(word) && beginGroup(word)) return;
  }
}

function testCondition(): bool {
  beginCondition();
  const value = evaluateCondition();
  demandEnd(unused);
  return value !== 0;
}

function testDefined(): bool {
  const name = scanIdentifier();
  askAbout(name, placeStart);
  scanEnd();
  return macroOf(name) !== null;
}

function readUndef(): void {
  const name = scanMacroName();
  scanEnd();
  // Compiled code has no `#undef`, so it must not use the name.
  askAbout(name);
  presetMacro(name, Preset.Undefined);
}

function readInclude(start: i32): void {
  const end = askHost(GlslQuery.PathEnd, position);
  if (end === 0) stopHere(Message.NoPath);
  moveTo(end);
  scanEnd();
  setPlace(start, end);
  const file = askHost(GlslQuery.Include, start, end, openFiles());
  if (file !== 0) enterFile(file);
}

function readExtension(): void {
  const name = scanIdentifier();
  const start = placeStart;
  const end = placeEnd;
  let behavior: Name = NO_NAME;
  if (scanAsWritten() === Word.Colon) {
    behavior = scanIdentifier();
    scanEnd();
  }
  const isAll = name === Word.All;
  const strongest = isAll ? Word.Warn : Word.Require;
  if (behavior < strongest || behavior > Word.Disable) stopHere(Message.BadBehavior, i32(isAll));
  if (tokenCount > 0 && edition === Edition.Es300) stopHere(Message.LateExtension);
  const isKnown = isAll || (knowsVulkan() ? roleOf(name) === Role.Extension : isOffered(name));
  if (!isKnown) {
    if (behavior === Word.Require) giveUp(Message.UnknownExtension, start, end, name);
    report(ReportKind.Warning, Message.UnknownExtension, start, end, name);
  }
  if (isWebGl() && !nameStartsWith(name, 'GL_GOOGLE_')) {
    askHost(GlslQuery.Extension, name, behavior);
    if (!isKnown || behavior === Word.Disable) pinDirective(start, end);
  }
  if (behavior === Word.Require) settle(name);
  // Code that has gone before may need what is now disabled.
  if (behavior === Word.Disable && tokenCount > 0) return;
  for (let word = FIRST_EXTENSION; word < Word.GlPosition; word++)
    if ((isAll || word === name) && roleOf(word) === Role.Extension) setEnabled(word, behavior !== Word.Disable);
}

/** Compiled code has all its directives at the top, which is no place for one that applies from where it stands. */
function pinDirective(start: i32, end: i32): void {
  if (isWebGl() && tokenCount > 0) askHost(GlslQuery.Pin, start, end);
}

function readLine(): void {
  beginCondition();
  const line = evaluateCondition();
  renumber(line - askHost(GlslQuery.Line, placeStart) - 1, fileNumber);
  // GL_GOOGLE_cpp_style_line_directive has a name in quotes here.
  if (unused === Word.Invalid && !isWebGl()) skipLine();
  else {
    if (unused !== Word.End) renumber(lineShift, evaluateCondition());
    demandEnd(unused);
  }
}

function readPragma(start: i32): void {
  const pragma = askHost(GlslQuery.Pragma, position, endOfTokens());
  if (pragma === Pragma.ForDevice) pinDirective(start, placeEnd);
  if (pragma === Pragma.VulkanMemoryModel) useVulkanModel();
  if (pragma !== Pragma.AllInvariant) return;
  if (edition === Edition.Es300 && stage === Stage.Fragment) stopHere(Message.FragmentAllInvariant);
  makeAllInvariant();
}
