// The words for assembly/shared/problems/wgsl.ts.

import { WgslProblem } from '../../../assembly/shared/problems/wgsl';
import type { Wording, Wordings } from '../wording';
import { TEXT_WORDINGS } from './text';

export const hiddenBuiltin = (name: string, help: string): Wording => ({
  code: 'hidden-builtin',
  message: `'${name}' hides a predeclared name that the compiled shader needs`,
  help,
});

export const WGSL_WORDINGS: Wordings = /* @__PURE__ */ (() => ({
  ...TEXT_WORDINGS,
  [WgslProblem.HiddenBuiltin]: ([hiding], name) => hiddenBuiltin(name(hiding), 'rename it'),
}))();
