import type { Subroutine } from '../program';
import { Token } from '../tokens';
import type { Checker } from './checker';
import { parseDeclaration } from './declarations';
import { endPrologueRun, orderFunctions } from './functions';
import { checkOutputs } from './interface';
import { checkOverrideKeys } from './overrides';

/** Parses and checks a whole shader. Gives the functions that `main` reaches, each before its callers. */
export function check(c: Checker): Subroutine[] {
  while (!c.is(Token.End)) {
    const start = c.at;
    if (!c.isWebGl && c.accept(Token.Semicolon)) continue;
    try {
      if (parseDeclaration(c)) c.expect(Token.Semicolon);
    } catch (thrown) {
      c.recover(thrown, start, Token.Semicolon);
      c.advance();
    }
  }
  endPrologueRun(c);
  checkOutputs(c);
  checkOverrideKeys(c);
  return orderFunctions(c);
}
