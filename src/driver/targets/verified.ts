// With `verify`, text output is read again, as a user's shader would be.

import { Stage } from '../../../assembly/shared/attributes';
import { Op } from '../../../assembly/shared/ops';
import { checkGlsl } from '../../glsl/read';
import { STAGE_NAMES } from '../../ir/enum-names';
import type { Diagnostic } from '../../text/diagnostic';
import type { StageName } from '../../text/source-options';
import type { Unit } from '../unit';
import type { Target } from '.';

/** An error in the output is Sinter's own, so the phase `write` reports it as an `InternalError`. */
export const verified = (target: Target, check: (code: string, unit: Unit) => Diagnostic[]): Target => ({
  ...target,
  write(core, unit, options) {
    const written = target.write(core, unit, options);
    const diagnostics = options.verify ? check(written.code as string, unit) : [];
    // The limits are the reader's, and not the language's.
    const error = diagnostics.find(({ severity, code }) => severity === 'error' && code !== 'limit');
    if (error) throw new Error(`line ${error.span.line} of the output is invalid: ${error.message}`);
    return written;
  },
});

export function checkGlslOutput(code: string, { module }: Unit): Diagnostic[] {
  const { stage = Stage.Vertex } = module.attributes(module.nodesOf(Op.EntryPoint)[0]);
  return checkGlsl(code, { stage: STAGE_NAMES[stage] as StageName });
}
