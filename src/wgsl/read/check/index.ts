// Holds a syntax tree to WGSL's rules. An error abandons its statement or declaration, and checking goes on.
import { resume } from '../../../text/reporter';
import { checkDirectives } from './attributes';
import type { Checker } from './checker';
import { checkDeclaration } from './declarations';
import { orderDeclarations } from './order';
import { checkPipelines } from './pipelines';

export function check(c: Checker): void {
  checkDirectives(c);
  orderDeclarations(c);
  const { filters } = c;
  for (const declaration of c.ordered) {
    c.current = declaration;
    c.filters = filters;
    try {
      checkDeclaration(c, declaration.node);
    } catch (thrown) {
      resume(thrown);
    }
  }
  if (c.reporter.errorCount === 0) checkPipelines(c);
}
