// Macro expansion, by C's rules. Each token of an expansion has the place of the outermost invocation.
import { GlslMessage as Message } from '../../../../build/generated/glsl-messages';
import { Word } from '../../../../build/generated/glsl-words';
import { Mark } from '../../../shared/glsl-reading';
import { Character } from '../../../shared/glsl-words';
import { MAX_MACRO_DEPTH, MAX_TOKENS } from '../../../shared/limits';
import { List } from '../../../support/list';
import { byteOfName, draft, lengthOfName, Name, nameStartsWith } from '../../../support/names';
import { bodyOfMacro, Macro, macroOf, numberFor, pending, Run, runs, sealRun } from './macros';
import { classOf, inDirective, placeEnd, placeStart, scanAsWritten, setPlace, startsLine, stopHere } from './scanner';

/** The tokens that come before the rest of the text. Those of no macro are an argument, which nothing follows. */
const enum Expansion {
  Macro,
  Next,
  Size,
}

const expansions = new List();
/** For each argument of the invocations that are under way: its run as written, and then expanded, or 0. */
const argumentRuns = new List();
let spent = 0;

const NO_TOKEN = -1;
/** A token that was read to see whether it is a parenthesis. */
let ahead = NO_TOKEN;
let aheadStart = 0;
let aheadEnd = 0;

/** Deals with the `#` that starts a line, or the end of a file, and says whether there is more to read. */
let interruption: (token: i32) => bool = () => false;

export function resetExpander(onInterruption: (token: i32) => bool): void {
  interruption = onInterruption;
  expansions.clear();
  argumentRuns.clear();
  spent = 0;
  ahead = NO_TOKEN;
}

export function isExpanding(): bool {
  return expansions.length > 0;
}

/** The next token that is no macro. */
export function nextExpanded(): i32 {
  while (true) {
    const token = nextUnexpanded();
    if (token < Word.Invariant) return token;
    const macro = macroOf(token);
    if (!macro) return token;
    if (macro.isExpanding) return token | Mark.Spent;
    if (macro.parameterCount >= 0 && !takeParenthesis()) return token;
    beginExpansion(macro, replacementOf(token, macro));
    macro.isExpanding = true;
  }
}

export function nextUnexpanded(): i32 {
  let token = ahead;
  if (token !== NO_TOKEN) {
    ahead = NO_TOKEN;
    setPlace(aheadStart, aheadEnd);
    return token;
  }
  for (; expansions.length > 0; expansions.length -= Expansion.Size) {
    const top = expansions.length - Expansion.Size;
    token = runs[expansions[top + Expansion.Next]];
    if (token !== Word.End) {
      expansions[top + Expansion.Next] += 1;
      spend(1);
      return token;
    }
    if (expansions[top + Expansion.Macro] === 0) return token;
    changetype<Macro>(expansions[top + Expansion.Macro]).isExpanding = false;
  }
  do token = scanAsWritten();
  while (!inDirective && (token === Word.End || (token === Word.Hash && startsLine)) && interruption(token));
  return token;
}

function takeParenthesis(): bool {
  const start = placeStart;
  const end = placeEnd;
  const token = nextUnexpanded();
  if (token !== Word.LeftParen) {
    ahead = token;
    aheadStart = placeStart;
    aheadEnd = placeEnd;
  }
  setPlace(start, end);
  return token === Word.LeftParen;
}

function replacementOf(name: Name, macro: Macro): Run {
  const height = pending.length;
  if (macro.textEnd === 0) {
    pending.push(numberFor(name));
    return sealRun(height);
  }
  const body = bodyOfMacro(macro);
  if (macro.parameterCount < 0 && !macro.pastes) return body;
  const first = argumentRuns.length;
  if (macro.parameterCount >= 0) readArguments(name, macro.parameterCount);
  substitute(body, first);
  argumentRuns.length = first;
  return sealRun(height);
}

