// Calls, and the choice among overloads.

import { Op } from '../../../../assembly/shared/ops';
import { Access, scalarOf, type Type } from '../../../../assembly/shared/types';
import { mapped } from '../../../ir/lists';
import { didYouMean } from '../../../text/suggest';
import { Meaning, NONE, type Node, type Signature, type Subroutine, Variable } from '../program';
import { builtinNamed, builtinNames } from './builtin-table';
import { callBuiltin } from './builtins';
import type { Checker } from './checker';
import { placeOf, store } from './places';
import { callTexture, isTextureFunction } from './textures';
import { coerce, inheritPrecision, isConvertible } from './values';

const UNSUPPORTED = /^(interpolateAt|imageAtomic|atomicCounter|subgroup|noise\d|(un)?packDouble|textureQueryLod)/;

export function call(c: Checker, token: number, args: Node[]): Node {
  const entity = c.scopes.find(token);
  const name = c.textAt(token);
  if (entity && entity.meaning !== Meaning.Functions)
    return c.only(token).fail('wrong-kind', `'${name}' is not a function`);
  const overloads = entity?.overloads ?? [];
  const exact = overloads.find((overload) => takesExactly(c, overload, args));
  if (exact) return callSubroutine(c, exact, args);

  if (isTextureFunction(c, name)) return callTexture(c, name, args);
  const builtin = builtinNamed(name, c.version);
  if (!builtin && !entity) {
    if (!c.isWebGl && UNSUPPORTED.test(name)) c.only(token).fail('unsupported', `'${name}' is not supported`);
    const help = didYouMean(name, [...c.scopes.visibleNames(), ...builtinNames(c.version)]);
    c.only(token).fail('unknown-name', `there is no function '${name}'`, { help });
  }
  const candidates = builtin && !entity ? builtin.signatures : [...overloads, ...(builtin?.signatures ?? [])];
  const chosen = resolve(c, name, candidates, args);
  if (builtin && !overloads.includes(chosen as Subroutine))
    return callBuiltin(c, builtin, chosen, coerceAll(c, chosen, args));
  return callSubroutine(c, chosen as Subroutine, coerceAll(c, chosen, args));
}

function takesExactly({ tape }: Checker, { parameters }: Signature, args: readonly Node[]): boolean {
  if (parameters.length !== args.length) return false;
  for (let i = 0; i < args.length; i++) if (parameters[i].type !== tape.type(args[i])) return false;
  return true;
}

/** The exact match, or else the one whose conversions are among those of every other match. */
export function resolve(c: Checker, name: string, candidates: readonly Signature[], args: readonly Node[]): Signature {
  for (const candidate of candidates) if (takesExactly(c, candidate, args)) return candidate;
  const given = args.map((arg) => c.tape.type(arg));
  const fits = ({ type, direction }: Signature['parameters'][0], i: number) =>
    (direction === Access.Write || isConvertible(c, given[i], type)) &&
    (direction === Access.Read || isConvertible(c, type, given[i]));
  const viable = candidates.filter(({ parameters }) => parameters.length === args.length && parameters.every(fits));
  const cost = ({ parameters }: Signature, i: number) => Math.abs(scalarOf(parameters[i].type) - scalarOf(given[i]));
  const best = viable.find((one) => viable.every((other) => given.every((_, i) => cost(one, i) <= cost(other, i))));
  if (best) return best;

  const spell = (types: readonly Type[]) => `${name}(${types.map((type) => c.types.nameOf(type)).join(', ')})`;
  const listed = (viable.length > 0 ? viable : candidates).slice(0, 12);
  const help = listed.map(({ parameters }) => `there is ${spell(parameters.map(({ type }) => type))}`).join('\n');
  return c.fail('no-overload', viable.length > 0 ? `${spell(given)} is ambiguous` : `there is no ${spell(given)}`, {
    help,
  });
}

/** What is only written to keeps its type until it is copied back. */
export const coerceAll = (c: Checker, { parameters }: Signature, args: readonly Node[]): Node[] =>
  mapped(args, (arg, i) => (parameters[i].direction === Access.Read ? coerce(c, arg, parameters[i].type) : arg));

function callSubroutine(c: Checker, callee: Subroutine, args: readonly Node[]): Node {
  const { tape } = c;
  const copiesBack: (() => void)[] = [];
  const operands = mapped(callee.parameters, ({ type, direction, precision, token }, i) => {
    const arg = args[i];
    if (tape.op(arg) === Op.None)
      c.pointAt(arg).fail('type-mismatch', 'only a texture function can take a sampler that is made on the spot');
    if (direction === Access.Read) return inheritPrecision(c, arg, precision);
    const place = placeOf(c, arg, direction === Access.ReadWrite);
    const copy = new Variable(token ? c.textAt(token) : '', type, precision);
    copy.isWritten = true;
    c.define(copy, Op.Local, direction === Access.ReadWrite ? arg : NONE);
    copiesBack.push(() => store(c, place, coerce(c, c.load(copy.node), tape.type(arg))));
    return copy.node;
  });
  const result = tape.setPrecision(c.add(Op.Call, callee.result, operands, callee.index), callee.precision);
  c.current.calls.push(result);
  for (const copyBack of copiesBack) copyBack();
  return result;
}
