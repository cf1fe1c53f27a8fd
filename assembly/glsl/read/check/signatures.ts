// The signatures of functions, and the choice among overloads. GLSL 4.60, section 6.1.

import { GlslMessage as Message } from '../../../../build/generated/glsl-messages';
import { SIGNATURE_WORDS, SIGNATURES } from '../../../../build/generated/glsl-words';
import { Op } from '../../../../build/generated/ops';
import { isExtendedInSpirv, spirvCodeFor } from '../../../ir/spirv-codes';
import { Role, SignatureField, Slot } from '../../../shared/glsl-words';
import { has } from '../../../shared/ops';
import { Std450 } from '../../../shared/spirv-grammar';
import { Trait } from '../../../shared/traits';
import { Access, isFloat, scalarBytes, scalarOf, Type, withScalar } from '../../../shared/types';
import { List } from '../../../support/list';
import { Name } from '../../../support/names';
import { abandon, addArgument } from '../../../support/reporter';
import { edition, isWebGl, knowsVulkan } from '../dialect';
import { codeOfWord, detailOfWord, roleOf } from '../words';
import { distanceBetween, in32Bits, isConvertible } from './conversions';
import { complain } from './cursor';
import { args, stepType } from './tape';
import { coerce } from './values';

/** An index into `signatureWords`, where its `SignatureField`s start. */
export type Signature = i32;

/** The builtin functions' come first, and are kept from one compile to the next. */
const signatureWords = new List();
/** The signatures that the call which is being checked may have. */
export const candidates = new List();
const viable = new List();
let newest: Signature = 0;

const MOST_LISTED = 12;

export function resetSignatures(): void {
  for (let i = signatureWords.length; i < SIGNATURE_WORDS; i++) signatureWords.push(load<u16>(SIGNATURES + 2 * i));
  signatureWords.length = SIGNATURE_WORDS;
}

/** `addParameter` completes it. */
export function beginSignature(): Signature {
  newest = signatureWords.length;
  for (let field = 0; field < SignatureField.Parameters; field++) signatureWords.push(0);
  return newest;
}

export function addParameter(type: Type, direction: Access = Access.Read): void {
  signatureWords.push((type << Slot.TypeShift) | direction);
  signatureWords[newest + SignatureField.Count] += 1;
}

/** Of a builtin. */
export function resultOfSignature(signature: Signature): Type {
  return signatureWords[signature + SignatureField.Result] >> Slot.TypeShift;
}

export function parameterCount(signature: Signature): i32 {
  return signatureWords[signature + SignatureField.Count];
}

export function parameterType(signature: Signature, index: i32): Type {
  return signatureWords[signature + SignatureField.Parameters + index] >> Slot.TypeShift;
}

export function directionOf(signature: Signature, index: i32): Access {
  return signatureWords[signature + SignatureField.Parameters + index] & Access.ReadWrite;
}

export function hasSameTypes(a: Signature, b: Signature): bool {
  if (parameterCount(a) !== parameterCount(b)) return false;
  for (let i = 0; i < parameterCount(a); i++) if (parameterType(a, i) !== parameterType(b, i)) return false;
  return true;
}

/** Adds the signatures that a builtin function of this name has, if there is one. */
export function offerBuiltin(name: Name): void {
  if (roleOf(name) !== Role.Function) return;
  for (let at = detailOfWord(name); signatureWords[at] !== 0; at += SignatureField.Parameters + parameterCount(at))
    if (signatureWords[at + SignatureField.Editions] & (1 << edition)) candidates.push(at);
  if (knowsVulkan() && !isWebGl()) offerOtherWidths(codeOfWord(name));
}

