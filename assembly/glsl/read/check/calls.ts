// Calls of functions, whose arguments are in `args`.

import { GlslMessage as Message } from '../../../../build/generated/glsl-messages';
import { Word } from '../../../../build/generated/glsl-words';
import { GlslQuery } from '../../../shared/glsl-reading';
import { Role } from '../../../shared/glsl-words';
import { Op } from '../../../shared/ops';
import { Access, Space } from '../../../shared/types';
import { List } from '../../../support/list';
import { Name } from '../../../support/names';
import { abandon } from '../../../support/reporter';
import { askHost, isWebGl, knowsVulkan } from '../dialect';
import { kindAt, nameAt, Token } from '../tokens';
import { roleOf } from '../words';
import { callBuiltin } from './builtins';
import { complainOfTypo, focusOn, hintWordsWith, reject, rejectToken } from './cursor';
import { current, defineVariable, Meaning, Subroutine, Variable } from './entities';
import { callIntrinsic } from './intrinsics';
import { placeOf, storeInto } from './places';
import { entityNamed, hintVisibleNames } from './scopes';
import { candidates, offerBuiltin, resolveOverload, resultOfSignature, takesExactly } from './signatures';
import { callSpecial } from './special-calls';
import { addHeld, addLoad, args, atPrecision, held, NO_STEP, rejectStep, Step, stepOp, stepType } from './tape';
import { callLookup } from './textures';
import { coerce, coerceInto } from './values';

/** For each argument that the callee writes: its place, the local that stands in for it, and its type. */
const copiesBack = new List();

export function callFunction(token: Token): Step {
  const name = nameAt(token);
  const entity = entityNamed(name);
  if (entity && entity.meaning !== Meaning.Function) rejectToken(token, Message.WrongKind, name, Message.AFunction);
  candidates.clear();
  let overload = changetype<Subroutine | null>(entity);
  while (overload) {
    if (takesExactly(overload.signature)) return callSubroutine(overload);
    candidates.push(overload.signature);
    overload = overload.nextOverload;
  }
  if (roleOf(name) === Role.Lookup) return callLookup(name);
  if (roleOf(name) === Role.Special && candidates.length === 0)
    return knowsVulkan() ? callSpecial(name) : reject(Message.UnsupportedName, name);
  offerBuiltin(name);
  if (candidates.length === 0) rejectUnknownFunction(token, name);
  const chosen = resolveOverload(name);
  overload = changetype<Subroutine | null>(entity);
  while (overload) {
    if (overload.signature === chosen) return callSubroutine(overload);
    overload = overload.nextOverload;
  }
  return callBuiltin(name, resultOfSignature(chosen));
}

/** A string is only stray characters, but the fault in `debugPrintfEXT("...")` lies with the function. */
export function refuseStringArgument(token: Token): void {
  const name = nameAt(token);
  if (kindAt(token + 2) !== Word.Invalid || isWebGl() || entityNamed(name)) return;
  if (askHost(GlslQuery.IsUnsupportedFunction, name)) rejectToken(token, Message.UnsupportedName, name);
}

function rejectUnknownFunction(token: Token, name: Name): void {
  focusOn(token);
  if (!isWebGl() && askHost(GlslQuery.IsUnsupportedFunction, name)) reject(Message.UnsupportedName, name);
  hintVisibleNames();
  hintWordsWith(Role.Function);
  complainOfTypo(Message.NoFunction, name);
  abandon();
}

function callSubroutine(callee: Subroutine): Step {
  const intrinsic = callee.intrinsic;
  if (intrinsic && knowsVulkan()) return callIntrinsic(callee, intrinsic);
  const height = held.length;
  copiesBack.clear();
  for (let i = 0; i < args.length; i++) {
    const parameter = callee.parameters[i];
    const argument = args[i];
    if (stepOp(argument) === Op.None) rejectStep(argument, Message.PairAsArgument);
    if (parameter.access === Access.Read) {
      held.push(coerceInto(argument, parameter.type, parameter.precision));
      continue;
    }
    const isRead = parameter.access === Access.ReadWrite;
    copiesBack.push(placeOf(argument, isRead));
    const copy = new Variable(parameter.name, parameter.type, parameter.precision, Space.Function);
    copy.isWritten = true;
    held.push(defineVariable(copy, Op.Local, isRead ? argument : NO_STEP));
    copiesBack.push(copy.step);
    copiesBack.push(stepType(argument));
  }
  const call = atPrecision(addHeld(Op.Call, callee.type, height, changetype<i32>(callee)), callee.precision);
  current.calls.push(call);
  for (let i = 0; i < copiesBack.length; i += 3)
    storeInto(copiesBack[i], coerce(addLoad(copiesBack[i + 1]), copiesBack[i + 2]));
  return call;
}
