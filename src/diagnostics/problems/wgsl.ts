// The words for assembly/shared/problems/wgsl.ts.
import type { Wordings } from '../wording';
import { TEXT_WORDINGS } from './text';

export const WGSL_WORDINGS: Wordings = /* @__PURE__ */ (() => ({ ...TEXT_WORDINGS }))();
