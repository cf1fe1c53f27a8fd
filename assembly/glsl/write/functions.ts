// Declares a function and its parameters.

import { declaredTypeOf } from '../../analysis/glsl-interface';
import { isPointer, isReadOnly } from '../../analysis/memory';
import { depthChange, nextMarker } from '../../ir/control-flow';
import { Node, next, operand, operandCount, opOf, typeOf } from '../../ir/nodes';
import { Op } from '../../shared/ops';
import { NO_NAME } from '../../support/names';
import { closeScope, declareLocal, identifierOf, openScope, ScopeKind } from '../../text/identifiers';
import { literal } from '../../text/literals';
import { mention, noteOrigin, put, putName, putSpaced, startLine } from '../../text/output';
import { factsOf } from '../../text/plan/facts';
import { writeGlobalName } from './names';
import { writeBody } from './statements';
import { lengthOf, writeHead } from './types';
import { precisionOfVariable } from './variables';

export function writeFunction(fn: Node): void {
  startLine();
  writeHead(NO_NAME, typeOf(fn), precisionOfVariable(fn), lengthOf(typeOf(fn)));
  noteOrigin(fn);
  writeGlobalName(identifierOf(fn));
  put('(');
  openScope(ScopeKind.Block);
  for (let param = next(fn); opOf(param) === Op.Param; param = next(param)) {
    if (param !== next(fn)) putSpaced(', ');
    const type = declaredTypeOf(param);
    writeHead(literal(directionOf(param, fn)), type, precisionOfVariable(param));
    noteOrigin(param);
    mention(identifierOf(param));
    declareLocal(identifierOf(param));
    putName(lengthOf(type));
  }
  put(')');
  writeBody(fn);
  closeScope();
  startLine();
}

/** `out` if every call sets all of it before anything else, and nothing if no call can change it. */
function directionOf(param: Node, fn: Node): string {
  if (!isPointer(param) || isReadOnly(param)) return '';
  let mayHaveReturned = false;
  for (let node = param, depth = 0; node !== nextMarker(fn); node = next(node)) {
    const op = opOf(node);
    depth += depthChange(node);
    if (op === Op.Return) mayHaveReturned = true;
    if ((op !== Op.Store && op !== Op.Call) || !takesPointerInto(node, param)) continue;
    return op === Op.Store && node === factsOf(param).firstUser && depth === 0 && !mayHaveReturned ? 'out ' : 'inout ';
  }
  return '';
}

function takesPointerInto(user: Node, root: Node): bool {
  for (let i = 0; i < operandCount(user); i++) if (factsOf(operand(user, i)).root === root) return true;
  return false;
}
