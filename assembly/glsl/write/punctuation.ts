// Ends statements and brackets blocks. Once it is known which declarations have become assignments, it takes the braces
// and repeated types out of compact text: `if(c)a=1.,b=2.;` and `vec3 a,b;`.

import { NO_NAME } from '../../support/names';
import { literal } from '../../text/literals';
import { closeBraces, isCompact, openBraces, pieces, put } from '../../text/output';

/** Of a statement. */
export const enum Form {
  /** May be an operand of the comma operator. */
  Expression,
  Declaration,
  /** Ends in its own semicolon, as a jump does. */
  Other,
  /** May end in an `if` that would take the next `else`. */
  Construct,
}

export const enum Braces {
  /** It has none: a section, or a case. */
  Absent,
  Needed,
  Optional,
  /** ANGLE looks up the name after an `if` while it checks for an `else`, and so inside the scope of a bare loop. */
  OfLoop,
}

class Statement {
  constructor(
    readonly form: Form,
    /** The piece that holds all of a declaration's type, or 0. */
    readonly head: i32,
    readonly semicolon: i32,
  ) {}
}

class StatementList {
  readonly statements: Statement[] = [];
  /** Its first and last pieces. */
  readonly opening: i32 = pieces.length;
  closing: i32 = 0;

  constructor(
    readonly braces: Braces,
    readonly outer: StatementList | null,
  ) {}
}

let current: StatementList | null = null;
/** In the order in which they close. */
let lists: StatementList[] = [];

export function resetPunctuation(): void {
  current = null;
  lists = [];
}

export function beginStatements(braces: Braces): void {
  current = new StatementList(braces, current);
  if (braces !== Braces.Absent) openBraces();
}

export function endStatements(): void {
  const list = current as StatementList;
  if (list.braces !== Braces.Absent) closeBraces(list.opening);
  list.closing = pieces.length - 1;
  lists.push(list);
  current = list.outer;
}

/** A construct has no semicolon, and may be noted before it is written. */
export function endStatement(form: Form, head: i32 = 0): void {
  const semicolon = form === Form.Construct ? 0 : put(';');
  if (isCompact()) (current as StatementList).statements.push(new Statement(form, head, semicolon));
}

export function tightenPunctuation(): void {
  for (let i = 0; i < lists.length; i++) {
    const list = lists[i];
    if (mayLoseBraces(list)) removeBraces(list);
    joinDeclarations(list.statements);
  }
}

function mayLoseBraces(list: StatementList): bool {
  const statements = list.statements;
  if (list.braces === Braces.Absent || list.braces === Braces.Needed) return false;
  if (statements.length === 1 && statements[0].form === Form.Other) return true;
  if (statements.length === 1 && statements[0].form === Form.Construct)
    return list.braces !== Braces.OfLoop && pieces[list.closing + 1] !== literal('else');
  for (let i = 0; i < statements.length; i++) {
    const statement = statements[i];
    const isRecycled = statement.form === Form.Declaration && statement.head > 0 && pieces[statement.head] === NO_NAME;
    if (statement.form !== Form.Expression && !isRecycled) return false;
  }
  return true;
}

function removeBraces(list: StatementList): void {
  const statements = list.statements;
  for (let i = 0; i < statements.length - 1; i++) pieces[statements[i].semicolon] = literal(',');
  pieces[list.opening] = pieces[list.opening - 1] === literal('else') ? literal(' ') : NO_NAME;
  pieces[list.closing] = statements.length === 0 ? literal(';') : NO_NAME;
}

function joinDeclarations(statements: Statement[]): void {
  for (let i = 0, openType = NO_NAME; i < statements.length; i++) {
    const head = statements[i].head;
    const type = head > 0 ? pieces[head] : NO_NAME;
    if (type !== NO_NAME && type === openType) {
      pieces[statements[i - 1].semicolon] = literal(',');
      pieces[head] = NO_NAME;
    }
    openType = type;
  }
}
