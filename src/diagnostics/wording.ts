// Gives the core's findings their words.
import type { Core, Finding } from '../core/binding';
import type { Diagnostic } from '../text/diagnostic';

export interface Wording {
  message: string;
  help?: string;
  /** `inexpressible` by default. */
  code?: Diagnostic['code'];
}

/** By problem. `values` are the finding's integers, and `name` spells one of those that is a name. */
export type Wordings = Record<number, (values: readonly number[], name: (id: number) => string) => Wording>;

export const wordingOf = ({ code, values }: Finding, wordings: Wordings, core: Core): Wording =>
  wordings[code](values, (id) => core.spelling(id));