/** Adds the builtin's signatures for the scalars of other widths that are among the arguments. */
function offerOtherWidths(op: Op): void {
  let scalars = 0;
  for (let i = 0; i < args.length; i++) {
    const type = stepType(args[i]);
    // An integer of 64 bits converts to no other float than a double.
    if (scalarBytes(type) !== 4) scalars |= (1 << scalarOf(type)) | (i32(scalarBytes(type) === 8) << Type.F64);
  }
  for (const count = candidates.length; scalars !== 0; scalars &= scalars - 1)
    for (let i = 0; i < count && hasWidth(op, ctz(scalars)); i++) offerWith(candidates[i], ctz(scalars));
}

function hasWidth(op: Op, scalar: Type): bool {
  if (has(op, Trait.Atomic)) return isFloat(scalar) || scalarBytes(scalar) === 8;
  const code = spirvCodeFor(op, Type.F32);
  const isTranscendental = isExtendedInSpirv(op) && code >= Std450.Radians && code <= Std450.Log2;
  return scalar !== Type.F64 || !(isTranscendental || has(op, Trait.Derivative));
}

function offerWith(model: Signature, scalar: Type): void {
  const end = model + SignatureField.Parameters + parameterCount(model);
  let isOffered = false;
  const copy = signatureWords.length;
  signatureWords.append(signatureWords, model, end);
  for (let at = copy + SignatureField.Result; at < signatureWords.length; at++) {
    const slot = signatureWords[at];
    const type = slot >> Slot.TypeShift;
    if (!(slot & Slot.HasWidths) || scalarOf(type) !== in32Bits(scalar)) continue;
    signatureWords[at] = (withScalar(type, scalar) << Slot.TypeShift) | (slot & Access.ReadWrite);
    isOffered = true;
  }
  if (isOffered) candidates.push(copy);
  else signatureWords.length = copy;
}

export function takesExactly(signature: Signature): bool {
  if (parameterCount(signature) !== args.length) return false;
  for (let i = 0; i < args.length; i++) if (parameterType(signature, i) !== stepType(args[i])) return false;
  return true;
}

/** Chooses among the candidates, and converts the arguments. What is only written to keeps its type until it is copied back. */
export function resolveOverload(name: Name): Signature {
  for (let i = 0; i < candidates.length; i++) if (takesExactly(candidates[i])) return candidates[i];
  const chosen = nearestMatch(name);
  for (let i = 0; i < args.length; i++)
    if (directionOf(chosen, i) === Access.Read) args[i] = coerce(args[i], parameterType(chosen, i));
  return chosen;
}

/** The one whose conversions are among those of every other match. */
function nearestMatch(name: Name): Signature {
  viable.clear();
  for (let i = 0; i < candidates.length; i++) if (isViable(candidates[i])) viable.push(candidates[i]);
  for (let i = 0; i < viable.length; i++) if (isNearest(viable[i])) return viable[i];
  const listed = viable.length > 0 ? viable : candidates;
  listed.length = min(listed.length, MOST_LISTED);
  complain(Message.NoOverload, i32(viable.length > 0), name, args.length);
  for (let i = 0; i < args.length; i++) addArgument(stepType(args[i]));
  addArgument(name);
  addArgument(listed.length);
  for (let i = 0; i < listed.length; i++) {
    addArgument(parameterCount(listed[i]));
    for (let j = 0; j < parameterCount(listed[i]); j++) addArgument(parameterType(listed[i], j));
  }
  return abandon();
}

function isViable(signature: Signature): bool {
  if (parameterCount(signature) !== args.length) return false;
  for (let i = 0; i < args.length; i++) {
    const given = stepType(args[i]);
    const type = parameterType(signature, i);
    const direction = directionOf(signature, i);
    if (direction & Access.Read && !isConvertible(given, type)) return false;
    if (direction & Access.Write && !isConvertible(type, given)) return false;
  }
  return true;
}

function isNearest(signature: Signature): bool {
  for (let other = 0; other < viable.length; other++)
    for (let i = 0; i < args.length; i++) if (distanceOf(signature, i) > distanceOf(viable[other], i)) return false;
  return true;
}

function distanceOf(signature: Signature, index: i32): i32 {
  return distanceBetween(stepType(args[index]), parameterType(signature, index));
}