function readArguments(name: Name, expected: i32): void {
  const start = placeStart;
  const height = pending.length;
  const first = argumentRuns.length;
  for (let depth = 0; depth >= 0; ) {
    const token = nextUnexpanded();
    setPlace(start, placeEnd);
    if (token === Word.End) stopHere(Message.EndlessArguments, name);
    depth += i32(token === Word.LeftParen) - i32(token === Word.RightParen);
    if (depth < 0 || (depth === 0 && token === Word.Comma)) {
      argumentRuns.push(sealRun(height));
      argumentRuns.push(0);
    } else {
      const macro = macroOf(token);
      pending.push(macro !== null && macro.isExpanding ? token | Mark.Spent : token);
    }
    spend(1);
  }
  const count = (argumentRuns.length - first) / 2 - i32(expected === 0 && runs[argumentRuns[first]] === Word.End);
  if (count !== expected) stopHere(Message.MacroArgumentCount, name, expected, count);
}

/** Leaves the body on `pending`, with the arguments in it and its tokens joined. */
function substitute(body: Run, firstArgument: i32): void {
  // Where the operand before a `##` starts. It may be empty.
  let left = pending.length;
  for (let at = body; runs[at] !== Word.End; at++) {
    const token = runs[at];
    if (token === Word.HashHash) continue;
    const joins = runs[at - 1] === Word.HashHash;
    const seam = pending.length;
    if (token & Mark.Parameter) {
      let slot = firstArgument + 2 * (token & Mark.NameMask);
      if (!joins && runs[at + 1] !== Word.HashHash && argumentRuns[++slot] === 0) {
        const expanded = expandArgument(argumentRuns[slot - 1]);
        argumentRuns[slot] = expanded;
      }
      for (let from = argumentRuns[slot]; runs[from] !== Word.End; from++) pending.push(runs[from]);
      spend(pending.length - seam);
    } else pending.push(token);
    if (!joins) left = seam;
    else if (left < seam && seam < pending.length) {
      pending[seam - 1] = pasted(pending[seam - 1], pending[seam]);
      pending.removeAt(seam);
    }
  }
}

function expandArgument(written: Run): Run {
  let plain = written;
  while (runs[plain] !== Word.End && !macroOf(runs[plain])) plain++;
  if (runs[plain] === Word.End) return written;
  const height = pending.length;
  beginExpansion(null, written);
  for (let token = nextExpanded(); token !== Word.End; token = nextExpanded()) pending.push(token);
  expansions.length -= Expansion.Size;
  return sealRun(height);
}

function pasted(left: i32, right: i32): i32 {
  const name = draft()
    .name(left & Mark.NameMask)
    .name(right & Mark.NameMask)
    .intern();
  const length = lengthOfName(name);
  spend(length);
  if (name < Word.Invariant) return name;
  const isNumber = classOf(byteOfName(name, i32(nameStartsWith(name, '.')))) === Character.Digit;
  for (let i = 0; i < length; i++) {
    const kind = classOf(byteOfName(name, i));
    if (kind < Character.Digit && !(isNumber && kind === Word.Period)) stopHere(Message.BadPaste, left, right);
  }
  return isNumber ? Mark.Number | name : name;
}

function beginExpansion(macro: Macro | null, run: Run): void {
  if (expansions.length === MAX_MACRO_DEPTH * Expansion.Size) stopHere(Message.MacrosTooDeep, MAX_MACRO_DEPTH);
  spend(1);
  expansions.push(changetype<i32>(macro));
  expansions.push(run);
}

function spend(tokens: i32): void {
  spent += tokens;
  if (spent > MAX_TOKENS) stopHere(Message.TooMuchExpansion, MAX_TOKENS);
}

/** For an editor, after an error: drops the invocations that are under way. */
export function dropExpansions(): void {
  for (let at = 0; at < expansions.length; at += Expansion.Size)
    if (expansions[at + Expansion.Macro] !== 0) changetype<Macro>(expansions[at + Expansion.Macro]).isExpanding = false;
  expansions.clear();
  argumentRuns.clear();
  pending.clear();
  ahead = NO_TOKEN;
}
