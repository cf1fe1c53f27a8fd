// The statements that declare and set variables inside a function.

import { declaredTypeOf, isEs100 } from '../../analysis/glsl-interface';
import { Precision, precisionIn, textPrecisionOf } from '../../analysis/text-precision';
import { isZeroOrUndef } from '../../ir/constant-values';
import { flagsOf, NONE, Node, nameOf, operand, opOf, typeOf } from '../../ir/nodes';
import { countOf, elementOf, isAggregate } from '../../ir/type-table';
import { Op } from '../../shared/ops';
import { Type } from '../../shared/types';
import { NO_NAME } from '../../support/names';
import {
  closeScope,
  declareLocal,
  Identifier,
  identifierOf,
  mentioned,
  newIdentifierFor,
  openScope,
  ScopeKind,
} from '../../text/identifiers';
import { literal } from '../../text/literals';
import { isCompact, mention, put, putName, putNumber, putSpaced, startLine } from '../../text/output';
import { factsOf } from '../../text/plan/facts';
import { initialValueOf, variableDeclaredBy } from '../../text/plan/stores';
import { offerForRecycling } from '../../text/recycle';
import { writeAssignment } from './assignments';
import { writeZero } from './constants';
import { writeDefinition, writePart, writeValue } from './expressions';
import { Precedence } from './operators';
import { Braces, beginStatements, endStatement, endStatements, Form } from './punctuation';
import { Holds, holds, isArray, lengthOf, writeHead } from './types';

/** Writes the initial value of a declaration. */
type Initializer = (node: Node) => void;

/** That of the variable which holds a value. */
export function precisionOfVariable(node: Node): Precision {
  return textPrecisionOf(node) || precisionIn(flagsOf(node));
}

/** A `Local`, or the store that first sets it. */
export function writeLocal(statement: Node): void {
  const local = variableDeclaredBy(statement);
  const value = initialValueOf(statement);
  // WebGL zeroes a variable, but some drivers only once. A reader is better off seeing a short zero too.
  const mayOmitZero = factsOf(statement).loop === NONE && (isCompact() || isAggregate(typeOf(value)));
  if (opOf(value) === Op.Undef || (mayOmitZero && isZeroOrUndef(value))) writeDeclaration(local, writeWhole, NONE);
  else define(local, writeWhole, value);
}

/** A value that has a name. */
export function writeNamedValue(node: Node): void {
  define(node, writeDefinition, node);
}

export function writeStore(store: Node): void {
  const value = operand(store, 1);
  if (isCopiedByElement(typeOf(value))) new Copy(operand(store, 0), value).write(typeOf(value));
  else {
    writeAssignment(store);
    endStatement(isAggregate(typeOf(value)) ? Form.Other : Form.Expression);
  }
}

export function writeWhole(value: Node): void {
  writeValue(value);
}

function define(variable: Node, initializer: Initializer, value: Node): void {
  const byElement = isCopiedByElement(typeOf(value));
  writeDeclaration(variable, initializer, byElement ? NONE : value);
  if (!byElement) return;
  startLine();
  new Copy(variable, value).write(typeOf(value));
}

/** Without a `source` for the initializer to write, the variable gets no value. */
export function writeDeclaration(variable: Node, initializer: Initializer, source: Node): void {
  const type = declaredTypeOf(variable);
  const head = writeDeclarator(variable, initializer, source);
  endStatement(Form.Declaration, head);
  if (source !== NONE && !isAggregate(type))
    offerForRecycling(identifierOf(variable), type * (Precision.High + 1) + precisionOfVariable(variable), head);
}

/** A declaration without its semicolon. Returns what `writeHead` did. */
export function writeDeclarator(variable: Node, initializer: Initializer, source: Node): i32 {
  const type = declaredTypeOf(variable);
  // A continuing part may be written several times.
  const identifier = newIdentifierFor(variable, nameOf(variable));
  const head = writeHead(NO_NAME, type, precisionOfVariable(variable));
  mention(identifier);
  // Translators disagree on whether an initialiser sees its own variable, so that takes no name which it mentions.
  const hidesFrom = mentioned.length;
  putName(lengthOf(type));
  if (source !== NONE) {
    putSpaced(' = ');
    initializer(source);
  }
  declareLocal(identifier, hidesFrom);
  return head;
}

/** The header of a loop that the IR does not have. Its scope stays open. */
export function writeCountingHeader(limit: i32, step: string = '++'): Identifier {
  const counter = new Identifier(literal('i'));
  openScope(ScopeKind.Loop);
  putSpaced('for (');
  writeHead(NO_NAME, Type.I32, Precision.Medium);
  mention(counter);
  declareLocal(counter);
  putSpaced(' = 0; ');
  mention(counter);
  putSpaced(' < ');
  putNumber(limit);
  putSpaced('; ');
  mention(counter);
  putSpaced(step);
  put(')');
  return counter;
}

/** GLSL ES 1.00 cannot assign an array, nor a struct that holds one (section 5.8). */
function isCopiedByElement(type: Type): bool {
  return isEs100() && holds(type, Holds.Array);
}

/** One step into a composite: to a member, or to the element that a counter gives. */
class Step {
  constructor(
    readonly composite: Type,
    readonly member: i32,
    readonly counter: Identifier | null,
  ) {}
}

/** Assigns a value part by part. If the source is the target, that is a value that gets its definition. */
class Copy {
  private path: Step[] = [];

  constructor(
    readonly target: Node,
    readonly source: Node,
  ) {}

  write(type: Type): void {
    if (!isCopiedByElement(type)) this.writeAssignment(type);
    else if (isArray(type)) {
      const counter = writeCountingHeader(countOf(type));
      endStatement(Form.Construct);
      beginStatements(Braces.OfLoop);
      startLine();
      this.writeStep(new Step(type, 0, counter));
      endStatements();
      closeScope();
    } else {
      for (let i = 0; i < countOf(type); i++) {
        if (i > 0) startLine();
        this.writeStep(new Step(type, i, null));
      }
    }
  }

  private writeStep(step: Step): void {
    this.path.push(step);
    this.write(elementOf(step.composite, step.member));
    this.path.pop();
  }

  private writeAssignment(type: Type): void {
    writeValue(this.target);
    this.writePath();
    putSpaced(' = ');
    if (isZeroOrUndef(this.source)) writeZero(type);
    else {
      if (this.source === this.target) writeDefinition(this.source);
      else writeValue(this.source, Precedence.Postfix);
      this.writePath();
    }
    endStatement(Form.Other);
  }

  private writePath(): void {
    for (let i = 0; i < this.path.length; i++) {
      const step = this.path[i];
      const counter = step.counter;
      if (counter === null) writePart(step.composite, step.member);
      else {
        put('[');
        mention(counter);
        put(']');
      }
    }
  }
}
