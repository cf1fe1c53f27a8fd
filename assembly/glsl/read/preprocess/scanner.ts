// Splits the text into the preprocessor's tokens, and passes over what needs none. Its loads are raw: a zero byte ends
// each file, and `enterFile` leaves room for a wide load after it.
import { GlslMessage as Message } from '../../../../build/generated/glsl-messages';
import { CHARACTERS, DOUBLED, WITH_EQUALS, Word } from '../../../../build/generated/glsl-words';
import { Mark } from '../../../shared/glsl-reading';
import { Character } from '../../../shared/glsl-words';
import { Unit } from '../../../shared/reading';
import { List } from '../../../support/list';
import { internName } from '../../../support/names';
import { giveUp } from '../../../support/reporter';
import { reserveSource, source } from '../../../support/source';
import { LOWER_CASE } from '../literals';

/** Where scanning goes on, and where the file starts and ends. */
export let position = 0;
let fileStart = 0;
export let fileEnd = 0;
/** A directive's tokens end with its line. */
export let inDirective: bool = false;
/** Whether the last token is the first of its line. */
export let startsLine: bool = false;
/** Of the token that the preprocessor last took from the text. Those of an expansion have the place of its invocation. */
export let placeStart = 0;
export let placeEnd = 0;
/** What `#line` has added to line numbers, and its number for the file. */
export let lineShift = 0;
export let fileNumber = 0;

/** What `enterFile` has put aside of each file that is waiting. */
const waiting = new List();
const WAITING_WORDS = 5;
let tokenStart = 0;

const ONES: u64 = 0x0101010101010101;

export function resetScanner(): void {
  waiting.clear();
  placeStart = placeEnd = 0;
  inDirective = false;
}

/** Goes on in the text that the host added last, which starts at this position. */
export function enterFile(start: i32): void {
  enterText(start, source.length - 1);
  reserveSource(sizeof<u64>());
  if (byteAt(start) === Unit.ByteOrderMark) fileStart = ++position;
}

export function enterText(start: i32, end: i32): void {
  waiting.push(position);
  waiting.push(fileStart);
  waiting.push(fileEnd);
  waiting.push(lineShift);
  waiting.push(fileNumber);
  position = fileStart = start;
  fileEnd = end;
  lineShift = fileNumber = 0;
}

export function leaveText(): void {
  fileNumber = waiting.pop();
  lineShift = waiting.pop();
  fileEnd = waiting.pop();
  fileStart = waiting.pop();
  position = waiting.pop();
}

export function openFiles(): i32 {
  return waiting.length / WAITING_WORDS;
}

export function moveTo(next: i32): void {
  position = next;
}

export function setInDirective(isIn: bool): void {
  inDirective = isIn;
}

export function setPlace(start: i32, end: i32): void {
  placeStart = start;
  placeEnd = end;
}

export function renumber(shift: i32, number: i32): void {
  lineShift = shift;
  fileNumber = number;
}

/** The preprocessor stops at its first error, since what follows could mean anything. */
export function stopHere(message: Message, a: i32 = 0, b: i32 = 0, c: i32 = 0): i32 {
  return giveUp(message, placeStart, placeEnd, a, b, c);
}

export function byteAt(at: i32): i32 {
  return load<u8>(source.data + at);
}

export function classOf(code: i32): i32 {
  return load<u8>(CHARACTERS + code);
}

/** The next token of the text, which becomes the place. */
export function scanAsWritten(): i32 {
  const token = scanToken();
  placeStart = tokenStart;
  placeEnd = position;
  return token;
}

