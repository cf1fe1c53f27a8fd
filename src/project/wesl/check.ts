// Checks WESL whose host sets conditions and constants at run time. Such a shader need not be valid with none of them.
import { type CheckOptions, check } from '../../entries';
import type { FileDiagnostic } from '../../text/frame';
import { isError, located, nameIn, placeKeyOf } from '../diagnostics';
import { withoutComments } from '../kinds';
import type { WeslSettings } from '../settings';
import { CONDITION } from './condition';
import type { Linked } from './link';
import type { Modules } from './modules';

type Conditions = Record<string, boolean>;

/** Each constant that stands in for the host's has a value of its own, since it may be a group or a binding. */
const FIRST_STAND_IN = 64;
const MAX_ATTEMPTS = 200;

const conditionsIn = (code: string, following = ''): string[] =>
  Array.from(code.matchAll(new RegExp(`${CONDITION}(?=${following})`, 'g')), ([, condition]) => condition);

/** Likely ways to meet the conditions. */
const waysToMeet = (conditions: string[]): Conditions[] =>
  [...new Set(conditions.flatMap((condition) => condition.split('||')))].map((terms) =>
    Object.fromEntries(Array.from(terms.matchAll(/(![\s(]*)?(\w+)/g), ([, not, flag]) => [flag, !not])),
  );

/** First those that guard a declaration or a member of what the error names. A wrong type may come of any. */
function remediesFor({ code, message }: FileDiagnostic, { texts }: Modules): Conditions[] {
  if (code === 'syntax') return [];
  const all = Array.from(texts.values(), ({ text }) => withoutComments(text)).join(';');
  const guards = Array.from(message.matchAll(/'(\w+)'/g), ([, name]) => [
    ...conditionsIn(all, `(?:\\s*import[^;]*?|[^;{}]*?)\\b${name}\\b`),
    ...conditionsIn(all.match(new RegExp(`\\bstruct\\s+${name}\\b[^}]*`, 'g'))?.join() ?? ''),
  ]);
  const mayBeAny = code === 'type-mismatch' || (code === 'unknown-member' && guards.flat().length === 0);
  return waysToMeet([...guards.reverse().flat(), ...(mayBeAny ? conditionsIn(all) : [])]);
}

export function checkWesl(
  link: (choices: WeslSettings) => Linked,
  modules: Modules,
  given: WeslSettings,
  options: CheckOptions,
): FileDiagnostic[] {
  function attempt(conditions: Conditions) {
    const constants = { ...given.constants };
    const { missingConstants, ...first } = link({ conditions, constants });
    for (const name of missingConstants) constants[name] = FIRST_STAND_IN + Object.keys(constants).length;
    const { text, errors } = missingConstants.length > 0 ? link({ conditions, constants }) : first;
    const found = text ? check(text.text, options).map((each) => located(each, text)) : errors;
    const lack = first.errors.find((error) => nameIn(error).startsWith('constants::'));
    const message = `left unchecked: what depends on the constants ${missingConstants.join(', ')}, which the host has to give`;
    if (lack && !found.some(isError)) found.push({ ...lack, severity: 'info', code: 'unchecked', message });
    return { conditions, found, errors: found.filter(isError) };
  }

  const usual = attempt(given.conditions ?? {});
  const keyOf = (error: FileDiagnostic) => `${placeKeyOf(error)}:${error.message}`;
  const tried = new Set<string>();
  /** Each step sets what mends the first error. Gives the setting that has none, or else the furthest from the start. */
  function search(from: typeof usual): typeof usual {
    const [error] = from.errors;
    let furthest = from;
    for (const remedy of error ? remediesFor(error, modules) : []) {
      const conditions = { ...remedy, ...from.conditions };
      const set = Object.keys(conditions)
        .filter((name) => conditions[name])
        .sort()
        .join();
      if (tried.has(set) || tried.size >= MAX_ATTEMPTS) continue;
      tried.add(set);
      const next = attempt(conditions);
      const end = next.errors.map(keyOf).includes(keyOf(error)) ? from : search(next);
      if (end.errors.length === 0) return end;
      if (furthest === from || end.errors.length < furthest.errors.length) furthest = end;
    }
    return furthest;
  }

  const { conditions, found, errors } = search(usual);
  if (usual.errors.length === 0 || errors.length > 0) return found;
  const set = Object.keys(conditions).filter((name) => conditions[name] && !given.conditions?.[name]);
  const help = `the shader is valid with ${set.join(', ')}; the 'wesl' setting can give conditions`;
  return [{ ...usual.errors[0], severity: 'warning', help }, ...found];
}
