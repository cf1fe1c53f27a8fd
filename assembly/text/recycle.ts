// Shortens compact text by assigning to a variable whose value is no longer needed, instead of declaring another.
// That saves the keyword, and keeps a long function within the names of one letter.

import { Name, NO_NAME } from '../support/names';
import { Identifier, isKept, LexicalScope, mentioned, ScopeKind } from './identifiers';
import { ObjectTable } from './object-table';
import { isCompact, pieces } from './output';

/** How many of a type's variables are considered, which keeps the search linear. */
const REACH = 64;

class Offer {
  /** The position after which nothing reads what the variable holds. */
  freeFrom: i32 = 0;

  constructor(
    readonly identifier: Identifier,
    readonly type: i32,
    readonly keyword: i32,
  ) {}
}

let offers: Offer[] = [];
/** By type, the variables that stay declarations and may still be in scope. */
const variablesByType = new ObjectTable<Offer[]>();

export function resetRecycling(): void {
  offers = [];
  variablesByType.clear();
}

/**
 * Tells of a local that is given its whole value where it is declared. Two may be one variable if they have the same
 * `type`, a small number. `keyword` is the piece that an assignment does without. Readable text recycles nothing.
 */
export function offerForRecycling(identifier: Identifier, type: i32, keyword: i32): void {
  if (isCompact() && !isKept(identifier.hint)) offers.push(new Offer(identifier, type, keyword));
}

/** `mutable` is the keyword of a declaration that may be assigned to, in a language where not all may. */
export function recycleVariables(mutable: Name = NO_NAME): void {
  for (let i = 0; i < offers.length; i++) recycle(offers[i], mutable);
  for (let at = 0; at < mentioned.length; at++) mentioned[at] = mentioned[at].replacement;
}

function recycle(offer: Offer, mutable: Name): void {
  const identifier = offer.identifier;
  if (!variablesByType.has(offer.type)) variablesByType.set(offer.type, []);
  const variables = variablesByType.get(offer.type);
  while (variables.length > 0 && variables[variables.length - 1].identifier.scope.end < identifier.start)
    variables.pop();
  for (let i = max(variables.length - REACH, 0); i < variables.length; i++) {
    const spare = variables[i];
    if (spare.freeFrom > identifier.start || !isAssignableFrom(identifier.scope, spare.identifier.scope)) continue;
    spare.freeFrom = endOfLife(identifier);
    if (mutable !== NO_NAME) pieces[spare.keyword] = mutable;
    pieces[offer.keyword] = NO_NAME;
    identifier.replacement = spare.identifier;
    return;
  }
  offer.freeFrom = endOfLife(identifier);
  variables.push(offer);
}

function endOfLife(identifier: Identifier): i32 {
  const loop = identifier.lastLoop;
  return loop === null ? identifier.lastMention : max(identifier.lastMention, loop.end);
}

function isAssignableFrom(scope: LexicalScope, home: LexicalScope): bool {
  while (scope !== home && scope.kind !== ScopeKind.Sealed && scope.kind !== ScopeKind.Module) scope = scope.parent;
  return scope === home;
}