export function scanToken(): i32 {
  const text = source.data;
  let at = position;
  let kind = 0;
  startsLine = at === fileStart;
  for (; ; at++) {
    kind = load<u8>(CHARACTERS + load<u8>(text + at));
    if (kind === Character.Blank) continue;
    if (kind === Character.LineBreak && !inDirective) startsLine = true;
    else if (kind === Word.Slash && endOfComment(at) !== at) at = commentEnd - 1;
    else break;
  }
  const start = at;
  position = tokenStart = start;
  if (kind === Character.LineBreak || at === fileEnd) return Word.End;
  const first = load<u8>(text + at++);
  let mark = 0;
  if (kind === Character.Letter) while (load<u8>(CHARACTERS + load<u8>(text + at)) >= <u8>Character.Digit) at++;
  else if (kind === Character.Digit || (kind === Word.Period && classOf(byteAt(at)) === Character.Digit)) {
    at = endOfNumber(at);
    mark = Mark.Number;
  } else {
    for (; ; at++) {
      const code = load<u8>(text + at);
      const longer =
        code === '='.charCodeAt(0) ? load<u8>(WITH_EQUALS + kind) : code === first ? load<u8>(DOUBLED + kind) : 0;
      if (longer === 0) break;
      kind = longer;
    }
    position = at;
    return kind;
  }
  position = at;
  return mark | internName(text + start, at - start);
}

/** Takes all that may belong to a number, from its second character on. The parser finds out whether it is one. */
function endOfNumber(at: i32): i32 {
  const isHex = (byteAt(at) | LOWER_CASE) === 'x'.charCodeAt(0);
  for (; ; at++) {
    const kind = classOf(byteAt(at));
    if (kind >= Character.Digit || kind === Word.Period) continue;
    const isSign = kind === Word.Plus || kind === Word.Minus;
    if (!isSign || isHex || (byteAt(at - 1) | LOWER_CASE) !== 'e'.charCodeAt(0)) break;
  }
  return at;
}

/** The first position from `at` on that holds one of three characters, or the file's end. It tests eight at a time. */
function find(at: i32, a: u64, b: u64, c: u64): i32 {
  for (; at < fileEnd; at += 8) {
    const bytes = load<u64>(source.data + at);
    const x = bytes ^ (a * ONES);
    const y = bytes ^ (b * ONES);
    const z = bytes ^ (c * ONES);
    // The top bit of the first byte that is zero gets set, and none before it (Warren, "Hacker's Delight", 6-1).
    const found = (((x - ONES) & ~x) | ((y - ONES) & ~y) | ((z - ONES) & ~z)) & (ONES << 7);
    if (found !== 0) return min(at + (<i32>ctz(found) >> 3), fileEnd);
  }
  return fileEnd;
}

const SLASH: u64 = 0x2f;
const HASH: u64 = 0x23;
const LINE_FEED: u64 = 0x0a;
const RETURN: u64 = 0x0d;

/** What `endOfComment` last gave. */
let commentEnd = 0;

/** `at` itself if the slash there starts no comment. */
function endOfComment(at: i32): i32 {
  const second = classOf(byteAt(at + 1));
  commentEnd = second === Word.Slash ? find(at, LINE_FEED, RETURN, RETURN) : at;
  if (second !== Word.Star) return commentEnd;
  commentEnd = at + 3;
  while (true) {
    const slash = find(commentEnd, SLASH, SLASH, SLASH);
    if (slash === fileEnd) giveUp(Message.UnterminatedComment, at, at + 2);
    commentEnd = slash + 1;
    if (byteAt(slash - 1) === '*'.charCodeAt(0)) return commentEnd;
  }
}

/** Passes over the rest of a directive, making no tokens. */
export function skipLine(): void {
  while (true) {
    position = find(position, SLASH, LINE_FEED, RETURN);
    if (byteAt(position) !== <i32>SLASH) return;
    position = max(endOfComment(position), position + 1);
  }
}

/** Passes over the rest of a directive, and gives the end of its last token. */
export function endOfTokens(): i32 {
  let end = position;
  while (scanToken() !== Word.End) end = position;
  return end;
}

/** Moves past the `#` of the next directive, making no tokens on the way. False if there is none. */
export function skipToDirective(): bool {
  // A comment that starts a line leaves the line as good as blank.
  let blankUntil = -1;
  while (true) {
    const start = find(position, HASH, SLASH, SLASH);
    position = start;
    if (start === fileEnd) return false;
    let before = start;
    while (classOf(byteAt(before - 1)) === Character.Blank) before--;
    const isFirst = before === blankUntil || classOf(byteAt(before - 1)) === Character.LineBreak;
    position++;
    if (byteAt(start) === <i32>HASH) {
      if (isFirst) return true;
    } else if (endOfComment(start) !== start) {
      position = commentEnd;
      if (isFirst) blankUntil = position;
    }
  }
}
