// Shortens compact text by assigning to a variable whose value is no longer needed, instead of declaring another.
// That saves the keyword, and keeps a long function within the names of one letter.
import { type Identifier, type Output, type Scope, ScopeKind } from './output';

/** A local that is given its whole value where it is declared. */
export interface Declaration {
  identifier: Identifier;
  type: number;
  /** The piece that declares it, which an assignment does without. */
  keyword: number;
}

interface Variable {
  declaration: Declaration;
  /** The position after which nothing reads what it holds. */
  freeFrom: number;
}

/** How many of a type's variables are considered, which keeps the search linear. */
const REACH = 64;

const endOfLife = ({ lastMention, lastLoop }: Identifier): number => Math.max(lastMention, lastLoop?.end ?? 0);

function isAssignableFrom(scope: Scope | undefined, home: Scope | undefined): boolean {
  while (scope && scope !== home && scope.kind !== ScopeKind.Sealed) scope = scope.parent;
  return scope === home;
}

/** `mutable` is the keyword of a declaration that may be assigned to, where not all may. */
export function recycleVariables(out: Output, declarations: readonly Declaration[], mutable?: string): void {
  const variablesByType: Variable[][] = [];
  for (const declaration of declarations) {
    const { identifier, type, keyword } = declaration;
    variablesByType[type] ??= [];
    const variables = variablesByType[type];
    while (variables.length > 0 && scopeEnd(variables[variables.length - 1]) < identifier.start) variables.pop();
    const spare = spareAmong(variables, identifier);
    if (!spare) {
      variables.push({ declaration, freeFrom: endOfLife(identifier) });
      continue;
    }
    spare.freeFrom = endOfLife(identifier);
    if (mutable) out.pieces[spare.declaration.keyword] = mutable;
    out.pieces[keyword] = '';
    identifier.replacement = spare.declaration.identifier;
  }
  const { mentioned } = out;
  for (let at = 0; at < mentioned.length; at++) mentioned[at] = mentioned[at].replacement ?? mentioned[at];
}

const scopeEnd = (variable: Variable): number => (variable.declaration.identifier.scope as Scope).end;

function spareAmong(variables: readonly Variable[], { start, scope }: Identifier): Variable | undefined {
  for (let i = Math.max(variables.length - REACH, 0); i < variables.length; i++) {
    const variable = variables[i];
    if (variable.freeFrom <= start && isAssignableFrom(scope, variable.declaration.identifier.scope)) return variable;
  }
  return undefined;
}
