// Holds a syntax tree to WGSL's rules. An error abandons its statement or declaration, and checking goes on.
import { Overriding } from '../../../shared/wgsl-request';
import { Token } from '../../../shared/wgsl-tokens';
import { crossingWords } from '../../../support/crossing';
import { attempt } from '../../../support/reporter';
import { checkDirectives } from './attributes';
import { checkDeclaration } from './declarations';
import { resetConversions } from './evaluation';
import { filters, restoreFilters } from './filters';
import { checkLeniently, enableExtensions } from './lenient';
import { remember, resetMemo, Topic } from './memo';
import { current, enter, ordered, resetDeclarations } from './module';
import { orderDeclarations } from './order';
import { resetSummaries } from './types';

/** The names of the overrides that have values are in `crossingWords`. */
export function checkModule(mode: Overriding): void {
  resetDeclarations(mode);
  resetMemo();
  resetSummaries();
  resetConversions();
  restoreFilters(0);
  for (let i = 0; i < crossingWords.length; i++) remember(i + 1, Topic.Given, crossingWords[i]);

  if (isDefined(EDITOR)) attempt(enableExtensions, 0);
  else {
    checkDirectives(Token.Enable);
    checkDirectives(Token.Requires);
    checkDirectives(Token.Diagnostic);
  }
  orderDeclarations();
  const ofModule = filters;
  for (let i = 0; i < ordered.length; i++) {
    enter(ordered[i]);
    restoreFilters(ofModule);
    if (isDefined(EDITOR)) checkLeniently(current.node);
    else attempt(checkDeclaration, current.node);
  }
}
