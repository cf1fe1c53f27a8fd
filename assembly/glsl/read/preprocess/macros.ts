// The table of macros, and which of them only the device or the host can know about.
//
// A run is an index into `runs`, where tokens follow up to a `Word.End`. Parameters, bodies, arguments and expansions
// are all runs. One is gathered on `pending`, since others may be made meanwhile.
import { GlslMessage as Message } from '../../../../build/generated/glsl-messages';
import { Word } from '../../../../build/generated/glsl-words';
import { GlslQuery, Mark, Owner } from '../../../shared/glsl-reading';
import { MAX_PARAMETERS } from '../../../shared/limits';
import { List } from '../../../support/list';
import { draft, Name, nameStartsWith } from '../../../support/names';
import { giveUp } from '../../../support/reporter';
import { SideTable } from '../../../support/side-table';
import { askHost, isWebGl, version } from '../dialect';
import { isIdentifier } from '../words';
import {
  byteAt,
  enterText,
  fileNumber,
  inDirective,
  leaveText,
  lineShift,
  placeEnd,
  placeStart,
  position,
  scanAsWritten,
  scanToken,
  setInDirective,
  skipLine,
  stopHere,
} from './scanner';

export type Run = i32;

export const runs = new List();
export const pending = new List();

export class Macro {
  /** -1 for a macro that takes no parentheses. */
  parameterCount: i32 = -1;
  parameters: Run = 0;
  /** Most macros are never used, so the text of a body becomes tokens only when it is needed. */
  body: Run = 0;
  textStart: i32 = 0;
  /** 0 for a macro without a text, which stands for a number. */
  textEnd: i32 = 0;
  pastes: bool = false;
  isExpanding: bool = false;

  constructor(readonly isPredefined: bool) {}
}

const macros = new SideTable();
/** 1 for the macros that the source or the options have defined or undefined, whatever the device and the host do. */
const settled = new SideTable();
/** Whether the host may define macros of its own. */
let hasHost: bool = false;

export function resetMacros(withHost: bool): void {
  hasHost = withHost;
  macros.clear();
  settled.clear();
  pending.clear();
  runs.clear();
  // Run 0 is empty.
  runs.push(Word.End);
}

/** A token with a mark is none. */
export function macroOf(token: i32): Macro | null {
  return changetype<Macro | null>(macros[token]);
}

export function setMacro(name: Name, macro: Macro | null): void {
  macros[name] = changetype<i32>(macro);
}

export function settle(name: Name): void {
  settled[name] = 1;
}

/** Who knows if a macro is defined. Unless the source does, the host notes that the shader has asked. */
export function askAbout(name: Name, ifdef: i32 = 0): Owner {
  if (settled[name] || !(hasHost || nameStartsWith(name, 'GL_'))) return Owner.Source;
  return askHost(GlslQuery.Owner, name, i32(macroOf(name) !== null), ifdef);
}

/** Makes a run of what is pending above a height. */
export function sealRun(height: i32): Run {
  const run = runs.length;
  runs.append(pending, height, pending.length);
  runs.push(Word.End);
  pending.length = height;
  return run;
}

export function bodyOfMacro(macro: Macro): Run {
  if (macro.body !== 0) return macro.body;
  const height = pending.length;
  const wasInDirective = inDirective;
  setInDirective(true);
  enterText(macro.textStart, macro.textEnd);
  for (let token = scanToken(); token !== Word.End; token = scanToken()) {
    for (let i = 0; i < macro.parameterCount; i++) if (runs[macro.parameters + i] === token) token = Mark.Parameter | i;
    // WebGL does not join tokens, but only refuses a macro that tries to where it is used.
    if (token === Word.HashHash && isWebGl()) token = Word.Hash;
    if (token === Word.HashHash) macro.pastes = true;
    pending.push(token);
  }
  leaveText();
  setInDirective(wasInDirective);
  macro.body = sealRun(height);
  return macro.body;
}

/** The token of the number that a macro without a text stands for here. */
export function numberFor(name: Name): i32 {
  let value = 1;
  if (name === Word.LineMacro) value = askHost(GlslQuery.Line, placeStart) + lineShift;
  else if (name === Word.FileMacro) value = fileNumber;
  else if (name === Word.VersionMacro) value = version;
  else if (name === Word.Vulkan && !isWebGl()) value = 100;
  else if (askAbout(name) === Owner.Host) value = askHost(GlslQuery.MacroValue, name, placeStart, placeEnd);
  return Mark.Number | draft().number(value).intern();
}

/** A name as the text has it. */
export function scanIdentifier(): Name {
  return demandIdentifier(scanAsWritten());
}

export function demandIdentifier(token: i32): Name {
  if (!isIdentifier(token)) stopHere(Message.DirectiveExpects, Message.AName, token);
  return token & Mark.NameMask;
}

export function scanMacroName(): Name {
  const name = scanIdentifier();
  const macro = macroOf(name);
  if (macro !== null && macro.isPredefined) stopHere(Message.BadMacroName, name, Message.IsPredefined);
  return name;
}

/** What follows `#define`. */
export function defineMacro(mayBeReserved: bool): void {
  const name = scanMacroName();
  const start = placeStart;
  const end = placeEnd;
  if (name === Word.Defined || (nameStartsWith(name, 'GL_') && !mayBeReserved))
    stopHere(Message.BadMacroName, name, Message.IsReserved);
  const macro = new Macro(false);
  if (byteAt(position) === '('.charCodeAt(0)) scanParameters(macro);
  macro.textStart = position;
  skipLine();
  macro.textEnd = position;
  const old = macroOf(name);
  if (old && !isSameMacro(old, macro)) giveUp(Message.BadMacroName, start, end, name, Message.IsDefinedOtherwise);
  setMacro(name, macro);
  settle(name);
}

function scanParameters(macro: Macro): void {
  const height = pending.length;
  for (let token = scanAsWritten(); token !== Word.RightParen; token = scanAsWritten()) {
    const isFirst = pending.length === height;
    if (!isFirst && token !== Word.Comma) stopHere(Message.MacroExpects, Message.Quoted, Word.RightParen, token);
    const name = scanAsWritten();
    if (name === Word.RightParen && isFirst) break;
    let isNew = isIdentifier(name);
    for (let i = height; i < pending.length; i++) if (pending[i] === name) isNew = false;
    if (!isNew) stopHere(Message.MacroExpects, Message.ANewName, name);
    pending.push(name);
    if (pending.length - height > MAX_PARAMETERS) stopHere(Message.TooManyMacroParameters, MAX_PARAMETERS);
  }
  macro.parameterCount = pending.length - height;
  macro.parameters = sealRun(height);
}

function isSameMacro(old: Macro, macro: Macro): bool {
  const hasSameHead = old.parameterCount === macro.parameterCount && isSameRun(old.parameters, macro.parameters);
  return old.textEnd !== 0 && hasSameHead && isSameRun(bodyOfMacro(old), bodyOfMacro(macro));
}

function isSameRun(a: Run, b: Run): bool {
  for (; runs[a] === runs[b]; b++) if (runs[a++] === Word.End) return true;
  return false;
}
